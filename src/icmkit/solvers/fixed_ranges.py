"""The `fix` argument of both solvers: ranges that are held while the others are solved."""

from typing import NamedTuple, TypeAlias

from icmkit.core.arrays import Floats
from icmkit.core.notices import Notice
from icmkit.core.seats import Seat, Seats, seat_pairs
from icmkit.holdem.ranges import read_range, whole_classes

# A seat that is first in, or a seat followed by those who are all in ahead of it.
FixKey: TypeAlias = Seat | tuple[Seat, ...]


class FixedRange(NamedTuple):
    """One entry of `fix`. Each solver finds the decision that the key names in its own tree."""

    key: object
    weights: Floats  # for each of the 169 classes
    notices: list[Notice]


def fixed_ranges(fix: object, example: str) -> list[FixedRange]:
    """Check `fix` and read its ranges. An error shows the `example` of a good argument."""
    return [
        FixedRange(key, whole_classes(hands, field="fix"), read_range(hands, field="fix")[1])
        for key, hands in seat_pairs(fix, "fix", example)
    ]


def seats_in_key(key: object, seats: Seats) -> tuple[int, list[int]]:
    """The seat that decides, and the seats that are all in ahead of it."""
    named = key if isinstance(key, tuple) and key else (key,)
    seat, *facing = (seats.find(who, "fix") for who in named)
    return seat, facing
