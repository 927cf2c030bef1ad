"""Chip counts, with the names that came along."""

import numpy as np

from icmkit.core.seats import as_names
from icmkit.core.standings import Standings
from icmkit.readers.notation import repeats
from icmkit.readers.reader import read_entries
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.values import read_values


def read_counts(sheets: list[Sheet], reading: Reading) -> tuple[Standings, Sheet | None]:
    """The counts, and any block of prizes that came with them."""
    entries, block = read_entries(sheets, "stacks", reading)
    found = read_values(entries, "stacks")
    values, names = found.values, None
    if any(entries.labels):
        names = [" ".join(label.split()) for label in entries.labels]
        if len(names) < len(values):
            pairs = zip(names, entries.cells, strict=True)
            names = [name for name, cell in pairs for _ in range(repeats(cell))]
    standings = Standings(
        np.array(values, dtype=np.float64),
        names and as_names(names, len(values)),
        inputs=None,
        notices=tuple(reading.notices),
        lines=reading.lines,
        _in_big_blinds=found.in_big_blinds,
    )
    return standings, block
