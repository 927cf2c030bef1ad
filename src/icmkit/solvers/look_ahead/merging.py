"""Grouping tables with similar stacks, when there are more than the plan can afford to solve.

Think of a table as a point with one coordinate for each stack. That space is halved again and again
into boxes, with smaller boxes where the tables are likelier to arise. The tables in one box form a
group. `search` solves only the likeliest of them, and `interpolation` covers the rest.
"""

from functools import cache

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.solvers.look_ahead.hands import Tables

# A sort key has this many bits for the stacks, and four more above them for the number of players
# who have chips. No one stack takes more than `_MOST_BITS`.
_KEY_BITS, _MOST_BITS = 59, 12
# Looking for identical tables is slow. It is tried only with at most this many tables for each
# group allowed, because beyond that there are seldom enough repeats to make the rest fit.
_MOST_TABLES_PER_GROUP = 2
# Rounding drops this many of a float's 52 binary digits, which leaves about ten decimal ones.
_DROPPED_BITS = 20


def merge(tables: Tables, reach: Floats, most_groups: int) -> tuple[Ints, Ints]:
    """Put the tables into groups. `reach` says how likely each table is.

    There are at most `most_groups`, or one more than the number of seats if that is larger. The
    exception leaves room to keep apart the tables with different numbers of players left.

    Returns the row of the table that stands for each group, and then the group of each table.
    """
    if len(reach) <= _MOST_TABLES_PER_GROUP * most_groups:
        # Merging only identical tables loses nothing, so here the bounties must match too.
        rows = _rounded(np.column_stack([tables.stacks, tables.bounties, tables.bounty_pool]))
        _, distinct, groups = np.unique(rows, axis=0, return_index=True, return_inverse=True)
        if len(distinct) <= most_groups:
            return distinct, groups.ravel()
    # The boxes go by stacks alone. A table borrows only its group's gaps, and those depend far more
    # on who is short of chips than on who carries which bounty.
    keys = _keys(tables.stacks)
    order = np.argsort(keys, kind="stable")
    keys, reach = keys[order], reach[order]
    starts = np.concatenate([[0], _cuts(keys, reach, tables.stacks.shape[1], most_groups - 1)])
    group_sizes = np.diff(starts, append=len(keys))
    groups = np.empty(len(keys), dtype=np.int64)
    groups[order] = np.arange(len(starts)).repeat(group_sizes)
    reach = _rounded(reach)
    likeliest = np.flatnonzero(reach == np.maximum.reduceat(reach, starts).repeat(group_sizes))
    return order[likeliest[np.searchsorted(likeliest, starts)]], groups


def _rounded(values: Floats) -> Floats:
    """Round to about ten digits.

    Machines add up in different orders. After rounding, values that tie on one tie on them all.
    """
    # Read each float's bits as an integer. Adding half a step before the lowest bits are cleared
    # rounds to the nearest step, and not down.
    raised = values.view(np.int64) + (1 << (_DROPPED_BITS - 1))
    rounded: Floats = ((raised >> _DROPPED_BITS) << _DROPPED_BITS).view(np.float64)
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
    digits = (np.arange(1 << len(bits))[:, None] >> bits) & 1  # [number, bit]
    spread: Ints = (digits << (bits * seats)).sum(axis=1)
    return spread


def _cuts(keys: Ints, reach: Floats, seats: int, most_cuts: int) -> Ints:
    """The positions in the sorted keys at which a new group starts.

    Each cut halves a box. We keep the cuts of the boxes whose chance times width is largest,
    because merging those would cause the most error.
    """
    cuts = np.flatnonzero(np.diff(keys)) + 1
    if len(cuts) <= most_cuts:
        return cuts
    # A cut halves the smallest box that holds the keys on both sides of it. Within that box only
    # the lowest `free_bits` of a key vary: those up to the highest at which the two keys differ.
    powers_of_two = 1 << np.arange(63, dtype=np.int64)
    free_bits = np.searchsorted(powers_of_two, keys[cuts] ^ keys[cuts - 1], "right")
    lowest_key = (keys[cuts] >> free_bits) << free_bits
    highest_key = lowest_key + ((1 << free_bits.astype(np.int64)) - 1)
    reach_before = np.concatenate([[0], np.cumsum(reach)])
    start, end = np.searchsorted(keys, lowest_key), np.searchsorted(keys, highest_key, "right")
    chance, width = reach_before[end] - reach_before[start], 2.0 ** (free_bits / seats)
    # Tables with different numbers of players left never share a group, so the cuts between them
    # come first. There are fewer of those than seats, so keeping `seats` cuts keeps them all.
    error_if_merged = np.where(free_bits > _KEY_BITS, np.inf, _rounded(chance * width))
    kept = np.argsort(-error_if_merged, kind="stable")[: max(most_cuts, seats)]
    return cuts[np.sort(kept)]
