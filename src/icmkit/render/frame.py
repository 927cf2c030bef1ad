"""A report's table as a pandas DataFrame."""

from typing import Any

import numpy as np
import pandas as pd

from icmkit.reports.model import Column, DataTable


def as_frame(table: DataTable) -> pd.DataFrame:
    """The last label column is the index. Seats are left out, as they count from 1 in reports."""
    label, columns = table.columns[table.labels - 1], table.columns[table.labels :]
    frame = pd.DataFrame({at: _values(column) for at, column in enumerate(columns)})
    frame.columns = pd.Index([column.key for column in columns])  # two players may share a name
    frame.index = pd.Index(list(label.values), name=label.key)
    return frame


def _values(column: Column) -> Any:
    if column.kind == "text":
        return list(column.values)
    values = np.asarray(column.values)
    return values if values.dtype.kind in "iufb" else values.astype(np.float64)
