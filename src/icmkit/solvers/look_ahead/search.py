"""What playing on adds to ICM: its `gap`, for many tables at once.

With ICM(s) a table's worth now, and s' an ending of its next hand,

    gap(s, n) = the equilibrium of that hand, played for ICM(s') + gap(s', n - 1), less ICM(s)

Each hand is solved twice: first for ICM alone, to see which endings are likely, and then with the
gaps that come back from later hands. Where there are more tables than a `LaterHand` allows, a table
keeps its own ICM and borrows the gap of one like it. A gap only moves money between the seats
of this table.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints, Progress, Singles
from icmkit.core.cores import on_every_core
from icmkit.solvers.look_ahead.blocks import Block, rows_of_blocks, solve_block
from icmkit.solvers.look_ahead.hands import Posts, Tables, play
from icmkit.solvers.look_ahead.holding import Bounds
from icmkit.solvers.look_ahead.interpolation import borrowed, likeness
from icmkit.solvers.look_ahead.merging import merge
from icmkit.solvers.look_ahead.reach import solved_reach
from icmkit.solvers.look_ahead.seats import next_seating, unseated
from icmkit.solvers.objective import Icm, in_bounties
from icmkit.solvers.pots import bust_order_stacks, paid_at_once
from icmkit.solvers.table import Table

Item = TypeVar("Item")
Result = TypeVar("Result")
Values = TypeVar("Values", Floats, Singles)


class LaterHand(NamedTuple):
    """One later hand."""

    posts: Posts
    tables: int  # the most that are solved
    chance: float  # that it is played, if the one before was. Below 1, depths are averaged


class _Endings(NamedTuple):
    """One a row, seated for the next hand."""

    tables: Tables
    reach: Floats
    equity: Singles  # by ICM, and without bounties


class _WaitingHand(NamedTuple):
    """A hand that waits for the gaps of later ones."""

    groups: Ints  # each table's row among those that are solved, or -1 if it plays no more
    rows: list[Ints]  # those of each block
    likeness: Singles  # [table, seat]: to the table that is solved for it
    blocks: Sequence[Block] = ()
    seatings: Sequence[Ints] = ()  # for each block's endings: the turn that each new seat had


class Search:
    """Tables come with empty seats first, so that all are as wide as the real one."""

    def __init__(
        self, table: Table, icm: Icm, steps: Sequence[LaterHand], progress: Progress | None
    ) -> None:
        self._table, self._icm, self._steps, self._progress = table, icm, steps, progress
        self._seats, self._done = len(table.stacks), 0
        self._bounds = Bounds(table, icm.prizes)

    def after_hand(
        self, endings: Tables, reach: Floats, equity: Floats, *, button_moves: bool
    ) -> Floats:
        """[ending, seat], for endings with the real table's seats and this `equity` in prizes."""
        seating = next_seating(endings.stacks, np.arange(self._seats), button_moves)
        coming, levels = (
            self._seated(_Endings(endings, reach, equity.astype(np.float32)), seating),
            [],
        )
        for step in self._steps[:-1]:
            level, coming = self._forward(coming, step)
            levels.append(level)
        gaps = self._last(coming, self._steps[-1])
        for step in reversed(self._steps[:-1]):
            gaps = self._back(levels.pop(), gaps, step)
        # A gap that was borrowed can pass a bound, by its bounties or by rounding.
        shares = endings.stacks / self._table.chips_in_play
        before = equity + shares * endings.bounty_pool[:, None]
        return self._bounds.held(endings.stacks, before, unseated(gaps, seating))

    def _chosen(self, coming: _Endings, step: LaterHand) -> tuple[_WaitingHand, _Endings]:
        tables, groups = coming.tables, np.full(len(coming.reach), -1)
        sizes = np.count_nonzero(tables.stacks, axis=1)
        rows = np.flatnonzero(plays_on(sizes, self._table) & (coming.reach > 0))
        firsts, groups[rows] = merge(tables.at(rows), coming.reach[rows], step.tables)
        chosen, reach = rows[firsts], np.bincount(groups[rows], coming.reach[rows]).astype(float)
        theirs = coming.equity[np.append(chosen, 0)[groups]] if len(groups) else coming.equity
        sure = self._bounds.sure.astype(np.float32)[sizes, None]
        alike = likeness(coming.equity, theirs, sure, self._bounds.top_prize)
        solved = _Endings(tables.at(chosen), reach, coming.equity[chosen])
        return _WaitingHand(groups, list(rows_of_blocks(solved.tables, step.posts)), alike), solved

    def _forward(self, coming: _Endings, step: LaterHand) -> tuple[_WaitingHand, _Endings]:
        level, solved = self._chosen(coming, step)
        found = self._each(
            lambda at: self._look(solved.tables.at(at), solved.reach[at], step.posts), level.rows
        )
        if not found:
            return level, solved
        blocks, seatings, parts = zip(*found, strict=True)
        tables, *rest = zip(*parts, strict=True)
        later = Tables(*map(np.concatenate, zip(*tables, strict=True)))
        return level._replace(blocks=blocks, seatings=seatings), _Endings(
            later, *map(np.concatenate, rest)
        )

    def _last(self, coming: _Endings, step: LaterHand) -> Floats:
        level, (tables, _, _) = self._chosen(coming, step)
        found = self._each(
            lambda at: self._value(self._play(tables.at(at), step.posts)[0]), level.rows
        )
        return self._gaps(level, found, step)

    def _back(self, level: _WaitingHand, later: Floats, step: LaterHand) -> Floats:
        ends = np.cumsum([0, *map(len, level.seatings)])

        def value(at: int) -> Floats:
            block = level.blocks[at]
            gaps = unseated(later[ends[at] : ends[at + 1]], level.seatings[at])
            payoffs = block.payoffs + gaps.reshape(block.payoffs.shape)
            return self._value(block._replace(payoffs=payoffs))

        return self._gaps(level, self._each(value, range(len(level.rows))), step)

    def _value(self, block: Block) -> Floats:
        """The gaps of a block's tables, by seat."""
        gaps, _ = solve_block(block, self._bounds.most)
        if self._table.field.any():
            gaps = self._bounds.held(block.stacks, block.before, gaps)
        return unseated(gaps, block.turns)

    def _gaps(self, level: _WaitingHand, by_block: Sequence[Floats], step: LaterHand) -> Floats:
        """One more row than are solved stays zero, for the tables that play no more."""
        solved = np.zeros((sum(map(len, level.rows)) + 1, self._seats))
        for rows, gaps in zip(level.rows, by_block, strict=True):
            solved[rows, -gaps.shape[1] :] = step.chance * gaps
        return borrowed(solved[level.groups], level.likeness)

    def _play(self, tables: Tables, posts: Posts) -> tuple[Block, Tables, Singles]:
        """With the endings and their ICM equity, in turn and one a row."""
        seats, table = np.count_nonzero(tables.stacks[0]), self._table
        tables = Tables(tables.stacks[:, -seats:], tables.heads[:, -seats:], tables.bounty_pool)
        hand = play(tables, posts)
        starts = np.take_along_axis(tables.stacks, hand.turns, 1)
        # One more ending is the table before the hand.
        stacks = np.concatenate([hand.stacks, starts[:, None]], axis=1)
        ranked_by = bust_order_stacks(table, starts, hand.after_bb_ante)
        worth, endings = self._icm.in_prizes(table, ranked_by, stacks), hand.stacks.shape[1]
        equity = worth[:, :-1].astype(np.float32).reshape(-1, seats)
        heads, pool = np.empty((len(starts) * endings, 0)), tables.bounty_pool.repeat(endings)
        if hand.knockouts is not None:
            cash = np.pad(hand.knockouts * paid_at_once(table), [(0, 0), (0, 1), (0, 0)])
            worth += in_bounties(table, stacks, cash, tables.bounty_pool[:, None, None])
            grown = np.take_along_axis(tables.heads, hand.turns, 1)[:, None] + hand.knockouts
            heads = (grown - cash[:, :-1]).reshape(-1, seats)
            pool -= cash[:, :-1].sum(axis=2).ravel()
        before = worth[:, -1].copy()
        payoffs = worth[:, :-1] - before[:, None]
        block = Block(hand.turns, hand.forced, hand.must, hand.places, starts, before, payoffs)
        return block, Tables(hand.stacks.reshape(-1, seats), heads, pool), equity

    def _look(self, tables: Tables, reach: Floats, posts: Posts) -> tuple[Block, Ints, _Endings]:
        block, endings, equity = self._play(tables, posts)
        _, shares = solve_block(block, self._bounds.most)
        chances = reach[:, None] * solved_reach(
            shares, block.must, block.turns.shape[1], block.forced
        )
        seating = next_seating(endings.stacks, block.turns.repeat(chances.shape[1], axis=0), True)
        return (
            block,
            seating.astype(np.int8),
            self._seated(_Endings(endings, chances.ravel(), equity), seating),
        )

    def _seated(self, endings: _Endings, seating: Ints) -> _Endings:
        def moved(values: Values) -> Values:
            if not values.size:
                return values
            empty = self._seats - values.shape[1]
            return np.pad(np.take_along_axis(values, seating, 1), [(0, 0), (empty, 0)])

        (stacks, heads, pool), reach, equity = endings
        return _Endings(Tables(moved(stacks), moved(heads), pool), reach, moved(equity))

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
