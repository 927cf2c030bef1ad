"""A command: its options, and the function that answers them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from icmkit.commands.option_types import ENCODING
from icmkit.commands.options import Context, Option, Options
from icmkit.core.errors import InputError
from icmkit.render.answer import Answer


@dataclass(frozen=True)
class Command:
    """`run` reads the table or the files, and calls the library with `options.keywords()`.

    So a new keyword of the library function needs only its `Option` here. A command that takes
    files gets the `encoding` option without declaring it.
    """

    summary: str
    example: str
    options: Sequence[Option]
    run: Callable[[Options], Answer[Any]]
    documents: Sequence[str] = ()  # Further forms of the answer, for --format.
    is_slow: bool = False  # The server always gives it to a worker process.

    def __post_init__(self) -> None:
        if any(option.takes_files for option in self.options) and ENCODING not in self.options:
            object.__setattr__(self, "options", (*self.options, ENCODING))

    @property
    def request_options(self) -> list[Option]:
        """The options that a request to the server may give."""
        return [option for option in self.options if not option.terminal_only]

    def answer(self, values: Mapping[str, object], context: Context) -> Answer[Any]:
        options = Options(values, context, self.options)
        options.get(ENCODING)  # An unknown encoding is refused even when no file is given.
        given = {option.name for option in self.options if options.has(option.name)}
        for option in self.options:
            if option.required and not given & {option.name, option.unless}:
                raise missing(option)
        return replace(self.run(options), doubts=options.notices)


def missing(option: Option) -> InputError:
    return InputError(f"{option.name} is missing. {option.help}", field=option.name, code="missing")
