"""Posting, pots and knockouts: the one place where a hand is settled."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from icmkit.core.arrays import Floats
from icmkit.solvers.table import Table

# Stacks in big blinds or shares are floats. Amounts this close, relative to the stack, are equal.
DUST = 1e-13


class Posted(NamedTuple):
    """What each seat has put in before anyone acts, and the most that it can put in."""

    antes: list[float]
    live: list[float]  # the ante and the blind, which count towards side pots
    dead: list[float]  # a big-blind ante, which goes to the main pot and is never returned
    max_commitment: list[float]  # the most that can be live: the stack, less what is dead

    @property
    def all_in(self) -> list[int]:
        return [
            seat for seat, most in enumerate(self.max_commitment) if 0 < self.live[seat] >= most
        ]


class Settled(NamedTuple):
    stacks: Sequence[float] | Floats
    cash: Sequence[float] | Floats  # bounty money won


def post(table: Table) -> Posted:
    """Antes, then blinds, then a big-blind ante. A short stack posts what it has."""
    blinds = [0.0] * (len(table.stacks) - 2) + list(table.blinds)
    live = [
        _up_to(table.ante + blind, stack) for blind, stack in zip(blinds, table.stacks, strict=True)
    ]
    behind = table.stacks[-1] - live[-1]
    dead = [0.0] * (len(live) - 1) + [_up_to(table.bb_ante, behind, table.stacks[-1])]
    most = [*table.stacks[:-1], live[-1] + (behind - dead[-1])]
    return Posted([min(table.ante, stack) for stack in table.stacks], live, dead, most)


def _up_to(wanted: float, left: float, scale: float | None = None) -> float:
    """What a player can post of the amount wanted.

    If that is within rounding of all that is left, it is all of it, so that they count as all in.
    """
    return left if wanted >= left - DUST * (scale or left) else wanted


def bust_order_stacks(table: Table, starting: Floats, after_bb_ante: Floats) -> Floats:
    """Of players who bust in one hand, the one with more of these chips finishes higher.

    The TDA's rules count the stacks after a big-blind ante. Online sites count starting stacks.
    """
    return starting if table.online else after_bb_ante


def paid_at_once(table: Table) -> float:
    """The share of a bounty that is paid in cash. The rest goes on the winner's head."""
    return 1.0 if table.progressive is None else table.progressive


def pots(
    live: Sequence[float], dead: float, playing: Sequence[int]
) -> Iterator[tuple[float, list[int]]]:
    """The main pot and each side pot, with the seats that can win it.

    An uncalled bet is a pot that only its owner can win.
    """
    below = 0.0
    for level in sorted({live[seat] for seat in playing}):
        size = sum(min(paid, level) - below for paid in live if paid > below)
        yield size + dead, [seat for seat in playing if live[seat] >= level]
        below, dead = level, 0.0
    # Where a folded blind put in more than any all-in, the player who posted most gets it back.
    if (top := max(live)) > below:
        size = sum(paid - below for paid in live if paid > below)
        yield size, [seat for seat, paid in enumerate(live) if paid == top]


def settle(
    table: Table, posted: Posted, order: Mapping[int, int], *, all_in: bool = True
) -> Settled:
    """The seats in `order` are all in, and the lowest number there has the best hand.

    Everyone else has folded, and loses what `posted` shows. With `all_in=False` nobody adds any
    chips, so `posted` must hold the whole hand's bets.
    """
    live = [
        posted.max_commitment[seat] if all_in and seat in order else paid
        for seat, paid in enumerate(posted.live)
    ]
    stacks = [most - paid for most, paid in zip(posted.max_commitment, live, strict=True)]
    last_pot: dict[int, list[int]] = {}  # who won each seat's last pot, and so takes its bounty
    for size, seats in pots(live, sum(posted.dead), list(order)):
        best = min(order.get(seat, 0) for seat in seats)
        winners = [seat for seat in seats if order.get(seat, 0) == best]
        if size > DUST * live[seats[0]]:
            for seat in winners:
                stacks[seat] += size / len(winners)
            last_pot |= dict.fromkeys(seats, winners)
    cash = [0.0] * len(stacks)
    for seat in order:
        if not stacks[seat]:
            for winner in last_pot[seat]:
                cash[winner] += table.bounties[seat] * paid_at_once(table) / len(last_pot[seat])
    return Settled(stacks, cash)
