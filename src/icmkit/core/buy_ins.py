"""What players pay: a buy-in and its parts, and rebuys or add-ons."""

import re
from dataclasses import dataclass
from decimal import Decimal

from icmkit.core.checks import as_count, as_number, as_percentage
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import PayoutRounding, split_buy_in, to_decimal
from icmkit.core.notices import Notice
from icmkit.core.option_names import option

TIMES = re.compile(r"(?<![a-z])x|[×*@]", re.IGNORECASE)  # not the x of MX$
_PLAIN = re.compile(r"(?:\d{1,30}|[1-9]\d{0,2}(?:,\d{3}){1,9})(?:\.\d{1,30})?")


@dataclass(frozen=True)
class BuyIn:
    """`price` is all that an entry pays, so the fee and the bounty are parts of it."""

    price: Decimal
    fee: Decimal
    bounty: Decimal
    notices: tuple[Notice, ...] = ()

    @property
    def to_pool(self) -> Decimal:
        return self.price - self.fee - self.bounty


def as_buy_in(
    buy_in: object, fee: object, bounty: object, rounding: PayoutRounding, *, field: str = "buy_in"
) -> BuyIn:
    """An amount that includes its fee, or text like "100+10" or "100+10+25"."""
    show, notices = rounding.currency.show, []
    parts = _parts(buy_in, field)
    price, share = sum(parts, Decimal(0)), as_percentage(fee, field="fee")
    kept = to_decimal(as_number(fee or 0, field="fee")) if share is None else price * share
    head = rounding.amount(0 if bounty is None else bounty, field="bounty")
    if len(parts) == 2:
        if fee is not None:
            raise InputError(
                f"the fee is given twice: the buy-in {quoted(buy_in)} already has one of "
                f"{show(parts[1])}. Drop {option('fee')}.",
                field="fee",
            )
        kept = parts[1]
        if kept > parts[0] > 0:
            said = f"The buy-in is read as {show(parts[0])} and a larger fee of {show(kept)}."
            notices.append(Notice("buy_in_read_as", f"{said} The fee goes second.", field))
    elif len(parts) == 3:
        named = (None if fee is None else kept, None if bounty is None else head)
        kept, head = _fee_and_bounty(parts, *named)
        if named == (None, None):
            said = (
                f"The buy-in is read as {show(parts[0])} for the pool, a fee of {show(kept)} and a "
                f"bounty of {show(head)}. If those two are the other way round, add "
                f"{option('bounty')}; the pool is the same."
            )
            notices.append(Notice("buy_in_read_as", said, field))
    # Only a written "0+5" says that nothing is meant to be left.
    if len(parts) == 1 and kept and kept >= price:
        raise InputError("the fee takes the whole buy-in. Give a smaller fee.", field="fee")
    if head > price - kept:
        raise InputError(
            f"the bounty of {show(head)} is more than the {show(price - kept)} that the buy-in "
            "leaves after any fee. The bounty is part of the buy-in, so give a buy-in that "
            "includes it.",
            field="bounty",
        )
    return BuyIn(price, kept, head, tuple(notices))


def _parts(buy_in: object, field: str) -> list[Decimal]:
    if not isinstance(buy_in, str):
        return [to_decimal(as_number(buy_in, field=field))]
    parts = [plain_number(part) for part in split_buy_in(buy_in)]
    if len(parts) > 3 or None in parts:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(buy_in)}. Give an amount, or plain numbers like "
            '"100+10" with the fee second.',
            field=field,
        )
    return [part for part in parts if part is not None]


def _fee_and_bounty(
    parts: list[Decimal], fee: Decimal | None, bounty: Decimal | None
) -> tuple[Decimal, Decimal]:
    """Card rooms write the two in either order. Unless one is named, the smaller is the fee."""
    low, high = sorted(parts[1:])
    for pair in ((low, high), (high, low)):
        if fee in (None, pair[0]) and bounty in (None, pair[1]):
            return pair
    name = "bounty" if fee is None or fee in (low, high) else "fee"
    raise InputError(
        f"the {name} is given twice: a buy-in of three parts already has its fee and its bounty. "
        f"Drop {option(name)}.",
        field=name,
    )


def as_bought(value: object, rounding: PayoutRounding, *, field: str) -> tuple[int, Decimal]:
    """How many, and the price of each, from that pair or from text like "20x100"."""
    pair = list(map(plain_number, TIMES.split(value))) if isinstance(value, str) else value
    if not isinstance(pair, list | tuple) or len(pair) != 2 or any(part is None for part in pair):
        raise not_bought(value, field)
    count, price = pair
    if isinstance(count, Decimal):
        if not count.is_finite() or count != int(count):
            raise not_bought(value, field)
        count = int(count)
    what = f"the price of {field.replace('_', '-')}"
    return as_count(count, field=field, least=0), rounding.amount(price, field=field, what=what)


def not_bought(value: object, field: str) -> InputError:
    return InputError(
        f"{field.replace('_', ' ')} is {quoted(value)}. Give how many, then the price of each, "
        "like 20x100.",
        field=field,
    )


def as_multiple(value: object, *, field: str) -> Decimal | None:
    """The number of buy-ins that a text like "2x" stands for, or None for anything else."""
    if not isinstance(value, str) or not value.strip().lower().endswith(("x", "×")):
        return None
    if times := plain_number(value.strip()[:-1]):
        return times
    raise InputError(
        f"{field.replace('_', ' ')} is {quoted(value)}. Write a number of buy-ins like 2x.",
        field=field,
    )


def plain_number(text: str) -> Decimal | None:
    return Decimal(text.strip().replace(",", "")) if _PLAIN.fullmatch(text.strip()) else None
