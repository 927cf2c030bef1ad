"""A set of chips: the blinds that it can make, and when its small chips can go."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, quoted

MOST_CHIPS = 10**9
_USUAL = (
    *(1, 5, 25, 100, 500),
    *(value * 1000**power for power in range(1, 5) for value in (1, 5, 25, 100, 500)),
)
# The first three digits of a small blind, and how odd it looks to a player.
_ODDNESS = {
    **dict.fromkeys((100, 150, 200, 300, 400, 500), 0.0),
    **dict.fromkeys((250, 600, 750, 800), 0.01),
    **dict.fromkeys((120, 125), 0.04),
}
_ODDEST = 0.5


@dataclass(frozen=True)
class ChipSet:
    values: tuple[int, ...]  # from the smallest up

    @property
    def units(self) -> list[int]:
        """The chips that can be the smallest in play: each is a multiple of the one before."""
        units = [self.values[0]]
        for chip in self.values[1:]:
            if chip % units[-1] == 0:
                units.append(chip)
        return units

    def small_blinds(self, most: float) -> dict[int, float]:
        """The small blinds up to `most` that these chips can make, from the lowest.

        Each maps to a penalty for how odd it looks to a player, which is 0 for a familiar amount.
        """
        units, found = self.units, {}
        rounds = [
            first * 10**power // 100
            for power in range(len(str(int(most))))
            for first in _ODDNESS
            if first * 10**power % 100 == 0
        ]
        # Chips such as 3s make few round amounts, so their own multiples fill the gaps.
        for amount in sorted({base * unit for base in rounds for unit in (1, *units)}):
            # Once a blind is worth three chips of some value, it should need no smaller chip.
            unit = max((chip for chip in units if 3 * chip <= amount), default=units[0])
            if amount <= most and amount % unit == 0:
                if amount in rounds:
                    found[amount] = _ODDNESS[int(f"{amount}00"[:3])]
                elif amount // unit in rounds and unit not in _USUAL:
                    found[amount] = _ODDEST
        return found

    def needed_for(self, amounts: Sequence[int]) -> "ChipSet":
        """The set without the small chips that none of these amounts needs."""
        unit = max(chip for chip in self.units if not any(amount % chip for amount in amounts))
        return ChipSet(tuple(chip for chip in self.values if chip >= unit))


def chip_set(stack: int, smallest_chip: object, chips: object) -> ChipSet:
    smallest = None if smallest_chip is None else as_chips(smallest_chip, field="smallest_chip")
    if chips is None:
        return _usual_from(smallest or _smallest_for(stack))
    is_list = isinstance(chips, Iterable) and not isinstance(chips, str | bytes)
    given = list(chips) if is_list else []  # type: ignore[call-overload]
    if not 0 < len(given) <= 20:
        raise InputError(
            f"chips is {quoted(chips)}. List up to 20 values, like 25, 100, 500.", field="chips"
        )
    values = sorted({as_chips(chip, field="chips", what="a chip") for chip in given})
    if smallest and smallest not in values:
        raise InputError(
            f"the smallest chip, {smallest:,}, is not one of the chips. Add it, or drop one.",
            field="smallest_chip",
        )
    return ChipSet(tuple(chip for chip in values if chip >= (smallest or 0)))


def as_chips(value: object, *, field: str, what: str | None = None) -> int:
    number = as_number(value, field=field, what=what)
    if not (1 <= number <= MOST_CHIPS and number.is_integer()):
        raise InputError(
            f"{what or field.replace('_', ' ')} is {quoted(value)}. "
            f"Give a whole number from 1 to {MOST_CHIPS:,}.",
            field=field,
        )
    return int(number)


def _smallest_for(stack: int) -> int:
    """The largest usual chip that still lets stacks start at 200 big blinds.

    Most sets have chips of 25, so up to that value 100 big blinds are enough.
    """
    return max((chip for chip in _USUAL if chip * (200 if chip <= 25 else 400) <= stack), default=1)


def _usual_from(smallest: int) -> ChipSet:
    values = [smallest]
    while (last := values[-1]) < MOST_CHIPS:
        values.append(next((last * by for by in range(2, 11) if last * by in _USUAL), last * 5))
    return ChipSet(tuple(values))
