"""How much of a solved table's gap another table may take.

On a bubble, a gap belongs to a stack's standing more than to its seat. Taken whole from a table
that is only roughly alike, it would be noise, which later solves turn into wrong ranges.
"""

import numpy as np

from icmkit.core.arrays import Floats, Singles


def likeness(own: Singles, theirs: Singles, sure: Singles, top: float) -> Singles:
    """From 0 to 1: how alike two equities are in what is left to lose, and to win.

    A gap that is cut by this much cannot take an equity below the sure prize or above the top one.
    """
    alike, least = np.ones(own.shape, np.float32), np.float32(1e-6 * top)
    for room, other in ((own - sure, theirs - sure), (top - own, top - theirs)):
        alike *= np.maximum(np.minimum(room, other), least) / np.maximum(
            np.maximum(room, other), least
        )
    return alike


def borrowed(gaps: Floats, alike: Singles) -> Floats:
    """Each seat's gap cut by its likeness, and then the larger of gains and losses to the other."""
    cut = gaps * alike
    gains, losses = np.maximum(cut, 0).sum(axis=1), np.maximum(-cut, 0).sum(axis=1)
    moved = np.minimum(gains, losses)
    shares = moved / np.maximum([gains, losses], 1e-300)
    kept: Floats = cut * np.where(cut > 0, shares[0, :, None], shares[1, :, None])
    return kept
