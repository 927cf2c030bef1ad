"""The chance of each showdown order: as stated, for one hand, or for every class of hand."""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats, Progress
from icmkit.checks import as_count, as_fraction
from icmkit.errors import InputError, blaming
from icmkit.holdem import preflop
from icmkit.holdem.cards import CLASS_OF
from icmkit.holdem.notation import class_weights
from icmkit.holdem.orders import orders_of, pot_shares
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.showdown import Showdown, showdown

_SAMPLES_A_CLASS = 20_000


class Chances(NamedTuple):
    of: Floats  # [order], or [class, order]; in the sequence of `orders_of`, the hero first
    samples: int = 0

    @property
    def pot_share(self) -> float:
        orders = orders_of(2 if len(self.of) == 3 else 3)
        return float(self.of @ pot_shares(np.array(orders))[:, 0])

    def standard_error(self, values: Floats) -> float:
        """Of the mean value; over many classes, the largest."""
        if not self.samples:
            return 0.0
        variance = np.nanmax(self.of @ values**2 - (self.of @ values) ** 2)
        return float(np.sqrt(max(variance, 0) / self.samples))


def stated_chances(win: object, tie: object) -> Chances:
    wins, ties = as_fraction(win, field="win"), as_fraction(tie or 0, field="tie")
    if wins + ties > 1 + 1e-12:
        raise InputError("the chances of a win and a tie exceed 100%. Lower one.", field="tie")
    return Chances(np.array([wins, ties, max(1 - wins - ties, 0)]))


def hand_chances(
    hand: object, ranges: list[object], seed: int, progress: Progress | None
) -> Chances:
    weights = [_weights(hand, "hand"), *_ranges(ranges)]
    seed = as_count(seed, field="seed", least=0)
    result = showdown(weights, seed=seed, field="range", progress=progress)
    return Chances(in_sequence(result), result.samples)


def class_chances(ranges: list[object], seed: int, progress: Progress | None) -> Chances:
    """A class that the opponents' cards rule out has NaN."""
    weights = _ranges(ranges)
    if len(weights) == 1:
        counts = (preflop.heads_up() @ class_weights(weights[0])).T
        return Chances(counts / counts.sum(axis=1, keepdims=True))
    seed = as_count(seed, field="seed", least=0)
    showdown(weights, samples=1000, most_matchups=0, field="range")  # a clash between the two
    chances, fewest = np.full((169, 13), np.nan), _SAMPLES_A_CLASS
    for index in range(169):
        hand = np.where(index == CLASS_OF, 1.0, 0.0)
        try:
            result = showdown(
                [hand, *weights], seed=seed, samples=_SAMPLES_A_CLASS, most_matchups=0
            )
        except InputError:
            continue
        chances[index], fewest = in_sequence(result), min(fewest, result.samples)
        if progress:
            progress(index + 1, 169)
    return Chances(chances, fewest)


def in_sequence(result: Showdown) -> Floats:
    found = dict(zip(map(tuple, result.orders.tolist()), result.chances.tolist(), strict=True))
    return np.array([found.get(order, 0.0) for order in orders_of(result.orders.shape[1])])


def _ranges(ranges: list[object]) -> list[Floats]:
    weights = []
    for at, one in enumerate(ranges):
        with blaming(at):
            weights.append(_weights(one, "range"))
    return weights


def _weights(hands: object, field: str) -> Floats:
    weights = combo_weights(hands, field=field)
    if not weights.any():
        raise InputError(f"{field} is empty. Give at least one hand.", field=field)
    return weights
