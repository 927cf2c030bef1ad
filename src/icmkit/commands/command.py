"""A command: from options to typed inputs, and from those to an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from icmkit.commands.options import Context, Option, Options
from icmkit.errors import InputError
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

    def inputs(self, values: Mapping[str, object], context: Context) -> Inputs:
        options = Options(values, context, self.options)
        for option in self.options:
            is_excused = any(
                one.name == option.unless and options.has(one.name) for one in self.options
            )
            if option.required and not (options.has(option.name) or is_excused):
                raise missing(option)
        return self.parse(options)

    def answer(self, values: Mapping[str, object], context: Context) -> Answer[Any]:
        return self.run(self.inputs(values, context), context)


def missing(option: Option) -> InputError:
    return InputError(f"{option.name} is missing. {option.help}", field=option.name)
