"""What each push/fold decision gains with each hand, given everyone's ranges.

Card removal counts between the pusher and each player behind, and among those in a showdown. It
does not count for folded cards. A three-way pot is valued as the two-way pot plus the difference
that the third player makes. Each such difference sums to zero over the table, so the small errors
of the three-way table can neither make nor lose money. What a fourth and later players change
comes from `crowds`, as a further difference on each three-way pot.
"""

from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.holdem import preflop, three_way
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.holdem.orders import order_of, orders_of
from icmkit.solvers.pushfold.regret import Evaluation
from icmkit.solvers.pushfold.tree import PushFoldTree

PRIOR = CLASS_SIZES / CLASS_SIZES.sum()
# Every action keeps at least this chance, with any two cards. So a decision that never comes up
# still has opponents' ranges to be answered against.
TREMBLE = 1e-12
# For each three-way order: the order of its first two players, and itself with those two swapped.
_FIRST_TWO = [orders_of(2).index(order_of(order[:2])) for order in three_way.ORDERS]
_AS_CALLER = np.argsort(three_way.seen_as(1, 0, 2))


class _DecisionGrid(NamedTuple):
    """The decisions with the same number of all-ins ahead: none, one or two.

    They are laid out in a grid. A row holds those that face the same all-ins (their `parent`), and
    its columns are the seats in turn, so "everyone in between folds" is a product along a row.
    """

    nodes: slice
    seats: Ints  # [path, who is all in]
    parent: Ints
    column: Ints
    shape: tuple[int, int]

    def folded_to(self, plays: Floats) -> Floats:
        """The chance that everyone before each path's seat, in its row, has folded."""
        grid = np.ones((self.shape[0], self.shape[1] + 1, *plays.shape[1:]))
        grid[self.parent, self.column + 1] = np.maximum(1 - plays, TREMBLE)
        folded: Floats = grid.cumprod(axis=1)[self.parent, self.column]
        return folded

    def by_row(self, values: Floats) -> Floats:
        grid = np.zeros((*self.shape, *values.shape[1:]))
        grid[self.parent, self.column] = values
        return grid

    def after_folding(self, values: Floats, plays: Floats) -> tuple[Floats, Floats]:
        """What follows if each decision folds, and each row's value before anyone in it acts.

        `values` is what going all in yields, already times its chance. From the right of a row,
        later[c] = values[c] + (1 - plays[c]) * later[c + 1].
        """
        grid, folds = self.by_row(values), 1 - self.by_row(plays)
        later = np.zeros((self.shape[0], self.shape[1] + 1, *values.shape[1:]))
        for column in reversed(range(self.shape[1])):
            later[:, column] = grid[:, column] + folds[:, column, None] * later[:, column + 1]
        return later[self.parent, self.column + 1], later[:, 0]


def _decision_grid(paths: list[tuple[int, ...]], size: int) -> _DecisionGrid:
    start = sum(len(path) < size for path in paths)
    own = [path for path in paths if len(path) == size]
    shorter = [path for path in paths if len(path) == size - 1] or [()]
    parent = np.array([shorter.index(path[:-1]) for path in own], dtype=np.int64)
    column = np.arange(len(own)) - np.searchsorted(parent, parent)
    seats = np.array(own, dtype=np.int64).reshape(-1, size)
    shape = (len(shorter), int(column.max(initial=0)) + 1)
    return _DecisionGrid(slice(start, start + len(own)), seats, parent, column, shape)


class Later(NamedTuple):
    """What further callers change, on average, once the seats of a path are all in."""

    by_hand: Singles  # [path, player in it, that player's class]
    mean: Floats  # [path, seat]


def ranges_of(strategy: Floats) -> Floats:
    """A decision at which no hand goes all in gets a trace of every hand."""
    ranges: Floats = strategy + TREMBLE * ~strategy.any(axis=1, keepdims=True)
    return ranges


class StrategyEvaluator:
    """`payoffs` is [ending, seat], in the sequence of `PushFoldTree.endings`.

    `one`, `two` and `three` hold the pushes, the calls and the overcalls, by how many are then all
    in.
    """

    def __init__(self, tree: PushFoldTree, payoffs: Floats) -> None:
        self.one, self.two, self.three = (_decision_grid(tree.paths, size) for size in (1, 2, 3))
        pushes, calls, seats = len(self.one.seats), len(self.two.seats), payoffs.shape[1]
        self.steal = payoffs[:pushes]
        duels = payoffs[pushes : pushes + 3 * calls].reshape(-1, 3, seats)
        triples = payoffs[pushes + 3 * calls :].reshape(-1, 13, seats)
        # Each ending is held as a difference: from the same ending had its last player folded.
        self.called = duels - self.steal[self.two.parent, None]
        self.overcalled = triples - duels[self.three.parent][:, _FIRST_TWO]
        self.joint = preflop.heads_up() / preflop.heads_up().sum()
        self.pairs = self.joint.sum(axis=0)
        self.contested = np.unique(self.three.parent)

    def play(self, ranges: Floats, later: Later, rough: bool) -> tuple[Evaluation, Floats]:
        """The gains and reaches, and each seat's expected payoff. `ranges` is [path, class],
        and `rough` is as for `three_way.Against`.

        A pair is a pusher i and a caller j. With their hands a and b, a showdown order o, and
        J[o, a, b] the chance of that deal and order:

            duel[pair, o, a]       sum over b of J[o, a, b] calls[pair, b] / P(a)
            called[pair, a]        sum over o of duel
            folded_to[pair, a]     product of (1 - called) over the seats between i and j
            worth[pair, seat, a]   sum over o of duel x self.called[pair, o, seat], plus overcalls
            pushed[i, seat, a]     self.steal[i, seat] + sum over j of folded_to x worth

        A push gains pushed[i, i, a], less what i gets from the later seats' play after folding.
        A call gains the same sums taken over a and not b, less what j gets if it passes the push
        on, all divided by the chance of facing that push with b.
        """
        one, two, three = self.one, self.two, self.three
        pushes, calls = ranges[one.nodes], ranges[two.nodes]
        pairs, callers = np.arange(len(calls)), two.seats[:, 1]

        # [pair, order, pusher's hand]: the chance of a call and that order, given the hand.
        duel = (calls @ self.joint.reshape(-1, 169).T).reshape(-1, 3, 169) / PRIOR
        called = duel.sum(axis=1)
        folded_to = two.folded_to(called)
        pushers = pushes[two.parent] * folded_to
        met = (pushers * called) @ PRIOR
        third = self._third_player(pushers, calls, ranges[three.nodes], met, later, rough)

        worth = self.called.transpose(0, 2, 1) @ duel + third.mean[:, :, None] * called[:, None]
        # With overcalls, the pusher's value depends on its hand class; the others get the mean.
        # Taking the pusher's own mean off again keeps the table's total unchanged.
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
        call_gain -= (pushers * passed_on[pairs, callers]) @ self.pairs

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
        return Evaluation(gain, reach), values[0]

    def _third_player(
        self,
        pushers: Floats,
        calls: Floats,
        overcalls: Floats,
        met: Floats,
        later: Later,
        rough: bool,
    ) -> "_Overcalls":
        """What overcalls change. `pushers` and `calls` are the two ranges of each pair."""
        three, rows = self.three, self.contested
        for_pusher, for_caller = np.zeros((2, len(calls), 169))
        if not len(rows):
            nothing = np.empty((0, 169))
            return _Overcalls(
                nothing,
                nothing,
                np.zeros((len(calls), self.steal.shape[1])),
                for_pusher,
                for_caller,
            )
        # Scaled to the same size, so that a tiny range does not underflow in single precision.
        scales = np.maximum([pushers[rows].max(axis=1), calls[rows].max(axis=1)], 1e-300)[..., None]
        both = np.vstack([pushers[rows] / scales[0], calls[rows] / scales[1]])
        against = three_way.Against(both, rough=rough)
        joint = np.maximum(against.by_third_hand(both[len(rows) :]), 1e-30)
        joint = (joint / joint.sum(axis=(1, 2), keepdims=True))[np.searchsorted(rows, three.parent)]

        hands, paths = joint.sum(axis=1), np.arange(len(joint))
        orders = (joint @ overcalls[:, :, None]).transpose(0, 2, 1)
        plays = orders.sum(axis=(1, 2))
        later_mean = later.mean[three.nodes]
        overcalled = self.overcalled + later_mean[:, None]
        passed_on, mean = three.after_folding((orders @ overcalled)[:, 0], plays)
        pusher, caller, own = (overcalled[paths, :, seats] for seats in three.seats.T)
        gain = (own[:, None] @ joint)[:, 0] / hands - passed_on[paths, three.seats[:, 2], None]

        folded_to = three.folded_to(plays)[:, None]
        ranges = three.by_row(overcalls * folded_to)[rows]
        stakes = np.vstack([three.by_row(caller)[rows], three.by_row(pusher[:, _AS_CALLER])[rows]])
        sums = against.by_second_hand(stakes.transpose(0, 2, 1) @ np.vstack([ranges, ranges]))
        for_caller[rows], for_pusher[rows] = sums.reshape(2, -1, 169) * scales

        # So far every hand has been given the mean effect of further callers. Now add how each
        # hand's own effect differs from that mean.
        own_part = later.by_hand[three.nodes, :3] - later_mean[paths[:, None], three.seats, None]
        gain += own_part[:, 2]
        by_pair = three.by_row(own_part[:, :2] * (folded_to * plays[:, None])[..., None])[rows]
        dealt = (np.vstack([calls[rows], pushers[rows]]) @ self.pairs).reshape(2, -1, 169)
        for_pusher[rows] += dealt[0] * by_pair[:, :, 0].sum(axis=1)
        for_caller[rows] += dealt[1] * by_pair[:, :, 1].sum(axis=1)
        return _Overcalls(
            gain, met[three.parent, None] * folded_to * hands, mean, for_pusher, for_caller
        )


class _Overcalls(NamedTuple):
    gain: Floats  # [triple, hand]
    reach: Floats
    mean: Floats  # [pair, seat]: the mean change from overcalls, given a push and a call
    for_pusher: Floats  # [pair, own hand]: the change for that player, times the chance of the deal
    for_caller: Floats
