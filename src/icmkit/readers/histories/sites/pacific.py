"""888 and its skins, once Pacific Poker. Chips are written as money, by the owner's locale."""

import re

from icmkit.readers.histories.draft import Draft, cash_game, chips, other_game
from icmkit.readers.histories.grammar import BUTTON, CARDS, DEALING_STREET, DEALT, Grammar, need
from icmkit.readers.histories.site import Site, SummaryFormat
from icmkit.readers.histories.summary import Summary, bought, currency_in, find, total, winnings

_MONEY = r"[^\[\]()/\n\d]{0,5}\d[^\[\]()/\n]{0,40}"


def _heading(draft: Draft, heading: str, file: str) -> None:
    draft.id = need(r"for Game (\d+)", heading, "number")[1]
    level = need(rf"\n({_MONEY})/({_MONEY}) Blinds (.+?)(?: -|\n|$)", heading, "blinds")
    tournament = re.search(r"\nTournament #(\d+) ?(.*?)(?: - Table| \d+ Max|\n|$)", heading)
    if not tournament:
        need(r"\nTable ", heading, "table")
        raise cash_game()
    if level[3] != "No Limit Holdem":
        raise other_game()
    draft.tournament, draft.buy_in = tournament.groups()
    draft.title = find(r"\A.* (BLAST) Hand History", heading) or ""
    draft.blinds = chips(level[1]), chips(level[2])


_HANDS = Grammar(
    r"\*{5} [^*]{1,40} Hand History for Game \d+",
    _heading,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \( (?P<stack>{_MONEY}) \)",
    table=[DEALING_STREET, DEALT, BUTTON, r"\*\* (?P<run_twice>Second) runout \*\*"],
    before_name=r"\w+ runout ",  # since 2026, even where the board is dealt once
    dealing="** Dealing down cards **",
    table_number=re.compile(r" - Table #(\d{1,5}) "),
    player=[
        r" (?P<verb>folds|checks)",
        r" (?:posts )?(?P<verb>ante|small blind|big blind|calls|bets|raises) "
        rf"\[(?P<added>{_MONEY})\]",
        rf" collected \[(?P<won>{_MONEY})\]",
        rf" (?:shows|mucks) {CARDS}",
    ],
)


def _summary(text: str) -> Summary:
    buy_in = find(r"^Buy-In: (.*)", text, "buy-in") or ""
    finish = find(r" finished (\d{1,7}/\d{1,9})", text, "finishing place") or ""
    place, entrants = map(int, finish.split("/"))
    won = find(r" finished \d+/\d+ and won (.*)", text)
    extra = bought(text, r"^{}: (.*)", r" performed (\d+) {}", ("Rebuy", "Add-On"))
    return Summary(
        site="888",
        tournament=find(r"^Tournament ID: (\d+)", text, "tournament") or "",
        entrants=entrants,
        buy_in=total(buy_in),
        written_buy_in=buy_in,
        currency=currency_in(f"{buy_in} {won or ''}"),
        place=place,
        prize=winnings(won),
        extra_cost=extra,
    )


PACIFIC = Site(
    "888",
    ("*****",),
    [_HANDS],
    SummaryFormat(r"\*{5} [^*\n]{0,40}Tournament Summary \*{5}", _summary),
)
