"""Building the solver's `Game` from a layout.

The tree is split into parts that threads can work on side by side. Each part gets a function that
values its showdowns and flops.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES, RANKS
from icmkit.solvers.multiway.estimates import Estimates, Pot
from icmkit.solvers.raises.dead_cards import DeadCards
from icmkit.solvers.raises.endings import Pots, ThreeWay, TwoWay
from icmkit.solvers.raises.fixing import FixedChances
from icmkit.solvers.raises.flop_play import LEARN, VALUE
from icmkit.solvers.raises.flops import Flops
from icmkit.solvers.raises.layout import TreeLayout
from icmkit.solvers.raises.passes import Deck, Flow, Rates
from icmkit.solvers.raises.payoffs import Payoffs
from icmkit.solvers.raises.solver import HOLD, POLISH, Game, Part
from icmkit.solvers.raises.tree import Point

HOLDEM = Deck(
    (CLASS_SIZES / CLASS_SIZES.sum()).astype(np.float32),
    np.array([[name[:2].count(rank) for name in CLASS_NAMES] for rank in RANKS], np.float32),
    np.float32(1 / 4),
    (1 / CLASS_SIZES).astype(np.float32),
)
# Branches are worked on side by side, in an even number of parts of up to about this many nodes,
# unless there are too few to be worth threads. The number of cores plays no part in it, so that the
# figures are the same on any machine of one kind.
_PART, _WORTH_THREADS = 1500, 300


class Multiway:
    """The showdowns of four or more players. Their values change only when more are dealt."""

    def __init__(self, seats: int) -> None:
        self.estimates, self._points = Estimates(seats), dict[Point, None]()

    def lay_out(self, layout: TreeLayout, payoffs: Payoffs) -> None:
        """Take in the new pots of a tree that has grown, and find every view's rows in it."""
        endings, estimates = payoffs.endings, self.estimates
        new = [p for p, ending in endings.items() if ending.seats[3:] and p not in self._points]
        self._points |= dict.fromkeys(new)
        estimates.add([Pot(endings[p].seats, payoffs.table[endings[p].showdown]) for p in new])
        self.nodes = np.array([layout.index[point] for point in self._points], np.int64)
        self.views = self.nodes[estimates.pot_of], estimates.seat_of
        self._rows, self.holders = layout.shape.rows[self.views], layout.shape.held[self.views]

    def fill(self, flow: Flow) -> None:
        flow.values[self._rows], flow.means[self.nodes] = (
            self.estimates.values,
            self.estimates.means,
        )


class Assembly:
    """Builds the `game`. `ranges` has each player's range at the root, as [seat, class].

    When a tree has grown, its flops keep what they had learned in the `earlier` assembly.
    """

    def __init__(
        self,
        layout: TreeLayout,
        payoffs: Payoffs,
        ranges: Singles,
        fixed: FixedChances,
        earlier: "Assembly | None",
    ) -> None:
        self._layout, self._payoffs = layout, payoffs
        self.corrected: list[ThreeWay | DeadCards] = []
        self._flop_memory: dict[Point, list[Singles]] = {}
        self._earlier_memory = earlier._flop_memory if earlier else {}
        means: Floats = np.zeros(layout.shape.rows.shape)
        groups = _grouped(layout.branch)
        group_of = {branch: number for number, group in enumerate(groups) for branch in group}
        endings: list[list[Point]] = [[] for _ in groups]
        for point, node in layout.index.items():
            if not point.moves and len(point.state.live) == 1:
                means[node] = payoffs.table[payoffs.endings[point].showdown[0]]
            elif not point.moves and len(point.state.live) <= 3:
                endings[group_of[layout.branch[node]]].append(point)
        trunk, *branches = map(self._part, groups, endings)
        chances = {
            int(layout.actions(point)[action]): weights
            for point in fixed
            if point in layout.index
            for action, weights in fixed[point].items()
        }
        starts = dict(enumerate(ranges, 1))
        self.game = Game(HOLDEM, layout.shape, means, trunk, branches, starts, chances)
        self._earlier_memory = {}

    def _part(self, group: list[int], endings: list[Point]) -> Part:
        showdowns: list[TwoWay | ThreeWay] = []
        dead_cards: list[DeadCards] = []
        for players in (2, 3):
            if points := [point for point in endings if len(point.state.live) == players]:
                pots = self._pots(points, [self._payoffs.endings[p].showdown for p in points])
                showdowns.append(TwoWay(pots) if players == 2 else ThreeWay(pots))
                dead_cards.append(DeadCards(pots, list(map(self._folded_entrants, points))))
        self.corrected += [showdown for showdown in showdowns if isinstance(showdown, ThreeWay)]
        self.corrected += dead_cards
        by_kind = defaultdict(list)
        for point in endings:
            if self._payoffs.endings[point].flop:
                # The board's texture is told apart only in the pots that come up most.
                is_common = point.state.entrants == 2 and point.state.raises < 2
                by_kind[len(point.state.live), is_common].append(point)
        flops = [self._flops(points, is_common) for (_, is_common), points in by_kind.items()]

        def fill(flow: Flow, mode: int, rates: Rates) -> None:
            # Polishing needs steady values, so it gets those of the flops' average play. What
            # their latest play adds as they learn is overwritten by the showdowns.
            for flop in flops if mode == POLISH else ():
                flop.fill(flow, LEARN, rates)
            for showdown in showdowns:
                showdown.fill(flow, rates.rare)
            for dead in dead_cards:
                dead.add_to(flow)
            for flop in flops:
                if mode == HOLD:
                    flop.add_to(flow)
                else:
                    flop.fill(flow, VALUE if mode == POLISH else mode, rates)

        layout = self._layout
        return Part(np.flatnonzero(np.isin(layout.branch, group) & (layout.shape.actor >= 0)), fill)

    def _flops(self, points: list[Point], textured: bool) -> Flops:
        pots = self._pots(points, [self._payoffs.endings[point].flop for point in points])
        raisers, depths = map(np.array, zip(*map(self._lead, points), strict=True))
        flops = Flops(pots, raisers, depths, textured=textured)
        by_pot = zip(*(part.reshape(len(points), -1) for part in flops.memory), strict=True)
        for point, memory in zip(points, by_pot, strict=True):
            self._flop_memory[point] = list(memory)
            for new, old in zip(memory, self._earlier_memory.get(point, ()), strict=False):
                new[:] = old
        return flops

    def _folded_entrants(self, point: Point) -> Ints:
        """The rows of the ranges of those who chose to put chips in, and have folded since."""
        held: Ints = self._layout.shape.held[self._layout.index[point]]
        return held[self._payoffs.folded_entrants(point.state)]

    def _lead(self, point: Point) -> tuple[int, float]:
        """Which player raised last (or -1), and the ratio of the effective stack to the pot."""
        state, seats = point.state, self._payoffs.endings[point].seats
        pot, most = self._payoffs.stakes(state)
        raiser = seats.index(state.raiser) if state.raiser in seats else -1
        return raiser, (most - state.level) / pot

    def _pots(self, points: Sequence[Point], outcomes: list[list[int]]) -> Pots:
        shape, nodes = self._layout.shape, np.array([self._layout.index[p] for p in points])
        seats = np.array([self._payoffs.endings[point].seats for point in points])
        ranges, rows = (
            np.ascontiguousarray(by[nodes[:, None], seats]) for by in (shape.held, shape.rows)
        )
        return Pots(nodes, seats, ranges, rows, self._payoffs.table[outcomes])


def _grouped(branch: Ints) -> list[list[int]]:
    """Share the branches among groups of about equal size. The first group is the trunk."""
    names, sizes = np.unique(branch[branch > 0], return_counts=True)
    if sizes.sum() < _WORTH_THREADS:
        return [[0, *names.tolist()]]
    count = min(2 * (1 + int(sizes.sum()) // (2 * _PART)), len(names))
    groups: list[list[int]] = [[] for _ in range(count)]
    loads = np.zeros(count)
    for at in np.argsort(-sizes, kind="stable"):
        groups[int(loads.argmin())].append(int(names[at]))
        loads[loads.argmin()] += sizes[at]
    return [[0], *groups]
