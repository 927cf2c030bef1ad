"""Call or fold: what each way an all-in can end is worth, and which choice makes more money."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NoReturn, cast

import numpy as np

from icmkit.arrays import Floats, Number, Numbers, Progress
from icmkit.checks import as_number
from icmkit.errors import InputError, blaming
from icmkit.holdem.orders import order_of, orders_of
from icmkit.holdem.ranges import Range, by_class, range_notices, range_of
from icmkit.money import show_chips
from icmkit.notices import Notice
from icmkit.play.ahead.compared import Compared, compared
from icmkit.play.ahead.objective import looking_ahead
from icmkit.play.call.chances import Chances, class_chances, hand_chances, stated_chances
from icmkit.play.horizon import Asked
from icmkit.play.objective import Objective, as_objective, is_gain, required_equity
from icmkit.play.pots import Posted, post, settle
from icmkit.play.seating import Seating
from icmkit.play.table import Table, as_table, seats_of
from icmkit.result import completed
from icmkit.seats import Seat, seat_pairs


@dataclass(frozen=True)
class Outcome:
    """One way the hand ends. `probability` is its chance if the hero calls.

    After a fold it is None, and `fold_probability` is the chance if the hero folds.
    """

    label: str
    probability: float | None
    fold_probability: float | None
    stacks: tuple[float, ...]
    equities: tuple[float, ...]


@dataclass(frozen=True)
class CallInputs:
    seating: Seating
    hero: int
    against: tuple[int, ...]


@dataclass(frozen=True)
class Call(Compared[CallInputs]):
    """The hero's equity after `fold`, `win`, `tie` and `lose`, and on average after a `call`.

    What is undefined is None: `call` and `verdict` without a chance of winning; `win`, `tie`,
    `lose` and the required equities against two opponents. With ranges but no hand, `gain` has
    what a call makes with each class, and `calling_range` those that gain.
    """

    verdict: Literal["call", "fold"] | None
    call: float | None
    fold: float | None
    win: float | None
    tie: float | None
    lose: float | None
    required_equity: float | None
    chip_required_equity: float | None
    risk_premium: float | None
    hand_equity: float | None
    standard_error: float
    outcomes: tuple[Outcome, ...] = dataclasses.field(repr=False)
    calling_range: Range | None = None
    gain: dict[str, float] | None = dataclasses.field(default=None, repr=False)
    warnings: tuple[str, ...] = ()


def call_or_fold(
    table: Table,
    *,
    prizes: Numbers,
    hero: Seat,
    against: Seat | Sequence[Seat],
    win: Number | str | None = None,
    tie: Number | str | None = None,
    hand: Range | str | None = None,
    range: Range | str | Sequence[Range | str] | None = None,
    invested: Mapping[Seat, Number] | None = None,
    seed: int = 0,
    look_ahead: Asked = None,
    progress: Progress | None = None,
) -> Call:
    """The hero faces one or two all-ins, and everyone else folds.

    The chances are `win` and `tie`, as 0.55 or "55%", or come from `hand` against `range` (one for
    each opponent).
    `invested` maps seats to what they have bet so far, the blind included. `look_ahead` values
    each outcome by playing that many more hands of push/fold, or "auto".
    """
    table, objective = as_table(table), as_objective(prizes)
    seats = _as_seats(table, hero, against)
    posted = _as_posted(table, seats, invested)
    ranges = _as_ranges(range, hand, win, tie, len(seats) - 1)
    ahead = looking_ahead(objective, table, look_ahead)
    chances = every = None
    if win is not None:
        chances = stated_chances(win, tie)
    elif hand is not None:
        chances = hand_chances(hand, ranges, seed, progress)
    elif ranges:
        every = class_chances(ranges, seed, progress)
    all_in = max(posted.max_commitment[seat] for seat in seats[1:])
    notices = [
        *range_notices(ranges, field="range"),
        *range_notices(filter(None, [hand]), field="hand"),
        *(
            Notice(
                "covering_bet_folds",
                f"{name} has already bet enough to cover the all-in, but is taken to fold.",
                "invested",
            )
            for seat, name in enumerate(table.names)
            if posted.live[seat] >= all_in
        ),
    ]

    def decided(objective: Objective) -> Call:
        inputs = CallInputs(Seating(table, objective), seats[0], tuple(seats[1:]))
        result = _decide(inputs, posted, chances, every, progress)
        return completed(result, inputs, [*inputs.seating.standings.notices, *notices])

    return compared(decided, objective, ahead, table)


def _decide(
    inputs: CallInputs,
    posted: Posted,
    chances: Chances | None,
    every: Chances | None,
    progress: Progress | None,
) -> Call:
    """`chances` are for one hand, and `every` for each class."""
    table, hero, opponents = inputs.seating.table, inputs.hero, inputs.against
    seats = [hero, *opponents]
    orders, rest = orders_of(len(seats)), orders_of(len(opponents))
    endings = [
        *(settle(table, posted, dict(zip(opponents, order, strict=True))) for order in rest),
        *(settle(table, posted, dict(zip(seats, order, strict=True))) for order in orders),
    ]
    equities = inputs.seating.objective.worth(table, endings, progress)
    # Had the hero folded, the same cards would have put the opponents in this order.
    without_hero = [rest.index(order_of(order[1:])) for order in orders]
    folded, called = equities[without_hero, hero], equities[len(rest) :, hero]

    labels = _labels(table, seats, orders, rest)
    if_called = [None] * len(orders) if chances is None else chances.of.tolist()
    if_folded = [1.0] if len(rest) == 1 else [None] * len(rest)
    if chances is not None and len(rest) > 1:
        if_folded = np.bincount(without_hero, chances.of).tolist()
    both = [*product([None], if_folded), *product(if_called, [None])]
    outcomes = [
        Outcome(label, *pair, tuple(ending.stacks), tuple(row))
        for label, pair, ending, row in zip(labels, both, endings, equities.tolist(), strict=True)
    ]
    result = _summary(outcomes, hero, chances, folded, called)
    if every is None:
        return result
    worthwhile = np.array([is_gain(row @ called, row @ folded) for row in every.of], dtype=float)
    return dataclasses.replace(
        result,
        calling_range=range_of(worthwhile),
        gain=by_class(every.of @ (called - folded)),
        standard_error=every.standard_error(called - folded),
    )


def _summary(
    outcomes: list[Outcome], hero: int, chances: Chances | None, folded: Floats, called: Floats
) -> Call:
    result = Call(None, None, None, None, None, None, None, None, None, None, 0.0, tuple(outcomes))
    if len(outcomes) == 4:
        fold, win, tie, lose = (outcome.equities[hero] for outcome in outcomes)
        chips = [outcome.stacks[hero] for outcome in outcomes]
        in_money = required_equity(fold=fold, win=win, lose=lose)
        in_chips = required_equity(fold=chips[0], win=chips[1], lose=chips[3])
        result = dataclasses.replace(
            result,
            fold=fold,
            win=win,
            tie=tie,
            lose=lose,
            required_equity=in_money,
            chip_required_equity=in_chips,
            risk_premium=None if in_money is None or in_chips is None else in_money - in_chips,
        )
    if chances is None:
        return result
    call = float(chances.of @ called)
    fold = float(chances.of @ folded) if result.fold is None else result.fold
    return dataclasses.replace(
        result,
        verdict="call" if is_gain(call, fold) else "fold",
        call=call,
        fold=fold,
        hand_equity=chances.pot_share,
        standard_error=chances.standard_error(called - folded),
    )


def _labels(
    table: Table, seats: list[int], orders: list[tuple[int, ...]], rest: list[tuple[int, ...]]
) -> list[str]:
    if len(seats) == 2:
        return ["fold", "win", "tie", "lose"]

    def ranked(players: list[int], order: tuple[int, ...]) -> str:
        return " > ".join(
            " = ".join(
                table.names[seat] for seat, at in zip(players, order, strict=True) if at == place
            )
            for place in sorted(set(order))
        )

    return [f"fold: {ranked(seats[1:], order)}" for order in rest] + [
        ranked(seats, order) for order in orders
    ]


def _refuse(field: str, message: str) -> NoReturn:
    raise InputError(message, field=field)


def _as_seats(table: Table, hero: object, against: object) -> list[int]:
    is_one = isinstance(against, str) or not isinstance(against, Iterable)
    opponents = [against] if is_one else list(cast(Iterable[object], against))
    if len(opponents) not in (1, 2):
        _refuse("against", f"there are {len(opponents)} opponents. Name one or two.")
    seats: list[int] = []
    for field, given in [("hero", hero), *product(["against"], opponents)]:
        with blaming(max(len(seats) - 1, 0)):
            seat = seats_of(table).find(given, field)
            if seat in seats or not table.stacks[seat]:
                fault = "is named twice" if seat in seats else "has no chips"
                _refuse(field, f"{table.names[seat]} {fault}. Name another player.")
        seats.append(seat)
    return seats


def _as_posted(table: Table, seats: list[int], invested: object) -> Posted:
    posted = post(table)
    bets = seats_of(table).keyed(seat_pairs(invested, "invested", "{0: 500}"), "invested")
    for seat, amount in bets.items():
        bet, ante = as_number(amount, field="invested"), posted.antes[seat]
        least, most = posted.live[seat] - ante, posted.max_commitment[seat] - ante
        if not least * (1 - 1e-12) <= bet <= most * (1 + 1e-12):
            _refuse(
                "invested",
                f"{table.names[seat]} cannot have bet {show_chips(bet)}. With the blind and "
                f"without the ante, it is from {show_chips(least)} to {show_chips(most)}.",
            )
        posted.live[seat] = min(ante + bet, posted.max_commitment[seat])
    for seat in posted.all_in:
        if seat not in seats and len(seats) == 3:
            _refuse(
                "against",
                f"{table.names[seat]} is all in too, and a call is valued against two at most.",
            )
        if seat not in seats:
            _refuse(
                "against",
                f"{table.names[seat]} is all in and cannot fold. Name them as an opponent.",
            )
    highest = max(max(posted.max_commitment[seat] for seat in seats[1:]), *posted.live)
    if posted.live[seats[0]] >= min(highest, posted.max_commitment[seats[0]]):
        _refuse(
            "hero", f"{table.names[seats[0]]} has nothing left to call, so there is no decision."
        )
    return posted


def _as_ranges(
    ranges: object, hand: object, win: object, tie: object, opponents: int
) -> list[object]:
    given = list(ranges) if isinstance(ranges, list | tuple) else [] if ranges is None else [ranges]
    if win is not None and (given or hand is not None):
        _refuse("win", "there is both a chance of winning and cards. Give one or the other.")
    if tie is not None and win is None:
        _refuse("tie", "a chance of a tie goes with a chance of winning. Give both.")
    if (given or hand is not None or opponents == 2) and len(given) != opponents:
        raise InputError(
            "give the opponent's cards or range, once."
            if opponents == 1
            else "against two opponents, give cards or a range for each, in the same order.",
            field="range",
            item=min(len(given), opponents - 1),
        )
    return given
