"""`pushfold`."""

from dataclasses import replace
from functools import partial

from icmkit.commands.model import Command, Option, Request
from icmkit.commands.seating import (
    BLINDS,
    BOUNTIES,
    FIELD,
    FROM_HAND,
    fill_from_hand,
    read_seating,
    seat_of,
)
from icmkit.commands.standings import STANDINGS
from icmkit.errors import InputError, quoted
from icmkit.play.pushfold import Node, PushFold, push_fold
from icmkit.play.tree import position_names, tree_of
from icmkit.reports.export import Rows
from icmkit.reports.files import Answer
from icmkit.reports.pushfold import pushfold_report
from icmkit.reports.seating import Seating


def _fixed(request: Request, seating: Seating) -> dict[tuple[int, ...] | int, str]:
    names, tree = seating.standings.names, tree_of(seating.table)
    fixed: dict[tuple[int, ...] | int, str] = {}
    for spot, hands in request.pairs("fix", "BTN=40% or BB:SB=10%"):
        who, _, facing = (spot, "", "") if spot in names else spot.partition(":")
        seat = seat_of(who, names, "fix")
        if facing.strip().lower() == "any":
            paths = [path for path in tree.paths if path[1:] == (seat,) and tree.has_choice(path)]
            ahead = [path[:1] for path in paths] or [(seat,)]
        else:
            ahead = [tuple(seat_of(one, names, "fix") for one in facing.split(",") if one.strip())]
        wanted: dict[tuple[int, ...] | int, str] = {(seat, *seats): str(hands) for seats in ahead}
        fixed = wanted | fixed if len(ahead) > 1 else fixed | wanted  # one pusher beats "any"
    return fixed


def solve(request: Request) -> tuple[Seating, PushFold]:
    chips = request.flag("chip_ev")
    seating = read_seating(request, needs_prizes=not chips, default_names=position_names)
    if chips and not (request.has("prizes") or request.has("curve")):
        seating = replace(seating, standings=replace(seating.standings, prizes=None))
    standings, tolerance = seating.standings, request.amount("tolerance")
    result = push_fold(
        seating.table,
        prizes=None if standings.prizes is None else standings.ladder,
        chip_ev=chips,
        fix=_fixed(request, seating),
        tolerance=1e-5 if tolerance is None else float(tolerance),
        progress=request.progress,
    )
    request.warnings.extend(result.warnings)
    return seating, result


def _chosen(request: Request, seating: Seating, result: PushFold) -> list[Node] | None:
    names, seat = seating.standings.names, request.text("seat")
    if seat is None:
        if request.has("facing"):
            raise InputError("facing goes with a seat. Add --seat.", field="seat")
        return None
    player = seat_of(seat, names, "seat")
    nodes = [node for node in result.nodes if node.seat == player]
    if (facing := request.text("facing")) is None:
        nodes = [node for node in nodes if len(node.facing) < 2] or nodes
    else:
        ahead = sorted(seat_of(one, names, "facing") for one in facing.split(",") if one.strip())
        nodes = [node for node in nodes if list(node.facing) == ahead]
    if not nodes:
        spot = "" if facing is None else f" facing {quoted(facing)}"
        raise InputError(f"{names[player]} has no decision{spot}. Pick another.", field="seat")
    return nodes


def _pushfold(request: Request) -> Answer:
    seating, result = solve(request)
    chosen = _chosen(request, seating, result)
    players = {column.key: column.values for column in seating.standings.identity()}
    players |= {"equity_before": result.equity_before, "equity_after": result.equity_after}
    return Answer(
        lambda: {
            "exploitability": result.exploitability,
            "converged": result.converged,
            "iterations": result.iterations,
            **seating.summary(),
            "players": Rows(players),
            "nodes": map(_node_json, result.nodes),
        },
        lambda: pushfold_report(seating, result, chosen, request.flag("chip_ev")),
    )


def _node_json(node: Node) -> dict[str, object]:
    seats = {"seat": node.seat + 1, "facing": [seat + 1 for seat in node.facing]}
    return {**seats, "range": str(node.range)} | {
        key: value for key, value in vars(node).items() if key not in seats
    }


PUSHFOLD = Command(
    "Solve push/fold ranges for a whole table.",
    "--stacks 1500,2500,800,1200 --prizes 50,30,20 --blinds 100/200 --fix BB:SB=10%",
    (
        *STANDINGS,
        *FROM_HAND,
        *BLINDS,
        Option("chip_ev", "", "Play for chips, not prizes.", "flag"),
        Option(
            "fix", "SEAT[:FACING]=RANGE", "Hold a range: BTN=40%, BB:SB=10%, BB:any=10%.", "many"
        ),
        Option("seat", "SEAT", "Show this seat's grids, with each hand's gain."),
        Option("facing", "SEAT[,SEAT]", "With --seat: only against these all-ins."),
        Option("tolerance", "N", "Stop at this exploitability. Default: 1e-5."),
        *BOUNTIES,
        *FIELD,
    ),
    _pushfold,
    fill=partial(fill_from_hand, "pushfold"),
)
