"""A list of players' names, with no amounts."""

import csv
import re

from icmkit.core.errors import quoted
from icmkit.readers.sheets import Reading, clean
from icmkit.readers.sources import Upload
from icmkit.readers.tabular import contents_of

LONGEST_NAME = 100
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_LIST_MARK = re.compile(r"^(?:\d{1,5}[.)]|[-*•])\s+")
_HEADER = re.compile(r"(?:names?|players?|player name|full name):?", re.IGNORECASE)


def whole_text(text: str) -> str:
    """The text with a mark in place of any half of an emoji, which no encoding can write."""
    return text if text.isascii() else _HALF_A_CHARACTER.sub("\ufffd", text)


def tidy_name(name: str) -> str:
    return " ".join(whole_text(name).split())


def key_of(name: str) -> str:
    """What identifies a player, so that "Ann" and "ann" are the same one."""
    return name.casefold()


def as_name(name: object, reading: Reading) -> str:
    tidy = tidy_name(clean(name)) if isinstance(name, str) else ""
    if not 0 < len(tidy) <= LONGEST_NAME:
        reading.refuse(f"{quoted(name)} is not a name. Give text of 1 to {LONGEST_NAME} letters.")
    return tidy


def names_in(source: object, reading: Reading) -> list[str]:
    """Names from a list, one to a line, between commas on one line, or in a column headed Name."""
    if isinstance(source, str | Upload):
        source = _cells(source, reading)
    if not isinstance(source, list | tuple) or not source:
        reading.refuse("there are no names. Give one on each line.", "missing")
    names: dict[str, str] = {}
    for given in source:
        name = as_name(given, reading)
        if key_of(name) in names:
            reading.refuse(
                f"{quoted(name)} is listed twice. Tell two of that name apart, like "
                f"{quoted(name + ' B')}."
            )
        names[key_of(name)] = name
    return list(names.values())


def _cells(source: str | Upload, reading: Reading) -> list[str]:
    contents = contents_of(source, reading)
    if isinstance(contents, str):
        rows = _rows(contents, reading)
    elif len(contents) == 1:
        rows = [[str(cell) for cell in row] for row in contents[0].rows]
    else:
        reading.refuse("the workbook has several sheets, or none. Save the names as CSV.")
    first = rows[0] if rows else []
    column = next((at for at, cell in enumerate(first) if _HEADER.fullmatch(cell)), None)
    if column is not None:
        return [row[column] for row in rows[1:] if any(row[column : column + 1])]
    if len(rows) == 1:
        return list(filter(None, first))
    for row in rows:
        if len(cells := list(filter(None, row))) > 1:
            reading.ask(
                f"is {quoted(', '.join(cells))} one name, or several? Put each name on a line of "
                "its own with no comma, or head their column with Name."
            )
    return [cell for row in rows for cell in row if cell]


def _rows(text: str, reading: Reading) -> list[list[str]]:
    lines = [_LIST_MARK.sub("", line.strip(" ")) for line in text.split("\n")]
    delimiter = next((mark for mark in "\t;" if mark in text), ",")
    try:
        # Each line is read alone, so that a stray quotation mark cannot swallow the next name.
        rows = [
            [clean(cell) for cell in row]
            for line in lines
            for row in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        ]
    except csv.Error:
        reading.refuse("this is not a list of names. Give one on each line.")
    return [row for row in rows if any(row)]
