"""`results`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from icmkit.commands.command import Command
from icmkit.commands.histories import HISTORIES, sources
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.standings import LOCALE
from icmkit.player.results.finishes import FinishReport, report_on
from icmkit.render.answer import Answer


@dataclass(frozen=True)
class _Results:
    sources: Sequence[object]
    hero: str | None
    paid: int | None
    locale: str | None
    settle: dict[str, object]


def _parse(options: Options) -> _Results:
    return _Results(
        sources(options),
        options.text("hero"),
        options.count("paid"),
        options.text("locale"),
        dict(options.pairs("settle", "Bounty=won")),
    )


def _results(given: _Results, context: Context) -> Answer[FinishReport]:
    result = report_on(
        given.sources, given.hero, given.paid, given.locale, given.settle, context.budget
    )
    return Answer(result, {"everything": context.everything})


RESULTS = Command(
    "Where you finish, and whether the bubble is your leak.",
    "examples/results.csv",
    (
        replace(HISTORIES, help="Give summaries, or a sheet of place, entrants, buy-in and prize."),
        Option("hero", "NAME", "Your name, for a summary that does not say whose it is."),
        Option("paid", "N", "How many places pay, where the results do not show it."),
        Option("settle", "WHAT=ANSWER", "Answer a question about a file, row or column.", "many"),
        LOCALE,
    ),
    _parse,
    _results,
)
