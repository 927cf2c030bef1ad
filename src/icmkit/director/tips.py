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
    tip: Decimal, amounts: list[Decimal], chips: Floats, rounding: PayoutRounding
) -> list[Decimal]:
    """The amounts after each player has given to the tip in proportion.

    We round what the players keep, and not what they give, so that a larger amount never ends up
    smaller than another.
    """
    if not tip:
        return amounts
    dealt = sum(amounts, Decimal(0))
    wanted = [amount * (dealt - tip) / dealt for amount in amounts]
    return rounding.cut_to(dealt - tip, wanted, amounts, chips)
