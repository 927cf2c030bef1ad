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
# The range of an action that under this share of hands take changes too fast to be answered. So it
# is made up to that share from its own recent average, which forgets this much at each step. Such
# an action also costs a part of a margin more, so that its few hands give it up if they can.
THIN, _FORGETTING, _THIN_COST = np.float32(0.01), np.float32(0.03), 0.4
# Prices are searched for in this many rounds, from the last step's. A decision that comes up
# less often than `_WORTH_PRICING` has none.
_ROUNDS, _WORTH_PRICING = 8, 5e-4
GROUPS = 4  # of hands, by strength
_VECTOR = 32  # numbers that the compiled loops take at a time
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
    takers: Singles  # the recent average of the range that takes each action
    prices: Singles  # [action, group]
    groups: Singles  # [group, hand]: 1 for its members
    scales: Scales


def polish_from(flow: Flow, losses: Singles, groups: Singles, scales: Scales) -> Polish:
    """`losses` are in units of `scales.unit`."""
    strategy, takers = flow.strategy, flow.ranges.copy()
    weights, start, anchor = (strategy.copy() for _ in range(3))
    changes, squares = np.zeros((2, *strategy.shape), np.float32)
    prices = np.zeros((len(strategy), len(groups)), np.float32)
    return Polish(weights, start, anchor, losses, changes, squares, takers, prices, groups, scales)


def caution_at(iteration: int) -> np.float32:
    """Steps grow until they set off surprises. So smaller and smaller ones must be enough to check
    them, or the play would never come to rest.
    """
    return np.float32(min(max(iteration / 8, 2), 16))


@kernel
def polish(nodes: Ints, shape: Shape, flow: Flow, state: Polish, caution: np.float32) -> None:
    """One step at each of these decisions."""
    weights, start, anchor, losses, changes, squares, takers, prices, groups, scales = state
    hands, most = weights.shape[1], shape.choices.max()
    # One decision is worked on at a time, in rows that are padded to whole vectors.
    width = -(-hands // _VECTOR) * _VECTOR
    old, aimed, new = np.zeros((3, most, width), np.float32)
    work, members = np.zeros((3, width), np.float32), np.zeros((len(groups), width), np.float32)
    steps, held = np.zeros((2, width), np.float32)
    members[:, :hands] = groups
    stiffness = np.empty(most, np.float32)
    for node in nodes:
        actor, first, count = shape.actor[node], shape.first[node], shape.choices[node]
        free, scale = shape.free[first : first + count], np.float32(1 / scales.unit[node])
        for action in range(count):
            below = shape.rows[first + action, actor]
            if below >= 0:
                for hand in range(hands):
                    new[action, hand] = flow.values[below, hand] * scale
            else:
                for hand in range(hands):
                    new[action, hand] = np.float32(flow.means[first + action, actor]) * scale
        _update_losses(first, count, free, new, weights, losses, changes, work)
        for hand in range(hands):
            surprise = caution * work[0, hand]
            squares[node, hand] = squares[node, hand] * _MEMORY + surprise * surprise
            steps[hand] = _STEP / np.sqrt(np.float32(1) + squares[node, hand])

        margin = np.float32(scales.margin[node]) * scale
        for action in range(count):
            row, share = first + action, flow.share[first + action]
            thin = margin * np.float32(_THIN_COST * min(max(2 - share / THIN, 0.0), 1.0))
            stiffness[action] = _STIFFNESS * scales.stake[node] * scale / (share + 2 * SLIP)
            for hand in range(hands):
                takers[row, hand] += _FORGETTING * (flow.ranges[row, hand] - takers[row, hand])
            for hand in range(hands):
                old[action, hand] = anchor[row, hand]
                pull = _PULL * margin * (anchor[row, hand] - start[row, hand])
                cost = losses[row, hand] + thin + pull
                aimed[action, hand] = new[action, hand] = anchor[row, hand] - steps[hand] * cost
        if flow.reach[node] >= _WORTH_PRICING:
            before, own_prices = shape.held[node, actor], prices[first : first + count]
            for hand in range(hands):
                held[hand] = flow.ranges[before, hand]
            _find_prices(own_prices, stiffness, free, members, held, steps, old, aimed, new, work)
        else:
            _nearest_strategy(new, count, free, work)

        for action in range(count):
            for hand in range(hands):
                anchor[first + action, hand] = new[action, hand]
                new[action, hand] += new[action, hand] - old[action, hand]
        _nearest_strategy(new, count, free, work)
        for action in range(count):
            for hand in range(hands if free[action] else 0):
                weights[first + action, hand] = new[action, hand]


@kernel
def _update_losses(
    first: int,
    count: int,
    free: Bools,
    values: Singles,
    weights: Singles,
    losses: Singles,
    changes: Singles,
    work: Singles,
) -> None:
    """From a decision's `values`, as [action, hand]. Each hand's surprise is left in `work[0]`."""
    hands = weights.shape[1]
    for hand in range(hands):
        work[0, hand], work[1, hand], work[2, hand] = -_FAR, -_FAR, _FAR
    for action in range(count):
        for hand in range(hands if free[action] else 0):
            work[0, hand] = max(work[0, hand], values[action, hand])
    for action in range(count):
        row = first + action
        for hand in range(hands if free[action] else 0):
            loss = work[0, hand] - values[action, hand]
            change = loss - losses[row, hand]
            # A steady drift is no surprise.
            values[action, hand] = change - changes[row, hand]
            losses[row, hand], changes[row, hand] = loss, change
        for hand in range(hands if free[action] else 0):
            # An action that a hand neither takes nor should take cannot surprise it.
            counts = (losses[row, hand] == 0) | (weights[row, hand] > 0)
            work[1, hand] = max(work[1, hand], values[action, hand] if counts else -_FAR)
            work[2, hand] = min(work[2, hand], values[action, hand] if counts else _FAR)
    for hand in range(hands):
        work[0, hand] = work[1, hand] - work[2, hand]


@kernel
def _find_prices(
    prices: Singles,
    stiffness: Singles,
    free: Bools,
    members: Singles,
    held: Singles,
    steps: Singles,
    old: Singles,
    aimed: Singles,
    new: Singles,
    work: Singles,
) -> None:
    """Fill `new` with the strategy that the prices leave of a step from `old` towards `aimed`.

    Each price should be its action's stiffness times the share of the range that its group moves
    there. They get nearer to that by damped Newton steps.
    """
    count, width = len(prices), len(held)
    least_response = np.float32(0.005) * steps.sum() / np.float32(width)
    for turn in range(_ROUNDS):
        for action in range(count):
            a, b, c, d = prices[action, 0], prices[action, 1], prices[action, 2], prices[action, 3]
            for hand in range(width):
                price = a * members[0, hand] + b * members[1, hand]
                price += c * members[2, hand] + d * members[3, hand]
                new[action, hand] = aimed[action, hand] - steps[hand] * price
        _nearest_strategy(new, count, free, work)
        # The first rounds look for the prices boldly, and the later ones settle them.
        boldness = np.float32(0.7 if turn < _ROUNDS // 2 else 0.28)
        for action in range(count):
            for hand in range(width):
                now, was = new[action, hand], old[action, hand]
                work[0, hand] = held[hand] * (now - was)
                # Only hands that are mixed, or on the move, answer a change of price.
                answers = (now + was > 0) & (now + was < 2)
                work[1, hand] = held[hand] * steps[hand] * np.float32(answers)
            for group in range(GROUPS):
                moved, response = np.float32(0), least_response
                for hand in range(width):
                    moved += members[group, hand] * work[0, hand]
                    response += members[group, hand] * work[1, hand]
                gap = stiffness[action] * moved - prices[action, group]
                prices[action, group] += boldness * gap / (1 + stiffness[action] * response)


@kernel
def _nearest_strategy(points: Singles, count: int, free: Bools, work: Singles) -> None:
    """In place, for each hand: take one amount off every action, so that what is left sums to 1."""
    hands, zero = points.shape[1], np.float32(0)
    for hand in range(hands):
        work[0, hand] = -_FAR
    # Each round takes off the amount that would do if every action that is left stayed above zero.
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
