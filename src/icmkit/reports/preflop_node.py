"""One decision before the flop."""

from icmkit.core.money import show_percent
from icmkit.core.standings import shown_currency
from icmkit.core.words import listed
from icmkit.reports.grids import hand_grid, in_rows, show_gain
from icmkit.reports.model import Cell, Column, DataTable, Grid, Report, Section, Tone
from icmkit.reports.seating import gains_big_blind, seating_facts
from icmkit.solvers.raises.node import PreflopAction, PreflopNode

TITLE = "Before the flop"
_LETTERS = {"fold": "F", "call": "C", "raise": "R", "big": "R+", "all_in": "A"}


def report(node: PreflopNode) -> Report:
    chart, *more = sections(node)
    return Report(
        title=TITLE,
        verdict=headline(node),
        facts=seating_facts(node.inputs),
        sections=[chart, *more],
        data=every_hand(node),
        currency=shown_currency(node.inputs.standings),
        chart=chart,
    )


def as_json(node: PreflopNode) -> dict[str, object]:
    actions = (
        {
            "kind": action.kind,
            "to": action.to,
            "label": action.label,
            "line": action.line,
            "ends": action.ends,
            "share": action.share,
            "range": str(action.range),
            "listed": action.range.listed(),
            "frequency": action.frequency,
            "gain": action.gain,
        }
        for action in node.actions
    )
    return {
        "seat": node.seat + 1,
        "line": node.line,
        "reach": node.reach,
        "fixed": node.fixed,
        "range": str(node.range),
        "assumed": [{"seat": seat + 1, "range": str(hands)} for seat, hands in node.assumed],
        "actions": list(actions),
    }


def headline(node: PreflopNode) -> str:
    names = node.inputs.standings.names
    story = [f"{names[seat]} {_verb(step)}" for seat, step in node.before if step.kind != "fold"]
    when = f"after {listed(story, most=99)}" if story else "first in"
    taken = [action for action in reversed(node.actions) if action.share >= 0.0005]
    plays = [f"{_play(action)} with {show_percent(action.share)}" for action in taken]
    if plays:
        plays[0] += " of hands"
    if len(plays) > 1 and taken[-1] is node.actions[0]:
        plays[-1] = f"{_play(taken[-1])} the rest"
    advice = listed(plays, most=99)
    return f"{names[node.seat]}, {when}: {advice}{' (fixed)' if node.fixed else ''}."


def _play(action: PreflopAction) -> str:
    """Such as "call", or "raise to 2 bb"."""
    if action.kind == "all_in":
        return "go all in"
    label = action.label.lower()
    return f"{label} bb" if action.kind == "raise" else label.split()[0]


def _verb(action: PreflopAction) -> str:
    word, space, rest = _play(action).partition(" ")
    return f"{'goes' if word == 'go' else word + 's'}{space}{rest}"


def sections(node: PreflopNode, *, gains: bool = False) -> list[Section]:
    actions = node.actions
    columns = [
        Column("action", "Action", "text", [action.label for action in actions]),
        Column("share", "Hands", "percent", [action.share for action in actions]),
        Column("range", "Range", "text", [_range(node, action) for action in actions]),
    ]
    found: list[Section] = [_grid(node), DataTable("Actions, in big blinds", columns)]
    currency = shown_currency(node.inputs.standings)
    for action in actions[1:] if gains else ():
        words = {"action": action.label.lower(), "instead": _instead(node)}
        found.append(
            hand_grid(
                action.label,
                action.frequency,
                action.gain,
                currency,
                brief=False,
                big_blind=gains_big_blind(node.inputs),
                **words,
            )
        )
    return found


def _range(node: PreflopNode, action: PreflopAction) -> str:
    is_rest = action is node.actions[0] and 0 < action.share < 1
    return "the rest" if is_rest else str(action.range)


def _instead(node: PreflopNode) -> str:
    return "folding" if node.actions[0].kind == "fold" else "checking"


def tones(node: PreflopNode) -> list[Tone]:
    smallest = min((action.to for action in node.actions if action.kind == "raise"), default=0)
    return [
        "big" if action.kind == "raise" and action.to > smallest else action.kind
        for action in node.actions
    ]


def _grid(node: PreflopNode) -> Grid:
    currency, toned = (
        shown_currency(node.inputs.standings),
        list(zip(node.actions, tones(node), strict=True)),
    )
    cells, big_blind = [], gains_big_blind(node.inputs)
    for hand, held in node.range.frequency.items():
        figures = "; ".join(
            f"{action.label} {action.frequency[hand]:.0%}"
            + (
                f" ({show_gain(action.gain[hand], currency, big_blind)})"
                if action is not node.actions[0]
                else ""
            )
            for action in node.actions
        )
        detail = f"{figures}. Gains are over {_instead(node)}."
        if not held and node.range.combos:
            cells.append(Cell("", name=hand, detail=f"it does not get here. If it did: {detail}"))
            continue
        main, tone = max(toned, key=lambda pair: pair[0].frequency[hand])
        text = _LETTERS[tone] + (
            f"{main.frequency[hand] * 100:.0f}" if main.frequency[hand] < 0.995 else ""
        )
        parts = tuple(
            (tone, action.frequency[hand]) for action, tone in toned[::-1] if action.frequency[hand]
        )
        cells.append(Cell(text, name=hand, detail=detail, parts=parts))
    key = [(tone, action.label) for action, tone in toned]
    letters = ", ".join(f"{_LETTERS[tone]} {label.lower()}" for tone, label in key)
    legend = f"Each hand's main action: {letters}. A number is the percentage of the time."
    return Grid("Hands", in_rows(cells), legend=legend, key=key)


def every_hand(node: PreflopNode) -> DataTable:
    held = node.range.frequency
    rows = [(hand, action) for hand in held for action in node.actions]
    return DataTable(
        "Hands",
        [
            Column("hand", "Hand", "text", [hand for hand, _ in rows]),
            Column("held", "Gets here", "percent", [held[hand] for hand, _ in rows]),
            Column("action", "Action", "text", [row.label for _, row in rows]),
            Column("frequency", "Played", "percent", [row.frequency[hand] for hand, row in rows]),
            Column(
                "gain",
                "Gain",
                "number",
                [row.gain[hand] for hand, row in rows],
                signed=True,
                digits=4,
            ),
        ],
    )
