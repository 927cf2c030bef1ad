"""How many deals each multiway pot of a push/fold game gets."""

from collections.abc import Collection

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.holdem.deals import BATCH
from icmkit.solvers.all_in_tree import SeatPath
from icmkit.solvers.pushfold.crowds import Crowds
from icmkit.solvers.pushfold.evaluation import PRIOR, ranges_of
from icmkit.solvers.pushfold.regret import Evaluation
from icmkit.solvers.solving import margin_in_big_blinds

# The deals for each decision that is shown: in each round while the ranges settle, and then in the
# first full round, which finds the hands that are close.
FOLLOWING_DEALS, FIRST_DEALS = 400, 1600
# The most deals for a whole solve, and for one decision. A rare decision has a lower limit, but
# never below `_LEAST_LIMIT`.
_MOST_IN_ALL, _MOST_EACH, _LEAST_LIMIT = 1_600_000, 400_000, 5_000
_FOR_CERTAIN = 3e6  # a decision's limit is this times its chance, between those bounds
_AIM = 4  # We aim for a decision's margin to be this many standard errors.
_CLOSE = 2.5  # A hand is close if its gain is within this many standard errors of zero.
# The noise in what a later caller changes, relative to that in the showdown itself.
_LATER_CALLER_NOISE = 0.7
# The shares of the usual deals that go to a decision that is not shown, and to a pot's means.
_UNSHOWN_SHARE, _MEAN_SHARE = 0.3, 0.15
# For the table's equities, a pot gets this many deals times its chance of coming up.
_FOR_EQUITY = 250_000
_MANY_CLOSE = 3  # With this many close classes of hand, a decision gets all of its deals.


class Dealer:
    """Shares out the deals for one strategy. Arrays are [sampled path, player in it].

    `once_in` is the chance that the whole path goes all in, given that this player has. It is zero
    if the player's decision is not shown. `importance` is the largest of those for each path.
    """

    def __init__(
        self, crowds: Crowds, shown: Collection[SeatPath], strategy: Floats, evaluation: Evaluation
    ) -> None:
        self._crowds, self._evaluation, self._ranges = crowds, evaluation, ranges_of(strategy)
        all_in = np.maximum((evaluation.reach * self._ranges).sum(axis=1), 1e-300)
        is_shown = np.array([path in shown for path in crowds.paths])
        places, last = np.arange(crowds.prefixes.shape[1]), crowds.sizes[:, None] - 1
        self._is_last, self._is_player = places == last, places <= last
        self._all_in = all_in[crowds.given :]
        once_in = np.minimum(self._all_in[:, None] / all_in[crowds.prefixes], 1)
        self.once_in = once_in * is_shown[crowds.prefixes] * self._is_player
        self.importance = self.once_in.max(axis=1)

    def deal_evenly(self, deals: int, *, keep: float) -> None:
        """Give each shown decision this many deals, and each pot behind it its share of them."""
        least: Floats = float(BATCH) * (
            (deals > FOLLOWING_DEALS) | (self._crowds.estimates.pot_deals == 0)
        )
        # What a later caller changes varies less than a showdown does, and needs fewer deals.
        by_player = deals * self.once_in * np.where(self._is_last, 1, 0.5)
        self._deal(by_player, deals, least, np.zeros(1), keep)

    def needed(self) -> Floats:
        """How many deals each view needs, for the shown gains to be well within their margins.

        A decision with no close hands needs few. If the total is too large, the decisions that come
        up least are cut first.
        """
        crowds, (gain, reach) = self._crowds, self._evaluation
        # Roughly the standard deviation that each pot adds to its player's gain.
        noise = self.once_in * crowds.estimates.deviations()[crowds.views]
        noise *= (
            np.where(self._is_last, 1, _LATER_CALLER_NOISE) * crowds.has_choice[crowds.prefixes]
        )
        dealt = crowds.estimates.view_deals[crowds.views] + 1
        total_noise, variances = (self._by_decision(part) for part in (noise, noise**2 / dealt))
        close = np.count_nonzero(np.abs(gain) < _CLOSE * np.sqrt(variances)[:, None], axis=1)
        wanted = (total_noise * _AIM / self._margins()) ** 2
        wanted *= np.clip(close / _MANY_CLOSE, 0.1, 1)
        for_certain, chances = _FOR_CERTAIN, reach.sum(axis=1)
        while True:
            limits = np.clip(for_certain * chances, _LEAST_LIMIT, _MOST_EACH)
            deals = np.minimum(wanted, limits)
            if deals.sum() <= _MOST_IN_ALL or limits.max() <= _LEAST_LIMIT:
                break
            for_certain *= 0.8
        by_player: Floats = noise * (deals / np.maximum(total_noise, 1e-300))[crowds.prefixes]
        return by_player

    def deal_up_to(self, needed: Floats, *, keep: float, for_equity: bool = False) -> None:
        """Top each view up to the deals that it needs. Earlier deals are discounted by `keep`."""
        kept = keep * self._crowds.estimates.view_deals[self._crowds.views]
        by_pot = _FOR_EQUITY * self._all_in * for_equity
        self._deal(np.maximum(needed - kept, 0), 3 * FIRST_DEALS, BATCH, by_pot, keep)

    def _by_decision(self, values: Floats) -> Floats:
        crowds = self._crowds
        sums = np.bincount(crowds.prefixes.ravel(), values.ravel(), len(crowds.paths))
        return sums.astype(np.float64)

    def _margins(self) -> Floats:
        """Each path's margin, as a share of the table's equity."""
        tree = self._crowds.game.tree
        big_blind, dead = tree.table.blinds[1], sum(tree.posted.dead)
        pots = [sum(tree.all_in(path[:-1]).live) + dead for path in self._crowds.paths]
        return margin_in_big_blinds(np.array(pots) / big_blind) * big_blind / sum(tree.table.stacks)

    def _deal(
        self, by_player: Floats, usual: int, least: Floats | int, by_pot: Floats, keep: float
    ) -> None:
        # Without the padding, these are all the views, each once.
        crowds, views = self._crowds, self._crowds.views[self._is_player]
        # A decision that is not shown only has to be right enough for those that lead to it.
        rough = np.maximum(_UNSHOWN_SHARE * usual * self.importance, least)
        by_player = np.maximum(by_player, rough[:, None] * self._is_last)
        view_deals, holders = np.zeros(len(views)), np.zeros(len(views), np.int64)
        view_deals[views] = (by_player * crowds.has_choice[crowds.prefixes])[self._is_player]
        holders[views] = crowds.prefixes[self._is_player]
        # The means give what a fold is worth, which varies far less than a showdown.
        by_pot = np.maximum(by_pot, np.maximum(_MEAN_SHARE * usual * self.importance, least))
        crowds.estimates.deal(self._ranges * PRIOR, holders, view_deals, by_pot, keep=keep)
