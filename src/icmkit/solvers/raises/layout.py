"""The part of a tree that one solve holds, numbered as the solver's arrays.

Most of a full table's tree is lines in which four or more players enter the pot, and those are
rare. So the decision of a fourth or later player starts out *closed*: it is taken to be a fold,
until the solve finds that it comes up often enough to matter. If a user asks to see a closed
decision, `opening` solves it separately.
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Bools, Floats, Ints
from icmkit.core.errors import LimitError
from icmkit.solvers.raises.betting import Betting
from icmkit.solvers.raises.passes import TreeShape
from icmkit.solvers.raises.tree import Point

# The numbers of the actions that were taken from a root on, at the points that had a choice.
ActionPath: TypeAlias = tuple[int, ...]

_ALWAYS_OPEN = 3  # This many players may always choose to enter, however rare that is.


class Closed(NamedTuple):
    """A decision that is passed over on the way to `node`, after the `entry` of another player."""

    point: Point
    node: int
    entry: int


class TreeLayout:
    """Node 0 is the root. Then comes one node for each seat, which only holds its starting range.

    `fixed` has the numbers of the actions that are not free. For each node, `branch` has the node
    of the first action on the way to it that was not a fold, or 0. A tree that `is_growing` was
    within the size limit when its solve began, so it is not refused halfway through.
    """

    def __init__(
        self,
        betting: Betting,
        root: Point,
        opened: Collection[Point],
        fixed: Mapping[Point, Collection[int]],
        *,
        is_growing: bool,
    ) -> None:
        self.betting, seats = betting, betting.seats
        self.index: dict[Point, int] = {}
        self.closed: list[Closed] = []
        self.paths: list[ActionPath] = [()] * (seats + 1)
        self.points: list[Point | None] = [root, *[None] * seats]
        held = [tuple(range(1, seats + 1))] * (seats + 1)
        parent, first, branch, entry = ([0] * (seats + 1) for _ in range(4))
        most = max(len(betting.posted.all_in) + _ALWAYS_OPEN, root.state.entrants + 2)

        def is_closed(point: Point) -> bool:
            if len(point.moves) < 2 or point.state.entrants < most or point in opened:
                return False
            return point.moves[0].kind == "fold" and point.seat not in point.state.entered

        for node, point in enumerate(self.points):  # the list grows as it goes
            if point is None:
                continue
            while len(point.moves) == 1 or is_closed(point):
                if len(point.moves) > 1:
                    self.closed.append(Closed(point, node, entry[node]))
                    self.paths[node] += (0,)
                point = point.child(0)
            self.index[point], self.points[node], first[node] = node, point, len(self.points)
            for number, move in enumerate(point.moves):
                child, seat, is_fold = len(self.points), point.seat, move.kind == "fold"
                self.points.append(point.child(number))
                held.append((*held[node][:seat], child, *held[node][seat + 1 :]))
                parent.append(node)
                self.paths.append((*self.paths[node], number))
                first.append(0)
                branch.append(branch[node] or (0 if is_fold else child))
                entry.append(entry[node] if is_fold or seat in point.state.entered else child)
            if len(self.points) > limits.TREE_NODES and not is_growing:
                raise LimitError(
                    f"the betting tree is past the limit of {limits.TREE_NODES:,} actions, as it "
                    "could take over 2 GB. Give fewer sizes or limpers."
                )
        self.parent, self.branch = np.array(parent), np.array(branch)
        self.shape = self._shape_of(np.array(first), np.array(held))
        for point, numbers in fixed.items():
            if point in self.index:
                self.shape.free[self.actions(point)[list(numbers)]] = False

    def _shape_of(self, first: Ints, held: Ints) -> TreeShape:
        tracked = np.zeros(held.shape, dtype=bool)
        actor, choices, rival = (
            np.full(len(held), -1),
            np.zeros(len(held), int),
            np.full(len(held), -1),
        )
        for point, node in self.index.items():
            state = point.state
            if not point.moves:
                tracked[node, state.live] = len(state.live) > 1
                continue
            actor[node], choices[node] = point.seat, len(point.moves)
            tracked[node, [*state.entered, point.seat]] = True
            if rivals := [seat for seat in state.entered if seat != point.seat]:
                rival[node] = held[node, state.raiser if state.raiser in rivals else rivals[0]]
        rows = np.where(tracked, np.cumsum(tracked).reshape(tracked.shape) - 1, -1)
        return TreeShape(actor, first, choices, held, rival, rows, np.ones(len(held), dtype=bool))

    def actions(self, point: Point) -> Ints:
        """The rows of a decision's actions."""
        first = self.shape.first[self.index[point]]
        return np.arange(first, first + len(point.moves))

    @cached_property
    def layers(self) -> list[Ints]:
        """The nodes below the root, by the number of decisions on the way to them."""
        shape, layers, nodes = self.shape, list[Ints](), np.array([0])
        while len(deciding := nodes[shape.actor[nodes] >= 0]):
            last = deciding[-1]
            nodes = np.arange(shape.first[deciding[0]], shape.first[last] + shape.choices[last])
            layers.append(nodes)
        return layers

    def facing_all_in(self) -> Bools:
        """By node: whether it is a decision against an all-in."""
        facing = np.zeros(len(self.points), dtype=bool)
        for point, node in self.index.items():
            facing[node] = bool(point.moves) and self.betting.faces_all_in(point.state)
        return facing

    def led_by(self, chosen: Bools) -> Bools:
        """The chosen nodes whose parents, all the way up to the root, are chosen too."""
        chosen = chosen.copy()
        for nodes in self.layers:
            chosen[nodes] &= chosen[self.parent[nodes]]
        return chosen

    def summed_upwards(self, values: Floats, weights: Floats) -> Floats:
        """Each node's own value, plus those of its children times their weights."""
        sums = values.copy()
        for nodes in reversed(self.layers):
            np.add.at(sums, self.parent[nodes], (weights[nodes] * sums[nodes].T).T)
        return sums
