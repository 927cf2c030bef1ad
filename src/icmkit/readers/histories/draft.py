"""What a site says of a hand, before the replay has checked it."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from icmkit.core.errors import quoted
from icmkit.core.notices import Notice
from icmkit.readers.histories.printed import printed

Chips: TypeAlias = int | Decimal
ALL_CHIPS = "all-in"  # the verb of an all-in that does not say what kind of move it is


class UnreadError(Exception):
    """The reason to skip a hand. `code` is its kind."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def cash_game() -> UnreadError:
    return UnreadError("cash_game", "a cash game")


def other_game() -> UnreadError:
    return UnreadError("other_game", "not no-limit hold'em")


def damaged(fault: str) -> UnreadError:
    return UnreadError("damaged", f"damaged: {fault}")


def unfinished(draft: "Draft", fault: str) -> UnreadError:
    """The reason to skip a hand that stops part way, as a format that names no winner may."""
    if draft.by_cards and draft.final_stacks is None:
        return UnreadError("partial_hand", f"only part of a hand: {fault}")
    return damaged(fault)


def chips(text: str) -> Chips:
    if text.isdecimal() and len(text) < 16:
        return int(text)
    found = printed(text)
    if found is None or found >= 10**15:
        raise damaged(f"{quoted(text)} is not an amount")
    return int(found) if found == int(found) else found


class Seat(NamedTuple):
    number: int
    stack: Chips
    bounty: Chips | None = None


class Move(NamedTuple):
    """An action as written. A site gives the chips `added`, the street's `total`, or neither."""

    street: int
    name: str
    verb: str
    added: Chips | None = None
    total: Chips | None = None
    all_in: bool = False


@dataclass
class Draft:
    site: str
    id: str = ""
    identity: object = None  # what tells it from other hands, if its id does not
    tournament: str | None = None
    buy_in: str = ""
    title: str = ""
    time: datetime | None = None
    table_number: int | None = None
    blinds: tuple[Chips, Chips] | None = None
    button: int | None = None
    fixed_bounty: Chips | None = None
    bounty_share: float | None = None
    seats: dict[str, Seat] = field(default_factory=dict)
    seats_in_order: bool = False  # as they are listed, whatever their numbers
    dead_antes: bool = False  # a short stack can win them all
    table_size: int | None = None
    waiting: int = 0
    no_small_blind: bool = False
    hero: str | None = None
    cards: dict[str, str] = field(default_factory=dict)
    board: str = ""
    run_twice: bool = False
    online: bool = True  # an online site wrote it
    moves: list[Move] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)
    prizes: dict[str, str] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    pot: Chips | None = None
    returned: bool = False  # it says that an uncalled bet went back, so no total holds that
    collected: dict[str, Chips] = field(default_factory=dict)
    # For a format that names no winner: the cards decide, and these stacks check them.
    by_cards: bool = False
    mucked: set[str] = field(default_factory=set)
    final_stacks: list[Chips] | None = None
    # How far the site's own figures can be out: in chips, and as a share of the table's.
    rounding: Chips = 0
    noise: Decimal = Decimal(0)

    def sit(self, name: str, seat: Seat) -> None:
        if name in self.seats:
            raise damaged(f"{quoted(name)} has two seats")
        self.seats[name] = seat

    @property
    def names(self) -> list[str]:
        """The players' names, in their order round the table."""
        if self.seats_in_order:
            return list(self.seats)
        return sorted(self.seats, key=lambda name: self.seats[name].number)
