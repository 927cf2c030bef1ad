"""From a solver's average play to the ranges that are shown.

The average keeps a trace of every action that was ever tried. Tidying drops those, and rounds the
rest to whole percents. Everything that is reported is then worked out again from the tidy ranges.
"""

import numpy as np

from icmkit.arrays import Floats, Ints, Singles
from icmkit.play.preflop.game import HOLDEM
from icmkit.play.preflop.passes import SLIP, Beliefs, Flow, Shape
from icmkit.play.preflop.solver import Profile

# A share, or the chance of a hand, that is under this is only the solver's tremble.
NOBODY = np.float32(1e-7)
_CRUMB = 0.025  # a hand drops an action that it takes less often than this


def values_of(shape: Shape, flow: Flow, nodes: Ints, seats: Ints | int) -> Floats:
    """What each node is worth to its seat, with a last axis for the hands."""
    rows, means = shape.rows[nodes, seats], flow.means[nodes, seats]
    values: Floats = np.where(rows[..., None] >= 0, flow.values[rows], means[..., None])
    return values


class Choices:
    """The decisions with as many actions. Arrays are [decision, action, hand].

    A loss is against the hand's best action, of those that are not fixed.
    """

    def __init__(self, shape: Shape, flow: Flow, count: int) -> None:
        self.nodes = np.flatnonzero(shape.choices == count)
        self.rows = shape.first[self.nodes, None] + np.arange(count)
        self.actors = shape.actor[self.nodes]
        self.is_free = shape.free[self.rows, None]
        self.played = flow.strategy[self.rows]
        self.held = flow.ranges[shape.held[self.nodes, self.actors], None]
        values = values_of(shape, flow, self.rows, self.actors[:, None]).astype(np.float32)
        values = np.where(self.is_free, values, np.float32(-1e9))
        self.losses = (values.max(axis=1, keepdims=True) - values) * self.is_free

    def worst_losses(self) -> Floats:
        """By decision: the most that a hand which gets there loses by an action that it takes."""
        worst: Floats = (self.losses * ((self.played > 0) & (self.held > NOBODY))).max(axis=(1, 2))
        return worst

    def tidied(self, margins: Floats) -> Singles:
        """No hand keeps an action that loses over its margin, which is by decision."""
        is_sound = self.is_free & (self.losses <= margins[:, None, None])
        kept = self._shared_out(self.played * (is_sound & (self.played >= _CRUMB)), is_sound)
        # Nobody could learn to answer an action that hardly any hand takes. It goes altogether,
        # unless one of those hands has no other.
        is_thin = (kept * self.held).sum(axis=2, keepdims=True) < SLIP
        has_another = (is_sound & ~is_thin).any(axis=1, keepdims=True)
        is_needed = ((kept > 0) & (self.held > NOBODY) & ~has_another).any(axis=2, keepdims=True)
        is_sound &= ~(is_thin & ~is_needed & has_another)
        return self._shared_out(kept * is_sound, is_sound)

    def _shared_out(self, kept: Singles, is_allowed: np.ndarray) -> Singles:
        """Whole percents of what the fixed actions leave, or all of it to the best that is allowed."""
        actions = np.arange(kept.shape[1])[:, None]
        is_best = actions == np.where(is_allowed, self.losses, np.inf).argmin(axis=1, keepdims=True)
        kept = np.where(kept.any(axis=1, keepdims=True), kept, is_best * self.is_free)
        percents = np.round(100 * kept / np.maximum(kept.sum(axis=1, keepdims=True), 1e-30))
        is_main = actions == kept.argmax(axis=1, keepdims=True)
        percents += is_main * (100 - percents.sum(axis=1, keepdims=True))
        left = np.maximum(1 - (self.played * ~self.is_free).sum(axis=1, keepdims=True), 0)
        return np.where(self.is_free, left * percents / 100, self.played).astype(np.float32)


def choices_in(shape: Shape, flow: Flow) -> list[Choices]:
    return [Choices(shape, flow, count) for count in np.unique(shape.choices[shape.actor >= 0])]


def tidied(shape: Shape, flow: Flow, beliefs: Beliefs, margins: Floats) -> Profile:
    """`margins` is [node, seat]."""
    strategy = flow.strategy.copy()
    for choices in choices_in(shape, flow):
        strategy[choices.rows] = choices.tidied(margins[choices.nodes, choices.actors])
    # The hands that are taken to slip are shown too, so they are rounded, to tenths.
    weights = beliefs.ranges / HOLDEM.prior
    weights = np.round(weights / np.maximum(weights.max(axis=1, keepdims=True), 1e-30), 1)
    return Profile(strategy, Beliefs(weights * HOLDEM.prior, NOBODY, False))
