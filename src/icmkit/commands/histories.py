"""The options that give hand histories."""

from pathlib import Path

from icmkit.commands.options import Option, Options
from icmkit.core.errors import InputError, quoted
from icmkit.readers.histories.files import File, files_in
from icmkit.readers.histories.reading import Hands
from icmkit.readers.sources import Upload, with_encoding

HISTORIES = Option(
    "text", "PATH...", "Give files, folders or zips, or - for standard input.", "histories", True
)


def sources(options: Options, name: str = "text") -> list[File | Upload]:
    """Only the terminal makes a `Path`. Text is always the contents, and never a file's name."""
    found: list[File | Upload] = []
    given = options.many(name)
    for number, one in enumerate(given, 1):
        if isinstance(one, str):
            one = Upload.of_text(f"text {number}" if given[1:] else "text", one)
        if isinstance(one, Path):
            found += files_in(one, field=name, encoding=options.encoding)
        elif isinstance(upload := with_encoding(one, options.encoding), Upload):
            found.append(upload)
        else:
            raise InputError(f"{name} holds {quoted(one)}. Give a file's contents.", field=name)
    return found


def read_history(options: Options, name: str = "text") -> Hands:
    context = options.context
    return Hands(files_in(sources(options, name), field=name), context.progress, context.budget)
