"""A player's results, gathered from summaries, sheets or rows."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from hashlib import blake2b
from typing import TypeGuard

from icmkit import limits
from icmkit.errors import InputError, quoted
from icmkit.history.files import File, Unpacker, files_in
from icmkit.history.hand import Skipped
from icmkit.history.reading import NOTHING_KNOWN, summaries_in
from icmkit.inputs.results import NoHeaderError, Result, read_results, read_rows
from icmkit.inputs.sheets import Reading
from icmkit.inputs.sources import Upload, check_size
from icmkit.inputs.summaries import Summary

_WHOSE = "does not say whose it is. Name the hero"
_SHEETS = (".csv", ".tsv", ".xlsx")


def results_in(
    source: object, hero: str | None, locale: str | None, budget: limits.Budget
) -> tuple[list[Result], list[Skipped], list[str]]:
    """The results, what was skipped, and warnings."""
    if hasattr(source, "to_dict") and hasattr(source, "columns"):
        source = source.to_dict("records")
    items = list(source) if _is_collection(source) else [source]
    reading, skipped = Reading("results", [], locale, budget=budget), list[Skipped]()
    rows = [one for one in items if _is_collection(one)]
    results = read_rows(rows, reading) if rows else []
    summaries: defaultdict[tuple[str, str], list[Summary]] = defaultdict(list)
    unpacker, seen = Unpacker(budget, "results"), set[bytes]()
    files = files_in([one for one in items if not _is_collection(one)], field="results")
    for outer in files:
        for file in unpacker.files(outer):
            found, unread = summaries_in(file)
            for summary in found:
                summaries[summary.site, summary.tournament].append(summary)
            alone = file is outer and len(files) == 1
            may_be_a_sheet = file.name.lower().endswith(_SHEETS) or (
                file is outer and not file.found
            )
            if not may_be_a_sheet or [one.reason for one in unread] != [NOTHING_KNOWN]:
                skipped += unread
                continue
            try:
                results += _sheet_results(file, seen, reading)
            except NoHeaderError:
                if alone:
                    raise
                skipped.append(Skipped(file.name, 1, "no summary, and no header of results"))
    own = [_own_result(_merged(some), hero) for some in summaries.values()]
    results += [one for one in own if isinstance(one, Result)]
    skipped += [one for one in own if isinstance(one, Skipped)]
    if not results:
        why = f" {quoted(skipped[0].file)}: {skipped[0].reason}." if skipped else ""
        raise InputError(
            f"there are no results.{why} Give summaries, or a sheet of place, entrants, "
            "buy-in and prize.",
            field="results",
        )
    budget.check_finishes(sum({result.entrants for result in results}))
    return results, skipped, reading.warnings


def _is_collection(item: object) -> TypeGuard[Iterable[object]]:
    return isinstance(item, Iterable) and not (
        isinstance(item, str | bytes) or hasattr(item, "read")
    )


def _sheet_results(file: File, seen: set[bytes], reading: Reading) -> list[Result]:
    check_size(file.size, file.name, field="results")
    with file.open() as stream:
        data = stream.read()
    if (digest := blake2b(data).digest()) in seen:
        reading.warnings.append(f"{file.name} repeats another file, and counts once.")
        return []
    seen.add(digest)
    try:
        return read_results(Upload(file.name, data), reading)
    except InputError as error:
        raise type(error)(f"in {quoted(file.name)}, {error}", field="results") from None


def _merged(summaries: list[Summary]) -> Summary:
    """One tournament's summaries as one."""
    if summaries[0].site == "PokerStars":  # each later one tells the whole story so far
        return max(summaries, key=lambda one: (bool(one.place), one.extra_cost, one.is_finished))
    entries = list({one.place: one for one in summaries}.values())  # one for each entry
    best = min(entries, key=lambda one: one.place or one.entrants)
    return replace(
        best,
        entrants=max(one.entrants for one in entries),
        bounties=sum((one.bounties for one in entries), Decimal(0)),
        extra_cost=sum((one.buy_in + one.extra_cost for one in entries), -best.buy_in),
    )


def _own_result(summary: Summary, hero: str | None) -> Result | Skipped:
    place, prize, cost = summary.place, summary.prize, summary.buy_in + summary.extra_cost
    bounties, entries = summary.bounties, [one for one in summary.finishers if one.name == hero]
    is_anothers = hero and summary.finishers and all(one.place != place for one in entries)
    if place is None or is_anothers:
        if not entries:
            why = f"has no finish for {quoted(hero)}" if hero else _WHOSE
            return Skipped(summary.file, summary.line, f"the summary {why}")
        (_, place, prize), cost, bounties = entries[0], summary.buy_in * len(entries), Decimal(0)
    paid, currency = summary.places_paid, summary.currency
    return Result(
        place, summary.entrants, cost, prize, bounties, paid, currency, summary.pays_in_kind
    )
