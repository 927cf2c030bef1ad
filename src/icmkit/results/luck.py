"""How much of a player's results chance can explain."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from icmkit.arrays import Floats


def at_least(count: int, entrants: Sequence[int]) -> float:
    """The chance of one given place `count` times or more, in tournaments of these sizes."""
    chances = np.ones(1)
    for size, tries in Counter(entrants).items():
        chances = np.trim_zeros(np.convolve(chances, _binomial(tries, 1 / size)), "b")
    return min(math.fsum(chances[count:]), 1.0) if count else 1.0


def _binomial(tries: int, chance: float) -> Floats:
    hits = np.arange(tries + 1)
    logs = np.array([math.lgamma(one + 1) for one in range(tries + 1)])
    ways = logs[-1] - logs - logs[::-1]
    exactly: Floats = np.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
    return np.trim_zeros(exactly, "b")


def return_interval(costs: Sequence[float], won: Sequence[float]) -> tuple[float, float] | None:
    """A 95% interval for the return: the ratio estimator's standard error, with Student's t.

    None where the results have no spread to go by, as with no cash at all.
    """
    paid, back, freedom = np.array(costs), np.array(won), len(costs) - 1
    if freedom < 2 or not paid.any():
        return None
    ratio = float(back.sum() / paid.sum())
    error = float(np.std(back - ratio * paid, ddof=1) / paid.mean()) / math.sqrt(len(costs))
    # The quantile as a series in 1 / freedom, which is within 1% from two degrees.
    t = float(np.polyval([1.5895, 2.5558, 2.8225, 2.3723, 1.96], 1 / freedom))
    return (max(ratio - t * error, 0) - 1, ratio + t * error - 1) if error > 1e-12 else None
