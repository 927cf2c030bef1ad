"""The second stage of a solve, which settles each hand's play at each decision.

Regret minimisation soon gets the whole table near an equilibrium, but its average lets go of a
losing action only slowly. So it hands over to optimistic gradient ascent, as in `pushfold.regret`,
whose latest play is the answer and has exact zeros. For each hand at each step:

    step   = STEP / sqrt(1 + the recent squares of caution x the surprises in its losses)
    pull   = PULL x margin x (anchor - the play that polishing started from)
    cost   = loss + pull + price + a charge if the action is thin
    anchor = the nearest strategy to anchor - step x cost
    play   = the nearest strategy to the anchor, moved as far again

A surprise is the part of a change in a hand's losses that the last change did not predict. The pull
damps slow cycles between the players. Once the play is at rest, it costs a hand under one margin.

The prices are what allow long steps. The other players' values hang steeply on how many strong,
middling and weak hands take an action, and hardly at all on which of them do. So each group of
hands pays a price for each action that rises with the share that the step would move there. Hands
then trade places freely, while the shares move only a little at a time.

The kernels take the hands in blocks, each as long as a row of `bucket_rows`. Plain loops over 169
hands took five times as long, as they spent most of their time starting and stopping.
"""

from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.holdem.buckets import BUCKETS
from icmkit.icm.compiled import HAS_NUMBA, kernel
from icmkit.solvers.raises.bucket_rows import (
    filled,
    in_blocks,
    larger,
    load,
    smaller,
    square_root,
    store,
    total,
    where_positive,
    zero_rows,
)
from icmkit.solvers.raises.passes import SLIP, Flow, TreeShape

if HAS_NUMBA:
    import icmkit.solvers.raises.bucket_vectors  # noqa: F401

# These were chosen by trial, on tables of two to nine seats.
_STEP, _PULL, _MEMORY, _STIFFNESS = np.float32(0.2), np.float32(0.25), np.float32(0.88), 0.8
# If less than the share `THIN` of hands takes an action, its range changes too fast for the others
# to answer. So it is topped up to that share from its own recent average, which forgets the share
# `_FORGETTING` at each step. Such an action is also charged `_THIN_COST` of a margin, so that its
# few hands give it up if they can. The charge fades to nothing at twice `THIN`.
THIN, _FORGETTING, _THIN_COST = np.float32(0.01), np.float32(0.03), 0.4
# Prices are searched for in this many rounds, from the last step's. A decision that comes up
# less often than `_WORTH_PRICING` has none.
_ROUNDS, _WORTH_PRICING = 8, 5e-4
GROUPS = 4  # of hands, by strength
_FAR = np.float32(1e9)


class Scales(NamedTuple):
    """By node, for the player to act, in the unit of the values."""

    unit: Floats  # the smallest of that player's margins
    margin: Floats  # the loss that is too small to matter there
    stake: Floats  # the most that can be lost


class Polish(NamedTuple):
    """Rows are actions, except in `squares`, where they are nodes. `weights` is the play.

    The hands are padded to whole blocks, except in `weights` and `takers`, which others read.
    """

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
    weights, takers = flow.strategy.copy(), flow.ranges.copy()
    start, anchor, losses, groups = map(in_blocks, (weights, weights, losses, groups))
    changes, squares = (in_blocks(np.zeros_like(weights)) for _ in range(2))
    prices = np.zeros((len(weights), len(groups)), np.float32)
    return Polish(weights, start, anchor, losses, changes, squares, takers, prices, groups, scales)


def caution_at(iteration: int) -> np.float32:
    """How strongly a surprise shortens the steps. It grows as polishing goes on.

    Steps lengthen until they cause surprises. Unless ever smaller surprises were enough to shorten
    them again, the play would never come to rest.
    """
    return np.float32(min(max(iteration / 8, 2), 16))


class _Work(NamedTuple):
    """Working space for the decision in hand. It holds only the actions that are not fixed."""

    rows: Ints  # by action: its row in the state
    stiffness: Singles  # by action: what its price would be if the whole range moved there
    values: Singles  # [action, hand], like the next three
    played: Singles
    aimed: Singles  # where the step would lead if there were no prices and no bounds
    new: Singles
    steps: Singles  # by hand, like the next
    held: Singles


@kernel
def polish(nodes: Ints, shape: TreeShape, flow: Flow, state: Polish, caution: np.float32) -> None:
    """One step at each of these decisions."""
    weights, start, anchor, losses = state.weights, state.start, state.anchor, state.losses
    takers, scales = state.takers, state.scales
    hands, blocks, most = weights.shape[1], anchor.shape[1] // BUCKETS, shape.choices.max()
    by_action = zero_rows(4 * most * blocks).reshape(4, most, -1)
    values, played, aimed, new = by_action[0], by_action[1], by_action[2], by_action[3]
    steps, held = zero_rows(blocks).ravel(), zero_rows(blocks).ravel()
    rows, stiffness = np.empty(most, np.int64), np.empty(most, np.float32)
    work = _Work(rows, stiffness, values, played, aimed, new, steps, held)
    for node in nodes:
        actor, scale, count = shape.actor[node], np.float32(1 / scales.unit[node]), 0
        for row in range(shape.first[node], shape.first[node] + shape.choices[node]):
            for hand in range(hands):
                takers[row, hand] += _FORGETTING * (flow.ranges[row, hand] - takers[row, hand])
            if not shape.free[row]:
                continue
            below = shape.rows[row, actor]
            if below >= 0:
                for hand in range(hands):
                    values[count, hand] = flow.values[below, hand] * scale
            else:
                for block in range(blocks):
                    store(values, count * blocks + block, filled(flow.means[row, actor] * scale))
            for hand in range(hands):
                played[count, hand] = weights[row, hand]
            rows[count] = row
            count += 1
        if count == 0:
            continue
        _update_losses(node, count, state, work, caution)

        margin = np.float32(scales.margin[node]) * scale
        for action in range(count):
            row = rows[action]
            share = flow.share[row]
            thin = margin * np.float32(_THIN_COST * min(max(2 - share / THIN, 0.0), 1.0))
            stiffness[action] = _STIFFNESS * scales.stake[node] * scale / (share + 2 * SLIP)
            for block in range(blocks):
                was = load(anchor, row * blocks + block)
                pull = _PULL * margin * (was - load(start, row * blocks + block))
                cost = load(losses, row * blocks + block) + thin + pull
                store(aimed, action * blocks + block, was - load(steps, block) * cost)
        if flow.reach[node] >= _WORTH_PRICING:
            before = shape.held[node, actor]
            for hand in range(hands):
                held[hand] = flow.ranges[before, hand]
            _find_prices(count, state, work)
        else:
            _nearest_strategy(aimed, count, new)

        for action in range(count):
            for block in range(blocks):
                at, own = rows[action] * blocks + block, action * blocks + block
                store(aimed, own, 2.0 * load(new, own) - load(anchor, at))
                store(anchor, at, load(new, own))
        _nearest_strategy(aimed, count, new)
        for action in range(count):
            row = rows[action]
            for hand in range(hands):
                weights[row, hand] = new[action, hand]


@kernel
def _update_losses(node: int, count: int, state: Polish, work: _Work, caution: np.float32) -> None:
    """Update each hand's losses from the decision's values, and set the length of its step."""
    blocks = len(work.steps) // BUCKETS
    for block in range(blocks):
        best, highest, lowest = filled(-_FAR), filled(-_FAR), filled(_FAR)
        for action in range(count):
            best = larger(best, load(work.values, action * blocks + block))
        for action in range(count):
            at, own = work.rows[action] * blocks + block, action * blocks + block
            loss = best - load(work.values, own)
            change = loss - load(state.losses, at)
            # A steady drift is no surprise.
            surprise = change - load(state.changes, at)
            store(state.losses, at, loss)
            store(state.changes, at, change)
            # An action that a hand neither takes nor should take cannot surprise it.
            counts = where_positive(loss, load(work.played, own), filled(1.0))
            highest = where_positive(counts, larger(highest, surprise), highest)
            lowest = where_positive(counts, smaller(lowest, surprise), lowest)
        spread = caution * (highest - lowest)
        squares = load(state.squares, node * blocks + block) * _MEMORY + spread * spread
        store(state.squares, node * blocks + block, squares)
        store(work.steps, block, _STEP / square_root(1.0 + squares))


@kernel
def _find_prices(count: int, state: Polish, work: _Work) -> None:
    """Fill `work.new` with the strategy that the prices leave of the step towards `work.aimed`.

    Each price should be its action's stiffness times the share of the range that its group moves
    there. They get nearer to that by damped Newton steps.
    """
    prices, members, blocks = state.prices, state.groups, len(work.steps) // BUCKETS
    least_response = np.float32(0.005) * work.steps.sum() / np.float32(len(work.steps))
    for turn in range(_ROUNDS):
        for action in range(count):
            for block in range(blocks):
                price, own = filled(0.0), action * blocks + block
                for group in range(GROUPS):
                    price += prices[work.rows[action], group] * load(
                        members, group * blocks + block
                    )
                store(work.new, own, load(work.aimed, own) - load(work.steps, block) * price)
        _nearest_strategy(work.new, count, work.new)
        # The first rounds look for the prices boldly, and the later ones settle them.
        boldness = np.float32(0.7 if turn < _ROUNDS // 2 else 0.28)
        for action in range(count):
            row, stiffness = work.rows[action], work.stiffness[action]
            for group in range(GROUPS):
                moved, response = filled(0.0), filled(0.0)
                for block in range(blocks):
                    now = load(work.new, action * blocks + block)
                    was = load(state.anchor, row * blocks + block)
                    held = load(work.held, block) * load(members, group * blocks + block)
                    moved += held * (now - was)
                    # Only hands that are mixed, or on the move, answer a change of price.
                    answers = (now + was) * (2.0 - (now + was))
                    response += where_positive(answers, held * load(work.steps, block), filled(0.0))
                gap = stiffness * total(moved) - prices[row, group]
                damping = np.float32(1) + stiffness * (least_response + total(response))
                prices[row, group] += boldness * gap / damping


@kernel
def _nearest_strategy(points: Singles, count: int, nearest: Singles) -> None:
    """Project each hand's point onto the nearest strategy.

    The same amount is taken off every action, stopping at zero, so that what is left sums to 1.
    """
    blocks, zero = points.shape[1] // BUCKETS, filled(0.0)
    for block in range(blocks):
        # Each round takes off the amount that would do if every action that is left stayed above
        # zero.
        amount = filled(-_FAR)
        for _ in range(count):
            excess, left = filled(-1.0), zero
            for action in range(count):
                point = load(points, action * blocks + block)
                is_left = where_positive(point - amount, filled(1.0), zero)
                excess += is_left * point
                left += is_left
            amount = excess / left
        for action in range(count):
            point = load(points, action * blocks + block)
            store(nearest, action * blocks + block, larger(point - amount, zero))
