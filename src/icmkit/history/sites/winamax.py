"""Winamax. It gives an uncalled bet back as a side pot, and rounds away half chips."""

import re

from icmkit.history.draft import CASH_GAME, OTHER_GAME, Draft, UnreadError, chips
from icmkit.history.grammar import (
    ALL_IN,
    AMOUNT,
    BUTTON,
    CARDS,
    DEALT,
    STARRED_STREET,
    Grammar,
    need,
)


def _heading(draft: Draft, heading: str, file: str) -> None:
    found = need(r"HandId: #([\w-]+) - (.+?) \((.+?)\)", heading, "number, game and blinds")
    if not heading.startswith("Winamax Poker - Tournament"):
        raise UnreadError(CASH_GAME)
    if found[2].lower() != "holdem no limit":
        raise UnreadError(OTHER_GAME)
    level = need(r"([^/]+)/([^/]+)$", found[3], "blinds")
    draft.id, draft.blinds, draft.rounding = found[1], (chips(level[1]), chips(level[2])), 1
    draft.tournament = need(r"\nTable: '.*\((\d+)\)#", heading, "tournament")[1]
    draft.buy_in = "".join(re.findall(r"buyIn: (.*?) level:", heading)[-1:])


WINAMAX = Grammar(
    "Winamax",
    r"Winamax Poker - (?!Tournament summary)",
    _heading,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \((?P<stack>{AMOUNT})"
    rf"(?:, (?P<bounty>{AMOUNT})\D? bounty)?\)",
    table=[STARRED_STREET, DEALT, rf"Total pot (?P<pot>{AMOUNT}).*", BUTTON],
    player=[
        r" (?P<verb>folds|checks)",
        rf" (?:posts )?(?P<verb>ante|small blind|big blind|calls|bets) (?P<added>{AMOUNT}){ALL_IN}",
        rf" (?P<verb>raises) {AMOUNT} to (?P<total>{AMOUNT}){ALL_IN}",
        rf" collected (?P<won>{AMOUNT}) from (?:main |side )?pot(?: \d+)?",
        rf" shows {CARDS}.*",
    ],
)
