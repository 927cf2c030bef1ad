"""The report of a solution before the flop, at one of its decisions."""

from icmkit.core.option_names import if_offered, option
from icmkit.core.standings import shown_currency
from icmkit.reports import preflop_node
from icmkit.reports.model import Report, Section
from icmkit.reports.range_changes import Frequencies, range_changes
from icmkit.reports.seating import seating_notes
from icmkit.reports.solving import (
    equity_columns,
    solution_facts,
    solution_json,
    with_doubt,
)
from icmkit.reports.standings import player_data, player_table
from icmkit.solvers.raises.node import PreflopNode
from icmkit.solvers.raises.solution import Preflop


def _game_limits(looks_ahead: bool) -> str:
    return (
        "Play after the flop is a small model, so close choices can differ from a full solver's. "
        "At most three see a flop with chips behind. The cards of those who never enter the pot"
        f"{'' if looks_ahead else ', later hands'} and skill are ignored."
    )


def report(result: Preflop, *, gains: bool = False) -> Report:
    standings = result.inputs.standings
    title, equity = equity_columns(result)
    equities, facts = (
        player_table(standings, title, equity),
        solution_facts(result, fixed=bool(result.fixed)),
    )
    verdict, notes = (
        "Nobody has a decision.",
        [*seating_notes(result.inputs), _game_limits(bool(result.look_ahead))],
    )
    sections = list[Section]()
    data = frame = player_data(standings, equity)
    if result.has_decisions:
        node = result.node(result.line)
        verdict = with_doubt(preflop_node.headline(node), result)
        sections, data = preflop_node.sections(node, gains=gains), preflop_node.every_hand(node)
        if result.by_icm:
            sections.append(_changes(node, result.by_icm.node(result.line)))
        if node.line:
            facts.append(("Line", node.line))
        facts += [("Fixed", line) for line in result.fixed]
        if onward := [action for action in node.actions if not action.ends]:
            likely = max(
                onward,
                key=lambda action: (action.kind != "fold" and action.share > 0, action.share),
            )
            go_on = option("line", likely.line)
            hint = "" if gains else f" {option('gains')} shows each hand's gains."
            notes.insert(0, if_offered(f"To go on, add {go_on}.{hint}"))
    return Report(
        title=preflop_node.TITLE,
        verdict=verdict,
        facts=facts,
        sections=[*sections, equities],
        data=data,
        currency=shown_currency(standings),
        notes=notes,
        frame=frame,
        chart=sections[0] if sections else None,
    )


def as_json(result: Preflop) -> dict[str, object]:
    node = preflop_node.as_json(result.node(result.line)) if result.has_decisions else None
    return {
        **solution_json(result),
        "fixed": result.fixed,
        "node": node,
        "by_icm": result.by_icm and as_json(result.by_icm),
    }


def _changes(node: PreflopNode, by_icm: PreflopNode) -> Section:
    pairs = zip(by_icm.actions, node.actions, strict=True)
    played = [Frequencies(now.label, before.frequency, now.frequency) for before, now in pairs]
    return range_changes(
        "Action", played, Frequencies("", by_icm.range.frequency, node.range.frequency)
    )
