"""`pushfold`."""

from dataclasses import replace
from typing import Any

from icmkit.commands.ahead import LOOK_AHEAD
from icmkit.commands.command import Command, missing
from icmkit.commands.field import FIELD
from icmkit.commands.option_types import FLOAT, NO_CACHE
from icmkit.commands.options import Option, Options
from icmkit.commands.pushfold_chart import CHART, FACING, SHOWN_SEAT, chart
from icmkit.commands.seating import (
    BOUNTIES,
    CHIP_EV,
    FROM_HAND,
    POSTS,
    Seating,
    fixed_ranges,
    read_table,
)
from icmkit.commands.standings import STACKS, STANDINGS
from icmkit.core.errors import InputError
from icmkit.core.option_names import option
from icmkit.render.answer import Answer
from icmkit.solvers.pushfold.node import Node
from icmkit.solvers.pushfold.solution import PushFold, push_fold

_FIX = Option(
    "fix",
    fixed_ranges("SEAT[:FACING]=RANGE", "BTN=40% or BB:SB=10%"),
    "Fixed ranges",
    "Hold a range: BTN=40%, BB:SB=10%, BB:any=10%.",
)


def _pushfold(options: Options) -> Answer[Any]:
    if options.has("depths"):
        return chart(options)
    if not (options.has("stacks") or options.has("from_hand")):
        raise missing(STACKS)
    if options.has("seats"):
        raise InputError(
            f"seats is for a chart. Add {option('depths')}.", field="seats", code="missing"
        )
    seating = read_table(options, chip_ev=options.get(CHIP_EV))
    options = options.with_seats(seating.seats)
    seat, facing = _decision_to_show(options, seating)
    result = push_fold(
        seating.table,
        prizes=seating.prizes,
        progress=options.context.progress,
        **options.keywords(),
    )
    chosen = _chosen(result, seat, facing)
    return Answer(result.including(chosen), {"chosen": chosen})


def _decision_to_show(
    options: Options, seating: Seating
) -> tuple[int | None, tuple[int, ...] | None]:
    """The seat to show in full, and the all-ins that it faces. A hand gives its hero's."""
    seat, facing, spot = options.get(SHOWN_SEAT), None, seating.spot
    if seat is None and spot and spot.hero is not None:
        facing = spot.facing(spot.hero)
        seat = None if facing is None else spot.hero
    if options.has(FACING.name):
        if seat is None:
            raise InputError(
                f"facing goes with a seat. Add {option('seat')}.", field="seat", code="missing"
            )
        facing = options.get(FACING)
    return seat, facing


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
        *(replace(declared, required=False) for declared in STANDINGS),
        *FROM_HAND,
        *POSTS,
        CHIP_EV,
        _FIX,
        SHOWN_SEAT,
        FACING,
        Option("tolerance", FLOAT, "Tolerance", "Stop at this exploitability. Default: 1e-5."),
        NO_CACHE,
        *LOOK_AHEAD,
        *CHART,
        *BOUNTIES,
        *FIELD,
    ),
    _pushfold,
    is_slow=True,
)
