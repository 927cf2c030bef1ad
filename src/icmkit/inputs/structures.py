"""A blind structure from pasted text, a table, a workbook or JSON."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NoReturn

from icmkit.errors import quoted
from icmkit.inputs.cells import from_safe_text
from icmkit.inputs.json_sheets import parse_json
from icmkit.inputs.level_columns import (
    headed_draft,
    place_blinds,
    place_clocks,
    place_the_rest,
    roles_of,
    spaced_cells,
)
from icmkit.inputs.level_lines import BLINDS, BREAK, Draft, UnclearError, draft_of, duration
from icmkit.inputs.sheets import Reading, clean
from icmkit.inputs.sources import ZIP_START, Upload, text_of
from icmkit.money import show_chips
from icmkit.prizes.structure import (
    LEVEL_MINUTES,
    LONGEST_LEVEL,
    OVERTIME,
    Level,
    Structure,
    as_minutes,
    tidy,
)
from icmkit.result import completed
from icmkit.spelling import option
from icmkit.words import counted, listed

_MOST_ROWS, _LONGEST_LINE = 1000, 1000
_EXAMPLE = "like 100/200 ante 200 20 min"
_JSON_KEYS = ("small_blind", "big_blind", "ante", "minutes", "is_break", "note")
# In the command's table, where the note is kept to the letter.
_OWN_BREAK = re.compile(r" +Break +(\d+(?:\.\d+)?) +\d+:\d\d(.*)")
_FOR_ALL = re.compile(r"(?:\W|all|each|blinds?|levels?|rounds?|are|is|last|length|of)+", re.I)


@dataclass(frozen=True, eq=False)
class _Row:
    where: str
    text: str
    cells: Sequence[str] = ()  # where the source itself has them

    def __str__(self) -> str:
        return f"{self.where} ({quoted(' '.join(self.text.split()))})"


def structure_from_text(text: str, *, minutes: float = LEVEL_MINUTES) -> Structure:
    """The text is never taken for a file's name. `minutes` is for lines that give none."""
    return structure_from(text, Reading("structure", []), as_minutes(minutes, field="minutes"))


def structure_from(source: object, reading: Reading, minutes: float) -> Structure:
    """`source` is text, an `Upload`, or data from a JSON request."""
    rows = _rows(source, reading)
    if len(rows) > _MOST_ROWS or any(len(row.text) > _LONGEST_LINE for row in rows):
        reading.refuse(
            f"the structure is past the limit of {_MOST_ROWS:,} lines, "
            f"or {_LONGEST_LINE:,} characters on one."
        )
    found = list(_drafts(rows, reading))
    drafts = [draft for _, draft in found]
    place_blinds(drafts)
    place_clocks(drafts)
    if assumed := place_the_rest(drafts):
        said = f"With no word to say what it is, {listed(assumed)}."
        reading.note("columns_assumed", said)
    levels = [_level(row, draft, minutes, reading) for row, draft in found]
    cut = next((at for at, one in enumerate(drafts) if one.is_overtime), len(drafts))
    if all(one.is_break for one in levels[:cut]):
        reading.refuse(f"the structure has no levels. Give one a line, {_EXAMPLE}.")
    _note_doubts(found, minutes, reading)
    return completed(Structure(tuple(levels[:cut]), tuple(levels[cut:])), None, reading.notices)


def _rows(source: object, reading: Reading) -> list[_Row]:
    if isinstance(source, Upload):
        if source.data.startswith(ZIP_START):
            return _workbook_rows(source, reading)
        source = text_of(source, field=reading.field)
    if not isinstance(source, str):
        return _json_rows(source, reading)
    if re.match(r'\{|\[\s*[{"\[]', clean(source)):
        try:
            data = parse_json(clean(source))
        except ValueError as error:
            reading.refuse(f"the structure is not valid JSON: {str(error)[:80]}.")
        return _json_rows(data, reading)
    return [
        _Row(f"line {number:,}", piece)
        for number, line in enumerate(source.lstrip("\ufeff").splitlines(), 1)
        if re.search(r"[^\W_]", line) and not re.fullmatch(r'"?sep=."?', line)
        for piece in _pieces(line)
    ]


def _pieces(line: str) -> list[str]:
    """A list on one line is its levels: 25/50, 50/100, break, 100/200."""
    pieces = re.split(r";\s*|,\s+|,(?=\d+/)(?!\d{3}/\d{1,3},\d{3})", line[: _LONGEST_LINE + 1])
    is_list = all(BLINDS.search(one) or BREAK.search(one) for one in pieces)
    return pieces if is_list and len(line) <= _LONGEST_LINE and " min: " not in line else [line]


def _workbook_rows(upload: Upload, reading: Reading) -> list[_Row]:
    from icmkit.inputs.workbook import workbook_sheets

    sheets = {
        sheet.name: [
            _Row(f"row {number:,}", "\t".join(map(str, row)), [str(cell) for cell in row])
            for number, row in zip(sheet.numbers, sheet.rows[: _MOST_ROWS + 1], strict=False)
        ]
        for sheet in workbook_sheets(upload, reading)
        if sheet.rows
    }
    if reading.sheet is None:
        headed = [name for name, rows in sheets.items() if any(roles_of(r.cells) for r in rows)]
        names = headed or list(sheets)
    else:
        names = [name for name in sheets if name.casefold() == reading.sheet.casefold()]
    if sheets and len(names) != 1:
        choice = listed([quoted(name) for name in names or sheets], most=8, last="or")
        reading.refuse(f"the structure could be in {choice}. Give one as {option('sheet')}.")
    return sheets[names[0]] if names else []


def _json_rows(data: object, reading: Reading) -> list[_Row]:
    parts = (
        [data.get("levels"), data.get("overtime") or []] if isinstance(data, Mapping) else [data]
    )
    rows: list[_Row] = []
    for name, items in zip(("item", "overtime item"), parts, strict=False):
        if not isinstance(items, list | tuple):
            reading.refuse(f"the structure is {quoted(data)}. Give a list of levels, {_EXAMPLE}.")
        rows += [_Row(name, OVERTIME)] * (name != "item")
        keys: list[str] = []
        for number, item in enumerate(items[: _MOST_ROWS + 1], 1):
            where = f"{name} {number:,}"
            if isinstance(item, Mapping):
                if keys != (keys := list(map(str, item))):
                    if not roles_of(keys) and not item.get("is_break"):
                        reading.refuse(f"{where} needs small_blind and big_blind.")
                    keys += [key for key in _JSON_KEYS if not roles_of(keys) and key not in keys]
                    rows.append(_Row(where, "\t".join(keys), keys))
                item = list(item.values())
            if isinstance(item, list | tuple):
                cells = ["" if one is None else str(one) for one in item]
                rows.append(_Row(where, "\t".join(cells), cells))
            else:
                rows.append(_Row(where, str(item)))
    return rows


def _drafts(rows: list[_Row], reading: Reading) -> Iterator[tuple[_Row, Draft]]:
    roles: list[str] = []
    delimiter, is_overtime, for_all, skipped = "", False, None, []
    last: Draft | None = None
    for row in rows:
        own = next((mark for mark in "\t|;," if mark in row.text), "")
        length, words = _stated_length(row.text)
        if headings := roles_of(cells := _cells(row, own)):
            roles, delimiter, last = headings, own if len(cells) > 1 else "", None
            unknown = [quoted(c) for c, role in zip(cells, roles, strict=False) if c and not role]
            if unknown:
                reading.note("column_skipped", f"No use is made of the column {listed(unknown)}.")
        elif words.strip(' \t,;:|"').casefold() == OVERTIME.casefold():
            is_overtime = True
        elif length and re.search(r"\w", words) and _FOR_ALL.fullmatch(words):
            for_all = length
        elif last and last.note and roles[-1:] == ["note"] and row.text.startswith(" " * 28):
            last.note += f" {row.text.strip()}"  # a terminal wrapped it
        elif last := _draft(row, roles, delimiter, reading):
            last.is_overtime |= is_overtime
            if for_all and last.minutes is None and not (last.is_break or last.clock):
                last.minutes = for_all
            yield row, last
        else:
            skipped.append(row)
    if skipped:
        said = f"Left out, as no level or break: {listed(list(map(str, skipped)), most=6)}."
        reading.note("line_skipped", said)


def _stated_length(text: str) -> tuple[float | None, str]:
    try:
        return duration(text)
    except UnclearError:
        return None, text


def _cells(row: _Row, delimiter: str) -> Sequence[str]:
    if row.cells or not delimiter:
        return row.cells or [row.text]
    cells = next(csv.reader([row.text], delimiter=delimiter, skipinitialspace=True))
    return [from_safe_text(clean(cell)) for cell in cells]


def _draft(row: _Row, roles: list[str], delimiter: str, reading: Reading) -> Draft | None:
    try:
        if roles and (row.cells or (delimiter and delimiter in row.text)):
            return headed_draft(_cells(row, delimiter), roles)
        if roles[-1:] == ["note"] and (own := _OWN_BREAK.fullmatch(row.text)):
            return Draft(minutes=float(own[1]), is_break=True, note=own[2].strip())
        if roles and (cells := spaced_cells(row.text, roles)):
            return headed_draft(cells, roles)
        return draft_of(_spaced(row))
    except UnclearError as error:
        _refuse(row, str(error), reading)


def _spaced(row: _Row) -> str:
    """The line with spaces between its cells, and none inside their numbers."""
    text = row.text.split(" min: ")[0]
    delimiter = next((mark for mark in "\t|;" if mark in text), "")
    numbers = re.findall(r"\d+(?:[.,]\d+)*(?: ?[kKmM]\b)?", text)
    # Commas divide cells where they cannot all be marks inside numbers.
    marks = r"[^,]*|\d{1,3}(?:,\d{3})+(?:\.\d+)?(?: ?[kKmM])?|\d+,\d+ ?[kKmM]|0,\d\d?"
    is_csv = '"' in text or not all(re.fullmatch(marks, one) for one in numbers)
    if is_csv or re.fullmatch(r"[\d,]+", text):
        delimiter = delimiter or "," * (text == row.text)
    if not delimiter:
        return clean(row.text)
    cells = _cells(row, delimiter)
    whole = [c.replace(" ", "\u00a0") if re.fullmatch(r"\d+( \d{3})+", c) else c for c in cells]
    return "  ".join(whole)


def _level(row: _Row, draft: Draft, minutes: float, reading: Reading) -> Level:
    small, big = draft.blinds or (0, 0)
    if extra := [*draft.before, *draft.after]:
        _refuse(row, f"has a number, {show_chips(extra[0])}, that cannot be placed", reading)
    if not draft.is_break and (not big or small > big):
        _refuse(row, "needs a big blind, no smaller than the small one", reading)
    minutes = minutes if draft.minutes is None else tidy(draft.minutes)
    if not 0 < minutes <= LONGEST_LEVEL:
        _refuse(row, f"lasts {show_chips(minutes)} minutes", reading)
    return Level(small, big, draft.ante or 0, minutes, draft.is_break, " ".join(draft.note.split()))


def _refuse(row: _Row, why: str, reading: Reading) -> NoReturn:
    reading.refuse(f"{row} {why}. Write it {_EXAMPLE}.")


def _note_doubts(found: list[tuple[_Row, Draft]], minutes: float, reading: Reading) -> None:
    """What may be a slip, in the source or in how it was read."""
    if untimed := [row for row, draft in found if draft.minutes is None]:
        which = untimed[0] if len(untimed) == 1 else counted(len(untimed), "line")
        said = f"No length is given on {which}, so {show_chips(minutes)} minutes is assumed."
        reading.note("minutes_assumed", said)
    levels = [(row, *draft.blinds, draft.ante or 0) for row, draft in found if draft.blinds]
    numbered = [(row, draft.number) for row, draft in found if draft.number is not None]
    breaks = {later[0] for one, later in pairwise(found) if one[1].is_break}
    doubts = {
        ("blinds_fall", "The blinds fall at"): [
            later[0] for one, later in pairwise(levels) if later[2] < one[2]
        ],
        ("odd_level", "The amounts are unusual, so check"): [
            row for row, small, big, ante in levels if big > 3 * small or ante > 2 * big
        ],
        ("level_missing", "The level numbers do not run on at"): [
            row
            for (_, one), (row, later) in pairwise(numbered)
            if not 1 <= later - one <= 1 + (row in breaks)
        ],
    }
    for (code, words), rows in doubts.items():
        if rows:
            reading.note(code, f"{words} {listed(list(map(str, rows)))}.")
