"""What the cells of a results sheet hold, and whether a column of no known role could be money."""

import re

from icmkit.player.results.questions import SKIP
from icmkit.readers.headings import heading_words
from icmkit.readers.notation import Cell, is_amount
from icmkit.readers.signs import signs_in

FURTHER_ENTRIES = re.compile(r"\bre[ -]?(?:buy|bought|ent[er])|\badd[ -]?on|bullet", re.IGNORECASE)
# A heading is harmless only if all of its words are, so "Event" is and "Event spend" is not.
_NO_MONEY = re.compile(
    r"(?:(?:id|no|nr|num|number|of|in|[#%]|date|day|week|month|year|time|start|starting|end|played"
    r"|tournament|tourney|event|game|session|duration|length|hours|hrs|h|minutes|mins?|seconds"
    r"|hands|tables?|seats?|players|per|max|size|level|blinds|stack|chips|roi|itm|final|site"
    r"|online|live) )+"
)
# These may hold money, but none that the player paid or won there.
_OTHER_MONEY = re.compile(
    r"(?:total |guaranteed )?(?:prize ?)?pool|guaranteed?|gtd|bankroll|balance"
    r"|(?:cumulative|running) .+"
    r"|(?:tournament|tourney|event|game)(?: name| title| type)?|name|title|description|type|format"
)
_SHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]")
_LARGEST_COUNT = 20


def is_filled(cell: Cell) -> bool:
    """Whether it holds more than a blank, a dash, a zero or a no."""
    return not re.fullmatch(r"[\W0]*|no?|none|n/a|false", str(cell), re.IGNORECASE)


def is_yes(cell: Cell) -> bool:
    return str(cell).casefold() in ("y", "yes", "true", "x", "ja", "oui", "si", "sí", "sim")


def roles_for_unknown(head: str, column: list[str]) -> list[str]:
    """The roles to offer the user for an unknown column, or none if it is surely harmless."""
    words = heading_words(re.sub(r"[()]", " ", head))
    row_numbers = ([str(first + step) for step in range(len(column))] for first in (0, 1))
    if words in ("", "unnamed 0") and column in row_numbers:  # as pandas writes them
        return []
    cells = [cell for cell in column if is_filled(cell)]
    has_money = any(signs_in(cell) and re.search(r"\d", cell) for cell in cells)
    if _OTHER_MONEY.fullmatch(words) or (
        _NO_MONEY.fullmatch(f"{words} ") and not (has_money or signs_in(head))
    ):
        return []
    if all(is_yes(cell) or _is_count(cell) for cell in cells) and any(map(is_yes, cells)):
        return ["reentries", SKIP]
    amounts = [cell for cell in cells if is_amount(re.sub(r"^\W?[-−(]|\)$|\s*\+.+", "", cell))]
    if not amounts:
        has_hint = any(FURTHER_ENTRIES.search(text) for text in (words, *cells))
        return [SKIP] if has_money or has_hint or any(map(_SHEET_ERROR.match, cells)) else []
    if "%" in head or any(re.search(r"^\W?[-−(]|%", cell) for cell in amounts):
        return [SKIP]  # no role adds a share or a negative amount
    counts = ["reentries", "entries"] if all(map(_is_count, cells)) else []
    return [*counts, "cost", "spent", "won", SKIP]


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r"\d\d?(?:\.0)?", cell)) and float(cell) <= _LARGEST_COUNT
