"""What each push/fold decision gains with each hand, given everyone's ranges.

The pusher's cards are removed from everyone behind, and the cards of all in a pot from one
another. Folded cards are not. A third player enters as a correction to the two-way showdown, so
the small errors of the three-way table can neither make nor lose money.
"""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats, Ints
from icmkit.holdem import preflop, three_way
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.holdem.orders import order_of, orders_of
from icmkit.play.regret import Appraisal
from icmkit.play.tree import Tree

PRIOR = CLASS_SIZES / CLASS_SIZES.sum()
# A decision that never comes up is answered as if those ahead slipped, with any two cards.
_SLIP = 1e-12
_FIRST_TWO = [orders_of(2).index(order_of(order[:2])) for order in three_way.ORDERS]
_AS_CALLER = np.argsort(three_way.seen_as(1, 0, 2))


class _Level(NamedTuple):
    """Paths of one length. Those that grow from one shorter path form a row of a grid."""

    nodes: slice
    seats: Ints  # [path, who is all in]
    parent: Ints
    column: Ints
    shape: tuple[int, int]

    def folded_to(self, plays: Floats) -> Floats:
        """The chance that everyone before each path's seat, in its row, has folded."""
        grid = np.ones((self.shape[0], self.shape[1] + 1, *plays.shape[1:]))
        grid[self.parent, self.column + 1] = np.maximum(1 - plays, _SLIP)
        folded: Floats = grid.cumprod(axis=1)[self.parent, self.column]
        return folded

    def by_row(self, values: Floats) -> Floats:
        grid = np.zeros((*self.shape, *values.shape[1:]))
        grid[self.parent, self.column] = values
        return grid

    def after_folding(self, values: Floats, plays: Floats) -> tuple[Floats, Floats]:
        """From each path's share of a value: what comes after it folds, and each row's whole."""
        grid, folds = self.by_row(values), 1 - self.by_row(plays)
        later = np.zeros((self.shape[0], self.shape[1] + 1, *values.shape[1:]))
        for column in reversed(range(self.shape[1])):
            later[:, column] = grid[:, column] + folds[:, column, None] * later[:, column + 1]
        return later[self.parent, self.column + 1], later[:, 0]


def _level(paths: list[tuple[int, ...]], size: int) -> _Level:
    start = sum(len(path) < size for path in paths)
    own = [path for path in paths if len(path) == size]
    shorter = [path for path in paths if len(path) == size - 1] or [()]
    parent = np.array([shorter.index(path[:-1]) for path in own], dtype=np.int64)
    column = np.arange(len(own)) - np.searchsorted(parent, parent)
    seats = np.array(own, dtype=np.int64).reshape(-1, size)
    shape = (len(shorter), int(column.max(initial=0)) + 1)
    return _Level(slice(start, start + len(own)), seats, parent, column, shape)


class Appraiser:
    """`payoffs` is [ending, seat], in the sequence of `Tree.endings`."""

    def __init__(self, tree: Tree, payoffs: Floats) -> None:
        self.one, self.two, self.three = (_level(tree.paths, size) for size in (1, 2, 3))
        pushes, calls, seats = len(self.one.seats), len(self.two.seats), payoffs.shape[1]
        self.steal = payoffs[:pushes]
        duels = payoffs[pushes : pushes + 3 * calls].reshape(-1, 3, seats)
        triples = payoffs[pushes + 3 * calls :].reshape(-1, 13, seats)
        # Each ending is held as the difference that its last player makes.
        self.called = duels - self.steal[self.two.parent, None]
        self.overcalled = triples - duels[self.three.parent][:, _FIRST_TWO]
        self.joint = preflop.heads_up() / preflop.heads_up().sum()
        self.contested = np.unique(self.three.parent)

    def __call__(self, strategy: Floats) -> Appraisal:
        return self.play(strategy)[0]

    def play(self, strategy: Floats) -> tuple[Appraisal, Floats]:
        """The appraisal, and each seat's expected payoff."""
        one, two, three = self.one, self.two, self.three
        ranges = strategy + _SLIP * ~strategy.any(axis=1, keepdims=True)
        pushes, calls = ranges[one.nodes], ranges[two.nodes]
        pairs, callers = np.arange(len(calls)), two.seats[:, 1]

        # [pair, order, pusher's hand]: the chance of a call and that order, given the hand.
        duel = (calls @ self.joint.reshape(-1, 169).T).reshape(-1, 3, 169) / PRIOR
        called = duel.sum(axis=1)
        folded_to = two.folded_to(called)
        pushers = pushes[two.parent] * folded_to
        met = (pushers * called) @ PRIOR
        third = self._third_player(pushers, calls, ranges[three.nodes], met)

        worth = self.called.transpose(0, 2, 1) @ duel + third.mean[:, :, None] * called[:, None]
        # The pusher's own share is told apart by hand, keeping its mean so that money is conserved.
        by_hand = third.for_pusher / PRIOR
        mean = (pushers * by_hand) @ PRIOR / np.maximum(met, 1e-300)
        worth[pairs, two.seats[:, 0]] += by_hand - mean[:, None] * called
        passed_on, pushed = two.after_folding(worth, called)
        pushed += self.steal[:, :, None]

        faced = pushers @ self.joint  # [order, pair, caller's hand]
        call_reach = faced.sum(axis=0)
        call_gain = (
            np.einsum("opb,po->pb", faced, self.called[pairs, :, callers]) + third.for_caller
        )
        call_gain -= (pushers * passed_on[pairs, callers]) @ self.joint.sum(axis=0)

        share = pushes @ PRIOR
        after_fold, values = one.after_folding(
            (pushed @ (pushes * PRIOR)[:, :, None])[..., 0], share
        )
        rows, firsts = np.arange(len(pushes)), one.seats[:, 0]
        first_in = one.folded_to(share)
        gain = np.vstack(
            [
                pushed[rows, firsts] - after_fold[rows, firsts, None],
                call_gain / np.maximum(call_reach, 1e-300),
                third.gain,
            ]
        )
        reach = np.vstack(
            [
                first_in[:, None] * PRIOR,
                first_in[two.parent, None] * call_reach,
                first_in[two.parent][three.parent, None] * third.reach,
            ]
        )
        return Appraisal(gain, reach), values[0]

    def _third_player(
        self, pushers: Floats, calls: Floats, overcalls: Floats, met: Floats
    ) -> "_Third":
        three, rows = self.three, self.contested
        for_pusher, for_caller = np.zeros((2, len(calls), 169))
        if not len(rows):
            nothing = np.empty((0, 169))
            return _Third(
                nothing,
                nothing,
                np.zeros((len(calls), self.steal.shape[1])),
                for_pusher,
                for_caller,
            )
        # Scaled to the same size, so that a tiny range does not underflow in single precision.
        scales = np.maximum([pushers[rows].max(axis=1), calls[rows].max(axis=1)], 1e-300)[..., None]
        both = np.vstack([pushers[rows] / scales[0], calls[rows] / scales[1]])
        against = three_way.Against(both)
        joint = np.maximum(against.by_third_hand(both[len(rows) :]), 1e-30)
        joint = (joint / joint.sum(axis=(1, 2), keepdims=True))[np.searchsorted(rows, three.parent)]

        hands, paths = joint.sum(axis=1), np.arange(len(joint))
        orders = (joint @ overcalls[:, :, None]).transpose(0, 2, 1)
        plays = orders.sum(axis=(1, 2))
        passed_on, mean = three.after_folding((orders @ self.overcalled)[:, 0], plays)
        pusher, caller, own = (self.overcalled[paths, :, seats] for seats in three.seats.T)
        gain = (own[:, None] @ joint)[:, 0] / hands - passed_on[paths, three.seats[:, 2], None]

        folded_to = three.folded_to(plays)[:, None]
        ranges = three.by_row(overcalls * folded_to)[rows]
        stakes = np.vstack([three.by_row(caller)[rows], three.by_row(pusher[:, _AS_CALLER])[rows]])
        sums = against.by_second_hand(stakes.transpose(0, 2, 1) @ np.vstack([ranges, ranges]))
        for_caller[rows], for_pusher[rows] = sums.reshape(2, -1, 169) * scales
        return _Third(
            gain, met[three.parent, None] * folded_to * hands, mean, for_pusher, for_caller
        )


class _Third(NamedTuple):
    gain: Floats  # [triple, hand]
    reach: Floats
    mean: Floats  # [pair, seat]: what overcalls change, given a push and a call
    for_pusher: Floats  # [pair, own hand]: the same, joint with the other's range
    for_caller: Floats
