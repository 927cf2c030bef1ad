"""Matching a column's heading to its role, for every kind of table."""

import re
from functools import lru_cache

from icmkit.readers.notation import Cell, is_amount
from icmkit.readers.signs import SIGN_IN_TEXT

_LONGEST_HEADING = 80


@lru_cache(maxsize=1024)
def heading_words(heading: Cell) -> str:
    """The heading in lower case, with one space between its words.

    Remarks in brackets, currency signs and punctuation are left out, so that "Buy-in ($)", "buyIn"
    and "BUY_IN" all give "buy in". A cell that cannot be a heading gives "".
    """
    if not isinstance(heading, str) or len(heading) > _LONGEST_HEADING or is_amount(heading):
        return ""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)|_", " ", heading)
    return " ".join(re.findall(r"\w+|[#%]", SIGN_IN_TEXT.sub(" ", text).casefold()))


class Headings:
    """The roles that one kind of table has, each with a pattern for its `heading_words`.

    A space in a pattern is optional, so "chip count" matches "chipcount" too. The first role that
    matches the whole heading wins.
    """

    def __init__(self, **patterns: str) -> None:
        roles = (f"(?P<{role}>{words.replace(' ', ' ?')})" for role, words in patterns.items())
        self._pattern = re.compile("|".join(roles))

    def role_of(self, heading: Cell) -> str:
        """The role, or "" for a heading that is not known."""
        found = self._pattern.fullmatch(heading_words(heading))
        return (found and found.lastgroup) or ""
