"""The pages, and their HTML."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from icmkit.core import limits
from icmkit.core.seats import position_names
from icmkit.director.ladders import CURVES
from icmkit.director.splits import SPLITS
from icmkit.holdem.cards import CLASS_NAMES
from icmkit.render.html import templates

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
ELSEWHERE = "Run icmkit serve on a computer, and use its page."
TOO_HEAVY = f"is too heavy for a browser. {ELSEWHERE}"


@dataclass(frozen=True)
class Build:
    """One build of the static site. Its paths are from the site's root."""

    id: str
    static: str
    parts: Mapping[str, tuple[str, int]]  # of the engine: each one's path and size


class Page(NamedTuple):
    path: str
    title: str
    tab: str = ""
    scripts: tuple[str, ...] = ("tool",)


PAGES = {
    "deal": Page("/", "Final-table deal", "Deal", ("deal", "night-deal", "tool")),
    "clock": Page("/clock", "Clock", "Clock", ("night",)),
    "call": Page("/call", "Call or fold", "Call or fold", ("call", "tool")),
    "pushfold": Page("/pushfold", "Push or fold", "Push/fold", ("pushfold", "tool")),
    "charts": Page("/charts", "Push/fold charts", "", ("charts", "tool")),
    "preflop": Page("/preflop", "Before the flop", "Preflop", ("preflop", "tool")),
    "bubble": Page("/bubble", "Bubble factors", "Bubble"),
    "odds": Page("/odds", "Hand odds", "Odds"),
    "payouts": Page("/payouts", "Design the payouts", "Payouts", ("payouts", "tool")),
    "review": Page("/review", "Review your hands", "Review", ("review", "tool")),
    "results": Page("/results", "Where you finish", "Results", ("dropping", "tool")),
    "league": Page("/league", "League standings", "", ("dropping", "tool")),
    "about": Page("/about", "What is ICM?", "About", ("page",)),
    "sheet": Page("/sheet", "Deal sheet"),
}


_TEMPLATES = templates(
    "icmkit.pages",
    pages=PAGES,
    policy=POLICY,
    too_heavy=TOO_HEAVY,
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


def folder_of(name: str) -> str:
    """Where the static site has a page, as index.html: every host finds /call in call/."""
    return f"{PAGES[name].path}/".lstrip("/")


def page_html(name: str, build: Build | None = None) -> str:
    """For the server, or for a build, whose paths are relative so that it runs in any folder."""
    root = "/" if build is None else "../" if folder_of(name) else "./"
    return _TEMPLATES.get_template(f"{name}.html").render(
        name=name,
        page=PAGES[name],
        build=build,
        root=root,
        static=root + (build.static if build else "static"),
        href=lambda other: root + folder_of(other) if build else PAGES[other].path,
    )


def part_html(name: str, **values: object) -> str:
    """A part of a page that a view sends."""
    return _TEMPLATES.get_template(f"parts/{name}.html").render(values)
