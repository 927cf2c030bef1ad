"""One table, by a recursion over the set of players already placed (Harville 1973).

The chance that a set S takes the top places, in any order, is
`reach(S) * left(S) * product of the stacks in S`, where `left(S)` is the chips outside S and
`reach(S) = sum of reach(S less one player) / left(S)`. Taking the stacks out of the recursion
leaves one constant matrix for each step, and no subtraction anywhere.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints


class _Sets(NamedTuple):
    """Every set of players but the full one, smallest first."""

    inside: Floats  # [player, set]
    outside: Floats
    size: Ints
    steps: list[tuple[slice, slice, Floats]]  # the sets of one size, of the next, and their links


@cache
def _sets(players: int) -> _Sets:
    masks = np.array(sorted(range(2**players - 1), key=int.bit_count))
    inside = ((masks >> np.arange(players)[:, None]) & 1).astype(np.float64)
    size = inside.sum(axis=0).astype(np.int64)
    starts = np.searchsorted(size, np.arange(players + 1)).tolist()
    layers = [slice(starts[k], starts[k + 1]) for k in range(players)]
    steps = []
    for k in range(1, players):
        before, after = layers[k - 1], layers[k]
        links = (masks[before, None] & ~masks[after]) == 0
        steps.append((before, after, links.astype(np.float64)))
    return _Sets(inside, 1 - inside, size, steps)


def _next_up(shares: Floats, sets: _Sets) -> Floats:
    """For each set: the chance that it fills the top places, over the chips left outside it."""
    reach: Floats = 1 / shares.dot(sets.outside)
    for before, after, links in sets.steps:
        layer = reach[..., after]
        layer *= reach[..., before].dot(links)
    reach *= np.exp(np.log(shares).dot(sets.inside))
    return reach


def equity(shares: Floats, ladder: Floats) -> Floats:
    """Equities for one table or rows of tables. Shares are above 0 and at most 1."""
    sets = _sets(len(ladder))
    equities: Floats = shares * (_next_up(shares, sets) * ladder[sets.size]).dot(sets.outside.T)
    return equities


def finishes(shares: Floats) -> Floats:
    """The chance of each place, as [player, place]."""
    sets = _sets(len(shares))
    by_place = sets.size[:, None] == np.arange(len(shares))
    chances: Floats = shares[:, None] * ((sets.outside * _next_up(shares, sets)) @ by_place)
    return chances
