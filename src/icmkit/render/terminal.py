"""A report as text for a terminal. Names wrap and wide tables split; a digit is never cut."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from click import style, unstyle
from rich.cells import cell_len, chop_cells

from icmkit.core.errors import printable
from icmkit.core.money import Currency
from icmkit.render.terminal_grid import grid_lines
from icmkit.reports.model import Column, DataTable, Report, is_missing

NARROWEST = 30
_GAP = "  "
_NARROWEST_TEXT = 12
_LONGEST_BAR = 30


@dataclass(frozen=True)
class _TextColumn:
    """A column with its cells as text, the total last."""

    column: Column
    cells: list[str]
    width: int
    bar: int = 0


def plain(report: Report, *, width: int = 80, everything: bool = True) -> str:
    """The report without colours or styles, for a file, the clipboard or `print`."""
    lines = render(report, width=width, everything=everything)
    return "".join(unstyle(line) + "\n" for line in lines)


def render(
    report: Report, *, width: int = 80, everything: bool = False, for_more: str = ""
) -> Iterator[str]:
    """Lines with ANSI styles, which `click.echo` drops where they do not belong.

    `for_more` says how to get the rows of a table that is shortened.
    """
    yield style(printable(report.title), bold=True)
    yield from _flow([f"{label}: {printable(value)}" for label, value in report.facts], width)
    yield ""
    yield from wrap(report.verdict, width)
    for section in report.sections:
        yield ""
        if section.title:
            yield from (style(line, bold=True) for line in wrap(section.title, width))
        if isinstance(section, DataTable):
            yield from _table(section, section.currency or report.currency, width, everything)
        else:
            yield from grid_lines(section, width)
            yield from [] if section.brief else wrap(section.legend, width)
    notes = list(report.notes)
    tables = [section for section in report.sections if isinstance(section, DataTable)]
    if any(None in table.shown_rows(everything=everything) for table in tables):
        notes.insert(0, f"Only the top and bottom are shown. {for_more}".strip())
    if notes:
        yield ""
    for note in notes:
        yield from wrap(note, width)


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(printable(text), width, break_long_words=False, break_on_hyphens=False)


def _flow(items: list[str], width: int) -> Iterator[str]:
    line = ""
    for item in items:
        if line and cell_len(f"{line}   {item}") > width:
            yield line
            line = ""
        line = f"{line}   {item}" if line else item
    if line:
        yield from [line] if cell_len(line) <= width else wrap(line, width)


def _table(table: DataTable, currency: Currency, width: int, everything: bool) -> Iterator[str]:
    rows = table.shown_rows(everything=everything)
    laid = [_lay(column, rows, table.has_total, currency, False) for column in table.columns]
    if _width(laid) > width and currency.symbol:
        laid = [_lay(column, rows, table.has_total, currency, True) for column in table.columns]
    for number, panel in enumerate(_with_bars(_panels(laid, table.labels, width), width)):
        if number:
            yield ""
        yield from _panel(panel, rows, table)


def _lay(
    column: Column, rows: list[int | None], total: bool, currency: Currency, bare: bool
) -> _TextColumn:
    values = ["" if row is None else column.values[row] for row in rows]
    if total:
        values.append("" if column.total is None else column.total)
    cells = [column.show(value, currency, bare=bare) for value in values]
    bar = int(column.bar is not None)
    width = max(map(cell_len, cells), default=0) + 2 * bar
    words = printable(column.title).split()
    return _TextColumn(
        column, cells, max(width, 1, *(min(cell_len(word), 14) for word in words)), bar
    )


def _width(laid: list[_TextColumn]) -> int:
    return sum(column.width for column in laid) + len(_GAP) * (len(laid) - 1)


def _squeezed(laid: list[_TextColumn], width: int) -> list[_TextColumn]:
    """Narrow the widest text column, whose cells can wrap, until the table fits."""
    laid = list(laid)
    texts = [
        at
        for at, column in enumerate(laid)
        if column.column.kind == "text" and not column.column.whole
    ]
    while texts and (over := _width(laid) - width) > 0:
        at = max(texts, key=lambda at: laid[at].width)
        if laid[at].width <= _NARROWEST_TEXT:
            break
        laid[at] = replace(laid[at], width=max(laid[at].width - over // 8 - 1, _NARROWEST_TEXT))
    return laid


def _panels(laid: list[_TextColumn], labels: int, width: int) -> list[list[_TextColumn]]:
    """Split a table that is too wide into as few parts as possible, of similar width.

    Each part repeats the label columns.
    """
    rest = laid[labels:]
    for count in range(1, len(rest) + 1):
        size = -(-len(rest) // count)
        parts = [laid[:labels] + rest[at : at + size] for at in range(0, len(rest), size)]
        panels = [_squeezed(part, width) for part in parts]
        if size == 1 or all(_width(panel) <= width for panel in panels):
            return panels
    return [_squeezed(laid, width)]


def _with_bars(panels: list[list[_TextColumn]], width: int) -> list[list[_TextColumn]]:
    """Use spare width first to unwrap titles, and then to lengthen the bars, all to one scale."""
    extra = _LONGEST_BAR - 1
    for at, panel in enumerate(panels):
        whole = [
            replace(column, width=max(column.width, cell_len(column.column.title)))
            for column in panel
        ]
        if _width(whole) <= width:
            panels[at] = whole
        if bars := sum(column.bar for column in panel):
            extra = min(extra, (width - _width(panels[at])) // bars)
    if extra < 3:
        return panels
    return [
        [
            replace(column, width=column.width + extra, bar=1 + extra) if column.bar else column
            for column in panel
        ]
        for panel in panels
    ]


def _panel(panel: list[_TextColumn], rows: list[int | None], table: DataTable) -> Iterator[str]:
    rule = style("─" * _width(panel), dim=True)
    titles = [_fold(printable(column.column.title), column.width)[::-1] for column in panel]
    for texts in reversed(list(zip_longest(*titles, fillvalue=""))):
        cells = [_pad(text, column) for text, column in zip(texts, panel, strict=True)]
        yield style(_GAP.join(cells).rstrip(), bold=True)
    yield rule
    for at, row in enumerate(rows):
        if row is None:
            yield style(f"... {table.length - len(rows) + 1:,} more rows ...", dim=True)
        else:
            yield from _row(panel, at, row)
    if any(column.column.total is not None for column in panel[table.labels :]):
        yield rule
        yield from _row(panel, -1, None)


def _row(panel: list[_TextColumn], at: int, row: int | None) -> Iterator[str]:
    parts = []
    for column in panel:
        text = column.cells[at]
        if column.column.kind == "text":
            parts.append([_pad(line, column) for line in _fold(text, column.width)])
        elif column.bar and row is not None:
            parts.append([f"{text:>{column.width - column.bar - 1}} {_bar(column, row)}"])
        elif column.column.signed and text[:1] in "+-" and text[1:]:
            parts.append([style(_pad(text, column), fg="green" if text[0] == "+" else "red")])
        else:
            parts.append([_pad(text, column)])
    for line in zip_longest(*parts):
        yield _GAP.join(
            cell or " " * column.width for cell, column in zip(line, panel, strict=True)
        ).rstrip()


def _fold(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    return [part for line in wrap(text, width) for part in chop_cells(line, width)] or [""]


def _pad(text: str, column: _TextColumn) -> str:
    space = " " * (column.width - cell_len(text))
    if column.bar > 1:
        return text.rjust(column.width - column.bar - 1).ljust(column.width)
    return text + space if column.column.kind == "text" else space + text


def _bar(column: _TextColumn, row: int) -> str:
    value = column.column.values[row]
    share = (
        0.0 if is_missing(value) or not column.column.bar else min(value / column.column.bar, 1.0)
    )
    full, part = divmod(round(share * column.bar * 8), 8)
    # With room for one character only, the bar stands upright.
    ends = " ▁▂▃▄▅▆▇" if column.bar == 1 else " ▏▎▍▌▋▊▉"
    bar = ("█" * full + ends[part]).rstrip()
    return style(bar, fg="cyan") + " " * (column.bar - len(bar))
