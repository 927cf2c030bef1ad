"""The chances at showdown for every hand that the hero could hold, and averages over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints, Progress
from icmkit.holdem import preflop
from icmkit.holdem.cards import CLASS_OF, COMBO_MASKS, COMBOS, combo_index, mask_of
from icmkit.holdem.evaluator import Bits, strength
from icmkit.holdem.notation import class_weights
from icmkit.holdem.orders import orders_of
from icmkit.holdem.showdown import against_range
from icmkit.solvers.call.chances import check_can_be_dealt
from icmkit.solvers.call.dealing import WeightedDeals, deal, effective_count

SHARED_DEALS = 30_000
# The opponents' ranges may hold a class's cards in most of the shared deals, as tight ranges do
# with aces. A class that is left less than this share of them gets deals of its own.
_LEAST_SHARE, _OWN_DEALS = 0.15, 5_000
_BLOCK = 50  # deals at a time, which keeps the work for 1,326 hands in the processor's cache
_BLOCKED = -1

# There is one for every hand in every deal, so a single byte each saves much memory.
_Places: TypeAlias = np.ndarray[Any, np.dtype[np.int8]]


class Averages(NamedTuple):
    """For each group of hands. A group that cannot be dealt has NaN."""

    mean: Floats
    standard_error: Floats


class EveryHand(Protocol):
    @property
    def rankings(self) -> Ints:
        """[row, player], the hero first; a lower number is a better hand."""

    def average(self, values: Floats, groups: Ints) -> Averages:
        """Average `values`, which has one value for each row, over each group of hands.

        `groups` gives the group of each combination. No group may span two classes.
        """


def every_hand(
    ranges: Sequence[Floats], board: Sequence[int], seed: int, progress: Progress | None
) -> EveryHand:
    """Exact against one range, and sampled against more."""
    if len(ranges) > 1:
        return _sample(ranges, board, np.random.default_rng(seed), progress)
    if board:
        return _Counted(against_range(ranges[0], board, progress=progress))
    # The table is by class, so each of a class's combinations stands for all of them.
    return _Counted((preflop.heads_up() @ class_weights(ranges[0]))[:, CLASS_OF])


def suit_groups(ranges: Sequence[Floats], board: Sequence[int]) -> Ints:
    """One number for all the combinations that differ only by suits that play alike here."""
    first_alike = np.arange(len(COMBOS))
    for suits in permutations(range(4)):
        renamed = [card - card % 4 + suits[card % 4] for card in range(52)]
        if {renamed[card] for card in board} != set(board):
            continue
        twins = np.array([combo_index(renamed[a], renamed[b]) for a, b in COMBOS.tolist()])
        if all((weights[twins] == weights).all() for weights in ranges):
            first_alike = np.minimum(first_alike, twins)
    groups: Ints = np.unique(first_alike, return_inverse=True)[1]
    return groups


@dataclass(frozen=True)
class _Counted:
    counts: Floats  # [win, tie or lose, combination]

    @property
    def rankings(self) -> Ints:
        return np.array(orders_of(2))

    def average(self, values: Floats, groups: Ints) -> Averages:
        totals = np.bincount(groups, self.counts.sum(axis=0))
        mean = np.bincount(groups, values @ self.counts) / np.where(totals > 0, totals, np.nan)
        return Averages(mean, 0 * mean)


class _Batch(NamedTuple):
    """WeightedDeals to the opponents, each tried with many of the hero's hands.

    Once the opponents' cards and the board are dealt, all that matters of the hero's hand is its
    place among theirs. So a deal needs a ranking for each place, and not one for each hand.
    """

    combos: Ints
    weights: Floats  # [deal]
    places: _Places  # [deal, combination], or _BLOCKED where its cards are dealt
    rows: Ints  # [deal, place]: the row of the rankings


@dataclass(frozen=True)
class _Sampled:
    rankings: Ints
    batches: list[_Batch]

    def average(self, values: Floats, groups: Ints) -> Averages:
        """A ratio of weighted sums, whose error is found by the delta method."""
        sums = np.zeros((5, groups.max() + 1))
        for batch in self.batches:
            in_order = np.argsort(groups[batch.combos], kind="stable")
            present, starts = np.unique(groups[batch.combos][in_order], return_index=True)
            for block in _blocks(len(batch.weights)):
                places, weights = batch.places[block][:, in_order], batch.weights[block, None]
                is_dealt = places != _BLOCKED
                each = np.take_along_axis(values[batch.rows[block]], places, axis=1) * is_dealt
                value = weights * np.add.reduceat(each, starts, axis=1)
                weight = weights * np.add.reduceat(is_dealt, starts, axis=1, dtype=np.int8)
                terms = [value, weight, value**2, value * weight, weight**2]
                sums[:, present] += np.sum(terms, axis=1)
        value, weight, value_squared, product, weight_squared = sums
        weight = np.where(weight > 0, weight, np.nan)
        mean = value / weight
        spread = value_squared - 2 * mean * product + mean**2 * weight_squared
        return Averages(mean, np.sqrt(np.maximum(spread, 0)) / weight)


def _sample(
    ranges: Sequence[Floats],
    board: Sequence[int],
    rng: np.random.Generator,
    progress: Progress | None,
) -> _Sampled:
    shared = deal(ranges, board, SHARED_DEALS, rng)
    check_can_be_dealt(shared)
    is_scarce = _is_scarce(shared)
    rankings, batches, rows_so_far = [], [], 0

    def add(deals: WeightedDeals, combos: Ints, places: _Places) -> None:
        nonlocal rows_so_far
        own, rows = _rankings(deals, places)
        rankings.append(own)
        batches.append(_Batch(combos, deals.weights, places, rows + rows_so_far))
        rows_so_far += len(own)

    common = np.flatnonzero(~is_scarce[CLASS_OF])
    if len(common):
        add(shared, common, _places(shared, common, progress))
    for index in np.flatnonzero(is_scarce):
        hands = (index == CLASS_OF) & (COMBO_MASKS & mask_of(board) == 0)
        if not hands.any():
            continue
        with_hero = deal([hands.astype(float), *ranges], board, _OWN_DEALS, rng)
        if not len(with_hero.weights):
            continue
        deals, combos = with_hero._replace(holes=with_hero.holes[1:]), np.flatnonzero(hands)
        # These deals are weighted for the hand that was dealt, so no other may use them.
        is_held = COMBO_MASKS[combos] == with_hero.holes[0, :, None]
        add(deals, combos, np.where(is_held, _places(deals, combos), _BLOCKED))
    return _Sampled(np.concatenate(rankings), batches)


def _is_scarce(deals: WeightedDeals) -> Bools:
    """For each class, whether too few of the deals leave its cards in the deck."""
    some = slice(2_000)  # a rough share will do
    used = (np.bitwise_or.reduce(deals.holes, axis=0) | deals.boards)[some]
    is_free = COMBO_MASKS & used[:, None] == 0
    free = np.transpose([is_free[:, index == CLASS_OF].sum(axis=1) for index in range(169)])
    weights = deals.weights[some]
    share = effective_count(free * weights[:, None]) / effective_count(weights)
    is_scarce: Bools = share < _LEAST_SHARE
    return is_scarce


def _place_among(mine: Bits, theirs: Bits) -> _Places:
    """The place of each hand among the opponents', as [deal, hand].

    It counts two for each opponent who is ahead, and one for each who is level.
    """
    places = np.zeros(mine.shape, dtype=np.int8)
    for opponent in theirs[:, :, None]:
        places += opponent > mine
        places += opponent >= mine
    return places


def _places(deals: WeightedDeals, combos: Ints, progress: Progress | None = None) -> _Places:
    theirs, masks = strength(deals.holes | deals.boards), COMBO_MASKS[combos]
    used = np.bitwise_or.reduce(deals.holes, axis=0) | deals.boards
    places = np.empty((len(used), len(combos)), dtype=np.int8)
    for block in _blocks(len(used)):
        mine = strength(masks | deals.boards[block, None])
        is_free = masks & used[block, None] == 0
        places[block] = np.where(is_free, _place_among(mine, theirs[:, block]), _BLOCKED)
        if progress:
            progress(min(block.stop, len(used)), len(used))
    return places


def _rankings(deals: WeightedDeals, places: _Places) -> tuple[Ints, Ints]:
    """A ranking for each place that the hero takes in each deal, and [deal, place]: its row."""
    theirs = strength(deals.holes | deals.boards)
    # The last column takes the blocked hands, and is then dropped.
    is_taken = np.zeros((len(places), 2 * len(theirs) + 2), dtype=bool)
    for block in _blocks(len(places)):
        np.put_along_axis(is_taken[block], places[block], True, axis=1)
    deal_of, place_of = np.nonzero(is_taken[:, :-1])
    rows = np.zeros(is_taken.shape, dtype=np.int64)
    rows[deal_of, place_of] = np.arange(len(deal_of))
    opponents = _place_among(theirs.T, theirs)
    return np.column_stack([place_of.astype(np.int8), opponents[deal_of]]), rows


def _blocks(count: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]
