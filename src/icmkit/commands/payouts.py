"""`payouts`."""

import re
from dataclasses import asdict, dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from icmkit.commands.command import Command
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.prizes import (
    CURVE,
    POOL,
    PRIZE_COLUMN,
    PRIZE_LINES,
    SEAT_VALUE,
    seat_value,
    typed_prizes,
)
from icmkit.commands.standings import CURRENCY, LOCALE, SHEET, UNIT
from icmkit.commands.takings import TAKINGS, Taken, taken, with_pairs
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.money import as_rounding, exactly
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.pools import as_shares
from icmkit.core.result import completed
from icmkit.director.charts import SPAN, chart_entries, payout_chart
from icmkit.director.ladders import payable, payout_ladder, places_paid
from icmkit.director.takings import takings_of
from icmkit.readers.ladders import read_ladder
from icmkit.readers.reader import read_sheets
from icmkit.readers.signs import signs_in
from icmkit.render.answer import Answer

_FOR_A_DESIGN = (
    *(one.name for one in TAKINGS),
    *("places", "curve", "first", "min_prize", "seat_value", "unit"),
)
_BUY_INS = re.compile(r"([\d.,]+)\s*[xX×]")


@dataclass(frozen=True)
class _Design(Taken):
    """The arguments of `payout_ladder`."""

    places: int | str | None
    curve: str
    shares: tuple[Decimal, ...] | None
    first: Decimal | str | None
    min_prize: Decimal | str | None
    seat_value: Decimal | None
    unit: Decimal | None
    currency: str | None


@dataclass(frozen=True)
class _Payouts:
    prizes: Ladder | _Design
    entries: int | tuple[int, ...] | None  # several make a chart
    notices: tuple[Notice, ...]  # about how percentages were read
    # For a HoldemResources file:
    chips_in_play: Decimal | None
    name: str | None
    progressive: Decimal | None


def _parse(options: Options) -> _Payouts:
    options, span = with_pairs(options), options.values.get("entries")
    is_chart = isinstance(span, str) and SPAN.fullmatch(span)
    entries = chart_entries(span) if is_chart else options.count("entries")
    wish = next(filter(options.has, _FOR_A_DESIGN), "entries" if is_chart else None)
    given, shares, notices = None, None, list[Notice]()
    if options.has("prizes") and wish:
        shares, notices = _shares(options, wish)
    elif options.has("prizes"):
        given = typed_prizes(options)
    most = entries[-1] if isinstance(entries, tuple) else entries
    return _Payouts(
        given or _design(options, most, shares),
        entries,
        tuple(notices),
        options.amount("chips_in_play"),
        options.text("name"),
        options.fraction("progressive"),
    )


def _shares(options: Options, wish: str) -> tuple[tuple[Decimal, ...], list[Notice]]:
    """The prizes as percentages of a pool that is still to be worked out."""
    with options.shown(options.reading("prizes", "prize_column")) as reading:
        found = read_ladder(read_sheets(options.source(reading), reading), reading)
    options.context.budget.check(len(found.values), field="prizes")
    total, notices = sum(found.values), list(reading.notices)
    if not found.percent:
        has_sign = any(signs_in(one) for one in options.many("prizes") if isinstance(one, str))
        if has_sign or total not in (1, 100):
            raise InputError(
                f"the prizes are amounts, which do not go with {option(wish)}. Write them as "
                "percentages, like 50%,30%,20%, or drop one of the two.",
                field="prizes",
            )
        said = f"The prizes add up to {total:.0f}, so they are taken as shares of the pool."
        notices.append(Notice("prizes_are_shares", said, "prizes"))
    shares = [f"{one}%" for one in found.values] if found.percent else found.values
    return tuple(as_shares(shares, field="prizes")), notices


def _design(options: Options, entries: int | None, shares: tuple[Decimal, ...] | None) -> _Design:
    money, share, unit = taken(options), options.amount_or_share("places"), options.amount("unit")
    places = share if isinstance(share, str) else options.count("places")
    if isinstance(places, int) or (entries and not shares):
        options.context.budget.check(places_paid(places, entries), field="places")
    pool = Decimal(0)
    if options.has("seat_value"):
        rounding = as_rounding(options.currency, unit)
        pool = exactly(takings_of)(**vars(money), rounding=rounding, entries=entries).pool
    return _Design(
        **vars(money),
        places=places,
        curve=options.text("curve") or "standard",
        shares=shares,
        first=_target(options, "first"),
        min_prize=_target(options, "min_prize"),
        seat_value=seat_value(options, pool),
        unit=unit,
        currency=options.currency,
    )


def _target(options: Options, name: str) -> Decimal | str | None:
    """An amount, a share of the pool, or a number of buy-ins like "2x"."""
    text = options.values.get(name)
    if isinstance(text, str) and (times := _BUY_INS.fullmatch(text.strip())):
        return f"{options.number(times[1], name):f}x"
    return options.amount_or_share(name)


def _payouts(given: _Payouts, context: Context) -> Answer[Any]:
    design, entries = given.prizes, given.entries
    result: Any
    if isinstance(entries, tuple):
        result = payout_chart(**asdict(design), entries=entries)
    elif isinstance(design, Ladder):
        result = payable(design, entries)
    else:
        result = payout_ladder(**asdict(design), entries=entries)
    completed(result, result.inputs, [*given.notices, *result.notices])
    return Answer(result, documents={"hrc": partial(_structure, result, given)})


def _structure(ladder: Ladder, given: _Payouts) -> dict[str, object]:
    if isinstance(given.entries, tuple):
        raise InputError(
            "a structure file holds one ladder. Give one number of entries.", field="entries"
        )
    if not given.chips_in_play:
        raise InputError(
            f"a structure file needs the chips in play. Add {option('chips_in_play')}.",
            field="chips_in_play",
        )
    return ladder.to_hrc(
        chips_in_play=given.chips_in_play, name=given.name, progressive=given.progressive
    )


PAYOUTS = Command(
    "Design a prize ladder.",
    "--buy-in 50 --entries 45 --places 6 --unit 5",
    (
        POOL,
        *TAKINGS,
        Option("entries", "N|N-N", "How many entries there are. A range like 10-50 makes a chart."),
        Option("places", "N|N%", "Places paid. Default: 15%, but 2 from 5 entries and 3 from 8."),
        CURVE,
        Option("first", "AMOUNT|N%", "First prize.", money=True),
        Option(
            "min_prize",
            "AMOUNT|N%|Nx",
            "The minimum cash. 2x is twice the whole buy-in.",
            money=True,
        ),
        SEAT_VALUE,
        UNIT,
        CURRENCY,
        Option(
            "prizes", "LIST|FILE", "Your own percentages, or a ladder to show or convert.", "source"
        ),
        PRIZE_COLUMN,
        *PRIZE_LINES,
        SHEET,
        LOCALE,
        Option("chips_in_play", "N", "For --format hrc: the tournament's chips."),
        Option("name", "TEXT", "For --format hrc: the structure's name."),
        Option(
            "progressive", "[N%]", "For --format hrc: a bounty's share paid at once.", bare="50%"
        ),
    ),
    _parse,
    _payouts,
    ("hrc",),
)
