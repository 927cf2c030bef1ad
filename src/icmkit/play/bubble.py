"""Bubble factors: how much more losing an all-in costs than winning it gains."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from icmkit.arrays import Floats, Number, Numbers
from icmkit.checks import as_ladder
from icmkit.play.pots import post, settle
from icmkit.play.table import Table
from icmkit.play.worth import is_gain, required_equity, untouched, worth


@dataclass(frozen=True, eq=False)
class BubbleFactors:
    """Arrays of [hero, opponent], for an all-in between the two. NaN is undefined.

    That is the diagonal, a zero stack, and a hero whom winning gains nothing, as with a satellite
    seat that is already safe. `gain` and `loss` are in money, from `equity`.
    """

    bubble_factor: Floats
    risk_premium: Floats
    gain: Floats
    loss: Floats
    equity: Floats


def bubble_factors(
    stacks: Numbers,
    *,
    prizes: Numbers,
    field: Numbers | None = None,
    players_left: int | None = None,
    chips_in_play: Number | None = None,
    bounties: Numbers | Number = 0,
    progressive: Number | None = None,
    bounty_pool: Number | None = None,
) -> BubbleFactors:
    """Each player against each other, for the smaller stack. Other arguments are as for `Table`."""
    table = Table(
        stacks,
        field=field,
        players_left=players_left,
        chips_in_play=chips_in_play,
        bounties=bounties,
        progressive=progressive,
        bounty_pool=bounty_pool,
    )
    return bubble_factors_at(table, as_ladder(prizes, players=table.players_left))


def bubble_factors_at(table: Table, ladder: Floats) -> BubbleFactors:
    seats, posted = len(table.stacks), post(table)
    pairs = list(permutations(np.flatnonzero(table.stacks).tolist(), 2))
    outcomes = [settle(table, posted, {winner: 0, loser: 1}) for winner, loser in pairs]
    equity, *after = worth(table, ladder, [untouched(table), *outcomes]).tolist()
    beats = dict(zip(pairs, after, strict=True))
    factor, premium, gain, loss = np.full((4, seats, seats), np.nan)
    for at in pairs:
        hero, opponent = at
        now, win, lose = equity[hero], beats[at][hero], beats[opponent, hero][hero]
        gain[at], loss[at] = win - now, now - lose
        if is_gain(win, now):
            factor[at] = (now - lose) / (win - now)
        if (needed := required_equity(fold=now, win=win, lose=lose)) is not None:
            premium[at] = needed - 0.5
    return BubbleFactors(factor, premium, gain, loss, np.array(equity))
