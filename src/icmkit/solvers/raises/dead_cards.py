"""What the cards of players who entered the pot, and then folded, change in its showdown.

Such a player's range is narrow and full of aces and kings. With those cards out of the deck, a
pair of jacks holds up against ace-king a good deal more often. The three-way table says by how
much: it deals the folded hand too, and only the duel between the other two is read from it.
"""

from collections.abc import Sequence

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.holdem import preflop, three_way
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.solvers.raises.endings import WORTH_CORRECTING, Pots
from icmkit.solvers.raises.passes import LEAST, Flow

# [rival, three-way order, duel]: 1 where the first player wins, ties or loses against that rival.
_DUELS = np.eye(3)[
    [[three_way.duel(order[0], order[rival]) for order in three_way.ORDERS] for rival in (1, 2)]
]
_FITTING_ROUNDS = 3


class DeadCards:
    """Corrects the values that a showdown of two or three players has filled in.

    `folded` has, for each pot, the rows of the folded players' ranges. The changes follow the
    ranges slowly, so they are worked out only when `correct` is called.
    """

    def __init__(self, pots: Pots, folded: Sequence[Ints]) -> None:
        self._pots, self._folded, self._own = pots, folded, pots.own_payoffs()
        self._rows, self._changes = np.zeros(0, np.int64), np.zeros((0, 169), np.float32)

    def add_to(self, flow: Flow) -> None:
        flow.values[self._rows] += self._changes

    def correct(self, flow: Flow, weights: Floats) -> None:
        """`weights` is [node, seat]. A pot that weighs next to nothing for a player is skipped."""
        pots, players = self._pots, self._pots.seats.shape[1]
        has_folded = np.array([len(rows) > 0 for rows in self._folded])
        matters = weights[pots.nodes[:, None], pots.seats] >= WORTH_CORRECTING
        which, player = np.nonzero(matters & has_folded[:, None])
        if not len(which):
            return
        turns = (player[:, None] + np.arange(players)) % players
        rivals = pots.ranges[which[:, None], turns[:, 1:]]
        shifts = _duel_shifts(flow, rivals, [self._folded[pot] for pot in which.tolist()])
        own = self._own[which, :, player]
        if players == 2:
            # The second player's orders are the first's, backwards.
            own, change = np.where(player[:, None] == 0, own, own[:, ::-1]), shifts[:, 0]
        else:
            seen = np.array([np.argsort(three_way.seen_as(*turn)) for turn in turns])
            own = np.take_along_axis(own, seen, axis=1)
            second, third = flow.ranges[rivals.T] / CLASS_SIZES
            change = _order_shifts(three_way.order_chances(second, third), shifts)
        self._rows = pots.rows[which, player]
        self._changes = (change @ own[..., None])[..., 0].astype(np.float32)


def _duel_shifts(flow: Flow, rivals: Ints, folded: Sequence[Ints]) -> Floats:
    """[view, rival, own class, duel]: what the folded hands add to the chance of each result.

    Each folded hand's effect is found by itself, and the effects are added up.
    """
    view = np.arange(len(folded)).repeat([len(rows) for rows in folded])
    pairs = np.stack(np.broadcast_arrays(rivals[view], np.concatenate(folded)[:, None]), axis=-1)
    distinct, number = np.unique(pairs.reshape(-1, 2), axis=0, return_inverse=True)
    rival, dead = flow.ranges[distinct.T] / CLASS_SIZES
    alone = (preflop.heads_up() @ rival.T).T
    shift = three_way.order_chances(rival, dead) @ _DUELS[0] - alone / alone.sum(axis=2)[..., None]
    shifts = np.zeros((*rivals.shape, 169, 3))
    np.add.at(shifts, view, shift[number.reshape(pairs.shape[:2])])
    return shifts


def _order_shifts(chances: Floats, shifts: Floats) -> Floats:
    """[view, own class, order]: the least change to three-way chances that shifts both duels.

    The orders are scaled to fit one duel and then the other, by iterative proportional fitting.
    """
    wanted = [np.maximum(chances @ _DUELS[rival] + shifts[:, rival], LEAST) for rival in range(2)]
    fitted = chances
    for _ in range(_FITTING_ROUNDS):
        for duels, results in zip(_DUELS, wanted, strict=True):
            fitted = fitted * ((results / np.maximum(fitted @ duels, LEAST)) @ duels.T)
    change: Floats = fitted / fitted.sum(axis=2, keepdims=True) - chances
    return change
