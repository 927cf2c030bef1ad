"""Prize ladders of the usual shape, made to pass through whatever prizes are known."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.player.tournaments.formats import SIT_AND_GO_PRIZES


class Shape(NamedTuple):
    """`paid` multiplies the usual number of places paid, and `steepness` the curve's exponent."""

    paid: float
    steepness: float


USUAL, STEEPER, FLATTER = Shape(1, 1), Shape(0.72, 1.2), Shape(1.33, 0.8)

# Online fields pay about 15%. The prize for place k falls as (k + 3) to the power -1.8, on top of a
# least prize of 1.7 entries. That gives first place 18% of the pool of 300 entrants and 13% of
# 10,000, and steps of about 1.4 at the final table, as the sites' own ladders have.
SHARE_PAID, _OFFSET, _EXPONENT, _LEAST_PRIZE = 0.15, 3, 1.8, 1.7
_SATELLITE_SEATS = 0.1  # as a share of the entrants
# The pool may move the unknown top prizes by this factor at most. Beyond it, the pool is wrong.
_MOST_STRETCH = 2.5


def usual_places(entrants: int, shape: Shape, *, is_satellite: bool = False) -> int:
    if is_satellite:  # What a seat costs is unknown, so their number could be far from usual.
        return max(1, round(entrants * _SATELLITE_SEATS * shape.paid**2))
    if entrants <= 10:  # One table pays the same places on every site.
        return len(SIT_AND_GO_PRIZES[entrants])
    usual = max(entrants * SHARE_PAID, min(entrants / 4.5, 5), 3)
    return round(usual * shape.paid)


def usual_shares(entrants: int, paid: int, shape: Shape) -> Floats:
    """Each paid place's share of the pool."""
    least = min(_LEAST_PRIZE / entrants, 0.6 / paid)
    if len(listed := SIT_AND_GO_PRIZES.get(entrants, ())) == paid:
        shares = np.array(listed, dtype=float) ** shape.steepness
    elif paid == 1:
        shares = np.ones(1)
    else:
        curve = (np.arange(1, paid + 1) + _OFFSET) ** -(_EXPONENT * shape.steepness)
        above_least = curve - curve[-1]
        shares = least + above_least / above_least.sum() * (1 - least * paid)
    whole: Floats = shares / shares.sum()
    return whole


def entrants_paying(place: int, entries: float, most: int) -> int:
    """About the smallest field whose usual ladder pays that place so many entries."""
    entrants = max(place, 2)
    while entrants < most:
        paid = usual_places(entrants, USUAL)
        if place <= paid and usual_shares(entrants, paid, USUAL)[place - 1] * entrants >= entries:
            break
        entrants += 1 + entrants // 20
    return entrants


def through(shares: Floats, known: Mapping[int, float], pool: float | None) -> Floats:
    """A ladder like `shares` that pays the `known` prizes, which must not rise, at their places.

    Between two known places, prizes follow a straight line on a log-log plot, which keeps a tier
    flat. Below the last one they follow `shares`, and so they do above the first. There they are
    also stretched, so that the whole ladder comes to the pool, if that is known.
    """
    if not known:
        assert pool is not None
        return shares * pool
    places = sorted(known)
    first, last = places[0], places[-1]
    logs = np.log([known[place] for place in places])
    prizes: Floats = np.exp(np.interp(np.log(np.arange(1, len(shares) + 1)), np.log(places), logs))
    prizes[last:] = known[last] * shares[last:] / shares[last - 1]
    extra = known[first] * (shares[: first - 1] / shares[first - 1] - 1)
    if pool is not None and extra.sum() > 0:
        stretch = (pool - prizes.sum()) / extra.sum()
        extra *= np.clip(stretch, 1 / _MOST_STRETCH, _MOST_STRETCH)
    prizes[: first - 1] += extra
    return prizes
