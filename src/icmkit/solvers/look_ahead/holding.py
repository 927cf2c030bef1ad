"""Keeping the look-ahead's corrections within what the prizes allow.

The corrections must sum to zero over the table, and must leave each seat between the prize that it
is sure of and the most that it could win. `search` applies this to its answer.

The sum matters most when there are other tables. Only this table plays the later hands, so its
players would bust while nobody else did, and its equity would drain away. In a real tournament the
other tables play too, and their busts give that equity back.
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
        # indexed by how many players at this table still have chips
        self.sure: Floats = np.minimum.accumulate(ladder)[left - 1]
        self.top_prize = float(ladder.max())
        self.most = self.top_prize + table.bounty_pool

    def held(self, stacks: Floats, before: Floats, gaps: Floats) -> Floats:
        """Adjust the gaps so that they sum to zero and keep each seat within the bounds.

        All arrays are [table, seat]. A seat's share of the adjustment is in proportion to what it
        has left to lose, times what it has left to win. So a seat that is already safe, or that has
        no hope, is hardly changed.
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
            # A seat can move by its `room` in either direction without passing a bound.
            room = (after - low) / self.most * (high - after)
            total = np.maximum(room.sum(axis=1, keepdims=True), np.abs(missing))
            after += room * np.divide(missing, total, np.zeros(total.shape), where=total > 0)
        held: Floats = after - before
        return held
