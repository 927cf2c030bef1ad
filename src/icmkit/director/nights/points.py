"""The points that a league gives for one night."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from icmkit.core.checks import as_amounts, as_count, as_number
from icmkit.core.errors import InputError, quoted
from icmkit.director.nights.night import Night, NightPlayer

FORMULAS = {
    "sqrt": "10 x the square root of (players / place)",
    "linear": "players - place + 1",
    "neau": "the square root of (players x buy-in x buy-in / spent), over (place + 1)",
    "money": "the amount won",
}


@dataclass(frozen=True)
class Scoring:
    """`points` names a formula, or lists the points from first place down.

    If `best` is set, only that many of each player's nights count.
    """

    points: str | tuple[float, ...]
    knockout_points: float
    best: int | None

    def of_night(self, player: NightPlayer, night: Night) -> float:
        """Players who share places get the mean of those places' points."""
        placed = fmean(self._of_place(place, player, night) for place in player.places)
        return placed + self.knockout_points * float(player.knockouts)

    def total(self, scores: Iterable[float]) -> float:
        return math.fsum(sorted(scores, reverse=True)[: self.best])

    def _of_place(self, place: int, player: NightPlayer, night: Night) -> float:
        size = len(night.players)
        match self.points:
            case tuple(listed):
                return listed[place - 1] if place <= len(listed) else 0.0
            case "linear":
                return size - place + 1
            case "neau":
                settings = night.inputs.settings
                buy_in = settings.buy_in - settings.bounty
                return (
                    math.sqrt(size * buy_in * buy_in / player.spent) / (place + 1) if buy_in else 0
                )
            case "money":
                return float(player.amount or 0)
            case _:
                return 10 * math.sqrt(size / place)


def as_scoring(points: object, knockout_points: object, best: object) -> Scoring:
    if isinstance(points, str) and points not in FORMULAS:
        raise InputError(
            f"points is {quoted(points)}. Give {', '.join(FORMULAS)}, or a list like 100,70,50.",
            field="points",
        )
    return Scoring(
        points
        if isinstance(points, str)
        else tuple(as_amounts(points, field="points", item="score").tolist()),
        as_number(knockout_points, field="knockout_points"),
        None if best is None else as_count(best, field="best", least=1),
    )
