"""The report of a push/fold solution."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from icmkit.core.option_names import if_offered, option
from icmkit.core.standings import shown_currency
from icmkit.core.words import versus
from icmkit.reports import pushfold_node
from icmkit.reports.model import Column, DataTable, Report, Section
from icmkit.reports.range_changes import Frequencies, range_changes
from icmkit.reports.seating import seating_notes
from icmkit.reports.solving import equity_columns, solution_facts, solution_json, with_doubt
from icmkit.reports.standings import (
    player_data,
    player_table,
)
from icmkit.solvers.pushfold.node import Node
from icmkit.solvers.pushfold.solution import PushFold

_CHANGES_SHOWN = 12
_TITLES = ("First in", "Calling one all-in", "Calling two", "Calling three or more")
_NEVER = (
    "With these ranges, a decision shown here never comes up. It is solved as if a player ahead "
    "had slipped with any two cards."
)


def game_limits(looks_ahead: bool) -> str:
    return (
        "This game has only folds and all-ins. It ignores folded cards"
        f"{'' if looks_ahead else ', later hands'} and skill."
    )


def report(result: PushFold, *, chosen: Sequence[Node] = ()) -> Report:
    """`chosen` decisions get a grid of gains. Without any, each first push gets a plain grid."""
    seating, nodes = result.inputs, result.nodes
    standings = seating.standings
    names, currency = standings.names, shown_currency(standings)
    fewest = min((len(node.facing) for node in nodes), default=0)
    grids = chosen or [node for node in nodes if len(node.facing) == fewest]
    drawn: list[Section] = [pushfold_node.grid(node, brief=not chosen) for node in grids]
    tables: list[Section] = [
        _ranges(title, some, names)
        for size, title in enumerate(_TITLES[:2] if chosen else _TITLES)
        if (some := [node for node in nodes if min(len(node.facing), 3) == size])
    ]
    if result.by_icm and nodes:
        tables.insert(0 if chosen else len(tables), _changes(result, result.by_icm, chosen))
    title, equity = equity_columns(result)
    tables.append(player_table(standings, title, equity))
    notes = [*seating_notes(seating), game_limits(bool(result.look_ahead))]
    if any(node.reach < 1e-9 for node in grids):
        notes.insert(0, _NEVER)
    if not chosen:
        gains = if_offered(f" {option('seat')} shows gains.")
        notes.insert(0, f"In a grid, ~ marks a hand played part of the time.{gains}")
    return Report(
        title="Push or fold",
        verdict=with_doubt(f"{pushfold_node.advice(grids[0])}.", result)
        if grids
        else "Nobody has a decision.",
        facts=solution_facts(result, fixed=any(node.fixed for node in nodes)),
        sections=[*drawn, *tables] if chosen else [*tables, *drawn],
        data=_every_hand(nodes, names),
        currency=currency,
        notes=notes,
        frame=player_data(standings, equity),
        chart=drawn[0] if drawn else None,
    )


def as_json(result: PushFold) -> dict[str, object]:
    return {
        **solution_json(result),
        "nodes": map(pushfold_node.as_json, result.nodes),
        "by_icm": result.by_icm and as_json(result.by_icm),
    }


def _changes(result: PushFold, by_icm: PushFold, chosen: Sequence[Node]) -> DataTable:
    """What the look-ahead changed, at the chosen decisions or else where it changed most."""
    before = {(node.seat, node.facing): node for node in by_icm.nodes}
    in_both = [node for node in result.nodes if (node.seat, node.facing) in before]

    def moved(node: Node) -> float:
        return node.reach * abs(node.share - before[node.seat, node.facing].share)

    most = sorted(in_both, key=moved)[-_CHANGES_SHOWN:]
    shown, names = (
        chosen or [node for node in result.nodes if node in most],
        result.inputs.standings.names,
    )
    played = [
        Frequencies(
            versus(names, node.seat, node.facing),
            by_icm.node(node.seat, node.facing).frequency,
            node.frequency,
        )
        for node in shown
    ]
    table = range_changes("Player", played)
    is_part = not chosen and len(shown) < len(result.nodes)
    return replace(table, title=table.title + (" most" if is_part else ""))


def _ranges(title: str, nodes: list[Node], names: list[str]) -> DataTable:
    who = [versus(names, node.seat, node.facing) for node in nodes]
    columns = [
        Column("decision", "Player", "text", who),
        Column("share", "Hands", "percent", [node.share for node in nodes]),
        Column(
            "range",
            "Range",
            "text",
            [f"{node.range}{' (fixed)' if node.fixed else ''}" for node in nodes],
        ),
    ]
    return DataTable(title, columns, rank=np.array([node.reach for node in nodes]))


def _every_hand(nodes: tuple[Node, ...], names: list[str]) -> DataTable:
    rows = [(node, hand) for node in nodes for hand in node.gain]
    gains = [node.gain[hand] for node, hand in rows]
    return DataTable(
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
