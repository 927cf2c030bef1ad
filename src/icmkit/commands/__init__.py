"""Each command once: its options, and the way from a request to an answer.

The terminal and the web server are both thin shells around these.
"""

from importlib import import_module

from icmkit.commands.model import Command

# Command -> module. A module loads only when its command is used.
COMMANDS = {
    "equity": "equity",
    "finish": "equity",
    "deal": "deals",
    "save": "deals",
    "payouts": "payouts",
    "call": "decisions",
    "bubble": "decisions",
    "odds": "decisions",
    "pushfold": "pushfold",
    "hands": "hands",
    "review": "review",
    "results": "results",
}


def load(name: str) -> Command:
    command: Command = getattr(import_module(f"{__name__}.{COMMANDS[name]}"), name.upper())
    return command
