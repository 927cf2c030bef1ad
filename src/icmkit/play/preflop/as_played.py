"""The tree for one turn of a real hand: the sizes that were played, and no more than it needs."""

from collections.abc import Collection, Sequence

from icmkit.play.preflop.betting import Betting, Move, State
from icmkit.play.preflop.sizes import usual_sizes
from icmkit.play.table import Table


class AsPlayed(Betting):
    """`moves` lead to the turn, and the last is the one made there.

    A raise among them takes the place of the usual size. A move whose number is in `alone` is its
    player's only way to go on. With `in_chips`, nothing that follows a fold matters to the folder.
    """

    def __init__(
        self, table: Table, moves: Sequence[Move], alone: Collection[int], *, in_chips: bool
    ) -> None:
        super().__init__(table, usual_sizes(table))
        self._moves: dict[State, list[Move]] = {}
        self._first: int | None = None
        state, first = self.start(), None
        for at, move in enumerate(moves):
            usual = super().usual_moves(state)
            if first is None and move.kind == "fold" and at < len(moves) - 1:
                # Folded cards are not counted, so the game starts again behind them.
                self._moves[state] = [move]
            else:
                first = state.waiting[0] if first is None else first
                kept = usual[:1] if at in alone else usual
                kept = [one for one in kept if not one.kind == move.kind == "raise"]
                self._moves[state] = sorted({move, *kept}, key=lambda m: (m.kind != "fold", m.to))
            state = self.after(state, move)
        self._first = first if in_chips else None

    def usual_moves(self, state: State) -> list[Move]:
        if state in self._moves:
            return self._moves[state]
        usual = super().usual_moves(state)
        is_over = self._first is not None and self._first not in state.live
        return usual[:1] if is_over and state.entrants == len(self.posted.all_in) else usual
