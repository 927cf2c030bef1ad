"""The count of rung clocks as its characteristic function, `phi`, and how much of it matters.

Each player's clock rings at a rate equal to the stack, and the order of ringing is the finishing
order; docs/method.md derives the rest. `race` compiles these rules, and `race_arrays` calls them.
"""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.icm.panels import NEGLIGIBLE, Panel

Values = TypeVar("Values", float, Floats)

# The series for the compressed octaves ends at this order, or at a term that adds less than this.
TERMS, LEAST_TERM = 40, 1e-17


class Spectrum(NamedTuple):
    """One panel. With z = exp(iw), a clock's factor in `phi` is 1 - p * versine + i * p * sine."""

    versine: Floats  # [frequency]
    sine: Floats
    p: Floats  # [time, clock]
    q: Floats
    real: Floats  # [time, frequency]: phi, with the count taken from the window's first place
    imaginary: Floats


def frequencies(panel: Panel) -> int:
    """How many frequencies matter, since |phi| <= exp(-2 variance sin^2(w / 2))."""
    others = panel.variance - 0.25  # one player is left out
    every = (panel.width + 1) // 2
    if 2 * others <= NEGLIGIBLE:
        return every
    return min(
        every, int(math.asin(math.sqrt(NEGLIGIBLE / (2 * others))) * panel.width / math.pi) + 2
    )


def term_size(order: int, even: Values, variance: Values) -> Values:
    """The most that the series' term of this order changes `phi`, at any frequency."""
    peak = order / np.maximum(2 * variance, order)
    size: Values = np.abs(even) * peak**order * np.exp(-2 * variance * peak)
    return size
