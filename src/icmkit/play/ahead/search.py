"""What playing on adds to ICM: its `gap`, for many tables at once.

With ICM(s) a table's worth now, and s' an ending of its next hand,

    gap(s, n) = the equilibrium of that hand, played for ICM(s') + gap(s', n - 1), less ICM(s)

Each hand is solved twice: first for ICM alone, to see which endings are likely, and then with the
gaps that come back from later hands. Where there are more tables than a `Step` allows, a table
keeps its own ICM and takes the gap of one like it. A gap only moves money between players.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from icmkit.arrays import Bools, Floats, Ints, Progress
from icmkit.cores import on_every_core
from icmkit.holdem.orders import orders_of
from icmkit.icm.engine import has_numba
from icmkit.play.ahead.hands import Posts, Shape, Tables, play, shape_of
from icmkit.play.ahead.merging import merge
from icmkit.play.ahead.ranges import showdowns
from icmkit.play.objective import Icm, in_bounties
from icmkit.play.table import Table

Item = TypeVar("Item")
Result = TypeVar("Result")

_BLOCK = 30_000  # endings at a time: it bounds memory, and the wait after Ctrl-C
# An ending that does not come up still decides what is played, so none counts as impossible.
_LEAST_SHARE = 0.03
_TIE = 0.03  # about the chance of one


class Step(NamedTuple):
    """One later hand."""

    posts: Posts
    tables: int  # the most that are solved
    chance: float  # that it is played, if the one before was. Below 1, depths are averaged


class _Played(NamedTuple):
    """A block of tables of one size, with seats in turn."""

    turns: Ints
    must: Bools
    payoffs: Floats  # [table, ending, turn], over the worth before the hand


class _Next(NamedTuple):
    """Their endings, seated for the next hand."""

    tables: Tables
    reach: Floats
    seating: Ints  # the turn that each seat had


class Search:
    """Tables come with empty seats first, so that all are as wide as the real one."""

    def __init__(
        self, table: Table, icm: Icm, steps: Sequence[Step], progress: Progress | None
    ) -> None:
        self._table, self._icm, self._steps, self._progress = table, icm, steps, progress
        self._seats, self._done = len(table.stacks), 0
        self._paid_now = 1.0 if table.progressive is None else table.progressive

    def after_hand(self, endings: Tables, reach: Floats, *, button_moves: bool) -> Floats:
        """[ending, seat], for endings with the real table's seats."""
        seating = _seating(endings.stacks, np.arange(self._seats), button_moves)
        gaps = np.empty(endings.stacks.shape)
        np.put_along_axis(gaps, seating, self._gaps(self._seated(endings, seating), reach, 0), 1)
        return gaps

    def _gaps(self, tables: Tables, reach: Floats, depth: int) -> Floats:
        gaps = np.zeros(tables.stacks.shape)
        is_open = plays_on(np.count_nonzero(tables.stacks, axis=1), self._table) & (reach > 0)
        if is_open.any():
            step, tables, reach = self._steps[depth], tables.at(is_open), reach[is_open]
            chosen, groups = merge(tables, reach, step.tables)
            solved = self._solved(
                tables.at(chosen), np.bincount(groups, reach).astype(float), depth
            )
            gaps[is_open] = step.chance * solved[groups]
        return gaps

    def _solved(self, tables: Tables, reach: Floats, depth: int) -> Floats:
        posts, blocks = self._steps[depth].posts, list(_blocks(tables))
        if depth == len(self._steps) - 1:
            found = self._each(lambda at: self._value(self._play(tables.at(at), posts)[0]), blocks)
        else:
            both = self._each(lambda at: self._look(tables.at(at), reach[at], posts), blocks)
            played, seatings = [one for one, _ in both], [one.seating for _, one in both]
            later = Tables(*map(np.concatenate, zip(*(one.tables for _, one in both), strict=True)))
            chances = np.concatenate([one.reach for _, one in both])
            del both
            ends = np.cumsum([len(seating) for seating in seatings])
            parts = np.split(self._gaps(later, chances, depth + 1), ends[:-1])
            work = list(zip(played, seatings, parts, strict=True))
            found = self._each(lambda one: self._value(_with_gaps(*one)), work)
        gaps = np.zeros(tables.stacks.shape)
        for rows, part in zip(blocks, found, strict=True):
            gaps[rows, -part.shape[1] :] = part
        return gaps

    def _play(self, tables: Tables, posts: Posts) -> tuple[_Played, Tables]:
        """With the endings, in turn and one a row."""
        seats, table = np.count_nonzero(tables.stacks[0]), self._table
        tables = Tables(tables.stacks[:, -seats:], tables.heads[:, -seats:], tables.bounty_pool)
        hand = play(tables, posts)
        starts = np.take_along_axis(tables.stacks, hand.turns, 1)
        stacks = np.concatenate([hand.stacks, starts[:, None]], axis=1)
        worth, endings = self._icm.in_prizes(table, starts, stacks), hand.stacks.shape[1]
        heads, pool = np.empty((len(starts) * endings, 0)), tables.bounty_pool.repeat(endings)
        if hand.knockouts is not None:
            cash = np.pad(hand.knockouts * self._paid_now, [(0, 0), (0, 1), (0, 0)])
            worth += in_bounties(table, stacks, cash, tables.bounty_pool[:, None, None])
            grown = np.take_along_axis(tables.heads, hand.turns, 1)[:, None] + hand.knockouts
            heads, pool = (
                (grown - cash[:, :-1]).reshape(-1, seats),
                pool - cash[:, :-1].sum(2).ravel(),
            )
        played = _Played(hand.turns, hand.must, worth[:, :-1] - worth[:, -1:])
        return played, Tables(hand.stacks.reshape(-1, seats), heads, pool)

    def _look(self, tables: Tables, reach: Floats, posts: Posts) -> tuple[_Played, _Next]:
        played, endings = self._play(tables, posts)
        shape = shape_of(played.turns.shape[1])
        shares = np.clip(_solve(played)[1], _LEAST_SHARE, 1 - _LEAST_SHARE)
        chances = reach[:, None] * _ending_chances(np.where(played.must, 1, shares), shape)
        seating = _seating(endings.stacks, played.turns.repeat(shape.endings, axis=0), True)
        return played, _Next(self._seated(endings, seating), chances.ravel(), seating.astype("i1"))

    def _value(self, played: _Played) -> Floats:
        gaps = np.empty(played.turns.shape)
        np.put_along_axis(gaps, played.turns, _solve(played)[0], 1)
        return gaps

    def _seated(self, tables: Tables, seating: Ints) -> Tables:
        def moved(values: Floats) -> Floats:
            if not values.size:
                return values
            empty = self._seats - values.shape[1]
            return np.pad(np.take_along_axis(values, seating, 1), [(0, 0), (empty, 0)])

        return Tables(moved(tables.stacks), moved(tables.heads), tables.bounty_pool)

    def _each(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        results, passes = [], 2 * len(self._steps) - 1
        for result in on_every_core(work, items):
            results.append(result)
            if self._progress:
                self._progress(100 * self._done + 100 * len(results) // len(items), 100 * passes)
        self._done += 1
        return results


def plays_on(seats: Ints | int, table: Table) -> Bools:
    """With two left in the tournament, ICM is near exact (Miltersen and Sørensen, 2007)."""
    goes_on: Bools = np.greater_equal(seats, 2 if table.field.any() else 3)
    return goes_on


def _blocks(tables: Tables) -> Iterator[Ints]:
    """Rows of one size. The cores play no part in it, so any machine gets the same figures."""
    sizes = np.count_nonzero(tables.stacks, axis=1)
    for seats in np.unique(sizes)[::-1].tolist():
        rows = np.flatnonzero(sizes == seats)
        yield from np.array_split(rows, -(-len(rows) * shape_of(seats).endings // _BLOCK))


def _solve(played: _Played) -> tuple[Floats, Floats]:
    shape = shape_of(played.turns.shape[1])
    if has_numba():
        from icmkit.play.ahead.solver import solve
    else:
        from icmkit.play.ahead.solver_arrays import solve
    payoffs, must = np.ascontiguousarray(played.payoffs), np.ascontiguousarray(played.must)
    return solve(payoffs, must, shape.paths, shape.firsts, showdowns())


def _seating(stacks: Floats, seats: Ints, button_moves: bool) -> Ints:
    """The columns in the next hand's order, busted players first. `seats` is where each one sat.

    The big blind goes to the next player with chips, so nobody skips it or posts it twice.
    """
    count = stacks.shape[1]
    # Counted from the seat that is due to post it.
    wait = np.where(stacks > 0, (seats + (not button_moves)) % count, count)
    is_big_blind = wait == wait.min(axis=1, keepdims=True)
    return np.argsort(np.where(is_big_blind, count, np.where(stacks > 0, wait, -1)), 1, "stable")


def _with_gaps(played: _Played, seating: Ints, later: Floats) -> _Played:
    gaps = np.empty(seating.shape)
    np.put_along_axis(gaps, seating, later[:, -seating.shape[1] :], 1)
    return played._replace(payoffs=played.payoffs + gaps.reshape(played.payoffs.shape))


def _ending_chances(shares: Floats, shape: Shape) -> Floats:
    """[table, ending], roughly: any order of a showdown is taken to be as likely as another."""
    chances = np.empty((len(shares), shape.endings))

    def spread(path: tuple[int, ...], chance: Floats) -> None:
        for seat in range(path[-1] + 1 if path else 0, len(shape.paths) * (len(path) < 3)):
            enters = chance * shares[:, shape.number((*path, seat))]
            spread((*path, seat), enters)
            chance = chance - enters
        if path:
            odds = np.array([_TIE ** (len(path) - len(set(one))) for one in orders_of(len(path))])
            first = shape.firsts[shape.number(path)]
            chances[:, first : first + len(odds)] = chance[:, None] * (odds / odds.sum())

    spread((), np.ones(len(shares)))
    return chances
