"""CoinPoker, in today's format and in the older one. Both follow PokerStars in most lines."""

import re
from dataclasses import replace

from icmkit.readers.histories.draft import Draft, cash_game, chips, other_game
from icmkit.readers.histories.grammar import AMOUNT, need
from icmkit.readers.histories.site import Site
from icmkit.readers.histories.sites import pokerstars

_OLD_TOURNAMENT = re.compile(r": Tournament #(?P<id>\d+), (?P<title>.*?) ?(?=Hold'em|Omaha|$)")
_TOURNAMENT = re.compile(r"\nTournament '(?P<title>.*)' '(?P<id>\w+)'")
_GAME = re.compile(r"(?:\d: NLH|(?<!6\+ )Hold'em No Limit)(?: - Level \w+)? ?\(")
# A name starts with the buy-in, or else with the guarantee.
_BUY_IN = re.compile(rf"[₮$]{AMOUNT}(?= |$)(?! (?i:gtd|guaranteed|freeroll|added))")


def _heading(draft: Draft, heading: str, file: str) -> None:
    line = heading.partition("\n")[0]
    draft.id = need(r"#(\d+)", line, "number")[1]
    tournament = _TOURNAMENT.search(heading) or _OLD_TOURNAMENT.search(line)
    if not tournament:
        need(r"\nTable ", heading, "table")
        raise cash_game()
    level = need(rf"\(({AMOUNT})/({AMOUNT})[^()]*\)[^()]*$", line, "blinds")
    if not _GAME.search(line):
        raise other_game()
    draft.tournament, draft.title = tournament["id"], tournament["title"].strip()
    draft.buy_in = buy_in[0] if (buy_in := _BUY_IN.match(draft.title)) else ""
    draft.blinds = chips(level[1]), chips(level[2])


_HANDS = replace(
    pokerstars.HANDS,
    start=r"CoinPoker Hand #\d+",
    heading=_heading,
    player=[
        *pokerstars.HANDS.player,
        rf": (?P<verb>(?P<all_in>ALLIN)) (?P<added>{AMOUNT})",
        rf": (?:posts )?(?P<verb>ante|small blind|big blind) (?P<added>{AMOUNT}) (?P<all_in>ALLIN)",
        rf": (?P<verb>raises) (?P<added>{AMOUNT})(?P<all_in> and is all-in)",
        rf": (?P<returned>RETURN) {AMOUNT}",
    ],
)


COINPOKER = Site("CoinPoker", ("Hand #",), [_HANDS], shows_bounties=False)
