"""The margins and notices that the push/fold solver and the raise solver share."""

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.notices import Notice
from icmkit.solvers.table import Table

DEEP_FOR_PUSH_FOLD = 20  # big blinds
LEAST_MARGIN = 0.03  # big blinds


def margin_in_big_blinds(pots: Floats) -> Floats:
    """How much worse than its best a hand's action may be, for pots of so many big blinds."""
    return np.maximum(0.01 * pots, LEAST_MARGIN)


def effective_depth(table: Table) -> float:
    """The most big blinds that anyone can lose."""
    return sorted(table.stacks)[-2] / table.blinds[1]


def not_converged(iterations: int, exploitability: float, tolerance: float) -> Notice:
    return Notice(
        "not_converged",
        f"It did not converge: after {iterations:,} iterations a player could still gain "
        f"{exploitability:.1e} of the table's equity, against {tolerance:.0e} asked for.",
        "tolerance",
    )
