"""A review's leaks, and its cost by week."""

from collections.abc import Sequence

from icmkit.core.money import show_number
from icmkit.core.words import counted
from icmkit.player.reviewing.leaks import Leak, total_cost
from icmkit.player.reviewing.progress import Week
from icmkit.reports.model import Column, DataTable, part_shown
from icmkit.reports.rows import fields_of

_LEAKS_LISTED, _WEEKS_LISTED = 5, 8


def in_buy_ins(cost: float, *, estimated: bool) -> str:
    if cost < 0.005:
        return "under 0.01 buy-ins"
    return f"{'about ' if estimated else ''}{show_number(cost, 2)} buy-ins"


def leak_figures(leak: Leak) -> str:
    """Such as "3 mistakes in 7 decisions cost 0.42 buy-ins"."""
    found = f"{counted(len(leak.habit), 'mistake')} in {counted(leak.decisions, 'decision')}"
    if (cost := total_cost(leak.habit)) is None:
        return found
    return f"{found} cost {in_buy_ins(cost, estimated=leak.estimated)}"


def leaks_table(leaks: Sequence[Leak], everything: bool) -> DataTable:
    shown = leaks if everything else leaks[:_LEAKS_LISTED]
    counts = [f"{leak.mistakes:,} of {leak.decisions:,}" for leak in shown]
    columns = [
        Column("sentence", "Leak", "text", [leak.sentence for leak in shown]),
        Column("mistakes", "Mistakes", "text", counts, whole=True),
    ]
    if any(leak.cost is not None for leak in shown):
        columns.append(Column("cost", "Buy-ins", "number", [leak.cost for leak in shown], digits=2))
    return DataTable(f"Leaks{part_shown(len(shown), len(leaks))}", columns, whole=True)


def weeks_table(weeks: Sequence[Week], everything: bool) -> DataTable:
    shown = weeks if everything else weeks[-_WEEKS_LISTED:]
    rates = [week.cost_per_100 for week in shown]
    longest = max(rates, default=0) if len(shown) > 1 else 0
    columns = [
        Column("week", "Week of", "text", [week.week.isoformat() for week in shown], whole=True),
        Column("decisions", "Decisions", "count", [week.decisions for week in shown]),
        Column("mistakes", "Mistakes", "count", [week.mistakes for week in shown]),
        Column("cost_per_100", "Buy-ins per 100", "number", rates, digits=2, bar=longest or None),
    ]
    part = f", the last {len(shown)} of {len(weeks):,}" if len(shown) < len(weeks) else ""
    return DataTable(f"Cost for each 100 decisions, by week{part}", columns, whole=True)


def leak_json(leak: Leak) -> dict[str, object]:
    names = "spot position depth decisions mistakes cost hand_ids sentence is_pattern estimated"
    return fields_of(leak, names)


def week_json(week: Week) -> dict[str, object]:
    return {"week": week.week.isoformat()} | fields_of(week, "decisions mistakes cost cost_per_100")
