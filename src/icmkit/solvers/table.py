"""A table at the start of a hand, and the field around it."""

import dataclasses
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from numbers import Real
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Number, Numbers, Stacks
from icmkit.core.checks import as_amounts, as_fraction, as_number, as_percentage
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_chips, to_decimal
from icmkit.core.notices import Notice
from icmkit.core.option_names import if_offered, option
from icmkit.core.seats import Seat, Seats, names_in, position_names
from icmkit.core.standings import as_standings, is_in_big_blinds, notices_in
from icmkit.solvers.blinds import as_blinds
from icmkit.solvers.field import as_field
from icmkit.solvers.mystery import Mystery, as_mystery


@runtime_checkable
class DealtHand(Protocol):
    """What `Table.from_hand` needs of a hand. The readers, which are a layer up, make the hands."""

    def to_table(self, **changes: Any) -> "Table": ...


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

    `mystery` takes the place of those bounties. It is the pool of mystery bounties that is left, or
    a list of its envelopes. A knockout pays the mean envelope in a hand that starts with
    `mystery_from` players or fewer, and by default they have started. The table's `bounties` are
    then what a knockout pays in this hand, and its `bounty_pool` is the pool.

    Equal tables hash alike. `replace` makes a copy with changes.
    """

    # No field is passed back to the constructor, so `dataclasses.replace` refuses a table. It would
    # carry the old ante, field and bounty pool into a copy for which they must be worked out anew.
    stacks: tuple[float, ...] = dataclasses.field(init=False)
    blinds: tuple[float, float] = dataclasses.field(init=False)
    ante: float = dataclasses.field(init=False)
    bb_ante: float = dataclasses.field(init=False)
    bounties: tuple[float, ...] = dataclasses.field(init=False, repr=False)
    progressive: float | None = dataclasses.field(init=False, repr=False)
    bounty_pool: float = dataclasses.field(init=False)
    mystery: float | tuple[float, ...] | None = dataclasses.field(init=False, repr=False)
    mystery_from: int | None = dataclasses.field(init=False, repr=False)
    field: Floats = dataclasses.field(init=False, repr=False)
    is_made_up: bool = dataclasses.field(init=False, repr=False)  # the field came from two totals
    names: tuple[str, ...] = dataclasses.field(init=False, repr=False)
    notices: tuple[Notice, ...] = dataclasses.field(init=False, repr=False)
    online: bool = dataclasses.field(init=False, repr=False)
    # The arguments that make this table again, for `replace`.
    _arguments: dict[str, Any] = dataclasses.field(init=False, repr=False)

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
        mystery: Numbers | Number | None = None,
        mystery_from: int | None = None,
        field: Stacks | None = None,
        players_left: int | None = None,
        chips_in_play: Number | None = None,
        online: bool = False,
        names: Iterable[str] | None = None,
        notices: Iterable[Notice] = (),
    ) -> None:
        standings = as_standings(stacks, names)
        chips = standings.stacks
        if not 2 <= len(chips) <= limits.SEATS:
            raise InputError(
                f"a table has 2 to {limits.SEATS} seats, not {len(chips):,}. "
                "Give the other tables as the field.",
                field="stacks",
                code="limit" if len(chips) > limits.SEATS else "invalid",
            )
        if not isinstance(online, bool):
            raise InputError(f"online is {quoted(online)}. Give True or False.", field="online")
        share = as_progressive(progressive)
        small, big = as_blinds(blinds, "blinds", may_be_none=True)
        field_notices = notices_in(field)
        chips, field = _in_chips(stacks, field, big)
        keep = partial(object.__setattr__, self)  # because the class is frozen
        keep("stacks", tuple(chips.tolist()))
        keep("blinds", (small, big))
        keep("ante", _as_ante(ante, big, "ante"))
        keep("bb_ante", _as_ante(bb_ante, big, "bb_ante"))
        keep("progressive", share)
        keep("field", as_field(chips, field, players_left, chips_in_play))
        keep("is_made_up", players_left is not None)
        keep("online", online)
        keep("names", tuple(standings.names))
        keep(
            "notices",
            (*standings.notices, *field_notices, *notices_in(bounties, mystery), *notices),
        )
        heads = as_bounties(bounties, seats_of(self), standings.given_names)
        drawn = as_mystery(mystery, mystery_from, players_with_chips(self))
        keep("mystery", drawn and drawn.amounts)
        keep("mystery_from", drawn and drawn.place)
        if drawn:
            refuse_beside_mystery(heads, share, bounty_pool)
            paid = float(drawn.paid(players_with_chips(self), drawn.pool))
            keep("bounties", (paid,) * len(chips))
            keep("bounty_pool", drawn.pool)
        else:
            keep("bounties", heads)
            keep("bounty_pool", as_bounty_pool(bounty_pool, heads, len(self.field)))
        # Lists are kept as their checked copies, because the caller may change or use up its own.
        arguments = {
            "stacks": self.stacks,
            "blinds": self.blinds,
            "ante": ante,
            "bb_ante": bb_ante,
            "bounties": bounties if isinstance(bounties, Real | Decimal) else heads,
            "progressive": share,
            "bounty_pool": bounty_pool,
            "mystery": self.mystery,
            "mystery_from": self.mystery_from,
            "field": None if field is None else self.field,
            "players_left": players_left,
            "chips_in_play": chips_in_play,
            "online": online,
            "names": None if standings.given_names is None else self.names,
            "notices": self.notices,
        }
        keep("_arguments", arguments)
        if not chips.all() and (self.blinds[1] or self.ante or self.bb_ante):
            empty = self.names[int(chips.argmin())]
            raise InputError(f"{empty} has no chips to post. Leave that seat out.", field="stacks")

    @classmethod
    def from_hand(cls, hand: DealtHand, **changes: Any) -> "Table":
        """The table of a `Hand`, before posting. Keywords, as for `Table`, win over the hand's.

        A hand shows no other tables: unless it is the whole field, give those too.
        """
        if not isinstance(hand, DealtHand):
            raise InputError(f"hand is {quoted(hand)}. Give one from read_hands.", field="hand")
        return hand.to_table(**changes)

    def replace(self, **changes: Any) -> Self:
        """A copy with some of `Table`'s arguments changed.

        If the new stacks come with names, those are used, and each bounty follows its player.
        """
        arguments = dict(self._arguments)
        if "field" in changes:
            arguments |= {"players_left": None, "chips_in_play": None}
        if changes.get("mystery", self.mystery) is None:
            arguments["mystery_from"] = None
        if "names" not in changes and (names := names_in(changes.get("stacks"))):
            arguments["names"] = None
            if isinstance(heads := arguments["bounties"], tuple) and set(names) <= set(self.names):
                arguments["bounties"] = [heads[self.names.index(name)] for name in names]
        return type(self)(**(arguments | changes))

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
        heads = self.bounties, self.progressive, self.bounty_pool, self.mystery, self.mystery_from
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
    """Whether the players were given names, and are not just "Player 1" and so on."""
    return table._arguments["names"] is not None


def players_with_chips(table: Table) -> int:
    """The players left, without any who are listed with no chips."""
    return int(np.count_nonzero(table.stacks) + np.count_nonzero(table.field))


def mystery_of(table: Table) -> Mystery | None:
    return None if table.mystery is None else Mystery(table.mystery, table.mystery_from)


def _in_chips(
    stacks: Stacks, field: Stacks | None, big_blind: float
) -> tuple[Floats, Stacks | None]:
    """The stacks and the field in one unit, where either was read from text like 12bb."""
    if not big_blind and field is not None and is_in_big_blinds(stacks) != is_in_big_blinds(field):
        raise InputError(
            "this table and the other tables are not both in big blinds, and there are no "
            "blinds. Give those too, or write all the stacks the same way.",
            field="field",
            code="ambiguous",
        )

    def counted(given: Stacks) -> Floats:
        return as_standings(given).stacks * ((big_blind or 1) if is_in_big_blinds(given) else 1)

    if field is not None and is_in_big_blinds(field):
        field = counted(field)
    return counted(stacks), field


def as_progressive(progressive: object) -> float | None:
    """The share of a bounty that is paid at once, if they are progressive. True means half."""
    if isinstance(progressive, bool):
        return 0.5 if progressive else None
    return None if progressive is None else as_fraction(progressive, field="progressive")


def refuse_beside_mystery(heads: tuple[float, ...], share: float | None, pool: object) -> None:
    if any(heads) or share is not None or pool is not None:
        other = "bounties" if any(heads) else "bounty_pool" if share is None else "progressive"
        raise InputError(
            f"mystery bounties take the place of other bounties. Leave out {option('mystery')} or "
            f"{option(other)}.",
            field="mystery",
        )


def _as_ante(ante: object, big_blind: float, field: str) -> float:
    share = as_percentage(ante, field=field)
    if share is None:
        return as_number(ante, field=field)
    if not big_blind:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(ante)} of the big blind, and there are no "
            f"blinds. Give them{if_offered(' as ' + option('blinds'))}, or the ante in chips.",
            field=field,
            code="missing",
        )
    return float(share * to_decimal(big_blind))


def as_bounties(bounties: Any, table: Seats, names: list[str] | None) -> tuple[float, ...]:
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


def as_bounty_pool(pool: object, heads: tuple[float, ...], others: int) -> float:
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
