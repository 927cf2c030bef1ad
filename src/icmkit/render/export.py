"""JSON and CSV, written a row at a time so that a million players need little memory."""

import csv
import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import TextIO

import numpy as np

from icmkit.readers.cells import as_safe_text, unambiguous
from icmkit.reports.model import Column, DataTable, is_missing
from icmkit.reports.rows import Rows, by_row, plain


def write_json(fields: Iterable[tuple[str, object]], out: TextIO) -> None:
    """One field a line, and one line for each object in a list."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=plain).encode
    for number, (key, value) in enumerate(fields):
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


def write_csv(blocks: Iterable[DataTable], out: TextIO) -> None:
    """One table in parts: unrounded figures under their JSON names, and text kept as text."""
    writer = csv.writer(out, lineterminator="\n")
    for number, table in enumerate(blocks):
        if not number:
            writer.writerow(as_safe_text(column.key) for column in table.columns)
        columns = [
            column.values
            if isinstance(column.values, np.ndarray) and column.kind != "chips"
            else [_csv_cell(column, value) for value in plain(column.values)]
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
