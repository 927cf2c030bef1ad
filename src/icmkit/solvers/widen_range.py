"""Opponents who play more hands than the equilibrium does, as most real ones do."""

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.holdem.cards import CLASS_SIZES

# A looser range has half as many hands again, and at least a tenth of those that were held.
WIDER, LEAST = 1.5, 0.1


def added_hands(played: Floats, folded: Floats, gain: Floats, held: Floats | float = 1.0) -> Floats:
    """How much of each class stops folding. Those that lose the least by it go first."""
    weights = held * CLASS_SIZES / np.sum(held * CLASS_SIZES)
    share = float(played @ weights)
    wanted = max(WIDER * share, LEAST) - share
    order = np.argsort(-gain, kind="stable")
    spare = (folded * weights)[order]
    taken = np.clip(wanted - (spare.cumsum() - spare), 0, spare)
    added = np.zeros(len(order))
    added[order] = folded[order] * np.divide(taken, spare, np.zeros(len(order)), where=spare > 0)
    return added
