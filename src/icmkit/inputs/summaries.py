"""Tournament summaries from PokerStars, 888 and Winamax."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from icmkit import limits
from icmkit.errors import InputError, quoted
from icmkit.inputs.amounts import written
from icmkit.inputs.printed import printed
from icmkit.inputs.sheets import Reading, Sheet, list_sheet
from icmkit.inputs.signs import currency_of
from icmkit.money import known_code, show_chips

SUMMARY_START = re.compile(
    r"PokerStars Tournament #(?P<PokerStars>\d+)|\*{5} [^*\n]{0,40}Tournament Summary \*{5}"
    r"|Winamax Poker - Tournament summary.{0,200}\((?P<Winamax>\d+)\)"
)
PLAY_MONEY = "play money"
_NUMBER = r"\d+(?:[., ]\d+)*"
_MONEY = rf"(?:[A-Z]{{3}} |[A-Z]{{0,2}}[^\w\s(]|)({_NUMBER})"
_ROW = re.compile(r"\s*(\d{1,7}): (.+?)(?: \[(\d+)\])? \((?:[^()]|\([^()]*\))*\),\s*(.*)")
_PRIZE = re.compile(rf"{_MONEY}(?: [A-Za-z]{{2,9}})?(?: \([\d.,]+%\))?")


class Finisher(NamedTuple):
    name: str
    place: int
    prize: Decimal | None  # None for a ticket of no stated value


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

    @property
    def is_finished(self) -> bool:
        no_gap = all(one.place <= row for row, one in enumerate(self.finishers, 1))
        return no_gap and len(self.finishers) == self.entrants

    @property
    def places_paid(self) -> int | None:
        paid = [one.place for one in self.finishers if one.prize != 0]
        return len(paid) if self.is_finished and paid else None

    @property
    def ladder(self) -> list[Decimal] | None:
        paid = self.finishers[: self.places_paid or 0]
        prizes = [one.prize for one in paid if one.prize]
        return prizes if paid and len(prizes) == len(paid) else None

    @property
    def doubts(self) -> list[str]:
        ladder, doubts = self.ladder or [], []
        whose = f"The prizes in the summary of {self.tournament}"
        if ladder and self.pool and abs(sum(ladder) - self.pool) > len(ladder) / 100:
            doubts.append(
                f"{whose} add up to {show_chips(sum(ladder))}, not its pool of "
                f"{show_chips(self.pool)}. They are used as given."
            )
        if len(ladder) > 1 and 0 < ladder[0] - ladder[1] < ladder[0] / 10:
            doubts.append(
                f"{whose} pay first and second nearly alike. If that was a deal, give the prizes "
                "that were played for."
            )
        return doubts

    @property
    def why_no_ladder(self) -> str:
        if self.site != "PokerStars" or not self.finishers:
            return "gives only its owner's place and prize"
        if not self.is_finished:
            return "was saved before the tournament ended, and lacks the top prizes"
        return "pays no amounts of money"


def read_summary(text: str) -> Summary:
    """The text starts at the summary's first line. A fault is an `InputError`."""
    start = SUMMARY_START.match(text)
    assert start
    if start["PokerStars"]:
        summary = _pokerstars(start["PokerStars"], text)
    else:
        summary = _winamax(start["Winamax"], text) if start["Winamax"] else _pacific(text)
    limits.check_count(summary.entrants, field="entrants")
    place = 1 if summary.place is None else summary.place
    if summary.entrants < 2 or not 1 <= place <= summary.entrants:
        raise InputError("the summary's place does not fit its number of players")
    return summary


def ladder_sheet(text: str, reading: Reading) -> Sheet:
    """A finished summary's prizes, for any option that takes a ladder."""
    first, *more = SUMMARY_START.finditer(text)
    if more:
        reading.refuse(f"prizes has {len(more) + 1:,} tournament summaries. Give one.")
    try:
        summary = read_summary(text[first.start() :])
    except InputError as error:
        reading.refuse(f"{str(error).rstrip('.')}. Give the prizes as a list.")
    if not summary.ladder:
        reading.refuse(f"this summary {summary.why_no_ladder}. Give the prizes as a list.")
    sheet = list_sheet(summary.ladder, reading)
    sheet.currency, sheet.notes = known_code(summary.currency), summary.doubts
    return sheet


def _pokerstars(tournament: str, text: str) -> Summary:
    buy_in = _find(r"^(?:Buy-In: (.*)|(Freeroll).*)", text, "buy-in")
    pool = _find(r"^Total Prize Pool: (.*)", text) or ""
    ticket = _find(r"^Target Tournament #\d+ Buy-In: (.*)", text)
    rows = [found for line in text.split("\n") if (found := _ROW.fullmatch(line))]
    finishers = tuple(
        Finisher(row[2], int(row[1]), _prize(row[4].strip(), ticket))
        for row in rows
        if row[4].strip() != "still playing"
    )
    place = _whole(_find(r"You finished (?:the tournament )?in (\d{1,7})", text))
    award = _find(rf"\bAn? {_MONEY}(?: \w+)? award", text)
    # With re-entries the list of places is longer than the number of players.
    entrants = max(int(_find(r"^(\d{1,9}) players", text, "number of players") or 0), len(rows))
    paid_in, bought_in = _currency(pool), _currency(buy_in or "")
    own_row = next((one for one in finishers if one.place == place), None)
    return Summary(
        site="PokerStars",
        tournament=tournament,
        entrants=entrants,
        buy_in=_sum(buy_in),
        currency=paid_in or bought_in or PLAY_MONEY,
        pays_in_kind=not (paid_in and bought_in) or paid_in == bought_in,
        place=place,
        prize=own_row.prize if own_row else _sum(award),
        bounties=_sum(_find(r"^You collected \d+ bount.* for a total of (.*)", text)),
        extra_cost=_sum(" + ".join(re.findall(r"(?m)^You made .* for a total of (.*)", text))),
        pool=_prize(pool.strip(), None) if pool else None,
        finishers=finishers,
    )


def _prize(text: str, ticket: str | None) -> Decimal | None:
    seat = "(qualified for the target tournament)"
    cash = text.replace(seat, "").strip()
    found = _PRIZE.fullmatch(cash)
    if (cash and not found) or (seat in text and not ticket):
        return None
    return _sum(found and found[1]) + _sum(ticket if seat in text else None)


def _pacific(text: str) -> Summary:
    buy_in = _find(r"^Buy-In: (.*)", text, "buy-in") or ""
    finish = _find(r" finished (\d{1,7}/\d{1,9})", text, "finishing place") or ""
    place, entrants = map(int, finish.split("/"))
    won = _find(r" finished \d+/\d+ and won (.*)", text)
    extra = _bought(text, r"^{}: (.*)", r" performed (\d+) {}", ("Rebuy", "Add-On"))
    return Summary(
        site="888",
        tournament=_find(r"^Tournament ID: (\d+)", text, "tournament") or "",
        entrants=entrants,
        buy_in=_sum(buy_in),
        currency=_currency(f"{buy_in} {won or ''}"),
        place=place,
        prize=_won(won),
        extra_cost=extra,
    )


def _winamax(tournament: str, text: str) -> Summary:
    buy_in = _find(r"^Buy-In : (.*)", text, "buy-in") or ""
    won, _, bounties = (_find(r"^You won (.*)", text) or "").partition("Bounty")
    extra = _bought(text, r"^{} cost : (.*)", r"^Your {}s : (\d+)", ("Rebuy", "Addon"))
    return Summary(
        site="Winamax",
        tournament=tournament,
        entrants=int(_find(r"^Registered players : (\d{1,9})", text, "number of players") or 0),
        buy_in=_sum(buy_in),
        currency=_currency(f"{buy_in} {won}"),
        place=_whole(_find(r"^You finished in (\d{1,7})", text)),
        prize=_won(won.strip(" +")),
        bounties=_sum(bounties),
        extra_cost=extra,
    )


def _bought(text: str, price: str, times: str, kinds: tuple[str, ...]) -> Decimal:
    found = ([_find(one.format(f"(?i:{kind})"), text) for one in (price, times)] for kind in kinds)
    return sum((_sum(each) * _sum(count) for each, count in found), Decimal(0))


def _find(pattern: str, text: str, needed: str = "") -> str | None:
    found = re.search(pattern, text, re.MULTILINE)
    if needed and not found:
        raise InputError(f"the summary has no {needed}")
    return found and next(filter(None, found.groups()), "")


def _whole(digits: str | None) -> int | None:
    return None if digits is None else int(digits)


def _won(text: str | None) -> Decimal | None:
    """Amounts of money, added up. A ticket's name may hold a number that is not its value."""
    parts = [part.strip().removeprefix("Ticket ") for part in (text or "0").split("+")]
    return _sum(text) if all(written(part) for part in parts) else None


def _sum(text: str | None) -> Decimal:
    amounts = [printed(one) for one in re.findall(_NUMBER, text or "")]
    if None in amounts:
        raise InputError(f"the summary has {quoted(text)} for an amount")
    return sum(filter(None, amounts), Decimal(0))


def _currency(text: str) -> str | None:
    if code := re.search(r"\d\D? (?:([A-Z]{3}|SC|StarsCoin))\b", text):
        return code[1]
    signs = re.findall(r"[A-Z]{0,2}\$|[€£¥₹₽]", text)
    return currency_of(signs[:1], None, field="currency")
