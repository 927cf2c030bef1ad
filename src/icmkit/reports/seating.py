"""The table and the field that a report is about."""

from dataclasses import dataclass

import numpy as np

from icmkit.money import show_chips, show_percent
from icmkit.play.table import Table
from icmkit.reports.standings import Standings
from icmkit.words import counted


@dataclass(frozen=True)
class Seating:
    standings: Standings
    table: Table

    def facts(self) -> list[tuple[str, str]]:
        table, facts = self.table, self.standings.facts()
        if len(table.field):
            facts.insert(1, ("At this table", str(len(table.stacks))))
        if table.blinds[1]:
            facts.append(("Blinds", "/".join(map(show_chips, table.blinds))))
        antes = (("Ante", table.ante), ("Big-blind ante", table.bb_ante))
        facts += [(label, show_chips(amount)) for label, amount in antes if amount]
        if table.bounty_pool:
            facts.append(("Bounties in play", self.standings.display.show(table.bounty_pool)))
        return facts

    def notes(self) -> list[str]:
        table, notes = self.table, []
        if table.is_made_up and len(table.field):
            marks = (
                np.quantile(table.field, [1, 0.75, 0.5, 0.25, 0])
                if len(table.field) > 8
                else table.field
            )
            shown = " / ".join(
                show_chips(round(float(mark), 0 if mark > 100 else 2)) for mark in marks
            )
            which = " (largest, quartiles, smallest)" if len(table.field) > 8 else ""
            notes.append(
                f"Assumed for the other tables: {counted(len(table.field), 'stack')} spread as in "
                f"real fields, {shown}{which}. Give the field for the real ones."
            )
        if table.bounty_pool:
            paid = (
                "in full"
                if table.progressive is None
                else f"{show_percent(table.progressive, 0)} at once"
            )
            notes.append(
                f"Equity includes bounties: those won, paid {paid}, "
                "and chip share of those in play."
            )
        return notes

    def summary(self) -> dict[str, object]:
        return {
            **self.standings.summary(),
            "names": self.standings.names,
            "field": self.table.field,
            "bounty_pool": self.table.bounty_pool,
        }
