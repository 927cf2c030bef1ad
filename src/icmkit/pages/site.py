"""The pages, and their HTML."""

from typing import NamedTuple

from icmkit import limits
from icmkit.holdem.cards import CLASS_NAMES
from icmkit.prizes.deals import SPLITS
from icmkit.prizes.ladders import CURVES
from icmkit.render.html import templates
from icmkit.seats import position_names


class Page(NamedTuple):
    path: str
    title: str
    tab: str = ""
    scripts: tuple[str, ...] = ("tool",)


PAGES = {
    "deal": Page("/", "Final-table deal", "Deal", ("deal", "tool")),
    "call": Page("/call", "Call or fold", "Call or fold", ("call", "tool")),
    "pushfold": Page("/pushfold", "Push or fold", "Push/fold", ("pushfold", "tool")),
    "preflop": Page("/preflop", "Before the flop", "Preflop", ("preflop", "tool")),
    "bubble": Page("/bubble", "Bubble factors", "Bubble"),
    "odds": Page("/odds", "Hand odds", "Odds"),
    "payouts": Page("/payouts", "Design the payouts", "Payouts"),
    "review": Page("/review", "Review your hands", "Review", ("review", "tool")),
    "results": Page("/results", "Where you finish", "Results", ("dropping", "tool")),
    "about": Page("/about", "What is ICM?", "About", ("page",)),
    "sheet": Page("/sheet", "Deal sheet"),
}


_TEMPLATES = templates(
    "icmkit.pages",
    pages=PAGES,
    splits=SPLITS,
    curves=CURVES,
    hands=CLASS_NAMES,
    # By the number of seats: with a small blind, and without.
    positions={
        seats: [position_names(seats, small_blind=has) for has in (True, False)]
        for seats in range(2, limits.SEATS + 1)
    },
    request_bytes=limits.REQUEST_BYTES,
)


def page_html(name: str) -> str:
    template = _TEMPLATES.get_template(f"{name}.html")
    return template.render(name=name, page=PAGES[name], href=lambda other: PAGES[other].path)


def part_html(name: str, **values: object) -> str:
    """A part of a page that a view sends."""
    return _TEMPLATES.get_template(f"parts/{name}.html").render(values)
