"""Cope with standard streams that are closed, are full or cannot encode all of Unicode."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from icmkit.core.errors import InputError


@contextmanager
def guarded() -> Iterator[None]:
    """Write piped text as UTF-8, and report a failed write as one line with no traceback."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe would be cp1252, which cannot encode table lines, bars or Cyrillic.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        yield
    except OSError as error:
        with suppress(OSError):
            print(f"Error: cannot write the answer: {error.strerror or error}.", file=sys.stderr)
        # Python flushes both once more as it exits, and would report the failure again.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(2)


def require_open(stream: TextIO | None, name: str, field: str | None = None) -> TextIO:
    if stream is None or stream.closed:
        raise InputError(
            f"standard {name} is closed. Open it, or use a file.", field=field, code="unreadable"
        )
    return stream
