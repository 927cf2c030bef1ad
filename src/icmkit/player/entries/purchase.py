"""What some chips add to one player's expected winnings, now and at other stages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.buy_ins import BuyIn
from icmkit.core.checks import as_payouts, as_prizes, as_stacks
from icmkit.core.ladder import places_paid
from icmkit.core.standings import Standings
from icmkit.icm.model import value
from icmkit.player.entries.bounties import BountiesLeft
from icmkit.solvers.equities.skill import Edges, with_edges
from icmkit.solvers.field import made_up

_FIELD_SIZES = 9
_TIMES_THE_AVERAGE = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3)


class Worth(NamedTuple):
    """What a purchase adds, and the buyer's share of the prize pool after it."""

    prizes: float
    bounties: float
    pool_share: float

    @property
    def total(self) -> float:
        return self.prizes + self.bounties


@dataclass(frozen=True, eq=False)
class Purchase:
    """The `field` is as it stands before the purchase, with its prizes.

    `player` is the buyer's seat, and None for a new entry. In `edges`, a new entry has the seat
    after the last that is listed.
    """

    field: Standings
    player: int | None
    chips: float
    price: BuyIn
    overlay: float
    bounties: BountiesLeft
    edges: Edges
    is_made_up: bool  # some stacks were made up from the totals

    @property
    def seat(self) -> int:
        return len(self.field) if self.player is None else self.player

    @property
    def players_left(self) -> int:
        """Those who have chips, before the purchase."""
        return self.bounties.players

    @cached_property
    def stacks(self) -> Floats:
        """Everyone's, with a new entry as a player who has no chips yet."""
        new = [0.0] if self.player is None else []
        return np.concatenate([self.field.stacks, new, self.field.elsewhere])

    @cached_property
    def prize_pool(self) -> float:
        return float(as_prizes(self.field).sum())

    @property
    def added_to_pool(self) -> float:
        return max(float(self.price.to_pool) - self.overlay, 0.0)

    def worth(self, stacks: Floats, seat: int, edges: Edges, bounties: float) -> Worth:
        """With these stacks before the purchase, and so much in bounties left to win."""
        bought = stacks.copy()
        bought[seat] += self.chips
        before, after = (
            with_edges(stacks, edges),
            with_edges(as_stacks(bought, field="chips"), edges),
        )
        payouts = as_payouts(self.field, players=len(stacks))
        equity = float(value(after, payouts)[seat])
        # One who stays out wins nothing. A player who has busted keeps the prize for their place.
        forgone = 0.0 if self.player is None else float(value(before, payouts)[seat])
        share = equity / self.prize_pool
        new_bounties = after[seat] / after.sum() * (bounties + float(self.price.bounty))
        return Worth(
            prizes=equity + share * self.added_to_pool - forgone,
            bounties=float(new_bounties - before[seat] / before.sum() * bounties),
            pool_share=share,
        )

    def break_even_cost(self, worth: Worth) -> float:
        """The fee and the bounty stay as they are, and the rest of a price goes to the pool.

        The buyer wins their share of that rest back, so the answer is not simply the worth.
        """
        kept_out = float(self.price.fee + self.price.bounty) + self.overlay
        with_no_growth = worth.total - worth.pool_share * self.added_to_pool
        if with_no_growth <= kept_out:
            return with_no_growth
        return kept_out + (with_no_growth - kept_out) / (1 - worth.pool_share)

    def in_smaller_fields(self) -> Iterator[tuple[int, Worth]]:
        """A new entry as the field shrinks to the places paid, with the usual spread of stacks."""
        now, total = self.players_left, self.field.chips_in_play
        assert self.field.prizes
        fewest = max(min(places_paid(self.field.prizes), now - 2), 1)
        own = tuple((0, edge) for seat, edge in self.edges if seat == self.seat)
        # The value climbs fastest near the money, so the sizes are closer together there.
        steps = np.linspace(0, 1, _FIELD_SIZES) ** 1.5
        sizes = np.unique((fewest + (now - fewest) * steps).round().astype(int))
        for players in sizes[-2::-1].tolist():
            stacks = np.concatenate([[0.0], made_up(players, total, starting_stack=self.chips)])
            yield players, self.worth(stacks, 0, own, self.bounties.when_left(players))

    def with_other_stacks(self) -> Iterator[tuple[float, Worth]]:
        """Had the buyer more of the chips in play, or fewer. The others keep their proportions."""
        total, own = self.field.chips_in_play, self.stacks[self.seat]
        average = total / self.players_left
        for stack in sorted({float(f"{times * average:.2g}") for times in _TIMES_THE_AVERAGE}):
            if stack < 0.9 * total and stack != own:
                stacks = self.stacks * (total - stack) / (total - own)
                stacks[self.seat] = stack
                yield stack, self.worth(stacks, self.seat, self.edges, self.bounties.pool)
