"""How many players were left in each hand of a tournament.

Some hands show it exactly: a bust with its place, or the final table. These are the anchors.
Elsewhere, all the chips over the table's average stack is a rough count, which is smoothed so that
it only falls, and then bent to pass through the anchors. Players who have yet to enter count as
left from the start, since their chips and their buy-ins are part of what is played for.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.player.tournaments.observed import Sighting

# The errors below are standard deviations of the logarithm of the count. One table's average stack
# differs from the field's by about this much.
TABLE_ERROR = 0.25
# Away from an anchor, the error grows by this much times the square root of the hands since.
_DRIFT = 0.04
# After about this many hands, a table's chips no longer show what it was like at an anchor.
_MEMORY = 40
_PLAUSIBLE = 1.3  # standard deviations either way


class Left(NamedTuple):
    """The likeliest number of players left, and the fewest and the most that are plausible."""

    likeliest: int
    fewest: int
    most: int


class FieldEvidence(NamedTuple):
    """What the files show of the field, for hands in the order of play."""

    sightings: Sequence[Sighting]
    anchors: Mapping[int, int]  # the players left, by the hand's index
    gone: Sequence[int]  # how many players left the tournament from this table, in each hand
    at_least: Sequence[int]


def players_left(evidence: FieldEvidence, entrants: int, chips: float, error: float) -> list[Left]:
    """`error` is that of `chips`, which is all the chips in play."""
    fewest, most = _bounds(evidence, entrants)
    # A place that was given while entries were open may be below a later one. It is no anchor.
    anchors = {at: left for at, left in sorted(evidence.anchors.items()) if left == fewest[at]}
    by_chips = _falling(np.log([chips / sighting.average for sighting in evidence.sightings]))
    errors = np.full(len(by_chips), np.hypot(TABLE_ERROR, error))
    if anchors:
        by_chips, near_anchors = _through_anchors(by_chips, anchors)
        errors = np.minimum(errors, near_anchors)
    counts = [
        np.clip(np.exp(_falling(by_chips + side * _PLAUSIBLE * errors)).round(), fewest, most)
        for side in (0, -1, 1)
    ]
    return [
        Left(int(middle), int(min(low, middle)), int(max(high, middle)))
        for middle, low, high in zip(*counts, strict=True)
    ]


def _bounds(evidence: FieldEvidence, entrants: int) -> tuple[list[int], list[int]]:
    """The fewest and the most who can be left. Neither ever rises."""
    hands, anchors, gone = len(evidence.sightings), evidence.anchors, evidence.gone
    fewest, later = [0] * hands, 0
    for at in reversed(range(hands)):
        later = fewest[at] = max(evidence.at_least[at], anchors.get(at, 0), later + gone[at])
    most, earlier = [], entrants
    for at in range(hands):
        most.append(max(min(earlier, anchors.get(at, earlier)), fewest[at]))
        earlier = most[at] - gone[at]
    return fewest, most


def _through_anchors(by_chips: Floats, anchors: Mapping[int, int]) -> tuple[Floats, Floats]:
    """The logarithms of the counts once they agree with the anchors, and the error of each."""
    hands, at = np.arange(len(by_chips)), np.array(list(anchors))
    exact = np.log(list(anchors.values()))
    later = np.searchsorted(at, hands)
    until = np.append(at, np.inf)[later] - hands
    since = hands - np.append(-np.inf, at)[later]
    # With an anchor on each side, the two distances combine as in a random walk tied at both ends.
    distance = 1 / (1 / np.maximum(until, 1e-9) + 1 / since)
    corrections = np.interp(hands, at, exact - by_chips[at]) * np.exp(-distance / _MEMORY)
    corrected = by_chips + corrections
    # Between anchors, a field that shrinks at a steady rate is a second guess, about as good.
    is_between = np.isfinite(until) & np.isfinite(since)
    steady = np.interp(hands, at, exact)
    return np.where(is_between, (corrected + steady) / 2, corrected), _DRIFT * np.sqrt(distance)


def _falling(values: Floats) -> Floats:
    """The nearest sequence that never rises: each run that rises is replaced by its mean."""
    runs: list[tuple[float, int]] = []
    for value in values.tolist():
        mean, length = value, 1
        while runs and runs[-1][0] < mean:
            earlier, count = runs.pop()
            mean, length = (earlier * count + mean * length) / (count + length), count + length
        runs.append((mean, length))
    return np.repeat([mean for mean, _ in runs], [length for _, length in runs])
