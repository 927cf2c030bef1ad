"""A blind structure from pasted text, a table, a workbook or JSON."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from icmkit.core.errors import quoted
from icmkit.core.money import show_chips
from icmkit.core.option_names import option
from icmkit.core.result import distinct
from icmkit.core.structure import (
    LEVEL_MINUTES,
    LONGEST_LEVEL,
    OVERTIME,
    Level,
    Structure,
    as_minutes,
    tidy,
)
from icmkit.core.words import counted, listed
from icmkit.readers.json_sheets import parse_json
from icmkit.readers.level_columns import (
    headed_draft,
    place_numbers,
    place_times,
    roles_of,
    spaced_draft,
)
from icmkit.readers.level_lines import Draft, are_usual_blinds, draft_of
from icmkit.readers.level_tokens import UnclearError
from icmkit.readers.notation import Cell
from icmkit.readers.sheets import Reading, Sheet, clean
from icmkit.readers.sources import Upload
from icmkit.readers.tabular import contents_of, sheets_in

_MOST_ROWS, _LONGEST_LINE = 1000, 1000
_EXAMPLE = "like 100/200 ante 200 20 min"
_WRAPPED = " " * 28  # a terminal starts the rest of a long note at least this far in


class _Row(NamedTuple):
    where: str
    cells: Sequence[str]  # free text is one cell

    @property
    def text(self) -> str:
        return "\t".join(self.cells)

    def __str__(self) -> str:
        return f"{self.where} ({quoted(' '.join(self.text.split()))})"


class _Remark(NamedTuple):
    draft: Draft
    levels_above: int


def structure_from_text(
    text: str, *, minutes: float = LEVEL_MINUTES, is_in_play: bool = False
) -> Structure:
    """The text is never taken for a file's name. `minutes` is for lines that give none."""
    minutes = as_minutes(minutes, field="minutes")
    return structure_from(text, Reading("structure", []), minutes, is_in_play=is_in_play)


def structure_from(
    source: object, reading: Reading, minutes: float, *, is_in_play: bool = False
) -> Structure:
    """`source` is text, an `Upload`, or data from a JSON request.

    A question must not stop a night that `is_in_play`, or keep a saved one from opening. So there a
    line with two readings keeps the likelier, with a notice.
    """
    rows = _rows(source, reading)
    if len(rows) > _MOST_ROWS or any(len(row.text) > _LONGEST_LINE for row in rows):
        reading.refuse(
            f"the structure is past the limit of {_MOST_ROWS:,} lines, "
            f"or {_LONGEST_LINE:,} characters on one."
        )
    try:
        drafts, remarks = _drafts(rows, reading)
        place_times(drafts)
        columns = place_numbers(drafts)
        levels = [_level(draft, minutes) for draft in drafts]
        _check_thousands(drafts)
        _leave_out(remarks, drafts, reading)
    except UnclearError as error:
        reading.refuse(f"{error}. Write it {_EXAMPLE}.")
    if doubts := [draft for draft in (*drafts, *(draft for draft, _ in remarks)) if draft.doubt]:
        question = f"{doubts[0].where} {doubts[0].doubt}. Write it {_EXAMPLE}."
        if not is_in_play:
            reading.refuse(question)
        reading.note("line_in_doubt", question[0].upper() + question[1:])
    if {"ante", "minutes"} & set(columns):
        said = f"With no headings, the numbers fit only as {listed(columns, most=5)}."
        reading.note("columns_assumed", said)
    cut = next((at for at, draft in enumerate(drafts) if draft.is_overtime), len(drafts))
    if all(level.is_break for level in levels[:cut]):
        reading.refuse(f"the structure has no levels. Give one a line, {_EXAMPLE}.")
    _note_slips(drafts, minutes, reading)
    return Structure(
        tuple(levels[:cut]), tuple(levels[cut:]), inputs=None, notices=distinct(reading.notices)
    )


def _rows(source: object, reading: Reading) -> list[_Row]:
    if not isinstance(source, Upload | str):
        return _json_rows(source, reading)
    contents = contents_of(source, reading)
    if not isinstance(contents, str):
        return _sheet_rows(_chosen_sheet(contents, reading), reading)
    if re.match(r'\{|\[\s*[{"\[]', clean(contents)):
        try:
            data = parse_json(clean(contents))
        except ValueError as error:
            reading.refuse(f"the structure is not valid JSON: {str(error)[:80]}.")
        return _json_rows(data, reading)
    lines = [
        (number, line)
        for number, line in enumerate(contents.split("\n"), 1)
        if re.search(r"[^\W_]", line) and not line.lstrip('"').startswith("sep=")
    ]
    if len(lines) <= _MOST_ROWS:
        # With a locale, rows like "1 100 200" are not asked about as amounts that count up.
        (sheet,) = sheets_in(contents, replace(reading, locale="en"), _is_header)
        # Spaces cannot show an empty cell, so only other separators make a table.
        if sheet.delimiter.strip(" ") and any(map(_is_header, sheet.rows)):
            return _sheet_rows(sheet, reading)
    return [
        _Row(f"line {number:,}", [piece])
        for number, line in lines[: _MOST_ROWS + 1]
        for piece in _pieces(line)
    ]


def _is_header(cells: Sequence[Cell]) -> bool:
    return len(cells) > 1 and bool(roles_of(cells))


def _pieces(line: str) -> list[str]:
    """A list on one line is its levels: 25/50, 50/100, break, 100/200."""
    if len(line) <= _LONGEST_LINE and " min: " not in line:
        pieces = re.split(r";\s*|,\s+|,(?=\d+/)(?!\d{3}/\d{1,3},\d{3})", line.strip().rstrip(",;"))
        with suppress(UnclearError):
            drafts = map(draft_of, pieces)
            if len(pieces) > 1 and all(
                draft.is_break or (draft.blinds and not draft.is_remark) for draft in drafts
            ):
                return pieces
    return [line]


def _chosen_sheet(sheets: list[Sheet], reading: Reading) -> Sheet:
    sheets = [sheet for sheet in sheets if sheet.rows] or [Sheet([], [])]
    if reading.sheet is None:
        chosen = [
            sheet for sheet in sheets if any(map(roles_of, sheet.rows[:_MOST_ROWS]))
        ] or sheets
    else:
        chosen = [sheet for sheet in sheets if sheet.name.casefold() == reading.sheet.casefold()]
    if len(chosen) != 1:
        names = listed([quoted(sheet.name) for sheet in chosen or sheets], most=8, last="or")
        reading.refuse(f"the structure could be in {names}. Give one as {option('sheet')}.")
    return chosen[0]


def _sheet_rows(sheet: Sheet, reading: Reading) -> list[_Row]:
    rows = []
    for at, cells in enumerate(sheet.rows[: _MOST_ROWS + 1]):
        rows.append(_Row(sheet.where(at), list(map(str, cells))))
        if sheet.numbers[at] in sheet.hidden and re.search(r"\d", rows[-1].text):
            reading.refuse(f"{rows[-1]} is hidden. Unhide it to play it, or else delete it.")
    return rows


def _json_rows(data: object, reading: Reading) -> list[_Row]:
    parts = {"item": data}
    if isinstance(data, Mapping):
        parts = {"item": data.get("levels"), "overtime item": data.get("overtime") or []}
    rows: list[_Row] = []
    for name, items in parts.items():
        if not isinstance(items, list | tuple):
            reading.refuse(f"the structure is {quoted(data)}. Give a list of levels, {_EXAMPLE}.")
        if name != "item":
            rows.append(_Row(name, [OVERTIME]))
        headings: list[str] = []
        for number, item in enumerate(items[: _MOST_ROWS + 1], 1):
            where = f"{name} {number:,}"
            if isinstance(item, Mapping):
                if item.get("is_break") and not roles_of(list(map(str, item))):
                    item = {"small_blind": 0, "big_blind": 0, **item}
                if headings != (headings := list(map(str, item))):
                    if not roles_of(headings):
                        reading.refuse(f"{where} needs small_blind and big_blind.")
                    rows.append(_Row(where, headings))
                item = list(item.values())
            cells = item if isinstance(item, list | tuple) else [item]
            rows.append(_Row(where, ["" if cell is None else str(cell) for cell in cells]))
    return rows


def _drafts(rows: list[_Row], reading: Reading) -> tuple[list[Draft], list[_Remark]]:
    """The levels and breaks, and the remarks between them."""
    drafts: list[Draft] = []
    remarks: list[_Remark] = []
    roles: list[str] = []
    is_overtime, usual_minutes = False, None
    for row in rows:
        if headings := roles_of(row.cells):
            roles = headings
            pairs = zip(row.cells, roles, strict=False)
            if unknown := [quoted(cell) for cell, role in pairs if cell and not role]:
                reading.note("column_skipped", f"No use is made of the column {listed(unknown)}.")
        elif row.text.strip(' \t,;:|"').casefold() == OVERTIME.casefold():
            is_overtime = True
        elif drafts and drafts[-1].note and "note" in roles and row.text.startswith(_WRAPPED):
            drafts[-1].note += f" {row.text}"
        elif (draft := _draft(row, roles)).is_for_all:
            usual_minutes = draft.minutes
        elif draft.is_remark:
            remarks.append(_Remark(draft, len(drafts)))
        else:
            draft.is_overtime |= is_overtime
            if draft.minutes is None and not (draft.is_break or draft.clock):
                draft.minutes = usual_minutes
            drafts.append(draft)
    return drafts, remarks


def _draft(row: _Row, roles: list[str]) -> Draft:
    try:
        if roles and sum(map(bool, row.cells)) > 1:
            draft = headed_draft(row.cells, roles)
        else:
            draft = spaced_draft(row.text, roles)
    except UnclearError as error:
        raise UnclearError(f"{row} {error}") from None
    return replace(draft, where=str(row))


def _leave_out(remarks: list[_Remark], drafts: list[Draft], reading: Reading) -> None:
    """A remark like "Omaha 100/200" is asked about if its blinds would fit where it stands."""
    for remark, at in remarks:
        above = max((draft.blinds[1] for draft in drafts[:at] if draft.blinds), default=0)
        below = min((draft.blinds[1] for draft in drafts[at:] if draft.blinds), default=math.inf)
        if remark.blinds and above < remark.blinds[1] < below:
            remark.doubt = "could be a remark to delete, or a level"
    if remarks:
        named = listed([remark.where for remark, _ in remarks], most=6)
        reading.note("line_skipped", f"Left out, as no level or break: {named}.")


def _level(draft: Draft, minutes: float) -> Level:
    small, big = draft.blinds or (0, 0)
    if not draft.is_break and (not big or small > big):
        raise UnclearError(f"{draft.where} needs a big blind, no smaller than the small one")
    minutes = minutes if draft.minutes is None else tidy(draft.minutes)
    if not 0 < minutes <= LONGEST_LEVEL:
        raise UnclearError(f"{draft.where} lasts {show_chips(minutes)} minutes")
    return Level(small, big, draft.ante or 0, minutes, draft.is_break, " ".join(draft.note.split()))


def _check_thousands(drafts: list[Draft]) -> None:
    """After 500/1,000, people write 1/2 for 1,000/2,000."""
    bigs = [(draft, draft.blinds[1]) for draft in drafts if draft.blinds]
    for (_, earlier), (draft, later) in pairwise(bigs):
        if earlier <= 1000 * later <= 3 * earlier:
            draft.doubt = "could be in chips or in thousands"


def _note_slips(drafts: list[Draft], minutes: float, reading: Reading) -> None:
    """What has only one reading, but may be a slip in the source."""
    if untimed := [draft.where for draft in drafts if draft.minutes is None]:
        which = untimed[0] if len(untimed) == 1 else counted(len(untimed), "line")
        said = f"No length is given on {which}, so {show_chips(minutes)} minutes is assumed."
        reading.note("minutes_assumed", said)
    falling, odd, missing = [], [], []
    last_big, last_number, breaks = 0.0, None, 0
    for draft in drafts:
        if draft.number is not None:
            # A break may use up a number without showing it.
            if last_number is not None and not 1 <= draft.number - last_number <= 1 + breaks:
                missing.append(draft.where)
            last_number, breaks = draft.number, 0
        if not draft.blinds:
            breaks += 1
            continue
        small, big = draft.blinds
        if big < last_big:
            falling.append(draft.where)
        if not are_usual_blinds(small, big) or (draft.ante or 0) > 2 * big:
            odd.append(draft.where)
        last_big = big
    for code, words, places in (
        ("blinds_fall", "The blinds fall at", falling),
        ("odd_level", "The amounts are unusual, so check", odd),
        ("level_missing", "The level numbers do not run on at", missing),
    ):
        if places:
            reading.note(code, f"{words} {listed(places)}.")
