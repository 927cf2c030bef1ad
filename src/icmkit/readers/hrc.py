"""HoldemResources Calculator's structure file. Its `prizes` are sparse and fill forward."""

from collections.abc import Iterator, Mapping
from typing import Any

from icmkit.core.errors import quoted
from icmkit.core.notices import Notice
from icmkit.readers.notation import Cell
from icmkit.readers.sheets import Reading, Sheet


def is_structure_file(data: Mapping[str, object]) -> bool:
    return "structures" in data or ("chips" in data and isinstance(data.get("prizes"), Mapping))


def structure_sheets(data: Mapping[str, Any], reading: Reading) -> list[Sheet]:
    if reading.field != "prizes":
        reading.refuse("a structure file holds prizes, not chip counts. Give it as the prizes.")
    return [_sheet(structure, reading) for structure in _structures(data, 0)]


def _structures(folder: object, depth: int) -> Iterator[object]:
    if not isinstance(folder, Mapping) or "prizes" in folder or depth > 20:
        yield folder
        return
    for key in ("structures", "folders"):
        items = folder.get(key) or []
        for item in items if isinstance(items, list) else [items]:
            yield from _structures(item, depth + 1)


def _sheet(structure: object, reading: Reading) -> Sheet:
    prizes = structure.get("prizes") if isinstance(structure, Mapping) else None
    if not isinstance(structure, Mapping) or not isinstance(prizes, Mapping):
        reading.refuse('a structure has no prizes. They look like {"1": 500, "2": 300}.')
    steps: list[tuple[int, Cell]] = []
    for place, prize in getattr(prizes, "repeats", None) or prizes.items():
        if not (str(place).isdecimal() and len(str(place)) < 20):
            reading.refuse(f"the structure has the place {quoted(place)}. Give a whole number.")
        steps.append((int(place), prize if type(prize) in (int, float) else quoted(prize)[1:-1]))
    steps.sort(key=lambda step: step[0])
    ends = [place - 1 for place, _ in steps[1:]] + [place for place, _ in steps[-1:]]
    rows: list[list[Cell]] = [
        [f"{place}-{max(place, end)}", prize]
        for (place, prize), end in zip(steps, ends, strict=True)
    ]
    numbers = [0, *(place for place, _ in steps)]
    sheet = Sheet([["place", "prize"], *rows], numbers, "place", str(structure.get("name", "")))
    if str(structure.get("bountyType") or "none").casefold() != "none":
        said = "The structure is a knockout. Its bounties are not in the ladder."
        sheet.notices.append(Notice("bounties_left_out", said, "prizes"))
    return sheet
