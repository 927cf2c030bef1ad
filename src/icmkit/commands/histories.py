"""The options that give hand histories."""

from pathlib import Path

from icmkit.commands.options import Option, Options
from icmkit.errors import InputError, quoted
from icmkit.history.files import File, files_in
from icmkit.history.reading import Hands
from icmkit.inputs.sources import Upload

HISTORIES = Option(
    "text", "PATH...", "Give files, folders or zips, or - for standard input.", "histories", True
)


def paths_and_uploads(options: Options, name: str = "text") -> list[Path | Upload]:
    """Only the terminal makes a `Path`. Text is always the contents, and never a file's name."""
    found: list[Path | Upload] = []
    given = options.many(name)
    for number, one in enumerate(given, 1):
        if isinstance(one, str):
            one = Upload.of_text(f"text {number}" if given[1:] else "text", one)
        if not isinstance(one, Path | Upload):
            raise InputError(f"{name} holds {quoted(one)}. Give a file's contents.", field=name)
        found.append(one)
    return found


def sources(options: Options, name: str = "text") -> list[File]:
    return files_in(paths_and_uploads(options, name), field=name, encoding=options.encoding)


def read_history(options: Options, name: str = "text") -> Hands:
    context = options.context
    return Hands(sources(options, name), context.progress, context.budget)
