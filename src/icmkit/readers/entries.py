"""What is made of a sheet's rows: each is counted, left out with a notice, or asked about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from icmkit.core.lines import Role, Word
from icmkit.core.option_names import if_offered, option
from icmkit.readers.notation import Cell
from icmkit.readers.roles import scale_in
from icmkit.readers.sheets import Reading, Sheet

_MOST_NOTICES = 50
_ASKED = "is left out as asked"
LINE_CODES = ("line_skipped", "line_in_doubt", "total_differs")


class Remark(NamedTuple):
    """What was done with a row, and why. With a `cell`, the row could be counted.

    `code` is that of its notice, if it gets one. `cure` is how to settle a question about it.
    """

    role: Role
    words: str = ""
    label: str = ""
    cell: Cell | None = None
    code: str = ""
    cure: str = ""


@dataclass
class Entries:
    """The rows that count: a name or a place, an amount still unread, and the row it came from.

    Every other row has a remark. Questions are gathered, so that all can be shown at once. The
    user's word on a line, to count it or to leave it out, overrules whatever else is said of it.
    """

    sheet: Sheet
    reading: Reading
    is_free_text: bool = False  # no header says that its rows are entries
    labels: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    heading: str = ""
    scale: int = 0  # the power of ten that a heading puts on every amount
    # The roles within a row. Results keep it, so it cannot be a lambda, which would not pickle.
    words: Callable[[int], Sequence[Word]] | None = None
    # These are all by row.
    remarks: dict[int, Remark] = field(default_factory=dict)
    seated: set[int] = field(default_factory=set)  # it has a seat's number, or a rank
    word_after: dict[int, str] = field(default_factory=dict)  # the amount
    tickets: dict[int, Cell] = field(default_factory=dict)  # a value on top of the prize
    shared: set[int] = field(default_factory=set)  # one amount for all of its places

    def add(self, label: str, cell: Cell, row: int) -> None:
        if self.reading.skip_lines and self.is_skipped(row) and not self._shares_its_line(row):
            self.leave_out(row, _ASKED, label, cell)
            return
        self.labels.append(label)
        self.cells.append(cell)
        self.rows.append(row)

    def _shares_its_line(self, row: int) -> bool:
        return self.sheet.numbers[max(row - 1, 0) : row + 2].count(self.sheet.numbers[row]) > 1

    def skip_shared_lines(self) -> None:
        """To skip a line of several entries is to skip those in question, or else all of them."""
        numbers = self.sheet.numbers
        settled = {numbers[row] for row, remark in self.remarks.items() if remark.words == _ASKED}
        for row, label, cell in zip(self.rows, self.labels, self.cells, strict=True):
            if self.is_skipped(row) and numbers[row] not in settled:
                self.leave_out(row, _ASKED, label, cell)
        self.drop_left_out()

    def where(self, entry: int) -> str:
        return self.sheet.where(self.rows[entry])

    def is_counted(self, row: int) -> bool:
        """Whether the user said to count it."""
        return self.sheet.numbers[row] in self.reading.count_lines

    def is_skipped(self, row: int) -> bool:
        """Whether the user said to leave it out."""
        return self.sheet.numbers[row] in self.reading.skip_lines

    def take_heading(self, row: int, text: str) -> None:
        self.heading, self.scale = text, scale_in(text) or self.scale
        self.remarks[row] = Remark("heading")

    def leave_out(self, row: int, why: str, label: str = "", cell: Cell | None = None) -> None:
        why = _ASKED if self.is_skipped(row) else why
        self.remarks[row] = Remark("note", why, label, cell, "line_skipped")

    def tell(self, row: int, what: str) -> None:
        """The row is counted, with a notice of how."""
        self.remarks.setdefault(row, Remark("player", what, code="line_in_doubt"))

    def ask(self, row: int, why: str, cure: str, label: str = "", cell: Cell | None = None) -> None:
        """`cure` is the first way to settle it. With a `cell`, counting it is another."""
        if self.is_skipped(row):
            self.leave_out(row, _ASKED, label, cell)
        elif cell is None or not self.is_counted(row):
            self.remarks[row] = Remark("unclear", why, label, cell, cure=cure)

    def drop_left_out(self) -> None:
        """Take out the entries of the rows that were left out after they were added."""
        out = {row for row, remark in self.remarks.items() if remark.role in ("note", "total")}
        if not out.isdisjoint(self.rows):
            kept = [entry for entry, row in enumerate(self.rows) if row not in out]
            self.labels = [self.labels[entry] for entry in kept]
            self.cells = [self.cells[entry] for entry in kept]
            self.rows = [self.rows[entry] for entry in kept]

    def raise_first_question(self) -> None:
        asked = [row for row, remark in self.remarks.items() if remark.role == "unclear"]
        if not asked:
            return
        row, ways = min(asked), ""
        remark, number = self.remarks[row], self.sheet.numbers[row]
        if options := self.reading.line_options:
            if remark.cell is not None:
                ways = f" To count it as {remark.cell}, give {option(options[0], number)}."
            ways = if_offered(f"{ways} To leave it out, give {option(options[1], number)}.")
        self.reading.ask(f"{self.sheet.cited(row)} {remark.words}. {remark.cure}{ways}")

    def give_notices(self) -> None:
        noted = [(row, remark) for row, remark in sorted(self.remarks.items()) if remark.code]
        for row, remark in noted[:_MOST_NOTICES]:
            ending = ", and is not counted." if remark.role == "note" else "."
            self.reading.note(remark.code, f"{self.sheet.cited(row, True)} {remark.words}{ending}")
        if (more := len(noted) - _MOST_NOTICES) > 0:
            self.reading.note("line_skipped", f"{more:,} more {self.sheet.word}s have remarks.")
