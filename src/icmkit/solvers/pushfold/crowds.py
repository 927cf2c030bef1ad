"""The decisions of a fourth and later player, and what they change for those who are in already.

Nine seats have 382 such decisions, and at most tables nearly all of them never come up. So paths
are opened only where their chance calls for it. Behind a path that is not open, everyone folds.

For a path S and a later seat j, let c be the chance that j calls, and D(S + j) the difference that
this makes to the showdown. Going through the seats from the last to the first,

    later(S) = c (D(S + j) + later(S + j)) + (1 - c) later(S)

and j gains D(S + j) + later(S + j), less what later(S) held for j before that step.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.holdem import preflop
from icmkit.solvers.all_in_tree import SeatPath
from icmkit.solvers.multiway.estimates import Estimates
from icmkit.solvers.pushfold.evaluation import PRIOR, TREMBLE, Later
from icmkit.solvers.pushfold.game import PushFoldGame

_PRIOR = PRIOR.astype(np.float32)


class CrowdValues(NamedTuple):
    """`gain` and `reach` are [sampled path, class]. The reach is given that its base is all in."""

    later: Later
    gain: Floats
    reach: Floats


class Crowds:
    """The decisions of a solve, with the sampled showdowns of the crowded ones.

    `paths` starts with the `given` ones, whose showdowns are valued elsewhere. The rest are
    sampled. The longest given path that a sampled one starts with is its `base`.

    `prefixes` and `views` are [sampled path, player in it]: the path at which that player went all
    in, and their view of the showdown. Shorter paths are padded with their last player.
    """

    def __init__(self, game: PushFoldGame, given: Iterable[SeatPath]) -> None:
        self.game, self.paths = game, list(given)
        self.given = len(self.paths)
        self.index = {path: number for number, path in enumerate(self.paths)}
        self.estimates, self.opened = Estimates(len(game.tree.turns)), set[SeatPath]()
        self._payoffs: dict[SeatPath, Floats] = {}
        pairs = preflop.heads_up().sum(axis=0)
        self._given_hand = (pairs / pairs.sum(axis=1, keepdims=True)).T.astype(np.float32)
        self._lay_out()

    def open(self, paths: Iterable[SeatPath]) -> bool:
        """Let the seats behind these paths call. It says whether that added any decision."""
        closed = [path for path in dict.fromkeys(paths) if path not in self.opened]
        self.opened.update(closed)
        behind = (longer for path in closed for longer in self.game.tree.behind(path))
        if not (new := [path for path in behind if path not in self.index]):
            return False
        self.index |= {path: number for number, path in enumerate(new, len(self.paths))}
        self.paths += new
        self.estimates.add(self.game.multiway_pots(new, self._payoffs))
        self._lay_out()
        return True

    def _lay_out(self) -> None:
        sampled, estimates = self.paths[self.given :], self.estimates
        self.has_choice = np.array([self.game.tree.has_choice(path) for path in self.paths])
        width = max(map(len, sampled), default=3)
        self.prefixes, self.views = np.zeros((2, len(sampled), width), np.int64)
        self.sizes = np.array([len(path) for path in sampled], np.int64)
        self.base, self._parents, self._seats = np.zeros((3, len(sampled)), np.int64)
        for row, (path, pot) in enumerate(zip(sampled, estimates.pots, strict=True)):
            players = [min(player, len(path) - 1) for player in range(width)]
            self.prefixes[row] = prefixes = [self.index[path[: at + 1]] for at in players]
            self.views[row] = [pot.seats.index(path[at]) for at in players]
            self.base[row] = max(number for number in prefixes if number < self.given)
            self._parents[row], self._seats[row] = self.index[path[:-1]], path[-1]
        self.views += estimates.first_view[:-1, None]
        self._is_ahead = np.arange(width) < self.sizes[:, None] - 1
        by_seat = (np.flatnonzero(self._seats == seat) for seat in self.game.tree.turns)
        self._in_turn: list[Ints] = [rows for rows in by_seat if len(rows)]

    def play(self, ranges: Floats) -> CrowdValues:
        """`ranges` is [path, class]: how often each hand goes all in."""
        count, width = self.prefixes.shape
        by_hand = np.zeros((len(self.paths), width, 169), np.float32)
        mean = np.zeros((len(self.paths), len(self.game.tree.turns)))
        gain, chance = np.empty((count, 169)), np.ones(count)
        if not count:
            return CrowdValues(Later(by_hand, mean), gain, gain)
        calls, calls_by_hand, hands = self._chances(ranges)
        values = self.estimates.values

        for rows in reversed(self._in_turn):
            own, parents, seat = rows + self.given, self._parents[rows], self._seats[rows[0]]
            called = values[self.views[rows]] + by_hand[own]
            last = called[np.arange(len(rows)), self.sizes[rows] - 1]
            gain[rows] = last - mean[parents, seat, None]
            folded = by_hand[parents]
            by_hand[parents] = folded + calls_by_hand[rows] * (called - folded)
            mean_called = self.estimates.means[rows] + mean[own]
            mean[parents] += calls[rows, None] * (mean_called - mean[parents])

        # The chance that just these seats are all in, with everyone since folding so far.
        still = np.ones(len(self.paths))
        for rows in self._in_turn:
            parents = self._parents[rows]
            chance[rows] = still[parents]
            still[rows + self.given] = chance[rows] * calls[rows]
            still[parents] *= np.maximum(1 - calls[rows], TREMBLE)
        return CrowdValues(Later(by_hand, mean), gain, chance[:, None] * hands)

    def _chances(self, ranges: Floats) -> tuple[Floats, Singles, Singles]:
        """The chances that each sampled path's last seat calls.

        Returns the chance of the call, that chance given each earlier player's hand, and the chance
        of each class that the caller may be dealt. Card removal is exact for each earlier player
        alone, and the effects of several are multiplied.
        """
        held = ranges * PRIOR
        held = (held / held.sum(axis=1, keepdims=True)).astype(np.float32)
        # How much likelier each class is than usual, beside a hand from the range. The last row is
        # for the places in a path that no earlier player fills.
        beside = np.vstack([held @ self._given_hand.T / _PRIOR, np.ones_like(_PRIOR)])
        earlier = beside[np.where(self._is_ahead, self.prefixes, -1)]
        hands = _PRIOR * earlier.prod(axis=1)
        hands /= hands.sum(axis=1, keepdims=True)
        calling = ranges[self.given :].astype(np.float32)
        calls = (hands * calling).sum(axis=1)
        beside_one = earlier @ (calling * _PRIOR)[..., None]
        scales = calls[:, None, None] / beside_one * self._is_ahead[..., None]
        by_hand = np.minimum(scales * (calling @ self._given_hand)[:, None], 1)
        return calls.astype(np.float64), by_hand, hands
