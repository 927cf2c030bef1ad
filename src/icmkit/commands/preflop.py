"""`preflop`."""

from collections.abc import Mapping
from dataclasses import dataclass

from icmkit.commands.ahead import BLINDS, LOOK_AHEAD, read_look_ahead
from icmkit.commands.command import Command
from icmkit.commands.field import FIELD
from icmkit.commands.options import NO_CACHE, Context, Option, Options
from icmkit.commands.seating import (
    BOUNTIES,
    CHIP_EV,
    FROM_HAND,
    TableInputs,
    read_table,
    seat_and_facing,
    several_seats,
)
from icmkit.commands.standings import STANDINGS
from icmkit.core.errors import InputError, quoted
from icmkit.core.seats import Seat, Seats
from icmkit.render.answer import Answer
from icmkit.solvers.horizon import LookAhead
from icmkit.solvers.raises.lines import is_line
from icmkit.solvers.raises.sizes import FOUR_BET, OPEN, SB_OPEN, THREE_BET
from icmkit.solvers.raises.solution import TOLERANCE, Preflop, preflop

_Key = Seat | tuple[Seat, ...]


@dataclass(frozen=True)
class _Preflop:
    table: TableInputs
    chip_ev: bool
    line: str
    open: list[float]
    sb_open: list[float]
    three_bet: list[float]
    four_bet: list[float]
    limpers: str | tuple[int, ...] | None
    all_in_only: bool
    fix: Mapping[_Key, str]
    tolerance: float
    gains: bool
    look_ahead: LookAhead | None
    cache: bool


def _parse(options: Options) -> _Preflop:
    chip_ev, tolerance = options.flag("chip_ev"), options.amount("tolerance")
    table = read_table(options, chip_ev=chip_ev)
    limpers = ",".join(options.texts("limpers")).strip()
    is_word = limpers.lower() in ("all", "none")
    fix: dict[_Key, str] = {}
    for text, hands in options.pairs("fix", '"F F R=20%" or BTN=40%'):
        if (key := _fix_key(text, table.seats)) in fix:
            raise InputError(f"fix names {quoted(text)} twice. Give it once.", field="fix")
        fix[key] = str(hands)
    return _Preflop(
        table,
        chip_ev,
        options.text("line") or "",
        _sizes(options, "open", OPEN),
        _sizes(options, "sb_open", SB_OPEN),
        _sizes(options, "three_bet", THREE_BET),
        _sizes(options, "four_bet", FOUR_BET),
        limpers if is_word else several_seats(limpers, table.seats, "limpers") or None,
        options.flag("all_in_only"),
        fix,
        TOLERANCE if tolerance is None else float(tolerance),
        options.flag("gains"),
        read_look_ahead(options),
        options.cache,
    )


def _sizes(options: Options, name: str, default: float) -> list[float]:
    """Commas part the sizes, so "2,5" is two of them in any locale."""
    texts = [one for text in options.texts(name) for one in text.replace(",", " ").split()]
    try:
        return [float(one.lower().removesuffix("x").removesuffix("bb")) for one in texts] or [
            default
        ]
    except ValueError:
        raise InputError(
            f"{name.replace('_', ' ')} is {quoted(','.join(texts))}. Write it like 2.5, or 2,3 "
            "for two sizes.",
            field=name,
        ) from None


def _fix_key(text: str, seats: Seats) -> _Key:
    if text not in seats.names and is_line(text):
        return text
    who, facing = seat_and_facing(text, seats)
    return (seats.find(who, "fix"), *several_seats(facing, seats, "fix"))


def _preflop(given: _Preflop, context: Context) -> Answer[Preflop]:
    result = preflop(
        given.table.table,
        prizes=given.table.prizes,
        chip_ev=given.chip_ev,
        line=given.line,
        open=given.open,
        sb_open=given.sb_open,
        three_bet=given.three_bet,
        four_bet=given.four_bet,
        limpers=given.limpers,
        all_in_only=given.all_in_only,
        fix=given.fix,
        look_ahead=given.look_ahead,
        tolerance=given.tolerance,
        cache=given.cache,
        progress=context.progress,
    )
    return Answer(result, {"gains": given.gains})


PREFLOP = Command(
    "Solve the play before the flop, with limps and raises.",
    '--stacks 30,25,18,40 --prizes 50,30,20 --blinds 0.5/1 --line "F R"',
    (
        *STANDINGS,
        *FROM_HAND,
        *BLINDS,
        CHIP_EV,
        Option("line", "ACTIONS", 'Show the decision after these, like "F R2.5 C".'),
        Option("gains", "", "Show each hand's gain for each action.", "flag"),
        Option("open", "SIZE[,SIZE]", f"Open to this many big blinds. Default: {OPEN:g}."),
        Option("sb_open", "SIZE[,SIZE]", f"The same for the small blind. Default: {SB_OPEN:g}."),
        Option("three_bet", "SIZE[,SIZE]", f"Times the open. Default: {THREE_BET:g}."),
        Option("four_bet", "SIZE[,SIZE]", f"Times the 3-bet. Default: {FOUR_BET:g}."),
        Option("limpers", "SEAT[,SEAT]", "Who may limp first: seats, all or none. Default: SB."),
        Option("all_in_only", "", "Allow only folds and all-ins.", "flag"),
        Option("fix", "LINE=RANGE", 'Hold a range: "F F R=20%", or BTN=40% to open.', "many"),
        Option("tolerance", "N", "Stop at this exploitability. Default: 2e-4."),
        NO_CACHE,
        *LOOK_AHEAD,
        *BOUNTIES,
        *FIELD,
    ),
    _parse,
    _preflop,
)
