"""`payouts`."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from icmkit.commands.command import Command
from icmkit.commands.option_types import (
    COUNT,
    MONEY_OR_SHARE,
    NUMBER,
    NUMBER_OR_SHARE,
    SHARE,
    SOURCE,
    TEXT,
)
from icmkit.commands.options import Option, Options, not_passed
from icmkit.commands.prizes import (
    CURVE,
    POOL,
    PRIZE_READING,
    SEAT_VALUE,
    seat_value,
    typed_prizes,
)
from icmkit.commands.standings import CURRENCY, LOCALE, SHEET, UNIT
from icmkit.commands.takings import TAKINGS, with_pairs
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.money import as_rounding, exactly
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.pools import as_shares
from icmkit.core.result import distinct
from icmkit.director.charts import SPAN, chart_entries, payout_chart
from icmkit.director.ladders import payable, payout_ladder, places_paid
from icmkit.director.takings import takings_of
from icmkit.readers.ladders import read_ladder
from icmkit.readers.reader import read_sheets
from icmkit.readers.signs import signs_in
from icmkit.render.answer import Answer

# With any of these, `prizes` holds percentages for a new ladder, and not a finished one.
_FOR_A_DESIGN = (
    *(declared.name for declared in TAKINGS),
    *("places", "curve", "first", "min_prize", "seat_value", "unit"),
)
_BUY_INS = re.compile(r"([\d.,]+)\s*[xX×]")


def _payouts(options: Options) -> Answer[Any]:
    options = with_pairs(options)
    entries = options.get(_ENTRIES)
    is_chart = isinstance(entries, tuple)
    design_option = next(filter(options.has, _FOR_A_DESIGN), "entries" if is_chart else None)
    for_hrc = options.parsed(_FOR_HRC)
    shares, notices = None, list[Notice]()
    result: Any
    if options.has("prizes") and not design_option and (ladder := typed_prizes(options)):
        result = payable(ladder, entries)
    else:
        if options.has("prizes") and design_option:
            shares, notices = _shares(options, design_option)
        parsed = options.keywords()
        _check_size(options, parsed, entries[-1] if is_chart else entries, bool(shares))
        result = (payout_chart if is_chart else payout_ladder)(shares=shares, **parsed)
    result = replace(result, notices=distinct([*notices, *result.notices]))
    return Answer(result, documents={"hrc": partial(_structure_file, result, for_hrc)})


def _shares(options: Options, design_option: str) -> tuple[tuple[Decimal, ...], list[Notice]]:
    """The prizes as percentages of a pool that is still to be worked out."""
    with options.showing_lines(options.reading("prizes", "prize_column")) as reading:
        found = read_ladder(read_sheets(options.source(reading), reading), reading)
    options.context.budget.check(len(found.values), field="prizes")
    total, notices = sum(found.values), list(reading.notices)
    if not found.percent:
        has_sign = any(
            signs_in(prize) for prize in options.many("prizes") if isinstance(prize, str)
        )
        if has_sign or total not in (1, 100):
            raise InputError(
                f"the prizes are amounts, which do not go with {option(design_option)}. Write them "
                "as percentages, like 50%,30%,20%, or drop one of the two.",
                field="prizes",
            )
        message = f"The prizes add up to {total:.0f}, so they are taken as shares of the pool."
        notices.append(Notice("prizes_are_shares", message, "prizes"))
    shares = [f"{value}%" for value in found.values] if found.percent else found.values
    return tuple(as_shares(shares, field="prizes")), notices


def _check_size(
    options: Options, parsed: dict[str, Any], entries: int | None, has_shares: bool
) -> None:
    """Refuse a ladder with more places than this request may have, before it is worked out."""
    places = parsed.get("places")
    if isinstance(places, int) or (entries and not has_shares):
        options.context.budget.check(places_paid(places, entries), field="places")
    if "seat_value" in parsed:
        money = {declared.name: parsed.get(declared.name) for declared in (POOL, *TAKINGS)}
        rounding = as_rounding(options.currency, parsed.get("unit"))
        seat_value(options, exactly(takings_of)(**money, rounding=rounding, entries=entries).pool)


def _entries(options: Options, name: str) -> int | tuple[int, ...] | None:
    """One number, or for a chart all those in a span like 10-50."""
    text = options.values.get(name)
    if isinstance(text, str) and SPAN.fullmatch(text):
        return chart_entries(text)
    return options.count(name)


def _places(options: Options, name: str) -> int | str | None:
    share = options.amount_or_share(name)
    return share if isinstance(share, str) else options.count(name)


def _target(options: Options, name: str) -> Decimal | str | None:
    """An amount, a share of the pool, or a number of buy-ins like "2x"."""
    text = options.values.get(name)
    if isinstance(text, str) and (times := _BUY_INS.fullmatch(text.strip())):
        return f"{options.number(times[1], name):f}x"
    return options.amount_or_share(name)


def _structure_file(result: object, for_hrc: dict[str, Any]) -> dict[str, object]:
    if not isinstance(result, Ladder):
        raise InputError(
            "a structure file holds one ladder. Give one number of entries.", field="entries"
        )
    if not for_hrc.get("chips_in_play"):
        raise InputError(
            f"a structure file needs the chips in play. Add {option('chips_in_play')}.",
            field="chips_in_play",
            code="missing",
        )
    return result.to_hrc(**for_hrc)


_TARGET = replace(MONEY_OR_SHARE, parse=_target)
_ENTRIES = Option(
    "entries",
    replace(COUNT, metavar="N|N-N", parse=_entries),
    "Entries",
    "How many entries there are. A range like 10-50 makes a chart.",
)
_FOR_HRC = not_passed(
    Option("chips_in_play", NUMBER, "Chips in play", "For --format hrc: the tournament's chips."),
    Option("name", TEXT, "Name", "For --format hrc: the structure's name."),
    Option(
        "progressive",
        SHARE.shown_as("[N%]"),
        "Bounty paid at once",
        "For --format hrc: a bounty's share paid at once.",
        bare="50%",
    ),
)
PAYOUTS = Command(
    "Design a prize ladder.",
    "--buy-in 50 --entries 45 --places 6 --unit 5",
    (
        replace(POOL, label="Pool"),
        *TAKINGS,
        _ENTRIES,
        Option(
            "places",
            replace(NUMBER_OR_SHARE, parse=_places),
            "Places paid",
            "Places paid. Default: 15%, but 2 from 5 entries and 3 from 8.",
        ),
        CURVE,
        Option("first", _TARGET, "First prize", "First prize."),
        Option(
            "min_prize",
            _TARGET.shown_as("AMOUNT|N%|Nx"),
            "Minimum cash",
            "The minimum cash. 2x is twice the whole buy-in.",
        ),
        SEAT_VALUE,
        UNIT,
        CURRENCY,
        Option(
            "prizes",
            SOURCE,
            "Your own percentages",
            "Your own percentages, or a ladder to show or convert.",
            is_passed=False,
        ),
        *PRIZE_READING,
        SHEET,
        LOCALE,
        *_FOR_HRC,
    ),
    _payouts,
    documents=("hrc",),
)
