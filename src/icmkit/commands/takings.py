"""The options that make a prize pool, however their amounts are written."""

from dataclasses import replace
from decimal import Decimal

from icmkit.commands.option_types import MONEY, MONEY_OR_SHARE
from icmkit.commands.options import Option, Options, OptionType
from icmkit.core.buy_ins import TIMES, not_bought
from icmkit.core.money import split_buy_in
from icmkit.readers.signs import signs_in


def with_pairs(options: Options) -> Options:
    """Split text like "20x$100" into count and price, so that its sign can set the currency."""
    texts = {name: options.values.get(name) for name in ("rebuys", "add_ons")}
    return options.changed(
        **{
            name: parts
            for name, text in texts.items()
            if isinstance(text, str) and len(parts := TIMES.split(text)) == 2 and all(parts)
        }
    )


def _buy_in(options: Options, name: str) -> Decimal | str | None:
    """Rewrite "$1k+$100" in plain numbers. The library decides what each part is for."""
    text = options.values.get(name)
    parts = split_buy_in(text) if isinstance(text, str) else []
    if len(parts) < 2 or not all(parts):
        return options.amount(name)
    return "+".join(f"{options.number(part, name):f}" for part in parts)


def _bought(options: Options, name: str) -> tuple[int, Decimal] | None:
    """A count and a price, from options that have been through `with_pairs`."""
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


_COUNT_AND_PRICE = OptionType("NxAMOUNT", _bought, is_money=True)
BUY_IN = Option(
    "buy_in",
    replace(MONEY, parse=_buy_in),
    "Buy-in, with the fee",
    "What each entry pays, the fee included; or with the fee apart, like 100+10.",
)
FEE = Option("fee", MONEY_OR_SHARE, "Fee", "The part of each buy-in that the house keeps.")
BOUNTY = Option("bounty", MONEY, "Bounty", "The part of each buy-in that is a bounty.")
TAKINGS = (
    BUY_IN,
    FEE,
    BOUNTY,
    Option(
        "rebuys",
        _COUNT_AND_PRICE,
        "Rebuys, count x price",
        "How many rebuys, and the price: 20x100.",
    ),
    Option(
        "add_ons",
        _COUNT_AND_PRICE,
        "Add-ons, count x price",
        "How many add-ons, and the price: 30x50.",
    ),
    Option("staff", MONEY_OR_SHARE, "Staff cut", "The staff's cut of the pool."),
    Option("guarantee", MONEY, "Guarantee", "The least pool. The house adds any overlay."),
)
