"""A report's chart in Matplotlib."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, PercentFormatter

from icmkit.core.errors import printable
from icmkit.core.money import Currency
from icmkit.render.line_plot import tick_words
from icmkit.reports.model import DataTable, Grid, LinePlot, Section

_TONES = {
    "fold": "#dde3ea",
    "call": "#86d3a0",
    "raise": "#ffd479",
    "big": "#ffad66",
    "all_in": "#f58a86",
}
# Otherwise two dollar signs, in a name or in amounts, would start a formula.
_LITERAL: dict[str, Any] = {"parse_math": False}
_LONGEST_LABEL = 30


def draw(chart: Section, currency: Currency, ax: Axes | None) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    if isinstance(chart, Grid):
        _grid(chart, ax)
    elif chart.plot:
        _lines(chart.plot, chart.currency or currency, ax)
    else:
        _bars(chart, chart.currency or currency, ax)
    ax.set_title(printable(chart.title), **_LITERAL)
    return ax


def _bars(table: DataTable, currency: Currency, ax: Axes) -> None:
    label, columns = table.columns[table.labels - 1], table.columns[table.labels :]
    rows = table.shown_rows()
    places, starts = np.arange(len(rows)), np.zeros(len(rows))
    stacked, height = table.picture == "stacked", 0.8 / len(columns)
    for at, column in enumerate(columns):
        values = np.array([None if row is None else column.values[row] for row in rows], float)
        if stacked:
            ax.barh(places, values, left=starts, label=column.title)
            starts = starts + values
        else:
            ax.barh(places - 0.4 + (at + 0.5) * height, values, height, label=column.title)
    names = ["..." if row is None else label.show(label.values[row], currency) for row in rows]
    ax.set_yticks(places, [name[:_LONGEST_LABEL] for name in names], **_LITERAL)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    if columns[0].kind == "percent":
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    else:
        ax.xaxis.set_major_formatter(_amounts(currency if columns[0].kind == "money" else None))
    if columns[1:]:
        ax.legend(**({"loc": "upper left", "bbox_to_anchor": (1, 1)} if stacked else {}))
    else:
        ax.set_xlabel(columns[0].title)


def _lines(plot: LinePlot, currency: Currency, ax: Axes) -> None:
    for curve in plot.curves:
        if curve.highs is None:
            ax.plot(curve.positions, curve.values, label=curve.label)
        else:
            shade: dict[str, Any] = {"color": "C0", "alpha": 0.18, "linewidth": 0}
            ax.fill_between(curve.positions, curve.values, curve.highs, label=curve.label, **shade)
    ax.xaxis.set_inverted(plot.is_descending)
    ax.xaxis.set_major_formatter(_amounts(None))
    ax.yaxis.set_major_formatter(_amounts(currency))
    ax.set_xlabel(plot.axis)
    ax.legend()


def _amounts(currency: Currency | None) -> FuncFormatter:
    sign = currency.symbol.replace("$", r"\$") if currency else ""
    return FuncFormatter(lambda value, _: tick_words(value, sign))


def _actions(grid: Grid, ax: Axes) -> None:
    for y, row in enumerate(grid.cells):
        for x, cell in enumerate(row):
            left = x - 0.5
            for tone, part in cell.parts:
                ax.add_patch(Rectangle((left, y - 0.5), part, 1, facecolor=_TONES[tone]))
                left += part
    key = [Rectangle((0, 0), 1, 1, color=_TONES[tone], label=label) for tone, label in grid.key]
    ax.legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1))
    ax.set(xlim=(-0.5, 12.5), ylim=(12.5, -0.5), aspect="equal")


def _grid(grid: Grid, ax: Axes) -> None:
    shades = [[cell.shade for cell in row] for row in grid.cells]
    if grid.key:
        _actions(grid, ax)
    else:
        ax.imshow(shades, cmap="RdYlGn", vmin=-1.4, vmax=1.4)  # pale enough for black text
    for y, row in enumerate(grid.cells):
        for x, cell in enumerate(row):
            text = cell.text if grid.lookup else cell.name or cell.text
            ax.text(x, y, text, ha="center", va="center", fontsize=7, **_LITERAL)
    for set_ticks, labels in (
        (ax.set_xticks, grid.column_labels),
        (ax.set_yticks, grid.row_labels),
    ):
        set_ticks(range(len(labels)), list(map(printable, labels)), **_LITERAL)
