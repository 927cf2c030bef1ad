"""What a decision is played for: given many ways that a hand can end, each seat's worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from icmkit import limits
from icmkit.arrays import Bools, Floats
from icmkit.checks import as_payouts
from icmkit.errors import InputError
from icmkit.icm.model import value
from icmkit.ladder import Ladder, as_ladder
from icmkit.play.pots import Settled
from icmkit.play.table import Table


class Objective(Protocol):
    @property
    def prizes(self) -> Ladder | None:
        """None when worth is in chips."""

    def worth(self, table: Table, outcomes: Sequence[Settled]) -> Floats:
        """[outcome, seat]."""


@dataclass(frozen=True)
class Icm:
    """ICM equity, bounty cash won, and a share of the bounties still in play."""

    prizes: Ladder

    def worth(self, table: Table, outcomes: Sequence[Settled]) -> Floats:
        ladder = as_payouts(self.prizes, players=table.players_left)
        stacks = np.array([outcome.stacks for outcome in outcomes])
        cash = np.array([outcome.cash for outcome in outcomes])
        distinct, which = np.unique(stacks, axis=0, return_inverse=True)
        equities = _live_equity(distinct, table.field[table.field > 0], ladder)
        equities += _bust_prizes(distinct == 0, table, ladder)
        in_play = table.bounty_pool - cash.sum(axis=1, keepdims=True)
        total: Floats = equities[which.ravel()] + cash + stacks / table.chips_in_play * in_play
        return total


@dataclass(frozen=True)
class Chips:
    prizes: None = None

    def worth(self, table: Table, outcomes: Sequence[Settled]) -> Floats:
        if table.bounty_pool:
            raise InputError(
                "bounties are money, and chip EV counts none. Give prizes.", field="bounties"
            )
        return np.array([outcome.stacks for outcome in outcomes])


def as_objective(prizes: object, chip_ev: bool | None = None) -> Objective:
    """From a function's arguments. `chip_ev` is None where it is not one of them."""
    if chip_ev is not None and (prizes is None) != bool(chip_ev):
        raise InputError(
            "give either prizes or chip EV, to say what is played for.", field="prizes"
        )
    return Chips() if chip_ev else Icm(as_ladder(prizes))


def untouched(table: Table) -> Settled:
    return Settled(list(table.stacks), [0.0] * len(table.stacks))


def _live_equity(stacks: Floats, elsewhere: Floats, ladder: Floats) -> Floats:
    seats = stacks.shape[1]
    if seats + len(elsewhere) > limits.SEATS and ladder.any():
        from icmkit.icm import table_in_field

        return table_in_field.equities(stacks, elsewhere, ladder)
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
