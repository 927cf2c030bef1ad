"""The report of a seat draw."""

from dataclasses import replace

from icmkit.core.words import counted, listed
from icmkit.director.seating import SeatDraw
from icmkit.reports.model import Report, table_of
from icmkit.reports.rows import fields_of


def report(draw: SeatDraw) -> Report:
    seats = [seat for table in draw.tables for seat in table]
    sizes = listed([str(size) for size in sorted(set(map(len, draw.tables)))], last="or")
    data = table_of(
        "Seats",
        seats,
        ("table", "Table", "count"),
        ("seat", "Seat", "count"),
        ("name", "Player", "text"),
        whole=True,
    )
    return Report(
        title="Seat draw",
        verdict=f"The draw makes {counted(len(draw.tables), 'table')} of {sizes}.",
        facts=[("Players", f"{len(seats):,}"), ("Seed", str(draw.seed))],
        sections=[replace(data, title="")],
        data=data,
    )


def as_json(draw: SeatDraw) -> dict[str, object]:
    tables = [
        {"table": seats[0].table, "seats": [fields_of(seat, "seat name") for seat in seats]}
        for seats in draw.tables
    ]
    return fields_of(draw, "table_size seed") | {"tables": tables}
