"""Write the table of strength buckets that flops are played out over. It takes a few minutes.

A hand's strength on the river is the share of other hands that it beats. On the flop and the turn,
hands are clustered by the mean and the spread of that, so that draws and made hands part ways.
Every flop is counted, once up to suits. docs/flop-model.md describes the method.
"""

from collections import Counter
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from icmkit.holdem.buckets import BUCKETS, PATH, TEXTURES
from icmkit.holdem.cards import CARD_MASKS, CLASS_OF, COMBO_MASKS, COMBOS
from icmkit.holdem.evaluator import strength

TURNS = 4  # dealt after each flop to count the moves, each with every river
# A strength is kept in a byte, as a level from 1 to 255. Level 0 is a hand that the board blocks.
STRENGTHS = np.maximum(np.arange(256) - 0.5, 0) / 255
# The large pots are decided among the best hands, so those are spread out for clustering, and the
# river's buckets narrow towards them.
STRETCHED = (STRENGTHS**2 + STRENGTHS**8 / 2).astype(np.float32)
EDGES = 1 - (1 - np.arange(BUCKETS + 1) / BUCKETS) ** 1.7
RIVER_BUCKET = np.searchsorted(EDGES[1:-1], STRENGTHS)
# [renaming of suits, card]
RENAMED = np.array(
    [[card - card % 4 + suits[card % 4] for card in range(52)] for suits in permutations(range(4))]
)
RENAMED_MASKS = CARD_MASKS[RENAMED[:, COMBOS]].sum(axis=2)
# The masks of the combinations are not in order, so they are looked up through their sorting.
_SORTING = np.argsort(COMBO_MASKS)
RENAMED_COMBOS = _SORTING[np.searchsorted(COMBO_MASKS, RENAMED_MASKS, sorter=_SORTING)]


class Flop(NamedTuple):
    count: int  # of the flops that are this one up to suits
    texture: int
    hands: np.ndarray  # the combinations that it does not block
    on_flop: np.ndarray  # [hand, feature]
    on_turn: np.ndarray  # [turn, hand, feature]
    levels: np.ndarray  # [turn, river, hand]


def distinct_flops():
    return Counter(
        tuple(min(np.sort(RENAMED[:, flop]).tolist())) for flop in combinations(range(52), 3)
    )


def texture(flop):
    """Paired; nine-high or lower; then ace-, king- or queen-, and jack- or ten-high, in twos."""
    low, middle, top = (card // 4 for card in flop)
    if middle in (low, top):
        return 0
    if top < 8:
        return 1
    tier = 0 if top == 12 else 1 if top >= 10 else 2
    return 2 + 2 * tier + (middle >= (7, 7, 6)[tier])


def levels_on(board):
    """The level of every combination on a board of five cards."""
    live = COMBO_MASKS & board == 0
    ranks = strength(COMBO_MASKS[live] | board)
    _, place, counts = np.unique(ranks, return_inverse=True, return_counts=True)
    levels = np.zeros(len(COMBOS), np.uint8)
    levels[live] = 1 + ((np.cumsum(counts) - counts / 2) / len(ranks) * 255).astype(int)[place]
    return levels


def features(levels):
    """The mean and spread of each hand's stretched strength, over the boards in the first axis."""
    boards, stretched = np.maximum(np.count_nonzero(levels, axis=0), 1), STRETCHED[levels]
    mean = stretched.sum(axis=0) / boards
    variance = (stretched**2).sum(axis=0) / boards - mean**2
    return np.stack([mean, np.sqrt(np.maximum(variance, 0))], axis=-1).astype(np.float32)


def dealt_out(flop, count, known, rng):
    """`known` keeps the levels on each board, up to suits, for the flops that share it."""
    hands = np.flatnonzero(COMBO_MASKS & CARD_MASKS[list(flop)].sum() == 0)
    # The pairs of cards that a hand can be are also those that the turn and the river can be.
    boards = CARD_MASKS[RENAMED[:, flop]].sum(axis=1, keepdims=True) + RENAMED_MASKS[:, hands]
    renamed_hands, rows = RENAMED_COMBOS[:, hands], []
    for board, renaming in zip(boards.min(axis=0), boards.argmin(axis=0), strict=True):
        if board not in known:
            known[board] = levels_on(board)
        rows.append(known[board][renamed_hands[renaming]])
    levels = np.array(rows)
    turns = rng.choice(np.setdiff1d(range(52), flop), TURNS, replace=False)
    by_turn = np.array([levels[COMBO_MASKS[hands] & CARD_MASKS[turn] > 0] for turn in turns])
    on_turn = features(by_turn.swapaxes(0, 1))
    return Flop(count, texture(flop), hands, features(levels), on_turn, by_turn)


def nearest(points, centres):
    return (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=-1)


def cluster(points):
    """k-means, from centres spread along the mean, and in the order of that."""
    points = points[points[:, 0] > 0]  # The others are hands that the turn blocks.
    starts = ((EDGES[:-1] + EDGES[1:]) / 2 * len(points)).astype(int)
    centres = points[np.argsort(points[:, 0])[starts]]
    for _ in range(40):
        own = nearest(points, centres)
        for bucket in np.unique(own):
            centres[bucket] = points[own == bucket].mean(axis=0)
    return centres[np.argsort(centres[:, 0])]


def tally(rows, columns, weights, height=BUCKETS):
    cells, weights = np.broadcast_arrays(rows * BUCKETS + columns, weights)
    return np.bincount(cells.ravel(), weights.ravel(), height * BUCKETS).reshape(height, BUCKETS)


def counted(flops, rng):
    """Each class's buckets on these flops, the moves between buckets, and their wins."""
    counts = np.array([flop.count for flop in flops])
    sample = [flops[at] for at in rng.choice(len(flops), 400, p=counts / counts.sum())]
    flop_centres = cluster(np.vstack([rng.choice(flop.on_flop, 100) for flop in sample]))
    turn_centres = cluster(np.vstack([rng.choice(np.vstack(flop.on_turn), 100) for flop in sample]))
    classes, (moves, wins) = np.zeros((169, BUCKETS)), np.zeros((2, 2, BUCKETS, BUCKETS))
    for flop in flops:
        on_flop, on_turn = nearest(flop.on_flop, flop_centres), nearest(flop.on_turn, turn_centres)
        live = flop.levels > 0
        classes += tally(CLASS_OF[flop.hands], on_flop, flop.count, 169)
        moves[0] += tally(on_flop, on_turn, flop.count * live.any(axis=1))
        moves[1] += tally(on_turn[:, None], RIVER_BUCKET[flop.levels], flop.count * live)
        for levels, buckets in zip(flop.levels, on_turn, strict=True):
            for _ in range(2):  # Each hand meets so many others, on every river.
                rivals, masks = rng.permutation(len(flop.hands)), COMBO_MASKS[flop.hands]
                against = levels[:, rivals]
                dealt = (levels > 0) & (against > 0) & (masks & masks[rivals] == 0)
                tied = flop.count * (dealt & (levels == against)).sum(axis=0) / 2
                won = flop.count * (dealt & (levels > against)).sum(axis=0) + tied
                lost = flop.count * dealt.sum(axis=0) - won
                for street, own in enumerate((on_flop, buckets)):
                    wins[street] += tally(own, own[rivals], won) + tally(own[rivals], own, lost)
    return classes, moves, wins


def sharpened(counts, beats, beats_next):
    """The moves to the next street, adjusted so that buckets beat one another as real hands do.

    A card often lifts or sinks both players' hands together, which changes no winner. Counted moves
    take that for the luck of each hand alone, and so let a beaten hand catch up far too often. This
    is gradient descent on the squared error in `beats`, with a weak pull to the counted moves. Each
    bucket of the next street stays as common as it was.
    """
    counts = counts + 1e-9
    shares, start = counts.sum(axis=1) / counts.sum(), counts / counts.sum(axis=1, keepdims=True)
    moves = start
    for _ in range(2000):
        error = (moves @ beats_next @ moves.T - beats) * shares
        slope = error @ moves @ beats_next.T + 1e-3 * np.log(moves / start)
        moves = moves * np.exp(-8 * slope) + 1e-30
        moves *= (shares @ start) / (shares @ moves)
        moves /= moves.sum(axis=1, keepdims=True)
    return moves


def table_of(flops, rng):
    classes, counts, wins = counted(flops, rng)
    # Buckets that never met count as even.
    beats = (wins + 1) / (wins + wins.swapaxes(1, 2) + 2)
    on_river = np.tri(BUCKETS) - np.eye(BUCKETS) / 2
    to_river = sharpened(counts[1], beats[1], on_river)
    to_turn = sharpened(counts[0], beats[0], to_river @ on_river @ to_river.T)
    moves = np.stack([to_turn, to_river])
    # Chances this small would only slow the arithmetic down, as denormals.
    return classes, np.where(moves > 1e-7, moves, 0), beats


def main():
    rng, known = np.random.default_rng(0), {}
    flops = [dealt_out(flop, count, known, rng) for flop, count in distinct_flops().items()]
    groups = [[flop for flop in flops if flop.texture == kind] for kind in range(TEXTURES)]
    tables = [table_of(group, rng) for group in (*groups, flops)]
    classes, moves, beats = (np.array(part, np.float32) for part in zip(*tables, strict=True))
    np.savez_compressed(PATH, classes=classes, moves=moves, beats=beats)


if __name__ == "__main__":
    main()
