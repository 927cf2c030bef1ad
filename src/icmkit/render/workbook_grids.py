"""A sheet of grids in a workbook, laid out for the printer."""

import math
from functools import cache
from typing import Any

from icmkit.core.errors import printable
from icmkit.reports.model import Cell, Grid, GridSheet, Report

# From pale to deep, and all light enough for black text on a printer without colour.
_GOOD = ["#EAF7F0", "#D2EEDF", "#B7E3CC", "#9BD7B8", "#74C79E"]
_BAD = ["#FDF0EE", "#FADDD8", "#F6C7BF", "#F2B0A5", "#EE998B"]
_COLUMN_WIDTH, _LINE_CHARACTERS = 6.3, 95
_ROW_POINTS, _LINE_POINTS, _PAGE_POINTS = 15, 13, 700  # a page of either A4 or Letter


def add_grid_sheet(book: Any, grids: GridSheet, report: Report) -> Any:
    """The heading is on every printed page, and no grid is split between two."""
    sheet = book.add_worksheet(grids.title)
    last = max(len(grid.column_labels) for grid in grids.grids)
    sheet.set_column(0, 0, 3)
    sheet.set_column(1, last, _COLUMN_WIDTH)
    sheet.set_default_row(_ROW_POINTS)

    @cache
    def style(**properties: object) -> Any:
        return book.add_format({"font_size": 10, **properties})

    def paragraph(row: int, text: str, **properties: object) -> int:
        """Write wrapped text, and return its height. Excel does not size merged cells by itself."""
        points = _height(text)
        sheet.set_row(row, points)
        look = style(text_wrap=True, valign="top", **properties)
        sheet.merge_range(row, 0, row, last, "", look)
        sheet.write_string(row, 0, printable(text), look)
        return points

    facts = "; ".join(f"{label}: {value}" for label, value in report.facts)
    heading = paragraph(0, f"{report.title}. {facts}", bold=True)
    heading += paragraph(1, f"{report.verdict} {grids.key}")
    row, used, breaks = 2, heading, []
    for grid in grids.grids:
        points = _height(grid.title) + _ROW_POINTS * (len(grid.cells) + 1) + _height(grid.legend)
        if used + points > _PAGE_POINTS and used > heading:
            breaks.append(row)
            used = heading
        used += points
        paragraph(row, grid.title, bold=True)
        _write_grid(sheet, row + 1, grid, style)
        row += len(grid.cells) + 3
        paragraph(row - 1, grid.legend)
    sheet.set_h_pagebreaks(breaks)
    sheet.repeat_rows(0, 1)
    sheet.fit_to_pages(1, 0)
    sheet.set_margins(0.5, 0.5, 0.5, 0.5)
    sheet.center_horizontally()
    sheet.hide_gridlines(2)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return sheet


def _height(text: str) -> int:
    return _LINE_POINTS * max(math.ceil(len(text) / _LINE_CHARACTERS), 1) + 4


def _write_grid(sheet: Any, top: int, grid: Grid, style: Any) -> None:
    label = style(bold=True, align="center")
    for at, text in enumerate(grid.column_labels, 1):
        sheet.write_string(top, at, printable(text), label)
    for down, (text, cells) in enumerate(zip(grid.row_labels, grid.cells, strict=True), 1):
        sheet.write_string(top + down, 0, printable(text), label)
        for at, cell in enumerate(cells, 1):
            look = style(
                align="center",
                bg_color=_colour(cell),
                bold=at == down,
                border=1,
                border_color="#000000" if at == down else "#B6BDB5",
            )
            sheet.write_string(top + down, at, printable(cell.text), look)


def _colour(cell: Cell) -> str:
    return (_GOOD if cell.shade > 0 else _BAD)[cell.depth] if cell.shade else "#FFFFFF"
