"""One pass down a tree of decisions and one back up, for all hands at once. It knows no poker.

Each node's children are numbered together, after it. A row of strategy, range or regret belongs to
the action that leads to the node of that number. Values are conditional: what a player can expect
with each hand, given that the node is reached. With s the strategy and r the actor's range before:

    share[c]      sum over hands of r s[c]
    ranges[c]     r s[c] / share[c]
    clear[c, h]   the chance that a hand from ranges[c] shares no card with h

So a player who holds h sees the action c with chance share[c] clear[c, h] / clear[before, h].

An action that nobody takes still needs a sound reply, or it could not be judged. So while solving,
a small share of the range is taken to slip into it, from the hands that lose the least by doing so.
The replies learn from those slips, but no earlier decision counts on them.
"""

from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints, Singles
from icmkit.holdem.buckets import BUCKETS
from icmkit.icm.compiled import HAS_NUMBA, kernel
from icmkit.solvers.raises.bucket_rows import filled, in_blocks, load, store
from icmkit.solvers.raises.bucket_rows import total as row_total

if HAS_NUMBA:
    import icmkit.solvers.raises.bucket_vectors  # noqa: F401

# Every action keeps at least this chance, so that a node that never comes up still has ranges.
_LEAST_CHANCE = np.float32(1e-9)
# Weights below this would be slow denormals in single precision.
LEAST = np.float32(1e-12)
# In the average strategy, each hand counts as reaching each node at least this often. Otherwise a
# hand that stopped coming to a node would keep the random play of the first iterations there, and
# the action that leads to the node would look worse than it is.
STRAY = np.float32(3e-3)
SLIP = np.float32(2e-3)  # the least share of a range that the replies to an action learn from
# How strongly slips favour the hands that lose least. A hand whose loss is the range's mean loss
# divided by this slips an eighth as often as one that loses nothing.
_SHARPNESS = np.float32(20)


class Deck(NamedTuple):
    """How hands block one another. `per_rank` is one over the number of suits."""

    prior: Singles
    cards: Singles  # [rank, hand]: how many it holds
    per_rank: np.float32
    same: Singles  # the chance that two holders of a class have the very same cards


class TreeShape(NamedTuple):
    """The tree as arrays with a row for each node."""

    actor: Ints  # -1 at an ending
    first: Ints  # the first child
    choices: Ints
    held: Ints  # [node, seat]: the row of that seat's range
    rival: Ints  # the row of an opponent's range, or -1
    rows: Ints  # [node, seat]: the row of values of those in the pot and the actor, or -1
    # By action. One that is not free has a fixed chance, and the free ones share what is left.
    free: Bools


class Flow(NamedTuple):
    """What a pass works out."""

    strategy: Singles
    ranges: Singles
    clear: Singles
    share: Floats
    own: Floats  # the product of one player's shares
    chance: Floats  # of each action, with the rival's cards removed
    reach: Floats
    values: Singles
    means: Floats  # [node, seat]: the expected payoff, over all hands


class Slips(NamedTuple):
    """The hands that are taken to choose an action by mistake, so that it gets a sound reply.

    If less than the share `least` takes an action, slips make up the difference. They come from
    `ranges`, or if `by_regret` is set, from the hands whose regrets are nearest to zero.
    """

    ranges: Singles
    least: Singles  # by action
    by_regret: bool


@kernel
def _play(
    first: int, last: int, free: Bools, weights: Singles, strategy: Singles, work: Singles
) -> None:
    """The strategy at one node, from weights in any scale. Those below zero count as zero."""
    hands, zero, count = weights.shape[1], np.float32(0), 0
    for hand in range(hands):
        work[0, hand], work[1, hand] = 0, 1
    for child in range(first, last):
        count += free[child]
        if free[child]:
            for hand in range(hands):
                work[0, hand] += max(weights[child, hand], zero)
        else:
            for hand in range(hands):
                strategy[child, hand] = weights[child, hand]
                work[1, hand] = max(work[1, hand] - weights[child, hand], zero)
    even = np.float32(1 / max(count, 1))
    for child in range(first, last):
        for hand in range(hands if free[child] else 0):
            total, weight = work[0, hand], max(weights[child, hand], zero)
            strategy[child, hand] = work[1, hand] * (weight / total if total > 0 else even)


@kernel
def _closest(child: int, before: int, regrets: Singles, ranges: Singles, work: Singles) -> None:
    """Fill `work[0]` with the hands that come closest to taking an action, in any scale.

    A regret below zero measures what the hand has lately lost by that action.
    """
    hands, zero, one = ranges.shape[1], np.float32(0), np.float32(1)
    mean_loss = zero
    for hand in range(hands):
        mean_loss += ranges[before, hand] * max(-regrets[child, hand], zero)
    scale = _SHARPNESS / max(mean_loss, LEAST * LEAST)
    for hand in range(hands):
        closeness = one / (one + min(max(-regrets[child, hand], zero) * scale, np.float32(1e3)))
        work[0, hand] = ranges[before, hand] * closeness * closeness * closeness


@kernel
def _shared_ranks(held: Singles, cards: Singles, shared: Singles) -> None:
    """For each hand, how many pairs of its cards and those of a hand from `held` match in rank."""
    blocks = len(held) // BUCKETS
    shared.fill(0)
    for rank in range(len(cards)):
        by_hand = filled(0.0)
        for block in range(blocks):
            by_hand += load(cards, rank * blocks + block) * load(held, block)
        in_range = row_total(by_hand)
        for block in range(blocks):
            store(
                shared, block, load(shared, block) + in_range * load(cards, rank * blocks + block)
            )


@kernel
def descend(
    nodes: Ints, shape: TreeShape, deck: Deck, weights: Singles, slips: Slips, flow: Flow
) -> None:
    """Work out the strategy, ranges and chances below these nodes, and put them in `flow`.

    `weights` give the strategy in any scale, as for `_play`.
    """
    hands = weights.shape[1]
    strategy, ranges, clear = flow.strategy, flow.ranges, flow.clear
    work, cards = np.empty((2, hands), np.float32), in_blocks(deck.cards)
    padded, shared = np.zeros_like(cards[0]), np.zeros_like(cards[0])
    for node in nodes:
        first, last = shape.first[node], shape.first[node] + shape.choices[node]
        before, rival = shape.held[node, shape.actor[node]], shape.rival[node]
        _play(first, last, shape.free, weights, strategy, work)
        seen = 0.0
        for child in range(first, last):
            share = total = np.float32(0)
            for hand in range(hands):
                ranges[child, hand] = ranges[before, hand] * max(
                    strategy[child, hand], _LEAST_CHANCE
                )
                share += ranges[child, hand]
            missing = slips.least[child] - share
            if missing > 0 and shape.free[child]:
                if slips.by_regret:
                    _closest(child, before, weights, ranges, work)
                else:
                    for hand in range(hands):
                        held = ranges[before, hand]
                        work[0, hand] = (
                            slips.ranges[child, hand] * (held > _LEAST_CHANCE) + LEAST * held
                        )
                for hand in range(hands):
                    total += work[0, hand]
                for hand in range(hands):
                    ranges[child, hand] += work[0, hand] * (missing / total)
            total = np.float32(0)
            for hand in range(hands):
                total += ranges[child, hand]
            scale = np.float32(1) / total
            for hand in range(hands):
                ranges[child, hand] = padded[hand] = max(ranges[child, hand] * scale, LEAST)
            _shared_ranks(padded, cards, shared)
            for hand in range(hands):
                twice_counted = deck.same[hand] * padded[hand]
                clear[child, hand] = np.float32(1) + twice_counted - deck.per_rank * shared[hand]
            fits = np.float32(rival < 0)
            for hand in range(hands if rival >= 0 else 0):
                fits += ranges[rival, hand] * clear[child, hand]
            flow.share[child] = share
            flow.chance[child] = share * fits
            seen += flow.chance[child]
        for child in range(first, last):
            least = slips.least[child]
            flow.chance[child] /= seen
            flow.own[child] = flow.own[before] * max(flow.share[child], least)
            flow.reach[child] = flow.reach[node] * max(flow.chance[child], least)


@kernel
def ascend(nodes: Ints, shape: TreeShape, flow: Flow) -> None:
    """Work out the values of these nodes from those of the endings, which `flow` must hold."""
    values, means, hands = flow.values, flow.means, flow.values.shape[1]
    seen = np.empty(hands, np.float32)
    for node in nodes[::-1]:
        actor, before = shape.actor[node], shape.held[node, shape.actor[node]]
        for seat in range(means.shape[1]):
            means[node, seat] = 0
            row = shape.rows[node, seat]
            if row >= 0:
                for hand in range(hands):
                    values[row, hand] = 0
        for child in range(shape.first[node], shape.first[node] + shape.choices[node]):
            share = np.float32(flow.share[child])
            for hand in range(hands):
                seen[hand] = share * flow.clear[child, hand] / flow.clear[before, hand]
            for seat in range(means.shape[1]):
                means[node, seat] += flow.chance[child] * means[child, seat]
                row, below = shape.rows[node, seat], shape.rows[child, seat]
                if row < 0:
                    continue
                # Once a player has folded, or has won, the cards no longer matter.
                mean = np.float32(means[child, seat])
                if seat == actor and below < 0:
                    for hand in range(hands):
                        values[row, hand] += flow.strategy[child, hand] * mean
                elif seat == actor:
                    for hand in range(hands):
                        values[row, hand] += flow.strategy[child, hand] * values[below, hand]
                elif below < 0:
                    for hand in range(hands):
                        values[row, hand] += seen[hand] * mean
                else:
                    for hand in range(hands):
                        values[row, hand] += seen[hand] * values[below, hand]


class Memory(NamedTuple):
    regrets: Singles  # those above zero are the next strategy, in any scale
    average: Singles


class Rates(NamedTuple):
    """The share of the old regrets and of the old average that this iteration keeps.

    `gains` is for regrets above zero, and `losses` for those below. `turn` says whether the even or
    the odd seats learn.
    """

    gains: np.float32
    losses: np.float32
    average: np.float32
    turn: int
    rare: float = 0.0  # an ending that a player meets less often may keep its last values


@kernel
def learn(
    nodes: Ints, shape: TreeShape, flow: Flow, memory: Memory, takers: Singles, rates: Rates
) -> None:
    """Add this iteration to the regrets and to the average strategy.

    `takers` keeps the average range that takes each action, slips included, in any scale.
    """
    regrets, average = memory
    hands = regrets.shape[1]
    value, played = np.empty((2, hands), np.float32)
    for node in nodes:
        if shape.actor[node] % 2 != rates.turn:
            continue
        actor, first = shape.actor[node], shape.first[node]
        before, last = shape.held[node, actor], first + shape.choices[node]
        others = np.float32(max(flow.reach[node] / flow.own[before], LEAST))
        own = np.float32(max(flow.own[before], LEAST))
        # A regret is against the mean of the free actions alone.
        for hand in range(hands):
            value[hand], played[hand] = 0, LEAST
        for child in range(first, last):
            below, mean = shape.rows[child, actor], np.float32(flow.means[child, actor])
            for hand in range(hands if shape.free[child] else 0):
                worth = flow.values[max(below, 0), hand] if below >= 0 else mean
                value[hand] += flow.strategy[child, hand] * worth
                played[hand] += flow.strategy[child, hand]
        for child in range(first, last):
            if not shape.free[child]:
                continue
            below, mean = shape.rows[child, actor], np.float32(flow.means[child, actor])
            for hand in range(hands):
                worth = flow.values[max(below, 0), hand] if below >= 0 else mean
                regret = others * (worth - value[hand] / played[hand])
                kept = regrets[child, hand]
                regrets[child, hand] = kept * (rates.gains if kept > 0 else rates.losses) + regret
            for hand in range(hands):
                held = own * flow.ranges[before, hand] + STRAY / np.float32(hands)
                average[child, hand] = max(
                    average[child, hand] * rates.average + held * flow.strategy[child, hand],
                    LEAST * LEAST * LEAST,
                )
            weight = np.float32(max(flow.own[child], LEAST))
            for hand in range(hands):
                kept = takers[child, hand] * rates.average
                takers[child, hand] = kept + weight * flow.ranges[child, hand]
