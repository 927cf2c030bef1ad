"""`equity` and `finish`."""

from icmkit.commands.ahead import ADJUSTMENTS, SKILL, adjusted_keywords
from icmkit.commands.bounties import FIELD_BOUNTIES, read_beside_bounties
from icmkit.commands.command import Command
from icmkit.commands.option_types import COUNT, SEAT
from icmkit.commands.options import Option, Options
from icmkit.commands.standings import STANDINGS, read_standings
from icmkit.core import limits
from icmkit.core.errors import LimitError
from icmkit.core.option_names import option
from icmkit.core.seats import Seats
from icmkit.render.answer import Answer
from icmkit.solvers.equities.chances import FinishChances, finish_chances
from icmkit.solvers.equities.valuation import Valuation, valuation

_PLACES_ON_SCREEN, _MOST_PLACES_ON_SCREEN = 6, 100


def _equity(options: Options) -> Answer[Valuation]:
    standings = read_beside_bounties(options)
    parsed = adjusted_keywords(options.changed(currency=standings.currency), standings)
    return Answer(
        valuation(standings, prizes=standings, progress=options.context.progress, **parsed)
    )


def _finish(options: Options) -> Answer[FinishChances]:
    standings, context = read_standings(options, needs_prizes=False), options.context
    parsed = options.with_seats(Seats(standings.names, first=1)).keywords()
    players = len(standings)
    rows = 1 if "player" in parsed else players
    if context.on_screen and rows > limits.SEATS:
        places = parsed.setdefault("places", _PLACES_ON_SCREEN)
        if min(places, players) > _MOST_PLACES_ON_SCREEN:
            raise LimitError(
                f"{places:,} places for every player is past the limit of {_MOST_PLACES_ON_SCREEN} "
                f"on screen. Add {option('player')}, or {option('format', 'csv')}.",
                field="places",
            )
    context.budget.check_finishes(rows * min(parsed.get("places") or players, players))
    return Answer(
        finish_chances(standings, prizes=standings.prizes, progress=context.progress, **parsed)
    )


EQUITY = Command(
    "What each stack is worth in money.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18 --names A,B,C,D --explain D",
    (
        *STANDINGS,
        Option("explain", SEAT, "Explain", "Show the working for one player at a small table."),
        *FIELD_BOUNTIES,
        *ADJUSTMENTS,
    ),
    _equity,
)
FINISH = Command(
    "Each player's chance of each place.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18",
    (
        *STANDINGS,
        Option("player", SEAT, "Player", "Only this player: a seat number, a name or a position."),
        Option("places", COUNT, "Places", "Only the first N places."),
        SKILL,
    ),
    _finish,
)
