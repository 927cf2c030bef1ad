"""The rows of a table: which are entries, and what the other cells on them change."""

import re
from functools import partial

from icmkit.errors import quoted
from icmkit.inputs.columns import Layout, cell_at, find_layout
from icmkit.inputs.headers import LIKELY, fit, role_of, scale_in
from icmkit.inputs.line import Shape
from icmkit.inputs.notation import ERROR_CELL, Cell, is_amount, size_of
from icmkit.inputs.places import read_places
from icmkit.inputs.prize_line import MAY_BE_PAID, TICKET, TIMES
from icmkit.inputs.sheets import Entries, Reading, Remark, Sheet
from icmkit.inputs.suspects import SAMPLE
from icmkit.inputs.vocabulary import OUT, is_chip_total, is_total, kind_of
from icmkit.lines import Word, WordRole

_DASHES = ("-", "–", "—")
_NOTE = re.compile(r"#|\*|(?:source|notes?)\b", re.IGNORECASE)


def column_entries(sheet: Sheet, role: str, reading: Reading) -> Entries:
    layout = find_layout(sheet, role, reading)
    heading = str(cell_at(layout.header, layout.amount))
    entries = Entries(sheet, reading, heading=heading, scale=scale_in(heading))
    entries.words = partial(_words, sheet, layout, role)
    for row in range(layout.start):
        if scale := scale_in(text := sheet.raw(row)) * (row != layout.header_row):
            entries.heading, entries.scale = f"{heading} {text}".strip(), scale
        if layout.header_row is None:
            entries.skip(row, "is taken as a title")
        elif row < layout.header_row and is_amount(cell_at(sheet.rows[row], layout.amount)):
            entries.skip(row, "is above the header")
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
        counts = [
            at
            for at, cell in enumerate(header)
            if fit(cell, "times") or str(cell).casefold() == "count"
        ]
        self.times = counts[0] if counts and not any(fit(one, "name") for one in header) else None

    def read(self) -> None:
        entries, layout, sheet = self.entries, self.layout, self.entries.sheet
        joiner, reach = "-" if self.of_prizes else " ", max(layout.amount, *layout.label, 0) + 1
        for row in range(layout.start, len(sheet.rows)):
            cells = sheet.rows[row]
            if cells == layout.header:
                continue
            cell = cell_at(cells, layout.amount)
            name = joiner.join([str(cells[at]) for at in layout.label if cell_at(cells, at) != ""])
            if entries.reading.skip_lines and entries.is_skipped(row, name, cell or None):
                continue
            if len(cells) > layout.amount + 1 and sheet.word == "line" and self._has_slipped(row):
                continue
            if (
                cell == ""
                and self.of_prizes
                and (sheet.numbers[row], layout.amount) in sheet.merged
            ):
                cell = sheet.merged[sheet.numbers[row], layout.amount]
                entries.doubt(
                    row, f"has a prize that is merged with the row above, and gets {cell} too"
                )
            # A total under the stacks may share its row with a prize, and the other way round.
            is_entry = self.has_both and (
                read_places(name) if self.of_prizes else name and not is_total(name)
            )
            total = not is_entry and any(map(is_total, cells[:reach]))
            total = total and (self.of_prizes or not is_total(name) or is_chip_total(name))
            if cell == "" or (self.of_prizes and cell in _DASHES):
                self._without_amount(row, name, cell, total)
            elif (
                len(cells) == 1 < layout.width
                and not is_amount(cell)
                and not ERROR_CELL.fullmatch(str(cell))
            ):
                self._without_amount(row, str(cell), "", total)
            elif self.of_prizes and not total:
                self._prize(row, name, cell)
            else:
                entries.add(name, cell, row, total=total)
                if len(cells) > reach:
                    self._check_status(row, name, cell)
                if (
                    sheet.word != "item"
                    and not layout.start + SAMPLE < row < len(sheet.rows) - SAMPLE
                ):
                    entries.shapes[row] = self._shape(cells, name, cell)

    def _check_status(self, row: int, name: str, cell: Cell) -> None:
        entries = self.entries
        said = (
            one.casefold()
            for one in entries.sheet.rows[row]
            if isinstance(one, str) and one != name
        )
        if OUT.intersection(said) and size_of(cell) and not entries.is_counted(row):
            why = "could be a player with chips, or one who is out"
            entries.fault(row, why, "Give a busted player 0, or remove the row.", name, cell)

    def _shape(self, cells: list[Cell], name: str, cell: Cell) -> Shape:
        """A row with a seat, a country or the like beside its stack is as sure as a ranked line."""
        has_more = len(cells) - cells.count("") > len(self.layout.label) + 1
        has_sign = isinstance(cell, str) and cell[0] in "$€£"
        return Shape("rank" * has_more, "name first" if name else "no name", "", has_sign)

    def _has_slipped(self, row: int) -> bool:
        """Cells that have slipped sideways put a wrong number in the column."""
        layout, sheet = self.layout, self.entries.sheet
        cells, at = sheet.rows[row], layout.amount
        cure = 'Put quotes round a cell that holds the separator, like "44,500".'
        if len(cells) > layout.width and any(map(is_amount, cells[layout.width :])):
            whose = "the header has" if layout.header else "the others have"
            self.entries.fault(row, f"has {len(cells)} cells, but {whose} {layout.width}", cure)
            return True
        if sheet.delimiter != "," or len(cells) <= at + 1 or len(str(cells[at + 1])) != 3:
            return False
        joined, beside = f"{cells[at]},{cells[at + 1]}", str(cell_at(layout.header, at + 1))
        is_for_text = not re.search(
            r"(?i)bb|blind|bounty|prize|pay|icm|share|rank|seat|id|buy|total|pts|points", beside
        )
        is_split = re.fullmatch(r"\W?[1-9]\d{0,2},\d{3}", joined) and not self.entries.is_counted(
            row
        )
        if is_split and (joined[-3] == "0" or (is_for_text and not self.entries.reading.column)):
            why = f"could have {cells[at]} or {joined} under {quoted(self.entries.heading)}"
            self.entries.fault(row, why, cure, "", cells[at])
            return True
        return False

    def _without_amount(self, row: int, name: str, cell: Cell, total: bool) -> None:
        entries, text = self.entries, self.entries.sheet.raw(row)
        cells = entries.sheet.rows[row]
        is_alone = len(cells) - cells.count("") == 1 and not ERROR_CELL.fullmatch(text)
        after_total = bool(entries.rows) and entries.rows[-1] in entries.totals
        is_remark = after_total or _NOTE.match(text) or kind_of(text) not in ("name", "unknown")
        if total:
            entries.remarks[row] = Remark("total")
        elif is_alone and not read_places(text) and (is_remark or not re.search(r"\w", text)):
            entries.skip(row, "is a note")
        elif self.of_prizes:
            if TICKET.search(text) and not self.has_both:
                entries.fault(
                    row, "has a ticket of no stated value", "Give its value as the prize."
                )
            elif self.blank is None and not self.has_both and cell == "":
                entries.skip(row, "has no prize")
            else:
                entries.remarks[row] = Remark("note")
            self.blank = row if self.blank is None else self.blank
        elif name or not self.has_both:
            entries.fault(row, "has no stack", "Give one, or 0 for a busted player.")
        else:
            entries.remarks[row] = Remark("note")

    def _prize(self, row: int, name: str, cell: Cell) -> None:
        entries, layout = self.entries, self.layout
        cells, places = entries.sheet.rows[row], read_places(name)
        is_fact = name and kind_of(name) in ("amount", "count") and not MAY_BE_PAID.search(name)
        if is_fact and not (places or entries.is_counted(row)):
            entries.skip(row, "is about the tournament", name, cell)
            return
        if self.blank is not None:
            entries.fault(self.blank, "has no prize", "Give one, or 0.")
        count = "" if self.times is None else str(cell_at(cells, self.times))
        if count and not layout.label:
            cell = f"{count}x{cell}"
        elif places and count.isdecimal() and int(count) != places[1] - places[0] + 1:
            if places[0] != places[1] or not int(count):
                entries.fault(
                    row, f"names other places than the {count} that it pays", "Correct one."
                )
            name = f"{places[0]}-{places[0] + int(count) - 1}"
        entries.add(name, cell, row)
        for at, other in enumerate(cells):
            if at in (layout.amount, self.times, *layout.label) or other in ("", 0, "0", *_DASHES):
                continue
            beside = "" if self.has_both else str(cell_at(layout.header, at))
            is_extra = TICKET.search(f"{other} {beside}") or str(other).startswith("+")
            if (is_extra or TIMES.fullmatch(str(other))) and not entries.is_counted(row):
                why = f"has {quoted(other)} beside its prize, which may add to it"
                entries.fault(row, why, "Put the whole value in the prize's cell.", name, cell)
