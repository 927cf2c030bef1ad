"""A solver for games of yes-or-no decisions, where no player decides twice. It knows no poker.

It is optimistic gradient ascent with AdaGrad-like steps (after Rakhlin and Sridharan). For each
chance of "yes", with g its gain at this iteration:

    step = g / sqrt(sum of (g - the g before)^2, over the iterations so far)
    anchor += step;  strategy = anchor + step;  both clipped to [0, 1]

The second step guesses that the next gain will be the same, which damps cycling. Gains are
conditional on reaching the decision, so rare decisions settle as fast as common ones. With over two
players nothing guarantees convergence, so it stops on the measured `exploitability`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints, Progress

_CHECK_EVERY = 8
# The first gains swing widely, and would keep every later step short. So until this iteration the
# sum of squares decays. It must stop decaying, or the strategies can cycle.
_EARLY = 32
# A decision has settled when no hand's play there loses more than this many tolerances.
MAX_LOCAL_REGRET = 50
# After the solve has converged, it waits up to `_PATIENCE` more iterations for every decision to
# settle. In a game of many decisions some hand is always still moving, so once the decisions have
# settled it waits only `_LESS_PATIENCE` for the single hands.
_PATIENCE, _LESS_PATIENCE, _MANY_DECISIONS = 200, 24, 260
# A gain is clear if it is over this many tolerances, and this share of the largest at its decision.
_CLEAR_TOLERANCES, _CLEAR_SHARE = 15, 0.002


class Evaluation(NamedTuple):
    """A strategy's consequences, as [decision, what the player knows]."""

    gain: Floats  # of yes over no, given that the decision is reached
    reach: Floats  # the chance that it is


class YesNoGame(NamedTuple):
    evaluate: Callable[[Floats], Evaluation]  # from the chance of yes at each decision
    players: Ints  # who makes each decision
    start: Floats
    free: Bools  # the other decisions stay as they start
    # A quicker way to the gains, for the steps. It need be right only near the last evaluation.
    estimate: Callable[[Floats], Floats] | None = None


class Solution(NamedTuple):
    """`local_regret` is the most that any hand loses at each decision, once it is reached."""

    strategy: Floats
    evaluation: Evaluation
    exploitability: float
    local_regret: Floats
    iterations: int

    def settled(self, tolerance: float) -> Bools:
        return self.local_regret <= MAX_LOCAL_REGRET * tolerance


def _regret(game: YesNoGame, strategy: Floats, evaluation: Evaluation) -> Floats:
    regret: Floats = np.maximum(evaluation.gain, 0) - strategy * evaluation.gain
    return np.where(game.free[:, None], regret, 0.0)


def _is_clear(game: YesNoGame, gain: Floats, tolerance: float) -> Bools:
    largest = np.abs(gain).max(axis=1, keepdims=True, initial=0)
    least = np.maximum(_CLEAR_SHARE * largest, _CLEAR_TOLERANCES * tolerance)
    clear: Bools = game.free[:, None] & (np.abs(gain) > least)
    return clear


def exploitability(game: YesNoGame, strategy: Floats, evaluation: Evaluation) -> float:
    """The most that any one player could gain by a best response at the free decisions."""
    regret = evaluation.reach * _regret(game, strategy, evaluation)
    return float(np.bincount(game.players, regret.sum(axis=1)).max(initial=0))


class Learner:
    """The iteration itself. Its game may gain decisions, or change its values, between steps."""

    def __init__(self, game: YesNoGame) -> None:
        self.steps = 0
        self.strategy = self.average = self._anchor = np.zeros((0, game.start.shape[1]))
        self._last = self._squares = self.strategy
        self.change_to(game)

    def change_to(self, game: YesNoGame) -> None:
        """The game's first decisions must be those that were there before."""
        self.game, new = game, game.start[len(self.strategy) :]
        self.strategy, self.average, self._anchor = (
            np.vstack([old, new]) for old in (self.strategy, self.average, self._anchor)
        )
        self._last, self._squares = (
            np.vstack([old, 0 * new]) for old in (self._last, self._squares)
        )

    def step(self) -> None:
        self.steps += 1
        step, estimate = self.steps, self.game.estimate
        gain = estimate(self.strategy) if estimate else self.game.evaluate(self.strategy).gain
        decay = step / (step + 3) if step < _EARLY else 1
        self._squares = squares = self._squares * decay + (gain - self._last) ** 2
        moves = self.game.free[:, None] & (squares > 0)
        move = np.divide(gain, np.sqrt(squares), np.zeros_like(gain), where=moves)
        self._anchor, self._last = np.clip(self._anchor + move, 0, 1), gain
        self.strategy = np.clip(self._anchor + move, 0, 1)
        self.average += (self.strategy - self.average) * (5 / (step + 4))  # weights grow as step^4

    def tidied(self) -> Floats:
        """The average strategy, rounded to 0.1%.

        A hand is made pure if its latest play is pure and its average is nearly the same.
        """
        average, latest = self.average, self.strategy
        settled = (latest % 1 == 0) & (np.abs(average - latest) < 0.03)
        return np.where(
            self.game.free[:, None], np.where(settled, latest, average.round(3)), average
        )


def solve(
    learner: Learner, *, tolerance: float, most_iterations: int, progress: Progress | None = None
) -> Solution:
    """The best strategy found, as soon as one is within the tolerance.

    A decision that never comes up can be wrong at no cost to the whole, but people will look at it.
    So it goes on, for a while, until each decision has also settled by itself, and no hand is
    played against a clear gain.
    """
    game, converged_at = learner.game, most_iterations
    best: Solution | None = None

    def judged(candidate: Floats) -> Solution:
        evaluation = game.evaluate(candidate)
        local_regret = _regret(game, candidate, evaluation).max(axis=1)
        gain = exploitability(game, candidate, evaluation)
        return Solution(candidate, evaluation, gain, local_regret, learner.steps)

    def shortfall(solution: Solution) -> tuple[float, int, int]:
        gain = solution.evaluation.gain
        against_clear_gain = _is_clear(game, gain, tolerance) & (solution.strategy != (gain > 0))
        unsettled = int((~solution.settled(tolerance)).sum())
        return max(solution.exploitability - tolerance, 0), unsettled, int(against_clear_gain.sum())

    while True:
        for _ in range(min(_CHECK_EVERY, most_iterations - learner.steps)):
            learner.step()
        found = judged(learner.tidied())
        if found.exploitability <= tolerance:
            converged_at = min(converged_at, learner.steps)
            gain = found.evaluation.gain
            clear = _is_clear(game, gain, tolerance)
            found = min(judged(np.where(clear, gain > 0, found.strategy)), found, key=shortfall)
        best = min(found, best or found, key=shortfall)
        is_hurried = len(game.start) > _MANY_DECISIONS and best.settled(tolerance).all()
        patience = _LESS_PATIENCE if is_hurried else _PATIENCE
        last_step = min(converged_at + patience, most_iterations)
        if not any(shortfall(best)) or learner.steps >= last_step:
            return best._replace(iterations=learner.steps)
        if progress:
            progress(learner.steps, most_iterations)
