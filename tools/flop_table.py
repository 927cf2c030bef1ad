"""Write the table of strength buckets that flops are played out over. It takes some minutes.

A hand's strength on the river is the share of other hands that it beats. On the flop and the turn,
hands are clustered by the mean and the spread of that, so that draws and made hands part ways.
Every flop is counted, once up to suits.
"""

import sys
from collections import Counter
from itertools import combinations, permutations

import numpy as np

from icmkit.holdem.buckets import BUCKETS, PATH, TEXTURES
from icmkit.holdem.cards import CARD_MASKS, CLASS_OF, COMBO_MASKS
from icmkit.holdem.evaluator import strength

# The river's buckets narrow towards the best hands, where the large pots are decided.
EDGES = 1 - (1 - np.arange(1, BUCKETS) / BUCKETS) ** 1.7
RIVERS = 12  # dealt after each turn


def distinct_flops():
    def plainest(flop):
        renamed = (
            sorted(c - c % 4 + suits[c % 4] for c in flop) for suits in permutations(range(4))
        )
        return tuple(min(renamed))

    return Counter(map(plainest, combinations(range(52), 3)))


def texture(flop):
    """Paired; nine-high or lower; then ace-, king- or queen-, and jack- or ten-high, in twos."""
    low, middle, top = (card // 4 for card in flop)
    if middle in (low, top):
        return 0
    if top < 8:
        return 1
    tier = 0 if top == 12 else 1 if top >= 10 else 2
    return 2 + 2 * tier + (middle >= (7, 7, 6)[tier])


def river_strengths(flop, rng):
    """The combinations that miss the flop, and their strength as [turn, river, combination]."""
    dealt = CARD_MASKS[list(flop)].sum()
    hands, deck = np.flatnonzero(COMBO_MASKS & dealt == 0), CARD_MASKS[CARD_MASKS & dealt == 0]
    deck = rng.permutation(deck)
    # Each card comes as often on the river as on the turn.
    rivers = deck[(np.arange(49)[:, None] + np.arange(1, RIVERS + 1)) % 49]
    boards = (dealt + deck[:, None] + rivers).ravel()
    live = boards[:, None] & COMBO_MASKS[hands] == 0
    ranks = np.where(live, strength(boards[:, None] | COMBO_MASKS[hands]), -1)
    shares = np.full(ranks.shape, np.nan, np.float32)
    for board, (own, is_live) in enumerate(zip(ranks, live, strict=True)):
        _, level, counts = np.unique(own[is_live], return_inverse=True, return_counts=True)
        shares[board, is_live] = ((np.cumsum(counts) - counts / 2) / is_live.sum())[level]
    return hands, shares.reshape(49, RIVERS, -1)


def features(shares, axes):
    """Mean and spread of a strength that is stretched at the top, and how many boards were seen."""
    seen = np.count_nonzero(~np.isnan(shares), axis=axes)
    square = np.nan_to_num(shares) ** 2
    stretched = square + square**4 / 2
    mean = stretched.sum(axis=axes) / np.maximum(seen, 1)
    variance = (stretched**2).sum(axis=axes) / np.maximum(seen, 1) - mean**2
    return np.stack([mean, np.sqrt(np.maximum(variance, 0))], axis=-1), seen


def nearest(points, centres):
    return (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=-1)


def cluster(points):
    """k-means, from centres spread along the mean, and in the order of that."""
    centres = points[np.argsort(points[:, 0])[(np.r_[0, EDGES] * len(points)).astype(int)]]
    for _ in range(60):
        own = nearest(points, centres)
        for bucket in np.unique(own):
            centres[bucket] = points[own == bucket].mean(axis=0)
    return centres[np.argsort(centres[:, 0])]


def tally(rows, columns, shape):
    return np.bincount((rows * shape[1] + columns).ravel(), minlength=np.prod(shape)).reshape(shape)


def main():
    rng, flops = np.random.default_rng(0), distinct_flops()
    weights = np.array(list(flops.values())) / 22100
    picked = rng.choice(list(flops), 60, p=weights)
    sample = [river_strengths(flop, rng)[1] for flop in picked]
    flop_centres = cluster(np.vstack([features(one, (0, 1))[0] for one in sample]))
    turns = (features(one, 1) for one in sample)
    turn_centres = cluster(np.vstack([points[seen > 0][::37] for points, seen in turns]))

    buckets = np.zeros((169, TEXTURES, BUCKETS))
    moves = np.zeros((TEXTURES, 2, BUCKETS, BUCKETS))
    for done, (flop, count) in enumerate(flops.items(), 1):
        hands, shares = river_strengths(flop, rng)
        on_flop = nearest(features(shares, (0, 1))[0], flop_centres)
        points, seen = features(shares, 1)
        on_turn, live, kind = nearest(points, turn_centres), ~np.isnan(shares), texture(flop)
        turn_of = np.broadcast_to(on_turn[:, None], shares.shape)[live]
        flop_of = np.broadcast_to(on_flop, on_turn.shape)[seen > 0]
        square = (BUCKETS, BUCKETS)
        buckets[:, kind] += count * tally(CLASS_OF[hands], on_flop, (169, BUCKETS))
        moves[kind, 0] += count * tally(flop_of, on_turn[seen > 0], square)
        moves[kind, 1] += count * tally(turn_of, np.searchsorted(EDGES, shares[live]), square)
        print(f"\r{done} of {len(flops)}", end="", file=sys.stderr)
    np.savez_compressed(PATH, buckets=buckets.astype(np.float32), moves=moves.astype(np.float32))


if __name__ == "__main__":
    main()
