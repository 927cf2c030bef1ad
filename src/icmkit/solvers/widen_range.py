"""Opponents who play more hands than the equilibrium does, as most real ones do."""

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.holdem.cards import CLASS_SIZES

# A wider range has half as many hands again, and at least a tenth of the hands that reach the
# decision.
WIDER, LEAST = 1.5, 0.1


def added_hands(played: Floats, folded: Floats, gain: Floats, held: Floats | float = 1.0) -> Floats:
    """How much of each class stops folding. The hands that lose least by playing come first."""
    weights = held * CLASS_SIZES / np.sum(held * CLASS_SIZES)
    share = float(played @ weights)
    wanted = max(WIDER * share, LEAST) - share
    order = np.argsort(-gain, kind="stable")
    spare = (folded * weights)[order]
    taken = np.clip(wanted - (spare.cumsum() - spare), 0, spare)
    added = np.zeros(len(order))
    added[order] = folded[order] * np.divide(taken, spare, np.zeros(len(order)), where=spare > 0)
    return added
