"""Weighing a push or a call against a fold."""

import numpy as np

from icmkit.holdem.cards import CLASS_NAMES, class_name
from icmkit.play.looser import added_hands
from icmkit.play.objective import Objective
from icmkit.play.pushfold.game import PushFoldGame
from icmkit.play.pushfold.solution import solve
from icmkit.play.table import Table
from icmkit.reviewing.spots import NOT_CONVERGED, Choice, Reason
from icmkit.reviewing.weighing import TRIFLE, Solved, Weighed, assumed_range, written_range


def weigh_choice(table: Table, objective: Objective, choice: Choice) -> Solved | Reason:
    game = PushFoldGame(table, objective)
    result, paths = solve(game), game.tree.paths
    node, hand = result.node(choice.seat, choice.facing), class_name(choice.cards)
    if not (result.converged and node.settled):
        return NOT_CONVERGED
    strategy, gains = np.ones((2, len(paths), len(CLASS_NAMES)))
    strategy[game.choices] = [list(one.frequency.values()) for one in result.nodes]
    gains[game.choices] = [list(one.gain.values()) for one in result.nodes]
    own = (*sorted(choice.facing, key=game.tree.turns.index), choice.seat)
    looser, assumed = strategy.copy(), []
    for at, path in enumerate(paths):
        is_ahead = len(path) < len(own) and path == own[: len(path)]
        if game.choices[at] and (is_ahead or path[:-1] == own):
            is_first = set(path[:-1]) <= set(game.tree.posted.all_in)
            assumed.append(assumed_range(path[-1], "push" if is_first else "call", strategy[at]))
            looser[at] += added_hands(strategy[at], 1 - strategy[at], gains[at])
    row, gain, pushes = paths.index(own), node.gain[hand], node.frequency[hand]
    if_looser = float(game.evaluator(looser).gain[row, CLASS_NAMES.index(hand)] * game.scale)
    label = choice.all_in.capitalize()
    plays = (
        Weighed("fold", "Fold", 0.0, 0.0, 1 - pushes, written_range(1 - strategy[row])),
        Weighed(choice.all_in, label, gain, if_looser, pushes, str(node.range)),
    )
    made = int(choice.played != "fold")
    return Solved(plays, made, TRIFLE * float(game.scale), tuple(assumed), choice.facing)
