"""A solver for games of yes-or-no decisions, where no player decides twice. It knows no poker.

It is optimistic gradient ascent, a no-regret method: each chance moves with its gain, and then as
far again, in the guess that the next gain will be the same. The better that guess has been, the
longer the step. Gains are given that the decision is reached, so rare decisions settle as fast as
common ones. With over two players nothing guarantees convergence, so it stops on `exploitability`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Floats, Ints, Progress

_CHECK_EVERY = 8
_EARLY = 32  # the wild first steps are partly forgotten; forgetting for ever can cycle
_SLIP, _PATIENCE = 50, 200  # in tolerances, and in iterations
_CLEAR = 0.01  # a gain this large, beside the largest at its decision, is no matter for mixing


class Appraisal(NamedTuple):
    """A strategy's consequences, as [decision, what the player knows]."""

    gain: Floats  # of yes over no, given that the decision is reached
    reach: Floats  # the chance that it is


class Game(NamedTuple):
    appraise: Callable[[Floats], Appraisal]  # from the chance of yes at each decision
    players: Ints  # who makes each decision
    start: Floats
    free: Bools  # the other decisions stay as they start


class Solution(NamedTuple):
    """`slips` is the most that each decision loses in any one case, given that it is reached."""

    strategy: Floats
    appraisal: Appraisal
    exploitability: float
    slips: Floats
    iterations: int

    def settled(self, tolerance: float) -> Bools:
        return self.slips <= _SLIP * tolerance


def _regret(game: Game, strategy: Floats, appraisal: Appraisal) -> Floats:
    regret: Floats = np.maximum(appraisal.gain, 0) - strategy * appraisal.gain
    return np.where(game.free[:, None], regret, 0.0)


def exploitability(game: Game, strategy: Floats, appraisal: Appraisal) -> float:
    """The most that any one player could gain by a best response at the free decisions."""
    regret = appraisal.reach * _regret(game, strategy, appraisal)
    return float(np.bincount(game.players, regret.sum(axis=1)).max(initial=0))


def solve(
    game: Game, *, tolerance: float, most_iterations: int, progress: Progress | None = None
) -> Solution:
    """The best strategy found, as soon as one is within the tolerance.

    A decision that never comes up can be wrong at no cost to the whole, but people will look at it.
    So it goes on, for a while, until each decision has also settled by itself.
    """
    free = game.free[:, None]
    strategy, anchor, average = game.start, game.start, game.start.copy()
    last, surprise = np.zeros((2, *strategy.shape))
    best: Solution | None = None
    converged_at = most_iterations

    def judged(candidate: Floats) -> Solution:
        appraisal = game.appraise(candidate)
        slips = _regret(game, candidate, appraisal).max(axis=1)
        return Solution(
            candidate, appraisal, exploitability(game, candidate, appraisal), slips, step
        )

    def shortfall(one: Solution) -> tuple[float, int]:
        return max(one.exploitability - tolerance, 0), int((~one.settled(tolerance)).sum())

    for step in range(1, most_iterations + 1):
        gain = game.appraise(strategy).gain
        surprise = surprise * (step / (step + 3) if step < _EARLY else 1) + (gain - last) ** 2
        move = np.divide(gain, np.sqrt(surprise), np.zeros_like(gain), where=free & (surprise > 0))
        anchor, last = np.clip(anchor + move, 0, 1), gain
        strategy = np.clip(anchor + move, 0, 1)
        average += (strategy - average) * (5 / (step + 4))  # weights grow as step^4
        if step % _CHECK_EVERY and step < most_iterations:
            continue
        found = judged(_tidied(average, strategy, free))
        if found.exploitability <= tolerance:
            converged_at = min(converged_at, step)
            gain = found.appraisal.gain
            clear = free & (np.abs(gain) > _CLEAR * np.abs(gain).max(axis=1, keepdims=True))
            found = min(judged(np.where(clear, gain > 0, found.strategy)), found, key=shortfall)
        best = min(found, best or found, key=shortfall)
        if not any(shortfall(best)) or step >= converged_at + _PATIENCE:
            break
        if progress:
            progress(step, most_iterations)
    assert best is not None
    return best._replace(iterations=step)


def _tidied(average: Floats, latest: Floats, free: Bools) -> Floats:
    """Tenths of a percent, without the traces that early iterations leave in an average."""
    settled = (latest % 1 == 0) & (np.abs(average - latest) < 0.03)
    return np.where(free, np.where(settled, latest, average.round(3)), average)
