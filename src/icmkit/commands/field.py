"""The options that give the other tables."""

from typing import Any

from icmkit.commands.option_types import COUNT, NUMBER, SOURCE
from icmkit.commands.options import Option, Options, not_passed
from icmkit.readers.counts import read_counts
from icmkit.readers.reader import read_sheets

PLAYERS_LEFT = Option(
    "players_left",
    COUNT,
    "Players left, in all",
    "With the chips in play, makes up the other tables. It includes this table.",
)
CHIPS_IN_PLAY = Option(
    "chips_in_play", NUMBER, "Chips in play, in all", "All the chips, with this table's."
)
FIELD = not_passed(
    Option("field", SOURCE, "Other tables' stacks", "The stacks at the other tables."),
    PLAYERS_LEFT,
    CHIPS_IN_PLAY,
)


def read_field(options: Options) -> dict[str, Any]:
    """The keywords of `Table` that give the other tables."""
    field = None
    if options.has("field"):
        reading = options.reading("field")
        with options.showing_lines(reading):
            field, _ = read_counts(read_sheets(options.source(reading), reading), reading)
        options.context.budget.check(len(field), field="field")
    left = options.get(PLAYERS_LEFT)
    options.context.budget.check(left or 0, field="players_left")
    return {"field": field, "players_left": left, "chips_in_play": options.get(CHIPS_IN_PLAY)}
