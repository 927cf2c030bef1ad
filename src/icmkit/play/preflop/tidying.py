"""Making a solver's strategy fit to study: no clear losers, and no crumbs."""

import numpy as np

from icmkit.arrays import Floats, Ints, Singles
from icmkit.play.preflop.passes import Flow, Shape

CLEAR_BLINDS = 0.03  # a gain of this share of a big blind is clear
_LEAST_MIX = 0.05
# The solver's error grows with the stakes, so a hand that it plays often is only moved for this
# share of the largest gain at its decision.
_OFTEN, _OF_THE_STAKES = 0.25, 0.005


def tidied(shape: Shape, flow: Flow, clear: float) -> tuple[Singles, Singles]:
    """The flow's strategy in whole percents, and each action's value, both as [node, hand].

    An action is dropped from a hand to which it is worth over `clear` less than the best.
    """
    strategy, values = flow.strategy.copy(), np.zeros_like(flow.strategy)
    for count in np.unique(shape.choices[shape.actor >= 0]):
        nodes = np.flatnonzero(shape.choices == count)
        children = shape.first[nodes, None] + np.arange(count)
        values[children] = values_of(shape, flow, children, shape.actor[nodes, None])
        free = children[shape.free[nodes]]
        strategy[free] = _tidy(strategy[free], values[free], clear)
    return strategy, values


def values_of(shape: Shape, flow: Flow, nodes: Ints, seats: Ints | int) -> Floats:
    """What each node is worth to its seat, with a last axis for the hands."""
    rows, means = shape.rows[nodes, seats], flow.means[nodes, seats]
    values: Floats = np.where(rows[..., None] >= 0, flow.values[rows], means[..., None])
    return values


def _tidy(played: Singles, values: Singles, clear: float) -> Singles:
    """[node, action, hand]. What is taken from a clear loser goes to the best action."""
    actions = np.arange(values.shape[1])[:, None]
    is_best = actions == values.argmax(axis=1, keepdims=True)
    loss = values.max(axis=1, keepdims=True) - values
    by_stakes = np.maximum(clear, _OF_THE_STAKES * loss.max(axis=(1, 2), keepdims=True))
    kept = np.where(loss <= np.where(played < _OFTEN, clear, by_stakes), played, 0)
    kept = kept + is_best * (1 - kept.sum(axis=1, keepdims=True))
    percents = np.where(kept >= _LEAST_MIX, np.round(100 * kept), 0)
    is_main = actions == kept.argmax(axis=1, keepdims=True)
    tidy: Singles = (percents + is_main * (100 - percents.sum(axis=1, keepdims=True))) / 100
    return tidy
