"""Design a prize ladder before the tournament starts.

The curve is that of Musco, Sviridenko and Thaler, "Determining Tournament Payout Structures for
Daily Fantasy Sports" (arXiv 1601.04203), scaled so that the last place pays the minimum itself.
"""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NoReturn

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Number
from icmkit.core.buy_ins import BuyIn, as_multiple
from icmkit.core.checks import as_count, as_percentage, as_prizes
from icmkit.core.errors import ErrorCode, InputError, quoted
from icmkit.core.ladder import Ladder, ladder_of, rise_notices
from icmkit.core.money import PayoutRounding, as_rounding, exactly, rounded
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.pools import as_shares, places_for_share, usual_places
from icmkit.core.words import counted, listed
from icmkit.director.takings import takings_of
from icmkit.director.tiers import fit_tiers

_FIXED = {"winner-take-all": [100], "65/35": [65, 35], "50/30/20": [50, 30, 20]}
# How far first prize stands above the mean prize, relative to the standard curve. These factors are
# our own choice, and are not fitted to data.
_STEEPNESS = {"top-heavy": 1.35, "standard": 1.0, "flat": 0.55}
# A shift of 1 gives the paper's curve. We use more, because real ladders fall more gently over the
# first few places.
_SHIFT = 2
CURVES = [*_FIXED, *_STEEPNESS, "satellite"]


@exactly
def payout_ladder(
    pool: Number | None = None,
    *,
    buy_in: Number | str | None = None,
    fee: Number | str | None = None,
    places: int | str | None = None,
    entries: int | None = None,
    curve: str = "standard",
    first: Number | str | None = None,
    min_prize: Number | str | None = None,
    seat_value: Number | None = None,
    unit: Number | None = None,
    currency: str | None = None,
    bounty: Number | None = None,
    rebuys: tuple[int, Number] | str | None = None,
    add_ons: tuple[int, Number] | str | None = None,
    staff: Number | str | None = None,
    guarantee: Number | None = None,
    shares: Sequence[Number | str] | None = None,
) -> Ladder:
    """Round prizes in widening tiers that never rise and add up to `pool` exactly.

    Without a pool, give the `entries` and the `buy_in`: an amount that includes any `fee`, or text
    like "100+10". A `bounty` is part of the buy-in. `rebuys` and `add_ons` are (count, price), or
    text like "20x100". `staff` is an amount or a share like "3%", and an overlay tops up what is
    left to the `guarantee`. The ladder's `account` shows each step.

    `places` is a number, or a share of `entries` like "15%". By default that is 15%, but two from
    five entries and three from eight. `first` and `min_prize` are amounts, shares of the pool like
    "30%", or whole buy-ins like "2x". `curve` is "winner-take-all", "65/35", "50/30/20",
    "top-heavy", "standard", "flat", or "satellite" with a `seat_value`. In its place, `shares` are
    your own percentages, like [50, 30, 20].
    """
    rounding = as_rounding(currency, unit)
    entries = None if entries is None else as_count(entries, field="entries")
    takings = takings_of(
        pool,
        rounding,
        entries=entries,
        buy_in=buy_in,
        fee=fee,
        bounty=bounty,
        rebuys=rebuys,
        add_ons=add_ons,
        staff=staff,
        guarantee=guarantee,
    )
    total, each = takings.pool, takings.buy_in
    if total < rounding.unit:
        _refuse(
            "pool", f"a pool of {rounding.currency.show(total)} pays no prize. Give a larger one."
        )
    if not isinstance(curve, str) or (curve := curve.strip().lower()) not in CURVES:
        _refuse("curve", f"curve is {quoted(curve)}. Choose {listed(CURVES, most=9, last='or')}.")
    if (curve == "satellite") != (seat_value is not None):
        _refuse(
            "seat_value", "a seat value and the satellite curve go together. Give both.", "missing"
        )
    notices = list(takings.notices)
    if shares is not None:
        if curve != "standard":
            _refuse("curve", "there are both percentages and a curve. Give one of them.")
        prizes = _own(total, as_shares(shares), rounding)
        _check_fixed("your split", len(prizes), places, entries, first=first, min_prize=min_prize)
        notices += rise_notices(np.array(prizes, dtype=float), rounding.currency)
    elif curve in _STEEPNESS:
        count = places_paid(places, entries)
        top, least = (
            _in_units(first, "first", total, each, rounding),
            _in_units(min_prize, "min_prize", total, each, rounding),
        )
        prizes = _design(total, count, _STEEPNESS[curve], top, least, rounding)
        if count > 1 and least is not None and prizes[-1] >= (least + 1) * rounding.unit:
            said = (
                f"The last prize is {rounding.currency.show(prizes[-1])}, above the minimum asked "
                "for. To pay the minimum itself, raise first prize or pay more places."
            )
            notices.append(Notice("last_prize_raised", said, "min_prize"))
    else:
        prizes = _fixed(total, curve, seat_value, rounding)
        name = f"the {curve} curve"
        _check_fixed(name, len(prizes), places, entries, first=first, min_prize=min_prize)
    # A lone prize is the whole pool, which nothing can raise.
    if each and seat_value is None and len(prizes) > 1 and prizes[-1] < each.price:
        advice = f" {option('min_prize')} raises it." if shares is None else ""
        said = f"The last prize is less than the buy-in.{advice}"
        notices.append(Notice("last_prize_below_buy_in", said, "min_prize"))
    return ladder_of(
        prizes,
        notices,
        currency=rounding.currency.code,
        entries=entries,
        from_pool=True,
        account=takings.account,
        overlay=takings.overlay,
        guarantee=takings.guarantee,
        buy_in=each.price if each else None,
        has_extras=takings.has_extras,
        min_buy_ins=as_multiple(min_prize, field="min_prize"),
    )


def ladder_for(players: int, pool: Number, curve: str, paid: int | None, **options: Any) -> Ladder:
    """A curve's prizes for the players who are left. If it can pay any number, it pays them all."""
    if paid is not None or curve.strip().lower() not in _STEEPNESS:
        return payout_ladder(pool, places=paid, curve=curve, **options)
    ladder = payout_ladder(pool, places=players, curve=curve, **options)
    said = f"The curve pays all {counted(players, 'player')}. {option('paid')} changes that."
    return replace(ladder, notices=(Notice("curve_pays_all", said, "paid"),))


@exactly
def payable(ladder: Ladder, entries: int | None) -> Ladder:
    """A ladder that was given, in whole coins. It is refused if it cannot be paid in those."""
    floats, rounding = as_prizes(ladder), as_rounding(ladder.currency, None)
    notices = [*ladder.notices, *rise_notices(floats, rounding.currency)]
    return ladder_of(rounding.ladder(floats), notices, currency=ladder.currency, entries=entries)


def _fixed(
    total: Decimal, curve: str, seat_value: object, rounding: PayoutRounding
) -> list[Decimal]:
    if curve == "satellite":
        prizes = _seats(total, rounding.amount(seat_value, field="seat_value"), rounding)
    else:
        prizes = rounding.share_out(total, np.array(_FIXED[curve], dtype=float))
    if not prizes[-1]:
        _refuse("unit", f"the pool is too small for {curve} in this unit. Give a smaller unit.")
    return prizes


def _own(total: Decimal, shares: list[Decimal], rounding: PayoutRounding) -> list[Decimal]:
    prizes = rounding.share_out(total, np.array(shares, dtype=float))
    if any(share and not prize for share, prize in zip(shares, prizes, strict=True)):
        _refuse("unit", "the pool is too small to pay each place in this unit. Give a smaller one.")
    return prizes


def _check_fixed(
    split: str, paid: int, places: object, entries: int | None, **targets: object
) -> None:
    """Refuse the options that contradict a split whose percentages are fixed."""
    for name, target in targets.items():
        if target is not None:
            _refuse(
                name, f"{split} fixes every prize. Drop {name.replace('_', ' ')}, or use standard."
            )
    if places is not None and places_paid(places, entries) != paid:
        _refuse("places", f"{split} pays {counted(paid, 'place')}. Drop places, or use standard.")
    places_paid(paid, entries)


def _refuse(name: str, message: str, code: ErrorCode = "invalid") -> NoReturn:
    raise InputError(message, field=name, code=code)


def places_paid(places: object, entries: int | None) -> int:
    share = as_percentage(places, field="places")
    if share is None and places is not None:
        count = as_count(places, field="places")
    elif entries is None:
        _refuse(
            "places",
            "how many places are paid? Give the number of places, or the entries.",
            "missing",
        )
    elif share is None:
        count = usual_places(entries)
    else:
        count = as_count(places_for_share(share, entries), field="places")
    limits.check_count(count, field="places")
    if entries is not None and count > entries:
        _refuse(
            "places",
            f"there are too few players to fill {count:,} paid places. "
            f"Pay fewer places ({entries:,} at most), or give more entries.",
        )
    return count


def _in_units(
    value: object, name: str, pool: Decimal, each: BuyIn | None, rounding: PayoutRounding
) -> int | None:
    """A first or minimum prize, as a whole number of units.

    A percentage is rounded to the nearest unit, and a number of buy-ins is rounded up. An amount is
    refused unless it is whole units already.
    """
    if value is None:
        return None
    if times := as_multiple(value, field=name):
        if not (each and each.price):
            _refuse(
                name,
                f"{name.replace('_', ' ')} is {quoted(value)}, but there is no buy-in to multiply. "
                "Give an amount.",
                "missing",
            )
        return int((times * each.price / rounding.unit).to_integral_value("ROUND_CEILING"))
    share = as_percentage(value, field=name)
    units = (
        rounding.amount(value, field=name) / rounding.unit
        if share is None
        else rounded(pool * share / rounding.unit, 0)
    )
    if units % 1 or not units:
        _refuse(
            name,
            f"{name.replace('_', ' ')} is {quoted(value)}, which is not one or more units of "
            f"{rounding.currency.show(rounding.unit)}. Change it or the unit.",
        )
    return int(units)


def _seats(pool: Decimal, value: Decimal, rounding: PayoutRounding) -> list[Decimal]:
    if not 0 < value <= pool:
        _refuse(
            "seat_value",
            f"a pool of {rounding.currency.show(pool)} buys no seat of "
            f"{rounding.currency.show(value)}. Change the seat value.",
        )
    seats, rest = divmod(pool, value)
    limits.check_count(int(seats), field="places")
    prizes = [value] * int(seats)
    return [*prizes, rest] if rest else prizes


def _design(
    pool: Decimal,
    places: int,
    steepness: float,
    first: int | None,
    least: int | None,
    rounding: PayoutRounding,
) -> list[Decimal]:
    """Prizes that follow the curve in round tiers. `first` and `least` are in units."""
    units, rest = divmod(pool, rounding.unit)
    total = int(units)
    _check_targets(pool, places, first, least, rounding)
    if places == 1:
        return [pool]
    ideal, raised = _curve(total, places, steepness, first, least)
    tiers = fit_tiers(ideal, total, unit=rounding.unit, first=first, last=None if raised else least)
    if tiers[-1][1] < (least or 1):  # a raised last prize may still round down too far
        tiers = fit_tiers(ideal, total, unit=rounding.unit, first=first, last=least)
    prizes = [prize for width, amount in tiers for prize in [amount * rounding.unit] * width]
    # What is left over is less than one unit. It goes to first place, unless first prize was given:
    # then it goes to the highest place that pays less.
    lucky = 0
    if rest and first is not None:
        lucky = next(at for at, prize in enumerate(prizes) if prize < prizes[0])
    prizes[lucky] += rest
    return prizes


def _check_targets(
    pool: Decimal, places: int, first: int | None, least: int | None, rounding: PayoutRounding
) -> None:
    show, low = rounding.currency.show, (least or 1) * rounding.unit
    if low > pool:
        _refuse(
            "min_prize",
            f"the minimum prize of {show(low)} is more than the pool of {show(pool)}. Lower it.",
        )
    if low * places > pool:
        _refuse(
            "min_prize" if least else "places",
            f"{counted(places, 'place')} at {show(low)} or more need {show(low * places)}, but the "
            f"pool is {show(pool)}. Pay at most {counted(int(pool // low), 'place')}, or lower the "
            f"{'minimum prize' if least else 'unit'}.",
        )
    if first is None:
        return
    top, most = first * rounding.unit, pool - low * (places - 1)
    if top > most:
        _refuse(
            "first",
            f"a first prize of {show(top)} leaves too little for "
            f"{counted(places - 1, 'more place')}. "
            f"Lower it to {show(most // rounding.unit * rounding.unit)} or less, pay fewer places"
            f"{', or lower the minimum prize' if least else ' or raise the pool'}.",
        )
    if top * places < pool:
        needed = (pool / places / rounding.unit).to_integral_value("ROUND_CEILING") * rounding.unit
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
    # First prize's share of the pool, as two power laws in the places paid: 50% of three, 32% of
    # nine, 18% of a hundred. benchmarks/ladders.py holds it against 2,323 real ladders.
    usual_top = mean + steepness * (total * (0.42 * places**-0.185 + 0.62 * places**-1.25) - mean)
    # The last prize is a quarter of the mean in a large field, and 19% of the pool at three places.
    usual_low = max(mean * (0.25 + 1 / places) ** steepness, 1)
    if least is not None:
        low = float(least)
    elif first is not None:
        low = max(min(usual_low / (total - usual_top), 1 / (places - 1)) * (total - first), 1)
    else:
        low = usual_low
    # Unless it was asked for, first prize takes its usual share of the money above the minimum.
    share = (usual_top - usual_low) / (total - usual_low * places) if usual_low < mean else 1
    top = first or low + min(max(share, 2 / places), 1) * (total - low * places)
    straight = 2 * mean - top  # the last prize if the ladder fell in a straight line
    if straight >= low or places == 2:
        return np.linspace(top, straight, places), straight >= low + 1
    logs = np.log1p(np.arange(places) / _SHIFT)
    # Bisect on the power, from a straight line (-1) to all on first. The .1 keeps every midpoint
    # off 0, where the curve is undefined.
    bounds = [-1.0, 200.1]
    for _ in range(48):
        power = sum(bounds) / 2
        falls = np.expm1(-power * logs)
        ideal = low + (top - low) * (1 - falls / falls[-1])
        bounds[int(ideal.sum() < total)] = power
    return ideal, False
