"""The account of a tournament, from the money taken to the prize pool."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from icmkit.core.buy_ins import BuyIn, as_bought, as_buy_in
from icmkit.core.checks import as_percentage
from icmkit.core.errors import InputError
from icmkit.core.ladder import WHOLE_POOL, AccountLine
from icmkit.core.money import PayoutRounding
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.words import counted


@dataclass(frozen=True)
class Takings:
    account: tuple[AccountLine, ...]
    overlay: Decimal
    guarantee: Decimal | None
    buy_in: BuyIn | None
    has_extras: bool
    notices: tuple[Notice, ...]

    @property
    def pool(self) -> Decimal:
        return _sum(self.account)


def takings_of(
    pool: object,
    rounding: PayoutRounding,
    *,
    entries: int | None,
    buy_in: object,
    fee: object,
    bounty: object,
    rebuys: object,
    add_ons: object,
    staff: object,
    guarantee: object,
) -> Takings:
    """Rebuys and add-ons go to the pool whole. The staff's cut comes before any overlay."""
    show = rounding.currency.show
    if (pool is None) == (buy_in is None) or (pool is not None and fee is not None):
        raise InputError(
            "give either a pool, or a buy-in with its entries and fee.",
            field="pool",
            code="missing" if pool is None and buy_in is None else "invalid",
        )
    if buy_in is None:
        if bounty is not None:
            raise InputError(
                "a bounty is part of a buy-in, and a pool has none in it. Drop "
                f"{option('bounty')}, or give the buy-in.",
                field="bounty",
            )
        each, first = None, AccountLine("Pool given", rounding.amount(pool, field="pool"))
        lines, kept, notices = [first], [], []
    elif entries is None:
        raise InputError(
            f"a buy-in needs the number of entries. Add {option('entries')}.",
            field="entries",
            code="missing",
        )
    else:
        each = as_buy_in(buy_in, fee, bounty, rounding)
        first, *kept = _entries(each, entries, rounding)
        lines, notices = [first], list(each.notices)
    for field, noun, value in (("rebuys", "rebuy", rebuys), ("add_ons", "add-on", add_ons)):
        count, price = (0, Decimal(0)) if value is None else as_bought(value, rounding, field=field)
        if count:
            words = f"{counted(count, noun)} at {show(price)}"
            lines.append(AccountLine(words, _coins(count * price, rounding, field)))
            if entries and count > entries and count > price == int(price) > 0:
                said = f"That is {words}, more than one for each entry. The count goes first."
                notices.append(Notice("count_may_be_price", said, field))
    has_extras = len(lines) > 1
    lines += [line for line in kept if line.amount]
    lines += _staff(staff, _sum(lines), rounding)
    promised = None if guarantee is None else rounding.amount(guarantee, field="guarantee")
    overlay = max((promised or 0) - _sum(lines), 0 * rounding.coin)
    if promised and overlay:
        lines.append(AccountLine(f"Overlay, to the guarantee of {show(promised)}", overlay))
    if each and each.bounty and not _sum(lines):
        raise InputError(
            "the bounties leave nothing for prizes. Give a buy-in that includes the bounty.",
            field="bounty",
        )
    rounding.amount(_sum(lines), field="pool")
    # A pool with nothing added or taken has no account to show.
    if each is None and len(lines) == 1:
        lines = [AccountLine(WHOLE_POOL, first.amount)]
    return Takings(tuple(lines), overlay, promised, each, has_extras, tuple(notices))


def _entries(each: BuyIn, entries: int, rounding: PayoutRounding) -> list[AccountLine]:
    """The buy-ins, then the fees and the bounties that come out of them."""
    show = rounding.currency.show
    # A fee that is a percentage may not be whole coins, so each line is the gap between two
    # rounded totals.
    taken, after_fees, left = (
        _coins(part * entries, rounding, "buy_in")
        for part in (each.price, each.price - each.fee, each.price - each.fee - each.bounty)
    )
    return [
        AccountLine(f"{counted(entries, 'buy-in')} at {show(each.price)}", taken),
        AccountLine(f"Fees, {show(each.fee)} an entry", after_fees - taken),
        AccountLine(f"Bounties, {show(each.bounty)} an entry", left - after_fees),
    ]


def _staff(staff: object, left: Decimal, rounding: PayoutRounding) -> list[AccountLine]:
    if staff is None:
        return []
    show, share = rounding.currency.show, as_percentage(staff, field="staff")
    if share is None:
        label, cut = "Staff", rounding.amount(staff, field="staff")
    else:
        label = f"Staff, {(share * 100).normalize():f}% of {show(left)}"
        cut = _coins(left * share, rounding, "staff")
    if cut and cut >= left:
        raise InputError(
            f"a staff cut of {show(cut)} leaves nothing of the {show(left)} for prizes. Give a "
            "smaller cut.",
            field="staff",
        )
    return [AccountLine(label, -cut)] if cut else []


def _coins(amount: Decimal, rounding: PayoutRounding, field: str) -> Decimal:
    return rounding.amount(amount.quantize(rounding.coin), field=field, what="the money taken")


def _sum(lines: Iterable[AccountLine]) -> Decimal:
    return sum((line.amount for line in lines), Decimal(0))
