"""The tree for one turn of a real hand: the sizes that were played, and no more than it needs."""

from collections.abc import Callable, Sequence

from icmkit.solvers.raises.betting import Betting, Move, State
from icmkit.solvers.raises.sizes import usual_sizes
from icmkit.solvers.table import Table

_Keep = Callable[[State, list[Move]], list[Move]]
_SMALL = 4  # players, whose whole tree is quick to solve


class AsPlayed(Betting):
    """`moves` lead to the turn, and the last is the one made there.

    A raise among them takes the place of the usual size. The first `known` moves have ranges that
    are known, so what else those players might have done is cut off. If `shoves`, the next is an
    all-in that has no smaller raise beside it. With `in_chips`, a fold ends a player's interest.
    """

    def __init__(
        self, table: Table, moves: Sequence[Move], *, known: int, shoves: bool, in_chips: bool
    ) -> None:
        super().__init__(table, usual_sizes(table))
        self._moves: dict[State, list[Move]] = {}
        # For the states off the line that need less play: which of the usual moves they keep.
        self._fewer: dict[State, _Keep] = {}
        state, is_first = self.start(), True
        for at, move in enumerate(moves):
            passive, *others = super().usual_moves(state)
            # Folded cards are not counted, so the game starts again behind the first folds.
            if move == passive and at < len(moves) - 1 and (is_first or at < known):
                self._moves[state] = [move]
            else:
                no_raise = move.kind == "raise" or (shoves and at == known)
                kept = [one for one in others if not (no_raise and one.kind == "raise")]
                every = {passive, move, *(() if at < known else kept)}
                self._moves[state] = sorted(every, key=lambda one: (one != passive, one.to))
                left = self.after(state, passive)
                if at < known or (in_chips and is_first and passive.kind == "fold"):
                    self._fewer[left] = _first_only
                elif is_first and passive.kind == "fold" and len(left.waiting) > _SMALL:
                    self._fewer[left] = self._two_only
                is_first = False
            state = self.after(state, move)

    def usual_moves(self, state: State) -> list[Move]:
        moves = self._moves.get(state) or super().usual_moves(state)
        if keep := self._fewer.get(state):
            moves = keep(state, moves)
            self._fewer |= {self.after(state, move): keep for move in moves}
        return moves

    def _two_only(self, state: State, moves: list[Move]) -> list[Move]:
        """One who folds first in gains only from the others' clashes. Pots of two show that."""
        seat = state.waiting[0]
        if seat in state.entered or state.raiser is None:
            return moves
        if state.entrants - len(self.posted.all_in) >= 2:
            return moves[:1]
        # A flat call would shut the others out, and so be worth too much.
        may_call = len(state.waiting) == 1 or self.is_all_in(state, state.raiser)
        return [one for one in moves if may_call or one.kind != "call"]


def _first_only(state: State, moves: list[Move]) -> list[Move]:
    return moves[:1]
