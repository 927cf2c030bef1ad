"""Many outcomes at one table, while the rest of the field stays as it is.

The other tables enter only through the prize that is expected at each time, given how many clocks
at this table have rung. That is worked out once; each outcome is then a short polynomial.
"""

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.icm import engine
from icmkit.icm.compress import compress


def equities(outcomes: Floats, elsewhere: Floats, ladder: Floats) -> Floats:
    """[outcome, seat]. A zero stack never rings, and gets 0."""
    kernels = engine.kernels(engine.field_seconds(len(elsewhere), outcomes=len(outcomes)))
    largest = max(outcomes.max(), elsewhere.max())
    table, shares = np.divide(outcomes, largest, order="C"), elsewhere / largest
    clocks, paid = compress(shares, kernels.chebyshev).clocks, np.trim_zeros(ladder, "b")
    seats, chips = table.shape[1], shares.sum() + table.sum(axis=1).max()
    panels = kernels.plan(clocks, len(paid), seats, chips, table.min(where=table > 0, initial=1))
    # With as many rung at this table as there are prizes, nothing is left to win.
    counts = min(seats, max(len(paid), 1))
    timeline = kernels.timeline(clocks, np.ascontiguousarray(paid), counts, panels)
    return kernels.outcomes(table, timeline)
