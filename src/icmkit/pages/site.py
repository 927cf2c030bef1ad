"""The pages, and their HTML."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from icmkit.commands import COMMANDS, load
from icmkit.commands.command import Command
from icmkit.core import limits
from icmkit.core.option_names import Spelling
from icmkit.core.seats import position_names
from icmkit.director.ladders import CURVES
from icmkit.director.splits import SPLITS
from icmkit.holdem.cards import CLASS_NAMES
from icmkit.pages.labels import Labels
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
    tab: str = ""  # its name among the views of its place
    scripts: tuple[str, ...] = ("tool",)


PAGES = {
    "deal": Page("/", "Final-table deal", "Deal", ("deal", "night-deal", "tool")),
    "clock": Page("/clock", "Clock", "Clock", ("shared-night", "night", "night-late-entry")),
    "call": Page("/call", "Call or fold", "Call", ("call", "deck", "study", "tool")),
    "pushfold": Page("/pushfold", "Push or fold", "Push/fold", ("pushfold", "study", "tool")),
    "charts": Page("/charts", "Push/fold charts", "Charts", ("charts", "tool")),
    "preflop": Page("/preflop", "Before the flop", "Raises", ("preflop", "study", "tool")),
    "bubble": Page("/bubble", "Bubble factors", "Bubble"),
    "odds": Page("/odds", "Hand odds", "Odds", ("deck", "tool")),
    "payouts": Page("/payouts", "Design the payouts", "Prizes", ("payouts", "tool")),
    "review": Page("/review", "Review your hands", "Hands", ("review", "tool")),
    "results": Page("/results", "Where you finish", "Results", ("dropping", "tool")),
    "entry": Page("/entry", "Late entry and add-ons", "Entry"),
    "variance": Page("/variance", "Variance and backing", "Variance", ("variance", "tool")),
    "league": Page("/league", "League standings", "League", ("league", "tool")),
    "about": Page("/about", "What is ICM?", "About", ("page",)),
    "sheet": Page("/sheet", "Deal sheet"),
}

# The four places of the main bar, each with its views. A place opens on the first.
PLACES = {
    "Deal": ("deal",),
    "Game": ("clock", "payouts", "entry", "league"),
    "Study": ("call", "pushfold", "preflop", "bubble", "odds", "charts"),
    "Review": ("review", "results", "variance"),
}

# The pages that show a command of another name.
_COMMAND_NAMES = {"charts": "pushfold", "sheet": "deal"}
# The pages whose form has the options of two commands.
_FORM_COMMANDS = {
    "deal": ("deal", "save"),
    "sheet": ("deal", "save"),
    "clock": ("payouts", "blinds"),
}

_TEMPLATES = templates(
    "icmkit.pages",
    pages=PAGES,
    places=PLACES,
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


def command_of(name: str) -> Command | None:
    """The command behind a page, a view or a route, if it has one."""
    name = _COMMAND_NAMES.get(name, name)
    return load(name) if name in COMMANDS else None


def _labels_for(page: str) -> Labels:
    commands = filter(None, map(command_of, _FORM_COMMANDS.get(page, [page])))
    return Labels(option for command in commands for option in command.options)


def spelling_on(view: str) -> Spelling:
    """Names an option in a message by its label on the view's form, if the form has it."""

    def spelling(field: str, value: str | None) -> str | None:
        label = labels_on(view).get(field)
        if label is None:
            return None
        return f"“{label}”" if value is None else f"“{label}”: {value}"

    return spelling


@cache
def labels_on(view: str) -> Mapping[str, str]:
    """The label of each option that the view's form has, found by rendering its page."""
    # The view that reads a paste has its fields in the Players card, which many pages have.
    page, role = ("deal", "data-reading") if view == "read" else (view, "name")
    if page not in PAGES:
        return {}
    labels = _labels_for(page)
    _render(page, None, labels)
    shown = labels.shown[role]
    if view == "read":  # One field gives the column, of the stacks or of the prizes.
        shown["prize_column"] = shown["column"]
    return shown


def folder_of(name: str) -> str:
    """The folder that holds a page's index.html in the static site. Every host finds it there."""
    return f"{PAGES[name].path}/".lstrip("/")


def page_html(name: str, build: Build | None = None) -> str:
    """A page for the server, or for a `build`, whose relative paths let it run in any folder."""
    return _render(name, build, _labels_for(name))


def _render(name: str, build: Build | None, labels: Labels) -> str:
    root = "/" if build is None else "../" if folder_of(name) else "./"
    return _TEMPLATES.get_template(f"{name}.html").render(
        name=name,
        page=PAGES[name],
        build=build,
        label_of=labels.label_of,
        root=root,
        static=root + (build.static if build else "static"),
        href=lambda other: root + folder_of(other) if build else PAGES[other].path,
    )


def screen_html(name: str) -> str:
    """A screen that follows a shared night. Only a server has these, so they are not in `PAGES`."""
    return _TEMPLATES.get_template(f"{name}.html").render()


def part_html(name: str, **values: object) -> str:
    """A part of a page that a view sends."""
    return _TEMPLATES.get_template(f"parts/{name}.html").render(values)


def form_part_html(name: str, page: str, **values: object) -> str:
    """A part that adds fields to the form on `page`."""
    return part_html(name, label_of=_labels_for(page).label_of, **values)
