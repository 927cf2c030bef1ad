"""What the reports of both solvers share."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from icmkit.core.money import show_number
from icmkit.core.standings import shown_currency
from icmkit.reports.model import Column
from icmkit.reports.seating import gains_big_blind, seating_facts, seating_json, valued_in
from icmkit.reports.standings import player_rows
from icmkit.solvers.seating import Seating


class Solution(Protocol):
    @property
    def inputs(self) -> Seating: ...
    @property
    def exploitability(self) -> float: ...
    @property
    def converged(self) -> bool: ...
    @property
    def iterations(self) -> int: ...
    @property
    def equity_before(self) -> Sequence[float]: ...
    @property
    def equity_after(self) -> Sequence[float]: ...
    @property
    def by_icm(self) -> "Solution | None": ...


def show_share(result: Solution, share: float) -> str:
    """A share of the table's equity in money or chips, rounded up."""
    amount, currency = share * sum(result.equity_before), shown_currency(result.inputs.standings)
    wanted = 1 - math.floor(math.log10(amount or 1))
    digits = min(max(currency.digits, wanted), currency.digits + 2)
    most = max(math.ceil(amount * 10**digits), 1) / 10**digits
    return show_number(most, digits, prefix=currency.symbol) + (
        " chips" if _in_chips(result) else ""
    )


def _most_to_gain(result: Solution) -> str:
    """What a player could gain by leaving the solution, rounded up, in the unit of the gains."""
    if not (big_blind := gains_big_blind(result.inputs)):
        return show_share(result, result.exploitability)
    most = result.exploitability * sum(result.equity_before) / big_blind
    return f"{show_number(max(math.ceil(most * 1e4), 1) / 1e4, 4)} big blinds"


def with_doubt(advice: str, result: Solution) -> str:
    """The advice, which must not stand alone if the solver stopped short."""
    if result.converged:
        return advice
    return f"{advice} NOT converged: a player could still gain {_most_to_gain(result)} a hand."


def solution_facts(result: Solution, *, fixed: bool) -> list[tuple[str, str]]:
    accuracy = f"within {_most_to_gain(result)} a hand"
    if fixed:
        accuracy += ", apart from the fixed ranges"
    return [*seating_facts(result.inputs), valued_in(result.inputs), ("Accuracy", accuracy)]


def equity_columns(result: Solution) -> tuple[str, list[Column]]:
    """The title and the columns of the table of each player's equity."""
    if result.by_icm:
        change = np.subtract(result.equity_after, result.by_icm.equity_after)
        return "Equity", [
            Column("equity_before", "ICM before", "money", result.equity_before),
            Column("equity_after_by_icm", "ICM after", "money", result.by_icm.equity_after),
            Column("equity_after", "Ahead", "money", result.equity_after),
            Column("against_icm", "Against ICM", "money", change, signed=True),
        ]
    change = np.subtract(result.equity_after, result.equity_before)
    return "Expected chips" if _in_chips(result) else "Equity", [
        Column("equity_before", "Before", "money", result.equity_before),
        Column("equity_after", "After", "money", result.equity_after),
        Column("change", "Change", "money", change, signed=True),
    ]


def solution_json(result: Solution) -> dict[str, object]:
    return {
        "exploitability": result.exploitability,
        "converged": result.converged,
        "iterations": result.iterations,
        **seating_json(result.inputs),
        "players": player_rows(
            result.inputs.standings,
            equity_before=result.equity_before,
            equity_after=result.equity_after,
        ),
    }


def _in_chips(result: Solution) -> bool:
    return result.inputs.objective.prizes is None
