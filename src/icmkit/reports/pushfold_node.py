"""One decision of a push/fold solution."""

from icmkit.core.money import show_percent
from icmkit.core.standings import shown_currency
from icmkit.core.words import listed
from icmkit.reports.grids import hand_grid
from icmkit.reports.model import Column, DataTable, Grid, Report
from icmkit.reports.seating import gains_big_blind, seating_facts
from icmkit.solvers.pushfold.node import Node
from icmkit.solvers.table import is_named

_PLACES = {
    "BB": "the big blind",
    "SB": "the small blind",
    "BTN": "the button",
    "CO": "the cutoff",
    "HJ": "the hijack",
    "LJ": "the lojack",
}


def report(node: Node) -> Report:
    columns = [
        Column("hand", "Hand", "text", list(node.gain)),
        Column("frequency", "All in", "percent", list(node.frequency.values())),
        Column("gain", "Gain", "money", list(node.gain.values()), signed=True),
    ]
    chart = grid(node)
    return Report(
        title="Push or fold",
        verdict=f"{advice(node)}: {node.range}.",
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
    return hand_grid(
        headline(node),
        node.frequency,
        node.gain,
        currency,
        brief=brief,
        big_blind=gains_big_blind(node.inputs),
    )


def facing_words(node: Node) -> str:
    names = node.inputs.standings.names
    return f"facing {listed([names[seat] for seat in node.facing])}" if node.facing else "first in"


def advice(node: Node) -> str:
    """Such as "Push 38.2% of hands from the button"."""
    table, share = node.inputs.table, show_percent(node.share)
    names, position = (
        table.names if is_named(table) else table.positions,
        table.positions[node.seat],
    )
    play = f"push {share}"
    if node.facing:
        play = f"call {listed([names[seat] for seat in node.facing])} with {share}"
    words = f"{play} of hands from {_PLACES.get(position, position)}"
    if node.fixed:
        words += " (fixed)"
    if names[node.seat] == position:
        return words[0].upper() + words[1:]
    return f"{names[node.seat]}: {words}"


def headline(node: Node) -> str:
    names = node.inputs.standings.names
    verb = "calls with" if node.facing else "pushes"
    fixed = " (fixed)" if node.fixed else ""
    return f"{names[node.seat]}, {facing_words(node)}, {verb} {show_percent(node.share)}{fixed}"
