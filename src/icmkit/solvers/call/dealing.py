"""Random deals to any number of ranges.

Dealing each range by itself and throwing out the clashes fails at a full table, where tight ranges
nearly always want the same cards. Here each player is dealt from the cards that are left, and the
deal is weighted by how much of each range was left. That is sequential importance sampling, and
it gives the same averages.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Progress, Singles
from icmkit.holdem.cards import CARD_MASKS, COMBO_MASKS, COMBOS, mask_of
from icmkit.holdem.sampling import draw

_BLOCK = 5_000


class WeightedDeals(NamedTuple):
    """Cards are masks, as in `holdem.cards`."""

    holes: Ints  # [player, deal]
    boards: Ints  # all five cards
    weights: Floats


def effective_count(weights: Floats) -> Floats:
    """How many deals of equal weight would be as accurate, along the first axis."""
    squares = (weights**2).sum(axis=0)
    count: Floats = weights.sum(axis=0) ** 2 / np.where(squares > 0, squares, 1)
    return count


def deal(
    ranges: Sequence[Floats],
    board: Sequence[int],
    count: int,
    rng: np.random.Generator,
    progress: Progress | None = None,
) -> WeightedDeals:
    """Up to `count` deals. Those that left some player no hand are dropped."""
    blocks = []
    for start in range(0, count, _BLOCK):
        blocks.append(_deal_block(ranges, board, min(_BLOCK, count - start), rng))
        if progress:
            progress(min(start + _BLOCK, count), count)
    holes, boards, weights = (np.concatenate(part, axis=-1) for part in zip(*blocks, strict=True))
    return WeightedDeals(holes, boards, weights / weights.max() if len(weights) else weights)


def _deal_block(
    ranges: Sequence[Floats], board: Sequence[int], count: int, rng: np.random.Generator
) -> WeightedDeals:
    off_board = COMBO_MASKS & mask_of(board) == 0
    any_two = [seat for seat, own in enumerate(ranges) if own[off_board].min() == own.max()]
    # The narrowest ranges go first, which keeps the weights closest to equal.
    narrow = sorted(
        (seat for seat in range(len(ranges)) if seat not in any_two),
        key=lambda seat: int(np.count_nonzero(ranges[seat])),
    )
    holes, weights = np.zeros((len(ranges), count), dtype=np.int64), np.ones(count)
    in_deck, deals = np.ones((count, 52), dtype=np.float32), np.arange(count)
    in_deck[:, board] = 0
    for seat in narrow:
        pairs = np.zeros((52, 52), dtype=np.float32)
        pairs[tuple(COMBOS.T)] = ranges[seat] / ranges[seat].max()
        pairs += pairs.T
        with_card = in_deck * (in_deck @ pairs)  # [deal, card]: the weight of hands that hold it
        weights *= with_card.sum(axis=1)
        first = _pick(with_card, rng)
        second = _pick(in_deck * pairs[first], rng)
        in_deck[deals, first] = in_deck[deals, second] = 0
        holes[seat] = CARD_MASKS[first] | CARD_MASKS[second]
    holes, weights = holes[:, weights > 0], weights[weights > 0]
    used = np.bitwise_or.reduce(holes, axis=0) | mask_of(board)
    # A range of any two cards has the same number of hands left in every deal, so dealing it
    # changes no weight.
    for seat in any_two:
        holes[seat] = draw(used, 2, rng)
    return WeightedDeals(holes, draw(used, 5 - len(board), rng) | mask_of(board), weights)


def _pick(weights: Singles, rng: np.random.Generator) -> Ints:
    """One column of each row, drawn by weight."""
    running = weights.cumsum(axis=1)
    picked: Ints = (running > rng.random((len(running), 1)) * running[:, -1:]).argmax(axis=1)
    return picked
