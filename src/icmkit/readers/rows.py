"""The rows of a table: which are entries, and what the other cells on them change."""

import re
from functools import partial

from icmkit.core.errors import quoted
from icmkit.core.lines import Word, WordRole
from icmkit.readers.columns import Layout, cell_at, find_layout
from icmkit.readers.entries import Entries, Remark
from icmkit.readers.notation import ERROR_CELL, Cell, is_amount, size_of
from icmkit.readers.places import read_places
from icmkit.readers.prize_line import MAY_BE_PAID, TICKET, TIMES
from icmkit.readers.roles import LIKELY, fit, role_of, scale_in
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.vocabulary import OUT, is_total, kind_of

_DASHES = ("-", "–", "—")
_HOLDS_NUMBERS = re.compile(r"(?i)bb|blind|bounty|prize|pay|icm|share|rank|seat|id|buy|total|p.*ts")


def column_entries(sheet: Sheet, role: str, reading: Reading) -> Entries:
    layout = find_layout(sheet, role, reading)
    heading = str(cell_at(layout.header, layout.amount))
    # A row of words above the amounts is a header, even in a language that we do not know.
    has_header = bool(layout.header) or (layout.start > 0 and len(sheet.rows[layout.start - 1]) > 1)
    is_free_text = not has_header and sheet.word != "item"
    entries = Entries(sheet, reading, is_free_text, heading=heading, scale=scale_in(heading))
    entries.words = partial(_words, sheet, layout, role)
    for row in range(layout.start):
        if row != layout.header_row and (scale := scale_in(text := sheet.raw(row))):
            entries.heading, entries.scale = f"{heading} {text}".strip(), scale
        if layout.header_row is None:
            entries.leave_out(row, "is taken as a title")
        elif row < layout.header_row and is_amount(cell_at(sheet.rows[row], layout.amount)):
            entries.leave_out(row, "is above the header")
    _Rows(entries, layout, role).read()
    return entries


def _words(sheet: Sheet, layout: Layout, role: str, row: int) -> list[Word]:
    def role_at(column: int) -> WordRole:
        if row < layout.start:
            return "decoration"
        if column in (layout.amount, *layout.label):
            return "amount" if column == layout.amount else "place" if role == "prizes" else "name"
        return "decoration" if role_of(cell_at(layout.header, column))[0] else "unknown"

    return [Word(str(cell), role_at(at)) for at, cell in enumerate(sheet.rows[row]) if cell != ""]


class _Rows:
    def __init__(self, entries: Entries, layout: Layout, role: str) -> None:
        self.entries, self.layout, self.of_prizes = entries, layout, role == "prizes"
        header, other = layout.header, "stacks" if role == "prizes" else "prizes"
        # Where the sheet holds both stacks and prizes, one may run on below the other.
        self.has_both = any(fit(cell, other) >= LIKELY for cell in header)
        self.blank: int | None = None  # the first place without a prize
        counts = [at for at, cell in enumerate(header) if role_of(cell)[0] in ("times", "count")]
        self.times = counts[0] if counts and not any(fit(cell, "name") for cell in header) else None
        headings = [str(cell).casefold() for cell in header]
        self.seat = headings.index("seat") if "seat" in headings else None

    def read(self) -> None:
        entries, layout, sheet = self.entries, self.layout, self.entries.sheet
        joiner, reach = "-" if self.of_prizes else " ", max(layout.amount, *layout.label, 0) + 1
        for row in range(layout.start, len(sheet.rows)):
            cells = sheet.rows[row]
            if cells == layout.header:
                continue
            cell = cell_at(cells, layout.amount)
            label = joiner.join([str(cells[at]) for at in layout.label if cell_at(cells, at) != ""])
            if not label:  # The word "Total" may stand in any column before the amount.
                label = next((str(word) for word in cells[: reach - 1] if is_total(word)), "")
            if len(cells) > layout.amount + 1 and sheet.word == "line" and self._has_slipped(row):
                continue
            if cell == "" and self.of_prizes:
                cell = sheet.merged.get((sheet.numbers[row], layout.amount), "")
                if cell != "":
                    entries.tell(row, f"is merged with the row above, and gets its {cell} too")
            is_remark = len(cells) == 1 < layout.width and not (
                is_amount(cell) or ERROR_CELL.fullmatch(str(cell))
            )
            if cell == "" or is_remark or (self.of_prizes and cell in _DASHES):
                self._without_amount(row, label, cell)
            elif self.of_prizes:
                self._prize(row, label, cell)
            else:
                entries.add(label, cell, row)
                if self.seat is not None and cell_at(cells, self.seat) != "":
                    entries.seated.add(row)
                if len(cells) > reach:
                    self._check_status(row, label, cell)

    def _check_status(self, row: int, name: str, cell: Cell) -> None:
        others = (str(other).casefold() for other in self.entries.sheet.rows[row] if other != name)
        if OUT.intersection(others) and size_of(cell):
            why = "could be a player with chips, or one who is out"
            self.entries.ask(row, why, "Give a busted player 0, or remove the row.", name, cell)

    def _has_slipped(self, row: int) -> bool:
        """Cells that have slipped sideways put a wrong number in the column."""
        entries, layout = self.entries, self.layout
        cells, at = entries.sheet.rows[row], layout.amount
        cure = 'Put quotes round a cell that holds the separator, like "44,500".'
        if len(cells) > layout.width and any(map(is_amount, cells[layout.width :])):
            whose = "the header has" if layout.header else "the others have"
            entries.ask(row, f"has {len(cells)} cells, but {whose} {layout.width}", cure)
            return True
        joined = f"{cells[at]},{cells[at + 1]}"
        if entries.sheet.delimiter != "," or not re.fullmatch(r"\W?[1-9]\d{0,2},\d{3}", joined):
            return False
        is_for_text = not _HOLDS_NUMBERS.search(str(cell_at(layout.header, at + 1)))
        is_split = joined[-3] == "0" or (is_for_text and not entries.reading.column)
        if is_split and not entries.is_counted(row):
            why = f"could have {cells[at]} or {joined} under {quoted(entries.heading)}"
            entries.ask(row, why, cure, "", cells[at])
            return True
        return False

    def _without_amount(self, row: int, label: str, cell: Cell) -> None:
        entries, text = self.entries, self.entries.sheet.raw(row)
        cells = entries.sheet.rows[row]
        is_alone = len(cells) - cells.count("") == 1 and not ERROR_CELL.fullmatch(text)
        is_after_total = bool(entries.labels) and is_total(entries.labels[-1])
        could_be_a_name = kind_of(text) == "name" and len(text.split()) < 4 and text[0].isalnum()
        is_note = (
            is_after_total or not could_be_a_name or re.match(r"(?i)(?:source|notes?)\b", text)
        )
        if is_total(label) and kind_of(label) == "fact":
            entries.remarks[row] = Remark("total")
        elif is_alone and is_note and not read_places(text):
            entries.leave_out(row, "is a note")
        elif self.of_prizes:
            if TICKET.search(text) and not self.has_both:
                entries.ask(row, "has a ticket of no stated value", "Give its value as the prize.")
            elif self.blank is None and not self.has_both and cell == "":
                entries.leave_out(row, "has no prize")
            else:
                entries.remarks[row] = Remark("note")
            self.blank = row if self.blank is None else self.blank
        elif label or not self.has_both:
            entries.ask(row, "has no stack", "Give one, or 0 for a busted player.")
        else:
            entries.remarks[row] = Remark("note")

    def _prize(self, row: int, label: str, cell: Cell) -> None:
        entries, layout = self.entries, self.layout
        cells, places = entries.sheet.rows[row], read_places(label)
        if label and not places and not entries.is_counted(row):
            if is_total(label):
                entries.add(label, cell, row)
                return
            if kind_of(label) == "fact" and not MAY_BE_PAID.search(label):
                entries.leave_out(row, "is about the tournament", label, cell)
                return
        if self.blank is not None:
            entries.ask(self.blank, "has no prize", "Give one, or 0.")
        count = "" if self.times is None else str(cell_at(cells, self.times))
        if count and not layout.label:
            cell = f"{count}x{cell}"
        elif places and count.isdecimal() and int(count) != places[1] - places[0] + 1:
            if places[0] != places[1] or not int(count):
                entries.ask(row, f"names other places than the {count} it pays", "Correct one.")
            label = f"{places[0]}-{places[0] + int(count) - 1}"
        entries.add(label, cell, row)
        for at, other in enumerate(cells):
            if at in (layout.amount, self.times, *layout.label) or other in ("", 0, "0", *_DASHES):
                continue
            beside = "" if self.has_both else str(cell_at(layout.header, at))
            is_extra = TICKET.search(f"{other} {beside}") or str(other).startswith("+")
            if is_extra or TIMES.fullmatch(str(other)):
                why = f"has {quoted(other)} beside its prize, which may add to it"
                entries.ask(row, why, "Put the whole value in the prize's cell.", label, cell)
