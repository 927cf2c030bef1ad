"""`hands`."""

from icmkit.commands.command import Command
from icmkit.commands.histories import HISTORIES, read_history
from icmkit.commands.options import Options
from icmkit.readers.histories.reading import Hands, refuse_if_empty
from icmkit.render.answer import Answer


def _hands(options: Options) -> Answer[Hands]:
    """The hands stream into whichever form is asked for, so only the first is read here."""
    hands = read_history(options)
    if next(iter(hands), None) is None:
        refuse_if_empty(hands, "text")
    return Answer(hands, {"everything": options.context.everything})


HANDS = Command(
    "Read hand histories, and check each hand's chips.",
    "examples/sit-and-go",
    (HISTORIES,),
    _hands,
    is_slow=True,
)
