"""`blinds`."""

import re
from dataclasses import replace
from decimal import Decimal

from icmkit.commands.command import Command
from icmkit.commands.option_types import COUNT, FLAG, NUMBER, SOURCE
from icmkit.commands.options import Option, Options, OptionType
from icmkit.commands.standings import SHEET
from icmkit.core.errors import InputError
from icmkit.core.structure import LEVEL_MINUTES, Structure, as_minutes
from icmkit.director.blinds import blind_structure
from icmkit.readers.sources import naming_the_encoding
from icmkit.readers.structures import structure_from
from icmkit.render.answer import Answer

_FOR_A_DESIGN = ("entries", "stack", "hours", "smallest_chip", "chips")


def _blinds(options: Options) -> Answer[Structure]:
    level = options.get(_LEVEL)
    if not options.has("structure"):
        return Answer(blind_structure(**options.keywords()))
    unused = list(filter(options.has, _FOR_A_DESIGN))
    if options.flag("bb_ante"):
        unused.append("bb_ante")
    if unused:
        raise InputError(
            f"the structure is given, so {unused[0].replace('_', ' ')} has no use. Drop one.",
            field=unused[0],
        )
    reading = options.reading("structure")
    with naming_the_encoding(reading.notices):
        return Answer(structure_from(options.source(reading), reading, level))


def _hours(options: Options, name: str) -> Decimal | None:
    """A number, or hours and minutes like 3:30."""
    if found := re.fullmatch(r"(\d{1,3})[:h]([0-5]\d)", options.text(name) or ""):
        return int(found[1]) + Decimal(found[2]) / 60
    return options.amount(name)


def _minutes(options: Options, name: str) -> float:
    minutes = options.amount(name)
    return as_minutes(LEVEL_MINUTES if minutes is None else minutes, field=name)


def _chips(options: Options, name: str) -> tuple[Decimal, ...] | None:
    if not options.has(name):
        return None
    # In 25,100,500,1,000 only a comma before a zero is inside a number.
    chips = re.split(r"(?:,(?!0)|[\s;/])+", " ".join(options.texts(name)))
    return tuple(options.number(chip, name) for chip in chips if chip)


def _needed(option: Option) -> Option:
    return replace(option, required=True, unless="structure")


_LEVEL = Option(
    "level",
    OptionType("MINUTES", _minutes),
    "Minutes a level",
    f"The length of a level. Default: {LEVEL_MINUTES}.",
)
BLINDS = Command(
    "Design a blind structure.",
    "--entries 18 --stack 20000 --hours 4",
    (
        _needed(
            Option(
                "entries",
                COUNT,
                "Entries expected",
                "How many entries you expect, re-entries included.",
            )
        ),
        _needed(Option("stack", NUMBER, "Starting stack", "The starting stack.")),
        _needed(
            Option(
                "hours",
                OptionType("HOURS", _hours),
                "Hours",
                "How long it should last, breaks included.",
            )
        ),
        _LEVEL,
        Option(
            "smallest_chip", NUMBER, "Smallest chip", "Default: a usual chip that suits the stack."
        ),
        Option(
            "chips",
            OptionType("A,B,...", _chips, shape="many"),
            "Chips",
            "The values in your set, if it is not a usual one.",
        ),
        Option("bb_ante", FLAG, "Big-blind ante", "The big blind posts an ante of one big blind."),
        Option(
            "structure",
            SOURCE.shown_as("TEXT|FILE"),
            "Structure",
            "Show or convert this structure instead.",
            is_passed=False,
        ),
        SHEET,
    ),
    _blinds,
)
