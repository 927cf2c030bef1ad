"""`payouts`."""

from decimal import Decimal

import numpy as np

from icmkit.checks import as_ladder
from icmkit.commands.model import Command, Option, Request
from icmkit.commands.prizes import CURVE, POOL, PRIZE_COLUMN, SEAT_VALUE, given_prizes, seat_value
from icmkit.commands.standings import CURRENCY, LOCALE, SHEET, UNIT
from icmkit.errors import InputError
from icmkit.inputs.hrc import structure_file
from icmkit.inputs.reader import read_sheets
from icmkit.money import as_currency, as_percentage, as_till, rounded
from icmkit.prizes.ladders import Ladder, payout_ladder, places_paid
from icmkit.reports.files import Answer
from icmkit.reports.payouts import payouts_report

_WISHES = ("buy_in", "fee", "places", "curve", "first", "min_prize", "seat_value", "unit")


def _pool(request: Request, entries: int | None) -> Decimal:
    pool, buy_in = request.amount("pool", money=True), request.amount("buy_in", money=True)
    if (pool is None) == (buy_in is None) or (pool is not None and request.has("fee")):
        raise InputError("give either a pool, or a buy-in with its entries and fee.", field="pool")
    if buy_in is None:
        return pool or Decimal(0)
    if entries is None:
        raise InputError("a buy-in needs the number of entries. Add --entries.", field="entries")
    fee = request.amount_or_share("fee", money=True) or Decimal(0)
    if isinstance(fee, str):
        fee = buy_in * (as_percentage(fee, field="fee") or 0)
    if fee >= buy_in:
        raise InputError("the fee takes the whole buy-in. Give a smaller fee.", field="fee")
    return rounded((buy_in - fee) * entries, as_currency(request.currency).digits)


def _design(request: Request, entries: int | None) -> Ladder:
    pool, share = _pool(request, entries), request.amount_or_share("places")
    places = share if isinstance(share, str) else request.count("places")
    if isinstance(places, int) or entries:
        request.budget.check(places_paid(places, entries), field="places")
    return payout_ladder(
        pool,
        places=places,
        entries=entries,
        curve=request.text("curve") or "standard",
        first=request.amount_or_share("first", money=True),
        min_prize=request.amount_or_share("min_prize", money=True),
        seat_value=seat_value(request, pool),
        unit=request.amount("unit", money=True),
        currency=request.currency,
    )


def _as_given(request: Request) -> Ladder:
    if wish := next(filter(request.has, _WISHES), None):
        raise InputError(
            f"the prizes are given, so {wish.replace('_', ' ')} has no use. Drop one.", field=wish
        )
    sheets = read_sheets(request.options["prizes"], request.reading("prizes", None))
    prizes = np.array(given_prizes(request, sheets, request.text("prize_column")), dtype=float)
    return Ladder(
        tuple(as_till(request.currency, None).ladder(as_ladder(prizes, players=len(prizes))))
    )


def _payouts(request: Request) -> Answer:
    entries = request.count("entries")
    ladder = _as_given(request) if request.has("prizes") else _design(request, entries)
    request.warnings.extend(ladder.warnings)
    if ladder[-1] < (request.amount("buy_in") or 0) and not request.has("seat_value"):
        request.warnings.append("The last prize is less than the buy-in. --min-prize raises it.")
    currency = as_currency(request.currency)

    def structure() -> dict[str, object]:
        chips = request.amount("chips_in_play")
        if not chips:
            raise InputError(
                "a structure file needs the chips in play. Add --chips-in-play.",
                field="chips_in_play",
            )
        name = request.text("name") or f"{len(ladder):,} paid"
        return structure_file(
            ladder, name=name, chips=chips, progressive=request.fraction("progressive")
        )

    return Answer(
        lambda: {
            "prize_pool": sum(ladder),
            "places_paid": len(ladder),
            "currency": currency.code,
            "tiers": (
                dict(zip(("from", "to", "prize"), tier, strict=True)) for tier in ladder.tiers
            ),
            "prizes": ladder.prizes,
        },
        lambda: payouts_report(ladder, currency, entries),
        {"hrc": structure},
    )


PAYOUTS = Command(
    "Design a prize ladder.",
    "--buy-in 50 --entries 45 --places 6 --unit 5",
    (
        POOL,
        Option("buy_in", "AMOUNT", "What each entry pays, the fee included."),
        Option("fee", "AMOUNT|N%", "The part of each buy-in that the house keeps."),
        Option("entries", "N", "How many entries there are."),
        Option("places", "N|N%", "Places paid. Default: 15% of the entries."),
        CURVE,
        Option("first", "AMOUNT|N%", "First prize."),
        Option("min_prize", "AMOUNT|N%", "The minimum cash."),
        SEAT_VALUE,
        UNIT,
        CURRENCY,
        Option("prizes", "LIST|FILE", "Show or convert this ladder instead.", "source"),
        PRIZE_COLUMN,
        SHEET,
        LOCALE,
        Option("chips_in_play", "N", "For --format hrc: the tournament's chips."),
        Option("name", "TEXT", "For --format hrc: the structure's name."),
        Option(
            "progressive", "[N%]", "For --format hrc: a bounty's share paid at once.", bare="50%"
        ),
    ),
    _payouts,
    ("hrc",),
)
