"""Splitting the tables of a later hand into blocks, and solving one block.

Tables with the same number of seats, and the same number of seats that posting puts all in, have
endings that are numbered alike. So they fit in one array. `search` gives each block to a core, and
this module passes it to the compiled solver or to the NumPy one.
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
_ENDINGS = 30_000
# A hand folds unless going all in gains this share of the most that can be won. The figure is far
# above rounding error, and far below a cent.
_LEAST_GAIN = 1e-11


class Block(NamedTuple):
    """Tables that can be solved together. The first four fields are as in `HandEndings`."""

    turns: Ints
    forced: int
    must: Bools
    places: list[Ints]
    stacks: Floats  # [table, turn], before the hand
    before: Floats  # [table, turn]: what those are worth
    payoffs: Floats  # [table, ending, turn]: what each ending is worth, less `before`


def rows_of_blocks(tables: Tables, posts: Posts) -> Iterator[Ints]:
    """The rows of `tables` that make up each block.

    The split does not depend on the number of cores, so that every machine gets the same figures.
    """
    sizes = np.count_nonzero(tables.stacks, axis=1)
    counts = count_forced(tables.stacks, posts)
    for seats in np.unique(sizes)[::-1].tolist():
        for forced in np.unique(counts[sizes == seats]).tolist():
            rows = np.flatnonzero((sizes == seats) & (counts == forced))
            blocks = -(-len(rows) * numbering_of(seats, forced).endings // _ENDINGS)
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
        numbering.firsts,
        numbering.folded_round,
        showdowns(block.forced),
        _LEAST_GAIN * most_won,
    )


def _by_outcome(block: Block) -> Floats:
    """Average the payoffs over the endings that the solver cannot tell apart.

    This is needed only where posting has put seats all in. See `side_pots`.
    """
    parts, start = [], 0
    for places in block.places:
        tables, paths, players = places.shape
        endings = len(ending_chances(players, block.forced))
        payoffs = block.payoffs[:, start : start + paths * endings]
        means = solver_payoffs(
            payoffs.reshape(tables * paths, endings, -1),
            places.reshape(tables * paths, players),
            block.forced,
        )
        parts.append(means.reshape(tables, -1, means.shape[2]))
        start += paths * endings
    return np.concatenate(parts, axis=1)
