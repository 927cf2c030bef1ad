"""One hand of push/fold at many tables at once: `pots` and `pushfold.tree`, as arrays."""

from functools import cache
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from icmkit.arrays import Bools, Floats, Ints
from icmkit.holdem.orders import orders_of, pot_shares

# Stacks gather rounding from hand to hand. Amounts this close, relative to the stack, are equal.
_DUST = 1e-9


class Posts(NamedTuple):
    small: float
    big: float
    ante: float
    bb_ante: float


class Tables(NamedTuple):
    """[table, seat], in preflop order. Without bounties, `heads` has no columns."""

    stacks: Floats
    heads: Floats
    bounty_pool: Floats  # [table]

    def at(self, rows: slice | Ints | Bools) -> Self:
        return type(self)(*(part[rows] for part in self))


class Shape(NamedTuple):
    """The paths and endings of a table's size, in the sequence of `Tree`'s."""

    members: list[Ints]  # for one, two and three all in: [path, player]
    paths: Ints  # [i, j, k]: a path's number
    firsts: Ints  # each path's first ending
    endings: int

    def number(self, path: tuple[int, ...]) -> int:
        return int(self.paths[cell_of(path)])


def cell_of(path: tuple[int, ...]) -> tuple[int, ...]:
    """Its index in `Shape.paths`. A path of under three seats repeats its last."""
    return (*path, path[-1], path[-1])[:3]


@cache
def shape_of(seats: int) -> Shape:
    groups = [list(combinations(range(seats), size)) for size in (1, 2, 3)]
    every = [path for group in groups for path in group]
    paths = np.zeros((seats,) * 3, dtype=np.int64)
    for number, path in enumerate(every):
        paths[cell_of(path)] = number
    ends = np.cumsum([0, *(len(orders_of(len(path))) for path in every)], dtype=np.int64)
    members = [np.array(group, dtype=np.int64) for group in groups if group]
    return Shape(members, paths, ends[:-1], int(ends[-1]))


class Hand(NamedTuple):
    """Seats are in turn: those whom posting has put all in come first. `turns` has their seats."""

    turns: Ints  # [table, turn]
    must: Bools  # [table, path]: its last seat has no choice
    stacks: Floats  # [table, ending, turn]
    knockouts: Floats | None  # likewise: the heads that were won


def play(tables: Tables, posts: Posts) -> Hand:
    live, dead, most = _post(tables.stacks, posts)
    is_all_in = (live > 0) & (live >= most)
    turns = np.argsort(~is_all_in, axis=1, kind="stable")
    live, most = np.take_along_axis(live, turns, 1), np.take_along_axis(most, turns, 1)
    is_all_in = np.take_along_axis(is_all_in, turns, 1)
    heads = np.take_along_axis(tables.heads, turns, 1) if tables.heads.size else None
    shape = shape_of(live.shape[1])
    stacks = np.empty((len(live), shape.endings, live.shape[1]))
    knockouts = None if heads is None else np.zeros(stacks.shape)
    must, start = [], 0
    for members in shape.members:
        last, to_match = members[:, -1], most[:, members[:, :-1]].max(axis=2, initial=0)
        covers = (last == live.shape[1] - 1) & (live[:, last] >= to_match * (1 - _DUST))
        must.append(is_all_in[:, last] | covers)
        kept, won, bounties = _settle(live, dead, most, heads, members)
        count = len(members) * won.shape[2]
        stacks[:, start : start + count] = kept.repeat(won.shape[2], axis=1)
        cells = start + np.arange(count)[:, None], members.repeat(won.shape[2], axis=0)
        stacks[:, *cells] = won.reshape(len(live), count, -1)
        if knockouts is not None and bounties is not None:
            knockouts[:, *cells] = bounties.reshape(len(live), count, -1)
        start += count
    return Hand(turns, np.hstack(must), stacks, knockouts)


def _post(stacks: Floats, posts: Posts) -> tuple[Floats, Floats, Floats]:
    wanted = posts.ante + np.array([*[0.0] * (stacks.shape[1] - 2), posts.small, posts.big])
    live = np.where(wanted >= stacks * (1 - _DUST), stacks, wanted)
    behind = stacks[:, -1] - live[:, -1]
    is_short = posts.bb_ante >= behind - _DUST * stacks[:, -1]
    dead, most = np.where(is_short, behind, posts.bb_ante), stacks.copy()
    most[:, -1] = live[:, -1] + (behind - dead)
    return live, dead, most


def _settle(
    live: Floats, dead: Floats, most: Floats, heads: Floats | None, members: Ints
) -> tuple[Floats, Floats, Floats | None]:
    """What those who fold keep, as [table, path, seat]. Then the stacks of those who are all in,
    and the heads that they win, as [table, path, order, player].
    """
    is_in = (members[:, :, None] == np.arange(live.shape[1])).any(axis=1)
    paid, own = np.where(is_in, most[:, None], live[:, None]), most[:, members]
    # Each player's own level of the pot is contested by those who have put in as much.
    contests = own[:, :, None, :] >= own[..., None] * (1 - _DUST)
    up_to = np.einsum("tpms->tpm", np.minimum(paid[:, :, None], own[..., None]))
    up_to += dead[:, None, None]
    below = np.where(contests, 0, up_to[:, :, None]).max(axis=3)
    pots = (up_to - below) / (contests & contests.swapaxes(2, 3)).sum(axis=3)
    shares = _pot_shares(members.shape[1])[contests @ (1 << np.arange(members.shape[1]))]
    won = np.einsum("tpm,tpmow->tpow", pots, shares)

    kept = most[:, None] - paid
    # Where a folded blind put in more than any all-in, the player who posted most gets it back.
    excess = paid > own.max(axis=2, keepdims=True) * (1 + _DUST)
    if excess.any():
        rest = (paid.sum(axis=2) + dead[:, None] - up_to.max(axis=2))[..., None]
        is_top = excess & (paid == paid.max(axis=2, keepdims=True))
        kept += rest * is_top / np.maximum(is_top.sum(axis=2, keepdims=True), 1)
    if heads is None:
        return kept, won, None
    lost = (won == 0) * heads[:, members][:, :, None]
    return kept, won, np.einsum("tpom,tpmow->tpow", lost, shares)


@cache
def _pot_shares(players: int) -> Floats:
    """[those who contest a pot, as bits; order; player]."""
    inside = np.arange(1 << players)[:, None, None] >> np.arange(players) & 1
    ranks = np.where(inside, np.array(orders_of(players)), players)
    return pot_shares(ranks - ranks.min(axis=2, keepdims=True))
