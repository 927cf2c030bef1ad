"""Weighing every play at a turn with the raise solver, and saying what that assumes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Singles
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.player.reviewing.findings import AssumedRange
from icmkit.player.reviewing.spots import NOT_CONVERGED, Play, Reason
from icmkit.player.reviewing.turn_game import FixedMoves, TurnGame
from icmkit.player.reviewing.turns import Turn
from icmkit.player.reviewing.weighing import Solved, Weighed, assumed_range, written_range
from icmkit.solvers.objective import Objective
from icmkit.solvers.raises.lines import written
from icmkit.solvers.raises.tree import Point
from icmkit.solvers.table import Table
from icmkit.solvers.widen_range import added_hands

# The numbers of iterations after which we check whether the verdict is settled.
_CHECKS = (42, 58, 75, 95, 120, 150, 200, 280, 400)
# If the solver takes an action with less than this share of hands, its range means nothing.
_UNKNOWN = 0.002


class _Action(NamedTuple):
    """An opponent's action: move `number` at `point`. `line` is the betting up to and with it."""

    point: Point
    number: int
    line: str


def weigh_turn(table: Table, objective: Objective, turn: Turn) -> Solved | Reason:
    """Solve until the verdict is settled, starting over if an opponent's move proves rare."""
    game, checks = TurnGame(table, objective, turn, FixedMoves()), iter(_CHECKS)
    while iterations := next(checks, None):
        is_settled = game.solve_to(iterations)
        if iterations > _CHECKS[0] and (known := game.fix_rare_move()):
            game, checks = TurnGame(table, objective, turn, known), iter(_CHECKS)
        elif is_settled:
            return _solved(game)
    return NOT_CONVERGED


def _solved(game: TurnGame) -> Solved | Reason:
    """Describe a solved game: each play's gain, and the ranges assumed for the opponents.

    The gains are worked out again with the opponents pushing and calling wider, to show whether the
    verdict depends on their playing the equilibrium.
    """
    point, (strategy, values) = game.point, game.tidied()
    earlier = list(_earlier(game))
    replies = [list(_replies(game, number)) for number in range(len(point.moves))]
    looser = strategy.copy()
    for action in [*earlier, *(reply for some in replies[1:] for reply in some)]:
        rows, held = (
            game.rows_of(action.point),
            _held(game, action.point.seat, action.line, strategy),
        )
        own, is_push = rows[action.number], action.point.moves[action.number].kind == "all_in"
        if held.any() and (is_push if action in earlier else action.number == 1):
            gain = values[own] - values[rows[0]]
            added = added_hands(strategy[own], strategy[rows[0]], gain, held)
            looser[own] += added
            looser[rows[0]] -= added
    answered = game.made or int(game.gains[1:].argmax()) + 1
    assumed = [_assumed(game, opposing, strategy) for opposing in (*earlier, *replies[answered])]
    if any(assumption.share < _UNKNOWN for assumption in assumed[: len(earlier)]):
        return Reason("unknown_range", "the solver never plays an opponent's action")
    change = game.gains_with(looser) - game.gains_with(strategy)
    held = _held(game, point.seat, written(game.steps), strategy)
    plays = tuple(
        Weighed(
            _play(game, point, number),
            game.tree.betting.label(point.state, move),
            float(game.gains[number]),
            float(game.gains[number] + change[number]),
            round(float(strategy[row, game.hand]), 2),
            written_range(held * strategy[row]),
        )
        for number, (move, row) in enumerate(zip(point.moves, game.rows_of(point), strict=True))
    )
    facing = tuple(sorted(set(point.state.entered) - {point.seat}))
    line, step = written(game.steps[:-1]), str(game.steps[-1])
    return Solved(plays, game.made, game.error, tuple(assumed), facing, line, step)


def _assumed(game: TurnGame, action: _Action, strategy: Singles) -> AssumedRange:
    point, number, line = action
    weights = _held(game, point.seat, line, strategy) * strategy[game.rows_of(point)[number]]
    return assumed_range(point.seat, _play(game, point, number), weights, line)


def _earlier(game: TurnGame) -> Iterator[_Action]:
    """The earlier actions, other than folds and checks, of the opponents who are still in."""
    opponents = set(game.point.state.live) - {game.point.seat}
    for at, (point, number) in enumerate(game.before):
        if number and point.seat in opponents:
            yield _Action(point, number, written(game.steps[: at + 1]))


def _replies(game: TurnGame, answered: int) -> Iterator[_Action]:
    """Each opponent's ways to play on against one of the hero's moves, if those before fold."""
    hero, step_of = game.point.seat, game.tree.step_of
    steps = [*game.steps[:-1], step_of(game.point.moves[answered])]
    point = game.point.child(answered)
    while point.moves and point.seat != hero:
        for number, move in enumerate(point.moves[1:] if game.is_solved(point) else [], 1):
            yield _Action(point, number, written([*steps, step_of(move)]))
        steps.append(step_of(point.moves[0]))
        point = point.child(0)


def _held(game: TurnGame, seat: int, line: str, strategy: Singles) -> Floats:
    """How often a seat holds each hand when it comes to the last move of `line`."""
    held = np.ones(len(CLASS_SIZES))
    for point, number in game.path[: len(line.split()) - 1]:
        if point.seat == seat:
            held *= game.chances_of(strategy, point, number)
    return held


def _play(game: TurnGame, point: Point, number: int) -> Play:
    move = point.moves[number]
    if move.kind != "call":
        return "push" if move.kind == "all_in" else move.kind
    if move.to <= point.state.bets[point.seat]:
        return "check"
    is_all_in = move.to >= game.tree.betting.reach_of(point.state, point.seat)
    return "call" if point.state.raises or is_all_in else "limp"
