"""Chip counts, with the names that came along."""

import numpy as np

from icmkit.inputs.notation import repeats
from icmkit.inputs.reader import read_entries
from icmkit.inputs.sheets import Reading, Sheet
from icmkit.inputs.values import read_values
from icmkit.seats import as_names
from icmkit.standings import Standings


def read_counts(sheets: list[Sheet], reading: Reading) -> tuple[Standings, Sheet | None]:
    """The counts, and any block of prizes that came with them."""
    entries, block = read_entries(sheets, "stacks", reading)
    values = read_values(entries, "stacks").values
    names = None
    if any(entries.labels):
        names = [" ".join(label.split()) for label in entries.labels]
        if len(names) < len(values):
            pairs = zip(names, entries.cells, strict=True)
            names = [name for name, cell in pairs for _ in range(repeats(cell))]
    standings = Standings(
        np.array(values, dtype=np.float64),
        names and as_names(names, len(values)),
        notices=tuple(reading.notices),
        lines=reading.lines,
    )
    return standings, block
