"""Text without one entry a line: a list under a heading, or a table with a cell a line."""

import re

from icmkit.errors import InputError
from icmkit.inputs.lists import is_list, split_list
from icmkit.inputs.notation import Cell, is_amount, size_of
from icmkit.inputs.places import read_places
from icmkit.inputs.sheets import Reading, Sheet
from icmkit.inputs.tokens import LONGEST, message_in
from icmkit.inputs.vocabulary import are_known, kind_of

_FEW_LINES, _MOST_CELLS = 12, 5000
# Words, perhaps with one small number, as in "4 left:" or "Top 3:".
_LEAD_IN = re.compile(
    r"(?:\d{1,3} )?[^\W\d][^\d:=]{0,40}?(?: \d{1,3}(?=[:,]))?\s*[:=,]?\s*(?=\W?\d)"
)
_NUMBERED = re.compile(r"(\d{1,4})\s*[ ,;|\t–-]\s*(\W?\d.*)")


def list_in(line: str, reading: Reading) -> tuple[str, list[str]]:
    """What leads up to a list of several amounts, and the amounts. None if it is no such line."""
    text = message_in(line[:LONGEST]).text
    lead_in = None if is_list(text) else _LEAD_IN.match(text)
    lead, rest = (lead_in[0], text[lead_in.end() :]) if lead_in else ("", text)
    if not is_list(rest) or not (are_known(lead) or kind_of(lead) in ("talk", "title")):
        return "", []
    notices = len(reading.notices)
    try:
        items = split_list(rest, reading)
    except InputError:
        items = []
    if len(items) < 2 or not all(map(is_amount, items)):
        del reading.notices[notices:]
        return "", []
    return lead.strip(" :=,"), items


def reshaped(sheet: Sheet, reading: Reading) -> Sheet:
    """Only a sheet of one column can need it."""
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
        or (re.search(r"\d", text) and kind_of(words[row]) in ("name", "unknown"))
    ]
    lead, items = list_in(texts[holders[0]], reading) if len(holders) == 1 else ("", [])
    if not items or (lead and re.search(r"(?i)blind|level|ante|pool|total", lead)):
        return None
    at, cells = holders[0], [*[lead] * bool(lead), *items]
    wider = sheet.part([*range(at), *[at] * len(cells), *range(at + 1, len(texts))])
    wider.rows[at : at + len(cells)] = [[cell] for cell in cells]
    return wider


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
    """In a ladder, a leading 1, 2, 3 are places, although "1 500" is an amount too."""
    found = {at: one for at, line in enumerate(lines) if (one := _NUMBERED.fullmatch(line))}
    found = {
        at: one
        for at, one in found.items()
        if not read_places(one[0]) or size_of(one[2]) > 3 * len(lines)
    }
    places = [int(one[1]) for one in found.values()]
    if len(places) < 2 or places != list(range(1, len(places) + 1)):
        return lines
    if any(one[2].startswith("0") for one in found.values()):
        return lines
    return [
        f"{found[at][1]}: {found[at][2]}" if at in found else line for at, line in enumerate(lines)
    ]
