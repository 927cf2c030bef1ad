"""Ranges as one number each: the top share of hands, by their equity against a random one.

With a few sizes of range, every showdown between them can be tabled. A range's `edge` is the hands
around its weakest, which must break even if the range is the right size.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats
from icmkit.core.cores import one_thread
from icmkit.holdem import preflop, three_way
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.holdem.random_hands import result_chances

# Halving finds a place among 2^k - 1 sizes in k steps. Tight ranges need the finer steps.
_SIZES = 15
_RANGES = np.linspace(0, 1, _SIZES) ** 2
_PRIOR = CLASS_SIZES / CLASS_SIZES.sum()


class Showdowns(NamedTuple):
    """The last two axes are a view and an outcome. Indices before them are sizes of range.

    An outcome is an order of the players with ranges. If posting has put others all in, each order
    has one outcome for each result that their random hands can have.

    The last view is for the newest player's edge: each outcome's chance, if such a hand goes in.
    The others give the chance of that player calling and of that outcome: for whole ranges, then
    for the pusher's edge, and then for the first caller's. In `one`, the push is taken as given.
    """

    sizes: Floats
    one: Floats  # [push, view, outcome]
    two: Floats  # [push, call, view, outcome]
    three: Floats  # [push, call, overcall, view, outcome]


@cache
@one_thread()
def showdowns(forced: int) -> Showdowns:
    """For hands in which posting has put so many seats all in."""
    shares, *by_order = _orders()
    joint = []
    for players, orders in enumerate(by_order, start=1):
        if players + forced > limits.SEATS:  # no table has the seats for it
            joint.append(orders)
            continue
        results = result_chances(shares, players, forced) if forced else 1.0
        joint.append((orders[..., None] * results).reshape(*orders.shape[:-1], -1))
    one = np.stack([joint[0][:_SIZES], joint[0][_SIZES:]], axis=1)
    return Showdowns(_RANGES, np.ascontiguousarray(one), _views(joint[1]), _views(joint[2]))


@cache
def _orders() -> tuple[Floats, Floats, Floats, Floats]:
    """The top shares that bound each range and then each edge, and their joint chances of deals
    and orders for one, two and three players.
    """
    bounds = np.concatenate([[0], (_RANGES[1:] + _RANGES[:-1]) / 2, [1]])
    # An empty range is a trace of the best hand, so that there is something to reply to.
    starts = np.concatenate([np.zeros(_SIZES), bounds[:-1]])
    ends = np.concatenate([np.maximum(_RANGES, 1e-9), bounds[1:]])
    hands = top_hands(ends) - top_hands(starts)
    two = np.einsum("ia,oaj->ijo", hands, preflop.heads_up() @ hands.T)
    three = np.maximum(three_way.among(hands), 1e-30)
    return np.stack([starts, ends], axis=1), np.ones((len(hands), 1)), two, three


def top_hands(shares: Floats) -> Floats:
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
