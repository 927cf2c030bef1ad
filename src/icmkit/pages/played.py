"""A hand from a review, on a solver's page: its cards, its cell, and what was played."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from icmkit.core.errors import InputError, quoted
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
    the preflop page. `step` is the hero's play as a line writes it, such as "R2.5".
    """

    id: str
    hero: str
    cards: str
    play: str
    at: str
    step: str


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
    card = part_html(
        "played",
        played=played,
        words=played_words(played.play, played.step),
        hand=hand,
        figures=figures.rstrip("."),
        in_chips=request.options.flag("chip_ev"),
        has_raises=bool(played.step),
        is_there=(actor, at) == (played.hero, played.at),
    )
    return report, {"played": card}
