"""Solving until what will be shown is good enough, and saying which decisions that holds for.

A whole table is solved until its exploitability is within the tolerance. That says little of a
decision that seldom comes up, so each is also judged by itself, as if it had come up. One that
fails is left out, and is solved again from the ranges that reach it when someone opens it.
"""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats, Ints, Progress, Singles
from icmkit.play.objective import Objective
from icmkit.play.preflop.margins import margins_of
from icmkit.play.preflop.subgame import Subgame
from icmkit.play.preflop.tidying import Tidied, tidied

# Iterations before polishing: where flops are played out or the tree may grow, and otherwise.
_LEARNING, _QUICK_LEARNING, _MOST_LEARNING = 90, 12, 200
_FIRST_DEALS, _SETTLING = 0.3, 20  # the share of deals before polishing, and its steps until the rest
# Polishing goes on while tidying would move this much of the ranges, weighted by their decisions'
# chances. That is given up after some steps, which are fewer for a large tree.
_UNSETTLED = 0.004
_NODE_STEPS, _FEWEST_STEPS, _MOST_STEPS = 800_000, 140, 500
DEBUG = 0


class Solved(NamedTuple):
    """The decisions that are fit to be shown. Each has a row for each action, in one run.

    Values are shares of the table's equity, and chances are given that the root is reached.
    """

    paths: Ints  # [decision, turn]: the actions' numbers from the root on, padded with -1
    reach: Floats
    strategy: Singles  # [row, hand]
    values: Singles  # of the action, to each of its player's hands
    ranges: Singles  # the chances of the hands that take it, or that are taken to slip into it
    chances: Floats  # by row: that the decision is reached and the action taken
    payoffs: Floats  # by seat
    exploitability: Floats  # with no axes, like `iterations`
    iterations: Ints


def solve(
    game: Subgame,
    objective: Objective,
    *,
    tolerance: float | None,
    most_iterations: int,
    progress: Progress | None,
) -> Solved:
    """It stops when no player can gain over `tolerance` against the tidy ranges. With no tolerance,
    it stops when none can gain over the margin after any of the root's actions.
    """

    def advance(steps: int) -> None:
        last = min(game.solver.iterations + steps, most_iterations)
        while game.solver.iterations < last:
            game.iterate()
            if progress:
                done = game.solver.iterations
                progress(done, min(max(_LEARNING + _FEWEST_STEPS, last), most_iterations))

    def is_within_tolerance(found: Tidied) -> bool:
        if tolerance is not None:
            return bool(found.gains[0].max() <= tolerance)
        nodes = [0, *game.layout.layers[0]]
        return bool((found.gains[nodes] <= margins[nodes]).all())

    is_quick = not game.has_flops and not game.layout.closed and tolerance is None
    advance(_QUICK_LEARNING if is_quick else _LEARNING)
    while game.is_growing and game.solver.iterations < min(_MOST_LEARNING, most_iterations):
        advance(10)
    margins = margins_of(game.layout, game.tree.table, objective, game.payoffs.scale)
    if tolerance:
        margins = np.minimum(margins, 100 * tolerance)
    game.sharpen(_FIRST_DEALS)
    game.solver.start_polishing(margins)
    start = game.solver.iterations
    advance(_QUICK_LEARNING if is_quick else _SETTLING)
    game.sharpen(1 - _FIRST_DEALS)
    patience = np.clip(_NODE_STEPS / len(margins), _FEWEST_STEPS, _MOST_STEPS)
    steps = 4 if is_quick else 40
    while True:
        advance(steps)
        found, polished = tidied(game, margins), game.solver.iterations - start
        unsettled = found.moved @ game.solver.flow.reach
        R = game.solver.flow.reach * (game.layout.shape.actor >= 0)
        DEBUG and print(game.solver.iterations, len(margins), len(game.multiway.nodes), 'expl %.2f uns %.4f' % (found.gains[0].max() / 2e-4, unsettled), [(int(found.is_fit[m].sum()), int(m.sum())) for m in (R > .1, (R > .01) & (R <= .1), (R > .001) & (R <= .01))])
        is_settled = unsettled <= _UNSETTLED or polished >= patience
        if game.solver.iterations >= most_iterations or (is_settled and is_within_tolerance(found)):
            return _solved(game, found)
        steps = max(polished // 2, 12)


def _solved(game: Subgame, found: Tidied) -> Solved:
    layout, shape, flow = game.layout, game.layout.shape, game.solver.flow
    nodes = np.flatnonzero(found.is_fit)
    paths = np.full((len(shape.actor), len(layout.layers)), -1)
    for turn, actions in enumerate(layout.layers):
        parents = layout.parent[actions]
        paths[actions] = paths[parents]
        paths[actions, turn] = actions - shape.first[parents]
    rows = np.flatnonzero(found.is_fit[layout.parent] & (paths >= 0).any(axis=1))
    return Solved(
        paths[nodes],
        flow.reach[nodes],
        found.profile.weights[rows],
        found.values[rows],
        flow.ranges[rows],
        flow.reach[rows],
        flow.means[0].copy(),
        np.array(max(found.gains[0].max(), 0.0)),
        np.array(game.solver.iterations),
    )
