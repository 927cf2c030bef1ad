"""`payouts`."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from functools import partial

from icmkit.commands.command import Command
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.prizes import (
    CURVE,
    POOL,
    PRIZE_COLUMN,
    PRIZE_LINES,
    SEAT_VALUE,
    seat_value,
    typed_prizes,
)
from icmkit.commands.standings import CURRENCY, LOCALE, SHEET, UNIT
from icmkit.errors import InputError
from icmkit.ladder import Ladder
from icmkit.prizes.ladders import payable, payout_ladder, places_paid
from icmkit.render.answer import Answer
from icmkit.spelling import option

_FOR_A_DESIGN = ("buy_in", "fee", "places", "curve", "first", "min_prize", "seat_value", "unit")


@dataclass(frozen=True)
class _Design:
    """The arguments of `payout_ladder`."""

    pool: Decimal | None
    buy_in: Decimal | None
    fee: Decimal | str | None
    places: int | str | None
    curve: str
    first: Decimal | str | None
    min_prize: Decimal | str | None
    seat_value: Decimal | None
    unit: Decimal | None
    currency: str | None


@dataclass(frozen=True)
class _Payouts:
    prizes: Ladder | _Design
    entries: int | None
    # For a HoldemResources file:
    chips_in_play: Decimal | None
    name: str | None
    progressive: Decimal | None


def _parse(options: Options) -> _Payouts:
    entries = options.count("entries")
    if options.has("prizes") and (unused := next(filter(options.has, _FOR_A_DESIGN), None)):
        raise InputError(
            f"the prizes are given, so {unused.replace('_', ' ')} has no use. Drop one.",
            field=unused,
        )
    given = typed_prizes(options) if options.has("prizes") else None
    return _Payouts(
        given or _design(options, entries),
        entries,
        options.amount("chips_in_play"),
        options.text("name"),
        options.fraction("progressive"),
    )


def _design(options: Options, entries: int | None) -> _Design:
    pool, buy_in, share = (
        options.amount("pool"),
        options.amount("buy_in"),
        options.amount_or_share("places"),
    )
    places = share if isinstance(share, str) else options.count("places")
    if isinstance(places, int) or entries:
        options.context.budget.check(places_paid(places, entries), field="places")
    return _Design(
        pool,
        buy_in,
        fee=options.amount_or_share("fee"),
        places=places,
        curve=options.text("curve") or "standard",
        first=options.amount_or_share("first"),
        min_prize=options.amount_or_share("min_prize"),
        seat_value=seat_value(options, pool or (buy_in or Decimal(0)) * (entries or 0)),
        unit=options.amount("unit"),
        currency=options.currency,
    )


def _payouts(given: _Payouts, context: Context) -> Answer[Ladder]:
    if isinstance(given.prizes, Ladder):
        ladder = payable(given.prizes, given.entries)
    else:
        ladder = payout_ladder(**asdict(given.prizes), entries=given.entries)
    return Answer(ladder, documents={"hrc": partial(_structure, ladder, given)})


def _structure(ladder: Ladder, given: _Payouts) -> dict[str, object]:
    if not given.chips_in_play:
        raise InputError(
            f"a structure file needs the chips in play. Add {option('chips_in_play')}.",
            field="chips_in_play",
        )
    return ladder.to_hrc(
        chips_in_play=given.chips_in_play, name=given.name, progressive=given.progressive
    )


PAYOUTS = Command(
    "Design a prize ladder.",
    "--buy-in 50 --entries 45 --places 6 --unit 5",
    (
        POOL,
        Option("buy_in", "AMOUNT", "What each entry pays, the fee included.", money=True),
        Option("fee", "AMOUNT|N%", "The part of each buy-in that the house keeps.", money=True),
        Option("entries", "N", "How many entries there are."),
        Option("places", "N|N%", "Places paid. Default: 15% of the entries."),
        CURVE,
        Option("first", "AMOUNT|N%", "First prize.", money=True),
        Option("min_prize", "AMOUNT|N%", "The minimum cash.", money=True),
        SEAT_VALUE,
        UNIT,
        CURRENCY,
        Option("prizes", "LIST|FILE", "Show or convert this ladder instead.", "source"),
        PRIZE_COLUMN,
        *PRIZE_LINES,
        SHEET,
        LOCALE,
        Option("chips_in_play", "N", "For --format hrc: the tournament's chips."),
        Option("name", "TEXT", "For --format hrc: the structure's name."),
        Option(
            "progressive", "[N%]", "For --format hrc: a bounty's share paid at once.", bare="50%"
        ),
    ),
    _parse,
    _payouts,
    ("hrc",),
)
