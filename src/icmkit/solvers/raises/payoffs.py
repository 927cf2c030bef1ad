"""What the endings of the betting pay. Each is settled and valued once, however a tree grows."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Progress
from icmkit.holdem.orders import orders_of
from icmkit.solvers.multiway.outcomes import by_bet, settle_outcomes
from icmkit.solvers.objective import Objective, worth_now
from icmkit.solvers.pots import Settled, settle
from icmkit.solvers.raises.betting import MOST_TO_A_FLOP, State
from icmkit.solvers.raises.flop_game import amount_of, flop_game
from icmkit.solvers.raises.tree import Point, Tree


class Ending(NamedTuple):
    """An end of the preflop betting. Its lists hold rows of `Payoffs.table`.

    With up to three players, `seats` is in the order that they act after the flop, and `showdown`
    has a row for each finishing order. With more, `seats` is in the order of `by_bet`, and
    `showdown` has a row for each of the outcomes in `multiway.outcomes`.
    """

    seats: tuple[int, ...]
    showdown: list[int]
    flop: list[int]  # empty where the hand is checked down


class Payoffs:
    """`table` is [way to end, seat]: the change from each seat's worth `before`, over `scale`.

    A look-ahead is slow, so only the first batch of endings gets its full search. Endings that are
    added later get a brief one, and with `briefly` they all do.
    """

    def __init__(self, tree: Tree, objective: Objective, *, briefly: bool = False) -> None:
        self._tree, self._betting = tree, tree.betting
        self._objective = objective.briefly if briefly else objective
        self._later_objective = objective.briefly
        self.before = worth_now(objective, tree.table)
        self.scale = float(self.before.sum()) or 1.0
        self.endings: dict[Point, Ending] = {}
        self.table: Floats = np.zeros((0, tree.betting.seats))
        self._waiting: list[Settled] = []
        self._rows: dict[object, list[int]] = {}

    def add(self, points: Iterable[Point], progress: Progress | None) -> None:
        for point in points:
            if not point.moves and point not in self.endings:
                self.endings[point] = self._ending(point.state)
        if self._waiting:
            worth = self._objective.worth(self._tree.table, self._waiting, progress)
            self.table = np.vstack([self.table, (worth - self.before) / self.scale])
            self._waiting, self._objective = [], self._later_objective

    def stakes(self, state: State) -> tuple[float, float]:
        """The pot on the flop, and the shortest stack in it."""
        return self._betting.pot(state), min(self._betting.stacks[seat] for seat in state.live)

    def folded_entrants(self, state: State) -> list[int]:
        by_seat = enumerate(zip(state.bets, self._tree.root.state.bets, strict=True))
        return [seat for seat, (bet, blind) in by_seat if bet > blind and seat not in state.live]

    def _ending(self, state: State) -> Ending:
        betting = self._betting
        if len(state.live) > MOST_TO_A_FLOP:
            posted = betting.posted_at(state.bets)
            seats = by_bet(posted.live, state.live)
            if (key := (state.bets, seats)) not in self._rows:
                self._rows[key] = self._numbered(settle_outcomes(self._tree.table, posted, seats))
            return Ending(seats, self._rows[key], [])
        seats = tuple(sorted(state.live, key=betting.flop_order.__getitem__))
        showdown = [self._settled(state.bets, seats, order) for order in orders_of(len(seats))]
        is_played = len(seats) > 1 and not any(betting.is_all_in(state, seat) for seat in seats)
        return Ending(seats, showdown, self._played_out(state, seats) if is_played else [])

    def _played_out(self, state: State, seats: tuple[int, ...]) -> list[int]:
        bet, (pot, most) = state.bets[seats[0]], self.stakes(state)
        endings, totals, outcomes = flop_game(len(seats))[1], {}, []
        for named in {named for ending in endings for named in ending.bets}:
            amount = amount_of(named, pot, most - bet, len(seats))
            totals[named] = most if amount >= most - bet else bet + amount
        for ending in endings:
            bets = list(state.bets)
            for seat, named in zip(seats, ending.bets, strict=True):
                bets[seat] = totals[named]
            order = tuple(int(player != ending.winner) for player in range(len(seats)))
            outcomes.append(self._settled(tuple(bets), seats, order))
        return outcomes

    def _settled(
        self, bets: tuple[float, ...], seats: tuple[int, ...], order: tuple[int, ...]
    ) -> int:
        if (key := (bets, seats, order)) not in self._rows:
            ranks, posted = dict(zip(seats, order, strict=True)), self._betting.posted_at(bets)
            self._rows[key] = self._numbered(
                [settle(self._tree.table, posted, ranks, all_in=False)]
            )
        return self._rows[key][0]

    def _numbered(self, outcomes: list[Settled]) -> list[int]:
        start = len(self.table) + len(self._waiting)
        self._waiting += outcomes
        return list(range(start, start + len(outcomes)))
