"""How a later hand's paths and endings are numbered.

`hands` writes the endings into arrays, and `reach` and the solvers read them, so all must agree on
their order.

A seat is *forced* if posting has put it all in, and it is then in every showdown. A *path* lists
the other seats that go all in, in turn. It has at most a push, a call and an overcall.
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
    members: list[Ints]  # for each length of path: [path, player]
    paths: Ints  # [pusher, caller, overcaller]: the number of that path
    firsts: Ints  # each path's first ending
    folded_round: int  # the first ending of a hand in which nobody chooses to go all in
    endings: int

    def number(self, path: SeatPath) -> int:
        return int(self.paths[cell_of(path)])


def cell_of(path: SeatPath) -> tuple[int, ...]:
    """The index of a path in `Numbering.paths`. A short path repeats its last seat."""
    return (*path, path[-1], path[-1])[:3]


@cache
def ending_chances(players: int, forced: int) -> Floats:
    """Roughly how likely each ending of a path is, if no hand is stronger than another."""
    if forced:
        return rough_chances(players + forced)
    odds = np.array([TIE_CHANCE ** (players - len(set(order))) for order in orders_of(players)])
    chances: Floats = odds / odds.sum()
    return chances


@cache
def numbering_of(seats: int, forced: int = 0) -> Numbering:
    """Number the hand's endings, each of which leaves its own stacks."""
    return _numbered(seats, forced, lambda players: len(ending_chances(players, forced)))


@cache
def solver_numbering(seats: int, forced: int) -> Numbering:
    """Number the outcomes that the solver tells apart, which are those of `ranges.Showdowns`."""
    results = len(results_of(forced))
    return _numbered(
        seats, forced, lambda players: len(orders_of(players)) * results if players else 1
    )


def _numbered(seats: int, forced: int, endings_of: Callable[[int], int]) -> Numbering:
    tree = AllInTree(range(seats - forced), forced=0)
    every = [*tree.paths, ()] if forced else tree.paths
    paths = np.zeros((seats - forced,) * MOST_TABLED, dtype=np.int64)
    for number, path in enumerate(every):
        if path:
            paths[cell_of(path)] = number
    ends = np.cumsum([0, *(endings_of(len(path)) for path in every)], dtype=np.int64)
    members = [np.array(list(group), dtype=np.int64) for _, group in groupby(every, len)]
    # With nobody forced, the big blind takes the pot as if it had pushed.
    folded_round = ends[every.index(() if forced else (seats - 1,))]
    return Numbering(tree, members, paths, ends[:-1], int(folded_round), int(ends[-1]))
