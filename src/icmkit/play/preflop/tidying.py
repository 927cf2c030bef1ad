"""From a solver's answer to the decisions that are shown, and which of them are fit to be.

Decisions are tidied in the order of the betting. Each is valued against the tidy ranges before it,
and a hand then drops any action that loses more than the margin. Where that would change much of a
range, the solve has not settled the decision, and it is left out.
"""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Bools, Floats, Singles
from icmkit.play.preflop.choices import NOBODY, choices_in
from icmkit.play.preflop.game import HOLDEM
from icmkit.play.preflop.passes import Beliefs
from icmkit.play.preflop.solver import Profile
from icmkit.play.preflop.subgame import Subgame

_MOST_MOVED = 0.03  # of a range, by tidying
# The most that any action may count on closed decisions: the chance that one of them would enter.
_MOST_MISSED = 0.08
_ERRORS_IN_A_MARGIN = 2  # standard errors of the sampled showdowns
_LEAST_WEIGHT = 1e-4  # under this, a decision's showdowns and flops were only roughly valued


class Tidied(NamedTuple):
    profile: Profile
    values: Singles  # [action, hand], to the player who takes it
    moved: Floats  # by node: the share of the range that tidying would play differently
    is_fit: Bools  # by node. The root always is, as there is no other solve to leave it to
    gains: Floats  # [node, seat]: from a best response to the tidy play


def tidied(game: Subgame, margins: Floats) -> Tidied:
    """`margins` is [node, seat]. It leaves the solver's flow as that of the tidy play."""
    layout, shape, solver = game.layout, game.layout.shape, game.solver
    answer = solver.answer
    flow, is_fit = solver.ranges_of(answer), _is_well_valued(game, margins)
    # The hands that are taken to slip are shown too, so they are rounded like any range.
    slips = answer.beliefs.ranges / HOLDEM.prior
    slips = np.round(slips / np.maximum(slips.max(axis=1, keepdims=True), 1e-30), 2)
    # Once a decision is tidy, slips stand only for the actions that no hand takes there.
    least = answer.beliefs.least.copy()
    beliefs = Beliefs(slips * HOLDEM.prior, least, False)
    strategy, values, moved = flow.strategy.copy(), np.zeros_like(flow.strategy), np.zeros(len(is_fit))
    # A fold tells nothing of the others' cards, so the decisions that only folds part are tidied
    # together. A level of them needs one pass over the tree.
    for bets in range(layout.bets.max() + 1):
        is_fit[0] = shape.actor[0] >= 0
        if not (among := layout.led_by(is_fit) & (layout.bets == bets)).any():
            break
        for choices in choices_in(shape, solver.flow_of(Profile(strategy, beliefs)), among):
            nodes, tidy = choices.nodes, choices.tidied(margins[choices.nodes, choices.actors])
            moved[nodes], values[choices.rows] = choices.moved_by(tidy), choices.values
            is_fit[nodes] = fits = (moved[nodes] <= _MOST_MOVED) | (nodes == 0)
            strategy[choices.rows[fits]], least[choices.rows[fits]] = tidy[fits], NOBODY
    profile = Profile(strategy, beliefs)
    gains = solver.gains_from_responding(profile)
    is_fit &= (gains <= margins).all(axis=1)
    is_fit[0] = shape.actor[0] >= 0
    return Tidied(profile, values, moved, layout.led_by(is_fit), gains)


def _is_well_valued(game: Subgame, margins: Floats) -> Bools:
    """By node: whether what follows each action is in the tree, and was dealt often enough."""
    layout, shape, flow = game.layout, game.layout.shape, game.solver.flow
    missed, variances = np.zeros(len(margins)), np.zeros(margins.shape)
    np.add.at(missed, [closed.node for closed in layout.closed], game.missed_entries(flow))
    if len(game.multiway.nodes):
        variances[game.multiway.views] = game.multiway.estimates.standard_errors() ** 2
    missed = layout.summed_upwards(missed, flow.chance)
    errors = np.sqrt(layout.summed_upwards(variances, flow.chance**2))
    is_well_valued = (shape.actor >= 0) & (game.weights(flow)[0] >= _LEAST_WEIGHT)
    for actions in layout.layers:
        nodes = layout.parent[actions]
        actors = shape.actor[nodes]
        is_noisy = _ERRORS_IN_A_MARGIN * errors[actions, actors] > margins[nodes, actors]
        is_well_valued[nodes[is_noisy | (missed[actions] > _MOST_MISSED)]] = False
    return is_well_valued
