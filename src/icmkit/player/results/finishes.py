"""`finish_report`: where a player finishes, and whether too often on the bubble."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from icmkit.core import limits
from icmkit.core.checks import as_count
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.result import Result, distinct
from icmkit.core.words import counted
from icmkit.player.results.bubbles import Bubbles, bubble_of, bubble_test, places_paid
from icmkit.player.results.gathering import results_in
from icmkit.player.results.luck import return_interval
from icmkit.player.results.questions import Question, Questions
from icmkit.player.results.record import Finish
from icmkit.readers.histories.skipped import Skipped, skip_notices
from icmkit.readers.sheets import Reading
from icmkit.readers.sources import naming_the_encoding


@dataclass(frozen=True)
class Money:
    """The totals in one currency. Re-entries count as buy-ins, and bounties as prizes."""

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

    The bubble runs from `bubble_place` to `last_bubble_place`. `bubble_chance` is the chance of so
    many finishes there or more if every place were equally likely, and `bubble_is_tall` says that
    it is under 5%.
    """

    entrants: int
    tournaments: int
    bubble_place: int | None
    last_bubble_place: int | None
    cash_rate: float | None
    roi: float | None
    bubble_chance: float | None
    bubble_is_tall: bool | None
    places: tuple[int, ...] = dataclasses.field(repr=False)
    money: tuple[Money, ...] = dataclasses.field(repr=False)

    @property
    def bubble_places(self) -> range:
        return range(self.bubble_place or 1, (self.last_bubble_place or 0) + 1)

    @property
    def finishes(self) -> tuple[int, ...]:
        """How often each place was taken, from first down."""
        counts = Counter(self.places)
        return tuple(counts[place] for place in range(1, self.entrants + 1))


@dataclass(frozen=True)
class FinishReport(Result[Sequence[Finish]]):
    """One group for each size of tournament, smallest first, and the figures for them all.

    While there are `questions`, each figure that their answers could change is None or empty.
    """

    groups: tuple[FinishGroup, ...]
    tournaments: int
    cash_rate: float | None
    roi: float | None
    roi_interval: tuple[float, float] | None
    bubble: Bubbles | None
    money: tuple[Money, ...] = dataclasses.field(repr=False)
    skipped: tuple[Skipped, ...] = dataclasses.field(repr=False)
    questions: tuple[Question, ...] = dataclasses.field(repr=False)


def finish_report(
    results: object,
    *,
    hero: str | None = None,
    paid: int | None = None,
    locale: str | None = None,
    settle: Mapping[str, object] | Sequence[str] | str | None = None,
    encoding: str | None = None,
) -> FinishReport:
    """A player's finishes, from summaries or sheets (files, folders or text) or from rows.

    A row is (place, entrants, buy_in, prize), or a mapping with those keys and a sheet's other
    columns; a pandas DataFrame works too. `hero` finds a player in the summaries' lists of places.
    `paid` is the number of places paid, where the results do not state it. `settle` answers the
    report's `questions`, as in {"Bounty": "won"} or "Bounty=won".
    """
    return report_on(results, hero, paid, locale, settle, limits.FULL, encoding)


def report_on(
    source: object,
    hero: str | None,
    paid: int | None,
    locale: str | None,
    settle: object,
    budget: limits.Budget,
    encoding: str | None = None,
) -> FinishReport:
    paid = None if paid is None else as_count(paid, field="paid")
    notices: list[Notice] = []
    reading = Reading(field="results", notices=notices, locale=locale)
    questions = Questions(settle, locale)
    with naming_the_encoding(reading.notices):
        results, skipped = results_in(source, hero, reading, questions, budget, encoding)
    sizes = _by_size(results, paid, questions)
    placed = [result for own in sizes.values() for result in own]
    paid_by_size = {entrants: places_paid(own, notices) for entrants, own in sizes.items()}
    money = tuple(_money(results))
    if advanced := len(results) - len(placed):
        said = (
            f"You went through to a later day in {counted(advanced, 'tournament')}. Their buy-ins "
            "and bounties count in the return, and they have no place."
        )
        notices.append(Notice("advanced", said))
    if mixed := sum(result.cashed is None for result in placed):
        said = (
            f"There is no cash rate, since in {counted(mixed, 'tournament')} the prize may be only "
            f"bounties. The places paid tell them apart: give {option('paid')}, or "
            f"{option('settle', 'paid of ENTRANTS=PLACES')} for each size."
        )
        notices.append(Notice("bounties_in_prize", said, "paid"))
    asked = {question.key for question in questions.open.values()}
    unasked = [skip for skip in skipped if skip.code != "no_hero" and skip.file not in asked]
    # `sizes` has the results with the places paid filled in. These put them back in their order.
    filled = {entrants: iter(own) for entrants, own in sizes.items()}
    report = FinishReport(
        groups=tuple(_group(own, paid_by_size[entrants]) for entrants, own in sizes.items()),
        tournaments=len(results),
        cash_rate=_cash_rate(placed),
        roi=_roi(money),
        roi_interval=_interval(results) if len(money) == 1 else None,
        bubble=bubble_test(sizes, paid_by_size),
        money=money,
        skipped=tuple(skipped),
        questions=tuple(questions.open.values()),
        inputs=tuple(next(filled[one.entrants]) if one.place else one for one in results),
        notices=distinct([*questions.notices, *notices, *skip_notices(unasked)]),
    )
    return _without_open_figures(report)


def _by_size(
    results: list[Finish], paid: int | None, questions: Questions
) -> dict[int, list[Finish]]:
    """The results that have a place, grouped by the number of entrants.

    Where no result of a size states the places paid, the user's number is filled in.
    """
    sizes = defaultdict(list)
    for result in results:
        if result.place:
            sizes[result.entrants].append(result)
    for entrants, own in sizes.items():
        settled = questions.number(f"paid of {entrants}")
        whole = int(settled) if settled is not None and not settled % 1 else settled
        given = paid if whole is None else as_count(whole, field="settle")
        if given and not any(result.paid for result in own):
            own[:] = [replace(result, paid=given, paid_is_given=True) for result in own]
    return dict(sorted(sizes.items()))


def _group(results: list[Finish], paid: int | None) -> FinishGroup:
    entrants, money = results[0].entrants, tuple(_money(results))
    bubble = bubble_of(paid, entrants)
    test = bubble_test({entrants: results}, {entrants: paid}) if bubble else None
    return FinishGroup(
        entrants=entrants,
        tournaments=len(results),
        bubble_place=min(bubble, default=None),
        last_bubble_place=max(bubble, default=None),
        cash_rate=_cash_rate(results),
        roi=_roi(money),
        bubble_chance=test.chance if test else None,
        bubble_is_tall=test.is_tall if test else None,
        places=tuple(sorted(result.place for result in results if result.place)),
        money=money,
    )


def _without_open_figures(report: FinishReport) -> FinishReport:
    """Blank out the figures that an unanswered question could change.

    What we could not read is most often a loss or a cost, so a figure without it would look better
    than the truth.
    """
    if report.questions:
        groups = tuple(replace(group, roi=None, money=()) for group in report.groups)
        report = replace(report, groups=groups, roi=None, roi_interval=None, money=())
    if any(question.affects_finishes for question in report.questions):
        groups = tuple(
            replace(group, cash_rate=None, bubble_chance=None, bubble_is_tall=None)
            for group in report.groups
        )
        report = replace(report, groups=groups, cash_rate=None, bubble=None)
    return report


def _interval(results: list[Finish]) -> tuple[float, float] | None:
    costs = [float(result.buy_in) for result in results]
    return return_interval(costs, [float(result.won) for result in results])


def _cash_rate(results: list[Finish]) -> float | None:
    cashed = [result.cashed for result in results]
    return cashed.count(True) / len(cashed) if cashed and None not in cashed else None


def _money(results: list[Finish]) -> Iterator[Money]:
    for currency in dict.fromkeys(result.currency for result in results):
        own = [result for result in results if result.currency == currency]
        cost = sum((result.buy_in for result in own), Decimal(0))
        yield Money(currency, len(own), cost, sum((result.won for result in own), Decimal(0)))


def _roi(money: Sequence[Money]) -> float | None:
    return money[0].roi if len(money) == 1 else None
