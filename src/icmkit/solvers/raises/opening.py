"""Following a line through a solution, and solving the decisions on it that were left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Progress, Singles
from icmkit.core.cache import remembered
from icmkit.core.cores import one_thread, threads
from icmkit.solvers.raises.fixing import FixedChances
from icmkit.solvers.raises.game import HOLDEM
from icmkit.solvers.raises.layout import ActionPath
from icmkit.solvers.raises.solving import SolvedDecisions, solve
from icmkit.solvers.raises.subgame import Subgame
from icmkit.solvers.raises.tree import Point, Tree
from icmkit.solvers.seating import Seating

_MOST_ITERATIONS = 500  # for a decision that is solved by itself


class SolvedDecision(NamedTuple):
    """One decision out of `SolvedDecisions`, with arrays of [action, hand].

    Here `reach` and `chances` count from the start of the hand, and not from the root of a solve.
    """

    is_fit: bool
    reach: float
    strategy: Singles
    values: Singles
    ranges: Singles
    chances: Floats
    is_settled: bool = True  # False if its own solve ran out of iterations


class _Start(NamedTuple):
    """Where a later solve starts, as `Subgame` takes it."""

    point: Point
    ranges: Singles
    inherited: dict[ActionPath, tuple[Singles, Singles]]


@dataclass
class SolvedTree:
    """The solve of a whole table, with the later solves of single decisions.

    A decision is taken from the last solve that led to it, if it is fit to show there. If not, a
    new solve starts at that decision, from the ranges that were shown on the way. So a line always
    gives the same figures, whatever was looked at before.

    `key` names the table's solve in the cache on disk, or is None for no cache.
    """

    seating: Seating
    tree: Tree
    fixed: FixedChances
    key: object
    # Each solve's decisions, by the path to its root and then by their own.
    _solves: dict[ActionPath, dict[ActionPath, SolvedDecision]] = field(default_factory=dict)

    def solve_table(
        self, tolerance: float, most: int, progress: Progress | None
    ) -> SolvedDecisions:
        solved = self._solve((), None, tolerance, most, progress)
        self._keep((), solved, 1.0)
        return solved

    def follow(
        self, path: Sequence[tuple[Point, int]], progress: Progress | None = None
    ) -> Iterator[SolvedDecision]:
        """The solved decision at each point of the path. The last point's action is not used."""
        ranges = np.tile(HOLDEM.prior, (self.tree.betting.seats, 1))
        choices: ActionPath = ()
        reach, decisions = 1.0, self._solves[()]
        for point, action in path:
            if len(point.moves) == 1:
                every = np.ones((1, len(HOLDEM.prior)), np.float32)
                yield SolvedDecision(
                    True, reach, every, 0 * every, ranges[[point.seat]], np.array([reach])
                )
                continue
            if choices not in decisions or not decisions[choices].is_fit:
                if choices not in self._solves:
                    inherited = {
                        later[len(choices) :]: (known.strategy, known.ranges)
                        for later, known in decisions.items()
                        if later[: len(choices)] == choices
                    }
                    start = _Start(point, ranges, inherited)
                    solved = self._solve(choices, start, None, _MOST_ITERATIONS, progress)
                    self._keep(choices, solved, reach)
                decisions = self._solves[choices]
            yield (decision := decisions[choices])
            ranges[point.seat], reach = decision.ranges[action], float(decision.chances[action])
            choices = (*choices, action)

    def _solve(
        self,
        choices: ActionPath,
        start: _Start | None,
        tolerance: float | None,
        most_iterations: int,
        progress: Progress | None,
    ) -> SolvedDecisions:
        """Solve from `start`, or the whole table if that is None. The cache is used if it is on."""

        def work() -> SolvedDecisions:
            with one_thread(), threads() as spread:
                game = Subgame(
                    self.tree,
                    self.seating.objective,
                    self.fixed,
                    start=start and (start.point, start.ranges),
                    asked_about=[start.point] if start else [],
                    inherited=start and start.inherited,
                    spread=spread,
                    progress=progress,
                )
                return solve(game, tolerance, most_iterations, progress)

        key, cache = (self.key, choices), self.key is not None
        return SolvedDecisions(**remembered(key, lambda: work()._asdict(), cache=cache))

    def _keep(self, choices: ActionPath, solved: SolvedDecisions, reach: float) -> None:
        found, first = {}, 0
        for at, (padded, count) in enumerate(
            zip(solved.paths.tolist(), solved.counts, strict=True)
        ):
            rows, first = slice(first, first + count), first + count
            found[(*choices, *(action for action in padded if action >= 0))] = SolvedDecision(
                bool(solved.is_fit[at]),
                reach * float(solved.reach[at]),
                solved.strategy[rows],
                solved.values[rows],
                solved.ranges[rows],
                reach * solved.chances[rows],
                not choices or bool(solved.iterations < _MOST_ITERATIONS),
            )
        self._solves[choices] = found
