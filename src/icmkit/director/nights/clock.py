"""A night's clock, worked out from the times of its events. Times are in milliseconds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from icmkit.core.structure import Structure
from icmkit.director.nights.events import CLOCK_KINDS, Event
from icmkit.readers.names import whole_text

MINUTE = 60_000
HAND = 2 * MINUTE  # what each hand takes off the clock, hand for hand


class Period(NamedTuple):
    """A level or a break. An event holds it as a list of these fields."""

    small_blind: float
    big_blind: float
    ante: float
    ms: int
    is_break: bool
    note: str

    @property
    def size(self) -> tuple[float, float, float]:
        return self.big_blind, self.small_blind, self.ante


def periods_of(structure: Structure) -> list[Period]:
    return [
        Period(
            level.small_blind,
            level.big_blind,
            level.ante,
            max(round(MINUTE * level.minutes), 1),
            level.is_break,
            level.note,
        )
        for level in (*structure.levels, *structure.overtime)
    ]


def level_numbers(periods: Iterable[Period]) -> Iterator[int]:
    """Each period's number, from 1. A break has that of the level before it."""
    return accumulate(int(not period.is_break) for period in periods)


class Clock:
    """`left` remained of `levels[level]` at the time `at`.

    An undo takes a press of a button out of the replay, so the clock is where it would have been.
    A change of structure and the end of the night stay in it even when they are undone, since the
    room played by them. The undo then records the next change, or that play goes on.
    """

    def __init__(
        self, log: Iterable[Event], undone: set[str], first: Callable[[], list[Period]]
    ) -> None:
        """`first` gives the structure at the start, for a log that has not recorded it."""
        self.levels: list[Period] = []
        self.structure: list[Period] = []  # as it was last set
        self.level = self.left = self.at = 0
        self.has_begun = self.is_recorded = self._is_started = self._is_over = False
        for event in log:
            if "levels" in event:
                self.run_to(event["at"])
                self._change(
                    [Period(*row)._replace(note=whole_text(row[5])) for row in event["levels"]]
                )
                self.is_recorded = True
            if event["kind"] in CLOCK_KINDS and event["id"] not in undone:
                if not (self.levels or self.is_recorded):
                    self._change(first())
                self.run_to(event["at"])
                self._press(event)
            if "is_over" in event:
                self.run_to(event["at"])
                # A night of version 1 did not record its end, and paused its clock instead.
                if not event["is_over"] and not self._is_over:
                    self._is_started = self.has_begun
                self._is_over = event["is_over"]
        if not (self.levels or self.is_recorded):
            self._change(first())

    @property
    def is_running(self) -> bool:
        return self._is_started and not self._is_over

    @property
    def number(self) -> int:
        """The number of the level that is being played. A break has that of the level before."""
        return sum(not period.is_break for period in self.levels[: self.level + 1])

    def run_to(self, now: int) -> None:
        if self.is_running:
            self._spend(max(now - self.at, 0))
            self.at = max(now, self.at)
        else:
            self.at = now

    def _spend(self, ms: int) -> None:
        self.left -= ms
        while self.left <= 0 and self.level + 1 < len(self.levels):
            self.level += 1
            self.left += self.levels[self.level].ms
        self.left = max(self.left, 0)

    def _go_to(self, level: int, left: int | None = None) -> None:
        self.level = max(min(level, len(self.levels) - 1), 0)
        self.left = self.levels[self.level].ms if self.levels else 0
        if left is not None:
            self.left = left

    def _press(self, event: Event) -> None:
        self.has_begun = True
        match event["kind"]:
            case "start" | "pause":
                self._is_started = event["kind"] == "start"
            case "next":
                self._go_to(self.level + 1)
            case "back":
                self._go_to(self.level - 1)
            case "set_time":
                if event.get("afresh"):
                    self.levels = self.structure
                self._go_to(event["level"], event.get("left"))
            case "add_time":
                self._spend(-event["ms"])
            case "hand":
                self._is_started = False
                self._spend(HAND)

    def _change(self, structure: list[Period]) -> None:
        if structure == self.structure:
            return
        self.structure = structure
        if self.has_begun and self.levels:
            played = self.levels[: self.level + 1]
            self.levels = played + _still_to_come(played, structure)
        else:
            self.levels = structure
            self._go_to(0)


def _still_to_come(played: Sequence[Period], structure: list[Period]) -> list[Period]:
    """The part of a new structure that follows the blinds which have been reached."""
    sizes = [period.size for period in played if not period.is_break]
    levels = [(at, period.size) for at, period in enumerate(structure) if not period.is_break]
    start = 0
    if sizes:
        # A structure may repeat a level, so the second 100/200 is matched to the second.
        same = [at for at, size in levels if size == sizes[-1]][: sizes.count(sizes[-1])]
        # Without that level, one that differs only in its ante or small blind stands for it.
        close = [at for at, size in levels if size[0] == sizes[-1][0]][:1]
        lower = [at for at, size in levels if size[0] < sizes[-1][0]]
        start = (same or close or lower or [-1])[-1] + 1
    while played[-1].is_break and start < len(structure) and structure[start].is_break:
        start += 1
    return structure[start:]
