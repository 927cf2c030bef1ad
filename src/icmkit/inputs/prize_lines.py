"""A prize ladder in free text."""

import re
from functools import partial

from icmkit.errors import quoted
from icmkit.inputs.headers import SURE, role_of, scale_in
from icmkit.inputs.lines import is_heading, paired
from icmkit.inputs.notation import ERROR_CELL, Cell, is_amount, size_of
from icmkit.inputs.places import read_places
from icmkit.inputs.prize_line import MAY_BE_PAID, TICKET, Prize, parse_prize
from icmkit.inputs.reshape import with_places_set_off
from icmkit.inputs.run_on import entries_in
from icmkit.inputs.sheets import Entries, Reading, Remark, Sheet
from icmkit.inputs.tokens import LONGEST
from icmkit.inputs.vocabulary import is_total, kind_of
from icmkit.lines import Word

_SAMPLE = 200
_HOW = 'Write it like "10th-12th: 550", with any ticket as its value.'


def prize_entries(sheet: Sheet, reading: Reading) -> Entries:
    sheet = _one_prize_a_row(paired(sheet, lambda cell: bool(read_places(str(cell)))))
    cells = [row[-1] for row in sheet.rows]
    if len(cells) <= _SAMPLE and all(
        isinstance(cell, str) and not is_amount(cell) for cell in cells
    ):
        cells = list(with_places_set_off(list(map(str, cells))))
    sample = [parse_prize(str(cell)[:LONGEST], False, False) for cell in cells[:_SAMPLE]]
    placed = any(one.places and one.amount for one in sample)
    # "RON 500" is a winner's name if other lines have names, and no currency.
    named = any(one.places and one.label and (one.amount or "")[:1].isdigit() for one in sample)
    entries = Entries(sheet, reading, words=partial(_words, sheet, named, placed))
    for row, cell in enumerate(cells):
        if not isinstance(cell, str) or cell.isdecimal() or (not placed and is_amount(cell)):
            if not entries.is_skipped(row, "", cell):
                entries.add("", cell, row)
            continue
        prize = parse_prize(cell[:LONGEST], named, placed)
        if len(cell) > LONGEST:
            prize = Prize(fault="is too long to be a prize's line")
        if not entries.is_skipped(row, _label(prize), prize.amount):
            _take(entries, row, prize, sample)
    if entries.rows and not any(entries.labels):
        # Without places, a line like "TBD" would move the later prizes up.
        for row, remark in list(entries.remarks.items()):
            is_asked = sheet.numbers[row] in reading.skip_lines
            # "Seat" is a column's heading at the top, but a prize here.
            is_gap = remark.role == "note" or TICKET.fullmatch(sheet.raw(row).strip())
            if entries.rows[0] < row < entries.rows[-1] and is_gap and not is_asked:
                entries.fault(
                    row, "stands between two prizes, but has no amount", "Give one, or 0."
                )
    if role_of(entries.heading) == ("place", SURE) and not any(entries.labels):
        reading.refuse(f"the only column is {quoted(entries.heading)}. Add one for the prizes.")
    return entries


def _words(sheet: Sheet, named: bool, placed: bool, row: int) -> list[Word]:
    words: list[Word] = []
    parse_prize(sheet.raw(row)[:LONGEST], named, placed, words)
    return words


def _one_prize_a_row(sheet: Sheet) -> Sheet:
    if sheet.word == "item" or len(sheet.rows) > _SAMPLE:
        return sheet
    pieces = [(row, piece) for row in range(len(sheet.rows)) for piece in _prizes_in(sheet, row)]
    wider = sheet.part(row for row, _ in pieces)
    wider.rows = [[piece] for _, piece in pieces]
    return wider


def _prizes_in(sheet: Sheet, row: int) -> list[Cell]:
    pieces = entries_in(sheet.raw(row)[:LONGEST])
    places = sum(bool(parse_prize(piece, False, True).places) for piece in pieces)
    return list(pieces) if places > 1 else sheet.rows[row][-1:]


def _label(prize: Prize) -> str:
    if prize.places is None:
        return ""
    first, last = prize.places
    return f"{first}-{first + prize.times - 1 if prize.times and first == last else last}"


def _take(entries: Entries, row: int, prize: Prize, sample: list[Prize]) -> None:
    text = entries.sheet.raw(row)
    if prize.places is None and _is_no_prize(entries, row, prize, sample):
        return
    width = prize.places[1] - prize.places[0] + 1 if prize.places else 1
    if prize.fault or prize.amount is None:
        entries.fault(row, prize.fault or "has no prize that can be read", _HOW)
    elif prize.times is not None and (width not in (1, prize.times) or not prize.times):
        entries.fault(row, f"names {width:,} places, but pays {prize.times:,}", _HOW)
    elif (prize.shared or prize.has_ticket) and prize.times and not prize.places:
        entries.fault(row, "does not say which places it pays", _HOW)
    else:
        repeat = f"{prize.times}x" if prize.times and not prize.places else ""
        entries.add(_label(prize), repeat + prize.amount, row)
        if prize.shared:
            entries.shared.add(row)
        if prize.ticket:
            entries.tickets[row] = prize.ticket
        if prize.has_ticket:
            entries.doubt(row, "has a ticket, which counts at its value but cannot be split")
        if prize.unknown:
            entries.doubt(row, f"has {quoted(prize.unknown)}, which is not understood")
        if "/" in text.split()[0] and width > 2:
            entries.fault(row, "names places that are not next to each other", _HOW)


def _is_no_prize(entries: Entries, row: int, prize: Prize, sample: list[Prize]) -> bool:
    """Settle a line without a place, unless it is to be taken as a prize."""
    text = entries.sheet.raw(row)
    words = " ".join(
        re.findall(r"[^\W\d]{2,}(?:[-'][^\W\d]+)?", text.replace(prize.amount or "\0", " "))
    )
    kind, at_top = kind_of(words), not entries.rows
    others = [one for one in sample if one.amount and (one.places or not one.label)]
    if ERROR_CELL.fullmatch(text):
        entries.fault(row, "is a spreadsheet's error", "Correct that cell.")
    elif entries.is_counted(row):
        return False
    elif prize.amount is None:
        if is_heading(text) or scale_in(text):
            entries.heading, entries.scale = text, scale_in(text) or entries.scale
            entries.remarks[row] = Remark("heading")
        elif re.match(r"\W?\d\w*[^\W\d]\S*$|\W?\d[\d.,]*\d\W*$", text) or (
            prize.fault and not at_top
        ):
            return False
        else:
            entries.skip(row, "is taken as a title" if at_top else "has no amount")
    elif is_total(words):
        entries.add("", prize.amount, row, total=True)
    elif MAY_BE_PAID.search(words):
        entries.fault(row, "could be a prize, or a remark", _HOW)
    elif not prize.label and not any(one.places for one in others) and kind != "count":
        return False
    elif kind in ("amount", "count", "title") or (
        # A title or a remark, if its number is unlike the prizes.
        kind != "name"
        and others
        and (prize.amount.isdecimal() or kind == "talk" or at_top)
        and words
        and (kind in ("talk", "mixed") or _is_unlike(prize.amount, others))
    ):
        entries.skip(row, "is about the tournament", "", prize.amount)
    else:
        entries.fault(row, "has an amount but no place", _HOW)
    return True


def _is_unlike(amount: str, others: list[Prize]) -> bool:
    sizes = [size_of(one.amount or "") for one in others]
    return amount.isdecimal() and (
        2000 < size_of(amount) < 2050 or size_of(amount) * 5 < min(sizes)
    )
