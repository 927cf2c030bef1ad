"""The ways that a showdown can end, and the one that each ranking of the hands leads to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Ints
from icmkit.holdem.orders import orders_of
from icmkit.solvers.pots import Posted, Settled, pots, settle
from icmkit.solvers.table import Table

# Three hands can be ranked in 13 ways, which a reader can take in. Nine have seven million.
MOST_LISTED_IN_FULL = 3


class Endings(NamedTuple):
    labels: list[str]
    settled: list[Settled]
    of_ranking: Ints  # for each row of the rankings, the index of its ending


def every_order(table: Table, posted: Posted, seats: Sequence[int], rankings: Ints) -> Endings:
    """An ending for each order of the hands, whether it comes up or not.

    `rankings` is [row, player], with the players as in `seats`. A lower number is a better hand.
    """
    orders = orders_of(len(seats))
    beaten_by = (rankings[:, :, None] > rankings[:, None, :]).sum(axis=2)
    index = np.zeros([len(seats)] * len(seats), dtype=np.intp)
    index[tuple(np.transpose(orders))] = np.arange(len(orders))
    places = [dict(zip(seats, order, strict=True)) for order in orders]
    return Endings(
        [_label(table, place, " > ") for place in places],
        [settle(table, posted, place, all_in=False) for place in places],
        index[tuple(beaten_by.T)],
    )


def by_pot_winners(table: Table, posted: Posted, seats: Sequence[int], rankings: Ints) -> Endings:
    """An ending for each set of pot winners in `rankings`, which is as for `every_order`.

    Whoever wins a pot also wins each later side pot that they are in. So it is enough to know the
    first pot that each player wins, and that number can stand for the player's rank when settling.
    """
    contested = [able for _, able in pots(posted.live, 0.0, seats) if len(able) > 1]
    no_pot, by_player = len(contested), np.ascontiguousarray(rankings.T)
    first_won = np.full(by_player.shape, no_pot, dtype=np.int8)
    for number, able in reversed(list(enumerate(contested))):
        players = [seats.index(seat) for seat in able]
        best = by_player[players].min(axis=0)
        for player in players:
            first_won[player, by_player[player] == best] = number
    codes = np.zeros(len(rankings), dtype=np.int64)
    for digits in first_won:
        codes = codes * (no_pot + 1) + digits
    _, examples, of_ranking = np.unique(codes, return_index=True, return_inverse=True)
    places = [dict(zip(seats, row, strict=True)) for row in first_won[:, examples].T.tolist()]
    winners = [{seat: pot for seat, pot in place.items() if pot < no_pot} for place in places]
    return Endings(
        [_label(table, place, ", then ") for place in winners],
        [settle(table, posted, place, all_in=False) for place in places],
        of_ranking,
    )


def _label(table: Table, places: dict[int, int], separator: str) -> str:
    return separator.join(
        " = ".join(table.names[seat] for seat, own in places.items() if own == place)
        for place in sorted(set(places.values()))
    )
