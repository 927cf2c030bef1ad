"""The deal's page and its sheet. Both show the one split that is agreed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from icmkit.core.errors import InputError
from icmkit.core.option_names import spell
from icmkit.core.words import counted, listed, ordinal
from icmkit.director.deals import Deal
from icmkit.director.saves import Save
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.save_view import lacks_counts, preview_html, save_view
from icmkit.pages.site import part_html
from icmkit.render import terminal
from icmkit.render.answer import Answer
from icmkit.render.html import report_html
from icmkit.reports.deal_page import page_report
from icmkit.reports.deal_pictures import pictures_report
from icmkit.reports.deal_sheet import sheet_report
from icmkit.reports.deal_terms import saved_tables


def _answer(request: ViewRequest, **changes: Any) -> Answer[Deal]:
    # The form keeps a split chosen even after the lock or adjustment that it needs is cleared.
    # The default split then applies.
    needs = {"negotiated": ["lock"], "adjusted": ["skill", "look_ahead"]}.get(
        request.options.text("split") or ""
    )
    if needs and not any(map(request.values.get, needs)):
        changes["split"] = None
    recorded = request.values.get("recorded")
    if not isinstance(recorded, Mapping):
        return request.answer("deal", **changes)
    # Once a night has recorded its deal, no other amounts may be shown or printed for it.
    with suppress(InputError, ArithmeticError):
        answer = request.answer("deal", **changes)
        deal = answer.result
        paid = dict(zip(deal.inputs.names, deal.splits[deal.split], strict=True))
        if all(paid.get(name) == Decimal(str(amount)) for name, amount in recorded.items()):
            return answer
    amounts = listed([f"{name} {amount}" for name, amount in recorded.items()], most=10)
    raise InputError(
        f"this night's deal is already recorded: {amounts}. The clock has the final list. To deal "
        "again, undo it there."
    )


def deal_view(request: ViewRequest) -> View:
    if lacks_counts(request):
        return save_view(request)
    answer = _answer(request)
    deal, is_open = answer.result, request.options.flag("unfolded")
    sheet, warnings = answer.signed(request.spelling)
    agreed = request.view_of(answer, page_report(deal).spelled(request.spelling), warnings)
    preview, offer = _preview(request, deal) if request.options.has("amount") else ("", None)
    pictures = report_html(pictures_report(deal), []) if is_open else ""
    unagreed = ["The save is not yet part of these amounts."] if offer else []
    return agreed | {
        "html": f"{agreed['html']}{_folded('Equity and finishing chances', pictures)}",
        "more": preview,
        "text": terminal.plain(sheet, width=60) + "".join(f"{line}\n" for line in warnings),
        "splits": list(deal.splits),
        "split": deal.split,
        "amounts": list(map(sheet.currency.show, deal.total)),
        "warned": " ".join([*unagreed, _first_warning(warnings)]).strip(),
        "offer": offer,
        "agreed": _agreed(deal),
        "busted": [deal.inputs.names[seat] for seat in (deal.inputs.stacks == 0).nonzero()[0]],
    }


def _agreed(deal: Deal) -> dict[str, object]:
    """The deal as a step for the Clock page. It lists the players with chips, largest first."""
    stacks = deal.inputs.stacks
    seats = [seat for seat in (-stacks).argsort(kind="stable").tolist() if stacks[seat]]
    return {
        "kind": "deal",
        "players": [deal.inputs.names[seat] for seat in seats],
        "amounts": [f"{deal.splits[deal.split][seat]:f}" for seat in seats],
        "prizes": [f"{prize:f}" for prize in deal.ladder],
        "reserve": f"{deal.reserve:f}",
        "tip": f"{deal.tip:f}",
        "stacks": [f"{stacks[seat]:f}" for seat in seats],
    }


def _preview(request: ViewRequest, deal: Deal) -> tuple[str, dict[str, str] | None]:
    """The HTML for a save that is typed but not yet agreed, and the terms to agree it on, if any.

    The form stores those terms, so that the saved prizes stay the same as players bust.
    """
    if deal.save:
        said = "Another is already agreed. Take that one back first."
        return part_html("save_offer", said=said, can_agree=False), None
    terms = {"from": request.values.get("amount_from")}
    answer = request.answer("save", **terms)
    save: Save = answer.result
    shown, said = preview_html(request, answer), ""
    places = int((deal.inputs.stacks > 0).sum())
    if save.prizes == save.prizes_before:
        # Everyone left gets this much already, so the save must be for a player who has busted.
        try:
            burst = _answer(request, save=request.values["amount"], **terms).result
        except InputError as error:
            said = f"It cannot be agreed for the bubble: {spell(error.template, request.spelling)}"
            return f"{part_html('save_offer', said=said, can_agree=False)}{shown}", None
        if not burst.save:
            return str(shown), None
        places = burst.save.places
        said = f"Agree it if it was paid to {ordinal(places)} place, which has gone."
        ladder = replace(sheet_report(burst), verdict="", sections=saved_tables(burst), notes=[])
        shown = report_html(ladder, [])
    offer = {
        "save_places": str(places),
        "save_unit": request.options.text("unit") or f"{deal.unit:f}",
    }
    return f"{part_html('save_offer', said=said, can_agree=True)}{shown}", offer


def _folded(title: str, html: object) -> str:
    return part_html("folded", title=title, html=html)


def _first_warning(warnings: list[str]) -> str:
    """The first warning and a count of the rest, since only one fits under the amounts."""
    if len(warnings) > 1:
        return f"{warnings[0]} And {counted(len(warnings) - 1, 'more warning')} below."
    return warnings[0] if warnings else ""


def sheet_view(request: ViewRequest) -> View:
    answer = _answer(request)
    sheet, warnings = answer.signed(request.spelling)
    if request.options.has("amount") and not answer.result.save:
        warnings.append("A save was typed but not agreed, and is no part of these amounts.")
    return {"html": report_html(sheet, warnings, "sheet"), "totals": {}}
