"""From a source's entries to their amounts."""

import math
import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from icmkit.core.errors import InputError, quoted
from icmkit.core.money import exactly, show_chips
from icmkit.readers.account import Account
from icmkit.readers.amount_rules import ask_about_amounts
from icmkit.readers.amounts import Amounts, read_amounts
from icmkit.readers.entries import Entries, Remark
from icmkit.readers.line_rules import apply_rules
from icmkit.readers.notation import Cell, repeats, size_of, written
from icmkit.readers.places import read_places
from icmkit.readers.signs import currency_of, signs_in
from icmkit.readers.vocabulary import is_total

_BIG_BLINDS = re.compile(r"\b(?:bbs?|big blinds)\W*$", re.IGNORECASE)
_DOTTED = re.compile(r"^\D{0,4}\d{1,3}(?:\.\d{3})+,\d+\D{0,4}$")


@exactly
def read_values(entries: Entries, role: str) -> Amounts:
    """The amounts of the rows that count. If there is a question about any row, that is raised."""
    reading, sheet, pool = entries.reading, entries.sheet, None
    reading.lines = account = Account(entries, "prize" if role == "prizes" else "player")
    # A typed list or a program's records hold nothing but entries.
    if role == "prizes" and not sheet.is_list:
        pool = _leave_out_prize_totals(entries)
    elif entries.is_free_text or not (sheet.is_list or sheet.word == "item"):
        apply_rules(entries)
    if sheet.hidden:
        for row, label, cell in zip(entries.rows, entries.labels, entries.cells, strict=True):
            if sheet.numbers[row] in sheet.hidden:
                why = "is hidden in the workbook, so it may or may not be meant to count"
                entries.ask(row, why, "Unhide it, or delete it.", label, cell)
    ask_about_amounts(entries, role)
    if reading.skip_lines:
        entries.skip_shared_lines()
    entries.raise_first_question()
    if not entries.rows:
        reading.refuse(
            f"{reading.field} has no amounts. Write {role} like 1500, 1,500 or 1.5k.",
            code="missing",
        )
    found = _amounts(entries)
    account.values = found.values
    entries.give_notices()
    return replace(found, pool=pool)


def _amounts(entries: Entries) -> Amounts:
    reading, sheet, currency = entries.reading, entries.sheet, None
    if reading.field in ("prizes", "bounties"):
        stated = [*filter(None, [sheet.currency]), *signs_in(entries.heading)]
        currency = currency_of(stated, reading.currency, field="prizes")
    # Dots between thousands anywhere in the table, as in 1.500,50, settle every column.
    dotted = any(_DOTTED.search(str(cell)[:80]) for row in sheet.rows[:200] for cell in row)
    rows = [*entries.rows, *entries.tickets] if entries.tickets else entries.rows
    try:
        found = read_amounts(
            entries.cells + list(entries.tickets.values()),
            field=reading.field,
            where=lambda at: sheet.where(rows[at]),
            locale=reading.locale,
            currency=currency,
            signs=reading.signs,
            dotted=dotted,
            big_blind=reading.big_blind,
        )
    except InputError as error:
        if error.item is not None:
            entries.remarks[rows[error.item]] = Remark("unclear", "has no clear amount")
        raise
    if found.is_mixed and reading.big_blind:
        said = f"A big blind in the stacks is counted as {show_chips(reading.big_blind)} chips."
        reading.note("big_blinds_as_chips", said)
    values = found.values
    for row in reversed(entries.tickets):
        values[sum(map(repeats, entries.cells[: entries.rows.index(row)]))] += values.pop()
    if entries.scale and not (found.percent or _have_their_own_scale(entries)):
        factor = 10**entries.scale
        said = f"The heading {quoted(entries.heading)} makes each amount {factor:,} times as large."
        reading.note("scaled_by_heading", said)
        values = [value * factor for value in values]
    found = replace(found, values=values)
    return _in_big_blinds(found, entries) if _is_headed_in_big_blinds(entries) else found


def _is_headed_in_big_blinds(entries: Entries) -> bool:
    """Whether only the heading, such as "Stack (BB)", gives that unit."""
    if entries.reading.field not in ("stacks", "field") or not _BIG_BLINDS.search(entries.heading):
        return False
    return not any(form.blinds for cell in entries.cells if (form := written(str(cell))))


def _in_big_blinds(found: Amounts, entries: Entries) -> Amounts:
    if not (big_blind := entries.reading.big_blind):
        return replace(found, in_big_blinds=True)
    if big_blind == 1:
        return found
    said = f"Under {quoted(entries.heading)}, a big blind counts as {show_chips(big_blind)} chips."
    entries.reading.note("big_blinds_as_chips", said)
    return replace(found, values=[value * big_blind for value in found.values])


def _have_their_own_scale(entries: Entries) -> bool:
    """Under "Chips (000s)", 1.2M is what it says. Then a bare 9000 could be either."""
    forms = [written(str(cell)) for cell in entries.cells]
    scaled = [at for at, form in enumerate(forms) if form and form.scaled]
    bare = [at for at, form in enumerate(forms) if not (form and form.scaled)]
    if scaled and (odd := [at for at in bare if size_of(entries.cells[at])]):
        entries.reading.ask(
            f"{entries.sheet.cited(entries.rows[odd[0]])} could be in the unit of "
            f"{quoted(entries.heading)}, or in full like {entries.where(scaled[0])}. "
            "Write them the same way."
        )
    return bool(scaled)


def _leave_out_prize_totals(entries: Entries) -> Cell | None:
    """A total is no prize. One in money beside percentages is their pool, and is returned."""
    labels, cells, rows, pool = entries.labels, entries.cells, entries.rows, None
    named = {label for label in set(labels) if label[:1].isalpha() and is_total(label)}
    totals = [at for at, label in enumerate(labels) if label in named]
    sizes = [
        size_of(cell) * repeats(cell) * _places(label)
        for label, cell in zip(labels, cells, strict=True)
    ]
    if not totals:
        # With no label, a last prize that is the sum of a falling ladder is its total.
        rest = sizes[:-1]
        falls = len(rest) > 1 and rest[1] and all(a >= b for a, b in pairwise(rest))
        is_sum = (falls or any(labels)) and not labels[-1] and math.isclose(sizes[-1], sum(rest))
        if is_sum and not entries.is_counted(rows[-1]):
            entries.leave_out(rows[-1], "is the sum of the others", "", cells[-1])
    whole = sum(sizes) - sum(sizes[at] for at in totals)
    for at in totals:
        entries.remarks[rows[at]] = Remark("total")
        if any(str(cell).endswith("%") for cell in cells[:9]) and not str(cells[at]).endswith("%"):
            pool = cells[at]
        elif not math.isclose(sizes[at], whole) and not (entries.tickets or entries.shared):
            given, found = (show_chips(Decimal(f"{size:.12g}")) for size in (sizes[at], whole))
            why = f"gives the total as {given}, but the prizes add up to {found}"
            entries.remarks[rows[at]] = Remark("total", why, code="total_differs")
    entries.drop_left_out()
    return pool


def _places(label: str) -> int:
    places = read_places(label) if label else None
    return places[1] - places[0] + 1 if places else 1
