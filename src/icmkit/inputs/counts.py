"""Chip counts, with the names that came along."""

import numpy as np

from icmkit.inputs.account import Account
from icmkit.inputs.amounts import repeats
from icmkit.inputs.reader import read_entries, read_values
from icmkit.inputs.sheets import Reading, Sheet
from icmkit.seats import as_names
from icmkit.standings import Standings


def read_counts(sheets: list[Sheet], reading: Reading) -> Standings:
    entries = read_entries(sheets, "stacks", reading)
    values = read_values(entries, reading).values
    names = None
    if any(entries.labels):
        names = [" ".join(label.split()) for label in entries.labels]
        if len(names) < len(values):
            pairs = zip(names, entries.cells, strict=True)
            names = [name for name, cell in pairs for _ in range(repeats(cell))]
    return Standings(
        np.array(values, dtype=np.float64),
        names and as_names(names, len(values)),
        notices=tuple(reading.notices),
        lines=Account(entries, values, "player"),
    )
