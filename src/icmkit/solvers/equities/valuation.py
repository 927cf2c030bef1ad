"""ICM equity set beside what the chips would be worth at face value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from icmkit.core.arrays import Floats, Number, Numbers, Progress, Stacks
from icmkit.core.result import Result, distinct
from icmkit.core.seats import Seat
from icmkit.core.standings import Standings, as_standings, notices_in, with_prizes
from icmkit.icm.model import value
from icmkit.icm.paths import Working, working_of
from icmkit.solvers.equities.adjustment import Adjustment, NextHand, adjust, seats_for
from icmkit.solvers.equities.bounties import bounties_in_play
from icmkit.solvers.horizon import Asked


@dataclass(frozen=True, eq=False)
class Valuation(Result[Standings]):
    """Arrays with one figure for each player. `chip_value` is the chip share of the pool.

    `difference` is equity less chip value, and `difference_share` that over the chip value, which
    is NaN for a zero stack. `explain` is the working for one player, if it was asked for.
    `adjusted` is the equity with skill or a look-ahead, and `adjustment` says what that counts.
    `bounty` is the chip share of the bounties in play, and is in none of the other figures.
    """

    prize_pool: float
    equity: Floats
    equity_share: Floats = field(repr=False)
    chip_share: Floats = field(repr=False)
    chip_value: Floats = field(repr=False)
    difference: Floats = field(repr=False)
    difference_share: Floats = field(repr=False)
    explain: Working | None = field(repr=False)
    adjusted: Floats | None = field(repr=False)
    adjustment: Adjustment | None = field(repr=False)
    bounty: Floats = field(repr=False)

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
    bounties: Numbers | Mapping[Seat, Number] | Number = 0,
    progressive: Number | str | None = None,
    mystery: Numbers | Number | None = None,
    mystery_from: int | None = None,
    skill: Mapping[Seat, Number | str] | None = None,
    look_ahead: Asked = None,
    blinds: Numbers | None = None,
    ante: Number | str = 0,
    bb_ante: Number | str = 0,
    button: Seat | None = None,
    progress: Progress | None = None,
) -> Valuation:
    """Each player's ICM equity, beside the chips' face value: the `equity` command's table.

    `explain` adds every way for that player to reach each paid place, at up to ten players.

    `bounties`, `progressive`, `mystery` and `mystery_from` are as for `Table`.

    Two things add an `adjusted` figure, and leave ICM's as it is. `skill={"Ann": 0.2}` values her
    stack as one 20% larger. `look_ahead` plays that many hands of push/fold, or "auto", at
    `blinds`. The stacks are then as the players sit: the last two post, or those after `button`.
    """
    standings = with_prizes(as_standings(stacks, names), prizes, currency)
    chips, payouts, notices = standings.stacks, standings.payouts, list(standings.notices)
    in_play = bounties_in_play(standings, bounties, progressive, mystery, mystery_from)
    notices += notices_in(bounties, mystery)
    working = None
    if explain is not None:
        working, more = working_of(
            seats_for(standings, look_ahead, button).find(explain, "explain"), chips, payouts
        )
        notices += more
    adjusted = adjust(
        standings,
        payouts,
        skill=skill,
        look_ahead=look_ahead,
        next_hand=NextHand(blinds, ante, bb_ante, button),
        progress=progress,
    )
    notices += adjusted.notices if adjusted else []
    pool = float(payouts.sum())
    chip_share = chips / chips.sum()
    chip_value = chip_share * pool
    equity = value(chips, payouts)
    difference = equity - chip_value
    undefined = np.full(len(chips), np.nan)
    return Valuation(
        prize_pool=pool,
        chip_share=chip_share,
        chip_value=chip_value,
        equity=equity,
        equity_share=equity / pool if pool else undefined,
        difference=difference,
        difference_share=np.divide(difference, chip_value, undefined.copy(), where=chip_value > 0),
        explain=working,
        bounty=chip_share * in_play.pool,
        adjusted=adjusted.equity if adjusted else None,
        adjustment=adjusted.adjustment if adjusted else None,
        inputs=standings,
        notices=distinct(notices),
    )
