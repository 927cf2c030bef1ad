"""The report of a league."""

from dataclasses import replace

from icmkit.core.money import as_currency, show_number
from icmkit.core.words import counted
from icmkit.director.nights.standings import POINTS, League
from icmkit.reports.model import Report, bar_chart, table_of
from icmkit.reports.rows import fields_of

_NET = "Net is prizes less buy-ins, fees, rebuys and add-ons. Bounties are left out on both sides."


def report(league: League) -> Report:
    data = table_of(
        "Standings",
        league.players,
        ("name", "Player", "text"),
        ("points", "Points", "number"),
        ("games", "Games", "count"),
        ("wins", "Wins", "count"),
        ("cashes", "Cashes", "count"),
        ("net", "Net", "money"),
        ("spent", "Spent", "money"),
        ("won", "Won", "money"),
    )
    shown = [*data.columns[:5], replace(data.columns[5], signed=True)]
    leader = league.players[0]
    return Report(
        title="League",
        verdict=(
            f"After {counted(league.nights, 'night')}, {leader.name} leads with "
            f"{show_number(leader.points, 1)} points."
        ),
        facts=[("Nights", f"{league.nights:,}"), ("Players", f"{len(league.players):,}")],
        sections=[replace(data, title="", columns=shown, whole=True)],
        data=data,
        currency=as_currency(league.currency),
        notes=[POINTS, _NET],
        chart=bar_chart(replace(data, columns=shown[:2])),
    )


def as_json(league: League) -> dict[str, object]:
    player = "name games wins cashes spent won net points"
    players = (fields_of(item, player) for item in league.players)
    return fields_of(league, "nights currency") | {"players": players}
