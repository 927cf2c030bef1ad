"""`pushfold`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from icmkit.commands.ahead import BLINDS, LOOK_AHEAD, read_look_ahead
from icmkit.commands.command import Command, missing
from icmkit.commands.field import FIELD
from icmkit.commands.options import NO_CACHE, Context, Option, Options
from icmkit.commands.pushfold_chart import CHART, ChartInputs, parse_chart, run_chart
from icmkit.commands.seating import (
    BOUNTIES,
    CHIP_EV,
    FROM_HAND,
    TableInputs,
    read_table,
    seat_and_facing,
    several_seats,
)
from icmkit.commands.standings import STACKS, STANDINGS, seat_named
from icmkit.core.errors import InputError
from icmkit.core.option_names import option
from icmkit.core.seats import Seats
from icmkit.render.answer import Answer
from icmkit.solvers.horizon import LookAhead
from icmkit.solvers.pushfold.node import Node
from icmkit.solvers.pushfold.solution import FixKey, PushFold, push_fold
from icmkit.solvers.pushfold.solving import TOLERANCE


@dataclass(frozen=True)
class _PushFold:
    table: TableInputs
    chip_ev: bool
    fix: Mapping[FixKey, str]
    tolerance: float
    look_ahead: LookAhead | None
    cache: bool
    # The decisions to show in full:
    seat: int | None
    facing: tuple[int, ...] | None


def _parse(options: Options) -> _PushFold | ChartInputs:
    if options.has("depths"):
        return parse_chart(options)
    if not (options.has("stacks") or options.has("from_hand")):
        raise missing(STACKS)
    if options.has("seats"):
        raise InputError(f"seats is for a chart. Add {option('depths')}.", field="seats")
    chip_ev, tolerance = options.flag("chip_ev"), options.amount("tolerance")
    table = read_table(options, chip_ev=chip_ev)
    seat, facing = seat_named(options, "seat", table.seats), None
    spot = table.spot
    if seat is None and spot and spot.hero is not None:
        facing = spot.facing(spot.hero)
        seat = None if facing is None else spot.hero
    if (typed := options.text("facing")) is not None:
        if seat is None:
            raise InputError(f"facing goes with a seat. Add {option('seat')}.", field="seat")
        facing = several_seats(typed, table.seats, "facing")
    fix = {
        _fix_key(key, table.seats): str(hands)
        for key, hands in options.pairs("fix", "BTN=40% or BB:SB=10%")
    }
    aim = TOLERANCE if tolerance is None else float(tolerance)
    return _PushFold(
        table, chip_ev, fix, aim, read_look_ahead(options), options.cache, seat, facing
    )


def _fix_key(text: str, seats: Seats) -> FixKey:
    who, facing = seat_and_facing(text, seats)
    ahead = ("any",) if facing.strip().lower() == "any" else several_seats(facing, seats, "fix")
    return (seats.find(who, "fix"), *ahead)


def _pushfold(given: _PushFold | ChartInputs, context: Context) -> Answer[Any]:
    if isinstance(given, ChartInputs):
        return run_chart(given, context)
    result = push_fold(
        given.table.table,
        prizes=given.table.prizes,
        chip_ev=given.chip_ev,
        fix=given.fix,
        look_ahead=given.look_ahead,
        tolerance=given.tolerance,
        cache=given.cache,
        progress=context.progress,
    )
    chosen = _chosen(result, given.seat, given.facing)
    return Answer(result.including(chosen), {"chosen": chosen})


def _chosen(result: PushFold, seat: int | None, facing: tuple[int, ...] | None) -> list[Node]:
    if seat is None:
        return []
    nodes = [node for node in result.nodes if node.seat == seat]
    if facing is not None or not nodes:
        return [result.node(seat, facing or ())]
    fewest = max(min(len(node.facing) for node in nodes), 1)
    return [node for node in nodes if len(node.facing) <= fewest]


PUSHFOLD = Command(
    "Solve push/fold ranges for a whole table.",
    "--stacks 1500,2500,800,1200 --prizes 50,30,20 --blinds 100/200 --fix BB:SB=10%",
    (
        # A chart needs no stacks.
        *(replace(one, required=False) for one in STANDINGS),
        *FROM_HAND,
        *BLINDS,
        CHIP_EV,
        Option(
            "fix", "SEAT[:FACING]=RANGE", "Hold a range: BTN=40%, BB:SB=10%, BB:any=10%.", "many"
        ),
        Option("seat", "SEAT", "Show this seat's grids, with each hand's gain."),
        Option("facing", "SEAT[,SEAT]", "With --seat: only against these all-ins."),
        Option("tolerance", "N", "Stop at this exploitability. Default: 1e-5."),
        NO_CACHE,
        *LOOK_AHEAD,
        *CHART,
        *BOUNTIES,
        *FIELD,
    ),
    _parse,
    _pushfold,
)
