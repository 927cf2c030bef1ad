"""The ways that a showdown can rank its players. An order says how many others beat each."""

from collections.abc import Sequence
from functools import cache
from itertools import product


def order_of(ranks: Sequence[int]) -> tuple[int, ...]:
    """The order of players with these ranks, where lower is better."""
    return tuple(sum(other < mine for other in ranks) for mine in ranks)


@cache
def orders_of(players: int) -> list[tuple[int, ...]]:
    """Every order, ties included, from the first player's best to worst."""
    every = set(map(order_of, product(range(players), repeat=players)))
    return sorted(every, key=lambda order: (order[0], order.count(order[0]), order))
