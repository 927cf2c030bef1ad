"""The second stage of a solve, which settles each hand's play at each decision.

Regret minimisation soon gets the whole table near an equilibrium, but its average lets go of a
losing action only slowly. So it hands over to optimistic gradient ascent, as in `pushfold.regret`,
whose latest play is the answer and has exact zeros. Its values are conditional, so a rare decision
settles as fast as a common one. For each hand, with losses counted in margins:

    step     = STEP / sqrt(1 + 4 x the recent squared changes in its values)
    gradient = -loss - PULL x (anchor - the play that it started from)
    anchor   = the nearest strategy to anchor + step x gradient
    play     = the nearest strategy to anchor + step x gradient, from the new anchor

The pull damps the slow cycles between players. At rest it costs a hand less than one margin.
"""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Floats, Ints, Singles
from icmkit.icm.compiled import kernel
from icmkit.play.preflop.passes import SLIP, Flow, Shape

_STEP, _PULL, _MEMORY = np.float32(0.1), np.float32(0.5), np.float32(0.985)
# An action that hardly any hand takes is worth this many margins less. Its few hands then give it
# up, rather than leave a range that is too thin to learn or to answer.
_THIN_COST = 0.4
_FAR = np.float32(1e9)


class Polish(NamedTuple):
    """Rows are actions, except in `squares`. `weights` is the play, as `passes.descend` takes it."""

    weights: Singles
    start: Singles
    anchor: Singles
    last_losses: Singles
    mean_losses: Singles
    squares: Singles  # [node, hand]
    margins: Floats  # by node, for the player to act


def polish_from(strategy: Singles, losses: Singles, margins: Floats) -> Polish:
    copies = (strategy.copy() for _ in range(3))
    return Polish(*copies, losses.copy(), losses.copy(), np.zeros_like(strategy), margins)


@kernel
def _nearest_strategy(points: Singles, count: int, free: Bools, work: Singles) -> None:
    """In place, for each hand: take one amount off every action, so that what is left sums to 1."""
    hands, zero = points.shape[1], np.float32(0)
    for hand in range(hands):
        work[0, hand] = -_FAR
    for _ in range(count):
        for hand in range(hands):
            work[1, hand], work[2, hand] = -1, 0
        for action in range(count):
            for hand in range(hands if free[action] else 0):
                is_left = np.float32(points[action, hand] > work[0, hand])
                work[1, hand] += is_left * points[action, hand]
                work[2, hand] += is_left
        for hand in range(hands):
            work[0, hand] = work[1, hand] / work[2, hand]
    for action in range(count):
        for hand in range(hands):
            points[action, hand] = max(points[action, hand] - work[0, hand], zero)


@kernel
def polish(nodes: Ints, shape: Shape, flow: Flow, state: Polish) -> None:
    weights, start, anchor, last_losses, mean_losses, squares, margins = state
    hands, most = weights.shape[1], shape.choices.max()
    losses, moves, points = np.empty((3, most, hands), np.float32)
    work = np.empty((3, hands), np.float32)
    for node in nodes:
        actor, first, count = shape.actor[node], shape.first[node], shape.choices[node]
        free, scale = shape.free[first : first + count], np.float32(1 / margins[node])
        for hand in range(hands):
            work[0, hand], work[1, hand], work[2, hand] = -_FAR, -_FAR, _FAR
        for action in range(count):
            below, mean = shape.rows[first + action, actor], flow.means[first + action, actor]
            for hand in range(hands):
                value = flow.values[max(below, 0), hand] if below >= 0 else np.float32(mean)
                losses[action, hand] = value * scale
            for hand in range(hands if free[action] else 0):
                work[0, hand] = max(work[0, hand], losses[action, hand])
        # Only changes among the actions that a hand takes, or should take, shorten its step.
        for action in range(count):
            row = first + action
            for hand in range(hands if free[action] else 0):
                loss = work[0, hand] - losses[action, hand]
                change, counts = loss - last_losses[row, hand], (loss == 0) | (weights[row, hand] > 0)
                work[1, hand] = max(work[1, hand], change if counts else -_FAR)
                work[2, hand] = min(work[2, hand], change if counts else _FAR)
                losses[action, hand] = last_losses[row, hand] = loss
                mean_losses[row, hand] += (loss - mean_losses[row, hand]) * np.float32(0.1)
        for hand in range(hands):
            spread = work[1, hand] - work[2, hand]
            squares[node, hand] = squares[node, hand] * _MEMORY + spread * spread
            work[0, hand] = _STEP / np.sqrt(np.float32(1) + np.float32(4) * squares[node, hand])
        for action in range(count):
            row = first + action
            thin = np.float32(_THIN_COST * min(max(1.5 - flow.share[row] / (2 * SLIP), 0.0), 1.0))
            for hand in range(hands):
                pull = _PULL * (anchor[row, hand] - start[row, hand])
                moves[action, hand] = work[0, hand] * (losses[action, hand] + thin + pull)
                points[action, hand] = anchor[row, hand] - moves[action, hand]
        _nearest_strategy(points, count, free, work)
        for action in range(count):
            for hand in range(hands):
                anchor[first + action, hand] = points[action, hand]
                points[action, hand] -= moves[action, hand]
        _nearest_strategy(points, count, free, work)
        for action in range(count):
            row = first + action
            for hand in range(hands if free[action] else 0):
                played = points[action, hand]
                weights[row, hand] = played if played > 0 else -mean_losses[row, hand]
