"""`blinds`."""

import re
from dataclasses import asdict, dataclass
from decimal import Decimal

from icmkit.commands.command import Command
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.standings import SHEET
from icmkit.core.errors import InputError
from icmkit.core.structure import LEVEL_MINUTES, Structure, as_minutes
from icmkit.director.blinds import blind_structure
from icmkit.readers.sources import naming_the_encoding
from icmkit.readers.structures import structure_from
from icmkit.render.answer import Answer

_FOR_A_DESIGN = ("entries", "stack", "hours", "smallest_chip", "chips")


@dataclass(frozen=True)
class _Design:
    """The arguments of `blind_structure`."""

    entries: int | None
    stack: Decimal | None
    hours: Decimal | None
    level: float
    smallest_chip: Decimal | None
    chips: tuple[Decimal, ...] | None
    bb_ante: bool


def _hours(options: Options) -> Decimal | None:
    """A number, or hours and minutes like 3:30."""
    if found := re.fullmatch(r"(\d{1,3})[:h]([0-5]\d)", options.text("hours") or ""):
        return int(found[1]) + Decimal(found[2]) / 60
    return options.amount("hours")


def _parse(options: Options) -> Structure | _Design:
    given = options.amount("level")
    level = as_minutes(LEVEL_MINUTES if given is None else given, field="level")
    bb_ante = options.flag("bb_ante")
    if not options.has("structure"):
        return _Design(
            options.count("entries"),
            options.amount("stack"),
            _hours(options),
            level,
            options.amount("smallest_chip"),
            _chips(options) if options.has("chips") else None,
            bb_ante,
        )
    if unused := next(filter(options.has, _FOR_A_DESIGN), "bb_ante" * bb_ante):
        raise InputError(
            f"the structure is given, so {unused.replace('_', ' ')} has no use. Drop one.",
            field=unused,
        )
    reading = options.reading("structure")
    with naming_the_encoding(reading.notices):
        return structure_from(options.source(reading), reading, level)


def _chips(options: Options) -> tuple[Decimal, ...]:
    # In 25,100,500,1,000 only a comma before a zero is inside a number.
    typed = re.split(r"(?:,(?!0)|[\s;/])+", " ".join(options.texts("chips")))
    return tuple(options.number(one, "chips") for one in typed if one)


def _blinds(given: Structure | _Design, context: Context) -> Answer[Structure]:
    return Answer(given if isinstance(given, Structure) else blind_structure(**asdict(given)))


def _needed(name: str, metavar: str, help: str) -> Option:
    return Option(name, metavar, help, required=True, unless="structure")


BLINDS = Command(
    "Design a blind structure.",
    "--entries 18 --stack 20000 --hours 4",
    (
        _needed("entries", "N", "How many entries you expect, re-entries included."),
        _needed("stack", "N", "The starting stack."),
        _needed("hours", "HOURS", "How long it should last, breaks included."),
        Option("level", "MINUTES", f"The length of a level. Default: {LEVEL_MINUTES}."),
        Option("smallest_chip", "N", "Default: a usual chip that suits the stack."),
        Option("chips", "A,B,...", "The values in your set, if it is not a usual one.", "many"),
        Option("bb_ante", "", "The big blind posts an ante of one big blind.", "flag"),
        Option("structure", "TEXT|FILE", "Show or convert this structure instead.", "source"),
        SHEET,
    ),
    _parse,
    _blinds,
)
