"""What each tuning trick buys, in processor time. A trick that buys nothing should be deleted."""

import time

import numpy as np

from icmkit.icm import race
from icmkit.icm.compiled import kernel
from icmkit.icm.panels import TIMES
from icmkit.icm.race import _FLOOR, _rung
from timing import row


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


def main():
    rng = np.random.default_rng(0)
    for tables, seats, paid in ((5000, 9, 9), (200, 100, 15)):
        shares, timeline = rng.dirichlet([2] * seats, tables), rng.random((8, paid + 1, TIMES))
        assert np.allclose(race.outcomes(shares, timeline), outcomes_in_loops(shares, timeline))
        ours, plain = (
            least_seconds(lambda f=function, s=shares, t=timeline: f(s, t))
            for function in (race.outcomes, outcomes_in_loops)
        )
        work = f"{tables:,} tables of {seats} with icm/simd.py, against plain loops"
        row(work, ours, plain, f"{plain / ours:.1f}x faster", "")
