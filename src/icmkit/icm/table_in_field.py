"""Many outcomes at one table, while the rest of the field stays as it is.

The other tables enter only through the prize that is expected at each time, given how many clocks
at this table have rung. That is worked out once; each outcome is then a short polynomial.
"""

import numpy as np

from icmkit.arrays import Floats
from icmkit.icm import engine
from icmkit.icm.compress import compress

_TIMES_AT_ONCE = 256


def equities(outcomes: Floats, elsewhere: Floats, ladder: Floats) -> Floats:
    """[outcome, seat]. A zero stack never rings, and gets 0."""
    kernels = engine.kernels(engine.field_seconds(len(elsewhere), outcomes=len(outcomes)))
    largest = max(outcomes.max(), elsewhere.max())
    stacks, which = np.unique(outcomes / largest, return_inverse=True)
    shares, seats = elsewhere / largest, outcomes.shape[1]
    clocks, paid = compress(shares, kernels.chebyshev).clocks, np.trim_zeros(ladder, "b")
    chips = shares.sum() + (outcomes / largest).sum(axis=1).max()
    panels = kernels.plan(clocks, len(paid), seats, chips, stacks[stacks > 0][0])
    timeline = kernels.timeline(clocks, np.ascontiguousarray(paid), seats, panels)
    result = np.zeros(outcomes.shape)
    for start in range(0, timeline.shape[1], _TIMES_AT_ONCE):
        part = np.ascontiguousarray(timeline[:, start : start + _TIMES_AT_ONCE])
        exposure = -np.outer(stacks, part[-1])
        kernels.add_outcomes(
            result, which.reshape(outcomes.shape), -np.expm1(exposure), np.exp(exposure), part
        )
    result *= outcomes / largest
    # Equal stacks get the same last digit, which the order of the seats can change.
    first_equal = (outcomes[:, :, None] == outcomes[:, None, :]).argmax(axis=2)
    return np.take_along_axis(result, first_equal, axis=1)
