"""A table together with what it is played for: the inputs of every result about one hand."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from icmkit.core.checks import as_prizes
from icmkit.core.errors import InputError
from icmkit.core.ladder import is_in_shares
from icmkit.core.notices import Notice
from icmkit.core.standings import Standings, with_prizes
from icmkit.solvers.objective import Objective
from icmkit.solvers.table import Table, is_named

# A table that is read from a hand with real bounties carries this notice, so that they are never
# added to prizes in shares.
REAL_BOUNTIES = "bounties_in_money"
_LABELS = ("names", "notices", "_arguments")


@dataclass(frozen=True)
class Seating:
    table: Table
    objective: Objective

    @property
    def key(self) -> tuple[object, ...]:
        """Everything that the figures of a solve depend on, for the cache on disk."""
        table, prizes, horizon = self.table, self.objective.prizes, self.objective.horizon
        # The names and notices change no figure.
        parts = (
            getattr(table, field.name)
            for field in dataclasses.fields(table)
            if field.name not in _LABELS
        )
        return (
            tuple(parts),
            None if prizes is None else as_prizes(prizes),
            horizon and dataclasses.astuple(horizon),
        )

    @cached_property
    def standings(self) -> Standings:
        table, prizes = self.table, self.objective.prizes
        if prizes and is_in_shares(prizes) and any(n.code == REAL_BOUNTIES for n in table.notices):
            raise InputError(
                "the hand's bounties are money, and the prizes are shares. Give them as amounts.",
                field="prizes",
                code="missing",
            )
        standings = Standings(
            np.array(table.stacks),
            list(table.names) if is_named(table) else None,
            notices=tuple(notice for notice in table.notices if notice.code != REAL_BOUNTIES),
            elsewhere=table.field,
            inputs=None,
        )
        return standings if prizes is None else with_prizes(standings, prizes)


def real_bounties_notice(tournament: str | None) -> Notice:
    return Notice(REAL_BOUNTIES, f"Tournament {tournament} has bounties in money.", "prizes")
