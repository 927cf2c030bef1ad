"""Reports of ICM equity, of the working behind it, and of finishing chances."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from icmkit.arrays import Floats
from icmkit.icm.paths import Path
from icmkit.icm.valuation import Valuation
from icmkit.money import rounded, show_percent
from icmkit.reports.model import Column, Report, Table, percent_digits
from icmkit.reports.standings import Standings
from icmkit.words import ordinal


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


def equity_report(standings: Standings, result: Valuation, working: Sequence[Table] = ()) -> Report:
    columns, leader = equity_columns(result), int(standings.stacks.argmax())
    digits = percent_digits(result.chip_share)
    return Report(
        title="ICM equity",
        verdict=(
            f"{standings.names[leader]} has {show_percent(result.chip_share[leader], digits)} of "
            f"the chips, worth {standings.display.show(result.equity[leader])}"
            + (
                f": {show_percent(result.equity_share[leader], digits)} of the pool."
                if result.prize_pool
                else "."
            )
        ),
        facts=standings.facts(),
        sections=[standings.table("", columns), *working],
        data=standings.data(columns),
        currency=standings.display,
        notes=["Chip value is chip % of the pool. Diff is ICM equity less chip value."],
        attachments=standings.attachments,
    )


def working_tables(
    standings: Standings, player: int, chances: Floats, paths: list[list[Path]]
) -> list[Table]:
    """One player's equity, place by place and then path by path."""
    worth = chances * standings.ladder
    places = [ordinal(place + 1) for place in range(len(chances))]
    by_place = [
        Column("place", "Place", "text", places, "Total"),
        Column("chance", "Chance", "number", chances, float(chances.sum()), digits=6),
        Column("prize", "Prize", "money", standings.ladder),
        Column("value", "Chance x prize", "money", worth, float(worth.sum())),
    ]
    tables = [Table(f"{standings.names[player]}, place by place", by_place)]
    for ways in paths:
        place = len(ways[0].order) - 1
        orders = [
            ", ".join(f"{standings.names[seat]} {places[at]}" for at, seat in enumerate(way.order))
            for way in ways
        ]
        sums = [" x ".join(map(_short, way.steps)) for way in ways]
        if place:
            sums = [
                f"{steps} = {_short(way.chance)}" for steps, way in zip(sums, ways, strict=True)
            ]
        columns = [
            Column("path", "Path", "text", orders, "Total"),
            Column("working", "Chance", "text", sums, _short(chances[place])),
        ]
        tables.append(Table(f"Paths to {places[place]} place", columns, whole=True))
    return tables


def _short(chance: float) -> str:
    digits = max(4, 2 - int(np.floor(np.log10(chance)))) if chance > 0 else 0
    return f"{rounded(float(chance), digits).normalize():f}"


def finish_chances_report(
    standings: Standings, players: Sequence[int], chances: Floats, cash: Floats | None
) -> Report:
    """`chances` and `cash` have a row for each of `players`: one of them, or all."""
    tallest, digits = float(chances.max()), percent_digits(chances)
    cashing = [] if cash is None else [Column("cash", "Cashes", "percent", cash)]
    notes = []
    if chances.shape[1] < standings.players:
        notes.append(f"These are the first {chances.shape[1]:,} places. --places changes that.")
    best = int(chances[:, 0].argmax())
    verdict = f"{standings.names[players[best]]} wins {show_percent(chances[best, 0], digits)}"
    if cash is not None:
        verdict += f" and cashes {cashing[0].show(cash[best], standings.currency)}"
    if len(players) == 1:
        places = range(1, chances.shape[1] + 1)
        data = Table(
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
        data = standings.data(columns + cashing)
        shown = standings.table("", columns + cashing, stack=False)
    return Report(
        title="Finishing chances",
        verdict=verdict + " of the time.",
        facts=standings.facts(),
        sections=[shown],
        data=data,
        currency=standings.display,
        notes=notes,
        attachments=standings.attachments,
    )


def share_chart(standings: Standings, result: Valuation) -> Table:
    columns = {column.key: column for column in equity_columns(result)}
    longest = float(np.nanmax([result.chip_share, result.equity_share]))
    bars = [
        replace(columns["chip_share"], title="Share of chips", bar=longest),
        replace(columns["equity_share"], title="Share of money (ICM)", bar=longest),
    ]
    return replace(standings.table("Chips against money", bars, stack=False), picture="bars")


def finish_chart(standings: Standings, chances: Floats) -> Table:
    columns = [
        Column(f"place_{at + 1}", ordinal(at + 1), "percent", row, digits=percent_digits(chances))
        for at, row in enumerate(chances.T)
    ]
    return replace(standings.table("Where they finish", columns, stack=False), picture="stacked")
