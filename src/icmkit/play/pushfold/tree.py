"""The push/fold game's decisions and endings, apart from any cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from icmkit.errors import InputError
from icmkit.holdem.orders import orders_of
from icmkit.play.pots import Posted, Settled, post, settle
from icmkit.play.table import Table
from icmkit.words import listed


@dataclass(frozen=True)
class Tree:
    """A path lists who is all in, in turn, and its last seat is the one deciding.

    A seat that posting has put all in goes first, wherever it sits.
    """

    table: Table
    posted: Posted
    turns: list[int]
    paths: list[tuple[int, ...]]  # by length, and then in turn

    def has_choice(self, path: Sequence[int]) -> bool:
        """Not a seat that is all in already, nor the last blind if it covers the all-ins."""
        *ahead, seat = path
        to_match = max((self.posted.max_commitment[one] for one in ahead), default=0)
        covers = seat == self.turns[-1] and self.posted.live[seat] >= to_match
        return not covers and seat not in self.posted.all_in

    def endings(self) -> list[Settled]:
        """For each path, each order that its showdown can have."""
        return [
            settle(self.table, self.posted, dict(zip(path, order, strict=True)))
            for path in self.paths
            for order in orders_of(len(path))
        ]


def has_room(table: Table) -> bool:
    """Behind two all in by posting, only one can call: a game only if they are the blinds."""
    forced, seats = post(table).all_in, len(table.stacks)
    return len(forced) < 2 or forced == [seats - 2, seats - 1]


def tree_of(table: Table) -> Tree:
    if not table.blinds[1]:
        raise InputError("push/fold needs blinds. Give them, like 100/200.", field="blinds")
    posted = post(table)
    forced = posted.all_in
    seats = len(table.stacks)
    if not has_room(table):
        raise InputError(
            f"posting alone puts {listed([table.names[seat] for seat in forced])} all in. With at "
            "most three in a pot, that leaves no room for a push and a call.",
            field="stacks",
        )
    turns = [*forced, *(seat for seat in range(seats) if seat not in forced)]
    paths = [path for size in (1, 2, 3) for path in combinations(turns, size)]
    led = [path for path in paths if all(a == b for a, b in zip(path, forced, strict=False))]
    return Tree(table, posted, turns, led)
