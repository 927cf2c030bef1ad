"""The deal's page and its sheet. Both show the one split that is agreed."""

from dataclasses import replace
from typing import Any

from icmkit.core.errors import InputError
from icmkit.core.option_names import spell
from icmkit.core.words import counted, ordinal
from icmkit.director.deals import Deal
from icmkit.director.saves import Save
from icmkit.pages.request import Asked, View
from icmkit.pages.site import part_html
from icmkit.render import terminal
from icmkit.render.answer import Answer
from icmkit.render.html import report_html
from icmkit.reports.deal_pictures import pictures_report
from icmkit.reports.deal_sheet import agreed_table, sheet_report
from icmkit.reports.deal_terms import account_tables, saved_tables


def _answer(asked: Asked, **changes: Any) -> Answer[Deal]:
    # The form keeps its choice of a split after what that needs is cleared.
    needs = {"negotiated": ["lock"], "adjusted": ["skill", "look_ahead"]}.get(
        asked.options.text("split") or ""
    )
    if needs and not any(map(asked.values.get, needs)):
        changes["split"] = None
    return asked.answer("deal", **changes)


def deal_view(asked: Asked) -> View:
    answer = _answer(asked)
    deal, is_open = answer.result, asked.options.flag("unfolded")
    sheet, warnings = answer.signed(asked.spelling)
    sections = [agreed_table(deal), *saved_tables(deal), *account_tables(deal)]
    agreed = asked.shown(answer, replace(sheet, title="The deal", sections=sections), warnings)
    compared = asked.shown(answer)["html"] if is_open else ""
    preview, offer = _preview(asked, deal) if asked.options.has("amount") else ("", None)
    pictures = report_html(pictures_report(deal), []) if is_open else ""
    unagreed = ["The save is not yet part of these amounts."] * bool(offer)
    return agreed | {
        "html": f"{agreed['html']}{_folded('Compare the splits', compared)}",
        "more": f"{preview}{_folded('Equity and finishing chances', pictures)}",
        "text": terminal.plain(sheet, width=60) + "".join(f"{one}\n" for one in warnings),
        "splits": list(deal.splits),
        "split": deal.split,
        "amounts": list(map(sheet.currency.show, deal.splits[deal.split])),
        "warned": " ".join([*unagreed, _warned(warnings)]).strip(),
        "offer": offer,
        "agreed": _agreed(deal),
        "busted": [deal.inputs.names[seat] for seat in (deal.inputs.stacks == 0).nonzero()[0]],
    }


def _agreed(deal: Deal) -> dict[str, object]:
    """The deal as an event of a night: those with chips, the most first."""
    stacks = deal.inputs.stacks
    seats = [seat for seat in (-stacks).argsort(kind="stable").tolist() if stacks[seat]]
    return {
        "kind": "deal",
        "players": [deal.inputs.names[seat] for seat in seats],
        "amounts": [f"{deal.splits[deal.split][seat]:f}" for seat in seats],
        "prizes": [f"{prize:f}" for prize in deal.ladder],
        "reserve": f"{deal.reserve:f}",
        "tip": f"{deal.tip:f}",
    }


def _preview(asked: Asked, deal: Deal) -> tuple[str, dict[str, str] | None]:
    """A save that is only typed, and the terms that would fix its ladder once it is agreed."""
    if deal.save:
        said = "Another is already agreed. Take that one back first."
        return part_html("save_offer", said=said, can_agree=False), None
    terms = {"from": asked.values.get("amount_from")}
    answer = asked.answer("save", **terms)
    save: Save = answer.result
    shown, said = asked.shown(answer)["html"], ""
    places = int((deal.inputs.stacks > 0).sum())
    if save.prizes == save.prizes_before:
        # It is nothing to those who are left, so it can only be for a bubble that has burst.
        try:
            burst = _answer(asked, save=asked.values["amount"], **terms).result
        except InputError as error:
            said = f"It cannot be agreed for the bubble: {spell(error.template, asked.spelling)}"
            return f"{part_html('save_offer', said=said, can_agree=False)}{shown}", None
        if not burst.save:
            return str(shown), None
        places = burst.save.places
        said = f"Agree it if it was paid to {ordinal(places)} place, which has gone."
        ladder = replace(sheet_report(burst), verdict="", sections=saved_tables(burst), notes=[])
        shown = report_html(ladder, [])
    offer = {
        "save_places": str(places),
        "save_unit": asked.options.text("unit") or f"{deal.unit:f}",
    }
    return f"{part_html('save_offer', said=said, can_agree=True)}{shown}", offer


def _folded(title: str, html: object) -> str:
    return part_html("folded", title=title, html=html)


def _warned(warnings: list[str]) -> str:
    """What stands under the amounts, where there is room for one."""
    more = f" And {counted(len(warnings) - 1, 'more warning')} below." * (len(warnings) > 1)
    return warnings[0] + more if warnings else ""


def sheet_view(asked: Asked) -> View:
    answer = _answer(asked)
    sheet, warnings = answer.signed(asked.spelling)
    if asked.options.has("amount") and not answer.result.save:
        warnings.append("A save was typed but not agreed, and is no part of these amounts.")
    return {"html": report_html(sheet, warnings, "sheet"), "totals": {}}
