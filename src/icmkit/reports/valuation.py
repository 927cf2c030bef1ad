"""The report of ICM equity, and of the working behind it."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from icmkit.core.money import rounded, show_percent
from icmkit.core.standings import Standings, shown_currency
from icmkit.core.words import ordinal
from icmkit.icm.paths import Working
from icmkit.reports.adjustment import adjustment_facts, adjustment_json, adjustment_notes
from icmkit.reports.model import Column, DataTable, Report, percent_digits
from icmkit.reports.standings import (
    ladder_sheets,
    player_chart,
    player_data,
    player_rows,
    player_table,
    standings_facts,
    standings_json,
)
from icmkit.solvers.equities.skill import SKILL_CLAIMED
from icmkit.solvers.equities.valuation import Valuation


def equity_columns(result: Valuation) -> list[Column]:
    digits = percent_digits(result.chip_share)
    return [
        Column("chip_share", "Chip %", "percent", result.chip_share, digits=digits),
        Column("chip_value", "Chip value", "money", result.chip_value),
        Column("equity", "ICM equity", "money", result.equity),
        Column("equity_share", "ICM %", "percent", result.equity_share, digits=digits),
        Column("difference", "Diff", "money", result.difference, signed=True),
        Column("difference_share", "Diff %", "percent", result.difference_share, signed=True),
    ]


def adjusted_columns(result: Valuation) -> list[Column]:
    if result.adjusted is None:
        return []
    change = result.adjusted - result.equity
    return [
        Column("adjusted", "Adjusted", "money", result.adjusted),
        Column("adjusted_less_icm", "Against ICM", "money", change, signed=True),
    ]


def _bounty_columns(result: Valuation) -> list[Column]:
    if not result.bounty.any():
        return []
    return [
        Column("bounty", "Bounty", "money", result.bounty),
        Column("with_bounty", "With bounty", "money", result.equity + result.bounty),
    ]


def report(result: Valuation) -> Report:
    standings = result.inputs
    working = [] if result.explain is None else _working_tables(standings, result.explain)
    columns, leader = equity_columns(result), int(standings.stacks.argmax())
    digits, adjusted = percent_digits(result.chip_share), adjusted_columns(result)
    beside = [columns[2], *adjusted]
    if adjusted:
        working = [player_table(standings, "Adjusted equity", beside, stack=False), *working]
    if bounties := _bounty_columns(result):
        parts = [columns[2], bounties[0], replace(bounties[1], title="Total")]
        working = [player_table(standings, "With the bounties", parts, stack=False), *working]
    return Report(
        title="ICM equity",
        verdict=(
            f"{standings.names[leader]} has {show_percent(result.chip_share[leader], digits)} of "
            f"the chips, worth {shown_currency(standings).show(result.equity[leader])}"
            + (" in prizes" if bounties else "")
            + (
                f": {show_percent(result.equity_share[leader], digits)} of the pool."
                if result.prize_pool
                else "."
            )
        ),
        facts=standings_facts(standings) + adjustment_facts(result.adjustment),
        sections=[player_table(standings, "", columns), *working],
        data=player_data(standings, columns + adjusted + bounties),
        currency=shown_currency(standings),
        notes=[
            "Chip value is chip % of the pool. Diff is ICM equity less chip value.",
            *(["Bounty is chip % of all the bounties in play."] if bounties else []),
            *adjustment_notes(result.adjustment, standings),
        ],
        covers=[SKILL_CLAIMED],
        attachments=ladder_sheets(standings),
        chart=share_chart(result),
    )


def as_json(result: Valuation) -> dict[str, object]:
    players = player_rows(
        result.inputs,
        chip_share=result.chip_share,
        chip_value=result.chip_value,
        equity=result.equity,
        equity_share=result.equity_share,
        difference=result.difference,
        difference_share=result.difference_share,
        adjusted=[None] * len(result.equity) if result.adjusted is None else result.adjusted,
        bounty=result.bounty,
    )
    fields = {
        **standings_json(result.inputs),
        **adjustment_json(result.adjustment),
        "players": players,
    }
    if working := result.explain:
        paths = [
            {
                "seats": [at + 1 for at in way.seats],
                "steps": way.steps,
                "probability": way.probability,
            }
            for way in working.paths
        ]
        fields["explain"] = {"seat": working.seat + 1, "places": working.places, "paths": paths}
    return fields


def _working_tables(standings: Standings, working: Working) -> list[DataTable]:
    """One player's equity, place by place and then path by path."""
    player, chances = working.seat, working.places
    worth = chances * standings.payouts
    places = [ordinal(place + 1) for place in range(len(chances))]
    by_place = [
        Column("place", "Place", "text", places, "Total"),
        Column("chance", "Chance", "number", chances, float(chances.sum()), digits=6),
        Column("prize", "Prize", "money", standings.payouts),
        Column("value", "Chance x prize", "money", worth, float(worth.sum())),
    ]
    tables = [DataTable(f"{standings.names[player]}, place by place", by_place)]
    for place, group in groupby(working.paths, key=lambda way: len(way.seats) - 1):
        ways = list(group)
        orders = [
            ", ".join(f"{standings.names[seat]} {places[at]}" for at, seat in enumerate(way.seats))
            for way in ways
        ]
        sums = [" x ".join(map(_short, way.steps)) for way in ways]
        if place:
            sums = [
                f"{steps} = {_short(way.probability)}"
                for steps, way in zip(sums, ways, strict=True)
            ]
        columns = [
            Column("path", "Path", "text", orders, "Total"),
            Column("working", "Chance", "text", sums, _short(chances[place])),
        ]
        tables.append(DataTable(f"Paths to {places[place]} place", columns, whole=True))
    return tables


def _short(chance: float) -> str:
    digits = max(4, 2 - int(np.floor(np.log10(chance)))) if chance > 0 else 0
    return f"{rounded(float(chance), digits).normalize():f}"


def share_chart(result: Valuation) -> DataTable:
    columns = {column.key: column for column in equity_columns(result)}
    shares = [
        replace(columns["chip_share"], title="Share of chips"),
        replace(columns["equity_share"], title="Share of money (ICM)"),
    ]
    return player_chart(result.inputs, "Chips against money", shares)
