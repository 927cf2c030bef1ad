"""The simple ranges that later hands are played with, and the showdowns between them.

A range is one number, its *size*: the top share of hands, by their equity against a random hand.
There are only a few sizes, so the chances of every showdown can be worked out in advance, and the
solvers only look them up.

The *edge* of a range is the hands around its weakest one. If the range is the right size, those
hands break even.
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

# The solvers use bisection, which searches 2^k - 1 sizes in k steps. The sizes are squares, because
# tight ranges need finer steps than wide ones.
_SIZES = 15
_RANGES = np.linspace(0, 1, _SIZES) ** 2
_PRIOR = CLASS_SIZES / CLASS_SIZES.sum()


class Showdowns(NamedTuple):
    """The chances of each showdown's outcomes, for one, two and three ranges.

    The first axes are the sizes of the players' ranges. The last two are a *view* and an *outcome*.

    An outcome is a finishing order of the players with ranges. If others are forced all in, each
    order has one outcome for each result that their random hands can have (see `side_pots`).

    A view says whose hand is taken from the edge of its range. In the first view nobody's is, and
    the following views take the edge of each player in turn. The last view gives each outcome's
    chance, given that the last player goes in with a hand from the edge. The other views give the
    chance that the last player calls and the outcome follows. In `one`, the push is taken as given.
    """

    sizes: Floats
    one: Floats  # [push, view, outcome]
    two: Floats  # [push, call, view, outcome]
    three: Floats  # [push, call, overcall, view, outcome]


@cache
@one_thread()
def showdowns(forced: int) -> Showdowns:
    """The showdowns of a hand in which the antes and blinds put `forced` seats all in."""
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
    """The bounds of each range and edge, and the chances of each finishing order.

    Each axis of ranges lists the whole ranges first, and then their edges. The first array has the
    top shares at which each starts and ends. The other three are for one, two and three players,
    and give the joint chance that their hands are dealt and finish in each order.
    """
    bounds = np.concatenate([[0], (_RANGES[1:] + _RANGES[:-1]) / 2, [1]])
    # The empty range keeps a trace of the best hand, so that the others have something to reply to.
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
    """Turn the joint chances from `_orders` into the views of `Showdowns`."""
    players, views = joint.ndim - 1, []
    for at_edge in range(-1, players):
        part = joint[
            tuple(
                slice(_SIZES, None) if player == at_edge else slice(_SIZES)
                for player in range(players)
            )
        ]
        dealt = part.sum(axis=-1, keepdims=True)
        # The largest size is any two cards, so dividing by it gives the chance of a call.
        views.append(part / (dealt if at_edge == players - 1 else dealt[..., -1:, :]))
    return np.ascontiguousarray(np.stack(views, axis=-2))
