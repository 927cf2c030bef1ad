"""The terminal examples in the README and docs. Run this file to rewrite their output."""

import re
import shlex
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from icmkit.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"(?<=```console\n)\$ icmkit ((?:.*\\\n)*.*)\n((?:(?!```).*\n)*)")


def output_of(command, expected):
    """What the command prints. An example that ends in "..." shows only its first lines."""
    with chdir(ROOT):
        args = shlex.split(command.replace("\\\n", " "))
        result = CliRunner().invoke(main, args, env={"COLUMNS": "80"}, catch_exceptions=False)
    lines = [line.rstrip() for line in result.output.splitlines()]
    if expected.endswith("...\n"):
        lines = [*lines[: expected.count("\n") - 1], "..."]
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        text = EXAMPLE.sub(lambda found: f"$ icmkit {found[1]}\n{output_of(*found.groups())}", text)
        page.write_text(text, encoding="utf-8")
