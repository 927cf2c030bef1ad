"""One hand of push/fold, solved on deals of real cards. It uses none of `solvers/look_ahead/`.

Any number may go all in, each of the 169 hands has its own play, and `settle` pays every showdown.
"""

from itertools import combinations

import numpy as np

from icmkit.holdem.cards import CARD_MASKS, class_index
from icmkit.holdem.evaluator import strength
from icmkit.solvers.objective import as_objective
from icmkit.solvers.pots import post, settle

_CLASSES = np.array(
    [
        [class_index(max(a, b) // 4, min(a, b) // 4, a % 4 == b % 4) for b in range(52)]
        for a in range(52)
    ]
)


def deal(seats, count, seed):
    """Each hand's class and its strength at the showdown, as [seat, deal]."""
    deck = np.tile(np.arange(52, dtype=np.int8), (count, 1))
    cards = np.random.default_rng(seed).permuted(deck, axis=1).T
    board = CARD_MASKS[cards[-5:]].sum(axis=0)
    first, second = cards[:seats], cards[seats : 2 * seats]
    return _CLASSES[first, second], strength(CARD_MASKS[first] | CARD_MASKS[second] | board)


def payoffs(table, prizes, all_in, strengths):
    """[seat, deal], when these seats are all in."""
    hands = strengths[all_in]
    ranks = (hands[:, None] < hands[None]).sum(axis=1)
    keys = len(all_in) ** np.arange(len(all_in)) @ ranks
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    orders = [dict(zip(all_in, ranks[:, first].tolist(), strict=True)) for first in firsts]
    endings = [settle(table, post(table), order) for order in orders]
    return as_objective(prizes).worth(table, endings)[which].T.astype(np.float32, order="C")


def worth_after(table, prizes, *, deals, rounds, seed=0):
    """Each seat's mean worth after the hand, once regret matching has found the ranges."""
    seats, posted = len(table.stacks), post(table)
    free = [seat for seat in range(seats) if seat not in posted.all_in]
    classes, strengths = deal(seats, deals, seed)
    paths = [path for size in range(len(free) + 1) for path in combinations(free, size)]
    ends = {path: payoffs(table, prizes, [*path, *posted.all_in], strengths) for path in paths}
    regrets = {path: np.full((2, 169), 1e-9) for path in paths}

    def play(path, waiting, reach):
        if not waiting:
            return ends[path]
        seat, entered = waiting[0], (*path, waiting[0])
        to_match = max(posted.max_commitment[other] for other in [*path, *posted.all_in])
        if len(waiting) == 1 and posted.live[seat] >= to_match:
            return ends[entered]
        regret = regrets[entered]
        share = regret[1] / regret.sum(axis=0)
        goes_in = share.astype(np.float32)[classes[seat]]
        folded = play(path, waiting[1:], reach * (1 - goes_in))
        called = play(entered, waiting[1:], reach * goes_in)
        gain = np.bincount(classes[seat], reach * (called[seat] - folded[seat]), 169)
        regrets[entered] = np.maximum(regret + np.array([-share, 1 - share]) * gain, 1e-9)
        return folded + goes_in * (called - folded)

    means = [play((), free, np.ones(deals, np.float32)).mean(1, float) for _ in range(rounds)]
    return np.mean(means[rounds // 2 :], axis=0)
