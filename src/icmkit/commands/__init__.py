"""Each command: its typed options, and its call to the library.

The terminal and the web server are both thin shells around these.
"""

from importlib import import_module

from icmkit.commands.command import Command

# Command -> module. A module loads only when its command is used.
COMMANDS = {
    "equity": "equity",
    "finish": "equity",
    "deal": "deals",
    "save": "deals",
    "payouts": "payouts",
    "blinds": "blinds",
    "seats": "seats",
    "night": "nights",
    "league": "nights",
    "call": "decisions",
    "bubble": "decisions",
    "odds": "decisions",
    "pushfold": "pushfold",
    "preflop": "preflop",
    "hands": "hands",
    "review": "review",
    "results": "results",
    "entry": "entry",
    "variance": "variance",
}


def load(name: str) -> Command:
    command: Command = getattr(import_module(f"{__name__}.{COMMANDS[name]}"), name.upper())
    return command
