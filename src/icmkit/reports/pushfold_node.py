"""One decision of a push/fold solution."""

from icmkit.core.money import show_percent
from icmkit.core.standings import shown_currency
from icmkit.core.words import listed
from icmkit.reports.grids import hand_grid
from icmkit.reports.model import Column, DataTable, Grid, Report
from icmkit.reports.seating import seating_facts
from icmkit.solvers.pushfold.node import Node


def report(node: Node) -> Report:
    columns = [
        Column("hand", "Hand", "text", list(node.gain)),
        Column("frequency", "All in", "percent", list(node.frequency.values())),
        Column("gain", "Gain", "money", list(node.gain.values()), signed=True),
    ]
    chart = grid(node)
    return Report(
        title="Push or fold",
        verdict=f"{chart.title}: {node.range}.",
        facts=seating_facts(node.inputs),
        sections=[chart],
        data=DataTable("Hands", columns),
        currency=shown_currency(node.inputs.standings),
        chart=chart,
    )


def as_json(node: Node) -> dict[str, object]:
    return {
        "seat": node.seat + 1,
        "facing": [seat + 1 for seat in node.facing],
        "range": str(node.range),
        "share": node.share,
        "reach": node.reach,
        "fixed": node.fixed,
        "settled": node.settled,
        "frequency": node.frequency,
        "gain": node.gain,
    }


def grid(node: Node, *, brief: bool = False) -> Grid:
    currency = shown_currency(node.inputs.standings)
    return hand_grid(headline(node), node.frequency, node.gain, currency, brief=brief)


def facing_words(node: Node) -> str:
    names = node.inputs.standings.names
    return f"facing {listed([names[seat] for seat in node.facing])}" if node.facing else "first in"


def headline(node: Node) -> str:
    names = node.inputs.standings.names
    verb = "calls with" if node.facing else "pushes"
    fixed = " (fixed)" if node.fixed else ""
    return f"{names[node.seat]}, {facing_words(node)}, {verb} {show_percent(node.share)}{fixed}"
