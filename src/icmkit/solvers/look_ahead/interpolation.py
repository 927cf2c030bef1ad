"""Carrying the gaps of a solved table over to a similar table that was not solved.

`merging` picks one table to solve for each group, and the others borrow its gaps. On a bubble, a
gap depends more on how a stack ranks than on where it sits. Copied whole from a table that is only
roughly alike, it would be noise, and the solves that use it would turn that noise into wrong
ranges. So each gap is scaled down by how much the two tables differ.
"""

import numpy as np

from icmkit.core.arrays import Floats, Singles


def likeness(own: Singles, theirs: Singles, sure: Singles, top: float) -> Singles:
    """How alike two equities are, from 0 to 1, in what each has left to lose and to win.

    `sure` is the prize that is already certain, and `top` is first prize. A gap that is scaled by
    the result cannot take an equity below the one or above the other.
    """
    alike, least = np.ones(own.shape, np.float32), np.float32(1e-6 * top)
    for room, other in ((own - sure, theirs - sure), (top - own, top - theirs)):
        alike *= np.maximum(np.minimum(room, other), least) / np.maximum(
            np.maximum(room, other), least
        )
    return alike


def borrowed(gaps: Floats, alike: Singles) -> Floats:
    """Scale each seat's gap by how alike the two tables are.

    Then shrink the gains or the losses, whichever is larger, so that they sum to zero.
    """
    scaled = gaps * alike
    gains, losses = np.maximum(scaled, 0).sum(axis=1), np.maximum(-scaled, 0).sum(axis=1)
    moved = np.minimum(gains, losses)
    shares = moved / np.maximum([gains, losses], 1e-300)
    balanced: Floats = scaled * np.where(scaled > 0, shares[0, :, None], shares[1, :, None])
    return balanced
