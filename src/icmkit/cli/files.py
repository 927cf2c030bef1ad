"""Read the files that options name, and keep the answer from overwriting one of them."""

import glob
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from icmkit.cli import streams
from icmkit.commands.by_tournament import ById, by_tournament
from icmkit.commands.options import Option
from icmkit.core.errors import InputError, quoted
from icmkit.readers.sources import Upload, opened, upload_of


class InputFiles:
    """Reads a command's files. `output` is the file that the answer will go to, if any."""

    def __init__(self, output: Path | None) -> None:
        self._output = output if output and os.path.isfile(output) else None  # noqa: PTH113
        self._stdin: Upload | None = None  # Two options may name it, but it can be read only once.

    def read(self, options: Sequence[Option], given: Mapping[str, object]) -> dict[str, object]:
        """The options that were given, with each file's contents in place of its name."""
        values = {}
        for option in options:
            name, value = option.name, given[option.name]
            if value in (None, ()):
                continue
            if option.type.shape == "source":
                value = self._source(value, name)
            elif option.type.shape == "sources":
                by_id = by_tournament(value, name)
                value = ById({key: self._source(text, name) for key, text in by_id.items()})
            elif option.type.shape in ("history", "histories"):
                texts = value if isinstance(value, tuple) else [value]
                value = [file for text in texts for file in self._histories(str(text), name)]
            values[name] = value
        return values

    def _source(self, value: object, name: str) -> object:
        if value == "-":
            return self._standard_input(name)
        contents = opened(value, field=name)
        if contents is not value:
            self._protect(Path(str(value)).expanduser().stat())
        return contents

    def _standard_input(self, name: str) -> Upload:
        stdin = streams.require_open(sys.stdin, "input", name)
        with suppress(OSError):
            self._protect(os.fstat(stdin.fileno()))
        try:
            self._stdin = self._stdin or upload_of(stdin.buffer, "standard input", field=name)
        except OSError as error:
            raise InputError(
                f"cannot read standard input: {error.strerror}.", field=name, code="unreadable"
            ) from None
        return self._stdin

    def _histories(self, text: str, name: str) -> Sequence[object]:
        """Paths are passed on unread, because a history may be large and is read as a stream."""
        if text == "-" or "\n" in text:
            return [self._standard_input(name) if text == "-" else text]
        # A Windows shell leaves wildcards to the program.
        matches = [] if os.path.exists(text) else sorted(glob.glob(text))  # noqa: PTH110, PTH207
        paths = [Path(match) for match in matches or [text or "\0"]]
        for path in paths:
            if os.path.exists(path):  # noqa: PTH110
                self._protect(path.stat())
                self._protect_within(path if path.is_dir() else path.parent)
        return paths

    def _protect(self, file: os.stat_result) -> None:
        if self._output and os.path.samestat(file, self._output.stat()):
            raise self._refusal()

    def _protect_within(self, folder: Path) -> None:
        """An earlier answer in the folder may be replaced, but not the player's own records."""
        if self._output and self._output.resolve().is_relative_to(folder.resolve()):
            from icmkit.player.results.gathering import holds_records

            if holds_records(self._output):
                raise self._refusal()

    def _refusal(self) -> InputError:
        return InputError(f"{quoted(self._output)} is one of the inputs. Write to another file.")
