"""Messages name an option by its field, and each front end spells that its own way.

So one message asks for `--pool` in a terminal, `pool=` in Python and "Prize pool" on the page.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

# A spelling takes a field and perhaps a value, and returns one front end's words for them. It
# returns None if that front end has no such option.
Spelling: TypeAlias = Callable[[str, str | None], str | None]

# An option is marked in a message with private-use characters. A user's text cannot pass for such a
# mark, because `errors.printable` spells those characters out.
_OPTION = re.compile("\ue000(\\w+)(?:=([^\ue001]*))?\ue001")
_OPTIONAL = re.compile("\ue002([^\ue003]*)\ue003")
# These say where a command's answer goes, so only the terminal has them.
OUTPUT_OPTIONS = ("all", "format", "output")


def option(field: str, value: object = None) -> str:
    """An option, to put in a message."""
    return f"\ue000{field}{'' if value is None else f'={value}'}\ue001"


def if_offered(advice: str) -> str:
    """Mark words to be left out by any front end that lacks an option that they name."""
    return f"\ue002{advice}\ue003"


def spell(message: str, spelling: Spelling) -> str:
    def offered(advice: re.Match[str]) -> str:
        named = _OPTION.finditer(advice[1])
        return advice[1] if all(spelling(found[1], found[2]) for found in named) else ""

    def words(named: re.Match[str]) -> str:
        plain = " ".join(filter(None, [named[1].replace("_", " "), named[2]]))
        return spelling(named[1], named[2]) or plain

    return message if message.isascii() else _OPTION.sub(words, _OPTIONAL.sub(offered, message))


def as_flag(field: str, value: str | None) -> str:
    flag = f"--{field.replace('_', '-')}"
    if value is None:
        return flag
    return f"{flag} {value}" if re.fullmatch(r"[\w,]+", value) else f'{flag} "{value}"'


def as_keyword(field: str, value: str | None) -> str | None:
    if field in OUTPUT_OPTIONS:
        return None
    return f"{field}=" if value is None else f"{field}={_literal(value)}"


def as_json_key(field: str, value: str | None) -> str | None:
    if field in OUTPUT_OPTIONS:
        return None
    return f'"{field}"' if value is None else f'"{field}": {_literal(value)}'


def _literal(value: str) -> str:
    return value if value.isdecimal() else f'"{value}"'
