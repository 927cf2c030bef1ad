"""The prize pool: how many places it pays, and prizes that are given as shares of it."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

import numpy as np

from icmkit.core.checks import as_count, as_number, as_percentage
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import PayoutRounding, exactly, rounded, to_decimal
from icmkit.core.notices import Notice
from icmkit.core.option_names import option

Figures = Sequence[int | Decimal]
# Percentages like 33.3, 33.3 and 33.3 miss 100 by no more than this.
_SLACK = Decimal("0.1")


@exactly
def usual_places(entries: int) -> int:
    """Two places from five entries and three from eight, until 15% of the entries is more."""
    entries = as_count(entries, field="entries")
    return max(1 + (entries >= 5) + (entries >= 8), int(rounded(Decimal("0.15") * entries, 0)))


def places_for_share(share: Decimal, entries: int) -> int:
    """How many places a share of the entries is. Any share above 0 pays at least one."""
    return max(int(rounded(share * entries, 0)), int(share > 0))


def as_shares(shares: object, *, field: str = "shares") -> list[Decimal]:
    """Percentages like "50%" or 50 that share out a whole pool, less any unpaid last places."""
    if isinstance(shares, str | bytes | Mapping) or not isinstance(shares, Iterable):
        raise InputError(
            f"shares is {quoted(shares)}. Give a list of percentages, like [50, 30, 20].",
            field=field,
        )
    given = list(shares)
    values = [
        to_decimal(as_number(written, field=field, what=f"share {place}"))
        if (share := as_percentage(written, field=field)) is None
        else share * 100
        for place, written in enumerate(given, 1)
    ]
    if are_fractions(values) and not any(isinstance(written, str) for written in given):
        values = [value * 100 for value in values]
    whole = sum(values, Decimal(0))
    if abs(whole - 100) > _SLACK:
        raise _not_100(whole, field)
    while not values[-1]:
        values.pop()
    return values


def _not_100(whole: Decimal, field: str) -> InputError:
    return InputError(
        f"the percentages add up to {whole.normalize():f}%. Make them add up to 100%.", field=field
    )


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
                code="missing",
            )
        return _from_percentages(values, pool, rounding)
    if pool is None:
        return None, []
    if pool != 1 and are_fractions(values):  # a spreadsheet holds 50% as 0.5
        prizes, notices = _from_percentages([value * 100 for value in values], pool, rounding)
        said = "The prizes add up to 1, so they are taken as shares of the pool."
        return prizes, [Notice("prizes_are_shares", said, "prizes"), *notices]
    total, show = Decimal(sum(values)), rounding.currency.show
    if pool != 100 and abs(total - Decimal(100)) <= _SLACK < abs(total - pool):
        prizes, notices = _from_percentages(values, pool, rounding)
        said = "The prizes add up to 100, so they are taken as percentages of the pool."
        return prizes, [Notice("prizes_are_shares", said, "prizes"), *notices]
    if abs(total - pool) <= pool * Decimal("1e-13"):
        return None, []
    said = (
        f"The prizes add up to {show(total)}, not the pool of {show(pool)}. They are used as given."
    )
    return None, [Notice("pool_differs", said, "pool")]


def _from_percentages(
    percentages: Figures, pool: Decimal, rounding: PayoutRounding
) -> tuple[list[Decimal], list[Notice]]:
    """Shares of a pool, to the coin. Shares that miss 100% only by rounding are scaled to it."""
    total, whole = rounding.amount(pool, field="pool"), Decimal(sum(percentages))
    gap, notices = whole - 100, []
    if gap > _SLACK or not whole:
        raise _not_100(whole, "prizes")
    if gap < -_SLACK:
        total = (total * whole / 100).quantize(rounding.coin)
    if abs(gap) > Decimal("1e-9"):
        said = (
            f"The percentages add up to {whole.normalize():f}%, and pay "
            f"{rounding.currency.show(total)} in all."
        )
        notices.append(Notice("percentages_not_100", said, "prizes"))
    return rounding.share_out(total, np.array(percentages, dtype=float)), notices
