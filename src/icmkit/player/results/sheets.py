"""A sheet of a player's results: place, entrants, buy-in and prize."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real

from icmkit.core.errors import InputError, LimitError, printable, quoted
from icmkit.core.money import split_buy_in
from icmkit.core.option_names import option
from icmkit.core.words import listed
from icmkit.player.results.cells import is_filled, is_yes
from icmkit.player.results.headings import (
    ADDED,
    NEEDED,
    ask_about_column,
    names_the_columns,
    settled_roles,
)
from icmkit.player.results.questions import SKIP, Questions
from icmkit.player.results.record import Finish
from icmkit.player.results.remarks import power_of_ten
from icmkit.player.results.rows import RowPicker, row_key
from icmkit.readers.amounts import read_amounts
from icmkit.readers.headings import heading_words
from icmkit.readers.histories.titles import has_bounties
from icmkit.readers.notation import Cell, written
from icmkit.readers.places import read_places
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.signs import currency_of, signs_in
from icmkit.readers.sources import Upload
from icmkit.readers.tabular import sheets_in

_NETS = ("net", "net before fee")
_MONEY = ("buy-in", "prize", *_NETS, *ADDED, "spent")
_LOSS = re.compile(r"(\D{0,4})[-−–](.+)|\((.+)\)")
_ROUNDING = Decimal("0.02")
# A row's amounts, by column. A buy-in such as 10+1 has several.
_Amounts = dict[int, list[Decimal]]


@dataclass(frozen=True)
class SheetReader:
    reading: Reading
    questions: Questions
    hero: str | None

    def sheets(self, upload: Upload) -> list[Sheet]:
        return sheets_in(upload, self.reading, self._is_header)

    def header_of(self, sheet: Sheet) -> int | None:
        return next((at for at, row in enumerate(sheet.rows[:50]) if self._is_header(row)), None)

    def results(self, sheet: Sheet, header: int, name: str) -> list[Finish]:
        self.reading.notices += sheet.notices
        try:
            return _Table(self, sheet, header, name).results()
        except InputError as error:
            raise type(error)(f"in {quoted(name)}, {error.template}", field=error.field) from None

    def rows(self, rows: Sequence[Iterable[object]]) -> list[Finish]:
        """Mappings with a sheet's headings as keys, or else the four needed values in order."""
        records = []
        for number, row in enumerate(rows, 1):
            values = row if isinstance(row, Mapping) else list(row)
            record = values if isinstance(values, Mapping) else zip(NEEDED, values, strict=False)
            records.append(dict(record))
            if len(values) > len(records[-1]) or not self._is_header(list(map(str, records[-1]))):
                self.reading.refuse(f"result {number:,} is {quoted(row)}. Give {listed(NEEDED)}.")
        heads = list(dict.fromkeys(key for record in records for key in record))
        cells = [[_as_cell(record.get(key)) for key in heads] for record in records]
        sheet = Sheet([list(map(str, heads)), *cells], list(range(len(rows) + 1)), "result")
        return _Table(self, sheet, 0, "").results()

    def _is_header(self, row: Sequence[Cell]) -> bool:
        return names_the_columns(row, self.questions)


class _Table:
    """The rows under one header. A row is known by its index in the sheet."""

    def __init__(self, reader: SheetReader, sheet: Sheet, header: int, name: str) -> None:
        self._reading, self._questions = reader.reading, reader.questions
        self._sheet, self._name, self._heads = sheet, name, sheet.rows[header]
        self._rows = RowPicker(sheet, header, name, self._reading, self._questions).results()
        self._roles = settled_roles(self._heads, list(self._rows.values()), self._questions)
        self._money = [column for column, role in enumerate(self._roles) if role in _MONEY]
        self._keep_one_player(reader.hero)

    def results(self) -> list[Finish]:
        results = {}
        for currency, rows in self._by_currency().items():
            for at, amounts in self._readable(rows, currency).items():
                try:
                    results[at] = self._finish(at, amounts, currency)
                except LimitError:
                    raise
                except InputError as error:
                    self._leave_out(at, error)
        return [results[at] for at in sorted(results)]

    def _key(self, at: int) -> str:
        return row_key(self._sheet, at, self._name)

    def _cell(self, at: int, role: str) -> Cell:
        return self._rows[at][self._roles.index(role)] if role in self._roles else ""

    def _leave_out(self, at: int, error: InputError) -> None:
        doubt = (
            f"A result is missing, since {printable(self._key(at))} cannot be read: "
            f"{error.template}"
        )
        self._questions.leave_out(self._key(at), "row_left_out", doubt)

    def _keep_one_player(self, hero: str | None) -> None:
        columns = [column for column, role in enumerate(self._roles) if role == "player"]
        if hero:  # without one, a column called Name is taken to name the tournaments
            columns += [
                column
                for column, head in enumerate(self._heads)
                if heading_words(head) == "name" and not self._roles[column]
            ]
        if not columns:
            return
        names = {at: str(row[columns[0]]) for at, row in self._rows.items()}
        players = {name.casefold(): name for name in names.values() if name}
        if hero and hero.casefold() in players:
            own = [at for at, name in names.items() if name.casefold() in (hero.casefold(), "")]
            self._rows = {at: self._rows[at] for at in own}
        elif len(players) > (0 if hero else 1):
            doubt = (
                f"The results are those of {listed(list(map(quoted, sorted(players.values()))))}. "
                f"Name one with {option('hero')}, or count them all."
            )
            heading = str(self._heads[columns[0]])
            self._questions.choose(heading, "no_hero", doubt, {SKIP: "if all are yours"})

    def _by_currency(self) -> dict[str | None, list[int]]:
        in_heads = [sign for column in self._money for sign in signs_in(str(self._heads[column]))]
        rows: defaultdict[str | None, list[int]] = defaultdict(list)
        for at, row in self._rows.items():
            found = [written(str(part)) for _, part, _ in self._parts(at)]
            signs = [*in_heads, *(sign for amount in found if amount for sign in amount.signs)]
            try:
                if len(row) > len(self._heads):
                    raise InputError("it has more cells than the header. Quote any commas.")
                code = str(self._cell(at, "currency")) or self._sheet.currency
                rows[currency_of(signs, code, field="results")].append(at)
            except InputError as error:
                self._leave_out(at, error)
        if len(rows) == 2 and None in rows:  # a bare amount beside one currency is in it
            bare = rows.pop(None)
            next(iter(rows.values())).extend(bare)
        return rows

    def _parts(self, at: int) -> list[tuple[int, Cell, int]]:
        """Each amount in the row, with its column and its sign, which is -1 for a net loss."""
        parts: list[tuple[int, Cell, int]] = []
        for column in self._money:
            cell, role = self._rows[at][column], self._roles[column]
            if not isinstance(cell, str):
                is_loss = role in _NETS and cell < 0
                parts.append((column, -cell, -1) if is_loss else (column, cell, 1))
            elif role == "buy-in":
                text = "0" if cell.casefold() in ("free", "freeroll") else cell.lstrip("+")
                parts += [(column, part, 1) for part in split_buy_in(text)]
            elif role in _NETS and (loss := _LOSS.fullmatch(cell)):
                parts.append((column, "".join(loss.groups("")), -1))
            elif cell not in ("", "-", "–", "—"):
                parts.append((column, cell.lstrip("+"), 1))
        return parts

    def _readable(self, rows: list[int], currency: str | None) -> dict[int, _Amounts]:
        """The rows whose amounts can be read.

        Rows are read together, so that they agree on the decimal mark. If that fails, a row that
        also fails on its own is left out.
        """
        try:
            return self._amounts(rows, currency)
        except LimitError:
            raise
        except InputError:
            sound = []
        for at in rows:
            try:
                self._amounts([at], currency)
                sound.append(at)
            except InputError as error:
                self._leave_out(at, error)
        return self._amounts(sound, currency) if sound else {}

    def _amounts(self, rows: list[int], currency: str | None) -> dict[int, _Amounts]:
        parts = [(at, *part) for at in rows for part in self._parts(at)]

        def where(index: int) -> str:
            at, column, _, _ = parts[index]
            return f"the {self._roles[column]} on {self._sheet.where(at)}"

        found = read_amounts(
            [cell for _, _, cell, _ in parts],
            field="results",
            where=where,
            locale=self._reading.locale,
            currency=currency,
        )
        if found.percent or len(found.values) != len(parts):
            self._reading.refuse("buy-ins and prizes have to be plain amounts of money.")
        amounts: dict[int, _Amounts] = {at: {} for at in rows}
        powers = {column: power_of_ten(str(self._heads[column])) for column in self._money}
        for (at, column, cell, sign), value in zip(parts, found.values, strict=True):
            amount = sign * Decimal(value)
            # A cell such as 2k under "Prize (k)" has its scale already.
            if powers[column] and not ((own := written(str(cell))) and own.scaled):
                amount *= Decimal(10) ** powers[column]
            amounts[at].setdefault(column, []).append(amount)
        return amounts

    def _finish(self, at: int, amounts: _Amounts, currency: str | None) -> Finish:
        place, entrants = (_count(self._cell(at, role), role) for role in NEEDED[:2])
        paid = _count(self._cell(at, "paid"), "paid") if self._cell(at, "paid") != "" else None
        money: defaultdict[str, Decimal] = defaultdict(Decimal)
        for column, values in amounts.items():
            money[self._roles[column]] += sum(values)
        entries, fees = self._entries(at), self._fees(amounts)
        cost = money["spent"] or (money["buy-in"] + fees) * entries + money["cost"]
        prize, bounties = money["prize"], money["won"]
        is_knockout = has_bounties(str(self._cell(at, "flags")))
        if net := next((role for role in _NETS if role in money), None):
            net_result = money[net] - (fees * entries if net == "net before fee" else 0)
            if "prize" not in self._roles:
                if net == "net" and self._is_a_loss(at, net_result, cost, place > entrants / 2):
                    net_result = bounties - cost
                prize = max(net_result + cost - bounties, Decimal(0))
                is_knockout |= len(amounts[self._roles.index("buy-in")]) > 2
            gap = net_result - (prize + bounties - cost)
            if abs(gap) > _ROUNDING and self._trusts_the_net(at, gap):
                cost, prize = (cost - gap, prize) if gap < 0 else (cost, prize + gap)
        elif "prize" not in self._roles:
            raise InputError("it has no net result.")
        number = str(self._cell(at, "tournament"))
        return Finish(
            place,
            entrants,
            cost,
            prize,
            bounties,
            paid,
            currency,
            prize_has_bounties=is_knockout and "won" not in self._roles,
            # A short number is the player's own count, and not the site's.
            tournament=number if len(number) > 4 else "",
            price=money["buy-in"] + fees,
            source=printable(self._key(at)),
            file=self._name,
        )

    def _is_a_loss(self, at: int, net_result: Decimal, cost: Decimal, is_low_place: bool) -> bool:
        """People write a lost buy-in as a profit of 0, or without its minus sign."""
        if not cost or not (net_result == 0 or (net_result == cost and is_low_place)):
            return False
        doubt = f"The net result on {printable(self._key(at))} is {net_result}, which is a cash."
        choices = {"net": "if that is so", "loss": "if the buy-in was lost"}
        key = f"net on {self._key(at)}"
        return self._questions.choose(key, "net_unclear", doubt, choices) == "loss"

    def _trusts_the_net(self, at: int, gap: Decimal) -> bool:
        """`gap` is how far the net result is above what the other columns give."""
        doubt = f"The net result on {printable(self._key(at))} does not fit its buy-in and prize."
        choices = {"net": f"if the difference was {'spent' if gap < 0 else 'won'}"}
        if "prize" in self._roles:
            choices["prize"] = "if the net result is wrong"
        key = f"net on {self._key(at)}"
        return self._questions.choose(key, "net_disagrees", doubt, choices) == "net"

    def _fees(self, amounts: _Amounts) -> Decimal:
        """What an entry costs beside the buy-in. A fee that is a part of 10+1 counts once."""
        parts = [part for part in amounts[self._roles.index("buy-in")][1:] if part]
        added = Decimal(0)
        for column, (fee, *_) in amounts.items():
            if self._roles[column] != "fee" or not fee:
                continue
            heading, prize_is_net = str(self._heads[column]), "prize" not in self._roles
            if fee in parts and not self._questions.stated(heading, ["fee"]):
                parts.remove(fee)
                continue
            role = "fee"
            if parts:
                role = ask_about_column(heading, ["fee", SKIP], self._questions, prize_is_net)
            if role == "fee":
                added += fee
        return added

    def _entries(self, at: int) -> int:
        entries = self._cell(at, "entries")
        first = 1 if entries in ("", "-", "–", "—") else _count(entries, "number of entries")
        further = [
            cell
            for cell, role in zip(self._rows[at], self._roles, strict=True)
            if role == "reentries" and is_filled(cell)
        ]
        return first + sum(
            1 if is_yes(cell) else _count(cell, "number of re-entries") for cell in further
        )


def _as_cell(value: object) -> Cell:
    if value is None or str(value) in ("nan", "<NA>"):
        return ""
    is_number = isinstance(value, Real | Decimal) and not isinstance(value, bool)
    return Decimal(str(value)) if is_number and "/" not in str(value) else str(value).strip()


def _count(cell: Cell, role: str) -> int:
    text = str(cell)
    if role == "place" and (places := read_places(text)) and 0 < places[0] == places[1]:
        return places[0]
    # Only one reading of 1.200 or 9,0 is a whole number of players.
    found = written(text)
    is_plain = found and not (found.signs or found.percent or found.times)
    readings = (found.dot, found.comma) if found and is_plain else ()
    whole = [number for number in readings if number and number == int(number)]
    if not whole:
        raise InputError(f"the {role} is {quoted(cell)}. Give a whole number, 1 or more.")
    return int(max(whole))
