"""`night` and `league`."""

from collections.abc import Sequence
from dataclasses import replace

from icmkit.commands.command import Command
from icmkit.commands.histories import HISTORIES, sources
from icmkit.commands.options import Context
from icmkit.core.errors import InputError
from icmkit.director.nights.night import Night, read_night
from icmkit.director.nights.standings import League, league
from icmkit.readers.histories.files import File, files_in
from icmkit.readers.sources import Upload
from icmkit.render.answer import Answer


def _night(given: Sequence[File | Upload], context: Context) -> Answer[Night]:
    if len(given) != 1:
        raise InputError(f"got {len(given):,} files. Give one saved night.", field="text")
    (file,) = files_in(given, field="text")
    return Answer(read_night(file.upload("text")))


def _league(given: Sequence[File | Upload], context: Context) -> Answer[League]:
    return Answer(league(given))


NIGHT = Command(
    "List a saved night's places and amounts.",
    "examples/nights/2026-01-09.json",
    (replace(HISTORIES, metavar="FILE", help="Give a night that was saved on the Clock page."),),
    sources,
    _night,
)
LEAGUE = Command(
    "Add saved nights up into standings.",
    "examples/nights",
    (replace(HISTORIES, metavar="FILE...", help="Give saved nights, or folders of them."),),
    sources,
    _league,
)
