"""The prize ladder: the one type that prizes have, however they were given."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import Any, overload

import numpy as np

from icmkit.core.arrays import Floats, Number
from icmkit.core.checks import as_fraction, as_number, as_prizes, prizes_in
from icmkit.core.lines import Line
from icmkit.core.money import Currency, as_currency, exactly, show_number
from icmkit.core.notices import Notice
from icmkit.core.result import Result, distinct
from icmkit.core.words import ordinal, span

WHOLE_POOL = "Prize pool"


@dataclass(frozen=True)
class AccountLine:
    """Money that goes into the prize pool or, if it is negative, is kept out."""

    label: str
    amount: Decimal


@dataclass(frozen=True)
class LadderInputs:
    """How a ladder was arrived at, which its report explains."""

    currency: str | None = None
    entries: int | None = None
    from_pool: bool = False  # the prizes were worked out, so the user has not seen them yet
    stated_pool: Decimal | None = None  # the pool that was given beside prizes that were read
    lines: Sequence[Line] = ()
    account: tuple[AccountLine, ...] = ()
    overlay: Decimal | None = None
    guarantee: Decimal | None = None
    buy_in: Decimal | None = None  # all that an entry pays
    has_extras: bool = False  # rebuys or add-ons are in the pool
    min_buy_ins: Decimal | None = None  # the minimum prize, if it was given in buy-ins


@dataclass(frozen=True, repr=False)
class Ladder(Result[LadderInputs], Sequence[Decimal]):
    """One prize for each place. It is a sequence, so it can be passed as `prizes`."""

    prizes: tuple[Decimal, ...]

    @property
    def currency(self) -> str | None:
        return self.inputs.currency

    @property
    def lines(self) -> Sequence[Line]:
        """If it was read from text or a file, what was made of each line."""
        return self.inputs.lines

    @property
    @exactly
    def account(self) -> tuple[AccountLine, ...]:
        """The steps from the money taken to the pool. They add up to the prizes exactly."""
        return self.inputs.account or (AccountLine(WHOLE_POOL, sum(self, Decimal(0))),)

    @property
    def overlay(self) -> Decimal:
        """What the house adds to meet its guarantee."""
        return self.inputs.overlay or 0 * as_currency(self.currency).smallest

    @property
    def tiers(self) -> list[tuple[int, int, Decimal]]:
        """(first place, last place, prize) for each run of equal pay, from 1."""
        tiers, last = [], 0
        for prize, run in groupby(self.prizes):
            first, last = last + 1, last + sum(1 for _ in run)
            tiers.append((first, last, prize))
        return tiers

    def to_hrc(
        self, *, chips_in_play: Number, name: str | None = None, progressive: Number | None = None
    ) -> dict[str, object]:
        """A structure file for HoldemResources Calculator, as JSON's objects."""

        def plain(amount: Number) -> float:
            return int(amount) if amount == int(amount) else float(amount)

        as_number(chips_in_play, field="chips_in_play")
        # Only the places where the prize changes are listed, and the last.
        sparse = {str(first): plain(prize) for first, _, prize in self.tiers}
        structure = {
            "name": name or f"{len(self):,} paid",
            "chips": plain(chips_in_play),
            "prizes": sparse | {str(len(self)): plain(self[-1])},
        }
        if progressive is not None:
            share = as_fraction(progressive, field="progressive")
            structure |= {"bountyType": "PKO", "progressiveFactor": share}
        return {"name": "/", "folders": [], "structures": [structure]}

    @cached_property
    def _floats(self) -> Floats:
        floats = np.array(self.prizes, dtype=np.float64)
        floats.flags.writeable = False
        return floats

    @overload
    def __getitem__(self, index: int) -> Decimal: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Decimal, ...]: ...
    def __getitem__(self, index: int | slice) -> Decimal | tuple[Decimal, ...]:
        return self.prizes[index]

    def __iter__(self) -> Iterator[Decimal]:
        return iter(self.prizes)

    def __len__(self) -> int:
        return len(self.prizes)

    def __repr__(self) -> str:
        runs = (f"{span(first, last)}: {prize}" for first, last, prize in self.tiers)
        return f"Ladder({', '.join(runs)})"


def ladder_of(prizes: Iterable[Decimal], notices: Iterable[Notice] = (), **inputs: Any) -> Ladder:
    return Ladder(tuple(prizes), inputs=LadderInputs(**inputs), notices=distinct(notices))


def as_ladder(prizes: object, currency: object = None) -> Ladder:
    """Checked prizes. A `currency` that is given wins over the ladder's own."""
    code, given = as_currency(currency).code, prizes_in(prizes)
    floats = as_prizes(given)
    if not isinstance(given, Ladder):
        values, which = np.unique(floats, return_inverse=True)
        exact = [Decimal(repr(value)) for value in values.tolist()]
        ladder = ladder_of((exact[at] for at in which.tolist()), currency=code)
        # Fill the cached property now, to save converting a long ladder back from decimals.
        vars(ladder)["_floats"] = floats.copy()
        return ladder
    if code in (None, given.currency):
        return given
    notices = list(given.notices)
    if given.currency:
        said = f"The prizes were in {given.currency}. The same figures are taken as {code}."
        notices.append(Notice("currency_changed", said, "currency"))
    return replace(given, inputs=replace(given.inputs, currency=code), notices=distinct(notices))


def rise_notices(prizes: Floats, currency: Currency) -> list[Notice]:
    """A notice for the first place that pays more than the one above it, if there is one."""
    return [
        Notice(
            "ladder_rises",
            f"The ladder rises: {ordinal(place + 2)} pays {currency.show(prizes[place + 1])}, more "
            f"than {ordinal(place + 1)} at {currency.show(prizes[place])}. It is used as given.",
            "prizes",
        )
        for place in np.flatnonzero(np.diff(prizes) > 0)[:1].tolist()
    ]


def places_paid(prizes: Ladder) -> int:
    """The number of places down to the last one with a prize."""
    return int(as_prizes(prizes).nonzero()[0][-1]) + 1


def is_in_shares(prizes: Ladder) -> bool:
    """Whether the prizes are percentages or fractions of a pool, and not amounts of money."""
    is_money = prizes.currency or prizes.inputs.from_pool
    total = float(sum(prizes))
    return not is_money and any(math.isclose(total, whole, rel_tol=0.002) for whole in (1, 100))


def ladder_words(prizes: Sequence[Decimal]) -> str:
    more = f" and {len(prizes) - 6:,} more" if len(prizes) > 6 else ""
    return " / ".join(show_number(prize, 2).removesuffix(".00") for prize in prizes[:6]) + more


def bubble_places(places_paid: int) -> range:
    """The places that count as the bubble.

    That is the one place before the money or, in a large field, a tenth as many places as are paid.
    A winner-take-all has no bubble, since the last two simply play heads-up.
    """
    width = max(places_paid // 10, 1) if places_paid != 1 else 0
    return range(places_paid + 1, places_paid + 1 + width)
