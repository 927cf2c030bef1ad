"""Weighing a push or a call against a fold."""

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.holdem.cards import CLASS_NAMES, class_name
from icmkit.player.reviewing.spots import NOT_CONVERGED, Choice, Reason
from icmkit.player.reviewing.weighing import TRIFLE, Solved, Weighed, assumed_range, written_range
from icmkit.solvers.objective import Objective
from icmkit.solvers.pushfold.game import PushFoldGame
from icmkit.solvers.pushfold.solving import MAX_ITERATIONS, TOLERANCE, aim_for, table_solver
from icmkit.solvers.table import Table
from icmkit.solvers.widen_range import added_hands

# A play that a hand makes less often than this is left out of a printed range.
_SHOWN = 0.005


def weigh_choice(table: Table, objective: Objective, choice: Choice) -> Solved | Reason:
    """Solve the table, and value folding and going all in with the hero's hand.

    The all-in is valued a second time against wider ranges, to show whether the verdict depends on
    the opponents playing the equilibrium.
    """
    game = PushFoldGame(table, objective)
    own = game.tree.path_of(choice.seat, choice.facing)
    assert own, "a choice is a decision of the game"
    solver = table_solver(game, {}, wanted=[own])
    found = solver.solve(aim_for(game, TOLERANCE), MAX_ITERATIONS, None)
    paths, strategy, gains = solver.crowds.paths, found.strategy, found.evaluation.gain
    row, hand = paths.index(own), CLASS_NAMES.index(class_name(choice.cards))
    if found.exploitability > TOLERANCE or not found.settled(TOLERANCE)[row]:
        return NOT_CONVERGED
    looser, assumed = strategy.copy(), []
    for at, path in enumerate(paths):
        is_ahead = len(path) < len(own) and path == own[: len(path)]
        if game.tree.has_choice(path) and (is_ahead or path[:-1] == own):
            is_first = set(path[:-1]) <= set(game.tree.posted.all_in)
            assumed.append(assumed_range(path[-1], "push" if is_first else "call", strategy[at]))
            looser[at] += added_hands(strategy[at], 1 - strategy[at], gains[at])
    gain, pushes = float(gains[row, hand] * game.scale), float(strategy[row, hand])
    # A showdown of four or more is estimated from sampled deals, so those must be dealt again from
    # the looser ranges.
    if len(own) > 3:
        solver.deal_afresh(looser)
    if_looser = float(solver.play(looser)[0].gain[row, hand] * game.scale)
    label = choice.all_in.capitalize()
    plays = (
        Weighed("fold", "Fold", 0.0, 0.0, 1 - pushes, written_range(1 - strategy[row])),
        Weighed(choice.all_in, label, gain, if_looser, pushes, written_range(strategy[row])),
    )
    made = int(choice.played != "fold")
    margin = max(TRIFLE, _error_left(strategy[row], gains[row])) * float(game.scale)
    return Solved(plays, made, margin, tuple(assumed), choice.facing)


def _error_left(pushes: Floats, gains: Floats) -> float:
    """The most that any hand loses by a play in the solver's own ranges.

    At an exact equilibrium that is nothing, so it measures how far off this solve's gains are.
    """
    losing = np.where(gains > 0, 1 - pushes, pushes)
    return float(np.abs(gains[losing >= _SHOWN]).max(initial=0))
