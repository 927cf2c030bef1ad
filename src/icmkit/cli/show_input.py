"""`--show-input`: each line of the input, beside what was made of it."""

import shutil
from collections.abc import Sequence

import click

from icmkit.cli.output import Destination
from icmkit.commands.options import Option
from icmkit.core.lines import Line
from icmkit.render import terminal
from icmkit.reports.lines import lines_report


def show_input_options(options: Sequence[Option]) -> list[click.Option]:
    flag = click.Option(["--show-input"], is_flag=True, help="Show what was made of each line.")
    return [flag] if any(option.type.shape in ("source", "sources") for option in options) else []


class ShownInput:
    """Collects how each source's lines were read, and prints that on leaving a `with` block.

    So the lines come before the answer, or before the error if the input is refused.
    """

    def __init__(self, wanted: bool, destination: Destination) -> None:
        self._wanted, self._destination = wanted, destination
        self._sources: list[tuple[str, Sequence[Line]]] = []

    def add(self, field: str, lines: Sequence[Line]) -> None:
        # The lines are worked out when first looked at, so `_wanted` is checked before them.
        if self._wanted and lines:
            self._sources.append((field, lines))

    def __enter__(self) -> None:
        pass

    def __exit__(self, error: object, *_: object) -> None:
        destination = self._destination
        # Standard output must stay pure JSON or CSV, and empty after a refusal.
        to_stderr = bool(error) or not destination.on_screen or destination.path is not None
        width = max(shutil.get_terminal_size().columns, terminal.NARROWEST)
        for field, lines in self._sources:
            report = lines_report(field, lines, everything=destination.everything)
            click.echo(terminal.plain(report, width=width), err=to_stderr)
