"""The options that give the other tables."""

from typing import Any

from icmkit.commands.options import Option, Options
from icmkit.readers.counts import read_counts
from icmkit.readers.reader import read_sheets

FIELD = (
    Option("field", "LIST|FILE", "The stacks at the other tables.", "source"),
    Option("players_left", "N", "Or make those up from this, which includes this table,"),
    Option("chips_in_play", "N", "and from this, which does too."),
)


def read_field(options: Options) -> dict[str, Any]:
    """The keywords of `Table` that give the other tables."""
    field = None
    if options.has("field"):
        reading = options.reading("field")
        with options.shown(reading):
            field, _ = read_counts(read_sheets(options.source(reading), reading), reading)
        options.context.budget.check(len(field), field="field")
    left = options.count("players_left")
    options.context.budget.check(left or 0, field="players_left")
    return {"field": field, "players_left": left, "chips_in_play": options.amount("chips_in_play")}
