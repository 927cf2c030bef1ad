"""Chip counts and prizes, from a list or one number a line."""

from icmkit.errors import InputError
from icmkit.inputs.amounts import Amounts, read_amounts
from icmkit.inputs.lists import split_list
from icmkit.inputs.sources import Upload, text_of


def read_column(
    source: str | Upload,
    *,
    field: str,
    locale: str | None,
    currency: str | None,
    warnings: list[str],
) -> Amounts:
    text = text_of(source, field=field) if isinstance(source, Upload) else source
    lines = [
        (number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()
    ]
    if not lines:
        raise InputError(f"{field} is empty. Give a list, like 5000,3000,2000.", field=field)
    if len(lines) == 1:
        cells = split_list(lines[0][1], field=field, locale=locale, warnings=warnings)
        return read_amounts(
            cells,
            field=field,
            where=lambda at: f"{field[:-1]} {at + 1}",
            locale=locale,
            currency=currency,
        )
    cells = [line for _, line in lines]
    return read_amounts(
        cells,
        field=field,
        where=lambda at: f"line {lines[at][0]}",
        locale=locale,
        currency=currency,
    )
