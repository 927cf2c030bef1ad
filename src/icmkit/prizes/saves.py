"""A save: everyone left is guaranteed an amount, and play goes on."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from icmkit.arrays import Number, Numbers, Stacks
from icmkit.errors import InputError
from icmkit.icm.model import value
from icmkit.money import as_rounding, exactly
from icmkit.notices import Notice
from icmkit.result import Result, completed
from icmkit.standings import Standings, as_standings, with_prizes
from icmkit.words import counted


@dataclass(frozen=True)
class Save(Result[Standings]):
    """The ladder after a save, one prize for each player, and what it does to their equity."""

    amount: Decimal
    prizes: tuple[Decimal, ...]
    prizes_before: tuple[Decimal, ...]
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    warnings: tuple[str, ...] = ()


@exactly
def save(
    stacks: Stacks,
    *,
    prizes: Numbers,
    amount: Number,
    unit: Number | None = None,
    currency: str | None = None,
    names: Iterable[str] | None = None,
) -> Save:
    """Raise the lower prizes to `amount`; the higher ones pay, by their excess over it.

    A zero stack has busted already, and keeps the prize for its place.
    """
    standings = with_prizes(as_standings(stacks, names), prizes, currency)
    chips, ladder = standings.stacks, standings.payouts
    rounding = as_rounding(standings.currency, unit)
    before = rounding.ladder(ladder)
    least, show = rounding.amount(amount, field="amount"), rounding.currency.show
    left = int(np.count_nonzero(chips))
    pool = sum(before[:left], Decimal(0))
    if least * left > pool:
        most = pool / left // rounding.unit * rounding.unit
        raise InputError(
            f"a save of {show(least)} for {counted(left, 'player')} needs {show(least * left)}, "
            f"but the pool is {show(pool)}. The most is {show(most)}.",
            field="amount",
        )
    if least % rounding.unit:
        raise InputError(
            f"a save of {show(least)} cannot be paid in units of {show(rounding.unit)}. "
            "Change the amount or the unit.",
            field="amount",
        )
    after, notices = before, list(standings.notices)
    if min(before[:left]) < least:
        excess = np.array([max(prize - least, 0) for prize in before[:left]], dtype=float)
        after = rounding.share_out(pool, excess, base=float(least)) + before[left:]
    else:
        said = f"Everyone left is already sure of {show(least)}, so nothing changes."
        notices.append(Notice("save_changes_nothing", said, "amount"))
    result = Save(
        amount=least,
        prizes=tuple(after),
        prizes_before=tuple(before),
        equity_before=tuple(value(chips, ladder).tolist()),
        equity_after=tuple(value(chips, np.array(after, dtype=float)).tolist()),
    )
    return completed(result, standings, notices)
