"""The worst moments of a season. They depend on the order of the results, so they are sampled."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Progress
from icmkit.player.swings.season import Season

# So many games are played in all, in as many seasons as that makes, within these limits.
_GAMES_IN_ALL, _FEWEST_SEASONS, _MOST_SEASONS = 40_000_000, 2000, 20_000
# Each dealer draws about this many results at a time, which is few enough to stay in the cache.
_BLOCK = 2**15
_CELLS = 2**16


class Dips(NamedTuple):
    """For each sampled season: the largest fall from a peak, and from the start."""

    downswings: Floats
    deepest: Floats


class _Dealer:
    """Draws outcomes by looking 16 random bits up in a table, which is faster than a search.

    A cell of the table that holds several outcomes is NaN, and is settled by a second draw.
    """

    def __init__(self, profits: Floats, chances: Floats) -> None:
        self._profits, self._edges = profits, np.cumsum(chances)[:-1] * _CELLS
        found = np.searchsorted(self._edges, np.arange(_CELLS + 1), "right")
        self._table = np.where(found[:-1] == found[1:], profits[found[:-1]], np.nan)

    def draw(self, rng: np.random.Generator, games: int, seasons: int) -> Floats:
        cells = rng.integers(_CELLS, size=games * seasons, dtype=np.uint16).astype(np.intp)
        drawn: Floats = self._table[cells]
        unsettled = np.flatnonzero(np.isnan(drawn))
        points = cells[unsettled] + rng.random(len(unsettled))
        drawn[unsettled] = self._profits[np.searchsorted(self._edges, points, "right")]
        return drawn.reshape(games, seasons)


def sample_dips(season: Season, seed: int, progress: Progress | None) -> Dips:
    seasons = min(max(_GAMES_IN_ALL // season.games, _FEWEST_SEASONS), _MOST_SEASONS)
    # Each possible return gets its share of the seasons, side by side.
    edges = np.append(0, np.cumsum(season.weights) * seasons).round().astype(int).tolist()
    dealers = [
        (kind, slice(start, end), _Dealer(profits, chances[at]))
        for kind, (profits, chances) in enumerate(zip(season.profits, season.chances, strict=True))
        for at, (start, end) in enumerate(pairwise(edges))
        if end > start
    ]
    rng, rows = np.random.default_rng(seed), _BLOCK * min(len(dealers), 16) // seasons
    profit, peak, fall, downswing, lowest = np.zeros((5, seasons))
    for first in range(0, season.games, rows):
        kinds = season.order[first : first + rows]
        results = np.empty((len(kinds), seasons))
        for kind, columns, dealer in dealers:
            games = np.flatnonzero(kinds == kind)
            results[games, columns] = dealer.draw(rng, len(games), columns.stop - columns.start)
        for result in results:
            profit += result
            np.maximum(peak, profit, out=peak)
            np.minimum(lowest, profit, out=lowest)
            np.maximum(downswing, np.subtract(peak, profit, out=fall), out=downswing)
        if progress:
            progress(first + len(kinds), season.games)
    # Rounding keeps the noise of a long sum from deciding whether a bankroll just suffices.
    return Dips(downswing.round(6), np.abs(lowest).round(6))
