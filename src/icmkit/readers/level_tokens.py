"""A line of a blind structure as tokens, each with its kind: a number, a unit, a word like ante."""

import re
from collections.abc import Iterator
from itertools import pairwise

from icmkit.core.errors import quoted
from icmkit.core.structure import tidy
from icmkit.readers.notation import size_of, written
from icmkit.readers.tokens import Token, tokens_in

_WORDS = {
    "minutes": "min mins minute minutes minuten minutos ' ′",
    "hours": "h hr hrs hour hours",
    "level": "level lvl lv l round rd niveau nivel livello stufe #",
    "ante": "ante antes bba",
    "break": "break pause interval intermission dinner lunch",
    "filler": "small big blind blinds sb bb button duration length",
    "none": "no none",
    ":": ": = of",
    "-": "- – —",
    "/": "/",
    "+": "+",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_KNOWN = "|".join(word for word in _KINDS if word.isalpha())
# A known word is parted from its neighbour, as in L1, 20min and BB-ante.
_JOINED = re.compile(
    rf"(?<=\d)(?:{_KNOWN})(?![a-z])|\b(?:{_KNOWN})(?=\d)|-(?:ante|min|minute|hour)s?\b", re.I
)
# A number with one letter in it, like 1O0. A plural, like the 25s, is not one.
_MISTYPED = re.compile(r"(?=.*\d)(?!.*s$)[\d.,]*[^\W\d][\d.,]*[kKmM]?")


class UnclearError(ValueError):
    """A line that is meant as a level, and why it cannot be read."""


def amount(text: str) -> float:
    found = written(text.strip())
    if not found or found.times or found.percent or re.match(r"0\d", text):
        raise UnclearError(f"has {quoted(text)} where a number belongs")
    # No blind has three decimals, so 1.500 and 1,500 are both fifteen hundred.
    if (size := size_of(text.strip())) > 2**53:
        raise UnclearError(f"has {quoted(text)}, which is too large")
    return tidy(size)


def _kind(token: Token) -> str:
    if token.kind == "stamp":
        return "word" if re.search(r"\d{4}", token.text) else "clock"
    if token.kind == "word" and _MISTYPED.fullmatch(token.text):
        return "mistyped"
    other = {"symbol": "mark", "aside": "word"}.get(token.kind, token.kind)
    return _KINDS.get(token.text.casefold().rstrip("."), other)


def _has_a_fact(kinds: list[str]) -> bool:
    """Whether one of a remark's phrases starts with a length, an ante or a break."""
    facts = [("number", "minutes"), ("number", "hours"), ("number", "ante"), ("ante", "number")]
    return any(
        kinds[at - 1] in ("mark", "-") and (pair in facts or pair[0] == "break")
        for at, pair in enumerate(pairwise(kinds))
    )


def _tokens(text: str, offset: int = 0) -> Iterator[Token]:
    """The tokens, with brackets opened unless they hold a remark."""
    for token in tokens_in(text):
        start = token.start + offset
        if token.kind == "aside":
            inside = list(_tokens(f"|{token.text[1:-1]}|", start))
            kinds = list(map(_kind, inside))
            if kinds == ["mark", "number", "mark"]:  # a number alone in brackets is an ante
                inside[0] = inside[0]._replace(text="+")
            if "word" not in kinds or _has_a_fact(kinds):
                # Without its bracket, the unit of "0-30(mins)" follows its number.
                yield from inside[1:] if kinds[1] == "minutes" else inside
                continue
        elif token.kind == "stamp" and re.fullmatch(r"\d\d?([-/]\d\d?){2}", token.text):
            # 10/20/20 is blinds and an ante, although it looks like a date.
            cut = len(token.text) - 2
            yield from _tokens(token.text[:cut], start)
            yield from _tokens(token.text[cut:], start + cut)
            continue
        yield token._replace(start=start, end=token.end + offset)


class LevelLine:
    """A line's tokens, from which each fact is taken out in turn. What is left is its note."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"(?<=\d)h([0-5]\d)m?\b", r" h \1 min", text)  # 1h30
        text = re.sub(r":(?=\d+/)", ": ", text)  # "Level 1:25/50" has no time in it
        text = _JOINED.sub(lambda word: f" {word[0].lstrip('-')} ", text)
        self.text = text.replace("n/a", "none").replace("N/A", "none")
        self.tokens = list(_tokens(self.text))
        self.kinds = list(map(_kind, self.tokens))

    def find(self, *kinds: str) -> list[int]:
        """Each place at which tokens of these kinds follow one another."""
        count = len(kinds)
        return [at for at in range(len(self.kinds)) if tuple(self.kinds[at : at + count]) == kinds]

    def take(self, at: int, count: int = 1) -> list[float]:
        """Take tokens out of the line, and give the numbers among them."""
        taken = self.tokens[at : at + count]
        start, end = taken[0].start, taken[-1].end
        self.text = self.text[:start].ljust(end) + self.text[end:]
        self.kinds[at : at + count] = ["taken"] * len(taken)
        return [amount(token.text) for token in taken if token.kind == "number"]

    def take_first(self, *patterns: str) -> list[float] | None:
        """Take the first of the patterns that is there. Each lists kinds, like "ante number"."""
        for kinds in map(str.split, patterns):
            if places := self.find(*kinds):
                return self.take(places[0], len(kinds))
        return None

    def take_length(self) -> float | None:
        if found := self.take_first("number hours number minutes"):
            return 60 * found[0] + found[1]
        if found := self.take_first("number hours"):
            for at in self.find("taken", "number"):
                if re.fullmatch(r"[0-5]?\dm", self.tokens[at + 1].text):  # as in 1h 30m
                    return 60 * found[0] + self.take(at + 1)[0] / 10**6
            return 60 * found[0]
        if found := self.take_first("number minutes"):
            return found[0]
        # 20m is minutes where twenty million would be out of all proportion to the rest.
        sizes = {at: size_of(self.tokens[at].text) for at in self.find("number")}
        for at, size in sizes.items():
            is_apart = all(size > 3 * other for place, other in sizes.items() if place != at)
            if is_apart and re.fullmatch(r"\d{1,3} ?m", self.tokens[at].text):
                return self.take(at)[0] / 10**6
        return None

    def pairs(self) -> list[int]:
        """Where two numbers have a slash between them, or a dash with no spaces."""
        dashed = self.find("number", "-", "number")
        tight = [at for at in dashed if self.tokens[at].end + 1 == self.tokens[at + 2].start]
        return sorted([*self.find("number", "/", "number"), *tight])

    def first(self, kind: str) -> int:
        """The place of the first token of a kind, or else the line's end."""
        return [*self.kinds, kind].index(kind)

    def words(self, start: int = 0, end: int | None = None) -> set[str]:
        return {token.text.casefold() for token in self.tokens[start:end]}
