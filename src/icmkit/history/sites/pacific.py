"""888 and its skins, once Pacific Poker. Chips are written as money, by the owner's locale."""

import re

from icmkit.history.draft import CASH_GAME, OTHER_GAME, Draft, UnreadError, chips
from icmkit.history.grammar import BUTTON, CARDS, DEALING_STREET, DEALT, Grammar, need

_MONEY = r"[^\[\]()/\n\d]{0,5}\d[^\[\]()/\n]{0,40}"


def _heading(draft: Draft, heading: str, file: str) -> None:
    draft.id = need(r"for Game (\d+)", heading, "number")[1]
    level = need(rf"\n({_MONEY})/({_MONEY}) Blinds (.+?)(?: -|\n|$)", heading, "blinds")
    tournament = re.search(r"\nTournament #(\d+) ?(.*?)(?: - Table| \d+ Max|\n|$)", heading)
    if not tournament:
        need(r"\nTable ", heading, "table")
        raise UnreadError(CASH_GAME)
    if level[3] != "No Limit Holdem":
        raise UnreadError(OTHER_GAME)
    draft.tournament, draft.buy_in = tournament.groups()
    draft.blinds = chips(level[1]), chips(level[2])


PACIFIC = Grammar(
    "888",
    r"\*{5} [^*]{1,40} Hand History for Game \d+",
    _heading,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \( (?P<stack>{_MONEY}) \)",
    table=[DEALING_STREET, DEALT, BUTTON],
    player=[
        r" (?P<verb>folds|checks)",
        r" (?:posts )?(?P<verb>ante|small blind|big blind|calls|bets|raises) "
        rf"\[(?P<added>{_MONEY})\]",
        rf" collected \[(?P<won>{_MONEY})\]",
        rf" (?:shows|mucks) {CARDS}",
    ],
)
