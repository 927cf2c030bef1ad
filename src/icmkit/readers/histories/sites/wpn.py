"""The Winning Poker Network, in today's format and in that of before 2019."""

import re

from icmkit.readers.histories.draft import Draft, cash_game, chips, other_game
from icmkit.readers.histories.grammar import (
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
from icmkit.readers.histories.site import Site
from icmkit.readers.histories.sites import ots

_SEAT = rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \((?P<stack>{AMOUNT})\)\.?(?: is sitting out)?"


def _heading(draft: Draft, heading: str, file: str) -> None:
    draft.id = need(r"#(\d+)", heading, "number")[1]
    tournament = re.search(r"Tournament #(\d+) - (.+?) -", heading)
    if not tournament:
        need(r"\d/\D?\d", heading, "stakes")
        raise cash_game()
    if not re.fullmatch(r"Hold'?em ?\(No Limit\)", tournament[2]):
        raise other_game()
    level = need(rf"Level \d+ \(({AMOUNT})/({AMOUNT})\)", heading, "blinds")
    draft.tournament, draft.blinds = tournament[1], (chips(level[1]), chips(level[2]))
    draft.title = heading[: tournament.start()].partition(" - ")[2].strip(" -")


def _old_heading(draft: Draft, heading: str, file: str) -> None:
    found = need(rf"Game ID: (\d+) ({AMOUNT})/({AMOUNT}) (.*) \((.+)\)", heading, "number")
    if not re.search(r", Table \d+$", found[4]):
        raise cash_game()
    if found[5] != "Hold'em":
        raise other_game()
    draft.id, draft.blinds = found[1], (chips(found[2]), chips(found[3]))
    draft.buy_in = draft.title = found[4].rpartition(",")[0]
    # Only the file's name has the tournament's number.
    draft.tournament = "".join(re.findall(r"(?<![A-Za-z])T(\d+)-G\d", file)[-1:]) or None


_HANDS = Grammar(
    r"(?:Game |^)Hand #\d+ - ",
    _heading,
    _SEAT,
    table=[
        STARRED_STREET,
        DEALT,
        rf"Total pot (?P<pot>{AMOUNT}).*",
        BUTTON,
        r"Seat \d+: .+ (?P<waiting>will be allowed to play after the button)",
    ],
    dealing="*** HOLE CARDS ***",
    table_number=re.compile(r"\nTable '(\d{1,4})'"),
    before_name=SUMMARY_SEAT,
    player=[
        r" (?P<verb>folds|checks)",
        rf" (?:posts (?:the )?)?(?P<verb>ante|small blind|big blind|calls|bets) "
        rf"(?P<added>{AMOUNT}){ALL_IN}",
        rf" (?P<verb>raises) (?P<added>{AMOUNT}) to {AMOUNT}{ALL_IN}",
        rf" shows {CARDS}.*",
        # Only the summary names every winner.
        rf"{POSITIONS} (?:did not show|showed {CARDS}) and won (?P<won>{AMOUNT}).*",
    ],
)
_OLD_HANDS = Grammar(
    r"Game started at: \d",
    _old_heading,
    _SEAT,
    table=[STARRED_STREET, rf"Pot: (?P<pot>{AMOUNT}).*", BUTTON],
    dealing="------ Summary ------",
    table_number=re.compile(r", Table (\d{1,4}) \("),
    before_name=r"\*?Player ",
    player=[
        r" (?P<verb>folds|checks)",
        r" (?:posts |has )?(?P<verb>ante|small blind|big blind|calls|bets|raises|(?P<all_in>allin))"
        rf" \((?P<added>{AMOUNT})\)",
        r" received card: \[(?P<own_card>\w+)\]",
        rf" (?:shows: [^\[]*{CARDS}|mucks.*|does not show.*)\. ?Bets: {AMOUNT}\. "
        rf"Collects: (?P<won>{AMOUNT})\..*",
    ],
)


WPN = Site("WPN", ("Hand #", "Game started"), [_HANDS, _OLD_HANDS], ots.SUMMARIES, ots.FILES)
