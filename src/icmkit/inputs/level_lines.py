"""One line of a blind structure, as far as it can be read without the others."""

import re
from dataclasses import dataclass, field

from icmkit.errors import quoted
from icmkit.inputs.notation import written
from icmkit.prizes.structure import tidy

BREAK = re.compile(r"\b(?:(?:dinner|lunch)(?: break)?|break|pause|interval|intermission)\b", re.I)
CLOCK = re.compile(
    r"(?<![\d:])(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d/])(\s?[ap]\.?m\b\.?)?", re.I
)
NOTHING = r"[-–—]+|none|no|n/a"
_DIGITS = r"\d+(?:[.,'’\u00a0\u202f\u2009]\d+)*"
_NUMBER = rf"{_DIGITS}(?: ?[km](?![^\W\d]))?"
_ALONE = rf"(?<![\w.,]){_NUMBER}(?!\w|[.,]\d)"
_DASH = r"\s?[-–—]\s?"
BLINDS = re.compile(
    rf"({_ALONE})(?:\s*/\s*({_ALONE})(?:\s*/\s*({_ALONE}))?|{_DASH}({_ALONE})(?:[-–]({_ALONE}))?)",
    re.I,
)
_DURATION = re.compile(
    rf"(?<![\w.,])(?:(?P<hours>{_DIGITS})[ -]?(?:hours?|hrs?|h)(?![a-z])"
    r"(?: ?(?P<and>\d+(?= ?m)|(?<=h)\d\d\b)(?: ?m\w*)?)?"
    rf"|(?P<minutes>{_DIGITS})(?:[ -]?min(?:ute[ns]?|s)?\b\.?|['′](?!\d)))",
    re.I,
)
_SHORT_DURATION = re.compile(r"(?<![\w.,])(?P<minutes>\d{1,3}) ?m\b")
_LABEL = re.compile(
    r"(?:level|lvl|lv|l|round|rd|niveau|nivel|livello|stufe|#)\.?\s*#?(\d{1,3})(?!\w|[.,]\d|/)"
    r"\s*[-–—:.)]*|(\d{1,3})(?:\)|[.:](?!\d)|\s[-–—]\s(?=\S+[-–/]\d))",
    re.I,
)
_ANTE_WORD = r"(?:(?:bb|big blind|button)[ -]?)?antes?|bba"
_ANTES = [
    re.compile(one, re.I)
    for one in (
        rf"\b(?:{_ANTE_WORD})\b(?: of)?[\s:=]*({_ALONE})",
        rf"({_ALONE})\s*(?:{_ANTE_WORD})\b",
        rf"\(\s*({_ALONE})\s*\)",
        rf"\+\s*({_ALONE})",
    )
]
_NO_ANTE = re.compile(rf"\bno antes?\b|\bantes?[\s:]*(?:{NOTHING})(?!\w)", re.I)
_FILLER = re.compile(r"\b(?:(?:small|big) blind|blinds?|sb|bb|duration|length)\b[:=]?", re.I)
# "Break every 4 levels" and "Rebuys end at the break" are remarks.
_ABOUT_BREAKS = re.compile(r"\b(?:every|each|after|before|no|until|the|levels)\b", re.I)
_GAPS = " \t,;:|()[]/-–—*•·@="


class UnclearError(ValueError):
    """A line that is meant as a level, and why it cannot be read."""


@dataclass
class Draft:
    """What a line says. Numbers with no word to explain them wait for the other lines."""

    blinds: tuple[float, float] | None = None
    ante: float | None = None
    minutes: float | None = None
    is_break: bool = False
    note: str = ""
    number: float | None = None
    is_overtime: bool = False
    clock: str = ""  # its length, or when it starts
    before: list[float] = field(default_factory=list)  # in front of the blinds
    after: list[float] = field(default_factory=list)


def amount(text: str) -> float:
    found = written(text.strip())
    if not found or found.times or found.percent or re.match(r"0\d", text):
        raise UnclearError(f"has {quoted(text)} where a number belongs")
    readings = [float(one) for one in (found.dot, found.comma) if one is not None]
    if max(readings) > 2**53:
        raise UnclearError(f"has {quoted(text)}, which is too large")
    # No blind has three decimals, so 1.500 and 1,500 are both fifteen hundred.
    return tidy(min(readings) if found.scaled else max(readings))


def duration(text: str) -> tuple[float | None, str]:
    """The minutes that the text gives with a unit, and the rest of it."""
    if not (found := _DURATION.search(text)):
        return None, text
    minutes = 60 * amount(found["hours"] or "0") + amount(found["and"] or found["minutes"] or "0")
    return tidy(minutes), _without(found)


def blinds_in(text: str) -> re.Match[str] | None:
    """Spaces group thousands only where the blinds make no sense otherwise: 1 500/3 000."""
    found = BLINDS.search(text)
    if found and re.match(r" \d{3}\b", text[found.end() :]):
        small, big, *_ = (amount(one.lstrip("0") or "0") for one in found.groups() if one)
        if big < small or text[found.end() + 1] == "0":
            return BLINDS.search(re.sub(r"(?<!\d{4})(?<=\d) (?=\d{3}\b)", "\u00a0", text))
    return found


def draft_of(line: str) -> Draft | None:
    """None for words that are no level and no break."""
    draft, text = Draft(), line.lstrip(" \t*•·>").removeprefix("- ")
    if noted := re.match(r"((?:Break|\d\S*(?: ante \S+)?) \S+ min): (.*)", text):
        text, draft.note = noted.groups()
    text = re.sub(r"[$€£]|\*\*|\bT(?=\d)", "", text)
    if label := _LABEL.match(text):
        draft.number, text = int(label[1] or label[2]), text[label.end() :]
    if clock := CLOCK.search(text):
        draft.clock, text = clock[0], CLOCK.sub(" ", text)
    draft.minutes, text = duration(text)
    pause, blinds = BREAK.search(text), blinds_in(text)
    if pause and not (blinds and blinds.start() < pause.start()):
        return _break(draft, pause)
    if draft.minutes and re.match(r"\W*(?:colou?r|chip)[ -]?(?:up|race)", text, re.I):
        draft.is_break, draft.note = True, _words(text)
        return draft
    lead = _FILLER.sub(" ", blinds.string[: blinds.start()] if blinds else text).strip(_GAPS)
    is_level = (
        not re.search(r"[^\W\d]", lead) if blinds else re.match(rf"{_ALONE}\W+\d", lead, re.I)
    )
    if label and blinds and not is_level and not re.search(r"\d", lead):  # Level 2 Omaha 50/100
        draft.note, is_level = draft.note or lead, True
    if not is_level:
        if re.fullmatch(r"\d\S*\w|\d", lead) or (label and re.match(r"\d|$", lead)):
            raise UnclearError("does not give both blinds")
        return None
    if pause:
        raise UnclearError("has both blinds and a break, which needs a line of its own")
    return _level(draft, text, blinds)


def _break(draft: Draft, word: re.Match[str]) -> Draft | None:
    before, after = word.string[: word.start()], word.string[word.end() :]
    if _ABOUT_BREAKS.search(before) or _ABOUT_BREAKS.match(after.strip(_GAPS)):
        return None
    if len(re.findall(r"\d[\d,]*[\s,;]", before)) > 2 and re.search(r"[1-9]\d.*[1-9]\d", before):
        raise UnclearError("has both blinds and a break, which needs a line of its own")
    # Empty columns may stand before its minutes. A small number is the break's own: Break 2.
    if bare := re.match(r"(?:\W|0\b)*(\d{1,3})(?: ?m\b)?(?=\s*$|\s\s|\s?[\t,;|)])", after):
        after = after[bare.end() :]
        if draft.minutes is None and int(bare[1]) >= 5:
            draft.minutes = int(bare[1])
    name = "" if word[0].casefold() == "break" else word[0]
    parts = [_words(re.sub(r"^[\W\d]+(?:\W|$)", "", before) + name), _words(after)]
    draft.is_break = True
    draft.note = draft.note or ", ".join(one for one in parts if re.search(r"[^\W\d]", one))
    return draft


def _level(draft: Draft, text: str, blinds: re.Match[str] | None) -> Draft:
    if blinds:
        small, big, *ante = (amount(one) for one in blinds.groups() if one)
        draft.blinds, draft.ante = (small, big), next(iter(ante), None)
        lead, text = blinds.string[: blinds.start()], blinds.string[blinds.end() :]
        draft.before = [amount(one) for one in re.findall(_NUMBER, lead)]
    if none := _NO_ANTE.search(text):
        draft.ante, text = 0, _without(none)
    # In "200 ante 20" the ante could be either, unless brackets or the minutes settle it.
    text = re.sub(rf"\(({_NUMBER}) (?:{_ANTE_WORD})\)", r" ante \1 ", text, flags=re.I)
    if draft.ante is None and (found := next(filter(None, (p.search(text) for p in _ANTES)), None)):
        if blinds and found.re is _ANTES[0] and (first := _ANTES[1].match(text.strip(_GAPS))):
            found = first
        draft.ante, text = amount(found[1]), _without(found)
    if named := re.search(rf"\b(?:{_ANTE_WORD})\b", text, re.I):
        if draft.ante is None and not (draft.blinds and named[0].casefold().startswith("b")):
            raise UnclearError("names an ante but not its size")
        if draft.ante is None and draft.blinds:
            draft.ante = draft.blinds[1]
        text = _without(named)
    if draft.minutes is None and len(short := list(_SHORT_DURATION.finditer(text))) == 1:
        draft.minutes, text = int(short[0]["minutes"]), _without(short[0])
    text = re.sub(r"(?<!\S)[-–—](?=\s+\d+(?:\s|$))", "0", _FILLER.sub(" ", text), count=1)
    while found := re.match(rf"[\s,;|/()–—-]*({_ALONE})", text, re.I):
        draft.after.append(amount(found[1]))
        text = text[found.end() :]
    if re.match(r"\W*\d", text) or _DURATION.search(text):
        raise UnclearError(f"has {quoted(_words(text))}, which cannot be placed")
    draft.note = draft.note or _words(text)
    return draft


def _without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]}  {found.string[found.end() :]}"


def _words(text: str) -> str:
    words = " ".join(re.sub(r"\(\s*\)", "", text).split()).strip(_GAPS)
    return words + ")" * (words.count("(") > words.count(")"))
