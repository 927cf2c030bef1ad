"""A hand from a review, on a solver's page: its cards, its cell, and what was played."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_number
from icmkit.holdem.cards import class_name, parse_cards
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.reports.grids import with_marked
from icmkit.reports.model import Grid, Report
from icmkit.solvers.raises.lines import parse_line

_PAST = {
    "fold": "folded",
    "push": "pushed",
    "call": "called",
    "raise": "raised",
    "limp": "limped",
    "check": "checked",
}


def played_words(play: str, step: str) -> str:
    """Such as "folded", or "raised to 2.5 big blinds"."""
    sizes = [move.to for move in parse_line(step, "played") if move.to]
    return _PAST[play] + (f" to {round(sizes[0], 2):g} big blinds" if sizes else "")


@dataclass(frozen=True)
class PlayedHand:
    """The hand that a link from the review carries.

    `at` says where the hero decided: the all-in seats on the push/fold page, or the line so far on
    the preflop page. `step` is the hero's play as a line writes it, such as "R2.5". `margin` is
    the review's, in money or in big blinds. `when` has the position and the time.
    """

    id: str
    when: str
    hero: str
    cards: str
    play: str
    at: str
    step: str
    verdict: str
    margin: str


def played_in(request: ViewRequest) -> PlayedHand | None:
    given = request.values.get("played")
    if not isinstance(given, Mapping) or "cards" not in given:
        return None
    played = PlayedHand(*(str(given.get(key, "")) for key in PlayedHand.__dataclass_fields__))
    if len(set(parse_cards(played.cards, field="played"))) != 2 or played.play not in _PAST:
        raise InputError(
            f"this link's hand is {quoted(f'{played.cards} {played.play}')}. "
            "Open it from the review again.",
            field="played",
        )
    return played


def with_hand(request: ViewRequest, report: Report, actor: str, at: str) -> tuple[Report, View]:
    """Mark a link's hand in the report, and make the card that describes the hand.

    The report shows the decision of `actor` at `at`, which need not be the one that was played.
    """
    if (played := played_in(request)) is None:
        return report, {}
    hand, figures = class_name(played.cards), ""
    if actor == played.hero:
        sections = [
            with_marked(section, hand) if isinstance(section, Grid) else section
            for section in report.sections
        ]
        grid = next(section for section in sections if isinstance(section, Grid))
        figures = next(cell.detail for row in grid.cells for cell in row if cell.name == hand)
        report = replace(report, sections=sections)
    is_there = (actor, at) == (played.hero, played.at)
    return report, _card(request, report, played, is_there, figures.rstrip("."))


def card_only(request: ViewRequest, report: Report) -> View:
    """The card for a link's hand, on a page that answers for that one hand and so has no grid."""
    played = played_in(request)
    return _card(request, report, played, True, "") if played else {}


def _card(
    request: ViewRequest, report: Report, played: PlayedHand, is_there: bool, figures: str
) -> View:
    in_chips = request.options.flag("chip_ev")
    card = part_html(
        "played",
        played=played,
        words=played_words(played.play, played.step),
        hand=class_name(played.cards),
        figures=figures,
        in_chips=in_chips,
        margin=_margin_words(played, report, in_chips),
        is_there=is_there,
    )
    return {"played": card}


def _margin_words(played: PlayedHand, report: Report, in_chips: bool) -> str:
    """Empty for a margin too small to show, and for an old link, which has none."""
    try:
        margin = float(played.margin)
    except ValueError:
        return ""
    least = 0.01 if in_chips else float(report.currency.smallest)
    if not least <= margin < math.inf:
        return ""
    return f"{show_number(margin, 2)} big blinds" if in_chips else report.currency.show(margin)
