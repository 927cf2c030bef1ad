"""The ways to split a prize pool when the players agree to stop."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate

import numpy as np

from icmkit.arrays import Floats, Number, Numbers
from icmkit.checks import as_index, as_ladder, as_number, as_stacks
from icmkit.errors import InputError, quoted
from icmkit.icm.model import value
from icmkit.money import Till, as_percentage, as_till, exactly, show_chips, to_decimal
from icmkit.words import as_names, listed

SPLITS = {
    "icm": "ICM",
    "chip": "Chip chop",
    "floor_chip": "Floor + chips",
    "equal": "Equal chop",
    "negotiated": "Negotiated",
}


@dataclass(frozen=True)
class Deal:
    """What each split pays each player. Any split and the reserve add up to the prize pool."""

    prize_pool: Decimal
    reserve: Decimal
    icm: tuple[Decimal, ...]
    chip: tuple[Decimal, ...]
    floor_chip: tuple[Decimal, ...]
    equal: tuple[Decimal, ...]
    negotiated: tuple[Decimal, ...] | None
    reserve_share: tuple[float, ...] = field(repr=False)
    prizes: tuple[Decimal, ...] = field(repr=False)
    unit: Decimal = field(repr=False)
    warnings: tuple[str, ...] = ()

    @property
    def splits(self) -> dict[str, tuple[Decimal, ...]]:
        """The splits by name; "negotiated" only when an amount was locked."""
        return {name: amounts for name in SPLITS if (amounts := getattr(self, name))}


@exactly
def deal(
    stacks: Numbers,
    *,
    prizes: Numbers,
    unit: Number | None = None,
    reserve: Number | str = 0,
    lock: Mapping[int, Number] | None = None,
    chips_in_play: Number | None = None,
    currency: str | None = None,
    names: Iterable[str] | None = None,
) -> Deal:
    """Split the pool by ICM, by chips, by chips above the last prize, and equally.

    `unit` is the step that amounts round to, by default the `currency`'s smallest. `reserve` is
    left for the winner: an amount, or a share of the pool like "10%". `lock` maps 0-based players
    to agreed amounts and adds the negotiated split. `chips_in_play` is checked against the counts.
    `names` are for the warnings.
    """
    everyone = as_stacks(stacks)
    who = as_names(names, len(everyone))
    till = as_till(currency, unit)
    ladder = till.ladder(as_ladder(prizes, players=len(everyone)))
    seats = np.flatnonzero(everyone).tolist()
    chips, open_prizes = everyone[seats], ladder[: len(seats)]
    pool = sum(ladder, till.coin * 0)
    kept = _as_reserve(reserve, pool, sum(open_prizes, Decimal(0)), till)
    total = sum(open_prizes) - kept

    reduced = np.minimum(np.array(open_prizes, dtype=float), _ceiling(open_prizes, kept))
    sure = float(reduced.min())
    above_sure = value(chips, reduced - sure)
    # A ladder that rises at its end could promise everyone more than there is.
    last = float(reduced[-1]) if reduced[-1] <= reduced.mean() else sure
    shares = {
        "icm": till.share_out(total, above_sure, base=sure, rank=chips),
        "chip": till.share_out(total, chips, rank=chips),
        "floor_chip": till.share_out(total, chips, base=last, rank=chips),
        "equal": till.share_out(total, np.ones(len(chips)), rank=chips),
    }
    if locks := _as_locks(lock, everyone, who, till):
        agreed = {seats.index(seat): amount for seat, amount in locks.items()}
        shares["negotiated"] = _negotiate(agreed, total, above_sure, sure, chips, till)

    first = (to_decimal(reduced.max()) + till.coin * Decimal("0.499")).quantize(till.coin)
    warnings = [
        *_count_warnings(everyone, chips_in_play),
        *_pay_warnings(shares, [who[seat] for seat in seats], first, min(open_prizes), kept, till),
    ]
    busted = _pay_busted(ladder[len(seats) :], till)
    paid = {name: _seated(everyone, amounts, busted) for name, amounts in shares.items()}
    chip_shares = everyone / everyone.max()
    return Deal(
        prize_pool=pool,
        reserve=kept,
        icm=paid["icm"],
        chip=paid["chip"],
        floor_chip=paid["floor_chip"],
        equal=paid["equal"],
        negotiated=paid.get("negotiated"),
        reserve_share=tuple((chip_shares / chip_shares.sum() * float(kept)).tolist()),
        prizes=tuple(ladder),
        unit=till.unit,
        warnings=tuple(warnings),
    )


def _as_reserve(reserve: object, pool: Decimal, at_stake: Decimal, till: Till) -> Decimal:
    share = as_percentage(reserve, field="reserve")
    wanted = reserve if share is None else (pool * share).quantize(till.coin)
    kept = till.amount(wanted, field="reserve")
    if kept > at_stake:
        show = till.currency.show
        raise InputError(
            f"the reserve of {show(kept)} is more than the {show(at_stake)} left to play for. "
            "Reserve less.",
            field="reserve",
        )
    return kept


def _ceiling(prizes: Sequence[Decimal], reserve: Decimal) -> float:
    """The level that the top prizes sink to, together, to fund the reserve."""
    if not reserve:
        return float(max(prizes))
    totals = accumulate(sorted(prizes, reverse=True))
    return max(float(total - reserve) / count for count, total in enumerate(totals, 1))


def _as_locks(lock: object, stacks: Floats, names: list[str], till: Till) -> dict[int, Decimal]:
    if lock is None:
        return {}
    if not isinstance(lock, Mapping):
        raise InputError(
            f"lock is {quoted(lock)}. Map players to amounts, like {{0: 400}}.", field="lock"
        )
    locks = {}
    for player, amount in lock.items():
        seat = as_index(player, players=len(stacks), field="lock")
        if stacks[seat] == 0:
            raise InputError(
                f"{names[seat]} has no chips and is no party to the deal. Remove that lock.",
                field="lock",
            )
        locks[seat] = till.amount(amount, field="lock", what=f"the lock for {names[seat]}")
    return locks


def _negotiate(
    locks: dict[int, Decimal],
    total: Decimal,
    above_sure: Floats,
    sure: float,
    chips: Floats,
    till: Till,
) -> list[Decimal]:
    """The others bear the locks in proportion to their equity above the guaranteed prize."""
    others = [player for player in range(len(chips)) if player not in locks]
    locked, show = sum(locks.values(), Decimal(0)), till.currency.show
    if locked > total or (not others and locked != total):
        raise InputError(
            f"the locked amounts come to {show(locked)}, but there is {show(total)} to split. "
            f"Change an amount{'' if others else ', or leave a player unlocked'}.",
            field="lock",
        )
    amounts = dict(locks)
    if others:
        shares = till.share_out(total - locked, above_sure[others], base=sure, rank=chips[others])
        if min(shares) < 0:
            raise InputError(
                f"locking {show(locked)} would leave another player less than nothing. "
                "Lock less, or lock the other players' amounts too.",
                field="lock",
            )
        amounts.update(zip(others, shares, strict=True))
    return [amounts[player] for player in range(len(chips))]


def _pay_busted(prizes: list[Decimal], till: Till) -> list[Decimal]:
    """Their places' own prizes, shared evenly: the deal's unit is not theirs to bear."""
    if not prizes:
        return []
    to_the_coin = Till(till.currency, till.coin, till.coin)
    return to_the_coin.share_out(sum(prizes, Decimal(0)), np.ones(len(prizes)))


def _seated(stacks: Floats, live: list[Decimal], busted: list[Decimal]) -> tuple[Decimal, ...]:
    playing, out = iter(live), iter(busted)
    return tuple(next(playing if stack else out) for stack in stacks.tolist())


def _count_warnings(stacks: Floats, chips_in_play: object) -> Iterator[str]:
    if chips_in_play is None:
        return
    expected = to_decimal(as_number(chips_in_play, field="chips_in_play"))
    found = to_decimal(float(stacks.sum()))
    if (gap := abs(found - expected)) > found * Decimal("1e-13"):
        yield (
            f"The counts add up to {show_chips(found)}, which is {show_chips(gap)} "
            f"{'more' if found > expected else 'fewer'} than the {show_chips(expected)} chips in "
            "play. Count again before paying."
        )


def _pay_warnings(
    shares: dict[str, list[Decimal]],
    names: list[str],
    first: Decimal,
    sure: Decimal,
    reserve: Decimal,
    till: Till,
) -> Iterator[str]:
    show = till.currency.show
    for split, amounts in shares.items():
        if over := [name for name, paid in zip(names, amounts, strict=True) if paid > first]:
            yield (
                f"{SPLITS[split]} pays {listed(over)} more than first prize "
                f"({show(first)}{' after the reserve' if reserve else ''})."
            )
        if under := [name for name, paid in zip(names, amounts, strict=True) if paid < sure]:
            yield (
                f"{SPLITS[split]} pays {listed(under)} less than the {show(sure)} that they "
                "are already sure of."
            )
