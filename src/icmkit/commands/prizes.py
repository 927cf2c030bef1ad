"""The options that give a prize ladder: as it is, as percentages of a pool, or as a curve."""

from decimal import Decimal

from icmkit.commands.options import Option, Options
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.option_names import option
from icmkit.director.ladders import CURVES, ladder_for
from icmkit.readers.read import ladder_from

PRIZES = Option("prizes", "LIST|FILE", "Prizes from first place down, or percentages.", "source")
POOL = Option("pool", "AMOUNT", "The prize pool, for percentages or a curve.", money=True)
CURVE = Option("curve", "NAME", f"Fill in the prizes: {', '.join(CURVES)}.")
SEAT_VALUE = Option(
    "seat_value", "AMOUNT", "What one seat is worth, for the satellite curve.", money=True
)
PRIZE_COLUMN = Option("prize_column", "NAME|N", "Which column of a table holds the prizes.")
PRIZE_LINES = (
    Option("count_prize_lines", "N,...", "Count these doubtful lines of the prizes.", "many"),
    Option("skip_prize_lines", "N,...", "Leave these lines of the prizes out.", "many"),
)
LADDER = (
    PRIZES,
    POOL,
    CURVE,
    Option("paid", "N", "How many places the curve pays. Default: every player left."),
    SEAT_VALUE,
    PRIZE_COLUMN,
    *PRIZE_LINES,
)


def typed_prizes(options: Options, players: int = 0) -> Ladder | None:
    """Those that the options themselves give. A curve needs to know the `players` left."""
    if options.has("curve"):
        return _curve(options, players)
    for name in ("paid", "seat_value"):
        if options.has(name):
            raise InputError(
                f"{name.replace('_', ' ')} is for a curve. Add {option('curve')}.", field=name
            )
    if not options.has("prizes"):
        return None
    with options.shown(options.reading("prizes", "prize_column")) as reading:
        ladder = ladder_from(options.source(reading), reading, options.values.get("pool"))
    options.context.budget.check(len(ladder), field="prizes")
    return ladder


def _curve(options: Options, players: int) -> Ladder:
    if options.has("prizes"):
        raise InputError("there are both prizes and a curve. Give one of them.", field="curve")
    pool, paid = options.amount("pool"), options.count("paid")
    if pool is None:
        raise InputError(f"a curve needs a pool to share out. Add {option('pool')}.", field="pool")
    options.context.budget.check(paid or 0, field="places")
    curve, value = options.text("curve") or "", seat_value(options, pool)
    return ladder_for(players, pool, curve, paid, seat_value=value, currency=options.currency)


def seat_value(options: Options, pool: Decimal) -> Decimal | None:
    value = options.amount("seat_value")
    if value:
        options.context.budget.check(int(pool / value), field="places")
    return value
