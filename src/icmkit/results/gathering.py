"""A player's results, gathered from summaries, sheets or rows."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from hashlib import blake2b
from pathlib import Path
from typing import TypeGuard

from icmkit import limits
from icmkit.errors import InputError, quoted
from icmkit.history.files import File, Unpacker, files_in
from icmkit.history.merging import merged
from icmkit.history.reading import read_hands, summaries_in
from icmkit.history.skipped import UNKNOWN_FORMAT, Skipped
from icmkit.history.summary import Summary
from icmkit.inputs.sheets import Reading
from icmkit.inputs.sources import Upload, check_size
from icmkit.notices import Notice
from icmkit.results.sheets import Finish, NoHeaderError, read_results, read_rows
from icmkit.words import counted

_WHOSE = "does not say whose it is. Name the hero"
_RARE_RUN = 50  # one in so many
_SHEETS = (".csv", ".tsv", ".xlsx")


def results_in(
    source: object, hero: str | None, locale: str | None, budget: limits.Budget
) -> tuple[list[Finish], list[Skipped], list[Notice]]:
    """The results, what was skipped, and notices."""
    if hasattr(source, "to_dict") and hasattr(source, "columns"):
        source = source.to_dict("records")
    items = list(source) if _is_collection(source) else [source]
    reading, skipped = Reading("results", [], locale, budget=budget), list[Skipped]()
    rows = [one for one in items if _is_collection(one)]
    results = read_rows(rows, reading) if rows else []
    summaries: defaultdict[tuple[str, str], list[Summary]] = defaultdict(list)
    unpacker, seen = Unpacker(budget, "results"), dict[bytes, tuple[str, list[Finish]]]()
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
            if not may_be_a_sheet or [one.code for one in unread] != [UNKNOWN_FORMAT]:
                skipped += unread
                continue
            try:
                results += _sheet_results(file, seen, reading)
            except NoHeaderError:
                if alone:
                    raise
                reason = "no summary, and no header of results"
                skipped.append(Skipped(file.name, 1, reason, UNKNOWN_FORMAT))
    own = [_own_result(merged(some), hero) for some in summaries.values()]
    results += [one for one in own if isinstance(one, Finish)]
    skipped += [one for one in own if isinstance(one, Skipped)]
    if not results:
        why = f" {quoted(skipped[0].file)}: {skipped[0].reason}." if skipped else ""
        raise InputError(
            f"there are no results.{why} Give summaries, or a sheet of place, entrants, "
            "buy-in and prize.",
            field="results",
        )
    budget.check_finishes(sum({result.entrants for result in results}))
    return results, skipped, reading.notices


def _is_collection(item: object) -> TypeGuard[Iterable[object]]:
    return isinstance(item, Iterable) and not (
        isinstance(item, str | bytes) or hasattr(item, "read")
    )


def _sheet_results(
    file: File, seen: dict[bytes, tuple[str, list[Finish]]], reading: Reading
) -> list[Finish]:
    check_size(file.size, file.name, field="results")
    with file.open() as stream:
        data = stream.read()
    if (digest := blake2b(data).digest()) in seen:
        reading.note("repeated_file", f"{file.name} repeats another file, and counts once.")
        return []

    try:
        results = read_results(Upload(file.name, data), reading)
    except InputError as error:
        raise type(error)(f"in {quoted(file.name)}, {error.template}", field="results") from None
    for name, others in seen.values():
        if shared := max(_overlap(others, results), _overlap(results, others)):
            reading.note(
                "sheets_overlap",
                f"{name} and {file.name} have {counted(shared, 'result')} in a row alike, and both "
                "count. If they are the same tournaments, take them out of one.",
            )
    seen[digest] = file.name, results
    return [replace(one, source=f"{one.source} of {file.name}") for one in results]


def _overlap(first: list[Finish], second: list[Finish]) -> int:
    """How many results at the start of `second` repeat `first`, to the end of either.

    Alike results are common, so a run counts only if chance would rarely give it.
    """
    for start in range(len(first)):
        length = min(len(first) - start, len(second))
        if length and all(first[start + at] == second[at] for at in range(length)):
            surprise = sum(math.log(one.entrants) for one in second[:length])
            return length if surprise > math.log(_RARE_RUN) else 0
    return 0


def _own_result(summary: Summary, hero: str | None) -> Finish | Skipped:
    if summary.is_provisional:
        reason = "the summary was saved before the tournament ended, so its places are not final"
        return Skipped(summary.file, summary.line, reason, "unfinished_summary")
    place, prize, cost = summary.place, summary.prize, summary.buy_in + summary.extra_cost
    bounties, entries = summary.bounties, [one for one in summary.finishers if one.name == hero]
    is_anothers = hero and summary.finishers and all(one.place != place for one in entries)
    if place is None or is_anothers:
        if not entries:
            why = f"has no finish for {quoted(hero)}" if hero else _WHOSE
            return Skipped(summary.file, summary.line, f"the summary {why}", "no_hero")
        (_, place, prize), cost, bounties = entries[0], summary.buy_in * len(entries), Decimal(0)
    return Finish(
        place,
        summary.entrants,
        cost,
        prize,
        bounties,
        summary.places_paid,
        summary.currency,
        in_kind=summary.pays_in_kind,
        shows_buy_in=summary.shows_buy_in,
        prize_has_bounties=summary.prize_has_bounties,
        source=f"tournament {summary.tournament}",
    )


def holds_records(path: Path) -> bool:
    """Whether the file has hands, summaries or results in it."""
    hands = read_hands(path)
    if next(iter(hands), None) or [one.code for one in hands.skipped] != [UNKNOWN_FORMAT]:
        return True
    try:
        read_results(Upload(path.name, path.read_bytes()), Reading("results", []))
    except InputError as error:
        return not isinstance(error, NoHeaderError)
    return True
