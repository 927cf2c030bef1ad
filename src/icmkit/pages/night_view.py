"""What the Clock page shows of a night. The page's script keeps the time itself."""

from itertools import accumulate, pairwise

from icmkit.core.money import as_currency, rounded, show_chips
from icmkit.core.words import ordinal
from icmkit.director.nights.clock import Period, periods_of
from icmkit.director.nights.events import CLOCK_KINDS, Event
from icmkit.director.nights.night import Night
from icmkit.director.nights.public_screen import level_words
from icmkit.director.nights.wording import Wording
from icmkit.pages.links import as_typed
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.render.answer import Answer
from icmkit.reports.night import place_words

_PRIZES_SHOWN = 9


def night_view(request: ViewRequest) -> View:
    answer = request.answer("night")
    night: Night = answer.result
    settings, ladder, show = (
        night.inputs.settings,
        night.inputs.ladder,
        as_currency(night.currency).show,
    )
    state, unlisted = night.inputs.state, (*CLOCK_KINDS, "prizes")
    events = [event for event in state.record.events if event["kind"] not in unlisted]
    structure, left = settings.structure(is_in_play=bool(events)), night.left
    average = rounded(night.chips_in_play / len(left), 0) if left else None
    board = {
        "Players left": f"{len(left):,} of {len(night.players):,}",
        "Average stack": "–" if average is None else show_chips(average),
        "Chips in play": show_chips(night.chips_in_play),
        "Pool": show(night.prize_pool),
    }
    prizes = [(ordinal(place), show(prize)) for place, prize in enumerate(night.prizes, 1) if prize]
    words = list(map(Wording(state).event, events))
    return request.view_of(answer) | {
        "board": part_html("board", facts=board, prizes=prizes, most=_PRIZES_SHOWN),
        "players": part_html("entrants", night=night, place_words=place_words),
        "log": part_html("log", events=list(enumerate(words)), shares=_may_share(events)),
        "event_words": words,
        "structure": request.view_of(Answer(structure))["html"],
        "account": request.view_of(Answer(ladder))["html"] if ladder else "",
        "levels": _levels(periods_of(structure)),
        "prizes": [str(prize) for prize in night.prizes],
        "can_deal": len(left) > 1 and bool(prizes) and not state.field.deal,
        "standing": _standing(night),
    }


def _may_share(events: list[Event]) -> dict[int, bool]:
    """For each bust that follows another, whether the two share their places."""
    return {
        at: bool(event.get("with"))
        for at, (last, event) in enumerate(pairwise(events), 1)
        if last["kind"] == event["kind"] == "bust"
    }


def _levels(periods: list[Period]) -> list[dict[str, object]]:
    numbers = accumulate(int(not period.is_break) for period in periods)
    return list(map(level_words, periods, numbers))


def _standing(night: Night) -> dict[str, object]:
    """The night as a table, for the other pages of its game."""
    players = night.inputs.state.field
    deal = players.deal
    # After a deal that ends the night, its players stay, so that its sheet can still be printed.
    is_chopped = deal is not None and not deal.reserve
    unit, chips = night.inputs.settings.unit, night.chips_in_play
    return {
        "names": list(map(players.name, deal.amounts)) if deal and is_chopped else night.left,
        "prizes": as_typed(night.prizes, grouped=True),
        "is_over": night.is_over,
        "fields": {
            "currency": night.currency or "",
            "deal.chips_in_play": as_typed([chips], grouped=True)[0] if chips else "",
            "deal.unit": as_typed([unit])[0] if unit else "",
        },
    }
