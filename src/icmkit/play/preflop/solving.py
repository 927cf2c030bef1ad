"""Solving until what will be shown is good enough, and saying which decisions that holds for.

A whole table is solved until its exploitability is within the tolerance. That says little of a
decision that seldom comes up, so each is also judged by itself, as if it had come up. One that
fails is left out, and is solved again from the ranges that reach it when someone opens it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Floats, Ints, Progress, Singles
from icmkit.play.objective import Objective
from icmkit.play.preflop.margins import margins_of
from icmkit.play.preflop.solver import Profile
from icmkit.play.preflop.subgame import Subgame
from icmkit.play.preflop.tidying import NOBODY, choices_in, tidied, values_of

# Tidying first drops what loses this share of the margin. That moves the values a little, so later
# rounds mend only the hands that have come close to the whole margin.
_TIDYING_MARGINS = (0.6, 0.9, 0.9)
# The most that any action may count on closed decisions: the chance that one of them would enter.
_MOST_MISSED = 0.08
_ERRORS_IN_A_MARGIN = 2  # standard errors of the sampled showdowns
_LEAST_REACH = 2e-5  # of a decision that is kept, if the solver's slips are counted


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


class _Judged(NamedTuple):
    profile: Profile
    gains: Floats  # [node, seat]: from a best response
    margins: Floats


def solve_table(
    game: Subgame, objective: Objective, tolerance: float, most: int, progress: Progress | None
) -> Solved:
    """It stops when no player can gain over `tolerance` against the tidy ranges."""
    return _solve(game, objective, lambda j: j.gains[0].max() / max(tolerance, 1e-30), 80, most, progress)


def solve_decision(game: Subgame, objective: Objective, progress: Progress | None) -> Solved:
    """It stops when, after each of the root's actions, nobody can gain over the margin."""

    def shortfall(judged: _Judged) -> float:
        nodes = [0, *game.layout.layers[0]]
        return float((judged.gains[nodes] / judged.margins[nodes]).max() / 0.5)

    return _solve(game, objective, shortfall, 24, 600, progress)


def _solve(
    game: Subgame,
    objective: Objective,
    shortfall: Callable[[_Judged], float],
    first_check: int,
    most_iterations: int,
    progress: Progress | None,
) -> Solved:
    """`shortfall` is at most 1 for play that is good enough."""
    expected = min(3 * first_check, most_iterations)

    def judged(*, tidy: bool) -> _Judged:
        margins = margins_of(game.layout, game.tree.table, objective, game.payoffs.scale)
        profile = _tidy_profile(game, margins) if tidy else game.solver.average
        return _Judged(profile, game.solver.gains_from_responding(profile), margins)

    check, is_sharp = min(first_check, most_iterations), False
    while True:
        while game.solver.iterations < check:
            game.iterate()
            if progress:
                progress(game.solver.iterations, expected)
        found, is_last = judged(tidy=False), check >= most_iterations
        short = shortfall(found)
        DEBUG and print(check, len(game.layout.points), len(game.multiway.nodes), 'avg', round(short,2))
        # Exploitability falls about as the square of the iterations.
        if not is_sharp and (is_last or (short < 1.8 and not game.is_growing)):
            game.sharpen()
            is_sharp, short = True, max(short, 1.3)
        if is_last or short <= 0.9:
            short = shortfall(found := judged(tidy=True))
            DEBUG and print('tidy', round(short,2))
            if is_last or short <= 1:
                return _solved(game, found)
        expected = min(int(check * max(short / 0.85, 1.2) ** 0.5) + 2, most_iterations)
        check = min(expected, int(1.3 * check))

DEBUG = 0

def _tidy_profile(game: Subgame, margins: Floats) -> Profile:
    solver, profile = game.solver, game.solver.average
    for share in _TIDYING_MARGINS:
        if share == _TIDYING_MARGINS[1] and profile.beliefs.least == NOBODY and not locals().get('done'):
            game.correct_three_ways(profile); done = True
        profile = tidied(game.layout.shape, solver.flow_of(profile), profile.beliefs, share * margins)
    return profile


def _fit_to_show(game: Subgame, judged: _Judged) -> Bools:
    """By node. The solver's flow must be that of the judged profile."""
    layout, flow, margins = game.layout, game.solver.flow, judged.margins
    is_fit = (layout.shape.actor >= 0) & (judged.gains <= margins).all(axis=1)
    STATS['gains'] = is_fit.copy()
    missed, variances = np.zeros(len(is_fit)), np.zeros(margins.shape)
    np.add.at(missed, [closed.node for closed in layout.closed], game.missed_entries(flow))
    missed = layout.summed_upwards(missed, flow.chance)
    if len(game.multiway.nodes):
        variances[game.multiway.views] = game.multiway.estimates.standard_errors() ** 2
    errors = np.sqrt(layout.summed_upwards(variances, flow.chance**2))
    for k in 'loss','missed','errors': STATS[k]=np.zeros(len(is_fit),bool)
    for choices in choices_in(layout.shape, flow):
        margin = margins[choices.nodes, choices.actors]
        error = errors[choices.rows, choices.actors[:, None]].max(axis=1)
        STATS['loss'][choices.nodes]=choices.worst_losses() <= margin
        STATS['missed'][choices.nodes]=missed[choices.rows].max(axis=1) <= _MOST_MISSED
        STATS['errors'][choices.nodes]=_ERRORS_IN_A_MARGIN * error <= margin
        is_fit[choices.nodes] &= (
            (choices.worst_losses() <= margin)
            & (missed[choices.rows].max(axis=1) <= _MOST_MISSED)
            & (_ERRORS_IN_A_MARGIN * error <= margin)
        )
    STATS['reach']=flow.reach*(layout.shape.actor>=0)
    return is_fit & (game.weights(flow)[0] >= _LEAST_REACH)

STATS={}

def _solved(game: Subgame, judged: _Judged) -> Solved:
    layout, shape, flow = game.layout, game.layout.shape, game.solver.flow
    is_fit, strategy = _fit_to_show(game, judged), flow.strategy.copy()
    # What a hand does where it never gets changes no range, so that can be mended last of all. So
    # can the root, which has nowhere else to go. But then nothing after it may be shown.
    for choices in choices_in(shape, flow):
        margins = judged.margins[choices.nodes, choices.actors]
        is_unsound = (choices.losses * (choices.played > 0)).max(axis=1) > margins[:, None]
        mends = is_unsound & ((choices.held[:, 0] <= NOBODY) | (choices.nodes[:, None] == 0))
        is_root = choices.nodes == 0
        if (mends & (choices.held[:, 0] > NOBODY))[is_root].any():
            is_fit[:] = False
        strategy[choices.rows] = np.where(mends[:, None], choices.tidied(margins), choices.played)
    is_fit[0] = shape.actor[0] >= 0

    paths: dict[int, tuple[int, ...]] = {0: ()} if is_fit[0] else {}
    for node in np.flatnonzero(is_fit)[1:].tolist():
        if (parent := int(layout.parent[node])) in paths:
            paths[node] = (*paths[parent], node - int(shape.first[parent]))
    nodes = np.array(list(paths), np.int64)
    padded = np.full((len(nodes), len(layout.layers)), -1)
    for row, path in enumerate(paths.values()):
        padded[row, : len(path)] = path
    rows = np.flatnonzero(np.isin(layout.parent, nodes) & (np.arange(len(is_fit)) > shape.held.shape[1]))
    actors = shape.actor[layout.parent[rows]]
    ranges = flow.ranges[shape.held[layout.parent[rows], actors]] * strategy[rows]
    shares = ranges.sum(axis=1, keepdims=True)
    return Solved(
        padded,
        flow.reach[nodes],
        strategy[rows],
        values_of(shape, flow, rows, actors).astype(np.float32),
        np.where(shares > NOBODY, ranges / np.maximum(shares, NOBODY), flow.ranges[rows]),
        flow.reach[rows],
        flow.means[0].copy(),
        np.array(max(judged.gains[0].max(), 0.0)),
        np.array(game.solver.iterations),
    )
