"""The options that describe one table: typed in, or loaded from a hand."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from icmkit.commands.ahead import BLINDS
from icmkit.commands.field import read_field
from icmkit.commands.option_types import COUNT, FLAG, MONEY, TEXT
from icmkit.commands.options import Option, Options, OptionType, not_passed
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.standings import NAMES, prizes_for, read_counts
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import Ladder, as_ladder, ladder_of
from icmkit.core.option_names import option
from icmkit.core.result import distinct
from icmkit.core.seats import Seat, Seats
from icmkit.readers.ladders import read_ladder
from icmkit.readers.reader import read_sheets
from icmkit.readers.sources import naming_the_encoding
from icmkit.solvers.table import Table, seats_of

if TYPE_CHECKING:
    from icmkit.player.reviewing.loading import Spot


def _bounties(options: Options, name: str) -> Ladder | None:
    if not options.has(name):
        return None
    reading = replace(options.reading(name), column=None)
    with naming_the_encoding(reading.notices):
        found = read_ladder(read_sheets(options.source(reading), reading), reading)
    options.context.budget.check(len(found.values), field=name)
    if found.percent:
        reading.refuse("bounties are percentages. Give amounts of money.")
    return ladder_of(map(Decimal, found.values), reading.notices)


def _progressive(options: Options, name: str) -> Decimal | bool | None:
    """A share, or from JSON true for the usual one."""
    value = options.values.get(name)
    return value if isinstance(value, bool) else options.fraction(name)


CHIP_EV = Option("chip_ev", FLAG, "Play for chips", "Play for chips, not prizes.")
_ONLINE = Option(
    "online",
    # Left off, it must not overrule a hand that came from an online site.
    replace(FLAG, parse=lambda options, name: options.flag(name) or None),
    "Online: rank busts by starting stacks",
    "Rank those who bust in one hand as online sites do.",
)
POSTS = not_passed(*BLINDS, _ONLINE)
MYSTERY = not_passed(
    Option(
        "mystery",
        OptionType("POOL|LIST", _bounties, is_money=True),
        "Mystery pool, or its envelopes",
        "The mystery bounty pool that is left, or its envelopes.",
    ),
    Option(
        "mystery_from",
        COUNT.shown_as("PLACE"),
        "Players left when they start",
        "Mystery bounties pay from this many left. Default: now.",
    ),
)
PROGRESSIVE = Option(
    "progressive",
    OptionType("[N%]", _progressive),
    "Kind",
    "Pay this share of a bounty at once. Default: 50%.",
    bare="50%",
)
BOUNTIES = not_passed(
    Option(
        "bounties",
        OptionType("LIST", _bounties, is_money=True),
        "Each head, or a list",
        "One amount for every head, or one for each seat.",
    ),
    PROGRESSIVE,
    Option(
        "bounty_pool",
        MONEY,
        "All bounties in play",
        "All bounties in play. Default: this table's average each.",
    ),
    *MYSTERY,
)
_HAND_ID = Option("hand_id", TEXT.shown_as("ID"), "Hand", "Which hand, if there are several.")
_SINGLE_TABLE = Option(
    "single_table", FLAG, "The table is the whole field", "The hand's table is the whole field."
)
FROM_HAND = not_passed(
    Option(
        "from_hand",
        OptionType("PATH|TEXT", Options.as_given, shape="history"),
        "Hand history",
        "Take the table from a hand history; - pastes one.",
    ),
    _HAND_ID,
    _SINGLE_TABLE,
)


@dataclass(frozen=True)
class Seating:
    """A table and its prizes, which are None when it is played for chips.

    `spot` is the hand that the table came from, if it was not typed.
    """

    table: Table
    prizes: Ladder | None
    spot: "Spot | None" = None

    @property
    def seats(self) -> Seats:
        return seats_of(self.table, first=1)


def read_table(options: Options, *, chip_ev: bool = False, needs_prizes: bool = True) -> Seating:
    """Without `needs_prizes`, a table that comes with none is played for chips."""
    if options.has("from_hand"):
        given = _from_hand(options, chip_ev or not (needs_prizes or _hand_has_prizes(options)))
    elif options.has("hand_id"):
        raise InputError(
            f"a hand id goes with a history. Add {option('from_hand')}.",
            field="from_hand",
            code="missing",
        )
    else:
        given = _typed(options, chip_ev, needs_prizes)
    if options.has("progressive") and not (options.has("bounties") or given.table.bounty_pool):
        raise InputError(
            "progressive is for bounties. Give those too.", field="bounties", code="missing"
        )
    return given


def _typed(options: Options, chip_ev: bool, needs_prizes: bool) -> Seating:
    counts, field = read_counts(options), read_field(options)
    players = _players_left(options, Table(counts, **field))
    prizes = (
        typed_prizes(options, players)
        if chip_ev
        else prizes_for(options, counts, players, needs_prizes)
    )
    return Seating(Table(counts, **field, **read_stakes(options, prizes)), prizes)


def _hand_has_prizes(options: Options) -> bool:
    """Whether prizes were typed, or are in the hand's files."""
    if options.has("prizes") or options.has("curve"):
        return True
    spot = _from_hand(options, chip_ev=True).spot
    return bool(spot and spot.prizes)


def _from_hand(options: Options, chip_ev: bool) -> Seating:
    # These are imported late, so that a typed table does not wait for the history readers to load.
    from icmkit.commands.histories import read_history
    from icmkit.player.reviewing.loading import read_spot

    if options.has("stacks"):
        raise InputError("there are both stacks and a hand. Give one of them.", field="stacks")
    prizes = typed_prizes(options) if options.has("prizes") else None
    spot = read_spot(
        read_history(options, "from_hand"),
        hand_id=options.get(_HAND_ID),
        single_table=options.get(_SINGLE_TABLE),
        chip_ev=chip_ev,
        prizes=prizes,
        names=options.get(NAMES),
        **read_field(options),
        **read_stakes(options, prizes),
    )
    if prizes and not chip_ev:
        prizes = spot.prizes  # Shares may have been scaled to the pool.
    prizes = prizes or typed_prizes(options, _players_left(options, spot.table))
    if not (prizes or chip_ev):
        if spot.prizes is None:
            why = "".join(
                f" {notice}" for notice in spot.notices if notice.code == "prizes_assumed"
            )
            raise InputError(
                f"a hand holds no prizes.{why} Add {option('prizes')}.",
                field="prizes",
                code="missing",
            )
        # Read as if typed, so that a pool and the currency signs are checked against them.
        currency = options.text("currency") or spot.prizes.currency
        read = as_ladder(typed_prizes(options.changed(prizes=list(spot.prizes), currency=currency)))
        prizes = replace(read, notices=distinct([*spot.prizes.notices, *read.notices]))
    return Seating(spot.table, prizes, spot)


def _players_left(options: Options, table: Table) -> int:
    options.context.budget.check(table.players_left, field="field")
    return table.players_left


def read_stakes(options: Options, prizes: Ladder | None) -> dict[str, Any]:
    """The keywords of `Table` for the blinds, antes and bounties that were typed."""
    if prizes:
        options = options.changed(currency=prizes.currency)
    stakes = options.parsed((*POSTS, *BOUNTIES))
    # Mystery bounties take the place of any that a hand's files show or suggest.
    return {"bounties": 0} | stakes if "mystery" in stakes else stakes


def several_seats(text: str, seats: Seats, field: str) -> tuple[int, ...]:
    return tuple(seats.find(name, field) for name in text.split(",") if name.strip())


def fixed_ranges(
    metavar: str, example: str, is_line: Callable[[str], bool] | None = None
) -> OptionType:
    """The type of `fix`, for both solvers. The solver itself decides what may be fixed.

    This splits text like BB:SB=10% into a key and a range, and counts the key's seats from 0 as the
    library does. A key that `is_line` accepts stays as it is.
    """

    def key_of(text: str, seats: Seats) -> str | tuple[Seat, ...]:
        if text in seats.names:  # A name may hold a colon, or look like a line.
            return (seats.find(text, "fix"),)
        if is_line and is_line(text):
            return text
        actor, _, facing = text.partition(":")
        if is_line is None and facing.strip().lower() == "any":
            return (seats.find(actor, "fix"), "any")
        return (seats.find(actor, "fix"), *several_seats(facing, seats, "fix"))

    def parse(options: Options, name: str) -> dict[str | tuple[Seat, ...], str]:
        ranges = {}
        for text, hands in options.pairs(name, example):
            if (key := key_of(text, options.seats)) in ranges:
                raise InputError(f"fix names {quoted(text)} twice. Give it once.", field=name)
            ranges[key] = str(hands)
        return ranges

    return OptionType(metavar, parse, shape="many")
