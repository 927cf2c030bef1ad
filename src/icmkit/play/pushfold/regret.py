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

from icmkit.arrays import Bools, Floats, Ints, Progress

_CHECK_EVERY = 8
# The first gains swing widely, and would keep every later step short. So until this iteration the
# sum of squares decays. It must stop decaying, or the strategies can cycle.
_EARLY = 32
# A decision has settled when no hand's play there loses more than this many tolerances.
MAX_LOCAL_REGRET = 50
_PATIENCE = 200  # further iterations, once converged, for every decision to settle
# A gain is clear if it is over this many tolerances, and this share of the largest at its decision.
_CLEAR_TOLERANCES, _CLEAR_SHARE = 15, 0.002


class Evaluation(NamedTuple):
    """A strategy's consequences, as [decision, what the player knows]."""

    gain: Floats  # of yes over no, given that the decision is reached
    reach: Floats  # the chance that it is


class Game(NamedTuple):
    evaluate: Callable[[Floats], Evaluation]  # from the chance of yes at each decision
    players: Ints  # who makes each decision
    start: Floats
    free: Bools  # the other decisions stay as they start


class Solution(NamedTuple):
    """`local_regret` is the most that any hand loses at each decision, once it is reached."""

    strategy: Floats
    evaluation: Evaluation
    exploitability: float
    local_regret: Floats
    iterations: int

    def settled(self, tolerance: float) -> Bools:
        return self.local_regret <= MAX_LOCAL_REGRET * tolerance


def _regret(game: Game, strategy: Floats, evaluation: Evaluation) -> Floats:
    regret: Floats = np.maximum(evaluation.gain, 0) - strategy * evaluation.gain
    return np.where(game.free[:, None], regret, 0.0)


def _is_clear(game: Game, gain: Floats, tolerance: float) -> Bools:
    largest = np.abs(gain).max(axis=1, keepdims=True, initial=0)
    least = np.maximum(_CLEAR_SHARE * largest, _CLEAR_TOLERANCES * tolerance)
    clear: Bools = game.free[:, None] & (np.abs(gain) > least)
    return clear


def exploitability(game: Game, strategy: Floats, evaluation: Evaluation) -> float:
    """The most that any one player could gain by a best response at the free decisions."""
    regret = evaluation.reach * _regret(game, strategy, evaluation)
    return float(np.bincount(game.players, regret.sum(axis=1)).max(initial=0))


def solve(
    game: Game, *, tolerance: float, most_iterations: int, progress: Progress | None = None
) -> Solution:
    """The best strategy found, as soon as one is within the tolerance.

    A decision that never comes up can be wrong at no cost to the whole, but people will look at it.
    So it goes on, for a while, until each decision has also settled by itself, and no hand is
    played against a clear gain.
    """
    free = game.free[:, None]
    strategy, anchor, average = game.start, game.start, game.start.copy()
    last, squares = np.zeros((2, *strategy.shape))
    best: Solution | None = None
    converged_at = most_iterations

    def judged(candidate: Floats) -> Solution:
        evaluation = game.evaluate(candidate)
        local_regret = _regret(game, candidate, evaluation).max(axis=1)
        return Solution(
            candidate, evaluation, exploitability(game, candidate, evaluation), local_regret, step
        )

    def shortfall(one: Solution) -> tuple[float, int, int]:
        gain = one.evaluation.gain
        astray = _is_clear(game, gain, tolerance) & (one.strategy != (gain > 0))
        unsettled = int((~one.settled(tolerance)).sum())
        return max(one.exploitability - tolerance, 0), unsettled, int(astray.sum())

    for step in range(1, most_iterations + 1):
        gain = game.evaluate(strategy).gain
        squares = squares * (step / (step + 3) if step < _EARLY else 1) + (gain - last) ** 2
        move = np.divide(gain, np.sqrt(squares), np.zeros_like(gain), where=free & (squares > 0))
        anchor, last = np.clip(anchor + move, 0, 1), gain
        strategy = np.clip(anchor + move, 0, 1)
        average += (strategy - average) * (5 / (step + 4))  # weights grow as step^4
        if step % _CHECK_EVERY and step < most_iterations:
            continue
        found = judged(_tidied(average, strategy, free))
        if found.exploitability <= tolerance:
            converged_at = min(converged_at, step)
            gain = found.evaluation.gain
            clear = _is_clear(game, gain, tolerance)
            found = min(judged(np.where(clear, gain > 0, found.strategy)), found, key=shortfall)
        best = min(found, best or found, key=shortfall)
        if not any(shortfall(best)) or step >= converged_at + _PATIENCE:
            break
        if progress:
            progress(step, most_iterations)
    assert best is not None
    return best._replace(iterations=step)


def _tidied(average: Floats, latest: Floats, free: Bools) -> Floats:
    """Round to 0.1%. Where the latest play is pure and the average nearly so, make it pure."""
    settled = (latest % 1 == 0) & (np.abs(average - latest) < 0.03)
    return np.where(free, np.where(settled, latest, average.round(3)), average)
