"""A table's push/fold game: its decisions, and what its endings are worth."""

from collections.abc import Sequence

import numpy as np

from icmkit.core.arrays import Floats, Progress
from icmkit.solvers.all_in_tree import SeatPath
from icmkit.solvers.multiway.estimates import Pot
from icmkit.solvers.multiway.outcomes import (
    by_bet,
    example_strengths,
    outcome_numbers,
    settle_outcomes,
)
from icmkit.solvers.objective import Objective, worth_now
from icmkit.solvers.pushfold.tree import tree_of
from icmkit.solvers.seating import Seating
from icmkit.solvers.table import Table, is_named


class PushFoldGame:
    """Payoffs are changes from each seat's worth `before`, over the table's equity `scale`."""

    def __init__(self, table: Table, objective: Objective) -> None:
        table = table if is_named(table) else table.replace(names=table.positions)
        self.seating, self.tree = Seating(table, objective), tree_of(table)
        self.before = worth_now(objective, table)
        self.scale = float(self.before.sum()) or 1.0

    def tabled_payoffs(self, progress: Progress | None) -> Floats:
        """[ending, seat], in the sequence of `PushFoldTree.endings`."""
        worth = self.seating.objective.worth(self.tree.table, self.tree.endings(), progress)
        return (worth - self.before) / self.scale

    def multiway_pots(self, paths: Sequence[SeatPath], known: dict[SeatPath, Floats]) -> list[Pot]:
        """Each path's showdown, as the difference that its last seat makes.

        `known` keeps every path's payoffs by outcome, so that none is valued twice.
        """
        table, tree = self.tree.table, self.tree
        bets = tree.posted.max_commitment
        needed = dict.fromkeys(part for path in paths for part in (path[:-1], path))
        new = [path for path in needed if path not in known]
        endings = [settle_outcomes(table, tree.all_in(path), by_bet(bets, path)) for path in new]
        worth = self.seating.objective.briefly.worth(
            table, [ending for of_path in endings for ending in of_path]
        )
        ends = np.cumsum([len(of_path) for of_path in endings])
        known |= zip(new, np.split((worth - self.before) / self.scale, ends[:-1]), strict=True)

        pots = []
        for path in paths:
            seats = by_bet(bets, path)
            last = seats.index(path[-1])
            without_last = outcome_numbers(np.delete(example_strengths(len(path)), last, axis=0))
            pots.append(Pot(seats, known[path], last, known[path[:-1]][without_last]))
        return pots
