"""The betting before the flop: whose turn it is, what is legal, and which of that is solved.

Amounts are bets in chips, without antes. Any number can be all in, but the flop is played out for
at most three. So a fourth player can enter a pot only by going all in, or by calling an all-in.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from icmkit.core.errors import InputError
from icmkit.solvers.pots import Posted, post
from icmkit.solvers.raises.lines import Kind
from icmkit.solvers.raises.sizes import COMMITS, Sizes
from icmkit.solvers.table import Table

MOST_TO_A_FLOP = 3
_SAME = 1e-9  # Bets that differ by less than this share of a big blind are equal.


class Move(NamedTuple):
    kind: Kind
    to: float


class State(NamedTuple):
    """The betting so far.

    `live` has the seats that have not folded. `entered` has those of them that chose to play, or
    that are all in.
    """

    bets: tuple[float, ...]
    live: tuple[int, ...]
    entered: tuple[int, ...]
    waiting: tuple[int, ...]  # the seats still to act, in turn
    level: float  # the bet to match
    last_raise: float  # the least that a raise must add
    raises: int = 0
    entrants: int = 0  # how many have entered, including any who have folded since
    raiser: int | None = None
    # Seats that may not raise, because the all-in since their turn was less than a full raise.
    closed: tuple[int, ...] = ()


class Betting:
    def __init__(self, table: Table, sizes: Sizes) -> None:
        self.sizes, self.posted, self.big_blind = sizes, post(table), table.blinds[1]
        antes, self.seats = self.posted.antes, len(table.stacks)
        self.stacks = [
            most - ante for most, ante in zip(self.posted.max_commitment, antes, strict=True)
        ]
        if not self.big_blind:
            raise InputError(
                "the betting needs blinds. Give them, like 100/200.", field="blinds", code="missing"
            )
        self._rounding = _SAME * self.big_blind
        # After the flop the blinds act first, except that heads-up the small blind is the button.
        blinds = 1 if self.seats == 2 or not table.blinds[0] else 2
        self.flop_order = [(seat + blinds) % self.seats for seat in range(self.seats)]
        self._small_blind = self.seats - 2 if blinds == 2 else None

    def start(self) -> State:
        posted, everyone = self.posted, tuple(range(self.seats))
        bets = [live - ante for live, ante in zip(posted.live, posted.antes, strict=True)]
        forced = tuple(posted.all_in)
        for seat in forced:
            bets[seat] = self.stacks[seat]
        waiting = tuple(seat for seat in everyone if seat not in forced)
        state = State(tuple(bets), everyone, forced, waiting, self.big_blind, self.big_blind)
        return self._skipping(state._replace(entrants=len(forced)))

    def is_all_in(self, state: State, seat: int) -> bool:
        return state.bets[seat] >= self.stacks[seat]

    def reach_of(self, state: State, seat: int) -> float:
        """The most that the seat can be made to put in."""
        return min(
            self.stacks[seat], max(self.stacks[other] for other in state.live if other != seat)
        )

    def _skipping(self, state: State) -> State:
        """End the betting if the last seat to act has nothing to decide.

        That is so if everyone else has folded, or if it has already put in all that they can match.
        """
        waiting, live = state.waiting, state.live
        if len(waiting) == 1:
            seat = waiting[0]
            if len(live) == 1 or state.bets[seat] >= self.reach_of(state, seat) - self._rounding:
                return state._replace(waiting=())
        return state

    def after(self, state: State, move: Move) -> State:
        seat, waiting = state.waiting[0], state.waiting[1:]
        if move.kind == "fold":
            live, entered = (
                tuple(other for other in seats if other != seat) for seats in state[1:3]
            )
            return self._skipping(State(state.bets, live, entered, waiting, *state[4:]))
        is_new = seat not in state.entered
        state = state._replace(
            bets=(*state.bets[:seat], move.to, *state.bets[seat + 1 :]),
            entered=(*state.entered, seat) if is_new else state.entered,
            waiting=waiting,
            entrants=state.entrants + is_new,
        )
        if move.kind == "call":
            return self._skipping(state)
        behind = sorted(state.live, key=lambda other: (other - seat) % self.seats)[1:]
        is_full = move.to - state.level >= state.last_raise - self._rounding
        acted = tuple(other for other in behind if other not in waiting)
        return self._skipping(
            state._replace(
                waiting=tuple(other for other in behind if not self.is_all_in(state, other)),
                level=move.to,
                last_raise=move.to - state.level if is_full else state.last_raise,
                raises=state.raises + 1,
                raiser=seat,
                closed=() if is_full else (*state.closed, *acted),
            )
        )

    def call(self, state: State) -> Move | None:
        """The check or call, unless it would bring in a fourth player with chips behind."""
        seat = state.waiting[0]
        move = Move("call", min(state.level, self.stacks[seat]))
        is_in = seat in state.entered or state.bets[seat] >= move.to
        if is_in or move.to >= self.reach_of(state, seat) or self.faces_all_in(state):
            return move
        # The big blind of an unraised pot will see the flop for nothing.
        big_blind = [] if state.raises else [self.seats - 1]
        is_full = self._with_chips(state, [*state.entered, *big_blind]) >= MOST_TO_A_FLOP
        return None if is_full else move

    def faces_all_in(self, state: State) -> bool:
        return state.raiser is not None and self.is_all_in(state, state.raiser)

    def _with_chips(self, state: State, seats: Iterable[int]) -> int:
        """How many of these seats have chips behind, leaving out the one to act."""
        return sum(not self.is_all_in(state, seat) for seat in set(seats) - {state.waiting[0]})

    def has_room(self, state: State) -> bool:
        """Whether the player to act may raise and keep chips behind."""
        is_in = state.waiting[0] in state.entered
        return is_in or self._with_chips(state, state.entered) < MOST_TO_A_FLOP

    def all_in(self, state: State) -> Move | None:
        """The all-in, if it is a raise that someone could call."""
        seat = state.waiting[0]
        if seat in state.closed or self.reach_of(state, seat) <= state.level + self._rounding:
            return None
        return Move("all_in", self.stacks[seat])

    def raise_to(self, state: State, amount: float) -> Move | None:
        """That raise, or the all-in if that is no more. None if it is not allowed."""
        all_in = self.all_in(state)
        if not all_in or amount >= self.reach_of(state, state.waiting[0]) - self._rounding:
            return all_in
        is_legal = amount >= state.level + state.last_raise - self._rounding
        return Move("raise", amount) if is_legal and self.has_room(state) else None

    def usual_moves(self, state: State) -> list[Move]:
        seat, sizes = state.waiting[0], self.sizes
        call, all_in = self.call(state), self.all_in(state)
        is_free = call is not None and state.bets[seat] >= call.to
        moves = [] if is_free else [Move("fold", state.bets[seat])]
        is_cold, faces_all_in = seat not in state.entered, self.faces_all_in(state)
        if call and (is_free or not all_in or self._may_call(state, is_cold, faces_all_in)):
            moves.append(call)
            if faces_all_in and call.to > COMMITS * self.reach_of(state, seat):
                return moves  # The call commits the stack, so a raise would be the same play.
        if not all_in:
            return moves
        if not sizes.all_in_only and self.has_room(state) and not (is_cold and state.raises > 1):
            moves += self._raises(state)
        return [*moves, all_in]

    def _may_call(self, state: State, is_cold: bool, faces_all_in: bool) -> bool:
        if self.sizes.all_in_only:
            return False
        if not state.raises:
            return bool(state.entered) or state.waiting[0] in self.sizes.limpers
        return not is_cold or state.raises == 1 or faces_all_in

    def _raises(self, state: State) -> list[Move]:
        seat, sizes = state.waiting[0], self.sizes
        others = set(state.entered) - {seat, state.raiser, *self.posted.all_in}
        callers = sum(state.bets[other] >= state.level for other in others)
        if state.raiser is None:
            opens = sizes.sb_opens if seat == self._small_blind else sizes.opens
            multiples = [size + callers for size in opens]
        elif state.raises == 1:
            # A bet more for each caller, and half a bet more out of position.
            extra = callers + (self.flop_order[seat] < self.flop_order[state.raiser]) / 2
            multiples = [size + extra for size in sizes.three_bets]
        else:
            multiples = list(sizes.four_bets) if state.raises == 2 else []
        # A raise is measured against the effective stack: that against the players who are already
        # in and can still bet.
        rivals = [
            self.stacks[other]
            for other in state.entered
            if other != seat and not self.is_all_in(state, other)
        ]
        most = COMMITS * min(self.reach_of(state, seat), max(rivals, default=self.stacks[seat]))
        least = state.level + state.last_raise
        amounts = sorted(
            {
                max(round(multiple * state.level / self.big_blind, 2) * self.big_blind, least)
                for multiple in multiples
            }
        )
        return [Move("raise", amount) for amount in amounts if amount <= most + self._rounding]

    def label(self, state: State, move: Move) -> str:
        seat, size = state.waiting[0], f"{round(move.to / self.big_blind, 2):g}"
        if move.kind == "fold":
            return "Fold"
        if move.kind != "call":
            return f"Raise to {size}" if move.kind == "raise" else f"All in {size}"
        if move.to <= state.bets[seat]:
            return "Check"
        if move.to >= self.stacks[seat]:
            return f"Call all in {size}"
        return f"Call {size}" if state.raises else "Limp"

    def posted_at(self, bets: Sequence[float]) -> Posted:
        """What everyone has put in, for `settle`."""
        posted = self.posted
        live = [
            most if bet >= stack else bet + ante
            for bet, stack, ante, most in zip(
                bets, self.stacks, posted.antes, posted.max_commitment, strict=True
            )
        ]
        return Posted(posted.antes, live, posted.dead, posted.max_commitment)

    def pot(self, state: State) -> float:
        posted = self.posted_at(state.bets)
        return sum(posted.live) + sum(posted.dead)
