"""Currencies, exact amounts, and rounding: for paying and for showing."""

import decimal
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, wraps
from numbers import Integral
from typing import ParamSpec, TypeVar

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats
from icmkit.core.checks import as_number
from icmkit.core.currency_signs import code_for
from icmkit.core.errors import InputError, quoted

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# This precision is enough to hold any float, so no sum or rounding here loses a digit.
_EXACT = decimal.Context(prec=700, rounding=decimal.ROUND_HALF_UP)
# Remainders this close, as a share of the largest amount, differ only by float noise.
_NOISE = 1e-13
# ISO 4217's minor units, where they are not 2. Babel's follow custom, and change between versions.
_DIGITS = {
    code: digits
    for digits, codes in {
        0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
        3: "BHD IQD JOD KWD LYD OMR TND",
        4: "CLF UYW",
    }.items()
    for code in codes.split()
}


@dataclass(frozen=True)
class Currency:
    code: str | None = None
    symbol: str = ""
    digits: int = 2

    @property
    def smallest(self) -> Decimal:
        return Decimal((0, (1,), -self.digits))

    def show(self, amount: float | Decimal, *, signed: bool = False, bare: bool = False) -> str:
        """Such as -£1,234.50. An exact amount keeps any digits past the currency's own."""
        digits = self.digits
        if isinstance(amount, Decimal):
            digits = max(digits, decimals(amount))
        return show_number(amount, digits, signed=signed, prefix="" if bare else self.symbol)


def as_currency(code: object) -> Currency:
    """The currency with this ISO 4217 code or sign; without one, plain amounts to two decimals."""
    if code is None:
        return Currency()
    known = isinstance(code, str) and _look_up(code_for(code.strip()) or code.strip().upper()[:4])
    if not known:
        raise InputError(
            f"currency is {quoted(code)}. Give a sign, like £, or a three-letter code, like "
            "USD, EUR or SEK.",
            field="currency",
        )
    return known


def known_code(unit: str | None) -> str | None:
    """The code if it names a real currency, and None for a site's points or play money."""
    return unit if unit and len(unit) == 3 and _look_up(unit) else None


def unit_of(unit: str | None) -> Currency:
    return as_currency(known_code(unit))


@cache
def _look_up(code: str) -> Currency | None:
    from babel import numbers

    if not numbers.is_currency(code):
        return None
    symbol = numbers.get_currency_symbol(code, locale="en_US")
    spaced = symbol + "\u00a0" if symbol[-1].isalpha() else symbol
    return Currency(code, spaced, _DIGITS.get(code, 2))


def exactly(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A decorator that runs a function in our own decimal context.

    A caller may have lowered the precision or set traps, and that must not change our sums.
    """

    @wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with decimal.localcontext(_EXACT):
            return function(*args, **kwargs)

    return wrapper


def to_decimal(number: float | Decimal) -> Decimal:
    """A float as it was most likely written: 0.1 + 0.2 is 0.3."""
    if isinstance(number, Decimal):
        return number
    return Decimal(int(number)) if isinstance(number, Integral) else Decimal(f"{number:.15g}")


def split_buy_in(text: str) -> list[str]:
    """The parts of a buy-in like "$100 + $10", still as text.

    The plus in "+100" or "1e+2" belongs to the number, so it does not start a new part.
    """
    return [part.strip() for part in re.split(r"(?<=.)(?<!\d[eE])\+", text.strip())]


def decimals(amount: Decimal) -> int:
    """How many decimal places the amount needs."""
    return max(0, -int(amount.normalize(_EXACT).as_tuple().exponent))


def rounded(number: float | Decimal, digits: int) -> Decimal:
    """Round halves away from zero. A float that is a half but for noise counts as a half."""
    if not isinstance(number, Decimal):
        number = Decimal(f"{number:.{13 if abs(number) < 10.0 ** (10 - digits) else 17}g}")
    return number.quantize(Decimal((0, (1,), -digits)), context=_EXACT)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is not under `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(size * power for size in (1, 2, 5, 10) if size * power >= least)


def show_number(
    number: float | Decimal, digits: int, *, signed: bool = False, prefix: str = ""
) -> str:
    value = rounded(number, digits)
    sign = "-" if value < 0 else "+" if signed and value > 0 else ""
    return f"{sign}{prefix}{value.copy_abs():,f}"


def show_chips(chips: float | Decimal, *, signed: bool = False) -> str:
    """Whole chips as they are; big blinds or shares to at most four significant decimals."""
    value = to_decimal(chips)
    digits = min(decimals(value), max(4, 3 - value.adjusted()))
    return show_number(value, digits, signed=signed)


def show_percent(share: float, digits: int = 1, *, signed: bool = False) -> str:
    return show_number(share * 100, digits, signed=signed) + "%"


def show_chance(chance: float, digits: int = 1) -> str:
    """A percentage that never shows a small chance as 0%, nor a large one as 100%."""
    step = 10.0 ** -(digits + 2)
    if 1e-12 < chance < step / 2:
        return "<" + show_percent(step, digits)
    if 1e-12 < 1 - chance <= step / 2:
        return ">" + show_percent(1 - step, digits)
    return show_percent(chance, digits)


@dataclass(frozen=True)
class PayoutRounding:
    """What can be paid out: a currency, the unit that shares are rounded to, and the least coin."""

    currency: Currency
    unit: Decimal
    coin: Decimal

    @property
    def to_the_coin(self) -> "PayoutRounding":
        return PayoutRounding(self.currency, self.coin, self.coin)

    def amount(self, value: object, *, field: str, what: str | None = None) -> Decimal:
        """A checked amount that can be paid exactly."""
        what = what or field.replace("_", " ")
        number = as_number(value, field=field, what=what)
        amount = value if isinstance(value, Decimal) else to_decimal(number)
        if amount > self.coin * limits.PAYABLE_UNITS:
            raise InputError(
                f"{what} is {quoted(value)}, past the limit of "
                f"{self.coin * limits.PAYABLE_UNITS:,.0f} for money that is paid exactly.",
                field=field,
                code="limit",
            )
        payable = amount.copy_abs().quantize(self.coin)
        if payable != amount:
            raise InputError(
                f"{what} is {quoted(value)}, which cannot be paid in steps of {self.coin:f}. "
                f"Round it{'' if self.currency.code else ', or give a finer unit'}.",
                field=field,
            )
        return payable

    def ladder(self, prizes: Floats) -> list[Decimal]:
        """Checked prizes as exact amounts."""
        values, firsts, which = np.unique(prizes, return_index=True, return_inverse=True)
        amounts = [
            self.amount(value, field="prizes", what=f"prize {first + 1}")
            for value, first in zip(values.tolist(), firsts.tolist(), strict=True)
        ]
        ladder = [amounts[index] for index in which.tolist()]
        self.amount(sum(ladder), field="prizes", what="the prize pool")
        return ladder

    def share_out(
        self, total: Decimal, weights: Floats, *, base: float = 0.0, rank: Floats | None = None
    ) -> list[Decimal]:
        """Pay `base` each and the rest by weight (equally if all are 0), adding up to `total`.

        If `total` is too small to pay everyone `base`, it is shared equally. Sharing the shortfall
        by weight would pay the least to whoever has the most weight.

        Shares round down to the unit, and the units left go to the largest remainders. Ties, and
        a rest under one unit, go to the higher `rank`, then to the earlier position.
        """
        count = len(weights)
        is_by_weight = weights.any() and float(total) >= base * count
        weights = weights / weights.max() if is_by_weight else np.ones(count)
        units = (base + (float(total) - base * count) * (weights / weights.sum())) / float(
            self.unit
        )
        paid = np.floor(units).astype(np.int64)
        remainders = units - paid
        order = np.arange(count) if rank is None else np.argsort(-rank, kind="stable")
        whole, rest = divmod(total, self.unit)
        if left := int(whole) - int(paid.sum()):
            cutoff = np.partition(remainders, -left)[-left]
            noise = min(_NOISE * max(units.max(), 1), 0.01)
            clear = remainders > cutoff + noise
            tied = order[np.abs(remainders[order] - cutoff) <= noise]
            paid[clear] += 1
            paid[tied[: left - int(clear.sum())]] += 1
        known = {number: self.unit * number for number in np.unique(paid).tolist()}
        amounts = [known[number] for number in paid.tolist()]
        amounts[int(order[0])] += rest
        return amounts

    def cut_to(
        self, total: Decimal, wanted: Sequence[Decimal], most: Sequence[Decimal], rank: Floats
    ) -> list[Decimal]:
        """Round amounts that were reduced, as `share_out` would, but never to more than `most`."""
        amounts = [amount // self.unit * self.unit for amount in wanted]
        left = total - sum(amounts)
        for at in sorted(range(len(wanted)), key=lambda at: (amounts[at] - wanted[at], -rank[at])):
            added = min(left, self.unit, most[at] - amounts[at])
            amounts[at] += added
            left -= added
        return amounts


def as_rounding(currency: object, unit: object) -> PayoutRounding:
    """How to round payouts. The `unit` is by default the currency's smallest.

    A finer unit is allowed only for amounts that have no currency.
    """
    money = as_currency(currency)
    if unit is None:
        return PayoutRounding(money, money.smallest, money.smallest)
    size = to_decimal(as_number(unit, field="unit"))
    if size == 0:
        raise InputError("unit is 0. Give the smallest amount to pay, like 5.", field="unit")
    coin = money.smallest
    if money.code is None:
        coin = Decimal((0, (1,), -min(max(decimals(size), money.digits), 8)))
    return PayoutRounding(money, PayoutRounding(money, coin, coin).amount(unit, field="unit"), coin)
