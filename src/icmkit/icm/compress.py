"""Replace the players of each crowded octave of stack sizes by a few weighted nodes.

Everything that the clock method needs from a player is a smooth function of the stack, so a sum
over an octave's players equals a weighted sum over Chebyshev nodes, to rounding error. An
octave is the stacks between one power of two and the next.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from icmkit.core.arrays import Floats, Ints

# Over one octave of s, this many nodes approximate exp(-s t) to about 5.8 ** -NODES.
NODES = 20
# With this many players in an octave, the series in `race` converges wherever it matters.
CROWD = 48
_BLOCK = 4096

_ANGLES = np.pi * (np.arange(NODES) + 0.5) / NODES
_MANTISSAS = (3 + np.cos(_ANGLES)) / 4
# Values at the nodes -> Chebyshev coefficients.
_FIT = np.cos(np.outer(np.arange(NODES), _ANGLES)) * 2 / NODES
_FIT[0] /= 2

# Mantissas -> the Chebyshev polynomials at each, as [degree, player].
Basis: TypeAlias = Callable[[Floats], Floats]


class Clocks(NamedTuple):
    """A field as the kernels see it: the players kept as they are, then each octave's nodes."""

    rates: Floats
    weights: Floats
    singles: int
    players: int


@dataclass(frozen=True)
class Compressed:
    """A field's clocks, and the way back from them to its players."""

    clocks: Clocks
    mantissas: Floats
    singles: Ints
    crowds: list[Ints]
    chebyshev: Basis

    def expand(self, values: Floats, players: Ints | None = None) -> Floats:
        """Turn a value or a row for each clock into one for each player, or each of `players`."""
        start = len(self.singles)
        if players is None:
            mantissas, crowds = self.mantissas, self.crowds
            result = np.empty((len(mantissas), *values.shape[1:]))
            result[self.singles] = values[:start]
        else:
            mantissas = self.mantissas[players]
            crowds = [np.flatnonzero(np.isin(players, crowd)) for crowd in self.crowds]
            result = np.empty((len(mantissas), *values.shape[1:]))
            kept = np.isin(players, self.singles)
            result[kept] = values[np.searchsorted(self.singles, players[kept])]
        for crowd in crowds:
            coefficients = _FIT @ values[start : start + NODES]
            for block, basis in _bases(mantissas, crowd, self.chebyshev):
                result[block] = np.einsum("dp,d...->p...", basis, coefficients)
            start += NODES
        return result


def compress(shares: Floats, chebyshev: Basis) -> Compressed:
    """Shares are positive and at most 1."""
    mantissas, octaves, counts = _by_octave(shares)
    singles = np.flatnonzero((counts < CROWD)[octaves])
    rates, weights, crowds = [shares[singles]], [np.ones(len(singles))], []
    for octave in np.flatnonzero(counts >= CROWD).tolist():
        crowd = np.flatnonzero(octaves == octave)
        moments = np.array([basis.sum(axis=1) for _, basis in _bases(mantissas, crowd, chebyshev)])
        rates.append(np.ldexp(_MANTISSAS, 1 - octave))
        weights.append(moments.sum(axis=0) @ _FIT)
        crowds.append(crowd)
    clocks = Clocks(np.concatenate(rates), np.concatenate(weights), len(singles), len(shares))
    return Compressed(clocks, mantissas, singles, crowds, chebyshev)


def count_clocks(shares: Floats) -> int:
    """How many clocks `compress` would leave."""
    return sum(NODES if count >= CROWD else count for count in _by_octave(shares)[2].tolist())


def _by_octave(shares: Floats) -> tuple[Floats, np.ndarray[Any, np.dtype[np.uint8]], Ints]:
    """Each player's mantissa and octave, and the number of players in each octave."""
    mantissas, exponents = np.frexp(shares)
    octaves = (1 - exponents).astype(np.uint8)
    return mantissas, octaves, np.bincount(octaves)


def _bases(mantissas: Floats, crowd: Ints, chebyshev: Basis) -> Iterator[tuple[Ints, Floats]]:
    # The blocks are of even size. A last block of one player would be summed in a different order,
    # and could then differ in the last digit from a player with an equal stack.
    blocks = -(-len(crowd) // _BLOCK)
    for index in range(blocks):
        block = crowd[len(crowd) * index // blocks : len(crowd) * (index + 1) // blocks]
        yield block, chebyshev(mantissas[block])
