"""What the Clock page shows of a night. The page's script keeps the time itself."""

import json
from decimal import Decimal

from icmkit.core.errors import InputError
from icmkit.director.nights.director_screen import director_screen
from icmkit.director.nights.events import step_of
from icmkit.director.nights.night import Night
from icmkit.director.nights.record import record_of
from icmkit.director.nights.steps import take_step
from icmkit.pages.links import as_typed
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.render.answer import Answer

_PRIZES_SHOWN = 9


def night_view(request: ViewRequest) -> View:
    """The night in `text`, after `step` if there is one. `whole` also asks for its saved form."""
    changes = {"text": _after_step(request)} if "step" in request.values else {}
    answer = request.answer("night", **changes)
    night: Night = answer.result
    view, ladder = director_screen(night), night.inputs.ladder
    board = {
        "Players left": view["players"],
        "Average stack": view["average_stack"] or "–",
        "Chips in play": view["chips_in_play"],
        "Pool": view["pool"],
    }
    prizes = [(prize["place"], prize["amount"]) for prize in view["prizes"]]
    if view["result"] and view["result"]["is_deal"]:
        whole = ", with bounties" if night.bounty_pool else ""
        prizes = [(row["name"] + whole, row["total"]) for row in view["result"]["amounts"]]
    is_whole = changes or request.values.get("whole")
    return request.view_of(answer) | {
        "view": view,
        "night": night.inputs.state.record.as_json() if is_whole else None,
        "board": part_html("board", facts=board, prizes=prizes, most=_PRIZES_SHOWN),
        "structure": _structure_html(request, night),
        "account": request.view_of(Answer(ladder))["html"] if ladder else "",
        "standing": _standing(night),
    }


def _after_step(request: ViewRequest) -> str:
    saved = record_of(str(request.values.get("text")), "night").as_json()
    step, now = request.values["step"], request.values.get("now")
    if not isinstance(step, dict) or not isinstance(now, int):
        raise InputError("a step is an object, and comes with the time.", field="step")
    saved["events"] += take_step(saved, step, now)
    return json.dumps(saved)


def _structure_html(request: ViewRequest, night: Night) -> object:
    try:
        return request.view_of(Answer(night.inputs.state.structure))["html"]
    except InputError:
        return ""  # The director's view has a notice that says what is missing.


def _standing(night: Night) -> dict[str, object]:
    """The night as a table, for the other pages of its game."""
    players = night.inputs.state.field
    deal = players.deal
    # After a deal that ends the night, its players stay, so that its sheet can still be printed.
    is_chopped = deal is not None and not deal.reserve
    unit, chips = night.inputs.settings.unit, night.chips_in_play
    saves = [event for event in night.inputs.state.history.events if event["kind"] == "save"]
    ids = list(deal.amounts if deal and is_chopped else players.left)
    ledger, settings = night.inputs.state.ledger, night.inputs.settings
    heads = [ledger.heads.get(player, Decimal(0)) for player in ids]
    has_heads, has_envelopes = any(heads) and not deal, ledger.envelopes and not deal
    return {
        "ids": ids,
        "names": list(map(players.name, ids)),
        "heads": [f"{head:f}" for head in heads] if has_heads else None,
        "prizes": as_typed(night.prizes, grouped=True),
        "is_over": night.is_over,
        "about": {"title": night.title, "date": night.date},
        "is_dealt": deal is not None,
        "recorded": deal
        and {
            "amounts": {players.name(player): f"{paid:f}" for player, paid in deal.amounts.items()},
            "reserve": f"{deal.reserve:f}",
        },
        "save": step_of(saves[-1]) if saves else None,
        "fields": {
            "currency": night.currency or "",
            "progressive": "50%" if has_heads and settings.bounty_kind == "progressive" else "",
            "mystery": f"{ledger.envelopes:f}" if has_envelopes else "",
            "mystery_from": str(settings.mystery_from or "") if has_envelopes else "",
            "deal.chips_in_play": as_typed([chips], grouped=True)[0] if chips else "",
            "deal.unit": as_typed([unit])[0] if unit else "",
        },
    }
