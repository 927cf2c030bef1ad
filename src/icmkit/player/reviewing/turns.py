"""A hero's turn before the flop, with the betting up to it as the raise solver's moves."""

from typing import NamedTuple

from icmkit.player.reviewing.spots import (
    COMMITTED,
    NO_BLINDS,
    NO_CARDS,
    NO_CHOICE,
    OUT_OF_TURN,
    Reason,
    too_deep,
)
from icmkit.readers.histories.hand import (
    POSTS,
    Action,
    Hand,
    posting_fault,
    preflop_order,
    table_of,
)
from icmkit.solvers.raises.betting import Betting, Move, State
from icmkit.solvers.raises.sizes import COMMITS, usual_sizes

_CROWDED = Reason("too_many_players", "more than three players with chips behind")


class Turn(NamedTuple):
    """`moves` are everyone's from the first seat on, and the last is the hero's."""

    seat: int
    cards: str
    moves: tuple[Move, ...]
    big_blinds: float


def turn_at(hand: Hand, at: int, most_big_blinds: float) -> Turn | Reason:
    """The hero's turn at action number `at` of the hand, or why it cannot be solved."""
    if not hand.big_blind or len(order := preflop_order(hand)) < 2:
        return NO_BLINDS
    hero, played = hand.actions[at].player, hand.actions[: at + 1]
    folded = {action.player for action in played[:-1] if action.verb == "fold"}
    rivals = [hand.players[player].stack for player in order if player not in {hero, *folded}]
    effective = min(hand.players[hero].stack, max(rivals, default=0)) / hand.big_blind
    if effective > most_big_blinds:
        return too_deep(most_big_blinds)
    if not (cards := hand.players[hero].cards):
        return NO_CARDS
    if fault := posting_fault(hand):
        return Reason("unusual_posts", fault)
    table = table_of(hand)
    betting = Betting(table, usual_sizes(table))
    state, moves = betting.start(), list[Move]()
    for action in (action for action in played if action.verb not in POSTS):
        if not state.waiting:
            return NO_CHOICE
        if state.waiting[0] != order.index(action.player):
            return OUT_OF_TURN
        if isinstance(move := _move(betting, state, action), Reason):
            return move
        before, state = state, betting.after(state, move)
        moves.append(move)
    all_in, most = betting.all_in(before), betting.reach_of(before, order.index(hero))
    if all_in and moves[-1].kind == "raise" and moves[-1].to > COMMITS * most:
        # Nobody folds after so large a raise, so the solver's own tree treats it as an all-in too.
        moves[-1] = all_in
    if not betting.call(before):
        # The solver has no room for one more caller, and a verdict that ignored calling would
        # mislead.
        return _CROWDED
    if len({moves[-1], *betting.usual_moves(before)}) < 2:
        return NO_CHOICE
    return Turn(order.index(hero), cards, tuple(moves), effective)


def _move(betting: Betting, state: State, action: Action) -> Move | Reason:
    """The solver's move that stands for a real action, or why there is none."""
    seat, call = state.waiting[0], betting.call(state)
    if action.verb == "fold":
        if call and call.to <= state.bets[seat]:
            return Reason("free_fold", "a fold with nothing to call")
        return Move("fold", state.bets[seat])
    if action.verb in ("bet", "raise") and (all_in := betting.all_in(state)):
        to = state.bets[seat] + action.chips
        if to >= COMMITTED * betting.reach_of(state, seat):
            return all_in
        if not betting.has_room(state):
            return _CROWDED
        return betting.raise_to(state, to) or Reason("short_raise", "a raise under the minimum")
    return call or _CROWDED
