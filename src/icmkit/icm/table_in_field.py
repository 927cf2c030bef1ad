"""Many outcomes at one table, while the rest of the field stays as it is.

The other tables enter only through the prize that is expected at each time, given how many clocks
at this table have rung. That is worked out once; each outcome is then a short polynomial.
"""

import numpy as np

from icmkit.arrays import Floats, Ints
from icmkit.icm import race
from icmkit.icm.compiled import kernel
from icmkit.icm.compress import Clocks, compress
from icmkit.icm.panels import TIMES, panel_at, plan, time_at

_TIMES_AT_ONCE = 256


def equities(outcomes: Floats, elsewhere: Floats, ladder: Floats) -> Floats:
    """[outcome, seat]. A zero stack never rings, and gets 0."""
    largest = max(outcomes.max(), elsewhere.max())
    stacks, which = np.unique(outcomes / largest, return_inverse=True)
    shares, seats = elsewhere / largest, outcomes.shape[1]
    clocks, paid = compress(shares).clocks, np.trim_zeros(ladder, "b")
    chips = shares.sum() + (outcomes / largest).sum(axis=1).max()
    panels = plan(clocks, len(paid), seats, chips, stacks[stacks > 0][0])
    timeline = _timeline(clocks, np.ascontiguousarray(paid), seats, panels)
    result = np.zeros(outcomes.shape)
    for start in range(0, timeline.shape[1], _TIMES_AT_ONCE):
        part = np.ascontiguousarray(timeline[:, start : start + _TIMES_AT_ONCE])
        exposure = -np.outer(stacks, part[-1])
        _add(result, which.reshape(outcomes.shape), -np.expm1(exposure), np.exp(exposure), part)
    result *= outcomes / largest
    return result


@kernel
def _timeline(clocks: Clocks, ladder: Floats, seats: int, panels: Floats) -> Floats:
    """Row k: quadrature weight x expected prize with k rung at this table. The last row: times."""
    timeline = np.zeros((seats + 1, TIMES * len(panels)))
    for index in range(len(panels)):
        panel = panel_at(panels, index)
        phi = race.spectrum(clocks, panel, race.frequencies(panel))
        for ahead in range(seats):
            prizes = race.prize_spectrum(ladder[ahead:], panel)
            for node in range(TIMES):
                expected = prizes[0, 0]
                for f in range(1, prizes.shape[1]):
                    expected += prizes[0, f] * phi.real[node, f]
                    expected -= prizes[1, f] * phi.imaginary[node, f]
                time, weight = time_at(panel, node)
                timeline[ahead, TIMES * index + node] = weight * expected
                timeline[seats, TIMES * index + node] = time
    return timeline


@kernel
def _add(result: Floats, which: Ints, rung: Floats, silent: Floats, timeline: Floats) -> None:
    seats, times = which.shape[1], timeline.shape[1]
    # later[seat, k]: the prize with k rung before this seat, averaged over the seats after it.
    later, earlier = np.empty((seats, seats, times)), np.empty((2, seats + 1, times))
    for k in range(seats):
        for t in range(times):
            later[seats - 1, k, t] = timeline[k, t]
    for outcome in range(len(which)):
        for seat in range(seats - 1, 0, -1):
            p, q = rung[which[outcome, seat]], silent[which[outcome, seat]]
            for k in range(seat):
                new, same, more = later[seat - 1, k], later[seat, k], later[seat, k + 1]
                for t in range(times):
                    new[t] = q[t] * same[t] + p[t] * more[t]
        for t in range(times):
            earlier[0, 0, t] = 1.0
        for seat in range(seats):
            p, q = rung[which[outcome, seat]], silent[which[outcome, seat]]
            now, following = earlier[seat % 2], earlier[1 - seat % 2]
            for t in range(times):
                following[0, t] = 0.0
            total = 0.0
            for k in range(seat + 1):
                chance, prize, same, more = now[k], later[seat, k], following[k], following[k + 1]
                for t in range(times):
                    total += q[t] * chance[t] * prize[t]
                    same[t] += q[t] * chance[t]
                    more[t] = p[t] * chance[t]
            result[outcome, seat] += total
