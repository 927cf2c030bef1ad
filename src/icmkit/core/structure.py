"""A blind structure: its levels and breaks, whether designed or read."""

from collections.abc import Sequence
from dataclasses import dataclass

from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_chips
from icmkit.core.result import Result

LEVEL_MINUTES = 20
LONGEST_LEVEL = 24 * 60
OVERTIME = "Overtime"  # the line above the levels that are past the planned end


@dataclass(frozen=True)
class Level:
    """One level, or a break, whose amounts are 0. Whole numbers are ints."""

    small_blind: float
    big_blind: float
    ante: float
    minutes: float
    is_break: bool = False
    note: str = ""

    @property
    def label(self) -> str:
        """Such as "100/200", or "Break"."""
        blinds = f"{show_chips(self.small_blind)}/{show_chips(self.big_blind)}"
        return "Break" if self.is_break else blinds

    def __str__(self) -> str:
        ante = f" ante {show_chips(self.ante)}" if self.ante else ""
        note = f": {self.note}" if self.note else ""
        return f"{self.label}{ante} {show_chips(self.minutes)} min{note}"


@dataclass(frozen=True)
class StructureInputs:
    """What a structure was designed for."""

    entries: int
    stack: int
    smallest_chip: int


@dataclass(frozen=True)
class Structure(Result[StructureInputs | None]):
    """`levels` run to the planned end, breaks included. `overtime` is for a night that runs on."""

    levels: tuple[Level, ...]
    overtime: tuple[Level, ...] = ()

    @property
    def minutes(self) -> float:
        """The minutes from the start to the planned end, breaks included."""
        return minutes_in(self.levels)

    def as_text(self) -> str:
        """One line a level, which `read_structure` reads back exactly."""
        rest = [OVERTIME, *self.overtime] if self.overtime else []
        return "\n".join(map(str, [*self.levels, *rest]))


def minutes_in(levels: Sequence[Level]) -> float:
    return tidy(sum(level.minutes for level in levels))


def tidy(number: float) -> float:
    """Round to the four decimals that are shown, and return an int if the number is whole."""
    number = round(number, 4)
    return int(number) if number == int(number) else number


def as_minutes(value: object, *, field: str) -> float:
    """The length of a level."""
    minutes = as_number(value, field=field)
    if not 1 <= minutes <= LONGEST_LEVEL:
        raise InputError(
            f"{field} is {quoted(value)}. Give a level's minutes, from 1 to {LONGEST_LEVEL:,}.",
            field=field,
        )
    return tidy(minutes)


def show_time(minutes: float) -> str:
    """Hours and minutes, like 2:20."""
    return "{}:{:02}".format(*divmod(round(minutes), 60))
