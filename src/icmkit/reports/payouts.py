"""The report of a prize ladder."""

from decimal import Decimal

import numpy as np

from icmkit.ladder import Ladder
from icmkit.money import as_currency
from icmkit.reports.model import Column, DataTable, Report, bar_chart, ladder_table
from icmkit.words import counted, ordinal


def report(ladder: Ladder) -> Report:
    currency, entries = as_currency(ladder.currency), ladder.inputs.entries
    pool, tiers = sum(ladder, Decimal(0)), ladder.tiers
    prizes = [prize for _, _, prize in tiers]
    shares = np.array(prizes, dtype=float) / float(pool)
    places = ["-".join(map(ordinal, dict.fromkeys([first, last]))) for first, last, _ in tiers]
    totals = [prize * (last - first + 1) for first, last, prize in tiers]
    columns = [
        Column("place", "Place", "text", places, "Total"),
        Column("prize", "Prize", "money", prizes),
        Column("share", "% of pool", "percent", shares, digits=2, bar=float(shares.max())),
        Column("total", "Paid in all", "money", totals, pool),
    ]
    facts = [("Places paid", f"{len(ladder):,}"), ("Pool", currency.show(pool))]
    return Report(
        title="Payouts",
        verdict=(
            f"{currency.show(pool)} pays {counted(len(ladder), 'place')}, from "
            f"{currency.show(ladder[0])} down to {currency.show(ladder[-1])}."
        ),
        facts=[("Entries", f"{entries:,}"), *facts] if entries else facts,
        sections=[DataTable("", columns)],
        data=ladder_table(ladder.prizes),
        currency=currency,
        chart=bar_chart(DataTable("Prizes", columns[:2])),
    )


def as_json(ladder: Ladder) -> dict[str, object]:
    return {
        "prize_pool": sum(ladder),
        "places_paid": len(ladder),
        "currency": ladder.currency,
        "tiers": ({"from": a, "to": b, "prize": prize} for a, b, prize in ladder.tiers),
        "prizes": ladder.prizes,
    }
