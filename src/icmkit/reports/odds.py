"""The report of hand odds."""

import numpy as np

from icmkit.core.money import show_chips, show_percent
from icmkit.holdem.odds import Odds
from icmkit.reports.model import Column, DataTable, Report
from icmkit.reports.rows import Rows


def report(odds: Odds) -> Report:
    board, dead = odds.inputs.board, odds.inputs.dead
    hands, best = odds.inputs.ranges, int(np.argmax(odds.equity))
    columns = [
        Column("seat", "#", "count", range(1, len(hands) + 1)),
        Column("range", "Hand or range", "text", hands),
        Column("win", "Win", "percent", odds.win, digits=2),
        Column("tie", "Tie", "percent", odds.tie, digits=2),
        Column("equity", "Equity", "percent", odds.equity, digits=2, bar=1.0),
    ]
    if not odds.exact:
        columns.append(
            Column("standard_error", "Std error", "percent", odds.standard_error, digits=2)
        )
    facts = [("Players", str(len(hands))), ("Board", board or "none"), ("Dead", dead or "none")]
    facts.append(("Method", "exact" if odds.exact else f"{show_chips(odds.samples)} random deals"))
    who = hands[best] if len(hands[best]) < 30 else f"Player {best + 1}"
    verdict = f"{who} has {show_percent(odds.equity[best], 2)} equity."
    chart = DataTable("Share of the pot", [columns[1], columns[4]], picture="bars")
    sections, data = [DataTable("", columns, 2)], DataTable("Odds", columns, 2)
    return Report("Hand odds", verdict, facts, sections, data, chart=chart)


def as_json(odds: Odds) -> dict[str, object]:
    players = {
        "seat": range(1, len(odds.win) + 1),
        "range": odds.inputs.ranges,
        "win": odds.win,
        "tie": odds.tie,
        "equity": odds.equity,
        "standard_error": odds.standard_error,
    }
    return {"exact": odds.exact, "samples": odds.samples, "players": Rows(players)}
