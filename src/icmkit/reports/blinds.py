"""The report of a blind structure."""

from collections.abc import Sequence
from itertools import accumulate

from icmkit.core.money import show_chips
from icmkit.core.structure import OVERTIME, Level, Structure, show_time
from icmkit.core.words import counted
from icmkit.director.blinds import END_BIG_BLINDS
from icmkit.reports.model import Column, DataTable, Report, bar_chart, table_of
from icmkit.reports.rows import fields_of


def report(structure: Structure) -> Report:
    plan, planned = structure.inputs, len(structure.levels)
    rows = [*structure.levels, *structure.overtime]
    counts = accumulate(int(not level.is_break) for level in rows)
    numbers = ["" if level.is_break else str(n) for level, n in zip(rows, counts, strict=True)]
    starts = list(accumulate((level.minutes for level in rows), initial=0.0))
    playing = [level for level in structure.levels if not level.is_break]
    breaks = planned - len(playing)
    with_breaks = f" and {counted(breaks, 'break')}" if breaks else ""
    facts, notes = [], []
    if plan:
        facts = [
            ("Entries", f"{plan.entries:,}"),
            ("Stack", f"{plan.stack:,}"),
            ("Chips in play", f"{plan.entries * plan.stack:,}"),
            ("Smallest chip", f"{plan.smallest_chip:,}"),
        ]
        end = show_chips(plan.entries * plan.stack // END_BIG_BLINDS)
        notes = [f"Expect the end when the big blind nears {end}, a twentieth of the chips."]
        if rows[0].ante:
            notes.append("The big blind posts the ante for the table.")
    parts = [("", slice(planned)), (OVERTIME, slice(planned, len(rows)))]
    data = _data(rows, numbers, planned)
    blinds = [level.big_blind for level in playing]
    chart = [
        Column("level", "Level", "text", list(filter(None, numbers[:planned]))),
        Column("big_blind", "Big blind", "chips", blinds),
    ]
    return Report(
        title="Blind structure",
        verdict=(
            f"{counted(len(playing), 'level')}{with_breaks} in {show_time(structure.minutes)}, "
            f"from a big blind of {show_chips(blinds[0])} to {show_chips(blinds[-1])}."
        ),
        facts=facts,
        sections=[
            _table(title, rows[part], numbers[part], starts[part])
            for title, part in parts
            if rows[part]
        ],
        data=data,
        notes=notes,
        chart=bar_chart(DataTable("Big blinds", chart)),
    )


def _table(title: str, rows: Sequence[Level], numbers: list[str], starts: list[float]) -> DataTable:
    antes = ["" if level.is_break else level.ante for level in rows]
    columns = [
        Column("level", "Level", "count", numbers),
        Column("blinds", "Blinds", "chips", [level.label for level in rows]),
    ]
    if any(antes):
        columns.append(Column("ante", "Ante", "chips", antes))
    columns += [
        Column("minutes", "Minutes", "chips", [level.minutes for level in rows]),
        Column("starts", "Starts", "count", list(map(show_time, starts))),
    ]
    if any(notes := [level.note for level in rows]):
        columns.append(Column("note", "Note", "text", notes))
    return DataTable(title, columns, whole=True)


def _data(rows: Sequence[Level], numbers: list[str], planned: int) -> DataTable:
    figures = table_of(
        "",
        rows,
        ("small_blind", "Small blind", "chips"),
        ("big_blind", "Big blind", "chips"),
        ("ante", "Ante", "chips"),
        ("minutes", "Minutes", "chips"),
    )
    columns = [
        Column("level", "Level", "count", [int(number) if number else None for number in numbers]),
        *figures.columns,
        Column("is_break", "Is break", "count", [level.is_break for level in rows]),
        Column("is_overtime", "Is overtime", "count", [at >= planned for at in range(len(rows))]),
        Column("note", "Note", "text", [level.note for level in rows]),
    ]
    return DataTable("Levels", columns)


def as_json(structure: Structure) -> dict[str, object]:
    return {
        "minutes": structure.minutes,
        "levels": map(_level, structure.levels),
        "overtime": map(_level, structure.overtime),
    }


def _level(level: Level) -> dict[str, object]:
    return fields_of(level, "small_blind big_blind ante minutes is_break note")
