"""What a report says of an adjusted figure."""

from icmkit.core.standings import Standings
from icmkit.reports.horizon import horizon_facts, horizon_json, horizon_notes
from icmkit.reports.standings import posts_facts
from icmkit.solvers.equities.adjustment import Adjustment
from icmkit.solvers.equities.skill import Edges, skill_notice


def adjustment_facts(adjustment: Adjustment | None) -> list[tuple[str, str]]:
    if adjustment is None or adjustment.look_ahead is None:
        return []
    posts = posts_facts(adjustment.blinds, adjustment.ante, adjustment.bb_ante)
    return [*posts, *horizon_facts(adjustment.look_ahead)]


def counted_in(adjustment: Adjustment) -> str:
    counted = []
    if adjustment.skill:
        counted.append("a claimed edge")
    if adjustment.look_ahead:
        counted.append("the coming blinds")
    return " and ".join(counted)


def adjustment_notes(adjustment: Adjustment | None, standings: Standings) -> list[str]:
    if adjustment is None:
        return []
    notes = [
        f"Adjusted is ICM with {counted_in(adjustment)} counted.",
        *skill_notes(adjustment.skill, standings),
    ]
    if adjustment.look_ahead:
        small, big = (standings.names[seat] for seat in adjustment.posting)
        notes += [
            f"The players sit as listed. {small} posts the next small blind, and {big} the big.",
            *horizon_notes(adjustment.look_ahead),
        ]
    return [" ".join(notes)]


def skill_notes(edges: Edges, standings: Standings) -> list[str]:
    return [skill_notice(edges, standings.names).message] if edges else []


def adjustment_json(adjustment: Adjustment | None) -> dict[str, object]:
    horizon = horizon_json(adjustment.look_ahead if adjustment else None)
    return {"look_ahead": horizon, **skill_json(adjustment.skill if adjustment else ())}


def skill_json(edges: Edges) -> dict[str, object]:
    return {"skill": [{"seat": seat + 1, "edge": edge} for seat, edge in edges]}
