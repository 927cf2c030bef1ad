"""The small model of the betting after the flop. There is one for two players and one for three.

Two players bet on each street, with one size. They may raise all in, and on the flop they may also
raise by less. Three players bet on the flop and the river, and do not raise.

The amounts differ from pot to pot, but the tree does not. So the tree records only which bets each
player has made or called, and `amount_of` turns those into chips.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from icmkit.core.arrays import Ints

FLOP, TURN, RIVER = range(3)
# A bet is named by its street, or is one of these.
_FLOP_RAISE, _STACK = 3, 4
Bets: TypeAlias = tuple[int, ...]
ALL_IN: Bets = (_STACK,)
# A flop bet is this share of the pot, by the number of players. A raise is to three times the bet.
_FLOP_BET, _RAISE_TO = {2: 1 / 3, 3: 1 / 2}, 3

# The kinds of node. Those from FOLD on end the hand.
DECISION, DEAL, FOLD, SHOWDOWN = range(4)
# Node 0 starts the play, and node 1 is the same flop checked down, which ends at the last node.
PLAYED, CHECKED = 0, 1
# Unsigned numbers spare the kernel a check for negative indices.
Rows: TypeAlias = np.ndarray[Any, np.dtype[np.uint16]]


class FlopLayout(NamedTuple):
    """Nodes as arrays, with each node's children numbered together, after it."""

    kind: Ints
    actor: Ints
    first: Rows
    choices: Ints
    street: Ints
    # [node, player]: where that player's range last changed, as the row `player * nodes + node`
    held: Rows
    ending: Ints  # [node, player]: the ending if that player wins, or -1
    live: Ints  # [node, 3]: the players who are still in at an ending, and then -1
    ends: Rows  # the folds and the showdowns
    inner: Rows  # the decisions and the deals


class FlopEnding(NamedTuple):
    bets: tuple[Bets, ...]  # the bets that each player has put in
    winner: int


class _FlopNode(NamedTuple):
    kind: int
    street: int
    actor: int = -1
    children: tuple["_FlopNode", ...] = ()
    endings: tuple[FlopEnding, ...] = ()


def amount_of(bets: Bets, pot: float, stack: float, players: int) -> float:
    """What a player has put in after those bets, from a pot and an effective stack on the flop."""
    put = 0.0
    for bet in bets:
        if bet == _STACK:
            put = stack
        elif bet == FLOP:
            put = _FLOP_BET[players] * pot
        elif bet == _FLOP_RAISE:
            put *= _RAISE_TO
        else:
            # The later bets grow evenly to put the stack in by the river, as far as is usual.
            now, streets_left = pot + players * put, RIVER + 1 - bet
            growth = (1 + players * (stack - put) / now) ** (1 / streets_left)
            put += now * min(max((growth - 1) / players, 1 / 3), 1)
        put = min(put, stack)
    return put


def _ended(street: int, live: tuple[int, ...], bets: tuple[Bets, ...]) -> _FlopNode:
    kind = FOLD if len(live) == 1 else SHOWDOWN
    return _FlopNode(kind, street, endings=tuple(FlopEnding(bets, winner) for winner in live))


def _dealt_to_river(node: _FlopNode) -> _FlopNode:
    return _FlopNode(DEAL, FLOP, children=(_FlopNode(DEAL, TURN, children=(node,)),))


def _round_of_two(street: int, before: Bets) -> _FlopNode:
    """A street's betting and all that follows it. Both players have put in the bets `before`."""

    def called(bets: Bets) -> _FlopNode:
        if street == RIVER or bets == ALL_IN:
            return _ended(street, (0, 1), (bets, bets))
        return _FlopNode(DEAL, street, children=(_round_of_two(street + 1, bets),))

    def facing(player: int, matched: Bets, bets: Bets) -> _FlopNode:
        rival = 1 - player
        # A bet that is not called goes back.
        choices = [_ended(street, (rival,), (matched, matched)), called(bets)]
        if bets == (FLOP,):
            choices.append(facing(rival, bets, (FLOP, _FLOP_RAISE)))
        # After two called bets, the river's leaves little or nothing to raise with.
        if bets != ALL_IN and (street != RIVER or len(before) < 2):
            choices.append(facing(rival, bets, ALL_IN))
        return _FlopNode(DECISION, street, player, tuple(choices))

    bet = (*before, street)
    checked_to = _FlopNode(DECISION, street, 1, (called(before), facing(0, before, bet)))
    return _FlopNode(DECISION, street, 0, (checked_to, facing(1, before, bet)))


def _round_of_three(street: int, live: tuple[int, ...], before: tuple[Bets, ...]) -> _FlopNode:
    """A street's betting and all that follows it, where three players saw the flop.

    `before` has each player's bets so far, which are fewer for one who has folded.
    """
    bet = (*before[live[0]], street)

    def closed(still_in: tuple[int, ...], bets: tuple[Bets, ...]) -> _FlopNode:
        if len(still_in) == 1 or street == RIVER:
            return _ended(street, still_in, bets)
        return _dealt_to_river(_round_of_three(RIVER, still_in, bets))

    def facing(paid: tuple[int, ...], waiting: tuple[int, ...]) -> _FlopNode:
        if waiting:
            player, rest = waiting[0], waiting[1:]
            choices = facing(paid, rest), facing((*paid, player), rest)
            return _FlopNode(DECISION, street, player, choices)
        if len(paid) == 1:  # A bet that is not called goes back.
            return closed(paid, before)
        bets = tuple(bet if player in paid else own for player, own in enumerate(before))
        return closed(tuple(sorted(paid)), bets)

    def unopened(turn: int) -> _FlopNode:
        if turn == len(live):
            return closed(live, before)
        choices = unopened(turn + 1), facing((live[turn],), live[turn + 1 :] + live[:turn])
        return _FlopNode(DECISION, street, live[turn], choices)

    return unopened(0)


def _numbered(roots: list[_FlopNode], players: int) -> tuple[list[_FlopNode], Rows, Rows]:
    """The nodes in order, with `FlopLayout.first` and `FlopLayout.held`.

    Going depth first keeps a node's rows near its children's, and so in the processor's cache.
    """
    nodes, first, seats = list(roots), {}, np.arange(players)
    held, waiting = [[PLAYED] * players] * 2, [CHECKED, PLAYED]
    while waiting:
        at = waiting.pop()
        node, first[at] = nodes[at], len(nodes)
        changes = (seats == node.actor) | (node.kind == DEAL)
        for child in node.children:
            held.append(np.where(changes, len(nodes), held[at]).tolist())
            nodes.append(child)
        waiting.extend(range(first[at], len(nodes)))
    rows = (np.array(held) + seats * len(nodes)).astype(np.uint16)
    return nodes, np.array([first[at] for at in range(len(nodes))], np.uint16), rows


@cache
def flop_game(players: int) -> tuple[FlopLayout, list[FlopEnding]]:
    """Players are numbered in the order that they act. The first endings are those with no bet."""
    everyone, no_bets = tuple(range(players)), ((),) * players
    played = _round_of_two(FLOP, ()) if players == 2 else _round_of_three(FLOP, everyone, no_bets)
    checked = _ended(RIVER, everyone, no_bets)
    nodes, first, held = _numbered([played, _dealt_to_river(checked)], players)
    endings = list(dict.fromkeys(end for node in (checked, *nodes) for end in node.endings))
    wins, live = np.full((len(nodes), players), -1), np.full((len(nodes), 3), -1)
    for at, node in enumerate(nodes):
        for place, ending in enumerate(node.endings):
            wins[at, ending.winner], live[at, place] = endings.index(ending), ending.winner
    columns = zip(
        *((node.kind, node.actor, len(node.children), node.street) for node in nodes), strict=True
    )
    kind, actor, count, street = map(np.array, columns)
    ends, inner = (np.flatnonzero(are).astype(np.uint16) for are in (kind >= FOLD, kind < FOLD))
    return FlopLayout(kind, actor, first, count, street, held, wins, live, ends, inner), endings
