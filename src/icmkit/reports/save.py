"""The report of a save."""

from dataclasses import replace

import numpy as np

from icmkit.core.ladder import as_ladder
from icmkit.core.money import as_currency
from icmkit.core.words import ordinal
from icmkit.director.saves import Save
from icmkit.reports.deal_terms import ALREADY_PAID
from icmkit.reports.model import Column, DataTable, Report, bar_chart
from icmkit.reports.standings import (
    MODEL_LIMITS,
    player_chart,
    player_data,
    player_rows,
    player_table,
    standings_facts,
    standings_json,
)


def report(save: Save) -> Report:
    standings = save.inputs
    pool, show = sum(save.prizes[1:], save.prizes[0]), as_currency(standings.currency).show
    moves = [new - old for new, old in zip(save.prizes, save.prizes_before, strict=True)]
    places = range(1, len(save.prizes) + 1)
    before = Column("ladder_before", "Before", "money", save.prizes_before, pool)
    after = Column("prize", "After", "money", save.prizes, pool)
    ladder = [
        Column("place", "Place", "text", [ordinal(place) for place in places], "Total"),
        before,
        after,
        Column("change", "Change", "money", moves, signed=True),
    ]
    # A CSV file holds only one table. The ladder has as many places as there are players, so it
    # goes in a column beside them.
    beside = [Column("place", "Place", "count", places), replace(after, title="Prize")]
    of_prizes = Report(
        title="Save",
        verdict=(
            f"Everyone left is sure of {show(save.amount)}, and first prize"
            f"{' alone pays: it' if save.save_from == 'first' else ''} goes from "
            f"{show(save.prizes_before[0])} to {show(save.prizes[0])}."
        ),
        facts=[("Players", f"{save.players_left:,}"), ("Pool", show(pool))],
        sections=[DataTable("Prizes", ladder)],
        data=DataTable("Prizes", beside),
        currency=as_currency(standings.currency),
        notes=_already_paid(save),
        chart=bar_chart(DataTable("Prizes before and after the save", ladder[:3])),
        covers=[ALREADY_PAID],
    )
    if not len(standings):
        return of_prizes
    change = np.subtract(save.equity_after, save.equity_before)
    equities = [
        Column("equity_before", "Before", "money", save.equity_before, pool),
        Column("equity_after", "After", "money", save.equity_after, pool),
        Column("change", "Change", "money", change, signed=True),
    ]
    return replace(
        of_prizes,
        facts=standings_facts(standings, pool),
        sections=[*of_prizes.sections, player_table(standings, "ICM equity", equities)],
        data=player_data(standings, equities + beside),
        notes=[*of_prizes.notes, MODEL_LIMITS],
        frame=player_data(standings, equities),
        chart=player_chart(standings, "ICM equity before and after the save", equities[:2]),
    )


def _already_paid(save: Save) -> list[str]:
    below = as_ladder(save.inputs)[len(save.prizes) :]
    if not any(below):
        return []
    paid = as_currency(save.inputs.currency).show(sum(map(float, below)))
    return [f"The {paid} for the places below {ordinal(len(save.prizes))} is already paid."]


def _prizes_json(save: Save) -> dict[str, object]:
    """The keys of `standings_json`, in its order, for a save with no chip counts."""
    return {
        "player_count": save.players_left,
        "total_chips": None,
        "places_paid": sum(map(bool, save.prizes_before)),
        "prize_pool": sum(save.prizes),
        "currency": save.inputs.currency,
    }


def as_json(save: Save) -> dict[str, object]:
    return {
        **(standings_json(save.inputs) if len(save.inputs) else _prizes_json(save)),
        "prize_pool": sum(save.prizes),
        "amount": save.amount,
        "from": save.save_from,
        "prizes": save.prizes,
        "prizes_before": save.prizes_before,
        "players": player_rows(
            save.inputs, equity_before=save.equity_before, equity_after=save.equity_after
        ),
    }
