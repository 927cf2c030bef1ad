"""A hand from a review, on a solver's page: its cards, its cell, and what was played."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from icmkit.core.errors import InputError, quoted
from icmkit.holdem.cards import class_name, parse_cards
from icmkit.pages.request import Asked, View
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
    sizes = [one.to for one in parse_line(step, "played") if one.to]
    return _PAST[play] + (f" to {round(sizes[0], 2):g} big blinds" if sizes else "")


@dataclass(frozen=True)
class Played:
    """`at` is the hero's decision: the seats faced, or the line. `step` is the play in a line."""

    id: str
    hero: str
    cards: str
    play: str
    at: str
    step: str


def played_in(asked: Asked) -> Played | None:
    given = asked.values.get("played")
    if not isinstance(given, Mapping) or "cards" not in given:
        return None
    played = Played(*(str(given.get(key, "")) for key in Played.__dataclass_fields__))
    if len(set(parse_cards(played.cards, field="played"))) != 2 or played.play not in _PAST:
        raise InputError(
            f"this link's hand is {quoted(f'{played.cards} {played.play}')}. "
            "Open it from the review again.",
            field="played",
        )
    return played


def with_hand(asked: Asked, report: Report, actor: str, at: str) -> tuple[Report, View]:
    """The report of the decision of `actor` at `at`, and the card that goes above it."""
    if (played := played_in(asked)) is None:
        return report, {}
    hand, figures = class_name(played.cards), ""
    if actor == played.hero:
        sections = [with_marked(s, hand) if isinstance(s, Grid) else s for s in report.sections]
        grid = next(one for one in sections if isinstance(one, Grid))
        figures = next(cell.detail for row in grid.cells for cell in row if cell.name == hand)
        report = replace(report, sections=sections)
    card = part_html(
        "played",
        played=played,
        words=played_words(played.play, played.step),
        hand=hand,
        figures=figures.rstrip("."),
        in_chips=asked.options.flag("chip_ev"),
        has_raises=bool(played.step),
        is_there=(actor, at) == (played.hero, played.at),
    )
    return report, {"played": card}
