"""The heart of the look-ahead: the *gap* that playing on adds to ICM, for many tables at once.

Write ICM(s) for what the stacks s are worth now, and s' for an ending of their next hand. With n
hands to go, gap(s, 0) is zero and

    gap(s, n) = the equilibrium of that hand, played for ICM(s') + gap(s', n - 1), less ICM(s)

The search makes two passes. Going forward, it solves each hand for ICM alone, to see which endings
are likely. Those become the tables of the next hand. Going back, it solves each hand again, with
the gaps of the later hands added to its payoffs.

Where there are more tables than a `LaterHand` allows, only some are solved. Each of the others
keeps its own ICM equity, and borrows the gaps of a similar table. A gap only moves money between
the seats of this table.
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
from icmkit.solvers.table import Table, mystery_of

Item = TypeVar("Item")
Result = TypeVar("Result")
Values = TypeVar("Values", Floats, Singles)


class LaterHand(NamedTuple):
    """The plan for one later hand."""

    posts: Posts
    tables: int  # the most that are solved
    # The chance that this hand is played, given that the one before was. A chance below 1 averages
    # the answer over several depths, so that it does not hinge on who posts the last blind.
    chance: float


class _Endings(NamedTuple):
    """The endings of a hand, one in each row, and seated for the next hand."""

    tables: Tables
    reach: Floats
    equity: Singles  # by ICM, and without bounties


class _WaitingHand(NamedTuple):
    """What the forward pass keeps of a hand, until the gaps of the later hands are known."""

    groups: Ints  # each table's row among those that are solved, or -1 if it plays no more
    rows: list[Ints]  # for each block, its rows among the tables that are solved
    likeness: Singles  # [table, seat]: how like it is to the table that is solved in its place
    blocks: Sequence[Block] = ()
    seatings: Sequence[Ints] = ()  # for each block's endings: the turn that each new seat had


class Search:
    """One run of the look-ahead.

    Players who have busted are kept as empty seats at the front, so that every table has as many
    columns as the real one.
    """

    def __init__(
        self, table: Table, icm: Icm, steps: Sequence[LaterHand], progress: Progress | None
    ) -> None:
        self._table, self._icm, self._steps, self._progress = table, icm, steps, progress
        self._seats, self._done = len(table.stacks), 0
        self._bounds = Bounds(table, icm.prizes)

    def after_hand(
        self, endings: Tables, reach: Floats, equity: Floats, *, button_moves: bool
    ) -> Floats:
        """The gaps of the real hand's endings, as [ending, seat].

        `equity` is what ICM gives each seat of the prizes, without bounties.
        """
        seating = next_seating(endings.stacks, np.arange(self._seats), button_moves)
        coming, waiting_hands = (
            self._seated(_Endings(endings, reach, equity.astype(np.float32)), seating),
            [],
        )
        for step in self._steps[:-1]:
            waiting, coming = self._forward(coming, step)
            waiting_hands.append(waiting)
        gaps = self._last_hand(coming, self._steps[-1])
        for step in reversed(self._steps[:-1]):
            gaps = self._back(waiting_hands.pop(), gaps, step)
        # Bounties or rounding can take a borrowed gap past a bound, so the bounds are applied
        # again.
        shares = endings.stacks / self._table.chips_in_play
        before = equity + shares * endings.bounty_pool[:, None]
        return self._bounds.held(endings.stacks, before, unseated(gaps, seating))

    def _choose_tables(self, coming: _Endings, step: LaterHand) -> tuple[_WaitingHand, _Endings]:
        """Group the tables that play on, and pick the one to solve for each group."""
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
        """Play one hand for ICM alone. Returns what to keep of it, and the next hand's tables."""
        waiting, solved = self._choose_tables(coming, step)
        found = self._on_every_core(
            lambda at: self._play_forward(solved.tables.at(at), solved.reach[at], step.posts),
            waiting.rows,
        )
        if not found:
            return waiting, solved
        blocks, seatings, parts = zip(*found, strict=True)
        tables, *rest = zip(*parts, strict=True)
        later = Tables(*map(np.concatenate, zip(*tables, strict=True)))
        return waiting._replace(blocks=blocks, seatings=seatings), _Endings(
            later, *map(np.concatenate, rest)
        )

    def _last_hand(self, coming: _Endings, step: LaterHand) -> Floats:
        """The gaps at the last hand, whose endings are valued by ICM alone."""
        waiting, (tables, _, _) = self._choose_tables(coming, step)
        found = self._on_every_core(
            lambda at: self._solved_gaps(self._play(tables.at(at), step.posts)[0]), waiting.rows
        )
        return self._gaps_of_all(waiting, found, step)

    def _back(self, waiting: _WaitingHand, later: Floats, step: LaterHand) -> Floats:
        """Solve a hand again, now that the `later` gaps of its endings are known."""
        ends = np.cumsum([0, *map(len, waiting.seatings)])

        def value(at: int) -> Floats:
            block = waiting.blocks[at]
            gaps = unseated(later[ends[at] : ends[at + 1]], waiting.seatings[at])
            payoffs = block.payoffs + gaps.reshape(block.payoffs.shape)
            return self._solved_gaps(block._replace(payoffs=payoffs))

        return self._gaps_of_all(
            waiting, self._on_every_core(value, range(len(waiting.rows))), step
        )

    def _solved_gaps(self, block: Block) -> Floats:
        """The gaps of a block's tables, by seat."""
        gaps, _ = solve_block(block, self._bounds.most)
        if self._table.field.any():
            gaps = self._bounds.held(block.stacks, block.before, gaps)
        return unseated(gaps, block.turns)

    def _gaps_of_all(
        self, waiting: _WaitingHand, by_block: Sequence[Floats], step: LaterHand
    ) -> Floats:
        """Give every table its gaps, from those of the table that was solved for its group."""
        # The extra row stays zero. Tables that play no more have the group -1, and so get that row.
        solved = np.zeros((sum(map(len, waiting.rows)) + 1, self._seats))
        for rows, gaps in zip(waiting.rows, by_block, strict=True):
            solved[rows, -gaps.shape[1] :] = step.chance * gaps
        return borrowed(solved[waiting.groups], waiting.likeness)

    def _play(self, tables: Tables, posts: Posts) -> tuple[Block, Tables, Singles]:
        """Settle and value every ending of one hand at these tables.

        Returns the block to solve, the endings, and their ICM equity. The last two have a row for
        each ending, with the seats in the order of `Block.turns`.
        """
        seats, table = np.count_nonzero(tables.stacks[0]), self._table
        tables = Tables(tables.stacks[:, -seats:], tables.heads[:, -seats:], tables.bounty_pool)
        hand = play(tables, posts)
        starts = np.take_along_axis(tables.stacks, hand.turns, 1)
        # The stacks before the hand are added as one more ending, so that one call values them all.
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

    def _play_forward(
        self, tables: Tables, reach: Floats, posts: Posts
    ) -> tuple[Block, Ints, _Endings]:
        """Solve a block for ICM alone, and return its endings with the reach of each."""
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
        """Set the tables up for their next hand, with the empty seats at the front."""

        def moved(values: Values) -> Values:
            if not values.size:
                return values
            empty = self._seats - values.shape[1]
            return np.pad(np.take_along_axis(values, seating, 1), [(0, 0), (empty, 0)])

        (stacks, heads, pool), reach, equity = endings
        if heads.size and (mystery := mystery_of(self._table)):
            # Nobody carries a mystery bounty, so it is worked out anew from the players left.
            left = np.count_nonzero(stacks, axis=1) + np.count_nonzero(self._table.field)
            heads = mystery.paid(left, pool)[:, None] * (stacks > 0)
        return _Endings(Tables(moved(stacks), moved(heads), pool), reach, moved(equity))

    def _on_every_core(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Do one pass over a hand's blocks, and report its progress."""
        results, passes = [], 2 * len(self._steps) - 1
        for result in on_every_core(work, items):
            results.append(result)
            if self._progress:
                self._progress(100 * self._done + 100 * len(results) // len(items), 100 * passes)
        self._done += 1
        return results


def plays_on(seats: Ints | int, table: Table) -> Bools:
    """Whether a table with this many players plays another hand.

    It stops at two players left in the tournament, because ICM is then nearly exact (Miltersen and
    Sørensen, 2007).
    """
    goes_on: Bools = np.greater_equal(seats, 2 if table.field.any() else 3)
    return goes_on
