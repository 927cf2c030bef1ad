"""JSON and CSV, written a row at a time so that a million players need little memory."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TextIO

import numpy as np

from icmkit.inputs.cells import as_safe_text, unambiguous
from icmkit.reports.model import Column, Table, Values, is_missing

_BLOCK = 4096


@dataclass(frozen=True)
class Rows:
    """A JSON list of objects, held as columns."""

    columns: Mapping[str, Values]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        keys = list(self.columns)
        return (dict(zip(keys, row, strict=True)) for row in by_row(list(self.columns.values())))


def by_row(columns: Sequence[Values]) -> Iterator[tuple[Any, ...]]:
    """Rows of plain Python values, with None for whatever is undefined."""
    for start in range(0, len(columns[0]), _BLOCK):
        yield from zip(*(_plain(one[start : start + _BLOCK]) for one in columns), strict=True)


def _plain(value: object) -> Any:
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "f" and not np.isfinite(value).all():
            return np.where(np.isfinite(value), value.astype(object), np.array(None)).tolist()
        return value.tolist()
    if isinstance(value, np.generic):
        return value.item()
    return value


def whole_if_so(numbers: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """Chip counts as integers where they are whole, so that 5000 is not written 5000.0."""
    whole = (numbers == np.floor(numbers)).all() and np.abs(numbers).max(initial=0) < 2**53
    return numbers.astype(np.int64) if whole else numbers


def write_json(payload: Mapping[str, object], out: TextIO) -> None:
    """One field a line, and one line for each object in a list."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_plain).encode
    for number, (key, value) in enumerate(payload.items()):
        out.write(f"{',' if number else '{'}\n  {encode(key)}: ")
        if isinstance(value, Rows | Iterator):
            opening = "["
            for item in value:
                out.write(f"{opening}\n    {encode(item)}")
                opening = ","
            out.write("[]" if opening == "[" else "\n  ]")
        else:
            out.write(encode(None if is_missing(value) else value))
    out.write("\n}\n")


def write_csv(blocks: Iterable[Table], out: TextIO) -> None:
    """One table in parts: unrounded figures under their JSON names, and text kept as text."""
    writer = csv.writer(out, lineterminator="\n")
    for number, table in enumerate(blocks):
        if not number:
            writer.writerow(as_safe_text(column.key) for column in table.columns)
        columns = [
            column.values
            if isinstance(column.values, np.ndarray) and column.kind != "chips"
            else [_csv_cell(column, value) for value in _plain(column.values)]
            for column in table.columns
        ]
        writer.writerows(by_row(columns))


def _csv_cell(column: Column, value: object) -> object:
    if isinstance(value, str):
        return as_safe_text(value)
    if isinstance(value, Decimal) or (column.kind == "chips" and isinstance(value, float)):
        text = f"{value:f}" if isinstance(value, Decimal) else repr(value).removesuffix(".0")
        return unambiguous(text)
    return "" if is_missing(value) else value
