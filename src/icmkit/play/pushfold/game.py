"""A table's push/fold game, with every ending valued once."""

import numpy as np

from icmkit.arrays import Progress
from icmkit.play.objective import Objective, worth_now
from icmkit.play.pushfold.evaluation import StrategyEvaluator
from icmkit.play.pushfold.tree import tree_of
from icmkit.play.seating import Seating
from icmkit.play.table import Table, is_named


class PushFoldGame:
    """`evaluator` is in shares of `scale`, the table's equity, over each seat's worth `before`."""

    def __init__(
        self, table: Table, objective: Objective, progress: Progress | None = None
    ) -> None:
        table = table if is_named(table) else table.replace(names=table.positions)
        self.seating, self.tree = Seating(table, objective), tree_of(table)
        payoffs = objective.worth(table, self.tree.endings(), progress)
        self.before = worth_now(objective, table)
        self.scale = self.before.sum() or 1.0
        self.evaluator = StrategyEvaluator(self.tree, (payoffs - self.before) / self.scale)
        self.choices = np.array([self.tree.has_choice(path) for path in self.tree.paths])
