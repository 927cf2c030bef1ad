"""Write the manual's lists of options, JSON fields and notice codes from the code.

A page marks each generated part with `<!-- generated: NAME -->` and `<!-- end -->`. The words
around those parts are written by hand. Run this file to bring the parts up to date.
"""

import json
import re
import shlex
from collections import Counter, defaultdict
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import click
from click.testing import CliRunner

from icmkit.cli import main
from icmkit.commands import COMMANDS, load
from icmkit.core.notice_codes import CODES_BY_TOPIC

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "docs" / name for name in ("options.md", "json.md", "notices.md")]
_PART = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)

# An option that this many commands declare alike is described once, and not under each of them.
_SHARED_BY = 4

_THREE = "--stacks 5000,3000,2000 --prizes 500,300,200 --names A,B,C --currency GBP"
_AHEAD = "--blinds 200/400 --look-ahead 1 --next-blinds 300/600"
_TWO = "--stacks 10,10 --prizes 65,35 --blinds 0.5/1 --currency GBP"
_MIXED = "examples/sit-and-go examples/results.csv"

# The JSON's fields are collected from these runs. Between them, the runs for one answer should
# fill every list and every object that it can have.
JSON_EXAMPLES = {
    "equity": [f"equity {_THREE} --explain A --skill A=10% {_AHEAD}"],
    "finish": [f"finish {_THREE} --skill A=10%"],
    "deal": [f"deal {_THREE} --lock A=380 --save 210 --tip 3% --skill A=10% {_AHEAD}"],
    "save": [f"save {_THREE} --amount 210"],
    "payouts": ["payouts --buy-in 20+2 --entries 9 --guarantee 200 --currency GBP"],
    "payout chart": ["payouts --buy-in 20 --entries 8-9 --currency GBP"],
    "blinds": ["blinds --entries 18 --stack 20000 --hours 4"],
    "seats": ["seats --names Ann,Bo,Cy --seed 1"],
    "night": ["night examples/nights/2026-01-16.json"],
    "league": ["league examples/nights"],
    "call": [
        f"call {_THREE} --hero A --against B --range AA --board Kd7h2h3c4c --pot 400",
        f"call {_THREE} --hero C --against A --range AA --hand KK {_AHEAD}",
    ],
    "bubble": [f"bubble {_THREE} {_AHEAD} --mystery 2x50"],
    "odds": ["odds AhKh QQ --board Ks7h2d"],
    "pushfold": [f"pushfold {_TWO} --no-cache"],
    "pushfold chart": ["pushfold --depths 6-7 --seats 2 --no-cache"],
    "preflop": [f"preflop {_TWO} --all-in-only --fix A=none --line A --no-cache"],
    "hands": [f"hands {_MIXED}"],
    "review": [f"review {_MIXED} --max-big-blinds 2.5 --workers 1"],
    "results": ["results examples/results.csv"],
    "entry": [f"entry {_THREE} --chips 1000 --cost 100"],
    "variance": ["variance --from-results examples/results.csv --sell 50% --bankroll 500"],
}
# These objects have a key for each hand or percent, so their keys are data and not field names.
_BY_HAND = {"frequency", "gain", "combo_gain", "deepest", "gaps", "percentiles"}
# The page describes these once: every answer has notices, and the others repeat the answer.
_DESCRIBED_ONCE = {"notices", "warnings", "by_icm", "backer"}


class OptionRow(NamedTuple):
    flags: tuple[str, ...]
    value: str
    label: str
    meaning: str


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines])


def options() -> str:
    """Each command with its own options, and then the options that many commands share."""
    rows = {name: _option_rows(name) for name in [*COMMANDS, *main.commands]}
    uses = Counter(row for command_rows in rows.values() for row in command_rows)
    shared = [row for row in uses if uses[row] >= _SHARED_BY]
    parts = []
    for name, command_rows in rows.items():
        command = _terminal_command(name)
        example = command.epilog.splitlines()[-1].strip()
        parts += [f"## {name}", command.help.splitlines()[0], f"```sh\n{example}\n```"]
        if own := [row for row in command_rows if row not in shared]:
            parts.append(_option_table(own))
        if flags := ", ".join(f"`{row.flags[0]}`" for row in command_rows if row in shared):
            parts.append(f"It takes these [shared options](#shared-options): {flags}.")
    return "\n\n".join([*parts, "## Shared options", _option_table(shared)])


def _terminal_command(name: str) -> click.Command:
    return main.get_command(click.Context(main), name)


def _option_rows(name: str) -> list[OptionRow]:
    """A row for each declared option, and for those that the terminal adds, such as --format."""
    declared = {option.name: option for option in load(name).options} if name in COMMANDS else {}
    rows = []
    for parameter in _terminal_command(name).params:
        option = declared.get(parameter.name)
        label = option.label if option and not option.terminal_only else ""
        if isinstance(parameter, click.Argument):
            rows.append(OptionRow((parameter.metavar,), "", label, option.help))
            continue
        value = parameter.metavar or "|".join(getattr(parameter.type, "choices", ()))
        rows.append(OptionRow(tuple(parameter.opts), value, label, parameter.help))
    return rows


def _option_table(rows: list[OptionRow]) -> str:
    cells = [
        [f"`{', '.join(row.flags)} {row.value}".rstrip() + "`", row.label, row.meaning]
        for row in rows
    ]
    return table(["Option", "Label", "Meaning"], cells)


def notices() -> str:
    parts = []
    for topic, codes in CODES_BY_TOPIC.items():
        rows = [[f"`{code}`", meaning] for code, meaning in codes.items()]
        parts += [f"## {topic}", table(["Code", "Meaning"], rows)]
    return "\n\n".join(parts)


def json_fields(answer: str) -> str:
    """A row for each object in an answer, with the fields that the examples really gave."""
    fields = defaultdict(dict)
    for example in JSON_EXAMPLES[answer]:
        with chdir(ROOT):
            result = CliRunner().invoke(main, [*shlex.split(example), "--format", "json"])
        if result.exit_code:
            raise RuntimeError(f"icmkit {example} failed: {result.output}") from result.exception
        _collect(json.loads(result.stdout), "", fields)
    rows = [
        [f"`{path}`" if path else "The answer", ", ".join(f"`{name}`" for name in names.values())]
        for path, names in fields.items()
    ]
    return table(["In", "Fields"], rows)


def _collect(record: dict, path: str, fields: dict[str, dict[str, str]]) -> None:
    """Add the record's fields to `fields[path]`, and do the same for the records inside it."""
    names = fields[path]
    for key, value in record.items():
        if key in _DESCRIBED_ONCE:
            continue
        if isinstance(value, dict) and key in _BY_HAND:
            names[key] = key + "{}"
            continue
        name = f"{key}[]" if isinstance(value, list) else key
        # A field that is null in one example may show what it holds in another.
        if value is not None or key not in names:
            names[key] = name
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                _collect(item, f"{path}.{name}" if path else name, fields)


def _generated(name: str) -> str:
    if name.startswith("json "):
        return json_fields(name.removeprefix("json "))
    return {"options": options, "notices": notices}[name]()


def updated(text: str) -> str:
    """A page's text, with each generated part written afresh."""
    return _PART.sub(lambda part: f"{part[1]}\n{_generated(part[2])}\n\n{part[3]}", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(updated(page.read_text(encoding="utf-8")), encoding="utf-8")
