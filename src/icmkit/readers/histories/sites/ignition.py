"""Ignition, Bovada and Bodog. A player's name is a position, so it changes with each hand."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePath

from icmkit.readers.histories.draft import Draft, cash_game, chips, other_game
from icmkit.readers.histories.grammar import AMOUNT, CARDS, STARRED_STREET, Grammar, need
from icmkit.readers.histories.site import Site

_HERO = " [ME]"
_TOURNAMENT_ID = r"(?:[A-Z]+-)?\d+"
_WHY = r"(?: chip info| chip)? ?(?:\([^()]*\))?"  # such as a timeout
# In a file's name. An upload may have put underscores for its spaces and signs.
_PRICE = r"(\d+(?:[, ]\d{3})*(?:\.\d\d?)?)"
_BUY_IN = re.compile(rf" - (?:TT)?[$ ]?{_PRICE}-[$ ]{_PRICE}(?= -|$)")
_TITLE = re.compile(r"\b(?:STT|MTT|SNG|JSNG)\b.*")
_SIZE = re.compile(r"\b([2-9])[- ]?(?:max|handed)\b", re.IGNORECASE)


def _heading(draft: Draft, heading: str, file: str) -> None:
    line = heading.partition("\n")[0]
    draft.id = need(r"#(\w+)", line, "number")[1]
    tournament = re.search(rf"#\w+:? (.+?) Tournament #({_TOURNAMENT_ID})", line)
    if not tournament:
        need(r"Limit|\d{4}-\d\d-\d\d", line, "game")
        raise cash_game()
    level = need(rf"Level \d+ ?\(({AMOUNT})/({AMOUNT})\)", line, "blinds")
    if tournament[1].upper() != "HOLDEM" or re.search(r"(?<!No )Limit", line):
        raise other_game()
    draft.tournament, draft.blinds = tournament[2], (chips(level[1]), chips(level[2]))
    draft.seats_in_order = True  # since 2015 a seat's number is the player's, for the tournament
    _from_the_name(draft, PurePath(file).stem.replace("_", " "))


def _from_the_name(draft: Draft, name: str) -> None:
    """Only the file's name has the title and the buy-in, and in recent years the limit."""
    number = re.search(r"Tourney No\. ?(?:[A-Z]+[- ])?(\d+)", name)
    if number and number[1] != str(draft.tournament).rpartition("-")[2]:
        return
    if re.search(r"HOLDEM - (?:FL|PL)\b", name):
        raise other_game()
    if buy_in := _BUY_IN.search(name):
        draft.buy_in = "+".join(f"${part.replace(' ', ',')}" for part in buy_in.groups())
        draft.title = "".join(_TITLE.findall(name[: buy_in.start()]))
    if size := _SIZE.search(name):
        draft.table_size = int(size[1])


def _tidy(lines: Sequence[str]) -> list[str]:
    """The site can write a line several times over. Only side pots can truly be alike."""
    spaced = ["", *(" ".join(line.split()) for line in lines)]
    return [line for last, line in pairwise(spaced) if line != last or "Side Pot" in line]


def _find_the_hero(draft: Draft) -> None:
    draft.hero = next((name for name in draft.seats if name.endswith(_HERO)), None)


_HANDS = Grammar(
    r"(?:Ignition|Bovada|Bodog)(?:\.\w{2,3}| UK| Canada|88)? Hand #C?\d+",
    _heading,
    rf"Seat (?P<seat>\d{{1,6}}): (?P<name>.+) \(\$?(?P<stack>{AMOUNT}) in chips\)",
    table=[
        STARRED_STREET,
        rf"Total Pot ?\((?P<pot>{AMOUNT})\).*",
        r"Board (?P<board>\[.*\])",  # an old hand deals no streets after an all-in
    ],
    dealing="*** HOLE CARDS ***",
    table_number=re.compile(r" TBL#(\d{1,4})\b"),
    player=[
        rf" ?: (?P<verb>Folds?|Checks?){_WHY}(?: & shows.*)?",
        rf" ?: Card dealt to a spot {CARDS}",
        r" ?: (?:Ante/)?(?P<verb>Ante|(?i:small blind|big blind)|Calls?|Bets?|Raises?|"
        rf"(?P<all_in>All-in))(?:/Bring in)?{_WHY} (?P<added>{AMOUNT})",
        rf" ?: (?P<verb>Raises?|(?P<all_in>All-in)){_WHY} {AMOUNT} to (?P<total>{AMOUNT})",
        rf" ?: (?P<returned>Return uncalled) portion of bet {AMOUNT}",
        rf" ?: Hand [Rr]esult(?:-Side [Pp]ot)? (?P<won>{AMOUNT})",
        r" ?: Ranking (?P<place>\d{1,7})",
        r" ?: Prize Cash \[(?P<prize>[^\]]+)\]",
    ],
    finish=_find_the_hero,
    tidy=_tidy,
    fold=re.compile(r"([^:]+?) ?: Fold.*"),
)


IGNITION = Site("Ignition", ("Hand #",), [_HANDS], shows_bounties=False)
