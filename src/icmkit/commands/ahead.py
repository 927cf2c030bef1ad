"""The options for the blinds, for looking ahead at them, and for skill."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from icmkit.commands.options import Option, Options
from icmkit.commands.standings import seat_named
from icmkit.core.errors import InputError, quoted
from icmkit.core.seats import Seats
from icmkit.core.standings import Standings
from icmkit.solvers.equities.adjustment import seats_for
from icmkit.solvers.horizon import Hands, LookAhead, as_hands, only_ahead

BLINDS = (
    Option("blinds", "SB/BB", "Stacks are then in preflop order, before posting: blinds last."),
    Option("ante", "N|N%", "The ante that each player pays: chips, or % of the big blind."),
    Option("bb_ante", "N|N%", "The ante that the big blind pays for everyone, likewise."),
)
HANDS_AHEAD = Option(
    "look_ahead", "N|auto", "Value stacks after this many more hands of push/fold.", alias="fgs"
)
LOOK_AHEAD = (
    HANDS_AHEAD,
    Option("next_blinds", "SB/BB", "With --look-ahead: the blinds rise to these, antes in step."),
    Option(
        "rise_after", "N", "After this many hands, the one about to be dealt included. Default: 1."
    ),
)
SKILL = Option(
    "skill", "SEAT=N%", "Your claim of an edge: Ann=+20% counts her stack as 20% larger.", "many"
)
ADJUSTMENTS = (
    SKILL,
    *LOOK_AHEAD,
    *BLINDS,
    Option("button", "SEAT", "With --look-ahead: who has it next. Default: the blinds are last."),
)


def read_posts(options: Options) -> dict[str, Any]:
    """The keywords for the blinds and antes that were typed."""
    antes = {name: options.amount_or_share(name) for name in ("ante", "bb_ante")}
    given = {"blinds": _blinds(options, "blinds"), **antes}
    return {name: value for name, value in given.items() if value is not None}


def _blinds(options: Options, name: str) -> list[Decimal] | None:
    given = options.values.get(name)
    if given is None:
        return None
    parts = given.split("/") if isinstance(given, str) else given
    if not isinstance(parts, list) or len(parts) != 2:
        raise InputError(
            f"{name.replace('_', ' ')} is {quoted(given)}. Write them like 100/200.", field=name
        )
    return [options.number(part, name) for part in parts]


def read_hands_ahead(options: Options) -> Hands | None:
    text = options.text("look_ahead")
    return (
        None
        if text is None
        else as_hands(int(text) if re.fullmatch(r"[0-9]{1,30}", text) else text)
    )


def read_look_ahead(options: Options) -> LookAhead | None:
    hands, after = read_hands_ahead(options), options.count("rise_after")
    if hands is not None:
        return LookAhead(hands, _blinds(options, "next_blinds"), 1 if after is None else after)
    for name in ("next_blinds", "rise_after"):
        if options.has(name):
            raise only_ahead(name)
    return None


def read_skill(options: Options, seats: Seats) -> dict[Any, Any]:
    if not isinstance(options.values.get("skill"), Mapping):
        texts = options.texts("skill")
        options = options.changed(
            skill=[one for text in texts for one in re.split(r"(?<=%)\s*[,;]\s*", text)]
        )
    return seats.keyed(options.pairs("skill", "Ann=+20% or 2=-10%"), "skill")


def read_adjustments(options: Options, standings: Standings) -> tuple[dict[str, Any], Seats]:
    """The keywords of `valuation` and `deal` for an adjusted figure, and the seats by those."""
    look_ahead = read_look_ahead(options)
    button = seat_named(options, "button", Seats(standings.names, first=1))
    seats = seats_for(standings, look_ahead, button, first=1)
    given = {"skill": read_skill(options, seats), "look_ahead": look_ahead, "button": button}
    return given | read_posts(options), seats
