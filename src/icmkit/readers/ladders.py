"""A prize ladder: amounts or percentages, bare or with their places."""

from dataclasses import replace
from decimal import Decimal

from icmkit.core import limits
from icmkit.core.errors import quoted
from icmkit.core.money import show_chips
from icmkit.core.pools import are_fractions
from icmkit.core.words import ordinal
from icmkit.readers.amounts import Amounts
from icmkit.readers.entries import Entries
from icmkit.readers.places import read_places
from icmkit.readers.reader import read_entries
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.values import read_values


def read_ladder(sheets: list[Sheet], reading: Reading) -> Amounts:
    """One value for each place, from first down."""
    entries, _ = read_entries(sheets, "prizes", reading)
    found = read_values(entries, "prizes")
    heading = entries.heading.casefold()
    percent, values = found.percent or "%" in heading or "percent" in heading, found.values
    if percent and not found.percent and are_fractions(values):
        values = [value * 100 for value in values]
    if not any(entries.labels):
        return replace(found, values=values, percent=percent)
    if len(values) != len(entries.cells):
        reading.refuse("a prize is repeated (like 3x100) beside its places. Give one or the other.")
    return replace(found, values=_by_place(entries, values, reading), percent=percent)


def _by_place(
    entries: Entries, values: list[int | Decimal], reading: Reading
) -> list[int | Decimal]:
    spans = []
    for entry, label in enumerate(entries.labels):
        places = read_places(label)
        if places is None or not 1 <= places[0] <= places[1]:
            fault = f"has the places {quoted(label)}" if label else "has a prize but no place"
            reading.refuse(f"{entries.where(entry)} {fault}. Write them like 3rd or 10th-12th.")
        limits.check_count(places[1], field="prizes")
        spans.append((*places, entry))
    ladder: list[int | Decimal] = []
    before = 0
    for first, last, entry in sorted(spans):
        if first <= len(ladder):
            reading.refuse(
                f"the places overlap: {entries.where(before)} and {entries.where(entry)} both pay "
                f"{ordinal(first)}. Correct one."
            )
        if first > len(ladder) + 1:
            missing = dict.fromkeys([ordinal(len(ladder) + 1), ordinal(first - 1)])
            reading.refuse(
                f"the places have a gap: nothing pays {' to '.join(missing)}, before "
                f"{entries.where(entry)}. Add that prize, or 0."
            )
        ladder += _each(entries, entry, values[entry], last - first + 1)
        before = entry
    return ladder


def _each(entries: Entries, entry: int, value: int | Decimal, places: int) -> list[int | Decimal]:
    if entries.rows[entry] not in entries.shared or places == 1:
        return [value] * places
    if value * 100 % places:
        entries.reading.refuse(
            f"{entries.sheet.cited(entries.rows[entry])} cannot be shared evenly by {places:,} "
            "places. Give each place its prize."
        )
    share = Decimal(value) / places
    said = f"The amount on {entries.where(entry)} is shared: {show_chips(share)} for each place."
    entries.reading.note("prize_shared", said)
    return [share] * places
