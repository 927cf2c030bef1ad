"""The distribution of the profit after many games, without sampling.

Each game's profits are put on a lattice. The sum's Fourier transform is then the product of the
games' own, so a power does the work of any number of games.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.money import round_step
from icmkit.player.swings.season import Season

_POINTS, _ROUGH_POINTS = 2**18, 2**14
_LOG_TAIL = math.log(1e9)  # The lattice leaves out one chance in a billion on each side.
_LOG_NEGLIGIBLE = -40


@dataclass(frozen=True, eq=False)
class Distribution:
    """`at_most[i]` is the chance that the profit is `first` + i x `step`, or less."""

    first: float
    step: float
    at_most: Floats

    def quantile(self, chance: float) -> float:
        """The least profit that is not exceeded with this chance."""
        return round(self.first + self.step * int(np.searchsorted(self.at_most, chance - 1e-10)), 6)

    @property
    def chance_of_loss(self) -> float:
        """To break even is no loss."""
        below = min(math.ceil(-self.first / self.step - 1e-4), len(self.at_most))
        return round(float(self.at_most[below - 1]), 12) if below > 0 else 0.0


def lattice_for(season: Season, coin: float, highest: float) -> "Lattice":
    """The finest lattice that is right for every loss, and up to the `highest` quantile.

    `coin` is the smallest amount by which two prizes can differ.
    """
    # A first prize that is far above that quantile would stretch the lattice, and so coarsen it.
    # A rough lattice finds the quantile, and prizes are capped well above it. That changes no
    # chance below it.
    rough = Lattice(season, coin, _ROUGH_POINTS).after(season.games)
    lowest = np.array([profits.min() for profits in season.profits])
    room = max(rough.quantile((1 + highest) / 2), 0) - season.counts @ lowest
    capped = [
        np.minimum(profits, low + coin * math.ceil((1.5 * room + 4 * rough.step) / coin))
        for profits, low in zip(season.profits, lowest, strict=True)
    ]
    # A doubt about the return smooths the distribution, so a rougher lattice will do.
    points = _ROUGH_POINTS if season.weights[1:].size else _POINTS
    return Lattice(replace(season, profits=capped), coin, points)


class Lattice:
    """Gives the distribution of the profit after any number of the season's games."""

    def __init__(self, season: Season, coin: float, most_points: int) -> None:
        self._season = season
        # Each kind's likeliest outcome is put exactly on the lattice.
        self._anchors = np.array(
            [
                profits[(season.weights @ chances).argmax()]
                for profits, chances in zip(season.profits, season.chances, strict=True)
            ]
        )
        offsets = [own - anchor for own, anchor in zip(season.profits, self._anchors, strict=True)]
        low, high = self._range(season.games)
        self._step = coin * _coins_a_step(
            np.concatenate(offsets) / coin, (high - low) / coin / most_points
        )
        # The margin holds what is moved outwards by sharing an outcome between two points.
        self._margin = 2 + math.ceil(min(season.games, math.sqrt(season.games * _LOG_TAIL)))
        self._points = 2 ** math.ceil(math.log2((high - low) / self._step + 2 * self._margin + 2))
        self._logs = np.array(list(map(self._log_spectra, offsets, season.chances)))

    def _range(self, games: int) -> tuple[float, float]:
        """Bernstein's bounds on the profit, within the least and the most that is possible."""
        season, counts = self._season, self._season.counts_after(games)
        means, variances = counts @ season.means, counts @ season.variances
        ends = []
        for sign in (-1, 1):
            extremes = np.array([(sign * profits).max() for profits in season.profits])
            jump = (extremes[:, None] - sign * season.means).max()
            reach = np.sqrt(2 * _LOG_TAIL * variances) + 2 / 3 * _LOG_TAIL * jump
            ends.append(sign * min((sign * means + reach).max(), counts @ extremes))
        return ends[0], max(ends)

    def _log_spectra(self, offsets: Floats, chances: Floats) -> Floats:
        """[return, frequency]. An outcome between two points is shared so as to keep its mean."""
        below, above = np.divmod((offsets / self._step).round(7), 1)
        cells = (np.concatenate([below, below + 1]) % self._points).astype(np.intp)
        shares = np.concatenate([1 - above, above])
        on_lattice = [np.bincount(cells, np.tile(own, 2) * shares, self._points) for own in chances]
        spectra = np.fft.rfft(on_lattice)
        logs: Floats = np.log(np.maximum(np.abs(spectra), 1e-300)) + 1j * np.angle(spectra)
        return logs

    def after(self, games: int) -> Distribution:
        counts = self._season.counts_after(games)
        logs = (counts[:, None, None] * self._logs).sum(axis=0)
        # After many games, all but the lowest frequencies have died away.
        live = np.flatnonzero(logs.real.max(axis=0) > _LOG_NEGLIGIBLE)
        spectrum = np.zeros(logs.shape[1], dtype=np.complex128)
        spectrum[live] = (self._season.weights[:, None] * np.exp(logs[:, live])).sum(axis=0)
        anchor = float(counts @ self._anchors)
        start = math.floor((self._range(games)[0] - anchor) / self._step) - self._margin
        chances = np.roll(np.fft.irfft(spectrum), -start % self._points)
        at_most = np.maximum.accumulate(np.cumsum(chances)).clip(0, 1)
        return Distribution(anchor + start * self._step, self._step, at_most)


def _coins_a_step(offsets: Floats, least: float) -> int:
    """A step that every outcome is a multiple of, if one is large enough, or else a round one."""
    whole = offsets.round()
    are_whole = np.abs(offsets - whole).max() < 1e-4 and np.abs(whole).max() < 2**53
    if are_whole and (common := int(np.gcd.reduce(whole.astype(np.int64)))) >= max(least, 1):
        return common
    return int(round_step(max(least, 1)))
