"""The options that say who has how many chips and what the places pay."""

import csv
from dataclasses import replace

from icmkit.commands.option_types import LINE_NUMBERS, MONEY, NAME, SOURCE, TEXT
from icmkit.commands.options import Option, Options, OptionType, not_passed
from icmkit.commands.prizes import COLUMN_NAME, LADDER, typed_prizes
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import Ladder, as_ladder
from icmkit.core.result import distinct
from icmkit.core.seats import as_names
from icmkit.core.standings import Standings, overruled
from icmkit.readers.account import has_columns
from icmkit.readers.read import standings_from


def _names(options: Options, field: str) -> list[str] | None:
    names = options.values.get(field)
    if isinstance(names, str):
        names = next(csv.reader([" ".join(names.split())[:131_000]], skipinitialspace=True), None)
    if names is None:
        return None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"names is {quoted(names)}. Give texts, like Ann,Bo.", field=field)
    return [name.strip() for name in names]


STACKS = Option(
    "stacks",
    SOURCE,
    "Chips",
    "Chip counts: a list, a file, or - for standard input.",
    required=True,
    unless="from_hand",
)
NAMES = Option(
    "names",
    OptionType("A,B,...", _names),
    "Names",
    "The players' names, in the order of the stacks.",
)
CURRENCY = Option(
    "currency",
    OptionType("CODE", lambda options, _: options.currency),
    "Currency",
    "Such as USD, EUR or £. A sign in the prizes sets it too.",
)
UNIT = Option("unit", MONEY, "Round to", "Pay in steps of this amount. Default: the smallest coin.")
LOCALE = Option(
    "locale",
    TEXT.shown_as("CODE"),
    "Numbers",
    "Settles the decimal mark: en reads 1,500.50, de 1.500,50.",
    is_passed=False,
)
SHEET = Option(
    "sheet",
    NAME,
    "Sheet",
    "Which sheet of a workbook, or structure of a file, to read.",
    is_passed=False,
)
STANDINGS = not_passed(
    STACKS,
    *LADDER,
    NAMES,
    CURRENCY,
    Option("column", COLUMN_NAME, "Column", "Which column of a table holds the stacks."),
    SHEET,
    LOCALE,
    Option(
        "count_lines", LINE_NUMBERS, "Lines to count", "Count these doubtful lines of the stacks."
    ),
    Option("skip_lines", LINE_NUMBERS, "Lines to skip", "Leave these lines of the stacks out."),
)


def read_counts(options: Options, *, may_all_be_out: bool = False) -> Standings:
    """The stacks and names, with any prizes that came in the same source."""
    prizes, pool = options.reading("prizes", "prize_column"), options.values.get("pool")
    with options.showing_lines(options.reading("stacks")) as reading:
        counts = standings_from(
            options.source(reading), reading, prizes, pool, may_all_be_out=may_all_be_out
        )
    options.context.budget.check(len(counts), field="stacks")
    options.context.budget.check(len(counts.prizes or ()), field="prizes")
    if names := options.get(NAMES):
        return replace(counts, given_names=as_names(names, len(counts)))
    return counts


def read_standings(options: Options, *, needs_prizes: bool = True) -> Standings:
    """The counts, with the prizes that are to be used."""
    counts = read_counts(options)
    prizes = prizes_for(options, counts, len(counts), needs_prizes)
    # The lines would keep every cell of a large file in memory.
    return replace(counts, prizes=prizes, lines=(), _prizes_fault=None)


def prizes_for(options: Options, counts: Standings, players: int, needed: bool) -> Ladder | None:
    """The prizes that were typed, or else those that came with the stacks."""
    if not (options.has("prize_column") or has_columns(counts)):
        # The stacks have no columns to choose from, so the column is meant for the prizes.
        options = options.changed(prize_column=options.values.get("column"))
    if (typed := typed_prizes(options, players)) is not None:
        return replace(typed, notices=distinct([*overruled(counts, typed), *typed.notices]))
    if counts.prizes or counts._prizes_fault:
        return as_ladder(counts)
    if needed:
        raise InputError(
            "prizes is missing. Give a list, like 500,300,200, or a pool and a curve.",
            field="prizes",
            code="missing",
        )
    return None
