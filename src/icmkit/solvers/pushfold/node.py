"""The decisions of a push/fold solution: those that came with it, and those asked for later."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.cache import remembered
from icmkit.core.cores import one_thread
from icmkit.core.result import Result
from icmkit.holdem.ranges import Range, by_class, range_of
from icmkit.solvers.all_in_tree import SeatPath
from icmkit.solvers.pushfold.evaluation import PRIOR
from icmkit.solvers.pushfold.game import PushFoldGame
from icmkit.solvers.pushfold.solving import SolvedPaths, solve_behind
from icmkit.solvers.seating import Seating


@dataclass(frozen=True)
class Node(Result[Seating]):
    """One decision: `seat` goes all in or folds, with the seats in `facing` all in already.

    `gain` is the value of going all in less that of folding, for each class of hand. `reach` is how
    often the decision comes up, and `share` how many of the 1,326 hands go all in. It is
    `settled` if no hand's play loses over 50 times the tolerance, however rarely it comes up.
    """

    seat: int
    facing: tuple[int, ...]
    share: float
    reach: float
    fixed: bool
    settled: bool
    frequency: dict[str, float] = dataclasses.field(repr=False)
    gain: dict[str, float] = dataclasses.field(repr=False)

    @property
    def range(self) -> Range:
        """The hands played, with mixed ones to the nearest percent."""
        return range_of(np.round(list(self.frequency.values()), 2))


class Decisions:
    """A decision that the table's solve left out is solved from the ranges that lead to it.

    It depends on nothing else, so the order in which decisions are opened makes no difference.
    `key` names the table's solve in the cache on disk, or is None for no cache.
    """

    def __init__(
        self,
        game: PushFoldGame,
        solved: SolvedPaths,
        fixed: frozenset[SeatPath],
        tolerance: float,
        key: object,
    ) -> None:
        self.game, self._fixed, self._tolerance, self._key = game, fixed, tolerance, key
        self._known: dict[SeatPath, tuple[SolvedPaths, int]] = {}
        self._keep(solved)
        self._tables_ranges = {path: self._range(path) for path in self._known}
        self.shown = tuple(self.at(path) for path in self._known if game.tree.has_choice(path))

    def at(self, path: SeatPath) -> Node:
        solved, row = self._find(path)
        return Node(
            seat=path[-1],
            facing=tuple(sorted(path[:-1])),
            share=float(solved.strategy[row] @ PRIOR),
            reach=float(solved.reach[row]),
            fixed=path in self._fixed,
            settled=bool(solved.settled[row]),
            frequency=by_class(solved.strategy[row]),
            gain=by_class(solved.gain[row] * self.game.scale),
            inputs=self.game.seating,
        )

    def _keep(self, solved: SolvedPaths) -> None:
        for path, row in solved.rows().items():
            self._known.setdefault(path, (solved, row))

    def _range(self, path: SeatPath) -> Floats:
        solved, row = self._find(path)
        strategy: Floats = solved.strategy[row]
        return strategy

    def _find(self, path: SeatPath) -> tuple[SolvedPaths, int]:
        if path not in self._known:
            ahead = path[:-1]
            ranges = {ahead[:size]: self._range(ahead[:size]) for size in range(1, len(path))}
            ranges |= self._tables_ranges

            @one_thread()
            def work() -> SolvedPaths:
                return solve_behind(self.game, ahead, ranges, tolerance=self._tolerance)

            key, cache = (self._key, ahead), self._key is not None
            solved = SolvedPaths(**remembered(key, lambda: work()._asdict(), cache=cache))
            earlier, row = self._find(ahead)
            chance = earlier.all_in[row]
            self._keep(solved._replace(reach=chance * solved.reach, all_in=chance * solved.all_in))
        return self._known[path]
