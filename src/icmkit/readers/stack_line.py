"""One line of chip counts. Neither its first number nor its last is surely the stack."""

import re
from typing import NamedTuple

from icmkit.core.errors import quoted
from icmkit.core.option_names import if_offered, option
from icmkit.readers.line import Parts
from icmkit.readers.notation import size_of
from icmkit.readers.tokens import Token, message_in, tokens_in
from icmkit.readers.vocabulary import AFTER_A_STACK, BEFORE_A_STACK, NUMBERED_NAME

_SEAT = re.compile(
    r"(?:table\s*\d+\W{1,3})?(?:(?:seat|place|rank|no\.?)\s*#?\d{1,2}\b(?![.,]\d)\s*[.):,–—-]?\s*"
    r"|(?:seat|place|rank|no\.?)\s*#?\d+\s*[.):–—-]?\s+"
    r"|#\d+[.):]?\s+|\d+(?:st|nd|rd|th)\b(?: place)?\s*[.):–—-]?\s*|\d{1,7}(?:\)|\.(?!\d))\s*"
    r"|\d\ufe0f?\u20e3\s*)",
    re.IGNORECASE,
)
RANK = re.compile(r"(\d{1,7})(?:\s*[:–—-]\s+|\s+)(?=\S)")
_ONESELF = ("", "i", "me", "im", "i'm", "i’m", "i've", "mine")
_LEADS = {"=": ":", "–": "-", "—": "-"}


class Style(NamedTuple):
    """What the text as a whole says of how to read each line."""

    ranked: bool = False  # a number at the start is a rank
    named: bool = False  # letters beside a number are a name, not a currency or a scale
    grouped: bool = False  # spaces group thousands
    lead: str = ""  # that of most lines with just one number


class StackLine:
    """A line's `name` and `amount`, which is None if it has none.

    `lead` is the mark that sets the amount off, and `remark` the words that follow it. `doubt` says
    why the amount could be another.
    """

    def __init__(self, line: str, style: Style) -> None:
        message, self._style = message_in(line), style
        seat = _SEAT.match(message.text) or (RANK.match(message.text) if style.ranked else None)
        place = seat[0] if seat else ""
        self.parts = Parts(
            message.lead, place, message.text[len(place) :], letters_are_names=style.named
        )
        self._text, self._tokens = self.parts.text, self.parts.tokens
        self.amount: str | None = None
        self.name = self.lead = self.remark = self.doubt = ""
        self.sender, self.is_broken = message.sender, False
        self.candidates = self._candidates()
        if self.candidates:
            self._read(self._choose(self.candidates))
            # In a chat, someone who sends just a number is giving their own.
            if message.sender and self.name.casefold() in _ONESELF:
                self.name = message.sender

    def _read(self, at: int) -> None:
        self.parts.roles[at], token = "amount", self._tokens[at]
        self.amount, self.lead = self._amount_at(at), self._lead(at)
        self.name, end = self._name(0, at), at + 1
        if not self.name:
            end = self._end_of_name(at + 1)
            self.name = self._name(at + 1, end)
            self.lead = self._lead(at + 2) if self.name else ""
        elif " " in self.amount and self.lead == " ":
            self._settle_groups(self.amount)
        self.is_broken = self.parts.has_broken_digits(at)
        if self.is_broken:
            self.doubt = "has a number with broken digits"
        self.doubt = self.doubt or self.parts.change_after(end)
        self.remark = " ".join(token.text for token in self._tokens[end:] if token.kind != "mark")
        if self.lead == "minus" != self._style.lead or self._text[: token.start] in ("-", "−"):
            self.amount = f"-{self.amount}"

    def _candidates(self) -> list[int]:
        """The numbers that could be the stack. Big blinds and shares count only by themselves."""
        plain, relative, seats = [], [], []
        for at, token in enumerate(self._tokens):
            if token.kind == "number":
                if token.is_relative:
                    relative.append(at)
                elif self.parts.is_seat(at):
                    seats.append(at)
                elif not self.parts.is_extra(at):
                    plain.append(at)
            elif token.kind == "aside" and (inside := self._amount_at(at)):
                if "chips" in token.text:
                    return [at]
                (relative if inside[-1] in "%bBsS" else plain).append(at)
        if relative and plain:
            # In "Ann (3) 12bb" the plain number is a seat, and in "Player 1 12bb" it is the name's.
            are_seats = all(
                self._tokens[at].kind == "aside" and size_of(self._amount_at(at)) < 100
                for at in plain
            )
            if are_seats or NUMBERED_NAME.fullmatch(self._text[: self._tokens[plain[-1]].end]):
                plain = []
        return plain or relative[:1] or seats[-1:]

    def _amount_at(self, at: int) -> str:
        """A number itself, or the amount in "(1500)" or "(1500 in chips, $2 bounty)"."""
        token = self._tokens[at]
        if token.kind == "number":
            return token.text
        if not any(map(str.isdigit, token.text[:6])):
            return ""
        first, *rest = tokens_in(token.text[1:-1])
        is_stack = not rest or "chips" in [other.text for other in rest[:2]]
        return first.text if first.kind == "number" and is_stack else ""

    def _lead(self, at: int) -> str:
        if at >= len(self._tokens):
            return " "
        if self._tokens[at].kind == "aside":
            return "("
        mark = self._tokens[at - 1]
        if at == 0 or mark.kind != "mark":
            return " "
        is_minus = mark.text == "-" and mark.end == self._tokens[at].start and at > 1
        if is_minus and self._tokens[at - 2].end < mark.start and self._tokens[at].kind == "number":
            return "minus"
        return _LEADS.get(mark.text[0], mark.text[0])

    def _choose(self, found: list[int]) -> int:
        """Of several numbers. The others must surely be part of the name, or there is a doubt."""
        tokens, sizes = self._tokens, {at: size_of(self._amount_at(at)) for at in found}
        numbers = [at for at in found if tokens[at].kind == "number"]
        is_in_brackets = self._style.lead == "(" or all(
            sizes[at] < min(100, sizes[found[-1]]) for at in numbers
        )
        if tokens[found[-1]].kind == "aside" and is_in_brackets:
            numbers.append(found[-1])
        *earlier, last = numbers or found[-1:]
        if earlier[:1] == [0] and NUMBERED_NAME.fullmatch(
            self._text[tokens[0].end :].strip(" :–—-")
        ):
            return 0
        lead = self._lead(last)
        is_set_off = lead == self._style.lead and lead not in " +,/"
        for at in earlier:
            is_plain = tokens[at].text.lstrip("T").isdecimal() and self._lead(at) != ":"
            is_numbered = at < 3 and NUMBERED_NAME.search(self._text[: tokens[at].end])
            is_smaller = sizes[at] < sizes[last] or 1940 < sizes[at] < 2030
            if not (is_plain and (is_numbered or lead in ":(" or (is_set_off and is_smaller))):
                self.doubt = f"could have the stack {tokens[at].text} or {self._amount_at(last)}"
        return last

    def _name(self, start: int, end: int) -> str:
        tokens = self._tokens
        while end > start and (
            _is_trimming(tokens[end - 1])
            or (end - 1 > start and tokens[end - 1].text in BEFORE_A_STACK)
            or _is_relative(tokens[end - 1])
        ):
            end -= 1
        # In "Dave: Ann 45k" and "Counts: Ann 45k", the name follows the colon.
        for at in range(end - 2, start, -1):
            if tokens[at].text == ":" and tokens[at].end < tokens[at + 1].start:
                if tokens[at + 1].kind == "word":
                    start = at + 1
                break
        while start < end and _is_trimming(tokens[start]) and tokens[start].text not in "=+":
            start += 1
        self.parts.roles[start:end] = ["name"] * (end - start)
        return self._text[tokens[start].start : tokens[end - 1].end] if start < end else ""

    def _end_of_name(self, start: int) -> int:
        """Where a name that follows its amount stops."""
        rest = self._tokens[start:]
        words = [token.text for token in rest if token.kind == "word"]
        is_small = len(self._tokens[start - 1].text) < 3
        is_count = words == ["left"] and (self._style.named or is_small)
        if AFTER_A_STACK.issuperset(words) and not is_count:
            return start
        for at, token in enumerate(rest):
            if token.kind in ("aside", "number") and token.text[-1] in "%bB)]":
                return start + at
        return len(self._tokens)

    def _settle_groups(self, amount: str) -> None:
        """Is "Ann 12 500" Ann with 12,500, or "Ann 12" with 500? Only other lines can tell."""
        first, _, rest = amount.partition(" ")
        if not (first.isdecimal() and rest[0].isdigit()) or rest[0] == "0":
            return
        if NUMBERED_NAME.fullmatch(longer := f"{self.name} {first}"):
            self.name, self.amount = longer, rest
        elif not (self._style.grouped or " 0" in rest):
            self.doubt = (
                f"could be {quoted(self.name)} with {amount}"
                f"{if_offered(' (give ' + option('locale', 'fr') + ')')} or "
                f"{quoted(longer)} with {rest} (put a colon after the name)"
            )


def _is_relative(token: Token) -> bool:
    """Big blinds or a share, with or without brackets."""
    inside = tokens_in(token.text[1:-1]) if token.kind == "aside" else [token]
    return len(inside) == 1 and inside[0].kind == "number" and inside[0].is_relative


def _is_trimming(token: Token) -> bool:
    """A mark, a time or an emoji at either end of a name."""
    is_emoji = token.kind == "symbol" and (
        token.text in "*~." or token.text > "\u2100" or token.text == "\u200d"
    )
    return is_emoji or token.kind in ("mark", "stamp")
