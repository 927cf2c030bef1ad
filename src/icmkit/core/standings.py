"""Who has how many chips, and what the places pay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.checks import as_amounts, as_payouts, as_stacks
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder, as_ladder, rise_notices
from icmkit.core.lines import Line
from icmkit.core.money import Currency, as_currency
from icmkit.core.notices import Notice
from icmkit.core.result import Result
from icmkit.core.seats import as_names, names_in
from icmkit.core.words import counted, ordinal


@dataclass(frozen=True, eq=False)
class Standings(Result[None]):
    """Chip counts with their `names`, and the `prizes` if those are known.

    It can be passed as `stacks`, and as `prizes` if it has them. `lines` says what was made of
    each line that was read, and `elsewhere` holds the stacks at the other tables.
    """

    stacks: Floats
    given_names: list[str] | None = None
    prizes: Ladder | None = None
    lines: Sequence[Line] = field(default=(), repr=False)
    elsewhere: Floats = field(default_factory=lambda: np.empty(0), repr=False)
    # Prizes that came along may be unreadable, which matters only if they are used.
    _prizes_fault: InputError | None = field(default=None, repr=False)
    # The stacks were written like 12bb, and no big blind was known to turn them into chips.
    _in_big_blinds: bool = field(default=False, repr=False)

    @cached_property
    def names(self) -> list[str]:
        return as_names(self.given_names, len(self.stacks))

    @property
    def currency(self) -> str | None:
        return None if self.prizes is None else self.prizes.currency

    @property
    def players_left(self) -> int:
        return len(self.stacks) + len(self.elsewhere)

    @property
    def chips_in_play(self) -> float:
        return float(self.stacks.sum() + self.elsewhere.sum())

    @cached_property
    def payouts(self) -> Floats:
        """One prize for each player left."""
        return as_payouts(self, players=self.players_left)

    def _as_prizes(self) -> Ladder:
        if self.prizes is None:
            missing = "the chip counts came with no prizes. Give those too, like 500,300,200."
            raise self._prizes_fault or InputError(missing, field="prizes", code="missing")
        return self.prizes

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self.stacks, dtype=dtype, copy=copy)

    def __len__(self) -> int:
        return len(self.stacks)


def notices_in(*values: object) -> list[Notice]:
    """The notices that arguments bring with them from being read from text or a file."""
    return [notice for value in values if isinstance(value, Result) for notice in value.notices]


def is_in_big_blinds(stacks: object) -> bool:
    return isinstance(stacks, Standings) and stacks._in_big_blinds


def as_standings(
    stacks: object, names: Iterable[str] | None = None, *, may_all_be_out: bool = False
) -> Standings:
    """Checked stacks, with the names that are given or that came along.

    They `may_all_be_out` if the field has other tables.
    """
    chips = (
        as_amounts(stacks, field="stacks", item="stack") if may_all_be_out else as_stacks(stacks)
    )
    chips = chips.copy()
    given = names_in(stacks) if names is None else names
    return Standings(
        chips,
        None if given is None else as_names(given, len(chips)),
        inputs=None,
        notices=tuple(notices_in(stacks)),
        prizes=stacks.prizes if isinstance(stacks, Standings) else None,
    )


def with_prizes(standings: Standings, prizes: object, currency: object = None) -> Standings:
    """The standings with their ladder, and the notices that the two call for together."""
    ladder = as_ladder(prizes, currency)
    priced = replace(standings, prizes=ladder)
    shown, players = shown_currency(priced), priced.players_left
    notices = [*standings.notices, *overruled(standings, ladder), *ladder.notices]
    if surplus := [prize for prize in ladder[players:] if prize]:
        said = (
            f"There are more prizes than players: {counted(len(surplus), 'prize')} below "
            f"{ordinal(players)} place, worth {shown.show(sum(map(float, surplus)))}, "
            f"{'are' if surplus[1:] else 'is'} taken as already paid."
        )
        notices.append(Notice("prizes_already_paid", said, "prizes"))
    return replace(priced, notices=(*notices, *rise_notices(priced.payouts, shown)))


def overruled(counts: Standings, used: Ladder) -> list[Notice]:
    """A notice if the chip counts came with prizes, and other prizes are `used` instead."""
    if not (counts._prizes_fault or (counts.prizes and counts.prizes.prizes != used.prizes)):
        return []
    said = "The chip counts came with prizes of their own. Those that were given are used instead."
    return [Notice("prizes_overruled", said, "prizes")]


def shown_currency(standings: Standings) -> Currency:
    """The currency to show amounts in. Prizes that are shares of 1 get four decimals."""
    currency = as_currency(standings.currency)
    are_shares = standings.prizes is not None and standings.payouts.sum() < 1.001
    return replace(currency, digits=4) if are_shares and not currency.code else currency
