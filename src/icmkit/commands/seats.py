"""`seats`."""

from dataclasses import replace

from icmkit.commands.command import Command
from icmkit.commands.option_types import COUNT, SOURCE
from icmkit.commands.options import Option, Options
from icmkit.director.seating import TABLE_SIZE, SeatDraw, draw_seats
from icmkit.readers.names import names_in
from icmkit.render.answer import Answer


def _seats(options: Options) -> Answer[SeatDraw]:
    # The names are read here, so that a request's text is never taken for the name of a file.
    reading = options.reading("names")
    names = names_in(options.source(reading), reading)
    options.context.budget.check(len(names), field="names")
    draw = draw_seats(names, **options.keywords())
    return Answer(replace(draw, notices=tuple(reading.notices)))


SEATS = Command(
    "Draw tables and seats for a list of names.",
    "--names Ann,Bo,Cy,Di,Eli,Fay,Gus --table-size 6 --seed 1",
    (
        Option(
            "names",
            SOURCE,
            "Names",
            "Give a file with a name on each line, or a list like Ann,Bo,Cy.",
            required=True,
            is_passed=False,
        ),
        Option("table_size", COUNT, "Table size", f"Seats at a table. Default: {TABLE_SIZE}."),
        Option("seed", COUNT, "Seed", "Repeat the draw that had this seed."),
    ),
    _seats,
)
