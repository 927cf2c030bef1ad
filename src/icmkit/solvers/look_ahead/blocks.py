"""Splitting the tables of a later hand into blocks, and solving one block.

Tables with the same number of players left, and the same number forced all in by the antes and
blinds, have endings that are numbered alike. So they fit in one array. `search` gives each block to
a core, and this module passes it to the compiled solver or to the NumPy one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints
from icmkit.icm.engine import has_numba
from icmkit.solvers.look_ahead.hands import Posts, Tables, count_forced
from icmkit.solvers.look_ahead.numbering import ending_chances, numbering_of, solver_numbering
from icmkit.solvers.look_ahead.ranges import showdowns
from icmkit.solvers.look_ahead.side_pots import solver_payoffs

# The most endings in one block. This bounds the memory, and the wait after Ctrl-C.
_MOST_ENDINGS = 30_000
# A hand folds unless going all in gains this share of the most that can be won. The figure is far
# above rounding error, and far below a cent.
_LEAST_GAIN = 1e-11


class Block(NamedTuple):
    """Tables that can be solved together. The first four fields are as in `HandEndings`."""

    turns: Ints
    forced: int
    must: Bools
    slots: list[Ints]
    stacks: Floats  # [table, turn], before the hand
    before: Floats  # [table, turn]: what those are worth
    payoffs: Floats  # [table, ending, turn]: what each ending is worth, less `before`


def rows_of_blocks(tables: Tables, posts: Posts) -> Iterator[Ints]:
    """The rows of `tables` that make up each block.

    The split does not depend on the number of cores, so that every machine gets the same figures.
    """
    players_left = np.count_nonzero(tables.stacks, axis=1)
    forced_counts = count_forced(tables.stacks, posts)
    for seats in np.unique(players_left)[::-1].tolist():
        for forced in np.unique(forced_counts[players_left == seats]).tolist():
            rows = np.flatnonzero((players_left == seats) & (forced_counts == forced))
            blocks = -(-len(rows) * numbering_of(seats, forced).ending_count // _MOST_ENDINGS)
            yield from np.array_split(rows, min(blocks, len(rows)))


def solve_block(block: Block, most_won: float) -> tuple[Floats, Floats]:
    """Solve the hand at each of the block's tables.

    Returns each seat's expected payoff as [table, turn], and how often the last seat of each path
    goes all in as [table, path].
    """
    if has_numba():
        from icmkit.solvers.look_ahead.solver import solve
    else:
        from icmkit.solvers.look_ahead.solver_arrays import solve
    numbering = solver_numbering(block.turns.shape[1], block.forced)
    return solve(
        np.ascontiguousarray(_by_outcome(block) if block.forced else block.payoffs),
        np.ascontiguousarray(block.must),
        numbering.paths,
        numbering.first_endings,
        numbering.all_fold_ending,
        showdowns(block.forced),
        _LEAST_GAIN * most_won,
    )


def _by_outcome(block: Block) -> Floats:
    """Average the payoffs over the endings that the solver cannot tell apart.

    This is needed only where some seats are forced all in. See `side_pots`.
    """
    parts, start = [], 0
    for slots in block.slots:
        tables, paths, ranged = slots.shape
        ending_count = len(ending_chances(ranged, block.forced))
        payoffs = block.payoffs[:, start : start + paths * ending_count]
        means = solver_payoffs(
            payoffs.reshape(tables * paths, ending_count, -1),
            slots.reshape(tables * paths, ranged),
            block.forced,
        )
        parts.append(means.reshape(tables, -1, means.shape[2]))
        start += paths * ending_count
    return np.concatenate(parts, axis=1)
