"""What a player's line and a prize's line have in common: their parts, and what may follow."""

import re
from collections.abc import Sequence

from icmkit.core.errors import quoted
from icmkit.core.lines import Word, WordRole
from icmkit.readers.notation import SCALES
from icmkit.readers.tokens import Token, has_a_slip_past_its_name, tokens_in
from icmkit.readers.vocabulary import words_in

WHERE = ("table", "seat", "rank")
_KNOWN_ASIDE = re.compile(r"bounty|(?:table|seat|rank|#)\s?\d|\d(?:st|nd|rd|th)\b", re.IGNORECASE)
_ARITHMETIC = {"half", "double", "twice", "minus", "times"}


class Parts:
    """A line as what `leads` it (a chat's time stamp, a bullet), a `place`, and the rest's tokens.

    Whoever reads the tokens fills in their `roles`.
    """

    def __init__(self, lead: str, place: str, text: str, *, letters_are_names: bool) -> None:
        self.lead, self.place, self.text = lead, place.strip(), text
        self.tokens = tokens_in(text, letters_are_names=letters_are_names)
        self.roles: list[WordRole] = ["decoration"] * len(self.tokens)

    def words(self) -> list[Word]:
        """The line's parts with their roles. Neighbours that have the same role are joined."""
        spans: list[tuple[WordRole, int, int]] = []
        for token, role in zip(self.tokens, self.roles, strict=True):
            start = spans.pop()[1] if spans and spans[-1][0] == role else token.start
            spans.append((role, start, token.end))
        words = [Word(self.lead, "decoration"), Word(self.place, "place")]
        words += [Word(self.text[start:end], role) for role, start, end in spans]
        return [word for word in words if word.text]

    def has_broken_digits(self, amount: int) -> bool:
        """Whether the line has a mistyped number, like 98,OOO, of which that may be a piece."""
        token = self.tokens[amount]
        ends_early = token.text[-1].isdigit() and re.match(r"[.,']\w", self.text[token.end :])
        starts_late = re.match(r"0\d", token.text)
        return bool(ends_early or starts_late) or has_a_slip_past_its_name(self.text)

    def change_after(self, start: int) -> str:
        """Why the tokens from here on could change the amount before them, or "" if they cannot.

        That takes a number or a unit. Big blinds, a share, a seat and a bounty change nothing.
        """
        for at, token in enumerate(self.tokens[start:], start):
            if token.kind == "number":
                could_change = not (token.is_relative or self.is_seat(at) or self.is_extra(at))
            elif token.kind == "aside":
                could_change = _aside_could_change(token.text)
            elif token.kind == "word":
                could_change = _is_number_or_unit(token.text, SCALES)
            else:
                could_change = token.text in ("½", "¼", "¾")
            if could_change:
                self.roles[at] = "unknown"
                return f"has {quoted(token.text)} after its amount, which could change it"
        return ""

    def is_seat(self, at: int) -> bool:
        is_short = len(self.tokens[at].text) < 4
        return at > 0 and is_short and self.tokens[at - 1].text.casefold() in WHERE

    def is_extra(self, at: int) -> bool:
        """Whether the number is a bounty, or a change since the last count."""
        near: Sequence[Token] = self.tokens[max(at - 1, 0) : at + 2]
        is_change = near[0].text in "▲▼↑↓"
        return at > 1 and (is_change or any(token.text.casefold() == "bounty" for token in near))


def _is_number_or_unit(text: str, units: Sequence[str] | dict[str, int]) -> bool:
    is_unit = any(word in units or word in _ARITHMETIC for word in words_in(text))
    return is_unit or any(map(str.isnumeric, text))


def _aside_could_change(text: str) -> bool:
    if _KNOWN_ASIDE.search(text):
        return False
    # In brackets, "(M)" and "(B)" are more likely a sex or a flight than a unit.
    units = [word for word in SCALES if word not in ("m", "b")]
    return any(
        _is_number_or_unit(token.text, units)
        for token in tokens_in(text[1:-1])
        if token.kind != "stamp" and not (token.kind == "number" and token.is_relative)
    )
