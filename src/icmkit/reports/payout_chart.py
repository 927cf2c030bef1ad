"""The report of a chart of ladders: a row for each number of entries."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from icmkit.core.money import as_currency, decimals
from icmkit.core.words import ordinals
from icmkit.director.charts import PayoutChart
from icmkit.reports import payouts
from icmkit.reports.model import Column, DataTable, Report, bar_chart


def report(chart: PayoutChart) -> Report:
    ladders, last = chart.ladders, chart.ladders[-1]
    currency, terms = as_currency(last.currency), last.inputs
    entries = Column("entries", "Entries", "count", chart.entries)
    pools = Column("prize_pool", "Pool", "money", [sum(ladder) for ladder in ladders])
    overlays = Column("overlay", "Overlay", "money", [ladder.overlay for ladder in ladders])
    totals = [pools, overlays] if any(overlays.values) else [pools]
    # Places share a column where every ladder pays them alike.
    ends = sorted({end for ladder in ladders for _, end, _ in ladder.tiers})
    starts = [1, *(end + 1 for end in ends[:-1])]
    tiers = [_places(chart, *span) for span in zip(starts, ends, strict=True)]
    places = [_places(chart, place, place) for place in range(1, ends[-1] + 1)]
    span = "-".join(f"{count:,}" for count in dict.fromkeys([chart.entries[0], chart.entries[-1]]))
    facts = [("Entries", span)]
    facts += [("Buy-in", currency.show(terms.buy_in))] if terms.buy_in else []
    facts += [("Guarantee", currency.show(terms.guarantee))] if terms.guarantee else []
    notes = payouts.minimum_notes(last)
    if len(last.account) > 1:
        lines = "; ".join(f"{line.label} ({currency.show(line.amount)})" for line in last.account)
        notes.append(f"The last row's account: {lines}.")
    if terms.has_extras:
        notes.append("Every row counts the same rebuys and add-ons.")
    return Report(
        title="Payout chart",
        verdict=f"What each place pays{f', in {currency.code}' if currency.code else ''}.",
        facts=facts,
        sections=[DataTable("", [entries, *map(_brief, [*totals, *tiers])], whole=True)],
        data=DataTable("Chart", [entries, pools, overlays, *places]),
        currency=currency,
        notes=notes,
        chart=bar_chart(
            DataTable(
                "Pool", [replace(entries, kind="text", values=list(map(str, chart.entries))), pools]
            )
        ),
    )


def _places(chart: PayoutChart, first: int, last: int) -> Column:
    prizes = [ladder[first - 1] if first <= len(ladder) else None for ladder in chart.ladders]
    return Column(f"prize_{first}", ordinals(first, last), "money", prizes)


def _brief(column: Column) -> Column:
    """Amounts written short, so that a chart fits on a page.

    They have no currency sign, and no cents unless some row needs them.
    """
    amounts: Sequence[Decimal] = [value for value in column.values if value is not None]
    digits = max(map(decimals, amounts))
    return replace(column, kind="number", digits=digits and max(digits, 2))


def as_json(chart: PayoutChart) -> dict[str, object]:
    return {
        "currency": chart.ladders[0].currency,
        "ladders": (
            {"entries": count, **payouts.as_json(ladder)}
            | {"tiers": list(payouts.tiers_of(ladder))}
            for count, ladder in zip(chart.entries, chart.ladders, strict=True)
        ),
    }
