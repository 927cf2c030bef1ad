"""The dealers' share of a deal."""

from decimal import Decimal

from icmkit.core.arrays import Floats
from icmkit.core.checks import as_percentage
from icmkit.core.errors import InputError
from icmkit.core.money import PayoutRounding, rounded
from icmkit.core.notices import Notice


def as_tip(tip: object, dealt: Decimal, rounding: PayoutRounding) -> tuple[Decimal, list[Notice]]:
    """An amount as it is given, or a percentage of what is `dealt`, to the nearest unit."""
    share, show = as_percentage(tip, field="tip"), rounding.currency.show
    wanted = tip if share is None else rounded(dealt * share / rounding.unit, 0) * rounding.unit
    total = rounding.amount(wanted, field="tip")
    if total and total >= dealt:
        raise InputError(
            f"a tip of {show(total)} leaves nothing of the {show(dealt)} that is dealt. Tip less.",
            field="tip",
        )
    if share is None or total == (exact := (dealt * share).quantize(rounding.coin)):
        return total, []
    said = f"The tip of {show(exact)} is rounded to {show(total)}, in units of "
    return total, [Notice("tip_rounded", f"{said}{show(rounding.unit)}.", "tip")]


def after_tip(
    tip: Decimal, exact: list[Decimal], most: list[Decimal], chips: Floats, rounding: PayoutRounding
) -> tuple[list[Decimal], list[Decimal]]:
    """What each player is paid after giving to the tip in proportion, and what they give.

    The tip comes off the `exact` amounts, which are to the coin, so that nothing is rounded to the
    unit twice. Nobody gets more than `most`, their amount with no tip. We round what the players
    keep, and not what they give, so that a larger amount never ends up smaller than another.
    """
    if not tip:
        return most, [tip] * len(most)
    dealt = sum(exact, Decimal(0))
    wanted = [amount * (dealt - tip) / dealt for amount in exact]
    kept = rounding.to_the_coin.cut_to(dealt - tip, wanted, exact, chips)
    given = [before - after for before, after in zip(exact, kept, strict=True)]
    if rounding.unit == rounding.coin:
        return kept, given
    unit = rounding.unit
    paid = [min(amount, limit) // unit * unit for amount, limit in zip(wanted, most, strict=True)]
    left = dealt - tip - sum(paid)

    def furthest_under(at: int) -> tuple[Decimal, float]:
        return paid[at] - wanted[at], -chips[at]

    # Whole units go first, and may need several rounds. Then comes any odd money under one unit.
    while left >= unit and (roomy := [at for at, one in enumerate(paid) if one + unit <= most[at]]):
        roomy.sort(key=furthest_under)
        for at in roomy[: int(left // unit)]:
            paid[at] += unit
            left -= unit
    for at in sorted(range(len(paid)), key=furthest_under):
        odd = min(left, most[at] - paid[at])
        paid[at] += odd
        left -= odd
    return paid, given
