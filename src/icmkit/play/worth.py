"""What each seat is worth in money after each of many outcomes."""

from collections.abc import Sequence

import numpy as np

from icmkit import limits
from icmkit.arrays import Bools, Floats
from icmkit.icm.model import value
from icmkit.play.pots import Settled
from icmkit.play.table import Table


def untouched(table: Table) -> Settled:
    return Settled(list(table.stacks), [0.0] * len(table.stacks))


def worth(table: Table, ladder: Floats, outcomes: Sequence[Settled]) -> Floats:
    """[outcome, seat]: ICM equity, bounty cash won, and a share of the bounties still in play."""
    stacks = np.array([outcome.stacks for outcome in outcomes])
    cash = np.array([outcome.cash for outcome in outcomes])
    distinct, which = np.unique(stacks, axis=0, return_inverse=True)
    equities = _live_equity(distinct, table.field[table.field > 0], ladder)
    equities += _bust_prizes(distinct == 0, table, ladder)
    in_play = table.bounty_pool - cash.sum(axis=1, keepdims=True)
    total: Floats = equities[which.ravel()] + cash + stacks / table.chips_in_play * in_play
    return total


def _live_equity(stacks: Floats, elsewhere: Floats, ladder: Floats) -> Floats:
    seats = stacks.shape[1]
    if seats + len(elsewhere) > limits.SEATS and ladder.any():
        from icmkit.icm import one_table

        return one_table.equities(stacks, elsewhere, ladder)
    everyone = np.hstack([stacks, np.tile(elsewhere[: limits.SEATS], (len(stacks), 1))])
    return np.where(stacks > 0, value(everyone, ladder[: everyone.shape[1]])[:, :seats], 0.0)


def _bust_prizes(busted: Bools, table: Table, ladder: Floats) -> Floats:
    """Of those who bust in one hand, the larger starting stack finishes higher; equals share."""
    start = np.array(table.stacks)
    out_elsewhere = len(table.field) - np.count_nonzero(table.field)
    below = busted @ (start[:, None] < start).astype(int) + out_elsewhere * (start > 0)
    alike = busted @ (start[:, None] == start).astype(int) + out_elsewhere * (start == 0)
    from_last = np.concatenate([[0], np.cumsum(ladder[::-1][: len(start) + out_elsewhere])])
    return np.where(
        busted, (from_last[below + alike] - from_last[below]) / np.maximum(alike, 1), 0.0
    )


def required_equity(*, fold: float, win: float, lose: float) -> float | None:
    """Chance of winning at which calling is worth as much as folding.

    None when winning pays no more than losing, as for a seat already locked up in a satellite.
    """
    return (fold - lose) / (win - lose) if is_gain(win, lose) else None


def is_gain(after: float, before: float) -> bool:
    """Whether the step up is more than the error in computing it."""
    return after - before > 1e-10 * abs(after)
