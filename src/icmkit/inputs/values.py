"""From a source's entries to their amounts, with a notice for each row left out or in doubt."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from icmkit.errors import InputError, quoted
from icmkit.inputs.account import Account
from icmkit.inputs.amounts import Amounts, read_amounts
from icmkit.inputs.notation import Cell, repeats, with_counts_first, written
from icmkit.inputs.sheets import Entries, Remark
from icmkit.inputs.signs import currency_of, signs_in
from icmkit.inputs.suspects import Suspects
from icmkit.inputs.vocabulary import may_be_a_nickname
from icmkit.money import exactly, show_chips

Values = list[int | Decimal]
_DOTTED = re.compile(r"^\D{0,4}\d{1,3}(?:\.\d{3})+,\d+\D{0,4}$")
_MOST_NOTICES = 50
# By a line's role: the code of its notice, and how that ends.
_ENDINGS = {
    "note": ("line_skipped", ", and is not counted."),
    "player": ("line_in_doubt", ". Check it."),
    "total": ("total_differs", ". Check them."),
}
LINE_CODES = [code for code, _ in _ENDINGS.values()]


@exactly
def read_values(entries: Entries, role: str) -> Amounts:
    """Totals are checked against the amounts, and taken out of the entries."""
    reading, sheet = entries.reading, entries.sheet
    reading.lines = account = Account(entries, "prize" if role == "prizes" else "player")
    # A list or a program's records hold nothing but entries.
    is_loose = not sheet.is_list and (sheet.word != "item" or entries.shapes)
    suspects = Suspects(entries) if role == "stacks" and is_loose else None
    if suspects:
        suspects.drop_plain()
    if len(entries.rows) == len(entries.totals):
        entries.refuse_faults()
        reading.refuse(f"{reading.field} has no amounts. Write {role} like 1500, 1,500 or 1.5k.")
    entries.cells, doubt = with_counts_first(entries.cells)
    if doubt:
        reading.note("repeat_in_doubt", doubt)
    pool = _pool_beside_shares(entries)
    found = _amounts(entries)
    values = found.values
    if len(values) == len(entries.cells):
        values = suspects.settle(values) if suspects else _without_unlabelled_total(entries, values)
    entries.refuse_faults()
    account.values = values = _without_totals(entries, values) if entries.totals else values
    _note_remarks(entries)
    return replace(found, values=values, pool=pool)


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
            budget=reading.budget,
            totals=len(entries.totals) + len(entries.tickets),
        )
    except InputError as error:
        entries.refuse_faults()
        if error.item is not None:
            entries.remarks[rows[error.item]] = Remark("unclear", "has no clear amount", True)
        raise
    if found.doubt:
        reading.note("decimal_mark_in_doubt", found.doubt)
    values = found.values
    for row in reversed(entries.tickets):
        values[sum(map(repeats, entries.cells[: entries.rows.index(row)]))] += values.pop()
    if entries.scale and not found.percent:
        if any((one := written(str(cell))) and one.scaled for cell in entries.cells[:200]):
            return found
        factor = 10**entries.scale
        said = f"The heading {quoted(entries.heading)} makes each amount {factor:,} times as large."
        reading.note("scaled_by_heading", said)
        values = [value * factor for value in values]
    return replace(found, values=values)


def _pool_beside_shares(entries: Entries) -> Cell | None:
    """A total in money beside percentages is the pool that they share."""
    if len(entries.totals) != 1 or not any(str(cell).endswith("%") for cell in entries.cells[:9]):
        return None
    (row,) = entries.totals
    pool = entries.cells[entries.rows.index(row)]
    if str(pool).endswith("%"):
        return None
    entries.remove([row])
    entries.totals, entries.remarks[row] = set(), Remark("total")
    return pool


def _without_unlabelled_total(entries: Entries, values: Values) -> Values:
    """A last prize that is the sum of a falling ladder is its total."""
    *rest, last = values
    row = entries.rows[-1]
    if entries.sheet.is_list or entries.totals or entries.labels[-1] or entries.is_counted(row):
        return values
    if len(rest) < 2 or last != sum(rest) or any(a < b for a, b in pairwise(rest)) or not rest[1]:
        return values
    entries.skip(row, "is the sum of the others", "", entries.cells[-1])
    entries.remove([row])
    return rest


def _without_totals(entries: Entries, found: Values) -> Values:
    values: Values = []
    stated, at = [], 0
    for label, cell, row in zip(entries.labels, entries.cells, entries.rows, strict=True):
        step = repeats(cell)
        if row in entries.totals:
            stated.append((row, found[at], len(values)))
            entries.remarks[row] = Remark("total", label=label, cell=cell)
        else:
            values += found[at : at + step]
        at += step
    whole, since = Decimal(sum(values)), 0
    for row, total, count in stated:
        is_subtotal, since = total == sum(values[since:count]), count
        label, written_as = entries.remarks[row].label, entries.remarks[row].cell
        if is_subtotal or abs(whole - Decimal(total)) <= whole * Decimal("1e-13"):
            if "total" not in entries.sheet.raw(row).casefold():  # that word needs no notice
                entries.skip(row, "is the sum of the others", label, written_as)
            continue
        given, found_sum = show_chips(Decimal(total)), show_chips(whole)
        why = f"gives the total as {given}, but the rows add up to {found_sum}"
        if 0 < count < len(values) or (label and may_be_a_nickname(label)):
            entries.totals.remove(row)
            entries.fault(
                row, why, "Correct it, or if it is a player, change the name.", label, written_as
            )
            entries.refuse_faults()
        entries.remarks[row] = Remark("total", why, True, label, written_as)
    entries.remove(entries.totals)
    return values


def _note_remarks(entries: Entries) -> None:
    reading, sheet = entries.reading, entries.sheet
    if sheet.hidden:
        for row in entries.rows:
            if sheet.numbers[row] in sheet.hidden:
                entries.doubt(row, "is hidden in the workbook, but is counted")
    remarks = [(row, one) for row, one in sorted(entries.remarks.items()) if one.words]
    # Doubts come first if there is no room for all.
    shown = sorted(sorted(remarks, key=lambda pair: not pair[1].is_doubtful)[:_MOST_NOTICES])
    for row, remark in shown:
        code, ending = _ENDINGS[remark.role]
        cited = sheet.cited(row)
        reading.note(code, f"{cited[0].upper()}{cited[1:]} {remark.words}{ending}")
    if more := len(remarks) - len(shown):
        reading.note("line_skipped", f"{more:,} more {sheet.word}s are left out or in doubt.")
