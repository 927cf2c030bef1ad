"""The options that describe one table: typed in, or loaded from a hand."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from icmkit.commands.ahead import read_posts
from icmkit.commands.field import read_field
from icmkit.commands.options import Option, Options
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.standings import prizes_for, read_counts, typed_names
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder, as_ladder, ladder_of
from icmkit.core.option_names import option
from icmkit.core.result import completed
from icmkit.core.seats import Seats
from icmkit.readers.ladders import read_ladder
from icmkit.readers.reader import read_sheets
from icmkit.readers.sources import naming_the_encoding
from icmkit.solvers.table import Table, seats_of

if TYPE_CHECKING:
    from icmkit.player.reviewing.loading import Spot

CHIP_EV = Option("chip_ev", "", "Play for chips, not prizes.", "flag")
BOUNTIES = (
    Option("bounties", "LIST", "One amount for every head, or one for each seat.", money=True),
    Option("progressive", "[N%]", "Pay this share of a bounty at once. Default: 50%.", bare="50%"),
    Option(
        "bounty_pool",
        "AMOUNT",
        "All bounties in play. Default: this table's average each.",
        money=True,
    ),
)
FROM_HAND = (
    Option(
        "from_hand", "PATH|TEXT", "Take the table from a hand history; - pastes one.", "history"
    ),
    Option("hand_id", "ID", "Which hand, if there are several."),
    Option("single_table", "", "The hand's table is the whole field.", "flag"),
)


@dataclass(frozen=True)
class TableInputs:
    """`prizes` is None when playing for chips. `spot` is the hand that the table came from."""

    table: Table
    prizes: Ladder | None
    spot: "Spot | None" = None

    @property
    def seats(self) -> Seats:
        return seats_of(self.table, first=1)


def read_table(
    options: Options, *, chip_ev: bool = False, needs_prizes: bool = True
) -> TableInputs:
    """Without `needs_prizes`, a table that comes with none is played for chips."""
    if options.has("from_hand"):
        given = _from_hand(options, chip_ev or not (needs_prizes or _hand_has_prizes(options)))
    elif options.has("hand_id"):
        raise InputError(
            f"a hand id goes with a history. Add {option('from_hand')}.", field="from_hand"
        )
    else:
        given = _typed(options, chip_ev, needs_prizes)
    if options.has("progressive") and not (options.has("bounties") or given.table.bounty_pool):
        raise InputError("progressive is for bounties. Give those too.", field="bounties")
    return given


def _typed(options: Options, chip_ev: bool, needs_prizes: bool) -> TableInputs:
    counts, field = read_counts(options), read_field(options)
    players = _players_left(options, Table(counts, **field))
    prizes = (
        typed_prizes(options, players)
        if chip_ev
        else prizes_for(options, counts, players, needs_prizes)
    )
    return TableInputs(Table(counts, **field, **read_stakes(options, prizes)), prizes)


def _hand_has_prizes(options: Options) -> bool:
    """Typed, or in its files."""
    if options.has("prizes") or options.has("curve"):
        return True
    spot = _from_hand(options, chip_ev=True).spot
    return bool(spot and spot.prizes)


def _from_hand(options: Options, chip_ev: bool) -> TableInputs:
    # A typed table never waits for the sites to load.
    from icmkit.commands.histories import read_history
    from icmkit.player.reviewing.loading import read_spot

    if options.has("stacks"):
        raise InputError("there are both stacks and a hand. Give one of them.", field="stacks")
    prizes = typed_prizes(options) if options.has("prizes") else None
    spot = read_spot(
        read_history(options, "from_hand"),
        hand_id=options.text("hand_id"),
        single_table=options.flag("single_table"),
        chip_ev=chip_ev,
        names=typed_names(options),
        **read_field(options),
        **read_stakes(options, prizes),
    )
    prizes = prizes or typed_prizes(options, _players_left(options, spot.table))
    if not (prizes or chip_ev):
        if spot.prizes is None:
            why = "".join(f" {one}" for one in spot.notices if one.code == "prizes_assumed")
            raise InputError(
                f"a hand holds no prizes.{why} Add {option('prizes')}.", field="prizes"
            )
        # Read as if typed, so that a pool and the currency signs are checked against them.
        currency = options.text("currency") or spot.prizes.currency
        read = as_ladder(typed_prizes(options.changed(prizes=list(spot.prizes), currency=currency)))
        prizes = completed(read, read.inputs, [*spot.prizes.notices, *read.notices])
    return TableInputs(spot.table, prizes, spot)


def _players_left(options: Options, table: Table) -> int:
    options.context.budget.check(table.players_left, field="field")
    return table.players_left


def read_stakes(options: Options, prizes: Ladder | None) -> dict[str, Any]:
    """The keywords of `Table` for the blinds, antes and bounties that were typed."""
    money = options.changed(currency=prizes.currency) if prizes else options
    progressive = options.values.get("progressive")
    given = {
        **read_posts(options),
        "bounties": _bounties(money),
        "progressive": progressive
        if isinstance(progressive, bool)
        else options.fraction("progressive"),
        "bounty_pool": money.amount("bounty_pool"),
    }
    return {name: value for name, value in given.items() if value is not None}


def _bounties(options: Options) -> Ladder | None:
    if not options.has("bounties"):
        return None
    reading = replace(options.reading("bounties"), column=None)
    with naming_the_encoding(reading.notices):
        found = read_ladder(read_sheets(options.source(reading), reading), reading)
    options.context.budget.check(len(found.values), field="bounties")
    if found.percent:
        reading.refuse("bounties are percentages. Give amounts of money.")
    return ladder_of(map(Decimal, found.values), reading.notices)


def several_seats(text: str, seats: Seats, field: str) -> tuple[int, ...]:
    return tuple(seats.find(one, field) for one in text.split(",") if one.strip())


def seat_and_facing(text: str, seats: Seats) -> tuple[str, str]:
    """The two sides of BB:SB. A player's name may itself hold a colon."""
    who, _, facing = (text, "", "") if text in seats.names else text.partition(":")
    return who, facing
