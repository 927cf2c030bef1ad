"""Whether the clock method runs compiled (`race`) or in NumPy (`race_arrays`).

The two can differ in the last digits. So the choice never depends on timing or on a count of calls,
and a program that asks the same thing twice gets the same answer twice.
"""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Protocol

from icmkit.core.arrays import Floats

if TYPE_CHECKING:
    from icmkit.icm.compress import Clocks
    from icmkit.icm.panels import Panel
    from icmkit.icm.spectra import Spectrum

_LOAD_SECONDS = 0.5  # for Numba and the kernels, once they are in its cache

_is_one_off = False


class Kernels(Protocol):
    """What both `race` and `race_arrays` hold."""

    def chebyshev(self, mantissas: Floats) -> Floats: ...

    def plan(
        self, clocks: "Clocks", places: int, guests: int, chips: float, slowest: float
    ) -> Floats: ...

    def spectrum(self, clocks: "Clocks", panel: "Panel", count: int) -> "Spectrum": ...

    def equities(self, clocks: "Clocks", ladder: Floats, panels: Floats) -> Floats: ...

    def timeline(self, clocks: "Clocks", ladder: Floats, seats: int, panels: Floats) -> Floats: ...

    def outcomes(self, shares: Floats, timeline: Floats) -> Floats: ...

    def as_one_table(self, shares: Floats, ladder: Floats) -> Floats: ...

    def suits_one_table(self, shares: Floats, paid: int) -> bool: ...


@cache
def has_numba() -> bool:
    """Whether Numba can be used. Finding out imports it, which is slow."""
    from icmkit.icm.compiled import HAS_NUMBA

    return HAS_NUMBA


@contextmanager
def one_off() -> Iterator[None]:
    """For a process that ends after one job, so that loading Numba must pay for itself at once."""
    global _is_one_off
    before, _is_one_off = _is_one_off, True
    try:
        yield
    finally:
        _is_one_off = before


def field_seconds(players: int, *, outcomes: int = 0) -> float:
    """Roughly the seconds that NumPy takes for a field. They grow as the root of its size."""
    return 4e-4 * math.sqrt(players) + 5e-5 * outcomes


def is_compiled(seconds: float) -> bool:
    """Whether to use Numba for a job that NumPy would do in about this many seconds."""
    is_sooner_plain = _is_one_off and seconds < _LOAD_SECONDS and "numba" not in sys.modules
    return not is_sooner_plain and has_numba()


def kernels(seconds: float) -> Kernels:
    if not is_compiled(seconds):
        from icmkit.icm import race_arrays

        return race_arrays
    from icmkit.icm import race

    return race
