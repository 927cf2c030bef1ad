"""What programs can see of icmkit. `tests/released/` keeps it as the last release had it.

At a release, run this file to record it.
"""

import dataclasses
import inspect
import json
import shlex
from contextlib import chdir
from pathlib import Path

import click
from click.testing import CliRunner

import icmkit
from icmkit.cli import main

FOLDER = Path(__file__).parent / "released"
COMMANDS = (FOLDER / "commands.txt").read_text(encoding="utf-8").splitlines()
_MADE_BY_USERS = ("Table", "LookAhead", "Range", "Level")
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
    """The JSON without its warnings, which may change, and the CSV's header."""
    fields = json.loads(run(command, "--format", "json"))
    del fields["warnings"]
    fields.pop("notices", None)
    header = run(command, "--format", "csv").partition("\n")[0]
    return _start_of(fields) | {"csv": dict.fromkeys(header.split(","))}


def _described(thing):
    """A result's fields may come in any order, since only icmkit makes one."""
    found = {}
    is_made_by_users = not dataclasses.is_dataclass(thing) or thing.__name__ in _MADE_BY_USERS
    if callable(thing) and is_made_by_users:
        found["parameters"] = [
            [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
            for each in inspect.signature(thing).parameters.values()
        ]
    if isinstance(thing, type):
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        names = {*dir(thing), *(field.name for field in fields)}
        found["attributes"] = sorted(name for name in names if not name.startswith("_"))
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


if __name__ == "__main__":
    _write("library.json", library())
    _write("flags.json", flags())
    _write("answers.json", {command: answer(command) for command in COMMANDS})
