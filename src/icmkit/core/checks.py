"""Turn what a Python caller passes into checked numbers."""

import decimal
import math
from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError, quoted

# Up to this size, `min` and `max` take longer to start than `argmin` and `argmax` take to finish.
_SHORT = 4096


def lowest(array: Floats) -> float:
    """The smallest value, or NaN if any value is NaN."""
    if 0 < array.size <= _SHORT:
        return array.item(array.argmin())
    return float(array.min(initial=math.inf))


def highest(array: Floats) -> float:
    """The largest value, or NaN if any value is NaN."""
    if 0 < array.size <= _SHORT:
        return array.item(array.argmax())
    return float(array.max(initial=0))


def as_number(value: object, *, field: str, what: str | None = None) -> float:
    """One finite number that is not negative."""
    what = what or field.replace("_", " ")
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise InputError(
            f"{what} is {quoted(value)}, a {type(value).__name__}. Give a number, like 1500.",
            field=field,
        )
    try:
        number = float(str(value) if isinstance(value, np.float32 | np.float16) else value)
    except (OverflowError, ValueError):
        number = math.inf
    if not 0 <= number < math.inf:
        raise InputError(
            f"{what} is {quoted(value)}. Give a finite number, zero or more.", field=field
        )
    return number


def as_percentage(value: object, *, field: str) -> Decimal | None:
    """The share that a text like "10%" stands for, or None for anything that is not text."""
    if not isinstance(value, str):
        return None
    try:
        number = Decimal(value.strip().removesuffix("%"))
        if value.strip().endswith("%") and 0 <= number <= 100:
            return Decimal((0, number.as_tuple().digits, int(number.as_tuple().exponent) - 2))
    except decimal.DecimalException:
        pass
    raise InputError(
        f"{field.replace('_', ' ')} is {quoted(value)}. "
        'Give a number, or a percentage from 0% to 100% like "10%".',
        field=field,
    )


def signed_share(value: object) -> tuple[float, bool]:
    """A number, or text like "-5%", and whether it was a percentage. It is NaN if it is neither."""
    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal):
        return math.nan, False
    text = "".join(str(value).split()).replace("−", "-")
    is_percent = text.endswith("%")
    try:
        return float(Decimal(text.removesuffix("%")) / (100 if is_percent else 1)), is_percent
    except (decimal.DecimalException, ValueError):
        return math.nan, is_percent


def as_fraction(value: object, *, field: str) -> float:
    """A chance or a share: a number from 0 to 1, or a text like "55%"."""
    share = as_percentage(value, field=field)
    number = as_number(value if share is None else share, field=field)
    if number > 1:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(value)}. "
            'Give a fraction from 0 to 1, or a percentage like "55%".',
            field=field,
        )
    return number


def as_count(value: object, *, field: str, least: int = 1) -> int:
    """A whole number of things."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(value)}. Give a whole number, {least} or more.",
            field=field,
        )
    return int(value)


def widened(array: Any) -> Floats:
    """Convert to double precision, keeping amounts as they were written.

    A plain conversion would turn 500.1 in single precision into 500.100006.
    """
    is_narrow = array.itemsize < 8 and array.dtype.kind == "f"
    floats: Floats = (array.astype(str) if is_narrow else array).astype(np.float64, copy=False)
    return floats


def as_amounts(values: object, *, field: str, item: str, batch: bool = False) -> Floats:
    """A list of finite numbers that are not negative; with `batch`, also rows of them."""
    if isinstance(values, range):
        limits.check_count(len(values), field=field)
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(
            f"{field} has rows of different lengths. Give each table the same number of "
            "players, or value one table at a time.",
            field=field,
        ) from None
    if array.ndim != 1:
        if isinstance(values, Mapping) and item in ("stack", "field stack"):
            return as_amounts(list(values.values()), field=field, item=item)
        if hasattr(values, "columns") and array.shape[1:] == (1,):  # a frame of one column
            array = array[:, 0]
    if not (array.ndim == 1 or (batch and array.ndim == 2)):
        given = f"has {array.ndim} dimensions" if array.ndim else f"is {quoted(values)}"
        raise InputError(f"{field} {given}. Give a list of numbers, like [50, 30].", field=field)
    if array.shape[-1] == 0:
        raise InputError(
            f"{field} is empty. Give at least one {item}.", field=field, code="missing"
        )
    limits.check_count(array.shape[-1], field=field)
    if isinstance(values, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(values), np.nan, array)
    if array.dtype.kind in "iuf":
        floats = widened(array) if item == "prize" else array.astype(np.float64, copy=False)
        if lowest(floats) >= 0 and highest(floats) < math.inf:
            return floats
    elif not isinstance(values, np.ndarray):
        # One text among numbers makes NumPy turn them all to text, which hides the culprit.
        array = np.asarray(values, dtype=object).reshape(array.shape)
    width = array.shape[-1]
    numbers = []
    for index, value in enumerate(array.ravel().tolist()):
        table = f" of table {index // width + 1}" if array.ndim == 2 else ""
        numbers.append(as_number(value, field=field, what=f"{item} {index % width + 1}{table}"))
    return np.array(numbers, dtype=np.float64).reshape(array.shape)


def as_stacks(values: object, *, batch: bool = False, field: str = "stacks") -> Floats:
    """Chip counts: someone has chips, and the smallest is not too far below the largest."""
    stacks = as_amounts(values, field=field, item="stack", batch=batch)
    if highest(stacks) < lowest(stacks) * limits.STACK_RATIO:
        return stacks
    tables = np.atleast_2d(stacks)
    largest = tables.max(axis=1)
    smallest = tables.min(axis=1, where=tables > 0, initial=math.inf)
    # The slack lets a ratio at the limit through in any unit, whichever way it was rounded.
    faults = (largest == 0) | (largest / (limits.STACK_RATIO * (1 + 1e-12)) > smallest)
    if not faults.any():
        return stacks
    row = int(faults.argmax())
    table = f" of table {row + 1}" if stacks.ndim == 2 else ""
    if largest[row] == 0:
        raise InputError(f"every stack{table} is 0. At least one player needs chips.", field=field)
    big, small = (int((tables[row] == end[row]).argmax()) + 1 for end in (largest, smallest))
    raise InputError(
        f"stack {big}{table} ({largest[row]:g}) is past the limit of {limits.STACK_RATIO:,.0f} "
        f"times stack {small} ({smallest[row]:g}). Give a busted player 0.",
        field=field,
        code="limit",
    )


def prizes_in(values: object) -> object:
    """The prizes of chip counts that were read together with them; anything else as it is."""
    return values._as_prizes() if hasattr(values, "_as_prizes") else values


def as_prizes(values: object) -> Floats:
    given = prizes_in(values)
    prizes = as_amounts(getattr(given, "_floats", given), field="prizes", item="prize")
    if not (prizes[0] or prizes.any()):
        raise InputError("every prize is 0. At least one place must pay.", field="prizes")
    return prizes


def as_payouts(values: object, *, players: int) -> Floats:
    """One prize for each player left: unpaid places are 0, and surplus prizes are dropped."""
    prizes = as_prizes(values)
    if len(prizes) >= players:
        return prizes[:players]
    payouts = np.zeros(players)
    payouts[: len(prizes)] = prizes
    return payouts
