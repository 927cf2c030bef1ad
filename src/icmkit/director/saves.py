"""A save: everyone left is guaranteed an amount, and play goes on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from operator import gt

import numpy as np

from icmkit.core.arrays import Number, Numbers, Stacks
from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import as_ladder
from icmkit.core.money import PayoutRounding, as_rounding, exactly
from icmkit.core.notices import Notice
from icmkit.core.result import Result, distinct
from icmkit.core.standings import Standings, as_standings, with_prizes
from icmkit.core.words import counted
from icmkit.icm.model import value

_MOST_PLACES = 100_000


@dataclass(frozen=True)
class Save(Result[Standings]):
    """The ladder after a save, one prize for each player, and what it does to their equity."""

    amount: Decimal
    prizes: tuple[Decimal, ...]
    prizes_before: tuple[Decimal, ...]
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    save_from: str


@exactly
def save(
    stacks: Stacks,
    *,
    prizes: Numbers,
    amount: Number,
    save_from: str | None = None,
    unit: Number | None = None,
    currency: str | None = None,
    names: Iterable[str] | None = None,
) -> Save:
    """Raise the lower prizes to `amount`, and take the cost from the higher ones.

    Each higher prize gives in proportion to how far it is above `amount`. With `save_from="first"`,
    first prize pays alone. A zero stack has busted already, and keeps the prize for its place.
    """
    standings = with_prizes(as_standings(stacks, names), prizes, currency)
    chips, ladder = standings.stacks, standings.payouts
    rounding = as_rounding(standings.currency, unit)
    before = rounding.ladder(ladder)
    least, show = rounding.amount(amount, field="amount"), rounding.currency.show
    left = int(np.count_nonzero(chips))
    source = as_source(save_from)
    after = _saved_ladder(before, least, left, source, rounding, field="amount")
    notices = list(standings.notices)
    if after == before:
        said = f"Everyone left is already sure of {show(least)}, so nothing changes."
        notices.append(Notice("save_changes_nothing", said, "amount"))
    return Save(
        amount=least,
        prizes=tuple(after),
        prizes_before=tuple(before),
        equity_before=tuple(value(chips, ladder).tolist()),
        equity_after=tuple(value(chips, np.array(after, dtype=float)).tolist()),
        save_from=source,
        inputs=standings,
        notices=distinct(notices),
    )


def as_source(save_from: object, field: str = "save_from") -> str:
    if save_from is None:
        return "all"
    if not isinstance(save_from, str) or save_from not in ("all", "first"):
        raise InputError(
            f"a save cannot come from {quoted(save_from)}. Give first or all.", field=field
        )
    return save_from


@dataclass(frozen=True)
class AgreedSave:
    """A save that a deal is made under. It guarantees the top `places` the `amount`."""

    amount: Decimal
    places: int
    save_from: str
    prizes_before: tuple[Decimal, ...]


def after_save(
    standings: Standings, amount: object, places: object, save_from: object, unit: object
) -> tuple[Standings, AgreedSave | None]:
    """The standings with the saved ladder, which may reach below the players who are left."""
    rounding, given = as_rounding(standings.currency, unit), as_ladder(standings)
    if not (least := rounding.amount(amount, field="save")):
        return standings, None
    before = rounding.ladder(np.trim_zeros(np.array(given.prizes, dtype=float), "b"))
    # Unless we are told how many places the save covers, we assume that it added one, the bubble.
    covered = len(before) + 1 if places is None else _as_places(places)
    covered = max(covered, int(np.count_nonzero(standings.stacks)))
    before += [least * 0] * (covered - len(before))
    source, show = as_source(save_from), rounding.currency.show
    after = _saved_ladder(before, least, covered, source, rounding, field="save")
    # The deal gives its own account of what was paid, from the saved ladder.
    notices = [notice for notice in standings.notices if notice.code != "prizes_already_paid"]
    if after == before:
        said = (
            f"The save changes no prize, as the top {counted(covered, 'place')} pay {show(least)} "
            "already. If it was paid to a lower place, it is not allowed for here."
        )
        notices.append(Notice("save_changes_nothing", said, "save"))
    ladder = replace(given, prizes=tuple(after))
    saved = replace(standings, prizes=ladder, notices=tuple(notices))
    return saved, AgreedSave(least, covered, source, tuple(before))


def _as_places(places: object) -> int:
    number = as_number(places, field="save_places")
    if number != int(number) or not 1 <= number <= _MOST_PLACES:
        raise InputError(
            f"save places is {quoted(places)}. Give a whole number from 1 to {_MOST_PLACES:,}.",
            field="save_places",
        )
    return int(number)


def _saved_ladder(
    before: Sequence[Decimal],
    least: Decimal,
    places: int,
    source: str,
    rounding: PayoutRounding,
    *,
    field: str,
) -> list[Decimal]:
    """Raise each of the top `places` to `least`, keeping their total and the places below."""
    covered, show = before[:places], rounding.currency.show
    pool = sum(covered, Decimal(0))
    if least * places > pool:
        largest = pool / places // rounding.unit * rounding.unit
        raise InputError(
            f"a save of {show(least)} for {counted(places, 'player')} needs "
            f"{show(least * places)}, but the pool is {show(pool)}. The most is {show(largest)}.",
            field=field,
        )
    if least % rounding.unit:
        raise InputError(
            f"a save of {show(least)} cannot be paid in units of {show(rounding.unit)}. "
            "Change the amount or the unit.",
            field=field,
        )
    if min(covered) >= least:
        return list(before)
    if source == "all":
        most = [max(prize, least) for prize in covered]
        excess = [prize - least for prize in most]
        after = rounding.share_out(pool, np.array(excess, dtype=float), base=float(least))
        if any(map(gt, after, most)):  # the ladder is not in this unit, and rounding raised a prize
            kept = (pool - least * places) / sum(excess)
            wanted = [least + above * kept for above in excess]
            after = rounding.cut_to(pool, wanted, most, -np.arange(float(places)))
        return [*after, *before[places:]]
    lower = [max(prize, least) for prize in covered[1:]]
    if (first := pool - sum(lower)) < lower[0]:
        raise InputError(
            f"a save of {show(least)} takes {show(covered[0] - first)} off first prize, which "
            f"leaves it below second at {show(lower[0])}. Save less, or take it from all the "
            "higher prizes.",
            field=field,
        )
    return [first, *lower, *before[places:]]
