"""Text without one entry a line: a list under a heading, or a table with a cell a line."""

import csv
import re
from collections.abc import Callable
from itertools import pairwise

from icmkit.core import limits
from icmkit.core.errors import InputError
from icmkit.readers.columns import turned_ladder
from icmkit.readers.lists import is_list, split_list
from icmkit.readers.notation import Cell, is_amount, size_of
from icmkit.readers.places import read_places
from icmkit.readers.roles import is_heading
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.tokens import LONGEST, message_in
from icmkit.readers.vocabulary import kind_of

_FEW_LINES, _MOST_CELLS = 12, 5000
# Words, perhaps with one small number, as in "4 left:" or "Top 3:".
_LEAD_IN = re.compile(
    r"(?:\d{1,3} )?[^\W\d][^\d:=]{0,40}?(?: \d{1,3}(?=[:,]))?\s*[:=,]?\s*(?=\W?\d)"
)
_SENTENCE = re.compile(r" [a-z]+ [a-z]+")
_NUMBERED = re.compile(r"(\d{1,4})\s*[ ,;|\t–-]\s*(\W?\d.*)")


def list_in(line: str, reading: Reading) -> tuple[str, list[str]]:
    """The words before a list of amounts, and the amounts. Both are empty if there is no list."""
    text = message_in(line[:LONGEST]).text
    lead_in = None if is_list(text) else _LEAD_IN.match(text)
    lead, rest = (lead_in[0], text[lead_in.end() :]) if lead_in else ("", text)
    # A name leads one amount, and a heading or a sentence leads several.
    is_name = kind_of(lead) == "name" and not is_heading(lead) and not _SENTENCE.search(lead)
    if not is_list(rest) or (lead and is_name):
        return "", []
    try:
        items = split_list(rest, reading)
    except InputError:
        items = []
    if len(items) < 2 or not all(map(is_amount, items)):
        return "", []
    return lead.strip(" :=,"), items


def reshaped(sheet: Sheet, reading: Reading) -> Sheet:
    """The sheet with one entry a row, if it came with one cell a line or as a single list."""
    if len(sheet.rows) > _MOST_CELLS or any(len(row) > 1 for row in sheet.rows):
        return sheet
    return _folded(sheet, reading) or _spread(sheet, reading) or sheet


def _spread(sheet: Sheet, reading: Reading) -> Sheet | None:
    """Where the only amounts are a list on one line, give each a row."""
    if sheet.is_list or len(sheet.rows) > _FEW_LINES:
        return None
    texts = [sheet.raw(row) for row in range(len(sheet.rows))]
    words = [re.sub(r"\S*\d\S*", "", text).strip() for text in texts]
    holders = [
        row
        for row, text in enumerate(texts)
        if len(re.findall(r"\d[\d.]*", text)) > 1 + bool(words[row])
        or (re.search(r"\d", text) and kind_of(words[row]) == "name")
    ]
    lead, items = list_in(texts[holders[0]], reading) if len(holders) == 1 else ("", [])
    if not items or (lead and re.search(r"(?i)blind|level|ante|pool|total", lead)):
        return None
    return sheet.with_rows_split({holders[0]: [lead, *items] if lead else items})


def paired(sheet: Sheet, is_label: Callable[[Cell], bool]) -> Sheet:
    """A name or place on one line and its amount on the next, as web tables often paste."""
    if len(sheet.rows) > limits.FREE_TEXT_LINES:
        return sheet
    cells = [row[-1] for row in sheet.rows]
    are_amounts = list(map(is_amount, cells))
    steps = enumerate(pairwise(are_amounts))
    starts = [row for row, step in steps if step == (False, True) and is_label(cells[row])]
    if len(starts) < 2 or 3 * len(starts) < 2 * sum(are_amounts):
        return sheet
    pieces = {row: [f"{str(cells[row]).rstrip(':')}: {cells[row + 1]}"] for row in starts}
    return sheet.with_rows_split(pieces | {row + 1: [] for row in starts})


def places_across(text: str, reading: Reading) -> Sheet | None:
    """A ladder that has its places on one line, and their prizes below them."""
    lines = [line.strip() for line in text[:_MOST_CELLS].split("\n") if re.search(r"\w", line)]
    if reading.field != "prizes" or len(text) > _MOST_CELLS or not 2 <= len(lines) <= 5:
        return None
    for delimiter in "\t|;, ":
        table = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = [[cell.strip() for cell in row if cell.strip()] for row in table]
        if sheet := turned_ladder(Sheet(list(map(list, rows)), [])):
            return sheet
    return None


def _folded(sheet: Sheet, reading: Reading) -> Sheet | None:
    """A table that was copied with one cell a line. Its ranks, or its pattern, show the rows."""
    cells = [row[0] for row in sheet.rows]
    start = next((at for at, cell in enumerate(cells[:8]) if str(cell) == "1"), 0)
    for width in range(2, 6):
        rows = [cells[at : at + width] for at in range(start, len(cells), width)]
        if len(rows) < 2 or len(rows[-1]) != width or not (_are_ranked(rows) or _repeat(rows)):
            continue
        if sheet.is_list:
            said = (
                "The numbers 1, 2, 3 between the amounts are taken as places, and are not counted."
            )
            reading.note("places_in_list", said)
        folded = sheet.part([*range(start), *range(start, len(cells), width)])
        folded.rows[start:], folded.is_list = rows, False
        return folded
    return None


def _are_ranked(rows: list[list[Cell]]) -> bool:
    counts_up = all(str(row[0]) == str(rank) for rank, row in enumerate(rows, 1))
    # Among stacks in big blinds, 1, 2 and 3 could be stacks too.
    return counts_up and all(max(map(size_of, row[1:])) > 5 * len(rows) + 10 for row in rows)


def _repeat(rows: list[list[Cell]]) -> bool:
    patterns = {tuple(map(is_amount, row)) for row in rows}
    pattern = patterns.pop()
    has_digits = any(
        re.search(r"\d", str(cell)) and not is_amount(cell) for row in rows for cell in row
    )
    is_whole_row = (len(pattern) > 2 and pattern[2:] != pattern[:-2]) or len(pattern) == 3
    return not patterns and is_whole_row and not pattern[0] and any(pattern) and not has_digits


def with_places_set_off(lines: list[str]) -> list[str]:
    """Put a colon after a leading 1, 2, 3, so that "1 500" is first place and not an amount."""
    found = {at: match for at, line in enumerate(lines) if (match := _NUMBERED.fullmatch(line))}
    # "3 - 4" is two places. So is the start of "3 - 4 200", unless spaces group other amounts.
    is_grouped = sum(bool(re.match(r"\d+ \d{3}\b", match[2])) for match in found.values()) > 1
    found = {
        at: match
        for at, match in found.items()
        if (not read_places(match[0]) or size_of(match[2]) > 3 * len(lines))
        and (is_grouped or not re.match(r"\d+\s*[–-]\s*\d+[\s:]+\W?\d", match[0]))
    }
    places = [int(match[1]) for match in found.values()]
    if len(places) < 2 or places != list(range(1, len(places) + 1)):
        return lines
    if any(match[2].startswith("0") for match in found.values()):
        return lines
    return [
        f"{found[at][1]}: {found[at][2]}" if at in found else line for at, line in enumerate(lines)
    ]
