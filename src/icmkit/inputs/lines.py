"""Free text, one entry a line. Neither the first number nor the last is surely the amount."""

import re
from typing import NamedTuple

from icmkit.errors import quoted
from icmkit.inputs.amounts import Cell, is_amount, written
from icmkit.inputs.columns import skipped
from icmkit.inputs.headers import SURE, header_score, is_total, role_of
from icmkit.inputs.places import PLACES
from icmkit.inputs.sheets import Entries, Reading, Sheet

_LONGEST = 400
_BULLET = re.compile(r"[-*•·▪◦–—>]\s+|[•·▪◦]")
_SEAT = re.compile(
    r"(?:table\s*\d+\W{1,3})?(?:(?:seat|place|rank|no\.?)\s*#?\d+\b\s*[.):,–—-]?\s*"
    r"|#\d+[.):]?\s+|\d+(?:st|nd|rd|th)\b(?: place)?\s*[.):–—-]?\s*|\d{1,7}(?:\)|\.(?!\d))\s*)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(\d{1,7})(?:\s*[:–—-]\s+|\s+)(?=\S)")
_PLACE = re.compile(
    rf"{PLACES}(?:\s*[:)=|→]\s*|\s*[–—-]\s+|\s+)(?!0\d)(?=[^\s:=|–—-]|-\S)", re.IGNORECASE
)
_NUMBERED_NAME = re.compile(r"(?:player|seat|villain|p) \d+", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")
_BLINDS = re.compile(
    r"(?:[,/|–—-]\s|[/|\s])[~≈]?\d[\d.,]*\s?(?:bbs?|big blinds?|blinds)$", re.IGNORECASE
)
_FILLER = re.compile(r"\s(?:in chips|each|apiece|per player)\.?$|[,;.]$", re.IGNORECASE)
_SEPARATOR = re.compile(
    r"(\s*[:=|\t→]\s*|\s+-\s+|\s*[–—]\s+|(?<=\S)[–—]|(?<=[^\d\s])-\s+|,\s+(?=\W?\d)|\s*\.{3,}\s*)"
)
# Lines about the tournament, which hold a number but are no player.
_ABOUT = re.compile(
    r"(?:(?:avg\.?|average)(?: (?:chip )?(?:stack|count|chips))?|blinds?|big blind|antes?|level|"
    r"day|"
    r"table|event|flight|entries|entrants|players(?: left| remaining)?|remaining|buy-?in|date|"
    r"prize ?pool)\s*[:#=–—-]?\s*\W?\d[^a-z]*(?:[abk]\b.*|ante.*)?|#\s*\D.*|(?:source|notes?):.*",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(?:day|level|event|table|counts|payouts|results|standings|report|series|\d{4}-\d\d)\b",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    label: str
    amount: Cell
    style: str  # how the amount is set off: "bare", "marked" or "spaced"
    rival: str = ""  # another reading of the amount
    number: int | None = None  # a leading number that was taken for a rank


def line_entries(sheet: Sheet, role: str, reading: Reading) -> Entries:
    cells = [next(cell for cell in row if cell != "") for row in sheet.rows]
    if role == "stacks" and _alternates(cells):
        return Entries(
            sheet, list(map(str, cells[::2])), cells[1::2], list(range(1, len(cells), 2))
        )
    lines = [_parse(cell, role) for cell in cells]
    if role == "prizes" and any(line and line.label and not is_total(line.label) for line in lines):
        lines = [
            line if line and line.label else _placed(cell) or line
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
            _named(str(cell)) if line and line.number is not None else line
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
        elif _ABOUT.fullmatch(str(cell)[:_LONGEST]):
            reading.warnings.append(skipped(sheet, row, "is about the tournament"))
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
                    f"{sheet.where(row)} is {sheet.text(row)}, which could be two amounts or a "
                    f"rank "
                    f"and one. Put one amount on a line, or a comma between and give "
                    f"{reading.column_option}."
                )
    return entries


def _alternates(cells: list[Cell]) -> bool:
    """A name on one line and its stack on the next, as a web page's table often pastes."""
    return (
        len(cells) >= 4
        and len(cells) % 2 == 0
        and all(map(is_amount, cells[1::2]))
        and not any(
            is_total(cell) or not re.match(r"[^\W\d]", str(cell)) or _parse(cell, "stacks")
            for cell in cells[::2]
        )
    )


def _first_entry(
    cells: list[Cell], lines: list[_Line | None], entries: Entries, role: str, reading: Reading
) -> int:
    """Pass over the titles. Those above a heading go without a word."""
    sheet = entries.sheet
    headed = next((at for at, cell in enumerate(cells[:10]) if _is_heading(cell)), -1)
    if any(line and line.style == "bare" for line in lines[: max(headed, 0)]):
        headed = -1
    styles = {line.style for line in lines[1:][-3:] if line and not is_total(line.label)}
    for row, (cell, line) in enumerate(zip(cells, lines, strict=True)):
        text = str(cell)[:_LONGEST]
        if _is_heading(cell):
            entries.heading = text
            continue
        if sheet.word == "item" or (line and is_total(line.label)):
            return row
        if line is None:
            # "Ann: 1O0" is a mistyped entry, and must not pass for a title.
            mistyped = (
                _BULLET.match(text)
                or _SEAT.match(text)
                or re.search(r"(^|\s|[:=–-])\W?\d\S*$", text)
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
            reading.warnings.append(skipped(sheet, row, "is taken as a title"))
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


def _settle(line: _Line, grouped: bool, where: str, reading: Reading) -> _Line:
    """Is "Ann 12 500" Ann with 12,500, or "Ann 12" with 500? Only other lines can tell."""
    name = line.label[: len(line.label) + 1 + len(str(line.amount)) - len(line.rival)].strip()
    if _NUMBERED_NAME.fullmatch(line.label) and not str(line.amount).startswith("0"):
        return line
    if grouped or reading.locale:
        return line._replace(label=name, amount=line.rival)
    reading.refuse(
        f"{where} could be {quoted(name)} with {line.rival} (give --locale fr) or "
        f"{quoted(line.label)} with {line.amount} (put a colon after the name)."
    )


def _parse(cell: Cell, role: str) -> _Line | None:
    if is_amount(cell):
        return _Line("", cell, "bare")
    text = str(cell)
    if len(text) > _LONGEST:
        return None
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if role == "prizes":
        line = _named(text)
        unplaced = line if line and (not line.label or is_total(line.label)) else None
        return _placed(text) or unplaced
    if seat := _SEAT.match(text):
        line = _named(text[seat.end() :])
        return line and line._replace(style="marked")
    numbered = _NUMBERED.match(text)
    if numbered and (line := _named(text[numbered.end() :])):
        return line._replace(
            number=int(numbered[1]), style="marked" if line.style == "bare" else line.style
        )
    return _named(text)


def _placed(cell: Cell) -> _Line | None:
    place = _PLACE.match(str(cell)[:_LONGEST])
    line = place and _named(str(cell)[place.end() :])
    if not place or not line or line.rival:
        return None
    # In "1st: $500 + $100" the first amount is no name.
    if any((one := written(word)) and not one.percent for word in line.label.split()):
        return None
    return _Line(f"{place['from']}-{place['to'] or place['from']}", line.amount, "marked")


def _named(text: str) -> _Line | None:
    """A name and an amount, in either order, with asides such as (61 bb) left off the end."""
    text = _FILLER.sub("", text).rstrip()
    aside = _ASIDE.search(text) or _BLINDS.search(text)
    if not aside:
        return _cut(text)
    before = text[: aside.start()].rstrip(" ,:–—-/|")
    inside = _FILLER.sub("", aside[1].strip()) if aside.re is _ASIDE else ""
    line = _named(before)
    if is_amount(inside) and (
        line is None or (line.style == "spaced" and len(str(line.amount)) < 3)
    ):
        found = written(inside)
        relative = found and (found.blinds or found.percent)
        if not re.search(r"\d{3}", before) and (line is None or not relative):
            return _Line(before, inside, "marked")
    return line or _cut(text)


def _cut(text: str) -> _Line | None:
    if is_amount(text):
        return _Line("", text, "bare")
    parts = _SEPARATOR.split(text)
    found = [at for at in range(0, len(parts), 2) if is_amount(parts[at].removeprefix("-"))]
    if found == [0, 2] and len(parts) == 3 and parts[0].isdecimal() and ":" in parts[1]:
        found = [2]  # a name made of digits
    if len(found) == 1:
        at = found[0]
        name = "".join(parts[: at - 1] if at else parts[2:])
        # "Ann: 5000, Bo: 3000" and "Ann 5000 - 25" hold more than one entry's numbers.
        rest = "".join(parts[at + 1 :]) if at else ""
        if re.search(r"[:=]\s*\W?\d", name) or re.search(r"\d", rest):
            return None
        if at and ":" not in parts[at - 1] and _holds_an_amount(name):
            return None
        return _Line(name, parts[at], "marked")
    return None if found else _cut_at_space(text)


def _cut_at_space(text: str) -> _Line | None:
    words = text.split(" ")
    starts = [
        at
        for at in range(max(len(words) - 6, 1), len(words))
        if is_amount(" ".join(words[at:]).removeprefix("-"))
    ]
    if not starts:
        first = len(words) > 1 and is_amount(words[0]) and not re.search(r"\s\W?\d", text)
        return _Line(" ".join(words[1:]).strip(), words[0], "spaced") if first else None
    plain = [at for at in starts if words[at][:1].isdigit()]
    # A sign such as CHF belongs to the amount, unless it is all there is of the name.
    at = plain[-1] if len(plain) > 1 else starts[0]
    name, amount = " ".join(words[:at]).strip(), " ".join(words[at:])
    if len(plain) > 1:
        return _Line(name, amount, "spaced", " ".join(words[plain[0] :]))
    return None if is_amount(name) or _holds_an_amount(name) else _Line(name, amount, "spaced")


def _holds_an_amount(name: str) -> bool:
    """Whether a word after the first could be a stack, as in "Ann 5000"."""
    words = [] if _NUMBERED_NAME.fullmatch(name) else name.split()[1:]
    return any(is_amount(word.strip(",;")) and not re.fullmatch(r"\d{1,2}", word) for word in words)
