"""The options that make a prize pool, however their amounts are written."""

import re
from dataclasses import dataclass
from decimal import Decimal

from icmkit.commands.options import Option, Options
from icmkit.director.buy_ins import TIMES, not_bought
from icmkit.readers.signs import signs_in

TAKINGS = (
    Option(
        "buy_in",
        "AMOUNT",
        "What each entry pays, the fee included; or with the fee apart, like 100+10.",
        money=True,
    ),
    Option("fee", "AMOUNT|N%", "The part of each buy-in that the house keeps.", money=True),
    Option("bounty", "AMOUNT", "The part of each buy-in that is a bounty.", money=True),
    Option("rebuys", "NxAMOUNT", "How many rebuys, and the price: 20x100.", money=True),
    Option("add_ons", "NxAMOUNT", "How many add-ons, and the price: 30x50.", money=True),
    Option("staff", "AMOUNT|N%", "The staff's cut of the pool.", money=True),
    Option("guarantee", "AMOUNT", "The least pool. The house adds any overlay.", money=True),
)
_PLUS = re.compile(r"(?<=.)(?<!\d[eE])\+")  # not that of +100 or 1e+2


@dataclass(frozen=True)
class Taken:
    """The arguments of `payout_ladder` that make the pool."""

    pool: Decimal | None
    buy_in: Decimal | str | None
    fee: Decimal | str | None
    bounty: Decimal | None
    rebuys: tuple[int, Decimal] | None
    add_ons: tuple[int, Decimal] | None
    staff: Decimal | str | None
    guarantee: Decimal | None


def with_pairs(options: Options) -> Options:
    """With "20x$100" as its two parts, so that the sign is seen and sets the currency."""
    texts = {name: options.values.get(name) for name in ("rebuys", "add_ons")}
    return options.changed(
        **{
            name: parts
            for name, text in texts.items()
            if isinstance(text, str) and len(parts := TIMES.split(text)) == 2 and all(parts)
        }
    )


def taken(options: Options) -> Taken:
    """`options` have been through `with_pairs`."""
    return Taken(
        options.amount("pool"),
        _buy_in(options),
        options.amount_or_share("fee"),
        options.amount("bounty"),
        _bought(options, "rebuys"),
        _bought(options, "add_ons"),
        options.amount_or_share("staff"),
        options.amount("guarantee"),
    )


def _buy_in(options: Options) -> Decimal | str | None:
    text = options.values.get("buy_in")
    parts = _PLUS.split(text.strip()) if isinstance(text, str) else []
    if len(parts) < 2 or not all(parts):
        return options.amount("buy_in")
    return "+".join(f"{options.number(part, 'buy_in'):f}" for part in parts)


def _bought(options: Options, name: str) -> tuple[int, Decimal] | None:
    parts = options.many(name)
    if parts in ([], [0], ["0"]):
        return None
    if len(parts) != 2:
        raise not_bought(options.values[name], name)
    # A currency sign marks the price, whichever side it is on.
    if signs_in(str(parts[0])) and not signs_in(str(parts[1])):
        parts.reverse()
    count, price = (options.number(part, name) for part in parts)
    if count != int(count) or signs_in(str(parts[0])):
        raise not_bought("x".join(map(str, options.many(name))), name)
    return int(count), price
