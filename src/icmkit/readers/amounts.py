"""A column of amounts as numbers. The decimal mark is decided by the whole column."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, cast

from icmkit.core import limits
from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import as_currency, exactly, to_decimal
from icmkit.core.notices import Notice
from icmkit.core.option_names import if_offered, option
from icmkit.readers.notation import ERROR_CELL, Cell, Written, size_of, written
from icmkit.readers.signs import currency_of

# If one amount is in such a unit, all must be.
_UNITS = {"percent": "a percentage", "blinds": "in big blinds", "chips": "written with a T"}
# The amounts that are set against the stacks, and so must be in their unit.
IN_CHIPS = ("pot", "invested", "earlier", "chips_in_play")


@dataclass(frozen=True)
class Amounts:
    values: list[int | Decimal]
    currency: str | None
    percent: bool
    pool: Cell | None = None  # that percentages are of, if the source gives it
    in_big_blinds: bool = False  # the values are, because no big blind was known
    is_mixed: bool = False  # some were written in chips, and some in big blinds


def in_locale(locale: str) -> str:
    """The option that picks a reading, to stand after it in a message."""
    return if_offered(f" ({option('locale', locale)})")


def decimal_mark(locale: str | None) -> str | None:
    if locale is None:
        return None
    from babel import Locale, UnknownLocaleError, numbers

    try:
        return numbers.get_decimal_symbol(Locale.parse(locale.replace("-", "_")))
    except (ValueError, OSError, UnknownLocaleError):
        raise InputError(
            f"locale is {quoted(locale)}. Give one like en (1,500.50) or de (1.500,50).",
            field="locale",
        ) from None


@exactly
def read_amounts(
    cells: Sequence[Cell],
    *,
    field: str,
    where: Callable[[int], str],
    locale: str | None = None,
    currency: str | None = None,
    signs: Sequence[str] = (),
    dotted: bool = False,
    big_blind: Decimal | None = None,
) -> Amounts:
    """Read a column. `where` names a cell by its index, like "stack 3" or "line 7".

    `signs` are currency signs seen elsewhere. `dotted` says that dots mark thousands elsewhere in
    the same table. With a `big_blind`, an amount like 12bb is turned into chips.
    """
    parsed: list[int | Decimal | Written] = []
    try:
        for index, cell in enumerate(cells):
            parsed.append(_parse(cell, index, field, where))
    except InputError as error:
        error.item = index
        raise
    fancy = {index: amount for index, amount in enumerate(parsed) if isinstance(amount, Written)}
    signs = list(
        dict.fromkeys([*(sign for amount in fancy.values() for sign in amount.signs), *signs])
    )
    currency = currency_of(signs, currency, field=field)
    has_cents = dotted or (bool(signs or currency) and as_currency(currency).digits < 3)
    mark = decimal_mark(locale) or _decide_mark(fancy, cells, has_cents, field, where)
    extra = sum(amount.times - 1 for amount in fancy.values() if amount.times)
    limits.check_count(len(cells) + extra, field=field)

    mil_is_thousand = _mil_is_thousand(fancy, cells, locale, currency, field, where)
    values: list[int | Decimal] = []
    for index, amount in enumerate(parsed):
        if not isinstance(amount, Written):
            values.append(amount)
            continue
        value = amount.comma if mark == "," else amount.dot
        if value is None or amount.times == 0:
            fault = (
                "repeats no times" if amount.times == 0 else f"is not a number in locale {locale}"
            )
            raise InputError(
                f"{where(index)} is {quoted(cells[index])}, which {fault}. Write it again.",
                field=field,
                item=index,
            )
        if amount.blinds and big_blind:
            value *= big_blind
        values.extend(
            [value / 1000 if amount.mil and mil_is_thousand else value] * (amount.times or 1)
        )
    for unit, word in _UNITS.items():
        if not (unit == "blinds" and big_blind):
            _check_same_unit(parsed, fancy, unit, word, field, where)
    if not locale:
        _check_groups(fancy, cells, mark, field, where)
    in_blinds = sum(bool(amount.blinds) for amount in fancy.values())
    return Amounts(
        values,
        currency,
        any(amount.percent for amount in fancy.values()),
        in_big_blinds=bool(in_blinds and not big_blind),
        is_mixed=0 < in_blinds < sum(amount != 0 for amount in parsed),
    )


def _mil_is_thousand(
    fancy: dict[int, Written],
    cells: Sequence[Cell],
    locale: str | None,
    currency: str | None,
    field: str,
    where: Callable[[int], str],
) -> bool:
    mils = [index for index, amount in fancy.items() if amount.mil]
    if not mils or locale or currency == "BRL":
        return (locale or "pt")[:2].lower() in ("pt", "es", "ca", "gl")
    own = [size_of(cells[index]) for index in mils]
    others = [size_of(cell) for cell in cells[:200] if "mil" not in str(cell).casefold()]
    # Chips that are all in one unit give the same deal either way.
    is_million = max(others) * 30 > min(own) if any(others) else field == "stacks"
    if is_million and max(own) < 1e8:
        return False
    raise InputError(
        f"{where(mils[0])} is {quoted(cells[mils[0]])}, which could be millions{in_locale('en')} "
        f"or thousands{in_locale('pt')}. Say which, or write it with M or k.",
        field=field,
        item=mils[0],
        code="ambiguous",
    )


def _check_groups(
    fancy: dict[int, Written],
    cells: Sequence[Cell],
    mark: str,
    field: str,
    where: Callable[[int], str],
) -> None:
    """One slip, like 87,50 for 87,500, must not shrink all the rest a thousandfold."""
    shrunk, proofs = [], []
    for index, amount in fancy.items():
        mine, other = (amount.comma, amount.dot) if mark == "," else (amount.dot, amount.comma)
        if other is None:
            proofs.append(index)
        elif mine is not None and mine < other:
            shrunk += [] if amount.scaled or amount.percent or amount.blinds else [index]
    if not (shrunk and proofs):
        return
    # Amounts with three decimals are rare, so it takes more than as many others to vouch for them.
    # One decimal counts double, as 12.5 is too short to be a broken group.
    weight = sum(
        2 if re.search(r"\.\d$", str(cells[index])) else not fancy[index].scaled for index in proofs
    )
    if mark == "," or weight <= len(shrunk):
        odd, usual = proofs[0], shrunk[0]
        raise InputError(
            f"{where(odd)} is {quoted(cells[odd])}, which could have a broken group of digits, or "
            f"show that {quoted(cells[usual])} on {where(usual)} has three decimals"
            f"{in_locale('de' if mark == ',' else 'en')}. Write them the same way.",
            field=field,
            item=odd,
            code="ambiguous",
        )


def _parse(
    cell: Cell, index: int, field: str, where: Callable[[int], str]
) -> int | Decimal | Written:
    if type(cell) is int and 0 <= cell < 10**80:
        return cell
    if not isinstance(cell, str):
        number = as_number(cell, field=field, what=where(index))
        if number > 1e80:
            raise InputError(f"{where(index)} is {quoted(cell)}, which is too large.", field=field)
        return cell if isinstance(cell, Decimal) else to_decimal(number)
    if cell.isdecimal() and len(cell) < 80:
        return int(cell)
    if found := written(cell.strip()):
        return found
    if ERROR_CELL.fullmatch(cell):
        raise InputError(
            f"{where(index)} is {quoted(cell)}, a spreadsheet's error. Correct that cell.",
            field=field,
        )
    if not cell.strip():
        raise InputError(f"{where(index)} is empty. Give a number, or 0.", field=field)
    unsigned = re.sub(r"^(\D{0,4})[-−–]", r"\1", cell.strip())
    if written(unsigned):
        raise InputError(
            f"{where(index)} is {quoted(cell)}, which is negative. Give zero or more.", field=field
        )
    things = field if field in ("stacks", "prizes") else "numbers"
    raise InputError(
        f"{where(index)} is {quoted(cell)}, which is not a number. "
        f"Write {things} like 1500, 1,500 or 1.5k.",
        field=field,
    )


def _decide_mark(
    fancy: dict[int, Written],
    cells: Sequence[Cell],
    has_cents: bool,
    field: str,
    where: Callable[[int], str],
) -> str:
    proof: dict[str, int] = {}
    likely: dict[str | None, int] = {}
    for index, amount in fancy.items():
        if amount.dot is None or amount.comma is None:
            proof.setdefault("," if amount.dot is None else ".", index)
        elif amount.dot != amount.comma:
            own = "." if amount.dot < amount.comma else ","
            likely.setdefault(_likely_mark(amount, own, has_cents), index)
    if len(proof) == 2:
        dot, comma = proof["."], proof[","]
        raise InputError(
            f"{where(dot)} is {quoted(cells[dot])} and {where(comma)} is {quoted(cells[comma])}: "
            "one needs a decimal point and the other a decimal comma. Write them the same way.",
            field=field,
            item=dot,
        )
    if proof:
        return next(iter(proof))
    if None not in likely and len(likely) < 2:
        return next(iter(likely), ".") or "."
    index = likely.get(None, max(likely.values()))
    en, de = (f"{value.normalize():f}" for value in fancy[index][:2] if value is not None)
    raise InputError(
        f"{where(index)} is {quoted(cells[index])}, which could be {en}{in_locale('en')} or "
        f"{de}{in_locale('de')}. Say which, or write it as one of those.",
        field=field,
        item=index,
        code="ambiguous",
    )


def _likely_mark(amount: Written, own: str, has_cents: bool) -> str | None:
    """The decimal mark for a lone mark before three digits, or None if it takes a guess."""
    if amount.percent:
        return own
    if amount.scaled or amount.blinds:
        return "." if own == "." else None
    if own == ",":
        return "."  # 1,500 is fifteen hundred wherever poker is played in English
    return "," if has_cents else None  # money has no third decimal


def _check_same_unit(
    parsed: list[int | Decimal | Written],
    fancy: dict[int, Written],
    unit: str,
    word: str,
    field: str,
    where: Callable[[int], str],
) -> None:
    marked = next((index for index, amount in fancy.items() if getattr(amount, unit)), None)
    if marked is None:
        return
    for index, amount in enumerate(parsed):
        if amount != 0 and not getattr(amount, unit, False):
            is_stack = unit == "blinds" and field in ("stacks", "field")
            cure = if_offered(f" Or give {option('blinds')}.") if is_stack else ""
            raise InputError(
                f"{where(marked)} is {word} but {where(index)} is not. "
                f"Write them the same way.{cure}",
                field=field,
                item=index,
            )


def read_amount(value: object, *, field: str, **options: Any) -> Amounts:
    """The one amount that an option holds. `options` are as for `read_amounts`."""
    what = field.replace("_", " ")
    if not isinstance(value, bool) and isinstance(value, str | Real | Decimal):
        found = read_amounts([cast(Cell, value)], field=field, where=lambda _: what, **options)
        if len(found.values) == 1:
            return found
    raise InputError(f"{what} is {quoted(value)}. Give one number.", field=field)


def read_number(value: object, *, field: str, **options: Any) -> Decimal:
    found = read_amount(value, field=field, **options)
    if found.percent:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(value)}. Give a number, not a percentage.",
            field=field,
        )
    if found.in_big_blinds and field in IN_CHIPS:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(value)}, and there are no blinds. "
            "Give those too, or write it in the unit of the stacks, as a plain number.",
            field=field,
            code="ambiguous",
        )
    return Decimal(found.values[0])


def read_amount_or_share(value: object, *, field: str, **options: Any) -> Decimal | str:
    """An amount, or a percentage in the form that the library takes, like "10%"."""
    found = read_amount(value, field=field, **options)
    return f"{found.values[0]}%" if found.percent else Decimal(found.values[0])


def comma_doubt(value: object, field: str) -> list[Notice]:
    """Where one amount is wanted, 100,50 may have been meant as two."""
    if not (
        isinstance(value, str) and re.fullmatch(r"\D{0,4}[1-9]\d*,(?:\d\d?|\d{4,})\D{0,4}", value)
    ):
        return []
    said = (
        f"The {field.replace('_', ' ')}, {quoted(value)}, is read as one amount with a decimal "
        f"comma: {value.replace(',', '.')}."
    )
    return [Notice("decimal_mark_in_doubt", said, field)]
