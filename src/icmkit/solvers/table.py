"""A table at the start of a hand, and the field around it."""

import dataclasses
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, Self

from icmkit.core import limits
from icmkit.core.arrays import Floats, Number, Numbers, Stacks
from icmkit.core.checks import as_amounts, as_fraction, as_number, as_percentage
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_chips, to_decimal
from icmkit.core.notices import Notice
from icmkit.core.option_names import if_offered, option
from icmkit.core.seats import Seat, Seats, names_in, position_names
from icmkit.core.standings import as_standings, notices_in
from icmkit.solvers.blinds import as_blinds
from icmkit.solvers.field import as_field

_ANTES = ("ante", "bb_ante")


@dataclass(frozen=True, init=False, eq=False)
class Table:
    """Stacks before anything is posted, in preflop order: the last two are the blinds.

    `ante` is paid by each player and `bb_ante` by the big blind alone. Each is chips, or a share
    of the big blind like "12.5%", which follows the blinds into a copy. The other tables are
    `field`, or are made up from `players_left` and `chips_in_play`, which include this table.
    `bounties` is one amount for every head or one for each seat. With `progressive`, only that
    share of a bounty (half, for True) is paid, and the rest goes on the winner's head.
    `bounty_pool` is all the bounties still in play; by default the other tables carry this one's
    average. `online` is for an online site's table, where the order of players who bust in one hand
    takes no account of a big-blind ante.

    Equal tables hash alike. `replace`, or `dataclasses.replace`, makes a copy with changes.
    """

    stacks: tuple[float, ...]
    blinds: tuple[float, float]
    ante: float
    bb_ante: float
    bounties: tuple[float, ...] = dataclasses.field(repr=False)
    progressive: float | None = dataclasses.field(repr=False)
    bounty_pool: float
    field: Floats = dataclasses.field(repr=False)
    is_made_up: bool = dataclasses.field(repr=False, init=False)  # the field
    names: tuple[str, ...] = dataclasses.field(repr=False)
    notices: tuple[Notice, ...] = dataclasses.field(repr=False)
    online: bool = dataclasses.field(repr=False)
    # For each value that was worked out: that value, and the arguments that it came from.
    _derived: dict[str, tuple[Any, dict[str, Any]]] = dataclasses.field(repr=False)

    def __init__(
        self,
        stacks: Stacks,
        *,
        blinds: Numbers = (0, 0),
        ante: Number | str = 0,
        bb_ante: Number | str = 0,
        bounties: Numbers | Mapping[Seat, Number] | Number = 0,
        progressive: Number | str | None = None,
        bounty_pool: Number | None = None,
        field: Stacks | None = None,
        players_left: int | None = None,
        chips_in_play: Number | None = None,
        online: bool = False,
        names: Iterable[str] | None = None,
        notices: Iterable[Notice] = (),
        _derived: Mapping[str, tuple[Any, dict[str, Any]]] | None = None,
    ) -> None:
        given: dict[str, Any] = {
            "ante": ante,
            "bb_ante": bb_ante,
            "bounties": bounties,
            "bounty_pool": bounty_pool,
            "field": field,
            "players_left": players_left,
            "chips_in_play": chips_in_play,
            "names": names,
        }
        if _derived:
            given = _for_a_copy(given, _derived, names_in(stacks))
        standings = as_standings(stacks, given["names"])
        chips = standings.stacks
        if not 2 <= len(chips) <= limits.SEATS:
            raise InputError(
                f"a table has 2 to {limits.SEATS} seats, not {len(chips):,}. "
                "Give the other tables as the field.",
                field="stacks",
            )
        if not isinstance(online, bool):
            raise InputError(f"online is {quoted(online)}. Give True or False.", field="online")
        if isinstance(progressive, bool):
            progressive = 0.5 if progressive else None
        share = None if progressive is None else as_fraction(progressive, field="progressive")
        totals = {key: given[key] for key in ("players_left", "chips_in_play")}
        own, (small, big) = vars(self), as_blinds(blinds, "blinds", may_be_none=True)
        own.update(
            stacks=tuple(chips.tolist()),
            blinds=(small, big),
            ante=_as_ante(given["ante"], big, "ante"),
            bb_ante=_as_ante(given["bb_ante"], big, "bb_ante"),
            progressive=share,
            field=as_field(chips, given["field"], **totals),
            is_made_up=given["players_left"] is not None,
            online=online,
            names=tuple(standings.names),
            notices=(*standings.notices, *notices_in(field, bounties), *notices),
        )
        own["bounties"] = _as_bounties(given["bounties"], seats_of(self), standings.given_names)
        own["bounty_pool"] = _as_bounty_pool(given["bounty_pool"], self.bounties, len(self.field))
        own["_derived"] = {
            name: (own[name], {name: given[name]} | (totals if name == "field" else {}))
            for name, is_derived in {
                **{name: isinstance(given[name], str) for name in _ANTES},
                "bounties": isinstance(given["bounties"], Real | Decimal),
                "bounty_pool": given["bounty_pool"] is None,
                "field": given["field"] is None,
            }.items()
            if is_derived
        } | {"names": (self.names, {"names": standings.given_names})}
        if not chips.all() and (self.blinds[1] or self.ante or self.bb_ante):
            empty = self.names[int(chips.argmin())]
            raise InputError(f"{empty} has no chips to post. Leave that seat out.", field="stacks")

    @classmethod
    def from_hand(cls, hand: object, **changes: Any) -> "Table":
        """The table of a `Hand`, before posting. Keywords, as for `Table`, win over the hand's.

        A hand shows no other tables: unless it is the whole field, give those too.
        """
        if not hasattr(hand, "_as_table"):
            raise InputError(f"hand is {quoted(hand)}. Give one from read_hands.", field="hand")
        table: Table = hand._as_table(**changes)
        return table

    def replace(self, **changes: Any) -> Self:
        """A copy with some of `Table`'s arguments changed."""
        # A new ante in chips may equal what the old share came to, and is still no share.
        antes = changes.keys() & _ANTES
        derived = {name: one for name, one in self._derived.items() if name not in antes}
        return dataclasses.replace(self, **changes, _derived=derived)

    @property
    def positions(self) -> tuple[str, ...]:
        """From "UTG" to "BB". With a small blind of 0, there is no "SB"."""
        small, big = self.blinds
        return position_names(len(self.stacks), small_blind=bool(small or not big))

    @property
    def players_left(self) -> int:
        return len(self.stacks) + len(self.field)

    @property
    def chips_in_play(self) -> float:
        return sum(self.stacks) + float(self.field.sum())

    @property
    def _identity(self) -> tuple[object, ...]:
        posts = self.blinds, self.ante, self.bb_ante, self.online
        heads = self.bounties, self.progressive, self.bounty_pool
        return self.stacks, self.names, posts, heads, self.field.tobytes(), self.is_made_up

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


def as_table(table: object) -> Table:
    if not isinstance(table, Table):
        raise InputError(f"table is {quoted(table)}. Give an icmkit.Table.", field="table")
    return table


def seats_of(table: Table, *, first: int = 0) -> Seats:
    return Seats(table.names, table.positions, first=first)


def is_named(table: Table) -> bool:
    return table._derived["names"][1]["names"] is not None


def _for_a_copy(
    given: dict[str, Any],
    derived: Mapping[str, tuple[Any, dict[str, Any]]],
    names: list[str] | None,
) -> dict[str, Any]:
    """A copy is handed all of the first table's values. What that one worked out for itself must
    be worked out again. If the copy's stacks bring `names`, each bounty follows its player.
    """
    old_names, given = derived["names"][0], dict(given)
    is_renamed = names and given["names"] is old_names
    for name, (value, arguments) in derived.items():
        if given[name] is value or (type(given[name]) is float and given[name] == value):
            kept = {key: one for key, one in arguments.items() if given[key] is None}
            given |= kept | {name: arguments[name]}
    if is_renamed:
        given["names"], heads = None, given["bounties"]
        if (
            isinstance(heads, tuple)
            and len(heads) == len(old_names)
            and set(names or ()) <= set(old_names)
        ):
            given["bounties"] = [heads[old_names.index(name)] for name in names or ()]
    return given


def _as_ante(ante: object, big_blind: float, field: str) -> float:
    share = as_percentage(ante, field=field)
    if share is None:
        return as_number(ante, field=field)
    if not big_blind:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(ante)} of the big blind, and there are no "
            f"blinds. Give them{if_offered(' as ' + option('blinds'))}, or the ante in chips.",
            field=field,
        )
    return float(share * to_decimal(big_blind))


def _as_bounties(bounties: Any, table: Seats, names: list[str] | None) -> tuple[float, ...]:
    seats = len(table.names)
    if names and (whose := names_in(bounties)) and not isinstance(bounties, Mapping):
        amounts = as_amounts(bounties, field="bounties", item="bounty").tolist()
        bounties = dict(zip(whose, amounts, strict=True))
    if isinstance(bounties, Mapping):
        by_seat = table.keyed(bounties.items(), "bounties")
        bounties = [by_seat.get(seat, 0) for seat in range(seats)]
    listed = bounties if isinstance(bounties, Sized | Iterable) else [bounties]
    heads = as_amounts(listed, field="bounties", item="bounty").tolist()
    if len(heads) not in (1, seats):
        raise InputError(
            f"got {len(heads):,} bounties for {seats} seats. Give one for all, or one each.",
            field="bounties",
        )
    return tuple(heads * (seats // len(heads)))


def _as_bounty_pool(pool: object, heads: tuple[float, ...], others: int) -> float:
    here = sum(heads)
    if pool is None:
        return here + here / len(heads) * others
    total = as_number(pool, field="bounty_pool")
    if total < here * (1 - 1e-12) or (not others and total > here * (1 + 1e-12)):
        raise InputError(
            f"the bounty pool is {show_chips(total)}, but the bounties at this table come to "
            f"{show_chips(here)}. Correct one{'' if others else ', or give the other tables'}.",
            field="bounty_pool",
        )
    return total
