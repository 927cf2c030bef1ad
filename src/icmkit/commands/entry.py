"""`entry`."""

from dataclasses import replace

from icmkit.commands.ahead import SKILL
from icmkit.commands.command import Command
from icmkit.commands.field import FIELD, read_field
from icmkit.commands.option_types import MONEY, NUMBER, SEAT
from icmkit.commands.options import Option, Options
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.seating import BOUNTIES
from icmkit.commands.standings import STACKS, STANDINGS, prizes_for, read_counts
from icmkit.commands.takings import BOUNTY, BUY_IN, FEE
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.option_names import option
from icmkit.core.seats import Seats
from icmkit.core.standings import Standings
from icmkit.player.entries.entry import EntryValue, entry_value, missing_stack, seats_at
from icmkit.render.answer import Answer


def _entry(options: Options) -> Answer[EntryValue]:
    counts = read_counts(options, may_all_be_out=True) if options.has("stacks") else None
    field, names = read_field(options), counts.names if counts else []
    prizes = _prizes(options, counts, field["players_left"] or len(names))
    options = options.changed(currency=prizes.currency or options.text("currency"))
    if counts is None and options.has("player"):
        raise missing_stack()
    parsed = options.with_seats(Seats(names, first=1)).keywords()
    return Answer(entry_value(counts, prizes=prizes, currency=options.currency, **field, **parsed))


def _prizes(options: Options, counts: Standings | None, players: int) -> Ladder:
    prizes = (
        prizes_for(options, counts, players, False) if counts else typed_prizes(options, players)
    )
    if prizes is None:
        raise InputError(
            "prizes is missing. Give the whole ladder, or a pool, a curve and the places paid.",
            field="prizes",
            code="missing",
        )
    # Elsewhere a curve pays all who are left, which cannot be so while entries are open.
    if any(notice.code == "curve_pays_all" for notice in prizes.notices):
        raise InputError(
            f"how many places does the curve pay? Add {option('paid')}.",
            field="paid",
            code="missing",
        )
    return prizes


def _skill(options: Options, name: str) -> object:
    """A claim with no seat, like +20%, is the buyer's."""
    is_new, names = not options.has("player"), list(options.seats.names)
    if isinstance(options.values.get(name), dict | None):
        claims = options.values.get(name)
    else:
        buyer = len(names) if is_new else options.get(_PLAYER)
        claims = [text if "=" in text else f"{buyer + 1}={text}" for text in options.texts(name)]
    seated = options.changed(**{name: claims}).with_seats(seats_at(names, is_new=is_new, first=1))
    return seated.get(SKILL) or None


_PLAYER = Option("player", SEAT, "Player", "Who rebuys or adds on. Without it, the entry is new.")
ENTRY = Command(
    "What a late entry, a rebuy or an add-on is worth.",
    "--stacks 5x1800 --prizes 45,27,18 --chips 1000 --cost 10",
    (
        *(
            replace(one, unless="players_left") if one.name == STACKS.name else one
            for one in STANDINGS
        ),
        *FIELD,
        Option("chips", NUMBER, "Chips that it buys", "The chips that are bought.", required=True),
        Option(
            "cost",
            BUY_IN.type,
            "Its whole cost",
            "All that they cost; or in parts, like 100+10 or 75+25+10.",
            required=True,
        ),
        _PLAYER,
        FEE,
        BOUNTY,
        Option(
            "overlay",
            MONEY,
            "Overlay",
            "What the house still adds to the pool to meet a guarantee.",
        ),
        *(replace(one, is_passed=True) for one in BOUNTIES),
        replace(
            SKILL,
            type=replace(SKILL.type, metavar="[SEAT=]N%", parse=_skill),
            help="Your claim of an edge: +20% counts the buyer's stack as 20% larger.",
        ),
    ),
    _entry,
)
