"""The games and the return that a player's own results show, and the doubt about that return."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError
from icmkit.core.money import show_percent
from icmkit.core.option_names import if_offered, option
from icmkit.core.words import counted, listed
from icmkit.player.results.finishes import FinishReport
from icmkit.player.results.luck import return_error
from icmkit.player.results.record import Finish
from icmkit.player.swings.outcomes import Outcomes, by_place
from icmkit.player.tournaments.usual_ladders import USUAL, usual_places, usual_shares

_USUAL_FEE = 0.09  # of the buy-in. Results do not show it, and the return is matched in any case.
_SMALL_FIELD = 100  # Up to here, a player's own finishes fill in much of the ladder.
_PLACE_RATIO = 1.2  # Places within this ratio pay nearly alike, and count as one outcome.
_RETURNS = 64
# With a smaller parameter, a beta distribution piles up against one end of its range.
_LEAST_SHAPE = 0.5


@dataclass(frozen=True, eq=False)
class Doubt:
    """The returns that a player may really have, each with its chance."""

    returns: Floats
    chances: Floats
    standard_error: float

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95%."""
        below = np.cumsum(self.chances) - self.chances / 2
        low, high = np.interp([0.025, 0.975], below, self.returns).tolist()
        return low, high


def finishes_in(report: FinishReport) -> Sequence[Finish]:
    """The results, once nothing about their money is in doubt."""
    if report.questions:
        raise InputError(
            f"the results leave {counted(len(report.questions), 'question')} open. "
            f"{report.questions[0].notice.template}",
            field="settle",
            code="ambiguous",
        )
    if report.money[1:]:
        currencies = listed([money.currency or "no currency" for money in report.money])
        raise InputError(
            f"the results are in {currencies}, which cannot be added. Give those in one.",
            field="from_results",
        )
    if report.roi is None:
        raise InputError(
            "these results cost nothing, so they have no return.", field="from_results"
        )
    return report.inputs


def outcomes_like(finishes: Sequence[Finish], shares: Floats | None) -> Outcomes:
    """One more game like any of these. `shares` are of the pool, in place of the usual ladder."""
    kinds: defaultdict[tuple[int, float], list[Finish]] = defaultdict(list)
    for finish in finishes:
        entrants = finish.entrants
        size = entrants if entrants <= _SMALL_FIELD else int(float(f"{entrants:.2g}"))
        kinds[size, float(min(finish.price or finish.buy_in, finish.buy_in))].append(finish)
    games = [_tournament(size, price, own, shares) for (size, price), own in kinds.items()]
    return Outcomes.drawn_from(games, list(map(len, kinds.values())))


def _tournament(entrants: int, price: float, own: list[Finish], shares: Floats | None) -> Outcomes:
    """A place pays what it has paid this player in a small field, and otherwise what is usual."""
    if shares is None:
        stated = max(finish.paid or 0 for finish in own)
        paid = stated if 0 < stated < entrants else usual_places(entrants, USUAL)
        shares = usual_shares(entrants, paid, USUAL)
    elif len(shares) > entrants:
        raise InputError(
            f"the prizes pay {len(shares):,} places, and some results have only {entrants:,} "
            "entrants. Leave out the prizes, or those results.",
            field="prizes",
        )
    # Most knockouts are progressive, with half of each entry in the bounties.
    has_bounties = any(finish.bounties or finish.prize_has_bounties for finish in own)
    each = price * (1 - _USUAL_FEE) / (2 if has_bounties else 1)
    usual = by_place(shares * each * entrants, entrants, each if has_bounties else 0, 0.5)
    paid = len(shares) if price else 0
    cost = sum(float(finish.buy_in) for finish in own) / len(own)
    if entrants > _SMALL_FIELD:
        steps = _PLACE_RATIO ** np.arange(math.ceil(math.log(entrants, _PLACE_RATIO)))
        starts = np.unique([0, paid, *steps.astype(int)])
        starts = starts[starts < entrants]
        places = np.diff(starts, append=entrants)
        return Outcomes.of(np.add.reduceat(usual, starts) / places, starts < paid, places, cost)
    seen: defaultdict[int | None, list[Finish]] = defaultdict(list)
    for finish in own:
        seen[finish.place].append(finish)
    rows: defaultdict[tuple[float, bool], float] = defaultdict(float)
    for place in range(1, entrants + 1):
        for finish in seen[place]:
            is_paid = place <= paid if finish.cashed is None else finish.cashed
            rows[float(finish.won), is_paid] += 1 / len(seen[place])
        if not seen[place]:
            rows[usual[place - 1], place <= paid] += 1
    won, are_paid = np.array(list(rows)).T
    return Outcomes.of(won, are_paid, np.array(list(rows.values())), cost)


def doubt_about(roi: float, finishes: Sequence[Finish], outcomes: Outcomes) -> Doubt:
    """A beta distribution over the returns that the prizes can give, with `roi` as its mean.

    Results with no big prize in them look steadier than the games are. So the standard error is
    at least that of a player who breaks even.
    """
    least, most = outcomes.returns
    chances = outcomes.chances(max(roi, 0))
    left_over = outcomes.won - outcomes.costs * (chances @ outcomes.won) / outcomes.cost
    expected = math.sqrt(chances @ left_over**2 / len(finishes)) / outcomes.cost
    costs, won = zip(*((float(one.buy_in), float(one.won)) for one in finishes), strict=True)
    error = max(return_error(costs, won), expected)
    mean = (roi - least) / (most - least) if least < roi < most else 0.0
    weight = mean * (1 - mean) * ((most - least) / error) ** 2 - 1 if error else 0.0
    if min(mean, 1 - mean) * weight < _LEAST_SHAPE:
        raise InputError(
            f"a return of {show_percent(roi, 0, signed=True)} from "
            f"{counted(len(finishes), 'result')} in fields like these is too unsure to forecast "
            f"from. Give the return that you expect{if_offered(' as ' + option('roi'))}.",
            field="roi",
            code="missing",
        )
    # In the angle whose sine squared is the position in the range, the density has no poles.
    spread = error / (most - least)
    ends = np.arcsin(np.sqrt(np.clip([mean - 6 * spread, mean + 12 * spread], 0, 1)))
    angles = np.linspace(ends[0], ends[1], 2 * _RETURNS + 1)[1::2]
    logs = (2 * mean * weight - 1) * np.log(np.sin(angles))
    logs += (2 * (1 - mean) * weight - 1) * np.log(np.cos(angles))
    density = np.exp(logs - logs.max())
    density /= density.sum()
    positions = np.sin(angles) ** 2
    positions = np.minimum(positions * mean / (density @ positions), 1)
    return Doubt(least + positions * (most - least), density, error)
