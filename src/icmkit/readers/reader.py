"""From any source to its entries: pick the format, the sheet, and the way to read it."""

import re
from dataclasses import replace
from itertools import islice

from icmkit.core import limits
from icmkit.core.errors import LimitError, quoted
from icmkit.core.option_names import option
from icmkit.core.words import listed
from icmkit.readers.columns import heads, upright
from icmkit.readers.delimited import text_sheet
from icmkit.readers.entries import Entries
from icmkit.readers.json_sheets import json_sheets, parse_json
from icmkit.readers.lists import is_list, split_list
from icmkit.readers.notation import is_amount
from icmkit.readers.prize_block import split_prizes
from icmkit.readers.prize_lines import prize_entries
from icmkit.readers.reshape import list_in, places_across, reshaped
from icmkit.readers.roles import is_header
from icmkit.readers.rows import column_entries
from icmkit.readers.run_on import entries_in
from icmkit.readers.sheets import Reading, Sheet, clean, list_sheet, make_sheet
from icmkit.readers.sources import Upload
from icmkit.readers.stack_lines import stack_entries
from icmkit.readers.tabular import contents_of
from icmkit.readers.tokens import message_in


def read_sheets(source: object, reading: Reading) -> list[Sheet]:
    """`source` is typed or pasted text, an `Upload`, or data from a JSON request."""
    if not isinstance(source, Upload | str):
        return json_sheets(source, reading)
    text = contents_of(source, reading)
    if not isinstance(text, str):
        return text
    bare = clean(text)
    if bare.startswith(("[", "{", "//", "/*")) and not message_in(bare[:80]).is_chat:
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
        return [places_across(text, reading) or text_sheet(text, reading, is_header)]
    return [_one_line(bare, reading)] if bare else []


def _one_line(line: str, reading: Reading) -> Sheet:
    text = message_in(line).text
    if is_list(text):
        return list_sheet(split_list(text, reading), reading)
    # Where prizes follow the counts, each part is read by itself.
    parts = re.split(r"(?i)(?<=[\dk])[,;.]?\s+(?=(?:prizes|payouts)\b)", line, maxsplit=1)
    pieces = [
        piece
        for part in parts
        for piece in ([part] if _is_led_list(part, reading) else entries_in(part))
    ]
    return make_sheet(((at, [piece]) for at, piece in enumerate(pieces, 1)), "item")


def _is_led_list(line: str, reading: Reading) -> bool:
    return bool(list_in(line, reading)[1])


def read_entries(sheets: list[Sheet], role: str, reading: Reading) -> tuple[Entries, Sheet | None]:
    """The entries, and for chip counts any block of prizes that came with them."""
    sheet = _choose(sheets, role, reading)
    _check_free_text(sheet, reading)
    reading.notices.extend(sheet.notices)
    asked = {*reading.count_lines, *reading.skip_lines}
    if asked and (unknown := asked.difference(sheet.numbers)):
        reading.refuse(f"there is no {sheet.word} {min(unknown):,} with anything on it.")
    if both := set(reading.count_lines).intersection(reading.skip_lines):
        reading.refuse(f"{sheet.word} {min(both):,} is both counted and left out. Give it once.")
    counts, block = split_prizes(sheet, reading)
    if block and role == "prizes":
        reading.note("only_prizes_read", f"Only the prizes are read, from {block.where(0)} on.")
        counts, block = block, None
    return _entries(reshaped(counts, reading), role, reading), block


def _entries(sheet: Sheet, role: str, reading: Reading) -> Entries:
    if sheet.is_list:  # a typed list holds amounts and nothing else
        entries = Entries(sheet, reading)
        for row, (cell,) in enumerate(sheet.rows):
            entries.add("", cell, row)
        return entries
    if not all(len(row) == 1 or row.count("") == len(row) - 1 for row in sheet.rows):
        return column_entries(sheet, role, reading)
    if sheet.word == "item":
        sheet = replace(sheet, rows=[[cell for cell in row if cell != ""] for row in sheet.rows])
    return (prize_entries if role == "prizes" else stack_entries)(sheet, reading)


def _check_free_text(sheet: Sheet, reading: Reading) -> None:
    """Lines that have to be taken apart are slow. A column of bare amounts has none."""
    most = limits.FREE_TEXT_LINES
    if len(sheet.rows) > most and all(len(row) == 1 for row in sheet.rows):
        lines = (row for row in sheet.rows if not is_amount(row[0]))
        if next(islice(lines, most, None), None):
            raise LimitError(
                f"{reading.field} is free text, and past the limit of {most:,} lines for that. "
                "Save it as CSV, with a column for the amounts.",
                field=reading.field,
            )


def _choose(sheets: list[Sheet], role: str, reading: Reading) -> Sheet:
    sheets = [upright(sheet) for sheet in sheets if sheet.rows]
    if not sheets:
        reading.refuse(
            f"{reading.field} is empty. Give a list, like 5000,3000,2000.", code="missing"
        )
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
        reading.ask(f"the {role} could be in {names}. Give one of those as {option('sheet')}.")
    return found[0]
