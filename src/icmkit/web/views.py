"""What the pages ask for: the commands' reports as HTML, and help with filling in the forms."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import numpy as np

from icmkit.arrays import Floats
from icmkit.commands import load
from icmkit.commands.deals import make_deal
from icmkit.commands.model import Request
from icmkit.commands.pushfold import solve
from icmkit.commands.review import make_review
from icmkit.commands.seating import seat_of
from icmkit.commands.standings import read_chips, read_prizes, with_prizes
from icmkit.errors import InputError, quoted
from icmkit.history.findings import Decision
from icmkit.holdem.ranges import Range
from icmkit.icm.model import finish_probabilities
from icmkit.icm.valuation import valuation
from icmkit.inputs.cells import unambiguous
from icmkit.limits import Budget
from icmkit.money import as_currency, known_code, show_percent, to_decimal
from icmkit.prizes.deals import SPLITS, Deal
from icmkit.prizes.saves import save
from icmkit.reports import terminal
from icmkit.reports.deals import deal_report, save_report, sheet_report
from icmkit.reports.equity import equity_columns, finish_chart, share_chart
from icmkit.reports.model import Report
from icmkit.reports.pushfold import facing_words, pushfold_report
from icmkit.reports.review import review_report
from icmkit.reports.standings import Standings
from icmkit.web.render import report_html

View = Mapping[str, object]
_ROUNDING = "Each figure here is rounded on its own. The deal rounds so that the amounts add up."
_PLACES_PICTURED = 10
_ALWAYS_IN_VIEW = ("Players", "Total chips", "Pool")


def _totals_of(report: Report) -> dict[str, str]:
    return {label: value for label, value in report.facts if label in _ALWAYS_IN_VIEW}


def totals(options: Mapping[str, object], budget: Budget) -> dict[str, str]:
    """Whichever of the totals can still be read from a form with an error in it."""
    found: dict[str, str] = {}
    with suppress(InputError, KeyError):
        found |= read_chips(Request(options, budget=budget))[0].facts()
    with suppress(InputError):
        request = Request(options, budget=budget)
        prizes, _ = read_prizes(request, [], 0)
        if prizes is not None:
            players = options.get("stacks")
            paid = prizes[: len(players)] if isinstance(players, list) else prizes
            found["Pool"] = as_currency(request.currency).show(float(paid.sum()))
    return found


def _command(name: str, request: Request) -> View:
    report = load(name).answer(request).report()
    return {"html": report_html(report, request.warnings), "totals": _totals_of(report)}


def _agreed(request: Request) -> tuple[Standings, Deal, Report]:
    load("deal").check(request)
    standings, deal = make_deal(request)
    split = request.text("split") or "icm"
    if split not in deal.splits:
        raise InputError(
            f"there is no {quoted(split)} split. Lock an amount, or pick another.", field="split"
        )
    return standings, deal, sheet_report(standings, deal, split)


def _deal(request: Request) -> View:
    standings, deal, sheet = _agreed(request)
    report, result = deal_report(standings, deal), valuation(standings.stacks, standings.ladder)
    chances = finish_probabilities(standings.stacks, places=_PLACES_PICTURED)
    pictures = [
        standings.table("Equity", equity_columns(result)),
        share_chart(standings, result),
        finish_chart(standings, chances),
    ]
    more = report_html(replace(report, verdict="", sections=pictures, notes=[_ROUNDING]), [])
    if (amount := request.amount("amount", money=True)) is not None:
        saved = save(
            standings.stacks,
            prizes=standings.ladder,
            amount=amount,
            unit=deal.unit,
            currency=request.currency,
        )
        more = report_html(save_report(standings, saved), saved.warnings) + more
    return {
        "html": report_html(report, request.warnings),
        "more": more,
        "totals": _totals_of(report),
        "text": terminal.plain(sheet, width=60)
        + "".join(f"{one}\n" for one in _concerning(sheet, request)),
        "splits": list(deal.splits),
    }


def _concerning(sheet: Report, request: Request) -> list[str]:
    """The warnings, less those about splits that were not picked."""
    others = tuple(f"{title} pays " for title in SPLITS.values() if title not in sheet.verdict)
    return [warning for warning in request.warnings if not warning.startswith(others)]


def _sheet(request: Request) -> View:
    *_, sheet = _agreed(request)
    return {"html": report_html(sheet, _concerning(sheet, request), "sheet"), "totals": {}}


def _payouts(request: Request) -> View:
    answer = load("payouts").answer(request)
    report = answer.report()
    return {
        "html": report_html(report, request.warnings),
        "totals": _totals_of(report),
        "prizes": _as_typed(np.array(report.data.columns[1].values, dtype=float)),
        "currency": request.currency,
    }


def _pushfold(request: Request) -> View:
    load("pushfold").check(request)
    seating, result = solve(request)
    names = seating.standings.names
    seat = seat_of(request.text("seat") or "1", names, "seat")
    nodes = {
        ",".join(str(one + 1) for one in node.facing): node
        for node in result.nodes
        if node.seat == seat
    }
    if not nodes:
        raise InputError(f"{names[seat]} has no decision. Pick another seat.", field="seat")
    # What the last seat faced may be no decision for this one.
    chosen = next((key for key in nodes if key == request.text("facing")), next(iter(nodes)))
    report = pushfold_report(seating, result, [nodes[chosen]], request.flag("chip_ev"))
    return {
        "html": report_html(report, request.warnings),
        "totals": _totals_of(report),
        "decisions": [(key, facing_words(node, names)) for key, node in nodes.items()],
        "chosen": chosen,
        "range": str(nodes[chosen].range),
    }


def _review(request: Request) -> View:
    load("review").check(request)
    report = review_report(make_review(request), link=_in_the_solver)
    return {"html": report_html(report, request.warnings)}


def _in_the_solver(decision: Decision) -> str:
    """A link of the form that the pages keep their table in."""
    table = decision.table

    def typed(*numbers: float) -> list[str]:
        return _as_typed(np.array(numbers, dtype=float))

    fields: dict[str, object] = {
        "v": 1,
        "name": table.names,
        "stack": typed(*table.stacks),
        "prize": typed(*decision.prizes[: table.players_left]),
        "currency": known_code(decision.currency) or "",
        "pushfold.blinds": "/".join(typed(*table.blinds)),
        "pushfold.ante": typed(table.ante),
        "pushfold.bb_ante": typed(table.bb_ante),
        "pushfold.seat": decision.seat + 1,
        "pushfold.facing": ",".join(str(seat + 1) for seat in decision.facing),
    }
    if table.is_made_up:
        fields |= {
            "players_left": table.players_left,
            "chips_in_play": f"{table.chips_in_play:.12g}",
        }
    elif len(table.field):
        fields["field"] = " ".join(typed(*table.field))
    if table.bounty_pool:
        fields["bounties"] = " ".join(typed(*table.bounties))
        fields["progressive"] = "50%" if table.progressive else ""
        fields["bounty_pool"] = typed(table.bounty_pool) if len(table.field) else ""
    return f"/pushfold#{urlencode(fields, doseq=True)}"


def _read(request: Request) -> View:
    """Pasted text or a file, as rows for the form."""
    rows: dict[str, object] = {}
    if request.has("stacks"):
        standings = with_prizes(request, *read_chips(request), False)
        rows = {"names": standings.given_names, "stacks": _as_typed(standings.stacks)}
        prizes = standings.prizes
    else:
        prizes, _ = read_prizes(request, [], 0)
    if prizes is not None:
        rows["prizes"] = _as_typed(prizes)
    return {**rows, "currency": request.currency, "warnings": request.warnings}


def _as_typed(numbers: Floats) -> list[str]:
    texts = (f"{to_decimal(number):f}" for number in numbers.tolist())
    return [unambiguous(text) for text in texts]


def _range(request: Request) -> View:
    hands = Range(request.text("range") or "none")
    return {
        "range": str(hands),
        "frequency": hands.frequency,
        "share": f"{show_percent(hands.share)} of hands",
    }


VIEWS: dict[str, Callable[[Request], View]] = {
    "deal": _deal,
    "sheet": _sheet,
    "payouts": _payouts,
    "pushfold": _pushfold,
    "review": _review,
    "read": _read,
    "range": _range,
    **{name: partial(_command, name) for name in ("call", "bubble", "odds", "results")},
}
