"""`pushfold` with depths: a chart."""

from icmkit.commands.option_types import COUNT, SEAT
from icmkit.commands.options import Option, Options, OptionType, not_passed
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.seating import CHIP_EV, read_stakes, read_table, several_seats
from icmkit.commands.standings import NAMES
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.option_names import option
from icmkit.render.answer import Answer
from icmkit.reports.pushfold_chart import chosen_nodes
from icmkit.solvers.pushfold.chart import (
    UNIT_BLINDS,
    PushFoldChart,
    as_seat_count,
    check_decision,
    push_fold_chart,
)
from icmkit.solvers.pushfold.depths import as_depths
from icmkit.solvers.table import Table, is_named, seats_of


def _depths(options: Options, name: str) -> tuple[float, ...]:
    is_list = isinstance(options.values[name], list | tuple)
    return as_depths(",".join(options.texts(name)) if is_list else options.text(name))


def _facing(options: Options, name: str) -> tuple[int, ...] | None:
    text = options.text(name)
    return None if text is None else several_seats(text, options.seats, name)


_DEPTHS = Option(
    "depths",
    OptionType("A-B|LIST", _depths),
    "Stacks, in big blinds",
    "Make a chart over these stacks, in big blinds: 5-20, 5,7.5,10.",
)
_SEATS = Option(
    "seats", COUNT, "Seats", "With --depths and no stacks: the table's size. Default: 9."
)
CHART = not_passed(_DEPTHS, _SEATS)
# These two choose which decisions are shown, of a chart or of one table.
SHOWN_SEAT = Option(
    "seat", SEAT, "Seat", "Show this seat's grids, with each hand's gain.", is_passed=False
)
FACING = Option(
    "facing",
    OptionType("SEAT[,SEAT]", _facing),
    "What it faces",
    "With --seat: only against these all-ins.",
    is_passed=False,
)
_DEFAULT_SEATS = 9
# The options that a chart refuses, each with the reason.
_NOT_FOR_A_CHART = {
    "fix": "it solves every range anew at each depth",
    **dict.fromkeys(
        ("field", "players_left", "chips_in_play", "bounty_pool"),
        "it is of one table, with no others",
    ),
}
# A chart needs neither stacks nor prizes, so each of these is refused unless one of the options
# listed beside it is given too.
_NEEDS = {
    **dict.fromkeys(("hand_id", "single_table"), ("from_hand",)),
    **dict.fromkeys(("count_lines", "skip_lines"), ("stacks",)),
    **dict.fromkeys(("column", "sheet"), ("stacks", "prizes", "bounties", "mystery")),
    "progressive": ("bounties", "from_hand", "mystery"),
}
_FOR_PRIZES = {"pool", "currency", "prize_column", "count_prize_lines", "skip_prize_lines"}


def chart(options: Options) -> Answer[PushFoldChart]:
    _refuse_unused(options)
    depths = options.get(_DEPTHS)
    if not (options.has("blinds") or options.has("from_hand")):
        options = options.changed(blinds=list(UNIT_BLINDS))
    # The library takes a table, or a number of seats with the other keywords of `Table`.
    table_or_seats: Table | int
    if options.has("stacks") or options.has("from_hand"):
        table, prizes = _given_table(options)
        table_or_seats, table_keywords = table, {}
    else:
        names, seats = options.get(NAMES), options.get(_SEATS)
        if seats is None:
            seats = len(names or ()) or _DEFAULT_SEATS
        table_or_seats = as_seat_count(seats, "seats")
        prizes = typed_prizes(options, table_or_seats)
        table_keywords = {"names": names, **read_stakes(options, prizes)}
        table = Table([1] * table_or_seats, **table_keywords)
    if prizes is None and (unused := min(_given(options) & _FOR_PRIZES, default=None)):
        raise _goes_with(unused, "prizes")
    parsed = options.keywords() | table_keywords
    del parsed["fix"]  # It is empty, since a chart refuses any.
    parsed["chip_ev"] |= prizes is None
    seat, facing = _decision_to_show(options, table)
    result = push_fold_chart(
        table_or_seats, depths=depths, prizes=prizes, progress=options.context.progress, **parsed
    )
    if seat is None and facing is None:
        return Answer(result)
    return Answer(result, {"chosen": chosen_nodes(result, seat, facing)})


def _given(options: Options) -> set[str]:
    """The names of the options given. A flag that is off, or an empty list, does not count."""
    values = options.values.items()
    return {
        name for name, value in values if value is not False and value not in (None, [], (), {})
    }


def _goes_with(name: str, needed: str) -> InputError:
    return InputError(
        f"{option(name)} goes with {option(needed)}. Add that, or leave it out.",
        field=name,
        code="missing",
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
        given = read_table(options, chip_ev=options.get(CHIP_EV), needs_prizes=False)
    except InputError as error:
        if error.field != "field":
            raise
        # The usual advice is to give the other tables, which a chart does not take.
        raise InputError(
            "a chart for prizes is of one table as the whole field. Add "
            f"{option('single_table')} if this one is, or play for chips with {option('chip_ev')}.",
            field="field",
            code=error.code,
        ) from None
    return given.table, given.prizes


def _decision_to_show(options: Options, table: Table) -> tuple[int | None, tuple[int, ...] | None]:
    seats = seats_of(table if is_named(table) else table.replace(names=table.positions), first=1)
    options = options.with_seats(seats)
    seat, facing = options.get(SHOWN_SEAT), options.get(FACING)
    if facing is not None:
        # With no seat given, check one that has this decision if anyone does. The big blind acts
        # after every all-in, and the first seat faces none.
        anyone = len(seats.names) - 1 if facing else 0
        check_decision(seats, anyone if seat is None else seat, facing)
    return seat, facing
