"""iPoker: the XML that its clients save, and the text that trackers export."""

import re
from collections.abc import Sequence

from icmkit.readers.histories.draft import Draft, cash_game, chips, other_game
from icmkit.readers.histories.grammar import AMOUNT, CARDS, DEALT, STARRED_STREET, Grammar, need
from icmkit.readers.histories.posts import level_from_posts
from icmkit.readers.histories.site import FileFormat, Site
from icmkit.readers.histories.sites import ipoker_xml
from icmkit.readers.histories.sites.ipoker_xml import rank_first

_SIGN = r"[$€£]?"  # chips are written as money
_ALL_IN = r"(?P<all_in> All-?in)?"
_DEALT = re.compile(r"Dealt to (.+) (\[[2-9TJQKA].*\])")


def _heading(draft: Draft, heading: str, file: str) -> None:
    line = heading.partition("\n")[0]
    draft.id = need(r"#(\d+)", line, "number")[1]
    if "Tournament" not in line:
        need(r"\d/\D?\d", line, "stakes")
        raise cash_game()
    if not re.search(r"Texas Hold'em +NL\b", line):
        raise other_game()
    table = need(
        r"\nTable (?!Size \d|Info:)(.*?),? (\d{4,})\b(?:,.*| \(.*|)(?:\n|$)", heading, "table"
    )
    draft.title, draft.tournament = table.groups()
    if about := re.search(r"\(Tournament: (.*?) ?Buy-In: (.*)\)", heading):
        draft.title, draft.buy_in = about[1] or draft.title, about[2]
    if size := re.search(r"\nTable (?:Info: )?Size:? (\d\d?)\b", heading):
        draft.table_size = int(size[1])
    if level := re.search(rf"Blinds: {_SIGN}({AMOUNT})/{_SIGN}({AMOUNT})", heading):
        draft.blinds = chips(level[1]), chips(level[2])


def _tidy(lines: Sequence[str]) -> list[str]:
    lines = [re.sub(r"\[[^\[\]]*\](?=[^\[\]]*$| \[)", _cards, line) for line in lines]
    dealt = {at: found for at, line in enumerate(lines) if (found := _DEALT.fullmatch(line))}
    if len(dealt) < 2:
        return lines
    # Some exports deal every hand that was shown, so the line does not mark the hero.
    return [
        f"{dealt[at][1]}: Shows {dealt[at][2]}" if at in dealt and dealt[at][1] != "Hero" else line
        for at, line in enumerate(lines)
    ]


def _cards(found: re.Match[str]) -> str:
    """Only where cards can stand, since a name can look like them."""
    before = found.string[: found.start()]
    is_cards = before.startswith("*** ") or before.endswith((": Shows ", ": Mucks "))
    is_cards = is_cards or (before.startswith("Dealt to ") and found.end() == len(found.string))
    return rank_first(found[0]) if is_cards else found[0]


def _find_the_level(draft: Draft) -> None:
    draft.blinds = draft.blinds or level_from_posts(draft)


_HANDS = Grammar(
    r"GAME #\d+:? (?=.*(?:Hold'em|Omaha|Stud))",
    _heading,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \({_SIGN}(?P<stack>{AMOUNT}) in chips\)(?: +DEALER)?",
    table=[
        STARRED_STREET,
        DEALT,
        rf"Total pot {_SIGN}(?P<pot>{AMOUNT}).*",
        r"(?P<returned>Uncalled bet) .*",
    ],
    dealing="*** HOLE CARDS ***",
    player=[
        r": (?P<verb>Fold|Check)",
        rf": (?:Post )?(?P<verb>Ante|SB|BB|Call|Bet){_ALL_IN} {_SIGN}(?P<added>{AMOUNT})",
        rf": (?:Post )?(?P<verb>(?P<all_in>All-?in)) {_SIGN}(?P<added>{AMOUNT})",
        rf": (?P<verb>Raise)(?: \(NF\))?{_ALL_IN} {_SIGN}(?P<total>{AMOUNT})",
        rf": (?:Shows|Mucks) {CARDS}.*",
        rf": wins {_SIGN}(?P<won>{AMOUNT})",
    ],
    finish=_find_the_level,
    tidy=_tidy,
    fold=re.compile(r"([^:]+): Fold"),
)


IPOKER = Site(
    ipoker_xml.SITE,
    ("GAME #",),
    [_HANDS],
    files=FileFormat(ipoker_xml.detect, ipoker_xml.split),
    shows_bounties=False,
)
