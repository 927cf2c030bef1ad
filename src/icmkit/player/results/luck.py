"""How much of a player's results chance can explain."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from icmkit.core.arrays import Floats


def at_least(count: int, chances: Sequence[float], seen: Sequence[tuple[int, float]] = ()) -> float:
    """The chance of `count` bubbles or more, in tournaments that each have such a chance of one.

    `seen` has further tournaments, by number and chance, of which at least one is known to be a
    bubble because that is why they were picked.
    """
    parts = [_binomial(tries, chance) for chance, tries in Counter(chances).items()]
    for tries, chance in seen:
        some = _binomial(tries, chance)
        some[0] = 0
        parts.append(some / some.sum())
    exactly = np.ones(1)
    for part in parts:
        exactly = np.trim_zeros(np.convolve(exactly, part), "b")
    return min(math.fsum(exactly[count:]), 1.0) if count else 1.0


def _binomial(tries: int, chance: float) -> Floats:
    hits = np.arange(tries + 1)
    logs = np.array([math.lgamma(hits + 1) for hits in range(tries + 1)])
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
