"""A table at the start of a hand, and the field around it."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from icmkit import limits
from icmkit.arrays import Floats, Number, Numbers
from icmkit.checks import as_amounts, as_count, as_fraction, as_number, as_stacks
from icmkit.errors import InputError, quoted
from icmkit.money import show_chips
from icmkit.words import as_names, counted

# The median spread of log stacks in real fields of 20 players or more; see docs/decisions.md.
FIELD_SPREAD = 0.66


@dataclass(frozen=True, init=False, eq=False)
class Table:
    """Stacks before anything is posted, in preflop order: the last two are the blinds.

    `ante` is paid by each player and `bb_ante` by the big blind alone. The other tables are
    `field`, or are made up from `players_left` and `chips_in_play`, which include this table.
    `bounties` is one amount for every head or one for each seat. With `progressive`, only that
    share of a bounty (half, for True) is paid, and the rest goes on the winner's head.
    `bounty_pool` is all the bounties still in play; by default the other tables carry this one's
    average.
    """

    stacks: tuple[float, ...]
    blinds: tuple[float, float]
    ante: float
    bb_ante: float
    bounties: tuple[float, ...] = dataclasses.field(repr=False)
    progressive: float | None = dataclasses.field(repr=False)
    bounty_pool: float
    field: Floats = dataclasses.field(repr=False)
    is_made_up: bool = dataclasses.field(repr=False)  # the field
    names: tuple[str, ...] = dataclasses.field(repr=False)

    def __init__(
        self,
        stacks: Numbers,
        *,
        blinds: Numbers = (0, 0),
        ante: Number = 0,
        bb_ante: Number = 0,
        bounties: Numbers | Number = 0,
        progressive: Number | None = None,
        bounty_pool: Number | None = None,
        field: Numbers | None = None,
        players_left: int | None = None,
        chips_in_play: Number | None = None,
        names: Iterable[str] | None = None,
    ) -> None:
        chips = as_stacks(stacks)
        if not 2 <= len(chips) <= limits.SEATS:
            raise InputError(
                f"a table has 2 to {limits.SEATS} seats, not {len(chips):,}. "
                "Give the other tables as the field.",
                field="stacks",
            )
        others = _as_field(chips, field, players_left, chips_in_play)
        heads = _as_bounties(bounties, len(chips))
        if isinstance(progressive, bool):
            progressive = 0.5 if progressive else None
        for name, value in {
            "stacks": tuple(chips.tolist()),
            "blinds": _as_blinds(blinds),
            "ante": as_number(ante, field="ante"),
            "bb_ante": as_number(bb_ante, field="bb_ante"),
            "bounties": heads,
            "progressive": None
            if progressive is None
            else as_fraction(progressive, field="progressive"),
            "bounty_pool": _as_bounty_pool(bounty_pool, heads, len(others)),
            "field": others,
            "is_made_up": players_left is not None,
            "names": tuple(as_names(names, len(chips))),
        }.items():
            object.__setattr__(self, name, value)
        if not chips.all() and (self.blinds[1] or self.ante or self.bb_ante):
            empty = self.names[int(chips.argmin())]
            raise InputError(f"{empty} has no chips to post. Leave that seat out.", field="stacks")

    @property
    def players_left(self) -> int:
        return len(self.stacks) + len(self.field)

    @property
    def chips_in_play(self) -> float:
        return sum(self.stacks) + float(self.field.sum())


def as_table(table: object) -> Table:
    if not isinstance(table, Table):
        raise InputError(f"table is {quoted(table)}. Give an icmkit.Table.", field="table")
    return table


def _as_blinds(blinds: object) -> tuple[float, float]:
    amounts = as_amounts(blinds, field="blinds", item="blind").tolist()
    if len(amounts) != 2 or amounts[0] > amounts[1]:
        shown = quoted("/".join(map(show_chips, amounts[:9])))
        raise InputError(f"blinds is {shown}. Give the small blind, then the big.", field="blinds")
    return amounts[0], amounts[1]


def _as_bounties(bounties: object, seats: int) -> tuple[float, ...]:
    listed = bounties if isinstance(bounties, Iterable) else [bounties]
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


def _as_field(chips: Floats, field: object, players_left: object, chips_in_play: object) -> Floats:
    others = np.empty(0)
    if field is not None and (players_left is not None or chips_in_play is not None):
        raise InputError(
            "give the other tables either as the field, or as players left and chips in play.",
            field="field",
        )
    if (players_left is None) != (chips_in_play is None):
        missing = "players_left" if players_left is None else "chips_in_play"
        raise InputError("players left and chips in play go together. Give both.", field=missing)
    if players_left is not None:
        left = as_count(players_left, field="players_left", least=len(chips))
        limits.check_count(left, field="players_left")
        total = as_number(chips_in_play, field="chips_in_play")
        others = _made_up(left - len(chips), total, float(chips.sum()))
    elif field is not None and not (
        isinstance(field, list | tuple | np.ndarray) and not len(field)
    ):
        others = as_amounts(field, field="field", item="field stack").copy()
    if len(others):
        as_stacks(np.concatenate([chips, others]), field="field")
    others.flags.writeable = False
    return others


def _made_up(players: int, total: float, here: float) -> Floats:
    """Evenly spaced quantiles of a log-normal, scaled to the chips that are not at this table."""
    if (total > here * (1 + 1e-12)) != (players > 0) or total < here * (1 - 1e-12):
        raise InputError(
            f"this table has {show_chips(here)} of the {show_chips(total)} chips in play, with "
            f"{counted(players, 'player')} elsewhere. Both totals include this table.",
            field="chips_in_play",
        )
    spread = NormalDist(0, FIELD_SPREAD)
    sizes = np.exp([spread.inv_cdf((rank - 0.5) / players) for rank in range(players, 0, -1)])
    stacks: Floats = sizes / sizes.sum() * (total - here)
    return stacks
