"""The push/fold game's decisions and endings, apart from any cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from icmkit.core.errors import InputError
from icmkit.holdem.orders import orders_of
from icmkit.solvers.pots import Posted, Settled, post, settle
from icmkit.solvers.table import Table

Path: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Tree:
    """A path lists who is all in, in turn, and its last seat is the one deciding.

    A seat that posting has put all in goes first, wherever it sits. `paths` has those of up to
    three seats, whose showdowns come from tables. Longer ones are worked out as they are needed.
    """

    table: Table
    posted: Posted
    turns: list[int]
    paths: list[Path]  # by length, and then in turn

    def has_choice(self, path: Sequence[int]) -> bool:
        """Not a seat that is all in already, nor the last blind if it covers the all-ins."""
        *ahead, seat = path
        to_match = max((self.posted.max_commitment[one] for one in ahead), default=0)
        covers = seat == self.turns[-1] and self.posted.live[seat] >= to_match
        return not covers and seat not in self.posted.all_in

    def path_of(self, seat: int, facing: Iterable[int]) -> Path | None:
        """None unless the seat has a decision with just those others all in."""
        path = (*sorted(set(facing), key=self.turns.index), seat)
        return path if self.is_in_turn(path) and self.has_choice(path) else None

    def is_in_turn(self, path: Path) -> bool:
        return all(path[: at + 1] in self.behind(path[:at]) for at in range(len(path)))

    def behind(self, path: Path) -> list[Path]:
        """The path with one more seat all in, for each seat that can be next."""
        later = self.turns[self.turns.index(path[-1]) + 1 :] if path else self.turns
        is_forced = len(path) < len(self.posted.all_in)
        return [(*path, seat) for seat in (later[:1] if is_forced else later)]

    def all_in(self, path: Path) -> Posted:
        """What everyone has put in when just these seats are all in."""
        posted = self.posted
        bets = zip(posted.live, posted.max_commitment, strict=True)
        return posted._replace(
            live=[most if seat in path else paid for seat, (paid, most) in enumerate(bets)]
        )

    def endings(self) -> list[Settled]:
        """For each path, each order that its showdown can have."""
        return [
            settle(self.table, self.posted, dict(zip(path, order, strict=True)))
            for path in self.paths
            for order in orders_of(len(path))
        ]


def tree_of(table: Table) -> Tree:
    if not table.blinds[1]:
        raise InputError("push/fold needs blinds. Give them, like 100/200.", field="blinds")
    posted = post(table)
    forced = posted.all_in
    seats = len(table.stacks)
    turns = [*forced, *(seat for seat in range(seats) if seat not in forced)]
    paths = [path for size in (1, 2, 3) for path in combinations(turns, size)]
    led = [path for path in paths if all(a == b for a, b in zip(path, forced, strict=False))]
    return Tree(table, posted, turns, led)
