"""Showdowns against players who hold any two cards, from the table of tools/random_hands_table.py.

Up to three hands come from ranges, and any number more are random. The random hands' *result* is
how many of them beat the best hand from a range, and how many tie with it.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.orders import orders_of

PATH = Path(__file__).parent / "tables" / "random_hands.npz"
# The table is by band of hands. These are the bands' bounds, as top shares by equity against a
# random hand, for one, two and three ranges. More ranges have fewer bands, to keep it small.
BOUNDS = {
    players: np.linspace(0, 1, bands + 1) ** 2 for players, bands in ((1, 28), (2, 14), (3, 7))
}


def results_of(randoms: int) -> list[tuple[int, int]]:
    """Every result of so many random hands, as (those that beat, those that tie)."""
    return [(beat, tie) for beat in range(randoms + 1) for tie in range(randoms + 1 - beat)]


def result_numbers(best: Ints, strengths: Ints) -> Ints:
    """Each deal's place in `results_of`. `strengths` is [deal, random hand]."""
    randoms = strengths.shape[1]
    numbers = np.zeros((randoms + 1, randoms + 1), dtype=np.int64)
    for number, result in enumerate(results_of(randoms)):
        numbers[result] = number
    beat, tie = (strengths > best[:, None]).sum(axis=1), (strengths == best[:, None]).sum(axis=1)
    found: Ints = numbers[beat, tie]
    return found


@cache
def _table() -> dict[str, Ints]:
    with np.load(PATH) as table:
        return dict(table)


def dealt_strengths() -> Ints:
    """[deal, seat], for deals of random hands to a full table. The higher number wins."""
    return _table()["strengths"]


def result_chances(shares: Floats, players: int, randoms: int) -> Floats:
    """[each player's range..., order, result]: the result's chance, given the ranges' own order.

    Each row of `shares` is a range: the hands between two top shares.
    """
    bounds = BOUNDS[players]
    in_band = np.diff(np.clip(bounds, shares[:, :1], shares[:, 1:]), axis=1)
    counts = _table()[f"counts_{players}"] @ _among_fewer(limits.SEATS - players, randoms)
    for axis in range(players):
        counts = np.moveaxis(np.tensordot(in_band, counts, (1, axis)), 0, axis)
    chances: Floats = counts / counts.sum(axis=-1, keepdims=True)
    return chances[..., [winners_number(order) for order in orders_of(players)], :]


def winners_number(order: tuple[int, ...]) -> int:
    """The table's index for an order, which depends only on who has the best hand.

    It has a bit for each such player, and 1 is subtracted because there is always at least one.
    """
    return sum(1 << player for player, beaten_by in enumerate(order) if not beaten_by) - 1


def _among_fewer(dealt: int, kept: int) -> Floats:
    """[result of the hands dealt, result of those kept]: a hypergeometric chance."""
    ways = [
        [
            math.comb(beat, kept_beat)
            * math.comb(tie, kept_tie)
            * math.comb(dealt - beat - tie, kept - kept_beat - kept_tie)
            for kept_beat, kept_tie in results_of(kept)
        ]
        for beat, tie in results_of(dealt)
    ]
    chances: Floats = np.array(ways) / math.comb(dealt, kept)
    return chances
