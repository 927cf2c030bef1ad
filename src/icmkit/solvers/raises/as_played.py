"""The tree for reviewing one decision of a real hand.

It has the bet sizes that were played, and leaves out the branches that the decision does not need.
"""

from collections.abc import Callable, Sequence

from icmkit.solvers.raises.betting import Betting, Move, State
from icmkit.solvers.raises.sizes import usual_sizes
from icmkit.solvers.table import Table

_Keep = Callable[[State, list[Move]], list[Move]]
_SMALL = 4  # With this many players or fewer, the whole tree is quick to solve.


class AsPlayed(Betting):
    """`moves` lead to the decision under review, and the last of them is the one made there.

    A raise among them replaces the usual size. The ranges of the first `known` moves are known
    already, so the other things that those players might have done are cut off. If `shoves` is set,
    the move after those is an all-in, and no smaller raise is offered beside it. `in_chips` says
    that the play is for chips, so that a player who folds does not care what happens afterwards.
    """

    def __init__(
        self, table: Table, moves: Sequence[Move], *, known: int, shoves: bool, in_chips: bool
    ) -> None:
        super().__init__(table, usual_sizes(table))
        self._moves: dict[State, list[Move]] = {}
        # Some states off the played line get a smaller tree. This has, for each of them, the
        # function that picks which of the usual moves to keep.
        self._fewer: dict[State, _Keep] = {}
        state, is_first = self.start(), True
        for at, move in enumerate(moves):
            passive, *others = super().usual_moves(state)
            # Folded cards are ignored, so the opening folds need no alternatives: the game simply
            # starts again after them.
            if move == passive and at < len(moves) - 1 and (is_first or at < known):
                self._moves[state] = [move]
            else:
                no_raise = move.kind == "raise" or (shoves and at == known)
                kept = [other for other in others if not (no_raise and other.kind == "raise")]
                every = {passive, move, *(() if at < known else kept)}
                self._moves[state] = sorted(every, key=lambda other: (other != passive, other.to))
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
        """Keep only the moves that lead to pots of two players.

        A player who folds first in gains only when the others clash, and such pots show most of
        that.
        """
        seat = state.waiting[0]
        if seat in state.entered or state.raiser is None:
            return moves
        if state.entrants - len(self.posted.all_in) >= 2:
            return moves[:1]
        # A flat call would shut the others out, and so be worth too much.
        may_call = len(state.waiting) == 1 or self.is_all_in(state, state.raiser)
        return [move for move in moves if may_call or move.kind != "call"]


def _first_only(state: State, moves: list[Move]) -> list[Move]:
    return moves[:1]
