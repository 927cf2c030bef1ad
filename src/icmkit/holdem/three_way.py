"""Three-way showdowns between ranges, from the low-rank table of tools/three_way_table.py.

Results are joint chances: of the cards being dealt together, and of each of the 13 orders.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints, Singles
from icmkit.core.cores import IN_BROWSER
from icmkit.holdem.cards import CLASS_SIZES
from icmkit.holdem.orders import orders_of
from icmkit.holdem.preflop import heads_up

PATH = Path(__file__).parent / "tables" / "three_way.npz"
# Every other order is one of these with the players renamed. Ties are rare, and kept more coarsely.
PARTS: dict[str, list[tuple[int, ...]]] = {
    "strict": [(0, 1, 2)],
    "tied": [(0, 0, 2), (0, 1, 1), (0, 0, 0)],
}
KEPT = [order for orders in PARTS.values() for order in orders]
ORDERS = orders_of(3)
# The ranks that a rough showdown keeps of each part. Against ordinary ranges, a share of the pot is
# then within about 0.003 of what the whole table gives.
_COARSE_RANKS = 24, 10
_DEALS = 1326 * 1225 * 1128
_FALLBACK = 0.005  # the weight of the fallback in `order_chances`, where an unblocked class has 1
# The fallback in `order_chances` knows only how the first player does against each of the others.
# Where both beat that player, or both lose, it takes them to tie one time in ten, and otherwise to
# be equally likely to win.
_AMONG_OTHERS = np.array(
    [1 if a in (b, c) or (a < b) != (a < c) else 0.1 if b == c else 0.45 for a, b, c in ORDERS]
)[:, None, None]


class _Part(NamedTuple):
    basis: Singles  # [class, rank], weighted by combinations
    core: Singles  # [first player's rank, order x second's rank x third's rank]
    orders: Ints  # those in the core
    mirrors: Ints  # the same with the second and third player swapped


@cache
def _parts(*, rough: bool) -> list[_Part]:
    parts = []
    with np.load(PATH) as table:
        for (name, kept), coarse_rank in zip(PARTS.items(), _COARSE_RANKS, strict=True):
            ranks = slice(coarse_rank if rough else None)
            cores = dict(zip(kept, table[name][:, ranks, ranks, ranks], strict=True))
            orders = [o for o in ORDERS if tuple(sorted(o)) in cores and o[1] <= o[2]]
            turned = [cores[tuple(sorted(o))].transpose(np.argsort(np.argsort(o))) for o in orders]
            core = np.stack(turned, axis=1) / np.float32(_DEALS)
            parts.append(
                _Part(
                    (table[f"{name}_basis"][:, ranks] * CLASS_SIZES[:, None]).astype(np.float32),
                    core.reshape(len(core), -1),
                    np.array([ORDERS.index(o) for o in orders]),
                    np.array([ORDERS.index((a, c, b)) for a, b, c in orders]),
                )
            )
    return parts


def _product(left: Singles, right: Singles) -> Singles:
    # Without BLAS, `@` walks down the columns, and takes up to ten times as long as this.
    product: Singles = np.einsum("ij,jk->ik", left, right) if IN_BROWSER else left @ right
    return product


class Against:
    """Showdowns in which the first player's range is known: one such range for each row.

    With `rough`, it uses only the table's leading ranks, which is quicker and less exact.
    """

    def __init__(self, first: Floats, *, rough: bool = False) -> None:
        self._parts = []
        for part in _parts(rough=rough):
            rank = part.basis.shape[1]
            matrices = _product(first.astype(np.float32) @ part.basis, part.core)
            self._parts.append((part, matrices.reshape(len(first), -1, rank, rank)))

    def by_third_hand(self, second: Floats) -> Floats:
        """[row, order, third player's class], for the second player's range in the first rows."""
        chances = np.empty((len(second), len(ORDERS), 169))
        for part, every in self._parts:
            matrices, vector = every[: len(second)], second.astype(np.float32) @ part.basis
            for orders, result in (
                (part.orders, vector[:, None, None, :] @ matrices),
                (part.mirrors, matrices @ vector[:, None, :, None]),
            ):
                found = result.reshape(-1, vector.shape[1]) @ part.basis.T
                chances[:, orders] = found.reshape(len(second), -1, 169)
        return chances

    def by_second_hand(self, third: Floats) -> Floats:
        """[row, second player's class], summed over the orders.

        `third` is [row, order, class]: the third player's range times what that order is worth.
        """
        total = np.zeros((len(third), 169))
        for part, matrices in self._parts:
            vectors = _product(third.reshape(-1, 169).astype(np.float32), part.basis).reshape(
                len(third), len(ORDERS), -1
            )
            mirrored = vectors[:, part.mirrors] * (part.mirrors != part.orders)[:, None]
            straight = (matrices @ vectors[:, part.orders, :, None])[..., 0]
            total += (straight + (mirrored[:, :, None] @ matrices)[:, :, 0]).sum(
                axis=1
            ) @ part.basis.T
        return total


def among(ranges: Floats) -> Floats:
    """[first player's range, second's, third's, order], for every three of these ranges."""
    chances = np.empty((len(ranges),) * 3 + (len(ORDERS),))
    for part in _parts(rough=False):
        vectors, rank = ranges @ part.basis, part.basis.shape[1]
        matrices = np.einsum("ai,ij->aj", vectors, part.core).reshape(len(ranges), -1, rank, rank)
        found = vectors @ matrices @ vectors.T
        chances[..., part.orders] = found.transpose(0, 2, 3, 1)
        chances[..., part.mirrors] = found.transpose(0, 3, 2, 1)
    return chances


def seen_as(*players: int) -> Ints:
    """Where each order moves to when these players are taken as the first, second and third."""
    return np.array([ORDERS.index(tuple(order[player] for player in players)) for order in ORDERS])


def order_chances(second: Floats, third: Floats) -> Floats:
    """[row, the first player's class, order], against two ranges in each row.

    Where the others nearly always hold a class's cards, the table's small errors would be all that
    is left of it. Such a class falls back on its chances against each range alone.
    """
    joint = np.maximum(Against(second).by_third_hand(third), 0)[:, seen_as(1, 2, 0)]
    # As a share of what the chance of the deal would be if no hand took another's cards.
    unblocked = np.outer((second @ CLASS_SIZES) * (third @ CLASS_SIZES), CLASS_SIZES) / _DEALS
    against = [heads_up() @ ranges.T for ranges in (second, third)]
    against_second, against_third = (results / results.sum(axis=0) for results in against)
    alone = (
        np.array([against_second[duel(a, b)] * against_third[duel(a, c)] for a, b, c in ORDERS])
        * _AMONG_OTHERS
    )
    joint = joint / unblocked[:, None] + _FALLBACK * alone.transpose(2, 0, 1)
    chances: Floats = (joint / joint.sum(axis=1, keepdims=True)).swapaxes(1, 2)
    return chances


def duel(first: int, other: int) -> int:
    """Whether the first player wins, ties or loses, as an index into `heads_up`."""
    return int(np.sign(first - other)) + 1


class Coarse(NamedTuple):
    """The table's leading ranks, for a solver that has a thousand showdowns at each iteration."""

    basis: Singles  # [class, rank], to be taken with chances of classes
    core: Singles  # [second's rank x third's rank, order x first's rank]
    orders: Ints


@cache
def coarse() -> list[Coarse]:
    parts = []
    with np.load(PATH) as table:
        for (name, kept), rank in zip(PARTS.items(), _COARSE_RANKS, strict=True):
            cores = dict(zip(kept, table[name][:, :rank, :rank, :rank], strict=True))
            orders = [o for o in ORDERS if tuple(sorted(o)) in cores]
            turned = [cores[tuple(sorted(o))].transpose(np.argsort(np.argsort(o))) for o in orders]
            core = np.stack(turned).reshape(-1, rank * rank).T
            parts.append(
                Coarse(
                    np.ascontiguousarray(table[f"{name}_basis"][:, :rank], np.float32),
                    np.ascontiguousarray(core, np.float32),
                    np.array([ORDERS.index(o) for o in orders]),
                )
            )
    return parts
