"""Bubble factors: how much more losing an all-in costs than winning it gains."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from icmkit.core.arrays import Floats, Number, Numbers, Progress, Stacks
from icmkit.core.result import distinct
from icmkit.solvers.horizon import Asked
from icmkit.solvers.look_ahead.compared import Compared, compared
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Objective, as_objective, is_gain, required_equity, untouched
from icmkit.solvers.pots import Posted, post, settle
from icmkit.solvers.seating import Seating
from icmkit.solvers.table import Table


@dataclass(frozen=True, eq=False)
class BubbleFactors(Compared[Seating]):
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
    mystery: Numbers | Number | None = None,
    mystery_from: int | None = None,
    names: Iterable[str] | None = None,
    look_ahead: Asked = None,
    progress: Progress | None = None,
) -> BubbleFactors:
    """Each player against each other, for the smaller stack. Other arguments are as for `Table`.

    It takes a `Table` too. The all-in is for the stacks alone, so blinds and antes are left out.
    With `look_ahead`, which needs a `Table` with blinds, the stacks that it leaves then play that
    many hands, starting with the one that the table is seated for.
    """
    options: dict[str, Any] = {
        "field": field,
        "players_left": players_left,
        "chips_in_play": chips_in_play,
        "bounties": bounties if isinstance(bounties, Iterable) or bounties else None,
        "progressive": progressive,
        "bounty_pool": bounty_pool,
        "mystery": mystery,
        "mystery_from": mystery_from,
        "names": names,
    }
    given = {name: value for name, value in options.items() if value is not None}
    table = stacks.replace(**given) if isinstance(stacks, Table) else Table(stacks, **given)
    # A copy checks the whole field again, so none is made where nothing is posted.
    posts = table.blinds[1] or table.ante or table.bb_ante
    bare = table.replace(blinds=(0, 0), ante=0, bb_ante=0) if posts else table
    objective = as_objective(prizes)
    ahead = looking_ahead(objective, table, look_ahead, start="this hand")

    def factors(played_for: Objective) -> BubbleFactors:
        return _factors(
            Seating(table if played_for is ahead else bare, played_for), post(bare), progress
        )

    return compared(factors, objective, ahead, table)


def _factors(seating: Seating, posted: Posted, progress: Progress | None) -> BubbleFactors:
    table, seats = seating.table, len(seating.table.stacks)
    pairs = list(permutations(np.flatnonzero(table.stacks).tolist(), 2))
    outcomes = [settle(table, posted, {winner: 0, loser: 1}) for winner, loser in pairs]
    equity, *after = seating.objective.worth(
        table, [untouched(table), *outcomes], progress
    ).tolist()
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
    notices = distinct(seating.standings.notices)
    return BubbleFactors(
        factor, premium, gain, loss, np.array(equity), inputs=seating, notices=notices
    )
