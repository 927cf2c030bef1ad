"""Where an answer goes, and in which form."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Self

import click

from icmkit.cli import streams
from icmkit.cli.interrupts import cleaning_up
from icmkit.core.errors import InputError, printable, quoted
from icmkit.core.option_names import as_flag
from icmkit.render import terminal
from icmkit.render.answer import Answer
from icmkit.reports.model import Report


def output_options(documents: Sequence[str]) -> list[click.Option]:
    return [
        click.Option(
            ["--format", "form"],
            type=click.Choice(["table", "json", "csv", *documents]),
            help="Default: table, or what the output file's ending says.",
        ),
        click.Option(["--output"], metavar="FILE", help=f"Write a {_endings(documents)} file."),
        click.Option(["--all", "everything"], is_flag=True, help="Show every row of a long table."),
    ]


_ENDINGS = {".csv": "csv", ".json": "json", ".xlsx": "xlsx", ".txt": "table"}
_FILE_TYPES = {"hrc": "json"}  # for a form whose files have the ending of another


def _endings(documents: Sequence[str]) -> str:
    return ".csv, .json, .xlsx" + (", .txt or .html" if "html" in documents else " or .txt")


@dataclass(frozen=True)
class Destination:
    form: str
    path: Path | None
    everything: bool

    @classmethod
    def choose(
        cls, form: str | None, output: str | None, everything: bool, documents: Sequence[str] = ()
    ) -> Self:
        """Check --format and --output. This runs before the work, so a mistake shows at once."""
        if output in (None, "-"):
            streams.require_open(sys.stdout, "output")
            return cls(form or "table", None, everything)
        path = Path(output or "")
        sheets = {".html": "html", ".htm": "html"} if "html" in documents else {}
        implied = (_ENDINGS | sheets).get(path.suffix.lower())
        if form and implied not in (_FILE_TYPES.get(form, form), None, "table"):
            raise InputError(f"{quoted(output)} does not match --format {form}. Change one.")
        if not (form := form or implied):
            raise InputError(
                f"cannot tell what to write to {quoted(output)}. "
                f"End it in {_endings(documents)}, or add --format.",
                code="ambiguous",
            )
        return cls(form, path, True)

    @property
    def on_screen(self) -> bool:
        return self.form == "table"

    def prepare(self, answer: Answer[Any]) -> Report | None:
        """Do the slow part while the progress bar is up: write any file, and build any report."""
        if self.path is not None:
            with _replacing(self.path) as file:
                answer.write(self.form, file, as_flag, for_excel=True)
        return answer.report(as_flag) if self.path or self.on_screen else None

    def show(self, answer: Answer[Any], report: Report | None) -> None:
        if report is None:
            answer.write(self.form, sys.stdout.buffer, as_flag)
            sys.stdout.flush()
        elif self.path is None:
            lines = terminal.render(
                report,
                width=max(shutil.get_terminal_size().columns, terminal.NARROWEST),
                everything=self.everything,
                for_more="For every row add --all or --format csv.",
            )
            click.echo("\n".join(lines), color=False if os.environ.get("NO_COLOR") else None)
        if self.form == "html":
            warnings = answer.signed(as_flag)[1]
        else:
            warnings = answer.warnings(as_flag, report if self.on_screen else None)
        for warning in warnings:
            click.echo(f"Warning: {printable(warning)}", err=True)
        if report and self.path:
            # The file may hold only figures, so say what was read for the user to check.
            facts = "; ".join(f"{label}: {value}" for label, value in report.facts)
            click.echo(printable(f"Wrote {self.path}. {facts}"), err=True)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """Write to a temporary file and then rename it, so that a failure leaves the old one whole."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        scratch = target.with_name(f".icmkit-{os.urandom(6).hex()}.part")
        with cleaning_up(lambda: scratch.unlink(missing_ok=True)):
            with scratch.open("xb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {quoted(path)}: {error.strerror}.") from None
