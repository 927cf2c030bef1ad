"""The options that give a prize ladder: as it is, as percentages of a pool, or as a curve."""

from decimal import Decimal

from icmkit.commands.option_types import CHOICE, COUNT, LINE_NUMBERS, MONEY, SOURCE, TEXT
from icmkit.commands.options import Option, Options, not_passed
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.option_names import option
from icmkit.director.ladders import CURVES, ladder_for
from icmkit.readers.read import ladder_from

PRIZES = Option("prizes", SOURCE, "Prizes", "Prizes from first place down, or percentages.")
POOL = Option("pool", MONEY, "Pool, if prizes are %", "The prize pool, for percentages or a curve.")
CURVE = Option("curve", CHOICE, "Curve", f"Fill in the prizes: {', '.join(CURVES)}.")
PAID = Option(
    "paid", COUNT, "Places paid", "How many places the curve pays. Default: every player left."
)
SEAT_VALUE = Option(
    "seat_value", MONEY, "Seat value", "What one seat is worth, for the satellite curve."
)
COLUMN_NAME = TEXT.shown_as("NAME|N")
# How to read the prizes from a table or a paste.
PRIZE_READING = not_passed(
    Option("prize_column", COLUMN_NAME, "Column", "Which column of a table holds the prizes."),
    Option(
        "count_prize_lines",
        LINE_NUMBERS,
        "Prize lines to count",
        "Count these doubtful lines of the prizes.",
    ),
    Option(
        "skip_prize_lines",
        LINE_NUMBERS,
        "Prize lines to skip",
        "Leave these lines of the prizes out.",
    ),
)
LADDER = not_passed(PRIZES, POOL, CURVE, PAID, SEAT_VALUE, *PRIZE_READING)


def typed_prizes(options: Options, players: int = 0) -> Ladder | None:
    """The prizes that these options give, if any. A curve needs the number of `players` left."""
    if options.has("curve"):
        return _curve(options, players)
    for name in ("paid", "seat_value"):
        if options.has(name):
            raise InputError(
                f"{name.replace('_', ' ')} is for a curve. Add {option('curve')}.",
                field=name,
                code="missing",
            )
    if not options.has("prizes"):
        return None
    with options.showing_lines(options.reading("prizes", "prize_column")) as reading:
        ladder = ladder_from(options.source(reading), reading, options.values.get("pool"))
    options.context.budget.check(len(ladder), field="prizes")
    return ladder


def _curve(options: Options, players: int) -> Ladder:
    if options.has("prizes"):
        raise InputError("there are both prizes and a curve. Give one of them.", field="curve")
    pool, paid = options.get(POOL), options.get(PAID)
    if pool is None:
        raise InputError(
            f"a curve needs a pool to share out. Add {option('pool')}.",
            field="pool",
            code="missing",
        )
    options.context.budget.check(paid or 0, field="places")
    curve, value = options.get(CURVE) or "", seat_value(options, pool)
    return ladder_for(players, pool, curve, paid, seat_value=value, currency=options.currency)


def seat_value(options: Options, pool: Decimal) -> Decimal | None:
    """The value of a satellite's seat, unless the pool would buy too many for this request."""
    value: Decimal | None = options.get(SEAT_VALUE)
    if value:
        options.context.budget.check(int(pool / value), field="places")
    return value
