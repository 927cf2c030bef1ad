"""What both solvers say of a solution."""

from icmkit.notices import Notice
from icmkit.play.table import Table

DEEP_FOR_PUSH_FOLD = 20  # big blinds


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
