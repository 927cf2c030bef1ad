"""Where to put the quadrature nodes in time, and which places matter at each.

A fixed grid misses the step at the bubble. These panels follow the field: each is as wide as the
count of rung clocks allows, and carries the window of places that the count can reach.
"""

import math
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.icm.compress import Clocks

TIMES = 16
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(TIMES)
_POSITIONS, _SHARES = (_POINTS + 1) / 2, _WEIGHTS / 2
# Chances below exp(-NEGLIGIBLE) are left out. That is 6e-16, about the rounding of a float.
NEGLIGIBLE = 35.0
# A clock's exposure is its rate times the time. Past this one we take it to have rung, because
# smaller chances would multiply into denormal numbers, which are slow.
LONG = 200.0


class Panel(NamedTuple):
    start: float
    end: float
    low: int  # the window's first place, from 0
    width: int  # places in the window; odd, so that no clock's factor is ever zero
    variance: float  # of the count, at its least


def rung(exposure: Floats) -> tuple[Floats, Floats]:
    """The chances that each clock has and has not rung, both to full relative precision."""
    return -np.expm1(-exposure), np.exp(-np.minimum(exposure, LONG)) * (exposure < LONG)


def sums(clocks: Clocks, time: float) -> tuple[float, float, float, float, float]:
    """What `_tally` needs, summed over the field."""
    exposure = clocks.rates * time
    p, q = rung(exposure)
    terms = np.array([p, q, p * q, exposure**2 * q / p, exposure**8 * q])
    mean, silent, variance, information, sharpness = (terms * clocks.weights).sum(axis=1).tolist()
    return mean, silent, variance, information, sharpness


def _tally(clocks: Clocks, guests: int, time: float) -> tuple[float, float, float, float]:
    """Clocks rung, clocks silent, the count's variance, and the widest safe step in log time."""
    mean, silent, variance, information, sharpness = sums(clocks, time)
    # The most that one clock of any rate can add to each: x^2 / (e^x - 1) peaks at 0.648, where
    # x = 1.59, and x^8 e^-x at 5628.1, where x = 8.
    information += 0.65 * guests
    sharpness += 5629.0 * guests
    # `information` is the count's Fisher information in log time, so a step of 5 / sqrt(it) spans
    # five standard deviations. While the last of many equal clocks ring, the integrand bends faster
    # than that shows; `sharpness` stands for its eighth derivative. No step is over 1.5. The 5, 3.5
    # and 1.5 are not derived: benchmarks/accuracy.py checks that they keep the promised accuracy.
    speed = max(math.sqrt(abs(information)) / 5, abs(sharpness) ** 0.125 / 3.5, 1 / 1.5)
    return mean, max(silent, 1e-300), max(variance, 0.0), 1 / speed


def _reach(variance: float) -> float:
    """How far the count can stray from its mean, by Bernstein's inequality."""
    third = NEGLIGIBLE / 3
    return third + math.sqrt(third**2 + 2 * NEGLIGIBLE * variance)


def _is_past(place: int, players: int, mean: float, silent: float, variance: float) -> bool:
    """Whether more than `place` clocks have surely rung, by Bernstein's or Hoeffding's bound."""
    if mean <= place or place >= players:
        return False
    surprise = (players - place) * math.log((players - place) / silent)
    if place > 0:
        surprise += place * math.log(place / mean)
    return surprise > NEGLIGIBLE or mean - place > _reach(variance)


def plan(clocks: Clocks, places: int, guests: int, chips: float, slowest: float) -> Floats:
    """One row of `Panel` fields for each panel, until the first `places` places are all taken.

    `guests` more players, outside `clocks`, may hold any stacks. `chips` and `slowest` are the
    total and the smallest stack, theirs included.
    """
    # The count moves by a few standard deviations a panel, so there are of the order of sqrt(n).
    rows = np.empty((32 + 4 * int(math.sqrt(clocks.players + guests) * 4 + 64), 5))
    count = 0
    start, end = 0.0, 6 / chips  # by then about six clocks have rung
    mean = variance = 0.0
    while count < len(rows):
        next_mean, silent, next_variance, step = _tally(clocks, guests, end)
        # The step was sized at the panel's start. Shorten it if it is 15% too long for its end.
        if count and math.log(end / start) > 1.15 * step:
            end = start * math.exp(max(step, math.log(end / start) / 2))
            continue
        # The variance moves no faster than the mean.
        middle, swing = (variance + next_variance) / 2, (next_mean - mean) / 2
        reach = _reach(middle + swing)
        low = max(int(mean - reach) - 1, 0)
        high = min(int(next_mean + reach) + 1, clocks.players - (guests == 0))
        row = rows[count]
        row[0], row[1], row[2], row[3], row[4] = (
            start,
            end,
            low,
            (high - low + 1) | 1,
            middle - swing,
        )
        count += 1
        if end * slowest > NEGLIGIBLE or _is_past(
            places - 1, clocks.players, next_mean, silent, next_variance
        ):
            return rows[:count]
        start, end, mean, variance = end, end * math.exp(step), next_mean, next_variance
    raise AssertionError("more panels than any field needs")


def panel_at(rows: Floats, index: int) -> Panel:
    row = rows[index]
    return Panel(row[0], row[1], int(row[2]), int(row[3]), row[4])


def times_of(panel: Panel) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights: in plain time on the first panel, then in log time."""
    if panel.start == 0:
        return panel.end * _POSITIONS, panel.end * _SHARES
    span = math.log(panel.end / panel.start)
    times = panel.start * np.exp(span * _POSITIONS)
    return times, times * span * _SHARES


# What `race` compiles along with `plan`. They must keep to the Python that Numba knows.
SHARED = (_tally, _reach, _is_past, panel_at, times_of)
