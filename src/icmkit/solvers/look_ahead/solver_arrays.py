"""The later hands' solver in NumPy, for machines without Numba, such as a browser.

`solver` explains the method and the arguments. Here each step is taken for all tables at once.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints
from icmkit.solvers.look_ahead.numbering import cell_of
from icmkit.solvers.look_ahead.ranges import Showdowns

# The result of going all in with one size of range: the change in everyone's expected payoff, and
# what the hands at the edge of that range gain over folding.
Entered: TypeAlias = tuple[Floats, Floats]


def solve(
    payoffs: Floats,
    must: Bools,
    paths: Ints,
    first_endings: Ints,
    all_fold_ending: int,
    tables: Showdowns,
    least_gain: float,
) -> tuple[Floats, Floats]:
    count, _, seats = payoffs.shape
    shares = np.zeros(must.shape)

    def decide(path: int, passed: Floats, entered: Callable[[Ints], Entered]) -> None:
        """Find the range of the last seat of a path, by bisection.

        `passed` comes in as the payoffs if that seat folds. It is changed in place to the payoffs
        before the seat acts.
        """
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
        """The payoffs weighted by their chances, and the totals of those chances.

        Both have a column for each seat, and then one for the edge of each player who is all in.
        """
        first = first_endings[paths[cell_of(players)]]
        pay = payoffs[:, first : first + chances.shape[2]]
        means = np.einsum("to,tos->ts", chances[:, 0], pay)
        edges = np.einsum("tvo,tov->tv", chances[:, 1:], pay[:, :, players])
        return np.hstack([means, edges]), chances.sum(axis=2).repeat(
            [seats, *[1] * len(players)], 1
        )

    def overcall(
        path: tuple[int, ...], push_size: Ints, call_size: Ints, passed: Floats, overcall_size: Ints
    ) -> Entered:
        total, chance = showdown(tables.three[push_size, call_size, overcall_size], *path)
        return total[:, :-1] - chance[:, :-1] * passed, total[:, -1] - passed[:, path[2]]

    def call(pusher: int, caller: int, push_size: Ints, passed: Floats, call_size: Ints) -> Entered:
        total, chance = showdown(tables.two[push_size, call_size], pusher, caller)
        worth = total / chance
        for overcaller in range(len(paths) - 1, caller, -1):
            decide(
                paths[pusher, caller, overcaller],
                worth,
                partial(overcall, (pusher, caller, overcaller), push_size, call_size, worth),
            )
        return chance[:, :-1] * (worth[:, :-1] - passed), worth[:, -1] - passed[:, caller]

    def push(pusher: int, passed: Floats, push_size: Ints) -> Entered:
        worth, _ = showdown(tables.one[push_size], pusher)
        for caller in range(len(paths) - 1, pusher, -1):
            decide(
                paths[pusher, caller, caller],
                worth,
                partial(call, pusher, caller, push_size, worth),
            )
        return tables.sizes[push_size, None] * (worth[:, :-1] - passed), worth[:, -1] - passed[
            :, pusher
        ]

    result = payoffs[:, all_fold_ending].copy()
    for pusher in range(len(paths) - 1, -1, -1):
        decide(paths[pusher, pusher, pusher], result, partial(push, pusher, result))
    return result, shares
