"""Text as a sheet: find what separates its columns, if anything does."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import TypeAlias

from icmkit.core.errors import quoted
from icmkit.core.option_names import option
from icmkit.readers.cells import from_safe_text
from icmkit.readers.notation import Cell, is_amount
from icmkit.readers.sheets import Reading, Sheet, clean, make_sheet
from icmkit.readers.tokens import message_in

_SAMPLE = 200
_GAPS, _SPACE = "  ", " "
_DELIMITERS = ["\t", "|", ";", ", ", ",", _GAPS, _SPACE]
_ENDS_IN_NUMBER = re.compile(r"(?:^|[\s:=$€£¥₹(+/–—-])(\d[\d.]*)$")
# In "Ann, 61,250,400" only the comma with a space after it could separate cells.
_GROUPED_AFTER_A_COMMA = re.compile(r"^[^,]+, \W?\d{1,3}(?:,\d{3})+$")
# 1,500 / 2,300 / 3,200 are three amounts, or three places with theirs.
_COUNTING = re.compile(r"(\D*)(\d{1,3})[, ](\d[\d.,]*(?: \d{3})*)")


# Whether a row of cells is the header of the kind of table that is being read.
HeaderTest: TypeAlias = Callable[[Sequence[Cell]], bool]


def text_sheet(text: str, reading: Reading, is_header: HeaderTest) -> Sheet:
    """Text without columns gives one cell a row."""
    delimiter: str | None = None
    if hint := re.match(r'"?sep=([\t|;,])"?[ \t]*(?=\n)', text):
        text, delimiter = text[hint.end() :], hint[1]
    sample = list(islice((line for line in io.StringIO(text) if line.strip()), _SAMPLE))
    delimiter = delimiter or _delimiter(
        [line.rstrip("\n")[:2000] for line in sample], reading, is_header
    )
    sheet = make_sheet(_rows(text, delimiter, reading), "line")
    sheet.delimiter = {"|": " | ", None: " "}.get(delimiter, delimiter or " ")
    return sheet


def _rows(text: str, delimiter: str | None, reading: Reading) -> Iterator[tuple[int, list[Cell]]]:
    if delimiter is None or delimiter not in "\t;,":
        for number, line in enumerate(io.StringIO(text), 1):
            if line.strip():
                yield number, list(_split(line.rstrip("\n"), delimiter))
        return
    # Text copied from a page may hold a stray quote, which must not swallow the rows after it.
    plain = delimiter == "\t" and not _is_well_quoted(io.StringIO(text), delimiter)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
    )
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and _swallows_rows(cells, delimiter):
                reading.refuse(f"line {number:,} opens a quote and does not close it. Remove it.")
            yield number, [from_safe_text(cell) for cell in cells]
            number = reader.line_num + 1
    except csv.Error:
        reading.refuse(f"line {number:,} has a cell that never ends. Check its quotes.")


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    return any(
        re.search(rf"{delimiter}\W*\d.*\n|\n.*{delimiter}\W*\d", cell[:2000])
        for cell in cells
        if "\n" in cell
    )


def _is_well_quoted(lines: Iterable[str], delimiter: str) -> bool:
    try:
        return all(row is not None for row in csv.reader(lines, delimiter=delimiter, strict=True))
    except csv.Error:
        return False


def _split(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        line = line.strip()
        return [line[1:-1] if line[0] == line[-1] == '"' and line.count('"') == 2 else line]
    if delimiter == _GAPS:
        return re.split(r" {2,}", line.strip())
    if delimiter == _SPACE:
        return line.strip().split(" ")
    if delimiter == ", ":
        return line.split(delimiter)
    if delimiter == "|":
        line = line.strip().removeprefix("|")
        if '"' not in line or not _is_well_quoted([line], delimiter):
            return line.split("|")
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _delimiter(lines: list[str], reading: Reading, is_header: HeaderTest) -> str | None:
    if any(message_in(line).sender for line in lines) or any(map(_is_a_led_list, lines)):
        return None  # the commas of a chat's time stamps, or of one list, make no columns
    splits: dict[str, list[list[str]]] = {}
    for delimiter in _DELIMITERS:
        rows = [[clean(cell) for cell in _split(line, delimiter)] for line in lines]
        filled = [row for row in rows if any(map(is_amount, row))]
        even = len({len(row) for row in filled}) == 1
        quotes = any('"' in line for line in lines)
        if delimiter not in (", ", _SPACE) or (even and not quotes):
            splits[delimiter] = rows
    for delimiter, rows in splits.items():
        if _has_header(rows, delimiter, is_header):
            return delimiter
    for delimiter, rows in splits.items():
        if delimiter == "," and any(map(_GROUPED_AFTER_A_COMMA.search, lines)):
            continue
        if delimiter != _SPACE and _has_columns(rows, delimiter):
            return delimiter
    return _counting_delimiter(lines, reading)


def _is_a_led_list(line: str) -> bool:
    labelled = r"[^\W\d][^\d,;|\t]*: \W?\d[^\s,]*(?:, \W?\d[^\s,]*)+"
    return bool(re.fullmatch(rf"{labelled}|1st [^,]+(?:, \d+[nrt][dh] [^,]+)+", line.strip()))


def _has_header(rows: list[list[str]], delimiter: str, is_header: HeaderTest) -> bool:
    """A row of headings, with most of the rows below it split the same way."""
    spaced = delimiter in (", ", _GAPS, _SPACE)
    for at, row in enumerate(rows[:30]):
        if spaced and any(char.isdigit() for cell in row for char in cell):
            continue
        # One known word among others may be a title, like "Final table".
        is_title = spaced and sum(is_header([cell]) for cell in row) == 1
        if len(row) > 1 and is_header(row) and not is_title:
            widths = [len(below) for below in rows[at + 1 :] if any(map(is_amount, below))]
            alike = sum(width == len(row) if spaced else width > 1 for width in widths)
            if 2 * alike > len(widths) or not (widths or spaced):
                return True
    return False


def _has_columns(rows: list[list[str]], delimiter: str) -> bool:
    data = [row for row in rows if len(row) > 1 and any(map(is_amount, row))]
    with_digits = sum(any(char.isdigit() for cell in row for char in cell) for row in rows)
    if 2 * len(data) <= with_digits:
        return False
    if delimiter == _GAPS:  # a ragged pair of columns is better read line by line
        return len({len(row) for row in data}) == 1 and len(data[0]) > 2
    if delimiter != ",":
        return True
    split_thousands = any(re.match(r"0\d\d\b", cell) for row in data for cell in row[1:])
    return not split_thousands and 2 * sum(map(_comma_surely_separates, data)) > len(data)


def _comma_surely_separates(row: list[str]) -> bool:
    """Whether an amount stands alone in the row, and is not a piece of 44,500 or 12,5."""
    joined = [False]
    for before, after in pairwise(row):
        number = _ENDS_IN_NUMBER.search(before[-40:])
        digits = re.match(r"\d*", after)
        joined.append(bool(number and digits and 0 < len(digits[0]) <= 3))
    joined.append(False)
    return any(
        is_amount(cell) and not joined[at] and (at > 0 or not joined[1])
        for at, cell in enumerate(row)
    )


def _counting_delimiter(lines: list[str], reading: Reading) -> str | None:
    found = [_COUNTING.fullmatch(line.strip()) for line in lines]
    matches = [match for match in found if match]
    if (
        len(matches) < 2
        or any(
            match is None and re.search(r"\d", line)
            for match, line in zip(found, lines, strict=True)
        )
        or [int(match[2]) for match in matches] != list(range(1, len(matches) + 1))
        or len({match[1] for match in matches}) > 1
        or any(re.match(r"0\d", match[3]) for match in matches)
    ):
        return None
    first = matches[0]
    mark = first[0][first.end(2)]
    if mark == " " and first[1]:
        return None
    readable = all(is_amount(m[0][m.start(2) :]) and not m[3][3:4].isdigit() for m in matches)
    if reading.column or not readable:
        return mark
    if reading.locale:
        return None
    reading.ask(
        f"the lines count up from {quoted(first[0])}, which could be the amount {first[2]}{mark}"
        f"{first[3]} (give {option('locale')}) or number 1 with {first[3]} "
        f"(give {option(reading.column_option, 2)})."
    )
