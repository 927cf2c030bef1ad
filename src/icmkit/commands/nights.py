"""`night` and `league`."""

from dataclasses import replace

from icmkit.commands.command import Command
from icmkit.commands.histories import FILES, HISTORIES
from icmkit.commands.options import Options
from icmkit.core.errors import InputError
from icmkit.director.nights.night import Night, read_night
from icmkit.director.nights.standings import League, league
from icmkit.readers.histories.files import files_in
from icmkit.render.answer import Answer


def _night(options: Options) -> Answer[Night]:
    given = options.get(HISTORIES)
    if len(given) != 1:
        raise InputError(f"got {len(given):,} files. Give one saved night.", field="text")
    (file,) = files_in(given, field="text")
    return Answer(read_night(file.upload("text")))


def _league(options: Options) -> Answer[League]:
    return Answer(league(options.get(HISTORIES)))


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
    ),
    _league,
)
