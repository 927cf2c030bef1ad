"""`hands`."""

from icmkit.commands.command import Command
from icmkit.commands.histories import HISTORIES, read_history
from icmkit.commands.options import Context
from icmkit.readers.histories.reading import Hands, refuse_if_empty
from icmkit.render.answer import Answer


def _hands(hands: Hands, context: Context) -> Answer[Hands]:
    """The hands stream into whichever form is asked for, so only the first is read here."""
    if next(iter(hands), None) is None:
        refuse_if_empty(hands, "text")
    return Answer(hands, {"everything": context.everything})


HANDS = Command(
    "Read hand histories, and check each hand's chips.",
    "examples/sit-and-go",
    (HISTORIES,),
    read_history,
    _hands,
)
