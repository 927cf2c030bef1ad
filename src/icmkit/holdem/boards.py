"""Every board for known hands, exactly.

Before the flop, boards are counted in groups that play alike: 6,175 sets of ranks, and apart from
them the boards with three or more of a suit in which someone can make a flush.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.cards import CARD_MASKS, mask_of
from icmkit.holdem.evaluator import FLUSHES, Bits, rank_strength, strength

_RANKS = np.arange(13)
_CHOOSE = np.array([[comb(n, k) for k in range(5)] for n in range(5)], dtype=np.float64)


class Boards(NamedTuple):
    """How strong each player is on each board, and how much each board counts."""

    strengths: Bits  # [player, board]
    weights: Floats


class _Suited(NamedTuple):
    """Boards with so many cards of one suit, as [ranks in the suit, ranks of the other cards]."""

    ranks: Bits
    others: Ints  # [choice, rank]: how many of each rank
    rank_set: Ints


@cache
def _groups() -> tuple[Ints, Bits, dict[int, _Suited]]:
    def counted(choices: list[tuple[int, ...]]) -> Ints:
        counts: Ints = (np.array(choices, dtype=int)[:, :, None] == _RANKS).sum(axis=1)
        return counts

    counts = counted([c for c in combinations_with_replacement(range(13), 5) if c[0] != c[4]])
    counts = counts[np.argsort(counts @ 5**_RANKS)]
    keys = counts @ 5**_RANKS
    held = np.array([(counts > times) @ (1 << _RANKS) for times in range(4)], dtype=np.int32)
    suited = {}
    for size in (3, 4, 5):
        inside = counted(list(combinations(range(13), size)))
        others = counted(list(combinations_with_replacement(range(13), 5 - size)))
        rank_set = np.searchsorted(keys, (inside @ 5**_RANKS)[:, None] + others @ 5**_RANKS)
        suited[size] = _Suited((inside @ (1 << _RANKS)).astype(np.int32), others, rank_set)
    return np.ascontiguousarray((counts + 5 * _RANKS).T), held, suited


def every_board(
    hands: Sequence[Sequence[int]], board: Sequence[int], dead: Sequence[int]
) -> Boards:
    gone = [*board, *dead, *(card for hand in hands for card in hand)]
    if not board:
        return _preflop(hands, mask_of(gone))
    boards = runouts(board, gone)
    holes = np.array([mask_of(hand) for hand in hands], dtype=np.int64)
    return Boards(strength(holes[:, None] | boards), np.ones(len(boards)))


def runouts(board: Sequence[int], gone: Sequence[int]) -> Ints:
    """The masks of every way to complete a flop, turn or river."""
    deck = np.delete(CARD_MASKS, gone).tolist()
    shown = mask_of(board)
    masks = [sum(rest, shown) for rest in combinations(deck, 5 - len(board))]
    return np.array(masks, dtype=np.int64)


def _preflop(hands: Sequence[Sequence[int]], gone: int) -> Boards:
    picks, held, suited = _groups()
    out = [gone >> 16 * suit & 0x1FFF for suit in range(4)]
    live = 1 - (np.array(out)[:, None] >> _RANKS & 1)
    left = live.sum(axis=0)
    plain_weights = _CHOOSE[left].take(picks).prod(axis=0)

    ranks = np.repeat(held[:, None], len(hands), axis=1)
    for cards in zip(*hands, strict=True):
        bit = np.array([[1 << card // 4] for card in cards], dtype=np.int32)
        ranks[1:] |= ranks[:-1] & bit
        ranks[0] |= bit
    plain = rank_strength(*ranks)

    strengths, weights = [plain], [plain_weights]
    holes = [mask_of(hand) for hand in hands]
    for suit in range(4):
        own = [hole >> 16 * suit & 0x1FFF for hole in holes]
        for size in range(5 - max(map(int.bit_count, own)), 6):
            group = suited[size]
            possible = group.ranks & out[suit] == 0
            rank_set = group.rank_set[possible]
            ways = _CHOOSE[left - live[suit], group.others].prod(axis=1)
            flushes = FLUSHES.take(group.ranks[possible] | np.array(own)[:, None])
            best = np.maximum(plain.take(rank_set, axis=1), flushes[:, :, None])
            strengths.append(best.reshape(len(hands), -1))
            weights.append(np.tile(ways, len(rank_set)))
            plain_weights -= np.bincount(rank_set.ravel(), weights[-1], len(plain_weights))
    return Boards(np.concatenate(strengths, axis=1), np.concatenate(weights))


def up_to_suits(*masks: int) -> tuple[tuple[int, ...], ...]:
    """A key that is equal for two lists of card sets if they differ only by renaming suits."""
    return tuple(sorted(tuple(mask >> 16 * suit & 0x1FFF for mask in masks) for suit in range(4)))
