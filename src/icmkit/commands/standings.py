"""The options that say who has how many chips and what the places pay."""

import csv
import re
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from decimal import Decimal

from icmkit.commands.options import Option, Options
from icmkit.commands.prizes import LADDER, typed_prizes
from icmkit.core.errors import InputError, blaming, quoted
from icmkit.core.ladder import Ladder, as_ladder
from icmkit.core.result import completed
from icmkit.core.seats import Seat, Seats, as_names
from icmkit.core.standings import Standings, overruled
from icmkit.readers.account import has_columns
from icmkit.readers.notation import is_amount
from icmkit.readers.read import standings_from

STACKS = Option(
    "stacks",
    "LIST|FILE",
    "Chip counts: a list, a file, or - for standard input.",
    "source",
    required=True,
    unless="from_hand",
)
CURRENCY = Option("currency", "CODE", "Such as USD, EUR or GBP. A sign in the prizes sets it too.")
UNIT = Option(
    "unit", "AMOUNT", "Pay in steps of this amount. Default: the smallest coin.", money=True
)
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
    Option("count_lines", "N,...", "Count these doubtful lines of the stacks.", "many"),
    Option("skip_lines", "N,...", "Leave these lines of the stacks out.", "many"),
)


def read_counts(options: Options) -> Standings:
    """The stacks and names, with any prizes that came in the same source."""
    prizes, pool = options.reading("prizes", "prize_column"), options.values.get("pool")
    with options.shown(options.reading("stacks")) as reading:
        counts = standings_from(options.source(reading), reading, prizes, pool)
    options.context.budget.check(len(counts), field="stacks")
    options.context.budget.check(len(counts.prizes or ()), field="prizes")
    if names := typed_names(options):
        return replace(counts, given_names=as_names(names, len(counts)))
    return counts


def read_standings(options: Options, *, needs_prizes: bool = True) -> Standings:
    """The counts, with the prizes that are to be used."""
    counts = read_counts(options)
    prizes = prizes_for(options, counts, len(counts), needs_prizes)
    # The lines would keep every cell of a large file in memory.
    return replace(counts, prizes=prizes, lines=(), _prizes_fault=None)


def prizes_for(options: Options, counts: Standings, players: int, needed: bool) -> Ladder | None:
    if not (options.has("prize_column") or has_columns(counts)):
        # The stacks have no columns to choose from, so the column is meant for the prizes.
        options = options.changed(prize_column=options.values.get("column"))
    if (typed := typed_prizes(options, players)) is not None:
        return completed(copy(typed), typed.inputs, [*overruled(counts, typed), *typed.notices])
    if counts.prizes or counts._prizes_fault:
        return as_ladder(counts)
    if needed:
        raise InputError(
            "prizes is missing. Give a list, like 500,300,200, or a pool and a curve.",
            field="prizes",
        )
    return None


def typed_names(options: Options) -> list[str] | None:
    names = options.values.get("names")
    if isinstance(names, str):
        names = next(csv.reader([" ".join(names.split())[:131_000]], skipinitialspace=True), None)
    if names is None:
        return None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"names is {quoted(names)}. Give texts, like Ann,Bo.", field="names")
    return [name.strip() for name in names]


def seat_named(options: Options, name: str, seats: Seats) -> int | None:
    text = options.text(name)
    return None if text is None else seats.find(text, name)


def seat_amounts(options: Options, name: str, seats: Seats) -> dict[Seat, Decimal]:
    """A repeated SEAT=AMOUNT option."""
    if not isinstance(options.values.get(name), Mapping):
        options = options.changed(
            **{name: [one for text in options.texts(name) for one in _pairs_in(text)]}
        )
    given = seats.keyed(options.pairs(name, "2=350 or Ann=350"), name)
    amounts: dict[Seat, Decimal] = {}
    for seat, amount in given.items():
        with blaming(seat):
            amounts[seat] = options.number(amount, name)
    return amounts


def _pairs_in(text: str) -> list[str]:
    """In 1=4,000,2=3,000 the last separator before each seat ends the amount."""
    first, *middle, last = text.split("=") if "=" in text else ("", "")
    found = [re.fullmatch(r"\s*(\W?\d.*?)\s*[,;]\s*([^,;]+)|(\S+) +(\S+)", one) for one in middle]
    parts = [part for one in found if one for part in filter(None, one.groups())]
    if not middle or not all(found) or not all(map(is_amount, parts[::2])):
        return [text]
    words = [first, *parts, last]
    return [f"{seat}={amount}" for seat, amount in zip(words[::2], words[1::2], strict=True)]
