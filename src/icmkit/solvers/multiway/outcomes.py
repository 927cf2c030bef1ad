"""The ways that a showdown of any number can share out its pots.

Only the winners of each pot matter. List the players from the largest bet to the smallest, and each
pot is contested by the first so many of them. So an outcome needs just one digit for each player
after the first: 0 if they lose to the best hand before them, 1 if they tie it and 2 if they beat
it. Nine players have 6,561 outcomes, where they have seven million finishing orders.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.solvers.pots import DUST, Posted, Settled, paid_at_once, pots
from icmkit.solvers.table import Table


def by_bet(bets: Sequence[float], seats: Iterable[int]) -> tuple[int, ...]:
    """The seats in the order that outcomes list them."""
    return tuple(sorted(seats, key=lambda seat: (-bets[seat], seat)))


def outcome_numbers(strengths: np.ndarray[Any, Any]) -> Ints:
    """From the strengths of the hands, with the players along the first axis."""
    best, numbers = strengths[0], np.zeros(strengths.shape[1:], np.int16)
    for own in strengths[1:]:
        numbers *= 3
        numbers += (own > best).view(np.int8) + (own >= best).view(np.int8)
        best = np.maximum(best, own)
    return numbers.astype(np.int64)


@cache
def example_strengths(players: int) -> Ints:
    """[player, outcome]: strengths that lead to each outcome. Every loser has 0."""
    digits = np.indices((3,) * (players - 1)).reshape(players - 1, -1)
    digits = np.vstack([np.full(digits.shape[1], 2), digits])
    strengths: Ints = np.cumsum(digits == 2, axis=0) * (digits > 0)
    return strengths


@cache
def _pot_shares(players: int, contesting: int) -> Floats:
    """[outcome, player], for the pot that the first so many contest."""
    strengths = example_strengths(players)
    wins = (strengths == strengths[:contesting].max(axis=0)).T & (np.arange(players) < contesting)
    shares: Floats = wins / wins.sum(axis=1, keepdims=True)
    return shares


def settle_outcomes(table: Table, posted: Posted, seats: Sequence[int]) -> list[Settled]:
    """`pots.settle` for every outcome at once. `posted` holds the whole hand's bets, and `seats`
    are those in the showdown, in the order of `by_bet`.
    """
    players, kept = len(seats), np.subtract(posted.max_commitment, posted.live)
    stacks = np.tile(kept, (3 ** (players - 1), 1))
    won, last_pot = np.zeros((len(stacks), players)), dict[int, Floats]()
    for size, contesting in pots(posted.live, sum(posted.dead), seats):
        if contesting[0] not in seats:  # a folded blind that nobody matched goes back
            stacks[:, contesting] += size / len(contesting)
        elif size > DUST * posted.live[contesting[0]]:
            shares = _pot_shares(players, len(contesting))
            won += size * shares
            last_pot |= dict.fromkeys(contesting, shares)
    stacks[:, seats] += won
    cash = np.zeros(stacks.shape)
    for seat in seats:
        if bounty := table.bounties[seat] * paid_at_once(table):
            cash[:, seats] += bounty * (stacks[:, seat, None] == 0) * last_pot[seat]
    return [Settled(*rows) for rows in zip(stacks, cash, strict=True)]
