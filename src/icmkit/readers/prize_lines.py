"""A prize ladder in free text."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from icmkit.core.errors import quoted
from icmkit.core.lines import Word
from icmkit.readers.entries import Entries
from icmkit.readers.notation import ERROR_CELL, is_amount
from icmkit.readers.places import read_places
from icmkit.readers.prize_line import HARMLESS, MAY_BE_PAID, TICKET, PrizeLine
from icmkit.readers.reshape import paired, with_places_set_off
from icmkit.readers.roles import SURE, is_heading, role_of, scale_in
from icmkit.readers.run_on import entries_in
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.tokens import LONGEST
from icmkit.readers.vocabulary import is_total, kind_of, words_in

_SAMPLE = 200  # lines, which show the style of them all
_PAID_PLACES = re.compile(r"(?i)\b(?:places|table|players|finalists)\b.*(?:[$€£]\s?\d|\d each)")
_HOW = 'Write it like "10th-12th: 550", with any ticket as its value.'


def prize_entries(sheet: Sheet, reading: Reading) -> Entries:
    sheet = _one_prize_a_row(paired(sheet, lambda cell: bool(read_places(str(cell)))))
    cells = [row[-1] for row in sheet.rows]
    if len(cells) <= _SAMPLE and not any(map(is_amount, cells)):
        cells = list(with_places_set_off(list(map(str, cells))))
    sample = [PrizeLine(str(cell)[:LONGEST]) for cell in cells[:_SAMPLE]]
    placed = [line for line in sample if line.places and line.amount]
    # "RON 500" is a winner's name if other lines have names, and no currency.
    is_named = any(line.label and (line.amount or "")[0].isdigit() for line in placed)

    has_winners = 2 * sum(bool(line.label) for line in placed) > len(placed)

    parsed = partial(PrizeLine, is_named=is_named, is_placed=bool(placed))
    entries = Entries(sheet, reading, is_free_text=True)
    entries.words = partial(_words, sheet, parsed)
    for row, cell in enumerate(cells):
        if not isinstance(cell, str) or cell.isdecimal() or (not placed and is_amount(cell)):
            entries.add("", cell, row)
        elif len(cell) > LONGEST:
            entries.ask(row, "is too long to be a prize's line", _HOW)
        elif (line := parsed(cell)).places or entries.is_counted(row):
            _take(entries, row, line, has_winners)
        else:
            _decide_without_place(entries, row, line, others_placed=bool(placed))
    if not placed and entries.rows:
        _check_gaps(entries)
    return entries


def _words(sheet: Sheet, parsed: Callable[[str], PrizeLine], row: int) -> Sequence[Word]:
    return parsed(sheet.raw(row)[:LONGEST]).parts.words()


def _check_gaps(entries: Entries) -> None:
    """Without places, a line like "TBD" would move the later prizes up."""
    if role_of(entries.heading) == ("place", SURE):
        only = quoted(entries.heading)
        entries.reading.refuse(f"the only column is {only}. Add one for the prizes.")
    for row, remark in list(entries.remarks.items()):
        # "Seat" is a column's heading at the top, but a prize here.
        is_gap = remark.role == "note" or TICKET.fullmatch(entries.sheet.raw(row).strip())
        if is_gap and entries.rows[0] < row < entries.rows[-1]:
            entries.ask(row, "stands between two prizes, but has no amount", "Give one, or 0.")


def _one_prize_a_row(sheet: Sheet) -> Sheet:
    if sheet.word == "item" or len(sheet.rows) > _SAMPLE:
        return sheet
    pieces = {row: entries_in(sheet.raw(row)[:LONGEST]) for row in range(len(sheet.rows))}
    return sheet.with_rows_split(
        {
            row: texts
            for row, texts in pieces.items()
            if sum(bool(PrizeLine(text, is_placed=True).places) for text in texts) > 1
        }
    )


def _take(entries: Entries, row: int, line: PrizeLine, has_winners: bool) -> None:
    first, last = line.places or (0, 0)
    width = last - first + 1
    if line.doubt or line.amount is None:
        entries.ask(row, line.doubt or "has no prize that can be read", _HOW)
    elif line.times is not None and (width not in (1, line.times) or not line.times):
        entries.ask(row, f"names {width:,} places, but pays {line.times:,}", _HOW)
    elif (line.is_shared or line.has_ticket) and line.times and not line.places:
        entries.ask(row, "does not say which places it pays", _HOW)
    elif line.places and not has_winners and _is_remark(line.label):
        why = (
            f"has {quoted(line.label)} after its place, which could change the places that it pays"
        )
        entries.ask(row, why, _HOW)
    elif "/" in line.parts.place and width > 2:
        entries.ask(row, "names places that are not next to each other", _HOW)
    else:
        if line.places:
            entries.add(f"{first}-{first + (line.times or width) - 1}", line.amount, row)
        else:
            entries.add("", f"{line.times}x{line.amount}" if line.times else line.amount, row)
        if line.is_shared:
            entries.shared.add(row)
        if line.ticket and not entries.is_skipped(row):
            entries.tickets[row] = line.ticket
        if line.has_ticket:
            entries.tell(row, "has a ticket, which counts at its value but cannot be split")


def _is_remark(label: str) -> bool:
    return label.islower() and not HARMLESS.issuperset(words_in(label))


def _decide_without_place(
    entries: Entries, row: int, line: PrizeLine, *, others_placed: bool
) -> None:
    text, at_top = entries.sheet.raw(row), not entries.rows
    words = " ".join(
        re.findall(r"[^\W\d]{2,}(?:[-'][^\W\d]+)?", text.replace(line.amount or "\0", " "))
    )
    if ERROR_CELL.fullmatch(text):
        entries.ask(row, "is a spreadsheet's error", "Correct that cell.")
    elif line.amount is None:
        is_mistyped = re.fullmatch(r"\W?\w?\d\S*|\S*\s\W?\w?\d[\w.,]*", text)
        if is_heading(text) or scale_in(text):
            entries.take_heading(row, text)
        elif (is_mistyped and kind_of(words) != "fact") or (line.doubt and not at_top):
            entries.ask(row, line.doubt or "has no prize that can be read", _HOW)
        else:
            entries.leave_out(row, "is taken as a title" if at_top else "has no amount")
    elif is_total(words):
        entries.add(words, line.amount, row)
    elif MAY_BE_PAID.search(words) or (_PAID_PLACES.search(text) and not at_top):
        entries.ask(row, "could be a prize, or a remark", _HOW)
    elif kind_of(words) == "fact" and (line.label or others_placed or not line.is_money):
        entries.leave_out(row, "is about the tournament", "", line.amount)
    elif at_top and others_placed and words:
        # If it were the first prize, the places below it would be refused for their gap.
        entries.leave_out(row, "is taken as a title")
    elif line.label or others_placed:
        entries.ask(row, "could be a prize with no place, or a remark", _HOW)
    else:
        _take(entries, row, line, has_winners=False)
