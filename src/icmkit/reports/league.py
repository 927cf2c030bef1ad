"""The report of a league."""

from dataclasses import replace

from icmkit.core.money import as_currency, show_chips, show_number
from icmkit.core.words import counted, listed
from icmkit.director.nights.points import FORMULAS, Scoring
from icmkit.director.nights.standings import League
from icmkit.reports.model import Report, bar_chart, table_of
from icmkit.reports.rows import fields_of

_NET = "Net is prizes less buy-ins, fees, rebuys and add-ons. Bounties are left out on both sides."


def report(league: League) -> Report:
    data = table_of(
        "Standings",
        league.players,
        ("rank", "Rank", "count"),
        ("name", "Player", "text"),
        ("points", "Points", "number"),
        ("games", "Games", "count"),
        ("wins", "Wins", "count"),
        ("cashes", "Cashes", "count"),
        ("net", "Net", "money"),
        ("spent", "Spent", "money"),
        ("won", "Won", "money"),
        ("knockouts", "Knockouts", "chips"),
    )
    rank, name, points, games, wins, cashes, net, *_, knockouts = data.columns
    if league.scoring.points in ("money", "neau"):
        points = replace(points, digits=2)
    shown = [replace(rank, title="#"), name, replace(points, is_main=True), games, wins, cashes]
    shown += [replace(knockouts, title="KOs")] if league.scoring.knockout_points else []
    leaders = [player.name for player in league.players if player.rank == 1]
    facts = [("Nights", f"{league.nights:,}"), ("Players", f"{len(league.players):,}")]
    return Report(
        title=f"League, {league.season}" if league.season else "League",
        verdict=(
            f"After {counted(league.nights, 'night')}, {listed(leaders)} "
            f"{'lead' if leaders[1:] else 'leads'} with "
            f"{show_number(league.players[0].points, points.digits)} points."
        ),
        facts=facts,
        sections=[
            replace(
                data, title="", columns=[*shown, replace(net, signed=True)], labels=2, whole=True
            )
        ],
        data=data,
        currency=as_currency(league.currency),
        notes=[_scoring_words(league.scoring), _NET],
        chart=bar_chart(replace(data, columns=[name, points])),
    )


def _scoring_words(scoring: Scoring) -> str:
    if isinstance(scoring.points, str):
        formula = FORMULAS[scoring.points]
    else:
        formula = f"{' / '.join(map(show_chips, scoring.points))}, from first place down"
    said = f"Points for a night are {formula}. Those who share places get the mean."
    if scoring.knockout_points:
        said += f" Each knockout adds {show_chips(scoring.knockout_points)}."
    if scoring.best:
        said += f" Points are for each player's best {counted(scoring.best, 'night')}."
    return said


def as_json(league: League) -> dict[str, object]:
    player = "rank name games wins cashes knockouts spent won net points"
    players = (fields_of(item, player) for item in league.players)
    return fields_of(league, "nights currency season") | {"players": players}
