"""The columns of a blind structure: by their headings, or else by how their numbers behave."""

import re
from collections.abc import Sequence
from itertools import pairwise

from icmkit.errors import quoted
from icmkit.inputs.level_lines import (
    BLINDS,
    BREAK,
    CLOCK,
    NOTHING,
    Draft,
    UnclearError,
    amount,
    blinds_in,
    draft_of,
    duration,
)
from icmkit.inputs.vocabulary import is_total

_ROLES = {
    "start": r"start(?:s|ing)?(?: time| at)?|ends?(?: time)?|(?:elapsed|running|total)(?: time)?",
    "minutes": r"(?:(?:level |round )?(?:duration|length|time) (?:in )?)?min(?:ute)?s?"
    r"|(?:level |round )?(?:duration|length)|(?:level|round) time",
    "time": r"time",
    "ante": r"(?:(?:bb|big blind|button) )?antes?(?: bb)?|bba",
    "blinds": r"small(?: blind)?/big(?: blind)?|sb/bb|blinds",
    "small": r"small(?: ?blinds?)?|sb",
    "big": r"big(?: ?blinds?)?|bb",
    "number": r"level(?: no| number| #)?|lvl|round|no|#",
    "is_break": r"(?:is )?break",
    "is_overtime": r"is overtime",
    "note": r"notes?|comments?|remarks?",
}
_HEADING = re.compile(
    "|".join(rf"(?<!\S)(?P<{role}>{words})(?!\S)" for role, words in _ROLES.items())
)
_NO = re.compile(rf"|0|false|{NOTHING}", re.I)


def roles_of(cells: Sequence[str]) -> list[str] | None:
    """What each column holds, if these are headings; "" where that is not known."""
    if any(re.match(r"\W*\d", cell) for cell in cells) or BLINDS.search(" ".join(cells)):
        return None
    names = [" ".join(re.sub(r"[^\w/#]|_", " ", cell.casefold()).split()) for cell in cells]
    names = [name.replace(" / ", "/") for name in names]
    if len(names) == 1:  # with only spaces between them
        if _HEADING.sub("", names[0]).strip():
            return None
        found: list[re.Match[str] | None] = list(_HEADING.finditer(names[0]))
    else:
        found = [_HEADING.fullmatch(name) for name in names]
    roles = [(one and one.lastgroup) or "" for one in found]
    if "minutes" in roles:
        roles = ["start" if role == "time" else role for role in roles]
    return roles if "blinds" in roles or {"small", "big"} <= set(roles) else None


def spaced_cells(line: str, roles: Sequence[str]) -> list[str] | None:
    """A line's cells under headings that only spaces divide, if it fills every column."""
    count = len(roles) - (roles[-1] == "note")
    cells = re.sub(r"(?i)^\s*level\s+|(?<=\d) (?=min|[ap]m\b)", "", line).split(maxsplit=count)
    cells = cells if len(cells) <= len(roles) else []
    is_full = len(cells) >= count and all(re.match(r"\d|[-–—]$", one) for one in cells[:count])
    return cells if is_full else None


def headed_draft(cells: Sequence[str], roles: Sequence[str]) -> Draft | None:
    if any(cells[len(roles) :]):
        raise UnclearError("has more cells than there are headings")
    row = {role: cell for role, cell in zip(roles, cells, strict=False) if not _NO.fullmatch(cell)}
    if any(is_total(cell) for cell in cells[:1]):
        return None
    given = " ".join(row.get(role, "") for role in ("blinds", "small", "big")).strip()
    words = " ".join(cell for role, cell in row.items() if re.search(r"[^\W\d]{3}", cell))
    is_break = "is_break" in row or BREAK.search(words)
    if is_break and not re.match(r"\W*\d+(?!\d|[ -]?min)", given):
        named = [cell for role, cell in row.items() if role != "note" and BREAK.search(cell)]
        draft = draft_of(named[0] if named else "Break") or Draft(is_break=True)
    elif not re.search(r"\d", given):
        if row.get("number", "").isdecimal():
            raise UnclearError("does not give both blinds")
        return None
    elif "is_break" in row:
        raise UnclearError("has both blinds and a break, which needs a line of its own")
    elif len(cells) == 1 and roles[0] != "blinds":
        return draft_of(cells[0])
    else:
        draft = _blinds(dict(zip(roles, cells, strict=False)))
    draft.note, draft.is_overtime = row.get("note", draft.note), "is_overtime" in row
    if counted := re.fullmatch(r"\D*(\d{1,4})\.?", row.get("number", "")):
        draft.number = None if draft.is_break and not counted[0].isdecimal() else int(counted[1])
    length = row.get("minutes") or row.get("time")
    if length and (clock := CLOCK.fullmatch(length)):
        draft.clock = clock[0]
    elif length and not BREAK.search(length):
        draft.minutes = duration(length)[0] or amount(length.removesuffix("m"))
    return draft


def _blinds(row: dict[str, str]) -> Draft:
    if row.get("small") and row.get("big"):
        draft = Draft((amount(row["small"]), amount(row["big"])))
    elif (found := blinds_in(re.sub("[$€£]", "", row.get("blinds", "")))) and found.start() == 0:
        draft = draft_of(found.string) or Draft()
    else:
        given = row.get("blinds") or row.get("small") or row.get("big")
        raise UnclearError(f"gives {quoted(given)}, not both blinds")
    if not _NO.fullmatch(row.get("ante", "")):
        draft.ante = amount(row["ante"])
    return draft


def place_blinds(drafts: Sequence[Draft]) -> None:
    """In rows of bare numbers, the blinds are the neighbours of which one doubles the other."""
    bare = [one for one in drafts if not (one.is_break or one.blinds) and len(one.after) > 1]
    firsts = [one.after[0] for one in bare if one.number is None and len(one.after) > 2]
    is_numbered = len(firsts) > 1 and _counts_up(firsts)

    def fit(at: int) -> tuple[int, bool]:
        pairs = [one.after[at : at + 2] for one in bare if len(one.after) > at + 1]
        doubled = sum((big == 2 * small) + (small <= big <= 3 * small) for small, big in pairs)
        return doubled, at == is_numbered

    at = max(range(3), key=fit)
    for one in bare:
        own = min(at, len(one.after) - 2)
        one.before, one.blinds = one.after[:own], (one.after[own], one.after[own + 1])
        one.after = one.after[own + 2 :]


def place_the_rest(drafts: Sequence[Draft]) -> list[str]:
    """Give the numbers around the blinds their roles. Says what was assumed."""
    levels, assumed = [one for one in drafts if one.blinds], []
    led = [one for one in levels if one.before and one.number is None]
    if _counts_up([one.before[0] for one in led]):
        for one in led:
            one.number = one.before.pop(0)
    for side, at, words in (
        ("before", -1, "number before the blinds"),
        ("after", -1, "last number"),
        ("after", 0, "first number after the blinds"),
    ):
        rows = [one for one in levels if getattr(one, side) and one.minutes is None]
        if _are_minutes([getattr(one, side)[at] for one in rows], rows):
            assumed.append(f"the {words} is read as the minutes")
            for one in rows:
                one.minutes = getattr(one, side).pop(at)
    if rows := [one for one in levels if one.after and one.ante is None]:
        assumed.append("the number after the blinds is read as the ante")
        for one in rows:
            one.ante = one.after.pop(0)
    return assumed


def place_clocks(drafts: Sequence[Draft]) -> None:
    """Times that never repeat are when levels start. Others, like 20:00 or 0:20, are lengths."""
    timed = [(one, found) for one in drafts if (found := CLOCK.fullmatch(one.clock))]
    playing = [one.clock for one, _ in timed if not one.is_break]
    if len(set(playing)) == len(playing) > 1 or any(found[4] for _, found in timed):
        starts = [int(found[1]) * 60 + int(found[2]) for _, found in timed]
        gaps = [(later - start) % (12 * 60) for start, later in pairwise(starts)]
        # An untimed break between two starts would be counted twice.
        lengths: Sequence[float] = gaps if len(timed) == len(drafts) else []
    else:
        lengths = [_length(*map(int, found.groups("0")[:3])) for _, found in timed]
    for (one, _), minutes in zip(timed, lengths, strict=False):
        one.minutes = one.minutes or minutes


def _length(first: int, second: int, third: int) -> float:
    # No level lasts five hours, so 20:00 is minutes, also once a spreadsheet has made it 20:00:00.
    return first + second / 60 if first >= 5 else first * 60 + second + third / 60


def _counts_up(numbers: Sequence[float]) -> bool:
    steps = [later - one for one, later in pairwise(numbers)]
    return 2 * sum(step in (1, 2) for step in steps) > len(steps) if steps else numbers == [1]


def _are_minutes(values: Sequence[float], rows: Sequence[Draft]) -> bool:
    """Antes grow with the blinds, and minutes hardly do."""
    bigs = [one.blinds[1] for one in rows if one.blinds]
    if not values or values == bigs or not 1 <= min(values) <= max(values) <= 180:
        return False
    return values[-1] < 2 * values[0] or all(one.ante is not None or one.after[1:] for one in rows)
