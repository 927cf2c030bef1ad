"""The one shape that every kind of file is turned into before it is understood."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from icmkit import limits
from icmkit.errors import InputError, LimitError, quoted
from icmkit.inputs.amounts import Cell
from icmkit.notices import Notice

# Room for titles, headers and totals beside the most players allowed.
_SPARE_ROWS = 1000
MOST_ROWS = limits.PLAYERS + _SPARE_ROWS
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

    def where(self, row: int) -> str:
        return f"{self.word} {self.numbers[row]:,}"

    def text(self, row: int) -> str:
        return quoted(" ".join(str(cell) for cell in self.rows[row] if cell != ""))


@dataclass
class Reading:
    """How to read one option's source, and where its notices go."""

    field: str
    notices: list[Notice]
    locale: str | None = None
    column: str | None = None
    sheet: str | None = None
    currency: str | None = None
    budget: limits.Budget = limits.FULL
    signs: tuple[str, ...] = ()  # of the currency, on other amounts of money
    column_option: str = "column"

    def note(self, code: str, message: str) -> None:
        self.notices.append(Notice(code, message, self.field))

    def refuse(self, message: str) -> NoReturn:
        raise InputError(message, field=self.field) from None

    def check_rows(self, count: int) -> None:
        limit = self.budget.places if self.field == "prizes" else self.budget.players
        if count > limit + _SPARE_ROWS:
            raise LimitError(
                f"{self.field} has more rows than the limit of {limit:,}.", field=self.field
            )


@dataclass
class Entries:
    """The rows that count: a name or a place, an amount still unread, and the row it came from."""

    sheet: Sheet
    labels: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)  # which entries say that they are totals
    heading: str = ""

    def add(self, label: str, cell: Cell, row: int, *, total: bool = False) -> None:
        if total:
            self.totals.append(len(self.cells))
        self.labels.append(label)
        self.cells.append(cell)
        self.rows.append(row)

    def where(self, entry: int) -> str:
        return self.sheet.where(self.rows[entry])


def clean(text: str) -> str:
    text = text.strip()
    return text if text.isascii() else text.strip(_INVISIBLE).strip()


def list_sheet(items: Sequence[Cell], reading: Reading) -> Sheet:
    reading.check_rows(len(items))
    word = {"prizes": "prize", "bounties": "bounty"}.get(reading.field, "stack")
    return Sheet([[item] for item in items], list(range(1, len(items) + 1)), word, is_list=True)


def make_sheet(rows: Iterable[tuple[int, list[Cell]]], word: str, reading: Reading) -> Sheet:
    """Drop blank rows and ruled lines, and the blank cells that end a row."""
    sheet = Sheet([], [], word)
    for number, cells in rows:
        row = [clean(cell) if isinstance(cell, str) else cell for cell in cells]
        while row and row[-1] == "":
            row.pop()
        if not all(isinstance(cell, str) and _RULE.fullmatch(cell) for cell in row):
            sheet.rows.append(row)
            sheet.numbers.append(number)
            reading.check_rows(len(sheet.rows))
    return sheet
