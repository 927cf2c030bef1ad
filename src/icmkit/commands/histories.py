"""The options that give hand histories."""

from pathlib import Path

from icmkit.commands.options import Option, Options, OptionType
from icmkit.core.errors import InputError, quoted
from icmkit.readers.histories.files import File, files_in
from icmkit.readers.histories.reading import Hands
from icmkit.readers.sources import Upload, with_encoding


def sources(options: Options, name: str = "text") -> list[File | Upload]:
    """The files that an option holds.

    Only the terminal passes a `Path`. Text is always taken as a file's contents and never as its
    name, so a request cannot read the server's disk.
    """
    found: list[File | Upload] = []
    given = options.many(name)
    for number, source in enumerate(given, 1):
        if isinstance(source, str):
            source = Upload.of_text(f"text {number}" if given[1:] else "text", source)
        if isinstance(source, Path):
            found += files_in(source, field=name, encoding=options.encoding)
        elif isinstance(upload := with_encoding(source, options.encoding), Upload):
            found.append(upload)
        else:
            raise InputError(f"{name} holds {quoted(source)}. Give a file's contents.", field=name)
    return found


def read_history(options: Options, name: str = "text") -> Hands:
    context = options.context
    return Hands(files_in(sources(options, name), field=name), context.progress, context.budget)


FILES = OptionType("PATH...", sources, shape="histories")
HISTORIES = Option(
    "text",
    FILES,
    "Files",
    "Give files, folders or zips, or - for standard input.",
    required=True,
    is_passed=False,
)
