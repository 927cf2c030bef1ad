"""`night` and `league`."""

from dataclasses import replace
from decimal import Decimal

from icmkit.commands.command import Command
from icmkit.commands.histories import FILES, HISTORIES
from icmkit.commands.option_types import CHOICE, COUNT, NUMBER
from icmkit.commands.options import Option, Options, OptionType
from icmkit.core.errors import InputError
from icmkit.director.nights.night import Night, read_night
from icmkit.director.nights.points import FORMULAS
from icmkit.director.nights.standings import League, league
from icmkit.readers.histories.files import files_in
from icmkit.readers.ladders import read_ladder
from icmkit.readers.reader import read_sheets
from icmkit.render.answer import Answer


def _night(options: Options) -> Answer[Night]:
    given = options.get(HISTORIES)
    if len(given) != 1:
        raise InputError(f"got {len(given):,} files. Give one saved night.", field="text")
    (file,) = files_in(given, field="text")
    return Answer(read_night(file.upload("text")))


def _league(options: Options) -> Answer[League]:
    return Answer(league(options.get(HISTORIES), **options.parsed(_SCORING)))


def _points(options: Options, name: str) -> str | list[Decimal] | None:
    """A formula's name, or the points for each place."""
    if isinstance(given := options.values.get(name), list):
        return [options.number(item, name) for item in given]
    text = options.text(name) or ""
    if not text[:1].isdigit():
        return text.lower() or None
    reading = options.reading(name)
    found = read_ladder(read_sheets(options.source(reading), reading), reading)
    if found.percent:
        reading.refuse("points are percentages. Give a list like 100,70,50.")
    return list(map(Decimal, found.values))


_SCORING = (
    Option(
        "points",
        OptionType("NAME|LIST", _points),
        "Points",
        f"{', '.join(FORMULAS)}, or a list like 100,70,50. Default: sqrt.",
    ),
    Option("knockout_points", NUMBER, "Points for a knockout", "Points for each knockout."),
    Option("best", COUNT, "Best nights counted", "Count only each player's best N nights."),
    Option(
        "season",
        CHOICE.shown_as("DATES"),
        "Season",
        "Only the nights of a year, or a span like 2026-09..2027-06.",
    ),
)


NIGHT = Command(
    "List a saved night's places and amounts.",
    "examples/nights/2026-01-09.json",
    (
        replace(
            HISTORIES,
            type=FILES.shown_as("FILE"),
            help="Give a night that was saved on the Clock page.",
        ),
    ),
    _night,
)
LEAGUE = Command(
    "Add saved nights up into standings.",
    "examples/nights",
    (
        replace(
            HISTORIES, type=FILES.shown_as("FILE..."), help="Give saved nights, or folders of them."
        ),
        *_SCORING,
    ),
    _league,
)
