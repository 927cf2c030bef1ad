"""The tree of betting that is solved, and finding a line in it."""

from collections.abc import Sequence
from math import isclose

from icmkit.core.errors import InputError, quoted
from icmkit.core.words import listed
from icmkit.solvers.raises.betting import Betting, Move, State
from icmkit.solvers.raises.lines import Step, written
from icmkit.solvers.table import Table

Line = Sequence[Step]


class Point:
    """A point in the betting. With no moves it is an ending, and with one there is no choice.

    The whole tree is far too large to hold, so a point's children are made when they are asked for.
    """

    def __init__(self, betting: Betting, state: State) -> None:
        self._betting, self.state = betting, state
        self.moves = betting.usual_moves(state) if state.waiting else []
        self._children: dict[Move, Point] = {}

    @property
    def seat(self) -> int:
        return self.state.waiting[0]

    def child(self, number: int) -> "Point":
        move = self.moves[number]
        if move not in self._children:
            self._children[move] = Point(self._betting, self._betting.after(self.state, move))
        return self._children[move]


class Tree:
    """The usual moves, and other legal ones: `added` has the line that ends with each of those."""

    def __init__(self, table: Table, betting: Betting) -> None:
        self.table, self.betting = table, betting
        self.root, self.added = Point(betting, betting.start()), list[str]()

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
                place = sum(other.kind == "fold" or other.to < move.to for other in point.moves)
                point.moves.insert(place, move)
                steps = [self.step_of(earlier.moves[number]) for earlier, number in path]
                self.added.append(written([*steps, self.step_of(move)]))
            path.append((point, point.moves.index(move)))
            point = point.child(path[-1][1])
        return path

    def answer_to_all_in(self, line: Line) -> Step:
        """The next seat's call of an all-in, or the all-in that stands for that call."""
        point, action = self.follow(line, "fix", add=True)[-1]
        can_call = any(move.kind == "call" for move in point.child(action).moves)
        return Step("call" if can_call else "all_in")

    def decision_at(self, line: Line) -> Point:
        path = self.follow(line)
        point = path[-1][0].child(path[-1][1]) if path else self.root
        if not point.moves:
            over = f"the betting is over after {quoted(self.written(line))}. Shorten the line."
            raise InputError(over if line else "nobody has a decision here.", field="line")
        return point

    def written(self, line: Line) -> str:
        """The line as text, with the size of each raise filled in."""
        return written(self.step_of(point.moves[action]) for point, action in self.follow(line))

    def _move(self, point: Point, step: Step, add: bool) -> Move | None:
        betting, state = self.betting, point.state
        if step.kind == "fold":
            return point.moves[0] if point.moves[0].kind == "fold" else None
        call, all_in = betting.call(state), betting.all_in(state)
        if step.kind == "call":
            # With only folds and all-ins, to call an all-in is to go all in.
            goes_all_in = betting.sizes.all_in_only and betting.faces_all_in(state)
            return all_in if goes_all_in and call not in point.moves else call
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
        choices = listed([str(self.step_of(other)) for other in point.moves], most=99, last="or")
        if move is not None:
            return f"{who} has only {choices} in this tree. Solve again with that line, to add it."
        if step.kind == "fold":
            return f"{who} can check, and so never folds. Give {choices}."
        if (step.to or 0) > (most := betting.stacks[point.seat] / betting.big_blind):
            return f"{who} has only {most:.4g} to bet: sizes are in big blinds. Give {choices}."
        if betting.call(state) is None or (step.kind == "raise" and not betting.has_room(state)):
            return f"{who} would be a fourth with chips behind, past the limit. Give {choices}."
        if step.kind == "raise" and betting.all_in(state):
            least = (state.level + state.last_raise) / betting.big_blind
            return f"{who} must raise to at least {least:g} big blinds."
        return f"{who} cannot raise. Give {choices}."
