"""`review`."""

from dataclasses import asdict, fields

from icmkit.commands.histories import HISTORIES, read_history, read_wishes, refuse_if_empty
from icmkit.commands.model import Command, Option, Request
from icmkit.commands.standings import CURRENCY, LOCALE
from icmkit.history.findings import Decision, Review
from icmkit.history.judging import class_name
from icmkit.history.review import review
from icmkit.reports.files import Answer
from icmkit.reports.hands import skip_warnings
from icmkit.reports.review import needs_warnings, review_report, spot_words


def make_review(request: Request) -> Review:
    hands, depth = read_history(request), request.amount("max_big_blinds")
    result = review(
        hands,
        **read_wishes(request),
        hero=request.text("hero"),
        max_big_blinds=15 if depth is None else depth,
        workers=request.budget.workers or request.count("workers"),
        scheduler=request.text("scheduler"),
        progress=request.progress,
    )
    if not result.tournaments:
        refuse_if_empty(hands)
    request.warnings += [*needs_warnings(result), *result.warnings, *skip_warnings(result.skipped)]
    return result


def _review(request: Request) -> Answer:
    result = make_review(request)
    lists = (
        "not_reviewed",
        "all_ins",
        "all_ins_not_valued",
        "by_stage",
        "by_mistake",
        "tournaments",
        "skipped",
    )
    return Answer(
        lambda: {
            "decisions": map(_json, result.decisions),
            **{name: map(asdict, getattr(result, name)) for name in lists},
            "assumptions": result.assumptions,
        },
        lambda: review_report(result, everything=request.everything),
    )


def _json(decision: Decision) -> dict[str, object]:
    own = {one.name: getattr(decision, one.name) for one in fields(decision) if one.compare}
    table = decision.table
    return own | {
        "seat": decision.seat + 1,
        "facing": [seat + 1 for seat in decision.facing],
        "hand": class_name(decision.cards),
        "spot": spot_words(decision),
        "stacks": table.stacks,
        "players_left": table.players_left,
    }


REVIEW = Command(
    "Find the push/fold decisions that lost the most money.",
    "examples/sit-and-go",
    (
        HISTORIES,
        Option(
            "prizes",
            "[ID=]LIST|FILE",
            "For all tournaments, or one by its id. Default: a summary's.",
            "sources",
        ),
        Option("pool", "[ID=]AMOUNT", "The prize pool, for percentages.", "many"),
        Option("single_table", "", "Each table is its whole field, as in sit-and-gos.", "flag"),
        Option("chips_in_play", "[ID=]N", "A table with all of these is the final table.", "many"),
        Option("players_left", "[ID=]N", "With --chips-in-play: make up the other tables.", "many"),
        Option("field", "[ID=]LIST|FILE", "Or the stacks at the other tables.", "sources"),
        Option("hero", "NAME", "Whose decisions. Default: the player whose history it is."),
        Option("max_big_blinds", "N", "The deepest effective stack to review. Default: 15."),
        CURRENCY,
        LOCALE,
        Option("workers", "N", "How many processes solve. Default: one for each core."),
        Option("scheduler", "ADDRESS", "Solve on this Dask cluster, like tcp://host:8786."),
    ),
    _review,
)
