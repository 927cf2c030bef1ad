"""Holding ranges fixed, for the others to be solved against."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from icmkit.core.arrays import Floats, Singles
from icmkit.core.errors import InputError, quoted
from icmkit.holdem.cards import CLASS_NAMES
from icmkit.solvers.fixed_ranges import FixedRange, seats_in_key
from icmkit.solvers.raises.lines import Step, is_line, parse_line, written
from icmkit.solvers.raises.tree import Point, Tree
from icmkit.solvers.table import seats_of

# How often each hand takes each fixed action, by its number at its point.
FixedChances: TypeAlias = dict[Point, dict[int, Singles]]


class Fixed(NamedTuple):
    """The hands that take the last action of the line."""

    line: tuple[Step, ...]
    weights: Floats


def fixed_lines(ranges: Sequence[FixedRange], tree: Tree, shown: Sequence[Step]) -> list[Fixed]:
    """Find the line that each fixed range is for, and add its bet sizes to the tree.

    A key that is only a seat stands for an open, at the size which that seat uses in the `shown`
    line.
    """
    found = []
    for key, weights, _ in ranges:
        names_line = isinstance(key, str) and key not in tree.table.names and is_line(key)
        line = parse_line(key, "fix") if names_line else _line_of_seats(key, tree, shown)
        if not line:
            raise InputError('fix has an empty line. Write it like "F F R=20%".', field="fix")
        tree.follow(line, "fix", add=True)
        found.append(Fixed(line, weights))
    return found


def _line_of_seats(key: object, tree: Tree, shown: Sequence[Step]) -> tuple[Step, ...]:
    """The line for a key that names seats.

    A seat by itself opens the pot. A seat followed by others calls their all-in.
    """
    seats = seats_of(tree.table)
    seat, ahead = seats_in_key(key, seats)
    line: list[Step] = []
    waiting = tree.root.state.waiting if tree.root.moves else ()
    is_walk = seat == len(seats.names) - 1 and not ahead and not tree.root.state.entered
    if (
        is_walk
        or seat not in waiting
        or not all(earlier in waiting and earlier < seat for earlier in ahead)
    ):
        raise InputError(
            f'{seats.names[seat]} has no such decision. Give a line, like "F F R=20%".', field="fix"
        )
    for earlier in waiting[: waiting.index(seat)]:
        if earlier in ahead:
            line.append(Step("all_in") if earlier == min(ahead) else tree.answer_to_all_in(line))
        else:
            line.append(Step("fold"))
    if ahead:
        return (*line, tree.answer_to_all_in(line))
    own = shown[len(line) : len(line) + 1] if list(shown[: len(line)]) == line else ()
    return (*line, own[0] if own and own[0].kind == "raise" else Step("raise"))


def strategies(fixed: Sequence[Fixed], tree: Tree) -> FixedChances:
    """How often each hand takes each fixed action.

    Hands that are not named fold, or check where that is free. If the folds or checks are
    themselves fixed, the other hands choose among the actions that are not.
    """
    found: FixedChances = {}
    for line, weights in fixed:
        point, action = tree.follow(line, "fix")[-1]
        chances = found.setdefault(point, {})
        chances[action] = (chances.get(action, 0) + weights).astype(np.float32)
        total, where = np.sum(list(chances.values()), axis=0), f"in {quoted(written(line))}, "
        if (over := total > 1 + 1e-6).any():
            raise InputError(
                f"{where}{CLASS_NAMES[over.argmax()]} is fixed to another action too. "
                "Give each hand once, or weights that add up to at most 1.",
                field="fix",
            )
        if len(chances) == len(point.moves) and (under := total < 1 - 1e-6).any():
            raise InputError(
                f"{where}every action is fixed, and {CLASS_NAMES[under.argmax()]} has none left "
                "to take. Leave one action out.",
                field="fix",
            )
    for point, chances in found.items():
        if 0 not in chances:
            for action in range(1, len(point.moves)):
                chances.setdefault(action, np.zeros(len(CLASS_NAMES), np.float32))
    return found
