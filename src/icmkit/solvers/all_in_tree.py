"""Who can go all in after whom, in a hand where everyone either folds or goes all in.

The push/fold solver and the look-ahead both play on this tree, each by its own method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

# The seats that are all in, in the order of their turns. The last is the one that is deciding.
SeatPath: TypeAlias = tuple[int, ...]

# Showdowns of up to this many ranges are looked up in tables: a push, a call and an overcall.
MOST_TABLED = 3


@dataclass(frozen=True)
class AllInTree:
    """`turns` has the seats in the order that they act. The first `forced` of them cannot fold."""

    turns: Sequence[int]
    forced: int

    def behind(self, path: SeatPath) -> list[SeatPath]:
        """The path with one more seat all in, for each seat that can be next."""
        later = self.turns[self.turns.index(path[-1]) + 1 :] if path else self.turns
        return [(*path, seat) for seat in (later[:1] if len(path) < self.forced else later)]

    def is_in_turn(self, path: SeatPath) -> bool:
        return all(path[: at + 1] in self.behind(path[:at]) for at in range(len(path)))

    @cached_property
    def paths(self) -> list[SeatPath]:
        """Every path of up to `MOST_TABLED` seats, ordered by length and then by turn."""
        paths: list[SeatPath] = []
        longest: list[SeatPath] = [()]
        for _ in range(MOST_TABLED):
            longest = [longer for path in longest for longer in self.behind(path)]
            paths += longest
        return paths
