"""A sheet of a player's results: place, entrants, buy-in and prize."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real

from icmkit import limits
from icmkit.errors import InputError, LimitError, quoted
from icmkit.inputs.amounts import read_amounts
from icmkit.inputs.delimited import text_sheet
from icmkit.inputs.notation import Cell, is_amount, written
from icmkit.inputs.places import read_places
from icmkit.inputs.sheets import Reading, Sheet
from icmkit.inputs.signs import currency_of, signs_in
from icmkit.inputs.sources import ZIP_START, Upload, text_of
from icmkit.inputs.vocabulary import is_total
from icmkit.results.headings import NEEDED, columns_of, names_the_columns, role_of
from icmkit.words import listed

_MONEY = ("buy-in", "fee", "bounty", "prize", "bounties")
_Row = tuple[int, dict[str, Cell]]


class NoHeaderError(InputError):
    """A sheet that is about something else."""


@dataclass(frozen=True)
class Finish:
    place: int
    entrants: int
    buy_in: Decimal  # with the fee, and any re-entries
    prize: Decimal | None  # None for a ticket of no stated value
    bounties: Decimal
    paid: int | None
    currency: str | None
    in_kind: bool = True  # the buy-in and the prize are in one currency
    shows_buy_in: bool = True
    prize_has_bounties: bool = False  # so a prize does not show that the place was paid
    source: str = field(default="", compare=False)  # its row or its summary, in words

    @property
    def has_return(self) -> bool:
        return self.shows_buy_in and self.in_kind and self.prize is not None

    def __post_init__(self) -> None:
        limits.check_count(self.entrants, field="entrants")
        if self.entrants < 2 or not 1 <= self.place <= self.entrants:
            raise InputError(
                f"place {self.place:,} of {self.entrants:,} entrants cannot be. Correct one."
            )

    @property
    def cashed(self) -> bool:
        return self.prize != 0


def read_results(upload: Upload, reading: Reading) -> list[Finish]:
    if upload.data.startswith(ZIP_START):
        from icmkit.inputs.workbook import workbook_sheets

        sheets = workbook_sheets(upload, reading)
    else:
        try:
            text = re.sub("\r\n?", "\n", text_of(upload, field=reading.field))
        except InputError:
            text = ""
        is_sheet = "place" in map(role_of, re.findall(r"[^\W\d]+", text[:20_000]))
        sheets = (
            [text_sheet(text, reading, lambda row: names_the_columns(list(row)))]
            if is_sheet
            else []
        )
    headed = [(sheet, row) for sheet in sheets if (row := _header_row(sheet)) is not None]
    if not headed:
        raise NoHeaderError(f"no row names the columns {listed(NEEDED)}. Add that header.")
    return [result for sheet, row in headed for result in _rows(sheet, row, reading)]


def read_rows(rows: Sequence[Iterable[object]], reading: Reading) -> list[Finish]:
    """Mappings with a sheet's headings as keys, or else the four needed values in order."""
    records = [
        dict(row if isinstance(row, Mapping) else zip(NEEDED, row, strict=False)) for row in rows
    ]
    for number, record in enumerate(records, 1):
        if not names_the_columns(list(map(str, record))):
            reading.refuse(
                f"result {number:,} is {quoted(rows[number - 1])}. Give {listed(NEEDED)}."
            )
    heads = list(dict.fromkeys(key for record in records for key in record))
    cells = [[_as_cell(record.get(key)) for key in heads] for record in records]
    sheet = Sheet([list(map(str, heads)), *cells], list(range(len(rows) + 1)), "result")
    return _rows(sheet, 0, reading)


def _as_cell(value: object) -> Cell:
    if value is None or str(value) in ("nan", "<NA>"):
        return ""
    is_number = isinstance(value, Real | Decimal) and not isinstance(value, bool)
    return Decimal(str(value)) if is_number and "/" not in str(value) else str(value).strip()


def _delimiter(text: str) -> str | None:
    lines = text[:20_000].split("\n")
    return next(
        (mark for line in lines for mark in "\t;|," if names_the_columns(line.split(mark))), None
    )


def _header_row(sheet: Sheet) -> int | None:
    return next((at for at, row in enumerate(sheet.rows[:50]) if names_the_columns(row)), None)


def _rows(sheet: Sheet, header: int, reading: Reading) -> list[Finish]:
    heads, columns, faults = (
        sheet.rows[header],
        columns_of(sheet, header, reading),
        list[InputError](),
    )
    signs = [
        sign for role in _MONEY if role in columns for sign in signs_in(str(heads[columns[role]]))
    ]
    by_currency: defaultdict[str | None, list[_Row]] = defaultdict(list)
    for at, row in enumerate(sheet.rows[header + 1 :], header + 1):
        cells = {role: row[column] if column < len(row) else "" for role, column in columns.items()}
        if row == heads:  # sheets that were joined
            continue
        filled = [cell for cell in row if cell != ""]
        if not filled or is_total(filled[0]) or (len(filled) == 1 and not is_amount(filled[0])):
            reading.note(
                "line_skipped", f"Left out {sheet.where(at)}, {sheet.text(at)}: not a result."
            )
            continue
        found = [written(cell) for role in _MONEY if isinstance(cell := cells.get(role), str)]
        own = [*signs, *(sign for one in found if one for sign in one.signs)]
        try:
            if len(row) > len(heads):
                raise InputError("it has more cells than the header. Quote any commas.")
            currency = currency_of(own, str(cells.get("currency", "")) or None, field="results")
        except InputError as error:
            faults.append(InputError(f"{sheet.where(at)}: {error.template}", field=reading.field))
        else:
            by_currency[currency].append((at, cells))
    if {cells["prize"] for rows in by_currency.values() for _, cells in rows} == {""}:
        reading.note("no_prizes_won", "The prize column is empty, so nothing was won.")
    if len(by_currency) == 2 and None in by_currency:  # a bare amount beside one currency is in it
        bare = by_currency.pop(None)
        next(iter(by_currency.values())).extend(bare)
    results = [
        result
        for currency, rows in by_currency.items()
        for result in _sound_results(sheet, rows, currency, reading, faults)
    ]
    # Many odd rows mean that the sheet itself is misread.
    if faults and (not results or len(faults) > max(len(results) // 10, 1)):
        raise faults[0]
    for fault in faults:
        reading.note("row_left_out", f"A row is left out of every figure: {fault.template}")
    return results


def _sound_results(
    sheet: Sheet, rows: list[_Row], currency: str | None, reading: Reading, faults: list[InputError]
) -> list[Finish]:
    """Rows that cannot be read even alone go to `faults`. The rest are read together."""
    try:
        return _results(sheet, rows, currency, reading)
    except LimitError:
        raise
    except InputError:
        sound = []
    for row in rows:
        try:
            _results(sheet, [row], currency, replace(reading, notices=[]))
            sound.append(row)
        except InputError as error:
            faults.append(error)
    return _results(sheet, sound, currency, reading) if sound else []


def _results(
    sheet: Sheet, rows: list[_Row], currency: str | None, reading: Reading
) -> list[Finish]:
    # A buy-in may be written with its fee, as 10+1.
    parts = [
        (at, role, part)
        for at, cells in rows
        for role in _MONEY
        for part in _parts(cells.get(role, ""), role)
    ]
    found = read_amounts(
        [part for *_, part in parts],
        field="results",
        where=lambda index: f"the {parts[index][1]} on {sheet.where(parts[index][0])}",
        locale=reading.locale,
        currency=currency,
    )
    if found.percent or len(found.values) != len(parts):
        reading.refuse("buy-ins and prizes have to be plain amounts of money.")
    money: defaultdict[tuple[int, str], Decimal] = defaultdict(Decimal)
    extras: defaultdict[int, list[Decimal]] = defaultdict(list)
    for (at, role, _), value in zip(parts, found.values, strict=True):
        if role == "buy-in" and (at, role) in money:
            extras[at].append(Decimal(value))
        money[at, role] += Decimal(value)
    results = []
    for at, cells in rows:
        try:
            place, entrants = (_count(cells[role], role) for role in NEEDED[:2])
            paid = _count(cells["paid"], "paid") if cells.get("paid", "") != "" else None
            beside = {role: money[at, role] for role in ("fee", "bounty")}
            cost = money[at, "buy-in"] + _still_to_add(beside, extras[at], reading)
            cost, won = cost * _entries(cells), money[at, "prize"]
            finish = Finish(
                place,
                entrants,
                cost,
                won,
                money[at, "bounties"],
                paid,
                currency,
                source=sheet.where(at),
            )
            results.append(finish)
        except InputError as error:
            reading.refuse(f"on {sheet.where(at)}, {error.template}")
    return results


def _still_to_add(
    beside: Mapping[str, Decimal], extras: list[Decimal], reading: Reading
) -> Decimal:
    """The costs in columns of their own, but for those among the `extras` of a buy-in like 10+1."""
    left, added = list(filter(None, extras)), Decimal(0)
    for role, amount in beside.items():
        if amount in left:
            left.remove(amount)
            said = f"Where a buy-in like 10+1 has the {role} as one of its parts, that counts once."
            reading.note("column_assumed", said)
            continue
        added += amount
        if amount and left:
            said = (
                f"Where no part of a buy-in like 10+1 equals the {role}, that is added. If the "
                "buy-in holds it already, take its column out."
            )
            reading.note("column_assumed", said)
    return added


def _entries(cells: Mapping[str, Cell]) -> int:
    if _parts(bullets := cells.get("bullets", ""), "bullets"):
        return _count(bullets, "bullets")
    rebuys = cells.get("rebuys", "")
    is_none = not _parts(rebuys, "rebuys") or not str(rebuys).strip("0.,")
    return 1 if is_none else 1 + _count(rebuys, "rebuys")


def _parts(cell: Cell, role: str) -> list[Cell]:
    if not isinstance(cell, str):
        return [cell]
    if role == "buy-in":
        free = cell.casefold() in ("free", "freeroll")
        return [] if free else [part.strip() for part in re.split(r"(?<![eE])\+", cell.lstrip("+"))]
    return [] if cell in ("", "-", "–", "—") else [cell]


def _count(cell: Cell, role: str) -> int:
    text = str(cell)
    if role == "place" and (places := read_places(text)) and places[0] == places[1]:
        return places[0]
    # Only one reading of 1.200 or 9,0 is a whole number of players.
    found = written(text)
    plain = found and not (found.signs or found.percent or found.times)
    whole = [one for one in found[:2] if one and one == int(one)] if found and plain else []
    if not whole:
        raise InputError(f"the {role} is {quoted(cell)}. Give a whole number, 1 or more.")
    return int(max(whole))
