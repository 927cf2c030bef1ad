"""A player's results, gathered from summaries, sheets or rows."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import TypeGuard

from icmkit import limits
from icmkit.checks import as_count, as_number
from icmkit.errors import InputError, quoted
from icmkit.history.files import File, Unpacker, files_in
from icmkit.history.hand import Skipped
from icmkit.history.reading import NOTHING_KNOWN, summaries_in
from icmkit.inputs.results import Result, read_results
from icmkit.inputs.sheets import Reading
from icmkit.inputs.sources import Upload, check_size
from icmkit.inputs.summaries import Summary
from icmkit.money import as_currency, to_decimal

_COLUMNS = ("place", "entrants", "buy_in", "prize")
_SHEETS = (".csv", ".tsv", ".xlsx")


def results_in(
    source: object, hero: str | None, locale: str | None, budget: limits.Budget
) -> tuple[list[Result], list[Skipped], list[str]]:
    """The results, what was skipped, and warnings."""
    if hasattr(source, "to_dict") and hasattr(source, "columns"):
        source = source.to_dict("records")
    items = list(source) if _is_collection(source) else [source]
    rows = [one for one in items if _is_collection(one)]
    results = [_as_result(row, number) for number, row in enumerate(rows, 1)]
    summaries: dict[tuple[str, str], Summary] = {}
    unpacker, skipped, warnings = Unpacker(budget, "results"), list[Skipped](), list[str]()
    for outer in files_in([one for one in items if not _is_collection(one)], field="results"):
        for file in unpacker.files(outer):
            found, unread = summaries_in(file)
            for summary in found:
                key = summary.site, summary.tournament
                summaries[key] = max(summaries.get(key, summary), summary, key=_completeness)
            meant = file.name.lower().endswith(_SHEETS) or (file is outer and not outer.found)
            if meant and [one.reason for one in unread] == [NOTHING_KNOWN]:
                results += _sheet_results(file, Reading("results", warnings, locale, budget=budget))
            else:
                skipped += unread
    results += _own_results(summaries.values(), hero, skipped)
    if not results:
        why = f" {quoted(skipped[0].file)}: {skipped[0].reason}." if skipped else ""
        raise InputError(
            f"there are no results.{why} Give summaries, or a sheet of place, entrants, "
            "buy-in and prize.",
            field="results",
        )
    budget.check_finishes(sum({result.entrants for result in results}))
    return results, skipped, warnings


def _is_collection(item: object) -> TypeGuard[Iterable[object]]:
    return isinstance(item, Iterable) and not (
        isinstance(item, str | bytes) or hasattr(item, "read")
    )


def _completeness(summary: Summary) -> tuple[bool, int, bool]:
    """Of two summaries of one tournament, the later knows of more entries and prizes."""
    return summary.place is not None, summary.entrants, summary.is_finished


def _sheet_results(file: File, reading: Reading) -> list[Result]:
    check_size(file.size, file.name, field="results")
    with file.open() as data:
        upload = Upload(file.name, data.read())
    try:
        return read_results(upload, reading)
    except InputError as error:
        raise type(error)(f"in {quoted(file.name)}, {error}", field="results") from None


def _own_results(
    summaries: Iterable[Summary], hero: str | None, skipped: list[Skipped]
) -> Iterator[Result]:
    for summary in summaries:
        place, prize, cost = summary.place, summary.prize, summary.buy_in + summary.extra_cost
        entries = [one for one in summary.finishers if one.name == hero]
        if place is None and entries:
            place, prize, cost = entries[0].place, entries[0].prize, summary.buy_in * len(entries)
        if place is None:
            why = f"has no {quoted(hero)}" if hero else "does not say whose it is. Name the hero"
            skipped.append(Skipped(summary.file, summary.line, f"the summary {why}"))
        else:
            yield Result(
                place,
                summary.entrants,
                cost,
                prize,
                summary.bounties,
                summary.places_paid,
                summary.currency,
            )


def _as_result(row: Iterable[object], number: int) -> Result:
    values = dict(row) if isinstance(row, Mapping) else dict(zip(_COLUMNS, row, strict=False))
    values = {str(key).lower().replace("-", "_"): value for key, value in values.items()}
    if not all(key in values for key in _COLUMNS):
        raise InputError(
            f"result {number} is {quoted(row)}. Give place, entrants, buy_in and prize.",
            field="results",
        )
    try:
        buy_in, prize = (to_decimal(as_number(values[key], field=key)) for key in _COLUMNS[2:])
        place, entrants = (as_count(values[key], field=key) for key in _COLUMNS[:2])
        paid = None if values.get("paid") is None else as_count(values["paid"], field="paid")
        currency = as_currency(values.get("currency")).code
        return Result(place, entrants, buy_in, prize, Decimal(0), paid, currency)
    except InputError as error:
        raise InputError(f"in result {number}, {error}", field="results") from None
