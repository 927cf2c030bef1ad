"""What a decision is played for: given many ways that a hand can end, each seat's worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Bools, Floats, Progress
from icmkit.core.checks import as_payouts
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder, as_ladder
from icmkit.icm.model import value
from icmkit.solvers.horizon import Horizon
from icmkit.solvers.pots import Settled, bust_order_stacks, post
from icmkit.solvers.table import Table

# Taking off an ante can leave rounding, so stacks this close, relative to their size, are level.
_LEVEL = 1e-12


class Objective(Protocol):
    @property
    def prizes(self) -> Ladder | None:
        """None when worth is in chips."""

    @property
    def at_once(self) -> "Objective":
        """The same, with no later hands played."""

    @property
    def briefly(self) -> "Objective":
        """The same hands, searched more cheaply: for many endings that are each unlikely."""

    @property
    def horizon(self) -> Horizon | None:
        """How many later hands are played, or None for none."""

    def worth(
        self, table: Table, outcomes: Sequence[Settled], progress: Progress | None = None
    ) -> Floats:
        """What each outcome is worth to each seat, as [outcome, seat]."""


@dataclass(frozen=True)
class Icm:
    """ICM equity, bounty cash won, and a share of the bounties still in play."""

    prizes: Ladder
    horizon: None = None

    @property
    def at_once(self) -> Self:
        return self

    @property
    def briefly(self) -> Self:
        return self

    def worth(
        self, table: Table, outcomes: Sequence[Settled], progress: Progress | None = None
    ) -> Floats:
        stacks = np.array([outcome.stacks for outcome in outcomes])
        cash = np.array([outcome.cash for outcome in outcomes])
        distinct, which = np.unique(stacks, axis=0, return_inverse=True)
        after_bb_ante = np.array([post(table).max_commitment])
        ranked_by = bust_order_stacks(table, np.array([table.stacks]), after_bb_ante)
        equities = self.in_prizes(table, ranked_by, distinct[None])[0]
        total: Floats = equities[which.ravel()] + in_bounties(
            table, stacks, cash, table.bounty_pool
        )
        return total

    def in_prizes(self, table: Table, ranked_by: Floats, endings: Floats) -> Floats:
        """[hand, ending, seat], for hands with any stacks beside the table's field.

        `ranked_by` is [hand, seat]: each hand's `bust_order_stacks`.
        """
        seats = ranked_by.shape[1]
        ladder = as_payouts(self.prizes, players=seats + len(table.field))
        live = _live_equity(endings.reshape(-1, seats), table.field[table.field > 0], ladder)
        equities: Floats = live.reshape(endings.shape)
        return equities + _bust_prizes(endings == 0, ranked_by, table.field, ladder)


def in_bounties(table: Table, stacks: Floats, cash: Floats, pool: Floats | float) -> Floats:
    """The bounty cash won, plus a share by chips of the bounties that are still in play."""
    worth: Floats = cash + stacks / table.chips_in_play * (pool - cash.sum(axis=-1, keepdims=True))
    return worth


@dataclass(frozen=True)
class Chips:
    prizes: None = None
    horizon: None = None

    @property
    def at_once(self) -> Self:
        return self

    @property
    def briefly(self) -> Self:
        return self

    def worth(
        self, table: Table, outcomes: Sequence[Settled], progress: Progress | None = None
    ) -> Floats:
        if table.bounty_pool:
            raise InputError(
                "bounties are money, and chip EV counts none. Give prizes.",
                field="bounties" if table.mystery is None else "mystery",
            )
        return np.array([outcome.stacks for outcome in outcomes])


def as_objective(prizes: object, chip_ev: bool | None = None) -> Objective:
    """The objective for a public function's arguments.

    `chip_ev` is None for a function that has no such argument.
    """
    if chip_ev is not None and (prizes is None) != bool(chip_ev):
        raise InputError(
            "give either prizes or chip EV, to say what is played for.",
            field="prizes",
            code="missing" if prizes is None else "invalid",
        )
    return Chips() if chip_ev else Icm(as_ladder(prizes))


def worth_now(objective: Objective, table: Table) -> Floats:
    """Each seat's worth before the hand, with no look-ahead."""
    worth: Floats = objective.at_once.worth(table, [untouched(table)])[0]
    return worth


def untouched(table: Table) -> Settled:
    return Settled(list(table.stacks), [0.0] * len(table.stacks))


def _live_equity(stacks: Floats, elsewhere: Floats, ladder: Floats) -> Floats:
    seats = stacks.shape[1]
    if seats + len(elsewhere) > limits.SEATS and ladder.any():
        from icmkit.icm import table_in_field

        return table_in_field.equities(stacks, elsewhere, ladder)
    everyone = np.hstack([stacks, np.tile(elsewhere[: limits.SEATS], (len(stacks), 1))])
    return np.where(stacks > 0, value(everyone, ladder[: everyone.shape[1]])[:, :seats], 0.0)


def _bust_prizes(busted: Bools, ranked_by: Floats, field: Floats, ladder: Floats) -> Floats | float:
    """The prizes of the players who bust in one hand.

    Whoever has more in `ranked_by` finishes higher, and players who are level share their prizes.
    """
    out_elsewhere, seats = len(field) - np.count_nonzero(field), ranked_by.shape[1]
    from_last = np.concatenate([[0], np.cumsum(ladder[::-1][: seats + out_elsewhere])])
    if not from_last[-1]:
        return 0.0
    own, other = ranked_by[:, None, :], ranked_by[:, :, None]
    # A product with [hand, other seat, own seat] counts those who busted beside each seat.
    cells, out = np.flatnonzero(busted), busted.astype(np.float32)
    shorter, no_longer = (
        (out @ is_counted.astype(np.float32)).ravel()[cells].astype(np.int64)
        for is_counted in (other < own * (1 - _LEVEL), other <= own * (1 + _LEVEL))
    )
    had_chips = np.broadcast_to(own > 0, busted.shape)[busted] if out_elsewhere else True
    first, end = shorter + out_elsewhere * had_chips, no_longer + out_elsewhere
    prizes = np.zeros(busted.shape)
    prizes.ravel()[cells] = (from_last[end] - from_last[first]) / (end - first)
    return prizes


def required_equity(*, fold: float, win: float, lose: float) -> float | None:
    """Chance of winning at which calling is worth as much as folding.

    None when winning pays no more than losing, as for a seat already locked up in a satellite.
    """
    return (fold - lose) / (win - lose) if is_gain(win, lose) else None


def is_gain(after: float, before: float) -> bool:
    """Whether the step up is more than the error in computing it."""
    return after - before > 1e-10 * abs(after)
