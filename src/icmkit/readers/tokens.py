"""A line of free text as numbers, words and marks. Every character belongs to one of them."""

import re
from typing import Literal, NamedTuple, TypeAlias, cast

from icmkit.readers.notation import BIG_BLINDS, CHIPS_SIGN, SCALE, SPACES, is_amount
from icmkit.readers.signs import SIGN

Kind: TypeAlias = Literal["stamp", "aside", "number", "word", "mark", "symbol"]
LONGEST = 400

_TIME = r"\d\d?:[0-5]\d(?::\d\d)?(?:\s?[ap]\.?m\b\.?)?|\d\d?(?:\.\d\d)?\s?[ap]m\b|\d\d?h[0-5]\d"
_DAY, _MONTH = r"[0-3]?\d", r"(?:0?[1-9]|1[0-2])"
_MONTH_NAME = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = (
    rf"\d{{4}}[-/.]{_MONTH}[-/.]{_DAY}|(?:{_DAY}[-/.]{_MONTH}|{_MONTH}[-/.]{_DAY})[-/.](?:20)?\d\d"
    rf"|(?:{_MONTH_NAME} {_DAY}(?:st|nd|rd|th)?,|{_DAY}(?:st|nd|rd|th)? {_MONTH_NAME},?) 20\d\d"
)
STAMP = rf"(?:{_TIME}|{_DATE})(?![.,]?\d)"
_DIGITS = rf"(?>\d{{1,3}}(?: \d{{3}})+(?:[.,]\d\d?)?(?![.,]?\d)|\d(?:[\d.,'’{SPACES[1:]}]*\d)?)"
# In "SB 1800 BB 900" and "A 5000 B 3000", the letters name the next player.
_NAMES_THE_NEXT = rf"\s(?:bb|[a-z])\b\s?[:=]?\s?\d[\d.,]*+k?+(?!\s?(?:{BIG_BLINDS}|%))"


def _pattern(letters_are_names: bool) -> re.Pattern[str]:
    no_name = r"(?![^\W\d]+\b(?!\$))" if letters_are_names else ""
    # Nobody writes 28,000 Mill for a count, so that is a name. After a name, "1.2 M" is a count.
    no_initial = (
        r"(?!(?:(?<=\d{4})|(?<=\d,\d{3}))\s(?-i:[A-Z]))(?(start)(?!\s(?-i:[A-Z][a-z]*)$))"
        if letters_are_names
        else ""
    )
    number = (
        rf"(?P<start>^)?[~≈]?(?:{no_name}(?:{SIGN})\s?|{CHIPS_SIGN})?"
        rf"(?:{_DIGITS}|(?<!\S)\.\d+)(?:[.,/][-–]{{1,2}}|e\+?\d\d?)?"
        rf"(?:(?!{_NAMES_THE_NEXT}){no_initial}\s?(?:{SCALE})(?!\w))?"
        rf"(?:(?!{_NAMES_THE_NEXT})\s?(?:{no_name}(?:{SIGN})(?!\d)|%|{BIG_BLINDS})(?!\w))?(?!\w)"
    )
    return re.compile(
        rf"(?P<stamp>(?=[\djfmasond])(?<![\w.]){STAMP})|(?P<aside>[(\[][^()\[\]]*[)\]])"
        # A number starts within five characters: a quick no for most words.
        rf"|(?P<number>(?=\D{{0,5}}\d)(?<!\w)(?<!\d[.,']){number})"
        r"|(?P<word>\w+(?:(?:['’&@]|[-.](?=[^\W\d])|(?<=\d)[.,](?=\d))\w+)*(?:\.(?!\.))?)"
        r"|(?P<mark>\.{2,}|[-=]+>|[-–—]+|[:=|\t→,;/+])|(?P<symbol>\S)",
        re.IGNORECASE,
    )


_PATTERNS: dict[bool, re.Pattern[str]] = {}
_RELATIVE = re.compile(rf"(?:%|{BIG_BLINDS})$", re.IGNORECASE)
# What a chat program puts before a message: when, and who.
_CHAT = re.compile(
    rf"[\[(]?{STAMP}(?:,?\s*{STAMP})?[\])]?\s*(?:[-–]\s)?(?:~?\s?(?P<who>[^:]{{1,40}}):(?:\s+|$))?",
    re.IGNORECASE,
)
_SLIP = re.compile(
    r"(?<![\w'’-])(?<!\w[.,])(?!\d+[ap]m\b|\d\d?h[0-5]\d\b|\d+[x×]\d|[x×]\d)"
    r"(?:(?=[\w.,]{3})(?=\w?[.,]?\d)(?:\d[\d.,]*)?[^\W\d_](?:[\d.,]*\d)?[km]?|[lI]k)(?![\w'’])",
    re.IGNORECASE,
)
_BULLET = re.compile(r"[-*•·▪◦–—>]\s+|[•·▪◦]")


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int

    @property
    def is_relative(self) -> bool:
        """A number in big blinds or percent."""
        return not self.text[-1].isdigit() and _RELATIVE.search(self.text) is not None


def tokens_in(text: str, *, letters_are_names: bool = False) -> list[Token]:
    """With `letters_are_names`, "3000 B" is no billions and "RON 500" no currency."""
    if letters_are_names not in _PATTERNS:
        _PATTERNS[letters_are_names] = _pattern(letters_are_names)
    return [
        Token(cast(Kind, found.lastgroup), found[0], *found.span())
        for found in _PATTERNS[letters_are_names].finditer(text)
    ]


class Message(NamedTuple):
    """A line without what stands before its contents: a chat's time stamp and sender, a bullet."""

    lead: str
    text: str
    sender: str = ""
    is_chat: bool = False
    has_bullet: bool = False


def message_in(line: str) -> Message:
    chat = _CHAT.match(line)
    start = chat.end() if chat else 0
    bullet = _BULLET.match(line, start)
    start = bullet.end() if bullet else start
    sender = (chat["who"] or "").strip() if chat else ""
    return Message(line[:start].strip(), line[start:], sender, bool(chat), bool(bullet))


def slips_in(text: str) -> list[re.Match[str]]:
    """Numbers in which a letter stands for a digit, like 4S00 or l,500."""
    return [found for found in _SLIP.finditer(text) if not is_amount(found[0])]


def has_a_slip_past_its_name(text: str) -> bool:
    """A name like a99 or B52 looks like a slip too, but comes first and has no groups."""
    return any(
        re.search(r"[.,]", found[0]) or re.search(r"\w", text[: found.start()])
        for found in slips_in(text)
    )
