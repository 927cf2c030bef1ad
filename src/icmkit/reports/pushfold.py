"""The report of a push/fold solution."""

import numpy as np

from icmkit.money import show_percent
from icmkit.play.pushfold import Node, PushFold
from icmkit.reports.grids import hand_grid
from icmkit.reports.model import Column, Report, Section, Table
from icmkit.reports.seating import Seating
from icmkit.words import listed, versus

GAME_LIMITS = (
    "This game has only folds and all-ins, with at most three in a pot. It ignores folded cards, "
    "later hands and skill."
)
_NEVER = (
    "With these ranges, a decision shown here never comes up. It is solved as if a player ahead "
    "had slipped with any two cards."
)


def facing_words(node: Node, names: list[str]) -> str:
    return f"facing {listed([names[seat] for seat in node.facing])}" if node.facing else "first in"


def pushfold_report(
    seating: Seating, result: PushFold, chosen: list[Node] | None, in_chips: bool
) -> Report:
    """`chosen` decisions get a grid of gains. Without any, each first push gets a plain grid."""
    standings, nodes = seating.standings, result.nodes
    names, currency = standings.names, standings.display
    fewest = min((len(node.facing) for node in nodes), default=0)
    grids = chosen or [node for node in nodes if len(node.facing) == fewest]
    drawn: list[Section] = [
        hand_grid(_headline(node, names), node.frequency, node.gain, currency, brief=not chosen)
        for node in grids
    ]
    tables: list[Section] = [
        _ranges(title, some, names)
        for size, title in enumerate(["First in", "Calling one all-in", "Calling two"])
        if (some := [node for node in nodes if len(node.facing) == size])
        and not (chosen and size == 2)
    ]
    change = np.subtract(result.equity_after, result.equity_before)
    equity = [
        Column("equity_before", "Before", "money", result.equity_before),
        Column("equity_after", "After", "money", result.equity_after),
        Column("change", "Change", "money", change, signed=True),
    ]
    tables.append(standings.table("Expected chips" if in_chips else "Equity", equity))
    quality = (
        f"{'Converged' if result.converged else 'NOT converged'}: no player can gain more than "
        f"{result.exploitability:.1e} of the table's equity."
    )
    notes = [*seating.notes(), GAME_LIMITS]
    if any(node.reach < 1e-9 for node in grids):
        notes.insert(0, _NEVER)
    if not chosen:
        notes.insert(0, "In a grid, ~ marks a hand played part of the time. --seat shows gains.")
    return Report(
        title="Push or fold",
        verdict=f"{_headline(grids[0], names)}. {quality}" if grids else "Nobody has a decision.",
        facts=[*seating.facts(), ("Valued in", "chips" if in_chips else "money, by ICM")],
        sections=[*drawn, *tables] if chosen else [*tables, *drawn],
        data=_every_hand(nodes, names),
        currency=currency,
        notes=notes,
    )


def _headline(node: Node, names: list[str]) -> str:
    verb = "calls with" if node.facing else "pushes"
    fixed = " (fixed)" if node.fixed else ""
    return (
        f"{names[node.seat]}, {facing_words(node, names)}, {verb} {show_percent(node.share)}{fixed}"
    )


def _ranges(title: str, nodes: list[Node], names: list[str]) -> Table:
    who = [versus(names, node.seat, node.facing) for node in nodes]
    columns = [
        Column("decision", "Player", "text", who),
        Column("share", "Hands", "percent", [node.share for node in nodes]),
        Column(
            "range", "Range", "text", [f"{node.range}{' (fixed)' * node.fixed}" for node in nodes]
        ),
    ]
    return Table(title, columns, rank=np.array([node.reach for node in nodes]))


def _every_hand(nodes: tuple[Node, ...], names: list[str]) -> Table:
    rows = [(node, hand) for node in nodes for hand in node.gain]
    gains = [node.gain[hand] for node, hand in rows]
    return Table(
        "Hands",
        [
            Column("seat", "Seat", "count", [node.seat + 1 for node, _ in rows]),
            Column("name", "Player", "text", [names[node.seat] for node, _ in rows]),
            Column(
                "facing",
                "Facing",
                "text",
                [" ".join(str(s + 1) for s in node.facing) for node, _ in rows],
            ),
            Column("hand", "Hand", "text", [hand for _, hand in rows]),
            Column("frequency", "All in", "percent", [node.frequency[hand] for node, hand in rows]),
            Column("gain", "Gain", "number", gains, signed=True, digits=4),
        ],
    )
