"""Free text: which lines are entries, and which are titles, totals or remarks."""

import re

from icmkit.errors import quoted
from icmkit.inputs.amounts import Cell, is_amount, written
from icmkit.inputs.columns import skipped
from icmkit.inputs.headers import SURE, header_score, is_total, role_of
from icmkit.inputs.line import BULLET, LONGEST, NUMBERED_NAME, SEAT, Line, named, parse_line, placed
from icmkit.inputs.places import read_places
from icmkit.inputs.sheets import Entries, Reading, Sheet
from icmkit.spelling import option

# Lines about the tournament, which hold a number but are no player.
_ABOUT = re.compile(
    r"(?:(?:avg\.?|average|mean|median)(?: (?:chip )?(?:stack|count|chips))?|blinds?|big blind|"
    r"bb|antes?|level|day|table|event|flight|entries|entrants|players(?: left| remaining)?|"
    r"remaining|buy-?in|date|prize ?pool|next (?:payout|prize|level))"
    r"\s*[:#=–—-]?\s*\W?\d[^a-z]*(?:[abk]\b.*|ante.*)?"
    r"|#\s*\D.*|(?:source|notes?):.*|page \d+ of \d+|.*\s\d\d?:\d\d(?: ?[ap]m)?"
    r"|.*\b\d\d?[/.]\d\d?[/.](?:20)?\d\d|[a-z]{3,9}\.? \d\d?, 20\d\d",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(?:day|level|event|table|counts|payouts|results|standings|report|series|\d{4}-\d\d|"
    r"freezeout|deepstack|special|tournament|championship|gtd|(?:sun|mon|fri|satur)day)\b",
    re.IGNORECASE,
)


def line_entries(sheet: Sheet, role: str, reading: Reading) -> Entries:
    cells = [next(cell for cell in row if cell != "") for row in sheet.rows]
    if _alternates(cells, role):
        return Entries(
            sheet, list(map(str, cells[::2])), cells[1::2], list(range(1, len(cells), 2))
        )
    lines = [parse_line(cell, role) for cell in cells]
    if role == "prizes" and any(line and line.label and not is_total(line.label) for line in lines):
        lines = [
            line if line and line.label else placed(cell) or line
            for line, cell in zip(lines, cells, strict=True)
        ]
    players = [
        line
        for line, cell in zip(lines[-50:], cells[-50:], strict=True)
        if line and line.label and not is_total(line.label) and not _ABOUT.fullmatch(str(cell))
    ]
    if 2 * sum(line.number is None for line in players) >= len(players) > 0:
        # A leading number is a rank only where most lines have one: "50 Cent" is a name.
        lines = [
            named(str(cell)) if line and line.number is not None else line
            for line, cell in zip(lines, cells, strict=True)
        ]
    grouped = any(
        line and re.fullmatch(r"0\d\d\D*", str(line.amount)) and line.rival for line in lines
    )
    entries, ranks = Entries(sheet), []
    start = _first_entry(cells, lines, entries, role, reading)
    if role_of(entries.heading) == ("place", SURE) and all(map(is_amount, cells[start:])):
        reading.refuse(f"the only column is {quoted(entries.heading)}. Add one for the {role}.")
    for row in range(start, len(cells)):
        line, cell = lines[row], cells[row]
        if line and line.style == "bare":
            entries.add("", line.amount, row)
        elif (
            line and is_total(line.label) and (role == "prizes" or "pool" not in line.label.lower())
        ):
            entries.add("", line.rival or line.amount, row, total=True)
        elif _ABOUT.fullmatch(str(cell)[:LONGEST]):
            reading.note("line_skipped", skipped(sheet, row, "is about the tournament"))
        elif line is None:
            entries.add("", _unreadable(sheet, row, role, reading), row)
        else:
            if line.rival:
                line = _settle(line, grouped, sheet.where(row), reading)
            if line.number is not None and not line.label:
                ranks.append(line.number)
            entries.add(line.label, line.amount, row)
            if ranks[-2:] != sorted(set(ranks[-2:])) or (ranks and ranks[0] > 10):
                reading.refuse(
                    f"{sheet.where(row)} is {sheet.text(row)}, which could be two amounts, or a "
                    "rank and one. Put one amount on each line."
                )
    if role == "stacks":
        _flag_odd_ends(entries, lines, reading)
    return entries


def _flag_odd_ends(entries: Entries, lines: list[Line | None], reading: Reading) -> None:
    """A title or a footer can end in a number. Say so when the first or last line stands out."""

    def look(entry: int) -> tuple[object, ...]:
        line, amount = lines[entries.rows[entry]], written(str(entries.cells[entry]))
        text = str(entries.sheet.rows[entries.rows[entry]][-1])
        return line and line.style, bool(amount and amount.signs), bool(SEAT.match(text))

    count, sheet = len(entries.rows), entries.sheet
    for entry, near in ((0, 1), (count - 1, count - 2)) if count > 2 else ():
        odd = look(entry) != look(near) == look(2 * near - entry) or _TITLE.search(
            entries.labels[entry]
        )
        if odd and entry not in entries.totals:
            row = entries.rows[entry]
            reading.note(
                "line_unlike_others",
                f"{sheet.where(row).capitalize()} ({sheet.text(row)}) is unlike the others, but is "
                "counted as a player. Remove it if it is not one.",
            )


def _alternates(cells: list[Cell], role: str) -> bool:
    """A name or place on one line and its amount on the next, as web tables often paste."""
    return (
        len(cells) >= 4
        and len(cells) % 2 == 0
        and all(map(is_amount, cells[1::2]))
        and not any(
            is_amount(cell) or not read_places(str(cell))
            if role == "prizes"
            else is_total(cell) or not re.match(r"[^\W\d]", str(cell)) or parse_line(cell, role)
            for cell in cells[::2]
        )
    )


def _first_entry(
    cells: list[Cell], lines: list[Line | None], entries: Entries, role: str, reading: Reading
) -> int:
    """Pass over the titles. Those above a heading go without a word."""
    sheet = entries.sheet
    headed = next((at for at, cell in enumerate(cells[:10]) if _is_heading(cell)), -1)
    if any(line and line.style == "bare" for line in lines[: max(headed, 0)]):
        headed = -1
    styles = {line.style for line in lines[1:][-3:] if line and not is_total(line.label)}
    for row, (cell, line) in enumerate(zip(cells, lines, strict=True)):
        text = str(cell)[:LONGEST]
        if _is_heading(cell):
            entries.heading = text
            continue
        if sheet.word == "item" or (line and is_total(line.label)):
            return row
        if line is None:
            # "Ann: 1O0" is a mistyped entry, and must not pass for a title.
            mistyped = (
                BULLET.match(text)
                or SEAT.match(text)
                or re.match(r"\W{0,2}\d", text)
                or re.search(r"(^|\s|[:=–-])\W?\d(\S*$|[\d,.]{2}.*\d|[\d,.]{4})", text)
            )
            is_title = bool(not mistyped or _TITLE.search(text) or _ABOUT.fullmatch(text))
        else:
            unlike = line.style not in styles or row < headed
            is_title = line.style != "bare" and bool(
                (_TITLE.search(line.label) and unlike) or _ABOUT.fullmatch(text)
            )
        if not is_title and (line or row > headed):
            return row
        if row > headed or line:
            reading.note("line_skipped", skipped(sheet, row, "is taken as a title"))
    reading.refuse(f"{reading.field} has no amounts. Write {role} like 1500, 1,500 or 1.5k.")


def _is_heading(cell: Cell) -> bool:
    if not isinstance(cell, str) or re.search(r"\d", cell):
        return False
    words = cell.rstrip(":").split()
    return bool(
        header_score([" ".join(words)]) or (words and all(header_score([word]) for word in words))
    )


def _unreadable(sheet: Sheet, row: int, role: str, reading: Reading) -> Cell:
    """A lone word is left for the amount reader, which can say what is wrong with it."""
    text = str(next(cell for cell in sheet.rows[row] if cell != ""))
    if " " not in text:
        return text
    example = "Ann Lee: 44,500" if role == "stacks" else "10th-12th: 550"
    reading.refuse(
        f"{sheet.where(row)} is {sheet.text(row)}, which does not hold one clear {role[:-1]}. "
        f"Write it like {quoted(example)}, or remove it."
    )


def _settle(line: Line, grouped: bool, where: str, reading: Reading) -> Line:
    """Is "Ann 12 500" Ann with 12,500, or "Ann 12" with 500? Only other lines can tell."""
    name = line.label[: len(line.label) + 1 + len(str(line.amount)) - len(line.rival)].strip()
    if NUMBERED_NAME.fullmatch(line.label) and not str(line.amount).startswith("0"):
        return line
    if grouped or reading.locale:
        return line._replace(label=name, amount=line.rival)
    reading.refuse(
        f"{where} could be {quoted(name)} with {line.rival} (give {option('locale', 'fr')}) or "
        f"{quoted(line.label)} with {line.amount} (put a colon after the name)."
    )
