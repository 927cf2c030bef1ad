"""Read the files that options name. Only the terminal may name a file."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from icmkit import limits
from icmkit.commands.model import Option, by_tournament
from icmkit.errors import InputError, quoted
from icmkit.inputs.sources import Upload, check_size

_LOOKS_LIKE_A_FILE = re.compile(r".*\.[a-z]{3,4}|(?:\.{0,2}|~)/\D.*", re.IGNORECASE)


def gather(options: Sequence[Option], given: Mapping[str, object]) -> dict[str, object]:
    """The options that were given, with each file's contents in place of its name."""
    opened: dict[str, Upload | str] = {}  # standard input can serve two options, but is read once

    def source(value: object, name: str) -> object:
        if isinstance(value, str) and value not in opened:
            opened[value] = open_source(value, name)
        return opened[value] if isinstance(value, str) else value

    def history(value: str, name: str) -> object:
        """A path is kept as one: a history is read as a stream."""
        return (
            source(value, name) if value == "-" else value if "\n" in value else Path(value or "\0")
        )

    gathered = {}
    for option in options:
        name, value = option.name, given[option.name]
        if value in (None, ()):
            continue
        if option.kind == "source":
            value = source(value, name)
        elif option.kind == "sources":
            value = {key: source(one, name) for key, one in by_tournament(value, name).items()}
        elif option.kind in ("history", "histories"):
            value = [
                history(str(one), name) for one in (value if isinstance(value, tuple) else [value])
            ]
        gathered[name] = value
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
