"""Where to put the quadrature nodes in time, and which places matter at each.

A fixed grid misses the step at the bubble. These panels follow the field: each is as wide as the
count of rung clocks allows, and carries the window of places that the count can reach.
"""

import math
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats
from icmkit.icm.compiled import kernel
from icmkit.icm.compress import Clocks

TIMES = 16
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(TIMES)
# Chances below exp(-NEGLIGIBLE) are left out. That is 6e-16, about the rounding of a float.
NEGLIGIBLE = 35.0


class Panel(NamedTuple):
    start: float
    end: float
    low: int  # the window's first place, from 0
    width: int  # places in the window; odd, so that no clock's factor is ever zero
    variance: float  # of the count, at its least


@kernel
def rung(exposure: float) -> tuple[float, float]:
    """The chances that a clock has and has not rung, each to full relative precision."""
    if exposure < 0.7:  # about ln 2: whichever chance is under a half is computed directly
        p = -math.expm1(-exposure)
        return p, 1 - p
    q = math.exp(-exposure) if exposure < 200 else 0.0  # products of less would be slow denormals
    return 1 - q, q


@kernel
def _tally(clocks: Clocks, guests: int, time: float) -> tuple[float, float, float, float]:
    """Clocks rung, clocks silent, the count's variance, and the widest safe step in log time."""
    mean = silent = variance = information = sharpness = 0.0
    for clock in range(len(clocks.rates)):
        exposure = clocks.rates[clock] * time
        p, q = rung(exposure)
        weight = clocks.weights[clock]
        mean += weight * p
        silent += weight * q
        variance += weight * p * q
        information += weight * exposure**2 * q / p
        sharpness += weight * exposure**8 * q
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


@kernel
def _reach(variance: float) -> float:
    """How far the count can stray from its mean, by Bernstein's inequality."""
    third = NEGLIGIBLE / 3
    return third + math.sqrt(third**2 + 2 * NEGLIGIBLE * variance)


@kernel
def _is_past(place: int, players: int, mean: float, silent: float, variance: float) -> bool:
    """Whether more than `place` clocks have surely rung, by Bernstein's or Hoeffding's bound."""
    if mean <= place or place >= players:
        return False
    surprise = (players - place) * math.log((players - place) / silent)
    if place > 0:
        surprise += place * math.log(place / mean)
    return surprise > NEGLIGIBLE or mean - place > _reach(variance)


@kernel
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


@kernel
def panel_at(rows: Floats, index: int) -> Panel:
    row = rows[index]
    return Panel(row[0], row[1], int(row[2]), int(row[3]), row[4])


@kernel
def time_at(panel: Panel, node: int) -> tuple[float, float]:
    """A Gauss-Legendre node and its weight: in plain time on the first panel, then in log time."""
    position, weight = (_POINTS[node] + 1) / 2, _WEIGHTS[node] / 2
    if panel.start == 0:
        return panel.end * position, panel.end * weight
    span = math.log(panel.end / panel.start)
    time = panel.start * math.exp(span * position)
    return time, time * span * weight
