"""A command's options, and their values as typed things."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal, Self

from icmkit.core import limits
from icmkit.core.arrays import Progress
from icmkit.core.errors import InputError, quoted
from icmkit.core.lines import Line
from icmkit.core.notices import Notice
from icmkit.readers.amounts import comma_doubt, read_amount, read_amount_or_share, read_number
from icmkit.readers.sheets import Reading
from icmkit.readers.signs import currency_of, signs_in
from icmkit.readers.size import check_extent, check_rows
from icmkit.readers.sources import Upload, as_encoding, naming_the_encoding, with_encoding


@dataclass(frozen=True)
class Option:
    """`name` is the key in a request; the flag is the same with dashes.

    A "source" is a list, pasted text or a file, and "sources" are one for each tournament. "many"
    may be repeated. "words" are arguments. A "history" is hand histories: their text, an upload, or
    from a terminal a path; "histories" are arguments of that kind.
    """

    name: str
    metavar: str
    help: str
    kind: Literal["value", "source", "sources", "flag", "many", "words", "history", "histories"] = (
        "value"
    )
    required: bool = False
    bare: str | None = None  # the value of the flag given alone
    money: bool = False  # a currency sign on it sets the currency
    unless: str | None = None  # another option that stands in for this required one
    alias: str | None = None  # a second flag

    @property
    def is_argument(self) -> bool:
        return self.kind in ("words", "histories")

    @property
    def takes_files(self) -> bool:
        return self.kind in ("source", "sources", "history", "histories")


NO_CACHE = Option("no_cache", "", "Neither read nor write solutions on disk.", "flag")
ENCODING = Option("encoding", "NAME", "Of text files that are not Unicode. Default: cp1252.")
_LINE_OPTIONS = {
    "stacks": ("count_lines", "skip_lines"),
    "prizes": ("count_prize_lines", "skip_prize_lines"),
}


@dataclass(frozen=True)
class Context:
    """Who is asking."""

    on_screen: bool = False  # the answer will be looked at, not saved
    everything: bool = False  # no row is to be left out
    progress: Progress | None = None
    budget: limits.Budget = limits.FULL
    # Called with each source's option and what was made of its lines, also if it is refused.
    show_input: Callable[[str, Sequence[Line]], None] | None = None
    cache: bool = False  # solutions may be kept on disk


@dataclass(frozen=True)
class Options:
    """Values as they came: text from a terminal or a form, anything from JSON.

    Reading one changes nothing. The currency signs of all of them are gathered first, so the
    order in which they are read does not matter.
    """

    values: Mapping[str, object]
    context: Context
    known: Sequence[Option]

    @property
    def signs(self) -> tuple[str, ...]:
        texts = (
            str(one).rpartition("=")[2]  # in Ron=400, the name is no currency
            for option in self.known
            if option.money
            for one in _each(self.values.get(option.name))
        )
        return tuple(dict.fromkeys(sign for text in texts for sign in signs_in(text[:200])))

    @property
    def currency(self) -> str | None:
        return currency_of(list(self.signs), self.text("currency"), field="currency")

    @property
    def cache(self) -> bool:
        """Whether to use the cache on disk. A request can turn it off, but never on."""
        return not self.flag(NO_CACHE.name) and self.context.cache

    @property
    def encoding(self) -> str | None:
        return as_encoding(self.text(ENCODING.name))

    def changed(self, **values: object) -> Self:
        return replace(self, values={**self.values, **values})

    def has(self, name: str) -> bool:
        return self.values.get(name) is not None

    def text(self, name: str) -> str | None:
        return _text(self.values[name], name) if self.has(name) else None

    def flag(self, name: str) -> bool:
        value = self.values.get(name)
        if not (value is None or isinstance(value, bool)):
            raise InputError(f"{name} is {quoted(value)}. Give true or false.", field=name)
        return bool(value)

    def many(self, name: str) -> list[object]:
        value = self.values.get(name)
        if isinstance(value, list | tuple):
            return list(value)
        return [] if value is None else [value]

    def texts(self, name: str) -> tuple[str, ...]:
        return tuple("" if one is None else _text(one, name) for one in self.many(name))

    def pairs(self, name: str, example: str) -> list[tuple[str, object]]:
        """Repeated KEY=VALUE texts, or a JSON object."""
        value = self.values.get(name)
        if isinstance(value, Mapping):
            return [
                (str(key), item) for key, item in getattr(value, "repeats", None) or value.items()
            ]
        pairs: list[tuple[str, object]] = []
        for item in self.many(name):
            if not isinstance(item, str) or "=" not in item:
                raise InputError(f"{name} is {quoted(item)}. Write it like {example}.", field=name)
            key, _, rest = item.rpartition("=")
            pairs.append((key.strip(), rest.strip()))
        return pairs

    def number(self, value: object, name: str) -> Decimal:
        """One amount of the option `name`, however it is written."""
        return read_number(value, **self._how_to_read(name))

    def amount(self, name: str) -> Decimal | None:
        return self.number(self.values[name], name) if self.has(name) else None

    def amount_or_share(self, name: str) -> Decimal | str | None:
        if not self.has(name):
            return None
        return read_amount_or_share(self.values[name], **self._how_to_read(name))

    def fraction(self, name: str) -> Decimal | None:
        """A share, written 55% or 0.55."""
        if not self.has(name):
            return None
        found = read_amount(self.values[name], **self._how_to_read(name))
        share = Decimal(found.values[0]) / (100 if found.percent else 1)
        if share > 1:
            raise InputError(
                f"{name} is {quoted(self.values[name])}. Write it like 55% or 0.55.", field=name
            )
        return share

    def count(self, name: str) -> int | None:
        number = self.amount(name)
        if number is not None and number != int(number):
            raise InputError(
                f"{name.replace('_', ' ')} is {quoted(self.values[name])}. Give a whole number.",
                field=name,
            )
        return None if number is None else int(number)

    def reading(self, name: str, column_option: str = "column") -> Reading:
        """How to read the list or file that the option `name` holds."""
        names = _LINE_OPTIONS.get(name)
        names = names if names and any(one.name == names[0] for one in self.known) else None
        count, skip = map(self._line_numbers, names or ("", ""))
        return Reading(
            name,
            [],
            self.text("locale"),
            self.text(column_option),
            self.text("sheet"),
            self.text("currency"),
            signs=self.signs if name in ("prizes", "bounties") else (),
            column_option=column_option,
            count_lines=count,
            skip_lines=skip,
            line_options=names,
        )

    def source(self, reading: Reading) -> object:
        """The list, text or file to be read, unless it is plainly too large for this request."""
        source = with_encoding(self.values[reading.field], self.encoding)
        limit = self.context.budget.limit_on(reading.field)
        if isinstance(source, str):
            check_extent(source, reading, limit)
        elif isinstance(source, Upload) and not source.is_workbook:
            check_extent(source.data, reading, limit)
        elif isinstance(source, list):
            check_rows(len(source), reading, limit)
        return source

    def _line_numbers(self, name: str) -> set[int]:
        numbers = [one.strip() for text in self.texts(name) for one in text.split(",")]
        if not all(one.isdecimal() and len(one) < 10 for one in numbers):
            raise InputError(
                f"{name.replace('_', ' ')} is {quoted(','.join(numbers))}. Write it like 1,5.",
                field=name,
            )
        return set(map(int, numbers))

    @contextmanager
    def shown(self, reading: Reading) -> Iterator[Reading]:
        try:
            with naming_the_encoding(reading.notices):
                yield reading
        finally:
            if self.context.show_input:
                self.context.show_input(reading.field, reading.lines)

    @property
    def notices(self) -> list[Notice]:
        """Doubts about options that hold one amount."""
        amounts = ("AMOUNT", "N", "SEAT=AMOUNT", "SEAT=CHIPS", "[ID=]N")
        names = [one.name for one in self.known if one.metavar.partition("|")[0] in amounts]
        return [
            notice
            for name in ([] if self.has("locale") else names)
            for text in _each(self.values.get(name))
            for notice in comma_doubt(text.rpartition("=")[2].strip(), name)
        ]

    def _how_to_read(self, name: str) -> dict[str, Any]:
        is_money = any(option.money and option.name == name for option in self.known)
        return {
            "field": name,
            "locale": self.text("locale"),
            "currency": self.currency if is_money else None,
        }


def _text(value: object, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        raise InputError(f"{name} is {quoted(value)}. Give one text or number.", field=name)
    return str(value).strip()


def _each(value: object) -> Iterable[str]:
    """The texts in an option's value."""
    if isinstance(value, Mapping):
        value = list(value.values())
    items = value if isinstance(value, list | tuple) else [value]
    return (one for one in items if isinstance(one, str))
