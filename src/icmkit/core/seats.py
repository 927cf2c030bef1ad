"""Naming the players, and finding one by index, name or position."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias, TypeVar

from icmkit.core import limits
from icmkit.core.errors import InputError, quoted
from icmkit.core.option_names import if_offered, option
from icmkit.core.words import counted, listed

# An index from 0, a name, or a position such as "BTN".
Seat: TypeAlias = int | str
Value = TypeVar("Value")


def position_names(seats: int, *, small_blind: bool = True) -> tuple[str, ...]:
    """In preflop order. Without a small blind, the button is next to the big blind."""
    if not 2 <= seats <= limits.SEATS:
        return ()
    blinds = ["SB", "BB"] if small_blind else ["BB"]
    late = ["LJ", "HJ", "CO", "BTN", *blinds]
    early = ["UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4"]
    return (*early[: max(seats - len(late), 0)], *late[-seats:])


def names_in(values: object) -> list[str] | None:
    """The names that come with a dict, a pandas index, or counts that were read."""
    if isinstance(values, Mapping):
        return None if all(isinstance(key, Integral) for key in values) else list(map(str, values))
    index = getattr(values, "index", None)
    if index is None or callable(index):
        return getattr(values, "given_names", None)
    # Whole numbers in an index are row numbers, which sorting or filtering has left behind.
    return None if index.dtype.kind in "iu" else [str(name) for name in index]


def as_names(names: Iterable[str] | None, players: int) -> list[str]:
    """One name for each player; a missing one becomes "Player 3"."""
    if names is None:
        return [f"Player {seat}" for seat in range(1, players + 1)]
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InputError(
            f'names is {quoted(names)}. Give a list, like ["Al", "Bo"].', field="names"
        )
    given = [str(name) or f"Player {seat}" for seat, name in enumerate(names, 1)]
    if len(given) != players:
        raise InputError(
            f"got {counted(len(given), 'name')} for {counted(players, 'stack')}. "
            "Give one name for each stack.",
            field="names",
        )
    return given


class Seats:
    """The players of one table or field. Numbers count from `first`: 1 outside Python."""

    def __init__(
        self, names: Sequence[str], positions: Sequence[str] | None = None, *, first: int = 0
    ) -> None:
        self.names, self._first = names, first
        self.positions = position_names(len(names)) if positions is None else positions

    def find(self, seat: object, field: str) -> int:
        """The index, from 0, of the player with this number, name or position."""
        if isinstance(seat, str):
            text = seat.strip()
            if not (self._first and text.isdecimal() and len(text) < 10 and self._has(int(text))):
                return self._named(text, field)
            seat = int(text)
        if isinstance(seat, bool) or not isinstance(seat, Integral) or not self._has(int(seat)):
            raise self._unknown(seat, field)
        return int(seat) - self._first

    def keyed(self, pairs: Iterable[tuple[object, Value]], field: str) -> dict[int, Value]:
        """The same values, with each seat's number, name or position replaced by its index."""
        values: dict[int, Value] = {}
        for seat, value in pairs:
            if (index := self.find(seat, field)) in values:
                raise InputError(f"{field} names {self.names[index]} twice. Give one.", field=field)
            values[index] = value
        return values

    def _has(self, number: int) -> bool:
        return 0 <= number - self._first < len(self.names)

    def _named(self, text: str, field: str) -> int:
        # Heads-up, the button posts the small blind.
        position = "SB" if len(self.names) == 2 and "SB" in self.positions else "BTN"
        position = position if text.upper() == "BTN" else text.upper()
        found = (
            [at for at, name in enumerate(self.names) if name == text]
            or [at for at, name in enumerate(self.names) if name == text.upper()]
            or [at for at, name in enumerate(self.positions) if name and name == position]
            or [at for at, name in enumerate(self.names) if name.casefold() == text.casefold()]
        )
        if not found:
            raise self._unknown(text, field)
        if found[1:]:
            numbers = listed([str(at + self._first) for at in found])
            raise InputError(
                f"{quoted(text)} is the name of seats {numbers}. Give the seat's number.",
                field=field,
                code="ambiguous",
            )
        return found[0]

    def _unknown(self, seat: object, field: str) -> InputError:
        kind = "a number" if self._first else "an index"
        ways = [f"{kind} from {self._first} to {len(self.names) - 1 + self._first:,}", "a name"]
        if self.positions:
            ways.append(f"a position ({', '.join(filter(None, self.positions))})")
        where = if_offered(f" for {option(field)}")
        return InputError(
            f"there is no seat {quoted(seat)}{where}. Give {listed(ways, last='or')}.", field=field
        )


def seat_pairs(values: Any, field: str, example: str) -> list[tuple[object, object]]:
    """The items of an argument that maps seats to something: a dict, a Series or None."""
    if values is None:
        return []
    if not callable(items := getattr(values, "items", None)):
        raise InputError(f"{field} is {quoted(values)}. Give a dict, like {example}.", field=field)
    # Iterating over a pandas Series would turn float32 into Python floats, with false digits.
    return list(
        zip(values.index, values.to_numpy(), strict=True)
        if hasattr(values, "to_numpy")
        else items()
    )
