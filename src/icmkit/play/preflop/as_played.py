"""The tree for one turn of a real hand: the sizes that were played, and no more than it needs."""

from collections.abc import Sequence

from icmkit.play.preflop.betting import Betting, Move, State
from icmkit.play.preflop.sizes import usual_sizes
from icmkit.play.table import Table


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
        self._cut: set[State] = set()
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
                if at < known or (in_chips and is_first and passive.kind == "fold"):
                    self._cut.add(self.after(state, passive))
                is_first = False
            state = self.after(state, move)

    def usual_moves(self, state: State) -> list[Move]:
        usual = self._moves.get(state) or super().usual_moves(state)
        if state not in self._cut:
            return usual
        self._cut.add(self.after(state, usual[0]))
        return usual[:1]
