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
from collections import Counter
from collections.abc import Iterator
from statistics import median_low

from icmkit.core import limits
from icmkit.core.errors import quoted
from icmkit.core.money import show_chips
from icmkit.readers.entries import Entries, Remark
from icmkit.readers.notation import repeats, size_of, written
from icmkit.readers.vocabulary import (
    AFTER_A_STACK,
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

# A stack equals the others' sum about once in (sum / smallest chip) tables. Past this many, that is
# no accident.
_UNLIKELY = 30
_FEW = 50  # More entries in doubt than this are players without names, and not summaries.
_SUM = "the sum of the others"
_YEAR = re.compile(r"20[1-4]\d")
_NUMBERED_TITLES = {"day", "top", "game", "night", "round", "flight", "left"}


def apply_rules(entries: Entries) -> None:
    """It leaves rows out and asks about them, and takes the former out of the entries."""
    kinds = _kinds_of(entries)
    if kinds:
        _OddLabels(entries, kinds).decide()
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
    return {
        at: kind
        for at, kind in kinds.items()
        if not (entries.is_counted(entries.rows[at]) or entries.rows[at] in entries.remarks)
    }


def _kind(label: str) -> Kind:
    kind = kind_of(label)
    is_open = not label or (kind == "name" and label.casefold() in NAME_LIKE_TOTALS)
    return "either" if is_open else kind


class _OddLabels:
    """The first three rules, for the entries whose labels are not plainly names."""

    def __init__(self, entries: Entries, kinds: dict[int, Kind]) -> None:
        self._entries, self._kinds = entries, kinds
        self._sizes = [size_of(cell) * repeats(cell) for cell in entries.cells]
        self._stacks = [size for at, size in enumerate(self._sizes) if at not in kinds]
        self._could_be_players = [at for at, kind in kinds.items() if kind == "either"]
        self._after_total = 0  # the entry at which a subtotal would start
        odd_rows = [*entries.remarks, *(entries.rows[at] for at in kinds)]
        words = set(words_in(" ".join(map(entries.sheet.raw, odd_rows))))
        self._has_blinds = bool(words & (BLINDS | {"blind"}))

    def decide(self) -> None:
        entries = self._entries
        for at in self._kinds:
            label = entries.labels[at]
            is_settled = self._is_summary(at) or self._is_wrong_total(at)
            if is_total(label):
                self._after_total = at + 1
            # Only its number could have shown that one with no label, or called Soma, is a total.
            if is_settled or not label or label.casefold() in NAME_LIKE_TOTALS:
                continue
            is_seated = entries.rows[at] in entries.seated
            if is_seated and not entries.is_free_text:
                continue  # Only a player has a number under "Seat", as in the files that we write.
            if entries.is_free_text and not is_seated:
                self._decide_in_free_text(at)
            elif self._kinds[at] == "fact" and (" " in label or label.casefold() in AVERAGES):
                _ask(entries, at, "about the tournament")  # Nobody is called "Starting stack".

    def _is_summary(self, at: int) -> bool:
        """Whether its number agrees with the rest. If so, it is left out or asked about."""
        entries, size, label = self._entries, self._sizes[at], self._entries.labels[at]
        # The rest may or may not take in the other entries that are still in doubt.
        doubtful = [self._sizes[other] for other in self._could_be_players[:_FEW] if other != at]
        rests = [self._stacks, self._stacks + doubtful]
        if is_total(label):
            rests.append(self._sizes[self._after_total : at])
        rest = next((rest for rest in rests if _summary(size, rest, label)), [])
        is_subtotal = is_total(label) and math.isclose(size, sum(rests[-1]))
        if not (rest or is_subtotal):
            return False
        summary, row = _summary(size, rest, label) or _SUM, entries.rows[at]
        if "total" in words_in(label):  # That word needs no notice.
            entries.remarks[row] = Remark("total", label=label, cell=entries.cells[at])
        elif _could_be_chance(label, size, rest):
            _ask(entries, at, summary)
        else:
            entries.leave_out(row, f"is {summary}", label, entries.cells[at])
        return True

    def _is_wrong_total(self, at: int) -> bool:
        entries, label = self._entries, self._entries.labels[at]
        is_money = re.search(r"(?i)prize|pool|pay", label)
        if self._kinds[at] != "fact" or not is_total(label) or is_money:
            return False
        given, found = show_chips(self._sizes[at]), show_chips(sum(self._stacks))
        why = f"gives the total as {given}, but the rows add up to {found}"
        row, cell = entries.rows[at], entries.cells[at]
        if entries.is_free_text:
            entries.remarks[row] = Remark("total", why, label, cell, "total_differs")
        else:
            entries.ask(row, why, "Correct it.", label, cell)
        return True

    def _decide_in_free_text(self, at: int) -> None:
        entries, label = self._entries, self._entries.labels[at]
        words = set(words_in(label))
        is_the_ante = words == {"ante"} and self._has_blinds
        # "Day 2" is a title above stacks in chips. Among stacks in big blinds it may be a player.
        is_too_small = self._sizes[at] < 100 and min(self._stacks, default=0) > 200
        if self._kinds[at] == "fact" or is_the_ante or (words <= _NUMBERED_TITLES and is_too_small):
            entries.leave_out(entries.rows[at], "is about the tournament", label, entries.cells[at])
        else:
            _ask(entries, at, "about the tournament")


def _summary(size: float, rest: list[float], label: str) -> str:
    """What the number says about the rest, or "" if it says nothing."""
    if len(rest) < 2 or not size:
        return ""
    total = sum(rest)
    if math.isclose(size, total):
        return _SUM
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
    sizes = [size_of(cell) * repeats(cell) for cell in entries.cells]
    yield from _odd_at_the_ends(entries, sizes)
    yield from _unlike_the_others(entries)
    yield from _with_an_unknown_unit(entries, sizes)
    first: dict[str, int] = {}
    is_a_list_in_part = entries.sheet.word == "item" and not all(entries.labels)
    for at, label in enumerate(entries.labels):
        if label and (earlier := first.setdefault(label.casefold(), at)) != at:
            yield at, f"more about the one on {entries.where(earlier)}"
        elif label and is_a_list_in_part:
            yield at, "a part of a list with an amount missing"


def _odd_at_the_ends(entries: Entries, sizes: list[float]) -> Iterator[tuple[int, str]]:
    # A line that is already in question must not hide what is odd about the others.
    sure = [at for at, row in enumerate(entries.rows) if row not in entries.remarks]
    # A title may have a second line, as in "Spring 12" above "PokerMania 2025".
    for at in sure[:2]:
        is_titled = entries.labels[at] and entries.rows[at] not in entries.seated
        if is_titled and _YEAR.fullmatch(str(entries.cells[at])):
            yield at, "a title with its year"
            sure.remove(at)
        elif sizes[at] >= 100:
            break
    for at in {*sure[:1], *sure[-1:]}:
        rest = [sizes[other] for other in sure if other != at]
        if (summary := _summary(sizes[at], rest, "")) and _is_too_exact(sizes[at], rest):
            yield at, summary


def _unlike_the_others(entries: Entries) -> Iterator[tuple[int, str]]:
    """What most of the lines have is how this person writes, and is no sign of anything."""
    labels, half = entries.labels, len(entries.rows) / 2
    seated = entries.seated if len(entries.seated) > half else set()
    named = [at for at, label in enumerate(labels) if label and entries.rows[at] not in seated]
    lower = [at for at in named if _ends_in_lower_case(labels[at])]
    phrases = [at for at in lower if " " in labels[at]]
    symbols = [at for at in named if not re.search(r"\w", labels[at])]
    amounts = (written(str(cell)) for cell in entries.cells)
    money = [at for at, amount in enumerate(amounts) if amount and amount.signs]
    for odd in (lower, phrases, symbols, money):
        if len(odd) <= half:
            yield from ((at, "a sum of money" if odd is money else "a remark") for at in odd)


def _with_an_unknown_unit(entries: Entries, sizes: list[float]) -> Iterator[tuple[int, str]]:
    """A word like the Turkish "bin" follows several of the amounts, or one that is tiny."""
    uses, usual = Counter(entries.word_after.values()), median_low(sizes or [0])
    for at, row in enumerate(entries.rows):
        if (word := entries.word_after.get(row)) and 0 < sizes[at] < 1000:
            is_repeated = 1 < uses[word] < len(sizes) and word not in AFTER_A_STACK
            if is_repeated or 200 * sizes[at] < usual:
                yield at, f"more, if {quoted(word)} is a unit"


def _ends_in_lower_case(label: str) -> bool:
    """A screen name like king777 is no word, and a remark in brackets is not the name's end."""
    *_, word = re.sub(r"(?<=\S)\s*\(.*\)", "", label).split() or [""]
    return word.islower() and re.sub(r"['’.-]", "", word).isalpha()
