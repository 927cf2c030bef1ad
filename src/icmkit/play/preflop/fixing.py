"""Holding ranges fixed, for the others to be solved against."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats, Singles
from icmkit.errors import InputError, quoted
from icmkit.holdem.cards import CLASS_NAMES
from icmkit.holdem.ranges import whole_classes
from icmkit.play.preflop.lines import Step, is_line, parse_line, written
from icmkit.play.preflop.tree import Point, Tree
from icmkit.play.table import seats_of
from icmkit.seats import seat_pairs


class Fixed(NamedTuple):
    """The hands that take the last action of the line."""

    line: tuple[Step, ...]
    weights: Floats


def as_fixed(fix: object, tree: Tree, shown: Sequence[Step]) -> list[Fixed]:
    """The lines' own sizes are added to the tree. A seat opens as it does in the `shown` line."""
    found = []
    for key, hands in seat_pairs(fix, "fix", '{"F F R": "20%"}'):
        names_line = isinstance(key, str) and key not in tree.table.names and is_line(key)
        line = parse_line(key, "fix") if names_line else _line_of_seats(key, tree, shown)
        if not line:
            raise InputError('fix has an empty line. Write it like "F F R=20%".', field="fix")
        tree.follow(line, "fix", add=True)
        found.append(Fixed(line, whole_classes(hands, field="fix")))
    return found


def _line_of_seats(key: object, tree: Tree, shown: Sequence[Step]) -> tuple[Step, ...]:
    """A seat alone opens the pot. With the seats ahead of it, it calls their all-in."""
    seats = seats_of(tree.table)
    seat, *ahead = (
        seats.find(one, "fix") for one in (key if isinstance(key, tuple) and key else [key])
    )
    line: list[Step] = []
    waiting = tree.root.state.waiting if tree.root.moves else ()
    is_walk = seat == len(seats.names) - 1 and not ahead and not tree.root.state.entered
    if is_walk or seat not in waiting or not all(one in waiting and one < seat for one in ahead):
        raise InputError(
            f'{seats.names[seat]} has no such decision. Give a line, like "F F R=20%".', field="fix"
        )
    for one in waiting[: waiting.index(seat)]:
        line.append(Step("fold" if one not in ahead else "all_in" if one == min(ahead) else "call"))
    if ahead:
        return (*line, Step("call"))
    own = shown[len(line) : len(line) + 1] if list(shown[: len(line)]) == line else ()
    return (*line, own[0] if own and own[0].kind == "raise" else Step("raise"))


def strategies(fixed: Sequence[Fixed], tree: Tree) -> dict[int, Singles]:
    """By node, as [action, hand]. Hands that are not named fold, or check where that is free."""
    found: dict[Point, Floats] = {}
    for line, weights in fixed:
        point, action = tree.follow(line, "fix")[-1]
        where = f"in {quoted(written(line))}, "
        if action == 0:
            raise InputError(
                f"{where}the last action is what all other hands do. Fix a call or a raise.",
                field="fix",
            )
        strategy = found.setdefault(point, np.zeros((len(point.moves), len(weights))))
        strategy[action] += weights
        if (over := strategy.sum(axis=0) > 1 + 1e-6).any():
            raise InputError(
                f"{where}{CLASS_NAMES[over.argmax()]} is fixed to another action too. "
                "Give each hand once, or weights that add up to at most 1.",
                field="fix",
            )
    for strategy in found.values():
        strategy[0] = np.maximum(1 - strategy.sum(axis=0), 0)
    return {point.index: strategy.astype(np.float32) for point, strategy in found.items()}
