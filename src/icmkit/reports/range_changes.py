"""What a look-ahead changed in ranges, against ICM."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.holdem.ranges import range_of
from icmkit.reports.model import Column, DataTable

CHANGED = "What the look-ahead changed"
# A hand is listed only if its frequency changes by this much. A smaller change is just a close hand
# being mixed differently.
_LEAST_CHANGE = 0.25


class Frequencies(NamedTuple):
    """How often each class of hand takes one action, by ICM and with the look-ahead."""

    label: str
    by_icm: Mapping[str, float]
    ahead: Mapping[str, float]


def range_changes(
    title: str, ranges: Sequence[Frequencies], held: Frequencies | None = None
) -> DataTable:
    """A table of how the look-ahead changed each range.

    `held` is how often each hand reaches these decisions. Without it, every hand always does.
    """

    def weights(action: Frequencies) -> Floats:
        return np.array([list(action.by_icm.values()), list(action.ahead.values())])

    reached = np.ones((2, len(CLASS_SIZES))) if held is None else weights(held)
    combos, every = reached * CLASS_SIZES, list(map(weights, ranges))
    shares = [
        (action * combos).sum(axis=1) / np.maximum(combos.sum(axis=1), 1e-300) for action in every
    ]
    changes = [(action[1] - action[0]) * reached.all(axis=0) for action in every]

    columns = [
        Column("decision", title, "text", [action.label for action in ranges]),
        Column("by_icm", "By ICM", "percent", [float(share[0]) for share in shares]),
        Column("ahead", "Ahead", "percent", [float(share[1]) for share in shares]),
        Column("change", "Hands", "text", list(map(_moved, changes))),
    ]
    return DataTable(CHANGED, columns, whole=True)


def _moved(change: Floats) -> str:
    moved = {"More": change >= _LEAST_CHANGE, "Less": change <= -_LEAST_CHANGE}
    said = [
        f"{word}: {range_of(hands.astype(float))}." for word, hands in moved.items() if hands.any()
    ]
    return " ".join(said) or "The same."
