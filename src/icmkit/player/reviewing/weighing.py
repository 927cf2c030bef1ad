"""The values of the hero's plays, in the form that both solvers return them."""

from typing import NamedTuple

from icmkit.core.arrays import Floats
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.holdem.ranges import range_of
from icmkit.player.reviewing.findings import AssumedRange
from icmkit.player.reviewing.spots import Play

# A cost below this share of the table's equity is within any solver's error.
TRIFLE = 5e-5


class Weighed(NamedTuple):
    """One play with the hero's hand. Its gains are measured against folding, or a free check."""

    play: Play
    label: str
    gain: float
    gain_if_looser: float
    frequency: float
    range: str


class Solved(NamedTuple):
    """The plays that were open to the hero, with the fold or check first.

    `made` is the index of the hero's own play. Two gains that differ by at most `error` count as
    equal.
    """

    plays: tuple[Weighed, ...]
    made: int
    error: float
    assumed: tuple[AssumedRange, ...]
    facing: tuple[int, ...]
    line: str | None = None
    step: str = ""
    by_icm: "Solved | None" = None  # the same turn without its look-ahead


def written_range(weights: Floats) -> str:
    return str(range_of(weights.round(2)))


def assumed_range(seat: int, action: str, weights: Floats, line: str | None = None) -> AssumedRange:
    share = float(weights @ CLASS_SIZES / CLASS_SIZES.sum())
    return AssumedRange(seat, action, share, written_range(weights), line)
