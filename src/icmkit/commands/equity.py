"""`equity` and `finish`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from icmkit.commands.ahead import ADJUSTMENTS, SKILL, read_adjustments, read_skill
from icmkit.commands.command import Command
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.standings import STANDINGS, read_standings, seat_named
from icmkit.core import limits
from icmkit.core.errors import InputError
from icmkit.core.option_names import option
from icmkit.core.seats import Seats
from icmkit.core.standings import Standings
from icmkit.render.answer import Answer
from icmkit.solvers.equities.chances import FinishChances, finish_chances
from icmkit.solvers.equities.valuation import Valuation, valuation

_PLACES_ON_SCREEN, _MOST_PLACES_ON_SCREEN = 6, 100


@dataclass(frozen=True)
class _Equity:
    standings: Standings
    explain: int | None
    adjustments: Mapping[str, Any]


def _parse_equity(options: Options) -> _Equity:
    standings = read_standings(options)
    adjustments, seats = read_adjustments(options, standings)
    return _Equity(standings, seat_named(options, "explain", seats), adjustments)


def _equity(given: _Equity, context: Context) -> Answer[Valuation]:
    return Answer(
        valuation(
            given.standings,
            prizes=given.standings,
            explain=given.explain,
            progress=context.progress,
            **given.adjustments,
        )
    )


@dataclass(frozen=True)
class _Finish:
    standings: Standings
    player: int | None
    places: int | None
    skill: Mapping[Any, Any]


def _parse_finish(options: Options) -> _Finish:
    standings, places = read_standings(options, needs_prizes=False), options.count("places")
    seats = Seats(standings.names, first=1)
    player, size = seat_named(options, "player", seats), len(standings)
    if options.context.on_screen and player is None and size > limits.SEATS:
        if places is not None and min(places, size) > _MOST_PLACES_ON_SCREEN:
            raise InputError(
                f"{places:,} places for every player is past the limit of {_MOST_PLACES_ON_SCREEN} "
                f"on screen. Add {option('player')}, or {option('format', 'csv')}.",
                field="places",
            )
        places = _PLACES_ON_SCREEN if places is None else places
    options.context.budget.check_finishes(
        (size if player is None else 1) * min(places or size, size)
    )
    return _Finish(standings, player, places, read_skill(options, seats))


def _finish(given: _Finish, context: Context) -> Answer[FinishChances]:
    return Answer(
        finish_chances(
            given.standings,
            prizes=given.standings.prizes,
            player=given.player,
            places=given.places,
            skill=given.skill,
            progress=context.progress,
        )
    )


EQUITY = Command(
    "What each stack is worth in money.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18 --names A,B,C,D --explain D",
    (
        *STANDINGS,
        Option("explain", "SEAT", "Show the working for one player at a small table."),
        *ADJUSTMENTS,
    ),
    _parse_equity,
    _equity,
)
FINISH = Command(
    "Each player's chance of each place.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18",
    (
        *STANDINGS,
        Option("player", "SEAT", "Only this player: a seat number, a name or a position."),
        Option("places", "N", "Only the first N places."),
        SKILL,
    ),
    _parse_finish,
    _finish,
)
