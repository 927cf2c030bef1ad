"""What multiway pots are worth with each hand, from deals that are added as the ranges settle.

A view is a pot as one of its players sees it: the others are dealt from their ranges, and every
class is tried in that player's seat. The seeds are fixed and the work is cut up in the same way on
any number of cores, so every run gives the same figures.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.core.cores import on_every_core
from icmkit.holdem.deals import BATCH, Bytes, Deals, Strengths, urns_of
from icmkit.solvers.multiway.outcomes import outcome_numbers

# Batches are dealt many at a time, to spread NumPy's overhead. All classes are then tried on only a
# few at a time, so that the arrays stay in the processor's cache.
_DEALT_AT_ONCE, _TRIED_AT_ONCE = 128, 16
_NOBODY = -1


class Pot(NamedTuple):
    """A showdown to be sampled.

    If `if_folded` is given, the pot is valued as the difference that the player `last` makes by
    being in. Both cases are played with the same cards, so most of the luck of the deal cancels
    out.
    """

    seats: tuple[int, ...]  # in the order of `by_bet`
    payoffs: Floats  # [outcome, seat at the table]
    last: int = _NOBODY  # an index into `seats`
    if_folded: Floats | None = None  # [outcome in which `last` loses to all, seat at the table]


class _Batches(NamedTuple):
    """Batches of deals for pots with the same number of players.

    Either every batch has an `open` seat, in which all classes are tried, or none has.
    """

    pots: Ints
    open: Ints
    players: int
    seed: tuple[int, ...]


class Estimates:
    """`values` is [view, class] and `means` is [pot, seat]. Each pot's views are numbered together,
    from its `first_view`. A view that was never dealt has its pot's mean for every class.
    """

    def __init__(self, seats: int) -> None:
        self.pots: list[Pot] = []
        self.first_view = self._first_payoff = np.zeros(1, np.int64)
        self.values: Singles = np.zeros((0, 169), np.float32)
        self.means: Floats = np.zeros((0, seats))
        self._payoffs, self._if_folded = np.zeros((2, 0, seats), np.float64)
        # For each view: the payoffs summed over deals that left the class's cards in the deck, the
        # number of those deals, and the payoffs summed over all deals.
        self._view_sums, self.view_deals = np.zeros((0, 3, 169), np.float32), np.zeros(0)
        self._pot_sums, self.pot_deals = np.zeros((0, seats)), np.zeros(0)
        self._rounds = 0

    def add(self, pots: Sequence[Pot]) -> None:
        self.pots += pots
        sizes = [len(pot.seats) for pot in self.pots]
        self.first_view = np.cumsum([0, *sizes], dtype=np.int64)
        self._first_payoff = np.cumsum([0, *(len(pot.payoffs) for pot in self.pots)])
        self._payoffs = np.vstack([self._payoffs, *(pot.payoffs for pot in pots)])
        folded = [pot.if_folded for pot in pots if pot.if_folded is not None]
        self._if_folded = np.vstack([self._if_folded, *folded])
        self.pot_of = np.arange(len(sizes)).repeat(sizes)
        self.seat_of = np.array([seat for pot in self.pots for seat in pot.seats], np.int64)
        self._last = np.array([pot.last for pot in self.pots], np.int64)
        views = len(self.seat_of) - len(self.view_deals)
        self._view_sums = np.pad(self._view_sums, [(0, views), (0, 0), (0, 0)])
        self.view_deals = np.pad(self.view_deals, (0, views))
        self._pot_sums = np.pad(self._pot_sums, [(0, len(pots)), (0, 0)])
        self.pot_deals = np.pad(self.pot_deals, (0, len(pots)))
        self._update()

    def deal(
        self, ranges: Floats, holders: Ints, view_deals: Floats, pot_deals: Floats, *, keep: float
    ) -> None:
        """Add about so many deals to each view, and to each pot's means.

        `holders` has the row of `ranges` for each view's player. Where deals are added, the earlier
        ones count `keep` times as much as before, because they came from older ranges.
        """
        self._rounds += 1
        by_view, by_pot = (np.round(deals / BATCH).astype(int) for deals in (view_deals, pot_deals))
        if not (by_view.any() or by_pot.any()):
            return
        used, holders = np.unique(holders, return_inverse=True)
        urns = urns_of(ranges[used], np.random.default_rng(self._rounds))
        for sums, deals, added in (
            (self._view_sums, self.view_deals, by_view),
            (self._pot_sums, self.pot_deals, by_pot),
        ):
            sums[added > 0] *= keep
            deals[added > 0] *= keep
            deals += added * BATCH
        work = list(self._batches(by_view, by_pot))
        found = on_every_core(lambda batches: self._play(batches, urns, holders), work)
        for batches, sums in zip(work, found, strict=True):
            is_view = batches.open[0] != _NOBODY
            rows = self.first_view[batches.pots] + batches.open if is_view else batches.pots
            starts = np.flatnonzero(np.diff(rows, prepend=-1))
            totals = self._view_sums if is_view else self._pot_sums
            totals[rows[starts]] += np.add.reduceat(sums, starts)
        self._update()

    def deviations(self) -> Floats:
        """For each view, roughly the standard deviation of one deal.

        That is for a hand that wins one time in five, and whose cards are free two times in three.
        """
        swings = np.array([np.ptp(pot.payoffs, axis=0) for pot in self.pots])
        deviations: Floats = 0.5 * swings[self.pot_of, self.seat_of]
        return deviations

    def _update(self) -> None:
        self.means = self._pot_sums / np.maximum(self.pot_deals, 1e-9)[:, None]
        free_sums, free_deals, sums = self._view_sums.transpose(1, 0, 2)
        deals, mean = self.view_deals[:, None], self.means[self.pot_of, self.seat_of, None]
        # The other players may hold a class's cards in nearly every deal, which leaves it no
        # sample. So each class gets one extra deal, worth its mean over all deals with card removal
        # ignored.
        unblocked = np.where(deals > 0, sums / np.maximum(deals, 1e-9), mean)
        self.values = ((free_sums + unblocked) / (free_deals + 1)).astype(np.float32)

    def _batches(self, by_view: Ints, by_pot: Ints) -> Iterator[_Batches]:
        views, sizes = np.arange(len(by_view)).repeat(by_view), np.diff(self.first_view)
        whole_pots = np.arange(len(by_pot)).repeat(by_pot)
        for kind, (pots, open_seats) in enumerate(
            [
                (self.pot_of[views], views - self.first_view[self.pot_of[views]]),
                (whole_pots, np.full(len(whole_pots), _NOBODY)),
            ]
        ):
            for players in np.unique(sizes[pots]).tolist():
                rows = np.flatnonzero(sizes[pots] == players)
                for start in range(0, len(rows), _DEALT_AT_ONCE):
                    part = rows[start : start + _DEALT_AT_ONCE]
                    seed = (self._rounds, kind, players, start)
                    yield _Batches(pots[part], open_seats[part], players, seed)

    def _play(self, batches: _Batches, urns: Bytes, holders: Ints) -> Floats | Singles:
        """Each batch's sums: by seat for a whole pot, and as in `_view_sums` for a view."""
        rng, places = np.random.default_rng(batches.seed), np.arange(batches.players)
        views = self.first_view[batches.pots, None] + places
        is_dealt = places != batches.open[:, None]
        deals = Deals(urns, holders[views[is_dealt]].reshape(len(views), -1), rng)
        strengths = deals.strengths
        if batches.open[0] == _NOBODY:
            sums: Floats = self._paid(batches, strengths[..., None], None)[:, :, 0].sum(axis=1)
            return sums

        steps = _sorted(strengths)
        ranks = _ranks_among(steps)
        everyone = np.empty((batches.players, *ranks.shape), np.int16)
        by_batch = everyone.swapaxes(0, 1)
        by_batch[~is_dealt] = ranks
        by_batch[is_dealt] = 2 * strengths.swapaxes(0, 1).reshape(-1, BATCH, 1)
        paid = self._paid(batches, everyone, self.seat_of[views[~is_dealt]]).astype(np.float32)
        parts = (slice(at, at + _TRIED_AT_ONCE) for at in range(0, len(views), _TRIED_AT_ONCE))
        return np.vstack([_by_class(deals, at, steps[:, at], paid[at]) for at in parts])

    def _paid(self, batches: _Batches, strengths: Strengths, seats: Ints | None) -> Floats:
        """From [player, batch, deal, case]: the payoff of each batch's seat, or of every seat."""

        def looked_up(payoffs: Floats) -> Any:
            rows = self._first_payoff[batches.pots, None, None] + outcome_numbers(strengths)
            if seats is None:
                return payoffs.take(rows, axis=0)
            return payoffs.take(rows * payoffs.shape[1] + seats[:, None, None])

        paid: Floats = looked_up(self._payoffs)
        if len(self._if_folded):
            strengths[self._last[batches.pots], np.arange(len(batches.pots))] = -1
            paid -= looked_up(self._if_folded)
        return paid


def _sorted(strengths: Strengths) -> Strengths:
    """Sort along the first axis. For so few players, swapping arrays is quicker than `np.sort`."""
    ordered = list(strengths)
    for placed in range(1, len(ordered)):
        for at in range(placed, 0, -1):
            low, high = ordered[at - 1 : at + 1]
            ordered[at - 1 : at + 1] = np.minimum(low, high), np.maximum(low, high)
    return np.stack(ordered)


def _ranks_among(steps: Strengths) -> Strengths:
    """An example strength for each rank that a hand can have among the others.

    `steps` has the others' strengths, sorted. A hand's rank counts two for each that it beats and
    one for each that it ties, and is the last axis of the result. Strengths are doubled, so that an
    odd number can stand for a hand that falls between two others.
    """
    ranks = np.zeros((*steps.shape[1:], 2 * len(steps) + 1), np.int16)
    for at, step in enumerate(steps):
        is_highest_of_equals = step < steps[at + 1] if at + 1 < len(steps) else 1
        ranks[..., 2 * at + 1] = 2 * step
        ranks[..., 2 * at + 2] = 2 * step + is_highest_of_equals
    return ranks


def _by_class(deals: Deals, batches: slice, steps: Strengths, paid: Singles) -> Singles:
    """Sum the payoffs of each class in the open seat, in the layout of `_view_sums`.

    `steps` has the others' strengths, sorted. `paid` is [batch, deal, rank among them].
    """
    strengths = deals.open_strengths(batches)
    ranks = np.zeros(strengths.shape, np.uint8)
    for step in steps[..., None].repeat(169, axis=-1):
        ranks += (strengths >= step).view(np.uint8)
        ranks += (strengths > step).view(np.uint8)
    starts = np.arange(0, paid.size, paid.shape[-1], dtype=np.uint16).reshape(-1, BATCH, 1)
    payoffs, is_free = paid.take(starts + ranks, mode="wrap"), deals.is_free(batches)
    sums, every_deal = np.empty((len(paid), 3, 169), np.float32), np.ones(BATCH, np.float32)
    sums[:, 1], sums[:, 2] = is_free.sum(axis=1, dtype=np.uint8), every_deal @ payoffs
    payoffs *= is_free
    sums[:, 0] = every_deal @ payoffs
    return sums
