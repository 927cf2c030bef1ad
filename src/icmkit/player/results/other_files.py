"""Files that give no result, and whether they show that one is missing."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from icmkit.core.errors import InputError
from icmkit.readers.headings import heading_words
from icmkit.readers.histories.blocks import blocks_in
from icmkit.readers.histories.draft import UnreadError, cash_game
from icmkit.readers.histories.files import File, Lines
from icmkit.readers.histories.site import Block
from icmkit.readers.notation import Cell, is_amount
from icmkit.readers.sheets import Sheet

_TOURNAMENT = r"tournament|tourney|tournoi|turnie[jr]|torne[oi]|toernooi|турнир"
_NUMBERED = re.compile(rf"(?:{_TOURNAMENT})\w* ?(?:#|№|ID|N[or°º]\.?):? ?(\d+)", re.IGNORECASE)
_PLAYED = re.compile(
    rf"{_TOURNAMENT}|finish|place|position|bust|\d(?:st|nd|rd|th)\b", re.IGNORECASE
)
_MONEY = re.compile(
    r"buy.?in|stake|prize|winnings|(?:paid|cost|lost) \d|[$€£¥₹] ?\d|\d ?[$€]", re.IGNORECASE
)
_NAMED_AS_RESULTS = re.compile(rf"summar|result|{_TOURNAMENT}|^TS\d|\.ots$", re.IGNORECASE)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".mp4", ".mov")
_OUR_REPORT = re.compile(r"bubble_place|\AResults\nTournaments: ")
_CHIPS = r"(?:(?:small|big) )?blinds?|sb|bb|(?:bb )?antes?|chips|chip ?counts?|stacks?"
_BESIDE_CHIPS = r"|name|player|seat|table|rank|#|level|duration|minutes|time|break"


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
    """Whether a file in no known format could hold results that we would be missing."""
    name, head = PurePath(file.name).name, file.head_text()
    if _OUR_REPORT.search(head) or name.lower().endswith(_PICTURES):
        return False
    if sheets and _headings(sheets[0])[:2] == ["players", "played"]:  # our report, as a table
        return False
    if any(map(may_be_results, sheets)):
        return True
    if any(map(_is_another_table, sheets)):
        return False
    if not file.size and name.lower().endswith((".zip", ".csv", ".xlsx")):
        return True
    return tells_of_play(head) or bool(_NAMED_AS_RESULTS.search(name))


def tells_of_play(text: str) -> bool:
    return bool(_NUMBERED.search(text) or (_PLAYED.search(text) and _MONEY.search(text)))


def may_be_results(sheet: Sheet) -> bool:
    """Whether a table with an unknown header could hold results.

    One column of amounts is enough, since it could be a list of losses.
    """
    has_amounts = any(is_amount(cell) for row in _first_rows(sheet) for cell in row)
    return has_amounts and not _is_another_table(sheet)


def _is_another_table(sheet: Sheet) -> bool:
    """Whether every heading is one of chip counts or blinds."""
    heads = _headings(sheet)
    return any(re.fullmatch(_CHIPS, head) for head in heads) and all(
        re.fullmatch(f"{_CHIPS}|{_BESIDE_CHIPS}", head) for head in heads
    )


def _headings(sheet: Sheet) -> list[str]:
    return list(map(heading_words, next((row for row in _first_rows(sheet) if len(row) > 1), [])))


def _first_rows(sheet: Sheet) -> list[Sequence[Cell]]:
    """With no known header, a text's commas may not have been taken to separate its columns."""
    return [row if len(row) > 1 else str(row[0]).split(",") for row in sheet.rows[:50] if row]
