"""What each hand plays and loses at a tree's decisions, many decisions at a time."""

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints, Singles
from icmkit.solvers.raises.passes import Flow, TreeShape
from icmkit.solvers.raises.polishing import THIN
from icmkit.solvers.raises.strengths import shift_in_strength

# A share of a range below this is only the trace that the solver leaves in every action.
NOBODY = np.float32(1e-6)
# An action is dropped if less than this share of the range takes it. Polishing already charges
# hands for taking a `THIN` action. So one that still keeps more than this is really needed, as a
# small raise is by aces and a few bluffs.
_TOO_THIN = 0.4 * THIN
# An action with less than the share `_SMALL` is also dropped if tidying has shifted the strength of
# its range by more than `MOST_SHIFT`. The replies were solved against the old range, and would be
# wrong against the new one.
_SMALL, MOST_SHIFT = 0.05, 0.05
_TRADING_ROUNDS = 30
_STEPS = 1000  # chances are rounded to 0.1%


def values_of(shape: TreeShape, flow: Flow, nodes: Ints, seats: Ints | int) -> Floats:
    """What each node is worth to its seat, with a last axis for the hands."""
    rows, means = shape.rows[nodes, seats], flow.means[nodes, seats]
    values: Floats = np.where(rows[..., None] >= 0, flow.values[rows], means[..., None])
    return values


class Choices:
    """Decisions that all have the same number of actions. Arrays are [decision, action, hand].

    An action's loss is how much less it is worth than the hand's best action that is not fixed.
    """

    def __init__(self, shape: TreeShape, flow: Flow, nodes: Ints) -> None:
        self.nodes, self.actors = nodes, shape.actor[nodes]
        self.rows = shape.first[nodes, None] + np.arange(shape.choices[nodes[0]])
        self.is_free = shape.free[self.rows, None]
        self.played = flow.strategy[self.rows]
        self._as_solved = self.played.copy()
        self._ranges_as_solved = flow.ranges[self.rows]
        self.held = flow.ranges[shape.held[nodes, self.actors], None]
        self.values = values_of(shape, flow, self.rows, self.actors[:, None]).astype(np.float32)
        best = np.where(self.is_free, self.values, -np.inf).max(axis=1, keepdims=True)
        self.losses = np.where(self.is_free, best - self.values, np.float32(0))

    def tidied(self, margins: Floats, crumb: float = 0) -> Singles:
        """The strategy without the actions that are not worth showing.

        A hand drops an action that loses more than the decision's margin, or that it takes less
        often than `crumb`.
        """
        is_sound = self.is_free & (self.losses <= margins[:, None, None])
        kept = self._shared_out(self.played * (is_sound & (self.played >= crumb)), is_sound)
        # If hardly any hand takes an action, the replies to it were learned against slips (see
        # `passes`), and not against a real range. So the action is dropped altogether, unless one
        # of its hands has no other sound action.
        shares, shifts = self._shares(kept), self._shifts(kept)
        is_thin = (shares < _TOO_THIN) | ((shares < _SMALL) & (shifts > MOST_SHIFT))
        has_another = (is_sound & ~is_thin).any(axis=1, keepdims=True)
        is_needed = ((kept > 0) & (self.held > NOBODY) & ~has_another).any(axis=2, keepdims=True)
        is_sound &= ~(is_thin & ~is_needed & has_another)
        return self._shared_out(kept * is_sound, is_sound)

    def trade(self, margins: Floats, groups: Singles) -> None:
        """Let hands that must give up an action trade places with hands that may take it.

        Each action then keeps about the same share of all hands, and of each of the `groups` of
        strength. Those shares are what the other players' values depend on. This changes `played`.
        """
        is_sound = self.losses <= margins[:, None, None]
        has_losers = ((self.played > 0) & ~is_sound & (self.held > NOBODY)).any(axis=(1, 2))
        at = np.flatnonzero(has_losers & self.is_free.all(axis=(1, 2)))
        played, is_sound, held = self.played[at], is_sound[at], self.held[at]
        groups = np.vstack([groups, np.ones_like(groups[:1])])
        movable = ((is_sound & (is_sound.sum(axis=1, keepdims=True) > 1)) * held) @ groups.T + 1e-3
        # The groups' shifts fade, so that the share of all hands wins where both cannot be kept.
        shifts, fading = (
            np.zeros_like(movable),
            np.array([*[0.98] * (len(groups) - 1), 1], np.float32),
        )
        counts = np.arange(1, played.shape[1] + 1, dtype=np.float32)[:, None]
        for _ in range(_TRADING_ROUNDS):
            points = np.where(is_sound, played + shifts @ groups, np.float32(-1e9))
            # The nearest strategy takes one amount off every action, so that the rest sums to 1.
            amounts = (np.cumsum(-np.sort(-points, axis=1), axis=1) - 1) / counts
            traded = np.maximum(points - amounts.max(axis=1, keepdims=True), 0)
            shifts = shifts * fading + 0.6 * (((played - traded) * held) @ groups.T) / movable
        # The groups are too coarse to describe a small range. There, simply removing the losing
        # hands may disturb it less than the trade does, and then the trade is not made.
        after = self.played.copy()
        after[at] = traded
        without_losers = self.played * (self.losses <= margins[:, None, None])
        worst_after, worst_without = (
            (self._shifts(strategy) * (self._shares(strategy) >= _TOO_THIN)).max(axis=1)
            for strategy in (after, without_losers)
        )
        does_harm = worst_after > np.maximum(worst_without, MOST_SHIFT)
        self.played = np.where(does_harm[:, None], self.played, after)

    def _shares(self, strategy: Singles) -> Singles:
        """The share of the range that takes each action, as [decision, action, 1]."""
        shares: Singles = (strategy * self.held).sum(axis=2, keepdims=True)
        return shares

    def _shifts(self, strategy: Singles) -> Singles:
        """How far each action's range has shifted in strength since it was solved."""
        ranges = strategy * self.held / np.maximum(self._shares(strategy), NOBODY)
        return shift_in_strength(ranges, self._ranges_as_solved)[..., None]

    def moved_by(self, strategy: Singles) -> Floats:
        """By decision: the share of the range that this strategy plays differently."""
        moved: Floats = (np.abs(strategy - self._as_solved) * self.held).sum(axis=(1, 2)) / 2
        return moved

    def _shared_out(self, kept: Singles, is_allowed: Bools) -> Singles:
        """Scale the kept chances up to fill what the fixed actions leave, and round them.

        A hand that kept nothing takes its best allowed action.
        """
        actions = np.arange(kept.shape[1])[:, None]
        is_best = actions == np.where(is_allowed, self.losses, np.inf).argmin(axis=1, keepdims=True)
        kept = np.where(kept.any(axis=1, keepdims=True), kept, is_best)
        steps = np.round(_STEPS * kept / kept.sum(axis=1, keepdims=True))
        is_main = actions == kept.argmax(axis=1, keepdims=True)
        steps += is_main * (_STEPS - steps.sum(axis=1, keepdims=True))
        left = np.maximum(1 - (self.played * ~self.is_free).sum(axis=1, keepdims=True), 0)
        return np.where(self.is_free, left * steps / _STEPS, self.played).astype(np.float32)


def choices_in(shape: TreeShape, flow: Flow, among: Bools | bool = True) -> list[Choices]:
    """The decisions at the nodes marked in `among`, grouped by their number of actions."""
    counts = shape.choices * among
    sizes = np.unique(counts[counts > 0])
    return [Choices(shape, flow, np.flatnonzero(counts == size)) for size in sizes]
