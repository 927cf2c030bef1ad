"""What the Clock page shows of a night. The page's script keeps the time itself."""

from itertools import pairwise

from icmkit.core.money import as_currency, rounded, show_chips
from icmkit.core.structure import Level
from icmkit.core.words import ordinal
from icmkit.director.nights.night import Night
from icmkit.director.nights.record import Event
from icmkit.pages.links import as_typed
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.render.answer import Answer
from icmkit.reports.night import place_words

_EVENT_VERBS = {"entry": "enters", "rebuy": "rebuys", "add_on": "takes an add-on", "bust": "busts"}
_PRIZES_SHOWN = 9


def night_view(request: ViewRequest) -> View:
    answer = request.answer("night")
    night: Night = answer.result
    settings, ladder, show = (
        night.inputs.settings,
        night.inputs.ladder,
        as_currency(night.currency).show,
    )
    structure, left = settings.structure(is_in_play=bool(night.inputs.record.events)), night.left
    average = rounded(night.chips_in_play / len(left), 0) if left else None
    board = {
        "Players left": f"{len(left):,} of {len(night.players):,}",
        "Average stack": "–" if average is None else show_chips(average),
        "Chips in play": show_chips(night.chips_in_play),
        "Pool": show(night.prize_pool),
    }
    prizes = [(ordinal(place), show(prize)) for place, prize in enumerate(night.prizes, 1) if prize]
    events = night.inputs.record.events
    words = list(map(_words, events))
    return request.view_of(answer) | {
        "board": part_html("board", facts=board, prizes=prizes, most=_PRIZES_SHOWN),
        "players": part_html("entrants", night=night, place_words=place_words),
        "log": part_html("log", events=list(enumerate(words)), shares=_may_share(events)),
        "event_words": words,
        "structure": request.view_of(Answer(structure))["html"],
        "account": request.view_of(Answer(ladder))["html"] if ladder else "",
        "levels": _levels([*structure.levels, *structure.overtime]),
        "prizes": [str(prize) for prize in night.prizes],
        "can_deal": len(left) > 1 and bool(prizes) and not any(event.deal for event in events),
        "standing": _standing(night),
    }


def _words(event: Event) -> str:
    if not event.player:
        return f"A {event.kind} is agreed"
    words = f"{event.player} {_EVENT_VERBS[event.kind]}"
    return f"{words}, in the same hand" if event.together else words


def _may_share(events: tuple[Event, ...]) -> dict[int, bool]:
    """For each bust that follows another, whether the two share their places."""
    pairs = enumerate(pairwise(events), 1)
    return {at: event.together for at, (last, event) in pairs if last.kind == event.kind == "bust"}


def _levels(levels: list[Level]) -> list[dict[str, object]]:
    found, number = [], 0
    for level in levels:
        number += not level.is_break
        blinds = " / ".join(map(show_chips, (level.small_blind, level.big_blind)))
        found.append(
            {
                "name": "Break" if level.is_break else f"Level {number}",
                "blinds": "Break" if level.is_break else blinds,
                "more": f"Ante {show_chips(level.ante)}" if level.ante else level.note or "",
                "is_break": level.is_break,
                "ms": round(60_000 * level.minutes),
            }
        )
    return found


def _standing(night: Night) -> dict[str, object]:
    """The night as a table, for the other pages of its game."""
    deal = next((event.deal for event in night.inputs.record.events if event.deal), None)
    # After a deal that ends the night, its players stay, so that its sheet can still be printed.
    is_chopped = deal is not None and not deal.reserve
    unit, chips = night.inputs.settings.unit, night.chips_in_play
    return {
        "names": [name for name, _ in deal.amounts] if deal and is_chopped else night.left,
        "prizes": as_typed(night.prizes, grouped=True),
        "is_over": night.is_over,
        "fields": {
            "currency": night.currency or "",
            "deal.chips_in_play": as_typed([chips], grouped=True)[0] if chips else "",
            "deal.unit": as_typed([unit])[0] if unit else "",
        },
    }
