"""Playing flops out over buckets of strength: the same passes as before the flop, in one kernel.

Here ranges are not scaled, and a value is counterfactual: it is weighted by the chance that the
others play to the node. Hands move from bucket to bucket independently, and block nothing.
"""

import numpy as np

from icmkit.arrays import Singles
from icmkit.holdem.buckets import BUCKETS, Buckets
from icmkit.icm.compiled import HAS_NUMBA, kernel
from icmkit.play.preflop.bucket_rows import (
    filled,
    larger,
    load,
    product,
    running_total,
    store,
    total,
    where_positive,
)
from icmkit.play.preflop.flop_game import CHECKED, DEAL, DECISION, FOLD, PLAYED, RIVER, Layout
from icmkit.play.preflop.passes import LEAST, Memory, Rates

if HAS_NUMBA:
    import icmkit.play.preflop.bucket_vectors  # noqa: F401

LEARN, VALUE, RESPOND = range(3)
# Where each kind of matrix starts. It has one for the flop, and then one for the turn.
_FORWARD, _BACK, _BEATEN = 0, 2, 4


def matrices_of(table: Buckets) -> Singles:
    """[texture, matrix, from, to]: ranges a street on, values a street back, and who is beaten."""
    kinds = table.moves, table.moves.swapaxes(2, 3), table.beats.swapaxes(2, 3)
    return np.ascontiguousarray(np.concatenate(kinds, axis=1))


@kernel
def play(
    game: Layout,
    matrices: Singles,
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

    `matrices` is from `matrices_of`. `ranges` and `gains` are [flop, player, texture, bucket].
    `payoffs` is [flop, ending, player], and `chances` [flop, texture, ending]. `weights` is [flop,
    player, 2]: how often the others play to this flop, and how often the player does.
    To RESPOND is for each player to take the best action against the others' average play.
    """
    flops, players, textures, _ = ranges.shape
    size = len(game.kind)
    # The row of a node and a player is `node * players + player`.
    reach = np.empty((size * players, BUCKETS), np.float32)
    values = np.empty((size * players, BUCKETS), np.float32)
    mass = np.empty(size * players, np.float32)  # the total of each row of `reach`
    strategy = np.empty((size, BUCKETS), np.float32)
    regrets, average = memory
    source = regrets if mode == LEARN else average
    for texture in range(textures):
        moves = matrices[texture]
        for flop in range(flops):
            met = np.float32(0)
            for player in range(players):
                met = max(met, weights[flop, player, 0])
            if met < rates.rare:
                continue
            base = (flop * textures + texture) * size
            for player in range(players):
                held = load(ranges, (flop * players + player) * textures + texture)
                store(reach, PLAYED * players + player, held)
                mass[PLAYED * players + player] = total(held)
            _down(game, moves, source, base, strategy, reach, mass)
            _ends(game, moves, payoffs[flop], reach, mass, values, chances[flop, texture])
            _up(game, moves, strategy, mode == RESPOND, values)
            if mode == LEARN:
                _learn(game, weights[flop], reach, values, regrets, average, base, rates)
            for player in range(players):
                played = load(values, PLAYED * players + player)
                checked = load(values, CHECKED * players + player)
                store(gains, (flop * players + player) * textures + texture, played - checked)


@kernel
def _down(
    game: Layout,
    matrices: Singles,
    source: Singles,
    base: int,
    strategy: Singles,
    reach: Singles,
    mass: Singles,
) -> None:
    """Work out the strategy from the rows of `source` after `base`, and the ranges from that."""
    kinds, actors, firsts, counts, streets, held, _, _ = game
    players, zero = held.shape[1], filled(0.0)
    for node in range(len(kinds)):
        first, last = firsts[node], firsts[node] + counts[node]
        if kinds[node] == DEAL:
            for player in range(players):
                before, after = held[node, player], first * players + player
                store(reach, after, product(reach, before, matrices, _FORWARD + streets[node]))
                mass[after] = mass[before]
        elif kinds[node] == DECISION:
            actor, weight = actors[node], zero
            for child in range(first, last):
                weight += larger(load(source, base + child), zero)
            hands, even = load(reach, held[node, actor]), filled(1 / counts[node])
            for child in range(first, last):
                share = larger(load(source, base + child), zero) / weight
                played = where_positive(weight, share, even)
                going_on = larger(hands * played, filled(LEAST))
                store(strategy, child, played)
                store(reach, child * players + actor, going_on)
                mass[child * players + actor] = total(going_on)


@kernel
def _ends(
    game: Layout,
    matrices: Singles,
    payoffs: Singles,
    reach: Singles,
    mass: Singles,
    values: Singles,
    chances: Singles,
) -> None:
    """Value the folds and the showdowns, and add up the chance of each ending."""
    kinds, _, _, _, streets, held, endings, live = game
    players = held.shape[1]
    for ending in range(len(chances)):
        chances[ending] = 0
    for node in range(len(kinds)):
        if kinds[node] < FOLD:
            continue
        everyone = np.float32(1)
        for player in range(players):
            everyone *= mass[held[node, player]]
        if kinds[node] == FOLD:
            ending = endings[node, live[node, 0]]
            chances[ending] += everyone
            for player in range(players):
                others = everyone / mass[held[node, player]]
                store(values, node * players + player, filled(others * payoffs[ending, player]))
            continue
        # The last node is the showdown of the flop that is checked down, which is taken away.
        sign = np.float32(-1 if node == len(kinds) - 1 else 1)
        if live[node, 2] >= 0:
            for player in range(3):
                second, third = (player + 1) % 3, (player + 2) % 3
                of_second, of_third = (
                    load(reach, held[node, second]),
                    load(reach, held[node, third]),
                )
                # Within a bucket, any hand is as likely to be the best.
                under_second = running_total(of_second) - 0.5 * of_second
                under_third = running_total(of_third) - 0.5 * of_third
                tied = of_second * of_third * (1 / 12)
                wins = under_second * under_third + tied
                third_leads = of_third * under_second
                third_wins = total(third_leads) - running_total(third_leads) + 0.5 * third_leads
                loss = payoffs[endings[node, second], player]
                value = (
                    everyone / mass[held[node, player]] * loss
                    + wins * (payoffs[endings[node, player], player] - loss)
                    + (third_wins + tied) * (payoffs[endings[node, third], player] - loss)
                )
                store(values, node * players + player, value)
                won = total(load(reach, held[node, player]) * wins)
                chances[endings[node, player]] += sign * won
            continue
        folder = 3 - live[node, 0] - live[node, 1]  # if there are three
        folded = mass[held[node, folder]] if players == 3 else np.float32(1)
        folder_value = np.float32(0)
        for side in range(2):
            player, rival = live[node, side], live[node, 1 - side]
            if streets[node] == RIVER:
                against = load(reach, held[node, rival])
                beaten = running_total(against) - 0.5 * against
            else:
                beaten = product(reach, held[node, rival], matrices, _BEATEN + streets[node])
            win, loss = (
                payoffs[endings[node, player], player],
                payoffs[endings[node, rival], player],
            )
            value = folded * mass[held[node, rival]] * loss + folded * (win - loss) * beaten
            store(values, node * players + player, value)
            won = total(load(reach, held[node, player]) * beaten)
            chances[endings[node, player]] += sign * folded * won
            if players == 3:
                folder_value += won * payoffs[endings[node, player], folder]
        if players == 3:
            store(values, node * players + folder, filled(folder_value))


@kernel
def _up(game: Layout, matrices: Singles, strategy: Singles, respond: bool, values: Singles) -> None:
    kinds, actors, firsts, counts, streets, held, _, _ = game
    players = held.shape[1]
    for node in range(len(kinds) - 1, -1, -1):
        if kinds[node] >= FOLD:
            continue
        first, last = firsts[node], firsts[node] + counts[node]
        for player in range(players):
            value = load(values, first * players + player)
            if kinds[node] == DEAL:
                value = product(values, first * players + player, matrices, _BACK + streets[node])
            elif player != actors[node]:
                for child in range(first + 1, last):
                    value += load(values, child * players + player)
            elif respond:
                for child in range(first + 1, last):
                    value = larger(value, load(values, child * players + player))
            else:
                value = value * load(strategy, first)
                for child in range(first + 1, last):
                    value += load(values, child * players + player) * load(strategy, child)
            store(values, node * players + player, value)


@kernel
def _learn(
    game: Layout,
    weights: Singles,
    reach: Singles,
    values: Singles,
    regrets: Singles,
    average: Singles,
    base: int,
    rates: Rates,
) -> None:
    kinds, actors, firsts, counts, _, held, _, _ = game
    players = held.shape[1]
    for node in range(len(kinds)):
        actor = actors[node]
        if kinds[node] != DECISION or actor % 2 != rates.turn:
            continue
        others, own = weights[actor, 0], weights[actor, 1]
        value = load(values, node * players + actor)
        for child in range(firsts[node], firsts[node] + counts[node]):
            row, kept = child * players + actor, load(regrets, base + child)
            kept = kept * where_positive(kept, filled(rates.gains), filled(rates.losses))
            store(regrets, base + child, kept + others * (load(values, row) - value))
            so_far = load(average, base + child) * rates.average
            store(average, base + child, so_far + own * load(reach, row))
