"""One line of a blind structure, as far as it can be read without the others."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from icmkit.core.errors import quoted
from icmkit.readers.level_tokens import LevelLine, UnclearError
from icmkit.readers.notation import size_of

NO_BLINDS = "does not give both blinds"
WITH_BREAK = "has both blinds and a break, which needs a line of its own"
_DECORATION = re.compile(r"^[\s*•·>]+|^- |\*\*|[$€£]|\bT(?=\d)")
_COMMAS_IN_A_NUMBER = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?( ?[km])?|\d+,\d+ ?[km]|0,\d\d?", re.I)
# As `Level` writes itself. The note is kept to the letter, whatever it says.
_OWN_LINE = re.compile(r"\s*((?:Break|\d\S*/\S+(?: ante \S+)?) \S+ min): (.*)")
# "Break every 4 levels" and "Rebuys end at the break" are remarks.
_ABOUT_BREAKS = {"every", "each", "after", "before", "no", "until", "the", "levels"}
_ABOUT_ALL_LEVELS = {"all", "each", "levels", "rounds", "are", "is", "last"}


@dataclass
class Draft:
    """What a line says. Numbers with no word to explain them wait for the other lines."""

    blinds: tuple[float, float] | None = None
    ante: float | None = None
    minutes: float | None = None
    number: float | None = None
    is_break: bool = False
    is_overtime: bool = False
    is_remark: bool = False  # no level and no break
    is_for_all: bool = False  # it only gives the length of the levels below
    note: str = ""
    clock: str = ""  # its length, or when it starts
    span: tuple[float, float] | None = None  # the minutes of the night at which it starts and ends
    before: list[float] = field(default_factory=list)  # in front of the blinds
    after: list[float] = field(default_factory=list)  # the others
    where: str = ""
    doubt: str = ""  # another way to read it, which is asked about


def are_usual_blinds(small: float, big: float) -> bool:
    return 0 < small <= big <= 3 * small


def clock_minutes(clock: str) -> int:
    """The minutes since midnight, or since the start."""
    hours, minutes, *_ = [*map(int, re.findall(r"\d+", clock)), 0]
    return 60 * hours + minutes


def draft_of(text: str, *, has_note: bool = False) -> Draft:
    """With `has_note`, a heading has said that the words after a level are a note."""
    if noted := _OWN_LINE.fullmatch(text):
        return replace(draft_of(noted[1]), note=noted[2])
    text = _with_commas_parted(_DECORATION.sub("", text))
    # Spaces group thousands within cells, and where the line makes no sense otherwise: 750/1 500.
    parted = re.sub(r"(?<=\d)(?: |\s(?!\d{3}\b))(?=\d)", "  ", text)
    has_cells = re.search(r"\d ?[\t;|] ?\d", text)
    try:
        return (has_cells and _grouped(text, has_note)) or _read(LevelLine(parted), has_note)
    except UnclearError:
        if draft := _grouped(text, has_note):
            return draft
        raise


def _grouped(text: str, has_note: bool) -> Draft | None:
    """The line with 1 500 as one number, if that gives a level that makes sense."""
    with suppress(UnclearError):
        draft = _read(LevelLine(text), has_note)
        if are_usual_blinds(*draft.blinds) if draft.blinds else draft.after:
            return draft
    return None


def _with_commas_parted(text: str) -> str:
    """Commas divide numbers where they cannot be marks inside one, or the line has nothing else."""
    if re.fullmatch(r"[\d,]+", text.strip()):
        return text.replace(",", ", ")

    def parted(run: re.Match[str]) -> str:
        is_number = _COMMAS_IN_A_NUMBER.fullmatch(run[0].rstrip("."))
        return run[0] if is_number else run[0].replace(",", ", ")

    return re.sub(r"\d[\d.]*(?:,\d[\d.]*)+(?: ?[kKmM]\b)?", parted, text)


def _read(line: LevelLine, has_note: bool) -> Draft:
    if (at := line.first("mistyped")) < line.first("word"):
        raise UnclearError(f"has {quoted(line.tokens[at].text)} where a number belongs")
    draft = Draft()
    _take_number(line, draft)
    pairs, word, pause = line.pairs(), line.first("word"), line.first("break")
    if has_note and pairs and pairs[0] < (note := min(word, pause)) < len(line.kinds):
        draft.note = line.text[line.tokens[note].start :]
        line.text = line.text[: line.tokens[note].start]
        del line.tokens[note:], line.kinds[note:]
    _take_times(line, draft)
    pairs = line.pairs()
    if "break" in line.kinds and not (pairs and pairs[0] < pause):
        return _break(line, draft)
    if draft.minutes and re.match(r"\W*(?:colou?r|chip)[ -]?(?:up|race)", line.text, re.I):
        draft.is_break, draft.note = True, _trimmed(line.text)
        return draft
    numbers = [at for at in line.find("number") if at < word]
    # A level with its number may name a game before the blinds: Level 2 Omaha 50/100.
    if len(numbers) > 1 or (pairs and draft.number is not None):
        return _level(line, draft)
    return _remark(line, draft)


def _take_number(line: LevelLine, draft: Draft) -> None:
    """The level's own number, as in "Level 3", "3." or "3)"."""
    for kinds in (["level", "level", "number"], ["level", "number"], ["number", ":"]):
        if line.kinds[: len(kinds)] == kinds and line.kinds[len(kinds) :][:1] != ["/"]:
            draft.number = line.take(0, len(kinds))[0]
            return
    if line.kinds[:2] == ["number", "mark"] and line.tokens[1].text in ".)":
        draft.number = line.take(0, 2)[0]


def _take_times(line: LevelLine, draft: Draft) -> None:
    pairs = line.pairs()
    # Beside the blinds or a break, 30-60 is a stretch of the night.
    for at in pairs:
        has_unit = line.kinds[at + 3 : at + 4] == ["minutes"]
        is_before = pairs[-1] > at + 2 or at < line.first("break") < len(line.kinds)
        is_apart = at - 2 not in pairs and at + 2 not in pairs and at < line.first("word")
        if line.kinds[at + 1] == "-" and is_apart and (is_before or has_unit):
            start, end = line.take(at, 4 if has_unit else 3)
            draft.span = start, end
            break
    draft.minutes = line.take_length()
    if clocks := line.find("clock"):
        draft.clock = line.tokens[clocks[0]].text
    for at in line.find("clock", "-", "clock"):
        start, end = (clock_minutes(line.tokens[place].text) for place in (at, at + 2))
        draft.minutes = draft.minutes or (end - start) % (12 * 60)
    for at in clocks:
        line.take(at)


def _remark(line: LevelLine, draft: Draft) -> Draft:
    """A line that does not start with two numbers. It keeps any blinds that it mentions."""
    words = {line.tokens[at].text.casefold() for at in line.find("word")}
    has_numbers = "number" in line.kinds
    # The line starts like a level, but a blind is missing or has a letter in it: 100/2OO.
    is_mistyped = re.match(r"\W*(\w?\d[\w.,]*(\s*[-–/]\s*|\s+)\w?\d|\d\w*\s*$)", line.text)
    is_dated = line.kinds[:1] == ["word"] and line.tokens[0].kind == "stamp"
    is_numbered = draft.number is not None
    starts_with_number = line.first("number") < line.first("word")
    if (is_mistyped and not is_dated) or (is_numbered and (starts_with_number or not words)):
        raise UnclearError(NO_BLINDS)
    if starts_with_number and not words and line.kinds[0] != "filler":
        raise UnclearError(NO_BLINDS)
    if draft.minutes and not has_numbers and _trimmed(line.text) and words <= _ABOUT_ALL_LEVELS:
        return Draft(minutes=draft.minutes, is_for_all=True)
    mentioned = None
    for earlier, later in pairwise(line.find("number")):
        small, big = size_of(line.tokens[earlier].text), size_of(line.tokens[later].text)
        between = line.kinds[earlier + 1 : later]
        # Up to 31, a pair is more likely to be a date or some levels.
        is_pair = big == 2 * small >= 20 or (between == ["/"] and (big > 31 or big == 2 * small))
        if is_pair and are_usual_blinds(small, big) and "word" not in between:
            mentioned = mentioned or (small, big)
    return Draft(mentioned, is_remark=True)


def _break(line: LevelLine, draft: Draft) -> Draft:
    at = line.first("break")
    end = at + (2 if at in line.find("break", "break") else 1)
    if _ABOUT_BREAKS & line.words(0, end + 1):
        return Draft(is_remark=True)
    before = [
        line.take(place)[0] for place in line.find("number") if place < min(at, line.first("word"))
    ]
    if sum(number >= 10 for number in before) > 1 or (line.pairs() and not draft.minutes):
        raise UnclearError(WITH_BREAK)
    # Empty columns may stand before its minutes. A small number is the break's own: Break 2.
    for place in line.find("number"):
        starts_a_phrase = re.match(r" ?[\w/]", line.text[line.tokens[place].end :])
        if "word" in line.kinds[end:place] or (starts_a_phrase and "word" in line.kinds[place:]):
            break
        if place >= end and (number := line.take(place)[0]) >= 5:
            draft.minutes = draft.minutes or number
    if line.words(at, end) == {"break"}:
        line.take(at)
    cut = line.tokens[end - 1].end
    parts = map(_trimmed, (line.text[:cut], line.text[cut:]))
    draft.note = ", ".join(part for part in parts if re.search(r"[^\W\d]", part))
    draft.is_break = True
    return draft


def _level(line: LevelLine, draft: Draft) -> Draft:
    if "break" in line.kinds and not (_ABOUT_BREAKS & line.words() and draft.minutes):
        raise UnclearError(WITH_BREAK)
    start, names_big_blind = 0, re.search(r"\b(bba|(bb|big blind) +ante)", line.text, re.I)
    if pairs := line.pairs():
        start = pairs[0]
        has_ante = start + 2 in pairs and line.kinds[start + 1] == line.kinds[start + 3]
        is_dashed, big_text = line.kinds[start + 1] == "-", line.tokens[start + 2].text
        small, big, *ante = line.take(start, 5 if has_ante else 3)
        if small > big:
            raise UnclearError("needs a big blind, no smaller than the small one")
        if not are_usual_blinds(small, big) and is_dashed:
            draft.doubt = "could give blinds or a range"
        if big_text[-1] in "kKmM" and 0 < 100 * small < big:
            draft.doubt = f"could have a small blind of {small:g} or {small:g}{big_text[-1]}"
        draft.blinds, draft.ante = (small, big), ante[0] if ante else None
    _take_ante(line, draft)
    if line.take_first("ante") is not None and draft.ante is None:
        if not (names_big_blind and draft.blinds):
            raise UnclearError("names an ante but not its size")
        draft.ante = draft.blinds[1]
    for at, kind in enumerate(line.kinds):
        if kind == "word" and at > start:
            if line.tokens[at].text[0].isdigit():
                raise UnclearError(f"has {quoted(line.tokens[at].text)} where a number belongs")
            break
        if kind in ("number", "filler"):
            (draft.before if at < start else draft.after).extend(line.take(at))
    rest = _trimmed(line.text)
    if line.take_length() or line.find("ante", "number"):
        raise UnclearError("gives two lengths or two antes")
    draft.note = draft.note or rest
    return draft


def _take_ante(line: LevelLine, draft: Draft) -> None:
    if line.take_first("none ante", "ante none", "ante : none", "ante : -") is not None:
        draft.ante = 0
    if draft.ante is not None:
        return
    if draft.blinds and line.find("taken", "number", "ante", "number"):
        draft.doubt = "has a number on each side of the word ante"
        draft.ante = (line.take_first("number ante") or [0])[0]
        return
    signs = line.find("+", "number")
    named = ("ante number", "ante : number", "number ante", "number filler ante")
    if found := line.take_first(*named, "number filler filler ante"):
        draft.ante = found[0]
    elif signs and line.first("taken") < signs[0] < line.first("word"):
        draft.ante = line.take(signs[0], 2)[0]
    elif not line.find("ante", "-", "number") and line.take_first("ante -") is not None:
        draft.ante = 0


def _trimmed(text: str) -> str:
    """The words of a note, without the marks that stood between the facts."""
    words = " ".join(re.sub(r"[(\[][\s,;]*[)\]]", "", text).split()).strip(' ,;:|()[]/-–—*•·@="')
    return words + ")" if words.count("(") > words.count(")") else words
