"""What was made of each line. It is worked out only if someone looks."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import overload

from icmkit.core.lines import Line, Role, Word
from icmkit.core.option_names import spell
from icmkit.core.standings import Standings
from icmkit.core.words import ordinal
from icmkit.readers.entries import Entries, Remark
from icmkit.readers.notation import is_amount, repeats, size_of
from icmkit.readers.places import read_places


class Account(Sequence[Line]):
    """A `Line` for each row.

    `values` are the amounts, once they are read. `beside` are the lines of any block of prizes.
    """

    def __init__(self, entries: Entries, role: Role) -> None:
        self.entries, self._role = entries, role
        self.values: Sequence[int | Decimal] = ()
        self.beside: Sequence[Line] = ()

    @cached_property
    def _lines(self) -> list[Line]:
        entries, sheet, at = self.entries, self.entries.sheet, 0
        counted = {}
        for row, label, cell in zip(entries.rows, entries.labels, entries.cells, strict=True):
            counted[row] = label, float(self.values[at]) if self.values else size_of(cell)
            at += repeats(cell)
        lines = list(self.beside)
        for row, number in enumerate(sheet.numbers):
            remark = entries.remarks.get(row, Remark(self._role if row in counted else "heading"))
            role = self._role if remark.role == "player" else remark.role
            is_read = remark.cell is not None and is_amount(remark.cell)
            label, amount = remark.label, size_of(remark.cell or 0) if is_read else None
            if role == self._role:
                label, amount = counted.get(row, (label, amount))
            words = entries.words(row) if entries.words else [Word(sheet.raw(row), "amount")]
            said = spell(remark.words, lambda *_: None)
            lines.append(
                Line(
                    number,
                    sheet.raw(row),
                    role,
                    self._shown(label),
                    amount,
                    said,
                    role == "unclear" or remark.code == "total_differs",
                    tuple(words),
                )
            )
        return sorted(lines, key=lambda line: line.number) if self.beside else lines

    def _shown(self, label: str) -> str:
        places = read_places(label) if self._role == "prize" else None
        return "-".join(map(ordinal, dict.fromkeys(places))) if places else label

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        return self._lines[index]

    def __len__(self) -> int:
        return len(self._lines)

    def __repr__(self) -> str:
        return repr(self._lines)


def has_columns(counts: Standings) -> bool:
    """Whether the counts were read from a table of several columns."""
    rows = counts.lines.entries.sheet.rows if isinstance(counts.lines, Account) else []
    return any(len(row) > 1 for row in rows[:50])
