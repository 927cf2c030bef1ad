"""The one record of a hand, whichever site it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Verb: TypeAlias = Literal[
    "ante", "small blind", "big blind", "fold", "check", "call", "bet", "raise"
]
POSTS = ("ante", "small blind", "big blind")
STREETS = ("preflop", "flop", "turn", "river")


def is_table_ante(antes: Iterable[object]) -> bool:
    """Whether one player pays the ante for everyone. That is dead money."""
    return sum(map(bool, antes)) == 1


class Action(NamedTuple):
    """`player` indexes the hand's players, and `street` is 0 preflop. `chips` is what it adds."""

    street: int
    player: int
    verb: Verb
    chips: float
    all_in: bool


@dataclass(frozen=True, slots=True)
class Player:
    """`stack` is before posting, and `net` the chips won or lost. None is what is not shown."""

    seat: int
    name: str
    stack: float
    ante: float
    net: float
    cards: str | None
    bounty: float | None
    dealt_in: bool
    place: int | None  # where the hand says that this player finished


@dataclass(frozen=True, slots=True)
class Hand:
    """A no-limit hold'em tournament hand whose chips add up. Players are in the order of seats."""

    id: str
    site: str
    tournament: str | None
    small_blind: float
    big_blind: float
    pot: float  # without an uncalled bet
    hero: str | None
    board: str
    players: tuple[Player, ...] = field(repr=False)
    actions: tuple[Action, ...] = field(repr=False)
    dead_antes: bool = field(repr=False)  # they go whole to the main pot, whoever is short
    progressive: bool = field(repr=False)  # the bounties
    buy_in: str = field(repr=False)  # as written
    table_size: int | None = field(repr=False)
    waiting: int = field(repr=False)  # seats that show no stack yet
    file: str = field(repr=False)
    line: int = field(repr=False)

    @property
    def chips(self) -> float:
        return sum(player.stack for player in self.players)

    def index_of(self, name: str | None) -> int | None:
        return next((at for at, player in enumerate(self.players) if player.name == name), None)


@dataclass(frozen=True)
class Skipped:
    """Something that was not read: where it starts, and why."""

    file: str
    line: int
    reason: str
