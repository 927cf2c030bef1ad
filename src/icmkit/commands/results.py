"""`results`."""

from dataclasses import asdict, replace

from icmkit.commands.histories import HISTORIES, sources
from icmkit.commands.model import Command, Option, Request
from icmkit.commands.standings import LOCALE
from icmkit.history.finishes import FinishGroup, Money, report_on
from icmkit.reports.files import Answer
from icmkit.reports.finishes import finishes_report
from icmkit.reports.hands import skip_warnings


def _results(request: Request) -> Answer:
    hero, paid, locale = request.text("hero"), request.count("paid"), request.text("locale")
    result = report_on(sources(request), hero, paid, locale, request.budget)
    request.warnings += [*result.warnings, *skip_warnings(result.skipped)]
    return Answer(
        lambda: {
            "groups": map(_group, result.groups),
            "tournaments": result.tournaments,
            "cash_rate": result.cash_rate,
            "roi": result.roi,
            "money": map(_money, result.money),
            "skipped": map(asdict, result.skipped),
        },
        lambda: finishes_report(result, everything=request.everything),
    )


def _group(group: FinishGroup) -> dict[str, object]:
    own = {key: value for key, value in vars(group).items() if key != "places"}
    return own | {"finishes": group.finishes, "money": list(map(_money, group.money))}


def _money(money: Money) -> dict[str, object]:
    return asdict(money) | {"roi": money.roi}


RESULTS = Command(
    "Where you finish, and whether the bubble is your leak.",
    "examples/results.csv",
    (
        replace(HISTORIES, help="Give summaries, or a sheet of place, entrants, buy-in and prize."),
        Option("hero", "NAME", "Your name, for a summary that does not say whose it is."),
        Option("paid", "N", "How many places pay, where the results do not show it."),
        LOCALE,
    ),
    _results,
)
