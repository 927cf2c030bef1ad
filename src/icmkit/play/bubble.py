"""Bubble factors: how much more losing an all-in costs than winning it gains."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from icmkit.arrays import Floats, Number, Numbers, Stacks
from icmkit.play.objective import as_objective, is_gain, required_equity, untouched
from icmkit.play.pots import post, settle
from icmkit.play.seating import Seating
from icmkit.play.table import Table
from icmkit.result import Result, completed


@dataclass(frozen=True, eq=False)
class BubbleFactors(Result[Seating]):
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
    stacks: Table | Stacks,
    *,
    prizes: Numbers,
    field: Numbers | None = None,
    players_left: int | None = None,
    chips_in_play: Number | None = None,
    bounties: Numbers | Number = 0,
    progressive: Number | str | None = None,
    bounty_pool: Number | None = None,
    names: Iterable[str] | None = None,
) -> BubbleFactors:
    """Each player against each other, for the smaller stack. Other arguments are as for `Table`.

    It takes a `Table` too. The all-in is for the stacks alone, so blinds and antes are left out.
    """
    options: dict[str, Any] = {
        "field": field,
        "players_left": players_left,
        "chips_in_play": chips_in_play,
        "bounties": bounties if isinstance(bounties, Iterable) or bounties else None,
        "progressive": progressive,
        "bounty_pool": bounty_pool,
        "names": names,
    }
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(stacks, Table):
        table = stacks.replace(blinds=(0, 0), ante=0, bb_ante=0, **given)
    else:
        table = Table(stacks, **given)
    return _factors(Seating(table, as_objective(prizes)))


def _factors(seating: Seating) -> BubbleFactors:
    table = seating.table
    seats, posted = len(table.stacks), post(table)
    pairs = list(permutations(np.flatnonzero(table.stacks).tolist(), 2))
    outcomes = [settle(table, posted, {winner: 0, loser: 1}) for winner, loser in pairs]
    equity, *after = seating.objective.worth(table, [untouched(table), *outcomes]).tolist()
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
    result = BubbleFactors(factor, premium, gain, loss, np.array(equity))
    return completed(result, seating, seating.standings.notices)
