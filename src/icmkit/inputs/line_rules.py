"""Whether a line with a label and a number is a player's. The first rule that fits decides.

1. A total, an average or a count of the players whose number agrees with the rest is left out.
2. Any other row under a header is counted, whatever the name.
3. In free text, a label that has only words that are nobody's name is left out.
4. A line that has one of a few signs of being something else is asked about.
5. The rest are counted.

The rules go by rough sizes, before the amounts are read. So a line that is left out cannot sway how
the others' decimal marks are taken.
"""

import math
import re
from collections.abc import Iterator
from statistics import median_low

from icmkit import limits
from icmkit.errors import quoted
from icmkit.inputs.entries import Entries, Remark
from icmkit.inputs.notation import repeats, size_of, written
from icmkit.inputs.vocabulary import (
    AVERAGES,
    BLIND_POSITIONS,
    BLINDS,
    NAME_LIKE_TOTALS,
    POSITIONS,
    Kind,
    is_total,
    kind_of,
    words_in,
)
from icmkit.money import show_chips

# A stack equals the others' sum about once in (sum / smallest chip) tables. Past this many, that is
# no accident.
_UNLIKELY = 30
_YEAR = re.compile(r"20[1-4]\d")
_NUMBERED_TITLES = {"day", "top", "game", "night", "round", "flight", "left"}


def apply_rules(entries: Entries) -> None:
    """It leaves rows out and asks about them, and takes the former out of the entries."""
    kinds = _kinds_of(entries)
    if kinds:
        _check_summaries(entries, kinds)
        entries.drop_left_out()
    # No list that people write by hand is longer, and a program's file has no stray lines.
    if entries.is_free_text and len(entries.rows) <= limits.FREE_TEXT_LINES:
        for at, reading in _other_readings(entries):
            _ask(entries, at, reading)


def _ask(entries: Entries, at: int, reading: str) -> None:
    row, label, cell = entries.rows[at], entries.labels[at], entries.cells[at]
    if row not in entries.remarks:
        why = f"could be {quoted(label) if label else 'a player'} with {cell} chips, or {reading}"
        entries.ask(row, why, "If it is no player, remove it.", label, cell)


def _kinds_of(entries: Entries) -> dict[int, Kind]:
    """By entry, for all whose labels are not plainly names."""
    # Labels like "Player 7" differ only in their digits, so a large file has few to look up.
    stems = re.sub(r"\d+", "9", "\0".join(entries.labels)).split("\0")
    distinct = set(stems)
    known = {stem: kind for stem in distinct if (kind := _kind(stem)) != "name"}
    if not known or distinct == {""}:
        return {}
    kinds = {at: known[stem] for at, stem in enumerate(stems) if stem in known}
    # "SB" and "BB" are players where others are named by their positions too.
    if len(distinct) < 30:
        words = set(words_in(" ".join(distinct)))
        if words & POSITIONS or words <= BLIND_POSITIONS:
            is_position = {stem: set(words_in(stem) or [""]) <= BLIND_POSITIONS for stem in known}
            kinds = {at: kind for at, kind in kinds.items() if not is_position[stems[at]]}
    return {at: kind for at, kind in kinds.items() if not entries.is_counted(entries.rows[at])}


def _kind(label: str) -> Kind:
    kind = kind_of(label)
    is_open = not label or (kind == "name" and label.casefold() in NAME_LIKE_TOTALS)
    return "either" if is_open else kind


def _check_summaries(entries: Entries, kinds: dict[int, Kind]) -> None:
    """The first three rules, for the lines that are not plainly players'."""
    sizes = [size_of(cell) * repeats(cell) for cell in entries.cells]
    has_blinds = any(BLINDS & set(words_in(entries.sheet.raw(row))) for row in entries.remarks)
    has_blinds |= any("blind" in entries.labels[at].casefold() for at in kinds)
    sure = [size for at, size in enumerate(sizes) if at not in kinds]
    doubtful = [at for at, kind in kinds.items() if kind == "either"]
    since = 0  # the first entry after the last total
    for at, kind in kinds.items():
        row, label, cell = entries.rows[at], entries.labels[at], entries.cells[at]
        words, size = set(words_in(label)), sizes[at]
        # The rest are the sure players, with or without the other lines that could be players.
        rests = [sure, sure + [sizes[other] for other in doubtful[:50] if other != at]]
        agreed_with = next((rest for rest in rests if _summary(size, rest, label)), [])
        agreed = _summary(size, agreed_with, label)
        if is_total(label) and math.isclose(size, sum(sizes[since:at])):
            agreed = "the sum of the others"
        since = at + 1 if is_total(label) else since
        if kind == "fact" and agreed and "total" in words:  # That word needs no notice.
            entries.remarks[row] = Remark("total", label=label, cell=cell)
        elif agreed and _could_be_chance(label, size, agreed_with):
            _ask(entries, at, agreed)
        elif agreed:
            entries.leave_out(row, f"is {agreed}", label, cell)
        elif (
            kind == "fact" and is_total(label) and words.isdisjoint({"prize", "pool", "prizepool"})
        ):
            why = f"gives the total as {show_chips(size)}, but the rows add up to "
            why += show_chips(sum(sure))
            if entries.is_free_text:
                entries.remarks[row] = Remark("total", why, label, cell, "total_differs")
            else:
                entries.ask(row, why, "Correct it.", label, cell)
        elif not label or words <= NAME_LIKE_TOTALS or row in entries.seated:
            continue
        elif not entries.is_free_text:
            if kind == "fact" and (len(words) > 1 or words & AVERAGES):
                _ask(entries, at, "about the tournament")
        elif (
            kind == "fact"
            or (words == {"ante"} and has_blinds)
            or (words <= _NUMBERED_TITLES and size < 100 < min(sure or [0]) / 2)
        ):
            entries.leave_out(row, "is about the tournament", label, cell)
        else:
            _ask(entries, at, "about the tournament")


def _summary(size: float, rest: list[float], label: str) -> str:
    """What the number says about the rest, or "" if it says nothing."""
    if len(rest) < 2 or not size:
        return ""
    total = sum(rest)
    if math.isclose(size, total):
        return "the sum of the others"
    # Where a word says that it is the average, it may be rounded.
    slack = size / 50 if AVERAGES.intersection(words_in(label)) else min(1, size / 1000)
    if abs(size - total / len(rest)) < slack:
        return "the mean of the others"
    return "the number of players" if size == len(rest) else ""


def _could_be_chance(label: str, size: float, rest: list[float]) -> bool:
    """Whether a player who goes by this one word could have just that stack."""
    words = words_in(label)
    if (
        kind_of(label) == "fact"
        or label.islower()
        or not words
        or (len(words) > 1 and not label.istitle())
    ):
        return False
    return not _is_too_exact(size, rest)


def _is_too_exact(size: float, rest: list[float]) -> bool:
    """For a number that is the sum, the mean or the count of the rest."""
    chip = math.gcd(*map(int, rest)) or 1
    if math.isclose(size, sum(rest)):
        return size / chip >= _UNLIKELY
    # The others' chips could not make such a stack.
    return chip >= 25 and size % 25 != 0


def _other_readings(entries: Entries) -> Iterator[tuple[int, str]]:
    """The fourth rule: each entry that could be something else, with what that is."""
    labels, cells, rows = entries.labels, entries.cells, entries.rows
    sizes = [size_of(cell) * repeats(cell) for cell in cells]
    # A line that is already in question must not hide what is odd about the others.
    sure = [at for at, row in enumerate(rows) if row not in entries.remarks]
    for at in sure[:2]:
        if labels[at] and rows[at] not in entries.seated and _YEAR.fullmatch(str(cells[at])):
            yield at, "a title with its year"
            sure.remove(at)
        elif labels[at] and sizes[at] >= 100:
            break
    for at in {*sure[:1], *sure[-1:]}:
        rest = [sizes[other] for other in sure if other != at]
        if (summary := _summary(sizes[at], rest, "")) and _is_too_exact(sizes[at], rest):
            yield at, summary

    unseated = [at for at, label in enumerate(labels) if label and rows[at] not in entries.seated]
    lower = [at for at in unseated if _ends_in_lower_case(labels[at])]
    phrases = [at for at in lower if " " in labels[at]]
    money = [at for at, cell in enumerate(cells) if (found := written(str(cell))) and found.signs]
    for odd, reading in ((lower, "a remark"), (phrases, "a remark"), (money, "a sum of money")):
        if 2 * len(odd) <= len(rows):
            yield from ((at, reading) for at in odd)

    first: dict[str, int] = {}
    usual, is_partly_named = median_low(sizes or [0]), not all(labels)
    for at, label in enumerate(labels):
        if label and (earlier := first.setdefault(label.casefold(), at)) != at:
            yield at, f"more about the one on {entries.where(earlier)}"
        elif label and is_partly_named and entries.sheet.word == "item":
            yield at, "a part of a list with an amount missing"
        elif rows[at] in entries.followed_by_a_word and 0 < sizes[at] * 200 < usual:
            yield at, "more, if the word after the amount is a unit"


def _ends_in_lower_case(label: str) -> bool:
    """A screen name like king777 is no word, and a remark in brackets is not the name's end."""
    *_, word = re.sub(r"(?<=\S)\s*\(.*\)", "", label).split() or [""]
    return word.islower() and re.sub(r"['’.-]", "", word).isalpha()
