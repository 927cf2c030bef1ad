"""The options for the blinds, for looking ahead at them, and for skill."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from icmkit.commands.option_types import COUNT, NUMBER_OR_SHARE, SEAT
from icmkit.commands.options import Option, Options, OptionType, not_passed
from icmkit.core.seats import Seats
from icmkit.core.standings import Standings
from icmkit.solvers.equities.adjustment import seats_for
from icmkit.solvers.horizon import Hands, LookAhead, as_hands, only_ahead


def without_counting_blinds(options: Options, counts: Standings) -> Options:
    """Leave out blinds that were given only to set stacks like 12bb beside stacks in chips."""
    are_used = any(notice.code == "big_blinds_as_chips" for notice in counts.notices)
    return options.changed(blinds=None) if are_used and not options.has("look_ahead") else options


def _hands_ahead(options: Options, name: str) -> Hands | None:
    text = options.text(name)
    if text is None:
        return None
    return as_hands(int(text) if re.fullmatch(r"[0-9]{1,30}", text) else text)


def _look_ahead(options: Options, name: str) -> LookAhead | None:
    """The number of hands, together with any rise of the blinds during them."""
    hands, rise_after = _hands_ahead(options, name), options.get(_RISE_AFTER)
    if hands is not None:
        return LookAhead(hands, options.get(_NEXT_BLINDS), 1 if rise_after is None else rise_after)
    for option in (_NEXT_BLINDS, _RISE_AFTER):
        if options.has(option.name):
            raise only_ahead(option.name)
    return None


def _skill(options: Options, name: str) -> dict[Any, Any]:
    if not isinstance(options.values.get(name), Mapping):
        # One text may hold several claims, as in Ann=+20%,Bo=-10%.
        claims = [
            claim for text in options.texts(name) for claim in re.split(r"(?<=%)\s*[,;]\s*", text)
        ]
        options = options.changed(**{name: claims})
    return options.seats.keyed(options.pairs(name, "Ann=+20% or 2=-10%"), name)


_SMALL_AND_BIG = OptionType("SB/BB", Options.blinds)
BLINDS = (
    Option(
        "blinds",
        _SMALL_AND_BIG,
        "Blinds",
        "Stacks are then in preflop order, before posting: blinds last.",
    ),
    Option(
        "ante",
        NUMBER_OR_SHARE,
        "Ante",
        "The ante that each player pays: chips, or % of the big blind.",
    ),
    Option(
        "bb_ante",
        NUMBER_OR_SHARE,
        "Big-blind ante",
        "The ante that the big blind pays for everyone, likewise.",
    ),
)
# The review takes only the number of hands. The other commands also take a rise of the blinds.
HANDS_AHEAD = Option(
    "look_ahead",
    OptionType("N|auto", _hands_ahead),
    "Look ahead",
    "Value stacks after this many more hands of push/fold.",
    alias="fgs",
    is_slow=True,
)
HORIZON = replace(HANDS_AHEAD, type=replace(HANDS_AHEAD.type, parse=_look_ahead))
_NEXT_BLINDS = Option(
    "next_blinds",
    _SMALL_AND_BIG,
    "Blinds rise to",
    "With --look-ahead: the blinds rise to these, antes in step.",
)
_RISE_AFTER = Option(
    "rise_after",
    COUNT,
    "After how many hands",
    "After this many hands, the one about to be dealt included. Default: 1.",
)
LOOK_AHEAD = (HORIZON, *not_passed(_NEXT_BLINDS, _RISE_AFTER))
SKILL = Option(
    "skill",
    OptionType("SEAT=N%", _skill, shape="many"),
    "Skill",
    "Your claim of an edge: Ann=+20% counts her stack as 20% larger.",
)
_BUTTON = Option(
    "button",
    SEAT,
    "Next on the button",
    "With --look-ahead: who has it next. Default: the blinds are last.",
    is_passed=False,
)
ADJUSTMENTS = (SKILL, *LOOK_AHEAD, *BLINDS, _BUTTON)


def adjusted_keywords(options: Options, standings: Standings) -> dict[str, Any]:
    """The keywords for a command with `ADJUSTMENTS`.

    The button is read first, because it decides which player a position like BB names.
    """
    options = without_counting_blinds(options, standings)
    look_ahead = options.get(HORIZON)
    button = options.with_seats(Seats(standings.names, first=1)).get(_BUTTON)
    seats = seats_for(standings, look_ahead, button, first=1)
    return options.with_seats(seats).keywords() | {"button": button}
