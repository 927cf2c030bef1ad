"""Slow, plain answers that share nothing with the package's methods."""

from fractions import Fraction
from itertools import permutations

import numpy as np


def finishes_by_permutations(stacks):
    """Walk every finishing order, in exact fractions. No stack may be zero."""
    stacks = [Fraction(stack) for stack in stacks]
    chances = [[Fraction(0)] * len(stacks) for _ in stacks]
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= stacks[player] / left
            left -= stacks[player]
        for place, player in enumerate(order):
            chances[player][place] += chance
    return chances


def equity_by_permutations(stacks, prizes):
    return [
        sum(chance * Fraction(prize) for chance, prize in zip(row, prizes, strict=False))
        for row in finishes_by_permutations(stacks)
    ]


def linear_ladder_equity(stacks, players):
    """With prizes n, n-1, ..., 1 a player gets 1, and 1 more for each opponent outlasted."""
    stacks = np.asarray(stacks, dtype=float)
    return np.array([0.5 + (stacks[one] / (stacks[one] + stacks)).sum() for one in players])


def two_size_finishes(big, bigs, small, smalls, places=None):
    """The chance of each place for one big and one small stack, by how many bigs are placed."""
    places = places or bigs + smalls
    chances = np.zeros((2, places), dtype=np.longdouble)
    placed = np.arange(bigs + 1, dtype=np.longdouble)
    state = np.zeros(bigs + 1, dtype=np.longdouble)
    state[0] = 1
    for place in range(places):
        big_chips = (bigs - placed) * big
        small_chips = np.maximum(smalls - (place - placed), 0) * small
        chips = np.where(big_chips + small_chips > 0, big_chips + small_chips, 1)
        big_next, small_next = state * big_chips / chips, state * small_chips / chips
        chances[:, place] = big_next.sum() / bigs, small_next.sum() / smalls
        state = small_next
        state[1:] += big_next[:-1]
        state[state < 1e-60] = 0
    return chances


def finishes_by_counts(sizes, counts):
    """The same for any few stack sizes, as [size, place]."""
    chances = np.zeros((len(sizes), sum(counts)))
    states = {tuple(counts): 1.0}
    for place in range(sum(counts)):
        following = {}
        for left, chance in states.items():
            chips = sum(size * count for size, count in zip(sizes, left, strict=True))
            for kind, count in enumerate(left):
                if count:
                    step = chance * count * sizes[kind] / chips
                    chances[kind, place] += step / counts[kind]
                    after = (*left[:kind], count - 1, *left[kind + 1 :])
                    following[after] = following.get(after, 0.0) + step
        states = following
    return chances


def error_over_allowance(got, wanted, top_prize):
    """The worst error, where 1 is the promise: 1e-10 relative, or 1e-14 of the top prize."""
    wanted = np.asarray(wanted, dtype=float)
    allowed = np.maximum(1e-10 * np.abs(wanted), 1e-14 * top_prize)
    return float((np.abs(got - wanted) / allowed).max())


def hard_ladders(players, rng):
    """Ladders that break quadrature: steps, gaps, and money in the last places."""
    paid = max(1, int(players * 0.15))
    places = np.arange(players)
    yield "winner takes all", (places == 0) * 1.0
    yield "bubble", np.where(places < paid, 1 + 100 / (places + 1), 0)
    yield "stone bubble", np.where(places < players - 1, 1 + 100 / (places + 1), 0)
    yield "satellite", (places < rng.integers(1, players)) * 1.0
    yield "satellite bubble", (places < players - 1) * 1.0
    yield "one middle place", (places == rng.integers(players)) * 1.0
    yield "last place", (places == players - 1) * 1.0
    yield "every other place", (places % 2) * 1.0
    yield "random with zeros", rng.random(players) * (rng.random(players) < 0.5) + (places == 1)
