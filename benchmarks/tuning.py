"""What each tuning trick buys, in processor time. A trick that buys nothing should be deleted."""

import subprocess
import sys
import time
from unittest.mock import patch

import numpy as np

import icmkit
from icmkit.holdem import three_way
from icmkit.icm import race
from icmkit.icm.compiled import kernel
from icmkit.icm.panels import TIMES
from icmkit.icm.race import _FLOOR, _rung


def least_seconds(work, repeats=5):
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return min(seconds)


@kernel
def outcomes_in_loops(shares, timeline):
    """`race.outcomes` with ordinary loops over the times, in place of the vectors of `simd`."""
    seats, paid = shares.shape[1], timeline.shape[1] - 1
    result, worth = np.empty(shares.shape), np.empty((seats, TIMES))
    later, earlier = np.zeros((seats, paid + 1, TIMES)), np.empty((paid + 1, TIMES))
    p, q = np.empty((seats, TIMES)), np.empty((seats, TIMES))
    fewer, prize = np.empty(TIMES), np.empty(TIMES)
    for outcome in range(len(shares)):
        worth[:] = 0.0
        for panel in range(len(timeline)):
            for seat in range(seats):
                for t in range(TIMES):
                    p[seat, t] = shares[outcome, seat] * timeline[panel, paid, t]
            _rung(p, q)
            for k in range(paid):
                for t in range(TIMES):
                    later[seats - 1, k, t] = timeline[panel, k, t]
            for seat in range(seats - 1, 0, -1):
                for k in range(min(seat, paid)):
                    for t in range(TIMES):
                        more = p[seat, t] * later[seat, k + 1, t] + _FLOOR
                        later[seat - 1, k, t] = q[seat, t] * later[seat, k, t] + more
            for t in range(TIMES):
                earlier[0, t] = 1.0
            for seat in range(seats):
                counts = min(seat + 1, paid)
                for t in range(TIMES):
                    fewer[t] = prize[t] = 0.0
                for k in range(counts):
                    for t in range(TIMES):
                        same = earlier[k, t]
                        prize[t] += same * later[seat, k, t]
                        earlier[k, t] = q[seat, t] * same + (p[seat, t] * fewer[t] + _FLOOR)
                        fewer[t] = same
                for t in range(TIMES):
                    earlier[counts, t] = p[seat, t] * fewer[t] + _FLOOR
                    worth[seat, t] += q[seat, t] * prize[t]
        for seat in range(seats):
            result[outcome, seat] = shares[outcome, seat] * worth[seat].sum()
    return result


def vectors():
    rng = np.random.default_rng(0)
    for tables, seats, paid in ((5000, 9, 9), (200, 100, 15)):
        shares, timeline = rng.dirichlet([2] * seats, tables), rng.random((8, paid + 1, TIMES))
        assert np.allclose(race.outcomes(shares, timeline), outcomes_in_loops(shares, timeline))
        ours, plain = (
            least_seconds(lambda f=function, s=shares, t=timeline: f(s, t))
            for function in (race.outcomes, outcomes_in_loops)
        )
        print(f"{tables:,} tables of {seats}: {ours:.4f} s with simd.py, {plain:.4f} s with loops")


def solve_seconds():
    table = icmkit.Table([8, 12, 5, 15, 10, 7, 20, 9, 11], blinds=(0.5, 1), ante=0.1)
    return least_seconds(lambda: icmkit.push_fold(table, prizes=[50, 30, 20]), repeats=3)


def allocation():
    """The allocation lasts for the life of a process, so each case needs a new one."""
    for case in ("with", "without"):
        subprocess.run([sys.executable, __file__, case], check=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["with"]:
        print(f"Push/fold, 9 seats: {solve_seconds():.2f} s with the 30 MB allocation")
    elif sys.argv[1:] == ["without"]:
        with patch.object(three_way, "_keep_freed_memory"):
            print(f"Push/fold, 9 seats: {solve_seconds():.2f} s without it")
    else:
        allocation()
        vectors()
