"""Read the files that options name. Only the terminal may name a file."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from icmkit import limits
from icmkit.commands.model import Option
from icmkit.errors import InputError, quoted
from icmkit.inputs.sources import Upload, check_size

_LOOKS_LIKE_A_FILE = re.compile(r".*\.[a-z]{3,4}|(?:\.{0,2}|~)/\D.*", re.IGNORECASE)


def gather(options: Sequence[Option], given: Mapping[str, object]) -> dict[str, object]:
    """The options that were given, with each file's contents in place of its name."""
    opened: dict[str, Upload | str] = {}  # standard input can serve two options, but is read once
    gathered = {}
    for option in options:
        value = given[option.name]
        if option.kind == "source" and isinstance(value, str):
            if value not in opened:
                opened[value] = open_source(value, option.name)
            value = opened[value]
        if value not in (None, ()):
            gathered[option.name] = value
    return gathered


def open_source(value: str, field: str) -> Upload | str:
    """The file or standard input that the text names, or else the text itself."""
    try:
        if value == "-":
            name, data = "standard input", sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        # Unlike Path.exists, this is calm about a list too long to be a file name.
        elif os.path.exists(value) or _LOOKS_LIKE_A_FILE.fullmatch(value):  # noqa: PTH110
            check_size(Path(value).stat().st_size, value, field=field)
            with Path(value).open("rb") as file:
                name, data = Path(value).name, file.read(limits.FILE_BYTES + 1)
        else:
            return value
    except OSError as error:
        raise InputError(f"cannot read {quoted(value)}: {error.strerror}.", field=field) from None
    check_size(len(data), name, field=field)
    return Upload(name, data)
