"""What the pages ask for: a command's answer as HTML, with what their scripts need beside it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from icmkit.commands import COMMANDS
from icmkit.commands.options import Context, Options
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.standings import prizes_for, read_counts
from icmkit.core.errors import InputError, LimitError, printable
from icmkit.core.ladder import Ladder
from icmkit.core.lines import Line
from icmkit.core.money import as_currency, show_percent
from icmkit.core.option_names import spell
from icmkit.core.standings import is_in_big_blinds, notices_in
from icmkit.holdem.ranges import Range
from icmkit.pages import dropped, review_view, study
from icmkit.pages.chart_view import chart_view
from icmkit.pages.deal_view import deal_view, sheet_view
from icmkit.pages.links import as_typed
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import PAGES
from icmkit.readers.entries import LINE_CODES
from icmkit.render.answer import Answer, messages
from icmkit.reports.lines import reading_of, worth_showing
from icmkit.reports.standings import standings_facts


def totals(values: Mapping[str, object], context: Context) -> dict[str, str]:
    """Whichever of the totals can still be read from a form with an error in it."""
    found: dict[str, str] = {}
    options, stacks = Options(values, context, ()), values.get("stacks")
    with suppress(InputError):
        found |= standings_facts(read_counts(options)) if stacks is not None else []
    with suppress(InputError):
        if prizes := typed_prizes(options):
            paid = prizes[: len(stacks)] if isinstance(stacks, list) else prizes
            found["Pool"] = as_currency(prizes.currency).show(sum(map(float, paid)))
    return found


def _command(name: str, request: ViewRequest) -> View:
    return request.view_of(request.answer(name))


def _payouts(request: ViewRequest) -> View:
    answer = request.answer("payouts")
    ladder = answer.result
    if not isinstance(ladder, Ladder):  # a chart
        return request.view_of(answer)
    return request.view_of(answer) | {"prizes": as_typed(ladder), "currency": ladder.currency}


def _saved(request: ViewRequest) -> View:
    """The prizes after an agreed save: as typed for the other pages, and exact for a night."""
    deal = request.answer("deal").result
    return {
        "prizes": as_typed(deal.ladder, grouped=True),
        "exact": [f"{prize:f}" for prize in deal.ladder],
        "currency": deal.inputs.currency,
    }


def _night(request: ViewRequest) -> View:
    from icmkit.pages.night_view import night_view  # Late, so that a deal starts sooner.

    return night_view(request)


def _late_entry(request: ViewRequest) -> View:
    from icmkit.pages.late_entry_view import late_entry_view  # Late, so a deal starts sooner.

    return late_entry_view(request)


def _read(request: ViewRequest) -> View:
    """Pasted text or a file, as rows for the form, with what was made of each line."""
    seen: list[Sequence[Line]] = []
    context = replace(request.context, show_input=lambda _, lines: seen.append(lines))
    try:
        rows = _rows(replace(request, context=context))
    except LimitError:
        raise
    except InputError as error:
        rows = {"message": spell(error.template, request.spelling)}
    lines = [
        {
            "number": line.number,
            "text": printable(line.text),
            "reading": printable(reading_of(line)),
            "counted": line.role in ("player", "prize"),
            "doubtful": line.is_doubtful,
            "can_count": line.amount is not None,
            "is_prize": line.role == "prize",
        }
        for line in worth_showing(next(filter(None, seen), []))
    ]
    return rows | {"lines": lines}


def _rows(request: ViewRequest) -> View:
    options, rows = request.options, View()
    counts = read_counts(options) if options.has("stacks") else None
    prizes = typed_prizes(options) if counts is None else prizes_for(options, counts, 0, False)
    if counts is not None:
        unit = "bb" if is_in_big_blinds(counts) else ""
        stacks = [stack + unit for stack in as_typed(counts.stacks, grouped=True)]
        rows |= {"names": counts.given_names, "stacks": stacks}
    if prizes is not None:
        rows |= {"prizes": as_typed(prizes, grouped=True), "currency": prizes.currency}
    # A notice about one line is shown beside that line, and so is not repeated here.
    notices = [notice for notice in notices_in(counts, prizes) if notice.code not in LINE_CODES]
    return rows | {"warnings": messages(notices, request.spelling)}


def _range(request: ViewRequest) -> View:
    hands = Range(request.options.text("range") or "none")
    return {
        "range": str(hands),
        "frequency": hands.frequency,
        "share": f"{show_percent(hands.share)} of hands",
    }


VIEWS: dict[str, Callable[[ViewRequest], View]] = {
    # A page that is named after a command shows that command's report, unless it is listed below.
    **{name: partial(_command, name) for name in PAGES if name in COMMANDS},
    "deal": deal_view,
    "call": study.call_view,
    "bubble": study.bubble_view,
    "odds": study.odds_view,
    "sheet": sheet_view,
    "saved": _saved,
    "payouts": _payouts,
    "pushfold": study.pushfold_view,
    "charts": chart_view,
    "preflop": study.preflop_view,
    "review": review_view.view,
    "results": dropped.results_view,
    "night": _night,
    "late_entry": _late_entry,
    "read": _read,
    "range": _range,
}
# Downloads from forms that hold more than their command's options.
DOWNLOADS: dict[str, Callable[[ViewRequest], Answer[Any]]] = {
    "call": study.call_answer,
    "pushfold": lambda request: request.answer("pushfold"),
    "preflop": lambda request: study.preflop_answer(request, request.options.text("line") or ""),
    "review": review_view.answer,
    "results": dropped.results_answer,
}
