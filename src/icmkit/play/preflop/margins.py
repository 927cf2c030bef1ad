"""How much worse than its best a hand's action may be, at any decision that is shown."""

import numpy as np

from icmkit.arrays import Floats
from icmkit.play.objective import Objective
from icmkit.play.pots import Settled
from icmkit.play.preflop.layout import Layout
from icmkit.play.table import Table

OF_THE_POT, LEAST_BIG_BLINDS = 0.01, 0.03


def big_blind_worths(table: Table, objective: Objective) -> Floats:
    """To each seat, when it is won from the others in proportion to their stacks."""
    stacks, seats = np.array(table.stacks), len(table.stacks)
    others = stacks * (1 - np.eye(seats))
    chips = stacks.min() / 10
    moved = stacks + chips * (np.eye(seats) - others / others.sum(axis=1, keepdims=True))
    outcomes = [Settled(row, [0.0] * seats) for row in (stacks.tolist(), *moved.tolist())]
    before, *after = objective.at_once.worth(table, outcomes)
    worths: Floats = np.diagonal(after - before) / chips * table.blinds[1]
    return worths


def margins_of(layout: Layout, table: Table, objective: Objective, scale: float) -> Floats:
    """[node, seat], in shares of `scale`, the table's equity."""
    average = scale * table.blinds[1] / sum(table.stacks)
    # A seat that is already safe gains nothing from chips, but no solve is exact.
    worths = np.clip(big_blind_worths(table, objective), average / 10, average)
    dead = layout.betting.pot(layout.betting.start()) - sum(layout.betting.start().bets)
    pots = [sum(point.state.bets) + dead if point else 0 for point in layout.points]
    big_blinds = np.maximum(OF_THE_POT * np.array(pots) / table.blinds[1], LEAST_BIG_BLINDS)
    return np.outer(big_blinds, worths / scale)
