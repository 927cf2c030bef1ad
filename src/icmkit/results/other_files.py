"""Files that give no result, and whether they show that one is missing."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from icmkit.errors import InputError
from icmkit.history.blocks import blocks_in
from icmkit.history.draft import UnreadError, cash_game
from icmkit.history.files import File, Lines
from icmkit.history.site import Block
from icmkit.inputs.notation import is_amount
from icmkit.inputs.sheets import Sheet

_TOURNAMENT = r"tournament|tourney|tournoi|turnie[jr]|torne[oi]|toernooi|турнир"
_NUMBERED = re.compile(rf"(?:{_TOURNAMENT})\w* ?(?:#|№|ID|N[or°º]\.?):? ?(\d+)", re.IGNORECASE)
_PLAYED = re.compile(
    rf"{_TOURNAMENT}|finish|place|position|bust|\d(?:st|nd|rd|th)\b", re.IGNORECASE
)
_MONEY = re.compile(r"buy.?in|stake|prize|winnings|[$€£¥₹] ?\d|\d ?[$€]", re.IGNORECASE)
_NAMED_AS_RESULTS = re.compile(rf"summar|result|{_TOURNAMENT}|^TS\d|\.ots$", re.IGNORECASE)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".mp4", ".mov")
_OUR_REPORT = re.compile(r"bubble_place|\AResults\nTournaments: ")
# Tables of chip counts or blinds, and our own report.
_OTHER_TABLE = re.compile(r"blind|chips|stack|bubble", re.IGNORECASE)


def tournaments_played(file: File) -> Iterator[str]:
    """The number of each tournament that the file has hands of, in any game."""
    seen: set[str] = set()
    for block in blocks_in(file.name, file.head_text(), Lines(file)):
        heading = "\n".join(block.lines[:4])
        # Reading a hand is slow, and one is enough for each tournament.
        if block.is_summary or not seen.isdisjoint(re.findall(r"\d{4,}", heading)):
            continue
        if number := _tournament_of(block, heading, file.name):
            seen.add(number)
            yield number


def _tournament_of(block: Block, heading: str, name: str) -> str | None:
    try:
        return block.read(block.lines, name).tournament if block.read else None
    except (UnreadError, InputError) as error:
        if isinstance(error, UnreadError) and error.code == cash_game().code:
            return None
        found = _NUMBERED.search(heading)
        return found[1] if found else None


def may_hold_results(file: File, sheets: Sequence[Sheet]) -> bool:
    """For a file in no known format. False if it is plainly about something else."""
    name, head = PurePath(file.name).name, file.head_text()
    if _OUR_REPORT.search(head) or name.lower().endswith(_PICTURES):
        return False
    if any(map(may_be_results, sheets)):
        return True
    if any(_is_another_table(sheet) and len(sheet.rows[0]) > 1 for sheet in sheets):
        return False
    if not file.size and name.lower().endswith((".zip", ".csv", ".xlsx")):
        return True
    tells_of_play = _NUMBERED.search(head) or (_PLAYED.search(head) and _MONEY.search(head))
    return bool(tells_of_play or _NAMED_AS_RESULTS.search(name))


def may_be_results(sheet: Sheet) -> bool:
    """For a table whose header is not known. A result takes three numbers or more."""
    rows = sheet.rows[:50]
    return not _is_another_table(sheet) and any(sum(map(is_amount, row)) > 2 for row in rows)


def _is_another_table(sheet: Sheet) -> bool:
    heads = " ".join(str(cell) for row in sheet.rows[:1] for cell in row)
    return bool(_OTHER_TABLE.search(heads)) and not _MONEY.search(heads)
