"""How much of a player's results chance can explain."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from icmkit.core.arrays import Floats


def at_least(count: int, chances: Sequence[float], seen: Sequence[tuple[int, float]] = ()) -> float:
    """The chance of `count` or more bubble finishes, given each tournament's chance of one.

    `seen` adds groups of tournaments, as (how many, the chance in each). Each group was picked
    because it has a bubble finish, so its chances are conditional on having at least one.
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
    logs = np.array([math.lgamma(count + 1) for count in range(tries + 1)])
    ways = logs[-1] - logs - logs[::-1]
    exactly: Floats = np.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
    return np.trim_zeros(exactly, "b")


def return_error(costs: Sequence[float], won: Sequence[float]) -> float:
    """The standard error of the return, by the ratio estimator. One result shows none."""
    paid, back = np.array(costs), np.array(won)
    if len(costs) < 2 or not paid.any():
        return 0.0
    left_over = back - back.sum() / paid.sum() * paid
    return float(np.std(left_over, ddof=1) / paid.mean()) / math.sqrt(len(costs))


def return_interval(costs: Sequence[float], won: Sequence[float]) -> tuple[float, float] | None:
    """A 95% interval for the return: its standard error, with Student's t.

    None where the results have no spread to go by, as with no cash at all.
    """
    if (freedom := len(costs) - 1) < 2 or not any(costs):
        return None
    ratio, error = float(np.sum(won) / np.sum(costs)), return_error(costs, won)
    # Student's quantile as a series in 1 / degrees of freedom. It is within 1% for two or more.
    t = float(np.polyval([1.5895, 2.5558, 2.8225, 2.3723, 1.96], 1 / freedom))
    return (max(ratio - t * error, 0) - 1, ratio + t * error - 1) if error > 1e-12 else None
