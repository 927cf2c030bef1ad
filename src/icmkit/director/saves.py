"""A save: everyone left is guaranteed an amount, and play goes on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from operator import gt

import numpy as np

from icmkit.core.arrays import Floats, Number, Numbers, Stacks
from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import as_ladder
from icmkit.core.money import PayoutRounding, as_rounding, exactly
from icmkit.core.notices import Notice
from icmkit.core.result import Result, distinct
from icmkit.core.standings import Standings, as_standings, with_prizes
from icmkit.core.words import counted
from icmkit.director.equal_prizes import keeping_equal
from icmkit.icm.model import value

_MOST_PLACES = 100_000


@dataclass(frozen=True)
class Save(Result[Standings]):
    """The ladder after a save, one prize for each player, and what it does to their equity.

    If no chip counts were given, `inputs` has no players, and there are no equities.
    """

    amount: Decimal
    prizes: tuple[Decimal, ...]
    prizes_before: tuple[Decimal, ...]
    equity_before: tuple[float, ...]
    equity_after: tuple[float, ...]
    save_from: str
    players_left: int = field(repr=False)


@exactly
def save(
    stacks: Stacks | None = None,
    *,
    prizes: Numbers,
    amount: Number,
    save_from: str | None = None,
    unit: Number | None = None,
    currency: str | None = None,
    names: Iterable[str] | None = None,
    players_left: int | None = None,
) -> Save:
    """Raise the lower prizes to `amount`, and take the cost from the higher ones.

    Each higher prize gives in proportion to how far it is above `amount`. With `save_from="first"`,
    first prize pays alone. A zero stack has busted already, and keeps the prize for its place.

    The new prizes do not depend on the chips, so `stacks` may be left out. The save then covers
    `players_left`, by default one more than the places paid.
    """
    if stacks is None:
        standings, left = _without_counts(prizes, currency, players_left)
        ladder = np.array(as_ladder(standings).prizes, dtype=float)[:left]
        ladder = np.pad(ladder, (0, left - len(ladder)))
    elif players_left is None:
        standings = with_prizes(as_standings(stacks, names), prizes, currency)
        ladder, left = standings.payouts, int(np.count_nonzero(standings.stacks))
    else:
        raise InputError(
            "players left is for a save with no chip counts. Give one or the other.",
            field="players_left",
        )
    rounding = as_rounding(standings.currency, unit)
    before = rounding.ladder(ladder)
    least, show = rounding.amount(amount, field="amount"), rounding.currency.show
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
        equity_before=_equities(standings, ladder),
        equity_after=_equities(standings, np.array(after, dtype=float)),
        save_from=source,
        players_left=left,
        inputs=standings,
        notices=distinct(notices),
    )


def _without_counts(
    prizes: object, currency: object, players_left: object
) -> tuple[Standings, int]:
    """Standings that hold only the prizes, and how many players the save covers."""
    ladder = as_ladder(prizes, currency)
    standings = Standings(np.empty(0), prizes=ladder, inputs=None, notices=ladder.notices)
    if players_left is not None:
        return standings, _as_places(players_left, "players_left")
    return standings, len(np.trim_zeros(np.array(ladder.prizes, dtype=float), "b")) + 1


def _equities(standings: Standings, ladder: Floats) -> tuple[float, ...]:
    return tuple(value(standings.stacks, ladder).tolist()) if len(standings) else ()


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
    covered = len(before) + 1 if places is None else _as_places(places, "save_places")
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


def _as_places(places: object, field: str) -> int:
    number = as_number(places, field=field)
    if number != int(number) or not 1 <= number <= _MOST_PLACES:
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(places)}. Give a whole number from 1 to "
            f"{_MOST_PLACES:,}.",
            field=field,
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
        kept = (pool - least * places) / sum(excess)
        wanted = [least + above * kept for above in excess]
        if any(map(gt, after, most)):  # the ladder is not in this unit, and rounding raised a prize
            after = rounding.cut_to(pool, wanted, most, -np.arange(float(places)))
        if len(set(zip(most, after, strict=True))) > len(set(most)):  # equal prizes were parted
            after = keeping_equal(most, wanted, pool, least, rounding.unit) or after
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
