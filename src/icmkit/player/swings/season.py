"""A run of games as plain arrays, which is all that the convolution and the sampling need."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from icmkit.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Season:
    """`counts[kind]` games of each kind, and each outcome's profit in `profits[kind]`.

    The player's true return is one of several, by `weights`, and stays the same all season.
    `chances[kind]` is [return, outcome].
    """

    profits: list[Floats]
    chances: list[Floats]
    counts: Ints
    weights: Floats

    @property
    def games(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def order(self) -> Ints:
        """The kind of each game. Each kind is spread evenly through the season."""
        times = np.concatenate([(np.arange(count) + 0.5) / count for count in self.counts])
        kinds = np.repeat(np.arange(len(self.counts)), self.counts)
        order: Ints = kinds[np.argsort(times, kind="stable")]
        return order

    def counts_after(self, games: int) -> Ints:
        return np.bincount(self.order[:games], minlength=len(self.counts))

    @cached_property
    def means(self) -> Floats:
        """Of one game, as [kind, return]."""
        return np.array([own @ profits for own, profits in self._kinds])

    @cached_property
    def variances(self) -> Floats:
        """Of one game, as [kind, return]."""
        return np.array(
            [
                (own * (profits - means[:, None]) ** 2).sum(axis=1)
                for (own, profits), means in zip(self._kinds, self.means, strict=True)
            ]
        )

    def mean_after(self, games: int) -> float:
        return float(self.counts_after(games) @ self.means @ self.weights)

    @property
    def standard_deviation(self) -> float:
        """Luck in the games, and the doubt about the return."""
        doubt = (self.counts @ self.means - self.mean_after(self.games)) ** 2
        return float(np.sqrt((self.counts @ self.variances + doubt) @ self.weights))

    @property
    def _kinds(self) -> list[tuple[Floats, Floats]]:
        return list(zip(self.chances, self.profits, strict=True))
