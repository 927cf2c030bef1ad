"""The bounties that are left for a late entry to win, and the one that it brings."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NoReturn

import numpy as np

from icmkit.core.checks import as_number
from icmkit.core.errors import InputError
from icmkit.core.option_names import option
from icmkit.core.seats import Seats
from icmkit.core.standings import Standings
from icmkit.solvers.mystery import Mystery, as_mystery
from icmkit.solvers.table import as_bounties, as_bounty_pool, as_progressive, refuse_beside_mystery


@dataclass(frozen=True)
class BountiesLeft:
    """`pool` is all that can still be won, with `players` left.

    A knockout takes `paid_share` of a head out of play: all of it, unless they are progressive.
    """

    pool: float
    players: int
    paid_share: float = 1.0
    mystery: Mystery | None = None

    def when_left(self, players: int) -> float:
        """The pool that can be expected once the field has shrunk to so many."""
        if self.mystery:
            now, then = map(self.mystery.knockouts_to_come, (self.players, players))
            return self.pool * then / now if now else self.pool
        left = np.arange(players + 1, self.players + 1)
        return self.pool * float(np.prod(1 - self.paid_share / left))


@dataclass(frozen=True)
class GivenBounties:
    """The arguments of `entry_value`, which are as for `Table`."""

    bounties: object
    progressive: object
    bounty_pool: object
    mystery: object
    mystery_from: object

    def first_head(self, field: Standings) -> Decimal | None:
        """The bounty of a new entry whose cost does not show one: the smallest that is given."""
        # One progressive head for the whole field is an average, and is larger than a new one.
        if self.bounties is not None and (field.stacks.any() or not self.progressive):
            return Decimal(repr(min(self._heads(field))))
        if self.are_given:
            _missing(
                "how much of the cost goes to the bounties? Write the cost like 75+25+10, or add "
                f"{option('bounty')}.",
                "bounty",
            )
        return None

    def left_in(self, field: Standings, head: float) -> BountiesLeft:
        """`head` is the bounty in the cost. By default, that much is on each player who is left."""
        players = int(np.count_nonzero(field.stacks)) + len(field.elsewhere)
        share = as_progressive(self.progressive)
        heads = () if self.bounties is None else self._heads(field)
        if mystery := as_mystery(self.mystery, self.mystery_from, players):
            refuse_beside_mystery(heads, share, self.bounty_pool)
            return BountiesLeft(mystery.pool, players, mystery=mystery)
        if heads:
            pool = as_bounty_pool(self.bounty_pool, heads, players - len(heads))
        elif self.bounty_pool is not None:
            pool = as_number(self.bounty_pool, field="bounty_pool")
        elif share is not None:
            _missing(
                "progressive bounties grow, so the cost does not show what is left to win. Give "
                f"the heads now as {option('bounties')}, or their sum as {option('bounty_pool')}.",
                "bounties",
            )
        else:
            pool = head * players
        return BountiesLeft(pool, players, 1.0 if share is None else share)

    @property
    def are_given(self) -> bool:
        return any(given is not None for given in (self.bounties, self.bounty_pool, self.mystery))

    def _heads(self, field: Standings) -> tuple[float, ...]:
        """The heads of the listed players who have chips, or else one head that is everyone's."""
        if not field.stacks.any():
            return as_bounties(self.bounties, Seats(field.names or [""]), field.given_names)[:1]
        heads = as_bounties(self.bounties, Seats(field.names), field.given_names)
        return tuple(head for head, stack in zip(heads, field.stacks, strict=True) if stack)


def _missing(question: str, field: str) -> NoReturn:
    raise InputError(question, field=field, code="missing")
