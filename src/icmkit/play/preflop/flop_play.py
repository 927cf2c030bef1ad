"""Playing flops out over buckets of strength: the same passes as before the flop, in one kernel.

Here ranges are not scaled, and a value is counterfactual: it is weighted by the chance that the
others play to the node. Hands move from bucket to bucket independently, and block nothing.
"""

import numpy as np

from icmkit.arrays import Ints, Singles
from icmkit.holdem.buckets import Buckets
from icmkit.icm.compiled import kernel
from icmkit.play.preflop.flop_game import CHECKED, DEAL, DECISION, END, PLAYED, Layout
from icmkit.play.preflop.passes import LEAST, Memory, Rates

LEARN, VALUE, RESPOND = range(3)


def moves_of(table: Buckets) -> Singles:
    """[texture, kind, street, from, to]. The kinds: a street on and back, to the river and back."""
    kinds = [way for one in (table.moves, table.to_river) for way in (one, one.swapaxes(2, 3))]
    return np.ascontiguousarray(np.stack(kinds, axis=1))


@kernel
def play(
    game: Layout,
    moves: Singles,
    ranges: Singles,
    payoffs: Singles,
    weights: Singles,
    memory: Memory,
    rates: Rates,
    mode: int,
    gains: Singles,
    chances: Singles,
) -> None:
    """Fill in what playing out adds to checking down: to each bucket, and to each ending's chance.

    `moves` is from `moves_of`. `ranges` and `gains` are [flop, player, texture, bucket].
    `payoffs` is [flop, ending, player], and `chances` [flop, texture, ending]. `weights` is [flop,
    player, 2]: how often the others play to this flop, and how often the player does.
    To RESPOND is for each player to take the best action against the others' average play.
    """
    flops, players, textures, buckets = ranges.shape
    size = len(game.kind)
    reach = np.empty((size * players, buckets), np.float32)
    values = np.empty((size * players, buckets), np.float32)
    strategy = np.empty((size, buckets), np.float32)
    work = np.empty((8, buckets), np.float32)
    mass = np.empty((size, players), np.float32)
    regrets, average = memory
    source = regrets if mode == LEARN else average
    for flop in range(flops):
        if weights[flop, :, 0].max() < rates.rare:
            continue
        for texture in range(textures):
            base, move = (flop * textures + texture) * size, moves[texture]
            for player in range(players):
                total = np.float32(0)
                for k in range(buckets):
                    reach[player, k] = ranges[flop, player, texture, k]
                    total += reach[player, k]
                mass[PLAYED, player] = total
            _down(game, move, source, base, strategy, reach, mass, work)
            chances[flop, texture].fill(0)
            _up(
                game,
                move,
                payoffs[flop],
                strategy,
                reach,
                mass,
                work,
                mode == RESPOND,
                values,
                chances[flop, texture],
            )
            if mode == LEARN:
                _learn(game, weights[flop], strategy, reach, values, regrets, average, base, rates)
            for player in range(players):
                for k in range(buckets):
                    checked = values[CHECKED * players + player, k]
                    gains[flop, player, texture, k] = values[player, k] - checked


@kernel
def _times(
    vectors: Singles, row: int, matrices: Singles, kind: int, street: int, out: Singles, to: int
) -> None:
    """out[to] = vectors[row] @ matrices[kind, street], eight rows at a time for speed."""
    buckets = vectors.shape[1]
    for k in range(buckets):
        out[to, k] = 0
    for i in range(0, buckets, 8):
        a, b, c, d = vectors[row, i], vectors[row, i + 1], vectors[row, i + 2], vectors[row, i + 3]
        e, f, g, h = (
            vectors[row, i + 4],
            vectors[row, i + 5],
            vectors[row, i + 6],
            vectors[row, i + 7],
        )
        for k in range(buckets):
            out[to, k] += (
                a * matrices[kind, street, i, k]
                + b * matrices[kind, street, i + 1, k]
                + c * matrices[kind, street, i + 2, k]
                + d * matrices[kind, street, i + 3, k]
                + e * matrices[kind, street, i + 4, k]
                + f * matrices[kind, street, i + 5, k]
                + g * matrices[kind, street, i + 6, k]
                + h * matrices[kind, street, i + 7, k]
            )


@kernel
def _down(
    game: Layout,
    move: Singles,
    source: Singles,
    base: int,
    strategy: Singles,
    reach: Singles,
    mass: Singles,
    work: Singles,
) -> None:
    players, buckets = mass.shape[1], reach.shape[1]
    kinds, actors, firsts, counts, streets, changed, _ = game
    zero = np.float32(0)
    for node in range(len(kinds)):
        first, last, actor = firsts[node], firsts[node] + counts[node], actors[node]
        if kinds[node] == DEAL:
            for player in range(players):
                before = changed[node, player]
                _times(
                    reach,
                    before * players + player,
                    move,
                    0,
                    streets[node],
                    reach,
                    first * players + player,
                )
                mass[first, player] = mass[before, player]
        elif kinds[node] == DECISION:
            before = changed[node, actor] * players + actor
            for k in range(buckets):
                work[0, k] = max(source[base + first, k], zero) + max(
                    source[base + first + 1, k], zero
                )
            for child in range(first + 2, last):
                for k in range(buckets):
                    work[0, k] += max(source[base + child, k], zero)
            even = np.float32(1 / (last - first))
            for child in range(first, last):
                total, row = np.float32(0), child * players + actor
                for k in range(buckets):
                    played = (
                        max(source[base + child, k], zero) / work[0, k] if work[0, k] > 0 else even
                    )
                    strategy[child, k] = played
                    reach[row, k] = max(reach[before, k] * played, LEAST)
                    total += reach[row, k]
                mass[child, actor] = total


@kernel
def _up(
    game: Layout,
    move: Singles,
    payoffs: Singles,
    strategy: Singles,
    reach: Singles,
    mass: Singles,
    work: Singles,
    respond: bool,
    values: Singles,
    chances: Singles,
) -> None:
    players, buckets = mass.shape[1], reach.shape[1]
    kinds, actors, firsts, counts, streets, changed, endings = game
    live = np.empty(3, np.int64)
    for node in range(len(kinds) - 1, -1, -1):
        first, last = firsts[node], firsts[node] + counts[node]
        if kinds[node] == END:
            _end(
                node,
                streets[node],
                changed,
                endings,
                move,
                payoffs,
                reach,
                mass,
                work,
                live,
                values,
                chances,
            )
            continue
        for player in range(players):
            row, below = node * players + player, first * players + player
            if kinds[node] == DEAL:
                _times(values, below, move, 1, streets[node], values, row)
            elif player != actors[node]:
                for k in range(buckets):
                    values[row, k] = values[below, k] + values[below + players, k]
                for child in range(first + 2, last):
                    for k in range(buckets):
                        values[row, k] += values[child * players + player, k]
            elif respond:
                for k in range(buckets):
                    values[row, k] = values[below, k]
                    for child in range(first + 1, last):
                        values[row, k] = max(values[row, k], values[child * players + player, k])
            else:
                for k in range(buckets):
                    values[row, k] = (
                        strategy[first, k] * values[below, k]
                        + strategy[first + 1, k] * values[below + players, k]
                    )
                for child in range(first + 2, last):
                    for k in range(buckets):
                        values[row, k] += strategy[child, k] * values[child * players + player, k]


@kernel
def _end(
    node: int,
    street: int,
    changed: Ints,
    endings: Ints,
    move: Singles,
    payoffs: Singles,
    reach: Singles,
    mass: Singles,
    work: Singles,
    live: Ints,
    values: Singles,
    chances: Singles,
) -> None:
    """Rows 0 to 2 of `work` are the river's ranges, and 3 to 5 how much of each is beaten."""
    players, buckets = mass.shape[1], reach.shape[1]
    count, folded, every = 0, np.float32(1), np.float32(1)
    for player in range(players):
        every *= mass[changed[node, player], player]
        if endings[node, player] >= 0:
            live[count] = player
            count += 1
        else:
            folded *= mass[changed[node, player], player]
    for at in range(count if count > 1 else 0):
        row = changed[node, live[at]] * players + live[at]
        if street < 2:
            _times(reach, row, move, 2, street, work, at)
        else:
            for k in range(buckets):
                work[at, k] = reach[row, k]
        below = np.float32(0)
        for k in range(buckets):  # within a bucket, either hand is as likely the better
            work[3 + at, k] = below + np.float32(0.5) * work[at, k]
            below += work[at, k]
    for player in range(players):
        if count == 1 or endings[node, player] < 0:
            for k in range(buckets):
                values[node * players + player, k] = 0
    for at in range(count):
        player = live[at]
        row, own, won = node * players + player, endings[node, player], every
        others = every / mass[changed[node, player], player]
        if count > 1:
            one, two = (at + 1) % count, (at + 2) % count
            loss, won = payoffs[endings[node, live[one]], player], np.float32(0)
            swing = folded * (payoffs[own, player] - loss)
            if count == 2:
                for k in range(buckets):
                    won += work[at, k] * work[3 + one, k]
                    work[6, k] = others * loss + swing * work[3 + one, k]
            else:
                to_third, above = payoffs[endings[node, live[two]], player] - loss, np.float32(0)
                for k in range(buckets - 1, -1, -1):
                    tied = work[one, k] * work[two, k] / np.float32(12)
                    beats, third = (
                        work[3 + one, k] * work[3 + two, k] + tied,
                        work[two, k] * work[3 + one, k],
                    )
                    won += work[at, k] * beats
                    work[6, k] = (
                        others * loss + swing * beats + to_third * (above + third / 2 + tied)
                    )
                    above += third
            won *= folded
            if street < 2:
                _times(work, 6, move, 3, street, values, row)
            else:
                for k in range(buckets):
                    values[row, k] = work[6, k]
        chances[own] += -won if node == CHECKED else won
        for other in range(players):
            if count == 1 or endings[node, other] < 0:
                value = payoffs[own, other] * won / mass[changed[node, other], other]
                for k in range(buckets):
                    values[node * players + other, k] += value


@kernel
def _learn(
    game: Layout,
    weights: Singles,
    strategy: Singles,
    reach: Singles,
    values: Singles,
    regrets: Singles,
    average: Singles,
    base: int,
    rates: Rates,
) -> None:
    players, buckets = len(weights), reach.shape[1]
    kinds, actors, firsts, counts = game[:4]
    for node in range(len(kinds)):
        if kinds[node] != DECISION or actors[node] % 2 != rates.turn:
            continue
        actor = actors[node]
        others, own, row = weights[actor, 0], weights[actor, 1], node * players + actor
        for child in range(firsts[node], firsts[node] + counts[node]):
            at, below = base + child, child * players + actor
            for k in range(buckets):
                regret = others * (values[below, k] - values[row, k])
                kept = regrets[at, k]
                regrets[at, k] = kept * (rates.gains if kept > 0 else rates.losses) + regret
            for k in range(buckets):
                average[at, k] = average[at, k] * rates.average + own * reach[below, k]
