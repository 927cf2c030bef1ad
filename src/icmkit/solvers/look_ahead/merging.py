"""More tables than can be solved, in groups of like stacks: finer where they are likelier."""

from functools import cache

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.solvers.look_ahead.hands import Tables

_KEY_BITS, _MOST_BITS = 59, 12  # four more hold the number of seats


def merge(tables: Tables, reach: Floats, most: int) -> tuple[Ints, Ints]:
    """The table that stands for each of at most `most` groups, and each table's group."""
    if len(reach) <= 2 * most:
        rows = _rounded(np.hstack([tables.stacks, tables.heads]))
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
    """To about ten digits, so that a tie is a tie on any machine, however its sums were ordered."""
    rounded: Floats = (values.view(np.int64) + (1 << 19) >> 20 << 20).view(np.float64)
    return rounded


def _keys(stacks: Floats) -> Ints:
    """The bits of the stacks, interleaved. Keys that start alike are in one box of stacks.

    Square roots make the boxes narrower where a stack is short, and a chip matters more.
    """
    seats = stacks.shape[1]
    spread = _spread(seats)
    # Round stacks often lie just on the side of a box. The nudge keeps rounding from moving them.
    steps = (np.sqrt(stacks / stacks.max()) * (len(spread) - 1) + 1e-9).astype(np.int64)
    keys: Ints = np.count_nonzero(stacks, axis=1).astype(np.int64) << _KEY_BITS
    for seat in range(seats):
        keys |= spread[steps[:, seat]] << seat
    return keys


@cache
def _spread(seats: int) -> Ints:
    """Each step, with its bits `seats` apart."""
    bits = np.arange(min(_KEY_BITS // seats, _MOST_BITS), dtype=np.int64)
    spread: Ints = ((np.arange(1 << len(bits))[:, None] >> bits & 1) << bits * seats).sum(axis=1)
    return spread


def _cuts(keys: Ints, reach: Floats, seats: int, most: int) -> Ints:
    """Where sorted keys part. A box is halved for its chance times its width, the most first."""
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
