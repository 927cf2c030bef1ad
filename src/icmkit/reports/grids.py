"""The 13 x 13 grid of starting hands, as a part of a report."""

import math
from collections.abc import Mapping

import numpy as np

from icmkit.money import Currency, show_number
from icmkit.reports.model import Cell, Grid


def hand_grid(
    title: str,
    frequency: Mapping[str, float],
    gain: Mapping[str, float],
    currency: Currency,
    *,
    brief: bool = False,
) -> Grid:
    """Each class with its gain over folding. `brief` keeps gains out of a terminal."""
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
        exact = show_number(
            value, currency.digits + (abs(value) < 0.1) * 2, signed=True, prefix=currency.symbol
        )
        detail = f"{exact} against folding; all in {played:.0%} of the time"
        cells.append(Cell(text, shade, name, detail, played))
    unit = f", in units of {10.0**power:,.{max(-power, 0)}f}" if power else ""
    rows = [cells[start : start + 13] for start in range(0, 169, 13)]
    return Grid(title, rows, legend=f"Each hand's gain over folding{unit}.", brief=brief)
