"""One line of a prize ladder: its places, its amount, and whatever else changes what is paid."""

import re
from typing import NamedTuple

from icmkit.errors import quoted
from icmkit.inputs.notation import SCALES, is_amount, written
from icmkit.inputs.places import PLACES, read_places
from icmkit.inputs.tokens import Token, as_words, message_in, tokens_in
from icmkit.inputs.vocabulary import words_in
from icmkit.lines import Word, WordRole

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
_SHARED = {
    "total",
    "split",
    "share",
    "shared",
    "chop",
    "chopped",
    "between",
    "combined",
    "together",
    "altogether",
}
_INCLUDED = {"incl", "inc", "including", "includes", "included", "inclusive"}
HARMLESS = {
    *("each", "apiece", "per", "player", "cash", "guaranteed", "gtd", "prize", "min", "in"),
    *("them", "the", "a", "and", "to", "for", "of", "place", "get", "gets", "wins", "pays", "only"),
}


class Prize(NamedTuple):
    """`ticket` is the value of one that comes on top. `shared` is one amount for all the places."""

    places: tuple[int, int] | None = None
    label: str = ""  # the other words before the amount
    amount: str | None = None
    times: int | None = None
    ticket: str | None = None
    has_ticket: bool = False
    shared: bool = False
    unknown: str = ""
    fault: str = ""


def parse_prize(line: str, named: bool, placed: bool, words: list[Word] | None = None) -> Prize:
    """`named`: other lines have names. `placed`: they start with places, so "2 300" is second."""
    message = message_in(line)
    text = message.text
    place = PLACE.match(text) if placed or not is_amount(text) else None
    # "3 x $100" and "45 entries" start with a number that is no place.
    if (
        place
        and place["places"].isdecimal()
        and not _has_number(TIMES.sub("", text)[place.end() :])
    ):
        place = None
    if place and TIMES.match(text):
        place = None
    text = text[place.end() :] if place else text
    if times := TIMES.search(text):
        text = text[: times.start()] + " " * len(times[0]) + text[times.end() :]
    tokens = tokens_in(text, letters_are_names=named)
    roles: list[WordRole] = ["decoration"] * len(tokens)
    prize = _read(text, tokens, roles)._replace(
        places=read_places(place["places"].strip()) if place else None,
        times=int(times[1] or times[2]) if times else None,
    )
    if words is not None:
        words += [Word(message.lead, "decoration")] * bool(message.lead)
        words += [Word(one[0].strip(), "place") for one in (place, times) if one]
        words += as_words(text, tokens, roles)
    return prize


def _has_number(text: str) -> bool:
    return any(map(str.isdigit, text))


def _read(text: str, tokens: list[Token], roles: list[WordRole]) -> Prize:
    numbers = [at for at, one in enumerate(tokens) if one.kind == "number"]
    plain = [at for at in numbers if not tokens[at].is_relative]
    # In "Ann ($500)" and "50% ($500)", the money is in the brackets.
    inside = [at for at, one in enumerate(tokens) if _amount_in(one) and "%" not in one.text]
    has_ticket = bool(TICKET.search(text))
    if not (plain or inside or numbers):
        return Prize(label=text, fault=_NO_VALUE * has_ticket)
    signed = [at for at in plain if not tokens[at].text.replace(",", "").isdecimal()]
    # A number in a winner's name has no currency sign.
    is_named = (
        len(signed) == 1 and tokens[0].kind == "word" and signed[0] == plain[-1] and not has_ticket
    )
    at = (
        signed[0]
        if is_named and tokens[signed[0]].text[0] in "$€£"
        else (plain or inside or numbers)[0]
    )
    amount, before, after = _amount_in(tokens[at]) or tokens[at].text, tokens[:at], tokens[at + 1 :]
    roles[:at] = ["name" if one.kind == "word" else "decoration" for one in before]
    roles[at] = "amount"
    said = set(words_in(text))
    label = " ".join(one.text for one in before if one.kind == "word")
    if (
        before
        and before[-1].text in ("-", "−")
        and before[-1].end == tokens[at].start
        and not label
    ):
        amount = f"-{amount}"
    prize = Prize(None, label, amount, shared=bool(said & _SHARED) and "each" not in said)
    if any(
        one.kind == "word" and re.match(r"\d+(?:st|nd|rd|th|[º°ª])$", one.text) for one in before
    ):
        return prize._replace(fault="names its places in a way that is not clear")
    if label and re.match(r"\d{1,3} \d", amount):  # "3 until 5 100"
        return prize._replace(fault="has words before a number that could be a place")
    if has_ticket:
        return _with_ticket(prize, text, tokens, at, roles)
    unknown = []
    for index, token in enumerate(after, at + 1):
        words = set(words_in(token.text))
        if token.kind in ("mark", "symbol", "stamp") or _is_share(token):
            continue
        if not _has_number(token.text) and words <= HARMLESS | _SHARED:
            continue
        roles[index] = "unknown"
        unknown.append(token.text)
        is_next = index == at + 1 and token.kind == "word" and not token.text[0].isupper()
        is_second = token.kind != "aside" and _has_number(token.text) and "bounty" not in said
        if is_next or is_second or words & (SCALES.keys() - {"b", "m"}):
            prize = prize._replace(fault=f"has {quoted(token.text)} after its amount")
    return prize._replace(unknown=" ".join(unknown))


_NO_VALUE = "has a ticket of no stated value"


def _amount_in(token: Token) -> str:
    inside = token.text[1:-1].strip() if token.kind == "aside" else ""
    return inside if inside and is_amount(inside) else ""


def _is_share(token: Token) -> bool:
    return bool(re.fullmatch(r"[(\[]?[\d.,]+ ?%(?: of (?:the )?pool)?[)\]]?", token.text))


def _with_ticket(
    prize: Prize, text: str, tokens: list[Token], at: int, roles: list[WordRole]
) -> Prize:
    """A ticket counts at its stated value: on top of the cash, unless that includes it."""
    values = [
        (index, one.text)
        for index, token in enumerate(tokens)
        for one in (tokens_in(token.text[1:-1]) if token.kind == "aside" else [token])
        if one.kind == "number" and not one.is_relative
    ]
    is_added = re.search(r"[+&]|\b(?:plus|and|with)\b", text, re.IGNORECASE)
    # Without its sign, the number in "2027 WSOP seat" or "2 tickets" is no value.
    are_money = all((one := written(value)) and one.signs for _, value in values)
    if re.search(r"(?i)gtd|guarantee|\b(?:to|into|for)\b", text) and not re.search(
        r"(?i)worth|value|\(", text
    ):
        return prize._replace(fault="has a ticket whose value is not clear")
    if set(words_in(text)) & _INCLUDED or (len(values) == 1 and are_money and not is_added):
        return prize._replace(has_ticket=True)
    if len(values) == 1:
        return prize._replace(fault=_NO_VALUE)
    if (
        len(values) > 2
        or not is_added
        or not are_money
        or re.search(r"(?i)\bor\b|(?:ticket|seat)s", text)
    ):
        return prize._replace(fault="has a ticket whose value is not clear")
    index, value = next(one for one in values if one[0] != at)
    roles[index] = "amount"
    return prize._replace(ticket=value, has_ticket=True)
