"""The ways that a showdown can rank its players. An order says how many others beat each."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from icmkit.core.arrays import Floats, Ints


def order_of(ranks: Sequence[int]) -> tuple[int, ...]:
    """The order of players with these ranks, where lower is better."""
    return tuple(sum(other < mine for other in ranks) for mine in ranks)


def pot_shares(orders: Ints) -> Floats:
    """[order, player]: the best hands split the pot."""
    best = orders == 0
    shares: Floats = best / best.sum(axis=-1, keepdims=True)
    return shares


@cache
def orders_of(players: int) -> list[tuple[int, ...]]:
    """Every order, ties included, from the first player's best to worst."""
    every = set(map(order_of, product(range(players), repeat=players)))
    return sorted(every, key=lambda order: (order[0], order.count(order[0]), order))
