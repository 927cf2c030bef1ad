"""The players and prizes that a report is about: the facts, columns and fields that show them."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.money import show_chips
from icmkit.core.standings import Standings, shown_currency
from icmkit.core.words import counted
from icmkit.reports.model import Column, DataTable, Report, Values, bar_chart, ladder_table
from icmkit.reports.rows import Rows, whole_if_so

MODEL_LIMITS = "ICM counts only chips and prizes: it ignores blinds, position and skill."
_PRIZES_SHOWN = 10


def report(standings: Standings) -> Report:
    """Counts that were read, before anything is worked out from them."""
    table = player_table(standings, "", [])
    return Report(
        title="Chip counts",
        verdict=f"Read {counted(len(standings), 'player')}.",
        facts=standings_facts(standings),
        sections=[table, *ladder_sheets(standings)],
        data=player_data(standings, []),
        currency=shown_currency(standings),
        chart=bar_chart(table),
    )


def as_json(standings: Standings) -> dict[str, object]:
    return {**standings_json(standings), "players": player_rows(standings)}


def paid(standings: Standings) -> Floats:
    """The ladder down to its last prize."""
    return np.trim_zeros(standings.payouts, "b")


def ladder_sheets(standings: Standings) -> list[DataTable]:
    return [] if standings.prizes is None else [ladder_table(paid(standings))]


def standings_facts(standings: Standings, pool: Decimal | None = None) -> list[tuple[str, str]]:
    facts = [
        ("Players", f"{standings.players_left:,}"),
        ("Total chips", show_chips(standings.chips_in_play)),
    ]
    if standings.prizes is None:
        return facts
    show, payouts = shown_currency(standings).show, standings.payouts
    facts.append(("Places paid", f"{np.count_nonzero(payouts):,}"))
    facts.append(("Pool", show(float(payouts.sum()) if pool is None else pool)))
    if standings.prizes.inputs.from_pool:
        prizes = paid(standings)
        shown = list(map(show, prizes[:_PRIZES_SHOWN]))
        if len(prizes) > _PRIZES_SHOWN:
            shown.append("...")
        facts.append(("Prizes", " / ".join(shown)))
    return facts


def posts_facts(blinds: Sequence[float], ante: float, bb_ante: float) -> list[tuple[str, str]]:
    facts = [("Blinds", "/".join(map(show_chips, blinds)))] if blinds[1] else []
    antes = (("Ante", ante), ("Big-blind ante", bb_ante))
    return facts + [(label, show_chips(amount)) for label, amount in antes if amount]


def standings_json(standings: Standings) -> dict[str, object]:
    total = whole_if_so(np.array([standings.chips_in_play]))[0]
    fields: dict[str, object] = {"player_count": standings.players_left, "total_chips": total}
    if standings.prizes is not None:
        fields |= {
            "places_paid": np.count_nonzero(standings.payouts),
            "prize_pool": float(standings.payouts.sum()),
            "currency": standings.currency,
            "prizes": paid(standings),
        }
    return fields


def _identity(standings: Standings) -> list[Column]:
    """Seat, name and stack: how every table of data starts."""
    stacks = standings.stacks
    return [
        Column("seat", "Seat", "count", range(1, len(stacks) + 1)),
        Column("name", "Player", "text", standings.names),
        Column("stack", "Stack", "chips", whole_if_so(stacks), float(stacks.sum())),
    ]


def player_table(
    standings: Standings, title: str, columns: list[Column], *, stack: bool = True
) -> DataTable:
    """A table to show, one row a player. Names that nobody gave would only take up room."""
    seat, name, chips = _identity(standings)
    labels = [replace(seat, title="#"), name] if standings.given_names else [seat]
    if any(column.total is not None for column in columns):
        labels[-1] = replace(labels[-1], total="Total")
    else:
        chips = replace(chips, total=None)
    return DataTable(title, [*labels, *[chips][:stack], *columns], len(labels), standings.stacks)


def player_chart(standings: Standings, title: str, columns: list[Column]) -> DataTable:
    return bar_chart(player_table(standings, title, columns, stack=False))


def player_data(standings: Standings, columns: list[Column]) -> DataTable:
    return DataTable("Players", [*_identity(standings), *columns], labels=2)


def player_rows(standings: Standings, **columns: Values) -> Rows:
    return Rows({column.key: column.values for column in _identity(standings)} | columns)
