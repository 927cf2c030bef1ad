"""Equilibrium push/fold ranges for a whole table."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, cast

from icmkit.core.arrays import Floats, Numbers, Progress
from icmkit.core.cache import remembered
from icmkit.core.checks import as_count, as_number
from icmkit.core.cores import one_thread
from icmkit.core.errors import InputError
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.result import distinct
from icmkit.core.seats import Seat, Seats
from icmkit.holdem.ranges import Range
from icmkit.solvers.all_in_tree import SeatPath
from icmkit.solvers.fixed_ranges import FixedRange, FixKey, fixed_ranges, seats_in_key
from icmkit.solvers.horizon import Asked
from icmkit.solvers.look_ahead.compared import Compared, compared
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Objective, as_objective
from icmkit.solvers.pushfold.game import PushFoldGame
from icmkit.solvers.pushfold.node import Decisions, Node
from icmkit.solvers.pushfold.solving import (
    MAX_ITERATIONS,
    TOLERANCE,
    SolvedPaths,
    aim_for,
    table_solver,
)
from icmkit.solvers.pushfold.tree import PushFoldTree
from icmkit.solvers.seating import Seating
from icmkit.solvers.solving import DEEP_FOR_PUSH_FOLD, effective_depth, not_converged
from icmkit.solvers.table import Table, as_table, seats_of

__all__ = ["FixKey", "PushFold", "push_fold", "solve"]


@dataclass(frozen=True)
class PushFold(Compared[Seating]):
    """`exploitability` is the most that one player could gain, as a share of the table's equity.

    `nodes` has every decision against up to two all-ins, and those against more that matter at this
    table. `node` also works out any of the rest.
    """

    exploitability: float
    converged: bool
    iterations: int
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    nodes: tuple[Node, ...] = dataclasses.field(repr=False)
    _decisions: Decisions = dataclasses.field(repr=False, compare=False)

    def node(self, seat: Seat, facing: Seat | Iterable[Seat] = ()) -> Node:
        """The decision of `seat`, with those in `facing` all in ahead of it."""
        seats = seats_of(self.inputs.table)
        player = seats.find(seat, "seat")
        several = isinstance(facing, Iterable) and not isinstance(facing, str)
        pushers = cast(Iterable[Seat], facing if several else [facing])
        ahead = tuple(sorted(seats.find(pusher, "facing") for pusher in pushers))
        for node in self.nodes:
            if (node.seat, node.facing) == (player, ahead):
                return node
        if path := self._decisions.game.tree.path_of(player, ahead):
            return self._decisions.at(path)
        raise InputError(f"{_no_decision(seats, player, ahead)} Pick another.", field="seat")

    def including(self, nodes: Iterable[Node]) -> Self:
        """A copy whose `nodes` has these too, so that its JSON and tables do."""
        added = (node for node in nodes if node not in self.nodes)
        return dataclasses.replace(self, nodes=(*self.nodes, *added))


@one_thread()
def push_fold(
    table: Table,
    *,
    prizes: Numbers | None = None,
    chip_ev: bool = False,
    look_ahead: Asked = None,
    fix: Mapping[FixKey, Range | str] | None = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = MAX_ITERATIONS,
    progress: Progress | None = None,
    cache: bool = False,
) -> PushFold:
    """Each seat folds or goes all in, however many are all in already.

    Give `prizes`, or `chip_ev=True` to play for chips. `fix` holds ranges for the others to be
    solved against. Its keys are `seat` (first in), `(seat, pusher)`, `(seat, pusher, caller)` and
    so on. `(seat, "any")` is that seat against any one pusher. `look_ahead` values each ending by
    playing that many more hands, or "auto". With `cache`, solutions are kept on disk.
    """
    table, objective = as_table(table), as_objective(prizes, bool(chip_ev))
    tolerance = as_number(tolerance, field="tolerance")
    max_iterations = as_count(max_iterations, field="max_iterations")

    def solved(objective: Objective) -> PushFold:
        return solve(
            PushFoldGame(table, objective),
            fix=fix,
            tolerance=tolerance,
            max_iterations=max_iterations,
            progress=progress,
            cache=cache,
        )

    return compared(solved, objective, looking_ahead(objective, table, look_ahead), table)


def solve(
    game: PushFoldGame,
    *,
    fix: object = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = MAX_ITERATIONS,
    progress: Progress | None = None,
    cache: bool = False,
) -> PushFold:
    seating, ranges = game.seating, fixed_ranges(fix, '{(1, 0): "10%"}')
    fixed = _weights_by_path(game.tree, ranges)

    def work() -> SolvedPaths:
        solver = table_solver(game, fixed, progress=progress)
        found = solver.solve(aim_for(game, tolerance), max_iterations, progress)
        return solver.shown(found, tolerance)

    key = ("push/fold", seating.key, tuple(fixed.items()), tolerance, max_iterations)
    solved = SolvedPaths(**remembered(key, lambda: work()._asdict(), cache=cache))
    decisions = Decisions(game, solved, frozenset(fixed), tolerance, key if cache else None)
    notices = [
        *seating.standings.notices,
        *(notice for hands in ranges for notice in hands.notices),
        *_notices(solved, game.tree.table, tolerance),
    ]
    return PushFold(
        exploitability=float(solved.exploitability),
        converged=bool(solved.exploitability <= tolerance),
        iterations=int(solved.iterations),
        equity_before=tuple(game.before.tolist()),
        equity_after=tuple((game.before + solved.payoffs * game.scale).tolist()),
        nodes=decisions.shown,
        _decisions=decisions,
        inputs=seating,
        notices=distinct(notices),
    )


def _no_decision(seats: Seats, seat: int, facing: Sequence[int]) -> str:
    ahead = " and ".join(seats.names[pusher] for pusher in facing)
    return f"{seats.names[seat]} has no decision {f'facing {ahead}' if facing else 'first in'}."


def _weights_by_path(tree: PushFoldTree, ranges: Iterable[FixedRange]) -> dict[SeatPath, Floats]:
    """A range against a named pusher takes the place of the same seat's range against "any"."""
    seats, against_any, named = seats_of(tree.table), dict[SeatPath, Floats](), {}
    forced = tuple(tree.posted.all_in)
    for key, weights, _ in ranges:
        if isinstance(key, tuple) and key[1:] == ("any",):
            seat = seats.find(key[0], "fix")
            calls = (tree.path_of(seat, [*forced, pusher]) for pusher in tree.turns)
            if not (paths := [path for path in calls if path]):
                raise InputError(f"{seats.names[seat]} has no push to call.", field="fix")
            against_any |= dict.fromkeys(paths, weights)
            continue
        seat, facing = seats_in_key(key, seats)
        if (path := tree.path_of(seat, [*forced, *facing])) is None:
            cure = "Fix another." if facing else "For a call, name the pusher too."
            raise InputError(f"{_no_decision(seats, seat, facing)} {cure}", field="fix")
        named[path] = weights
    return against_any | named


def _notices(solved: SolvedPaths, table: Table, tolerance: float) -> Iterator[Notice]:
    if not solved.exploitability <= tolerance:
        yield not_converged(int(solved.iterations), float(solved.exploitability), tolerance)
    if (depth := effective_depth(table)) > DEEP_FOR_PUSH_FOLD:
        yield Notice(
            "stacks_too_deep",
            f"Stacks are up to {show_chips(round(depth, 1))} big blinds effective. These ranges "
            f"are for a game of folds and all-ins alone. Above about {DEEP_FOR_PUSH_FOLD}, smaller "
            "raises do better, and preflop solves those.",
            "stacks",
        )
