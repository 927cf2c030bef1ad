"""Equilibrium play before the flop, for a whole table."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from icmkit.arrays import Numbers, Progress
from icmkit.checks import as_count, as_number
from icmkit.cores import one_thread
from icmkit.errors import InputError
from icmkit.holdem.ranges import Range, range_notices
from icmkit.money import show_chips, show_percent
from icmkit.notices import Notice
from icmkit.play.ahead.compared import Compared, compared
from icmkit.play.ahead.objective import looking_ahead
from icmkit.play.horizon import Asked
from icmkit.play.objective import Objective, as_objective
from icmkit.play.preflop import solver
from icmkit.play.preflop.betting import Betting
from icmkit.play.preflop.fixing import Fixed, as_fixed, strategies
from icmkit.play.preflop.game import Layout
from icmkit.play.preflop.lines import parse_line
from icmkit.play.preflop.node import PreflopNode, Strategy
from icmkit.play.preflop.sizes import (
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
from icmkit.play.preflop.tidying import CLEAR_BLINDS
from icmkit.play.preflop.tree import Tree
from icmkit.play.seating import Seating
from icmkit.play.solving import effective_depth, not_converged
from icmkit.play.table import Table, as_table, is_named
from icmkit.result import completed
from icmkit.seats import Seat, seat_pairs

Multiples: TypeAlias = float | Iterable[float]

TOLERANCE, _MAX_ITERATIONS = 2e-4, 2000
_CROWDED = 0.02  # the chance that a fourth player is shut out
_LEFT_OPEN = 0.005  # the exploitability of the tidied ranges
_CLEAR_TOLERANCES = 5  # a gain is clear from this many, if that is less than CLEAR_BLINDS


@dataclass(frozen=True)
class Preflop(Compared[Seating]):
    """`exploitability` is the most that one player could gain, as a share of the table's equity.

    The ranges shown are then tidied, and `tidied_exploitability` is the same figure for them.
    Ranges that are `fixed` count as they are. `line` leads to the decision that it shows.
    """

    exploitability: float
    tidied_exploitability: float
    converged: bool
    iterations: int
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    fixed: tuple[str, ...]
    line: str

    def node(self, line: str = "") -> PreflopNode:
        """The decision after these actions, such as "F F R"."""
        return self._strategy().decision(parse_line(line))

    def at(self, line: str) -> Self:
        """The same solution, showing the decision after these actions."""
        node, moved = self.node(line), copy(self)
        vars(moved).update(line=node.line, by_icm=self.by_icm and self.by_icm.at(line))
        general = [notice for notice in self.notices if notice.field != "line"]
        return completed(moved, self.inputs, [*general, *node.notices])

    @property
    def has_decisions(self) -> bool:
        return bool(self._strategy().tree.root.moves)

    def _strategy(self) -> Strategy:
        if "_solved" not in vars(self):
            raise InputError("this copy has only the totals. Use the result itself.")
        strategy: Strategy = vars(self)["_solved"]
        return strategy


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
    """Each seat folds, limps, calls, raises or goes all in, with up to three in a pot.

    Give `prizes`, or `chip_ev=True` to play for chips. An action that `line` names is added to the
    tree. Opens are in big blinds, and re-raises are multiples of the bet; each may be a list.
    `limpers` are seats, "all" or "none". `fix` gives the hands that take a line's last action, like
    `{"F F R": "20%"}`, or that a seat opens with. The other hands fold or check. `look_ahead`
    values each ending by playing that many more hands of push/fold, or "auto".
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
        found = _solve(tree, objective, held, tolerance, most_iterations, progress)
        notices = [*found.inputs.standings.notices, *ranges, *found.notices]
        return completed(found, found.inputs, notices)

    result = compared(solved, objective, ahead, table)
    return result.at(line) if result.has_decisions else result


def _solve(
    tree: Tree,
    objective: Objective,
    held: list[Fixed],
    tolerance: float,
    most_iterations: int,
    progress: Progress | None,
) -> Preflop:
    table, seating = tree.table, Seating(tree.table, objective)
    layout = Layout(tree, objective, progress)
    fixed = strategies(held, tree)
    solved = solver.solve(
        layout.game,
        fixed,
        tolerance=tolerance,
        clear=min(
            CLEAR_BLINDS * table.blinds[1] / sum(table.stacks), _CLEAR_TOLERANCES * tolerance
        ),
        most_iterations=most_iterations,
        progress=progress,
    )
    result = Preflop(
        exploitability=solved.exploitability,
        tidied_exploitability=solved.tidied_exploitability,
        converged=solved.exploitability <= tolerance,
        iterations=solved.iterations,
        equity_before=tuple(layout.before.tolist()),
        equity_after=tuple((layout.before + solved.payoffs * layout.scale).tolist()),
        fixed=tuple(dict.fromkeys(tree.written(one.line) for one in held)),
        line="",
    )
    vars(result)["_solved"] = strategy = Strategy(
        seating, tree, solved, layout.scale, frozenset(fixed)
    )
    return completed(result, seating, _notices(result, strategy, tolerance))


def _notices(result: Preflop, strategy: Strategy, tolerance: float) -> Iterator[Notice]:
    if not result.converged:
        yield not_converged(result.iterations, result.exploitability, tolerance)
    if result.has_decisions and np.ptp(strategy.solved.values) < 1e-9:
        yield Notice(
            "nothing_at_stake",
            "Every way to end this hand is worth the same, so the ranges mean nothing.",
            "prizes",
        )
    if (crowded := strategy.shut_out()) > _CROWDED:
        yield Notice(
            "fourth_player",
            f"On {show_percent(crowded)} of hands three are in, and this game shuts a fourth "
            "player out. The others gain by that, so the ranges and equities may be far off.",
            "stacks",
        )
    if result.tidied_exploitability > _LEFT_OPEN:
        yield Notice(
            "tidied_ranges",
            "The tidied ranges are much easier to exploit than the solution: by up to "
            f"{show_percent(result.tidied_exploitability)} of the table's equity. Take close hands "
            "and rare lines as a rough guide.",
        )
    depth = effective_depth(strategy.tree.table)
    words = f"Stacks are up to {show_chips(round(depth, 1))} big blinds effective."
    if depth > DEEPEST + 1:
        yield Notice(
            "stacks_too_deep",
            f"{words} Above {DEEPEST}, play after the flop matters more than this model can say, "
            "and these ranges are a rough guide.",
            "stacks",
        )
    elif depth < SHORTEST:
        yield Notice(
            "stacks_too_short",
            f"{words} This game is built for {SHORTEST} to {DEEPEST}. Below that, push/fold is "
            "nearly all the play, and its solver is more exact.",
            "stacks",
        )
