"""The small games that a flop is played out by. Every flop with as many players has the same one.

Two players bet on each street, with one size and an all-in raise. Three bet on the flop and the
river, and do not raise. Amounts differ from flop to flop, so here a bet is only a name: the streets
on which a player has put one in, or `ALL_IN`.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from icmkit.arrays import Ints

Bets: TypeAlias = tuple[int, ...]
ALL_IN: Bets = (-1,)
DECISION, DEAL, END = range(3)
# Node 0 starts the play, and node 1 is the same flop checked down.
PLAYED, CHECKED = 0, 1


class Layout(NamedTuple):
    """Nodes as arrays, with each node's children numbered together, after it."""

    kind: Ints
    actor: Ints
    first: Ints
    choices: Ints
    street: Ints
    reach: Ints  # [node, player]: the node at which that player's range last changed
    ending: Ints  # [node, player]: the ending if that player wins, or -1


class Ending(NamedTuple):
    bets: tuple[Bets, ...]  # that each player has put in
    winner: int


class _Node(NamedTuple):
    kind: int
    street: int
    actor: int = -1
    children: tuple["_Node", ...] = ()
    endings: tuple[Ending, ...] = ()


def amount_of(bets: Bets, pot: float, stack: float, players: int) -> float:
    """What a player has put in after those bets, from a pot and an effective stack on the flop."""
    if bets == ALL_IN:
        return stack
    put = 0.0
    for street in bets:
        now, left = pot + players * put, stack - put
        # The later bets grow evenly to put the stack in by the river, as far as is usual.
        even = ((1 + players * left / now) ** (1 / (3 - street)) - 1) / players
        share = min(max(even, 1 / 3), 1) if street else 1 / 3 if players == 2 else 1 / 2
        put = min(put + share * now, stack)
    return put


def _showdown(street: int, live: tuple[int, ...], bets: tuple[Bets, ...]) -> _Node:
    return _Node(END, street, endings=tuple(Ending(bets, winner) for winner in live))


def _raised(bets: tuple[Bets, ...], players: tuple[int, ...], to: Bets) -> tuple[Bets, ...]:
    return tuple(to if player in players else own for player, own in enumerate(bets))


def _round(street: int, live: tuple[int, ...], bets: tuple[Bets, ...]) -> _Node:
    bet = (*bets[live[0]], street)

    def after(still: tuple[int, ...], put: tuple[Bets, ...]) -> _Node:
        if len(still) == 1 or street == 2:
            return _showdown(street, still, put)
        if len(bets) == 2:
            return _Node(DEAL, street, children=(_round(street + 1, still, put),))
        return _Node(DEAL, 0, children=(_Node(DEAL, 1, children=(_round(2, still, put),)),))

    def facing(callers: tuple[int, ...], waiting: tuple[int, ...]) -> _Node:
        if not waiting:  # a bet that nobody calls goes back
            return after(
                tuple(sorted(callers)), _raised(bets, callers, bet) if callers[1:] else bets
            )
        player, rest = waiting[0], waiting[1:]
        choices = [facing(callers, rest), facing((*callers, player), rest)]
        if len(bets) == 2:
            folded = _showdown(street, (player,), (bet, bet))
            called = _showdown(street, live, (ALL_IN, ALL_IN))
            choices.append(_Node(DECISION, street, callers[0], (folded, called)))
        return _Node(DECISION, street, player, tuple(choices))

    def unopened(turn: int) -> _Node:
        if turn == len(live):
            return after(live, bets)
        choices = unopened(turn + 1), facing((live[turn],), live[turn + 1 :] + live[:turn])
        return _Node(DECISION, street, live[turn], choices)

    return unopened(0)


@cache
def flop_game(players: int) -> tuple[Layout, list[Ending]]:
    """Players are numbered in the order that they act. The first endings are those with no bet."""
    everyone, no_bets = tuple(range(players)), ((),) * players
    nodes = [_round(0, everyone, no_bets), _showdown(0, everyone, no_bets)]
    reach, first = [[PLAYED] * players] * 2, []
    for at, node in enumerate(nodes):  # it grows as it goes
        first.append(len(nodes))
        for child in node.children:
            changed = everyone if node.kind == DEAL else (node.actor,)
            reach.append([len(nodes) if one in changed else reach[at][one] for one in everyone])
            nodes.append(child)
    endings = list(dict.fromkeys(ending for node in nodes for ending in node.endings))
    wins = np.full((len(nodes), players), -1)
    for at, node in enumerate(nodes):
        for ending in node.endings:
            wins[at, ending.winner] = endings.index(ending)
    columns = zip(
        *((one.kind, one.actor, len(one.children), one.street) for one in nodes), strict=True
    )
    kind, actor, count, street = map(np.array, columns)
    return Layout(kind, actor, np.array(first), count, street, np.array(reach), wins), endings
