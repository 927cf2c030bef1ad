"""The working behind one player's equity: every order that leads to each place."""

import math
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError
from icmkit.core.notices import Notice
from icmkit.core.words import ordinal
from icmkit.icm.model import finish_probabilities

_MOST_PATHS = 120  # to one place: all of them at a table of six


@dataclass(frozen=True)
class FinishPath:
    """Who takes each place down to the player's own, and the chance of each of those steps."""

    seats: tuple[int, ...]
    steps: tuple[float, ...]

    @property
    def probability(self) -> float:
        return math.prod(self.steps)


@dataclass(frozen=True, eq=False)
class Working:
    """One player's chance of each of the `places`, and the `paths` to those that are paid."""

    seat: int
    places: Floats
    paths: tuple[FinishPath, ...]


def working_of(seat: int, stacks: Floats, payouts: Floats) -> tuple[Working, list[Notice]]:
    if len(stacks) > limits.SEATS:
        raise InputError(
            f"the working is shown for up to {limits.SEATS} players, not {len(stacks):,}. "
            "Ask for that player's finishing chances instead.",
            field="explain",
            code="limit",
        )
    live = int(np.count_nonzero(stacks)) if stacks[seat] else 0
    paths, notices = [], []
    for place in np.flatnonzero(payouts[:live]).tolist():
        if (count := math.perm(live - 1, place)) > _MOST_PATHS:
            message = (
                f"From {ordinal(place + 1)} place down there are too many paths to list "
                f"({count:,} to that place alone). They are all counted."
            )
            notices.append(Notice("paths_not_listed", message, "explain"))
            break
        paths += _paths_to(place, seat, stacks)
    return Working(seat, finish_probabilities(stacks, players=[seat])[0], tuple(paths)), notices


def _paths_to(place: int, player: int, stacks: Floats) -> list[FinishPath]:
    """Every way for a player with chips to finish in a place, counted from 0."""
    chips = {seat: stack for seat, stack in enumerate((stacks / stacks.max()).tolist()) if stack}
    paths = []
    for ahead in permutations(sorted(chips.keys() - {player}), place):
        order = (*ahead, player)
        steps = tuple(
            chips[seat] / sum(chips[other] for other in chips.keys() - order[:taken])
            for taken, seat in enumerate(order)
        )
        paths.append(FinishPath(order, steps))
    return paths
