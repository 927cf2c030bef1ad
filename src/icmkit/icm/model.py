"""Malmuth-Harville equities and finishing chances, for any number of players."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Ints, Numbers, Progress, Stacks
from icmkit.core.checks import as_count, as_payouts, as_stacks, highest
from icmkit.core.cores import on_every_core
from icmkit.core.errors import InputError, quoted
from icmkit.core.seats import Seat, Seats, as_names, names_in
from icmkit.icm import engine, subsets

# How many stacks of a batch are valued at a time. This bounds the memory, and the wait after
# Ctrl-C.
_TABLE_BLOCK, _FIELD_BLOCK = 40_000, 4_000
# With fewer tables than this, NumPy finishes before Numba would have loaded.
_COMPILED_FROM = 1500


def equity(
    stacks: Stacks | Sequence[Numbers], *, prizes: Numbers, progress: Progress | None = None
) -> Floats:
    """Each player's expected prize, in the order given. 2-D `stacks` is a batch, one table a row.

    Places past the last prize pay nothing, and prizes past the last player are ignored. A zero
    stack has busted and takes the lowest place; several share the lowest places evenly. An array
    holds no notices: `valuation` gives the same figures with them.
    """
    chips = as_stacks(stacks, batch=True)
    return value(chips, as_payouts(prizes, players=chips.shape[-1]), progress)


def value(stacks: Floats, ladder: Floats, progress: Progress | None = None) -> Floats:
    """`equity` for input that is already checked, with one prize for each player."""
    if stacks.ndim == 1:
        return _value_block(stacks, ladder, 1)
    equities = np.empty(stacks.shape)
    compiled = _is_compiled(len(stacks), len(ladder))
    size = _FIELD_BLOCK if len(ladder) > limits.SEATS else _TABLE_BLOCK
    rows = max(size // len(ladder), 1)
    if not compiled:
        rows = min(rows, _COMPILED_FROM)  # NumPy holds every set of every table at once
    starts = range(0, len(stacks), rows)

    def fill(start: int) -> int:
        block = slice(start, start + rows)
        equities[block] = _value_block(stacks[block], ladder, len(stacks))
        return min(start + rows, len(stacks))

    # NumPy's many small steps gain nothing from threads, and a browser has none.
    for done in on_every_core(fill, starts) if compiled else map(fill, starts):
        if progress:
            progress(done, len(stacks))
    return equities


def _is_compiled(tables: int, players: int) -> bool:
    if players > limits.SEATS:
        return engine.is_compiled(tables * engine.field_seconds(players))
    return tables >= _COMPILED_FROM and engine.has_numba()


def _value_block(stacks: Floats, ladder: Floats, in_all: int) -> Floats:
    """Value some tables, in which players may have busted.

    `in_all` counts the tables of the whole job, so that all its blocks choose the same method.
    """
    if np.count_nonzero(stacks) == stacks.size:
        return _value_live(stacks, ladder, in_all)
    tables = np.atleast_2d(stacks)
    live = tables > 0
    counts = live.sum(axis=1)
    equities = np.empty(tables.shape)
    for count in np.unique(counts).tolist():
        rows = counts == count
        if count < len(ladder):
            equities[rows] = (ladder[count:] / (len(ladder) - count)).sum()
        cells = live & rows[:, None]
        shape = (-1, count) if stacks.ndim == 2 else (count,)
        equities[cells] = _value_live(tables[cells].reshape(shape), ladder[:count], in_all).ravel()
    return equities.reshape(stacks.shape)


def _value_live(stacks: Floats, ladder: Floats, in_all: int) -> Floats:
    # Working in shares of the largest stack and prize keeps any unit clear of overflow.
    top = math.ldexp(0.5, math.frexp(highest(ladder))[1])  # a power of two costs no digits
    shares = stacks / (highest(stacks) if stacks.ndim == 1 else stacks.max(axis=1)[:, None])
    equities: Floats
    if len(ladder) > limits.SEATS:
        from icmkit.icm import field

        kernels = engine.kernels(in_all * engine.field_seconds(len(ladder)))
        if stacks.ndim == 1:
            equities = field.equity(shares, ladder / top, kernels)
        else:
            equities = np.array([field.equity(row, ladder / top, kernels) for row in shares])
    elif stacks.ndim == 1:
        equities = _same_for_equals(shares, subsets.equity(shares, ladder / top))
    elif _is_compiled(in_all, len(ladder)):
        from icmkit.icm import batch

        equities = batch.equity(shares, ladder / top)
    else:
        equities = subsets.equity(shares, ladder / top)
    equities *= top
    return equities


def _same_for_equals(shares: Floats, values: Floats) -> Floats:
    """Give equal stacks exactly equal values. The order of a sum can change its last digit."""
    listed = shares.tolist()
    if len(set(listed)) == len(listed):
        return values
    return values[[listed.index(share) for share in listed]]


def finish_probabilities(
    stacks: Stacks | Sequence[Numbers],
    *,
    players: Iterable[Seat] | None = None,
    places: int | None = None,
    progress: Progress | None = None,
) -> Floats:
    """The chance of each place, as [player, place]; for a batch, as [table, player, place].

    `players` (indices, names or positions) and `places` (the first so many) select a part.
    """
    chips = as_stacks(stacks, batch=True)
    size = chips.shape[-1]
    chosen = _as_players(players, names_in(stacks) if chips.ndim == 1 else None, size)
    count = size if places is None else min(as_count(places, field="places"), size)
    limits.FULL.check_finishes(chips.size // size * len(chosen) * count)
    if chips.ndim == 1:
        return _finishes(chips, chosen, count, progress, 1)
    chances = np.empty((len(chips), len(chosen), count))
    for row, table in enumerate(chips):
        chances[row] = _finishes(table, chosen, count, None, len(chips))
        if progress:
            progress(row + 1, len(chips))
    return chances


def _as_players(players: Iterable[Seat] | None, names: list[str] | None, size: int) -> Ints:
    if players is None:
        return np.arange(size)
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise InputError(
            f"players is {quoted(players)}. Give a list of seats, like [0, 2].", field="players"
        )
    seats = Seats(as_names(names, size))
    return np.array([seats.find(player, "players") for player in players], dtype=int)


def _finishes(
    stacks: Floats, players: Ints, places: int, progress: Progress | None, in_all: int
) -> Floats:
    live = stacks > 0
    shares = stacks[live] / stacks.max()
    playing = live[players]
    among_live = (np.cumsum(live) - 1)[players[playing]]
    open_places = min(places, len(shares))
    if len(shares) > limits.SEATS:
        from icmkit.icm import field

        kernels = engine.kernels(in_all * engine.field_seconds(len(shares)))
        found = field.finishes(shares, among_live, open_places, progress, kernels)
    else:
        found = _same_for_equals(shares, subsets.finishes(shares))[among_live, :open_places]
    if len(shares) == len(stacks):
        return found
    chances = np.zeros((len(players), places))
    chances[playing, :open_places] = found
    chances[~playing, open_places:] = 1 / (len(stacks) - len(shares))
    return chances
