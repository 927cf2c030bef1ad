"""What was made of each line of a paste or a file."""

from collections.abc import Sequence

from icmkit.core.lines import Line
from icmkit.core.money import show_chips
from icmkit.core.words import counted
from icmkit.reports.model import Column, DataTable, Report

_MOST_LINES = 200
_LEFT_OUT = {"total": "Total", "heading": "Heading", "note": "Left out", "unclear": "Unclear"}


def worth_showing(lines: Sequence[Line]) -> list[Line]:
    """The lines of a long text to show: its start, and those left out or in doubt that fit."""
    ordinary = (line.role in ("player", "prize") and not line.is_doubtful for line in lines)
    order = sorted(zip(ordinary, range(len(lines)), strict=True))
    return [lines[at] for at in sorted(at for _, at in order[:_MOST_LINES])]


def reading_of(line: Line) -> str:
    """Such as "Ann: 45,000", or "Left out: it is about the tournament"."""
    said = _LEFT_OUT.get(line.role)
    if said is None:
        amount = show_chips(line.amount or 0)
        label = f"Prize {line.label}".strip() if line.role == "prize" else line.label
        said = f"{label}: {amount}" if label else amount
    return f"{said}. It {line.remark}." if line.remark else said


def lines_report(field: str, lines: Sequence[Line], *, everything: bool) -> Report:
    shown = list(lines) if everything else worth_showing(lines)
    columns = [
        Column("line", "Line", "count", [line.number for line in shown]),
        Column("doubt", "", "text", ["?" if line.is_doubtful else "" for line in shown]),
        Column("text", "Text", "text", [line.text for line in shown]),
        Column("reading", "Read as", "text", list(map(reading_of, shown))),
    ]
    used = sum(line.role in ("player", "prize") for line in lines)
    doubtful = sum(line.is_doubtful for line in lines)
    table = DataTable("", columns, labels=3, whole=True)
    return Report(
        title=f"The {field}, as read",
        verdict=f"Counted {used:,} of {counted(len(lines), 'line')}"
        + (f", with {doubtful:,} in doubt." if doubtful else "."),
        facts=[],
        sections=[table],
        data=table,
        notes=[f"{counted(len(lines) - len(shown), 'more line')} are not shown."]
        if len(shown) < len(lines)
        else [],
    )
