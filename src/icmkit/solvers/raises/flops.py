"""What playing a flop out adds to checking it down.

A pot that sees a flop is first valued as a showdown, from the exact tables. We then solve a small
model of the later betting (`flop_game`), and add the difference between playing it out and checking
it down in that model. Because only the difference is used, the model's errors shrink as the stacks
get shorter, and it moves money between the seats without creating any.
"""

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.buckets import BUCKETS, buckets
from icmkit.solvers.raises import flop_play
from icmkit.solvers.raises.bucket_rows import zero_rows
from icmkit.solvers.raises.endings import Pots
from icmkit.solvers.raises.flop_game import flop_game
from icmkit.solvers.raises.passes import LEAST, STRAY, Flow, Memory, Rates

# These two are fitted to published solutions: see docs/flop-model.md. Heads-up, the player who acts
# first does worse in our model than in those solutions, and gets this share of the pot to make up
# for it.
OUT_OF_POSITION_LIMPED, OUT_OF_POSITION_RAISED = 0.01, 0.02


class Flops:
    """Adds the effect of later betting to the values that a showdown has filled in."""

    def __init__(self, pots: Pots, raisers: Ints, depths: Floats, *, textured: bool) -> None:
        """`raisers` are the players who raised last, or -1. `depths` are stacks over pots."""
        count, players = pots.seats.shape
        self._pots, self._own, self._buckets = pots, pots.own_payoffs(), buckets(textured=textured)
        self._game, table = flop_game(players)[0], self._buckets
        self._matrices = flop_play.matrices_of(table)
        self._given_texture = table.on_flop / table.textures.repeat(BUCKETS)
        self._shape = count, players, len(table.textures), BUCKETS
        rows = count * len(table.textures) * len(self._game.kind)
        self._gains = np.zeros(self._shape, np.float32)
        self._chances = np.zeros((count, len(table.textures), pots.payoffs.shape[1]), np.float32)
        self.memory = Memory(zero_rows(rows), zero_rows(rows))
        # The first endings are each player's win with no bet.
        self._shift = np.zeros((count, pots.payoffs.shape[1]), np.float32)
        if players == 2:
            share = np.where(raisers >= 0, OUT_OF_POSITION_RAISED, OUT_OF_POSITION_LIMPED)
            # With less than a pot left to bet, position matters less.
            self._shift[:, :2] = np.outer(share * np.minimum(depths, 1), [1, -1])
        self._bonus = (self._shift[:, None] @ self._own)[:, 0, :, None]

    def fill(self, flow: Flow, mode: int, rates: Rates) -> None:
        pots, table = self._pots, self._buckets
        ranges = (flow.ranges[pots.ranges.ravel()] @ self._given_texture).reshape(self._shape)
        own = flow.own[pots.ranges] + STRAY
        weights = np.maximum(np.stack([pots.met(flow), own], axis=2), LEAST)
        gains, chances = self._gains, self._chances
        flop_play.play(
            self._game, self._matrices, ranges, self._own, weights.astype(np.float32),
            self.memory, rates, mode, gains, chances,
        )  # fmt: skip
        by_hand = gains.reshape(pots.rows.size, -1) @ table.on_flop.T
        moved = table.textures @ chances + self._shift
        self._by_hand = by_hand.reshape(*pots.rows.shape, -1) + self._bonus
        self._by_seat = (moved[:, None] @ pots.payoffs)[:, 0]
        self.add_to(flow)

    def add_to(self, flow: Flow) -> None:
        """Add what the play gave when it was last filled in."""
        flow.values[self._pots.rows] += self._by_hand
        flow.means[self._pots.nodes] += self._by_seat
