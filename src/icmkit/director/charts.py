"""A chart for the wall: the ladder for each number of entries."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from icmkit.core import limits
from icmkit.core.arrays import Number
from icmkit.core.checks import as_count
from icmkit.core.errors import InputError, LimitError, quoted
from icmkit.core.ladder import Ladder
from icmkit.core.notices import Notice
from icmkit.core.result import Result
from icmkit.core.words import span
from icmkit.director.ladders import payout_ladder

SPAN = re.compile(r"\s*(\d{1,9})\s*(?:[-–—]|\.\.|to)\s*(\d{1,9})\s*")


@dataclass(frozen=True)
class PayoutChart(Result[None]):
    """`ladders` has one for each of `entries`."""

    entries: tuple[int, ...]
    ladders: tuple[Ladder, ...]


def payout_chart(
    pool: Number | None = None, *, entries: Iterable[int] | str, **options: Any
) -> PayoutChart:
    """`payout_ladder`, with the same arguments, for each of `entries`: "10-50", or any numbers."""
    counts = chart_entries(entries)
    ladders: dict[int, Ladder] = {}
    faults: dict[int, InputError] = {}
    for count in counts:
        try:
            ladders[count] = payout_ladder(pool, entries=count, **options)
        except InputError as error:
            faults[count] = error
    for count, fault in faults.items():
        if not ladders and len(set(map(str, faults.values()))) == 1:
            raise fault
        raise InputError(
            f"with {_spans([count])}, {fault.template}", field=fault.field, code=fault.code
        )
    notices = tuple(_notices(ladders))
    return PayoutChart(counts, tuple(ladders.values()), inputs=None, notices=notices)


def chart_entries(entries: object) -> tuple[int, ...]:
    """The rows of a chart, from the fewest entries up."""
    if isinstance(entries, str) and (ends := SPAN.fullmatch(entries)):
        low, high = sorted(map(int, ends.groups()))
        entries = range(low, high + 1)
    rows = []
    if isinstance(entries, Iterable) and not isinstance(entries, str | bytes):
        rows = [
            as_count(count, field="entries") for count in islice(entries, limits.CHART_ROWS + 1)
        ]
    if not rows:
        raise InputError(f"entries is {quoted(entries)}. Give a range like 10-50.", field="entries")
    if len(rows) > limits.CHART_ROWS or max(rows) > limits.CHART_ENTRIES:
        raise LimitError(
            f"a chart has a limit of {limits.CHART_ROWS} rows and {limits.CHART_ENTRIES:,} "
            "entries. Give a smaller range, or one number.",
            field="entries",
        )
    return tuple(sorted(set(rows)))


def _notices(ladders: dict[int, Ladder]) -> Iterator[Notice]:
    """One notice of each kind for the whole chart, naming the rows that it applies to."""
    kinds: dict[tuple[str, str | None], dict[int, Notice]] = {}
    for count, ladder in ladders.items():
        for notice in ladder.notices:
            kinds.setdefault((notice.code, notice.field), {})[count] = notice
    for (code, field), rows in kinds.items():
        first = next(iter(rows.values()))
        same = [count for count, notice in rows.items() if notice == first]
        if len(same) == len(ladders):
            yield first
            continue
        others = [count for count in rows if count not in same]
        said = f"With {_spans(same)}, {first.template[0].lower()}{first.template[1:]}"
        if others:
            said += f" Likewise with {_spans(others)}."
        yield Notice(code, said, field)


def _spans(counts: list[int]) -> str:
    """Such as "8-11, 17 entries"."""
    starts = [count for count in counts if count - 1 not in counts]
    ends = [count for count in counts if count + 1 not in counts]
    runs = map(span, starts, ends)
    return f"{', '.join(runs)} {'entry' if counts == [1] else 'entries'}"
