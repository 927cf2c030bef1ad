"""The one shape that every kind of file is turned into before it is understood."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, NoReturn

from icmkit import limits
from icmkit.errors import InputError, LimitError, quoted
from icmkit.inputs.notation import Cell
from icmkit.lines import Line, Role, Word
from icmkit.notices import Notice
from icmkit.spelling import if_offered, option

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

    def cited(self, row: int) -> str:
        return f"{self.where(row)} ({self.text(row)})"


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
    # The user's word on doubtful lines, by their numbers, and the options that give it.
    count_lines: Collection[int] = ()
    skip_lines: Collection[int] = ()
    line_options: tuple[str, str] | None = None
    lines: Sequence[Line] = ()  # what was made of each, also when the source is refused

    def note(self, code: str, message: str) -> None:
        self.notices.append(Notice(code, message, self.field))

    def refuse(self, message: str) -> NoReturn:
        raise InputError(message, field=self.field) from None

    @property
    def limit(self) -> int:
        return self.budget.places if self.field == "prizes" else self.budget.players

    def check_rows(self, count: int, *, spare: int = _SPARE_ROWS) -> None:
        if count > (limit := self.limit) + spare:
            raise LimitError(
                f"{self.field} has more rows than the limit of {limit:,}.", field=self.field
            )


class Remark(NamedTuple):
    """Why a row is left out or in doubt. With `label` and `cell`, it could be counted."""

    role: Role
    words: str = ""
    is_doubtful: bool = False
    label: str = ""
    cell: Cell | None = None


@dataclass
class Entries:
    """The rows that count: a name or a place, an amount still unread, and the row it came from.

    Every other row has a remark. A row that cannot be settled has a fault too; those are gathered,
    so that the user can be shown all of them at once.
    """

    sheet: Sheet
    reading: Reading
    labels: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    heading: str = ""
    scale: int = 0  # the power of ten that a heading puts on every amount
    words: Callable[[int], Sequence[Word]] | None = None  # the roles within a row
    # These are all by row.
    remarks: dict[int, Remark] = field(default_factory=dict)
    faults: dict[int, str] = field(default_factory=dict)
    totals: set[int] = field(default_factory=set)  # entries that say that they are totals
    shapes: dict[int, tuple[object, ...]] = field(default_factory=dict)
    more_words: dict[int, str] = field(default_factory=dict)  # beside the name and the amount
    tickets: dict[int, Cell] = field(default_factory=dict)  # a value on top of the prize
    shared: set[int] = field(default_factory=set)  # one amount for all of its places

    def add(self, label: str, cell: Cell, row: int, *, total: bool = False) -> None:
        if total and not self.is_counted(row):
            self.totals.add(row)
        self.labels.append(label)
        self.cells.append(cell)
        self.rows.append(row)

    def where(self, entry: int) -> str:
        return self.sheet.where(self.rows[entry])

    def is_counted(self, row: int) -> bool:
        """Whether the user said to count it."""
        return self.sheet.numbers[row] in self.reading.count_lines

    def is_skipped(self, row: int, label: str = "", cell: Cell | None = None) -> bool:
        """Whether the user said to leave it out, which is then done."""
        if skipped := self.sheet.numbers[row] in self.reading.skip_lines:
            self.skip(row, "is left out as asked", label, cell)
        return skipped

    def skip(self, row: int, why: str, label: str = "", cell: Cell | None = None) -> None:
        self.remarks[row] = Remark("note", why, False, label, cell)

    def doubt(self, row: int, why: str) -> None:
        """It is counted, with a notice."""
        if not self.is_counted(row):
            before = f"{self.remarks[row].words}, and " if row in self.remarks else ""
            self.remarks[row] = Remark("player", before + why, True)

    def fault(
        self, row: int, why: str, cure: str, label: str = "", cell: Cell | None = None
    ) -> None:
        """`cure` is the first way to settle it. Leaving it out is always another."""
        number, ways = self.sheet.numbers[row], ""
        if options := self.reading.line_options:
            count = f" To count it, give {option(options[0], number)}." * (cell is not None)
            ways = if_offered(f"{count} To leave it out, give {option(options[1], number)}.")
        self.remarks[row] = Remark("unclear", why, True, label, cell)
        self.faults[row] = f"{self.sheet.cited(row)} {why}. {cure}{ways}"

    def remove(self, rows: Collection[int]) -> list[int]:
        """Take these rows' entries out. Gives the indices that the others had."""
        kept = [entry for entry, row in enumerate(self.rows) if row not in rows]
        self.labels = [self.labels[entry] for entry in kept]
        self.cells = [self.cells[entry] for entry in kept]
        self.rows = [self.rows[entry] for entry in kept]
        return kept

    def refuse_faults(self) -> None:
        if self.faults:
            self.reading.refuse(self.faults[min(self.faults)])


def clean(text: str) -> str:
    text = text.strip()
    return text if text.isascii() else text.strip(_INVISIBLE).strip()


def list_sheet(items: Sequence[Cell], reading: Reading) -> Sheet:
    reading.check_rows(len(items), spare=0)
    word = {"prizes": "prize", "bounties": "bounty"}.get(reading.field, "stack")
    return Sheet([[item] for item in items], list(range(1, len(items) + 1)), word, is_list=True)


def make_sheet(rows: Iterable[tuple[int, list[Cell]]], word: str, reading: Reading) -> Sheet:
    """Drop blank rows and ruled lines, and the blank cells that end a row."""
    sheet = Sheet([], [], word)
    most = reading.limit + _SPARE_ROWS
    for number, cells in rows:
        row = [clean(cell) if isinstance(cell, str) else cell for cell in cells]
        while row and row[-1] == "":
            row.pop()
        is_plain = row and (not isinstance(row[-1], str) or row[-1].isalnum())
        if is_plain or not all(isinstance(cell, str) and _RULE.fullmatch(cell) for cell in row):
            sheet.rows.append(row)
            sheet.numbers.append(number)
            if len(sheet.rows) > most:
                reading.check_rows(len(sheet.rows))
    return sheet
