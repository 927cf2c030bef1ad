"""Columns as rows of plain values, a block at a time, so a million players need little memory."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from icmkit.reports.model import Values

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
        yield from zip(*(plain(column[start : start + _BLOCK]) for column in columns), strict=True)


def plain(value: object) -> Any:
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "f" and not np.isfinite(value).all():
            return np.where(np.isfinite(value), value.astype(object), np.array(None)).tolist()
        return value.tolist()
    if isinstance(value, Rows | Iterator):
        return list(value)
    if isinstance(value, np.generic):
        return value.item()
    return value


def whole_if_so(numbers: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """Chip counts as integers where they are whole, so that 5000 is not written 5000.0."""
    whole = (numbers == np.floor(numbers)).all() and np.abs(numbers).max(initial=0) < 2**53
    return numbers.astype(np.int64) if whole else numbers


def fields_of(item: object, names: str) -> dict[str, object]:
    """The attributes that are named, for a JSON object whose fields go by the same names."""
    return {name: getattr(item, name) for name in names.split()}
