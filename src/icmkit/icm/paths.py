"""The working behind one player's equity: every order that leads to each place."""

import math
from dataclasses import dataclass
from itertools import permutations

from icmkit.arrays import Floats


@dataclass(frozen=True)
class Path:
    """Who takes each place down to the player's own, and the chance of each of those steps."""

    order: tuple[int, ...]
    steps: tuple[float, ...]

    @property
    def chance(self) -> float:
        return math.prod(self.steps)


def paths_to(place: int, *, player: int, stacks: Floats) -> list[Path]:
    """Every way for a player with chips to finish in a place, counted from 0."""
    chips = {seat: stack for seat, stack in enumerate((stacks / stacks.max()).tolist()) if stack}
    paths = []
    for ahead in permutations(sorted(chips.keys() - {player}), place):
        order = (*ahead, player)
        steps = tuple(
            chips[seat] / sum(chips[other] for other in chips.keys() - order[:taken])
            for taken, seat in enumerate(order)
        )
        paths.append(Path(order, steps))
    return paths
