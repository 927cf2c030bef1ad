"""The report of a prize ladder."""

from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from icmkit.core.ladder import Ladder
from icmkit.core.money import as_currency
from icmkit.core.words import counted, ordinals
from icmkit.reports.model import Column, DataTable, Report, bar_chart, ladder_table


def report(ladder: Ladder) -> Report:
    currency, entries = as_currency(ladder.currency), ladder.inputs.entries
    pool, tiers = sum(ladder, Decimal(0)), ladder.tiers
    prizes = [prize for _, _, prize in tiers]
    shares = np.array(prizes, dtype=float) / float(pool)
    places = [ordinals(first, last) for first, last, _ in tiers]
    totals = [prize * (last - first + 1) for first, last, prize in tiers]
    columns = [
        Column("place", "Place", "text", places, "Total"),
        Column("prize", "Prize", "money", prizes),
        Column("share", "% of pool", "percent", shares, digits=2, bar=float(shares.max())),
        Column("total", "Paid in all", "money", totals, pool),
    ]
    facts = [("Places paid", f"{len(ladder):,}"), ("Pool", currency.show(pool))]
    labels, amounts = zip(*((line.label, line.amount) for line in ladder.account), strict=True)
    lines = [
        Column("label", "Item", "text", labels, "Prize pool"),
        Column("amount", "Amount", "money", amounts, pool),
    ]
    account = [DataTable("Account", lines)] if len(labels) > 1 else []
    if ladder.overlay:
        facts.append(("Overlay", currency.show(ladder.overlay)))
    span = f", from {currency.show(ladder[0])} down to {currency.show(ladder[-1])}"
    span *= len(ladder) > 1
    return Report(
        title="Payouts",
        verdict=f"{currency.show(pool)} pays {counted(len(ladder), 'place')}{span}.",
        facts=[("Entries", f"{entries:,}"), *facts] if entries else facts,
        sections=[DataTable("", columns), *account],
        data=ladder_table(ladder.prizes),
        currency=currency,
        notes=[*_guarantee_notes(ladder, pool), *minimum_notes(ladder)],
        attachments=account,
        chart=bar_chart(DataTable("Prizes", columns[:2])),
    )


def _guarantee_notes(ladder: Ladder, pool: Decimal) -> list[str]:
    show, promised = as_currency(ladder.currency).show, ladder.inputs.guarantee
    if not promised or ladder.overlay:
        return []
    how = f"beaten by {show(pool - promised)}" if pool > promised else "met"
    return [f"The guarantee of {show(promised)} is {how}, so there is no overlay."]


def minimum_notes(ladder: Ladder) -> list[str]:
    """A note on which buy-in a minimum prize like "2x" multiplies."""
    show = as_currency(ladder.currency).show
    times, price = ladder.inputs.min_buy_ins, ladder.inputs.buy_in
    if not (times and price):
        return []
    return [
        f"The minimum prize is {times:f} x the whole buy-in of {show(price)}, with any fee and "
        f"bounty: {show(times * price)}."
    ]


def tiers_of(ladder: Ladder) -> Iterator[dict[str, object]]:
    return ({"from": a, "to": b, "prize": prize} for a, b, prize in ladder.tiers)


def as_json(ladder: Ladder) -> dict[str, object]:
    return {
        "prize_pool": sum(ladder),
        "places_paid": len(ladder),
        "currency": ladder.currency,
        "tiers": tiers_of(ladder),
        "prizes": ladder.prizes,
        "account": [{"label": line.label, "amount": line.amount} for line in ladder.account],
        "overlay": ladder.overlay,
    }
