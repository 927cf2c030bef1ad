"""What programs can see of icmkit. `tests/released/` keeps it as the last release had it.

At a release, run this file to record all of it. `--text` records only the terminal's text, which
is no promise, after a change to it that was meant.
"""

import dataclasses
import inspect
import json
import shlex
import sys
from contextlib import chdir
from pathlib import Path

import click
from click.testing import CliRunner

import icmkit
from icmkit.cli import main

FOLDER = Path(__file__).parent / "released"
COMMANDS = (FOLDER / "commands.txt").read_text(encoding="utf-8").splitlines()
_ITEMS, _KEYS = 12, 40


def run(command, *more):
    with chdir(FOLDER.parent.parent):
        args = [*shlex.split(command), *more]
        result = CliRunner().invoke(main, args, env={"COLUMNS": "80"}, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def _start_of(value):
    """The first items of every list, and a spread of the 169 hands."""
    if isinstance(value, list):
        return [len(value), *map(_start_of, value[:_ITEMS])]
    if isinstance(value, dict):
        items = list(value.items())[:: 12 if len(value) > _KEYS else 1]
        return {key: _start_of(item) for key, item in items}
    return value


def answer(command):
    """The JSON with its warnings counted, since their words may change, and the CSV's header."""
    fields = json.loads(run(command, "--format", "json"))
    fields["warnings"] = len(fields["warnings"])
    header = run(command, "--format", "csv").partition("\n")[0]
    return _start_of(fields) | {"csv": dict.fromkeys(header.split(","))}


def _described(thing):
    found = {}
    if callable(thing):
        found["parameters"] = [
            [one.name, one.kind.name, None if one.default is one.empty else repr(one.default)]
            for one in inspect.signature(thing).parameters.values()
        ]
    if dataclasses.is_dataclass(thing):
        found["fields"] = [one.name for one in dataclasses.fields(thing)]
    if isinstance(thing, type):
        found["attributes"] = [name for name in dir(thing) if not name.startswith("_")]
    return found


def library():
    return {name: _described(getattr(icmkit, name)) for name in icmkit.__all__}


def flags():
    context = click.Context(main)
    return {
        name: [flag for one in main.get_command(context, name).params for flag in one.opts]
        for name in main.list_commands(context)
    }


def _write(name, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (FOLDER / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def texts():
    return "".join(f"$ {command}\n{run(command)}" for command in COMMANDS)


if __name__ == "__main__":
    (FOLDER / "text.txt").write_text(texts(), encoding="utf-8")
    if "--text" not in sys.argv:
        _write("library.json", library())
        _write("flags.json", flags())
        _write("answers.json", {command: answer(command) for command in COMMANDS})
