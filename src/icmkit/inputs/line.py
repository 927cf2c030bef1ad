"""One line of free text. Neither its first number nor its last is surely the amount."""

import re
from typing import NamedTuple

from icmkit.inputs.amounts import Cell, is_amount, written
from icmkit.inputs.headers import is_total
from icmkit.inputs.places import PLACES

LONGEST = 400
BULLET = re.compile(r"[-*•·▪◦–—>]\s+|[•·▪◦]")
SEAT = re.compile(
    r"(?:table\s*\d+\W{1,3})?(?:(?:seat|place|rank|no\.?)\s*#?\d+\b\s*[.):,–—-]?\s*"
    r"|#\d+[.):]?\s+|\d+(?:st|nd|rd|th)\b(?: place)?\s*[.):–—-]?\s*|\d{1,7}(?:\)|\.(?!\d))\s*)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(\d{1,7})(?:\s*[:–—-]\s+|\s+)(?=\S)")
_PLACE = re.compile(
    rf"{PLACES}(?:\s*[:)=|→]\s*|\s*[–—-]\s+|\s+)(?!0\d)(?=[^\s:=|–—-]|-\S)", re.IGNORECASE
)
NUMBERED_NAME = re.compile(r"(?:player|seat|villain|p) \d+", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")
_BLINDS = re.compile(
    r"(?:[,/|–—-]\s|[/|\s])[~≈]?\d[\d.,]*\s?(?:bbs?|big blinds?|blinds)$", re.IGNORECASE
)
_FILLER = re.compile(r"\s(?:in chips|each|apiece|per player)\.?$|[,;.*]$", re.IGNORECASE)
_WHERE_SEATED = re.compile(r"(?<=[\dkm)])(?:[\s,–-]+(?:table|seat) ?\d+){1,2}$", re.IGNORECASE)
_HOW_MANY = re.compile(r"[x×]\s?\d|\d\s?(?:[x×]|places|players|seats)", re.IGNORECASE)
_SEPARATOR = re.compile(
    r"(\s*[:=|\t→]\s*|\s+-\s+|\s*[–—]\s+|(?<=\S)[–—]|(?<=[^\d\s])-\s+|,\s+(?=\W?\d)|\s*\.{3,}\s*)"
)


class Line(NamedTuple):
    label: str
    amount: Cell
    style: str  # how the amount is set off: "bare", "marked" or "spaced"
    rival: str = ""  # another reading of the amount
    number: int | None = None  # a leading number that was taken for a rank


def parse_line(cell: Cell, role: str) -> Line | None:
    if is_amount(cell):
        return Line("", cell, "bare")
    text = str(cell)
    if len(text) > LONGEST:
        return None
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    if role == "prizes":
        if (aside := _ASIDE.search(text)) and _HOW_MANY.search(aside[1]) and not placed(text):
            return None
        line = named(text)
        unplaced = line if line and (not line.label or is_total(line.label)) else None
        return placed(text) or unplaced
    text = _WHERE_SEATED.sub("", text)
    if seat := SEAT.match(text):
        line = named(text[seat.end() :])
        return line and line._replace(style="marked")
    numbered = _NUMBERED.match(text)
    if numbered and (line := named(text[numbered.end() :])):
        return line._replace(
            number=int(numbered[1]), style="marked" if line.style == "bare" else line.style
        )
    return named(text)


def placed(cell: Cell) -> Line | None:
    place = _PLACE.match(str(cell)[:LONGEST])
    line = place and named(str(cell)[place.end() :])
    if not place or not line or line.rival:
        return None
    # In "1st: $500 + $100" and "3rd + 4th $100", what is before the last amount is no name.
    if any(re.match(r"\W?\d", word) and word[-1] != "%" for word in line.label.split()):
        return None
    return Line(f"{place['from']}-{place['to'] or place['from']}", line.amount, "marked")


def named(text: str) -> Line | None:
    """A name and an amount, in either order, with asides such as (61 bb) left off the end."""
    text = _FILLER.sub("", text).rstrip()
    aside = _ASIDE.search(text) or _BLINDS.search(text)
    if not aside:
        return _cut(text)
    before = text[: aside.start()].rstrip(" ,:–—-/|")
    inside = _FILLER.sub("", aside[1].strip()) if aside.re is _ASIDE else ""
    line = named(before)
    if is_amount(inside) and (
        line is None
        or "chips" in aside[0]
        or (line.style == "spaced" and len(str(line.amount)) < 3)
    ):
        found = written(inside)
        relative = found and (found.blinds or found.percent)
        plain = not re.search(r"\d{3}", before) and (line is None or not relative)
        if plain or "chips" in aside[0]:
            return Line(before, inside, "marked")
    return line or _cut(text)


def _cut(text: str) -> Line | None:
    if is_amount(text):
        return Line("", text, "bare")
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
        split_number = at and "," in parts[at - 1] and re.search(r"\s\d+$", name)
        if split_number or (at and ":" not in parts[at - 1] and _holds_an_amount(name)):
            return None
        return Line(name, parts[at], "marked")
    return None if found else _cut_at_space(text)


def _cut_at_space(text: str) -> Line | None:
    words = text.split(" ")
    starts = [
        at
        for at in range(max(len(words) - 6, 1), len(words))
        if is_amount(" ".join(words[at:]).removeprefix("-"))
    ]
    rest = " ".join(words[1:]).strip()
    if is_amount(words[0]) and (NUMBERED_NAME.fullmatch(rest) or not re.search(r"\s\W?\d", text)):
        return Line(rest, words[0], "spaced")
    if not starts or (is_amount(words[0]) and len(words[0]) > len(words[-1]) and starts[0] > 1):
        return None
    plain = [at for at in starts if words[at][:1].isdigit()]
    # A sign such as CHF belongs to the amount, unless it is all there is of the name.
    at = plain[-1] if len(plain) > 1 else starts[0]
    name, amount = " ".join(words[:at]).strip(), " ".join(words[at:])
    if len(plain) > 1:
        return Line(name, amount, "spaced", " ".join(words[plain[0] :]))
    return (
        None
        if (is_amount(name) and name[-1] != "%") or _holds_an_amount(name)
        else Line(name, amount, "spaced")
    )


def _holds_an_amount(name: str) -> bool:
    """Whether a word after the first could be a stack, as in "Ann 5000"."""
    words = [] if NUMBERED_NAME.fullmatch(name) else name.split()[1:]
    return any(
        is_amount(word.strip(",;()")) and not re.fullmatch(r"\d{1,2}|.*%", word) for word in words
    )
