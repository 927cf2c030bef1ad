"""One decision of a solved tree."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from icmkit.core.arrays import Floats, Progress
from icmkit.core.errors import quoted
from icmkit.core.notices import Notice
from icmkit.core.result import Result, distinct
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES
from icmkit.holdem.ranges import Range, by_class, range_of
from icmkit.solvers.raises.lines import Kind, parse_line
from icmkit.solvers.raises.opening import SolvedDecision, SolvedTree
from icmkit.solvers.raises.tree import Line, Point, Tree
from icmkit.solvers.seating import Seating


@dataclass(frozen=True)
class PreflopAction:
    """An action. `to` is the player's whole bet after it, in big blinds, and 0 for a fold.

    `share` and `range` are of the hands that get to the decision. `frequency` is how often each
    hand takes it once there, and `gain` what it wins over folding, or over a free check.
    `line` leads on from here, to another decision unless it `ends` the betting.
    """

    kind: Kind
    to: float
    label: str
    line: str
    ends: bool
    share: float
    range: Range = dataclasses.field(repr=False)
    frequency: dict[str, float] = dataclasses.field(repr=False)
    gain: dict[str, float] = dataclasses.field(repr=False)


@dataclass(frozen=True)
class PreflopNode(Result[Seating]):
    """`seat` is to act after `line`, which comes up with chance `reach`, and holds `range`.

    `before` has each earlier action of the line, with its seat. Where no hand takes one of them,
    `assumed` has that seat with the range that it is taken to hold: the hands that come closest.
    """

    seat: int
    line: str
    reach: float
    fixed: bool
    actions: tuple[PreflopAction, ...]
    range: Range = dataclasses.field(repr=False)
    before: tuple[tuple[int, PreflopAction], ...] = dataclasses.field(repr=False)
    assumed: tuple[tuple[int, Range], ...] = dataclasses.field(repr=False)


def node_at(
    solution: SolvedTree, line: Line, scale: float, progress: Progress | None
) -> PreflopNode:
    """The decision after `line`. `scale` turns the solution's values into money."""
    tree = solution.tree
    point, path = tree.decision_at(line), tree.follow(line)
    *earlier, decision = solution.follow([*path, (point, 0)], progress)
    held = np.ones((len(tree.table.stacks), len(CLASS_NAMES)))
    steps, before, assumed = "", list[tuple[int, PreflopAction]](), set[int]()
    for (at, number), made in zip(path, earlier, strict=True):
        action = _actions(tree, at, made, steps, held[at.seat], scale)[number]
        before.append((at.seat, action))
        held[at.seat] *= made.strategy[number]
        if not held[at.seat].any():
            weights = made.ranges[number] / CLASS_SIZES
            held[at.seat] = weights / weights.max()
            assumed.add(at.seat)
        steps = action.line
    node = PreflopNode(
        seat=point.seat,
        line=steps,
        reach=0.0 if assumed else decision.reach,
        fixed=len(point.moves) > 1 and point in solution.fixed,
        actions=_actions(tree, point, decision, steps, held[point.seat], scale),
        range=_range(held[point.seat]),
        before=tuple(before),
        assumed=tuple((seat, _range(held[seat])) for seat in point.state.live if seat in assumed),
        inputs=solution.seating,
    )
    return dataclasses.replace(node, notices=distinct(_notices(solution, node, point, decision)))


def _actions(
    tree: Tree, point: Point, decision: SolvedDecision, line: str, held: Floats, scale: float
) -> tuple[PreflopAction, ...]:
    values = decision.values.astype(np.float64)
    strategy, gains = decision.strategy.astype(np.float64).round(6), (values - values[0]) * scale
    actions = []
    for number, (move, played, gain) in enumerate(zip(point.moves, strategy, gains, strict=True)):
        step = tree.step_of(move)
        actions.append(
            PreflopAction(
                kind=move.kind,
                to=0.0 if move.kind == "fold" else round(step.to or 0.0, 9),
                label=tree.betting.label(point.state, move),
                line=f"{line} {step}".strip(),
                ends=not point.child(number).moves,
                share=float((held * played) @ CLASS_SIZES / (held @ CLASS_SIZES)),
                range=_range(held * played),
                frequency=by_class(played),
                gain=by_class(gain),
            )
        )
    return tuple(actions)


def _notices(
    solution: SolvedTree, node: PreflopNode, point: Point, decision: SolvedDecision
) -> Iterator[Notice]:
    tree, names = solution.tree, solution.tree.table.names
    if not decision.is_settled:
        yield Notice(
            "not_converged",
            "This decision was solved by itself, and did not converge: a player could still gain "
            "over 1% of the pot against the ranges that follow it.",
            "line",
        )
    for seat, hands in node.assumed:
        action = next(made for actor, made in node.before if actor == seat and not made.share)
        example = "72o,32o" if action.kind == "fold" else "10%"
        is_fixed = tree.follow(parse_line(action.line))[-1][0] in solution.fixed
        which = "all hands that get there" if is_fixed else "the hands that come closest to it"
        yield Notice(
            "rare_line",
            f"{names[seat]} never plays “{action.label}” in {quoted(action.line)}. What follows is "
            f"solved for {which}: {hands}. To study another range, fix "
            f'it: "{action.line}={example}".',
            "line",
        )
    if tree.betting.call(point.state) is None:
        yield Notice(
            "cannot_call",
            f"Three are in with chips behind, which is the most that this game takes to a flop. So "
            f"{names[point.seat]} can only fold or go all in.",
            "line",
        )


def _range(weights: Floats) -> Range:
    return range_of(weights.round(2))
