"""What one tournament can pay, and how a player's return sets the chance of each outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from icmkit.core.arrays import Floats


class Stake(NamedTuple):
    """One side's part in a game: it gets `share` of the winnings, and pays `price` of the cost."""

    share: float = 1.0
    price: float = 1.0


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Arrays with one figure for each way that a game can end.

    `even_chances` are those of a player to whom every place is equally likely. The game may be
    drawn from several tournaments, so `cash_rates` has the share of places that each one pays.
    """

    won: Floats
    costs: Floats
    is_paid: np.ndarray[Any, np.dtype[np.bool_]]
    even_chances: Floats
    cash_rates: Floats

    @classmethod
    def of(cls, won: Floats, is_paid: np.ndarray[Any, Any], places: Floats, cost: float) -> Self:
        """One tournament, in which each outcome stands for so many places."""
        paid = is_paid.astype(bool)
        cash_rate = places[paid].sum() / places.sum() if not paid.all() else 1.0
        same = np.ones(len(won))
        return cls(won, cost * same, paid, places / places.sum(), cash_rate * same)

    @classmethod
    def drawn_from(cls, games: Sequence[Self], counts: Sequence[int]) -> Self:
        """A game that is any one of these, as often as each was played."""
        in_all = sum(counts)
        chances = [
            game.even_chances * (count / in_all) for game, count in zip(games, counts, strict=True)
        ]
        return cls(
            np.concatenate([game.won for game in games]),
            np.concatenate([game.costs for game in games]),
            np.concatenate([game.is_paid for game in games]),
            np.concatenate(chances),
            np.concatenate([game.cash_rates for game in games]),
        )

    @cached_property
    def cost(self) -> float:
        """Of one game, on average."""
        is_one_price = self.costs.min() == self.costs.max()
        return float(self.costs[0] if is_one_price else self.even_chances @ self.costs)

    def profits(self, stake: Stake) -> Floats:
        return stake.share * self.won - stake.price * self.costs

    @property
    def returns(self) -> tuple[float, float]:
        """The return of a player who never cashes, and of one who always does."""
        returns = self._returns_by_skill[1]
        return float(returns[0]), float(returns[-1])

    def chances(self, roi: float) -> Floats:
        """Every paid place is made more likely alike, until the mean meets the return."""
        skills, returns = self._returns_by_skill
        skill, rates = np.interp(roi, returns, skills), self.cash_rates
        cashes = np.where(rates < 1, np.minimum(skill * rates, 1), 1)
        wanted, even = (np.where(self.is_paid, rate, 1 - rate) for rate in (cashes, rates))
        chances: Floats = self.even_chances * wanted / even
        return chances

    @cached_property
    def _returns_by_skill(self) -> tuple[Floats, Floats]:
        """The skills at which one more tournament is always cashed, and the return at each.

        A skill multiplies every cash rate, up to 100%. Between these skills the return is linear.
        """
        rates, which = np.unique(self.cash_rates, return_inverse=True)
        if_paid, if_unpaid = (
            np.bincount(which, self.even_chances * self.won * (self.is_paid == paid))
            / np.where(even > 0, even, 1)
            for paid, even in ((True, rates), (False, 1 - rates))
        )
        skills = np.append(0, 1 / rates[(rates > 0) & (rates < 1)][::-1])
        cashes = np.where(rates < 1, np.minimum(np.outer(skills, rates), 1), 1)
        return skills, (cashes @ if_paid + (1 - cashes) @ if_unpaid) / self.cost - 1


def by_place(prizes: Floats, entries: int, bounty: float, paid_share: float) -> Floats:
    """What each place wins: its prize, and the bounties that are won on average on the way there.

    Each player who busts has the average head, and is knocked out by any of the others alike.
    `paid_share` of it is paid, and the rest goes on the winner's head. First place keeps its own.
    """
    won = np.zeros(entries)
    won[: len(prizes)] = prizes
    if bounty:
        left = np.arange(entries, 1, -1)
        heads = bounty * np.cumprod(np.append(1, (left - paid_share) / (left - 1)))
        won[:-1] += np.cumsum(paid_share * heads[:-1] / (left - 1))[::-1]
        won[0] += heads[-1]
    return won
