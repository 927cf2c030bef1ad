"""One pass down a tree of decisions and one back up, for all hands at once. It knows no poker.

Each node's children are numbered together, after it. A row of strategy, range or regret belongs to
the action that leads to the node of that number. Values are conditional: what a player can expect
with each hand, given that the node is reached. With s the strategy and r the actor's range before:

    share[c]      sum over hands of r s[c]
    ranges[c]     r s[c] / share[c]
    clear[c, h]   the chance that a hand from ranges[c] shares no card with h

So a player who holds h sees the action c with chance share[c] clear[c, h] / clear[before, h].
"""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Floats, Ints, Singles
from icmkit.icm.compiled import kernel

# Every action keeps at least this chance, so that a node that never comes up still has ranges.
TREMBLE = np.float32(1e-9)
# Weights below this would be slow denormals in single precision.
LEAST = np.float32(1e-12)
# The average strategy counts each hand as getting to each node this often at least. A hand that
# stops coming would keep the random play of the first iterations, and undervalue its way there.
STRAY = np.float32(3e-3)


class Deck(NamedTuple):
    """How hands block one another. `per_rank` is one over the number of suits."""

    prior: Singles
    cards: Singles  # [rank, hand]: how many it holds
    per_rank: np.float32
    same: Singles  # the chance that two holders of a class have the very same cards


class Shape(NamedTuple):
    actor: Ints  # -1 at an ending
    first: Ints  # the first child
    choices: Ints
    before: Ints  # the row of the actor's range; row 0 is every hand
    rival: Ints  # the row of an opponent's range, or -1
    rows: Ints  # [node, seat]: the row of values of those in the pot and the actor, or -1
    free: Bools  # the others play a fixed strategy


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


@kernel
def descend(nodes: Ints, shape: Shape, deck: Deck, weights: Singles, flow: Flow) -> None:
    """`weights` are the strategy, in any scale. Those below zero count as zero."""
    hands = weights.shape[1]
    strategy, ranges, clear = flow.strategy, flow.ranges, flow.clear
    total, cards, same = np.empty(hands, np.float32), deck.cards, deck.same
    for node in nodes:
        first, last = shape.first[node], shape.first[node] + shape.choices[node]
        before, rival = shape.before[node], shape.rival[node]
        total.fill(0)
        for child in range(first, last):
            for hand in range(hands):
                total[hand] += max(weights[child, hand], np.float32(0))
        even, seen = np.float32(1 / (last - first)), 0.0
        for child in range(first, last):
            share = np.float32(0)
            for hand in range(hands):
                weight = max(weights[child, hand], np.float32(0))
                played = weight / total[hand] if total[hand] > 0 else even
                strategy[child, hand] = played
                ranges[child, hand] = ranges[before, hand] * max(played, TREMBLE)
                share += ranges[child, hand]
            scale = np.float32(1) / share
            for hand in range(hands):
                ranges[child, hand] = max(ranges[child, hand] * scale, LEAST)
            for hand in range(hands):
                clear[child, hand] = np.float32(1) + same[hand] * ranges[child, hand]
            for rank in range(len(cards)):
                held = np.float32(0)
                for hand in range(hands):
                    held += cards[rank, hand] * ranges[child, hand]
                held *= deck.per_rank
                for hand in range(hands):
                    clear[child, hand] -= held * cards[rank, hand]
            fits = np.float32(rival < 0)
            for hand in range(hands if rival >= 0 else 0):
                fits += ranges[rival, hand] * clear[child, hand]
            flow.share[child], flow.own[child] = share, flow.own[before] * share
            flow.chance[child] = share * fits
            seen += flow.chance[child]
        for child in range(first, last):
            flow.chance[child] /= seen
            flow.reach[child] = flow.reach[node] * flow.chance[child]


@kernel
def ascend(nodes: Ints, shape: Shape, flow: Flow) -> None:
    """From the endings' values to those of every node."""
    values, means, hands = flow.values, flow.means, flow.values.shape[1]
    seen = np.empty(hands, np.float32)
    for node in nodes[::-1]:
        actor, before = shape.actor[node], shape.before[node]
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
    """What is kept of each memory at this iteration, and whether even or odd players learn."""

    gains: np.float32
    losses: np.float32
    average: np.float32
    turn: int
    rare: float = 0.0  # an ending that a player meets less often may keep its last values


@kernel
def learn(nodes: Ints, shape: Shape, flow: Flow, memory: Memory, rates: Rates) -> None:
    regrets, average = memory
    hands = regrets.shape[1]
    for node in nodes:
        if not shape.free[node] or shape.actor[node] % 2 != rates.turn:
            continue
        actor, before = shape.actor[node], shape.before[node]
        row = shape.rows[node, actor]
        others = np.float32(max(flow.reach[node] / flow.own[before], LEAST))
        own = np.float32(max(flow.own[before], LEAST))
        for child in range(shape.first[node], shape.first[node] + shape.choices[node]):
            below, mean = shape.rows[child, actor], np.float32(flow.means[child, actor])
            for hand in range(hands):
                value = flow.values[max(below, 0), hand] if below >= 0 else mean
                regret = others * (value - flow.values[row, hand])
                kept = regrets[child, hand]
                regrets[child, hand] = kept * (rates.gains if kept > 0 else rates.losses) + regret
            for hand in range(hands):
                held = own * flow.ranges[before, hand] + STRAY / np.float32(hands)
                played = held * flow.strategy[child, hand]
                average[child, hand] = max(
                    average[child, hand] * rates.average + played, LEAST * LEAST * LEAST
                )
