"""The `icmkit` command."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

import icmkit
from icmkit.cli import streams
from icmkit.cli.files import InputFiles
from icmkit.cli.interrupts import stoppable
from icmkit.cli.output import Destination, output_options
from icmkit.cli.progress import progress_bar
from icmkit.cli.show_input import ShownInput, show_input_options
from icmkit.commands import COMMANDS, load
from icmkit.commands.command import Command
from icmkit.commands.options import Context, Option
from icmkit.core.errors import InputError, printable
from icmkit.core.option_names import as_flag, spell
from icmkit.icm.engine import one_off


class _Refusal(click.ClickException):
    exit_code = 2


@contextmanager
def _running() -> Iterator[None]:
    """Let Ctrl-C unwind the command so that it cleans up, and show bad input as one message."""
    flags = {flag for one in click.get_current_context().command.params for flag in one.opts}

    def spelling(field: str, value: str | None) -> str | None:
        return as_flag(field, value) if as_flag(field, None) in flags else None

    if signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    except InputError as error:
        raise _Refusal(printable(spell(error.template, spelling))) from None


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Of an option that is given twice, Click would silently keep the last value.
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for flag in given:
            if isinstance(flag, click.Option) and not flag.multiple and given.count(flag) > 1:
                raise _Refusal(f"{flag.opts[0]} is given twice. Give it once.")
        return super().parse_args(ctx, args)


def _parameter(option: Option) -> click.Parameter:
    if option.is_argument:
        return click.Argument([option.name], nargs=-1, metavar=option.metavar)
    kind: dict[str, Any] = {"is_flag": True} if option.type.shape == "flag" else {}
    if option.bare:
        # With these two settings, Click lets the option be given without its value.
        kind = {"is_flag": False, "flag_value": option.bare}
    return click.Option(
        [*(as_flag(name, None) for name in (option.name, option.alias) if name), option.name],
        metavar=option.metavar or None,
        help=option.help,
        multiple=option.type.shape in ("many", "sources"),
        **kind,
    )


def _build(name: str, command: Command) -> click.Command:
    def run(form: str | None, output: str | None, everything: bool, **given: Any) -> None:
        # `one_off` avoids loading compiled code for a single small calculation. A review makes
        # many, and must get the same digits in this process as in its workers.
        with stoppable(), _running(), nullcontext() if name == "review" else one_off():
            destination = Destination.choose(form, output, everything, command.documents)
            shown_input = ShownInput(given.pop("show_input", False), destination)
            values = InputFiles(destination.path).read(command.options, given)
            with shown_input, progress_bar() as progress:
                on_screen = destination.on_screen
                in_full = on_screen and destination.everything
                context = Context(
                    on_screen, in_full, progress, show_input=shown_input.add, cache=True
                )
                answer = command.answer(values, context)
                report = destination.prepare(answer)
            destination.show(answer, report)

    return _Command(
        name,
        callback=run,
        params=[
            *map(_parameter, command.options),
            *output_options(command.documents),
            *show_input_options(command.options),
        ],
        help="\n\n".join(
            [command.summary, *(option.help for option in command.options if option.is_argument)]
        ),
        short_help=command.summary,
        epilog=f"\b\nExample:\n  icmkit {name} {command.example}",
    )


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # On Windows, Click would expand $name and wildcards in every argument, names included.
        kwargs["windows_expand_args"] = False
        with streams.guarded():
            return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return _build(cmd_name, load(cmd_name))
        return self.commands.get(cmd_name)


@click.group(
    "icmkit",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="\b\nExample:\n  icmkit deal --stacks 5000,3000,2000 --prizes 500,300,200",
)
@click.version_option(icmkit.__version__, prog_name="icmkit")
def main() -> None:
    """What tournament poker chips are worth in money, by the Independent Chip Model."""


@main.command(cls=_Command, epilog="\b\nExample:\n  icmkit serve --lan")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="Default: 8000. 0 takes any free port.",
)
@click.option("--lan", is_flag=True, help="Open it to the room's network, and print a QR code.")
@click.option(
    "--address",
    metavar="IP",
    help="With --lan, this machine's address on the room's network, if it has several.",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The database of shared nights. Default: nights.sqlite in your data folder.",
)
@click.option("--no-cache", is_flag=True, help="Neither read nor write solutions on disk.")
def serve(port: int, lan: bool, address: str | None, data: Path | None, no_cache: bool) -> None:
    """Start the web page and the JSON API."""
    from icmkit.server.start import run

    with _running():
        streams.require_open(sys.stdout, "output")
        run(port, lan=lan, address=address, data=data, cache=not no_cache, say=click.echo)
