"""`read_stacks`, `read_prizes` and `read_structure`: whatever people paste or keep in a file."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from icmkit.core.arrays import Number
from icmkit.core.checks import as_count, as_stacks, widened
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder, ladder_of
from icmkit.core.money import as_rounding
from icmkit.core.pools import against_pool
from icmkit.core.seats import names_in
from icmkit.core.standings import Standings
from icmkit.core.structure import LEVEL_MINUTES, Structure, as_minutes
from icmkit.readers.account import Account
from icmkit.readers.amounts import comma_doubt, read_number
from icmkit.readers.columns import heads
from icmkit.readers.counts import read_counts
from icmkit.readers.ladders import read_ladder
from icmkit.readers.reader import read_sheets
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.signs import currency_of, signs_in
from icmkit.readers.sources import Upload, naming_the_encoding, opened, with_encoding
from icmkit.readers.tabular import contents_of


def read_stacks(
    source: object,
    *,
    column: str | int | None = None,
    sheet: str | None = None,
    locale: str | None = None,
    count_lines: Iterable[int] = (),
    skip_lines: Iterable[int] = (),
    prize_column: str | int | None = None,
    pool: Number | str | None = None,
    currency: str | None = None,
    encoding: str | None = None,
    big_blind: Number | None = None,
) -> Standings:
    """Chip counts and names from text, a path, bytes, an open file or a DataFrame.

    `column` (a heading, or a number from 1), `sheet` and `locale` settle what a file leaves open.
    `encoding` is that of a text file which is not Unicode, such as "cp1251".
    `count_lines` and `skip_lines` settle doubtful lines, by their numbers from 1.
    `big_blind` turns stacks like 12bb into chips, so that they can stand beside stacks in chips.
    If it holds prizes too, they are read as by `read_prizes`, with the other arguments.
    """
    reading = Reading("stacks", [], _text(locale), _text(column), _text(sheet))
    prizes = replace(
        reading, field="prizes", notices=[], column=_text(prize_column), currency=currency
    )
    prizes.column_option = "prize_column"
    if big_blind is not None:
        reading.big_blind = read_number(big_blind, field="big_blind")
    contents = with_encoding(_contents(source, "stacks"), encoding)
    with naming_the_encoding(reading.notices):
        return standings_from(contents, _with_lines(reading, count_lines, skip_lines), prizes, pool)


def read_prizes(
    source: object,
    *,
    pool: Number | str | None = None,
    currency: str | None = None,
    column: str | int | None = None,
    sheet: str | None = None,
    locale: str | None = None,
    count_lines: Iterable[int] = (),
    skip_lines: Iterable[int] = (),
    encoding: str | None = None,
) -> Ladder:
    """A prize ladder from text, a path, bytes, an open file or a DataFrame.

    That may be a list, a table, a HoldemResources file or a finished tournament's summary.
    Percentages are shares of `pool`; amounts are checked against it.
    """
    reading = Reading("prizes", [], _text(locale), _text(column), _text(sheet), currency)
    contents = with_encoding(_contents(source, "prizes"), encoding)
    with naming_the_encoding(reading.notices):
        return ladder_from(contents, _with_lines(reading, count_lines, skip_lines), pool)


def read_structure(
    source: object,
    *,
    minutes: Number = LEVEL_MINUTES,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Structure:
    """A blind structure from text, a path, bytes or an open file.

    `minutes` is for lines that give no length, and `sheet` picks one of a workbook's.
    """
    # Late, so that reading stacks never waits for its patterns to compile.
    from icmkit.readers.structures import structure_from

    reading = Reading("structure", [], sheet=_text(sheet))
    contents = with_encoding(opened(source, field="structure"), encoding)
    with naming_the_encoding(reading.notices):
        return structure_from(contents, reading, as_minutes(minutes, field="minutes"))


def _with_lines(reading: Reading, *given: Iterable[int]) -> Reading:
    names = ("count_lines", "skip_lines")
    count, skip = (
        {as_count(line, field=name) for line in (lines if isinstance(lines, Iterable) else [lines])}
        for name, lines in zip(names, given, strict=True)
    )
    return replace(reading, count_lines=count, skip_lines=skip, line_options=names)


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _contents(source: Any, field: str) -> object:
    if hasattr(source, "columns") and hasattr(source, "index"):
        columns = [_cells(source.iloc[:, at].to_numpy()) for at in range(source.shape[1])]
        heads = list(source.columns)
        if names := names_in(source):
            columns, heads = [names, *columns], ["name", *heads]
        rows = [list(row) for row in zip(*columns, strict=True)]
        # pandas numbers the columns that have no heading.
        return [heads, *rows] if all(isinstance(head, str) for head in heads) else rows
    if hasattr(source, "index") and hasattr(source, "to_frame"):
        return _contents(source.to_frame(field), field)
    return _cells(source) if isinstance(source, np.ndarray) else opened(source, field=field)


def _cells(array: Any) -> list[Any]:
    """Plain values, with None for pandas' missing ones."""
    values = widened(array).tolist() if array.dtype.kind == "f" else array.tolist()
    return [None if str(value) in ("nan", "<NA>", "NaT") else value for value in values]


def standings_from(
    source: object, reading: Reading, prizes: Reading, pool: object, *, may_all_be_out: bool = False
) -> Standings:
    """`source` is contents, never a file's name. `prizes` says how to read any that come along."""
    sheets = read_sheets(source, reading)
    standings, block = read_counts(sheets, reading)
    if not may_all_be_out:
        as_stacks(standings.stacks)
    if not (block or prizes.column or any(heads(sheet, "prizes") for sheet in sheets)):
        return standings
    own = set(block.numbers) if block else set()
    prizes = replace(prizes, count_lines=(), skip_lines=own.intersection(reading.skip_lines))
    prizes.line_options = reading.line_options if block else None
    try:
        standings = replace(standings, prizes=_ladder([block] if block else sheets, prizes, pool))
    except InputError as error:
        standings = replace(standings, _prizes_fault=error)
    if block and isinstance(reading.lines, Account):
        reading.lines.beside = prizes.lines
    return standings


def ladder_from(source: object, reading: Reading, pool: object) -> Ladder:
    if isinstance(source, Upload) and not source.is_workbook:
        source = contents_of(source, reading)
    # A summary has several lines or is JSON, so a typed list never waits for the sites to load.
    if isinstance(source, str) and (source.count("\n") + source.count("\r") > 2 or "{" in source):
        from icmkit.readers.histories.ladders import summary_sheet

        if sheet := summary_sheet(source, reading):
            return _ladder([sheet], reading, pool)
    return _ladder(read_sheets(source, reading), reading, pool)


def _ladder(sheets: list[Sheet], reading: Reading, pool: object) -> Ladder:
    if isinstance(pool, str):
        reading.signs += tuple(signs_in(pool))
    found = read_ladder(sheets, reading)
    if pool is None and found.pool is not None:
        pool = found.pool
        found = replace(
            found, currency=currency_of(signs_in(str(pool)), found.currency, field="pool")
        )
    money = {"locale": reading.locale, "currency": found.currency}
    total = None if pool is None else read_number(pool, field="pool", **money)
    rounding = as_rounding(found.currency, None)
    shares, notices = against_pool(found.values, total, rounding, percent=found.percent)
    exact = {value: Decimal(value) for value in set(found.values)}
    return ladder_of(
        shares or map(exact.__getitem__, found.values),
        [*reading.notices, *notices, *([] if reading.locale else comma_doubt(pool, "pool"))],
        currency=found.currency,
        from_pool=shares is not None,
        stated_pool=total,
        lines=reading.lines,
    )
