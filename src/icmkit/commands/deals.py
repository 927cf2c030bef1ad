"""`deal` and `save`."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from icmkit.commands.command import Command
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.standings import STANDINGS, UNIT, read_standings, seat_amounts
from icmkit.prizes.deals import Deal, deal
from icmkit.prizes.saves import Save, save
from icmkit.render.answer import Answer
from icmkit.seats import Seat, Seats
from icmkit.standings import Standings


@dataclass(frozen=True)
class _Deal:
    standings: Standings
    unit: Decimal | None
    reserve: Decimal | str | None
    lock: Mapping[Seat, Decimal]
    chips_in_play: Decimal | None


def _parse_deal(options: Options) -> _Deal:
    standings = read_standings(options)
    money = options.changed(currency=standings.currency)
    return _Deal(
        standings,
        unit=money.amount("unit"),
        reserve=money.amount_or_share("reserve"),
        lock=seat_amounts(money, "lock", Seats(standings.names, first=1)),
        chips_in_play=options.amount("chips_in_play"),
    )


def _deal(given: _Deal, context: Context) -> Answer[Deal]:
    return Answer(
        deal(
            given.standings,
            prizes=given.standings,
            unit=given.unit,
            reserve=given.reserve or 0,
            lock=given.lock,
            chips_in_play=given.chips_in_play,
        )
    )


@dataclass(frozen=True)
class _Save:
    standings: Standings
    amount: Decimal
    unit: Decimal | None


def _parse_save(options: Options) -> _Save:
    standings = read_standings(options)
    money = options.changed(currency=standings.currency)
    return _Save(standings, money.number(options.values["amount"], "amount"), money.amount("unit"))


def _save(given: _Save, context: Context) -> Answer[Save]:
    return Answer(
        save(given.standings, prizes=given.standings, amount=given.amount, unit=given.unit)
    )


DEAL = Command(
    "Split the pool: ICM, both chip chops and the equal chop.",
    "--stacks 5000,3000,2000 --prizes 500,300,200 --reserve 100 --unit 5",
    (
        *STANDINGS,
        UNIT,
        Option("reserve", "AMOUNT|N%", "Money left for the winner.", money=True),
        Option(
            "lock", "SEAT=AMOUNT", "Fix a player's amount. May be repeated.", "many", money=True
        ),
        Option("chips_in_play", "N", "Check the counts against this total."),
    ),
    _parse_deal,
    _deal,
)
SAVE = Command(
    "Guarantee everyone left an amount, and play on.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18 --amount 10",
    (
        *STANDINGS,
        Option("amount", "AMOUNT", "The least that anyone gets.", required=True, money=True),
        UNIT,
    ),
    _parse_save,
    _save,
)
