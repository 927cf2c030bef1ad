"""Find the amounts, and the names or places beside them, in a sheet of several columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from icmkit.core.errors import printable, quoted
from icmkit.core.option_names import option
from icmkit.core.words import listed
from icmkit.readers.notation import Cell, is_amount, size_of, written
from icmkit.readers.places import read_places
from icmkit.readers.roles import LIKELY, SURE, fit, header_score, role_of
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.vocabulary import is_total

_SAMPLE = 300
_TITLE_ROWS = 40


def find_header(sheet: Sheet) -> int | None:
    """The best row of headings near the top; of equals, the one nearest the data."""
    scores = [header_score(row) for row in sheet.rows[:_TITLE_ROWS]]
    if not any(scores):
        return None
    at = scores.index(max(scores))
    while scores[at + 1 : at + 2] == [scores[at]]:
        at += 1
    return at


def heads(sheet: Sheet, role: str) -> bool:
    """Whether the sheet has a column that is headed as this role."""
    at = find_header(sheet)
    return at is not None and any(fit(cell, role) >= LIKELY for cell in sheet.rows[at])


def turned_ladder(sheet: Sheet) -> Sheet | None:
    """The ladder in a sheet that ends in a row of places from first down, and one of prizes."""
    rows = [[cell for cell in row if cell != ""] for row in sheet.rows if any(row)]
    # Where there are both shares and amounts, the amounts are the prizes.
    without_shares = [row for row in rows if not str(row[-1]).endswith("%")]
    if len(without_shares) > 1 and any(map(is_amount, without_shares[-1])):
        rows = without_shares
    if len(rows) < 2 or any(is_amount(row[-1]) for row in rows[:-2]):
        return None
    places, prizes = rows[-2:]
    header: list[Cell] = ["place", "prize"]
    if not read_places(str(places[0])):
        places.pop(0)
    if not any(map(str.isdigit, str(prizes[0]))) or role_of(prizes[0])[0]:
        header[1] = f"prize {prizes.pop(0)}"
    spans = [read_places(str(cell)) or (0, 0) for cell in places]
    run_on = all(later[0] == earlier[1] + 1 for earlier, later in pairwise([(0, 0), *spans]))
    # "1,2" above "2,300" is as likely two rows of a table, or two amounts.
    is_too_short = len(places) < (3 if all(map(is_amount, places)) else 2)
    if not run_on or is_too_short or len(places) != len(prizes) or not all(map(is_amount, prizes)):
        return None
    rows = [header, *map(list, zip(places, prizes, strict=True))]
    return Sheet(rows, list(range(len(rows))), "column", sheet.name, sheet.currency)


def upright(sheet: Sheet) -> Sheet:
    """Turn a table that runs across the page: one row of amounts, with names or headings."""
    rows = sheet.rows
    if 2 <= len(rows) <= 5 and len(rows[-1]) > 1 and (ladder := turned_ladder(sheet)):
        return ladder
    if not 0 < len(rows) <= 3 or max(map(len, rows)) < 2:
        return sheet
    labelled = all(
        role_of(row[0])[1] == SURE and not header_score(row[1:]) for row in rows
    ) and any(
        role_of(row[0])[0] in ("stacks", "prizes") and all(map(is_amount, row[1:])) for row in rows
    )
    amounts_last = all(map(is_amount, rows[-1])) and not any(
        header_score(row) >= SURE or any(map(is_amount, row)) or len(row) != len(rows[-1])
        for row in rows[:-1]
    )
    if not (labelled or (amounts_last and len(rows) < 3)):
        return sheet
    columns = enumerate(map(list, zip_longest(*rows, fillvalue="")), 1)
    turned = {at: column for at, column in columns if any(cell != "" for cell in column)}
    return Sheet(list(turned.values()), list(turned), "column", sheet.name, sheet.currency)


@dataclass(frozen=True)
class Layout:
    """Where the table is in a sheet: its header's row, its first row of data, and its columns."""

    header_row: int | None
    header: list[Cell]
    start: int
    width: int
    amount: int
    label: list[int]


def find_layout(sheet: Sheet, role: str, reading: Reading) -> Layout:
    at = find_header(sheet)
    if at is None:
        at = _unknown_header(sheet, reading)
    header = [] if at is None else sheet.rows[at]
    start = _first_data_row(sheet, reading) if at is None else at + 1
    sample = [row for row in sheet.rows[start : start + _SAMPLE] if not any(map(is_total, row))]
    if not sample:
        reading.refuse(
            f"{reading.field} has no rows of amounts. Add them, one a line.", code="missing"
        )
    sample = [row for row in sample if len(row) > 1] or sample  # a lone cell is a remark
    width = len(header) or Counter(map(len, sample)).most_common(1)[0][0]
    column = _amount_column(sheet, start, header, sample, role, reading)
    return Layout(at, header, start, width, column, _label_columns(header, sample, column, role))


def cell_at(row: list[Cell], column: int) -> Cell:
    return row[column] if column < len(row) else ""


def _unknown_header(sheet: Sheet, reading: Reading) -> int | None:
    """Headings in words that we do not know, found by the one that the user named."""
    for at, row in enumerate(sheet.rows[:_TITLE_ROWS]):
        if reading.column and reading.column.casefold() in [
            str(cell).casefold() for cell in row if not is_amount(cell)
        ]:
            return at
    return None


def _first_data_row(sheet: Sheet, reading: Reading) -> int:
    """Without a header, only a row that cannot be a mistyped entry passes as a title."""
    for at, row in enumerate(sheet.rows):
        filled = [cell for cell in row if cell != ""]
        if (any(map(is_amount, filled)) and (filled[1:] or len(sheet.rows[-1]) < 2)) or any(
            re.match(r"\W{0,2}(?:\w?\d[\d.,]|\w[.,]?\d+k?$|\d)(?!\d*[-/]\d+[-/])", str(c))
            for c in filled[1:]
        ):
            return at
        if at == _TITLE_ROWS:
            break

    reading.refuse(
        f"{reading.field} has no amounts. Write them like 1500, 1,500 or 1.5k.", code="missing"
    )


def _amount_column(
    sheet: Sheet,
    start: int,
    header: list[Cell],
    sample: list[list[Cell]],
    role: str,
    reading: Reading,
) -> int:
    width = max(len(header), *map(len, sample))
    if reading.column is not None:
        return _chosen_column(header, width, reading)
    fits = [fit(cell, role) for cell in header]
    totals = [
        at for at, cell in enumerate(header) if fit(cell, "total") and _is_numeric(sample, at)
    ]
    if any(fits):
        found = [at for at, strength in enumerate(fits) if strength == max(fits)]
        if max(fits) < SURE and role_of(header[found[0]])[0] == role:
            # "Starting stack" or "Black chips" is the answer only when nothing else could be.
            found += [
                at
                for at in range(width)
                if not role_of(cell_at(header, at))[0]
                and _is_numeric(sample, at)
                and not _is_numbering(sample, at)
                and (max(fits) < LIKELY or _is_as_large(sample, at, found[0]))
            ]
        found += totals if role == "stacks" else []
    elif totals and (role == "stacks" or len(header) == 2):
        found = totals
    else:
        numeric = [
            at
            for at in range(width)
            if not role_of(cell_at(header, at))[0] and _is_numeric(sample, at)
        ]
        found = numeric
        for is_other in (_is_numbering, _is_relative):
            if len(found) > 1:
                found = [at for at in found if not is_other(sample, at)] or found
    if len(found) == 2 and not header and role == "stacks":
        found = [
            at for at, other in (found, found[::-1]) if not _is_in_big_blinds(sample, at, other)
        ]
    if len(found) == 1:
        return found[0]
    if not found:
        reading.refuse(
            f"no column holds the {role}: {sheet.where(start)} is {sheet.text(start)}. "
            f"Head one {quoted(role[:-1])}, or give {option(reading.column_option)}."
        )
    choices = [
        f"{quoted(cell_at(sample[0], at))} "
        f"({option(reading.column_option, _column_name(header, at))})"
        for at in found
    ]
    reading.ask(
        f"on {sheet.where(start)} the {role[:-1]} could be {listed(choices, last='or')}. Say which."
    )


def _column_name(header: list[Cell], column: int) -> object:
    is_unique = cell_at(header, column) and header.count(header[column]) == 1
    return printable(str(header[column])) if is_unique else column + 1


def _chosen_column(header: list[Cell], width: int, reading: Reading) -> int:
    wanted = (reading.column or "").casefold()
    named = [at for at, cell in enumerate(header) if str(cell).casefold() == wanted]
    if len(named) == 1:
        return named[0]
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    headings = [quoted(cell) for cell in header if cell != ""]
    choices = f", or one of {listed(headings, most=8, last='or')}" if headings else ""
    reading.refuse(
        f"{'several columns are' if named else 'there is no column'} {quoted(reading.column)}. "
        f"Give a number from 1 to {width}{choices}."
    )


def _filled(sample: list[list[Cell]], column: int) -> list[Cell]:
    return [cell for row in sample if (cell := cell_at(row, column)) != ""]


def _is_numeric(sample: list[list[Cell]], column: int) -> bool:
    cells = _filled(sample, column)
    return bool(cells) and 2 * sum(map(is_amount, cells)) >= len(cells)


def _is_in_big_blinds(sample: list[list[Cell]], column: int, chips: int) -> bool:
    """Whether the column holds the other one's chips counted in big blinds, to the nearest one."""
    pairs = [(size_of(cell_at(row, column)), size_of(cell_at(row, chips))) for row in sample]
    blinds, stack = max(pairs)
    fits = all(abs(own - other * blinds / (stack or 1)) <= 1 for own, other in pairs)
    return len(pairs) > 2 and fits and 10 < blinds < stack / 10


def _is_as_large(sample: list[list[Cell]], column: int, other: int) -> bool:
    largest = [max(map(size_of, _filled(sample, at)), default=0) for at in (column, other)]
    return 10 * largest[0] > largest[1]


def _is_numbering(sample: list[list[Cell]], column: int) -> bool:
    """Whether the column holds seats or places, which run from 1 up with only small gaps."""
    found = [read_places(str(cell)) for cell in _filled(sample, column)]
    places = sorted(place for place in found if place)
    ends = [0, *(last for _, last in places)]
    steps = [first - end for (first, _), end in zip(places, ends, strict=False)]
    slack = 3 if column == 0 else 1
    return len(places) == len(found) and all(2 - slack <= step <= slack for step in steps)


def _are_from_and_to(sample: list[list[Cell]], first: int, last: int) -> bool:
    """Whether two columns give runs of places, each of which starts after the one above."""
    spans = [read_places(f"{cell_at(row, first)}-{cell_at(row, last)}") for row in sample]
    found = [(0, 0), *(span for span in spans if span and span[0] <= span[1])]
    return len(found) > len(spans) and all(b[0] == a[1] + 1 for a, b in pairwise(found))


def _is_relative(sample: list[list[Cell]], column: int) -> bool:
    found = [written(str(cell)) for cell in _filled(sample, column)]
    return all(amount and (amount.percent or amount.blinds) for amount in found)


def _label_columns(
    header: list[Cell], sample: list[list[Cell]], column: int, role: str
) -> list[int]:
    """The columns that make up a player's name, or a prize's places."""
    roles = [role_of(cell)[0] if role_of(cell)[1] == SURE else "" for cell in header]
    if role == "prizes":
        if "place" in roles:
            return [roles.index(wanted) for wanted in ("place", "to") if wanted in roles]
        unknown = [at for at in range(column) if not role_of(cell_at(header, at))[0]]
        if pairs := [pair for pair in pairwise(unknown) if _are_from_and_to(sample, *pair)]:
            return list(pairs[0])
        return [
            at
            for at in unknown
            if (cells := _filled(sample, at))
            and all(read_places(str(cell)) for cell in cells)
            and (_is_numbering(sample, at) or not all(map(is_amount, cells)))
        ][:1]
    if "last" in roles and ("first" in roles or "name" in roles):
        return [roles.index("first" if "first" in roles else "name"), roles.index("last")]
    for wanted in ("name", "first", "last"):
        if wanted in roles and roles.index(wanted) != column:
            return [roles.index(wanted)]
    return [
        at
        for at in range(max(map(len, sample)))
        if at != column
        and not role_of(cell_at(header, at))[0]
        and not _is_numeric(sample, at)
        and any(
            not re.fullmatch(r"(?i)(seat )?#?\d+(st|nd|rd|th)?[.:)]?", str(cell))
            for cell in _filled(sample, at)
        )
    ][:1]
