"""The report of each player's chance of each place."""

from dataclasses import replace

import numpy as np

from icmkit.core.money import as_currency, show_percent
from icmkit.core.option_names import if_offered, option
from icmkit.core.standings import shown_currency
from icmkit.core.words import ordinal
from icmkit.reports.adjustment import skill_json, skill_notes
from icmkit.reports.model import Column, DataTable, Report, bar_chart, percent_digits
from icmkit.reports.rows import Rows, whole_if_so
from icmkit.reports.standings import (
    ladder_sheets,
    player_data,
    player_table,
    standings_facts,
    standings_json,
)
from icmkit.solvers.equities.chances import FinishChances
from icmkit.solvers.equities.skill import SKILL_CLAIMED

PLACES_PICTURED = 10


def report(result: FinishChances) -> Report:
    standings, players, chances, cash = result.inputs, result.seats, result.places, result.cash
    tallest, digits = float(chances.max()), percent_digits(chances)
    cashing = [] if cash is None else [Column("cash", "Cashes", "percent", cash)]
    notes = skill_notes(result.skill, standings)
    if chances.shape[1] < standings.players_left:
        more = if_offered(f" {option('places')} changes that.")
        notes.append(f"These are the first {chances.shape[1]:,} places.{more}")
    best = int(chances[:, 0].argmax())
    verdict = f"{standings.names[players[best]]} wins {show_percent(chances[best, 0], digits)}"
    if cash is not None:
        verdict += f" and cashes {cashing[0].show(cash[best], as_currency(standings.currency))}"
    if len(players) == 1:
        places = range(1, chances.shape[1] + 1)
        data = DataTable(
            "Places",
            [
                Column("place", "Place", "count", places),
                Column("chance", "Chance", "percent", chances[0], digits=digits, bar=tallest),
            ],
        )
        shown = replace(data, title="")
    else:
        columns = [
            Column(f"place_{at + 1}", ordinal(at + 1), "percent", row, digits=digits, bar=tallest)
            for at, row in enumerate(chances.T)
        ]
        data = player_data(standings, columns + cashing)
        shown = player_table(standings, "", columns + cashing, stack=False)
    return Report(
        title="Finishing chances",
        verdict=f"{verdict} of the time{', with the skill claimed' if result.skill else ''}.",
        facts=standings_facts(standings),
        sections=[shown, *_against_icm(result)],
        covers=[SKILL_CLAIMED],
        data=data,
        currency=shown_currency(standings),
        notes=notes,
        attachments=ladder_sheets(standings),
        chart=bar_chart(data) if len(players) == 1 else finish_chart(result),
    )


def as_json(result: FinishChances) -> dict[str, object]:
    standings, seats = result.inputs, result.seats
    players = {
        "seat": np.add(seats, 1),
        "name": [standings.names[seat] for seat in seats],
        "stack": whole_if_so(standings.stacks)[seats],
        "places": result.places,
        "cash": [None] * len(seats) if result.cash is None else result.cash,
    }
    by_icm = result.by_icm and as_json(result.by_icm)
    return {
        **standings_json(standings),
        **skill_json(result.skill),
        "players": Rows(players),
        "by_icm": by_icm,
    }


def _against_icm(result: FinishChances) -> list[DataTable]:
    if (by_icm := result.by_icm) is None:
        return []
    names, digits = result.inputs.names, percent_digits(result.places)
    columns = [
        Column("name", "Player", "text", [names[seat] for seat in result.seats]),
        Column("wins_by_icm", "Wins, by ICM", "percent", by_icm.places[:, 0], digits=digits),
        Column("wins", "Adjusted", "percent", result.places[:, 0], digits=digits),
    ]
    if by_icm.cash is not None and result.cash is not None:
        columns.append(Column("cash_by_icm", "Cashes, by ICM", "percent", by_icm.cash))
        columns.append(Column("cash", "Adjusted", "percent", result.cash))
    rank = result.inputs.stacks[result.seats]
    return [DataTable("What the skill changed", columns, rank=rank)]


def finish_chart(result: FinishChances) -> DataTable:
    standings, chances = result.inputs, result.places[:, :PLACES_PICTURED]
    columns = [
        Column(f"place_{at + 1}", ordinal(at + 1), "percent", row, digits=percent_digits(chances))
        for at, row in enumerate(chances.T)
    ]
    return replace(
        player_table(standings, "Where they finish", columns, stack=False), picture="stacked"
    )
