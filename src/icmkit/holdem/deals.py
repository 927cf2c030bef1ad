"""Random deals from ranges of classes, in batches, for showdowns that no table covers.

A deal can leave one seat open. Every class of hand is then tried in that seat, so that one deal
says something about all 169 of them.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.cards import CARD_MASKS, CLASS_OF, CLASS_SIZES, COMBO_MASKS
from icmkit.holdem.evaluator import FLUSHES, rank_strength, suit_of

Bytes: TypeAlias = np.ndarray[Any, np.dtype[np.uint8]]
Strengths: TypeAlias = np.ndarray[Any, np.dtype[np.int16]]

BATCH = 64  # deals from the same ranges
# To draw from a range quickly, we hold it as an urn of this many tickets, each naming a class.
_TICKETS = 1 << 12
# Each class has 4, 6 or 12 combinations, so 12 places list every one equally often.
_PLACES = 12
_COMBOS = np.array([np.resize(COMBO_MASKS[kind == CLASS_OF], _PLACES) for kind in range(169)])
_DECK = CARD_MASKS.sum()
_ANY_TWO = CLASS_SIZES / CLASS_SIZES.sum()
# How many deals a batch tries at each attempt, and how many must be free of clashes for it to stop.
_ATTEMPTS = ((2 * BATCH, BATCH // 2), (6 * BATCH, BATCH // 3), (24 * BATCH, BATCH // 8))
# Some ranges can hardly be dealt together, such as five players with only aces and kings. Then each
# player is taken to hold any two cards this often, and the deal is tried again.
_LOOSENING = 0.1
# No two boards with different ranks have the same sum of these. They are from Kenneth Shackleton's
# SKPokerEval.
_RANK_CODES = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415])


def urns_of(ranges: Floats, rng: np.random.Generator) -> Bytes:
    """An urn for each range, as [range, ticket]. `ranges` are chances of classes, in any scale."""
    running = np.cumsum(ranges, axis=1, dtype=np.float64)
    # A random offset gives a class that is due less than one ticket its fair chance of one.
    edges = running / running[:, -1:] * _TICKETS + rng.random((len(ranges), 1))
    counts = np.diff(np.minimum(edges.astype(np.int64), _TICKETS), axis=1, prepend=0)
    classes = np.tile(np.arange(169, dtype=np.uint8), len(ranges))
    return classes.repeat(counts.ravel()).reshape(-1, _TICKETS)


def _deal_hands(urns: Bytes, holders: Ints, rng: np.random.Generator) -> Ints:
    """Deal the hands, as [player, batch, deal] of indices into `_COMBOS`.

    `holders` is [batch, player], and names each player's urn.

    A deal in which two hands share a card is thrown out whole, which keeps the rest unbiased. If
    too few are left, they are used more than once, each time with a new board.
    """
    hands = np.empty((holders.shape[1], len(holders), BATCH), np.int64)
    waiting = np.arange(len(holders))
    for tries, enough in _ATTEMPTS:
        shape = (holders.shape[1], len(waiting), tries)
        lots = rng.integers(_TICKETS * _PLACES, size=shape, dtype=np.int32)
        classes = urns.take((lots & _TICKETS - 1) + _TICKETS * holders[waiting].T[:, :, None])
        tried = classes * np.int32(_PLACES) + lots // _TICKETS
        masks = _COMBOS.take(tried)
        # The sum of the masks equals their bitwise OR only if no two share a card.
        fits = masks.sum(axis=0) == np.bitwise_or.reduce(masks)
        found = fits.sum(axis=1)
        is_done = found >= enough
        starts = (found.cumsum() - found)[is_done, None]
        chosen = np.flatnonzero(fits)[starts + np.arange(BATCH) % found[is_done, None]]
        hands[:, waiting[is_done]] = tried.reshape(len(tried), -1)[:, chosen]
        if not len(waiting := waiting[~is_done]):
            return hands
    used, rows = np.unique(holders[waiting], return_inverse=True)
    ranges = np.array([np.bincount(urns[row], minlength=169) for row in used]) / _TICKETS
    looser = urns_of(ranges + _LOOSENING * _ANY_TWO, rng)
    hands[:, waiting] = _deal_hands(looser, rows.reshape(len(waiting), -1), rng)
    return hands


def _deal_boards(dealt: Ints, rng: np.random.Generator) -> Ints:
    """Five of the cards that each deal has left.

    Every deal draws a card at each turn, whether it needs one or not. So one deal's hands never
    change another's board, and ranges that differ by a rounding error give nearly the same figures.
    """
    deck, missing = _DECK & ~dealt, np.full(dealt.shape, 5, np.int8)
    while missing.any():
        # Six random bits name a place in a mask, and one number has ten such places.
        bits = rng.integers(1 << 60, size=dealt.shape)
        for turn in range(10):
            cards = 1 << (bits >> 6 * turn & 63) & deck
            cards *= missing > 0
            deck ^= cards
            missing -= cards != 0
    boards: Ints = _DECK ^ deck ^ dealt
    return boards


class _Tables(NamedTuple):
    """Strengths are numbered from 1 with no gaps, so that they fit 16 bits.

    In the open seat, a class's first card is a club, and its second a club too or else a diamond.
    Ranges of classes treat the suits alike, so those suits are as good as any.
    """

    rank_codes: Ints  # by the ranks in one suit: a number that adds up over the suits
    boards: Strengths  # by the sum of those codes: the number of that set of five ranks
    plain: Strengths  # [set of five ranks, class]: the strength without flushes
    flushes: Strengths  # by the ranks in one suit, or 0 for fewer than five
    flush_rows: Ints  # [suit, the board's ranks in it]: a row of `class_flushes`
    class_flushes: Strengths  # [row, class in the open seat]
    free: Bytes  # [club or diamond, the ranks dealt in it, class]: 1 if its cards are not dealt


@cache
def _tables() -> _Tables:
    row, column = np.divmod(np.arange(169), 13)
    high, low = 12 - np.minimum(row, column), 12 - np.maximum(row, column)
    is_suited = row < column
    # The ranks that each class holds in clubs, in diamonds, and in another suit.
    held = np.array([1 << high | is_suited << low, ~is_suited << low, 0 * low], np.int32)

    sets = np.arange(1 << 13, dtype=np.int32)
    ranks = np.array(list(combinations_with_replacement(range(13), 5)), np.int64)
    ranks = ranks[ranks[:, 0] != ranks[:, 4]]  # No board has five of a kind.
    codes = _RANK_CODES[ranks].sum(axis=1)
    boards = np.zeros(codes.max() + 1, np.int16)
    boards[codes] = np.arange(len(codes))
    # The ranks that are there at least once, twice, three times and four times.
    once = twice = thrice = four = np.zeros((len(ranks), 1), np.int32)
    for rank in (*ranks.T[:, :, None], high[~is_suited], low[~is_suited]):
        card = (1 << rank).astype(np.int32)
        once, twice, thrice, four = (
            once | card, twice | once & card, thrice | twice & card, four | thrice & card
        )  # fmt: skip
    unsuited = rank_strength(once, twice, thrice, four)
    every = np.unique(np.concatenate([FLUSHES, unsuited.ravel()]))
    plain = np.zeros((len(ranks), 169), np.int16)
    plain[:, ~is_suited] = np.searchsorted(every, unsuited)
    plain[:, is_suited] = plain[:, (13 * column + row)[is_suited]]
    flushes = np.searchsorted(every, FLUSHES).astype(np.int16)

    sizes = np.bitwise_count(sets)
    draws = sets[(sizes >= 3) & (sizes <= 5)]
    flush_rows = np.zeros((4, len(sets)), np.int64)
    flush_rows[:, draws] = 1 + np.arange(len(draws)) + len(draws) * np.array([[0], [1], [2], [2]])
    class_flushes = flushes[draws[:, None] | held[:, None]].reshape(-1, 169)
    return _Tables(
        (sets[:, None] >> np.arange(13) & 1) @ _RANK_CODES,
        boards,
        plain,
        flushes,
        flush_rows,
        np.vstack([np.zeros_like(class_flushes[:1]), class_flushes]),
        (sets[:, None] & held[:2, None] == 0).astype(np.uint8),
    )


class Deals:
    """Hands and boards, as [batch, deal]. `holders` is [batch, player]: each one's urn.

    `strengths` is [player, batch, deal], and higher is better.
    """

    def __init__(self, urns: Bytes, holders: Ints, rng: np.random.Generator) -> None:
        tables, (for_hands, for_boards) = _tables(), rng.spawn(2)
        combos = _deal_hands(urns, holders, for_hands)
        hands = _COMBOS.take(combos)
        held = hands.sum(axis=0)
        boards = _deal_boards(held, for_boards)
        self._dealt = held | boards
        suits = np.array([suit_of(boards, suit) for suit in range(4)])
        self._ranks = tables.boards.take(tables.rank_codes.take(suits).sum(axis=0)).astype(np.int64)
        # At most one suit has three cards on the board, and only that one can make a flush.
        rows = tables.flush_rows[np.arange(4)[:, None, None], suits]
        self._flush_rows = rows.sum(axis=0)
        in_suit = (hands | boards) >> 16 * rows.argmax(axis=0) & 0x1FFF
        plain = tables.plain.take(169 * self._ranks + combos // _PLACES)
        self.strengths: Strengths = np.maximum(plain, tables.flushes.take(in_suit))

    def open_strengths(self, batches: slice) -> Strengths:
        """[batch, deal, class]: the strength of each class in the open seat."""
        plain = _tables().plain.take(self._ranks[batches], axis=0)
        flushes = _tables().class_flushes.take(self._flush_rows[batches], axis=0)
        strengths: Strengths = np.maximum(plain, flushes, out=plain)
        return strengths

    def is_free(self, batches: slice) -> Bytes:
        """[batch, deal, class]: 1 where the open seat's cards are still in the deck."""
        (clubs, diamonds), dealt = _tables().free, self._dealt[batches]
        is_free: Bytes = clubs.take(suit_of(dealt, 0), axis=0)
        is_free &= diamonds.take(suit_of(dealt, 1), axis=0)
        return is_free
