"""The push/fold equilibrium of a later hand, compiled. `solver_arrays` is the same in NumPy.

The search solves thousands of tables, so this solver is much simpler than the one for the real
hand. Each range is one number (see `ranges`), and folded cards are ignored. What follows a fold
then does not depend on who folded, so the seats can be solved from the last to the first.

Each seat looks for the size of range whose weakest hands (its edge) break even, given the best
replies to that size. Bisection finds the two tabled sizes on either side of that point, and the
seat plays a mix of them. There is no iteration, so nothing can fail to converge. Seats that posting
has put all in make no decision, and are part of every outcome.

`worth` has three rows: before anyone is all in, after a push, and after a push and a call. Each row
has every seat's expected payoff, followed by the payoffs to the pusher's and the caller's edges.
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
    first_endings: Ints,
    all_fold_ending: int,
    tables: Showdowns,
    least_gain: float,
) -> tuple[Floats, Floats]:
    """Each seat's expected payoff, and how often each path's last seat goes all in.

    `payoffs` is [table, outcome, seat], and `must` is [table, path]. `paths`, `first_endings` and
    `all_fold_ending` come from `numbering.solver_numbering`. A hand that gains less than
    `least_gain` folds, so that rounding never decides for a seat with nothing at stake.
    """
    seats = payoffs.shape[2]
    result, shares = np.empty((len(payoffs), seats)), np.zeros(must.shape)
    worth, change = np.empty((3, seats + 2)), np.zeros((2, 2, seats + 2))
    for table in range(len(payoffs)):
        pay, no_choice, played = payoffs[table], must[table], shares[table]
        for seat in range(seats):
            worth[0, seat] = pay[all_fold_ending, seat]
        for pusher in range(len(paths) - 1, -1, -1):
            path = paths[pusher, pusher, pusher]
            low, high, above, below = -1, len(tables.sizes), 0.0, -np.inf
            while high - low > 1:
                push_size = (low + high) // 2
                _calls(
                    pay,
                    no_choice,
                    paths,
                    first_endings,
                    tables,
                    least_gain,
                    pusher,
                    push_size,
                    worth,
                    change,
                    played,
                )
                gain = 1.0 if no_choice[path] else worth[1, seats] - worth[0, pusher] - least_gain
                if gain > 0:
                    low, above, side = push_size, gain, _LOW
                else:
                    high, below, side = push_size, gain, _HIGH
                for seat in range(seats):
                    change[0, side, seat] = tables.sizes[push_size] * (
                        worth[1, seat] - worth[0, seat]
                    )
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
    first_endings: Ints,
    tables: Showdowns,
    least_gain: float,
    pusher: int,
    push_size: int,
    worth: Floats,
    change: Floats,
    played: Floats,
) -> None:
    """Solve the replies to one push, and leave the resulting payoffs in `worth[1]`.

    Each caller is solved by bisection, and within each of its steps so is each overcaller.
    `worth[2]` and `change[1]` are working space.
    """
    seats, sizes, two, three = pay.shape[1], tables.sizes, tables.two, tables.three
    one, alone = tables.one, first_endings[paths[pusher, pusher, pusher]]
    for at in range(seats + 1):
        view, seat = (0, at) if at < seats else (1, pusher)
        total = 0.0
        for outcome in range(one.shape[2]):
            total += one[push_size, view, outcome] * pay[alone + outcome, seat]
        worth[1, at] = total
    for caller in range(len(paths) - 1, pusher, -1):
        path = paths[pusher, caller, caller]
        end = first_endings[path]
        low, high, above, below = -1, len(sizes), 0.0, -np.inf
        range_is_called = edge_is_called = 0.0
        while high - low > 1:
            call_size = (low + high) // 2
            for at in range(seats + 2):
                view, seat = (0, at) if at < seats else (1, pusher) if at == seats else (2, caller)
                total, called = 0.0, 0.0
                for outcome in range(two.shape[3]):
                    total += two[push_size, call_size, view, outcome] * pay[end + outcome, seat]
                    called += two[push_size, call_size, view, outcome]
                worth[2, at] = total / called
                if at == 0:
                    range_is_called = called
                elif at == seats:
                    edge_is_called = called

            for overcaller in range(len(paths) - 1, caller, -1):
                third = paths[pusher, caller, overcaller]
                start = first_endings[third]
                least, most, over, under = -1, len(sizes), 0.0, -np.inf
                while most - least > 1:
                    overcall_size, gain = (least + most) // 2, -worth[2, overcaller] - least_gain
                    for outcome in range(three.shape[4]):
                        gain += (
                            three[push_size, call_size, overcall_size, 3, outcome]
                            * pay[start + outcome, overcaller]
                        )
                    if no_choice[third] or gain > 0:
                        least, over = overcall_size, 1.0 if no_choice[third] else gain
                    else:
                        most, under = overcall_size, gain
                played[third] = sizes[max(least, 0)]
                if least < 0:
                    continue
                mix, most = over / (over - under), min(most, len(sizes) - 1)
                for at in range(seats + 2):
                    view, seat = (
                        (0, at) if at < seats else (1, pusher) if at == seats else (2, caller)
                    )
                    before, total = worth[2, at], 0.0
                    for outcome in range(three.shape[4]):
                        chance = (1 - mix) * three[push_size, call_size, least, view, outcome]
                        chance += mix * three[push_size, call_size, most, view, outcome]
                        total += chance * (pay[start + outcome, seat] - before)
                    worth[2, at] += total

            gain = 1.0 if no_choice[path] else worth[2, seats + 1] - worth[1, caller] - least_gain
            if gain > 0:
                low, above, side = call_size, gain, _LOW
            else:
                high, below, side = call_size, gain, _HIGH
            for at in range(seats + 1):
                called = range_is_called if at < seats else edge_is_called
                change[1, side, at] = called * (worth[2, at] - worth[1, at])
        if low >= 0:
            mix = above / (above - below)
            for at in range(seats + 1):
                worth[1, at] += (1 - mix) * change[1, _LOW, at] + mix * change[1, _HIGH, at]
        played[path] = sizes[max(low, 0)]
