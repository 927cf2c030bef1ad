"""A command, what is asked of it, and what it answers."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from icmkit import limits
from icmkit.arrays import Progress
from icmkit.errors import InputError, quoted
from icmkit.inputs.amounts import Amounts, read_amounts
from icmkit.inputs.sheets import Reading
from icmkit.reports.files import Answer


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

    @property
    def is_argument(self) -> bool:
        return self.kind in ("words", "histories")


# A request never names an address or a number of workers.
TERMINAL_ONLY = ("workers", "scheduler")
_FOR_ONE = re.compile(r"^[ \t]*(\d+)[ \t]*=(.*)\n?", re.MULTILINE)


def by_tournament(value: object, name: str) -> dict[str, object]:
    """Values by tournament id, with "" for all: from texts like 123=50,30,20, or a JSON object."""
    if isinstance(value, Mapping) and all(key == "" or key.isdecimal() for key in value):
        return dict(value)
    texts = value if isinstance(value, list | tuple) else [value]
    is_repeated = isinstance(value, tuple | str) or any(
        _FOR_ONE.match(str(one)) for one in texts[:9]
    )
    if not is_repeated:
        return {} if value is None else {"": value}
    pairs = []
    for text in map(str, texts):
        pairs += [(found[1], found[2].strip()) for found in _FOR_ONE.finditer(text)]
        rest = _FOR_ONE.sub("", text)
        pairs += [("", rest)] if rest.strip() or rest == text else []
    if len(dict(pairs)) < len(pairs):
        raise InputError(
            f"{name.replace('_', ' ')} is given twice for the same tournaments. Give one for all, "
            "and write the others as ID=VALUE.",
            field=name,
        )
    return dict(pairs)


@dataclass
class Request:
    """Options as they came: text from a terminal or a form, anything from JSON."""

    options: Mapping[str, object]
    on_screen: bool = False  # the answer will be looked at, not saved
    progress: Progress | None = None
    budget: limits.Budget = limits.FULL
    everything: bool = False  # no row is to be left out
    warnings: list[str] = field(default_factory=list)
    currency: str | None = None  # as stated, or as the first currency sign showed

    def __post_init__(self) -> None:
        self.currency = self.text("currency")

    def has(self, name: str) -> bool:
        return self.options.get(name) is not None

    def text(self, name: str) -> str | None:
        value = self.options.get(name)
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
            raise InputError(f"{name} is {quoted(value)}. Give one text or number.", field=name)
        return str(value).strip()

    def flag(self, name: str) -> bool:
        value = self.options.get(name)
        if not (value is None or isinstance(value, bool)):
            raise InputError(f"{name} is {quoted(value)}. Give true or false.", field=name)
        return bool(value)

    def many(self, name: str) -> list[object]:
        value = self.options.get(name)
        if isinstance(value, list | tuple):
            return list(value)
        return [] if value is None else [value]

    def texts(self, name: str) -> list[str]:
        return [Request({name: one}).text(name) or "" for one in self.many(name)]

    def pairs(self, name: str, example: str) -> list[tuple[str, object]]:
        """Repeated KEY=VALUE texts, or a JSON object."""
        value = self.options.get(name)
        if isinstance(value, Mapping):
            return [(str(key), item) for key, item in value.items()]
        pairs: list[tuple[str, object]] = []
        for item in self.many(name):
            if not isinstance(item, str) or "=" not in item:
                raise InputError(f"{name} is {quoted(item)}. Write it like {example}.", field=name)
            key, _, rest = item.rpartition("=")
            pairs.append((key.strip(), rest.strip()))
        return pairs

    def read(self, value: object, name: str, *, money: bool = False) -> Amounts:
        """One amount, however it is written. A currency sign on money sets the currency."""
        what = name.replace("_", " ")
        if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
            raise InputError(f"{what} is {quoted(value)}. Give one number.", field=name)
        found = read_amounts(
            [value],
            field=name,
            where=lambda _: what,
            locale=self.text("locale"),
            currency=self.currency if money else None,
            budget=self.budget,
        )
        if len(found.values) != 1:
            raise InputError(f"{what} is {quoted(value)}. Give one number.", field=name)
        if money:
            self.currency = found.currency
        return found

    def number(self, value: object, name: str, *, money: bool = False) -> Decimal:
        found = self.read(value, name, money=money)
        if found.percent:
            raise InputError(
                f"{name.replace('_', ' ')} is {quoted(value)}. Give a number, not a percentage.",
                field=name,
            )
        return Decimal(found.values[0])

    def amount(self, name: str, *, money: bool = False) -> Decimal | None:
        return self.number(self.options[name], name, money=money) if self.has(name) else None

    def amount_or_share(self, name: str, *, money: bool = False) -> Decimal | str | None:
        """An amount, or a percentage in the form that the library takes, like "10%"."""
        if not self.has(name):
            return None
        found = self.read(self.options[name], name, money=money)
        return f"{found.values[0]}%" if found.percent else Decimal(found.values[0])

    def fraction(self, name: str) -> Decimal | None:
        """A share, written 55% or 0.55."""
        if not self.has(name):
            return None
        found = self.read(self.options[name], name)
        share = Decimal(found.values[0]) / (100 if found.percent else 1)
        if share > 1:
            raise InputError(
                f"{name} is {quoted(self.options[name])}. Write it like 55% or 0.55.", field=name
            )
        return share

    def reading(self, name: str, column: str | None) -> Reading:
        locale, sheet = self.text("locale"), self.text("sheet")
        return Reading(name, self.warnings, locale, column, sheet, self.currency, self.budget)

    def count(self, name: str) -> int | None:
        number = self.amount(name)
        if number is not None and number != int(number):
            raise InputError(
                f"{name.replace('_', ' ')} is {quoted(self.options[name])}. Give a whole number.",
                field=name,
            )
        return None if number is None else int(number)


@dataclass(frozen=True)
class Command:
    summary: str
    example: str
    options: Sequence[Option]
    run: Callable[[Request], Answer]
    documents: Sequence[str] = ()  # further forms of the answer, for --format
    fill: Callable[[Request], None] | None = None  # works out some options from others

    def check(self, request: Request) -> None:
        if self.fill:
            self.fill(request)
        for option in self.options:
            if option.required and not request.has(option.name):
                raise InputError(f"{option.name} is missing. {option.help}", field=option.name)

    def answer(self, request: Request) -> Answer:
        self.check(request)
        return replace(self.run(request), warnings=request.warnings)
