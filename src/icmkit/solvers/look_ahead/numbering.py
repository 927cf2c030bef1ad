"""How a later hand's paths and endings are numbered.

A *later hand* is one of those that the look-ahead plays after the real hand, the one that the user
asked about. An *ending* is one way for it to finish.

`hands` writes the endings into arrays, and `reach` and the solvers read them, so all must agree on
their order.

A seat is *forced* if the ante or a blind took all its chips, and it is then in every showdown. A
*path* lists the other seats that go all in, in turn. It has at most `MOST_TABLED` of them: a push,
a call and an overcall.
"""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.orders import orders_of
from icmkit.holdem.random_hands import results_of
from icmkit.solvers.all_in_tree import MOST_TABLED, AllInTree, SeatPath
from icmkit.solvers.look_ahead.side_pots import TIE_CHANCE, rough_chances


class Numbering(NamedTuple):
    """The endings are listed path by path. The empty path, if there is one, comes last."""

    tree: AllInTree  # of the seats that are not forced
    paths_by_length: list[Ints]  # for each length, the seats of its paths as [path, player]
    paths: Ints  # [pusher, caller, overcaller]: the number of that path
    first_endings: Ints  # the number of each path's first ending
    all_fold_ending: int  # the number of the first ending in which nobody chooses to go all in
    ending_count: int

    def number(self, path: SeatPath) -> int:
        return int(self.paths[cell_of(path)])


def cell_of(path: SeatPath) -> tuple[int, ...]:
    """The index of a path in `Numbering.paths`. A short path repeats its last seat."""
    return path + path[-1:] * (MOST_TABLED - len(path))


@cache
def ending_chances(ranged: int, forced: int) -> Floats:
    """Roughly how likely each ending of a path is, if no hand is stronger than another.

    `ranged` is the length of the path, and `forced` is the number of forced seats.
    """
    if forced:
        return rough_chances(ranged + forced)
    odds = np.array([TIE_CHANCE ** (ranged - len(set(order))) for order in orders_of(ranged)])
    chances: Floats = odds / odds.sum()
    return chances


@cache
def numbering_of(seats: int, forced: int = 0) -> Numbering:
    """Number the hand's endings, each of which leaves its own stacks."""
    return _numbered(seats, forced, lambda ranged: len(ending_chances(ranged, forced)))


@cache
def solver_numbering(seats: int, forced: int) -> Numbering:
    """Number the outcomes that the solver tells apart, which are those of `ranges.Showdowns`."""
    result_count = len(results_of(forced))
    return _numbered(
        seats, forced, lambda ranged: len(orders_of(ranged)) * result_count if ranged else 1
    )


def _numbered(seats: int, forced: int, count_endings: Callable[[int], int]) -> Numbering:
    tree = AllInTree(range(seats - forced), forced=0)
    all_paths = [*tree.paths, ()] if forced else tree.paths
    paths = np.zeros((seats - forced,) * MOST_TABLED, dtype=np.int64)
    for number, path in enumerate(all_paths):
        if path:
            paths[cell_of(path)] = number
    ends = np.cumsum([0, *(count_endings(len(path)) for path in all_paths)], dtype=np.int64)
    paths_by_length = [
        np.array(list(group), dtype=np.int64) for _, group in groupby(all_paths, len)
    ]
    # With nobody forced, the big blind takes the pot as if it had pushed.
    all_fold_ending = ends[all_paths.index(() if forced else (seats - 1,))]
    return Numbering(tree, paths_by_length, paths, ends[:-1], int(all_fold_ending), int(ends[-1]))
