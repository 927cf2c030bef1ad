"""The prizes that the files state or a fixed format gives. If in doubt, there are none."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from icmkit.core.errors import InputError
from icmkit.core.money import known_code, unit_of
from icmkit.core.notices import Notice
from icmkit.core.words import ordinal
from icmkit.player.tournaments import formats
from icmkit.player.tournaments.entry_costs import EntryCost
from icmkit.player.tournaments.finishing import FinishingLines, currency_of_prizes
from icmkit.readers.histories.summary import CENT, Summary, deal_notices
from icmkit.readers.histories.titles import is_double_or_nothing, is_satellite, is_spin


class FoundPrizes(NamedTuple):
    """Prizes that were found in the files.

    `source` completes the sentence "Prizes from ...". If `is_whole` is false, these are only the
    top prizes, and lower places may be paid too.
    """

    prizes: list[Decimal]
    currency: str | None
    source: str
    is_whole: bool = True
    notices: Sequence[Notice] = ()


class Entry(NamedTuple):
    """A tournament as its hands show it. `entrants` is known only if all sat at one table."""

    id: str | None
    title: str
    buy_in: str
    entrants: int | None
    site: str
    cost: EntryCost | None


def prizes_from_files(
    entry: Entry, lines: FinishingLines, summary: Summary | None
) -> FoundPrizes | None:
    """The prizes from the most reliable source, or None if no source gives them.

    A finished summary comes first, and then finishing lines that show the whole ladder. An
    unfinished summary, the title or a format counts only if the finishing lines agree with it.
    """
    if summary and rise_in(summary):
        return None
    listed = _by_summary(entry, summary) if summary else None
    if listed and summary and summary.is_finished:
        return listed
    try:
        seen, by_title = _by_lines(entry, lines, summary), _by_title(entry)
    except InputError:  # in two currencies
        return None
    if seen and seen.is_whole:
        return seen
    implied = listed or by_title or _by_format(entry, summary)
    return implied if implied and _agrees(implied.prizes, lines) else seen


def rise_in(summary: Summary) -> str:
    """Words that say where a summary's prizes rise by more than a cent, or "" if they do not.

    A lower place that pays more shows a deal, so those are not the prizes that were played for.
    """
    show = unit_of(known_code(summary.currency)).show
    for place, (above, below) in enumerate(pairwise(summary.ladder or []), 1):
        if below - above > CENT:
            return (
                f"pays {ordinal(place + 1)} {show(below)}, more than {ordinal(place)} at "
                f"{show(above)}, as after a deal"
            )
    return ""


def _chop_notices(entry: Entry, summary: Summary) -> list[Notice]:
    """A notice if the top prizes are equal for no known reason, which suggests a deal."""
    ladder, title = summary.ladder or [], f"{entry.title} {summary.title}"
    alike = sum(abs(prize - ladder[0]) <= CENT for prize in ladder)
    if alike < 2 or 2 < alike == len(ladder) or deal_notices(ladder, ""):
        return []
    if summary.pays_tickets or summary.paid_by_type or not summary.is_finished:
        return []
    if is_double_or_nothing(title) or is_satellite(title):
        return []
    said = (
        f"The prizes in the summary of {summary.tournament} pay the top {alike:,} alike, and "
        "nothing names it a satellite or a double or nothing. If that was a deal, give the prizes "
        "that were played for."
    )
    return [Notice("prizes_after_a_deal", said, "prizes")]


def _by_summary(entry: Entry, summary: Summary) -> FoundPrizes | None:
    if not summary.ladder:
        return None
    source = PurePath(summary.file).name
    if why := summary.why_this_ladder:
        source = f"the pool in {source}, as {why}"
    notices = [*summary.notices, *_chop_notices(entry, summary)]
    return FoundPrizes(summary.ladder, summary.currency, source, notices=notices)


def _by_lines(entry: Entry, lines: FinishingLines, summary: Summary | None) -> FoundPrizes | None:
    top = lines.top_prizes()
    paid = [prize for prize in top if prize]
    if not paid:
        return None
    pool = summary.pool if summary and not summary.is_provisional else None
    pool = pool or (entry.cost.to_prizes if entry.cost else 0) * Decimal(entry.entrants or 0)
    is_whole = not top[-1] or abs(sum(paid) - pool) <= CENT
    if len(paid) < 2 and not is_whole:  # no hand is played for first place alone
        return None
    notices = deal_notices(paid, f"The finishing lines of {entry.id}")
    currency = currency_of_prizes(lines.signs, entry.buy_in)
    return FoundPrizes(paid, currency, "the finishing lines", is_whole, notices)


def _by_title(entry: Entry) -> FoundPrizes | None:
    if not (entry.entrants and entry.entrants % 2 == 0 and is_double_or_nothing(entry.title)):
        return None
    if not entry.cost:
        return None
    source = "the buy-in, as a double or nothing pays half the field twice that"
    prizes = [2 * entry.cost.to_prizes] * (entry.entrants // 2)
    return FoundPrizes(prizes, entry.cost.currency, source)


def _by_format(entry: Entry, summary: Summary | None) -> FoundPrizes | None:
    if not entry.cost:
        return None
    if form := formats.fixed_format(entry.site, entry.title):
        prizes = [buy_ins * entry.cost.total for buy_ins in form.prizes]
        return FoundPrizes(prizes, entry.cost.currency, f"the fixed format of {form.name}")
    spin = formats.spin_at(entry.site)
    if not (spin and summary and summary.pool and summary.entrants == 3):
        return None
    if not is_spin(entry.title, 3):
        return None
    prizes = formats.spin_prizes(spin, summary.pool, entry.cost.total)
    due = sum(prizes[summary.place - 1 : summary.place]) if summary.place else summary.prize
    source = f"the pool in its summary, shared as {spin.name} does"
    return FoundPrizes(prizes, summary.currency, source) if due == summary.prize else None


def _agrees(prizes: list[Decimal], lines: FinishingLines) -> bool:
    """Whether every prize that the finishing lines show matches this ladder."""
    return all(
        seen is not None and abs(seen - sum(prizes[place - 1 : place])) <= CENT
        for place, seen in lines.prizes().items()
    )
