"""What was made of each line. It is worked out only if someone looks."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import overload

from icmkit.inputs.amounts import repeats
from icmkit.inputs.headers import header_score, is_total
from icmkit.inputs.sheets import Entries
from icmkit.lines import Line, Role
from icmkit.standings import Standings


class Account(Sequence[Line]):
    def __init__(self, entries: Entries, values: Sequence[int | Decimal], role: Role) -> None:
        self._entries, self._values, self._role = entries, values, role

    @cached_property
    def _lines(self) -> list[Line]:
        entries, sheet, at = self._entries, self._entries.sheet, 0
        counted = {}
        for row, label, cell in zip(entries.rows, entries.labels, entries.cells, strict=True):
            counted[row] = label, float(self._values[at])
            at += repeats(cell)
        lines = []
        for row, cells in enumerate(sheet.rows):
            number, text = sheet.numbers[row], " ".join(str(cell) for cell in cells if cell != "")
            role: Role = "heading" if header_score(cells) else "note"
            role = self._role if row in counted else "total" if any(map(is_total, cells)) else role
            lines.append(Line(number, text, role, *counted.get(row, ())))
        return lines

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
    rows = counts.lines._entries.sheet.rows if isinstance(counts.lines, Account) else []
    return any(len(row) > 1 for row in rows[:50])
