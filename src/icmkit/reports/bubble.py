"""The report of bubble factors."""

import math

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.money import show_number, show_percent
from icmkit.core.standings import shown_currency
from icmkit.core.words import listed
from icmkit.reports.model import Cell, Column, DataTable, Grid, Report, Section
from icmkit.reports.range_changes import CHANGED
from icmkit.reports.seating import seating_facts, seating_json, seating_notes
from icmkit.reports.standings import player_table
from icmkit.solvers.bubble import BubbleFactors

# A factor in the thousands tells a player no more than an undefined one, and is harder to read.
_AS_GOOD_AS_SAFE = 999.5


def report(result: BubbleFactors) -> Report:
    seating, standings = result.inputs, result.inputs.standings
    factors = np.where(result.bubble_factor < _AS_GOOD_AS_SAFE, result.bubble_factor, np.nan)
    names, seats = standings.names, range(len(factors))
    no_gain = np.isnan(factors) & ~np.isnan(result.gain)
    # Looking ahead, a big stack can also lose by busting a short one, and so ending the bubble.
    safe = no_gain & ~((result.by_icm or result).bubble_factor < _AS_GOOD_AS_SAFE)
    gaps = np.where(safe, "safe", np.where(no_gain, "none", "-"))

    def heat(
        title: str, legend: str, texts: list[list[str]], premium: Floats = result.risk_premium
    ) -> Grid:
        shades = np.clip(np.nan_to_num(-premium / 0.25), -1, 1)
        cells = [
            [
                Cell(texts[a][b], float(shades[a, b]), detail=f"{names[a]} against {names[b]}")
                for b in seats
            ]
            for a in seats
        ]
        rows = [
            f"{seat + 1} {names[seat]}" if standings.given_names else str(seat + 1)
            for seat in seats
        ]
        return Grid(title, cells, rows, [str(seat + 1) for seat in seats], legend)

    def texts(values: Floats, percent: bool) -> list[list[str]]:
        return [[_heat_text(values[a, b], str(gaps[a, b]), percent) for b in seats] for a in seats]

    verdict = "No all-in can gain anyone money here."
    if not np.isnan(factors).all():
        hero, opponent = divmod(int(np.nanargmax(factors)), len(factors))
        verdict = (
            f"{names[hero]} needs {show_percent(result.risk_premium[hero, opponent] + 0.5)} equity "
            f"for an even all-in against {names[opponent]}: a bubble factor of "
            f"{show_number(factors[hero, opponent], 2)}, the table's highest."
        )
    notes = seating_notes(seating)
    if secure := [names[seat] for seat in seats if safe[seat].any()]:
        verdict = f"Already safe, with nothing to gain by an all-in: {listed(secure, most=10)}."
        notes.insert(
            0,
            f'"safe": winning that all-in adds next to nothing for {listed(secure, most=10)}, '
            "whose prize is already as good as won. No hand is worth the risk.",
        )
    if (no_gain & ~safe).any():
        notes.insert(
            0,
            '"none": the row gains nothing by winning that all-in, as the next hands are worth '
            "more to it with the stacks as they are.",
        )
    pairs = tuple(np.nonzero(~np.eye(len(factors), dtype=bool)))
    data = [
        Column("hero", "Hero", "count", pairs[0] + 1),
        Column("hero_name", "Hero's name", "text", [names[seat] for seat in pairs[0]]),
        Column("opponent", "Opponent", "count", pairs[1] + 1),
        Column("opponent_name", "Opponent's name", "text", [names[seat] for seat in pairs[1]]),
        Column("bubble_factor", "Bubble factor", "number", result.bubble_factor[pairs], digits=2),
        Column("risk_premium", "Risk premium", "percent", result.risk_premium[pairs]),
        Column("gain", "Gain", "money", result.gain[pairs]),
        Column("loss", "Loss", "money", result.loss[pairs]),
    ]
    sections: list[Section] = [
        heat(
            "Bubble factor",
            "Row against column: money lost by losing / money gained by winning.",
            texts(factors, False),
        ),
        heat(
            "Risk premium",
            "The equity that the row needs above 50%.",
            texts(result.risk_premium, True),
        ),
        player_table(standings, "", [Column("equity", "Equity", "money", result.equity)]),
    ]
    if result.by_icm:
        change, before = result.risk_premium - result.by_icm.risk_premium, result.by_icm.equity
        legend = "The risk premium, less that by ICM alone."
        equities = [
            Column("by_icm", "By ICM", "money", before),
            Column("equity", "Ahead", "money", result.equity),
            Column("change", "Change", "money", result.equity - before, signed=True),
        ]
        sections[-1:] = [
            heat(CHANGED, legend, texts(change, True), change),
            player_table(standings, "Equity", equities),
        ]
    against = [
        Column(name, name, "number", column)
        for name, column in zip(names, result.bubble_factor.T, strict=True)
    ]
    return Report(
        "Bubble factors",
        verdict,
        seating_facts(seating),
        sections,
        DataTable("Pairs", data),
        shown_currency(standings),
        notes,
        frame=DataTable("", [Column("name", "Player", "text", names), *against]),
        chart=sections[0],
    )


def as_json(result: BubbleFactors) -> dict[str, object]:
    return {
        "bubble_factor": result.bubble_factor,
        "risk_premium": result.risk_premium,
        "gain": result.gain,
        "loss": result.loss,
        "equity": result.equity,
        **seating_json(result.inputs),
        "by_icm": result.by_icm and as_json(result.by_icm),
    }


def _heat_text(value: float, undefined: str, percent: bool) -> str:
    if math.isnan(value):
        return undefined
    if percent:
        return show_percent(value, signed=True)
    return show_number(value, 2 if value < 99.99 else 0)
