"""ICM equity set beside what the chips would be worth at face value."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from icmkit.arrays import Floats, Numbers, Stacks
from icmkit.icm.model import value
from icmkit.icm.paths import Working, working_of
from icmkit.result import Result, completed
from icmkit.seats import Seat, Seats
from icmkit.standings import Standings, as_standings, with_prizes


@dataclass(frozen=True, eq=False)
class Valuation(Result[Standings]):
    """Arrays with one figure for each player. `chip_value` is the chip share of the pool.

    `difference` is equity less chip value, and `difference_share` that over the chip value, which
    is NaN for a zero stack. `explain` is the working for one player, if it was asked for.
    """

    prize_pool: float
    equity: Floats
    equity_share: Floats = field(repr=False)
    chip_share: Floats = field(repr=False)
    chip_value: Floats = field(repr=False)
    difference: Floats = field(repr=False)
    difference_share: Floats = field(repr=False)
    explain: Working | None = field(repr=False)

    @property
    def names(self) -> list[str]:
        return self.inputs.names

    @property
    def stacks(self) -> Floats:
        return self.inputs.stacks


def valuation(
    stacks: Stacks,
    *,
    prizes: Numbers,
    names: Iterable[str] | None = None,
    currency: str | None = None,
    explain: Seat | None = None,
) -> Valuation:
    """Each player's ICM equity, beside the chips' face value: the `equity` command's table.

    `explain` adds every way for that player to reach each paid place, at up to ten players.
    """
    standings = with_prizes(as_standings(stacks, names), prizes, currency)
    chips, payouts, notices = standings.stacks, standings.payouts, list(standings.notices)
    working = None
    if explain is not None:
        working, more = working_of(Seats(standings.names).find(explain, "explain"), chips, payouts)
        notices += more
    pool = float(payouts.sum())
    chip_share = chips / chips.sum()
    chip_value = chip_share * pool
    equity = value(chips, payouts)
    difference = equity - chip_value
    undefined = np.full(len(chips), np.nan)
    result = Valuation(
        prize_pool=pool,
        chip_share=chip_share,
        chip_value=chip_value,
        equity=equity,
        equity_share=equity / pool if pool else undefined,
        difference=difference,
        difference_share=np.divide(difference, chip_value, undefined.copy(), where=chip_value > 0),
        explain=working,
    )
    return completed(result, standings, notices)
