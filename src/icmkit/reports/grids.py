"""The 13 x 13 grid of starting hands, as a part of a report."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from icmkit.core.money import Currency, show_number
from icmkit.reports.model import Cell, Grid


def show_gain(gain: float, currency: Currency) -> str:
    digits = currency.digits + (0 < abs(gain) < 0.1) * 2
    return show_number(gain, digits, signed=True, prefix=currency.symbol)


def in_rows(cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    return [cells[start : start + 13] for start in range(0, 169, 13)]


def with_marked(grid: Grid, hand: str) -> Grid:
    cells = [[replace(cell, marked=cell.name == hand) for cell in row] for row in grid.cells]
    return replace(grid, cells=cells)


def hand_grid(
    title: str,
    frequency: Mapping[str, float],
    gain: Mapping[str, float],
    currency: Currency,
    *,
    brief: bool = False,
    action: str = "all in",
    instead: str = "folding",
) -> Grid:
    """A grid of each hand's gain from an action. With `brief`, a terminal omits the figures."""
    largest = float(np.nanmax(np.abs(list(gain.values())), initial=0.0)) or 1.0
    # Five characters a cell is what 80 columns allow.
    power = (
        3 * math.floor(math.log10(largest / 0.0999) / 3 - 0.33) if not 0.1 <= largest < 999 else 0
    )
    scaled = largest / 10.0**power
    digits = 2 if scaled < 9.99 else 1 if scaled < 99.9 else 0
    cells = []
    for name, value in gain.items():
        if math.isnan(value):
            cells.append(Cell("-", 0.0, name, "cannot be dealt"))
            continue
        text = show_number(value / 10.0**power, digits, signed=True).replace(",", "")
        depth = 0.25 + 0.75 * math.sqrt(abs(value) / largest)
        played = frequency[name]
        shade = depth * played if played >= 0.005 else -0.05 - 0.5 * abs(value) / largest
        detail = (
            f"{show_gain(value, currency)} against {instead}; {action} {played:.0%} of the time"
        )
        cells.append(Cell(text, shade, name, detail, played))
    unit = f", in units of {10.0**power:,.{max(-power, 0)}f}" if power else ""
    return Grid(
        title, in_rows(cells), legend=f"Each hand's gain over {instead}{unit}.", brief=brief
    )
