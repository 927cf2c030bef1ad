"""What one more game can pay, if it is like those in a player's results."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError
from icmkit.core.money import unit_of
from icmkit.core.notices import Notice
from icmkit.player.results.record import Finish
from icmkit.player.swings.outcomes import Outcomes, by_place
from icmkit.player.tournaments.usual_ladders import USUAL, usual_places, usual_shares

_USUAL_FEE = 0.09  # of the buy-in. Results do not show it, and the return is matched in any case.
_SMALL_FIELD = 100  # Up to here, a player's own finishes fill in much of the ladder.
_PLACE_RATIO = 1.2  # Places within this ratio pay nearly alike, and count as one outcome.
# On an ordinary ladder, the largest prize hardly ever comes so many times, and in such a share of
# the cashes. It need not be all of them, since a satellite may also pay what is left over.
_EQUAL_CASHES, _EQUAL_IN_SMALL, _EQUAL_IN_LARGE = 8, 0.9, 0.75
_ALIKE_IN_SIZE = 3  # Fields within this factor, at one price, may be the same tournament.
_MOST_PAID_BACK = 1.05  # of the buy-ins. A sample of a Spin's prizes may be a little lucky.


class _Kind(NamedTuple):
    entrants: int
    price: float


def outcomes_like(
    finishes: Sequence[Finish], shares: Floats | None, notices: list[Notice]
) -> Outcomes:
    """Any of these games, as often as it was played. `shares` of the pool give the prizes."""
    kinds: defaultdict[_Kind, list[Finish]] = defaultdict(list)
    by_price: defaultdict[float, list[Finish]] = defaultdict(list)
    for finish in finishes:
        entrants, price = finish.entrants, float(min(finish.price or finish.buy_in, finish.buy_in))
        about = max(int(float(f"{entrants:.2g}")), _SMALL_FIELD + 1)
        size = entrants if entrants <= _SMALL_FIELD else about
        kinds[_Kind(size, price)].append(finish)
        by_price[price].append(finish)
    games = []
    for kind, own in kinds.items():
        cost = sum(float(finish.buy_in) for finish in own) / len(own)
        stated = max(finish.paid or 0 for finish in own)
        paid = stated if 0 < stated < kind.entrants else None
        alike = (
            finish
            for finish in by_price[kind.price]
            if 1 / _ALIKE_IN_SIZE <= finish.entrants / kind.entrants <= _ALIKE_IN_SIZE
        )
        if shares is None and (prize := _one_prize(kind, own) or _one_prize(kind, alike)):
            games.append(_equal_prizes(kind, prize, paid, cost))
            continue
        won, paid = _by_ladder(kind, own, shares, paid)
        if shares is None and kind.entrants <= _SMALL_FIELD:
            games.append(_as_seen(kind, own, won, paid, cost, notices))
        else:
            games.append(_in_bands(won, paid, cost))
    return Outcomes.drawn_from(games, list(map(len, kinds.values())))


def _one_prize(kind: _Kind, finishes: Iterable[Finish]) -> float | None:
    """The prize of a satellite or a double-or-nothing, which every cash pays."""
    cashes = Counter(finish.won for finish in finishes if finish.won)
    most = cashes[max(cashes)] if cashes else 0
    share = _EQUAL_IN_SMALL if kind.entrants <= _SMALL_FIELD else _EQUAL_IN_LARGE
    return float(max(cashes)) if most >= max(_EQUAL_CASHES, share * cashes.total()) else None


def _equal_prizes(kind: _Kind, prize: float, paid: int | None, cost: float) -> Outcomes:
    pool = kind.entrants * kind.price * (1 - _USUAL_FEE)
    seats = paid or min(max(round(pool / prize), 1), kind.entrants - 1)
    places = np.array([seats, kind.entrants - seats], dtype=float)
    return Outcomes.of(np.array([prize, 0]), np.array([True, False]), places, cost)


def _by_ladder(
    kind: _Kind, own: list[Finish], shares: Floats | None, paid: int | None
) -> tuple[Floats, int]:
    """What each place wins on the given ladder or the usual one, and how many places are paid."""
    entrants, price = kind
    if shares is None:
        shares = usual_shares(entrants, paid or usual_places(entrants, USUAL), USUAL)
    elif len(shares) > entrants:
        raise InputError(
            f"the prizes pay {len(shares):,} places, and some results have only {entrants:,} "
            "entrants. Leave out the prizes, or those results.",
            field="prizes",
        )
    # Most knockouts are progressive, with half of each entry in the bounties.
    has_bounties = any(finish.bounties or finish.prize_has_bounties for finish in own)
    each = price * (1 - _USUAL_FEE) / (2 if has_bounties else 1)
    won = by_place(shares * each * entrants, entrants, each if has_bounties else 0, 0.5)
    return won, len(shares) if price else 0


def _in_bands(won: Floats, paid: int, cost: float) -> Outcomes:
    steps = _PLACE_RATIO ** np.arange(math.ceil(math.log(len(won), _PLACE_RATIO)))
    starts = np.unique([0, paid, *steps.astype(int)])
    starts = starts[starts < len(won)]
    places = np.diff(starts, append=len(won))
    return Outcomes.of(np.add.reduceat(won, starts) / places, starts < paid, places, cost)


def _as_seen(
    kind: _Kind, own: list[Finish], usual: Floats, paid: int, cost: float, notices: list[Notice]
) -> Outcomes:
    """A place pays what it has paid this player, and otherwise what is usual."""
    seen: list[list[tuple[float, bool]]] = [[] for _ in usual]
    for finish in own:
        if finish.place:
            is_paid = finish.place <= paid if finish.cashed is None else finish.cashed
            seen[finish.place - 1].append((float(finish.won), is_paid))
    ladder = [sorted(wins) or [(usual[at], at < paid)] for at, wins in enumerate(seen)]
    if left_out := _drop_jackpots(ladder, kind.entrants * kind.price):
        said = (
            f"A prize of {unit_of(own[0].currency).show(left_out)} or more comes far less often "
            "than it came to you, so it is left out of what a game can pay."
        )
        notices.append(Notice("jackpot_left_out", said, "from_results"))
    rows: defaultdict[tuple[float, bool], float] = defaultdict(float)
    for wins in ladder:
        for win in wins:
            rows[win] += 1 / len(wins)
    won, are_paid = np.array(list(rows)).T
    return Outcomes.of(won, are_paid, np.array(list(rows.values())), cost)


def _drop_jackpots(ladder: list[list[tuple[float, bool]]], paid_in: float) -> float | None:
    """Drop the largest prizes until the places pay back about what is `paid_in`.

    `ladder` has what each place has won, from the least up. Returns the smallest that was dropped.
    """
    dropped = None
    totals = [sum(won for won, _ in wins) for wins in ladder]

    def paid_back() -> float:
        return sum(total / len(wins) for total, wins in zip(totals, ladder, strict=True))

    while paid_in and paid_back() > _MOST_PAID_BACK * paid_in:
        at = max(range(len(ladder)), key=lambda at: ladder[at][-1])
        wins = ladder[at]
        # A place that always pays so much has an overlay, and no jackpot.
        if wins[-1][0] <= max(paid_in, 3 * wins[len(wins) // 2][0]):
            break
        dropped = wins.pop()[0]
        totals[at] -= dropped
    return dropped
