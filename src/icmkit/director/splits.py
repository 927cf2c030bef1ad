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


def notices_about_chip_counts(stacks: Floats, chips_in_play: object) -> Iterator[Notice]:
    """A notice if the stacks do not add up to the chips in play."""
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


def notices_about_amounts(
    shares: dict[str, list[Decimal]],
    names: list[str],
    first_prize: Decimal,
    sure_prize: Decimal,
    reserve: Decimal,
    rounding: PayoutRounding,
) -> Iterator[Notice]:
    """A notice for each split that pays someone more, or less, than playing on could.

    `first_prize` is what is left of it after the `reserve`. `sure_prize` is the lowest prize that
    is still to be won, which every player would get at least.
    """
    show = rounding.currency.show
    for split, amounts in shares.items():
        if over := [name for name, paid in zip(names, amounts, strict=True) if paid > first_prize]:
            yield Notice(
                "above_first_prize",
                f"{SPLITS[split]} pays {listed(over)} more than first prize "
                f"({show(first_prize)}{' after the reserve' if reserve else ''}).",
                split=split,
            )
        if under := [name for name, paid in zip(names, amounts, strict=True) if paid < sure_prize]:
            yield Notice(
                "below_sure_prize",
                f"{SPLITS[split]} pays {listed(under)} less than the {show(sure_prize)} that they "
                "are already sure of.",
                split=split,
            )
