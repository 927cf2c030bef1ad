"""A save: everyone left is guaranteed an amount, and play goes on."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from icmkit.arrays import Number, Numbers
from icmkit.checks import as_ladder, as_stacks
from icmkit.errors import InputError
from icmkit.icm.model import value
from icmkit.money import as_till, exactly
from icmkit.words import counted


@dataclass(frozen=True)
class Save:
    """The ladder after a save, one prize for each player, and what it does to their equity."""

    amount: Decimal
    prizes: tuple[Decimal, ...]
    prizes_before: tuple[Decimal, ...]
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    warnings: tuple[str, ...] = ()


@exactly
def save(
    stacks: Numbers,
    *,
    prizes: Numbers,
    amount: Number,
    unit: Number | None = None,
    currency: str | None = None,
) -> Save:
    """Raise the lower prizes to `amount`; the higher ones pay, by their excess over it.

    A zero stack has busted already, and keeps the prize for its place.
    """
    chips = as_stacks(stacks)
    till = as_till(currency, unit)
    ladder = as_ladder(prizes, players=len(chips))
    before = till.ladder(ladder)
    least, show = till.amount(amount, field="amount"), till.currency.show
    left = int(np.count_nonzero(chips))
    pool = sum(before[:left], Decimal(0))
    if least * left > pool:
        most = pool / left // till.unit * till.unit
        raise InputError(
            f"a save of {show(least)} for {counted(left, 'player')} needs {show(least * left)}, "
            f"but the pool is {show(pool)}. The most is {show(most)}.",
            field="amount",
        )
    if least % till.unit:
        raise InputError(
            f"a save of {show(least)} cannot be paid in units of {show(till.unit)}. "
            "Change the amount or the unit.",
            field="amount",
        )
    after, warnings = before, []
    if min(before[:left]) < least:
        excess = np.array([max(prize - least, 0) for prize in before[:left]], dtype=float)
        after = till.share_out(pool, excess, base=float(least)) + before[left:]
    else:
        warnings.append(f"Everyone left is already sure of {show(least)}, so nothing changes.")
    return Save(
        amount=least,
        prizes=tuple(after),
        prizes_before=tuple(before),
        equity_before=tuple(value(chips, ladder).tolist()),
        equity_after=tuple(value(chips, np.array(after, dtype=float)).tolist()),
        warnings=tuple(warnings),
    )
