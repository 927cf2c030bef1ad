"""Call or fold: what each way an all-in can end is worth, and which choice makes more money."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from icmkit.core.arrays import Floats, Ints, Number, Numbers, Progress
from icmkit.core.checks import as_count
from icmkit.core.result import distinct
from icmkit.core.seats import Seat
from icmkit.holdem.cards import CLASS_OF, COMBOS, card_names
from icmkit.holdem.notation import write_range
from icmkit.holdem.ranges import Range, by_class, range_of
from icmkit.solvers.call.betting import CallBetting, betting_of
from icmkit.solvers.call.cards import as_board, as_cards
from icmkit.solvers.call.chances import Chances, hand_chances, stated_chances
from icmkit.solvers.call.endings import MOST_LISTED_IN_FULL, Endings, by_pot_winners, every_order
from icmkit.solvers.call.every_hand import EveryHand, every_hand, suit_groups
from icmkit.solvers.horizon import Asked
from icmkit.solvers.look_ahead.compared import Compared, compared
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Objective, as_objective, is_gain, required_equity
from icmkit.solvers.seating import Seating
from icmkit.solvers.table import Table, as_table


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
    betting: CallBetting
    board: str
    hand_combos: int  # how many combinations the hero's hand stands for, or 0 without one

    @property
    def hero(self) -> int:
        return self.betting.hero

    @property
    def against(self) -> tuple[int, ...]:
        return self.betting.against


@dataclass(frozen=True)
class Call(Compared[CallInputs]):
    """The hero's equity after `fold`, `win`, `tie` and `lose`, and on average after a `call`.

    What is undefined is None: `call` and `verdict` without a chance of winning; `win`, `tie`,
    `lose` and the required equities when several opponents show down. With ranges but no hand,
    `gain` has what a call makes with each class, and `calling_range` the hands that gain. On a
    board suits matter, so `combo_gain` then has the gain of each two cards that can be dealt.
    """

    verdict: Literal["call", "fold"] | None = None
    call: float | None = None
    fold: float | None = None
    win: float | None = None
    tie: float | None = None
    lose: float | None = None
    required_equity: float | None = None
    chip_required_equity: float | None = None
    risk_premium: float | None = None
    hand_equity: float | None = None
    standard_error: float = 0.0
    calling_range: Range | None = None
    gain: dict[str, float] | None = dataclasses.field(default=None, repr=False)
    combo_gain: dict[str, float] | None = dataclasses.field(default=None, repr=False)
    outcomes: tuple[Outcome, ...] = dataclasses.field(kw_only=True, repr=False)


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
    board: str | None = None,
    pot: Number | None = None,
    earlier: Mapping[Seat, Number] | None = None,
    seed: int = 0,
    look_ahead: Asked = None,
    progress: Progress | None = None,
) -> Call:
    """The hero faces any number of all-ins, and either folds or matches the bet.

    Anyone else who has nothing more to pay stays in with any two cards, and the rest fold. The
    chances are `win` and `tie`, as 0.55 or "55%", or come from `hand` against `range` (one for
    each seat in `against`). `invested` maps seats to what they have bet on this street, a blind
    included.

    After the flop, give the `board` and the `pot` from earlier streets. The table's stacks are
    then what each player had behind when this street began. If that pot has side pots, give
    `earlier` in its place: what each seat bet on earlier streets, with the stacks from before the
    hand.

    `look_ahead` values each outcome by playing that many more hands of push/fold, or "auto".
    """
    table, objective, shown = as_table(table), as_objective(prizes), as_board(board)
    betting = betting_of(
        table, hero, against, has_board=bool(shown), pot=pot, earlier=earlier, invested=invested
    )
    cards = as_cards(betting, shown, hand, range, win, tie)
    seed = as_count(seed, field="seed", least=0)
    ahead = looking_ahead(objective, betting.table, look_ahead)
    chances, every = None, None
    rankings = np.empty((0, 2), dtype=np.int64)
    if win is not None:
        chances = stated_chances(win, tie)
    elif cards.hand is not None:
        chances = hand_chances([cards.hand, *cards.ranges], shown, seed, progress)
    elif cards.ranges:
        every = every_hand(cards.ranges, shown, seed, progress)
    if dealt := chances or every:
        rankings = dealt.rankings
    folds, calls = _endings(betting, rankings)
    combos = 0 if cards.hand is None else int(np.count_nonzero(cards.hand))

    def decided(objective: Objective) -> Call:
        equities = objective.worth(betting.table, [*folds.settled, *calls.settled], progress)
        own = equities[:, betting.hero]
        # The same cards decide both choices, so each ranking has a worth after each.
        folded, called = own[folds.of_ranking], own[len(folds.settled) + calls.of_ranking]
        seating = Seating(betting.table, objective)
        result = Call(
            outcomes=tuple(_outcomes(folds, calls, equities, chances)),
            inputs=CallInputs(seating, betting, card_names(shown), combos),
            notices=distinct([*seating.standings.notices, *cards.notices]),
        )
        if len(betting.opponents) <= 1:
            result = _with_required_equity(result, betting.hero)
        if chances is not None:
            return _with_verdict(result, chances, folded, called)
        if every is not None:
            groups = suit_groups(cards.ranges, shown) if shown else None
            return _with_calling_range(result, every, groups, folded, called)
        return result

    return compared(decided, objective, ahead, betting.table)


def _endings(betting: CallBetting, rankings: Ints) -> tuple[Endings, Endings]:
    """After a fold, and after a call."""
    table, opponents = betting.table, betting.opponents
    endings = every_order if 1 + len(opponents) <= MOST_LISTED_IN_FULL else by_pot_winners
    folds = endings(table, betting.if_folded, opponents, rankings[:, 1:])
    calls = endings(table, betting.if_called, (betting.hero, *opponents), rankings)
    if len(opponents) == 1:
        return folds._replace(labels=["fold"]), calls._replace(labels=["win", "tie", "lose"])
    return folds._replace(labels=[f"fold: {label}" for label in folds.labels]), calls


def _outcomes(
    folds: Endings, calls: Endings, equities: Floats, chances: Chances | None
) -> list[Outcome]:
    def probabilities(endings: Endings) -> Sequence[float | None]:
        count = len(endings.settled)
        if count == 1:
            return [1.0]
        if chances is None:
            return [None] * count
        found: list[float] = np.bincount(endings.of_ranking, chances.weights, count).tolist()
        return found

    if_called = [*[None] * len(folds.settled), *probabilities(calls)]
    if_folded = [*probabilities(folds), *[None] * len(calls.settled)]
    labels, settled = [*folds.labels, *calls.labels], [*folds.settled, *calls.settled]
    return [
        Outcome(labels[at], if_called[at], if_folded[at], tuple(settled[at].stacks), tuple(row))
        for at, row in enumerate(equities.tolist())
    ]


def _with_required_equity(result: Call, hero: int) -> Call:
    """Add what can be said of a call against one opponent without knowing the chances."""
    fold, win, tie, lose = (outcome.equities[hero] for outcome in result.outcomes)
    chips = [outcome.stacks[hero] for outcome in result.outcomes]
    in_money = required_equity(fold=fold, win=win, lose=lose)
    in_chips = required_equity(fold=chips[0], win=chips[1], lose=chips[3])
    return dataclasses.replace(
        result,
        fold=fold,
        win=win,
        tie=tie,
        lose=lose,
        required_equity=in_money,
        chip_required_equity=in_chips,
        risk_premium=None if in_money is None or in_chips is None else in_money - in_chips,
    )


def _with_verdict(result: Call, chances: Chances, folded: Floats, called: Floats) -> Call:
    call = float(chances.weights @ called)
    fold = float(chances.weights @ folded) if result.fold is None else result.fold
    return dataclasses.replace(
        result,
        verdict="call" if is_gain(call, fold) else "fold",
        call=call,
        fold=fold,
        hand_equity=chances.pot_share,
        standard_error=chances.standard_error(called - folded),
    )


def _with_calling_range(
    result: Call, every: EveryHand, groups: Ints | None, folded: Floats, called: Floats
) -> Call:
    """`groups` are the hands that play alike on the board, or None before the flop."""
    before = float(folded.max())

    def gaining(gains: Floats) -> Floats:
        return np.array([is_gain(before + gain, before) for gain in gains.tolist()], dtype=float)

    classes = every.average(called - folded, CLASS_OF)
    result = dataclasses.replace(
        result,
        calling_range=range_of(gaining(classes.mean)),
        gain=by_class(classes.mean),
        standard_error=float(np.nanmax(classes.standard_error)),
    )
    if groups is None:
        return result
    by_suits = every.average(called - folded, groups)
    gains = by_suits.mean[groups]
    is_possible, calls = ~np.isnan(gains), gaining(gains)
    # A class whose possible hands all call is written whole: KK, and not three of its six.
    calling, possible = np.bincount(CLASS_OF, calls), np.bincount(CLASS_OF, is_possible)
    calls[((calling == possible) & (calling > 0))[CLASS_OF]] = 1
    return dataclasses.replace(
        result,
        calling_range=Range(write_range(calls)),
        combo_gain={
            card_names(COMBOS[combo].tolist()): float(gains[combo])
            for combo in np.flatnonzero(is_possible)[::-1]
        },
        standard_error=float(np.nanmax(by_suits.standard_error)),
    )
