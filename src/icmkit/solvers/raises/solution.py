"""Equilibrium play before the flop, for a whole table."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias

import numpy as np

from icmkit.core.arrays import Numbers, Progress
from icmkit.core.checks import as_count, as_number
from icmkit.core.cores import one_thread
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.result import distinct
from icmkit.core.seats import Seat
from icmkit.holdem.ranges import Range
from icmkit.solvers.fixed_ranges import FixKey, fixed_ranges
from icmkit.solvers.horizon import Asked
from icmkit.solvers.look_ahead.compared import Compared, compared
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Objective, as_objective, worth_now
from icmkit.solvers.raises.betting import Betting
from icmkit.solvers.raises.fixing import fixed_lines, strategies
from icmkit.solvers.raises.lines import parse_line
from icmkit.solvers.raises.node import PreflopNode, node_at
from icmkit.solvers.raises.opening import SolvedTree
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
from icmkit.solvers.raises.solving import SolvedDecisions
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
    _solution: SolvedTree = field(repr=False, compare=False)

    def node(self, line: str = "", *, progress: Progress | None = None) -> PreflopNode:
        """The decision after these actions, such as "F F R". A rare one is solved only now."""
        scale = sum(self.equity_before) or 1.0
        return node_at(self._solution, parse_line(line), scale, progress)

    def at(self, line: str, *, progress: Progress | None = None) -> Self:
        """The same solution, showing the decision after these actions."""
        node = self.node(line, progress=progress)
        by_icm = self.by_icm and self.by_icm.at(line, progress=progress)
        general = [notice for notice in self.notices if notice.field != "line"]
        notices = distinct([*general, *node.notices])
        return replace(self, line=node.line, by_icm=by_icm, notices=notices)

    @property
    def has_decisions(self) -> bool:
        return bool(self._solution.tree.root.moves)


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
    fix: Mapping[FixKey, Range | str] | None = None,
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
    ranges = fixed_ranges(fix, '{"F F R": "20%"}')
    held = fixed_lines(ranges, tree, steps)
    if steps:
        tree.decision_at(steps)

    def solve(objective: Objective) -> Preflop:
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
        solution = SolvedTree(seating, tree, fixed, key if cache else None)
        solved = solution.solve_table(tolerance, most_iterations, progress)
        before = worth_now(objective, table)
        notices = [
            *seating.standings.notices,
            *(notice for hands in ranges for notice in hands.notices),
            *_notices(solved, table, tolerance),
        ]
        return Preflop(
            exploitability=float(solved.exploitability),
            converged=bool(solved.exploitability <= tolerance),
            iterations=int(solved.iterations),
            equity_before=tuple(before.tolist()),
            equity_after=tuple((before + solved.payoffs * (before.sum() or 1.0)).tolist()),
            fixed=tuple(dict.fromkeys(tree.written(action.line) for action in held)),
            line="",
            _solution=solution,
            inputs=seating,
            notices=distinct(notices),
        )

    result = compared(solve, objective, ahead, table)
    return result.at(line, progress=progress) if result.has_decisions else result


def _notices(solved: SolvedDecisions, table: Table, tolerance: float) -> Iterator[Notice]:
    if not solved.exploitability <= tolerance:
        yield not_converged(int(solved.iterations), float(solved.exploitability), tolerance)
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
