"""The later hands' solver in NumPy, with the tables side by side. `solver` has the method."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints
from icmkit.solvers.look_ahead.numbering import cell_of
from icmkit.solvers.look_ahead.ranges import Showdowns

# What going all in with one size of range changes, and the gain of that range's edge.
Entered: TypeAlias = tuple[Floats, Floats]


def solve(
    payoffs: Floats,
    must: Bools,
    paths: Ints,
    firsts: Ints,
    folded_round: int,
    tables: Showdowns,
    least_gain: float,
) -> tuple[Floats, Floats]:
    count, _, seats = payoffs.shape
    shares = np.zeros(must.shape)

    def decide(path: int, passed: Floats, entered: Callable[[Ints], Entered]) -> None:
        """`passed` is the worth if this seat folds, and becomes the worth before it acts."""
        low, high = np.full(count, -1), np.full(count, len(tables.sizes))
        above, below = np.zeros(count), np.full(count, -np.inf)
        at_low = at_high = np.zeros(passed.shape)
        for _ in range(len(tables.sizes).bit_length()):
            size = (low + high) // 2
            change, gain = entered(size)
            gain = np.where(must[:, path], 1.0, gain - least_gain)
            up = gain > 0
            low, high = np.where(up, size, low), np.where(up, high, size)
            above, below = np.where(up, gain, above), np.where(up, below, gain)
            at_low = np.where(up[:, None], change, at_low)
            at_high = np.where(up[:, None], at_high, change)
        mix = np.divide(above, above - below, np.zeros(count), where=low >= 0)[:, None]
        passed += (1 - mix) * at_low + mix * at_high
        shares[:, path] = tables.sizes[np.maximum(low, 0)]

    def showdown(chances: Floats, *players: int) -> tuple[Floats, Floats]:
        """Chance times payoff, and chance: for each seat's mean, and each player's edge."""
        first = firsts[paths[cell_of(players)]]
        pay = payoffs[:, first : first + chances.shape[2]]
        means = np.einsum("to,tos->ts", chances[:, 0], pay)
        edges = np.einsum("tvo,tov->tv", chances[:, 1:], pay[:, :, players])
        return np.hstack([means, edges]), chances.sum(axis=2).repeat(
            [seats, *[1] * len(players)], 1
        )

    def overcall(path: tuple[int, ...], x: Ints, y: Ints, passed: Floats, z: Ints) -> Entered:
        total, chance = showdown(tables.three[x, y, z], *path)
        return total[:, :-1] - chance[:, :-1] * passed, total[:, -1] - passed[:, path[2]]

    def call(i: int, j: int, x: Ints, passed: Floats, y: Ints) -> Entered:
        total, chance = showdown(tables.two[x, y], i, j)
        worth = total / chance
        for k in range(len(paths) - 1, j, -1):
            decide(paths[i, j, k], worth, partial(overcall, (i, j, k), x, y, worth))
        return chance[:, :-1] * (worth[:, :-1] - passed), worth[:, -1] - passed[:, j]

    def push(i: int, passed: Floats, x: Ints) -> Entered:
        worth, _ = showdown(tables.one[x], i)
        for j in range(len(paths) - 1, i, -1):
            decide(paths[i, j, j], worth, partial(call, i, j, x, worth))
        return tables.sizes[x, None] * (worth[:, :-1] - passed), worth[:, -1] - passed[:, i]

    result = payoffs[:, folded_round].copy()
    for i in range(len(paths) - 1, -1, -1):
        decide(paths[i, i, i], result, partial(push, i, result))
    return result, shares
