"""A deal's splits by name, and what players should hear before they agree to one."""

from collections.abc import Iterator
from decimal import Decimal

from icmkit.core.arrays import Floats
from icmkit.core.checks import as_number
from icmkit.core.money import PayoutRounding, show_chips, to_decimal
from icmkit.core.notices import Notice
from icmkit.core.words import listed

SPLITS = {
    "icm": "ICM",
    "chip": "Chip chop",
    "floor_chip": "Floor + chips",
    "equal": "Equal chop",
    "negotiated": "Negotiated",
    "adjusted": "Adjusted",
}


def count_notices(stacks: Floats, chips_in_play: object) -> Iterator[Notice]:
    if chips_in_play is None:
        return
    expected = to_decimal(as_number(chips_in_play, field="chips_in_play"))
    found = to_decimal(float(stacks.sum()))
    if (gap := abs(found - expected)) > found * Decimal("1e-13"):
        yield Notice(
            "chips_differ",
            f"The counts add up to {show_chips(found)}, which is {show_chips(gap)} "
            f"{'more' if found > expected else 'fewer'} than the {show_chips(expected)} chips in "
            "play. Count again before paying.",
            "chips_in_play",
        )


def pay_notices(
    shares: dict[str, list[Decimal]],
    names: list[str],
    first: Decimal,
    sure: Decimal,
    reserve: Decimal,
    rounding: PayoutRounding,
) -> Iterator[Notice]:
    show = rounding.currency.show
    for split, amounts in shares.items():
        if over := [name for name, paid in zip(names, amounts, strict=True) if paid > first]:
            yield Notice(
                "above_first_prize",
                f"{SPLITS[split]} pays {listed(over)} more than first prize "
                f"({show(first)}{' after the reserve' if reserve else ''}).",
                split=split,
            )
        if under := [name for name, paid in zip(names, amounts, strict=True) if paid < sure]:
            yield Notice(
                "below_sure_prize",
                f"{SPLITS[split]} pays {listed(under)} less than the {show(sure)} that they "
                "are already sure of.",
                split=split,
            )
