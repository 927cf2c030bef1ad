"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019). It knows no poker.

Even and odd players learn by turns. After `start_polishing`, the tree's decisions move on to
`polishing`, while the games at its endings go on as before. With over two players, or under ICM,
nothing guarantees convergence, so a caller stops it on the measured exploitability.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.solvers.raises.best_response import gains_from_responding
from icmkit.solvers.raises.choices import choices_in
from icmkit.solvers.raises.flop_play import LEARN, RESPOND, VALUE
from icmkit.solvers.raises.passes import (
    SLIP,
    Deck,
    Flow,
    Memory,
    Rates,
    Slips,
    TreeShape,
    ascend,
    descend,
    learn,
)
from icmkit.solvers.raises.polishing import THIN, Polish, Scales, caution_at, polish, polish_from

Spread: TypeAlias = Callable[..., Iterable[None]]

# Further modes for a part. To POLISH, its games learn, and give the values of their average play.
# To HOLD, they give the same values again, which saves most of the work of a step.
POLISH, HOLD = 3, 4
_STEPS = 3  # the steps of polishing in one iteration
# Most endings hardly ever come up. Those that are met less often than `_RARE` are valued only once
# in `_RARE_EVERY` iterations. That number is odd, so that it falls on the even and the odd players'
# turns alike.
_RARE, _RARE_EVERY = 2e-3, 5
_ABSENT = 1e-3  # a hand with less than this share of an inherited range counts as not in it


class Part(NamedTuple):
    """Some decisions, and what fills in the values of the endings below them."""

    nodes: Ints
    fill: Callable[[Flow, int, Rates], None]


class Game(NamedTuple):
    """The `branches` hang from the `trunk`, and do not depend on one another."""

    deck: Deck
    shape: TreeShape
    means: Floats  # of the endings whose payoffs are certain
    trunk: Part
    branches: Sequence[Part]
    starts: Mapping[int, Singles]  # by row: the ranges that the players have at the root
    fixed: Mapping[int, Singles]  # by row: the chances of the actions that are not free


class Profile(NamedTuple):
    """Everyone's play: `weights` in any scale, and the hands that slip into unused actions."""

    weights: Singles
    slips: Slips


def _rates(iteration: int) -> Rates:
    step = (iteration + 1) // 2
    kept = (step - 1) ** 1.5
    gains, losses, average = map(np.float32, (kept / (kept + 1), 0.5, ((step - 1) / step) ** 4))
    return Rates(gains, losses, average, iteration % 2, _RARE * (iteration % _RARE_EVERY != 1))


class Solver:
    """`spread` maps some work over the branches, perhaps on several threads."""

    def __init__(self, game: Game, spread: Spread = map) -> None:
        self.game, self._spread, self.iterations = game, spread, 0
        shape, deck = game.shape, game.deck
        size = (len(shape.actor), len(deck.prior))
        self.memory = Memory(*np.zeros((2, *size), np.float32))
        self.takers = np.zeros(size, np.float32)
        self._least = np.full(size[0], SLIP)
        self._inherited: tuple[Ints, Singles, Singles] | None = None
        self.polished = 0  # the iterations that were polishing
        self._polish: Polish | None = None
        for row, chances in game.fixed.items():
            self.memory.regrets[row] = self.memory.average[row] = chances
        strategy, ranges, clear = np.zeros((3, *size), np.float32)
        share, own, chance, reach = np.ones((4, size[0]))
        values = np.zeros((shape.rows.max(initial=0) + 1, size[1]), np.float32)
        self._flow = Flow(
            strategy, ranges, clear, share, own, chance, reach, values, game.means.copy()
        )
        for row, held in game.starts.items():
            ranges[row] = held
            clear[row] = 1 - deck.per_rank * (deck.cards @ held) @ deck.cards + deck.same * held

    def iterate(self) -> None:
        self.iterations += 1
        if self._polish:
            self.polished += 1
            for step in range(_STEPS):
                self._sweep(self.answer, HOLD if step else POLISH)
        else:
            self._sweep(Profile(self.memory.regrets, Slips(self.takers, self._least, True)), LEARN)
            if self._inherited:
                self.inherit(*self._inherited)

    def inherit(self, rows: Ints, strategy: Singles, takers: Singles) -> None:
        """Keep these actions at this strategy, with these ranges, until polishing starts."""
        self._inherited = rows, strategy, takers
        # A regret below zero keeps a hand from slipping into an action that it does not hold.
        is_absent = (takers < _ABSENT) & self.game.shape.free[rows, None]
        self.memory.regrets[rows] = np.where(strategy > 0, strategy, -is_absent.astype(np.float32))
        self.memory.average[rows], self.takers[rows] = strategy, takers

    def start_polishing(self, groups: Singles, scales: Scales) -> None:
        """Switch from regret minimisation to polishing. `Polish` describes the arguments."""
        shape, flow = self.game.shape, self.flow_of(self.answer)
        losses = np.zeros_like(flow.strategy)
        for choices in choices_in(shape, flow):
            losses[choices.rows] = choices.losses / scales.unit[choices.nodes, None, None]
        self._polish = polish_from(flow, losses, groups, scales)
        self.takers, self._least = self._polish.takers, np.full_like(self._least, THIN)

    @property
    def answer(self) -> Profile:
        """The best play so far: the average, or the latest once it is being polished."""
        weights = self._polish.weights if self._polish else self.memory.average
        return Profile(weights, Slips(self.takers, self._least, False))

    def gains_from_responding(self, profile: Profile) -> Floats:
        """What each seat could gain by its best response, as [node, seat].

        Afterwards, `flow` is that of the profile.
        """
        self._sweep(profile, RESPOND)
        best = self._flow.values.copy()
        return gains_from_responding(self.game.shape, self.flow_of(profile), best)

    def ranges_of(self, profile: Profile) -> Flow:
        """Like `flow_of`, but quicker, because it works out only the ranges and the chances."""
        game = self.game
        for part in (game.trunk, *game.branches):
            descend(part.nodes, game.shape, game.deck, *profile, self._flow)
        return self._flow

    def flow_of(self, profile: Profile) -> Flow:
        """What this play leads to. The next step overwrites it."""
        self._sweep(profile, VALUE)
        return self._flow

    @property
    def flow(self) -> Flow:
        """The flow that the last pass over the tree left behind."""
        return self._flow

    def _sweep(self, profile: Profile, mode: int) -> None:
        game, flow, shape = self.game, self._flow, self.game.shape
        trunk, branches = game.trunk, game.branches
        rates = _rates(self.iterations if mode in (LEARN, POLISH, HOLD) else 1)
        if mode == HOLD:
            rates = rates._replace(rare=_RARE)

        def finish(part: Part) -> None:
            part.fill(flow, mode, rates)
            ascend(part.nodes, shape, flow)
            if mode == LEARN:
                learn(part.nodes, shape, flow, self.memory, self.takers, rates)
            elif mode in (POLISH, HOLD) and self._polish:
                polish(part.nodes, shape, flow, self._polish, caution_at(self.polished))

        def whole(part: Part) -> None:
            descend(part.nodes, shape, game.deck, *profile, flow)
            finish(part)

        descend(trunk.nodes, shape, game.deck, *profile, flow)
        list(self._spread(whole, branches))
        finish(trunk)
