"""The later hands' solver, compiled. `solver_arrays` is the same in NumPy.

Each range is one number (see `ranges`), and folded cards do not count. So what follows a fold does
not depend on who folded, and the seats can be solved from the last to the first. Each looks for the
size of range whose edge breaks even, given the best replies to that size. It halves its way to the
two sizes on either side, and mixes them. Nothing iterates, so nothing can fail to converge.
Seats that posting has put all in come last, and have no path: they are part of every outcome.

A row of `worth` has each seat's mean, and then the worth to the edges of those who are all in.
"""

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints
from icmkit.icm.compiled import kernel
from icmkit.solvers.look_ahead.ranges import Showdowns

_LOW, _HIGH = 0, 1


@kernel
def solve(
    payoffs: Floats,
    must: Bools,
    paths: Ints,
    firsts: Ints,
    folded_round: int,
    tables: Showdowns,
    least_gain: float,
) -> tuple[Floats, Floats]:
    """Each table's worth by seat, and how often each path's last seat goes all in.

    `payoffs` is [table, outcome, seat], and `must` [table, path]. `paths`, `firsts` and
    `folded_round` are those of `numbering.solver_numbering`. A hand that gains under `least_gain` folds, so
    that rounding never decides for a seat with nothing at stake.
    """
    seats = payoffs.shape[2]
    result, shares = np.empty((len(payoffs), seats)), np.zeros(must.shape)
    worth, change = np.empty((3, seats + 2)), np.zeros((2, 2, seats + 2))
    for table in range(len(payoffs)):
        pay, no_choice, played = payoffs[table], must[table], shares[table]
        for seat in range(seats):
            worth[0, seat] = pay[folded_round, seat]
        for i in range(len(paths) - 1, -1, -1):
            path = paths[i, i, i]
            low, high, above, below = -1, len(tables.sizes), 0.0, -np.inf
            while high - low > 1:
                x = (low + high) // 2
                _calls(
                    pay, no_choice, paths, firsts, tables, least_gain, i, x, worth, change, played
                )
                gain = 1.0 if no_choice[path] else worth[1, seats] - worth[0, i] - least_gain
                if gain > 0:
                    low, above, side = x, gain, _LOW
                else:
                    high, below, side = x, gain, _HIGH
                for seat in range(seats):
                    change[0, side, seat] = tables.sizes[x] * (worth[1, seat] - worth[0, seat])
            if low >= 0:
                mix = above / (above - below)
                for seat in range(seats):
                    worth[0, seat] += (1 - mix) * change[0, _LOW, seat]
                    worth[0, seat] += mix * change[0, _HIGH, seat]
            played[path] = tables.sizes[max(low, 0)]
        for seat in range(seats):
            result[table, seat] = worth[0, seat]
    return result, shares


@kernel
def _calls(
    pay: Floats,
    no_choice: Bools,
    paths: Ints,
    firsts: Ints,
    tables: Showdowns,
    least_gain: float,
    i: int,
    x: int,
    worth: Floats,
    change: Floats,
    played: Floats,
) -> None:
    """Fills `worth[1]`, for a push by seat i with size x. `worth[2]` is for a push and a call."""
    seats, sizes, two, three = pay.shape[1], tables.sizes, tables.two, tables.three
    one, alone = tables.one, firsts[paths[i, i, i]]
    for at in range(seats + 1):
        view, seat = (0, at) if at < seats else (1, i)
        total = 0.0
        for outcome in range(one.shape[2]):
            total += one[x, view, outcome] * pay[alone + outcome, seat]
        worth[1, at] = total
    for j in range(len(paths) - 1, i, -1):
        path = paths[i, j, j]
        end = firsts[path]
        low, high, above, below = -1, len(sizes), 0.0, -np.inf
        range_is_called = edge_is_called = 0.0
        while high - low > 1:
            y = (low + high) // 2
            for at in range(seats + 2):
                view, seat = (0, at) if at < seats else (1, i) if at == seats else (2, j)
                total, called = 0.0, 0.0
                for outcome in range(two.shape[3]):
                    total += two[x, y, view, outcome] * pay[end + outcome, seat]
                    called += two[x, y, view, outcome]
                worth[2, at] = total / called
                if at == 0:
                    range_is_called = called
                elif at == seats:
                    edge_is_called = called

            for k in range(len(paths) - 1, j, -1):
                third = paths[i, j, k]
                start = firsts[third]
                least, most, over, under = -1, len(sizes), 0.0, -np.inf
                while most - least > 1:
                    z, gain = (least + most) // 2, -worth[2, k] - least_gain
                    for outcome in range(three.shape[4]):
                        gain += three[x, y, z, 3, outcome] * pay[start + outcome, k]
                    if no_choice[third] or gain > 0:
                        least, over = z, 1.0 if no_choice[third] else gain
                    else:
                        most, under = z, gain
                played[third] = sizes[max(least, 0)]
                if least < 0:
                    continue
                mix, most = over / (over - under), min(most, len(sizes) - 1)
                for at in range(seats + 2):
                    view, seat = (0, at) if at < seats else (1, i) if at == seats else (2, j)
                    before, total = worth[2, at], 0.0
                    for outcome in range(three.shape[4]):
                        chance = (1 - mix) * three[x, y, least, view, outcome]
                        chance += mix * three[x, y, most, view, outcome]
                        total += chance * (pay[start + outcome, seat] - before)
                    worth[2, at] += total

            gain = 1.0 if no_choice[path] else worth[2, seats + 1] - worth[1, j] - least_gain
            if gain > 0:
                low, above, side = y, gain, _LOW
            else:
                high, below, side = y, gain, _HIGH
            for at in range(seats + 1):
                called = range_is_called if at < seats else edge_is_called
                change[1, side, at] = called * (worth[2, at] - worth[1, at])
        if low >= 0:
            mix = above / (above - below)
            for at in range(seats + 1):
                worth[1, at] += (1 - mix) * change[1, _LOW, at] + mix * change[1, _HIGH, at]
        played[path] = sizes[max(low, 0)]
