"""One hand of push/fold at many tables at once: `pots`, as arrays."""

from functools import cache
from typing import NamedTuple, Self

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints
from icmkit.holdem.orders import orders_of, pot_shares
from icmkit.solvers.look_ahead.numbering import numbering_of
from icmkit.solvers.look_ahead.side_pots import pot_shares_in_line

# Stacks gather rounding from hand to hand. Amounts this close, relative to the stack, are equal.
_DRIFT = 1e-9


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


class HandEndings(NamedTuple):
    """Seats are in turn: those whom posting has put all in come last. `turns` has their seats."""

    turns: Ints  # [table, turn]
    forced: int  # how many posting has put all in
    after_bb_ante: Floats  # [table, turn]: the stacks, less a big-blind ante
    must: Bools  # [table, path]: its last seat has no choice
    stacks: Floats  # [table, ending, turn]
    knockouts: Floats | None  # likewise: the heads that were won
    # With forced seats, for each length of path: [table, path, player], as in `side_pots`.
    places: list[Ints]


def count_forced(stacks: Floats, posts: Posts) -> Ints:
    """How many seats of each table posting puts all in."""
    live, _, most = _post(stacks, posts)
    counts: Ints = np.count_nonzero((live > 0) & (live >= most), axis=1)
    return counts


def play(tables: Tables, posts: Posts) -> HandEndings:
    """For tables at which posting puts the same number of seats all in."""
    live, dead, most = _post(tables.stacks, posts)
    is_forced = (live > 0) & (live >= most)
    turns = np.argsort(is_forced, axis=1, kind="stable")
    live, most = np.take_along_axis(live, turns, 1), np.take_along_axis(most, turns, 1)
    heads = np.take_along_axis(tables.heads, turns, 1) if tables.heads.size else None
    seats, forced = live.shape[1], int(is_forced[0].sum())
    numbering, free = numbering_of(seats, forced), seats - forced
    stacks = np.empty((len(live), numbering.endings, seats))
    knockouts = None if heads is None else np.zeros(stacks.shape)
    must, places, start = [np.empty((len(live), 0), dtype=bool)], [], 0
    for members in numbering.members:
        all_in = np.hstack([members, np.tile(np.arange(free, seats), (len(members), 1))])
        if length := members.shape[1]:
            last, others = members[:, -1], np.delete(all_in, length - 1, axis=1)
            to_match = most[:, others].max(axis=2, initial=0)
            must.append((last == free - 1) & (live[:, last] >= to_match * (1 - _DRIFT)))
        if forced:
            by_chips = np.argsort(-most[:, all_in], axis=2, kind="stable")
            places.append(np.argsort(by_chips, axis=2)[:, :, :length].copy())
            players = np.take_along_axis(all_in[None], by_chips, 2)
        else:
            players = all_in[None]
        kept, won, bounties = _settle(live, dead, most, heads, players, in_line=bool(forced))
        count = len(members) * won.shape[2]
        stacks[:, start : start + count] = kept.repeat(won.shape[2], axis=1)
        # Without forced seats, the same cells serve every table, which is much quicker.
        cells = (
            np.arange(len(live))[:, None, None] if forced else slice(None),
            start + np.arange(count)[:, None],
            (players if forced else all_in).repeat(won.shape[2], axis=-2),
        )
        stacks[cells] = won.reshape(len(live), count, -1)
        if knockouts is not None and bounties is not None:
            knockouts[cells] = bounties.reshape(len(live), count, -1)
        start += count
    return HandEndings(turns, forced, most, np.hstack(must), stacks, knockouts, places)


def _post(stacks: Floats, posts: Posts) -> tuple[Floats, Floats, Floats]:
    wanted = posts.ante + np.array([*[0.0] * (stacks.shape[1] - 2), posts.small, posts.big])
    live = np.where(wanted >= stacks * (1 - _DRIFT), stacks, wanted)
    behind = stacks[:, -1] - live[:, -1]
    is_short = posts.bb_ante >= behind - _DRIFT * stacks[:, -1]
    dead, most = np.where(is_short, behind, posts.bb_ante), stacks.copy()
    most[:, -1] = live[:, -1] + (behind - dead)
    return live, dead, most


def _settle(
    live: Floats, dead: Floats, most: Floats, heads: Floats | None, players: Ints, *, in_line: bool
) -> tuple[Floats, Floats, Floats | None]:
    """What those who fold keep, as [table, path, seat]. Then the stacks of those who are all in,
    and the heads that they win, as [table, path, ending, player].

    `players` is [table, path, player], where one table may stand for all. If they are `in_line`,
    the endings are those of `side_pots`. Otherwise they are every order.
    """
    is_in = (players[..., None] == np.arange(live.shape[1])).any(axis=2)
    paid = np.where(is_in, most[:, None], live[:, None])
    own, count = np.take_along_axis(most[:, None], players, 2), players.shape[2]
    # Each player's own level of the pot is contested by those who have put in as much.
    contests = own[:, :, None, :] >= own[..., None] * (1 - _DRIFT)
    up_to = np.einsum("tpms->tpm", np.minimum(paid[:, :, None], own[..., None]))
    up_to += dead[:, None, None]
    below = np.where(contests, 0, up_to[:, :, None]).max(axis=3)
    pots = (up_to - below) / (contests & contests.swapaxes(2, 3)).sum(axis=3)
    if in_line:
        shares = pot_shares_in_line(count)[contests.sum(axis=3) - 1]
    else:
        shares = _pot_shares(count)[contests @ (1 << np.arange(count))]
    won = np.einsum("tpm,tpmow->tpow", pots, shares)

    kept = most[:, None] - paid
    # Where a folded blind put in more than any all-in, the player who posted most gets it back.
    excess = paid > own.max(axis=2, keepdims=True) * (1 + _DRIFT)
    if excess.any():
        rest = (paid.sum(axis=2) + dead[:, None] - up_to.max(axis=2))[..., None]
        is_top = excess & (paid == paid.max(axis=2, keepdims=True))
        kept += rest * is_top / np.maximum(is_top.sum(axis=2, keepdims=True), 1)
    if heads is None:
        return kept, won, None
    lost = (won == 0) * np.take_along_axis(heads[:, None], players, 2)[:, :, None]
    return kept, won, np.einsum("tpom,tpmow->tpow", lost, shares)


@cache
def _pot_shares(players: int) -> Floats:
    """[those who contest a pot, as bits; order; player]."""
    inside = np.arange(1 << players)[:, None, None] >> np.arange(players) & 1
    ranks = np.where(inside, np.array(orders_of(players)), players)
    return pot_shares(ranks - ranks.min(axis=2, keepdims=True))
