"""`finish_report`: where a player finishes, and whether too often on the bubble."""

import dataclasses
import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from icmkit import limits
from icmkit.checks import as_count
from icmkit.history.skipped import Skipped, skip_notices
from icmkit.money import unit_of
from icmkit.notices import Notice
from icmkit.prizes.pools import usual_places
from icmkit.result import Result, completed
from icmkit.results.gathering import results_in
from icmkit.results.luck import at_least, return_interval
from icmkit.results.sheets import Finish
from icmkit.words import counted, listed, ordinal

# Places that sit-and-gos of several tables pay as a rule.
_USUALLY_PAID = {18: 4, 27: 5, 45: 7}
UNLIKELY = 0.05
_OUTVOTED = 3  # a result is odd only with so many against it


@dataclass(frozen=True)
class Money:
    """In one currency. Re-entries count as buy-ins, and bounties as prizes."""

    currency: str | None
    tournaments: int
    buy_ins: Decimal
    prizes: Decimal

    @property
    def roi(self) -> float | None:
        return float(self.prizes / self.buy_ins - 1) if self.buy_ins else None


@dataclass(frozen=True)
class FinishGroup:
    """Tournaments of one size. `roi` is None across currencies; `money` has each one's.

    `bubble_chance` is the chance of so many bubbles or more if every place were equally likely, and
    `bubble_is_tall` says that it is under 5%.
    """

    entrants: int
    tournaments: int
    bubble_place: int | None
    cash_rate: float
    roi: float | None
    bubble_chance: float | None
    bubble_is_tall: bool | None
    places: tuple[int, ...] = dataclasses.field(repr=False)
    money: tuple[Money, ...] = dataclasses.field(repr=False)

    @property
    def finishes(self) -> tuple[int, ...]:
        """How often each place was taken, from first down."""
        counts = Counter(self.places)
        return tuple(counts[place] for place in range(1, self.entrants + 1))


@dataclass(frozen=True)
class Bubbles:
    """The bubble test over all sizes: `tournaments` with a known bubble, and `finishes` on it."""

    tournaments: int
    finishes: int
    expected: float
    chance: float
    is_tall: bool


@dataclass(frozen=True)
class FinishReport(Result[None]):
    """One group for each size of tournament, smallest first, and the figures for them all."""

    groups: tuple[FinishGroup, ...]
    tournaments: int
    cash_rate: float
    roi: float | None
    money: tuple[Money, ...] = dataclasses.field(repr=False)
    skipped: tuple[Skipped, ...] = dataclasses.field(repr=False)
    warnings: tuple[str, ...] = ()
    roi_interval: tuple[float, float] | None = None
    bubble: Bubbles | None = None


def finish_report(
    results: object, *, hero: str | None = None, paid: int | None = None, locale: str | None = None
) -> FinishReport:
    """A player's finishes, from summaries or sheets (files, folders or text) or from rows.

    A row is (place, entrants, buy_in, prize), or a mapping with those keys and a sheet's other
    columns; a pandas DataFrame works too. `hero` finds a player in the summaries' lists of places.
    `paid` is the number of places paid, where the results do not state it.
    """
    return report_on(results, hero, paid, locale, limits.FULL)


def report_on(
    source: object, hero: str | None, paid: int | None, locale: str | None, budget: limits.Budget
) -> FinishReport:
    paid = None if paid is None else as_count(paid, field="paid")
    results, skipped, notices = results_in(source, hero, locale, budget)
    sizes = defaultdict(list)
    for result in results:
        sizes[result.entrants].append(result)
    groups = tuple(_group(sizes[size], paid, notices) for size in sorted(sizes))
    if unvalued := sum(one.shows_buy_in and not one.has_return for one in results):
        said = (
            f"The return leaves out {counted(unvalued, 'tournament')} that paid a ticket of no "
            "stated value, or in another currency than the buy-in."
        )
        notices.append(Notice("return_incomplete", said))
    if unpriced := sum(not one.shows_buy_in for one in results):
        said = f"The return leaves out {counted(unpriced, 'tournament')} of no stated buy-in."
        notices.append(Notice("buy_in_unknown", said))
    if mixed := sum(one.prize_has_bounties for one in results):
        said = (
            f"In {counted(mixed, 'tournament')} the summary adds any bounties to the prize. There "
            "a bounty counts as a cash, and the prizes do not show where the bubble is."
        )
        notices.append(Notice("bounties_in_prize", said, "paid"))
    money = tuple(_money(results))
    report = FinishReport(
        groups,
        len(results),
        _cash_rate(results),
        _roi(money),
        money,
        tuple(skipped),
        roi_interval=_interval(results) if len(money) == 1 else None,
        bubble=_all_bubbles(results, groups),
    )
    return completed(report, None, [*notices, *skip_notices(skipped)])


def _group(results: list[Finish], paid: int | None, notices: list[Notice]) -> FinishGroup:
    entrants, places = results[0].entrants, sorted(result.place for result in results)
    bubble, money = _bubble_place(results, paid, notices), tuple(_money(results))
    bubbles = places.count(bubble or 0)
    chance = at_least(bubbles, [entrants] * len(places)) if bubble else None
    return FinishGroup(
        entrants=entrants,
        tournaments=len(results),
        bubble_place=bubble,
        cash_rate=_cash_rate(results),
        roi=_roi(money),
        bubble_chance=chance,
        bubble_is_tall=None if chance is None else _is_tall(bubbles, chance),
        places=tuple(places),
        money=money,
    )


def _bubble_place(results: list[Finish], paid: int | None, notices: list[Notice]) -> int | None:
    """As stated; or else between the worst place that cashed and the best that did not."""
    entrants = results[0].entrants
    stated = {one.paid for one in results if one.paid} or ({paid} if paid else set())
    telling = [one for one in results if not (one.cashed and one.prize_has_bounties)]
    if len(stated) < 2 and (odd := _odd_results(telling)):
        notices.append(_odd_notice(odd))
        left_out = set(odd)
        telling = [one for one in telling if one not in left_out]
    fewest = max((one.place for one in telling if one.cashed), default=1)
    most = min((one.place for one in telling if not one.cashed), default=entrants + 1) - 1
    if fewest <= most and stated == {paid} and not fewest <= max(stated) <= most:
        said = (
            f"The {entrants:,}-player tournaments cannot pay {counted(max(stated), 'place')}: by "
            f"the prizes won they pay from {fewest:,} to {most:,}. {_unmarked(results)}"
        )
        notices.append(Notice("paid_does_not_fit", said, "paid"))
        return None
    if len(stated) > 1 or fewest > most or any(not fewest <= one <= most for one in stated):
        said = (
            f"The {entrants:,}-player tournaments do not all pay the same places. "
            f"{_unmarked(results)}"
        )
        notices.append(Notice("places_paid_differ", said, "paid"))
        return None
    if not stated and fewest < most:
        usual = (
            usual_places(entrants) if entrants <= limits.SEATS else _USUALLY_PAID.get(entrants, 0)
        )
        if not fewest <= usual <= most or any(one.prize_has_bounties for one in results):
            return None
        said = (
            f"The {entrants}-player tournaments are taken to pay {counted(usual, 'place')}, as "
            "most do. The results do not show it."
        )
        notices.append(Notice("places_paid_assumed", said, "paid"))
        stated = {usual}
    return _after(max(stated, default=fewest), entrants)


def _odd_results(results: list[Finish]) -> list[Finish]:
    """The few that alone keep the rest from agreeing on the places paid, if it is clear which."""
    cashes = sorted(one.place for one in results if one.cashed)
    blanks = sorted(one.place for one in results if not one.cashed)
    misfits = {
        paid: len(cashes) - bisect_right(cashes, paid) + bisect_right(blanks, paid)
        for paid in {1, *cashes, *blanks}
    }
    fewest = min(misfits.values())
    paid, *others = (paid for paid, count in misfits.items() if count == fewest)
    if others or not 0 < fewest <= max(len(results) // 10, 1):
        return []
    odd = [one for one in results if one.cashed != (one.place <= paid)]
    for one in odd:
        against = (
            bisect_right(blanks, one.place)
            if one.cashed
            else len(cashes) - bisect_right(cashes, one.place - 1)
        )
        if against < _OUTVOTED * len(odd) or _fits_its_own(one):
            return []
    return odd


def _odd_notice(odd: list[Finish]) -> Notice:
    def words(one: Finish) -> str:
        won = "a ticket" if one.prize is None else unit_of(one.currency).show(one.prize)
        return f"{one.source} ({ordinal(one.place)} won {won if one.cashed else 'nothing'})"

    said = (
        f"The bubble of the {odd[0].entrants:,}-player tournaments is placed without "
        f"{listed([words(one) for one in odd])}, which the other results contradict. Every "
        "result still counts in the figures."
    )
    return Notice("odd_result", said, "paid")


def _unmarked(results: list[Finish]) -> str:
    """What the bubble test does with a size that has no one bubble."""
    own = sum(_fits_its_own(one) and bool(_after(one.paid or 0, one.entrants)) for one in results)
    if not own:
        return "They are left out of the bubble test."
    return (
        f"The bubble test takes the {own:,} with places paid stated, each at its own bubble, so "
        "the chart singles out no place."
    )


def _fits_its_own(result: Finish) -> bool:
    return bool(result.paid and result.cashed == (result.place <= result.paid))


def _all_bubbles(results: list[Finish], groups: Sequence[FinishGroup]) -> Bubbles | None:
    """A result's own places paid count, also where those of its size differ."""
    usual = {group.entrants: group.bubble_place for group in groups}
    sizes, finishes = [], 0
    for one in results:
        is_stated = _fits_its_own(one)
        bubble = _after(one.paid or 0, one.entrants) if is_stated else usual[one.entrants]
        if bubble:
            sizes.append(one.entrants)
            finishes += one.place == bubble
    if not sizes:
        return None
    chance, expected = at_least(finishes, sizes), math.fsum(1 / size for size in sizes)
    return Bubbles(len(sizes), finishes, expected, chance, _is_tall(finishes, chance))


def _after(paid: int, entrants: int) -> int | None:
    """The bubble. Heads-up has none: second place is only the loser."""
    return paid + 1 if paid < entrants > 2 else None


def _is_tall(bubbles: int, chance: float) -> bool:
    # In a large field one bubble is always unlikely, and shows nothing.
    return chance < UNLIKELY and bubbles > 1


def _interval(results: list[Finish]) -> tuple[float, float] | None:
    valued = [one for one in results if one.has_return]
    won = [float((one.prize or 0) + one.bounties) for one in valued]
    return return_interval([float(one.buy_in) for one in valued], won)


def _cash_rate(results: list[Finish]) -> float:
    return sum(result.cashed for result in results) / len(results)


def _money(results: list[Finish]) -> Iterator[Money]:
    valued = [one for one in results if one.has_return]
    for currency in dict.fromkeys(one.currency for one in valued):
        own = [one for one in valued if one.currency == currency]
        won = sum(((one.prize or 0) + one.bounties for one in own), Decimal(0))
        yield Money(currency, len(own), sum((one.buy_in for one in own), Decimal(0)), won)


def _roi(money: Sequence[Money]) -> float | None:
    return money[0].roi if len(money) == 1 else None
