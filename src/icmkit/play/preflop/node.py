"""One decision of a solved tree."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from icmkit.arrays import Floats
from icmkit.errors import quoted
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES
from icmkit.holdem.ranges import Range, by_class, range_of
from icmkit.notices import Notice
from icmkit.play.preflop.lines import Kind
from icmkit.play.preflop.solver import Solved
from icmkit.play.preflop.tree import Line, Point, Tree
from icmkit.play.seating import Seating
from icmkit.result import Result, completed

_RARE, _RARE_LINE = 0.002, 1e-4  # of a player's hands, and of all deals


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

    `before` has each earlier action of the line, with its seat.
    """

    seat: int
    line: str
    reach: float
    fixed: bool
    actions: tuple[PreflopAction, ...]
    range: Range = dataclasses.field(repr=False)
    before: tuple[tuple[int, PreflopAction], ...] = dataclasses.field(repr=False)


@dataclass(frozen=True)
class Strategy:
    """A solved tree. `scale` turns its values into money."""

    seating: Seating
    tree: Tree
    solved: Solved
    scale: float
    fixed: frozenset[int]

    def decision(self, line: Line) -> PreflopNode:
        held = np.ones((len(self.tree.table.stacks), len(CLASS_NAMES)))
        point, steps, before = self.tree.decision_at(line), "", list[tuple[int, PreflopAction]]()
        for at, action in self.tree.follow(line):
            choice = self._choices(at, steps, held[at.seat])[action]
            before.append((at.seat, choice))
            held[at.seat] *= self._rows(at)[0][action]
            steps = choice.line
        decision = PreflopNode(
            seat=point.seat,
            line=steps,
            reach=float(self.solved.reach[point.index])
            if all(one.share for _, one in before)
            else 0.0,
            fixed=len(point.moves) > 1 and point.index in self.fixed,
            actions=self._choices(point, steps, held[point.seat]),
            range=_range(held[point.seat]),
            before=tuple(before),
        )
        return completed(decision, self.seating, self._notices(decision, point))

    def shut_out(self) -> float:
        """The chance that a hand comes to a player who can only fold."""

        def below(point: Point) -> float:
            if point.is_shut_out:
                return float(self.solved.reach[point.index])
            return sum(map(below, point.children))

        return below(self.tree.root)

    def _rows(self, point: Point) -> tuple[Floats, Floats]:
        """Frequencies and gains, as [action, hand]."""
        if len(point.moves) == 1:
            return np.ones((1, len(CLASS_NAMES))), np.zeros((1, len(CLASS_NAMES)))
        rows = [child.index for child in point.children]
        values = self.solved.values[rows].astype(np.float64)
        played = self.solved.strategy[rows].astype(np.float64).round(6)
        return played, (values - values[0]) * self.scale

    def _choices(self, point: Point, line: str, held: Floats) -> tuple[PreflopAction, ...]:
        # Where no hand gets here, every hand is shown.
        held = held if held.any() else np.ones_like(held)
        choices = []
        for move, child, played, gain in zip(
            point.moves, point.children, *self._rows(point), strict=True
        ):
            step = self.tree.step_of(move)
            choices.append(
                PreflopAction(
                    kind=move.kind,
                    to=0.0 if move.kind == "fold" else round(step.to or 0.0, 9),
                    label=self.tree.betting.label(point.state, move),
                    line=f"{line} {step}".strip(),
                    ends=not child.moves,
                    share=float((held * played) @ CLASS_SIZES / (held @ CLASS_SIZES)),
                    range=_range(held * played),
                    frequency=by_class(played),
                    gain=by_class(gain),
                )
            )
        return tuple(choices)

    def _notices(self, decision: PreflopNode, point: Point) -> Iterator[Notice]:
        names = self.tree.table.names
        if rare := next(((seat, one) for seat, one in decision.before if one.share < _RARE), None):
            seat, choice = rare
            yield Notice(
                "rare_line",
                f"{names[seat]} almost never plays “{choice.label}” in {quoted(choice.line)}, so "
                f'what follows is a rough guide. To study it, fix a range: "{choice.line}=10%".',
                "line",
            )
        elif decision.reach < _RARE_LINE:
            yield Notice(
                "rare_line",
                f"This line comes up less than once in {1 / _RARE_LINE:,.0f} hands, so the play "
                "here is a rough guide.",
                "line",
            )
        if point.is_shut_out or self.tree.betting.call(point.state) is None:
            yield Notice(
                "cannot_call",
                f"Three are in the pot already, so this game does not let {names[point.seat]} "
                "call. The best hands would play on.",
                "line",
            )


def _range(weights: Floats) -> Range:
    return range_of(weights.round(2))
