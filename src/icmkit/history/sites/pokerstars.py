"""PokerStars, and GGPoker, which follows its format."""

import re
from dataclasses import replace

from icmkit.history.draft import CASH_GAME, OTHER_GAME, Draft, UnreadError, chips
from icmkit.history.grammar import (
    ALL_IN,
    AMOUNT,
    BUTTON,
    CARDS,
    DEALT,
    POSITIONS,
    STARRED_STREET,
    SUMMARY_SEAT,
    Grammar,
    need,
)

_GAME = re.compile(r"(.*)Hold'em No Limit(?=\)?\s*(?:- (?:Match|Level)|\(|$))")
_OTHER_RULES = ("6+ ", "Showtime ", "Swap ", "Split ", "Tempest ", "Deep Water ")


def _heading(draft: Draft, heading: str, file: str) -> None:
    line = heading.partition("\n")[0]
    draft.id = need(r"#(\w+)", line, "number")[1]
    tournament = re.search(r"Tournament #(\w+),\s*", line)
    if not tournament:
        need(r"\(.+\)", line, "stakes")
        raise UnreadError(CASH_GAME)
    game = _GAME.match(line, tournament.end())
    if not game or game[1].endswith(_OTHER_RULES):
        need(r"\(.+\)", line, "blinds")
        raise UnreadError(OTHER_GAME)
    level = need(rf"\(({AMOUNT})/({AMOUNT})[()]", line[game.end() :], "blinds")
    draft.tournament, draft.buy_in = tournament[1], game[1].strip(" -(")
    draft.blinds = chips(level[1]), chips(level[2])
    if draft.site == "PokerStars":  # GGPoker shows no bounties at all
        three_parts = re.match(rf"\D*{AMOUNT}\+\D*({AMOUNT})\+\D*\d", draft.buy_in)
        draft.fixed_bounty = chips(three_parts[1]) if three_parts else 0


POKERSTARS = Grammar(
    "PokerStars",
    r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #\d+:(?! [a-z])",
    _heading,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \(\D?(?P<stack>{AMOUNT}) in chips"
    rf"(?:, \D*(?P<bounty>{AMOUNT}) bounty)?\)(?: is sitting out| out of hand.*)?",
    table=[STARRED_STREET, DEALT, rf"Total pot (?P<pot>{AMOUNT}).*", BUTTON],
    before_name=SUMMARY_SEAT,
    player=[
        r": (?P<verb>folds|checks)(?: \[[^\]]*\])?",
        rf": (?:posts (?:the )?)?(?P<verb>ante|small blind|big blind|calls|bets) "
        rf"(?P<added>{AMOUNT}){ALL_IN}",
        rf": (?P<verb>raises) {AMOUNT} to (?P<total>{AMOUNT}){ALL_IN}",
        rf" collected (?P<won>{AMOUNT}) from (?:main |side )?pot(?:-\d+)?",
        rf": shows {CARDS}.*",
        r" finished the tournament in (?P<place>\d{1,7})\w\w place.*",
        r" (?P<first>wins the tournament).*",
        rf"{POSITIONS} (?:mucked|showed) {CARDS}.*",
    ],
)
GGPOKER = replace(POKERSTARS, site="GGPoker", start=r"Poker Hand #[A-Z]*\d+: .*\(")
