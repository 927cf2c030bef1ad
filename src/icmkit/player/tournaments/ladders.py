"""The prize ladders that fit a tournament's files, where those do not give the whole of it."""

import re
from collections.abc import Mapping
from decimal import Decimal

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats
from icmkit.core.ladder import Ladder, ladder_of
from icmkit.core.money import known_code, rounded, unit_of
from icmkit.core.words import ordinal
from icmkit.player.tournaments import formats
from icmkit.player.tournaments.entry_costs import guarantee_in
from icmkit.player.tournaments.finishing import currency_of_prizes
from icmkit.player.tournaments.known import KnownTournament
from icmkit.player.tournaments.sizes import Size
from icmkit.player.tournaments.usual_ladders import (
    USUAL,
    Shape,
    through,
    usual_places,
    usual_shares,
)
from icmkit.readers.histories.summary import CENT
from icmkit.readers.histories.titles import is_double_or_nothing, is_spin

_ALIKE = 0.8  # In a real ladder, each of the top prizes is less than this share of the one above.


class LadderEstimator:
    """Holds the prizes that were seen, and fills in the rest for a field of any size."""

    def __init__(self, known: KnownTournament) -> None:
        self._known = known
        self.evidence: list[str] = []
        seen = self._prizes_seen()
        paid = {place: prize for place, prize in seen.items() if prize}
        self._paid = _without_a_rise(_below_a_chop(paid) if known.may_be_a_deal else paid)
        in_title = re.search(r"(?i)(\d{1,5}) seats", known.title)
        seats = max(known.facts.lines.tickets, int(in_title[1]) if in_title else 0)
        self._fewest_paid = max(1, seats, *paid)
        unpaid = [place for place, prize in seen.items() if not prize and place > self._fewest_paid]
        self._first_unpaid = min(unpaid, default=None)
        if known.prizes:  # The whole ladder was seen, though its top may be a deal.
            self._first_unpaid = self._fewest_paid + 1
        self._guarantee = None if known.is_satellite else guarantee_in(known.title)
        self.currency = self._currency()
        self._note_evidence()

    def _prizes_seen(self) -> dict[int, float]:
        summary = self._known.summary
        seen = dict(self._known.facts.lines.prizes())
        if summary:
            seen |= {finisher.place: finisher.prize for finisher in summary.finishers}
            # A prize with bounties in it is no place's prize, unless the two came to nothing.
            if summary.place and not (summary.prize and summary.prize_has_bounties):
                seen.setdefault(summary.place, summary.prize)
        return {place: float(prize) for place, prize in seen.items() if prize is not None}

    def _currency(self) -> str | None:
        summary, facts, cost = self._known.summary, self._known.facts, self._known.cost
        if summary and summary.currency:
            return summary.currency
        if cost:
            return cost.currency
        in_lines = currency_of_prizes(facts.lines.signs[:1], "")
        return in_lines or (self._guarantee[1] if self._guarantee else None)

    def _note_evidence(self) -> None:
        show, paid = unit_of(known_code(self.currency)).show, sorted(self._paid.items())
        said = [f"{ordinal(place)} paid {show(prize)}" for place, prize in paid]
        if len(said) > 2:
            self.evidence.append(f"{len(said)} prizes are shown: {said[0]}, and {said[-1]}.")
        elif said:
            self.evidence.append(f"{' and '.join(said)}.")
        if self._first_unpaid:
            self.evidence.append(f"{ordinal(self._first_unpaid)} was not paid.")
        if pool := self.stated_pool:
            self.evidence.append(f"By its summary, the prizes came to {show(pool)}.")
        elif cost := self._known.cost:
            self.evidence.append(f"Each entry put {show(cost.to_prizes)} into the prizes.")

    @property
    def stated_pool(self) -> float | None:
        """The summary's pool, without any bounties that the site counts in it."""
        summary, cost = self._known.summary, self._known.cost
        if not summary or not summary.pool:
            return None
        if cost and cost.to_bounties:
            in_all = cost.to_prizes + cost.to_bounties
            if summary.site == "GGPoker" or abs(summary.pool - summary.entrants * in_all) <= CENT:
                return float(summary.pool * cost.to_prizes / in_all)
        return float(summary.pool)

    def pool(self, size: Size) -> float | None:
        if self.stated_pool:
            return self.stated_pool
        known, cost = self._known, self._known.cost
        spin = formats.spin_at(known.facts.site) if size.entrants == 3 else None
        if cost and spin and spin.mean_pool:
            return spin.mean_pool * float(cost.total)
        promised = float(self._guarantee[0]) if self._guarantee else 0
        return max(size.entrants * float(cost.to_prizes) if cost else 0, promised) or None

    def ladder(self, size: Size, shape: Shape) -> Ladder | None:
        """None if nothing shows how much money was played for."""
        pool, title = self.pool(size), self._known.title
        if pool is None and not self._paid:
            return None
        if is_double_or_nothing(title):
            return self.double_or_nothing(size)
        if spin := self._spin_by_a_prize(size):
            return spin
        has_seats = self._known.is_satellite and len(set(self._paid.values())) <= 1
        paid = usual_places(size.entrants, shape, is_satellite=has_seats)
        if has_seats and pool and self._paid:
            paid = int(pool / max(self._paid.values()) + 1e-9)
        elif is_spin(title, size.entrants):
            paid = 1
        most = (self._first_unpaid or size.entrants) - 1
        if self._first_unpaid and usual_places(size.entrants, USUAL) < self._fewest_paid:
            # More were paid than is usual, so the usual number is no guide to how many.
            paid = round(min(most + self._fewest_paid, 2.2 * self._fewest_paid) / 2 * shape.paid)
        paid = max(min(paid, most), self._fewest_paid)
        shares = np.full(paid, 1 / paid) if has_seats else usual_shares(size.entrants, paid, shape)
        return self._in_money(through(shares, self._paid, pool))

    def _spin_by_a_prize(self, size: Size) -> Ladder | None:
        """A Spin's prize shows its pool, and the site's split of that gives the whole ladder."""
        known, cost = self._known, self._known.cost
        spin = formats.spin_at(known.facts.site)
        if not (spin and cost and self._paid and size.entrants == 3 and known.facts.seats == 3):
            return None
        place, least = max(self._paid), 0.0
        for most, percents in spin.splits:
            shares = np.array(percents) / 100
            pool = self._paid[place] / shares[place - 1] if place <= len(shares) else 0
            if least < pool / float(cost.total) <= most * (1 + 1e-9):
                return self._in_money(through(shares, self._paid, pool))
            least = most
        return None

    def double_or_nothing(self, size: Size) -> Ladder | None:
        """Half the field paid alike, unless a prize that was seen rules it out."""
        paid, pool = size.entrants // 2, self.pool(size)
        if pool is None or self._fewest_paid > paid or (self._first_unpaid or paid + 1) <= paid:
            return None
        if any(abs(prize - pool / paid) > CENT for prize in self._paid.values()):
            return None
        return self._in_money(np.full(paid, pool / paid))

    def _in_money(self, prizes: Floats) -> Ladder:
        amounts = [max(rounded(prize, 2), Decimal(CENT)) for prize in prizes.tolist()]
        return ladder_of(amounts, currency=known_code(self.currency))


def _below_a_chop(prizes: Mapping[int, float]) -> dict[int, float]:
    """Drop the top places that are paid nearly alike. A deal leaves the lower ones alone."""
    last = 1
    while last < limits.SEATS and prizes.get(last + 1, 0) > _ALIKE * prizes.get(last, np.inf):
        last += 1
    return {place: prize for place, prize in prizes.items() if place > last}


def _without_a_rise(prizes: Mapping[int, float]) -> dict[int, float]:
    """Drop the places down to the last one that paid more than a place above it."""
    kept: dict[int, float] = {}
    least_above = np.inf
    for place, prize in sorted(prizes.items()):
        if prize > least_above + float(CENT):
            kept = {}
        else:
            kept[place] = prize
        least_above = min(least_above, prize)
    return kept
