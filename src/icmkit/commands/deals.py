"""`deal` and `save`."""

from dataclasses import replace

from icmkit.commands.model import Command, Option, Request
from icmkit.commands.standings import STANDINGS, UNIT, read_standings, seat_amounts
from icmkit.money import as_currency
from icmkit.prizes.deals import SPLITS, Deal, deal
from icmkit.prizes.saves import save
from icmkit.reports.deals import deal_report, save_report
from icmkit.reports.export import Rows
from icmkit.reports.files import Answer
from icmkit.reports.model import Values
from icmkit.reports.standings import Standings


def make_deal(request: Request) -> tuple[Standings, Deal]:
    standings = read_standings(request)
    result = deal(
        standings.stacks,
        prizes=standings.ladder,
        unit=request.amount("unit", money=True),
        reserve=request.amount_or_share("reserve", money=True) or 0,
        lock=seat_amounts(request, "lock", standings.names, money=True),
        chips_in_play=request.amount("chips_in_play"),
        currency=request.currency,
        names=standings.names,
    )
    request.warnings.extend(result.warnings)
    return replace(standings, currency=as_currency(request.currency)), result


def _deal(request: Request) -> Answer:
    standings, result = make_deal(request)
    nobody = [None] * len(standings.stacks)
    splits = {name: result.splits.get(name, nobody) for name in SPLITS}
    return Answer(
        lambda: {
            **standings.summary(),
            "prize_pool": result.prize_pool,
            "reserve": result.reserve,
            "unit": result.unit,
            "prizes": result.prizes,
            "players": _players(standings, **splits, reserve_share=result.reserve_share),
        },
        lambda: deal_report(standings, result),
    )


def _save(request: Request) -> Answer:
    standings = read_standings(request)
    result = save(
        standings.stacks,
        prizes=standings.ladder,
        amount=request.number(request.options["amount"], "amount", money=True),
        unit=request.amount("unit", money=True),
        currency=request.currency,
    )
    request.warnings.extend(result.warnings)
    standings = replace(standings, currency=as_currency(request.currency))
    return Answer(
        lambda: {
            **standings.summary(),
            "prize_pool": sum(result.prizes),
            "amount": result.amount,
            "prizes": result.prizes,
            "prizes_before": result.prizes_before,
            "players": _players(
                standings, equity_before=result.equity_before, equity_after=result.equity_after
            ),
        },
        lambda: save_report(standings, result),
    )


def _players(standings: Standings, **columns: Values) -> Rows:
    return Rows({column.key: column.values for column in standings.identity()} | columns)


DEAL = Command(
    "Split the pool: ICM, both chip chops and the equal chop.",
    "--stacks 5000,3000,2000 --prizes 500,300,200 --reserve 100 --unit 5",
    (
        *STANDINGS,
        UNIT,
        Option("reserve", "AMOUNT|N%", "Money left for the winner."),
        Option("lock", "SEAT=AMOUNT", "Fix a player's amount. May be repeated.", "many"),
        Option("chips_in_play", "N", "Check the counts against this total."),
    ),
    _deal,
)
SAVE = Command(
    "Guarantee everyone left an amount, and play on.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18 --amount 10",
    (*STANDINGS, Option("amount", "AMOUNT", "The least that anyone gets.", required=True), UNIT),
    _save,
)
