"""The options that give a prize ladder: as it is, as percentages of a pool, or as a curve."""

from collections.abc import Sequence
from decimal import Decimal

from icmkit.commands.model import Option, Request
from icmkit.errors import InputError
from icmkit.inputs.ladders import are_fractions, read_ladder
from icmkit.inputs.sheets import Sheet
from icmkit.money import as_currency, as_till, exactly
from icmkit.prizes.ladders import CURVES, ladder_from_percentages, payout_ladder
from icmkit.words import counted

PRIZES = Option("prizes", "LIST|FILE", "Prizes from first place down, or percentages.", "source")
POOL = Option("pool", "AMOUNT", "The prize pool, for percentages or a curve.")
CURVE = Option("curve", "NAME", f"Fill in the prizes: {', '.join(CURVES)}.")
SEAT_VALUE = Option("seat_value", "AMOUNT", "What one seat is worth, for the satellite curve.")
PRIZE_COLUMN = Option("prize_column", "NAME|N", "Which column of a table holds the prizes.")
LADDER = (
    PRIZES,
    POOL,
    CURVE,
    Option("paid", "N", "How many places the curve pays. Default: every player left."),
    SEAT_VALUE,
    PRIZE_COLUMN,
)


def curve_prizes(request: Request, players: int) -> Sequence[Decimal]:
    if request.has("prizes"):
        raise InputError("there are both prizes and a curve. Give one of them.", field="curve")
    pool, curve, paid = (
        request.amount("pool", money=True),
        request.text("curve"),
        request.count("paid"),
    )
    if pool is None:
        raise InputError("a curve needs a pool to share out. Add --pool.", field="pool")
    if paid is None and (curve or "").lower() in ("top-heavy", "standard", "flat"):
        paid = players
        request.warnings.append(
            f"The curve pays all {counted(paid, 'player')}. --paid changes that."
        )
    request.budget.check(paid or 0, field="places")
    return payout_ladder(
        pool,
        places=paid,
        curve=curve or "",
        seat_value=seat_value(request, pool),
        currency=request.currency,
    )


def seat_value(request: Request, pool: Decimal) -> Decimal | None:
    value = request.amount("seat_value", money=True)
    if value:
        request.budget.check(int(pool / value), field="places")
    return value


@exactly
def given_prizes(
    request: Request, sheets: list[Sheet], column: str | None
) -> Sequence[int | Decimal]:
    pool = request.amount("pool", money=True)
    found = read_ladder(sheets, request.reading("prizes", column))
    request.currency, values = found.currency, found.values
    total, percent = sum(values, Decimal(0)), found.percent
    # A spreadsheet holds 50% as 0.5.
    if pool not in (None, 1) and not percent and are_fractions(values):
        request.warnings.append("The prizes add up to 1, so they are taken as shares of the pool.")
        values, percent = [value * 100 for value in values], True
    if percent:
        if pool is None:
            raise InputError(
                "the prizes are percentages. Add --pool; a pool of 100 gives answers in percent.",
                field="pool",
            )
        ladder = ladder_from_percentages(values, pool, as_till(request.currency, None))
        request.warnings.extend(ladder.warnings)
        return ladder
    if pool is not None and abs(total - pool) > pool * Decimal("1e-13"):
        show = as_currency(request.currency).show
        hint = " If they are percentages, write them with %." if total == 100 else ""
        request.warnings.append(
            f"The prizes add up to {show(total)}, not the pool of {show(pool)}. "
            f"They are used as given.{hint}"
        )
    return values
