"""Chip counts, with the names that came along."""

from dataclasses import dataclass

import numpy as np

from icmkit.arrays import Floats
from icmkit.inputs.amounts import repeats
from icmkit.inputs.reader import read_entries, read_values
from icmkit.inputs.sheets import Reading, Sheet


@dataclass(frozen=True)
class Counts:
    stacks: Floats
    names: list[str] | None


def read_counts(sheets: list[Sheet], reading: Reading) -> Counts:
    entries = read_entries(sheets, "stacks", reading)
    stacks = np.array(read_values(entries, reading).values, dtype=np.float64)
    if not any(entries.labels):
        return Counts(stacks, None)
    names = [" ".join(label.split()) for label in entries.labels]
    if len(names) < len(stacks):
        pairs = zip(names, entries.cells, strict=True)
        names = [name for name, cell in pairs for _ in range(repeats(cell))]
    return Counts(stacks, names)
