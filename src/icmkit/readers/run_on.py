"""A line that holds several entries, as in "Ann 45k, Bo 32k" or "1) 500 2) 300"."""

import re
from itertools import pairwise

from icmkit.readers.prize_line import TICKET
from icmkit.readers.tokens import Token, has_a_slip_past_its_name, message_in, tokens_in
from icmkit.readers.vocabulary import AFTER_A_STACK, NUMBERED_NAME

# A place or a rank that cannot be an amount.
_PLACE = r"\d{1,4}(?:st|nd|rd|th)\b|\d\d?(?:[)º°:=]|\.\s| - )|[🥇🥈🥉]|seat \d+:"
_NEXT_PLACE = re.compile(
    r"(?:(?<=[,;/|])(?!(?<=\d,)\d{3}[a-z])|\s)\s*"
    rf"(?={_PLACE}|(?:second|third|fourth|fifth|runner.up)\b)",
    re.IGNORECASE,
)
_STARTS_WITH_PLACE = re.compile(rf"\s*(?:{_PLACE}|first\b|winner\b)", re.IGNORECASE)
_ENDS_OPEN = re.compile(r"(?:[-–—&+]|\b(?:to|bis))\s*$", re.IGNORECASE)
_ADDS = re.compile(
    r"(?:(?:[+&]|\bplus|\bwith)(?:\s*an?)?|\band an?|\b(?:worth|value)|\d ?[x×])\s*$", re.IGNORECASE
)
_LONE_TICKET = re.compile(rf"[,;/|]\s*(?=(?:an? )?{TICKET.pattern}\s*(?:[,;/|]|$))", re.IGNORECASE)
_SEPARATORS = ",;/|"


def entries_in(line: str) -> list[str]:
    """The line cut into its entries, or the line itself if it holds one or none."""
    message = message_in(line)
    text, start = message.text, len(line) - len(message.text)
    if has_a_slip_past_its_name(text):  # It could be cut in two, and its pieces read.
        return [line]
    lead_in = re.match(r"[^\W\d][^:]{0,40}:\s", text)
    placed = next(
        (at for at in (0, lead_in.end() if lead_in else 0) if _STARTS_WITH_PLACE.match(text, at)),
        None,
    )
    cuts = _at_names(text) if placed is None else _at_places(text, placed)
    ends = [0, *(start + cut for cut in cuts), len(line)]
    pieces = (line[a:b].strip(f" \t{_SEPARATORS}").removesuffix(" and") for a, b in pairwise(ends))
    return list(pieces) if cuts else [line]


def _at_places(text: str, start: int) -> list[int]:
    cuts, last = [start] if start else [], start
    for found in _NEXT_PLACE.finditer(text, start + 1):
        # The place of "3rd/4th" or "3rd to 4th" has no amount before it.
        piece = text[last : found.start()]
        place = _STARTS_WITH_PLACE.match(piece)
        rest = re.sub(r"\d+(?:st|nd|rd|th)\b", "", piece[place.end() :] if place else piece)
        if (
            any(map(str.isdigit, rest))
            and not _ENDS_OPEN.search(piece)
            and rest.count("(") == rest.count(")")
        ):
            cuts.append(last := found.end())
    return cuts


def _at_names(text: str) -> list[int]:
    tokens = tokens_in(text, letters_are_names=True)
    amounts = [at for at in range(len(tokens)) if _ends_an_entry(text, tokens, at)]
    if len(amounts) < 2:
        return []
    if amounts[0] == 0:  # each name follows its amount
        cuts = [tokens[at].start for at in amounts[1:] if tokens[at - 1].kind != "number"]
        return _around_tickets(text, cuts) if TICKET.search(text) else cuts
    set_off, bare = [], []
    for at, following in pairwise(amounts):
        between = tokens[at + 1 : following]
        marks = [token.end for token in between if token.text in _SEPARATORS or token.text == "and"]
        names = [
            token.start
            for token in between
            if token.kind == "word" and token.text not in AFTER_A_STACK
        ]
        if marks and names and marks[0] <= names[-1]:
            set_off.append(marks[0])
        elif names:
            bare.append(names[0])
    return set_off or bare


def _around_tickets(text: str, cuts: list[int]) -> list[int]:
    """A ticket on top of cash is no prize of its own, and one between separators is."""
    kept = [cut for cut in cuts if not _ADDS.search(text, max(cut - 20, 0), cut)]
    return sorted({*kept, *(found.end() for found in _LONE_TICKET.finditer(text))})


def _ends_an_entry(text: str, tokens: list[Token], at: int) -> bool:
    token, before = tokens[at], tokens[max(at - 1, 0)]
    if token.kind == "aside":
        return before.kind == "word" and bool(re.fullmatch(r".[\d.,]+k?.", token.text))
    is_in_name = NUMBERED_NAME.fullmatch(text[before.start : token.end]) and len(token.text) < 3
    return token.kind == "number" and not is_in_name and text[token.end : token.end + 1] != ":"
