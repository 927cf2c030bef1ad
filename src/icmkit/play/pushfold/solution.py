"""Equilibrium push/fold ranges for a whole table."""

import dataclasses
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias, cast

import numpy as np

from icmkit.arrays import Floats, Numbers, Progress
from icmkit.checks import as_count, as_number
from icmkit.cores import one_thread
from icmkit.errors import InputError
from icmkit.holdem.ranges import (
    Range,
    by_class,
    range_notices,
    range_of,
    whole_classes,
)
from icmkit.money import show_chips, show_percent
from icmkit.notices import Notice
from icmkit.play.ahead.compared import Compared, compared
from icmkit.play.ahead.objective import looking_ahead
from icmkit.play.horizon import Asked
from icmkit.play.objective import Objective, as_objective
from icmkit.play.pushfold import regret
from icmkit.play.pushfold.evaluation import PRIOR
from icmkit.play.pushfold.game import PushFoldGame
from icmkit.play.pushfold.tree import Tree
from icmkit.play.seating import Seating
from icmkit.play.solving import DEEP_FOR_PUSH_FOLD, effective_depth, not_converged
from icmkit.play.table import Table, as_table, seats_of
from icmkit.result import Result, completed
from icmkit.seats import Seat, Seats, as_names, seat_pairs
from icmkit.words import counted

# A seat that is first in, or a seat with the one or two who are all in ahead of it.
FixKey: TypeAlias = Seat | tuple[Seat, ...]

TOLERANCE, _MAX_ITERATIONS = 1e-5, 3000
_CROWDED = 0.01  # the chance that a fourth player would have wanted in


@dataclass(frozen=True)
class Node(Result[Seating]):
    """One decision: `seat` goes all in or folds, with the seats in `facing` all in already.

    `gain` is the value of going all in less that of folding, for each class of hand. `reach` is how
    often the decision comes up, and `share` how many of the 1,326 hands go all in. It is
    `settled` if no hand's play loses over 50 times the tolerance, however rarely it comes up.
    """

    seat: int
    facing: tuple[int, ...]
    share: float
    reach: float
    fixed: bool
    settled: bool
    frequency: dict[str, float] = dataclasses.field(repr=False)
    gain: dict[str, float] = dataclasses.field(repr=False)

    @property
    def range(self) -> Range:
        """The hands played, with mixed ones to the nearest percent."""
        return range_of(np.round(list(self.frequency.values()), 2))


@dataclass(frozen=True)
class PushFold(Compared[Seating]):
    """`exploitability` is the most that one player could gain, as a share of the table's equity."""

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
        raise InputError(f"{_no_decision(seats, player, ahead)} Pick another.", field="seat")


@one_thread()
def push_fold(
    table: Table,
    *,
    prizes: Numbers | None = None,
    chip_ev: bool = False,
    look_ahead: Asked = None,
    fix: Mapping[FixKey, Range | str] | None = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = _MAX_ITERATIONS,
    cache: bool = False,
    progress: Progress | None = None,
) -> PushFold:
    """Each seat folds or goes all in, with up to three in a pot.

    Give `prizes`, or `chip_ev=True` to play for chips. `fix` holds ranges for the others to be
    solved against. Its keys are `seat` (first in), `(seat, pusher)` or `(seat, pusher, caller)`.
    `(seat, "any")` is that seat against any one pusher. `look_ahead` values each ending by playing
    that many more hands, or "auto".
    """
    table, objective = as_table(table), as_objective(prizes, bool(chip_ev))
    tolerance = as_number(tolerance, field="tolerance")
    max_iterations = as_count(max_iterations, field="max_iterations")

    def solved(objective: Objective) -> PushFold:
        game = PushFoldGame(table, objective, progress)
        return solve(
            game, fix=fix, tolerance=tolerance, max_iterations=max_iterations, progress=progress
        )

    return compared(solved, objective, looking_ahead(objective, table, look_ahead), table)


def solve(
    game: PushFoldGame,
    *,
    fix: object = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = _MAX_ITERATIONS,
    progress: Progress | None = None,
) -> PushFold:
    seating, tree, evaluator, choices = game.seating, game.tree, game.evaluator, game.choices
    start = np.array([np.full(169, 0.25 / len(path) ** 2) for path in tree.paths])
    start[~choices] = 1
    free = choices.copy()
    for index, weights in _as_fixed(tree, fix).items():
        start[index], free[index] = weights, False
    decisions = regret.Game(evaluator, np.array([path[-1] for path in tree.paths]), start, free)
    # Heads-up is cheap, and is held against published charts hand by hand.
    aim = tolerance / 100 if len(tree.turns) == 2 else tolerance
    found = regret.solve(
        decisions, tolerance=aim, most_iterations=max_iterations, progress=progress
    )

    settled = found.settled(tolerance)
    nodes = tuple(
        Node(
            seat=path[-1],
            facing=tuple(sorted(path[:-1])),
            share=float(found.strategy[index] @ PRIOR),
            reach=float(found.evaluation.reach[index].sum()),
            fixed=not free[index],
            settled=bool(settled[index]),
            frequency=by_class(found.strategy[index]),
            gain=by_class(found.evaluation.gain[index] * game.scale),
        )
        for index, path in enumerate(tree.paths)
        if choices[index]
    )
    after = game.before + evaluator.play(found.strategy)[1] * game.scale
    result = PushFold(
        exploitability=found.exploitability,
        converged=found.exploitability <= tolerance,
        iterations=found.iterations,
        equity_before=tuple(game.before.tolist()),
        equity_after=tuple(after.tolist()),
        nodes=tuple(completed(node, seating) for node in nodes),
    )
    fixed = range_notices((hands for _, hands in seat_pairs(fix, "fix", "")), field="fix")
    notices = [*seating.standings.notices, *fixed, *_notices(tree, found, tolerance)]
    return completed(result, seating, notices)


def _no_decision(seats: Seats, seat: int, facing: Sequence[int]) -> str:
    ahead = " and ".join(seats.names[one] for one in facing)
    return f"{seats.names[seat]} has no decision {f'facing {ahead}' if facing else 'first in'}."


def _as_fixed(tree: Tree, fix: object) -> dict[int, Floats]:
    """Class weights by the index of their path."""
    seats, against_any, named = seats_of(tree.table), dict[int, Floats](), {}
    for key, hands in seat_pairs(fix, "fix", '{(1, 0): "10%"}'):
        who, *ahead = key if isinstance(key, tuple) and key else (key,)
        seat, weights = seats.find(who, "fix"), whole_classes(hands, field="fix")
        if ahead == ["any"]:
            paths = [path for path in tree.paths if path[1:] == (seat,) and tree.has_choice(path)]
            if not paths:
                raise InputError(f"{seats.names[seat]} has no push to call.", field="fix")
            against_any |= {tree.paths.index(path): weights for path in paths}
            continue
        facing = [seats.find(one, "fix") for one in ahead]
        path = (*sorted({*facing, *tree.posted.all_in}, key=tree.turns.index), seat)
        if path not in tree.paths or not tree.has_choice(path):
            cure = "Fix another." if facing else "For a call, name the pusher too."
            raise InputError(f"{_no_decision(seats, seat, facing)} {cure}", field="fix")
        named[tree.paths.index(path)] = weights
    return against_any | named


def _notices(tree: Tree, found: regret.Solution, tolerance: float) -> Iterator[Notice]:
    table = tree.table
    if found.exploitability > tolerance:
        yield not_converged(found.iterations, found.exploitability, tolerance)
    elif unsettled := int((~found.settled(tolerance)).sum()):
        yield Notice(
            "not_settled",
            f"At {counted(unsettled, 'rare decision')} the range has not settled, and some hands "
            "are played against their gains.",
        )
    if (depth := effective_depth(table)) > DEEP_FOR_PUSH_FOLD:
        yield Notice(
            "stacks_too_deep",
            f"Stacks are up to {show_chips(round(depth, 1))} big blinds effective. Above about "
            f"{DEEP_FOR_PUSH_FOLD}, smaller raises beat pushing, and these ranges are a rough "
            "guide.",
            "stacks",
        )
    plays = found.strategy @ PRIOR
    three_in = (found.evaluation.reach * found.strategy).sum(axis=1)
    overcalls = {path: plays[index] for index, path in enumerate(tree.paths) if len(path) == 3}
    crowded = 0.0
    for index, path in enumerate(tree.paths):
        if len(path) == 3:
            # Whoever would overcall the first two is taken to want in behind three as well.
            behind = tree.turns[tree.turns.index(path[2]) + 1 :]
            all_fold = math.prod(1 - overcalls[(*path[:2], seat)] for seat in behind)
            crowded += three_in[index] * (1 - all_fold)
    if crowded > _CROWDED:
        yield Notice(
            "fourth_player",
            "Stacks are so short that a fourth player would want in on up to "
            f"{show_percent(crowded)} of hands. This game stops at three, so the ranges may be "
            "off.",
            "stacks",
        )
