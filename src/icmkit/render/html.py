"""Reports as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import jinja2

from icmkit.core.errors import printable
from icmkit.core.money import Currency
from icmkit.render.line_plot import lay_plot
from icmkit.reports.model import Column, DataTable, Grid, Report, is_missing

_PHONE_CHARACTERS = 44
_TEXT_CHARACTERS = 13  # longer text wraps, so three such columns fit across a phone


@dataclass(frozen=True)
class _Cell:
    column: Column
    text: str
    length: float = 0.0  # of its bar, in percent
    start: float = 0.0
    beneath: str = ""


@dataclass(frozen=True)
class _Row:
    label: str
    cells: list[_Cell]
    detail: str = ""
    link: str = ""
    marked: bool = False
    is_closing: bool = False


@dataclass(frozen=True)
class _TableLayout:
    """A table as text, with the sizes that choose its layout on a narrow screen."""

    label: str
    columns: Sequence[Column]
    rows: list[_Row | None]
    total: _Row | None
    hidden: int
    across: int  # figures on each line, on a phone
    wrapped: bool  # onto more than one line, so that each needs its label
    characters: int

    @property
    def is_payment(self) -> bool:
        """Whether it leads from each player's stack to one amount, which goes beside the name."""
        return self.columns[0].key == "stack" and self.columns[-1].is_main


def _lay(table: DataTable, currency: Currency) -> _TableLayout:
    labels, columns = table.columns[: table.labels], table.columns[table.labels :]
    currency = table.currency or currency
    # A player goes by name, or else by seat. Other rows go by their first label, over the rest.
    named, *details = labels[-1:] if labels[0].key == "seat" else labels

    def row(index: int) -> _Row:
        is_closing = index >= table.length - table.closing
        values = [column.values[index] for column in columns]
        lengths = [
            0.0
            if is_closing or is_missing(value) or not (column.bar or table.picture)
            else 100 * value / (column.bar or 1)
            for column, value in zip(columns, values, strict=True)
        ]
        texts = [
            column.show(value, currency) for column, value in zip(columns, values, strict=True)
        ]
        beneath = [
            under.show(under.values[index], currency)
            if (under := column.beneath) and not is_closing
            else ""
            for column in columns
        ]
        cells = map(_Cell, columns, texts, lengths, accumulate(lengths, initial=0.0), beneath)
        label = named.show(named.values[index], currency)
        label = f"Player {label}" if named.key == "seat" and not is_closing else label
        detail = " · ".join(
            column.show(column.values[index], currency)
            + (f" {_as_unit(column.title)}" if column.kind != "text" else "")
            for column in details
        )
        link = table.links[index] if table.links else ""
        return _Row(label, list(cells), detail, link, index == table.marked, is_closing)

    rows = [None if index is None else row(index) for index in table.shown_rows()]
    totals = [
        _Cell(column, "" if column.total is None else column.show(column.total, currency))
        for column in columns
    ]
    total = _Row(str(named.total or "Total"), totals) if any(cell.text for cell in totals) else None
    shown = [laid for laid in [*rows, total] if laid]
    widths = [
        min(
            max(*(len(laid.cells[at].text) for laid in shown), *map(len, column.title.split()), 1),
            _TEXT_CHARACTERS if column.kind == "text" else 99,
        )
        for at, column in enumerate(columns)
    ]
    characters = (
        sum(widths)
        + 2 * len(widths)
        + min(max(len(laid.label) for laid in shown), 12)
        + 20 * bool(details)
    )
    label = "Player" if named.key == "seat" else named.title
    figures = widths[columns[0].key == "stack" :] or widths
    lines = -(-len(figures) // max(_PHONE_CHARACTERS // (max(figures) + 1), 1))
    return _TableLayout(
        label,
        columns,
        rows,
        total,
        table.length - len(rows) + 1,
        -(-len(figures) // lines),
        lines > 1,
        characters,
    )


def _as_unit(title: str) -> str:
    """A column's title, as it reads after a figure: "4 left", but "12.5 BB"."""
    return title if title.isupper() else title.lower()


def templates(package: str, **names: Any) -> jinja2.Environment:
    """A package's templates, which may use `names` and a report's parts. They escape values."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([*map(jinja2.PackageLoader, (package, "icmkit.render"))]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["printable"] = printable
    environment.tests["grid"] = lambda section: isinstance(section, Grid)
    environment.globals.update(names, lay=_lay, lay_plot=lay_plot)
    return environment


_TEMPLATES = templates("icmkit.render")


def report_html(report: Report, warnings: Sequence[str], template: str = "report") -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(report=report, warnings=warnings)
