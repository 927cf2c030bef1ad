"""`results`."""

from dataclasses import replace

from icmkit.commands.command import Command
from icmkit.commands.histories import HISTORIES
from icmkit.commands.option_types import COUNT, NAME
from icmkit.commands.options import Option, Options, OptionType
from icmkit.commands.standings import LOCALE
from icmkit.player.results.finishes import FinishReport, report_on
from icmkit.render.answer import Answer


def _results(options: Options) -> Answer[FinishReport]:
    files, context = options.get(HISTORIES), options.context
    # `report_on` has no defaults, so an option that is left out goes as None.
    parsed = dict.fromkeys(("hero", "paid", "locale")) | options.keywords()
    result = report_on(files, budget=context.budget, **parsed)
    return Answer(result, {"everything": context.everything})


def _answers(options: Options, name: str) -> dict[str, object]:
    return dict(options.pairs(name, "Bounty=won"))


HERO = Option(
    "hero",
    NAME,
    "Hero: your screen name",
    "Your name, for a summary that does not say whose it is.",
)
SETTLE = Option(
    "settle",
    OptionType("WHAT=ANSWER", _answers, shape="many"),
    "Answers",
    "Answer a question about a file, row or column.",
)
RESULTS = Command(
    "Where you finish, and whether the bubble is your leak.",
    "examples/results.csv",
    (
        replace(HISTORIES, help="Give summaries, or a sheet of place, entrants, buy-in and prize."),
        HERO,
        Option(
            "paid", COUNT, "Places paid", "How many places pay, where the results do not show it."
        ),
        SETTLE,
        replace(LOCALE, is_passed=True),
    ),
    _results,
    is_slow=True,
)
