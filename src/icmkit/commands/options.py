"""How an option is declared, and how the values given for a command's options are parsed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal, Self

from icmkit.core import limits
from icmkit.core.arrays import Progress
from icmkit.core.errors import InputError, quoted
from icmkit.core.lines import Line
from icmkit.core.notices import Notice
from icmkit.core.seats import Seats
from icmkit.readers.amounts import (
    IN_CHIPS,
    comma_doubt,
    read_amount,
    read_amount_or_share,
    read_number,
)
from icmkit.readers.sheets import Reading
from icmkit.readers.signs import currency_of, signs_in
from icmkit.readers.size import check_extent, check_rows
from icmkit.readers.sources import Upload, as_encoding, naming_the_encoding, with_encoding

# How a front end takes an option's value:
#   value      one text or number
#   flag       on or off
#   many       texts, by repeating the flag
#   words      texts, as the command's arguments
#   source     a list, pasted text or a file
#   sources    a source for each tournament
#   history    hand histories: their text, an upload, or from a terminal a path
#   histories  the same, as the command's arguments
Shape = Literal["value", "flag", "many", "words", "source", "sources", "history", "histories"]


@dataclass(frozen=True)
class OptionType:
    """What kind of value an option holds.

    `parse` takes all the values and the option's name, since the locale, the currency and the
    players' names affect how one value is read. It returns None for the library's default.
    """

    metavar: str
    parse: Callable[["Options", str], Any]
    shape: Shape = "value"
    is_money: bool = False  # A currency sign on the value sets the currency.
    holds_amounts: bool = False  # Text like 100,50 is one amount, and gets a notice that says so.

    def shown_as(self, metavar: str) -> Self:
        return replace(self, metavar=metavar)


@dataclass(frozen=True)
class Option:
    """The one declaration of an option, from which every front end is made.

    `name` is the key in a request, and the flag is the same with dashes. `label` is what the page
    calls it, on its form and in messages.
    """

    name: str
    type: OptionType
    label: str
    help: str
    _: KW_ONLY
    keyword: str | None = None  # The library's name for it, if that is not `name`.
    is_passed: bool = True  # Whether its parsed value goes straight to the library function.
    required: bool = False
    unless: str | None = None  # Another option that can stand in for this required one.
    bare: str | None = None  # The value of the flag when it is given alone.
    alias: str | None = None  # A second flag.
    is_slow: bool = False  # With it, the work may take long before it first reports progress.
    terminal_only: bool = False  # A request may not give it.

    @property
    def metavar(self) -> str:
        return self.type.metavar

    @property
    def is_argument(self) -> bool:
        return self.type.shape in ("words", "histories")

    @property
    def takes_files(self) -> bool:
        return self.type.shape in ("source", "sources", "history", "histories")


def not_passed(*options: Option) -> tuple[Option, ...]:
    """Mark options that the command reads itself, such as those that together make a table."""
    return tuple(replace(option, is_passed=False) for option in options)


# For a source, the options that count and skip its doubtful lines.
_LINE_OPTIONS = {
    "stacks": ("count_lines", "skip_lines"),
    "prizes": ("count_prize_lines", "skip_prize_lines"),
}


@dataclass(frozen=True)
class Context:
    """What a command needs to know about the front end that runs it."""

    on_screen: bool = False  # the answer will be looked at, not saved
    everything: bool = False  # no row is to be left out
    progress: Progress | None = None
    budget: limits.Budget = limits.FULL
    # Called with a source's option and what was made of its lines, even if the source is refused.
    show_input: Callable[[str, Sequence[Line]], None] | None = None
    cache: bool = False  # solutions may be kept on disk


@dataclass(frozen=True)
class Options:
    """The values given for a command: text from a terminal or a form, or anything from JSON.

    Reading one changes nothing. The currency signs of all of them are gathered first, so the
    order in which they are read does not matter.
    """

    values: Mapping[str, object]
    context: Context
    declared: Sequence[Option]
    # The players that an option may name. There are none until the command has read its table.
    seats: Seats = field(default_factory=lambda: Seats((), first=1))

    def get(self, option: Option) -> Any:
        """The option's value, parsed by its type."""
        return option.type.parse(self, option.name)

    def parsed(self, options: Iterable[Option]) -> dict[str, Any]:
        """The values of these options by their keywords, without those left to their defaults."""
        values = {option.keyword or option.name: self.get(option) for option in options}
        return {keyword: value for keyword, value in values.items() if value is not None}

    def keywords(self) -> dict[str, Any]:
        """The keyword arguments for the command's library function."""
        return self.parsed(option for option in self.declared if option.is_passed)

    @property
    def signs(self) -> tuple[str, ...]:
        """The currency signs on the options that hold money."""
        amounts = (
            text.rpartition("=")[2]  # In Ron=400, the name is not a currency.
            for option in self.declared
            if option.type.is_money
            for text in _texts_in(self.values.get(option.name))
        )
        return tuple(dict.fromkeys(sign for text in amounts for sign in signs_in(text[:200])))

    @property
    def currency(self) -> str | None:
        return currency_of(list(self.signs), self.text("currency"), field="currency")

    @property
    def encoding(self) -> str | None:
        return as_encoding(self.text("encoding"))

    def changed(self, **values: object) -> Self:
        return replace(self, values={**self.values, **values})

    def with_seats(self, seats: Seats) -> Self:
        return replace(self, seats=seats)

    def as_given(self, name: str) -> object:
        return self.values.get(name)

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
        return tuple("" if item is None else _text(item, name) for item in self.many(name))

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
        if names and not any(option.name in names for option in self.declared):
            names = None
        count, skip = map(self.line_numbers, names or ("", ""))
        return Reading(
            name,
            [],
            self.text("locale"),
            self.text(column_option),
            self.text("sheet"),
            self.text("currency"),
            signs=self.signs if name in ("prizes", "bounties", "mystery") else (),
            column_option=column_option,
            count_lines=count,
            skip_lines=skip,
            line_options=names,
            big_blind=self.big_blind if name in ("stacks", "field") else None,
        )

    def blinds(self, name: str) -> list[Decimal] | None:
        """The small and the big blind that the option `name` holds."""
        given = self.values.get(name)
        if given is None:
            return None
        parts = given.split("/") if isinstance(given, str) else given
        if not isinstance(parts, list) or len(parts) != 2:
            raise InputError(
                f"{name.replace('_', ' ')} is {quoted(given)}. Write them like 100/200.", field=name
            )
        return [self.number(part, name) for part in parts]

    @property
    def big_blind(self) -> Decimal | None:
        """What an amount like 12bb is counted in.

        A page whose form does not show the game's blinds sends them as `game_blinds`. Blinds that
        cannot be read count as none here, and are refused by the option that takes them.
        """
        try:
            blinds = self.blinds("blinds" if self.has("blinds") else "game_blinds")
        except InputError:
            return None
        return blinds[1] if blinds else None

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

    def line_numbers(self, name: str) -> set[int]:
        numbers = [part.strip() for text in self.texts(name) for part in text.split(",")]
        if not all(number.isdecimal() and len(number) < 10 for number in numbers):
            raise InputError(
                f"{name.replace('_', ' ')} is {quoted(','.join(numbers))}. Write it like 1,5.",
                field=name,
            )
        return set(map(int, numbers))

    @contextmanager
    def showing_lines(self, reading: Reading) -> Iterator[Reading]:
        """On leaving the block, tell the front end what was made of the source's lines."""
        try:
            with naming_the_encoding(reading.notices):
                yield reading
        finally:
            if self.context.show_input:
                self.context.show_input(reading.field, reading.lines)

    @property
    def notices(self) -> list[Notice]:
        """A notice for each amount whose comma was read as a decimal mark without a locale."""
        if self.has("locale"):
            return []
        return [
            notice
            for option in self.declared
            if option.type.holds_amounts
            for text in _texts_in(self.values.get(option.name))
            for notice in comma_doubt(text.rpartition("=")[2].strip(), option.name)
        ]

    def _how_to_read(self, name: str) -> dict[str, Any]:
        is_money = any(option.type.is_money and option.name == name for option in self.declared)
        return {
            "field": name,
            "locale": self.text("locale"),
            "currency": self.currency if is_money else None,
            "big_blind": self.big_blind if name in (*IN_CHIPS, "ante", "bb_ante") else None,
        }


def _text(value: object, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        raise InputError(f"{name} is {quoted(value)}. Give one text or number.", field=name)
    return str(value).strip()


def _texts_in(value: object) -> Iterable[str]:
    """The texts in an option's value."""
    if isinstance(value, Mapping):
        value = list(value.values())
    items = value if isinstance(value, list | tuple) else [value]
    return (item for item in items if isinstance(item, str))
