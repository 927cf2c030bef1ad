"""The table and the field that a report is about."""

import numpy as np

from icmkit.core.money import show_chips, show_percent
from icmkit.core.standings import shown_currency
from icmkit.core.words import counted
from icmkit.reports.horizon import horizon_facts, horizon_json, horizon_notes
from icmkit.reports.standings import posts_facts, standings_facts, standings_json
from icmkit.solvers.seating import Seating
from icmkit.solvers.table import mystery_of, players_with_chips


def seating_facts(seating: Seating) -> list[tuple[str, str]]:
    table, facts = seating.table, standings_facts(seating.standings)
    if len(table.field):
        facts.insert(1, ("At this table", str(len(table.stacks))))
    facts += posts_facts(table.blinds, table.ante, table.bb_ante)
    if table.bounty_pool:
        label = "Bounties in play" if table.mystery is None else "Mystery pool"
        facts.append((label, shown_currency(seating.standings).show(table.bounty_pool)))
    return facts + horizon_facts(seating.objective.horizon)


def valued_in(seating: Seating) -> tuple[str, str]:
    objective = seating.objective
    return (
        "Valued in",
        "chips" if objective.prizes is None else "money" if objective.horizon else "money, by ICM",
    )


def gains_big_blind(seating: Seating) -> float:
    """The big blind that gains are shown in when the table plays for chips, and otherwise 0."""
    return seating.table.blinds[1] if seating.objective.prizes is None else 0.0


def seating_notes(seating: Seating) -> list[str]:
    table, notes = seating.table, horizon_notes(seating.objective.horizon)
    if table.is_made_up and len(table.field):
        marks = (
            np.quantile(table.field, [1, 0.75, 0.5, 0.25, 0])
            if len(table.field) > 8
            else table.field
        )
        shown = " / ".join(show_chips(round(float(mark), 0 if mark > 100 else 2)) for mark in marks)
        which = " (largest, quartiles, smallest)" if len(table.field) > 8 else ""
        notes.append(
            f"Assumed for the other tables: {counted(len(table.field), 'stack')} spread as in "
            f"real fields, {shown}{which}. Give the field for the real ones."
        )
    if table.bounty_pool and table.mystery is None:
        paid = (
            "in full"
            if table.progressive is None
            else f"{show_percent(table.progressive, 0)} at once"
        )
        notes.append(
            f"Equity includes bounties: those won, paid {paid}, and chip share of those in play."
        )
    return notes + _mystery_notes(seating)


def _mystery_notes(seating: Seating) -> list[str]:
    mystery, players = mystery_of(seating.table), players_with_chips(seating.table)
    if mystery is None or not mystery.pool:
        return []
    mean = shown_currency(seating.standings).show(mystery.mean_envelope(players))
    if any(seating.table.bounties):
        note = (
            f"Equity includes mystery bounties: the mean envelope of {mean} for each knockout, and "
            "chip share of the rest of the pool."
        )
    else:
        note = (
            "Equity includes chip share of the mystery pool. A knockout pays nothing until "
            f"{mystery.place:,} players are left, and then the mean envelope of {mean}."
        )
    if spare := mystery.spare_envelopes(players):
        note += f" The winner keeps {counted(spare, 'envelope')} that no knockout draws."
    return [note]


def seating_json(seating: Seating) -> dict[str, object]:
    return {
        **standings_json(seating.standings),
        "names": seating.standings.names,
        "field": seating.table.field,
        "bounty_pool": seating.table.bounty_pool,
        "mystery": _mystery_json(seating),
        "look_ahead": horizon_json(seating.objective.horizon),
    }


def _mystery_json(seating: Seating) -> dict[str, object] | None:
    table = seating.table
    if (mystery := mystery_of(table)) is None:
        return None
    return {
        "pool": mystery.pool,
        "envelopes": mystery.amounts if isinstance(mystery.amounts, tuple) else None,
        "from": mystery.place,
        "mean": mystery.mean_envelope(players_with_chips(table)),
        "knockout": table.bounties[0],
    }
