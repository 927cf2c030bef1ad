"""The report of a push/fold chart."""

from collections.abc import Sequence

from icmkit.core.money import show_chips, show_percent
from icmkit.core.option_names import if_offered, option
from icmkit.core.standings import shown_currency
from icmkit.core.words import versus
from icmkit.holdem.cards import CLASS_NAMES, RANKS
from icmkit.reports.grids import in_rows
from icmkit.reports.model import Cell, Column, DataTable, Grid, GridSheet, Report
from icmkit.reports.pushfold import game_limits
from icmkit.reports.seating import seating_facts, seating_json, seating_notes, valued_in
from icmkit.reports.standings import ladder_sheets
from icmkit.solvers.pushfold.chart import ChartNode, PushFoldChart
from icmkit.solvers.pushfold.depths import show_runs

_MIXED = "A mixed hand counts as played where it goes all in at least half the time."


def report(chart: PushFoldChart, *, chosen: Sequence[ChartNode] | None = None) -> Report:
    """The `chosen` decisions are shown. The data and a workbook's sheets always have them all."""
    seating = chart.inputs
    names, grids = seating.standings.names, {_key(node): _grid(chart, node) for node in chart.nodes}
    shown = [grids[_key(node)] for node in chosen or chosen_nodes(chart)]
    key = (
        "Suited hands are above the diagonal. "
        f"{show_chips(chart.depths[-1])}+ plays at the deepest stack solved, and · at none. "
        f"* marks a hand that folds at some shallower stack. {_MIXED}"
    )
    rest = f"{option('seat')} shows all of a seat's calls. An XLSX {option('output')} has them all."
    more = [] if chosen else [if_offered(rest)]
    return Report(
        title="Push/fold chart",
        verdict="Each cell is the deepest stack that goes all in, in big blinds before posting."
        + (" NOT converged at every depth." if not chart.converged else ""),
        facts=_facts(chart),
        sections=shown,
        data=_every_hand(chart),
        currency=shown_currency(seating.standings),
        notes=[
            key,
            *more,
            "Everyone has the same stack.",
            *seating_notes(seating),
            game_limits(bool(chart.look_ahead)),
        ],
        attachments=ladder_sheets(seating.standings),
        frame=_by_decision(chart, names),
        chart=shown[0],
        grid_sheets=[
            GridSheet(position, [grids[_key(node)] for node in chosen_nodes(chart, seat)], key)
            for seat, position in enumerate(seating.table.positions)
        ],
    )


def chosen_nodes(
    chart: PushFoldChart, seat: int | None = None, facing: tuple[int, ...] | None = None
) -> list[ChartNode]:
    """The decisions of one `seat`, or those `facing` one.

    With neither, they are the first pushes and the big blind's calls.
    """
    if seat is None and facing is None:
        big_blind = len(chart.inputs.table.stacks) - 1
        return [node for node in chart.nodes if not node.facing or node.seat == big_blind]
    return [
        node for node in chart.nodes if seat in (None, node.seat) and facing in (None, node.facing)
    ]


def as_json(chart: PushFoldChart) -> dict[str, object]:
    table = chart.inputs.table
    return {
        "depths": chart.depths,
        "exploitability": chart.exploitability,
        "converged": chart.converged,
        # The chips in play are not the same at two depths.
        **{key: value for key, value in seating_json(chart.inputs).items() if key != "total_chips"},
        "blinds": table.blinds,
        "ante": table.ante,
        "bb_ante": table.bb_ante,
        "nodes": map(_node_json, chart.nodes),
        "by_icm": chart.by_icm and as_json(chart.by_icm),
    }


def _node_json(node: ChartNode) -> dict[str, object]:
    return {
        "seat": node.seat + 1,
        "facing": [seat + 1 for seat in node.facing],
        "shares": node.shares,
        "deepest": node.deepest,
        "gaps": node.gaps,
    }


def _key(node: ChartNode) -> tuple[int, ...]:
    return node.seat, *node.facing


def _facts(chart: PushFoldChart) -> list[tuple[str, str]]:
    depths, seating = chart.depths, chart.inputs
    is_run = all(depth == int(depths[0]) + at for at, depth in enumerate(depths))
    shown = show_runs(depths, depths) if is_run else ", ".join(map(show_chips, depths))
    return [
        *(fact for fact in seating_facts(seating) if fact[0] != "Total chips"),
        ("Stacks", f"{shown} big blinds"),
        valued_in(seating),
    ]


def _end_shares(node: ChartNode, depths: Sequence[float]) -> str:
    ends = {depths[at]: node.shares[at] for at in (0, -1)}
    return ", ".join(f"{show_percent(end)} at {show_chips(depth)}" for depth, end in ends.items())


def _grid(chart: PushFoldChart, node: ChartNode) -> Grid:
    table, depths = chart.inputs.table, chart.depths
    who = [
        name if name == position else f"{name} ({position})"
        for name, position in zip(table.names, table.positions, strict=True)
    ]
    does = f"calls {who[node.facing[0]]}" if node.facing else "pushes"
    shares = _end_shares(node, depths)
    if chart.by_icm:
        shares += f" (by ICM: {_end_shares(chart.by_icm.node(node.seat, *node.facing), depths)})"
    gaps = "; ".join(f"{hand} only at {_played_at(node, hand, depths)}" for hand in node.gaps)
    return Grid(
        f"{who[node.seat]} {does}: {shares}",
        in_rows([_cell(node, hand, depths) for hand in CLASS_NAMES]),
        row_labels=RANKS[::-1],
        column_labels=RANKS[::-1],
        legend=gaps and f"* {gaps}.",
        lookup=True,
    )


def _cell(node: ChartNode, hand: str, depths: Sequence[float]) -> Cell:
    deepest = node.deepest[hand]
    if deepest is None:
        return Cell("·", 0.0, hand, "folds at every stack solved")
    text = show_chips(deepest)
    if deepest == depths[-1]:
        text += "+"
    if hand in node.gaps:
        text += "*"
    # The strongest shade is kept for the deepest stack.
    shade = 1.0 if deepest == depths[-1] else 0.8 * (depths.index(deepest) + 0.5) / len(depths)
    detail = f"{'calls' if node.facing else 'pushes'} at {_played_at(node, hand, depths)}"
    return Cell(text, shade, hand, f"{detail} big blinds")


def _played_at(node: ChartNode, hand: str, depths: Sequence[float]) -> str:
    deepest, gaps = node.deepest[hand] or 0, node.gaps.get(hand, ())
    return show_runs({depth for depth in depths if depth <= deepest and depth not in gaps}, depths)


def _every_hand(chart: PushFoldChart) -> DataTable:
    names = chart.inputs.table.names
    rows = [(node, hand) for node in chart.nodes for hand in CLASS_NAMES]
    facing = [node.facing[0] + 1 if node.facing else None for node, _ in rows]
    gaps = [" ".join(map(show_chips, node.gaps.get(hand, ()))) for node, hand in rows]
    return DataTable(
        "Hands",
        [
            Column("seat", "Seat", "count", [node.seat + 1 for node, _ in rows]),
            Column("name", "Player", "text", [names[node.seat] for node, _ in rows]),
            Column("facing", "Facing", "count", facing),
            Column("hand", "Hand", "text", [hand for _, hand in rows]),
            Column("deepest", "Deepest", "chips", [node.deepest[hand] for node, hand in rows]),
            Column("gaps", "But folds at", "text", gaps),
        ],
    )


def _by_decision(chart: PushFoldChart, names: Sequence[str]) -> DataTable:
    columns = [Column("hand", "Hand", "text", CLASS_NAMES)]
    for node in chart.nodes:
        who = versus(names, node.seat, node.facing)
        columns.append(Column(who, who, "chips", [node.deepest[hand] for hand in CLASS_NAMES]))
    return DataTable("Hands", columns)
