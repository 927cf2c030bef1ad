"""A save on the deal's page, which can be tried and agreed before anyone has counted chips."""

from dataclasses import replace

from icmkit.core.money import as_currency
from icmkit.core.words import counted
from icmkit.director.saves import Save
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.render.answer import Answer
from icmkit.render.html import report_html


def lacks_counts(request: ViewRequest) -> bool:
    """Whether there is a save to show, but no chip count for a deal."""
    stacks = request.values.get("stacks")
    is_blank = isinstance(stacks, list) and not any(str(stack).strip() for stack in stacks)
    return is_blank and (request.options.has("amount") or request.options.has("save"))


def save_view(request: ViewRequest) -> View:
    """The reply to a deal that has only its prizes. `wanting` says what the deal still needs."""
    values, is_agreed = request.values, request.options.has("save")
    rows = values["stacks"]
    named = len(rows) if isinstance(rows, list) else 0
    terms = {"from": values.get("amount_from"), "players_left": named or None}
    if is_agreed:
        terms = {
            "amount": values["save"],
            "players_left": values.get("save_places"),
            "unit": values.get("save_unit") or values.get("unit"),
        }
    answer: Answer[Save] = request.answer("save", stacks=None, names=None, **terms)
    save, offer, shown = answer.result, None, preview_html(request, answer)
    if not is_agreed and save.prizes != save.prizes_before:
        unit = request.options.text("unit") or f"{as_currency(save.inputs.currency).smallest:f}"
        offer = {"save_places": str(save.players_left), "save_unit": unit}
        said = f"It is for {counted(save.players_left, 'player')}."
        shown = part_html("save_offer", said=said, can_agree=True) + shown
    return request.view_of(answer) | {
        "wanting": "Add the players and their chips.",
        "html": "",
        "more": shown,
        "offer": offer,
        "splits": ["icm", "chip", "floor_chip", "equal"],
        "split": request.options.text("split") or "icm",
    }


def preview_html(request: ViewRequest, answer: Answer[Save]) -> str:
    """The save's report, cut down to fit under its field."""
    report = replace(request.report(answer), facts=[], notes=[])
    return report_html(report, answer.warnings(request.spelling, report))
