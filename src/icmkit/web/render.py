"""Reports and pages as HTML. Templates escape every value."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import jinja2

from icmkit.errors import printable
from icmkit.holdem.cards import CLASS_NAMES
from icmkit.money import Currency
from icmkit.prizes.deals import SPLITS
from icmkit.prizes.ladders import CURVES
from icmkit.reports.model import Column, Grid, Report, Table, is_missing

_PHONE_CHARACTERS = 44


class Page(NamedTuple):
    path: str
    title: str
    tab: str = ""
    scripts: tuple[str, ...] = ("tool",)


PAGES = {
    "deal": Page("/", "Final-table deal", "Deal"),
    "call": Page("/call", "Call or fold", "Call or fold"),
    "pushfold": Page("/pushfold", "Push or fold", "Push/fold", ("pushfold", "tool")),
    "bubble": Page("/bubble", "Bubble factors", "Bubble"),
    "odds": Page("/odds", "Hand odds", "Odds"),
    "payouts": Page("/payouts", "Design the payouts", "Payouts"),
    "review": Page("/review", "Review your hands", "Review", ("dropping", "tool")),
    "results": Page("/results", "Where you finish", "Results", ("dropping", "tool")),
    "about": Page("/about", "What is ICM?", "About", ("page",)),
    "sheet": Page("/sheet", "Deal sheet"),
}


@dataclass(frozen=True)
class _Cell:
    column: Column
    text: str
    length: float = 0.0  # of its bar, in percent
    start: float = 0.0


@dataclass(frozen=True)
class _Row:
    label: str
    cells: list[_Cell]
    detail: str = ""
    link: str = ""
    marked: bool = False


@dataclass(frozen=True)
class _Laid:
    """A table as text, with the sizes that choose its layout on a narrow screen."""

    label: str
    columns: Sequence[Column]
    rows: list[_Row | None]
    total: _Row | None
    hidden: int
    across: int  # figures on each line, on a phone
    wrapped: bool  # onto more than one line, so that each needs its label
    characters: int


def _lay(table: Table, currency: Currency) -> _Laid:
    labels, columns = table.columns[: table.labels], table.columns[table.labels :]
    currency = table.currency or currency
    # A player goes by name, or else by seat. Other rows go by their first label, over the rest.
    named, *details = labels[-1:] if labels[0].key == "seat" else labels

    def row(index: int) -> _Row:
        values = [column.values[index] for column in columns]
        lengths = [
            0.0
            if is_missing(value) or not (column.bar or table.picture)
            else 100 * value / (column.bar or 1)
            for column, value in zip(columns, values, strict=True)
        ]
        texts = [
            column.show(value, currency) for column, value in zip(columns, values, strict=True)
        ]
        cells = map(_Cell, columns, texts, lengths, accumulate(lengths, initial=0.0))
        label = named.show(named.values[index], currency)
        label = f"Player {label}" if named.key == "seat" else label
        detail = " · ".join(
            one.show(one.values[index], currency) + f" {one.title.lower()}" * (one.kind != "text")
            for one in details
        )
        link = table.links[index] if table.links else ""
        return _Row(label, list(cells), detail, link, index == table.marked)

    rows = [None if index is None else row(index) for index in table.shown_rows()]
    totals = [
        _Cell(one, "" if one.total is None else one.show(one.total, currency)) for one in columns
    ]
    total = _Row("Total", totals) if any(cell.text for cell in totals) else None
    shown = [one for one in [*rows, total] if one]
    widths = [
        min(
            max(*(len(one.cells[at].text) for one in shown), *map(len, column.title.split()), 1),
            14 if column.kind == "text" else 99,
        )
        for at, column in enumerate(columns)
    ]
    characters = (
        sum(widths)
        + 2 * len(widths)
        + min(max(len(one.label) for one in shown), 12)
        + 20 * bool(details)
    )
    label = "Player" if named.key == "seat" else named.title
    figures = widths[columns[0].key == "stack" :] or widths
    lines = -(-len(figures) // max(_PHONE_CHARACTERS // (max(figures) + 1), 1))
    return _Laid(
        label,
        columns,
        rows,
        total,
        table.length - len(rows) + 1,
        -(-len(figures) // lines),
        lines > 1,
        characters,
    )


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("icmkit.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["printable"] = printable
_TEMPLATES.tests["grid"] = lambda section: isinstance(section, Grid)
_TEMPLATES.globals.update(lay=_lay, pages=PAGES, splits=SPLITS, curves=CURVES, hands=CLASS_NAMES)


def page_html(name: str) -> str:
    return _TEMPLATES.get_template(f"{name}.html").render(name=name, page=PAGES[name])


def report_html(
    report: Report, warnings: Sequence[str], template: str = "report", **more: Any
) -> str:
    return _TEMPLATES.get_template(f"results/{template}.html").render(
        report=report, warnings=warnings, **more
    )
