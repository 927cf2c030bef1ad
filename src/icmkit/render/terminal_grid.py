"""A coloured grid in a terminal. It reads without the colours too."""

from collections.abc import Iterator

from click import style
from rich.cells import cell_len, set_cell_size

from icmkit.core.errors import printable
from icmkit.reports.model import Cell, Grid

# Of the 256 terminal colours, from pale to deep. The text on them is always black.
_GOOD = [194, 157, 120, 83, 40]
_BAD = [255, 224, 217, 210, 203]
_TONES = {"fold": 253, "call": 114, "raise": 222, "big": 215, "all_in": 210}


def grid_lines(grid: Grid, width: int) -> Iterator[str]:
    if grid.row_labels:
        yield from _matrix(grid, width)
        return
    size = 6 if width >= 78 else 4
    for row in grid.cells:
        if grid.key:
            yield "".join(_paint(cell.name.center(size), cell) for cell in row)
            yield "".join(_paint(cell.text.center(size), cell) for cell in row)
        elif grid.brief or size < 6:
            yield "".join(_paint(_played(cell).center(size), cell) for cell in row)
        else:
            yield "".join(_paint(cell.name.rjust(5) + " ", cell) for cell in row)
            yield "".join(_paint(cell.text.rjust(5) + " ", cell) for cell in row)


def _played(cell: Cell) -> str:
    return "·" if cell.played < 0.005 else cell.name + ("~" if cell.played < 0.995 else "")


def _matrix(grid: Grid, width: int) -> Iterator[str]:
    size = max(len(cell.text) for row in grid.cells for cell in row) + 1
    size += size * len(grid.cells) < width - 30
    labels = [printable(label) for label in grid.row_labels]
    room = min(max(map(cell_len, labels)), max(width - size * len(grid.column_labels), 4))
    step = max((width - room) // size, 1)
    for start in range(0, len(grid.column_labels), step):
        heads = "".join(label.rjust(size) for label in grid.column_labels[start : start + step])
        yield style(" " * room + heads, bold=True)
        for label, row in zip(labels, grid.cells, strict=True):
            short = label if cell_len(label) <= room else set_cell_size(label, room - 1) + "…"
            cells = (_paint(cell.text.rjust(size), cell) for cell in row[start : start + step])
            yield set_cell_size(short, room) + "".join(cells)


def _paint(text: str, cell: Cell) -> str:
    if cell.tone:
        return style(text, fg=16, bg=_TONES[cell.tone])
    if not cell.shade:
        return text
    return style(text, fg=16, bg=(_GOOD if cell.shade > 0 else _BAD)[cell.depth])
