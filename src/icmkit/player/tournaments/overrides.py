"""What the user says of the tournaments: one value for all, or one for each by its id."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from icmkit.core.arrays import Floats
from icmkit.core.checks import as_amounts, as_count, as_fraction, as_number
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import Ladder, as_ladder
from icmkit.core.money import as_currency
from icmkit.core.notices import Notice
from icmkit.core.standings import notices_in
from icmkit.core.words import listed

NO_ID = "none"  # what tournaments without an id go by


@dataclass(frozen=True)
class TournamentOverride:
    prizes: Ladder | None = None
    single_table: bool = False
    field: Floats | None = None
    players_left: int | None = None
    chips_in_play: float | None = None
    progressive: float | None = None  # the share of a bounty that is paid at once
    bounties: bool | float | None = None  # False leaves them out, and an amount is every head
    mystery: Floats | None = None  # the whole pool as one amount, or the envelopes
    mystery_from: int | None = None
    bounties_have_currency: bool | None = None
    left_in_hand: Mapping[str, int] = dataclasses.field(default_factory=dict)  # by the hand's id


def _as_share(value: object) -> float:
    """As for `Table`, where True is half and False is a bounty that is paid whole."""
    if isinstance(value, bool):
        return 0.5 if value else 1.0
    return as_fraction(value, field="progressive")


def _as_head(value: object) -> bool | float:
    if isinstance(value, bool):
        return value
    return as_number(value[0] if isinstance(value, Ladder) else value, field="bounties") or False


def _as_envelopes(value: object) -> Floats:
    amounts = value if isinstance(value, Iterable) else [value]
    return as_amounts(amounts, field="mystery", item="envelope")


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "prizes": as_ladder,
    "currency": lambda code: as_currency(code).code,
    "field": partial(as_amounts, field="field", item="field stack"),
    "players_left": partial(as_count, field="players_left", least=2),
    "chips_in_play": partial(as_number, field="chips_in_play"),
    "progressive": _as_share,
    "bounties": _as_head,
    "mystery": _as_envelopes,
    "mystery_from": partial(as_count, field="mystery_from", least=2),
}


class Overrides:
    def __init__(self, *, single_table: bool, **values: object) -> None:
        self._single_table = bool(single_table)
        self._values: dict[str, dict[str | None, Any]] = {}
        self.notices: list[Notice] = []
        for name, value in values.items():
            by_id = value if isinstance(value, Mapping) else {None: value}
            self.notices += notices_in(*by_id.values())
            self._values[name] = {
                None if key is None else str(key): None if given is None else _CHECKS[name](given)
                for key, given in by_id.items()
            }
        self._values["bounties_have_currency"] = {
            None if key is None else str(key): True
            for value in (values.get("bounties"), values.get("mystery"))
            for key, given in (value if isinstance(value, Mapping) else {None: value}).items()
            if isinstance(given, Ladder) and given.currency
        }
        self._left_in_hand: dict[str, int] = {}

    def of(self, tournament: str | None) -> TournamentOverride:
        own = {name: by_id.get(tournament, by_id.get(None)) for name, by_id in self._values.items()}
        # A field given for one tournament by its id makes that one the exception.
        excepted = tournament is not None and any(
            tournament in self._values.get(name, ()) for name in ("field", "chips_in_play")
        )
        if (currency := own.pop("currency", None)) and own["prizes"]:
            own["prizes"] = as_ladder(own["prizes"], currency)
        is_single = self._single_table and not excepted
        given = TournamentOverride(single_table=is_single, left_in_hand=self._left_in_hand, **own)
        _check(given)
        return given

    def check_ids(self, tournaments: Collection[str | None], hands: Iterable[str]) -> None:
        """Refuse an id that no tournament has. The players left may be given for one hand too."""
        known = {tournament or NO_ID for tournament in tournaments}
        counts = self._values.get("players_left", {})
        for hand_id in hands:
            if hand_id not in known and counts.get(hand_id):
                self._left_in_hand[hand_id] = counts.pop(hand_id)
        for name, by_id in self._values.items():
            for key in by_id:
                if key is not None and key not in known:
                    there = listed(sorted(filter(None, known)), most=6) or "none"
                    hand = "has that id, or " if name == "players_left" else ""
                    raise InputError(
                        f"no hand {hand}is from tournament {quoted(key)}. They are from {there}.",
                        field=name,
                    )


def _check(given: TournamentOverride) -> None:
    if given.players_left is not None and given.chips_in_play is None:
        raise InputError(
            "players left needs the chips in play. Give both, or give the players left in one "
            "hand by its id.",
            field="chips_in_play",
            code="missing",
        )
    if given.mystery is not None and (given.progressive or isinstance(given.bounties, float)):
        raise InputError("give either mystery bounties or ordinary ones.", field="mystery")
    if sum([given.single_table, given.field is not None, given.players_left is not None]) > 1:
        raise InputError(
            "give only one of a single table, the field, and players left.", field="field"
        )
