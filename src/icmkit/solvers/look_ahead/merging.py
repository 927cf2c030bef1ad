"""Grouping tables with similar stacks, when there are more than the plan can afford to solve.

Think of a table as a point with one coordinate for each stack. That space is halved again and again
into boxes, with smaller boxes where the tables are likelier to arise. The tables in one box form a
group. `search` solves only the likeliest of them, and `interpolation` covers the rest.
"""

from functools import cache

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.solvers.look_ahead.hands import Tables

# A sort key has this many bits for the stacks, and four more above them for the number of seats. No
# one stack takes more than `_MOST_BITS`.
_KEY_BITS, _MOST_BITS = 59, 12


def merge(tables: Tables, reach: Floats, most: int) -> tuple[Ints, Ints]:
    """Put the tables into at most `most` groups. `reach` says how likely each table is.

    Returns the row of the table that stands for each group, and then the group of each table.
    """
    if len(reach) <= 2 * most:
        rows = _rounded(np.column_stack([tables.stacks, tables.heads, tables.bounty_pool]))
        _, firsts, groups = np.unique(rows, axis=0, return_index=True, return_inverse=True)
        if len(firsts) <= most:
            return firsts, groups.ravel()
    keys = _keys(tables.stacks)
    order = np.argsort(keys, kind="stable")
    keys, reach = keys[order], reach[order]
    starts = np.concatenate([[0], _cuts(keys, reach, tables.stacks.shape[1], most - 1)])
    sizes = np.diff(starts, append=len(keys))
    groups = np.empty(len(keys), dtype=np.int64)
    groups[order] = np.arange(len(starts)).repeat(sizes)
    reach = _rounded(reach)
    likeliest = np.flatnonzero(reach == np.maximum.reduceat(reach, starts).repeat(sizes))
    return order[likeliest[np.searchsorted(likeliest, starts)]], groups


def _rounded(values: Floats) -> Floats:
    """Round to about ten digits.

    Machines add up in different orders. After rounding, values that tie on one tie on them all.
    """
    rounded: Floats = (values.view(np.int64) + (1 << 19) >> 20 << 20).view(np.float64)
    return rounded


def _keys(stacks: Floats) -> Ints:
    """A sort key for each table, made by interleaving the bits of its stacks (a Morton code).

    Keys that start with the same bits lie in the same box. We take the square roots of the stacks,
    so that the boxes are narrower where a stack is short and each chip matters more.
    """
    seats = stacks.shape[1]
    spread = _spread(seats)
    # Round stacks often lie exactly on the side of a box. Adding 1e-9 keeps a rounding error from
    # moving them into the box below.
    steps = (np.sqrt(stacks / stacks.max()) * (len(spread) - 1) + 1e-9).astype(np.int64)
    keys: Ints = np.count_nonzero(stacks, axis=1).astype(np.int64) << _KEY_BITS
    for seat in range(seats):
        keys |= spread[steps[:, seat]] << seat
    return keys


@cache
def _spread(seats: int) -> Ints:
    """A lookup table that moves the bits of a number `seats` places apart, for interleaving."""
    bits = np.arange(min(_KEY_BITS // seats, _MOST_BITS), dtype=np.int64)
    spread: Ints = ((np.arange(1 << len(bits))[:, None] >> bits & 1) << bits * seats).sum(axis=1)
    return spread


def _cuts(keys: Ints, reach: Floats, seats: int, most: int) -> Ints:
    """The positions in the sorted keys at which a new group starts.

    Each cut halves a box. We keep the cuts of the boxes whose chance times width is largest,
    because merging those would cause the most error.
    """
    cuts = np.flatnonzero(np.diff(keys)) + 1
    if len(cuts) <= most:
        return cuts
    bits = np.searchsorted(1 << np.arange(63, dtype=np.int64), keys[cuts] ^ keys[cuts - 1], "right")
    low = keys[cuts] >> bits << bits
    total = np.concatenate([[0], np.cumsum(reach)])
    high = low + ((1 << bits.astype(np.int64)) - 1)
    chance = total[np.searchsorted(keys, high, "right")] - total[np.searchsorted(keys, low)]
    # Tables of different sizes never share a group.
    need = np.where(bits > _KEY_BITS, np.inf, _rounded(chance * 2.0 ** (bits / seats)))
    return cuts[np.sort(np.argsort(-need, kind="stable")[: max(most, seats)])]
