"""`pushfold` with depths: a chart."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from icmkit.commands.ahead import read_look_ahead
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.seating import read_stakes, read_table, several_seats
from icmkit.commands.standings import seat_named, typed_names
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.option_names import option
from icmkit.render.answer import Answer
from icmkit.reports.pushfold_chart import chosen_nodes
from icmkit.solvers.horizon import LookAhead
from icmkit.solvers.pushfold.chart import (
    UNIT_BLINDS,
    PushFoldChart,
    as_seat_count,
    check_decision,
    push_fold_chart,
)
from icmkit.solvers.pushfold.depths import as_depths
from icmkit.solvers.pushfold.solving import TOLERANCE
from icmkit.solvers.table import Table, is_named, seats_of

CHART = (
    Option("depths", "A-B|LIST", "Make a chart over these stacks, in big blinds: 5-20, 5,7.5,10."),
    Option("seats", "N", "With --depths and no stacks: the table's size. Default: 9."),
)
_SEATS = 9
_NOT_FOR_A_CHART = {
    "fix": "it solves every range anew at each depth",
    **dict.fromkeys(
        ("field", "players_left", "chips_in_play", "bounty_pool"),
        "it is of one table, with no others",
    ),
}
# Each option, and those of which it needs one. A chart may have neither stacks nor prizes.
_NEEDS = {
    **dict.fromkeys(("hand_id", "single_table"), ("from_hand",)),
    **dict.fromkeys(("count_lines", "skip_lines"), ("stacks",)),
    **dict.fromkeys(("column", "sheet"), ("stacks", "prizes", "bounties")),
    "progressive": ("bounties", "from_hand"),
}
_FOR_PRIZES = {"pool", "currency", "prize_column", "count_prize_lines", "skip_prize_lines"}


@dataclass(frozen=True)
class ChartInputs:
    table: Table | int
    changes: Mapping[str, Any]  # the keywords of `Table` that go with a number of seats
    depths: tuple[float, ...]
    prizes: Ladder | None
    chip_ev: bool
    tolerance: float
    look_ahead: LookAhead | None
    cache: bool
    # The decisions to show:
    seat: int | None
    facing: tuple[int, ...] | None


def parse_chart(options: Options) -> ChartInputs:
    _refuse_unused(options)
    typed = options.values["depths"]
    is_list = isinstance(typed, list | tuple)
    depths = as_depths(",".join(options.texts("depths")) if is_list else options.text("depths"))
    if not (options.has("blinds") or options.has("from_hand")):
        options = options.changed(blinds=list(UNIT_BLINDS))
    table: Table | int
    if options.has("stacks") or options.has("from_hand"):
        table, prizes = _given_table(options)
        changes, seated = {}, table
    else:
        names, size = typed_names(options), options.count("seats")
        table = as_seat_count(len(names or ()) or _SEATS if size is None else size, "seats")
        prizes = typed_prizes(options, table)
        changes = {"names": names, **read_stakes(options, prizes)}
        seated = Table([1] * table, **changes)
    if prizes is None and (unused := min(_given(options) & _FOR_PRIZES, default=None)):
        raise _goes_with(unused, "prizes")
    tolerance = options.amount("tolerance")
    return ChartInputs(
        table,
        changes,
        depths,
        prizes,
        options.flag("chip_ev") or prizes is None,
        TOLERANCE if tolerance is None else float(tolerance),
        read_look_ahead(options),
        options.cache,
        *_shown(options, seated),
    )


def run_chart(given: ChartInputs, context: Context) -> Answer[PushFoldChart]:
    chart = push_fold_chart(
        given.table,
        depths=given.depths,
        prizes=given.prizes,
        chip_ev=given.chip_ev,
        look_ahead=given.look_ahead,
        tolerance=given.tolerance,
        cache=given.cache,
        progress=context.progress,
        **given.changes,
    )
    if given.seat is None and given.facing is None:
        return Answer(chart)
    return Answer(chart, {"chosen": chosen_nodes(chart, given.seat, given.facing)})


def _given(options: Options) -> set[str]:
    """A flag that is off and an empty list are how a terminal leaves an option out."""
    values = options.values.items()
    return {name for name, one in values if one is not False and one not in (None, [], (), {})}


def _goes_with(name: str, needed: str) -> InputError:
    return InputError(
        f"{option(name)} goes with {option(needed)}. Add that, or leave it out.", field=name
    )


def _refuse_unused(options: Options) -> None:
    given = _given(options)
    for name, why in _NOT_FOR_A_CHART.items():
        if name in given:
            raise InputError(f"a chart takes no {option(name)}: {why}. Leave it out.", field=name)
    for name, needed in _NEEDS.items():
        if name in given and given.isdisjoint(needed):
            raise _goes_with(name, needed[0])
    if "seats" in given and (other := min(given & {"stacks", "from_hand"}, default=None)):
        raise InputError(
            f"the seats come from {option(other)}. Leave out that or {option('seats')}.",
            field="seats",
        )


def _given_table(options: Options) -> tuple[Table, Ladder | None]:
    try:
        given = read_table(options, chip_ev=options.flag("chip_ev"), needs_prizes=False)
    except InputError as error:
        if error.field != "field":
            raise
        # The usual advice is to give the other tables, which a chart does not take.
        raise InputError(
            "a chart for prizes is of one table as the whole field. Add "
            f"{option('single_table')} if this one is, or play for chips with {option('chip_ev')}.",
            field="field",
        ) from None
    return given.table, given.prizes


def _shown(options: Options, table: Table) -> tuple[int | None, tuple[int, ...] | None]:
    seats = seats_of(table if is_named(table) else table.replace(names=table.positions), first=1)
    seat, typed = seat_named(options, "seat", seats), options.text("facing")
    facing = None if typed is None else several_seats(typed, seats, "facing")
    if facing is not None:
        # If anyone has such a decision, the big blind has, or else the first seat.
        anyone = len(seats.names) - 1 if facing else 0
        check_decision(seats, anyone if seat is None else seat, facing)
    return seat, facing
