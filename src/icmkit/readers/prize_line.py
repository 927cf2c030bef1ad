"""One line of a prize ladder: its places, its amount, and whatever else changes what is paid."""

import re

from icmkit.core.errors import quoted
from icmkit.readers.line import Parts
from icmkit.readers.notation import is_amount, size_of, written
from icmkit.readers.places import PLACE_NOUN, PLACES, read_places
from icmkit.readers.tokens import Token, message_in, tokens_in
from icmkit.readers.vocabulary import words_in

PLACE = re.compile(
    rf"(?:[🥇🥈🥉🏆]\s*(?=\d+(?:st|nd|rd|th|[.)]\s)))?(?P<places>{PLACES})"
    r"(?:\s*[:)=|→]\s*|\s*[–—-]\s+|(?<=[a-z])[–—-]|,\s+|\s+|(?<=[🥇🥈🥉])|(?<=[a-z.])(?=[$€£]))"
    r"(?!0\d)(?=[^\s:=|–—-]|-\S)",
    re.IGNORECASE,
)
TICKET = re.compile(
    r"\b(?:tickets?|seats?|packages?|entry|entries|vouchers?|tokens?|pass|buy-?ins?|credits?)\b",
    re.IGNORECASE,
)
TIMES = re.compile(
    r"[(\[]?(?:(?<![^\W\d])[x×]\s?(\d{1,7})\b(?![.,]\d)"
    r"|(?<![\d.,$€£])\b(\d{1,7})\s?(?:[x×](?![^\W\d])|places\b|players\b|winners\b))[)\]]?",
    re.IGNORECASE,
)
# Lines that sound like facts about the tournament, but may be money out of the pool.
MAY_BE_PAID = re.compile(r"bubble|min\w*.?cash|every|others|rest\b|remaining", re.IGNORECASE)
_WORDED_PLACE = re.compile(rf"(?P<places>\d+\S{{0,2}} {PLACE_NOUN})\s*[–—-]\s+(?=\d+ ?\D*$)", re.I)
_PLACE_AFTER = re.compile(rf"\s+(?:for|to|[-–—])\s+(?:the )?(?P<places>{PLACES})(?: each)?$", re.I)
_SHARED = set(
    words_in("total split share shared chop chopped between combined together altogether")
)
_INCLUDED = set(words_in("incl inc including includes included inclusive"))
# After a place, these leave it open how many places are paid.
_OPEN_ENDED = re.compile(
    r"^\+\s*\W?\d|\b(?:onwards?|on(?= \W?\d)|down(?:wards)?"
    r"|below|lower|up(?:wards)?|beyond|after|rest|others|etc|adelante|diante|suivants)\b"
    r"(?! [A-Z])|\b(?:Onwards?|Below|Rest|Others|ONWARDS?)\b"
)
HARMLESS = set(
    words_in("""
        each apiece per player cash guaranteed gtd prize min in them the a and or to for of place
        get gets wins pays only
        """)
)
_UNCLEAR_TICKET = "has a ticket whose value is not clear"
_NO_VALUE = "has a ticket of no stated value"


class PrizeLine:
    """`label` is the other words before the amount, and `doubt` why the line cannot be read.

    `ticket` is the value of one that comes on top. If it `is_shared`, the amount is for all of its
    places together. `is_named` says that other lines have winners' names, and `is_placed` that they
    start with places, so that "2 300" is second place.
    """

    def __init__(self, line: str, *, is_named: bool = False, is_placed: bool = False) -> None:
        message = message_in(line)
        text, place = message.text, _place_in(message.text, is_placed)
        if place:
            text = text[: place.start()] + text[place.end() :]
        if times := TIMES.search(text):
            text = text[: times.start()] + " " * len(times[0]) + text[times.end() :]
        said = " ".join(found[0] for found in (place, times) if found)
        self.parts = Parts(message.lead, said, text, letters_are_names=is_named)
        self.places = read_places(place["places"].strip()) if place else None
        self.times = int(times[1] or times[2]) if times else None
        self.has_ticket = bool(TICKET.search(text))
        words = set(words_in(text))
        self.is_shared = bool(words & _SHARED) and "each" not in words
        self.amount: str | None = None
        self.ticket: str | None = None
        self.label, self.doubt = text, _NO_VALUE if self.has_ticket else ""
        if (at := self._amount_token()) is not None:
            self.doubt = self._read(at)

    @property
    def is_money(self) -> bool:
        return is_money(self.amount or "")

    def _amount_token(self) -> int | None:
        tokens = self.parts.tokens
        numbers = [at for at, token in enumerate(tokens) if token.kind == "number"]
        plain = [at for at in numbers if not tokens[at].is_relative]
        # In "Ann ($500)" and "50% ($500)", the money is in the brackets.
        inside = [at for at, token in enumerate(tokens) if _inside(token) and "%" not in token.text]
        # A number in a winner's name has no currency sign.
        signed = [at for at in plain if tokens[at].text[0] in "$€£"]
        if signed and signed == plain[-1:] and tokens[0].kind == "word" and not self.has_ticket:
            return signed[0]
        return next(iter(plain or inside or numbers), None)

    def _read(self, at: int) -> str:
        """Take this token as the amount. It returns any doubt."""
        parts, token = self.parts, self.parts.tokens[at]
        before, self.amount = parts.text[: token.start], _inside(token) or token.text
        named = [other for other in range(at) if parts.tokens[other].kind == "word"]
        for other in named:
            parts.roles[other] = "name"
        parts.roles[at] = "amount"
        self.label = " ".join(parts.tokens[other].text for other in named)
        if before.endswith(("-", "−")) and not self.label:
            self.amount = f"-{self.amount}"
        if re.search(r"\b\d+(?:st|nd|rd|th|[º°ª])", self.label):
            return "names its places in a way that is not clear"
        if self.places and _OPEN_ENDED.search(parts.text):
            return "could pay one place, or every place from there down"
        if self.label and re.match(r"\d{1,3} \d", self.amount):  # "3 until 5 100"
            return "has words before a number that could be a place"
        if parts.has_broken_digits(at):
            return "has a number with broken digits"
        if self.has_ticket:
            return _UNCLEAR_TICKET if self.places and self.times else self._read_ticket(at)
        following = parts.tokens[at + 1] if parts.tokens[at + 1 :] else token
        # After a small number, an unknown word could be its unit.
        # After several places, it could say that they share the amount.
        is_open = size_of(token.text) < 100 or (self.places and self.places[0] < self.places[1])
        rest = parts.text[token.end :]
        is_unknown = not set(words_in(rest)) <= HARMLESS | _SHARED and "each" not in rest
        if is_open and is_unknown and following.kind == "word" and following.text.islower():
            return f"has {quoted(following.text)} after its amount, which could change it"
        return parts.change_after(at + 1)

    def _read_ticket(self, at: int) -> str:
        """A ticket counts at its stated value: on top of the cash, unless that includes it."""
        text = self.parts.text
        values = [
            (index, inner.text)
            for index, token in enumerate(self.parts.tokens)
            for inner in (tokens_in(token.text[1:-1]) if token.kind == "aside" else [token])
            if inner.kind == "number" and not inner.is_relative
        ]
        is_added = re.search(r"(?i)[+&]|\b(?:plus|and|with)\b", text)
        # Without its sign, the number in "2027 WSOP seat" or "2 tickets" is no value.
        are_money = all(is_money(value) for _, value in values)
        names_an_event = re.search(r"(?i)gtd|guarantee|\b(?:to|into|for)\b", text)
        if names_an_event and not re.search(r"(?i)worth|value|\(", text):
            return _UNCLEAR_TICKET
        if set(words_in(text)) & _INCLUDED or (len(values) == 1 and are_money and not is_added):
            return ""
        if len(values) == 1:
            return _NO_VALUE
        is_choice_or_several = re.search(r"(?i)\bor\b|(?:ticket|seat)s", text)
        if len(values) != 2 or not (is_added and are_money) or is_choice_or_several:
            return _UNCLEAR_TICKET
        index, self.ticket = next((value for value in values if value[0] != at), values[1])
        self.parts.roles[index] = "amount"
        return ""


def is_money(amount: str) -> bool:
    found = written(amount)
    return bool(found and (found.signs or found.percent))


def _place_in(text: str, is_placed: bool) -> re.Match[str] | None:
    after = _PLACE_AFTER.search(text)
    # In "$500 for 1st" the place comes last. "3 to 5th" is only places, as its numbers rise.
    if after and not after["places"].isdecimal() and is_amount(amount := text[: after.start()]):
        first, _ = read_places(after["places"]) or (0, 0)
        if is_money(amount) or size_of(amount) > first:
            return after
    # After the word for a place, a dash sets off the amount: "1 место — 500 ₽" is no range.
    place = _WORDED_PLACE.match(text) or PLACE.match(text)
    place = place if is_placed or not is_amount(text) else None
    # "3 x $100" and "45 entries" start with a number that is no place.
    if place is None or TIMES.match(text):
        return None
    has_amount = any(map(str.isdigit, TIMES.sub("", text)[place.end() :]))
    return place if has_amount or not place["places"].isdecimal() else None


def _inside(token: Token) -> str:
    """The amount, if the token is one in brackets."""
    inside = token.text[1:-1].strip() if token.kind == "aside" else ""
    return inside if inside and is_amount(inside) else ""
