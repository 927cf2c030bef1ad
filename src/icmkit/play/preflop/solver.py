"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019). It knows no poker.

Even and odd players learn by turns. With over two players, or under ICM, nothing guarantees
convergence. So it stops on the measured exploitability.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats, Ints, Progress, Singles
from icmkit.cores import core_count
from icmkit.play.preflop.best_response import gains_from_responding
from icmkit.play.preflop.flop_play import LEARN, RESPOND, VALUE
from icmkit.play.preflop.passes import Deck, Flow, Memory, Rates, Shape, ascend, descend, learn
from icmkit.play.preflop.tidying import tidied

_FIRST_CHECK = 80
# Most endings hardly ever come up. They are valued at every so many iterations: an odd number, so
# that both turns get their share.
_RARE, _RARE_EVERY = 2e-3, 5
# The untidied strategy stays this faintly behind the tidy one. So after an action that no hand
# takes, the others still face the hands that came closest to taking it.
FAINT = np.float32(1e-6)


class Part(NamedTuple):
    """Some decisions, and what fills in the values of the endings below them."""

    nodes: Ints
    fill: Callable[[Flow, int, Rates], None]


class Game(NamedTuple):
    """The `branches` hang from the `trunk`, and do not depend on one another."""

    deck: Deck
    shape: Shape
    means: Floats  # of the endings whose payoffs are certain
    trunk: Part
    branches: Sequence[Part]


class Solved(NamedTuple):
    """Rows belong to the action that leads to the node of that number.

    `strategy` and `reach` are tidied, and the other figures are of the strategy before that.
    """

    strategy: Singles
    reach: Floats
    values: Singles  # of the action to each of its player's hands
    payoffs: Floats  # by seat
    exploitability: float
    tidied_exploitability: float
    iterations: int


def solve(
    game: Game,
    fixed: Mapping[int, Singles],
    *,
    tolerance: float,
    clear: float,
    most_iterations: int,
    progress: Progress | None = None,
) -> Solved:
    """`fixed` has a strategy, as [action, hand], for some nodes. `clear` is for `tidied`."""
    with ThreadPoolExecutor(core_count()) as pool:
        solver, check = Solver(game, fixed, pool.map), min(_FIRST_CHECK, most_iterations)
        expected = min(3 * _FIRST_CHECK, most_iterations)
        while True:
            while solver.iterations < check:
                solver.iterate()
                if progress:
                    progress(solver.iterations, expected)
            gain = solver.exploitability(solver.average)
            if gain <= tolerance or check == most_iterations:
                return solver.solved(gain, clear)
            # Exploitability falls about as the square of the iterations.
            factor = max((gain / max(tolerance, 1e-30)) ** 0.5, 1.08)
            expected = min(int(check * factor) + 2, most_iterations)
            check = min(expected, int(1.25 * check))


def _rates(iteration: int) -> Rates:
    step = (iteration + 1) // 2
    kept = (step - 1) ** 1.5
    gains, losses, average = map(np.float32, (kept / (kept + 1), 0.5, ((step - 1) / step) ** 4))
    return Rates(gains, losses, average, iteration % 2, _RARE * (iteration % _RARE_EVERY != 1))


class Solver:
    """`spread` maps some work over the branches, perhaps on several threads."""

    def __init__(
        self, game: Game, fixed: Mapping[int, Singles], spread: Callable[..., Iterable[None]] = map
    ) -> None:
        self._spread, self.iterations = spread, 0
        shape, deck = game.shape._replace(free=game.shape.free.copy()), game.deck
        self._game, size = game._replace(shape=shape), (len(shape.actor), len(deck.prior))
        self._memory = Memory(*np.zeros((2, *size), np.float32))
        for node, strategy in fixed.items():
            shape.free[node] = False
            rows = slice(shape.first[node], shape.first[node] + len(strategy))
            self._memory.regrets[rows] = self._memory.average[rows] = strategy
        strategy, ranges, clear = np.zeros((3, *size), np.float32)
        share, own, chance, reach = np.ones((4, size[0]))
        values = np.zeros((shape.rows.max(initial=0) + 1, size[1]), np.float32)
        self._flow = Flow(
            strategy, ranges, clear, share, own, chance, reach, values, game.means.copy()
        )

        ranges[0] = deck.prior
        clear[0] = (
            1 - deck.per_rank * (deck.cards @ deck.prior) @ deck.cards + deck.same * deck.prior
        )

    def iterate(self) -> None:
        self.iterations += 1
        self._sweep(self._memory.regrets, LEARN)

    @property
    def shape(self) -> Shape:
        """With the fixed nodes marked."""
        return self._game.shape

    @property
    def average(self) -> Singles:
        return self._memory.average

    def exploitability(self, weights: Singles) -> float:
        """It leaves the flow as that of these strategies."""
        self._sweep(weights, RESPOND)
        best = self._flow.values.copy()
        self._sweep(weights, VALUE)
        gains = gains_from_responding(self._game.shape, self._game.deck.prior, self._flow, best)
        return max(float(gains.max()), 0.0)

    def flow_of(self, weights: Singles) -> Flow:
        """What these strategies lead to. The next step overwrites it."""
        self._sweep(weights, VALUE)
        return self._flow

    def solved(self, gain: float, clear: float) -> Solved:
        """The flow must be that of the average, whose exploitability is `gain`."""
        flow = self._flow
        (strategy, values), payoffs = tidied(self._game.shape, flow, clear), flow.means[0].copy()
        tidied_gain = self.exploitability(strategy + FAINT * flow.strategy)
        return Solved(strategy, flow.reach, values, payoffs, gain, tidied_gain, self.iterations)

    def _sweep(self, weights: Singles, mode: int) -> None:
        (deck, shape, _, trunk, branches), flow = self._game, self._flow
        rates = _rates(self.iterations if mode == LEARN else 1)

        def finish(part: Part) -> None:
            part.fill(flow, mode, rates)
            ascend(part.nodes, shape, flow)
            if mode == LEARN:
                learn(part.nodes, shape, flow, self._memory, rates)

        def whole(part: Part) -> None:
            descend(part.nodes, shape, deck, weights, flow)
            finish(part)

        descend(trunk.nodes, shape, deck, weights, flow)
        list(self._spread(whole, branches))
        finish(trunk)
