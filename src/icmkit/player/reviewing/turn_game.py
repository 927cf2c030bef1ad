"""The raise solver's game for one real turn, solved only as far as its verdict needs."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.holdem.cards import CLASS_NAMES, class_name
from icmkit.player.reviewing.turns import Turn
from icmkit.player.reviewing.weighing import TRIFLE
from icmkit.solvers.objective import Objective, untouched
from icmkit.solvers.pots import Posted, post, settle
from icmkit.solvers.raises.as_played import AsPlayed
from icmkit.solvers.raises.choices import Choices, choices_in, values_of
from icmkit.solvers.raises.margins import big_blind_worths, margins_of
from icmkit.solvers.raises.passes import Flow
from icmkit.solvers.raises.sizes import COMMITS
from icmkit.solvers.raises.subgame import Subgame
from icmkit.solvers.raises.tree import Point, Tree
from icmkit.solvers.table import Table

# The model of play after the flop may be off by this share of the pot, which is how far its fitted
# constants move a value. We keep that error between the two bounds, in big blinds.
_OF_THE_POT, _LEAST_ERROR, _MOST_ERROR = 0.04, 0.1, 0.5
# A call that ends the betting rests on that model only through the opponents' ranges.
_OF_AN_ALL_IN = 0.02
# The fewest iterations before a mistake's cost is trusted. The best hands' values can stand still
# for a while and then move again, so an early cost may only look steady.
_ITERATIONS_FOR_A_COST = 120
# A play that no hand makes looks too good just after polishing starts. So before the first of these
# iterations, only a wide lead over it is trusted. From the second on, any lead is taken as it is.
_ITERATIONS_FOR_A_LEAD = (75, 95)
# The iterations at which the game is sharpened. Polishing starts at the first of them.
_SHARPENED_AT = (45, 80)
_LEAST_FREQUENCY, _OF_THE_STAKES = 0.05, 0.005
# A move is rare if it has less than this share of the hands that make it or a move like it.
_RARE = 0.25
# If an all-in between two players is worth less than this many big blinds to each of the others,
# what follows a fold is not solved. Such an all-in comes in a small share of hands, so that is far
# inside the least error.
_BYSTANDERS_GAIN = 0.1


class FixedMoves(NamedTuple):
    """What a game takes as given about the first moves of the hand, and does not solve for.

    `ranges` says, for each of those moves, how often each hand makes it. `shoves` is passed on to
    `AsPlayed`, to make an all-in the only raise at the next move.
    """

    ranges: tuple[Singles, ...] = ()
    shoves: bool = False


class TurnGame:
    """The betting of a real hand up to the hero's turn, and all that could follow it.

    `point` is the hero's decision, and `made` is the index of the move that the hero made there.
    After `solve_to`, `gains` has each move's value over the first, which is a fold or a check.
    """

    def __init__(self, table: Table, objective: Objective, turn: Turn, known: FixedMoves) -> None:
        worths = big_blind_worths(table, objective)
        in_chips = objective.prizes is None or _is_like_chips(table, objective, worths)
        betting = AsPlayed(
            table, turn.moves, known=len(known.ranges), shoves=known.shoves, in_chips=in_chips
        )
        self.tree, self._known = Tree(table, betting), known
        self.steps = [self.tree.step_of(move) for move in turn.moves]
        self.path = self.tree.follow(self.steps)
        *self.before, (self.point, self.made) = self.path
        fixed = {
            point: {1: weights}
            for (point, number), weights in zip(self.path, known.ranges, strict=False)
            if number
        }
        on_the_way = [point for point, _ in self.before]
        self.game = Subgame(
            self.tree, objective, fixed, asked_about=[self.point], opened=on_the_way
        )
        self._scale = self.game.payoffs.scale
        self.hand = CLASS_NAMES.index(class_name(turn.cards))
        self._big_blind = float(worths[turn.seat])
        self.error = max(self._error_in_big_blinds() * self._big_blind, TRIFLE * self._scale)
        self.gains = np.full(len(self.point.moves), np.inf)

    def _error_in_big_blinds(self) -> float:
        """How far the flop model may be off, from the size of the pot if the hero calls."""
        betting, state = self.tree.betting, self.point.state
        call = betting.call(state)
        assert call
        called = betting.after(state, call)
        posted = betting.posted_at(called.bets)
        most = posted.max_commitment[self.point.seat]
        pot = sum(min(bet, most) for bet in posted.live) + sum(posted.dead)
        with_chips = [seat for seat in called.live if not betting.is_all_in(called, seat)]
        share = _OF_THE_POT if self.point.seat in with_chips and with_chips[1:] else _OF_AN_ALL_IN
        return min(max(share * pot / betting.big_blind, _LEAST_ERROR), _MOST_ERROR)

    def solve_to(self, iterations: int) -> bool:
        """Solve up to this many iterations, and return whether the verdict is now settled.

        We assume that further iterations move each cost by at most twice its change since the last
        call. The verdict is settled if the play is fine even then and its lead over the next best
        is known well enough, or if it is surely a mistake and its cost is steady.
        """
        game, made = self.game, self.made
        while game.solver.iterations < iterations:
            if game.solver.iterations in _SHARPENED_AT:
                game.sharpen(1 / len(_SHARPENED_AT))
            if game.solver.iterations == _SHARPENED_AT[0]:
                game.start_polishing(margins_of(game.layout, game.big_blinds))
            game.iterate()
        self.profile = game.solver.answer
        self.flow = game.solver.flow_of(self.profile)
        last, self.gains = self.gains, self.gains_in(self.flow)
        if not np.isfinite(last).all():
            return False
        costs, earlier = (np.delete(gains - gains[made], made) for gains in (self.gains, last))
        doubts = 2 * np.abs(costs - earlier)
        least, most = (costs - doubts).max(), (costs + doubts).max()
        # The report shows what a mistake cost, so that figure must be steady as well as the
        # verdict.
        is_steady = iterations >= _ITERATIONS_FOR_A_COST and most - least <= max(
            self.error, costs.max() / 5
        )
        if is_steady and least > self.error / 2:
            return True
        lead, early, late = -costs.max(), *_ITERATIONS_FOR_A_LEAD
        if iterations < early:
            return bool(-most > 2 * self.error)
        is_known = iterations >= late or abs(lead - self.error) > doubts[costs.argmax()] / 4
        return bool(most <= self.error and is_known)

    def gains_with(self, strategy: Singles) -> Floats:
        """The hero's gains if everyone plays this way. It overwrites `flow`."""
        profile = self.profile._replace(weights=strategy)
        if len(self.point.state.entered) > 2:  # the hero's own showdown is sampled
            self.game.deal(profile, 1, keep=0)
        return self.gains_in(self.game.solver.flow_of(profile))

    def gains_in(self, flow: Flow) -> Floats:
        values = self._values(self.point, flow)[:, self.hand]
        gains: Floats = (values - values[0]) * self._scale
        return gains

    def _values(self, point: Point, flow: Flow) -> Floats:
        return values_of(self.game.layout.shape, flow, self.rows_of(point), point.seat)

    def fix_rare_move(self) -> FixedMoves | None:
        """If an earlier move is one that the solver hardly makes, the `FixedMoves` for a new game.

        The solver's range for such a move says little about a real player's. So in the new game a
        call is made by all the hands that call or raise, and a raise by all that raise. An
        opponent's all-in is solved again as the only raise.

        It returns None if none of the moves before the hero's turn is rare.
        """
        flow = self.flow
        for at in range(len(self._known.ranges), len(self.before)):
            point, number = self.path[at]
            if not number:
                continue
            rows, kind = self.rows_of(point), point.moves[number].kind
            is_alike = [kind == "call" or move.kind != "call" for move in point.moves[1:]]
            alike = rows[1:][is_alike]
            # A raise that commits the player is an all-in by another name, and the solver shares
            # the hands between the two by chance.
            most = COMMITS * self.tree.betting.reach_of(point.state, point.seat)
            commits = kind == "raise" and point.moves[number].to > most and len(alike) > 1
            if commits or flow.share[rows[number]] < _RARE * flow.share[alike].sum():
                strategy = self.tidied()[0]
                ranges = tuple(
                    self.chances_of(strategy, earlier, made) for earlier, made in self.before[:at]
                )
                if kind == "all_in":
                    return FixedMoves(ranges, shoves=True)
                return FixedMoves((*ranges, strategy[alike].sum(axis=0).clip(0, 1)))
        return None

    def tidied(self) -> tuple[Singles, Singles]:
        """The strategy and each action's value.

        Actions that a hand takes very seldom are left out. So are those that clearly lose, but only
        at the hero's turn. The hero's gains are measured against the rest of the play as it is, and
        tidier ranges would not bear out the verdict.
        """
        layout, flow = self.game.layout, self.flow
        strategy = flow.strategy * (flow.strategy >= _LEAST_FREQUENCY)
        values = np.zeros_like(strategy)
        for choices in choices_in(layout.shape, flow):
            played = strategy[choices.rows]
            strategy[choices.rows] = played / np.maximum(played.sum(axis=1, keepdims=True), 1e-9)
            values[choices.rows] = choices.values
        node = layout.index[self.point]
        own = Choices(layout.shape, flow, np.array([node]))
        # We stop solving before every hand has settled, and the error that remains grows with the
        # stakes of a decision. So an action needs to lose by more where the stakes are high.
        by_stakes = _OF_THE_STAKES * own.losses.max(axis=(1, 2))
        margin = np.maximum(margins_of(layout, self.game.big_blinds)[node, own.actors], by_stakes)
        strategy[own.rows] = own.tidied(margin, _LEAST_FREQUENCY)
        return strategy, values

    def is_solved(self, point: Point) -> bool:
        """Whether the game has a choice there. If not, the player takes the first move."""
        return bool(point.moves) and point in self.game.layout.index

    def chances_of(self, strategy: Singles, point: Point, number: int) -> Singles:
        """How often each hand makes a move."""
        if not self.is_solved(point):
            return np.ones(len(CLASS_NAMES), np.float32)
        chances: Singles = strategy[self.rows_of(point)[number]]
        return chances

    def rows_of(self, point: Point) -> Ints:
        return self.game.layout.actions(point)


def _is_like_chips(table: Table, objective: Objective, big_blinds: Floats) -> bool:
    """Whether a player who folds can ignore the rest of the hand, as early in a large field.

    `big_blinds` is what one big blind is worth to each seat.
    """
    if objective.horizon:
        return False
    posted, seats = post(table), range(len(table.stacks))
    pairs, outcomes = list(permutations(seats, 2)), [untouched(table)]
    for winner, loser in pairs:
        live = [posted.max_commitment[seat] * (seat in (winner, loser)) for seat in seats]
        only_these = Posted([0.0] * len(seats), live, [0.0] * len(seats), posted.max_commitment)
        outcomes.append(settle(table, only_these, {winner: 0, loser: 1}, all_in=False))
    before, *after = objective.worth(table, outcomes)
    changes = np.abs(np.array(after) - before)
    np.put_along_axis(changes, np.array(pairs), 0, axis=1)
    return bool((changes <= _BYSTANDERS_GAIN * big_blinds).all())
