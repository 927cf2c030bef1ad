"""The endings of a showdown with seats that posting has put all in.

Such a showdown can have ten players, and far too many finishing orders to list. But only the winner
of each pot matters. So we line the players up from the most chips to the fewest. Each one either
loses to the best hand before it in the line, beats that hand, or ties with it. One such step for
each player makes an ending, and it decides every pot. `hands` settles these endings.

The solver works with coarser outcomes: the order of the hands that come from ranges, and how many
of the forced players' random hands beat or tie the best of those. `solver_payoffs` averages the
endings into those outcomes. It takes the chances from a stored sample of deals, whatever the ranges
are.
"""

from functools import cache, lru_cache
from itertools import product

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.orders import orders_of
from icmkit.holdem.random_hands import dealt_strengths, result_numbers, results_of

TIE_CHANCE = 0.03  # roughly
_LOSES, _BEATS, _TIES = 0, 1, 2
# Only this many players at the head of the line can split a pot. A tie further down is for a few
# antes, and is decided by lot. That is fair in chips, and saves a third of the endings for each
# such player.
_CAN_SPLIT = 4


def _step_counts(players: int) -> list[int]:
    return [3 if place < _CAN_SPLIT else 2 for place in range(1, players)]


def _endings(players: int) -> Ints:
    """[ending, place in the line]: each player's step. The first has nobody to lose to."""
    steps = product([_BEATS], *map(range, _step_counts(players)))
    return np.array(list(steps))


def rough_chances(players: int) -> Floats:
    """The chance of each ending, if no hand is stronger than another."""
    endings, beats = _endings(players), 1 / np.arange(1, players + 1)
    odds = np.choose(endings, [1 - beats, beats, TIE_CHANCE]).prod(axis=1)
    chances: Floats = odds / odds.sum()
    return chances


@cache
def pot_shares_in_line(players: int) -> Floats:
    """[the last place that contests a pot, ending, place]: each player's share of that pot."""
    endings = _endings(players)
    winners, shares = np.zeros(endings.shape), []
    for place, steps in enumerate(endings.T):
        winners[steps == _BEATS] = 0
        winners[:, place] = steps != _LOSES
        shares.append(winners / winners.sum(axis=1, keepdims=True))
    return np.array(shares)


def solver_payoffs(payoffs: Floats, places: Ints, forced: int) -> Floats:
    """Average payoffs of [showdown, ending, seat] into [showdown, solver's outcome, seat].

    `places` is [showdown, player]: where each hand from a range stands in the line.
    """
    keys = places @ limits.SEATS ** np.arange(places.shape[1])
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    chances = [_chances(tuple(places[first].tolist()), forced) for first in firsts]
    means = np.empty((len(payoffs), len(chances[0]), payoffs.shape[2]))
    for kind, matrix in enumerate(chances):
        means[kinds == kind] = matrix @ payoffs[kinds == kind]
    return means


@lru_cache(maxsize=256)
def _chances(places: tuple[int, ...], forced: int) -> Floats:
    """The chance of each ending given each of the solver's outcomes, as [outcome, ending]."""
    players = len(places)
    deals = dealt_strengths().astype(np.int64)
    ranged, randoms = deals[:, :players], deals[:, players : players + forced]
    outcomes, outcome_count = np.zeros(len(deals), dtype=np.int64), 1
    if players:
        results = len(results_of(forced))
        outcomes = _order_numbers(ranged) * results + result_numbers(ranged.max(axis=1), randoms)
        outcome_count = len(orders_of(players)) * results
    endings = int(np.prod(_step_counts(players + forced)))
    counts = np.zeros(outcome_count * endings)
    line = np.empty((len(deals), players + forced), dtype=np.int64)
    line[:, places] = ranged
    others = [place for place in range(players + forced) if place not in places]
    # Each random hand takes each place in turn, so that no seat is luckier than another.
    for turn in range(forced):
        line[:, others] = np.roll(randoms, turn, axis=1)
        counts += np.bincount(outcomes * endings + _ending_numbers(line), minlength=len(counts))
    table = counts.reshape(outcome_count, endings)
    # An outcome that never came up in the sample is too rare to matter. Its row is all zeros, which
    # leaves every equity as it was.
    chances: Floats = table / np.maximum(table.sum(axis=1, keepdims=True), 1)
    return chances


def _order_numbers(strengths: Ints) -> Ints:
    """Each deal's place in `orders_of`."""
    players = strengths.shape[1]
    numbers = np.zeros((players,) * players, dtype=np.int64)
    for number, order in enumerate(orders_of(players)):
        numbers[order] = number
    beaten_by = sum(other[:, None] > strengths for other in strengths.T)
    found: Ints = numbers[tuple(np.transpose(beaten_by))]
    return found


def _ending_numbers(line: Ints) -> Ints:
    """Each deal's place in `_endings`, from the strengths of its hands as they are lined up."""
    # Ties that are decided by lot need random numbers. The hands of a neighbouring deal serve.
    with_lots = line * limits.SEATS + np.roll(line, 1, axis=0)
    numbers = np.zeros(len(line), dtype=np.int64)
    for place, count in enumerate(_step_counts(line.shape[1]), start=1):
        strengths = line if place < _CAN_SPLIT else with_lots
        own, best = strengths[:, place], strengths[:, :place].max(axis=1)
        is_tie = (own == best) & (place < _CAN_SPLIT)
        numbers = numbers * count + np.select([own > best, is_tie], [_BEATS, _TIES], _LOSES)
    return numbers
