"""The ways to split a prize pool when the players agree to stop."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import accumulate
from operator import add

import numpy as np

from icmkit.core.arrays import Floats, Number, Numbers, Progress, Stacks
from icmkit.core.checks import as_percentage
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import as_ladder
from icmkit.core.money import PayoutRounding, as_rounding, exactly, to_decimal
from icmkit.core.result import Result, distinct
from icmkit.core.seats import Seat, Seats, seat_pairs
from icmkit.core.standings import Standings, as_standings, notices_in, with_prizes
from icmkit.director.saves import AgreedSave, after_save
from icmkit.director.splits import SPLITS, notices_about_amounts, notices_about_chip_counts
from icmkit.director.tips import after_tip, as_tip
from icmkit.icm.model import value
from icmkit.solvers.equities.adjustment import Adjustment, NextHand, adjust, seats_for
from icmkit.solvers.equities.bounties import bounties_in_play
from icmkit.solvers.horizon import Asked


@dataclass(frozen=True)
class Deal(Result[Standings]):
    """What each split pays each player, after the tip.

    Any split, the tip and the reserve add up to `prize_pool`. With `already_paid`, for the places
    below these players, that is the whole `ladder`. `split` names the one that was agreed.
    Each player's `bounty` is apart from all of that, and is the same for every split.
    """

    prize_pool: Decimal
    reserve: Decimal
    icm: tuple[Decimal, ...]
    chip: tuple[Decimal, ...]
    floor_chip: tuple[Decimal, ...]
    equal: tuple[Decimal, ...]
    negotiated: tuple[Decimal, ...] | None
    adjusted: tuple[Decimal, ...] | None = field(repr=False)
    adjustment: Adjustment | None = field(repr=False)
    reserve_share: tuple[float, ...] = field(repr=False)
    prizes: tuple[Decimal, ...] = field(repr=False)
    unit: Decimal = field(repr=False)
    ladder: tuple[Decimal, ...] = field(repr=False)  # every place, after any save
    already_paid: Decimal = field(repr=False)
    save: AgreedSave | None = field(repr=False)
    locked: tuple[int, ...] = field(repr=False)  # the seats whose amounts were agreed
    split: str = field(repr=False)
    tip: Decimal = field(repr=False)
    tips: dict[str, tuple[Decimal, ...]] = field(repr=False, hash=False)  # by split, then by seat
    bounty: tuple[Decimal, ...] = field(repr=False)
    is_mystery: bool = field(repr=False)

    @property
    @exactly
    def bounty_pool(self) -> Decimal:
        return sum(self.bounty, Decimal(0))

    @property
    @exactly
    def total(self) -> tuple[Decimal, ...]:
        """What each player is handed: the agreed split's amount, and their bounty."""
        return tuple(map(add, self.splits[self.split], self.bounty))

    @property
    def splits(self) -> dict[str, tuple[Decimal, ...]]:
        """The splits by name: "negotiated" needs a lock, and "adjusted" skill or a look-ahead."""
        return {name: amounts for name in SPLITS if (amounts := getattr(self, name))}


@exactly
def deal(
    stacks: Stacks,
    *,
    prizes: Numbers,
    unit: Number | None = None,
    reserve: Number | str = 0,
    lock: Mapping[Seat, Number] | None = None,
    save: Number | None = None,
    save_from: str | None = None,
    save_places: int | None = None,
    save_unit: Number | None = None,
    tip: Number | str = 0,
    split: str | None = None,
    chips_in_play: Number | None = None,
    currency: str | None = None,
    names: Iterable[str] | None = None,
    bounties: Numbers | Mapping[Seat, Number] | Number = 0,
    progressive: Number | str | None = None,
    mystery: Numbers | Number | None = None,
    mystery_from: int | None = None,
    skill: Mapping[Seat, Number | str] | None = None,
    look_ahead: Asked = None,
    blinds: Numbers | None = None,
    ante: Number | str = 0,
    bb_ante: Number | str = 0,
    button: Seat | None = None,
    progress: Progress | None = None,
) -> Deal:
    """Split the pool by ICM, by chips, by chips above the last prize, and equally.

    `unit` is the step that amounts round to, by default the `currency`'s smallest. `reserve` is
    left for the winner: an amount, or a share of the pool like "10%". `lock` maps seats to
    agreed amounts and adds the negotiated split. `chips_in_play` is checked against the counts.

    `save` is an agreed save, and `prizes` the ladder before it. It covers everyone left, and one
    place beyond those paid, or else `save_places`. `save_from="first"` takes it off first prize
    alone, and `save_unit` rounds its ladder, by default to `unit`. `tip` is an amount, or a share
    of what is dealt like "3%". `split` is the agreed one: by default negotiated, or else ICM.

    `bounties`, `progressive`, `mystery` and `mystery_from` are as for `Table`. Each player keeps
    their own head, and mystery envelopes go by chips. Neither is tipped, or rounded to `unit`.

    `skill` and `look_ahead` add the adjusted split. They and what follows are as for `valuation`.
    """
    standings = with_prizes(as_standings(stacks, names), prizes, currency)
    in_play = bounties_in_play(standings, bounties, progressive, mystery, mystery_from)
    rounding, saved = as_rounding(standings.currency, unit), None
    if save is not None:
        step = unit if save_unit is None else save_unit
        standings, saved = after_save(standings, save, save_places, save_from, step)
    elif any(term is not None for term in (save_from, save_places, save_unit)):
        raise InputError(
            "the terms of a save are given, but not its amount. Add it.",
            field="save",
            code="missing",
        )
    everyone, who = standings.stacks, standings.names
    ladder = rounding.ladder(standings.payouts)
    seats = np.flatnonzero(everyone).tolist()
    chips, open_prizes = everyone[seats], ladder[: len(seats)]
    pool = sum(ladder, rounding.coin * 0)
    kept = _as_reserve(reserve, pool, sum(open_prizes, Decimal(0)), rounding)
    total = sum(open_prizes) - kept

    reduced = np.minimum(np.array(open_prizes, dtype=float), _ceiling(open_prizes, kept))
    sure = float(reduced.min())
    above_sure = value(chips, reduced - sure)
    # Floor + chips first gives everyone the last prize. If the ladder rises at its end, that could
    # be more than the pool holds, so the lowest prize is used instead.
    last = float(reduced[-1]) if reduced[-1] <= reduced.mean() else sure
    locks = _as_locks(lock, everyone, seats_for(standings, look_ahead, button), rounding)
    agreed = {seats.index(seat): amount for seat, amount in locks.items()}

    def splits_in(step: PayoutRounding) -> dict[str, list[Decimal]]:
        splits = {
            "icm": step.share_out(total, above_sure, base=sure, rank=chips),
            "chip": step.share_out(total, chips, rank=chips),
            "floor_chip": step.share_out(total, chips, base=last, rank=chips),
            "equal": step.share_out(total, np.ones(len(chips)), rank=chips),
        }
        if locks:
            splits["negotiated"] = _negotiate(agreed, total, above_sure, sure, chips, step)
        if adjusted:
            splits["adjusted"] = step.share_out(
                total, adjusted.equity[seats], base=sure, rank=chips
            )
        return splits

    tipped, tip_notices = as_tip(tip, total, rounding)
    # Those who have busted are paid apart, so their places count for nothing here.
    adjusted = adjust(
        standings,
        np.pad(reduced - sure, (0, len(everyone) - len(seats))),
        skill=skill,
        look_ahead=look_ahead,
        next_hand=NextHand(blinds, ante, bb_ante, button),
        progress=progress,
    )
    shares = splits_in(rounding)
    exact = splits_in(rounding.to_the_coin) if tipped else shares
    first = (to_decimal(reduced.max()) + rounding.coin * Decimal("0.499")).quantize(rounding.coin)
    notices = [
        *standings.notices,
        *notices_about_chip_counts(everyone, chips_in_play),
        *tip_notices,
        *notices_in(bounties, mystery),
        *(replace(notice, split="adjusted") for notice in (adjusted.notices if adjusted else ())),
        *notices_about_amounts(
            shares, [who[seat] for seat in seats], first, min(open_prizes), kept, rounding
        ),
    ]
    busted = _pay_busted(ladder[len(seats) :], rounding)
    paid, tips = {}, {}
    for name, amounts in shares.items():
        left, taken = after_tip(tipped, exact[name], amounts, chips, rounding)
        paid[name] = _seated(everyone, left, busted)
        tips[name] = _seated(everyone, taken, [tipped * 0] * len(busted))
    below = _paid_below(standings, rounding)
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
        unit=rounding.unit,
        locked=tuple(sorted(locks)),
        tip=tipped,
        already_paid=sum(below, pool * 0),
        split=_as_split(split, shares),
        save=saved,
        ladder=(*ladder[: len(as_ladder(standings))], *below),
        tips=tips,
        bounty=in_play.dealt(everyone, rounding),
        is_mystery=bool(in_play.envelopes),
        adjusted=paid.get("adjusted"),
        adjustment=adjusted.adjustment if adjusted else None,
        inputs=standings,
        notices=distinct(notices),
    )


def _as_split(split: object, offered: Container[str]) -> str:
    """The split that was agreed. By default it is the negotiated one, if any, or else ICM."""
    if split is None:
        return "negotiated" if "negotiated" in offered else "icm"
    if not isinstance(split, str) or split not in SPLITS:
        raise InputError(
            f"there is no {quoted(split)} split. Pick one of {', '.join(SPLITS)}.", field="split"
        )
    if split not in offered:
        needs = "a locked amount. Lock" if split == "negotiated" else "skill or a look-ahead. Give"
        raise InputError(
            f"the {split} split needs {needs} one, or pick another split.",
            field="split",
            code="missing",
        )
    return split


def _paid_below(standings: Standings, rounding: PayoutRounding) -> list[Decimal]:
    """The prizes for the places below these players.

    They were paid already, so one that is not in whole coins is rounded and not refused.
    """
    return [prize.quantize(rounding.coin) for prize in as_ladder(standings)[len(standings) :]]


def _as_reserve(
    reserve: object, pool: Decimal, at_stake: Decimal, rounding: PayoutRounding
) -> Decimal:
    share = as_percentage(reserve, field="reserve")
    wanted = reserve if share is None else (pool * share).quantize(rounding.coin)
    kept = rounding.amount(wanted, field="reserve")
    if kept > at_stake:
        show = rounding.currency.show
        raise InputError(
            f"the reserve of {show(kept)} is more than the {show(at_stake)} left to play for. "
            "Reserve less.",
            field="reserve",
        )
    return kept


def _ceiling(prizes: Sequence[Decimal], reserve: Decimal) -> float:
    """The most that any prize pays once the reserve is taken out.

    The reserve comes off the top: first prize is lowered until it meets second, then both are
    lowered together, and so on.
    """
    if not reserve:
        return float(max(prizes))
    totals = accumulate(sorted(prizes, reverse=True))
    return max(float(total - reserve) / count for count, total in enumerate(totals, 1))


def _as_locks(
    lock: object, stacks: Floats, seats: Seats, rounding: PayoutRounding
) -> dict[int, Decimal]:
    locks, names = {}, seats.names
    for seat, amount in seats.keyed(seat_pairs(lock, "lock", "{0: 400}"), "lock").items():
        if stacks[seat] == 0:
            raise InputError(
                f"{names[seat]} has no chips and is no party to the deal. Remove that lock.",
                field="lock",
            )
        locks[seat] = rounding.amount(amount, field="lock", what=f"the lock for {names[seat]}")
    return locks


def _negotiate(
    locks: dict[int, Decimal],
    total: Decimal,
    above_sure: Floats,
    sure: float,
    chips: Floats,
    rounding: PayoutRounding,
) -> list[Decimal]:
    """Pay the locked amounts, and share the rest among the other players.

    Each of those gets the guaranteed prize, `sure`, and a share of what is left in proportion to
    their equity above that prize. If there is too little to pay them all `sure`, they share it
    equally.
    """
    others = [player for player in range(len(chips)) if player not in locks]
    locked, show = sum(locks.values(), Decimal(0)), rounding.currency.show
    if locked > total or (not others and locked != total):
        raise InputError(
            f"the locked amounts come to {show(locked)}, but there is {show(total)} to split. "
            f"Change an amount{'' if others else ', or leave a player unlocked'}.",
            field="lock",
        )
    amounts = dict(locks)
    if others:
        shares = rounding.share_out(
            total - locked, above_sure[others], base=sure, rank=chips[others]
        )
        amounts.update(zip(others, shares, strict=True))
    return [amounts[player] for player in range(len(chips))]


def _pay_busted(prizes: list[Decimal], rounding: PayoutRounding) -> list[Decimal]:
    """Share the lowest prizes evenly among the players with no chips.

    They are no party to the deal, so their amounts are not rounded to its unit.
    """
    if not prizes:
        return []
    return rounding.to_the_coin.share_out(sum(prizes, Decimal(0)), np.ones(len(prizes)))


def _seated(stacks: Floats, live: list[Decimal], busted: list[Decimal]) -> tuple[Decimal, ...]:
    """Merge the amounts of the live and the busted players back into seat order."""
    playing, out = iter(live), iter(busted)
    return tuple(next(playing if stack else out) for stack in stacks.tolist())
