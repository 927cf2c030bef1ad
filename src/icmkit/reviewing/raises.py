"""Weighing every play at a turn with the raise solver, which stops once the verdict is plain."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats, Ints, Singles
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES, class_name
from icmkit.play.looser import added_hands
from icmkit.play.objective import Objective
from icmkit.play.pots import Settled
from icmkit.play.preflop.as_played import AsPlayed
from icmkit.play.preflop.game import Layout
from icmkit.play.preflop.lines import written
from icmkit.play.preflop.passes import Flow
from icmkit.play.preflop.solver import FAINT, Solver
from icmkit.play.preflop.tidying import CLEAR_BLINDS, tidied, values_of
from icmkit.play.preflop.tree import Point, Tree
from icmkit.play.table import Table
from icmkit.reviewing.findings import AssumedRange
from icmkit.reviewing.spots import NOT_CONVERGED, Play, Reason
from icmkit.reviewing.turns import Turn
from icmkit.reviewing.weighing import TRIFLE, Solved, Weighed, assumed_range, written_range

# The flop model's error: the share of the pot that its fitted constants move, within these bounds
# in big blinds.
_OF_THE_POT, _LEAST_ERROR, _MOST_ERROR = 0.04, 0.1, 0.5
_CHECKS = (40, 60, 90, 135, 200, 300, 450, 700)  # iterations
_FOR_A_COST = 200  # the best hands' values can stand still for a while, and then move on
# A move is rare under this share of the hands that make it or one like it, and unknown under this
# share of all hands.
_RARE, _UNKNOWN = 0.25, 0.002


class _Known(NamedTuple):
    """How often each hand makes each of the first moves. `shoves` is as for `AsPlayed`."""

    ranges: tuple[Singles, ...] = ()
    shoves: bool = False


class _Action(NamedTuple):
    """An opponent's: the move of that `number` at the `point`, which the `line` ends with."""

    point: Point
    number: int
    line: str


def weigh_turn(table: Table, objective: Objective, turn: Turn) -> Solved | Reason:
    game, checks = _Game(table, objective, turn, _Known()), iter(_CHECKS)
    while iterations := next(checks, None):
        is_plain = game.solve_to(iterations)
        if iterations > _CHECKS[0] and (known := game.past_a_rare_move()):
            game, checks = _Game(table, objective, turn, known), iter(_CHECKS)
        elif is_plain:
            # The replies to a move that the solver shuns may punish it as no real player would.
            if game.is_mistake and (known := game.past_a_rare_move(heros=True)):
                game.allow_for(_Game(table, objective, turn, known))
            return game.solved()
    return NOT_CONVERGED


class _Game:
    def __init__(self, table: Table, objective: Objective, turn: Turn, known: _Known) -> None:
        in_chips = objective.prizes is None
        betting = AsPlayed(
            table, turn.moves, known=len(known.ranges), shoves=known.shoves, in_chips=in_chips
        )
        self._tree, self._known = Tree(table, betting), known
        self._steps = [self._tree.step_of(move) for move in turn.moves]
        self._path = self._tree.follow(self._steps)
        *self._before, (self._point, self._made) = self._path
        layout = Layout(self._tree, objective)
        fixed = {
            point.index: np.array([1 - weights, weights], np.float32)
            for (point, number), weights in zip(self._path, known.ranges, strict=False)
            if number
        }
        self._solver, self._scale = Solver(layout.game, fixed), layout.scale
        self._hand = CLASS_NAMES.index(class_name(turn.cards))
        self._big_blind = _worth_of_a_big_blind(table, objective, turn.seat)
        self._error = max(self._error_in_big_blinds() * self._big_blind, TRIFLE * self._scale)
        self._gains = np.full(len(self._point.moves), np.inf)

    def _error_in_big_blinds(self) -> float:
        betting, state = self._tree.betting, self._point.state
        call = betting.call(state)
        assert call
        posted = betting.posted_at(betting.after(state, call).bets)
        most = posted.max_commitment[self._point.seat]
        pot = sum(min(one, most) for one in posted.live) + sum(posted.dead)
        return min(max(_OF_THE_POT * pot / betting.big_blind, _LEAST_ERROR), _MOST_ERROR)

    def solve_to(self, iterations: int) -> bool:
        """Whether the verdict is plain by then. The last step's change stands for the next's."""
        solver, made = self._solver, self._made
        while solver.iterations < iterations:
            solver.iterate()
        self._flow = solver.flow_of(solver.average)
        last, self._gains = self._gains, self._gains_in(self._flow)
        if not np.isfinite(last).all():
            return False
        costs, earlier = (np.delete(one - one[made], made) for one in (self._gains, last))
        doubts = 2 * np.abs(costs - earlier)
        least, most = (costs - doubts).max(), (costs + doubts).max()
        self._doubt = float(most - costs.max())
        # A mistake's cost is shown, so that must be steady too.
        is_steady = iterations >= _FOR_A_COST and most - least <= max(self._error, costs.max() / 5)
        return bool(most <= self._error or (is_steady and least > self._error / 2))

    @property
    def is_mistake(self) -> bool:
        return bool(self._gains.max() - self._gains[self._made] > self._error)

    def allow_for(self, other: "_Game") -> None:
        """The hero's play gets its worth in another game of the same turn, if that is more."""
        other.solve_to(_FOR_A_COST)
        gain = other._worth(other._made) - self._worth(0)
        self._gains[self._made] = max(self._gains[self._made], gain)

    def _worth(self, number: int) -> float:
        return float(self._values(self._point, self._flow)[number, self._hand] * self._scale)

    def _gains_in(self, flow: Flow) -> Floats:
        values = self._values(self._point, flow)[:, self._hand]
        gains: Floats = (values - values[0]) * self._scale
        return gains

    def _values(self, point: Point, flow: Flow) -> Floats:
        return values_of(self._solver.shape, flow, _rows(point), point.seat)

    def past_a_rare_move(self, *, heros: bool = False) -> _Known | None:
        """The solver's range for a move that it hardly makes says little of a real player's.

        So a call stands for all the hands that call or raise, and a raise for all that raise. An
        all-in is solved again as the only raise. It looks before the turn, or with `heros` at it.
        """
        flow, turn = self._flow, len(self._before)
        for at in [turn] if heros else range(len(self._known.ranges), turn):
            point, number = self._path[at]
            rows, kind = _rows(point), point.moves[number].kind
            is_alike = [kind == "call" or one.kind != "call" for one in point.moves[1:]]
            alike = rows[1:][is_alike]
            if number and flow.share[rows[number]] < _RARE * flow.share[alike].sum():
                strategy = self._tidied()[0]
                ranges = tuple(strategy[_rows(one)[made]] for one, made in self._before[:at])
                if kind == "all_in" and not heros:
                    return _Known(ranges, shoves=True)
                return _Known((*ranges, strategy[alike].sum(axis=0).clip(0, 1)))
        return None

    def _tidied(self) -> tuple[Singles, Singles]:
        clear = CLEAR_BLINDS * self._big_blind / self._scale
        return tidied(self._solver.shape, self._flow, clear)

    def solved(self) -> Solved | Reason:
        point, solver, (strategy, values) = self._point, self._solver, self._tidied()
        tidy = strategy + FAINT * self._flow.strategy
        earlier = list(self._earlier())
        replies = [list(self._replies(number)) for number in range(len(point.moves))]
        looser = tidy.copy()
        for action in [*earlier, *(one for some in replies[1:] for one in some)]:
            rows, held = _rows(action.point), self._held(action.point.seat, action.line, strategy)
            own, is_push = rows[action.number], action.point.moves[action.number].kind == "all_in"
            if held.any() and (is_push if action in earlier else action.number == 1):
                gain = values[own] - values[rows[0]]
                added = added_hands(strategy[own], strategy[rows[0]], gain, held)
                looser[own] += added
                looser[rows[0]] -= added
        answered = self._made or int(self._gains[1:].argmax()) + 1
        assumed = [self._assumed(one, strategy) for one in (*earlier, *replies[answered])]
        if any(one.share < _UNKNOWN for one in assumed[: len(earlier)]):
            return Reason("unknown_range", "the solver never plays an opponent's action")
        change = self._gains_in(solver.flow_of(looser)) - self._gains_in(solver.flow_of(tidy))
        held = self._held(point.seat, written(self._steps), strategy)
        plays = tuple(
            Weighed(
                self._play(point, number),
                self._tree.betting.label(point.state, move),
                float(self._gains[number]),
                float(self._gains[number] + change[number]),
                round(float(strategy[row, self._hand]), 2),
                written_range(held * strategy[row]),
            )
            for number, (move, row) in enumerate(zip(point.moves, _rows(point), strict=True))
        )
        facing = tuple(sorted(set(point.state.entered) - {point.seat}))
        line, step = written(self._steps[:-1]), str(self._steps[-1])
        return Solved(
            plays, self._made, self._error, tuple(assumed), facing, line, step, self._doubt
        )

    def _assumed(self, action: _Action, strategy: Singles) -> AssumedRange:
        point, number, line = action
        weights = self._held(point.seat, line, strategy) * strategy[_rows(point)[number]]
        return assumed_range(point.seat, self._play(point, number), weights, line)

    def _earlier(self) -> Iterator[_Action]:
        """What those who are still in have done."""
        opponents = set(self._point.state.live) - {self._point.seat}
        for at, (point, number) in enumerate(self._before):
            if number and point.seat in opponents:
                yield _Action(point, number, written(self._steps[: at + 1]))

    def _replies(self, answered: int) -> Iterator[_Action]:
        """Each way to be the first who does not fold to one of the hero's plays."""
        hero, step_of = self._point.seat, self._tree.step_of
        steps = [*self._steps[:-1], step_of(self._point.moves[answered])]
        point = self._point.children[answered]
        while point.moves and point.seat != hero:
            for number, move in enumerate(point.moves[1:], 1):
                yield _Action(point, number, written([*steps, step_of(move)]))
            steps.append(step_of(point.moves[0]))
            point = point.children[0]

    def _held(self, seat: int, line: str, strategy: Singles) -> Floats:
        """The hands that a seat has as it comes to the last move of a line."""
        held = np.ones(len(CLASS_SIZES))
        for point, number in self._path[: len(line.split()) - 1]:
            if point.seat == seat and len(point.moves) > 1:
                held *= strategy[_rows(point)[number]]
        return held

    def _play(self, point: Point, number: int) -> Play:
        move = point.moves[number]
        if move.kind != "call":
            return "push" if move.kind == "all_in" else move.kind
        if move.to <= point.state.bets[point.seat]:
            return "check"
        is_all_in = move.to >= self._tree.betting.reach_of(point.state, point.seat)
        return "call" if point.state.raises or is_all_in else "limp"


def _rows(point: Point) -> Ints:
    return np.array([child.index for child in point.children])


def _worth_of_a_big_blind(table: Table, objective: Objective, seat: int) -> float:
    """To the seat, when it is won from the others in proportion to their stacks."""
    stacks, cash = np.array(table.stacks), [0.0] * len(table.stacks)
    others = np.where(np.arange(len(stacks)) == seat, 0, stacks)
    chips = stacks.min() / 10
    moved = stacks - chips * others / others.sum()
    moved[seat] += chips
    before, after = objective.worth(table, [Settled(one.tolist(), cash) for one in (stacks, moved)])
    return float((after - before)[seat] / chips * table.blinds[1])
