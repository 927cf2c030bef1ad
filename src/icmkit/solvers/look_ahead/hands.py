"""The stacks after every ending of one push/fold hand, for many tables at once.

The rules are those of `solvers.pots`, which settles one hand at a time. The search has millions of
endings to settle, so here the same rules are applied to whole arrays. No strategy is involved yet:
`search` values these endings, and the solver then finds how often each one happens.
"""

from functools import cache
from typing import NamedTuple, Self

import numpy as np

from icmkit.core.arrays import Bools, Floats, Ints
from icmkit.holdem.orders import orders_of, pot_shares
from icmkit.solvers.look_ahead.numbering import numbering_of
from icmkit.solvers.look_ahead.side_pots import pot_shares_in_line

# Rounding errors build up in the stacks from hand to hand. So two amounts count as equal if they
# differ by less than this share of the stack.
_DRIFT = 1e-9


class Posts(NamedTuple):
    """The blinds and antes of one hand."""

    small: float
    big: float
    ante: float
    bb_ante: float


class Tables(NamedTuple):
    """Many tables, as arrays of [table, seat] in preflop order.

    `bounties` has the price on each player's head. It has no columns if there are no bounties.
    """

    stacks: Floats
    bounties: Floats
    bounty_pool: Floats  # [table]

    def at(self, rows: slice | Ints | Bools) -> Self:
        return type(self)(*(part[rows] for part in self))


class HandEndings(NamedTuple):
    """Every ending of one hand at each table.

    The seats are listed by turn: first those who have a decision, in the order that they act, and
    then those who are forced, because the ante or a blind took all their chips. `turns` gives the
    original seat for each turn.
    """

    turns: Ints  # [table, turn]
    forced: int  # how many seats are forced
    after_bb_ante: Floats  # [table, turn]: the stacks, less a big-blind ante
    must: Bools  # [table, path]: whether the last seat of the path is in without a choice
    stacks: Floats  # [table, ending, turn]
    knockouts: Floats | None  # [table, ending, turn]: the bounties that were won
    # Empty unless some seats are forced. It has one array of [table, path, player] for each length
    # of path, which gives each player's index when the showdown is lined up by chips. See
    # `side_pots`.
    slots: list[Ints]


def count_forced(stacks: Floats, posts: Posts) -> Ints:
    """How many seats of each table are all in once they have posted the antes and blinds."""
    live, _, most = _post(stacks, posts)
    counts: Ints = np.count_nonzero((live > 0) & (live >= most), axis=1)
    return counts


def play(tables: Tables, posts: Posts) -> HandEndings:
    """Settle every ending. Each table must have the same number of forced seats."""
    live, dead, most = _post(tables.stacks, posts)
    is_forced = (live > 0) & (live >= most)
    turns = np.argsort(is_forced, axis=1, kind="stable")
    live, most = np.take_along_axis(live, turns, 1), np.take_along_axis(most, turns, 1)
    bounties = np.take_along_axis(tables.bounties, turns, 1) if tables.bounties.size else None
    seats, forced = live.shape[1], int(is_forced[0].sum())
    numbering, free = numbering_of(seats, forced), seats - forced
    stacks = np.empty((len(live), numbering.ending_count, seats))
    knockouts = None if bounties is None else np.zeros(stacks.shape)
    must, slots, start = [np.empty((len(live), 0), dtype=bool)], [], 0
    for paths in numbering.paths_by_length:
        all_in = np.hstack([paths, np.tile(np.arange(free, seats), (len(paths), 1))])
        if length := paths.shape[1]:
            last, others = paths[:, -1], np.delete(all_in, length - 1, axis=1)
            to_match = most[:, others].max(axis=2, initial=0)
            must.append((last == free - 1) & (live[:, last] >= to_match * (1 - _DRIFT)))
        if forced:
            by_chips = np.argsort(-most[:, all_in], axis=2, kind="stable")
            slots.append(np.argsort(by_chips, axis=2)[:, :, :length].copy())
            players = np.take_along_axis(all_in[None], by_chips, 2)
        else:
            players = all_in[None]
        kept, won, bounties_won = _settle(live, dead, most, bounties, players, in_line=bool(forced))
        count = len(paths) * won.shape[2]
        stacks[:, start : start + count] = kept.repeat(won.shape[2], axis=1)
        # Without forced seats, each path has the same players at every table. One index then serves
        # all the tables, which is much quicker.
        cells = (
            np.arange(len(live))[:, None, None] if forced else slice(None),
            start + np.arange(count)[:, None],
            (players if forced else all_in).repeat(won.shape[2], axis=-2),
        )
        stacks[cells] = won.reshape(len(live), count, -1)
        if knockouts is not None and bounties_won is not None:
            knockouts[cells] = bounties_won.reshape(len(live), count, -1)
        start += count
    return HandEndings(turns, forced, most, np.hstack(must), stacks, knockouts, slots)


def _post(stacks: Floats, posts: Posts) -> tuple[Floats, Floats, Floats]:
    """Post the antes and blinds, and return three arrays.

    They are what each seat has posted, each table's big-blind ante (which is dead money), and the
    most that each seat can put in.
    """
    wanted = posts.ante + np.array([*[0.0] * (stacks.shape[1] - 2), posts.small, posts.big])
    live = np.where(wanted >= stacks * (1 - _DRIFT), stacks, wanted)
    behind = stacks[:, -1] - live[:, -1]
    is_short = posts.bb_ante >= behind - _DRIFT * stacks[:, -1]
    dead, most = np.where(is_short, behind, posts.bb_ante), stacks.copy()
    most[:, -1] = live[:, -1] + (behind - dead)
    return live, dead, most


def _settle(
    live: Floats,
    dead: Floats,
    most: Floats,
    bounties: Floats | None,
    players: Ints,
    *,
    in_line: bool,
) -> tuple[Floats, Floats, Floats | None]:
    """Award the main pot and the side pots of each path's showdown.

    `players` is [table, path, player], with a single table if it is the same for all. If the
    players are `in_line`, the endings are those of `side_pots`. Otherwise there is one for each
    finishing order.

    Returns what each seat keeps out of the pot, as [table, path, seat]. Then come the chips and the
    bounties that the all-in players win, each as [table, path, ending, player].
    """
    is_in = (players[..., None] == np.arange(live.shape[1])).any(axis=2)
    paid = np.where(is_in, most[:, None], live[:, None])
    own, count = np.take_along_axis(most[:, None], players, 2), players.shape[2]
    # There is a pot for each player's all-in amount. Everyone who has put in at least that much
    # contests it.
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
    if bounties is None:
        return kept, won, None
    lost = (won == 0) * np.take_along_axis(bounties[:, None], players, 2)[:, :, None]
    return kept, won, np.einsum("tpom,tpmow->tpow", lost, shares)


@cache
def _pot_shares(players: int) -> Floats:
    """Each player's share of a pot, as [bit mask of those who contest it, order, player]."""
    inside = np.arange(1 << players)[:, None, None] >> np.arange(players) & 1
    ranks = np.where(inside, np.array(orders_of(players)), players)
    return pot_shares(ranks - ranks.min(axis=2, keepdims=True))
