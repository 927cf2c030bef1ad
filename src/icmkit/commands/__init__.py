"""Each command once: its options, their typed form, and its one call to the library.

The terminal and the web server are both thin shells around these.
"""

from importlib import import_module
from typing import Any

from icmkit.commands.command import Command

# Command -> module. A module loads only when its command is used.
COMMANDS = {
    "equity": "equity",
    "finish": "equity",
    "deal": "deals",
    "save": "deals",
    "payouts": "payouts",
    "blinds": "blinds",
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
}


def load(name: str) -> Command[Any]:
    command: Command[Any] = getattr(import_module(f"{__name__}.{COMMANDS[name]}"), name.upper())
    return command
