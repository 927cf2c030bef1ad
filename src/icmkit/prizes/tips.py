"""The dealers' share of a deal."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from icmkit.checks import as_percentage
from icmkit.errors import InputError
from icmkit.money import PayoutRounding, rounded
from icmkit.notices import Notice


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


def tip_shares(tip: Decimal, amounts: Sequence[Decimal], rounding: PayoutRounding) -> list[Decimal]:
    """In proportion to the amounts, and in whole units, so that round amounts stay round."""
    if not tip:
        return [tip] * len(amounts)
    weights = np.array(amounts, dtype=float)
    shares = rounding.share_out(tip, weights, rank=weights)
    if any(share > amount for share, amount in zip(shares, amounts, strict=True)):
        show = rounding.currency.show
        raise InputError(
            f"a tip of {show(tip)} in units of {show(rounding.unit)} would leave a player less "
            "than nothing. Tip less, or give a finer unit.",
            field="tip",
        )
    return shares
