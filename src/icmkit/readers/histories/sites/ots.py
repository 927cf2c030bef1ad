"""The `.ots` summaries of WPN: JSON that lists every entry, and does not say whose it is."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from icmkit.core.errors import InputError, quoted
from icmkit.readers.histories.site import Block, FileFormat, SummaryFormat
from icmkit.readers.histories.summary import Finisher, Summary, total

_ROWS = "tournament_finishes_and_winnings"
_NEXT_SUMMARY = re.compile(r'(?<=\})\s*(?=\{\s*")')
_AMOUNT = r"\d[\d,]*(?:\.\d+)?"
_PRICE = re.compile(rf"[$€£]{_AMOUNT}(?: ?\+ ?[$€£]?{_AMOUNT})+")
_LARGEST = 10**15


def _summary(text: str, file: str = "") -> Summary:
    try:
        data = json.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError):
        raise InputError("the summary is cut short, or is not JSON") from None
    rows = sorted(map(_finisher, _value(data, _ROWS, list)), key=lambda finisher: finisher.place)
    # One saved at bust-out ranks those still playing by their chips, as if they had finished.
    is_over = bool(rows and rows[0].place == 1 and rows[0].prize)
    number = str(_value(data, "tournament_number", str, int)).removeprefix("T#")
    buy_in = _buy_in(file, number)
    return Summary(
        site="WPN",
        tournament=number,
        entrants=max(_value(data, "player_count", int), len(rows)),
        buy_in=buy_in or Decimal(0),
        currency=_value(data, "currency", str, type(None)) or None,
        place=None,
        prize=None,
        pool=_amount(data, "prize_pool") or None,
        finishers=tuple(rows) if is_over else (),
        pays_tickets=any(_amount(row, "ticket_value") for row in data[_ROWS]),
        is_provisional=not is_over,
        shows_buy_in=buy_in is not None,
        standings=() if is_over else tuple(rows),
    )


def _buy_in(file: str, number: str) -> Decimal | None:
    """From a name like "TS20261002 T37000011 E1437000011 NL Hold'em $10.00 + $1.00.ots"."""
    name = re.split(r"[/\\]", file)[-1]
    named = re.search(r"(?<![A-Za-z])T(\d+)", name)
    prices = _PRICE.findall(name)
    # A file that others were joined to has the name of only one tournament.
    return total(prices[-1]) if prices and (not named or named[1] == number) else None


def _finisher(row: object) -> Finisher:
    name, place = _value(row, "player_name", str), _value(row, "finish_position", int)
    return Finisher(name, place, _amount(row, "prize") + _amount(row, "ticket_value"))


def _value(data: object, key: str, *kinds: type) -> Any:
    value = data.get(key) if isinstance(data, dict) else None
    if type(value) not in kinds:
        raise InputError(
            f"the summary has no {key}"
            if value is None
            else f"the summary has {quoted(value)} for {key}"
        )
    return value


def _amount(data: object, key: str) -> Decimal:
    amount = Decimal(_value(data, key, int, Decimal, type(None)) or 0)
    if not 0 <= amount < _LARGEST:
        raise InputError(f"the summary has {quoted(amount)} for {key}")
    return amount


def _detect(name: str, head: str) -> bool:
    return name.casefold().endswith(".ots") or (head.lstrip()[:1] == "{" and _ROWS in head)


def _split(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    """A long line comes in pieces, and joined files leave several summaries in one."""
    for text in filter(None, _NEXT_SUMMARY.split("".join(line for _, line in lines))):
        yield Block(1, [text], lambda whole, file: _summary(whole[0], file), is_summary=True)


def _fullest(summaries: Sequence[Summary]) -> Summary:
    """One is saved for each entry, and the field grows in between."""
    fullest = max(
        summaries, key=lambda copy: (not copy.is_provisional, copy.entrants, len(copy.standings))
    )
    priced = next((copy for copy in summaries if copy.shows_buy_in), fullest)
    return replace(fullest, buy_in=priced.buy_in, shows_buy_in=priced.shows_buy_in)


SUMMARIES = SummaryFormat(f'"{_ROWS}"', _summary, _fullest)
FILES = FileFormat(_detect, _split)
