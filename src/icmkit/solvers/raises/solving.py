"""Solving until what will be shown is good enough, and saying which decisions that holds for.

A whole table is solved until its exploitability is within the tolerance. That says little of a
decision that seldom comes up, so each is also judged by itself, as if it had come up. One that
fails is left out, and is solved again from the ranges that reach it when someone opens it.
"""

from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints, Progress, Singles
from icmkit.solvers.raises.margins import margins_of
from icmkit.solvers.raises.subgame import Subgame
from icmkit.solvers.raises.tidying import ERRORS_IN_A_MARGIN, Tidied, tidied

# The iterations of regret minimisation before polishing. `_QUICK_LEARNING` is for a single decision
# with no flops and nothing closed. A tree that keeps growing may take up to `_MOST_LEARNING`.
_LEARNING, _QUICK_LEARNING, _MOST_LEARNING = 60, 10, 200
# As shares of the usual number of deals: those that come before polishing, and the most in all.
_FIRST_DEALS, _MOST_DEALS = 0.3, 8
# Polishing goes on until the tidied play loses more than the margin at no more than this many
# decisions for each hand dealt. It gives up on that after `_NODE_ITERATIONS` divided by the number
# of nodes, kept between the two bounds below, so that a large tree does not take too long.
_UNSETTLED = 0.01
_NODE_ITERATIONS, _FEWEST_ITERATIONS, _MOST_ITERATIONS = 110_000, 100, 200
_TIDY_EVERY, _QUICK_STEP = 11, 2  # iterations between looks at the tidy play
_WORTH_KEEPING = 1e-5


class SolvedDecisions(NamedTuple):
    """The decisions of a solve. The arrays of actions list them decision by decision.

    Those that are not fit to be shown are kept as the starting point of a later solve.

    Values are shares of the table's equity, and chances are given that the root is reached.
    """

    paths: Ints  # [decision, turn]: each `ActionPath`, padded with -1
    is_fit: Bools
    reach: Floats
    counts: Ints  # of each one's actions
    strategy: Singles  # [row, hand]
    values: Singles  # of the action, to each of its player's hands
    ranges: Singles  # the chances of the hands that take it, or that are taken to slip into it
    chances: Floats  # by row: that the decision is reached and the action taken
    payoffs: Floats  # by seat
    exploitability: Floats  # with no axes, like `iterations`
    iterations: Ints


def solve(
    game: Subgame,
    tolerance: float | None,
    most_iterations: int,
    progress: Progress | None,
) -> SolvedDecisions:
    """Solve until no player can gain more than `tolerance` against the tidied ranges.

    If `tolerance` is None, solve until no player can gain more than the margin after any of the
    root's actions.
    """

    def advance(steps: int) -> None:
        last = min(game.solver.iterations + steps, most_iterations)
        while game.solver.iterations < last:
            game.iterate()
            if progress:
                done = game.solver.iterations
                progress(done, min(max(_LEARNING + _FEWEST_ITERATIONS, last), most_iterations))

    def shortfall(found: Tidied) -> tuple[float, float]:
        """The best response's gain and the unsettled decisions, each as a multiple of its target.

        Neither is less than 1, so both are exactly 1 for play that is good enough.
        """
        if tolerance is None:
            nodes = [0, *game.layout.layers[0]]
            gain = (found.gains[nodes] / margins[nodes]).max()
        else:
            gain = found.gains[0].max() / max(tolerance, 1e-30)
        return max(float(gain), 1), max(found.unsettled / _UNSETTLED, 1)

    is_quick = tolerance is None and not game.has_flops and not game.layout.closed
    advance(_QUICK_LEARNING if is_quick else _LEARNING)
    while game.is_growing and game.solver.iterations < min(_MOST_LEARNING, most_iterations):
        advance(10)
    margins = margins_of(game.layout, game.big_blinds)
    game.sharpen(_FIRST_DEALS)
    game.start_polishing(np.minimum(margins, 100 * (tolerance or 1)))
    advance(_QUICK_STEP if is_quick else 10)
    game.sharpen(_further_deals(game, margins))

    patience = np.clip(_NODE_ITERATIONS / len(margins), _FEWEST_ITERATIONS, _MOST_ITERATIONS)
    # Tidying takes as long as several iterations, and a large tree is never settled early.
    is_large = patience == _FEWEST_ITERATIONS
    advance(_QUICK_STEP if is_quick else (6 if is_large else 2) * _TIDY_EVERY + 2)
    best: tuple[tuple[float, float], SolvedDecisions] | None = None
    while True:
        found, polished = tidied(game, margins), game.solver.polished
        if best is None or shortfall(found) < best[0]:
            best = shortfall(found), _solved(game, found)
        (gain, unsettled), solved = best
        is_good = gain == 1 and (unsettled == 1 or polished >= patience)
        if is_good or game.solver.iterations >= most_iterations:
            return solved._replace(iterations=np.array(game.solver.iterations))
        # A solve that is far from settled is not worth looking at again soon.
        advance(min(polished, _TIDY_EVERY * (2 if unsettled > 20 and polished < patience else 1)))


def _further_deals(game: Subgame, margins: Floats) -> float:
    """How many more multiway showdowns to deal, as a share of the usual total.

    That is normally the rest of the total. It is more if the sampling error at the root would
    otherwise be too large for its margin.
    """
    if not game.layout.layers:
        return 0.0
    actor = game.layout.shape.actor[0]
    error = game.errors(game.solver.flow)[game.layout.layers[0], actor].max()
    needed = _FIRST_DEALS * (1.5 * ERRORS_IN_A_MARGIN * error / margins[0, actor]) ** 2
    return float(np.clip(needed, 1, _MOST_DEALS) - _FIRST_DEALS)


def _solved(game: Subgame, found: Tidied) -> SolvedDecisions:
    layout, shape, flow = game.layout, game.layout.shape, game.solver.flow
    # A decision is kept if a single player could bring it about now and then.
    is_kept = found.is_fit | (
        (game.weights(flow)[1].max(axis=1) >= _WORTH_KEEPING) & (shape.actor >= 0)
    )
    nodes = np.flatnonzero(is_kept)
    paths = np.full((len(nodes), max(map(len, layout.paths))), -1)
    for row, node in enumerate(nodes):
        paths[row, : len(layout.paths[node])] = layout.paths[node]
    actions = np.concatenate([np.zeros(0, np.int64), *layout.layers])
    rows = actions[is_kept[layout.parent[actions]]]
    return SolvedDecisions(
        paths,
        found.is_fit[nodes],
        flow.reach[nodes],
        shape.choices[nodes],
        found.profile.weights[rows],
        found.values[rows],
        flow.ranges[rows],
        flow.reach[rows],
        flow.means[0].copy(),
        np.array(max(found.gains[0].max(), 0.0)),
        np.array(game.solver.iterations),
    )
