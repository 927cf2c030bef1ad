"""A look-ahead moves equity among the seats of one table, and never to or from the other tables.

Only this table plays the later hands. Left alone, its players would bust while the field's never
did, and its equity would drain away. But the other tables play too, and their busts give it back.
"""

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.checks import as_payouts
from icmkit.core.ladder import Ladder
from icmkit.solvers.table import Table

_MOST_ROUNDS = 60
_CLOSE_ENOUGH = 1e-13  # as a share of the most that a seat can win


class Bounds:
    """The least and the most that a player with chips can be worth."""

    def __init__(self, table: Table, prizes: Ladder) -> None:
        ladder = as_payouts(prizes, players=table.players_left)
        left = np.arange(len(table.stacks) + 1) + np.count_nonzero(table.field)
        self.sure: Floats = np.minimum.accumulate(ladder)[left - 1]  # by the players at the table
        self.top_prize = float(ladder.max())
        self.most = self.top_prize + table.bounty_pool

    def held(self, stacks: Floats, before: Floats, gaps: Floats) -> Floats:
        """The gaps, changed to add up to nothing and to keep each seat's worth within the bounds.

        All are [table, seat]. A seat's part of the change goes by what it has left to lose, times
        what it has left to win. So a seat that is safe, or has no hope, gets next to none.
        """
        is_in = stacks > 0
        sure = self.sure[np.count_nonzero(is_in, axis=1), None]
        low = np.where(is_in, np.minimum(sure, before), before)
        high = np.where(is_in, np.maximum(self.most, before), before)
        after = np.clip(before + gaps, low, high)
        for _ in range(_MOST_ROUNDS):
            missing = (before - after).sum(axis=1, keepdims=True)
            if np.abs(missing).max() <= _CLOSE_ENOUGH * self.most:
                break
            # No seat passes a bound by moving this far, either way.
            room = (after - low) / self.most * (high - after)
            total = np.maximum(room.sum(axis=1, keepdims=True), np.abs(missing))
            after += room * np.divide(missing, total, np.zeros(total.shape), where=total > 0)
        held: Floats = after - before
        return held
