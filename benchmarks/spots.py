"""The stacks, ladders and peer that the benchmarks share."""

from functools import cache

import numpy as np
from pokerkit import calculate_icm

import icmkit
from timing import best

rng = np.random.default_rng(0)
NINE_PRIZES = [300.0, 200, 140, 100, 80, 60, 50, 40, 30]


def stacks(*shape):
    return rng.lognormal(10, 0.8, shape)


def ladder(players, share=0.15):
    paid = max(round(players * share), 1)
    return np.array(icmkit.payout_ladder(1000 * players, places=paid), dtype=float)


@cache
def pokerkit_seconds():
    return best(lambda chips: calculate_icm(NINE_PRIZES, chips), lambda: stacks(9).tolist(), runs=4)
