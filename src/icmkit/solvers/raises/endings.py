"""What showdowns of two and three players are worth with each hand, from the tables."""

from functools import cache
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.holdem import preflop, three_way
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.icm.compiled import kernel
from icmkit.solvers.raises.passes import LEAST, Flow

WORTH_CORRECTING, _CORRECTED_AT_ONCE = 1e-4, 64


class Pots(NamedTuple):
    """Endings with the same number of players, listed in the order that they act after the flop."""

    nodes: Ints
    seats: Ints  # [pot, player]
    ranges: Ints  # [pot, player]: rows of the flow's ranges
    rows: Ints  # [pot, player]: rows of its values
    payoffs: Floats  # [pot, way to end, seat]

    def met(self, flow: Flow) -> Floats:
        """[pot, player]: how often the others play to the pot."""
        met: Floats = flow.reach[self.nodes, None] / flow.own[self.ranges]
        return met

    def own_payoffs(self) -> Singles:
        """[pot, way to end, player]."""
        own = np.take_along_axis(self.payoffs, self.seats[:, None, :], axis=2)
        return np.ascontiguousarray(own, np.float32)


@cache
def _heads_up() -> Singles:
    """The chance that two hands share no card and that the second wins, or ties.

    The axes are the opponent's class, and then the player's own class for wins followed by the same
    for ties. Losses need no table: they are what is left of `Flow.clear`.
    """
    table = preflop.heads_up() / np.outer(CLASS_SIZES, CLASS_SIZES)
    table /= table.sum(axis=0).max()
    return np.ascontiguousarray(table[:2].reshape(-1, 169).T, np.float32)


class TwoWay:
    """Values the showdowns of two players, exactly."""

    def __init__(self, pots: Pots) -> None:
        self.pots, own = pots, pots.own_payoffs()
        # The second player's orders are the first's, backwards.
        self._own = np.stack([own[:, :, 0], own[:, ::-1, 1]], axis=1)
        self._ranges, which = np.unique(pots.ranges, return_inverse=True)
        self._rivals = np.ascontiguousarray(which.reshape(-1, 2)[:, ::-1])

    def fill(self, flow: Flow, rare: float) -> None:
        pots = self.pots
        joint = (flow.ranges[self._ranges] @ _heads_up()).reshape(-1, 2, 169)
        _two_way(joint, self._rivals, self._own, pots, flow)


class ThreeWay:
    """Values the showdowns of three players.

    A *view* is a pot as one of its players sees it. The views of all the first players come first.

    For speed, each iteration uses only the leading ranks of the low-rank table. `correct` adds what
    the whole table says beyond that. This changes only slowly with the ranges, so it is seldom
    needed.
    """

    def __init__(self, pots: Pots) -> None:
        self.pots, own = pots, pots.own_payoffs()
        turns = [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
        # The payoffs as [view, order as that player sees it]. A row of ones is stacked beside them,
        # so that the same product also gives the chance of the deal.
        seen = np.vstack(
            [own[:, np.argsort(three_way.seen_as(*players)), players[0]] for players in turns]
        )
        self._own = np.stack([seen, np.ones_like(seen)], axis=1)
        self._bounds = np.stack([seen.min(axis=1), seen.max(axis=1)])[..., None]
        self._ranges, which = np.unique(pots.ranges, return_inverse=True)
        self._holders = np.stack(
            [np.roll(which.reshape(-1, 3), -turn, axis=1).T.ravel() for turn in range(3)]
        )
        self._values = np.zeros((len(seen), 169), np.float32)
        self._means = np.zeros((len(own), pots.payoffs.shape[2]))
        self._corrections = np.zeros_like(self._values)

    def fill(self, flow: Flow, rare: float) -> None:
        pots = self.pots
        views = np.flatnonzero(pots.met(flow).T.ravel() >= rare)
        if len(views):
            self._revalue(flow.ranges[self._ranges], views)
        flow.values[pots.rows.T.ravel()] = self._values + self._corrections
        flow.means[pots.nodes] = self._means

    def correct(self, flow: Flow, weights: Floats) -> None:
        """`weights` is [node, seat]. Views that weigh next to nothing stay as they are."""
        pots, ranges = self.pots, flow.ranges[self._ranges]
        views = np.flatnonzero(
            weights[pots.nodes[:, None], pots.seats].T.ravel() >= WORTH_CORRECTING
        )
        if len(views):
            self._revalue(ranges, views)
        for start in range(0, len(views), _CORRECTED_AT_ONCE):
            some = views[start : start + _CORRECTED_AT_ONCE]
            second, third = ranges[self._holders[1:, some]] / CLASS_SIZES
            values = three_way.order_chances(second, third) @ self._own[some, 0, :, None]
            self._corrections[some] = values[..., 0] - self._values[some]

    def _revalue(self, ranges: Singles, views: Ints) -> None:
        (first, second, third), own = self._holders[:, views], self._own[views]
        pots = views[views < len(self._means)]
        sums = np.zeros((2 * len(views), 169), np.float32)
        chances = np.empty((len(pots), len(three_way.ORDERS)))
        for basis, core, orders in three_way.coarse():
            vectors, rank = ranges @ basis, basis.shape[1]
            pairs = vectors[second, :, None] * vectors[third, None, :]
            joint = (pairs.reshape(len(views), -1) @ core).reshape(len(views), -1, rank)
            sums += (own[:, :, orders] @ joint).reshape(-1, rank) @ basis.T
            chances[:, orders] = (joint[: len(pots)] @ vectors[first[: len(pots)], :, None])[..., 0]
        value, dealt = sums.reshape(-1, 2, 169).transpose(1, 0, 2)
        least, most = self._bounds[:, views]
        self._values[views] = np.clip(value / np.maximum(dealt, 1e-3), least, most)
        chances = np.maximum(chances, LEAST)
        chances /= chances.sum(axis=1, keepdims=True)
        self._means[pots] = (chances[:, None] @ self.pots.payoffs[pots])[:, 0]


@kernel
def _two_way(joint: Singles, rivals: Ints, own: Singles, pots: Pots, flow: Flow) -> None:
    """`joint` is [range, win or tie, own class], and `own` is [pot, player, order]."""
    for pot, node in enumerate(pots.nodes):
        for player in range(2):
            row, rival = pots.rows[pot, player], rivals[pot, player]
            win, tie, loss = own[pot, player, 0], own[pot, player, 1], own[pot, player, 2]
            held = pots.ranges[pot, 1 - player]
            for hand in range(joint.shape[2]):
                won = joint[rival, 0, hand] * (win - loss) + joint[rival, 1, hand] * (tie - loss)
                flow.values[row, hand] = loss + won / flow.clear[held, hand]
        first, second, rival = pots.ranges[pot, 0], pots.ranges[pot, 1], rivals[pot, 0]
        wins = ties = deals = np.float32(0)
        for hand in range(joint.shape[2]):
            wins += flow.ranges[first, hand] * joint[rival, 0, hand]
            ties += flow.ranges[first, hand] * joint[rival, 1, hand]
            deals += flow.ranges[first, hand] * flow.clear[second, hand]
        losses = np.float64(deals) - wins - ties
        for seat in range(pots.payoffs.shape[2]):
            worth = wins * pots.payoffs[pot, 0, seat] + ties * pots.payoffs[pot, 1, seat]
            flow.means[node, seat] = (worth + losses * pots.payoffs[pot, 2, seat]) / deals
