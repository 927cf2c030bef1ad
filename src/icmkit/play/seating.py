"""A table together with what it is played for: the inputs of every result about one hand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from icmkit.notices import Notice
from icmkit.play.objective import Objective
from icmkit.play.table import Table, is_named
from icmkit.standings import Standings, with_prizes

# A hand's table has this notice, which stands unless the prizes turn out to be in a currency.
REAL_BOUNTIES = "bounties_beside_shares"


@dataclass(frozen=True)
class Seating:
    table: Table
    objective: Objective

    @cached_property
    def standings(self) -> Standings:
        table, prizes = self.table, self.objective.prizes
        in_currency = prizes is not None and prizes.currency
        standings = Standings(
            np.array(table.stacks),
            list(table.names) if is_named(table) else None,
            notices=tuple(
                one for one in table.notices if not (in_currency and one.code == REAL_BOUNTIES)
            ),
            elsewhere=table.field,
        )
        return standings if prizes is None else with_prizes(standings, prizes)


def real_bounties_notice(tournament: str | None) -> Notice:
    return Notice(
        REAL_BOUNTIES,
        f"Tournament {tournament} has bounties in real money. Unless the prizes given are real "
        "amounts too, and not shares, its figures are wrong.",
        "prizes",
    )
