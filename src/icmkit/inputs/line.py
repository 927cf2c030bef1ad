"""One line of chip counts. Neither its first number nor its last is surely the stack."""

import re
from typing import NamedTuple

from icmkit.errors import quoted
from icmkit.inputs.notation import SCALES, size_of
from icmkit.inputs.tokens import Token, as_words, message_in, tokens_in
from icmkit.inputs.vocabulary import AFTER_A_STACK, BEFORE_A_STACK, words_in
from icmkit.lines import Word, WordRole
from icmkit.spelling import if_offered, option

_SEAT = re.compile(
    r"(?:table\s*\d+\W{1,3})?(?:(?:seat|place|rank|no\.?)\s*#?\d+\b\s*[.):,–—-]?\s*"
    r"|#\d+[.):]?\s+|\d+(?:st|nd|rd|th)\b(?: place)?\s*[.):–—-]?\s*|\d{1,7}(?:\)|\.(?!\d))\s*"
    r"|\d\ufe0f?\u20e3\s*)",
    re.IGNORECASE,
)
RANK = re.compile(r"(\d{1,7})(?:\s*[:–—-]\s+|\s+)(?=\S)")
NUMBERED_NAME = re.compile(r"(?:player|seat|villain|p|spieler|joueur|jugador) #?\d+", re.IGNORECASE)
_OWN = ("", "i", "me", "im", "i'm", "i’m", "i've", "mine")
_WHERE = ("table", "seat", "rank")
_KNOWN_ASIDE = re.compile(r"bounty|(?:table|seat|rank|#)\s?\d|\d(?:st|nd|rd|th)\b", re.IGNORECASE)
_LEADS = {":": ":", "=": ":", "-": "-", "–": "-", "—": "-"}


class Shape(NamedTuple):
    """How a line is laid out, apart from its words."""

    prefix: str  # "rank", "bullet" or ""
    order: str  # "name first", "amount first" or "no name"
    lead: str  # the mark that sets the amount off
    has_sign: bool  # of a currency


class Style(NamedTuple):
    """What the text as a whole says of how to read each line."""

    ranked: bool = False  # a number at the start is a rank
    named: bool = False  # letters beside a number are a name, not a currency or a scale
    grouped: bool = False  # spaces group thousands
    lead: str = ""  # that of most lines with just one number


class Parsed(NamedTuple):
    """`fault` says why the line cannot be read. `unknown` is what was not understood."""

    label: str = ""
    amount: str | None = None
    shape: Shape | None = None
    unknown: str = ""
    fault: str = ""
    numbers: int = 0  # that could be the amount


def parse_line(line: str, style: Style, words: list[Word] | None = None) -> Parsed:
    """`words`, if given, is filled with each word's role."""
    message = message_in(line)
    rank = _SEAT.match(message.text) or (RANK.match(message.text) if style.ranked else None)
    if rank and re.fullmatch(r"(?i)(?:no|place|rank) \d{3,}", message.text):  # a name, and no rank
        rank = None
    text = message.text[rank.end() :] if rank else message.text
    tokens = tokens_in(text, letters_are_names=style.named)
    reader = _Reader(text, tokens, style)
    parsed = reader.read("rank" if rank else "bullet" * message.has_bullet)
    if parsed.amount and parsed.label.casefold() in _OWN and message.sender and parsed.shape:
        # In a chat, someone who sends just a number is giving their own.
        parsed = parsed._replace(
            label=message.sender, shape=parsed.shape._replace(order="name first")
        )
    if words is not None:
        words += [Word(message.lead, "decoration")] * bool(message.lead)
        words += [Word(rank[0].strip(), "place")] if rank else []
        words += as_words(text, tokens, reader.roles)
    return parsed


class _Reader:
    def __init__(self, text: str, tokens: list[Token], style: Style) -> None:
        self.text, self.tokens, self.style = text, tokens, style
        self.roles: list[WordRole] = ["decoration"] * len(tokens)
        self.unknown: list[str] = []
        self.fault = ""

    def read(self, prefix: str) -> Parsed:
        found = self._candidates()
        if not found:
            self.roles = ["unknown" if one.kind == "word" else "decoration" for one in self.tokens]
            return Parsed()
        at = self._choose(found) if found[1:] else found[0]
        token, lead = self.tokens[at], self._lead(at)
        amount = self._in_aside(at) or token.text
        self.roles[at] = "amount"
        if label := self._name(0, at):
            order = "name first"
            self._after(at + 1)
        else:
            end = self._end_of_name(at + 1)
            label = self._name(at + 1, end)
            order, lead = ("amount first", self._lead(at + 2)) if label else ("no name", "")
            self._after(end)
        if " " in amount and lead == " " and order == "name first":
            label, amount = self._settle_groups(label, amount)
        if lead == "minus" != self.style.lead or (
            not label and self.text[: token.start] in ("-", "−")
        ):
            amount = f"-{amount}"
        has_sign = (not amount[0].isdigit() and amount[0] not in "~≈.-") or amount[-1] in "$€£"
        shape = Shape(prefix, order, lead, has_sign)
        return Parsed(label, amount, shape, " ".join(self.unknown), self.fault, len(found))

    def _candidates(self) -> list[int]:
        """The numbers that could be the stack. Big blinds and shares count only by themselves."""
        tokens, plain, relative, seats = self.tokens, [], [], []
        for at, token in enumerate(tokens):
            if token.kind == "number":
                if token.is_relative:
                    relative.append(at)
                elif at and tokens[at - 1].text.casefold() in _WHERE and len(token.text) < 4:
                    seats.append(at)
                elif not self._is_extra(at):
                    plain.append(at)
            elif token.kind == "aside" and (inside := self._in_aside(at)):
                if "chips" in token.text:
                    return [at]
                (relative if inside[-1] in "%bBsS" else plain).append(at)
        if relative and all(size_of(self._in_aside(at) or "100") < 100 for at in plain):
            plain = []
        # In "Player 1 12bb", the plain number belongs to the name.
        if relative and plain and NUMBERED_NAME.fullmatch(self.text[: tokens[plain[-1]].end]):
            plain = []
        return plain or relative[:1] or seats[-1:]

    def _is_extra(self, at: int) -> bool:
        """A bounty, or a change since the last count."""
        near = self.tokens[max(at - 1, 0) : at + 2]
        is_change = near[0].text in "▲▼↑↓"
        return at > 1 and (is_change or any(token.text.casefold() == "bounty" for token in near))

    def _in_aside(self, at: int) -> str:
        """The amount in "(1500)" or "(1500 in chips, $2 bounty)"."""
        if self.tokens[at].kind != "aside" or not any(map(str.isdigit, self.tokens[at].text[:6])):
            return ""
        first, *rest = tokens_in(self.tokens[at].text[1:-1])
        is_stack = not rest or "chips" in [token.text for token in rest[:2]]
        return first.text if first.kind == "number" and is_stack else ""

    def _lead(self, at: int) -> str:
        if at >= len(self.tokens) or self.tokens[at].kind == "aside":
            return "(" if at < len(self.tokens) else " "
        mark = self.tokens[at - 1] if at else None
        if not mark or mark.kind != "mark":
            return " "
        is_minus = mark.text == "-" and mark.end == self.tokens[at].start and at > 1
        if is_minus and self.tokens[at - 2].end < mark.start and self.tokens[at].kind == "number":
            return "minus"
        return _LEADS.get(mark.text[0], mark.text[0])

    def _choose(self, found: list[int]) -> int:
        """Of several numbers. The others must be part of the name, or the line is refused."""
        tokens = self.tokens
        sizes = {at: size_of(self._in_aside(at) or tokens[at].text) for at in found}
        open_ = [at for at in found if tokens[at].kind == "number"]
        if tokens[found[-1]].kind == "aside" and (
            self.style.lead == "(" or all(sizes[at] < min(100, sizes[found[-1]]) for at in open_)
        ):
            open_.append(found[-1])
        first, last = (open_ or found)[0], (open_ or found)[-1]
        if first == 0 and NUMBERED_NAME.fullmatch(self.text[tokens[0].end :].strip(" :–—-")):
            return first
        lead = self._lead(last)
        for at in open_[:-1]:
            number = tokens[at].text
            is_plain = number.isdecimal() and not (at and self._lead(at) == ":")
            if NUMBERED_NAME.search(self.text[: tokens[at].end]) and is_plain and at < 3:
                continue
            is_set_off = lead == ":" or (lead == self.style.lead and lead not in " +,/")
            is_year = 1940 < sizes[at] < 2030 and (is_set_off or lead == self.style.lead)
            is_small = sizes[at] < min(100, sizes[last]) and any(
                t.kind == "word" for t in tokens[:last]
            )
            if is_plain and (lead in ":(" or (is_set_off and (is_year or sizes[at] < sizes[last]))):
                continue
            if is_plain and lead not in "+,/" and (is_small or is_year):
                self.unknown.append(number)
            else:
                self.fault = (
                    f"could have the stack {number} or {self._in_aside(last) or tokens[last].text}"
                )
        return last

    def _name(self, start: int, end: int) -> str:
        tokens = self.tokens
        while end > start and (
            _is_trimming(tokens[end - 1])
            or (end - 1 > start and tokens[end - 1].text in BEFORE_A_STACK)
            or (tokens[end - 1].kind == "number" and tokens[end - 1].is_relative)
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
        self.roles[start:end] = ["name"] * (end - start)
        return self.text[tokens[start].start : tokens[end - 1].end] if start < end else ""

    def _end_of_name(self, start: int) -> int:
        """Where a name that follows its amount stops."""
        rest = self.tokens[start:]
        words = [token.text for token in rest if token.kind == "word"]
        is_count = words == ["left"] and (self.style.named or len(self.tokens[start - 1].text) < 3)
        if AFTER_A_STACK.issuperset(words) and not is_count:
            return start
        ends = (
            at
            for at, one in enumerate(rest)
            if one.kind in ("aside", "number") and one.text[-1] in "%bB)]"
        )
        return start + next(ends, len(rest))

    def _after(self, start: int) -> None:
        """What follows the amount is known decoration, or is quoted, or refuses the line."""
        set_off = False
        for at, token in enumerate(self.tokens[start:], start):
            text = token.text
            if token.kind == "mark":
                set_off = set_off or text != "+"
                continue
            if token.kind == "number":
                is_seat = self.tokens[at - 1].text.casefold() in _WHERE
                if token.is_relative or is_seat or self._is_extra(at):
                    continue
                self.fault = self.fault or f"has a second number, {text}"
            elif token.kind == "word":
                word = text.casefold().rstrip(".")
                if word in SCALES or any(map(str.isdigit, word)):
                    self.fault = self.fault or f"has {quoted(text)} after its amount"
                elif set_off or word in AFTER_A_STACK or word in (*_WHERE, "bounty"):
                    continue
            elif (token.kind != "aside" or _is_known_aside(text)) and text not in "?½¼¾":
                continue
            self.roles[at] = "unknown"
            self.unknown.append(text)

    def _settle_groups(self, label: str, amount: str) -> tuple[str, str]:
        """Is "Ann 12 500" Ann with 12,500, or "Ann 12" with 500? Only other lines can tell."""
        first, _, rest = amount.partition(" ")
        if not (first.isdecimal() and rest[0].isdigit()) or rest[0] == "0":
            return label, amount
        if NUMBERED_NAME.fullmatch(f"{label} {first}"):
            return f"{label} {first}", rest
        if not (self.style.grouped or " 0" in rest):
            self.fault = (
                f"could be {quoted(label)} with {amount}"
                f"{if_offered(' (give ' + option('locale', 'fr') + ')')} or "
                f"{quoted(f'{label} {first}')} with {rest} (put a colon after the name)"
            )
        return label, amount


def _is_trimming(token: Token) -> bool:
    """A mark, a time or an emoji at either end of a name."""
    is_emoji = token.kind == "symbol" and (
        token.text in "*~." or token.text > "\u2100" or token.text == "\u200d"
    )
    return is_emoji or token.kind in ("mark", "stamp")


def _is_known_aside(text: str) -> bool:
    if not any(map(str.isdigit, text)):
        return not any(len(word) > 1 or word == "k" for word in words_in(text) if word in SCALES)
    numbers = (token for token in tokens_in(text[1:-1]) if token.kind in ("number", "word"))
    is_relative = all(one.is_relative or one.text.isalpha() for one in numbers)
    return is_relative or bool(_KNOWN_ASIDE.search(text))
