"""The ways that a showdown can end when some of its players are forced all in.

A player is *forced* if paying the ante or a blind took all their chips. They have no decision, so
they hold a random hand. The other players in the showdown are *ranged*: they chose to go all in,
with a hand from a range. An *ending* is one way for the hand to finish. It says who wins each pot,
and so what every stack is afterwards.

Such a showdown can have ten players, and far too many finishing orders to list. But only the winner
of each pot matters. So we line the players up from the most chips to the fewest, and call a
player's index in that line their *slot*. Each one either loses to the best hand before it in the
line, beats that hand, or ties with it. One such *step* for each player makes an ending. `hands`
turns these endings into stacks.

The solver works with coarser *outcomes*. An outcome is a finishing order of the ranged hands,
together with a *result* of the random hands: how many of them beat the best ranged hand, and how
many tie with it. `solver_payoffs` averages the endings into those outcomes. It takes the chances
from a stored sample of deals, whatever the ranges are.
"""

from functools import cache, lru_cache
from itertools import product

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.orders import orders_of
from icmkit.holdem.random_hands import dealt_strengths, result_numbers, results_of

# About how often two hands tie at showdown. It only helps `reach` to judge which endings are worth
# solving, and no equity is weighted by it, so it need not be exact.
TIE_CHANCE = 0.03
_LOSES, _BEATS, _TIES = 0, 1, 2
# Only this many players at the head of the line can split a pot. A tie further down is for a few
# antes, and is decided by lot. That is fair in chips, and saves a third of the endings for each
# such player.
_CAN_SPLIT = 4


def _step_counts(players: int) -> list[int]:
    """How many different steps each slot after the first can take: three if it can tie."""
    return [3 if slot < _CAN_SPLIT else 2 for slot in range(1, players)]


def _endings(players: int) -> Ints:
    """[ending, slot]: each player's step. The first has nobody to lose to."""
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
    """[the last slot that contests a pot, ending, slot]: each player's share of that pot."""
    endings = _endings(players)
    winners, shares = np.zeros(endings.shape), []
    for slot, steps in enumerate(endings.T):
        winners[steps == _BEATS] = 0
        winners[:, slot] = steps != _LOSES
        shares.append(winners / winners.sum(axis=1, keepdims=True))
    return np.array(shares)


def solver_payoffs(payoffs: Floats, slots: Ints, forced: int) -> Floats:
    """Average payoffs of [showdown, ending, seat] into [showdown, solver's outcome, seat].

    `slots` is [showdown, ranged player], and `forced` is the number of forced players.
    """
    # Showdowns whose ranged players have the same slots share a matrix of chances. To find them
    # quickly, each row of slots is read as the digits of one number.
    codes = slots @ (limits.SEATS ** np.arange(slots.shape[1]))
    _, examples, lineup_of = np.unique(codes, return_index=True, return_inverse=True)
    chances = [_chances(tuple(slots[showdown].tolist()), forced) for showdown in examples]
    means = np.empty((len(payoffs), len(chances[0]), payoffs.shape[2]))
    for lineup, matrix in enumerate(chances):
        means[lineup_of == lineup] = matrix @ payoffs[lineup_of == lineup]
    return means


@lru_cache(maxsize=256)
def _chances(ranged_slots: tuple[int, ...], forced: int) -> Floats:
    """The chance of each ending given each of the solver's outcomes, as [outcome, ending]."""
    ranged = len(ranged_slots)
    players = ranged + forced
    deals = dealt_strengths().astype(np.int64)
    ranged_hands, random_hands = deals[:, :ranged], deals[:, ranged:players]
    outcomes, outcome_count = np.zeros(len(deals), dtype=np.int64), 1
    if ranged:
        # Outcomes are numbered by the ranged hands' order, and within it by the random hands'
        # result.
        result_count = len(results_of(forced))
        result_of_deal = result_numbers(ranged_hands.max(axis=1), random_hands)
        outcomes = _order_numbers(ranged_hands) * result_count + result_of_deal
        outcome_count = len(orders_of(ranged)) * result_count
    ending_count = int(np.prod(_step_counts(players)))
    counts = np.zeros(outcome_count * ending_count)
    line = np.empty((len(deals), players), dtype=np.int64)
    line[:, ranged_slots] = ranged_hands
    forced_slots = [slot for slot in range(players) if slot not in ranged_slots]
    # Each random hand takes each of those slots in turn, so that no seat is luckier than another.
    for turn in range(forced):
        line[:, forced_slots] = np.roll(random_hands, turn, axis=1)
        cells = outcomes * ending_count + _ending_numbers(line)
        counts += np.bincount(cells, minlength=len(counts))
    table = counts.reshape(outcome_count, ending_count)
    # An outcome that never came up in the sample is too rare to matter. Its row is all zeros, so
    # its payoffs are zero. A payoff is a change in equity, so nobody gains or loses by it.
    chances: Floats = table / np.maximum(table.sum(axis=1, keepdims=True), 1)
    return chances


def _order_numbers(strengths: Ints) -> Ints:
    """Each deal's index in `orders_of`."""
    ranged = strengths.shape[1]
    numbers = np.zeros((ranged,) * ranged, dtype=np.int64)
    for number, order in enumerate(orders_of(ranged)):
        numbers[order] = number
    beaten_by = sum(other[:, None] > strengths for other in strengths.T)
    found: Ints = numbers[tuple(np.transpose(beaten_by))]
    return found


def _ending_numbers(line: Ints) -> Ints:
    """Each deal's index in `_endings`, from the strengths of its hands as they are lined up."""
    # Ties that are decided by lot need random numbers, and the strengths of the deal before serve.
    # A strength is a rank within its deal, and so is less than `SEATS`. Multiplying by that makes
    # the lot a last digit, which can break a tie but cannot overturn a win.
    lots = np.roll(line, 1, axis=0)
    with_lots = line * limits.SEATS + lots
    numbers = np.zeros(len(line), dtype=np.int64)
    for slot, count in enumerate(_step_counts(line.shape[1]), start=1):
        strengths = line if slot < _CAN_SPLIT else with_lots
        own, best = strengths[:, slot], strengths[:, :slot].max(axis=1)
        is_tie = (own == best) & (slot < _CAN_SPLIT)
        numbers = numbers * count + np.select([own > best, is_tie], [_BEATS, _TIES], _LOSES)
    return numbers
