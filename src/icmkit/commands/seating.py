"""The options that describe one table: its blinds, its bounties and the field around it."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from icmkit import limits
from icmkit.arrays import Floats
from icmkit.commands.model import Option, Request
from icmkit.commands.standings import find_seat, read_chips, with_prizes
from icmkit.errors import InputError, quoted
from icmkit.inputs.counts import read_counts
from icmkit.inputs.ladders import read_ladder
from icmkit.inputs.reader import read_sheets
from icmkit.play.table import Table
from icmkit.play.tree import position_names
from icmkit.reports.seating import Seating

BLINDS = (
    Option("blinds", "SB/BB", "Stacks are then in preflop order, before posting: blinds last."),
    Option("ante", "N", "The ante that each player pays."),
    Option("bb_ante", "N", "The ante that the big blind pays for everyone."),
)
FIELD = (
    Option("field", "LIST|FILE", "The stacks at the other tables.", "source"),
    Option("players_left", "N", "Or make those up from this, which includes this table,"),
    Option("chips_in_play", "N", "and from this, which does too."),
)
BOUNTIES = (
    Option("bounties", "LIST", "One amount for every head, or one for each seat."),
    Option("progressive", "[N%]", "Pay this share of a bounty at once. Default: 50%.", bare="50%"),
    Option("bounty_pool", "AMOUNT", "All bounties in play. Default: this table's average each."),
)
FROM_HAND = (
    Option(
        "from_hand", "PATH|TEXT", "Take the table from a hand history; - pastes one.", "history"
    ),
    Option("hand_id", "ID", "Which hand, if there are several."),
    Option("single_table", "", "The hand's table is the whole field.", "flag"),
)


def fill_from_hand(command: str, request: Request) -> None:
    if request.has("from_hand"):
        from icmkit.commands.loading import load_hand

        load_hand(request, command)
    elif request.has("hand_id"):
        raise InputError("a hand id goes with a history. Add --from-hand.", field="from_hand")


def read_seating(
    request: Request,
    *,
    needs_prizes: bool = True,
    default_names: Callable[[int], list[str]] | None = None,
) -> Seating:
    standings, sheets = read_chips(request)
    if default_names and not standings.given_names and len(standings.stacks) <= limits.SEATS:
        standings = replace(standings, given_names=default_names(len(standings.stacks)))
    table = Table(
        standings.stacks,
        names=standings.names,
        blinds=_blinds(request),
        ante=request.amount("ante") or 0,
        bb_ante=request.amount("bb_ante") or 0,
        **read_bounties(request),
        **read_field(request),
    )
    request.budget.check(table.players_left, field="field")
    standings = replace(standings, elsewhere=table.field)
    standings = with_prizes(request, standings, sheets, needs_prizes)
    return Seating(standings, table)


def seat_of(text: str, names: list[str], field: str) -> int:
    """A number, a name, or else a position such as BTN."""
    positions = position_names(len(names))
    by_position = text.strip().upper() in positions and text.strip() not in names
    return find_seat(text.strip(), positions if by_position else names, field=field)


def read_field(request: Request) -> dict[str, Any]:
    """The keywords of `Table` that give the other tables."""
    field: Floats | None = None
    if request.has("field"):
        reading = request.reading("field", request.text("column"))
        field = read_counts(read_sheets(request.options["field"], reading), reading).stacks
    left = request.count("players_left")
    request.budget.check(left or 0, field="players_left")
    return {"field": field, "players_left": left, "chips_in_play": request.amount("chips_in_play")}


def read_bounties(request: Request) -> dict[str, Any]:
    bounties: list[int | Decimal] = [0]
    if request.has("bounties"):
        reading = request.reading("bounties", None)
        found = read_ladder(read_sheets(request.options["bounties"], reading), reading)
        if found.percent:
            reading.refuse("bounties are percentages. Give amounts of money.")
        bounties, request.currency = found.values, found.currency
    elif request.has("progressive"):
        raise InputError("progressive is for bounties. Give those too.", field="bounties")
    progressive = request.options.get("progressive")
    return {
        "bounties": bounties,
        "progressive": progressive
        if isinstance(progressive, bool)
        else request.fraction("progressive"),
        "bounty_pool": request.amount("bounty_pool", money=True),
    }


def _blinds(request: Request) -> list[Decimal]:
    given = request.options.get("blinds")
    if given is None:
        return [Decimal(0)] * 2
    parts = given.split("/") if isinstance(given, str) else given
    if not isinstance(parts, list) or len(parts) != 2:
        raise InputError(f"blinds is {quoted(given)}. Write them like 100/200.", field="blinds")
    return [request.number(part, "blinds") for part in parts]
