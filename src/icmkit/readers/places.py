"""Finishing places as people write them: 3, 3rd, third, 10th-12th, 694th-1,000th place."""

import re

_WORDS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]
_NUMBERS = {word: number for number, word in enumerate(_WORDS, 1)} | {
    "winner": 1,
    "champion": 1,
    "runner-up": 2,
    "runner up": 2,
    "gold": 1,
    "silver": 2,
    "bronze": 3,
    "🥇": 1,
    "🥈": 2,
    "🥉": 3,
}
_ONE = rf"(?:[1-9]\d{{0,2}}(?:[,.\u00a0\u202f]\d{{3}}){{1,6}}|\d{{1,20}}|{'|'.join(_NUMBERS)})"
_ENDING = r"(?:\s?(?:st|nd|rd|th)\b|er\b|e\b|ème|[oa]\b(?<=\d.)|[º°ª位名등]|\.(?!\d))?"
PLACE_NOUN = r"(?:places?|positions?|ranks?|platz|prize|lugar|puesto|posto|место)"
PLACES = (
    rf"(?:{PLACE_NOUN}\s*)?[#第]?(?P<from>{_ONE}){_ENDING}(?:\s*{PLACE_NOUN})?"
    rf"(?:\s*(?:[-–—−~&à]|(?<=[a-zº°])\s?/|and|bis|to|al?\b|y\b|e\b|et|und|t/m|through|thru|"
    rf"\.\.)\s*#?(?P<to>{_ONE}){_ENDING})?(?:\s*{PLACE_NOUN})?"
)
_ALONE = re.compile(rf"{PLACES}[:)]?", re.IGNORECASE)


def read_places(text: str) -> tuple[int, int] | None:
    """The first and last place of a range, or None if the text is no place."""
    text = text.removesuffix(".0")
    if text.isdecimal() and len(text) < 20:
        return int(text), int(text)
    match = _ALONE.fullmatch(text) if len(text) < 100 else None
    if not match:
        return None
    first, last = (
        _NUMBERS.get(part.casefold()) or int("0" + re.sub(r"\D", "", part))
        for part in (match["from"], match["to"] or match["from"])
    )
    return first, last
