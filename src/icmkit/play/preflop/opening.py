"""Following a line through a solution, and solving the decisions on it that were left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats, Progress, Singles
from icmkit.cache import remembered
from icmkit.cores import one_thread, threads
from icmkit.play.preflop.fixing import FixedChances
from icmkit.play.preflop.game import HOLDEM
from icmkit.play.preflop.solving import Solved, solve
from icmkit.play.preflop.subgame import Subgame
from icmkit.play.preflop.tree import Point, Tree
from icmkit.play.seating import Seating

# The numbers of the actions that were taken, at the points that had a choice.
_Choices = tuple[int, ...]
_MOST_ITERATIONS = 500  # for a decision that is solved by itself


class Decision(NamedTuple):
    """Arrays are [action, hand], and as in `Solved`. `reach` is from the start of the hand."""

    reach: float
    strategy: Singles
    values: Singles
    ranges: Singles
    chances: Floats


@dataclass
class Solution:
    """A decision is taken from the last solve that led to it, if that holds it. If not, a new solve
    starts there, from the ranges that were shown on the way. So a line always gives the same
    figures, whatever was opened before.

    `key` names the table's solve in the cache on disk, or is None for no cache.
    """

    seating: Seating
    tree: Tree
    fixed: FixedChances
    key: object
    _decisions: dict[_Choices, Decision] = field(default_factory=dict)

    def solve_table(self, tolerance: float, most: int, progress: Progress | None) -> Solved:
        solved = self._solve((), self.tree.root, None, tolerance, most, progress)
        self._keep((), solved, 1.0)
        return solved

    def follow(
        self, path: Sequence[tuple[Point, int]], progress: Progress | None = None
    ) -> Iterator[Decision]:
        """Each point's decision. The action that is given with the last plays no part."""
        ranges = np.tile(HOLDEM.prior, (self.tree.betting.seats, 1))
        choices: _Choices = ()
        reach = 1.0
        for point, action in path:
            if len(point.moves) == 1:
                every = np.ones((1, len(HOLDEM.prior)), np.float32)
                yield Decision(reach, every, 0 * every, ranges[[point.seat]], np.array([reach]))
                continue
            if choices not in self._decisions:
                solved = self._solve(choices, point, ranges, None, _MOST_ITERATIONS, progress)
                self._keep(choices, solved, reach)
            yield (decision := self._decisions[choices])
            ranges[point.seat], reach = decision.ranges[action], float(decision.chances[action])
            choices = (*choices, action)

    def _solve(
        self,
        choices: _Choices,
        root: Point,
        ranges: Singles | None,
        tolerance: float | None,
        most_iterations: int,
        progress: Progress | None,
    ) -> Solved:
        """With no `ranges`, it is the whole table's solve."""

        def work() -> Solved:
            with one_thread(), threads() as spread:
                game = Subgame(
                    self.tree,
                    self.seating.objective,
                    self.fixed,
                    start=None if ranges is None else (root, ranges),
                    asked_about=[] if ranges is None else [root],
                    spread=spread,
                    progress=progress,
                )
                return solve(game, tolerance, most_iterations, progress)

        key, cache = (self.key, choices), self.key is not None
        return Solved(**remembered(key, lambda: work()._asdict(), cache=cache))

    def _keep(self, choices: _Choices, solved: Solved, reach: float) -> None:
        found, first = {}, 0
        for padded, chance, count in zip(
            solved.paths.tolist(), solved.reach, solved.counts, strict=True
        ):
            rows, first = slice(first, first + count), first + count
            parts = (solved.strategy[rows], solved.values[rows], solved.ranges[rows])
            path = (*choices, *(action for action in padded if action >= 0))
            found[path] = Decision(reach * float(chance), *parts, reach * solved.chances[rows])
        # In one step, as a server's threads may be following lines at the same time.
        self._decisions |= found
