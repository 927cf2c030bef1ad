"""The options that say who has how many chips and what the places pay."""

import numpy as np

from icmkit.checks import as_stacks
from icmkit.commands.model import Option, Request
from icmkit.errors import InputError, quoted
from icmkit.inputs.amounts import Amounts
from icmkit.inputs.counts import read_column
from icmkit.inputs.sources import Upload
from icmkit.money import as_currency
from icmkit.reports.standings import Standings
from icmkit.words import as_names, listed

STACKS = Option(
    "stacks", "LIST|FILE", "Chip counts: a list, a file, or - for standard input.", "source", True
)
PRIZES = Option(
    "prizes", "LIST|FILE", "Prizes from first place down, given the same way.", "source"
)
CURRENCY = Option("currency", "CODE", "Such as USD, EUR or GBP. A sign in the prizes sets it too.")
UNIT = Option("unit", "AMOUNT", "Pay in steps of this amount. Default: the smallest coin.")
LOCALE = Option("locale", "CODE", "Settles the decimal mark: en reads 1,500.50, de 1.500,50.")
STANDINGS = (
    STACKS,
    PRIZES,
    Option("names", "A,B,...", "The players' names, in the order of the stacks."),
    CURRENCY,
    LOCALE,
)


def read_standings(request: Request, *, needs_prizes: bool = True) -> Standings:
    stacks = as_stacks(np.array(_column(request, "stacks", None).values, dtype=float))
    prizes = None
    if request.has("prizes"):
        found = _column(request, "prizes", request.currency)
        prizes, request.currency = np.array(found.values, dtype=float), found.currency
    elif needs_prizes:
        raise InputError("prizes is missing. Give a list, like 500,300,200.", field="prizes")
    names = request.text("names")
    given = as_names([name.strip() for name in names.split(",")], len(stacks)) if names else None
    standings = Standings(stacks, given, prizes, as_currency(request.currency))
    request.warnings.extend(standings.warnings())
    return standings


def _column(request: Request, name: str, currency: str | None) -> Amounts:
    source = request.options[name]
    return read_column(
        source if isinstance(source, Upload) else str(source),
        field=name,
        locale=request.text("locale"),
        currency=currency,
        warnings=request.warnings,
    )


def find_seat(seat: str, names: list[str], *, field: str) -> int:
    """A player's index, from a 1-based number or else a name."""
    if seat.isdecimal() and len(seat) < 10 and 1 <= int(seat) <= len(names):
        return int(seat) - 1
    found = [at for at, name in enumerate(names) if name == seat] or [
        at for at, name in enumerate(names) if name.casefold() == seat.casefold()
    ]
    if len(found) == 1:
        return found[0]
    if found:
        numbers = listed([str(at + 1) for at in found])
        raise InputError(
            f"{quoted(seat)} is the name of seats {numbers}. Give the seat's number.", field=field
        )
    raise InputError(
        f"there is no seat {quoted(seat)}. Give a number from 1 to {len(names):,}, or a name.",
        field=field,
    )
