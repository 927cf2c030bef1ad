"""JSON as sheets: lists, objects, our own answers, and structure files."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest

from icmkit.core.errors import quoted
from icmkit.readers import hrc
from icmkit.readers.notation import Cell, is_amount
from icmkit.readers.roles import SURE, fit, role_of
from icmkit.readers.sheets import Reading, Sheet, clean, list_sheet
from icmkit.readers.size import check_rows

_DEEPEST = 3
# Parts of our own answers that hold neither the stacks nor the prizes, or a second copy.
_ASIDES = ("notices", "skill", "look_ahead", "by_icm")


class _Object(dict[str, object]):
    """Keeps repeated keys, since two players may have the same name."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.repeats = pairs if len(pairs) > len(self) else None


def parse_json(text: str | bytes) -> object:
    """Raises ValueError for text that is not JSON."""
    try:
        return json.loads(text, object_pairs_hook=_Object)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def json_sheets(data: object, reading: Reading, name: str = "", depth: int = 0) -> list[Sheet]:
    if isinstance(data, list | tuple):
        return [_list_sheet(list(data), name, reading)]
    if not isinstance(data, Mapping):
        return [_list_sheet([data], name, reading)]
    if hrc.is_structure_file(data):
        return hrc.structure_sheets(data, reading)
    pairs = getattr(data, "repeats", None) or list(data.items())
    nested = [(str(key), value) for key, value in pairs if isinstance(value, list | Mapping)]
    if not nested:
        label = "place" if reading.field == "prizes" else "name"
        return [
            _sheet([label, _role(reading)], ([key, value] for key, value in pairs), name, reading)
        ]
    columns = [(key, value) for key, value in nested if isinstance(value, list) and _is_flat(value)]
    sheets = []
    if any(fit(key, _role(reading)) or key == reading.column for key, _ in columns):
        columns = [
            (key, value) for key, value in columns if role_of(key)[0] or key == reading.column
        ]
        rows = zip_longest(*(value for _, value in columns))
        sheets.append(_sheet([key for key, _ in columns], rows, name, reading))
    elif all(isinstance(value, Mapping) and _has_role(value, reading) for _, value in pairs):
        records = [{"name": key, **value} for key, value in pairs]
        sheets.append(_list_sheet(list(records), name, reading))
    elif depth < _DEEPEST:
        wanted = [pair for pair in nested if fit(pair[0], _role(reading)) == SURE]
        for key, value in wanted or [pair for pair in nested if pair[0] not in _ASIDES]:
            if not (
                isinstance(value, list)
                and _is_flat(value)
                and (role_of(key)[0] or not all(is_amount(_cell(item)) for item in value[:9]))
            ):
                sheets += json_sheets(value, reading, key, depth + 1)
        prizes = data.get("prizes")
        if sheets and not wanted and isinstance(prizes, list) and _is_flat(prizes):
            sheets.append(_sheet(["prizes"], ([prize] for prize in prizes), "prizes", reading))
    for sheet in sheets:
        if isinstance(data.get("currency"), str):
            sheet.currency = data["currency"]
    return sheets


def _role(reading: Reading) -> str:
    return "prizes" if reading.field in ("prizes", "bounties") else "stacks"


def _is_flat(values: list[object]) -> bool:
    return not any(isinstance(value, list | Mapping) for value in values)


def _has_role(record: Mapping[str, object], reading: Reading) -> bool:
    return any(fit(key, _role(reading)) and _is_flat([value]) for key, value in record.items())


def _list_sheet(items: list[object], name: str, reading: Reading) -> Sheet:
    check_rows(len(items), reading)
    records = [item for item in items if isinstance(item, Mapping)]
    if records and len(records) == len(items):
        keys = list(dict.fromkeys(key for record in records for key in record))
        if len(keys) > 200:
            reading.refuse(f"the objects have {len(keys):,} different keys. Use name and stack.")
        return _sheet(
            keys, ([record.get(key) for key in keys] for record in records), name, reading
        )
    if _is_flat(items):
        return replace(list_sheet([_cell(item) for item in items], reading), name=name)
    return _sheet(
        None, (item if isinstance(item, list) else [item] for item in items), name, reading
    )


def _sheet(
    header: list[str] | None, rows: Iterable[Iterable[object]], name: str, reading: Reading
) -> Sheet:
    cells = [[_cell(value) for value in row] for row in rows]
    numbered = [(at, row) for at, row in enumerate(cells, 1) if any(cell != "" for cell in row)]
    if numbered and any(keys := [_cell(key) for key in header or []]):
        numbered.insert(0, (0, keys))
    return Sheet([row for _, row in numbered], [at for at, _ in numbered], "item", name)


def _cell(value: object) -> Cell:
    if value is None:
        return ""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return value
    return quoted(value)[1:-1]
