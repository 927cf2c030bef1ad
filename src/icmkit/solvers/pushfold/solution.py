"""Equilibrium push/fold ranges for a whole table."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self, TypeAlias, cast

from icmkit.core.arrays import Floats, Numbers, Progress
from icmkit.core.cache import remembered
from icmkit.core.checks import as_count, as_number
from icmkit.core.cores import one_thread
from icmkit.core.errors import InputError
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.result import completed
from icmkit.core.seats import Seat, Seats, as_names, seat_pairs
from icmkit.holdem.ranges import (
    Range,
    range_notices,
    whole_classes,
)
from icmkit.solvers.horizon import Asked
from icmkit.solvers.look_ahead.compared import Compared, compared
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Objective, as_objective
from icmkit.solvers.pushfold.game import PushFoldGame
from icmkit.solvers.pushfold.node import Decisions, Node
from icmkit.solvers.pushfold.solving import MAX_ITERATIONS, TOLERANCE, Solved, aim_for, table_solver
from icmkit.solvers.pushfold.tree import Path, Tree
from icmkit.solvers.seating import Seating
from icmkit.solvers.solving import DEEP_FOR_PUSH_FOLD, effective_depth, not_converged
from icmkit.solvers.table import Table, as_table, seats_of

# A seat that is first in, or a seat with those who are all in ahead of it.
FixKey: TypeAlias = Seat | tuple[Seat, ...]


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
    warnings: tuple[str, ...] = ()

    def node(self, seat: Seat, facing: Seat | Iterable[Seat] = ()) -> Node:
        """The decision of `seat`, with those in `facing` all in ahead of it."""
        if hasattr(self, "inputs"):
            seats = seats_of(self.inputs.table)
        else:  # a copy by dataclasses.replace
            seats = Seats(as_names(None, len(self.equity_before)))
        player = seats.find(seat, "seat")
        several = isinstance(facing, Iterable) and not isinstance(facing, str)
        pushers = cast(Iterable[Seat], facing if several else [facing])
        ahead = tuple(sorted(seats.find(one, "facing") for one in pushers))
        for node in self.nodes:
            if (node.seat, node.facing) == (player, ahead):
                return node
        decisions: Decisions | None = vars(self).get("_decisions")
        if decisions and (path := decisions.game.tree.path_of(player, ahead)):
            return decisions.at(path)
        raise InputError(f"{_no_decision(seats, player, ahead)} Pick another.", field="seat")

    def including(self, nodes: Iterable[Node]) -> Self:
        """A copy whose `nodes` has these too, so that its JSON and tables do."""
        wider = copy(self)
        vars(wider)["nodes"] = (*self.nodes, *(node for node in nodes if node not in self.nodes))
        return wider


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
    seating, tree, fixed = game.seating, game.tree, _as_fixed(game.tree, fix)

    def work() -> Solved:
        solver = table_solver(game, fixed, progress=progress)
        found = solver.solve(aim_for(game, tolerance), max_iterations, progress)
        return solver.shown(found, tolerance)

    key = ("push/fold", seating.key, tuple(fixed.items()), tolerance, max_iterations)
    solved = Solved(**remembered(key, lambda: work()._asdict(), cache=cache))
    decisions = Decisions(game, solved, frozenset(fixed), tolerance, key if cache else None)
    result = PushFold(
        exploitability=float(solved.exploitability),
        converged=bool(solved.exploitability <= tolerance),
        iterations=int(solved.iterations),
        equity_before=tuple(game.before.tolist()),
        equity_after=tuple((game.before + solved.payoffs * game.scale).tolist()),
        nodes=decisions.shown,
    )
    vars(result)["_decisions"] = decisions
    ranges = range_notices((hands for _, hands in seat_pairs(fix, "fix", "")), field="fix")
    notices = [*seating.standings.notices, *ranges, *_notices(result, tree.table, tolerance)]
    return completed(result, seating, notices)


def _no_decision(seats: Seats, seat: int, facing: Sequence[int]) -> str:
    ahead = " and ".join(seats.names[one] for one in facing)
    return f"{seats.names[seat]} has no decision {f'facing {ahead}' if facing else 'first in'}."


def _as_fixed(tree: Tree, fix: object) -> dict[Path, Floats]:
    """Class weights by path."""
    seats, against_any, named = seats_of(tree.table), dict[Path, Floats](), {}
    forced = tuple(tree.posted.all_in)
    for key, hands in seat_pairs(fix, "fix", '{(1, 0): "10%"}'):
        who, *ahead = key if isinstance(key, tuple) and key else (key,)
        seat, weights = seats.find(who, "fix"), whole_classes(hands, field="fix")
        if ahead == ["any"]:
            calls = (tree.path_of(seat, [*forced, pusher]) for pusher in tree.turns)
            if not (paths := [path for path in calls if path]):
                raise InputError(f"{seats.names[seat]} has no push to call.", field="fix")
            against_any |= dict.fromkeys(paths, weights)
            continue
        facing = [seats.find(other, "fix") for other in ahead]
        if (path := tree.path_of(seat, [*forced, *facing])) is None:
            cure = "Fix another." if facing else "For a call, name the pusher too."
            raise InputError(f"{_no_decision(seats, seat, facing)} {cure}", field="fix")
        named[path] = weights
    return against_any | named


def _notices(result: PushFold, table: Table, tolerance: float) -> Iterator[Notice]:
    if not result.converged:
        yield not_converged(result.iterations, result.exploitability, tolerance)
    if (depth := effective_depth(table)) > DEEP_FOR_PUSH_FOLD:
        yield Notice(
            "stacks_too_deep",
            f"Stacks are up to {show_chips(round(depth, 1))} big blinds effective. These ranges "
            f"are for a game of folds and all-ins alone. Above about {DEEP_FOR_PUSH_FOLD}, smaller "
            "raises do better, and preflop solves those.",
            "stacks",
        )
