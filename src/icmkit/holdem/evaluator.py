"""The strength of the best five of seven cards, for whole arrays of hands. Higher is better.

A strength is the category, then the ranks that make it, then the kickers, as 13-bit sets of ranks.
Comparing such sets as numbers compares their highest ranks first.
"""

from typing import Any, TypeAlias

import numpy as np

from icmkit.core.arrays import Ints

Bits: TypeAlias = np.ndarray[Any, np.dtype[np.int32]]

CATEGORY_SHIFT = 26
PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = (
    category << CATEGORY_SHIFT for category in range(1, 9)
)
_SETS = np.arange(1 << 13, dtype=np.int32)


def _top(count: int) -> Bits:
    """For each set of ranks, its highest `count`."""
    kept = _SETS
    for _ in range(13 - count):
        kept = np.where(np.bitwise_count(kept) > count, kept & (kept - 1), kept)
    return kept


_TOP1, _TOP2, _TOP3, _TOP5 = map(_top, (1, 2, 3, 5))
_WITH_LOW_ACE = _SETS << 1 | _SETS >> 12
_RUNS = _TOP1[np.bitwise_and.reduce([_WITH_LOW_ACE >> step for step in range(5)])]
_STRAIGHTS = np.where(_RUNS, STRAIGHT | _RUNS, 0)
# By the ranks held in one suit; 0 for fewer than five.
FLUSHES: Bits = np.where(_RUNS, STRAIGHT_FLUSH | _RUNS, FLUSH | _TOP5) * (
    np.bitwise_count(_SETS) >= 5
)


def suit_of(masks: Ints, suit: int) -> Bits:
    return (masks >> 16 * suit & 0x1FFF).astype(np.int32)


def strength(masks: Ints) -> Bits:
    c, d, h, s = suits = [suit_of(masks, suit) for suit in range(4)]
    best = rank_strength(
        c | d | h | s,
        c & d | h & s | (c | d) & (h | s),
        c & d & (h | s) | h & s & (c | d),
        c & d & h & s,
    )
    for suit in suits:
        np.maximum(best, FLUSHES.take(suit), out=best)
    return best


def rank_strength(once: Bits, twice: Bits, thrice: Bits, four: Bits) -> Bits:
    """The strength without flushes, from the ranks held at least once, twice, and so on."""
    pairs, trips = _TOP2.take(twice), _TOP1.take(thrice)
    filler = _TOP1.take(twice ^ trips)
    candidates = [
        (pairs, PAIR | pairs << 13 | _TOP3.take(once ^ pairs)),
        (pairs & (pairs - 1), TWO_PAIR | pairs << 13 | _TOP1.take(once ^ pairs)),
        (trips, TRIPS | trips << 13 | _TOP2.take(once ^ trips)),
        (trips * filler, FULL_HOUSE | trips << 13 | filler),
        (four, QUADS | four << 13 | _TOP1.take(once ^ four)),
    ]
    best: Bits = np.maximum(_TOP5.take(once), _STRAIGHTS.take(once))
    for made, value in candidates:
        np.maximum(best, value * (made != 0), out=best)
    return best
