"""The prize pool: what the buy-ins make, and prizes that are given as shares of it."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from icmkit.checks import as_number, as_percentage
from icmkit.errors import InputError
from icmkit.money import Currency, PayoutRounding, exactly, rounded, to_decimal
from icmkit.notices import Notice
from icmkit.spelling import option

Figures = Sequence[int | Decimal]


def pool_of(
    pool: object, buy_in: object, fee: object, entries: int | None, currency: Currency
) -> object:
    """The pool as given, or else entries x (buy-in less fee)."""
    if (pool is None) == (buy_in is None) or (pool is not None and fee is not None):
        raise InputError("give either a pool, or a buy-in with its entries and fee.", field="pool")
    if buy_in is None:
        return pool
    if entries is None:
        raise InputError(
            f"a buy-in needs the number of entries. Add {option('entries')}.", field="entries"
        )
    each, share = to_decimal(as_number(buy_in, field="buy_in")), as_percentage(fee, field="fee")
    kept = to_decimal(as_number(fee or 0, field="fee")) if share is None else each * share
    if kept >= each:
        raise InputError("the fee takes the whole buy-in. Give a smaller fee.", field="fee")
    return rounded((each - kept) * entries, currency.digits)


def are_fractions(values: Figures) -> bool:
    return abs(float(sum(values)) - 1) < 1e-9


@exactly
def against_pool(
    values: Figures, pool: Decimal | None, rounding: PayoutRounding, *, percent: bool
) -> tuple[list[Decimal] | None, list[Notice]]:
    """What shares of the pool come to. Amounts give None, and are only checked against it."""
    if percent:
        if pool is None:
            raise InputError(
                f"the prizes are percentages. Add {option('pool')}; a pool of 100 gives answers "
                "in percent.",
                field="pool",
            )
        return _from_percentages(values, pool, rounding)
    if pool is None:
        return None, []
    if pool != 1 and are_fractions(values):  # a spreadsheet holds 50% as 0.5
        prizes, notices = _from_percentages([value * 100 for value in values], pool, rounding)
        said = "The prizes add up to 1, so they are taken as shares of the pool."
        return prizes, [Notice("prizes_are_shares", said, "prizes"), *notices]
    total, show = sum(values, Decimal(0)), rounding.currency.show
    if abs(total - pool) <= pool * Decimal("1e-13"):
        return None, []
    hint = " If they are percentages, write them with %." if total == 100 else ""
    said = (
        f"The prizes add up to {show(total)}, not the pool of {show(pool)}. "
        f"They are used as given.{hint}"
    )
    return None, [Notice("pool_differs", said, "pool")]


def _from_percentages(
    percentages: Figures, pool: Decimal, rounding: PayoutRounding
) -> tuple[list[Decimal], list[Notice]]:
    """Shares of a pool, to the coin. Shares that miss 100% only by rounding are scaled to it."""
    total, whole = rounding.amount(pool, field="pool"), Decimal(sum(percentages))
    gap, notices = whole - 100, []
    if gap > Decimal("0.1") or not whole:
        raise InputError(
            f"the percentages add up to {whole.normalize():f}%. Make them add up to 100%.",
            field="prizes",
        )
    if gap < Decimal("-0.1"):
        total = (total * whole / 100).quantize(rounding.coin)
    if abs(gap) > Decimal("1e-9"):
        said = (
            f"The percentages add up to {whole.normalize():f}%, and pay "
            f"{rounding.currency.show(total)} in all."
        )
        notices.append(Notice("percentages_not_100", said, "prizes"))
    return rounding.share_out(total, np.array(percentages, dtype=float)), notices
