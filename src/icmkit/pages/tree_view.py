"""A solved tree as the page walks it: a row of seats, and each one's actions."""

from icmkit.core.arrays import Progress
from icmkit.core.errors import InputError, printable
from icmkit.core.money import show_chips, show_percent
from icmkit.reports.preflop_node import tones
from icmkit.solvers.raises.lines import parse_line, written
from icmkit.solvers.raises.node import PreflopAction, PreflopNode
from icmkit.solvers.raises.solution import Preflop


def furthest(result: Preflop, line: str, progress: Progress | None) -> PreflopNode:
    """The last decision of the line that this tree has. The line may be from an earlier table."""
    steps = parse_line(line)
    for length in range(len(steps), 0, -1):
        try:
            return result.node(written(steps[:length]), progress=progress)
        except InputError:
            continue
    return result.node()


def turns(result: Preflop, node: PreflopNode, progress: Progress | None) -> list[dict[str, object]]:
    """Each turn so far, this one, and those that follow if everyone folds or checks."""
    lines = ["", *(action.line for _, action in node.before)]
    found = [
        _turn(result.node(line), taken)
        for line, (_, taken) in zip(lines, node.before, strict=False)
    ]
    found.append(_turn(node) | {"current": True})
    while not node.actions[0].ends:
        node = result.node(node.actions[0].line, progress=progress)
        found.append(_turn(node))
    return found


def _turn(node: PreflopNode, taken: PreflopAction | None = None) -> dict[str, object]:
    table = node.inputs.table
    name, position = table.names[node.seat], table.positions[node.seat]
    actions = [
        {
            "label": action.label,
            "share": show_percent(action.share),
            "tone": tone,
            "line": action.line,
            "ends": action.ends,
            "taken": taken is not None and action.line == taken.line,
            "range": action.range.listed(),
        }
        for action, tone in zip(node.actions, tones(node), strict=True)
    ]
    return {
        "position": position,
        "name": "" if name == position else printable(name),
        "stack": f"{show_chips(round(table.stacks[node.seat] / table.blinds[1], 1))} bb",
        "line": node.line,
        "actions": actions,
    }
