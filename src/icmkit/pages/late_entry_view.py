"""What a late entry to a night is worth just now, for the director who must close the entries."""

from typing import Any

from icmkit.core.ladder import ladder_of
from icmkit.core.money import as_currency, show_percent
from icmkit.director.nights.state import State
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.player.entries.entry import entry_value
from icmkit.render.answer import Answer


def late_entry_view(request: ViewRequest) -> View:
    """It is apart from the night's own view, so that no step waits for a field to be valued."""
    night = request.answer("night").result
    state: State = night.inputs.state
    settings, left, ledger = state.settings, len(state.field.left), state.ledger
    if state.field.agreement or left < 2 or not (settings.stack and night.prize_pool):
        return {"summary": "", "html": ""}
    request.context.budget.check(left + 1, field="players_left")
    if not (prizes := state.prizes_with_one_more_entry):
        return {"summary": "", "html": ""}
    is_mystery = settings.bounty_kind == "mystery" and ledger.envelopes
    # Add-ons raise the average stack too, but only a bust or a rebuy shows that chips have moved.
    have_moved = state.field.busts or state.field.bought["rebuy"]
    totals: dict[str, Any] = {"players_left": left, "chips_in_play": night.chips_in_play}
    worth = entry_value(
        **(totals if have_moved else {"stacks": [night.chips_in_play / left] * left}),
        chips=settings.stack,
        prizes=ladder_of(prizes, from_pool=True),
        cost=settings.buy_in,
        bounty=settings.bounty,
        # The night has worked the entry into those prizes already, so they must not grow again.
        overlay=settings.buy_in,
        currency=settings.currency,
        mystery=ledger.envelopes if is_mystery else None,
        mystery_from=settings.mystery_from if is_mystery else None,
        bounty_pool=None if is_mystery else ledger.in_play,
        progressive=True if settings.bounty_kind == "progressive" else None,
    )
    currency = as_currency(settings.currency)
    summary = f"A late entry is worth about {currency.show(worth.value)} now"
    if worth.roi is not None:
        summary += f": {show_percent(worth.roi, 0, signed=True)} on its cost"
    chart = request.report(Answer(worth)).chart
    return {"summary": summary, "html": part_html("late_entry", chart=chart, currency=currency)}
