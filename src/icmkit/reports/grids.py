"""The 13 x 13 grid of starting hands, as a part of a report."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from icmkit.core.money import Currency, show_number
from icmkit.reports.model import Cell, Grid


def show_gain(gain: float, currency: Currency, big_blind: float = 0.0) -> str:
    """A gain in money. With a `big_blind` it is one in chips, and is shown in big blinds."""
    if big_blind:
        digits = 4 if 0 < abs(gain) < big_blind / 100 else 2
        return f"{show_number(gain / big_blind, digits, signed=True)} big blinds"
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
    big_blind: float = 0.0,
) -> Grid:
    """A grid of each hand's gain from an action. With `brief`, a terminal omits the figures.

    With a `big_blind`, the gains are in chips, and are shown in big blinds.
    """
    step = big_blind or 1.0
    largest = float(np.nanmax(np.abs(list(gain.values())), initial=0.0)) / step or 1.0
    # Five characters a cell is what 80 columns allow.
    power = (
        3 * math.floor(math.log10(largest / 0.0999) / 3 - 0.33) if not 0.1 <= largest < 999 else 0
    )
    scaled = largest / 10.0**power
    digits = 2 if scaled < 9.99 else 1 if scaled < 99.9 else 0
    cells = []
    for name, amount in gain.items():
        value = amount / step
        if math.isnan(value):
            cells.append(Cell("-", 0.0, name, "cannot be dealt"))
            continue
        text = show_number(value / 10.0**power, digits, signed=True).replace(",", "")
        depth = 0.25 + 0.75 * math.sqrt(abs(value) / largest)
        played = frequency[name]
        shade = depth * played if played >= 0.005 else -0.05 - 0.5 * abs(value) / largest
        gained = show_gain(amount, currency, big_blind)
        detail = f"{gained} against {instead}; {action} {played:.0%} of the time"
        cells.append(Cell(text, shade, name, detail, played))
    unit = "big blinds" if big_blind else currency.code or "prize money"
    if power:
        unit += f", in units of {10.0**power:,.{max(-power, 0)}f}"
    return Grid(
        title, in_rows(cells), legend=f"Each hand's gain over {instead}, in {unit}.", brief=brief
    )
