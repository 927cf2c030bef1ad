"""A solve from one point of the betting, whose tree and deals grow where they matter."""

from collections.abc import Collection, Mapping

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Progress, Singles
from icmkit.holdem.deals import BATCH
from icmkit.solvers.objective import Objective
from icmkit.solvers.raises.fixing import FixedChances
from icmkit.solvers.raises.game import HOLDEM, Assembly, Multiway
from icmkit.solvers.raises.layout import ActionPath, TreeLayout
from icmkit.solvers.raises.margins import big_blind_shares
from icmkit.solvers.raises.passes import LEAST, SLIP, Flow
from icmkit.solvers.raises.payoffs import Payoffs
from icmkit.solvers.raises.polishing import Scales
from icmkit.solvers.raises.solver import Profile, Solver, Spread
from icmkit.solvers.raises.strengths import strength_groups
from icmkit.solvers.raises.tree import Point, Tree
from icmkit.solvers.solving import LEAST_MARGIN

# Work goes where the weight is. A node's weight is its chance at the table, but each action of a
# decision that someone has asked about weighs this much, however rare it is.
_ASKED_ABOUT = 0.15
_DEALS = 160_000  # for a pot of weight 1
_WORTH_OPENING = 1.5e-4  # the weight of a closed decision, times its likely share of entries
# Laying a tree out again is slow. So the closed decisions that are worth opening wait until the
# iteration `_OPENING`, unless together they weigh more than `_URGENT`.
_URGENT, _OPENING = 0.02, 40
_LOOK_EVERY, _FOLLOWING_SHARE = 10, 0.04


class Subgame:
    """`start` is a point, with the chances of each player's hands there as [seat, class]. For a
    whole table it is None.

    The decisions that are `asked_about` get most of the work, and those in `opened` are never
    closed.

    `inherited` has an earlier solve's strategy and ranges at some decisions. Those are held until
    polishing, which then moves them only as far as it must. Against fixed ranges many replies are
    equally good, but only those of the earlier solve also keep other hands from playing this line.
    """

    def __init__(
        self,
        tree: Tree,
        objective: Objective,
        fixed: FixedChances,
        *,
        start: tuple[Point, Singles] | None = None,
        asked_about: Collection[Point] = (),
        opened: Collection[Point] = (),
        inherited: Mapping[ActionPath, tuple[Singles, Singles]] | None = None,
        spread: Spread = map,
        progress: Progress | None = None,
    ) -> None:
        self.tree, self._fixed, self._spread, self._progress = tree, fixed, spread, progress
        every_hand: Singles = np.tile(HOLDEM.prior, (tree.betting.seats, 1))
        self._root, self._ranges = start or (tree.root, every_hand)
        self._asked_about, self._inherited = asked_about, inherited or {}
        self._opened, self._is_following = {*opened, *asked_about}, True
        self.is_growing = False
        self.payoffs = Payoffs(tree, objective, briefly=start is not None)
        self.big_blinds = big_blind_shares(tree.table, objective, self.payoffs.scale)
        self.multiway = Multiway(tree.betting.seats)
        self._lay_out(None)
        self.deal(self.solver.answer, 0, keep=0)

    def _lay_out(self, earlier: Assembly | None) -> None:
        self.layout = TreeLayout(
            self.tree.betting, self._root, self._opened, self._fixed, is_growing=earlier is not None
        )
        self.payoffs.add(self.layout.index, self._progress)
        self.multiway.lay_out(self.layout, self.payoffs)
        self._assembly = Assembly(self.layout, self.payoffs, self._ranges, self._fixed, earlier)
        self.solver = Solver(self._assembly.game, self._spread)
        layout = self.layout
        known = [
            (layout.actions(point), *self._inherited[layout.paths[node]])
            for point, node in layout.index.items()
            if point.moves and layout.paths[node] in self._inherited
        ]
        if known:
            self.solver.inherit(*map(np.concatenate, zip(*known, strict=True)))

    @property
    def has_flops(self) -> bool:
        return any(ending.flop for ending in self.payoffs.endings.values())

    def iterate(self) -> None:
        """One iteration. Every so often, it also opens decisions and adds deals."""
        self.solver.iterate()
        count, closed = self.solver.iterations, self.layout.closed
        if count % _LOOK_EVERY or not self._is_following:
            return
        self.is_growing = False
        if closed and count > _LOOK_EVERY and len(self.layout.points) < limits.GROWN_TREE_NODES:
            flow = self.solver.ranges_of(self.solver.answer)
            missed = self.weights(flow)[0][
                [decision.node for decision in closed]
            ] * self.missed_entries(flow)
            worthwhile = np.flatnonzero(missed > _WORTH_OPENING)
            self.is_growing = bool(missed[worthwhile].sum() > _URGENT)
            if len(worthwhile) and (self.is_growing or count == _OPENING):
                self._open([closed[at].point for at in worthwhile])
        self.deal(self.solver.answer, _FOLLOWING_SHARE, keep=0.5)

    def missed_entries(self, flow: Flow) -> Floats:
        """For each closed decision, a guess at how often that player would enter: as often as the
        last player who did, and at least now and then.
        """
        entries = [closed.entry for closed in self.layout.closed]
        return np.maximum(flow.share[entries], 0.02)

    def _open(self, points: list[Point]) -> None:
        layout, solver = self.layout, self.solver
        self._opened.update(points)
        self._lay_out(self._assembly)
        decisions = [point for point in layout.index if point.moves]
        old, new = (
            np.concatenate([*map(either.actions, decisions)]) for either in (layout, self.layout)
        )
        for now, before in zip(
            (*self.solver.memory, self.solver.takers), (*solver.memory, solver.takers), strict=True
        ):
            now[new] = before[old]
        # A newly opened decision starts as a fold, which is what it was taken to be until now. If
        # it started at random, the other players would learn from that noise.
        folds = [self.layout.actions(point)[0] for point in points]
        self.solver.memory.regrets[folds] = self.solver.memory.average[folds] = LEAST**2
        self.solver.iterations = solver.iterations

    def weights(self, flow: Flow) -> tuple[Floats, Floats]:
        """How much each node matters, which decides where the work goes.

        The first array is by node. The second is [node, seat], and leaves out the chances of that
        seat's own actions, as if it always played towards the node.
        """
        layout, seats = self.layout, self.tree.betting.seats
        chances = np.maximum(flow.chance, SLIP)
        weights, least = np.zeros((len(chances), seats + 1)), np.zeros(len(chances))
        weights[0] = _ASKED_ABOUT if self._asked_about else 1
        for point in self._asked_about:
            least[layout.actions(point)] = _ASKED_ABOUT
        for nodes in layout.layers:
            parents = layout.parent[nodes]
            is_own = layout.shape.actor[parents, None] == np.arange(seats + 1)
            reached = weights[parents] * np.where(is_own, 1, chances[nodes, None])
            weights[nodes] = np.maximum(reached, least[nodes, None])
        return weights[:, -1], weights[:, :-1]

    def deal(self, profile: Profile, share: float, *, keep: float) -> None:
        """Give the multiway pots this share of their deals. A new pot gets a few in any case."""
        multiway, estimates = self.multiway, self.multiway.estimates
        if not len(multiway.nodes):
            return
        flow = self.solver.ranges_of(profile)
        by_node, by_seat = self.weights(flow)
        least = BATCH * ((estimates.pot_deals == 0) | (share > _FOLLOWING_SHARE))
        view_deals = np.maximum(share * _DEALS * by_seat[multiway.views], least[estimates.pot_of])
        pot_deals = np.maximum(share * _DEALS * by_node[multiway.nodes] / 2, least)
        ranges = flow.ranges.astype(np.float64)
        estimates.deal(ranges, multiway.holders, view_deals, pot_deals, keep=keep)
        multiway.fill(flow)

    def errors(self, flow: Flow) -> Floats:
        """[node, seat]: the standard error that the sampled showdowns leave in each value."""
        variances, estimates = np.zeros(self.layout.shape.rows.shape), self.multiway.estimates
        if estimates.pots:
            variances[self.multiway.views] = estimates.deviations() ** 2 / (
                estimates.view_deals + 1
            )
        return np.sqrt(self.layout.summed_upwards(variances, flow.chance**2))

    def start_polishing(self, margins: Floats) -> None:
        """`margins` is [node, seat]."""
        betting, actors = self.tree.betting, self.layout.shape.actor
        stakes = np.zeros(len(actors))
        for point, node in self.layout.index.items():
            if point.moves:
                stakes[node] = betting.reach_of(point.state, point.seat) / betting.big_blind
        units = self.big_blinds[actors] * LEAST_MARGIN
        scales = Scales(
            units, margins[np.arange(len(actors)), actors], stakes * self.big_blinds[actors]
        )
        self.solver.start_polishing(strength_groups(), scales)

    def sharpen(self, share: float) -> None:
        """Value the showdowns well, from ranges that have nearly settled. The tree grows no more.

        `share` is of the deals that the multiway pots get in all.
        """
        self.deal(self.solver.answer, share, keep=0 if self._is_following else 1)
        self._is_following = False
        flow = self.solver.ranges_of(self.solver.answer)
        weights = self.weights(flow)[1]
        list(self._spread(lambda pots: pots.correct(flow, weights), self._assembly.corrected))
