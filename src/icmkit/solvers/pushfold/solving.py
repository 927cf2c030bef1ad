"""Solving a push/fold game while its multiway pots are sampled.

The value of a pot of four or more depends on the ranges, and the ranges depend on that value. So at
first we add a few deals every few steps, to let the two move together. Once the ranges have nearly
settled, the pots are dealt afresh in full, and their values are frozen. The rest is an ordinary
solve, to any tolerance.

A path is *open* if the seats behind it may call. It is *shown* if it is part of the result, and so
gets enough deals to be accurate.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints, Progress
from icmkit.solvers.all_in_tree import SeatPath
from icmkit.solvers.pushfold import regret
from icmkit.solvers.pushfold.crowds import Crowds
from icmkit.solvers.pushfold.dealing import FIRST_DEALS, FOLLOWING_DEALS, Dealer
from icmkit.solvers.pushfold.evaluation import PRIOR, Later, StrategyEvaluator, ranges_of
from icmkit.solvers.pushfold.game import PushFoldGame
from icmkit.solvers.pushfold.regret import Evaluation

TOLERANCE, MAX_ITERATIONS = 1e-5, 3000
# The steps between deals, and the fewest and most steps for which the showdowns follow the ranges.
_DEAL_EVERY, _FEWEST_STEPS, _MOST_STEPS = 4, 20, 48
_NEARLY_SETTLED = 2e-4  # as an exploitability
# A solve that needs more than `_MANY_DEALS` first gets up to `_MOST_ROUNDS` smaller rounds of
# deals, until its exploitability is below `_SETTLED`.
_MANY_DEALS, _MOST_ROUNDS, _SETTLED = 100_000, 6, 1e-4
# If more than the share `_MOST_MOVED` of some player's hands changes its play after the deals, they
# are repeated, up to `_MOST_REPEATED` deals in all.
_MOST_REPEATED, _MOST_MOVED = 1_500_000, 0.015
# A path is opened if, from some decision that is shown, it would get a further caller this often.
_WORTH_OPENING = 0.004
# Decisions that are not shown are worked out only when someone asks for them. Each player's may
# together be worth at most this share of the table's equity.
_LEFT_UNSHOWN = 5e-5
# The most decisions against three or more all-ins that are shown for that reason. Seven seats have
# 64 such decisions, and nine have 382.
_MOST_SHOWN = 100


class SolvedPaths(NamedTuple):
    """The paths that are worked out in full, as rows. Values are shares of the table's equity."""

    paths: Ints  # the seats in turn, padded with -1
    strategy: Floats
    gain: Floats
    reach: Floats
    all_in: Floats  # the chance that the whole path goes all in
    settled: Bools
    payoffs: Floats  # by seat
    exploitability: Floats  # with no axes, like `iterations`
    iterations: Ints

    def rows(self) -> dict[SeatPath, int]:
        paths = (tuple(seat for seat in path if seat >= 0) for path in self.paths.tolist())
        return {path: row for row, path in enumerate(paths)}


_Tabled = Callable[[Floats, Later, bool], tuple[Evaluation, Floats]]


class PushFoldSolver:
    """Solves the decisions behind the all-ins `ahead`, which is empty for a whole table.

    `tabled` evaluates the paths that `crowds` was given and does not sample. The paths in `fixed`
    have a range already.
    """

    def __init__(
        self, crowds: Crowds, tabled: _Tabled, ahead: SeatPath, fixed: Mapping[SeatPath, Floats]
    ) -> None:
        self.crowds, self._tabled, self._ahead, self._fixed = crowds, tabled, ahead, fixed
        self._tree, self._shown = crowds.game.tree, set[SeatPath]()
        self._is_rough = False  # whether three-way pots may be valued roughly, to save time
        # The exact gains less the rough ones, as they were at the last full `play`.
        self._correction = np.zeros((crowds.given, 169))
        crowds.open([ahead])

    def show(self, paths: Iterable[SeatPath]) -> None:
        """Work these out in full, with the paths that lead to them. The seats behind may call."""
        first = len(self._ahead) + 1
        new = {path[:size] for path in paths for size in range(first, len(path) + 1)}
        self._shown |= new
        self.crowds.open(sorted(new, key=lambda path: (len(path), path)))

    def play(self, strategy: Floats) -> tuple[Evaluation, Floats]:
        """Evaluate a strategy. Returns its gains and reaches, and each seat's expected payoff."""
        crowds, ranges = self.crowds, ranges_of(strategy)
        later, gain, reach = crowds.play(ranges)
        given = ranges[: crowds.given]
        tabled, payoffs = self._tabled(given, later, self._is_rough)
        if not self._is_rough:
            self._correction = tabled.gain - self._tabled(given, later, True)[0].gain
        all_in = (tabled.reach * given).sum(axis=1)
        reach = reach * all_in[crowds.base, None]
        return Evaluation(np.vstack([tabled.gain, gain]), np.vstack([tabled.reach, reach])), payoffs

    def _estimated_gains(self, strategy: Floats) -> Floats:
        """Three-way pots are valued roughly, and corrected as they were at the last full `play`."""
        ranges = ranges_of(strategy)
        later, gain, _ = self.crowds.play(ranges)
        rough = self._tabled(ranges[: self.crowds.given], later, True)[0]
        return np.vstack([rough.gain + self._correction, gain])

    def solve(
        self, tolerance: float, most_iterations: int, progress: Progress | None
    ) -> regret.Solution:
        learner = regret.Learner(self._game())

        def advance(steps: int) -> None:
            for _ in range(min(steps, most_iterations - learner.steps)):
                learner.step()
            if progress:
                progress(learner.steps, most_iterations)

        def finish() -> regret.Solution:
            return regret.solve(
                learner, tolerance=tolerance, most_iterations=most_iterations, progress=progress
            )

        if not self.crowds.estimates.pots:
            return finish()
        self._is_rough = True
        self._follow(learner, advance)
        self._dealer(learner.tidied()).deal_evenly(FIRST_DEALS, keep=0)
        # Let the ranges adapt to those first deals. The rest then go where hands are still close.
        advance(2 * _DEAL_EVERY)
        deals = self._deal_in_full(learner, advance)
        self._is_rough = False
        self.play(dealt_from := learner.tidied())  # This sets the first correction.
        found = finish()
        # If the ranges have moved away from those that the pots were dealt from, deal again.
        repeats = min(_MOST_ROUNDS, max(int(_MOST_REPEATED / max(deals, 1)), 1))
        for _ in range(repeats if deals > _MANY_DEALS else 0):
            moved = (found.evaluation.reach * np.abs(found.strategy - dealt_from)).sum(axis=1)
            if np.bincount(learner.game.players, moved).max() < _MOST_MOVED:
                break
            dealer = self._dealer(dealt_from := found.strategy)
            dealer.deal_up_to(dealer.needed(), keep=0.6, for_equity=not self._ahead)
            found = finish()
        return found

    def _follow(self, learner: regret.Learner, advance: Callable[[int], None]) -> None:
        """Open paths and add deals, until the ranges have nearly settled."""
        advance(_DEAL_EVERY)
        for steps in range(2 * _DEAL_EVERY, _MOST_STEPS + 1, _DEAL_EVERY):
            advance(_DEAL_EVERY)
            strategy = learner.average
            evaluation = self.play(strategy)[0]
            gain = regret.exploitability(learner.game, strategy, evaluation)
            is_nearly_settled = steps >= _FEWEST_STEPS and gain < _NEARLY_SETTLED
            dealer = Dealer(self.crowds, self._shown, strategy, evaluation)
            self.crowds.open(self._worth_opening(strategy, dealer))
            if len(self.crowds.paths) > len(strategy):
                learner.change_to(self._game())
                dealer = self._dealer(learner.average)
            elif is_nearly_settled:
                break
            dealer.deal_evenly(FOLLOWING_DEALS, keep=0.5)
        if not self._ahead:
            self.show(self._worth_showing(evaluation))
            learner.change_to(self._game())

    def _deal_in_full(self, learner: regret.Learner, advance: Callable[[int], None]) -> float:
        """Give the multiway pots all their deals, and return how many that needs.

        Where those pots matter, new values move the ranges, which moves the values again. So we
        first deal a fifth at a time, until doing so leaves the ranges as they are.
        """
        dealer, keep = self._dealer(learner.tidied()), 1.0
        deals = float(dealer.needed().sum())
        for _ in range(_MOST_ROUNDS if deals > _MANY_DEALS else 0):
            dealer.deal_up_to(dealer.needed() / 5, keep=0.5)
            strategy = learner.tidied()
            gain = regret.exploitability(learner.game, strategy, self.play(strategy)[0])
            advance(3 * _DEAL_EVERY)
            dealer, keep = self._dealer(learner.tidied()), 0.5
            if gain < _SETTLED:
                break
        dealer.deal_up_to(dealer.needed(), keep=keep, for_equity=not self._ahead)
        return deals

    def _game(self) -> regret.YesNoGame:
        paths = self.crowds.paths
        start = np.array([np.full(169, 0.25 / len(path) ** 2) for path in paths])
        free = self.crowds.has_choice.copy()
        start[~free] = 1
        for row, path in enumerate(paths):
            if path in self._fixed:
                start[row], free[row] = self._fixed[path], False
        players = np.array([path[-1] for path in paths])
        return regret.YesNoGame(
            lambda strategy: self.play(strategy)[0], players, start, free, self._estimated_gains
        )

    def _worth_showing(self, evaluation: Evaluation) -> list[SeatPath]:
        """The decisions to show: all but those where going all in is worth least to each player."""
        stakes = (evaluation.reach * np.maximum(evaluation.gain, 0)).sum(axis=1)
        unshown, worthwhile = np.zeros(len(self._tree.turns)), []
        for row in np.argsort(stakes, kind="stable").tolist():
            if (path := self.crowds.paths[row]) not in self._shown:
                unshown[path[-1]] += stakes[row]
                if unshown[path[-1]] > _LEFT_UNSHOWN:
                    worthwhile.append(path)
        return worthwhile[-_MOST_SHOWN:]

    def _worth_opening(self, strategy: Floats, dealer: Dealer) -> list[SeatPath]:
        # The next seat is taken to call about as often as the last, and at least now and then.
        further = np.maximum(strategy[self.crowds.given :] @ PRIOR, 0.1)
        rows = np.flatnonzero(dealer.importance * further > _WORTH_OPENING)
        return [self.crowds.paths[self.crowds.given + row] for row in rows]

    def _dealer(self, strategy: Floats) -> Dealer:
        return Dealer(self.crowds, self._shown, strategy, self.play(strategy)[0])

    def deal_afresh(self, strategy: Floats) -> None:
        """Value the multiway pots for another strategy."""
        self._dealer(strategy).deal_evenly(FIRST_DEALS, keep=0)
        dealer = self._dealer(strategy)
        dealer.deal_up_to(dealer.needed(), keep=1)

    def shown(self, found: regret.Solution, tolerance: float) -> SolvedPaths:
        paths, (gain, reach) = self.crowds.paths, found.evaluation
        rows = [row for row, path in enumerate(paths) if path in self._shown]
        padded = np.full((len(rows), len(self._tree.turns)), -1)
        for at, row in enumerate(rows):
            padded[at, : len(paths[row])] = paths[row]
        return SolvedPaths(
            padded,
            found.strategy[rows],
            gain[rows],
            reach.sum(axis=1)[rows],
            (reach * ranges_of(found.strategy)).sum(axis=1)[rows],
            found.settled(tolerance)[rows],
            self.play(found.strategy)[1],
            np.array(found.exploitability),
            np.array(found.iterations),
        )


def aim_for(game: PushFoldGame, tolerance: float) -> float:
    """The tolerance to solve to.

    Heads-up gets a tighter one, because it is cheap and people compare it with published charts.
    """
    return tolerance / 100 if len(game.tree.turns) == 2 else tolerance


def table_solver(
    game: PushFoldGame,
    fixed: Mapping[SeatPath, Floats],
    wanted: Iterable[SeatPath] = (),
    progress: Progress | None = None,
) -> PushFoldSolver:
    """The solver for a whole table.

    It shows every decision against up to two all-ins, and those that are `wanted` or `fixed`.
    """
    tree = game.tree
    forced = tuple(tree.posted.all_in)
    # However many seats posting has put all in, there is a push and a call behind them.
    calls = [call for push in tree.behind(forced) for call in (push, *tree.behind(push))]
    evaluator = StrategyEvaluator(tree, game.tabled_payoffs(progress))
    solver = PushFoldSolver(Crowds(game, tree.paths), evaluator.play, (), fixed)
    solver.show([*tree.paths, forced, *calls, *fixed, *wanted])
    return solver


def solve_behind(
    game: PushFoldGame, ahead: SeatPath, known: Mapping[SeatPath, Floats], *, tolerance: float
) -> SolvedPaths:
    """The decisions of every seat that can be next to call `ahead`, given that they come up.

    `known` has the ranges that were shown already, those of `ahead` among them.
    """

    def reached(ranges: Floats, later: Later, rough: bool) -> tuple[Evaluation, Floats]:
        certain = PRIOR / (ranges @ PRIOR)[:, None]
        return Evaluation(np.zeros(ranges.shape), certain), later.mean[len(ahead) - 1]

    crowds = Crowds(game, [ahead[:size] for size in range(1, len(ahead) + 1)])
    solver = PushFoldSolver(crowds, reached, ahead, known)
    solver.show(game.tree.behind(ahead))
    return solver.shown(solver.solve(tolerance, MAX_ITERATIONS, None), tolerance)
