"""Equilibrium push/fold ranges for a whole table."""

import dataclasses
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from icmkit.arrays import Floats, Numbers, Progress
from icmkit.checks import as_count, as_index, as_ladder, as_number
from icmkit.cores import one_thread
from icmkit.errors import InputError, quoted
from icmkit.holdem.notation import class_weights, is_whole_classes
from icmkit.holdem.ranges import Range, by_class, combo_weights, range_of
from icmkit.money import show_chips, show_percent
from icmkit.play import regret
from icmkit.play.appraisal import PRIOR, Appraiser
from icmkit.play.pots import Settled
from icmkit.play.table import Table, as_table
from icmkit.play.tree import Tree, tree_of
from icmkit.play.worth import untouched, worth
from icmkit.words import counted

_DEEP_BIG_BLINDS = 20
_CROWDED = 0.01  # the chance that a fourth player would have wanted in


@dataclass(frozen=True)
class Node:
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
class PushFold:
    """`exploitability` is the most that one player could gain, as a share of the table's equity."""

    exploitability: float
    converged: bool
    iterations: int
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    nodes: tuple[Node, ...] = dataclasses.field(repr=False)
    warnings: tuple[str, ...] = ()

    def node(self, seat: int, facing: Iterable[int] = ()) -> Node:
        ahead = tuple(sorted(facing))
        for node in self.nodes:
            if (node.seat, node.facing) == (seat, ahead):
                return node
        raise InputError(f"seat {quoted(seat)} has no decision facing {list(ahead)}.", field="seat")


@one_thread()
def push_fold(
    table: Table,
    *,
    prizes: Numbers | None = None,
    chip_ev: bool = False,
    fix: Mapping[tuple[int, ...] | int, Range | str] | None = None,
    tolerance: float = 1e-5,
    max_iterations: int = 3000,
    progress: Progress | None = None,
) -> PushFold:
    """Each seat folds or goes all in, with up to three in a pot. Seats count from 0.

    Give `prizes`, or `chip_ev=True` to play for chips. `fix` holds ranges for the others to be
    solved against. Its keys are `seat` (first in), `(seat, pusher)` or `(seat, pusher, caller)`.
    """
    table = as_table(table)
    tree, tolerance = tree_of(table), as_number(tolerance, field="tolerance")
    most = as_count(max_iterations, field="max_iterations")
    payoffs = _payoffs(table, prizes, chip_ev, [untouched(table), *tree.endings()])
    before, scale = payoffs[0], payoffs[0].sum() or 1.0
    appraiser = Appraiser(tree, (payoffs[1:] - before) / scale)

    choices = np.array([tree.has_choice(path) for path in tree.paths])
    start = np.array([np.full(169, 0.25 / len(path) ** 2) for path in tree.paths])
    start[~choices] = 1
    free = choices.copy()
    for index, weights in _as_fixed(tree, fix).items():
        start[index], free[index] = weights, False
    game = regret.Game(appraiser, np.array([path[-1] for path in tree.paths]), start, free)
    # Heads-up is cheap, and is held against published charts hand by hand.
    aim = tolerance / 100 if len(table.stacks) == 2 else tolerance
    found = regret.solve(game, tolerance=aim, most_iterations=most, progress=progress)

    settled = found.settled(tolerance)
    nodes = tuple(
        Node(
            seat=path[-1],
            facing=tuple(sorted(path[:-1])),
            share=float(found.strategy[index] @ PRIOR),
            reach=float(found.appraisal.reach[index].sum()),
            fixed=not free[index],
            settled=bool(settled[index]),
            frequency=by_class(found.strategy[index]),
            gain=by_class(found.appraisal.gain[index] * scale),
        )
        for index, path in enumerate(tree.paths)
        if choices[index]
    )
    after = before + appraiser.play(found.strategy)[1] * scale
    return PushFold(
        exploitability=found.exploitability,
        converged=found.exploitability <= tolerance,
        iterations=found.iterations,
        equity_before=tuple(before.tolist()),
        equity_after=tuple(after.tolist()),
        nodes=nodes,
        warnings=tuple(_warnings(tree, found, tolerance)),
    )


def _payoffs(table: Table, prizes: object, chip_ev: bool, endings: list[Settled]) -> Floats:
    if (prizes is None) != bool(chip_ev):
        raise InputError(
            "give either prizes or chip EV, to say what is played for.", field="prizes"
        )
    if not chip_ev:
        return worth(table, as_ladder(prizes, players=table.players_left), endings)
    if table.bounty_pool:
        raise InputError(
            "bounties are money, and chip EV counts none. Give prizes.", field="bounties"
        )
    return np.array([ending.stacks for ending in endings])


def _as_fixed(tree: Tree, fix: object) -> dict[int, Floats]:
    if not isinstance(fix, Mapping | None):
        raise InputError(f'fix is {quoted(fix)}. Give ranges like {{(1, 0): "10%"}}.', field="fix")
    fixed, names = {}, tree.table.names
    for key, hands in (fix or {}).items():
        seats = key if isinstance(key, tuple) and key else (key,)
        seat, *facing = (as_index(one, players=len(names), field="fix") for one in seats)
        path = (*sorted({*facing, *tree.posted.all_in}, key=tree.turns.index), seat)
        if path not in tree.paths or not tree.has_choice(path):
            spot = f"facing {' and '.join(names[one] for one in facing)}" if facing else "first in"
            cure = "Fix another." if facing else "For a call, name the pusher too."
            raise InputError(f"{names[seat]} has no decision {spot}. {cure}", field="fix")
        weights = combo_weights(hands, field="fix")
        fixed[tree.paths.index(path)] = class_weights(weights)
        if not is_whole_classes(weights):
            raise InputError(
                f"the range {quoted(hands)} names suits. Give whole classes, like AKs or AKs:0.25.",
                field="fix",
            )
    return fixed


def _warnings(tree: Tree, found: regret.Solution, tolerance: float) -> Iterator[str]:
    table = tree.table
    if found.exploitability > tolerance:
        yield (
            f"It did not converge: after {found.iterations:,} iterations a player could still gain "
            f"{found.exploitability:.1e} of the table's equity, against {tolerance:.0e} asked for."
        )
    elif unsettled := int((~found.settled(tolerance)).sum()):
        yield (
            f"At {counted(unsettled, 'rare decision')} the range has not settled, and some hands "
            "are played against their gains."
        )
    if (depth := sorted(table.stacks)[-2] / table.blinds[1]) > _DEEP_BIG_BLINDS:
        yield (
            f"Stacks are up to {show_chips(round(depth, 1))} big blinds effective. Above about "
            f"{_DEEP_BIG_BLINDS}, smaller raises beat pushing, and these ranges are a rough guide."
        )
    plays = found.strategy @ PRIOR
    three_in = (found.appraisal.reach * found.strategy).sum(axis=1)
    overcalls = {path: plays[index] for index, path in enumerate(tree.paths) if len(path) == 3}
    crowded = 0.0
    for index, path in enumerate(tree.paths):
        if len(path) == 3:
            # Whoever would overcall the first two is taken to want in behind three as well.
            behind = tree.turns[tree.turns.index(path[2]) + 1 :]
            all_fold = math.prod(1 - overcalls[(*path[:2], seat)] for seat in behind)
            crowded += three_in[index] * (1 - all_fold)
    if crowded > _CROWDED:
        yield (
            "Stacks are so short that a fourth player would want in on up to "
            f"{show_percent(crowded)} of hands. This game stops at three, so the ranges may be off."
        )
