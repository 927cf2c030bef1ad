"""From any source to its entries: pick the format, the sheet, and the way to read it."""

import re
from decimal import Decimal

from icmkit.errors import quoted
from icmkit.inputs.amounts import Amounts, is_amount, read_amounts, repeats
from icmkit.inputs.columns import column_entries, heads, upright
from icmkit.inputs.delimited import text_sheet
from icmkit.inputs.json_sheets import json_sheets, parse_json
from icmkit.inputs.lines import line_entries
from icmkit.inputs.lists import split_list
from icmkit.inputs.sheets import Entries, Reading, Sheet, clean, list_sheet, make_sheet
from icmkit.inputs.signs import currency_of, signs_in
from icmkit.inputs.sources import ZIP_START, Upload, text_of
from icmkit.money import exactly, show_chips
from icmkit.spelling import option
from icmkit.words import listed

_DOTTED = re.compile(r"^\D{0,4}\d{1,3}(?:\.\d{3})+,\d+\D{0,4}$")
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029\x85\x0b\x0c]")
# "Ann: 5000, Bo: 3000" or "1st 500; 2nd 300"
_NAMED_LIST = re.compile(r"\s*(?:[^\W\d]{2}|\d+(?:st|nd|rd|th)\b|[^\W\d][\w ]*[:=])", re.IGNORECASE)
_NEXT_ENTRY = re.compile(
    r"(?<=[\dkm%)$€£])\s*[,;/]\s*(?=[^\W\d]|\d+(?:st|nd|rd|th)\b)", re.IGNORECASE
)


def read_sheets(source: object, reading: Reading) -> list[Sheet]:
    """`source` is typed or pasted text, an `Upload`, or data from a JSON request."""
    if isinstance(source, Upload):
        if source.data.startswith(ZIP_START):
            from icmkit.inputs.workbook import workbook_sheets

            return workbook_sheets(source, reading)
        source = text_of(source, field=reading.field)
    if not isinstance(source, str):
        return json_sheets(source, reading)
    text = _LINE_BREAK.sub("\n", source).lstrip("\ufeff")
    if "```" in text:  # a table copied from a chat
        text = re.sub(r"(?m)^```\w*$", "", text)
    bare = clean(text)
    if bare.startswith(("[", "{", "//", "/*")):
        try:
            data = parse_json(bare)
        except ValueError as error:
            if re.match(r'/|\{|\[\s*["{\[\n]', bare):
                reading.refuse(f"{reading.field} is not valid JSON: {str(error)[:80]}.")
        else:
            return json_sheets(data, reading)
    if len(bare) < 10_000 and re.fullmatch(r"(?:[\d.]+,){2,}\n(?:[\d.]+,\n?)*[\d.]+,?", bare):
        bare = bare.replace("\n", "")  # a list that was wrapped
    if "\n" in bare:
        return [text_sheet(text, reading)]
    return [_one_line(bare, reading)] if bare else []


def _one_line(line: str, reading: Reading) -> Sheet:
    head = re.split(r"(?<=\d)[ ,;/|\t]", line[:80], maxsplit=1)[0]
    if _NAMED_LIST.match(line) and not is_amount(head) and re.search(r"[\s:=]\W?\d", line[:400]):
        entries = ([entry] for entry in _NEXT_ENTRY.split(line))
        return make_sheet(enumerate(map(list, entries), 1), "item", reading)
    items = split_list(line, field=reading.field, locale=reading.locale, notices=reading.notices)
    return list_sheet(items, reading)


def read_entries(sheets: list[Sheet], role: str, reading: Reading) -> Entries:
    sheet = _choose(sheets, role, reading)
    reading.notices.extend(sheet.notices)
    if sheet.is_list:  # a typed list holds amounts and nothing else
        cells = [row[0] for row in sheet.rows]
        return Entries(sheet, [""] * len(cells), cells, list(range(len(cells))))
    if all(
        len(row) == 1 or (row[-1] != "" and row.count("") == len(row) - 1) for row in sheet.rows
    ):
        entries = line_entries(sheet, role, reading)
    else:
        entries = column_entries(sheet, role, reading)
    if len(entries.cells) == len(entries.totals):
        reading.refuse(f"{reading.field} has no amounts. Write {role} like 1500, 1,500 or 1.5k.")
    return entries


def _choose(sheets: list[Sheet], role: str, reading: Reading) -> Sheet:
    sheets = [upright(sheet) for sheet in sheets if sheet.rows]
    if not sheets:
        reading.refuse(f"{reading.field} is empty. Give a list, like 5000,3000,2000.")
    if len(sheets) == 1:
        return sheets[0]
    found = [sheet for sheet in sheets if heads(sheet, role)]
    found = found or [s for s in sheets if role[:-1] in s.name.casefold()] or sheets
    if reading.sheet is not None:
        named = [sheet for sheet in sheets if sheet.name.casefold() == reading.sheet.casefold()]
        # One sheet name serves the stacks and the prizes, and may be meant for the other.
        other = "stacks" if role == "prizes" else "prizes"
        if not (named and len(found) == 1 and heads(named[0], other)):
            found = named
    if len(found) != 1:
        names = listed([quoted(sheet.name) for sheet in found or sheets], most=8, last="or")
        reading.refuse(f"the {role} could be in {names}. Give one of those as {option('sheet')}.")
    return found[0]


@exactly
def read_values(entries: Entries, reading: Reading) -> Amounts:
    """The entries' amounts. Totals are checked against them, and taken out of the entries."""
    currency = None
    if reading.field in ("prizes", "bounties"):
        stated = [entries.sheet.currency] if entries.sheet.currency else []
        currency = currency_of(
            [*stated, *signs_in(entries.heading)], reading.currency, field="prizes"
        )
    totals = set(entries.totals)
    if (
        not totals
        and entries.labels[-1] == ""
        and all(entries.labels[:-1])
        and len(entries.labels) > 2
    ):
        unlabelled = _amounts(entries, reading, currency).values
        if len(unlabelled) == len(entries.cells) and sum(unlabelled[:-1]) == unlabelled[-1]:
            totals = {len(unlabelled) - 1}
            reading.note(
                "line_skipped",
                f"The last row, {entries.where(-1)}, is the sum of the others, and is not counted.",
            )
    found = _amounts(entries, reading, currency)
    if found.doubt:
        reading.note("decimal_mark_in_doubt", found.doubt)
    if not totals:
        return found
    return Amounts(_without_totals(entries, found, totals, reading), found.currency, found.percent)


def _amounts(entries: Entries, reading: Reading, currency: str | None) -> Amounts:
    # Dots between thousands anywhere in the table, as in 1.500,50, settle every column.
    dotted = any(_DOTTED.search(str(cell)[:80]) for row in entries.sheet.rows[:200] for cell in row)
    return read_amounts(
        entries.cells,
        field=reading.field,
        where=entries.where,
        locale=reading.locale,
        currency=currency,
        signs=reading.signs,
        dotted=dotted,
        budget=reading.budget,
    )


def _without_totals(
    entries: Entries, found: Amounts, totals: set[int], reading: Reading
) -> list[int | Decimal]:
    values: list[int | Decimal] = []
    stated, at = [], 0
    for entry, cell in enumerate(entries.cells):
        step = repeats(cell)
        if entry in totals:
            stated.append((entry, found.values[at], len(values)))
        else:
            values += found.values[at : at + step]
        at += step
    whole, since = Decimal(sum(values)), 0
    for entry, total, count in stated:
        if abs(whole - Decimal(total)) > whole * Decimal("1e-13") and total != sum(
            values[since:count]
        ):
            problem = (
                f"gives the total as {show_chips(Decimal(total))}, "
                f"but the rows add up to {show_chips(whole)}"
            )
            if 0 < count < len(values):
                reading.refuse(
                    f"{entries.where(entry)} {problem}. "
                    "Correct it, or if it is a player, change the name."
                )
            reading.note(
                "total_differs", f"{entries.where(entry).capitalize()} {problem}. Check them."
            )
        since = count
    kept = [entry for entry in range(len(entries.cells)) if entry not in totals]
    entries.labels = [entries.labels[entry] for entry in kept]
    entries.cells = [entries.cells[entry] for entry in kept]
    entries.rows = [entries.rows[entry] for entry in kept]
    entries.totals = []
    return values
