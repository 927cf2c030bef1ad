"""A command: from options to typed inputs, and from those to an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from icmkit.commands.options import ENCODING, Context, Option, Options
from icmkit.core.errors import InputError
from icmkit.readers.sources import as_encoding
from icmkit.render.answer import Answer

Inputs = TypeVar("Inputs")
# A request never names an address or a number of workers.
TERMINAL_ONLY = ("workers", "scheduler")


@dataclass(frozen=True)
class Command(Generic[Inputs]):
    summary: str
    example: str
    options: Sequence[Option]
    parse: Callable[[Options], Inputs]
    run: Callable[[Inputs, Context], Answer[Any]]
    documents: Sequence[str] = ()  # further forms of the answer, for --format

    def __post_init__(self) -> None:
        if any(option.takes_files for option in self.options) and ENCODING not in self.options:
            object.__setattr__(self, "options", (*self.options, ENCODING))

    def answer(self, values: Mapping[str, object], context: Context) -> Answer[Any]:
        options = Options(values, context, self.options)
        as_encoding(options.text(ENCODING.name))  # A wrong name is refused even with no file.
        given = {option.name for option in self.options if options.has(option.name)}
        for option in self.options:
            if option.required and not given & {option.name, option.unless}:
                raise missing(option)
        return replace(self.run(self.parse(options), context), doubts=options.notices)


def missing(option: Option) -> InputError:
    return InputError(f"{option.name} is missing. {option.help}", field=option.name)
