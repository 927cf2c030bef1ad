"""`equity` and `finish`."""

import math

import numpy as np

from icmkit import limits
from icmkit.arrays import Floats
from icmkit.commands.model import Command, Option, Request
from icmkit.commands.standings import STANDINGS, find_seat, read_standings
from icmkit.errors import InputError
from icmkit.icm.model import finish_probabilities, value
from icmkit.icm.paths import Path, paths_to
from icmkit.icm.valuation import valuation
from icmkit.reports.equity import equity_report, finish_chances_report, working_tables
from icmkit.reports.export import Rows
from icmkit.reports.files import Answer
from icmkit.reports.standings import Standings
from icmkit.words import ordinal

_MOST_PATHS = 120  # to one place: all of them at a table of six
_MOST_PLACES_ON_SCREEN = 100


def _equity(request: Request) -> Answer:
    standings = read_standings(request)
    result = valuation(standings.stacks, standings.ladder)
    explained: dict[str, object] = {}
    working = []
    if (seat := request.text("explain")) is not None:
        player = find_seat(seat, standings.names, field="explain")
        chances, paths = _explain(standings, player, request.warnings)
        working = working_tables(standings, player, chances, paths)
        ways = [
            {"seats": [at + 1 for at in way.order], "steps": way.steps, "probability": way.chance}
            for to_one_place in paths
            for way in to_one_place
        ]
        explained = {"explain": {"seat": player + 1, "places": chances, "paths": ways}}
    report = equity_report(standings, result, working)
    players = Rows({column.key: column.values for column in report.data.columns})
    return Answer(lambda: {**standings.summary(), "players": players, **explained}, lambda: report)


def _explain(
    standings: Standings, player: int, warnings: list[str]
) -> tuple[Floats, list[list[Path]]]:
    stacks = standings.stacks
    if len(stacks) > limits.SEATS:
        raise InputError(
            f"the working is shown for up to {limits.SEATS} players, not {len(stacks):,}. "
            "For the chance of each place, use finish --player.",
            field="explain",
        )
    live = int(np.count_nonzero(stacks)) if stacks[player] else 0
    paths = []
    for place in np.flatnonzero(standings.ladder[:live]).tolist():
        if math.perm(live - 1, place) > _MOST_PATHS:
            warnings.append(
                f"From {ordinal(place + 1)} place down there are too many paths to list "
                f"({math.perm(live - 1, place):,} to that place alone). They are all counted."
            )
            break
        paths.append(paths_to(place, player=player, stacks=stacks))
    return finish_probabilities(stacks, players=[player])[0], paths


def _finish(request: Request) -> Answer:
    standings = read_standings(request, needs_prizes=False)
    stacks, seat, places = standings.stacks, request.text("player"), request.count("places")
    chosen = None if seat is None else [find_seat(seat, standings.names, field="player")]
    if request.on_screen and chosen is None and len(stacks) > limits.SEATS:
        if places is not None and min(places, len(stacks)) > _MOST_PLACES_ON_SCREEN:
            raise InputError(
                f"{places:,} places for every player is past the limit of "
                f"{_MOST_PLACES_ON_SCREEN} on screen. Add --player, or --format csv.",
                field="places",
            )
        places = 6 if places is None else places
    request.budget.check_finishes(len(chosen or stacks) * min(places or len(stacks), len(stacks)))
    chances = finish_probabilities(stacks, players=chosen, places=places, progress=request.progress)
    players = chosen or range(len(stacks))
    cash = None
    if standings.prizes is not None:
        cash = np.minimum(value(stacks, np.sign(standings.ladder))[players], 1)
    rows = {
        "seat": np.add(players, 1),
        "name": [standings.names[player] for player in players],
        "stack": np.asarray(standings.identity()[2].values)[players],
        "places": chances,
        "cash": [None] * len(players) if cash is None else cash,
    }
    return Answer(
        lambda: {**standings.summary(), "players": Rows(rows)},
        lambda: finish_chances_report(standings, players, chances, cash),
    )


EQUITY = Command(
    "What each stack is worth in money.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18 --names A,B,C,D --explain D",
    (*STANDINGS, Option("explain", "SEAT", "Show the working for one player at a small table.")),
    _equity,
)
FINISH = Command(
    "Each player's chance of each place.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18",
    (
        *STANDINGS,
        Option("player", "SEAT", "Only this player: a seat number or a name."),
        Option("places", "N", "Only the first N places."),
    ),
    _finish,
)
