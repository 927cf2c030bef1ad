"""A league's season, which is a span of dates."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from icmkit.core.errors import InputError, quoted


@dataclass(frozen=True)
class Season:
    name: str
    first: date
    last: date


def as_season(season: object) -> Season | None:
    """A year, a month or a day, or two of those around "..". Either end may be left open."""
    if season is None:
        return None
    name = str(season).strip()
    ends = re.split(r"\.\.|\bto\b", name, maxsplit=1)
    start, end = ends[0].strip(), ends[-1].strip()
    with suppress(ValueError):
        first, last = _span(start)[0] if start else date.min, _span(end)[1] if end else date.max
        if first <= last and (start or end):
            return Season(name, first, last)
    raise InputError(
        f"season is {quoted(season)}. Give a year, like 2026, or its first and last months or "
        "days, like 2026-09..2027-06.",
        field="season",
    )


def day_of(text: str) -> date | None:
    """A night's date, if it is written like 2026-01-09."""
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None


def _span(text: str) -> tuple[date, date]:
    """The first and last days of a year, a month or a day."""
    if not (found := re.fullmatch(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", text)):
        raise ValueError(text)
    year, month, day = found.groups()
    last_month = int(month or 12)
    last_day = int(day or calendar.monthrange(int(year), last_month)[1])
    return date(int(year), int(month or 1), int(day or 1)), date(int(year), last_month, last_day)
