"""The push/fold game's decisions and endings, apart from any cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from icmkit.core.errors import InputError
from icmkit.holdem.orders import orders_of
from icmkit.solvers.all_in_tree import AllInTree, SeatPath
from icmkit.solvers.pots import Posted, Settled, post, settle
from icmkit.solvers.table import Table


@dataclass(frozen=True)
class PushFoldTree(AllInTree):
    """The tree of a real table. A seat that posting has put all in goes first, wherever it sits.

    Paths that are too long to be in `paths` are worked out as they are needed.
    """

    table: Table
    posted: Posted

    def has_choice(self, path: Sequence[int]) -> bool:
        """Whether the last seat of the path has a decision to make.

        It has none if it is all in already, or if it acts last and its blind covers the all-ins.
        """
        *ahead, seat = path
        to_match = max((self.posted.max_commitment[other] for other in ahead), default=0)
        covers = seat == self.turns[-1] and self.posted.live[seat] >= to_match
        return not covers and seat not in self.posted.all_in

    def path_of(self, seat: int, facing: Iterable[int]) -> SeatPath | None:
        """None unless the seat has a decision with just those others all in."""
        path = (*sorted(set(facing), key=self.turns.index), seat)
        return path if self.is_in_turn(path) and self.has_choice(path) else None

    def all_in(self, path: SeatPath) -> Posted:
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


def tree_of(table: Table) -> PushFoldTree:
    if not table.blinds[1]:
        raise InputError(
            "push/fold needs blinds. Give them, like 100/200.", field="blinds", code="missing"
        )
    posted = post(table)
    forced = posted.all_in
    seats = len(table.stacks)
    turns = [*forced, *(seat for seat in range(seats) if seat not in forced)]
    return PushFoldTree(turns, len(forced), table, posted)
