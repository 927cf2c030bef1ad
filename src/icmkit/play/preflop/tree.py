"""The tree of betting that is solved, and finding a line in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isclose

from icmkit import limits
from icmkit.errors import InputError, LimitError, quoted
from icmkit.play.preflop.betting import Betting, Move, State
from icmkit.play.preflop.lines import Step, written
from icmkit.play.table import Table
from icmkit.words import listed

Line = Sequence[Step]


@dataclass(slots=True, eq=False)
class Point:
    """A point in the betting. With no moves it is an ending, and with one there is no choice.

    `index` is its number in the solver's arrays, which it shares with the next if it has no choice.
    """

    state: State
    moves: list[Move] = field(default_factory=list)
    children: list["Point"] = field(default_factory=list)
    index: int = 0

    @property
    def seat(self) -> int:
        return self.state.waiting[0]

    @property
    def is_shut_out(self) -> bool:
        """The pot is full, so the player can only fold."""
        return len(self.moves) == 1 and self.moves[0].kind == "fold"


class Tree:
    """The usual moves, and any other legal ones along the lines that were added."""

    def __init__(self, table: Table, betting: Betting) -> None:
        self.table, self.betting, self._points = table, betting, 0
        self.root = self._grow(betting.start())

    def _grow(self, state: State) -> Point:
        self._points += 1
        if self._points > limits.TREE_POINTS:
            raise LimitError(
                f"the betting tree is past the limit of {limits.TREE_POINTS:,} points. "
                "Give fewer sizes or limpers."
            )
        if not state.waiting:
            return Point(state)
        moves, after = self.betting.usual_moves(state), self.betting.after
        return Point(state, moves, [self._grow(after(state, move)) for move in moves])

    def step_of(self, move: Move) -> Step:
        return Step(move.kind, move.to / self.betting.big_blind)

    def follow(
        self, line: Line, field: str = "line", *, add: bool = False
    ) -> list[tuple[Point, int]]:
        """Each point that the line passes, with the move that it takes there."""
        point, path = self.root, list[tuple[Point, int]]()
        for at, step in enumerate(line):
            if not point.moves:
                raise InputError(
                    f"the betting is over after {quoted(written(line[:at]))}. Shorten the {field}.",
                    field=field,
                )
            move = self._move(point, step, add)
            if move is None or not (add or move in point.moves):
                raise InputError(self._why_not(point, line[: at + 1], move), field=field)
            if move not in point.moves:
                place = sum(one.kind == "fold" or one.to < move.to for one in point.moves)
                point.moves.insert(place, move)
                point.children.insert(place, self._grow(self.betting.after(point.state, move)))
            path.append((point, point.moves.index(move)))
            point = point.children[path[-1][1]]
        return path

    def decision_at(self, line: Line) -> Point:
        path = self.follow(line)
        point = path[-1][0].children[path[-1][1]] if path else self.root
        if not point.moves:
            over = f"the betting is over after {quoted(self.written(line))}. Shorten the line."
            raise InputError(over if line else "nobody has a decision here.", field="line")
        return point

    def written(self, line: Line) -> str:
        """With each raise's size."""
        return written(self.step_of(point.moves[action]) for point, action in self.follow(line))

    def _move(self, point: Point, step: Step, add: bool) -> Move | None:
        betting, state = self.betting, point.state
        if step.kind == "fold":
            return point.moves[0] if point.moves[0].kind == "fold" else None
        call, all_in = betting.call(state), betting.all_in(state)
        if step.kind == "call":
            return call
        if step.kind == "all_in":
            # Where nobody could call a raise, all in is the call.
            most = betting.reach_of(state, point.seat)
            return all_in or (call if call and call.to >= most else None)
        raises = [move for move in point.moves if move.kind == "raise"]
        if step.to is None:
            return raises[0] if raises else all_in
        amount = step.to * betting.big_blind
        if amount > betting.stacks[point.seat] * (1 + 1e-6):
            return None
        known = (move for move in raises if isclose(move.to, amount, rel_tol=1e-6))
        return next(known, None) or betting.raise_to(state, amount)

    def _why_not(self, point: Point, line: Line, move: Move | None) -> str:
        state, step, betting = point.state, line[-1], self.betting
        who = f"in {quoted(written(line))}, {self.table.names[point.seat]}"
        choices = listed([str(self.step_of(one)) for one in point.moves], most=99, last="or")
        if move is not None:
            return f"{who} has only {choices} in this tree. Solve again with that line, to add it."
        if step.kind == "fold":
            return f"{who} can check, and so never folds. Give {choices}."
        if (step.to or 0) > (most := betting.stacks[point.seat] / betting.big_blind):
            return f"{who} has only {most:.4g} to bet: sizes are in big blinds. Give {choices}."
        if step.kind == "raise" and betting.all_in(state):
            least = (state.level + state.last_raise) / betting.big_blind
            return f"{who} must raise to at least {least:g} big blinds."
        if betting.call(state) is None:
            return f"{who} would be the fourth in the pot, past the limit. Give {choices}."
        return f"{who} cannot raise. Give {choices}."
