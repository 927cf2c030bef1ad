"""A player's result in one tournament, from a summary or from a row of a sheet."""

from dataclasses import dataclass, field
from decimal import Decimal

from icmkit.core import limits
from icmkit.core.errors import InputError


@dataclass(frozen=True)
class Finish:
    place: int | None  # None for a player who went through to a later day
    entrants: int
    buy_in: Decimal  # with the fee, and any re-entries
    prize: Decimal | None  # None for a ticket of no stated value
    bounties: Decimal
    paid: int | None
    currency: str | None
    prize_has_bounties: bool = False  # so a prize does not show that the place was paid
    paid_is_given: bool = False  # by the user, for every tournament of its size
    tournament: str = ""  # the site's number for it, if known
    price: Decimal | None = field(default=None, compare=False)  # of one entry, if it is known
    source: str = field(default="", compare=False)  # its row or its summary, in words
    file: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        limits.check_count(self.entrants, field="entrants")
        if self.entrants < 2 or not 1 <= (self.place or 1) <= self.entrants:
            raise InputError(f"place {self.place:,} of {self.entrants:,} entrants cannot be.")

    @property
    def won(self) -> Decimal:
        return (self.prize or 0) + self.bounties

    @property
    def cashed(self) -> bool | None:
        """Whether the place was paid. None if the prize may be nothing but bounties."""
        if self.prize == 0 or not self.prize_has_bounties or self.place == 1:
            return self.prize != 0
        return self.place <= self.paid if self.place and self.paid else None
