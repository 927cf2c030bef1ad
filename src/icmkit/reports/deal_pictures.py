"""Pictures that explain a deal, for a page that has room for them."""

from dataclasses import replace

from icmkit.core.money import as_currency
from icmkit.director.deals import Deal
from icmkit.reports import chances
from icmkit.reports.model import Report
from icmkit.reports.standings import player_table
from icmkit.reports.valuation import equity_columns, report, share_chart
from icmkit.solvers.equities.chances import finish_chances
from icmkit.solvers.equities.valuation import valuation

_ROUNDING = "Each figure here is rounded on its own. The deal rounds so that the amounts add up."


def pictures_report(deal: Deal) -> Report:
    standings = deal.inputs
    values = valuation(standings, prizes=standings)
    sections = [
        player_table(standings, "Equity, with no deal", equity_columns(values)),
        share_chart(values),
        chances.finish_chart(finish_chances(standings, places=chances.PLACES_PICTURED)),
    ]
    notes = [_ROUNDING]
    if deal.tip:
        notes.insert(0, "This is before the tip.")
    if deal.reserve:
        notes.insert(
            0,
            "This is for the whole pool. The deal's ICM amounts are lower, since they leave out "
            f"the {as_currency(standings.currency).show(deal.reserve)} that is still played for.",
        )
    return replace(report(values), verdict="", sections=sections, notes=notes)
