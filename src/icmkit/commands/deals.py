"""`deal` and `save`."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from icmkit.commands.ahead import ADJUSTMENTS, read_adjustments
from icmkit.commands.command import Command
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.standings import STANDINGS, UNIT, read_standings, seat_amounts
from icmkit.core.seats import Seat
from icmkit.core.standings import Standings
from icmkit.director.deals import Deal, deal
from icmkit.director.saves import Save, as_source, save
from icmkit.director.splits import SPLITS
from icmkit.render.answer import Answer
from icmkit.reports.deal_sheet import agreed_notices, sheet_report


@dataclass(frozen=True)
class _Deal:
    standings: Standings
    unit: Decimal | None
    reserve: Decimal | str | None
    lock: Mapping[Seat, Decimal]
    chips_in_play: Decimal | None
    save: Decimal | None
    save_from: str | None
    save_places: int | None
    save_unit: Decimal | None
    tip: Decimal | str | None
    split: str | None
    adjustments: Mapping[str, Any]


def _source(options: Options) -> str | None:
    return as_source(options.text("from"), "from") if options.has("from") else None


def _parse_deal(options: Options) -> _Deal:
    standings = read_standings(options)
    money = options.changed(currency=standings.currency)
    adjustments, seats = read_adjustments(options, standings)
    return _Deal(
        standings,
        unit=money.amount("unit"),
        reserve=money.amount_or_share("reserve"),
        lock=seat_amounts(money, "lock", seats),
        chips_in_play=options.amount("chips_in_play"),
        save=money.amount("save"),
        save_from=_source(options),
        save_places=options.count("save_places"),
        save_unit=money.amount("save_unit"),
        tip=money.amount_or_share("tip"),
        split=options.text("split") or None,
        adjustments=adjustments,
    )


def _deal(given: _Deal, context: Context) -> Answer[Deal]:
    result = deal(
        given.standings,
        prizes=given.standings,
        unit=given.unit,
        reserve=given.reserve or 0,
        lock=given.lock,
        save=given.save,
        save_from=given.save_from,
        save_places=given.save_places,
        save_unit=given.save_unit,
        tip=given.tip or 0,
        split=given.split,
        chips_in_play=given.chips_in_play,
        progress=context.progress,
        **given.adjustments,
    )
    return Answer(result, sheet=lambda: (sheet_report(result), agreed_notices(result)))


@dataclass(frozen=True)
class _Save:
    standings: Standings
    amount: Decimal
    unit: Decimal | None
    save_from: str | None


def _parse_save(options: Options) -> _Save:
    standings = read_standings(options)
    money = options.changed(currency=standings.currency)
    amount = money.number(options.values["amount"], "amount")
    return _Save(standings, amount, money.amount("unit"), _source(options))


def _save(given: _Save, context: Context) -> Answer[Save]:
    return Answer(
        save(
            given.standings,
            prizes=given.standings,
            amount=given.amount,
            save_from=given.save_from,
            unit=given.unit,
        )
    )


_FROM = Option("from", "first|all", "Which prizes pay for the save. Default: all the higher ones.")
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
        Option("save", "AMOUNT", "A save that was agreed. Give the prizes before it.", money=True),
        _FROM,
        Option("save_places", "N", "How many it covers. Default: one more than were paid."),
        Option("save_unit", "AMOUNT", "The saved prizes' step. Default: the unit.", money=True),
        Option("tip", "AMOUNT|N%", "The dealers' share, taken from each amount.", money=True),
        Option(
            "split",
            "NAME",
            f"The agreed one, for the sheet: {', '.join(SPLITS)}. "
            "Default: negotiated with a lock, or else icm.",
        ),
        *ADJUSTMENTS,
    ),
    _parse_deal,
    _deal,
    documents=("html",),
)
SAVE = Command(
    "Guarantee everyone left an amount, and play on.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18 --amount 10",
    (
        *STANDINGS,
        Option("amount", "AMOUNT", "The least that anyone gets.", required=True, money=True),
        _FROM,
        UNIT,
    ),
    _parse_save,
    _save,
)
