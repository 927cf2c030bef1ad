"""Design a prize ladder before the tournament starts.

The curve is that of Musco, Sviridenko and Thaler, "Determining Tournament Payout Structures for
Daily Fantasy Sports" (arXiv 1601.04203), scaled so that the last place pays the minimum itself.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import NoReturn, overload

import numpy as np

from icmkit import limits
from icmkit.arrays import Floats, Number
from icmkit.checks import as_count
from icmkit.errors import InputError, quoted
from icmkit.money import Currency, Till, as_percentage, as_till, exactly, rounded
from icmkit.prizes.tiers import fit_tiers
from icmkit.words import counted, listed, ordinal

_FIXED = {"winner-take-all": [100], "65/35": [65, 35], "50/30/20": [50, 30, 20]}
_STEEPNESS = {"top-heavy": 1.35, "standard": 1.0, "flat": 0.55}
# With 1 the curve is the paper's. Real ladders fall more gently over the first few places.
_SHIFT = 2
CURVES = [*_FIXED, *_STEEPNESS, "satellite"]


@dataclass(frozen=True, repr=False)
class Ladder(Sequence[Decimal]):
    """One prize for each paid place. It is a sequence, so it can be passed as `prizes`."""

    prizes: tuple[Decimal, ...]
    warnings: tuple[str, ...] = field(default=())

    @property
    def tiers(self) -> list[tuple[int, int, Decimal]]:
        """(first place, last place, prize) for each run of equal pay, from 1."""
        tiers, last = [], 0
        for prize, run in groupby(self.prizes):
            first, last = last + 1, last + sum(1 for _ in run)
            tiers.append((first, last, prize))
        return tiers

    @overload
    def __getitem__(self, index: int) -> Decimal: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Decimal, ...]: ...
    def __getitem__(self, index: int | slice) -> Decimal | tuple[Decimal, ...]:
        return self.prizes[index]

    def __iter__(self) -> Iterator[Decimal]:
        return iter(self.prizes)

    def __len__(self) -> int:
        return len(self.prizes)

    def __repr__(self) -> str:
        runs = (f"{a}{f'-{b}' * (b > a)}: {prize}" for a, b, prize in self.tiers)
        return f"Ladder({', '.join(runs)})"


@exactly
def payout_ladder(
    pool: Number,
    *,
    places: int | str | None = None,
    entries: int | None = None,
    curve: str = "standard",
    first: Number | str | None = None,
    min_prize: Number | str | None = None,
    seat_value: Number | None = None,
    unit: Number | None = None,
    currency: str | None = None,
) -> Ladder:
    """Round prizes in widening tiers that never rise and add up to `pool` exactly.

    `places` is a number, or a share of `entries` like "15%", which is the default. `first` and
    `min_prize` are amounts, or shares of the pool like "30%". `curve` is "winner-take-all",
    "65/35", "50/30/20", "top-heavy", "standard", "flat", or "satellite" with a `seat_value`.
    """
    till = as_till(currency, unit)
    total = till.amount(pool, field="pool")
    if total < till.unit:
        _refuse("pool", f"a pool of {till.currency.show(total)} pays no prize. Give a larger one.")
    if not isinstance(curve, str) or (curve := curve.strip().lower()) not in CURVES:
        _refuse("curve", f"curve is {quoted(curve)}. Choose {listed(CURVES, most=9, last='or')}.")
    if (curve == "satellite") != (seat_value is not None):
        _refuse("seat_value", "a seat value and the satellite curve go together. Give both.")
    entries = None if entries is None else as_count(entries, field="entries")
    if curve in _STEEPNESS:
        count = places_paid(places, entries)
        top, least = _wish(first, "first", total, till), _wish(min_prize, "min_prize", total, till)
        return _design(total, count, _STEEPNESS[curve], top, least, till)

    if curve == "satellite":
        prizes = _seats(total, till.amount(seat_value, field="seat_value"), till)
    else:
        prizes = till.share_out(total, np.array(_FIXED[curve], dtype=float))
    for name, wish in (("first", first), ("min_prize", min_prize)):
        if wish is not None:
            _refuse(
                name,
                f"the {curve} curve fixes every prize. Drop {name.replace('_', ' ')}, or use "
                f"standard.",
            )
    if places is not None and places_paid(places, entries) != len(prizes):
        _refuse(
            "places",
            f"the {curve} curve pays {counted(len(prizes), 'place')}. Drop places, or use "
            f"standard.",
        )
    places_paid(len(prizes), entries)
    if not prizes[-1]:
        _refuse("unit", f"the pool is too small for {curve} in this unit. Give a smaller unit.")
    return Ladder(tuple(prizes))


def _refuse(name: str, message: str) -> NoReturn:
    raise InputError(message, field=name)


def places_paid(places: object, entries: int | None) -> int:
    share = as_percentage("15%" if places is None else places, field="places")
    if share is None:
        count = as_count(places, field="places")
    elif entries is None:
        _refuse("places", "how many places are paid? Give the number of places, or the entries.")
    else:
        count = as_count(max(int(rounded(share * entries, 0)), int(share > 0)), field="places")
    limits.check_count(count, field="places")
    if entries is not None and count > entries:
        _refuse(
            "places", f"{count:,} places is more than the {entries:,} entries. Pay fewer places."
        )
    return count


def _wish(value: object, name: str, pool: Decimal, till: Till) -> int | None:
    """A wished amount, in units. A percentage rounds to the unit; an amount must fit it."""
    if value is None:
        return None
    share = as_percentage(value, field=name)
    units = (
        till.amount(value, field=name) / till.unit
        if share is None
        else rounded(pool * share / till.unit, 0)
    )
    if units % 1 or not units:
        _refuse(
            name,
            f"{name.replace('_', ' ')} is {quoted(value)}, which is not one or more units of "
            f"{till.currency.show(till.unit)}. Change it or the unit.",
        )
    return int(units)


def _seats(pool: Decimal, value: Decimal, till: Till) -> list[Decimal]:
    if not 0 < value <= pool:
        _refuse(
            "seat_value",
            f"a pool of {till.currency.show(pool)} buys no seat of {till.currency.show(value)}. "
            f"Change the seat value.",
        )
    seats, rest = divmod(pool, value)
    limits.check_count(int(seats), field="places")
    return [value] * int(seats) + [rest] * bool(rest)


def _design(
    pool: Decimal, places: int, steepness: float, first: int | None, least: int | None, till: Till
) -> Ladder:
    units, rest = divmod(pool, till.unit)
    total = int(units)
    _check_wishes(pool, places, first, least, till)
    if places == 1:
        return Ladder((pool,))
    ideal, raised = _curve(total, places, steepness, first, least)
    tiers = fit_tiers(ideal, total, unit=till.unit, first=first, last=None if raised else least)
    if tiers[-1][1] < (least or 1):  # a raised last prize may still round down too far
        tiers = fit_tiers(ideal, total, unit=till.unit, first=first, last=least)
    prizes = [prize for width, amount in tiers for prize in [amount * till.unit] * width]
    # A rest under one unit goes as high as it can without breaking a wish.
    prizes[
        0
        if first is None
        else next(at for at, prize in enumerate(prizes) if prize < prizes[0] or not rest)
    ] += rest
    warnings = []
    if least is not None and prizes[-1] >= (least + 1) * till.unit:
        warnings.append(
            f"The last prize is {till.currency.show(prizes[-1])}, above the minimum asked for. "
            "To pay the minimum itself, raise first prize or pay more places."
        )
    return Ladder(tuple(prizes), tuple(warnings))


def _check_wishes(
    pool: Decimal, places: int, first: int | None, least: int | None, till: Till
) -> None:
    show, low = till.currency.show, (least or 1) * till.unit
    if low * places > pool:
        _refuse(
            "min_prize" if least else "places",
            f"{counted(places, 'place')} at {show(low)} or more need {show(low * places)}, but the "
            f"pool is {show(pool)}. Pay at most {counted(int(pool // low), 'place')}, or lower the "
            f"{'minimum prize' if least else 'unit'}.",
        )
    if first is None:
        return
    top, most = first * till.unit, pool - low * (places - 1)
    if top > most:
        _refuse(
            "first",
            f"a first prize of {show(top)} leaves too little for "
            f"{counted(places - 1, 'more place')}. "
            f"Lower it to {show(most // till.unit * till.unit)} or less, pay fewer places"
            f"{', or lower the minimum prize' if least else ' or raise the pool'}.",
        )
    if top * places < pool:
        needed = (pool / places / till.unit).to_integral_value("ROUND_CEILING") * till.unit
        _refuse(
            "first",
            f"with a first prize of {show(top)}, {counted(places, 'place')} cannot use up the "
            f"pool. Raise it to {show(needed)} or more, or pay more places.",
        )


def _curve(
    total: int, places: int, steepness: float, first: int | None, least: int | None
) -> tuple[Floats, bool]:
    """The ideal prizes, and whether the last had to rise above the minimum."""
    mean = total / places
    usual_top = mean + steepness * (total * (0.42 * places**-0.185 + 0.62 * places**-1.25) - mean)
    usual_low = max(mean * (0.25 + 1 / places) ** steepness, 1)
    if least is not None:
        low = float(least)
    elif first is not None:
        low = max(min(usual_low / (total - usual_top), 1 / (places - 1)) * (total - first), 1)
    else:
        low = usual_low
    # Without a wish, first prize takes its usual share of the money above the minimum.
    share = (usual_top - usual_low) / (total - usual_low * places) if usual_low < mean else 1
    top = first or low + min(max(share, 2 / places), 1) * (total - low * places)
    straight = 2 * mean - top  # the last prize if the ladder fell in a straight line
    if straight >= low or places == 2:
        return np.linspace(top, straight, places), straight >= low + 1
    logs = np.log1p(np.arange(places) / _SHIFT)
    bounds = [-1.0, 200.1]
    for _ in range(48):
        power = sum(bounds) / 2
        falls = np.expm1(-power * logs)
        ideal = low + (top - low) * (1 - falls / falls[-1])
        bounds[int(ideal.sum() < total)] = power
    return ideal, False


@exactly
def ladder_from_percentages(percentages: Sequence[Number], pool: Number, till: Till) -> Ladder:
    """Shares of a pool, to the coin. Shares that miss 100% only by rounding are scaled to it."""
    total = till.amount(pool, field="pool")
    whole = sum((Decimal(str(share)) for share in percentages), Decimal(0))
    gap, warnings = whole - 100, []
    if gap > Decimal("0.1") or not whole:
        _refuse(
            "prizes", f"the percentages add up to {whole.normalize():f}%. Make them add up to 100%."
        )
    if gap < Decimal("-0.1"):
        total = (total * whole / 100).quantize(till.coin)
    if abs(gap) > Decimal("1e-9"):
        warnings.append(
            f"The percentages add up to {whole.normalize():f}%, and pay "
            f"{till.currency.show(total)} in all."
        )
    return Ladder(tuple(till.share_out(total, np.array(percentages, dtype=float))), tuple(warnings))


def rise_warnings(ladder: Floats, currency: Currency) -> list[str]:
    return [
        f"The ladder rises: {ordinal(place + 2)} pays {currency.show(ladder[place + 1])}, more "
        f"than {ordinal(place + 1)} at {currency.show(ladder[place])}. It is used as given."
        for place in np.flatnonzero(np.diff(ladder) > 0)[:1].tolist()
    ]
