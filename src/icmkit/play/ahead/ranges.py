"""Ranges as one number each: the top share of hands, by their equity against a random one.

With a few sizes of range, every showdown between them can be tabled. A range's `edge` is the hands
around its weakest, which must break even if the range is the right size.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats
from icmkit.cores import one_thread
from icmkit.holdem import preflop, three_way
from icmkit.holdem.cards import CLASS_SIZES

# Halving finds a place among 2^k - 1 sizes in k steps. Tight ranges need the finer steps.
_SIZES = 15
_PRIOR = CLASS_SIZES / CLASS_SIZES.sum()


class Showdowns(NamedTuple):
    """The last two axes are a view and an order. Indices before them are sizes of range.

    The last view is for the newest player's edge: each order's chance, if such a hand calls. The
    others give the chance of that player calling and of that order: for whole ranges, then for the
    pusher's edge, and then for the first caller's.
    """

    sizes: Floats
    two: Floats  # [push, call, view, order]
    three: Floats  # [push, call, overcall, view, order]


@cache
@one_thread()
def showdowns() -> Showdowns:
    sizes = np.linspace(0, 1, _SIZES) ** 2
    bounds = _top(np.concatenate([[0], (sizes[1:] + sizes[:-1]) / 2, [1]]))
    # An empty range is a trace of the best hand, so that there is something to reply to.
    hands = np.vstack([_top(np.maximum(sizes, 1e-9)), np.diff(bounds, axis=0)])
    two = np.einsum("ia,oaj->ijo", hands, preflop.heads_up() @ hands.T)
    return Showdowns(sizes, _views(two), _views(np.maximum(three_way.among(hands), 1e-30)))


def _top(shares: Floats) -> Floats:
    """[share, class]: how often each class is in the top share."""
    order = np.argsort(-preflop.against_random(), kind="stable")
    above = np.empty(len(order))
    above[order] = np.cumsum(_PRIOR[order]) - _PRIOR[order]
    top: Floats = np.clip((shares[:, None] - above) / _PRIOR, 0, 1)
    return top


def _views(joint: Floats) -> Floats:
    """From joint chances of deals and orders, with ranges and then edges along each axis."""
    players, views = joint.ndim - 1, []
    for at_edge in range(-1, players):
        part = joint[
            tuple(
                slice(_SIZES, None) if one == at_edge else slice(_SIZES) for one in range(players)
            )
        ]
        dealt = part.sum(axis=-1, keepdims=True)
        # The last range is any two cards.
        views.append(part / (dealt if at_edge == players - 1 else dealt[..., -1:, :]))
    return np.ascontiguousarray(np.stack(views, axis=-2))
