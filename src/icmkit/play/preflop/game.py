"""A tree of betting as the solver's arrays, with every ending settled and valued once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Ints, Progress
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES, RANKS
from icmkit.holdem.orders import orders_of
from icmkit.play.objective import Objective, worth_now
from icmkit.play.pots import Settled, settle
from icmkit.play.preflop.betting import State
from icmkit.play.preflop.endings import Pots, ThreeWay, TwoWay
from icmkit.play.preflop.flop_game import amount_of, flop_game
from icmkit.play.preflop.flops import Flops
from icmkit.play.preflop.passes import Deck, Flow, Rates, Shape
from icmkit.play.preflop.solver import Game, Part
from icmkit.play.preflop.tree import Point, Tree

HOLDEM = Deck(
    (CLASS_SIZES / CLASS_SIZES.sum()).astype(np.float32),
    np.array([[name[:2].count(rank) for name in CLASS_NAMES] for rank in RANKS], np.float32),
    np.float32(1 / 4),
    (1 / CLASS_SIZES).astype(np.float32),
)
# Branches are worked on side by side, in parts of about this many nodes. The number of cores plays
# no part in it, so that the figures are the same on any machine of one kind.
_PART = 1000


class _Node(NamedTuple):
    point: Point
    ranges: tuple[int, ...]  # the row of each seat's range
    branch: int  # the node of the first player's entry; 0 before it


class _Ending(NamedTuple):
    node: int
    seats: list[int]
    outcomes: list[int]  # each way to end, by its number among all


class Layout:
    """`game` is in shares of `scale`, the table's equity, over what each seat is worth `before`."""

    def __init__(self, tree: Tree, objective: Objective, progress: Progress | None = None) -> None:
        self._tree, self._betting = tree, tree.betting
        self._outcomes: list[Settled] = []
        self._numbers: dict[object, int] = {}
        self._nodes, first = self._numbered()
        self._shape = self._shape_of(first)
        endings = self._endings()
        worth = objective.worth(tree.table, self._outcomes, progress)
        self.before = worth_now(objective, tree.table)
        self.scale = float(self.before.sum()) or 1.0
        self._payoffs = (worth - self.before) / self.scale
        means = np.zeros(self._shape.rows.shape)
        for ending in endings.pop(("fold", 1), []):
            means[ending.node] = self._payoffs[ending.outcomes[0]]
        branch = np.array([node.branch for node in self._nodes])
        trunk, *groups = _grouped(branch)
        parts = [self._part(np.isin(branch, group), endings) for group in (trunk, *groups)]
        self.game = Game(HOLDEM, self._shape, means, parts[0], parts[1:])

    def _numbered(self) -> tuple[list[_Node], list[int]]:
        nodes, first = [_Node(self._tree.root, (0,) * self._betting.seats, 0)], []
        for index, (point, ranges, branch) in enumerate(nodes):  # it grows as it goes
            while len(point.moves) == 1:
                point.index, point = index, point.children[0]
            point.index, nodes[index] = index, _Node(point, ranges, branch)
            first.append(len(nodes))
            for move, child in zip(point.moves, point.children, strict=True):
                own, seat = len(nodes), point.seat
                entry = branch or own * (move.kind != "fold")
                nodes.append(_Node(child, (*ranges[:seat], own, *ranges[seat + 1 :]), entry))
        return nodes, first

    def _shape_of(self, first: list[int]) -> Shape:
        tracked = np.zeros((len(first), self._betting.seats), dtype=bool)
        columns = []
        for index, (point, ranges, _) in enumerate(self._nodes):
            state = point.state
            if point.moves:
                rivals = [seat for seat in state.entered if seat != point.seat]
                rival = state.raiser if state.raiser in rivals else rivals[0] if rivals else None
                columns.append(
                    (
                        point.seat,
                        len(point.moves),
                        ranges[point.seat],
                        -1 if rival is None else ranges[rival],
                    )
                )
                tracked[index, [*state.entered, point.seat]] = True
            else:
                columns.append((-1, 0, 0, -1))
                tracked[index, state.live] = len(state.live) > 1
        actor, count, before, against = map(np.array, zip(*columns, strict=True))
        rows = np.where(tracked, np.cumsum(tracked).reshape(tracked.shape) - 1, -1)
        return Shape(actor, np.array(first), count, before, against, rows, actor >= 0)

    def _endings(self) -> dict[tuple[str, int], list[_Ending]]:
        """By kind and number of players. A flop is also listed as its showdown."""
        found, betting = defaultdict(list), self._betting
        for index, (point, _, _) in enumerate(self._nodes):
            if point.moves:
                continue
            state = point.state
            seats = sorted(state.live, key=betting.flop_order.__getitem__)
            outcomes = [self._settled(state.bets, seats, order) for order in orders_of(len(seats))]
            found["showdown" if seats[1:] else "fold", len(seats)].append(
                _Ending(index, seats, outcomes)
            )
            if seats[1:] and not any(betting.is_all_in(state, seat) for seat in seats):
                # The board's texture is told apart only in the pots that come up most.
                is_common = state.entrants == 2 and state.raises < 2
                flop = _Ending(index, seats, self._played_out(state, seats))
                found["textured" if is_common else "flop", len(seats)].append(flop)
        return found

    def _played_out(self, state: State, seats: list[int]) -> list[int]:
        bet, (pot, most) = state.bets[seats[0]], self._stakes(state)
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

    def _settled(self, bets: tuple[float, ...], seats: list[int], order: tuple[int, ...]) -> int:
        key = bets, tuple(seats), order
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self._outcomes)
            ranks, posted = dict(zip(seats, order, strict=True)), self._betting.posted_at(bets)
            self._outcomes.append(settle(self._tree.table, posted, ranks, all_in=False))
        return number

    def _part(self, inside: Bools, endings: dict[tuple[str, int], list[_Ending]]) -> Part:
        showdowns: list[TwoWay | ThreeWay] = []
        flops = []
        for (kind, players), every in endings.items():
            if own := [ending for ending in every if inside[ending.node]]:
                pots = self._pots(own)
                if kind == "showdown":
                    showdowns.append(TwoWay(pots) if players == 2 else ThreeWay(pots))
                else:
                    raisers, depths = map(np.array, zip(*map(self._lead, own), strict=True))
                    flops.append(Flops(pots, raisers, depths, textured=kind == "textured"))

        def fill(flow: Flow, mode: int, rates: Rates) -> None:
            for showdown in showdowns:
                showdown.fill(flow, rates)
            for flop in flops:
                flop.fill(flow, mode, rates)

        return Part(np.flatnonzero(inside & (self._shape.actor >= 0)), fill)

    def _lead(self, flop: _Ending) -> tuple[int, float]:
        """The player who raised last, or -1, and the effective stack over the pot."""
        state = self._nodes[flop.node].point.state
        pot, most = self._stakes(state)
        raiser = flop.seats.index(state.raiser) if state.raiser in flop.seats else -1
        return raiser, (most - state.level) / pot

    def _stakes(self, state: State) -> tuple[float, float]:
        """The pot on the flop, and the shortest stack in it."""
        posted = self._betting.posted_at(state.bets)
        most = min(self._betting.stacks[seat] for seat in state.live)
        return sum(posted.live) + sum(posted.dead), most

    def _pots(self, endings: Sequence[_Ending]) -> Pots:
        nodes, seats, outcomes = map(np.array, zip(*endings, strict=True))
        ranges = np.array(
            [[self._nodes[one.node].ranges[seat] for seat in one.seats] for one in endings]
        )
        rows = np.ascontiguousarray(self._shape.rows[nodes[:, None], seats])
        return Pots(nodes, seats, ranges, rows, self._payoffs[outcomes])


def _grouped(branch: Ints) -> list[list[int]]:
    """The trunk, and then groups of branches, the largest first."""
    names, sizes = np.unique(branch[branch > 0], return_counts=True)
    count = min(max(int(sizes.sum()) // _PART, 2), len(names))
    groups: list[list[int]] = [[] for _ in range(count)]
    loads = np.zeros(count)
    for at in np.argsort(-sizes, kind="stable"):
        groups[int(loads.argmin())].append(int(names[at]))
        loads[loads.argmin()] += sizes[at]
    return [[0], *groups]
