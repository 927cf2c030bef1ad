"""The one shape that every kind of file is turned into before it is understood."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NoReturn

from icmkit.core import limits
from icmkit.core.errors import ErrorCode, InputError, quoted
from icmkit.core.lines import Line
from icmkit.core.notices import Notice
from icmkit.readers.notation import Cell

_RULE = re.compile(r"[-=_+|:─━═┼┬┴├┤┌┐└┘*~ \t]*")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060"


@dataclass
class Sheet:
    """Rows of stripped cells. Blank rows are gone, so each row keeps its number."""

    rows: list[list[Cell]]
    numbers: list[int]
    word: str = "line"
    name: str = ""
    currency: str | None = None
    notices: list[Notice] = field(default_factory=list)
    is_list: bool = False
    delimiter: str = " "  # between its cells, in the text that it came from
    hidden: Collection[int] = ()  # the numbers of a workbook's hidden rows
    # By row number and column: the value of a merged cell that starts in a row above.
    merged: dict[tuple[int, int], Cell] = field(default_factory=dict)

    def part(self, rows: Iterable[int]) -> "Sheet":
        chosen = list(rows)
        numbers = [self.numbers[row] for row in chosen]
        return replace(self, rows=[self.rows[row] for row in chosen], numbers=numbers)

    def raw(self, row: int) -> str:
        return self.delimiter.join(str(cell) for cell in self.rows[row] if cell != "")

    def where(self, row: int) -> str:
        return f"{self.word} {self.numbers[row]:,}"

    def text(self, row: int) -> str:
        return quoted(self.raw(row))

    def cited(self, row: int, starts_a_sentence: bool = False) -> str:
        where = self.where(row)
        return f"{where.capitalize() if starts_a_sentence else where} ({self.text(row)})"

    def with_rows_split(self, pieces: Mapping[int, Sequence[str]]) -> "Sheet":
        """Each of these rows gives way to a row for each of its pieces, with the same number."""
        if not pieces:
            return self
        rows: list[tuple[int, list[Cell]]] = []
        for row, cells in enumerate(self.rows):
            rows += [(row, [piece]) for piece in pieces[row]] if row in pieces else [(row, cells)]
        return replace(self.part(row for row, _ in rows), rows=[cells for _, cells in rows])


@dataclass
class Reading:
    """How to read one option's source, and where its notices go."""

    field: str
    notices: list[Notice]
    locale: str | None = None
    column: str | None = None
    sheet: str | None = None
    currency: str | None = None
    signs: tuple[str, ...] = ()  # of the currency, on other amounts of money
    column_option: str = "column"
    # The user's word on doubtful lines, by their numbers, and the options that give it.
    count_lines: Collection[int] = ()
    skip_lines: Collection[int] = ()
    line_options: tuple[str, str] | None = None
    lines: Sequence[Line] = ()  # what was made of each, also when the source is refused
    big_blind: Decimal | None = None  # in chips, for stacks like 12bb

    def note(self, code: str, message: str) -> None:
        self.notices.append(Notice(code, message, self.field))

    def refuse(self, message: str, code: ErrorCode = "invalid") -> NoReturn:
        raise InputError(message, field=self.field, code=code) from None

    def ask(self, question: str) -> NoReturn:
        """Refuse input that has two readings. The question names both, and what settles it."""
        self.refuse(question, "ambiguous")


def clean(text: str) -> str:
    text = text.strip()
    return text if text.isascii() else text.strip(_INVISIBLE).strip()


def list_sheet(items: Sequence[Cell], reading: Reading) -> Sheet:
    limits.check_count(len(items), field=reading.field)
    words = {"prizes": "prize", "bounties": "bounty", "mystery": "mystery amount"}
    word = words.get(reading.field, "stack")
    return Sheet([[item] for item in items], list(range(1, len(items) + 1)), word, is_list=True)


def make_sheet(rows: Iterable[tuple[int, list[Cell]]], word: str) -> Sheet:
    """Drop blank rows and ruled lines, and the blank cells that end a row."""
    sheet = Sheet([], [], word)
    for number, cells in rows:
        row = [clean(cell) if isinstance(cell, str) else cell for cell in cells]
        while row and row[-1] == "":
            row.pop()
        is_plain = row and (not isinstance(row[-1], str) or row[-1].isalnum())
        if is_plain or not all(isinstance(cell, str) and _RULE.fullmatch(cell) for cell in row):
            sheet.rows.append(row)
            sheet.numbers.append(number)
    return sheet
