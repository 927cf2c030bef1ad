"""Playing flops out over buckets of strength: the same passes as before the flop, in one kernel.

Here ranges are not scaled, and a value is counterfactual: it is weighted by the chance that the
others play to the node. Hands move from bucket to bucket independently, and block nothing.

A pass is for one player. Down the game it works out that player's ranges, and up it that player's
values, for which it needs only the others' ranges. So the first player can learn, and the others
can learn against the result, in as many passes as it takes to value the flop once.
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
    zero_rows,
)
from icmkit.play.preflop.flop_game import CHECKED, DEAL, FOLD, PLAYED, RIVER, SHOWDOWN, Layout
from icmkit.play.preflop.passes import LEAST, Memory, Rates

if HAS_NUMBA:
    import icmkit.play.preflop.bucket_vectors  # noqa: F401

LEARN, VALUE, RESPOND = range(3)
# Where each kind of matrix starts. It has one for the flop, and then one for the turn.
_FORWARD, _BACK, _BEATEN = 0, 2, 4


def matrices_of(table: Buckets) -> Singles:
    """[texture, matrix, from, to]: ranges a street on, values a street back, and who is beaten."""
    kinds = table.moves, table.moves.swapaxes(2, 3), table.beats.swapaxes(2, 3)
    joined = np.concatenate(kinds, axis=1)
    matrices = zero_rows(joined.size // BUCKETS).reshape(joined.shape)
    matrices[:] = joined
    return matrices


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
    # The ranges of a player start at the row `player * size`, and `mass` has the total of each.
    reach, mass = zero_rows(players * size), np.zeros(players * size, np.float32)
    values = zero_rows(size)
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
                store(reach, player * size + PLAYED, held)
                mass[player * size + PLAYED] = total(held)
            for player in range(1, players):
                own = weights[flop, player, 1]
                _down(game, moves, player, memory, base, own, rates, mode, reach, mass)
            for player in range(players):
                others, own = weights[flop, player, 0], weights[flop, player, 1]
                _ends(game, moves, player, payoffs[flop], reach, mass, values, chances[flop, texture])
                _up(game, moves, player, memory, base, others, rates, mode, values)
                added = load(values, PLAYED) - load(values, CHECKED)
                store(gains, (flop * players + player) * textures + texture, added)
                if player == 0:
                    _down(game, moves, player, memory, base, own, rates, mode, reach, mass)


@kernel
def _down(
    game: Layout,
    matrices: Singles,
    player: int,
    memory: Memory,
    base: int,
    own: np.float32,
    rates: Rates,
    mode: int,
    reach: Singles,
    mass: Singles,
) -> None:
    """Work out a player's ranges. To LEARN is also to add them to the average, `own` times."""
    kinds, actors, firsts, counts, streets, held, _, _ = game
    regrets, average = memory
    source, start, zero = regrets if mode == LEARN else average, player * len(kinds), filled(0.0)
    for node in range(len(kinds)):
        first, last = firsts[node], firsts[node] + counts[node]
        if kinds[node] == DEAL:
            before = held[node, player]
            store(reach, start + first, product(reach, before, matrices, _FORWARD + streets[node]))
            mass[start + first] = mass[before]
        elif actors[node] == player:
            weight = zero
            for child in range(first, last):
                weight += larger(load(source, base + child), zero)
            hands, even = load(reach, held[node, player]), filled(1 / counts[node])
            for child in range(first, last):
                share = larger(load(source, base + child), zero) / weight
                going_on = larger(hands * where_positive(weight, share, even), filled(LEAST))
                store(reach, start + child, going_on)
                mass[start + child] = total(going_on)
                if mode == LEARN:
                    so_far = load(average, base + child) * rates.average
                    store(average, base + child, so_far + own * going_on)


@kernel
def _ends(
    game: Layout,
    matrices: Singles,
    player: int,
    payoffs: Singles,
    reach: Singles,
    mass: Singles,
    values: Singles,
    chances: Singles,
) -> None:
    """Value the folds and showdowns to a player. The last player also adds up their chances."""
    kinds, _, _, _, streets, held, endings, live = game
    players = held.shape[1]
    is_last, second, third = player == players - 1, (player + 1) % players, (player + 2) % players
    for ending in range(len(chances)):
        chances[ending] = 0
    for node in range(len(kinds)):
        if kinds[node] < FOLD:
            continue
        others = mass[held[node, second]]
        if players == 3:
            others *= mass[held[node, third]]
        # The last node ends the flop that is checked down, whose chances are taken away.
        sign = np.float32(-1 if node == len(kinds) - 1 else 1)
        # Each end is first counted as won by `winner`. Then the others' wins are put in its place.
        winner = live[node, 0]
        if kinds[node] == SHOWDOWN and winner == player:
            winner = live[node, 1]
        usual, hands = endings[node, winner], load(reach, held[node, player])
        value = filled(others * payoffs[usual, player])
        if is_last:
            chances[usual] += sign * others * mass[held[node, player]]
        for place in range(3):
            rival = live[node, place]
            if rival < 0:
                break
            if rival == winner:
                continue
            if live[node, 2] >= 0:
                against = load(reach, held[node, winner])
                beside = load(reach, held[node, 3 - player - winner])
                # Within a bucket, each hand is as likely to be the best.
                under, tied = running_total(against) - 0.5 * against, against * beside * (1 / 12)
                if rival == player:
                    wins = under * (running_total(beside) - 0.5 * beside) + tied
                else:
                    leads = beside * under
                    wins = total(leads) - running_total(leads) + 0.5 * leads + tied
            elif streets[node] < RIVER:
                wins = product(reach, held[node, winner], matrices, _BEATEN + streets[node])
            else:
                against = load(reach, held[node, winner])
                wins = running_total(against) - 0.5 * against
                if rival != player:  # who has folded, and only looks on
                    wins = filled(total(load(reach, held[node, rival]) * wins))
                elif players == 3:
                    wins = wins * mass[held[node, 3 - player - winner]]
            ending = endings[node, rival]
            value += wins * (payoffs[ending, player] - payoffs[usual, player])
            if is_last:
                won = sign * total(hands * wins)
                chances[ending] += won
                chances[usual] -= won
        store(values, node, value)


@kernel
def _up(
    game: Layout,
    matrices: Singles,
    player: int,
    memory: Memory,
    base: int,
    others: np.float32,
    rates: Rates,
    mode: int,
    values: Singles,
) -> None:
    """Work out a player's values. To LEARN is also to add to the regrets, `others` times."""
    kinds, actors, firsts, counts, streets, _, _, _ = game
    regrets, average = memory
    source, zero = regrets if mode == LEARN else average, filled(0.0)
    for node in range(len(kinds) - 1, -1, -1):
        if kinds[node] >= FOLD:
            continue
        first, last = firsts[node], firsts[node] + counts[node]
        value = load(values, first)
        if kinds[node] == DEAL:
            value = product(values, first, matrices, _BACK + streets[node])
        elif actors[node] != player:
            for child in range(first + 1, last):
                value += load(values, child)
        elif mode == RESPOND:
            for child in range(first + 1, last):
                value = larger(value, load(values, child))
        else:
            weight = weighted = plain = zero
            for child in range(first, last):
                share = larger(load(source, base + child), zero)
                weight += share
                weighted += share * load(values, child)
                plain += load(values, child)
            value = where_positive(weight, weighted / weight, plain * (1 / counts[node]))
            if mode == LEARN:
                for child in range(first, last):
                    kept = load(regrets, base + child)
                    kept = kept * where_positive(kept, filled(rates.gains), filled(rates.losses))
                    store(regrets, base + child, kept + others * (load(values, child) - value))
        store(values, node, value)
