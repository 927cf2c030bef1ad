"""The types that many options share. A type that one command needs is declared beside it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from icmkit.commands.options import Option, Options, OptionType
from icmkit.core.errors import blaming
from icmkit.core.seats import Seat
from icmkit.readers.notation import is_amount
from icmkit.readers.sources import as_encoding


def _float(options: Options, name: str) -> float | None:
    number = options.amount(name)
    return None if number is None else float(number)


def _seat(options: Options, name: str) -> int | None:
    text = options.text(name)
    return None if text is None else options.seats.find(text, name)


def _seat_amounts(options: Options, name: str) -> dict[Seat, Decimal] | None:
    if not isinstance(options.values.get(name), Mapping):
        pairs = [pair for text in options.texts(name) for pair in _split_pairs(text)]
        options = options.changed(**{name: pairs})
    given = options.seats.keyed(options.pairs(name, "2=350 or Ann=350"), name)
    amounts: dict[Seat, Decimal] = {}
    for seat, amount in given.items():
        with blaming(seat):
            amounts[seat] = options.number(amount, name)
    return amounts or None


def _split_pairs(text: str) -> list[str]:
    """Split text like 1=4,000,2=3,000 into its SEAT=AMOUNT pairs.

    Between two equals signs stand an amount and the next seat. The amount may have commas of its
    own, so the last separator is the one that ends it.
    """
    first, *middle, last = text.split("=") if "=" in text else ("", "")
    amount_then_seat = r"\s*(\W?\d.*?)\s*[,;]\s*([^,;]+)|(\S+) +(\S+)"
    matches = [re.fullmatch(amount_then_seat, piece) for piece in middle]
    parts = [part for match in matches if match for part in filter(None, match.groups())]
    if not middle or not all(matches) or not all(map(is_amount, parts[::2])):
        return [text]
    words = [first, *parts, last]
    return [f"{seat}={amount}" for seat, amount in zip(words[::2], words[1::2], strict=True)]


def _encoding(options: Options, name: str) -> str | None:
    return as_encoding(options.text(name))


FLAG = OptionType("", Options.flag, shape="flag")
TEXT = OptionType("TEXT", Options.text)
NAME = TEXT.shown_as("NAME")
# One of a few names, which the library checks. A form's empty choice means the default.
CHOICE = OptionType("NAME", lambda options, name: options.text(name) or None)
CARDS = TEXT.shown_as("CARDS")
COUNT = OptionType("N", Options.count, holds_amounts=True)
NUMBER = OptionType("N", Options.amount, holds_amounts=True)
FLOAT = OptionType("N", _float, holds_amounts=True)
NUMBER_OR_SHARE = OptionType("N|N%", Options.amount_or_share, holds_amounts=True)
SHARE = OptionType("N%", Options.fraction)
MONEY = OptionType("AMOUNT", Options.amount, is_money=True, holds_amounts=True)
MONEY_OR_SHARE = OptionType("AMOUNT|N%", Options.amount_or_share, is_money=True, holds_amounts=True)
SEAT = OptionType("SEAT", _seat)
SEAT_CHIPS = OptionType("SEAT=CHIPS", _seat_amounts, shape="many", holds_amounts=True)
SEAT_MONEY = replace(SEAT_CHIPS, metavar="SEAT=AMOUNT", is_money=True)
LINE_NUMBERS = OptionType("N,...", Options.line_numbers, shape="many")
# A list, pasted text or a file. It stays as it came, for a reader to make sense of.
SOURCE = OptionType("LIST|FILE", Options.as_given, shape="source")

NO_CACHE = Option(
    "no_cache",
    # A request can turn the cache off, but never on.
    replace(FLAG, parse=lambda options, name: not options.flag(name) and options.context.cache),
    "No cache",
    "Neither read nor write solutions on disk.",
    keyword="cache",
)
ENCODING = Option(
    "encoding",
    OptionType("NAME", _encoding),
    "Encoding",
    "Of text files that are not Unicode. Default: cp1252.",
    is_passed=False,
)
