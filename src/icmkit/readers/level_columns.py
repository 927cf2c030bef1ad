"""The columns of a blind structure: by their headings, or else by the only order that fits."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from icmkit.core.errors import quoted
from icmkit.core.words import listed
from icmkit.readers.headings import Headings, heading_words
from icmkit.readers.level_lines import (
    NO_BLINDS,
    WITH_BREAK,
    Draft,
    are_usual_blinds,
    clock_minutes,
    draft_of,
)
from icmkit.readers.level_tokens import LevelLine, UnclearError, amount
from icmkit.readers.notation import Cell
from icmkit.readers.vocabulary import is_total

_HEADINGS = Headings(
    start="start(s|ing)?( time| at)?|ends?( time)?|(elapsed|running|total)( time)?",
    minutes="((level |round )?(duration|length|time) (in )?)?min(ute)?s?"
    "|(level |round )?(duration|length)|(level|round) time",
    time="time",
    ante="((bb|big blind|button) )?antes?( bb)?|bba",
    blinds="small( blind)? big( blinds?)?|sb bb|blinds",
    small="small( blinds?)?|sb",
    big="big( blinds?)?|bb",
    number="level( no| number| #)?|lvl|round|no|#",
    is_break="(is )?break",
    is_overtime="is overtime",
    note="notes?|comments?|remarks?",
)
_EMPTY = re.compile(r"|0|false|[-–—]+|none|no|n/a", re.IGNORECASE)
_NAMES = {
    "number": "level",
    "small": "small blind",
    "big": "big blind",
    "ante": "ante",
    "minutes": "minutes",
}
# The orders in which people write columns without headings.
_LAYOUTS = [
    (*number, *rest.split())
    for number in ((), ("number",))
    for rest in (
        "small big ante",
        "small big ante minutes",
        "small big minutes ante",
        "minutes small big ante",
    )
]
_SHORTEST, _LONGEST = 3, 180  # the minutes that a number with no unit or heading could be


def roles_of(cells: Sequence[Cell]) -> list[str]:
    """What each column holds, with "" for one that is not known. Empty if these are no headings."""
    if any(re.search(r"^\W*\d|\d ?[-–/] ?\d", str(cell)) for cell in cells):
        return []
    roles = _spaced_roles(cells[0]) if len(cells) == 1 else list(map(_HEADINGS.role_of, cells))
    if "minutes" in roles:
        roles = ["start" if role == "time" else role for role in roles]
    return roles if "blinds" in roles or {"small", "big"} <= set(roles) else []


def _spaced_roles(line: Cell) -> list[str]:
    """Headings with only spaces between them. Each takes as many words as it can."""
    words = " ".join(map(heading_words, re.split(r"\s\s+", str(line)))).split()
    roles: list[str] = []
    while words:
        # "BB Ante" after a small blind is two columns, unless the big blind has come already.
        needs_big = roles[-1:] == ["small"]
        for count in range(min(len(words), 4), 0, -1):
            role = _HEADINGS.role_of(" ".join(words[:count]))
            if role and not (needs_big and role == "ante"):
                break
        else:
            return []
        roles.append(role)
        words = words[count:]
    return roles


def headed_draft(cells: Sequence[str], roles: Sequence[str]) -> Draft:
    """A row of cells under headings."""
    if any(cells[len(roles) :]):
        raise UnclearError("has more cells than there are headings")
    if is_total(cells[0]):
        return Draft(is_remark=True)
    row, length = _without_length(cells, roles)
    filled = {role: cell for role, cell in row.items() if not _EMPTY.fullmatch(cell)}
    given = " ".join(filled.get(role, "") for role in ("blinds", "small", "big"))
    breaks = [role for role, cell in filled.items() if "break" in LevelLine(cell).kinds]
    if re.match(r"\W*\d", given):
        if "is_break" in filled:
            raise UnclearError(WITH_BREAK)
        draft = _blinds(row)
    elif breaks or "is_break" in filled:
        draft = draft_of(next((row[role] for role in breaks if role != "note"), "Break"))
    elif filled.get("number", "").isdecimal() or re.search(r"\d", given):
        raise UnclearError(NO_BLINDS)
    else:
        return Draft(is_remark=True)
    draft.note, draft.is_overtime = filled.get("note", draft.note), "is_overtime" in filled
    if number := re.fullmatch(r"\D*(\d{1,4})\D*", filled.get("number", "")):
        draft.number = None if "number" in breaks else int(number[1])
    draft.minutes = length or draft.minutes
    role = "minutes" if "minutes" in filled else "time"
    if role in filled and role not in breaks:
        if LevelLine(row[role]).kinds != ["clock"]:
            draft.minutes = LevelLine(row[role]).take_length() or amount(row[role])
        elif role == "minutes":
            draft.minutes = _clock_length(row[role])
        else:
            draft.clock = row[role]
    return draft


def _without_length(cells: Sequence[str], roles: Sequence[str]) -> tuple[dict[str, str], float]:
    """The cells by role, and a length that is given with its unit under some other heading."""
    row, lengths = {}, set()
    has_column = any(cell for role, cell in zip(roles, cells, strict=False) if role == "minutes")
    for role, cell in zip(roles, cells, strict=False):
        line = LevelLine(cell)
        row[role] = cell
        if role != "note" and line.find("mistyped", "minutes"):
            raise UnclearError(f"has {quoted(cell)} where a length belongs")
        if role in ("minutes", "start") or (has_column and role in ("", "note")):
            continue
        length = line.take_length() if {"minutes", "hours"} & set(line.kinds) else None
        # In a remark, a length may be that of something else.
        if length and not (role in ("", "note") and "word" in line.kinds):
            lengths.add(length)
            row[role] = line.text.replace("(", " ").replace(")", " ").strip()
    if len(lengths) > 1:
        raise UnclearError("gives two lengths")
    return row, max(lengths, default=0)


def _blinds(row: dict[str, str]) -> Draft:
    if row.get("small") and row.get("big"):
        draft = Draft((amount(row["small"]), amount(row["big"])))
    else:
        draft = draft_of(given := row.get("blinds") or row.get("small") or row["big"])
        if draft.is_remark or draft.is_break:
            raise UnclearError(f"gives {quoted(given)}, not both blinds")
    if not _EMPTY.fullmatch(row.get("ante", "")):
        draft.ante = amount(row["ante"])
    return draft


def spaced_draft(text: str, roles: list[str]) -> Draft:
    """A line of free text, under headings that only spaces divide, or under none."""
    # In the command's own table the note follows the start time, and is kept to the letter.
    own = re.fullmatch(r"(.* [\d.]+)  +\d+:\d\d((?:  .*)?)", text)
    if own and roles[-3:] == ["minutes", "start", "note"]:
        draft = replace(draft_of(f"{own[1]} min"), note=own[2])
    else:
        draft = draft_of(text, has_note="note" in roles)
    if draft.is_break or draft.is_remark or draft.is_for_all:
        return draft
    same = {"blinds": ["small", "big"], "time": ["minutes"]}
    layout = [name for role in roles for name in same.get(role, [role]) if name in _NAMES]
    return (_laid_out(draft, layout) if layout else None) or draft


def _laid_out(draft: Draft, layout: Sequence[str]) -> Draft | None:
    """The draft with its loose numbers in these columns, if they fill them all but the ante."""
    known = {"number": draft.number, "ante": draft.ante, "minutes": draft.minutes or draft.span}
    known |= {"small": draft.blinds, "big": draft.blinds}
    numbers = draft.before + draft.after
    roles = [role for role in layout if known[role] is None]
    if draft.clock and len(roles) > len(numbers) and "minutes" in roles:
        roles.remove("minutes")
    if len(roles) > len(numbers) and "ante" in roles:
        roles.remove("ante")
    in_front = [role for role in roles if layout.index(role) < layout.index("small")]
    if len(roles) != len(numbers) or (draft.blinds and len(in_front) != len(draft.before)):
        return None
    values = dict(zip(roles, numbers, strict=True))
    return replace(
        draft,
        blinds=draft.blinds or (values["small"], values["big"]),
        number=values.get("number", draft.number),
        ante=values.get("ante", draft.ante),
        minutes=values.get("minutes", draft.minutes),
        before=[],
        after=[],
    )


def place_numbers(drafts: list[Draft]) -> list[str]:
    """Give loose numbers their roles, if only one order of columns fits. Names those columns."""
    levels = [draft for draft in drafts if not draft.is_break]
    loose = [draft for draft in levels if draft.before or draft.after]
    if not loose:
        return []
    readings: list[tuple[list[Draft], list[str]]] = []
    for layout in _LAYOUTS:
        # A level without loose numbers may lack its number, but not the length that others have.
        order = {True: layout, False: [role for role in layout if role != "number"]}
        tried = [_laid_out(level, order[bool(level.before or level.after)]) for level in levels]
        placed = [level for level in tried if level]
        is_new = all(placed != other for other, _ in readings)
        if len(placed) == len(levels) and is_new and _is_likely(levels, placed):
            roles = [
                role for role in layout if role in ("small", "big") or _column(levels, placed, role)
            ]
            readings.append((placed, [_NAMES[role] for role in roles]))
    if not readings:
        odd = max(loose, key=lambda draft: len(draft.before + draft.after))
        raise UnclearError(f"{odd.where} has numbers that cannot be placed")
    # The likelier reading has lengths, unless those would double in the course of the night.
    placed, names = max(readings, key=lambda reading: _has_steady_lengths(levels, reading[0]))
    if len(readings) > 1:
        choices = listed([f'"{", ".join(names)}"' for _, names in readings], last="or")
        placed[levels.index(loose[0])].doubt = f"could be {choices}, and no heading says which"
    remaining = iter(placed)
    drafts[:] = [draft if draft.is_break else next(remaining) for draft in drafts]
    return names


def _has_steady_lengths(levels: list[Draft], placed: list[Draft]) -> int:
    """1 for lengths that stay about the same, -1 for those that double, and 0 for none."""
    minutes = _column(levels, placed, "minutes")
    return (1 if minutes[-1] < 2 * minutes[0] else -1) if minutes else 0


def _column(levels: list[Draft], placed: list[Draft], role: str) -> list[float]:
    """The loose numbers that were given a role."""
    pairs = (
        (getattr(old, role), getattr(new, role)) for old, new in zip(levels, placed, strict=True)
    )
    return [new for old, new in pairs if old is None and new is not None]


def _is_likely(levels: list[Draft], placed: list[Draft]) -> bool:
    for old, new in zip(levels, placed, strict=True):
        small, big = new.blinds or (0, 0)
        if not (old.blinds or are_usual_blinds(small, big)):
            return False
        if old.ante is None and new.ante and not big / 25 <= new.ante <= big:
            return False
    numbers, minutes = _column(levels, placed, "number"), _column(levels, placed, "minutes")
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    counts_up = 2 * sum(step in (1, 2) for step in steps) > len(steps) or numbers in ([], [1])
    antes = [level.ante or 0 for level in placed] if _column(levels, placed, "ante") else []
    bigs = [level.blinds[1] for level in placed if level.blinds]
    if antes != sorted(antes) or (len(set(antes)) == 1 and antes[0] and max(bigs) > 3 * min(bigs)):
        return False  # an ante grows with the blinds
    return counts_up and (not minutes or _are_lengths(minutes))


def _are_lengths(minutes: Sequence[float]) -> bool:
    """Antes and times grow all night, and the lengths of levels hardly do."""
    return min(minutes) >= _SHORTEST and max(minutes) <= min(_LONGEST, 4 * min(minutes))


def place_times(drafts: Sequence[Draft]) -> None:
    """Work out lengths from ranges like 30-60, and from times like 20:00 or 7:30 pm."""
    reached = None
    for draft in drafts:
        if draft.span:
            start, end = draft.span
            if start > 0 if reached is None else start < reached:
                raise UnclearError(f"{draft.where} has a range that is not the night's minutes")
            # 31-60 after 0-30 lasts 30 minutes too.
            draft.minutes, reached = end - (reached if start - 1 == reached else start), end
    timed = [draft for draft in drafts if draft.clock]
    if all(draft.minutes for draft in timed):
        return
    clocks = [draft.clock for draft in timed if not draft.is_break]
    minutes = [_clock_length(draft.clock) for draft in timed]
    is_time_of_day = any(re.search("[ap]", clock, re.I) for clock in clocks)
    if is_time_of_day or len(set(clocks)) == len(clocks) > 1:
        starts = [clock_minutes(draft.clock) for draft in timed]
        gaps = [(later - start) % (12 * 60) for start, later in pairwise(starts)]
        are_starts = is_time_of_day or max(gaps) <= _LONGEST
        are_lengths = (
            not is_time_of_day and _are_lengths(minutes) and not any(m % 1 for m in minutes)
        )
        if are_starts == are_lengths:
            timed[0].doubt = "has a time that could be its start or its length"
        if are_starts or not are_lengths:
            # An untimed break between two starts would be counted twice.
            minutes = [*gaps] if len(timed) == len(drafts) else []
    for draft, length in zip(timed, minutes, strict=False):
        draft.minutes = draft.minutes or length


def _clock_length(clock: str) -> float:
    first, second, third, *_ = [*map(int, re.findall(r"\d+", clock)), 0, 0]
    # No level lasts five hours, so 20:00 is minutes, also once a spreadsheet has made it 20:00:00.
    return first + second / 60 if first >= 5 else first * 60 + second + third / 60
