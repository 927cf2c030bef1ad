"""A tournament's summary, whichever site wrote it, and the parts that the sites' readers share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from icmkit.core import limits
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import rounded, show_chips
from icmkit.core.notices import Notice
from icmkit.readers.histories.printed import printed
from icmkit.readers.histories.titles import is_double_or_nothing, is_spin
from icmkit.readers.notation import written
from icmkit.readers.signs import currency_of

CENT = Decimal("0.01")
_NUMBER = r"\d+(?:[., ]\d+)*"
MONEY = rf"(?:[A-Z]{{3}} |[A-Z]{{0,2}}[^\w\s(=]|)({_NUMBER})"
# Above this many buy-ins, some sites' Spins pay second and third too.
_WINNER_TAKES_ALL = 5


class Finisher(NamedTuple):
    """One row of a summary's list of places."""

    name: str
    place: int
    prize: Decimal | None  # None for a ticket of no stated value
    extra_cost: Decimal = Decimal(0)  # rebuys and add-ons
    knockouts: int = 0


@dataclass(frozen=True)
class Summary:
    """`place`, `prize`, `bounties` and `extra_cost` (re-entries and rebuys) are the owner's."""

    site: str
    tournament: str
    entrants: int
    buy_in: Decimal
    currency: str | None  # a code, or the site's word for its points
    place: int | None
    prize: Decimal | None
    bounties: Decimal = Decimal(0)
    extra_cost: Decimal = Decimal(0)
    pool: Decimal | None = None
    pays_in_kind: bool = True  # the buy-in is in the prizes' currency
    finishers: tuple[Finisher, ...] = field(default=(), repr=False)
    file: str = ""
    line: int = 1
    paid_by_type: int | None = None  # the places that this kind of tournament pays
    title: str = ""
    is_provisional: bool = False  # it was saved during play, so its pool and places may change
    prize_has_bounties: bool = False  # any that were won are in `prize`, and cannot be told apart
    shows_buy_in: bool = True
    written_buy_in: str = ""  # with its parts, such as "$10+$10+$2"
    pays_tickets: bool = False
    advanced: bool = False  # the owner went through to a later day, and has no place yet
    # The list of a provisional summary, in which only the places of those who are out hold.
    standings: tuple[Finisher, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        limits.check_count(self.entrants, field="entrants")
        if self.entrants < 2 or not 1 <= (1 if self.place is None else self.place) <= self.entrants:
            raise InputError("the summary's place does not fit its number of players")

    @property
    def is_finished(self) -> bool:
        no_gap = all(finisher.place <= row for row, finisher in enumerate(self.finishers, 1))
        return no_gap and len(self.finishers) == self.entrants

    @property
    def places_paid(self) -> int | None:
        paid = [finisher.place for finisher in self.finishers if finisher.prize != 0]
        return len(paid) if self.is_finished and paid else self.paid_by_type

    @property
    def ladder(self) -> list[Decimal] | None:
        """The prizes as listed, or else as the kind of tournament and its pool imply."""
        if not self.is_finished:
            return self._implied()[0] or None
        paid = self.finishers[: self.places_paid or 0]
        prizes = [finisher.prize for finisher in paid if finisher.prize]
        return prizes if paid and len(prizes) == len(paid) else None

    @property
    def why_this_ladder(self) -> str:
        """The reason for a ladder that was worked out, or nothing for one that is listed."""
        return "" if self.is_finished else self._implied()[1]

    def _implied(self) -> tuple[list[Decimal], str]:
        pool, own, entrants = self.pool, (self.place, self.prize), self.entrants
        if entrants == 2 and self.place == 1:
            pool = pool or self.prize
        if not pool or self.is_provisional or self.prize_has_bounties:
            return [], ""
        is_double = self.paid_by_type or is_double_or_nothing(self.title)
        if is_double and entrants % 2 == 0:
            paid, why = entrants // 2, "a double or nothing pays half the field alike"
        elif own == (1, pool):
            paid, why = 1, "the winner took the whole pool"
        elif entrants <= 3 and own == (2, Decimal(0)):
            paid, why = 1, "second place won nothing"
        elif entrants == 3 and is_spin(self.title, 3) and pool <= _WINNER_TAKES_ALL * self.buy_in:
            paid, why = 1, "a Spin with so small a multiplier is taken to pay only its winner"
        else:
            return [], ""
        each = rounded(pool / paid, 2)
        due = each if self.place and self.place <= paid else 0
        fits = self.place is None or (self.prize is not None and abs(self.prize - due) <= CENT)
        return ([each] * paid, why) if fits and each else ([], "")

    @property
    def notices(self) -> list[Notice]:
        ladder, notices = self.ladder or [], []
        whose = f"The prizes in the summary of {self.tournament}"
        if ladder and self.pool and abs(sum(ladder) - self.pool) > len(ladder) / 100:
            said = (
                f"{whose} add up to {show_chips(sum(ladder))}, not its pool of "
                f"{show_chips(self.pool)}. They are used as given."
            )
            notices.append(Notice("pool_differs", said, "prizes"))
        return notices + deal_notices(ladder, whose)

    @property
    def why_no_ladder(self) -> str:
        if not (self.finishers or self.is_provisional):
            return "gives only its owner's place and prize"
        if not self.is_finished:
            return "was saved before the tournament ended, and lacks the top prizes"
        return "pays no amounts of money"


def deal_notices(ladder: Sequence[Decimal], whose: str) -> list[Notice]:
    if len(ladder) < 2 or not 0 < ladder[0] - ladder[1] < ladder[0] / 5:
        return []
    said = (
        f"{whose} pay first and second nearly alike. If that was a deal, give the prizes that "
        "were played for."
    )
    return [Notice("prizes_after_a_deal", said, "prizes")]


def bought(text: str, price: str, times: str, kinds: tuple[str, ...]) -> Decimal:
    found = ([find(part.format(f"(?i:{kind})"), text) for part in (price, times)] for kind in kinds)
    return sum((total(each) * total(count) for each, count in found), Decimal(0))


def find(pattern: str, text: str, needed: str = "") -> str | None:
    found = re.search(pattern, text, re.MULTILINE)
    if needed and not found:
        raise InputError(f"the summary has no {needed}")
    return found and next(filter(None, found.groups()), "")


def whole(digits: str | None) -> int | None:
    return None if digits is None else int(digits)


def winnings(text: str | None) -> Decimal | None:
    """Amounts of money, added up. A ticket's name may hold a number that is not its value."""
    parts = [part.strip().removeprefix("Ticket ") for part in (text or "0").split("+")]
    return total(text) if all(written(part) for part in parts) else None


def total(text: str | None) -> Decimal:
    amounts = [printed(figure) for figure in re.findall(_NUMBER, text or "")]
    if None in amounts:
        raise InputError(f"the summary has {quoted(text)} for an amount")
    return sum(filter(None, amounts), Decimal(0))


def currency_in(text: str) -> str | None:
    if code := re.search(r"\d\D? (?:([A-Z]{3}|SC|StarsCoin))\b", text):
        return code[1]
    signs = re.findall(r"[A-Z]{0,2}\$|[€£¥₹₽]", text)
    return currency_of(signs[:1], None, field="currency")


def latest(summaries: Sequence[Summary]) -> Summary:
    """The last of a tournament's summaries, for a site where each covers all entries so far."""
    return max(
        summaries,
        key=lambda summary: (bool(summary.place), summary.extra_cost, summary.is_finished),
    )


def of_every_entry(summaries: Sequence[Summary], counted: Summary | None = None) -> Summary:
    """One tournament's summaries as one, where a site writes one for each entry.

    The place is that of the `counted` entry, or else the best.
    """
    entries = list({summary.place: summary for summary in summaries}.values())
    best = counted or min(entries, key=lambda summary: summary.place or summary.entrants)
    return replace(
        best,
        entrants=max(entry.entrants for entry in entries),
        bounties=sum((entry.bounties for entry in entries), Decimal(0)),
        extra_cost=sum((entry.buy_in + entry.extra_cost for entry in entries), -best.buy_in),
    )
