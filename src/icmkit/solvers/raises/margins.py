"""How much worse than its best a hand's action may be, at any decision that is shown."""

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.solvers.objective import Objective
from icmkit.solvers.pots import Settled
from icmkit.solvers.raises.layout import TreeLayout
from icmkit.solvers.solving import margin_in_big_blinds
from icmkit.solvers.table import Table


def big_blind_worths(table: Table, objective: Objective) -> Floats:
    """What one big blind is worth to each seat, if won from the others by their stacks."""
    stacks, seats = np.array(table.stacks), len(table.stacks)
    others = stacks * (1 - np.eye(seats))
    chips = stacks.min() / 10
    moved = stacks + chips * (np.eye(seats) - others / others.sum(axis=1, keepdims=True))
    outcomes = [Settled(row, [0.0] * seats) for row in (stacks.tolist(), *moved.tolist())]
    before, *after = objective.at_once.worth(table, outcomes)
    worths: Floats = np.diagonal(after - before) / chips * table.blinds[1]
    return worths


def big_blind_shares(table: Table, objective: Objective, scale: float) -> Floats:
    """What a big blind counts as in each seat's margins, as a share of the table's equity."""
    average = table.blinds[1] / sum(table.stacks)
    # A seat that is already safe gains nothing from chips. It still needs a margin above zero,
    # because no solve is exact.
    return np.clip(big_blind_worths(table, objective) / scale, average / 10, average)


def margins_of(layout: TreeLayout, big_blinds: Floats) -> Floats:
    """The margins as [node, seat]. `big_blinds` comes from `big_blind_shares`."""
    betting = layout.betting
    antes = betting.pot(betting.start()) - sum(betting.start().bets)
    pots = np.array([sum(point.state.bets) + antes if point else 0 for point in layout.points])
    return np.outer(margin_in_big_blinds(pots / betting.big_blind), big_blinds)
