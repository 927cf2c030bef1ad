"""What a report holds. Renderers know these types, never the features, and do no arithmetic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.errors import printable
from icmkit.core.money import Currency, show_chance, show_chips, show_number, show_percent
from icmkit.core.option_names import Spelling, spell

Kind: TypeAlias = Literal["text", "count", "chips", "money", "percent", "number"]
Tone: TypeAlias = Literal["fold", "call", "raise", "big", "all_in"]
Values: TypeAlias = Sequence[Any] | np.ndarray[Any, Any]

# A longer table shows only its top and bottom, unless all of it is asked for.
MOST_ROWS, TOP_ROWS, BOTTOM_ROWS = 64, 15, 5


@dataclass(frozen=True)
class Column:
    key: str  # its name in CSV
    title: str
    kind: Kind
    values: Values
    total: float | Decimal | str | None = None
    signed: bool = False
    digits: int = 1  # of a percentage or a number
    bar: float | None = None  # draw bars, with this value as the full length
    whole: bool = False  # never wrapped, for text that people paste into other commands
    # Only a page shows these two: a column that stands out, and a smaller figure under each value.
    is_main: bool = False
    beneath: "Column | None" = None

    def show(self, value: Any, currency: Currency, *, bare: bool = False) -> str:
        """One value as people read it. `bare` leaves out the currency sign."""
        if isinstance(value, str):
            return printable(value)
        if is_missing(value):
            return "-"
        if self.kind == "money":
            return currency.show(value, signed=self.signed, bare=bare)
        if self.kind == "percent":
            if self.signed:
                return show_percent(value, self.digits, signed=True)
            return show_chance(value, self.digits)
        if self.kind == "number":
            return show_number(value, self.digits, signed=self.signed)
        return show_chips(value, signed=self.signed)


@dataclass(frozen=True)
class Curve:
    """A line through some points or, with `highs`, a band from the `values` up to those."""

    label: str
    positions: Values
    values: Values
    highs: Values | None = None


@dataclass(frozen=True)
class LinePlot:
    """Amounts of money against a count. Bands come widest first, and so lie behind the others."""

    axis: str  # what the positions count
    curves: Sequence[Curve]
    is_descending: bool = False  # the largest position is on the left


@dataclass(frozen=True)
class DataTable:
    title: str
    columns: Sequence[Column]
    labels: int = 1  # how many leading columns say whose row it is
    rank: Floats | None = None  # decides which rows are the top and the bottom
    whole: bool = False  # never shortened
    # How a front end that can draw shows the table: with a bar for each column, or with one bar for
    # each row that has a part for each column.
    picture: Literal["bars", "stacked"] | None = None
    marked: int | None = None  # a row that a picture sets apart
    plot: LinePlot | None = None  # what such a front end draws instead, if it is not bars
    links: Sequence[str] = ()  # where a page can follow them, one for each row
    currency: Currency | None = None  # if it is not the report's
    note: str = ""  # what a page says right under it
    closing: int = 0  # how many of the last rows are not ranked, and are always shown

    @property
    def length(self) -> int:
        return len(self.columns[0].values)

    @property
    def has_total(self) -> bool:
        return any(column.total is not None for column in self.columns)

    def shown_rows(self, *, everything: bool = False) -> list[int | None]:
        """Row indices to show, with None where rows are left out."""
        if everything or self.whole or self.length - self.closing <= MOST_ROWS:
            return list(range(self.length))
        ranked = self.length - self.closing
        order = np.arange(ranked) if self.rank is None else np.argsort(-self.rank, kind="stable")
        top, bottom = order[:TOP_ROWS].tolist(), order[-BOTTOM_ROWS:].tolist()
        return [*top, None, *bottom, *range(ranked, self.length)]


@dataclass(frozen=True)
class Cell:
    text: str
    shade: float = 0.0  # from -1, the worst, to 1, the best
    name: str = ""
    detail: str = ""
    played: float = 0.0
    # A cell may have parts instead of a shade: each action's tone, and the share of the cell that
    # it fills. The shares may add up to less than 1.
    parts: tuple[tuple[Tone, float], ...] = ()
    marked: bool = False  # set apart, where a page can show that

    @property
    def depth(self) -> int:
        """How strong the shade is, from 0 to 4."""
        return min(int(abs(self.shade) * 5), 4)

    @property
    def tone(self) -> Tone | None:
        """The tone of the action that fills the largest part of the cell."""
        return max(self.parts, key=lambda part: part[1])[0] if self.parts else None


@dataclass(frozen=True)
class Grid:
    """Coloured cells: a matrix with labels, or the 13 x 13 hands, whose cells have names."""

    title: str
    cells: Sequence[Sequence[Cell]]
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    legend: str = ""
    brief: bool = False  # where room is short, show only which hands are played
    key: Sequence[tuple[Tone, str]] = ()  # what each tone stands for
    # True for a chart in which people look up each hand's text, so no text may be left out. Such a
    # grid has row and column labels, for when a hand's name does not fit beside its text.
    lookup: bool = False


@dataclass(frozen=True)
class GridSheet:
    """Grids with labels that are printed together. `key` says how to read them."""

    title: str
    grids: Sequence[Grid]
    key: str


Section: TypeAlias = DataTable | Grid


@dataclass(frozen=True)
class Report:
    title: str
    verdict: str
    facts: Sequence[tuple[str, str]]  # what was read, such as ("Players", "9")
    sections: Sequence[Section]
    data: DataTable  # every figure, one row each: what CSV holds
    currency: Currency = field(default_factory=Currency)
    notes: Sequence[str] = ()
    attachments: Sequence[DataTable] = ()  # further sheets of a workbook
    grid_sheets: Sequence[GridSheet] = ()  # and those that hold grids
    frame: DataTable | None = None  # what a DataFrame holds, if not `data`
    chart: Section | None = None  # what a plot draws
    covers: Sequence[str] = ()  # the codes of notices that the sections already show

    def spelled(self, spelling: Spelling) -> Self:
        """The report with its options named as one front end names them.

        A note that is only about options which that front end lacks is dropped.
        """
        notes = [spell(note, spelling) for note in self.notes]
        sections = [replace(part, title=spell(part.title, spelling)) for part in self.sections]
        verdict = spell(self.verdict, spelling)
        return replace(self, verdict=verdict, sections=sections, notes=list(filter(None, notes)))


def table_of(
    title: str, items: Sequence[Any], *columns: tuple[str, str, Kind], **more: Any
) -> DataTable:
    """One row for each item. A column is (attribute, title, kind)."""
    made = [
        Column(key, head, kind, [getattr(item, key) for item in items])
        for key, head, kind in columns
    ]
    return DataTable(title, made, **more)


def part_shown(shown: int, count: int) -> str:
    """The end of a shortened table's title, such as ", 5 of 12"."""
    return f", {shown:,} of {count:,}" if shown < count else ""


def ladder_table(prizes: Values) -> DataTable:
    """A ladder as data, in the form that reads back in as prizes."""
    places = Column("place", "Place", "count", range(1, len(prizes) + 1))
    return DataTable("Prizes", [places, Column("prize", "Prize", "money", prizes)])


def is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))


def percent_digits(shares: Floats) -> int:
    """One decimal, or as many as a large field needs for its shares to differ."""
    largest = float(np.nanmax(shares, initial=0.0))
    return 1 if largest >= 0.05 or largest < 1e-12 else min(-math.floor(math.log10(largest)), 6)


def bar_chart(table: DataTable) -> DataTable:
    """The table as bars, all to one scale."""
    figures = table.columns[table.labels :]
    longest = max(np.nanmax(np.array(figure.values, dtype=float), initial=0) for figure in figures)
    bars = [replace(figure, bar=float(longest) or None) for figure in figures]
    return replace(table, columns=[*table.columns[: table.labels], *bars], picture="bars")
