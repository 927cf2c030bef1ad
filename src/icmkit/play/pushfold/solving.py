"""Solving a push/fold game while its multiway pots are sampled.

At first a few deals are added every few steps, so that the showdowns follow the ranges. Once the
ranges have nearly settled, the showdowns are dealt afresh in full and then held still. The rest is
an ordinary solve, to any tolerance.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Floats, Ints, Progress
from icmkit.holdem.deals import BATCH
from icmkit.play.multiway.estimates import DEALS_FOR_EQUITY, DEALS_TO_OPEN, DEALS_TO_SHOW
from icmkit.play.pushfold import regret
from icmkit.play.pushfold.crowds import Crowds
from icmkit.play.pushfold.evaluation import PRIOR, Later, StrategyEvaluator, ranges_of
from icmkit.play.pushfold.game import PushFoldGame
from icmkit.play.pushfold.regret import Evaluation
from icmkit.play.pushfold.tree import Path

TOLERANCE, MAX_ITERATIONS = 1e-5, 3000
# The steps between deals, and the fewest and most steps for which the showdowns follow the ranges.
_DEAL_EVERY, _FEWEST_STEPS, _MOST_STEPS = 4, 20, 48
_NEARLY_SETTLED = 2e-4  # as an exploitability
_FOLLOWING_SHARE, _FIRST_SHARE = 0.05, 0.2  # of the full number of deals
_MANY_CLOSE = 20  # classes of hand, from which a decision needs all of its deals
# A path is opened if a decision that is shown leads past it, to a further caller, this often.
_WORTH_OPENING = 0.004
# The most that one player's decisions may be worth in all, among those that are not worked out in
# full until they are asked for. It is a share of the table's equity.
_LEFT_UNSHOWN = 5e-5
_MOST_SHOWN = 170  # of those decisions. Eight seats have fewer, and nine have 382


class Solved(NamedTuple):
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

    def rows(self) -> dict[Path, int]:
        paths = (tuple(seat for seat in path if seat >= 0) for path in self.paths.tolist())
        return {path: row for row, path in enumerate(paths)}


_Tabled = Callable[[Floats, Later, bool], tuple[Evaluation, Floats]]


class Solver:
    """It solves the decisions behind the all-ins `ahead`, which for a whole table are none.

    `tabled` evaluates the paths that `crowds` was given, and `fixed` paths have a range already.
    """

    def __init__(
        self, crowds: Crowds, tabled: _Tabled, ahead: Path, fixed: Mapping[Path, Floats]
    ) -> None:
        self.crowds, self._tabled, self._ahead, self._fixed = crowds, tabled, ahead, fixed
        self._tree, self._shown = crowds.game.tree, set[Path]()
        self.deals = DEALS_TO_OPEN if ahead else DEALS_TO_SHOW
        self._is_rough = False  # whether three-way pots may be valued roughly, to save time
        crowds.open([ahead])

    def show(self, paths: Iterable[Path]) -> None:
        """Work these out in full, with the paths that lead to them. The seats behind may call."""
        first = len(self._ahead) + 1
        new = {path[:size] for path in paths for size in range(first, len(path) + 1)}
        self._shown |= new
        self.crowds.open(sorted(new, key=lambda path: (len(path), path)))

    def play(self, strategy: Floats) -> tuple[Evaluation, Floats]:
        """With each seat's expected payoff."""
        crowds, ranges = self.crowds, ranges_of(strategy)
        later, gain, reach = crowds.play(ranges)
        tabled, payoffs = self._tabled(ranges[: crowds.given], later, self._is_rough)
        all_in = (tabled.reach * ranges[: crowds.given]).sum(axis=1)
        reach = reach * all_in[crowds.base, None]
        return Evaluation(np.vstack([tabled.gain, gain]), np.vstack([tabled.reach, reach])), payoffs

    def solve(
        self, tolerance: float, most_iterations: int, progress: Progress | None
    ) -> regret.Solution:
        learner = regret.Learner(self._game())

        def advance(steps: int) -> None:
            for _ in range(min(steps, most_iterations - learner.steps)):
                learner.step()
            if progress:
                progress(learner.steps, most_iterations)

        if self.crowds.estimates.pots:
            self._is_rough = True
            self._follow(learner, advance)
            self.deal(learner.tidied(), _FIRST_SHARE, keep=0)
            # The rest are dealt once the ranges have answered those, where hands are still close.
            advance(2 * _DEAL_EVERY)
            self.deal(learner.tidied(), 1 - _FIRST_SHARE, keep=1, where_close=True)
            self._is_rough = False
        return regret.solve(
            learner, tolerance=tolerance, most_iterations=most_iterations, progress=progress
        )

    def _follow(self, learner: regret.Learner, advance: Callable[[int], None]) -> None:
        """Open paths and add deals, until the ranges have nearly settled."""
        advance(_DEAL_EVERY)
        for steps in range(2 * _DEAL_EVERY, _MOST_STEPS + 1, _DEAL_EVERY):
            advance(_DEAL_EVERY)
            strategy = learner.average
            evaluation = self.play(strategy)[0]
            gain = regret.exploitability(learner.game, strategy, evaluation)
            is_nearly_settled = steps >= _FEWEST_STEPS and gain < _NEARLY_SETTLED
            worth_opening = self._worth_opening(strategy, evaluation)
            self.crowds.open(worth_opening)
            if len(self.crowds.paths) > len(strategy):
                learner.change_to(self._game())
                self.deal(learner.average, _FOLLOWING_SHARE, keep=0.5)
            elif is_nearly_settled:
                break
            else:
                self._deal(strategy, evaluation, _FOLLOWING_SHARE, keep=0.5)
        if not self._ahead:
            self.show(self._worth_showing(evaluation))
            learner.change_to(self._game())

    def _game(self) -> regret.Game:
        paths = self.crowds.paths
        start = np.array([np.full(169, 0.25 / len(path) ** 2) for path in paths])
        self._has_choice = np.array([self._tree.has_choice(path) for path in paths])
        free = self._has_choice.copy()
        start[~free] = 1
        for row, path in enumerate(paths):
            if path in self._fixed:
                start[row], free[row] = self._fixed[path], False
        players = np.array([path[-1] for path in paths])
        return regret.Game(lambda strategy: self.play(strategy)[0], players, start, free)

    def _worth_showing(self, evaluation: Evaluation) -> list[Path]:
        """For each player, all but the decisions at which going all in is worth the least."""
        stakes = (evaluation.reach * np.maximum(evaluation.gain, 0)).sum(axis=1)
        unshown, worthwhile = np.zeros(len(self._tree.turns)), []
        for row in np.argsort(stakes, kind="stable").tolist():
            if (path := self.crowds.paths[row]) not in self._shown:
                unshown[path[-1]] += stakes[row]
                if unshown[path[-1]] > _LEFT_UNSHOWN:
                    worthwhile.append(path)
        return worthwhile[-_MOST_SHOWN:]

    def _chances(self, strategy: Floats, evaluation: Evaluation) -> tuple[Floats, Floats]:
        """How often each sampled path goes all in. Then, for each player in it whose decision is
        shown, how often it does once that player has.
        """
        crowds = self.crowds
        all_in = np.maximum((evaluation.reach * ranges_of(strategy)).sum(axis=1), 1e-300)
        is_shown = np.array([path in self._shown for path in crowds.paths])
        once_in = np.minimum(all_in[crowds.given :, None] / all_in[crowds.prefixes], 1)
        return all_in[crowds.given :], once_in * is_shown[crowds.prefixes]

    def _worth_opening(self, strategy: Floats, evaluation: Evaluation) -> list[Path]:
        given, importance = self.crowds.given, self._chances(strategy, evaluation)[1].max(axis=1)
        # The next seat is taken to call about as often as the last, and at least now and then.
        further = np.maximum(strategy[given:] @ PRIOR, 0.1)
        rows = np.flatnonzero(importance * further > _WORTH_OPENING)
        return [self.crowds.paths[given + row] for row in rows]

    def _need(self, evaluation: Evaluation) -> Floats:
        """For each path, from 0 to 1: how many hands more deals could move to the other side."""
        crowds, need = self.crowds, np.ones(len(evaluation.gain))
        errors = crowds.estimates.standard_errors()[crowds.views[:, -1], None]
        close = np.count_nonzero(np.abs(evaluation.gain[crowds.given :]) < 1.5 * errors, axis=1)
        need[crowds.given :] = np.sqrt(np.minimum(close / _MANY_CLOSE, 1))
        return need

    def deal(
        self, strategy: Floats, share: float, *, keep: float, where_close: bool = False
    ) -> None:
        """Give each shown decision this share of its deals, and each pot behind it its part."""
        self._deal(strategy, self.play(strategy)[0], share, keep=keep, where_close=where_close)

    def _deal(
        self,
        strategy: Floats,
        evaluation: Evaluation,
        share: float,
        *,
        keep: float,
        where_close: bool = False,
    ) -> None:
        crowds, estimates, deals = self.crowds, self.crowds.estimates, share * self.deals
        all_in, once_in = self._chances(strategy, evaluation)
        if where_close:
            once_in *= self._need(evaluation)[crowds.prefixes]
        importance = once_in.max(axis=1)
        least = BATCH * ((share > _FOLLOWING_SHARE) | (estimates.pot_deals == 0))
        # A decision that is not shown only has to be right enough for those that lead to it.
        rough = np.maximum(0.3 * deals * importance, least)[:, None]
        is_last = np.arange(once_in.shape[1]) >= crowds.sizes[:, None] - 1
        # What a later caller changes varies less than a showdown does, and needs fewer deals.
        by_player = np.where(is_last, np.maximum(deals * once_in, rough), 0.5 * deals * once_in)
        view_deals = np.zeros(len(estimates.seat_of))
        view_deals[crowds.views] = by_player * self._has_choice[crowds.prefixes]
        holders = np.zeros(len(view_deals), np.int64)
        holders[crowds.views] = crowds.prefixes
        pot_deals = np.maximum(0.15 * deals * importance, least)
        if share > _FOLLOWING_SHARE and not self._ahead:
            pot_deals = np.maximum(pot_deals, share * DEALS_FOR_EQUITY * all_in)
        estimates.deal(ranges_of(strategy) * PRIOR, holders, view_deals, pot_deals, keep=keep)

    def shown(self, found: regret.Solution, tolerance: float) -> Solved:
        paths, (gain, reach) = self.crowds.paths, found.evaluation
        rows = [row for row, path in enumerate(paths) if path in self._shown]
        padded = np.full((len(rows), len(self._tree.turns)), -1)
        for at, row in enumerate(rows):
            padded[at, : len(paths[row])] = paths[row]
        return Solved(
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
    """Heads-up is cheap, and is held against published charts hand by hand, so it goes further."""
    return tolerance / 100 if len(game.tree.turns) == 2 else tolerance


def table_solver(
    game: PushFoldGame,
    fixed: Mapping[Path, Floats],
    wanted: Iterable[Path] = (),
    progress: Progress | None = None,
) -> Solver:
    """It shows every decision against up to two all-ins, and those that are `wanted` or fixed."""
    tree = game.tree
    forced = tuple(tree.posted.all_in)
    # However many seats posting has put all in, there is a push and a call behind them.
    calls = [call for push in tree.behind(forced) for call in (push, *tree.behind(push))]
    evaluator = StrategyEvaluator(tree, game.tabled_payoffs(progress))
    solver = Solver(Crowds(game, tree.paths), evaluator.play, (), fixed)
    solver.show([*tree.paths, forced, *calls, *fixed, *wanted])
    return solver


def solve_behind(
    game: PushFoldGame, ahead: Path, known: Mapping[Path, Floats], *, tolerance: float
) -> Solved:
    """The decisions of every seat that can be next to call `ahead`, given that they come up.

    `known` has the ranges that were shown already, those of `ahead` among them.
    """

    def reached(ranges: Floats, later: Later, rough: bool) -> tuple[Evaluation, Floats]:
        certain = PRIOR / (ranges @ PRIOR)[:, None]
        return Evaluation(np.zeros(ranges.shape), certain), later.mean[len(ahead) - 1]

    crowds = Crowds(game, [ahead[:size] for size in range(1, len(ahead) + 1)])
    solver = Solver(crowds, reached, ahead, known)
    solver.show(game.tree.behind(ahead))
    return solver.shown(solver.solve(tolerance, MAX_ITERATIONS, None), tolerance)
