"""One side's figures for a season: the player's, the backer's, or both together."""

import math
from dataclasses import dataclass, field

import numpy as np

from icmkit.core.arrays import Floats, Progress
from icmkit.player.swings.convolution import lattice_for
from icmkit.player.swings.sampling import sample_dips
from icmkit.player.swings.season import Season

PERCENTS = (2.5, 5, 25, 50, 75, 95, 97.5)
_STAGES = (0.01, 0.04, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
_MOST_DOWNSWINGS = 6


@dataclass(frozen=True)
class Downswing:
    """The `chance` of at least one fall of so many `buy_ins` or more, from any peak."""

    buy_ins: int
    amount: float
    chance: float
    standard_error: float


@dataclass(frozen=True)
class ProfitBand:
    """The profit part of the way through: its `mean` and its `percentiles`, after so many games."""

    games: int
    mean: float
    percentiles: dict[float, float]


@dataclass(frozen=True)
class Swings:
    """The profit after all the games, and the dips on the way. `outlay` is all that is paid.

    Ruin is to fall below the price of one game at any point. `risk_of_ruin` is for the bankroll
    that was given, or else None, and `bankroll_needed` keeps it within the risk that was asked
    for. Those and the downswings come from `samples` seasons, and have standard errors.
    """

    mean: float
    standard_deviation: float
    chance_of_loss: float
    risk_of_ruin: float | None
    bankroll_needed: float
    outlay: float = field(repr=False)
    percentiles: dict[float, float] = field(repr=False)
    bands: tuple[ProfitBand, ...] = field(repr=False)
    downswings: tuple[Downswing, ...] = field(repr=False)
    median_downswing: float = field(repr=False)
    risk_of_ruin_error: float | None = field(repr=False)
    bankroll_needed_error: float = field(repr=False)
    samples: int = field(repr=False)


@dataclass(frozen=True)
class Asked:
    """What all sides share. `buy_in` is the average cost of a game, and the unit of downswings."""

    buy_in: float
    bankroll: float | None
    risk: float
    seed: int
    progress: Progress | None


def swings_of(season: Season, price: float, coin: float, asked: Asked) -> Swings:
    """`price` is what this side pays for one game, on average."""
    lattice = lattice_for(season, coin, PERCENTS[-1] / 100)
    bands = []
    for games in sorted({math.ceil(round(stage * season.games, 6)) for stage in _STAGES}):
        profit = lattice.after(games)
        percentiles = {percent: profit.quantile(percent / 100) for percent in PERCENTS}
        bands.append(ProfitBand(games, season.mean_after(games), percentiles))
    dips = sample_dips(season, asked.seed, asked.progress)
    needs, samples = (dips.deepest + max(price, 0)).round(6), len(dips.deepest)
    ruin = None if asked.bankroll is None else float(np.mean(needs > asked.bankroll))
    # The bankroll's standard error is how far it moves if the risk moves by its own standard error.
    safe = 1 - asked.risk + np.array([-1, 0, 1]) * _error(asked.risk, samples)
    low, needed, high = np.quantile(needs, safe.clip(0, 1), method="inverted_cdf").tolist()
    return Swings(
        mean=bands[-1].mean,
        standard_deviation=season.standard_deviation,
        chance_of_loss=profit.chance_of_loss,
        risk_of_ruin=ruin,
        bankroll_needed=needed,
        outlay=price * season.games,
        percentiles=bands[-1].percentiles,
        bands=tuple(bands),
        downswings=_downswings(dips.downswings, asked.buy_in),
        median_downswing=float(np.quantile(dips.downswings, 0.5, method="inverted_cdf")),
        risk_of_ruin_error=None if ruin is None else _error(ruin, samples),
        bankroll_needed_error=(high - low) / 2,
        samples=samples,
    )


def _error(chance: float, samples: int) -> float:
    return math.sqrt(chance * (1 - chance) / samples)


def _downswings(falls: Floats, buy_in: float) -> tuple[Downswing, ...]:
    """Round numbers of buy-ins, from one that is all but sure to come to one that is rare."""
    sizes = sorted(
        {int(size * 10**power) for size in (1, 1.5, 2, 3, 4, 5, 7.5) for power in range(8)}
    )
    chances = [float(np.mean(falls >= size * buy_in - 1e-6)) for size in sizes]
    first = max(sum(chance > 0.9 for chance in chances) - 1, 0)
    last = max(sum(chance >= 0.005 for chance in chances) - 1, first)
    shown = np.unique(np.linspace(first, last, _MOST_DOWNSWINGS).round().astype(int)).tolist()
    return tuple(
        Downswing(sizes[at], sizes[at] * buy_in, chances[at], _error(chances[at], len(falls)))
        for at in shown
    )
