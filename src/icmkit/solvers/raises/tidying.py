"""Cleaning up the solver's answer, and judging which decisions are fit to be shown.

Every hand drops the actions that lose it more than the margin. After polishing, that changes
little. Then everything is valued again. If no hand now loses more than the margin at a decision, it
shows the new gains. Otherwise there are two cases:

- A decision against an all-in depends only on the ranges before it. So it is tidied again, against
  those ranges.
- Where the betting can go on, a slight change in one range shifts the gains of whole groups of
  close hands. The later players would undo that with an equally slight change of their own. So the
  decision shows the gains that it was tidied by. The root does too, since no other solve covers it.

A decision that tidying would change much has not been settled by this solve, and is left out.
"""

from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Bools, Floats, Singles
from icmkit.solvers.raises.choices import MOST_SHIFT, NOBODY, choices_in
from icmkit.solvers.raises.passes import Slips
from icmkit.solvers.raises.solver import Profile
from icmkit.solvers.raises.strengths import shift_in_strength, strength_groups
from icmkit.solvers.raises.subgame import Subgame

# The most of a decision's range that tidying may move, and of the ranges that lead to it.
_MOST_MOVED = _MOST_MOVED_BEFORE = 0.15
_LEFT_OUT = 0.1  # a decision that is left out counts as if this much of its range were unsettled
# A decision where tidying has shifted the strength of an action's range counts as this much.
_SHIFTED = 3.0
_ROUNDS_AGAINST_ALL_INS = 2  # as a call of an all-in changes what the next caller faces
# An action is not well valued if the players whose decisions are closed would enter after it more
# often than this.
_MOST_MISSED = 0.08
# A margin must be at least this many standard errors of the sampled showdowns.
ERRORS_IN_A_MARGIN = 2
_LEAST_WEIGHT = 1e-4  # under this, a decision's showdowns and flops were only roughly valued


class Tidied(NamedTuple):
    profile: Profile
    values: Singles  # [action, hand], to the player who takes it
    unsettled: float  # decisions in each hand at which the tidy play loses over the margin
    is_fit: Bools  # by node. The root always is, as there is no other solve to leave it to
    gains: Floats  # [node, seat]: from a best response to the tidy play


def tidied(game: Subgame, margins: Floats) -> Tidied:
    """`margins` is [node, seat]. It leaves the solver's flow as that of the tidy play."""
    layout, shape, solver = game.layout, game.layout.shape, game.solver
    answer, is_root = solver.answer, np.arange(len(margins)) == 0
    is_fit = (solver.gains_from_responding(answer) <= margins).all(axis=1)
    flow = solver.flow
    is_well_valued = layout.led_by(_is_well_valued(game, margins) | is_root)
    is_fit &= is_well_valued
    strategy, untidy_ranges = flow.strategy.copy(), flow.ranges.copy()
    values, moved = np.zeros_like(strategy), np.zeros(len(margins))
    profile = Profile(strategy, Slips(untidy_ranges, answer.slips.least.copy(), False))

    def fit() -> Bools:
        return layout.led_by((is_fit | is_root) & (shape.actor >= 0))

    def tidy(among: Bools) -> None:
        for choices in choices_in(shape, flow, among):
            nodes, margin = choices.nodes, margins[choices.nodes, choices.actors]
            choices.trade(margin, strength_groups())
            played = choices.tidied(margin)
            moved[nodes] += choices.moved_by(played)
            is_fit[nodes] = moved[nodes] <= _MOST_MOVED
            stays = is_fit[nodes] | is_root[nodes]
            rows = choices.rows[stays]
            strategy[rows], values[rows] = played[stays], choices.values[stays]
            # From now on, slips stand only for an action that no hand takes.
            profile.slips.least[rows] = NOBODY

    tidy(fit())
    faces_all_in = layout.facing_all_in()
    for _ in range(_ROUNDS_AGAINST_ALL_INS):
        solver.flow_of(profile)
        tidy(fit() & faces_all_in)
    gains = solver.gains_from_responding(profile)

    changes = np.abs(flow.ranges - untidy_ranges).sum(axis=1) / 2
    has_same_ranges = ((changes[shape.held] <= _MOST_MOVED_BEFORE) | (shape.rows < 0)).all(axis=1)
    # The replies to a range that has grown stronger fold more, and any hand may gain by joining it.
    has_shifted = shift_in_strength(flow.ranges, untidy_ranges) > MOST_SHIFT
    has_shifted &= (flow.share > NOBODY) & (shape.actor >= 0)
    unsettled = _SHIFTED * flow.reach[layout.parent[has_shifted]].sum()
    for choices in choices_in(shape, flow, flow.reach >= _LEAST_WEIGHT):
        is_loser = choices.losses > margins[choices.nodes, choices.actors, None, None]
        unsettled += flow.reach[choices.nodes] @ (choices.played * choices.held * is_loser).sum(
            axis=(1, 2)
        )
    for choices in choices_in(shape, flow, fit()):
        nodes, margin = choices.nodes, margins[choices.nodes, choices.actors]
        losses = choices.losses * (choices.played > 0)
        is_sound = losses.max(axis=(1, 2)) <= margin
        values[choices.rows[is_sound]] = choices.values[is_sound]
        is_fit[nodes] &= is_sound | (has_same_ranges[nodes] & ~faces_all_in[nodes])
    # Leaving a decision out is no way to settle it.
    unsettled += _LEFT_OUT * flow.reach[is_well_valued & ~fit()].sum()
    return Tidied(profile, values, float(unsettled), fit(), gains)


def _is_well_valued(game: Subgame, margins: Floats) -> Bools:
    """By node: whether what follows each action is in the tree, and was dealt often enough."""
    layout, shape, flow = game.layout, game.layout.shape, game.solver.flow
    missed, errors = np.zeros(len(margins)), game.errors(flow)
    np.add.at(missed, [closed.node for closed in layout.closed], game.missed_entries(flow))
    missed = layout.summed_upwards(missed, flow.chance)
    is_well_valued = (shape.actor >= 0) & (game.weights(flow)[0] >= _LEAST_WEIGHT)
    is_well_valued[[closed.node for closed in layout.closed]] = False
    for actions in layout.layers:
        nodes = layout.parent[actions]
        actors = shape.actor[nodes]
        is_noisy = ERRORS_IN_A_MARGIN * errors[actions, actors] > margins[nodes, actors]
        is_well_valued[nodes[is_noisy | (missed[actions] > _MOST_MISSED)]] = False
    return is_well_valued
