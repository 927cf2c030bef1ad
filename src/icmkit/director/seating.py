"""Tables and seats: the draw, and when players should move. Both count from 1."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Literal, NamedTuple

from icmkit.core import limits
from icmkit.core.checks import as_count
from icmkit.core.errors import InputError, quoted
from icmkit.core.result import Result
from icmkit.readers.names import names_in
from icmkit.readers.sheets import Reading
from icmkit.readers.sources import Upload, opened, with_encoding

TABLE_SIZE = 9
_SHORT_ENOUGH_TO_WAIT = 3


class Seating(NamedTuple):
    """Where one player is to sit."""

    player: int
    table: int
    seat: int


class Advice(NamedTuple):
    """A move is from `table` to `target`. Otherwise `table` is the one to break, or to fill."""

    kind: Literal["move", "break_table", "final_table"]
    table: int
    target: int = 0


class Room:
    """Who sits where. A table exists while someone sits at it."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.tables: dict[int, dict[int, int]] = {}  # players, by table and then by seat
        self.seats: dict[int, Seating] = {}  # by player

    def copy(self) -> "Room":
        room = Room(self.size)
        for seating in self.seats.values():
            room.sit(seating)
        return room

    def sit(self, seating: Seating) -> None:
        """Anyone who has that seat loses it."""
        player, table, seat = seating
        self.leave(player)
        if (sitting := self.tables.get(table, {}).get(seat)) is not None:
            self.leave(sitting)
        self.tables.setdefault(table, {})[seat] = player
        self.seats[player] = seating

    def leave(self, player: int) -> None:
        if seating := self.seats.pop(player, None):
            del self.tables[seating.table][seating.seat]
            if not self.tables[seating.table]:
                del self.tables[seating.table]

    def close(self, table: int) -> list[int]:
        """Empty a table, and return its players."""
        players = list(self.tables.get(table, {}).values())
        for player in players:
            self.leave(player)
        return players

    def free(self, table: int) -> list[int]:
        return [seat for seat in range(1, self.size + 1) if seat not in self.tables.get(table, {})]

    def seat_late(self, player: int, rng: Random) -> Seating:
        """Give a random seat at a shortest table, or at a new one if all are full."""
        fewest = min(map(len, self.tables.values()), default=self.size)
        if fewest < self.size:
            table = rng.choice([at for at, seats in self.tables.items() if len(seats) == fewest])
        else:
            table = next(at for at in range(1, len(self.tables) + 2) if at not in self.tables)
        self.sit(seating := Seating(player, table, rng.choice(self.free(table))))
        return seating

    @property
    def has_spare_table(self) -> bool:
        return len(self.tables) > max(math.ceil(len(self.seats) / self.size), 1)

    def advice(self, final_table_size: int = 0) -> Advice | None:
        """The final table may seat more than the others."""
        if len(self.tables) < 2:
            return None
        if len(self.seats) <= max(self.size, final_table_size):
            return Advice("final_table", min(self.tables))
        by_size = sorted(self.tables, key=lambda table: (len(self.tables[table]), -table))
        shortest, fullest = by_size[0], by_size[-1]
        if self.has_spare_table:
            return Advice("break_table", shortest)
        if len(self.tables[fullest]) - len(self.tables[shortest]) > 1:
            return Advice("move", fullest, shortest)
        return None

    def waiting(self) -> list[int]:
        """The tables that are so short that they should stop until players come."""
        most = max(map(len, self.tables.values()), default=0) - _SHORT_ENOUGH_TO_WAIT
        return sorted(table for table, seats in self.tables.items() if len(seats) <= most)


def drawn(players: Sequence[int], size: int, rng: Random, *, first: int = 1) -> list[Seating]:
    """Random seats at as few tables as will do, whose sizes differ by one at most."""
    order, count = rng.sample(players, len(players)), math.ceil(len(players) / size)
    seatings = []
    for at in range(count):
        sitting = order[at::count]
        seats = sorted(rng.sample(range(1, size + 1), len(sitting)))
        seatings += [
            Seating(player, first + at, seat) for player, seat in zip(sitting, seats, strict=True)
        ]
    return seatings


def as_table_size(size: object) -> int:
    if (count := as_count(size, field="table_size", least=2)) > limits.SEATS:
        raise InputError(
            f"table size is {quoted(size)}. Give from 2 to {limits.SEATS} seats.",
            field="table_size",
        )
    return count


@dataclass(frozen=True)
class DrawnSeat:
    """One player's table and seat. Both count from 1, as they do on the cards in the room."""

    table: int
    seat: int
    name: str


@dataclass(frozen=True)
class SeatDraw(Result[Sequence[str]]):
    """`tables` holds the taken seats of each table, in order. The `seed` repeats the draw."""

    table_size: int
    seed: int
    tables: tuple[tuple[DrawnSeat, ...], ...] = field(repr=False)


def draw_seats(
    names: object,
    *,
    table_size: int = TABLE_SIZE,
    seed: int | None = None,
    encoding: str | None = None,
) -> SeatDraw:
    """Draw seats for a list of names, or for those in a text or a file.

    The players sit at as few tables as will do, whose sizes differ by one at most.
    """
    size, reading = as_table_size(table_size), Reading("names", [])
    seed = SystemRandom().getrandbits(48) if seed is None else as_count(seed, field="seed", least=0)
    source = with_encoding(opened(names, field="names"), encoding)
    if isinstance(source, Iterable) and not isinstance(source, str | Upload):
        source = list(source)
    players = names_in(source, reading)
    tables: dict[int, list[DrawnSeat]] = {}
    for player, table, seat in drawn(range(len(players)), size, Random(seed)):
        tables.setdefault(table, []).append(DrawnSeat(table, seat, players[player]))
    return SeatDraw(
        size,
        seed,
        tuple(map(tuple, tables.values())),
        inputs=players,
        notices=tuple(reading.notices),
    )
