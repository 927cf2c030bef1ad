"""The chances at showdown for one hand: as stated, or from the cards."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Progress
from icmkit.core.checks import as_fraction
from icmkit.core.errors import InputError
from icmkit.holdem.evaluator import strength
from icmkit.holdem.orders import orders_of, pot_shares
from icmkit.holdem.showdown import MOST_MATCHUPS, SAMPLES, Showdown, showdown
from icmkit.solvers.call.dealing import WeightedDeals, deal, effective_count

_FEWEST_DEALS = 500  # with fewer, even the standard error could not be trusted


class Chances(NamedTuple):
    rankings: Ints  # [row, player], the hero first; a lower number is a better hand
    weights: Floats  # the chance of each row
    # For a sample: the sum of the squared chances of the deals in each row.
    squares: Floats | None = None

    @property
    def pot_share(self) -> float:
        """The hero's share of the main pot."""
        behind_best = self.rankings - self.rankings.min(axis=1, keepdims=True)
        return float(self.weights @ pot_shares(behind_best)[:, 0])

    def standard_error(self, values: Floats) -> float:
        """The standard error of the mean of `values`, which has one value for each row."""
        if self.squares is None:
            return 0.0
        return math.sqrt(self.squares @ (values - self.weights @ values) ** 2)


def stated_chances(win: object, tie: object) -> Chances:
    wins, ties = as_fraction(win, field="win"), as_fraction(tie or 0, field="tie")
    if wins + ties > 1 + 1e-12:
        raise InputError("the chances of a win and a tie exceed 100%. Lower one.", field="tie")
    return Chances(np.array(orders_of(2)), np.array([wins, ties, max(1 - wins - ties, 0)]))


def hand_chances(
    ranges: Sequence[Floats], board: Sequence[int], seed: int, progress: Progress | None
) -> Chances:
    """`ranges` starts with the hero's hand. Every board is counted where the work allows."""
    matchups = math.prod(int(np.count_nonzero(weights)) for weights in ranges)
    # Ranking a board compares every pair of players, and the limit was set for three.
    is_countable = matchups * len(ranges) ** 2 <= MOST_MATCHUPS * 3**2
    # Up to three ranges seldom clash, so `showdown` samples them well, as it does for the odds.
    if len(ranges) <= 3 or is_countable:
        result = showdown(ranges, board=board, seed=seed, field="range", progress=progress)
        squares = result.chances / result.samples if result.samples else None
        return Chances(result.orders, result.chances, squares)
    deals = deal(ranges, board, SAMPLES, np.random.default_rng(seed), progress)
    check_can_be_dealt(deals)
    rankings = -strength(deals.holes | deals.boards).T.astype(np.int64)
    weights = deals.weights / deals.weights.sum()
    return Chances(rankings, weights, weights**2)


def check_can_be_dealt(deals: WeightedDeals) -> None:
    if effective_count(deals.weights) < _FEWEST_DEALS:
        raise InputError(
            "these ranges need the same cards, and can hardly or never be dealt together. "
            "Widen one.",
            field="range",
        )


def in_sequence(result: Showdown) -> Floats:
    """The chance of each finishing order, in the sequence of `orders_of`."""
    found = dict(zip(map(tuple, result.orders.tolist()), result.chances.tolist(), strict=True))
    return np.array([found.get(order, 0.0) for order in orders_of(result.orders.shape[1])])
