"""The second stage of a solve, which settles each hand's play at each decision.

Regret minimisation soon gets the whole table near an equilibrium, but its average lets go of a
losing action only slowly. So it hands over to optimistic gradient ascent, as in `pushfold.regret`,
whose latest play is the answer and has exact zeros. For each hand at each step:

    step   = STEP / sqrt(1 + the recent squares of caution x the surprises in its losses)
    cost   = loss + PULL x margin x (anchor - the play that polishing started from) + price
    anchor = the nearest strategy to anchor - step x cost
    play   = the nearest strategy to the anchor, moved as far again

The pull damps slow cycles between the players, and at rest costs a hand less than one margin.

The prices are what allow long steps. The other players' values hang steeply on how many strong,
middling and weak hands take an action, and hardly at all on which of them do. So each group of
hands pays a price for each action that rises with the share that the step would move there. Hands
then trade places freely, while the shares move only a little at a time.
"""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Floats, Ints, Singles
from icmkit.icm.compiled import kernel
from icmkit.play.preflop.passes import SLIP, Flow, Shape

# These were chosen by trial, on tables of two to nine seats.
_STEP, _PULL, _MEMORY, _STIFFNESS = np.float32(0.2), np.float32(0.25), np.float32(0.88), 0.8
# An action that hardly any hand takes costs this share of a margin more. Its few hands then give it
# up, rather than leave a range that is too thin to learn or to answer.
_THIN_COST = 0.1
# Prices are searched for in this many rounds, from the last step's. A decision that comes up
# less often than `_WORTH_PRICING` has none.
_ROUNDS, _WORTH_PRICING = 8, 5e-4
_FAR = np.float32(1e9)


class Scales(NamedTuple):
    """By node, for the player to act, in the unit of the values."""

    unit: Floats  # the smallest of that player's margins
    margin: Floats  # the loss that is too small to matter there
    stake: Floats  # the most that can be lost


class Polish(NamedTuple):
    """Rows are actions, except in `squares`, where they are nodes. `weights` is the play."""

    weights: Singles
    start: Singles
    anchor: Singles
    losses: Singles
    changes: Singles  # in the losses, at the last step
    squares: Singles
    prices: Singles  # [action, group]
    groups: Singles  # [group, hand]: 1 for its members
    scales: Scales


def polish_from(strategy: Singles, losses: Singles, groups: Singles, scales: Scales) -> Polish:
    """`losses` are in units of `scales.unit`."""
    weights, start, anchor = (strategy.copy() for _ in range(3))
    changes, squares = np.zeros((2, *strategy.shape), np.float32)
    prices = np.zeros((len(strategy), len(groups)), np.float32)
    return Polish(weights, start, anchor, losses, changes, squares, prices, groups, scales)


def caution_at(iteration: int) -> np.float32:
    """Steps grow until they set off surprises. So smaller and smaller ones must be enough to check
    them, or the play would never come to rest.
    """
    return np.float32(min(max(iteration / 8, 2), 16))


@kernel
def polish(nodes: Ints, shape: Shape, flow: Flow, state: Polish, caution: np.float32) -> None:
    hands, most = state.weights.shape[1], shape.choices.max()
    costs, points = np.empty((2, most, hands), np.float32)
    work, steps = np.empty((3, hands), np.float32), np.empty(hands, np.float32)
    weights, anchor, losses, start = state.weights, state.anchor, state.losses, state.start
    for node in nodes:
        first, count = shape.first[node], shape.choices[node]
        free, margin = shape.free[first : first + count], state.scales.margin[node]
        _measure(node, shape, flow, state, caution, costs, work, steps)
        margin_in_units = np.float32(margin / state.scales.unit[node])
        pull = _PULL * margin_in_units
        for action in range(count):
            row = first + action
            thinness = min(max(1.5 - flow.share[row] / (2 * SLIP), 0.0), 1.0)
            thin = np.float32(_THIN_COST * thinness) * margin_in_units
            for hand in range(hands):
                drift = anchor[row, hand] - start[row, hand]
                costs[action, hand] = losses[row, hand] + thin + pull * drift

        before = shape.held[node, shape.actor[node]]
        is_priced = flow.reach[node] >= _WORTH_PRICING
        rounds = _ROUNDS if is_priced else 1
        for turn in range(rounds):
            for action in range(count):
                _step(first + action, action, state, is_priced, costs, steps, points)
            _nearest_strategy(points, count, free, work)
            # The first rounds look for the prices boldly, and the later ones settle them.
            boldness = np.float32(0.7 if turn < rounds // 2 else 0.28)
            for action in range(count if is_priced else 0):
                row = first + action
                stake = state.scales.stake[node] / state.scales.unit[node]
                stiffness = np.float32(_STIFFNESS * stake / (flow.share[row] + 2 * SLIP))
                _reprice(row, action, before, flow, state, stiffness, boldness, steps, points, work)

        for action in range(count):
            for hand in range(hands):
                moved = points[action, hand] - anchor[first + action, hand]
                anchor[first + action, hand] = points[action, hand]
                points[action, hand] += moved
        _nearest_strategy(points, count, free, work)
        for action in range(count):
            for hand in range(hands if free[action] else 0):
                weights[first + action, hand] = points[action, hand]


@kernel
def _measure(
    node: int,
    shape: Shape,
    flow: Flow,
    state: Polish,
    caution: np.float32,
    values: Singles,
    work: Singles,
    steps: Singles,
) -> None:
    """Bring a decision's losses up to date, and fill in each hand's step."""
    actor, first, count = shape.actor[node], shape.first[node], shape.choices[node]
    hands, scale = len(steps), np.float32(1 / state.scales.unit[node])
    weights, losses, changes, squares = state.weights, state.losses, state.changes, state.squares
    for hand in range(hands):
        work[0, hand], work[1, hand], work[2, hand] = -_FAR, -_FAR, _FAR
    for action in range(count):
        below, mean = shape.rows[first + action, actor], flow.means[first + action, actor]
        if below >= 0:
            for hand in range(hands):
                values[action, hand] = flow.values[below, hand] * scale
        else:
            values[action] = np.float32(mean) * scale
        for hand in range(hands if shape.free[first + action] else 0):
            work[0, hand] = max(work[0, hand], values[action, hand])
    for action in range(count):
        row = first + action
        for hand in range(hands if shape.free[row] else 0):
            loss = work[0, hand] - values[action, hand]
            change = loss - losses[row, hand]
            # A steady drift is no surprise, and neither is one in an action that is out of the race.
            surprise, counts = change - changes[row, hand], (loss == 0) | (weights[row, hand] > 0)
            work[1, hand] = max(work[1, hand], surprise if counts else -_FAR)
            work[2, hand] = min(work[2, hand], surprise if counts else _FAR)
            losses[row, hand], changes[row, hand] = loss, change
    for hand in range(hands):
        spread = caution * (work[1, hand] - work[2, hand])
        squares[node, hand] = squares[node, hand] * _MEMORY + spread * spread
        steps[hand] = _STEP / np.sqrt(np.float32(1) + squares[node, hand])


@kernel
def _step(
    row: int,
    action: int,
    state: Polish,
    is_priced: bool,
    costs: Singles,
    steps: Singles,
    points: Singles,
) -> None:
    anchor, groups = state.anchor, state.groups
    for hand in range(len(steps)):
        points[action, hand] = anchor[row, hand] - steps[hand] * costs[action, hand]
    for group in range(len(groups) if is_priced else 0):
        price = state.prices[row, group]
        for hand in range(len(steps)):
            points[action, hand] -= steps[hand] * price * groups[group, hand]


@kernel
def _reprice(
    row: int,
    action: int,
    before: int,
    flow: Flow,
    state: Polish,
    stiffness: np.float32,
    boldness: np.float32,
    steps: Singles,
    points: Singles,
    work: Singles,
) -> None:
    """A damped Newton step towards: price = stiffness x the share of the range that moves there."""
    anchor, groups, ranges, hands = state.anchor, state.groups, flow.ranges, len(steps)
    least = np.float32(0)
    for hand in range(hands):
        now, was = points[action, hand], anchor[row, hand]
        work[0, hand] = ranges[before, hand] * (now - was)
        # Only hands that are mixed, or on the move, answer a change of price.
        answers = ((now > 0) | (was > 0)) & ((now < 1) | (was < 1))
        work[1, hand] = ranges[before, hand] * steps[hand] * np.float32(answers)
        least += steps[hand]
    least *= np.float32(0.005 / hands)
    for group in range(len(groups)):
        moved, response = np.float32(0), least
        for hand in range(hands):
            moved += groups[group, hand] * work[0, hand]
            response += groups[group, hand] * work[1, hand]
        gap = stiffness * moved - state.prices[row, group]
        state.prices[row, group] += boldness * gap / (np.float32(1) + stiffness * response)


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
