"""The options that say who has how many chips and what the places pay."""

import csv
from dataclasses import replace
from decimal import Decimal

import numpy as np

from icmkit.arrays import Floats
from icmkit.checks import as_stacks
from icmkit.commands.model import Option, Request
from icmkit.commands.prizes import LADDER, curve_prizes, given_prizes
from icmkit.errors import InputError, quoted
from icmkit.inputs.columns import heads
from icmkit.inputs.counts import read_counts
from icmkit.inputs.reader import read_sheets
from icmkit.inputs.sheets import Sheet
from icmkit.money import Currency, as_currency
from icmkit.prizes.ladders import Ladder
from icmkit.reports.standings import Standings
from icmkit.words import as_names, listed

STACKS = Option(
    "stacks", "LIST|FILE", "Chip counts: a list, a file, or - for standard input.", "source", True
)
CURRENCY = Option("currency", "CODE", "Such as USD, EUR or GBP. A sign in the prizes sets it too.")
UNIT = Option("unit", "AMOUNT", "Pay in steps of this amount. Default: the smallest coin.")
LOCALE = Option("locale", "CODE", "Settles the decimal mark: en reads 1,500.50, de 1.500,50.")
SHEET = Option("sheet", "NAME", "Which sheet of a workbook, or structure of a file, to read.")
STANDINGS = (
    STACKS,
    *LADDER,
    Option("names", "A,B,...", "The players' names, in the order of the stacks."),
    CURRENCY,
    Option("column", "NAME|N", "Which column of a table holds the stacks."),
    SHEET,
    LOCALE,
)


def read_standings(request: Request, *, needs_prizes: bool = True) -> Standings:
    return with_prizes(request, *read_chips(request), needs_prizes)


def read_chips(request: Request) -> tuple[Standings, list[Sheet]]:
    """The players, still without prizes, and the sheets that may hold those too."""
    reading = request.reading("stacks", request.text("column"))
    sheets = read_sheets(request.options["stacks"], reading)
    counts = read_counts(sheets, reading)
    stacks, names = as_stacks(counts.stacks), _typed_names(request) or counts.names
    return Standings(stacks, names and as_names(names, len(stacks)), None, Currency()), sheets


def with_prizes(
    request: Request, standings: Standings, sheets: list[Sheet], needed: bool
) -> Standings:
    prizes, filled_in = read_prizes(request, sheets, standings.players)
    if prizes is None and needed:
        raise InputError(
            "prizes is missing. Give a list, like 500,300,200, or a pool and a curve.",
            field="prizes",
        )
    currency = as_currency(request.currency)
    standings = replace(standings, prizes=prizes, currency=currency, filled_in=filled_in)
    request.warnings.extend(standings.warnings())
    return standings


def _typed_names(request: Request) -> list[str] | None:
    names = request.options.get("names")
    if isinstance(names, str):
        names = next(csv.reader([" ".join(names.split())[:131_000]], skipinitialspace=True), None)
    if names is None:
        return None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"names is {quoted(names)}. Give texts, like Ann,Bo.", field="names")
    return [name.strip() for name in names]


def read_prizes(request: Request, counts: list[Sheet], players: int) -> tuple[Floats | None, bool]:
    """The prizes, and whether they were worked out from a pool."""
    if request.has("curve"):
        return np.array(curve_prizes(request, players), dtype=float), True
    for name in ("paid", "seat_value"):
        if request.has(name):
            raise InputError(f"{name.replace('_', ' ')} is for a curve. Add --curve.", field=name)
    column = request.text("prize_column")
    if request.has("prizes"):
        sheets = read_sheets(request.options["prizes"], request.reading("prizes", column))
        if all(len(row) == 1 for sheet in counts for row in sheet.rows[:50]):
            column = column or request.text("column")  # the stacks have no columns to choose from
    elif column or any(heads(sheet, "prizes") for sheet in counts):
        sheets = counts
    else:
        return None, False
    prizes = given_prizes(request, sheets, column)
    return np.array(prizes, dtype=float), isinstance(prizes, Ladder)


def by_seat(request: Request, name: str, names: list[str], example: str) -> dict[int, object]:
    """A repeated SEAT=VALUE option."""
    values = {}
    for seat, value in request.pairs(name, example):
        player = find_seat(seat, names, field=name)
        if player in values:
            raise InputError(f"{name} names {names[player]} twice. Give one.", field=name)
        values[player] = value
    return values


def seat_amounts(
    request: Request, name: str, names: list[str], *, money: bool = False
) -> dict[int, Decimal]:
    given = by_seat(request, name, names, "2=350 or Ann=350")
    return {seat: request.number(amount, name, money=money) for seat, amount in given.items()}


def find_seat(seat: str, names: list[str], *, field: str) -> int:
    """A player's index, from a 1-based number or else a name."""
    if seat.isdecimal() and len(seat) < 10 and 1 <= int(seat) <= len(names):
        return int(seat) - 1
    found = [at for at, name in enumerate(names) if name == seat] or [
        at for at, name in enumerate(names) if name.casefold() == seat.casefold()
    ]
    if len(found) == 1:
        return found[0]
    if found:
        numbers = listed([str(at + 1) for at in found])
        raise InputError(
            f"{quoted(seat)} is the name of seats {numbers}. Give the seat's number.", field=field
        )
    raise InputError(
        f"there is no seat {quoted(seat)}. Give a number from 1 to {len(names):,}, or a name.",
        field=field,
    )
