"""Equilibrium play before the flop, for a whole table."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from icmkit.core.arrays import Numbers, Progress
from icmkit.core.checks import as_count, as_number
from icmkit.core.cores import one_thread
from icmkit.core.errors import InputError
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.result import completed
from icmkit.core.seats import Seat, seat_pairs
from icmkit.holdem.ranges import Range, range_notices
from icmkit.solvers.horizon import Asked
from icmkit.solvers.look_ahead.compared import Compared, compared
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Objective, as_objective, worth_now
from icmkit.solvers.raises.betting import Betting
from icmkit.solvers.raises.fixing import Fixed, as_fixed, strategies
from icmkit.solvers.raises.lines import parse_line
from icmkit.solvers.raises.node import PreflopNode, node_at
from icmkit.solvers.raises.opening import Solution
from icmkit.solvers.raises.sizes import (
    DEEPEST,
    FOUR_BET,
    OPEN,
    SB_OPEN,
    SHORTEST,
    THREE_BET,
    Sizes,
    as_limpers,
    as_multiples,
    as_opens,
)
from icmkit.solvers.raises.solving import Solved
from icmkit.solvers.raises.tree import Tree
from icmkit.solvers.seating import Seating
from icmkit.solvers.solving import effective_depth, not_converged
from icmkit.solvers.table import Table, as_table, is_named

Multiples: TypeAlias = float | Iterable[float]

TOLERANCE, _MAX_ITERATIONS = 2e-4, 1000


@dataclass(frozen=True)
class Preflop(Compared[Seating]):
    """`exploitability` is the most that one player could gain, as a share of the table's equity.

    It is for the ranges that are shown, and those that are `fixed` count as they are. `line` leads
    to the decision that it shows.
    """

    exploitability: float
    converged: bool
    iterations: int
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    fixed: tuple[str, ...]
    line: str

    def node(self, line: str = "", *, progress: Progress | None = None) -> PreflopNode:
        """The decision after these actions, such as "F F R". A rare one is solved only now."""
        scale = sum(self.equity_before) or 1.0
        return node_at(self._solution(), parse_line(line), scale, progress)

    def at(self, line: str, *, progress: Progress | None = None) -> Self:
        """The same solution, showing the decision after these actions."""
        node, moved = self.node(line, progress=progress), copy(self)
        by_icm = self.by_icm and self.by_icm.at(line, progress=progress)
        vars(moved).update(line=node.line, by_icm=by_icm)
        general = [notice for notice in self.notices if notice.field != "line"]
        return completed(moved, self.inputs, [*general, *node.notices])

    @property
    def has_decisions(self) -> bool:
        return bool(self._solution().tree.root.moves)

    def _solution(self) -> Solution:
        if "_solved" not in vars(self):
            raise InputError("this copy has only the totals. Use the result itself.")
        solution: Solution = vars(self)["_solved"]
        return solution


@one_thread()
def preflop(
    table: Table,
    *,
    prizes: Numbers | None = None,
    chip_ev: bool = False,
    look_ahead: Asked = None,
    line: str = "",
    open: Multiples = OPEN,
    sb_open: Multiples = SB_OPEN,
    three_bet: Multiples = THREE_BET,
    four_bet: Multiples = FOUR_BET,
    limpers: Seat | Iterable[Seat] | None = None,
    all_in_only: bool = False,
    fix: Mapping[Seat | tuple[Seat, ...], Range | str] | None = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = _MAX_ITERATIONS,
    cache: bool = False,
    progress: Progress | None = None,
) -> Preflop:
    """Each seat folds, limps, calls, raises or goes all in. At most three play a flop with chips.

    Give `prizes`, or `chip_ev=True` to play for chips. An action that `line` names is added to the
    tree. Opens are in big blinds, and re-raises are multiples of the bet; each may be a list.
    `limpers` are seats, "all" or "none". `fix` gives the hands that take a line's last action, like
    `{"F F R": "20%"}`, or that a seat opens with. The other hands fold or check. `look_ahead`
    values each ending by playing that many more hands of push/fold, or "auto". With `cache`,
    solutions are kept on disk.
    """
    table, objective = as_table(table), as_objective(prizes, bool(chip_ev))
    table = table if is_named(table) else table.replace(names=table.positions)
    tolerance = as_number(tolerance, field="tolerance")
    most_iterations = as_count(max_iterations, field="max_iterations")
    sizes = Sizes(
        as_opens(open, "open", table),
        as_opens(sb_open, "sb_open", table),
        as_multiples(three_bet, "three_bet", least=1.5),
        as_multiples(four_bet, "four_bet", least=1.5),
        as_limpers(limpers, table),
        bool(all_in_only),
    )
    ahead = looking_ahead(objective, table, look_ahead)
    tree, steps = Tree(table, Betting(table, sizes)), parse_line(line)
    tree.follow(steps, add=True)
    held = as_fixed(fix, tree, steps)
    if steps:
        tree.decision_at(steps)
    ranges = range_notices((hands for _, hands in seat_pairs(fix, "fix", "")), field="fix")

    def solved(objective: Objective) -> Preflop:
        seating, fixed = Seating(table, objective), strategies(held, tree)
        # The line plays a part only if it added a move, so that other lines find the same solve.
        key = (
            "preflop",
            seating.key,
            sizes.key,
            tuple(tree.added),
            tuple(held),
            tolerance,
            most_iterations,
        )
        solution = Solution(seating, tree, fixed, key if cache else None)
        found = _solve(solution, held, tolerance, most_iterations, progress)
        notices = [*found.inputs.standings.notices, *ranges, *found.notices]
        return completed(found, found.inputs, notices)

    result = compared(solved, objective, ahead, table)
    return result.at(line, progress=progress) if result.has_decisions else result


def _solve(
    solution: Solution,
    held: list[Fixed],
    tolerance: float,
    most_iterations: int,
    progress: Progress | None,
) -> Preflop:
    tree, seating = solution.tree, solution.seating
    solved = solution.solve_table(tolerance, most_iterations, progress)
    before = worth_now(seating.objective, tree.table)
    result = Preflop(
        exploitability=float(solved.exploitability),
        converged=bool(solved.exploitability <= tolerance),
        iterations=int(solved.iterations),
        equity_before=tuple(before.tolist()),
        equity_after=tuple((before + solved.payoffs * (before.sum() or 1.0)).tolist()),
        fixed=tuple(dict.fromkeys(tree.written(one.line) for one in held)),
        line="",
    )
    vars(result)["_solved"] = solution
    return completed(result, seating, _notices(result, solved, tree.table, tolerance))


def _notices(result: Preflop, solved: Solved, table: Table, tolerance: float) -> Iterator[Notice]:
    if not result.converged:
        yield not_converged(result.iterations, result.exploitability, tolerance)
    if len(solved.values) and np.ptp(solved.values) < 1e-9:
        yield Notice(
            "nothing_at_stake",
            "Every way to end this hand is worth the same, so the ranges mean nothing.",
            "prizes",
        )
    depth = effective_depth(table)
    words = f"Stacks are up to {show_chips(round(depth, 1))} big blinds effective."
    if depth > DEEPEST + 1:
        yield Notice(
            "stacks_too_deep",
            f"{words} The sizes and the model of the flop are built for up to {DEEPEST}.",
            "stacks",
        )
    elif depth < SHORTEST:
        yield Notice(
            "stacks_too_short",
            f"{words} This game is built for {SHORTEST} to {DEEPEST}. Below that, push/fold is "
            "nearly all the play, and its solver is more exact.",
            "stacks",
        )
