"""Solving the flop game for buckets of hand strength, with the same passes as in `passes`.

Unlike there, ranges are not scaled to sum to 1, and a value is counterfactual: it is weighted by
the chance that the others play to the node. From street to street, each player's hand moves between
buckets independently, and blocks none of the others' cards.

A pass is for one player. On the way down it works out that player's ranges. On the way up it works
out that player's values, which need only the others' ranges. So the first player can learn, and the
others can learn against the result, at no more cost than valuing the flop once.
"""

import numpy as np

from icmkit.core.arrays import Singles
from icmkit.holdem.buckets import BUCKETS, Buckets
from icmkit.icm.compiled import HAS_NUMBA, allow_in_kernels, kernel
from icmkit.solvers.raises.bucket_rows import (
    filled,
    larger,
    load,
    prefetch,
    product,
    running_total,
    store,
    total,
    where_positive,
    zero_rows,
)
from icmkit.solvers.raises.flop_game import CHECKED, DEAL, FOLD, PLAYED, RIVER, SHOWDOWN, FlopLayout
from icmkit.solvers.raises.passes import LEAST, Memory, Rates

if HAS_NUMBA:
    import icmkit.solvers.raises.bucket_vectors  # noqa: F401

LEARN, VALUE, RESPOND = range(3)
# Where each kind of matrix starts. It has one for the flop, and then one for the turn.
_FORWARD, _BACK, _BEATEN = 0, 2, 4


def matrices_of(table: Buckets) -> Singles:
    """The buckets' matrices, as [texture, matrix, from, to].

    The three kinds move a range to the next street, bring values back from it, and say how often
    one bucket beats another.
    """
    kinds = table.moves, table.moves.swapaxes(2, 3), table.beats.swapaxes(2, 3)
    joined = np.concatenate(kinds, axis=1)
    matrices = zero_rows(joined.size // BUCKETS).reshape(joined.shape)
    matrices[:] = joined
    return matrices


@kernel
def play(
    game: FlopLayout,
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
    for flop in range(flops):
        met = np.float32(0)
        for player in range(players):
            met = max(met, weights[flop, player, 0])
        if met < rates.rare:
            continue
        for texture in range(textures):
            base, moves = (flop * textures + texture) * size, matrices[texture]
            paid, ended = payoffs[flop], chances[flop, texture]
            ended.fill(0)
            for player in range(players):
                held = load(ranges, (flop * players + player) * textures + texture)
                store(reach, player * size + PLAYED, held)
                mass[player * size + PLAYED] = total(held)
            for player in range(1, players):
                own = weights[flop, player, 1]
                _down(game, moves, player, memory, base, own, rates, mode, reach, mass)
            for player in range(players):
                # A pot that was common early in the solve and is rare now would keep its old play
                # for long, if regrets were weighted in full by how often it is met.
                others, own = np.sqrt(weights[flop, player, 0]), weights[flop, player, 1]
                if players == 2:
                    _ends_of_two(game, moves, player, paid, reach, mass, values, ended)
                else:
                    _ends_of_three(game, player, paid, reach, mass, values, ended)
                _up(game, moves, player, memory, base, others, rates, mode, values)
                added = load(values, PLAYED) - load(values, CHECKED)
                store(gains, (flop * players + player) * textures + texture, added)
                if player == 0:
                    _down(game, moves, player, memory, base, own, rates, mode, reach, mass)


@kernel
def _down(
    game: FlopLayout,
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
    kinds, actors, firsts, counts, streets, held, _, _, _, inner = game
    regrets, average = memory
    source, start, zero = regrets if mode == LEARN else average, player * len(kinds), filled(0.0)
    # The rates assume that a player learns at every second iteration. Here each learns at every
    # iteration, so we take the square root.
    kept = np.sqrt(rates.average)
    for node in inner:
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
                # The regrets of all the flops do not fit in the processor's cache. So we ask now
                # for the rows that the next flop will need.
                prefetch(regrets, base + len(kinds) + child)
                prefetch(average, base + len(kinds) + child)
                if mode == LEARN:
                    so_far = load(average, base + child) * kept
                    store(average, base + child, so_far + own * going_on)


@kernel
def _ends_of_two(
    game: FlopLayout,
    matrices: Singles,
    player: int,
    payoffs: Singles,
    reach: Singles,
    mass: Singles,
    values: Singles,
    chances: Singles,
) -> None:
    """Value the folds and showdowns to a player. The last player also adds up their chances."""
    kinds, _, _, _, streets, held, endings, live, ends, _ = game
    rival = 1 - player
    for node in ends:
        mine, theirs = held[node, player], held[node, rival]
        if kinds[node] == FOLD:
            ending = endings[node, live[node, 0]]
            store(values, node, filled(mass[theirs] * payoffs[ending, player]))
            if player == 1:
                chances[ending] += mass[mine] * mass[theirs]
            continue
        if streets[node] == RIVER:
            beaten = _beaten(load(reach, theirs))
        else:
            beaten = product(reach, theirs, matrices, _BEATEN + streets[node])
        win, loss = endings[node, player], endings[node, rival]
        swing = payoffs[win, player] - payoffs[loss, player]
        store(values, node, mass[theirs] * payoffs[loss, player] + swing * beaten)
        if player == 1:
            won, sign = total(load(reach, mine) * beaten), _sign(node, len(kinds))
            chances[win] += sign * won
            chances[loss] += sign * (mass[mine] * mass[theirs] - won)


@kernel
def _ends_of_three(
    game: FlopLayout,
    player: int,
    payoffs: Singles,
    reach: Singles,
    mass: Singles,
    values: Singles,
    chances: Singles,
) -> None:
    """As `_ends_of_two`, for three players. They show down only on the river."""
    kinds, _, _, _, _, held, endings, live, ends, _ = game
    for node in ends:
        # We first count the end as always won by one player, who is a rival if any is left. Then,
        # for each other player, we correct that for the times that this one wins instead.
        winner = live[node, 1 if kinds[node] == SHOWDOWN and live[node, 0] == player else 0]
        usual, sign = endings[node, winner], _sign(node, len(kinds))
        others = mass[held[node, (player + 1) % 3]] * mass[held[node, (player + 2) % 3]]
        value = filled(others * payoffs[usual, player])
        if player == 2:
            chances[usual] += sign * others * mass[held[node, player]]
        for place in range(3):
            other = live[node, place]
            if other < 0 or other == winner:
                continue
            against, third = load(reach, held[node, winner]), held[node, 3 - player - winner]
            beaten, of_third = _beaten(against), load(reach, third)
            if live[node, 2] >= 0:
                # Of three hands in one bucket, each wins a third of the time, and not a quarter.
                tied, leads = against * of_third * (1 / 12), of_third * beaten
                wins = (
                    beaten * _beaten(of_third) if other == player else total(leads) - _beaten(leads)
                )
                wins += tied
            elif other == player:
                wins = beaten * mass[third]
            else:  # The player has folded, and only looks on.
                wins = filled(total(of_third * beaten))
            ending = endings[node, other]
            value += wins * (payoffs[ending, player] - payoffs[usual, player])
            if player == 2:
                won = sign * total(load(reach, held[node, player]) * wins)
                chances[ending] += won
                chances[usual] -= won
        store(values, node, value)


def _beaten(hands: Singles) -> Singles:
    """How much of a range each bucket beats on the river. Within a bucket, that is half."""
    return running_total(hands) - 0.5 * hands


def _sign(node: int, size: int) -> np.float32:
    """-1 for the last node, and otherwise 1.

    The last node ends the flop that is checked down. We want the difference that playing makes, so
    its chances are subtracted.
    """
    return np.float32(-1 if node == size - 1 else 1)


allow_in_kernels(_beaten, _sign)


@kernel
def _up(
    game: FlopLayout,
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
    kinds, actors, firsts, counts, streets, _, _, _, _, inner = game
    regrets, average = memory
    source, zero = regrets if mode == LEARN else average, filled(0.0)
    for place in range(len(inner) - 1, -1, -1):
        node = inner[place]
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
            weight, even, value = zero, filled(1 / counts[node]), zero
            for child in range(first, last):
                weight += larger(load(source, base + child), zero)
            for child in range(first, last):
                share = larger(load(source, base + child), zero) / weight
                value += load(values, child) * where_positive(weight, share, even)
            if mode == LEARN:
                for child in range(first, last):
                    # Ranges keep changing under a flop, so an action's old losses are forgotten.
                    kept = larger(load(regrets, base + child), zero) * rates.gains
                    store(regrets, base + child, kept + others * (load(values, child) - value))
        store(values, node, value)
