"""A whole field, without sampling: compress it, plan the panels, integrate, expand.

A small field's equities come sooner if all its players are taken as one table.
"""

import numpy as np

from icmkit.core.arrays import Floats, Ints, Progress
from icmkit.core.checks import highest, lowest
from icmkit.icm import panels, spectra
from icmkit.icm.compress import compress
from icmkit.icm.engine import Kernels


def equity(shares: Floats, ladder: Floats, kernels: Kernels) -> Floats:
    """Equities. Shares are above 0 and at most 1."""
    # The prize that everyone is sure of needs no integral. Taking it out also makes a flat ladder
    # exact.
    sure, top = lowest(ladder), highest(ladder)
    if sure == top:
        return np.full(len(shares), sure)
    excess = ladder - sure if sure else ladder
    paid = excess[: len(excess) - int((excess[::-1] > 0).argmax())]
    if kernels.suits_one_table(shares, len(paid)):
        equities = kernels.as_one_table(np.ascontiguousarray(shares), paid)
    else:
        field = compress(shares, kernels.chebyshev)
        rows = kernels.plan(field.clocks, len(paid), 0, shares.sum(), shares.min())
        equities = field.expand(kernels.equities(field.clocks, paid, rows))
        np.maximum(equities, 0, out=equities)
    np.minimum(equities, top - sure, out=equities)
    return equities + sure if sure else equities


def finishes(
    shares: Floats, players: Ints, places: int, progress: Progress | None, kernels: Kernels
) -> Floats:
    """The chances of the first `places` places, as [chosen player, place]."""
    # Equal stacks are worked out once: a matrix product can give equal rows different last digits.
    _, firsts, which = np.unique(shares[players], return_index=True, return_inverse=True)
    if len(firsts) < len(players):
        return finishes(shares, players[firsts], places, progress, kernels)[which]
    field = compress(shares, kernels.chebyshev)
    clocks = field.clocks
    direct = len(players) <= len(clocks.rates)
    rates = shares[players] if direct else clocks.rates
    chances = np.zeros((len(rates), places))
    rows = kernels.plan(clocks, places, 0, shares.sum(), shares.min())
    for index in range(len(rows)):
        panel = panels.panel_at(rows, index)
        spectrum = kernels.spectrum(clocks, panel, spectra.frequencies(panel))
        _add_panel(chances, rates, panel, spectrum)
        if progress:
            progress(index + 1, len(rows))
    if not direct:
        chances = field.expand(chances, players)
    return np.clip(chances, 0, 1, out=chances)


def _add_panel(
    chances: Floats, rates: Floats, panel: panels.Panel, spectrum: spectra.Spectrum
) -> None:
    window = chances[:, panel.low : panel.low + panel.width]
    count = len(spectrum.sine)
    turn = -spectrum.versine + 1j * spectrum.sine
    others = np.zeros((len(rates), count), dtype=np.complex128)
    phis = spectrum.real + 1j * spectrum.imaginary
    for phi, time, weight in zip(phis, *panels.times_of(panel), strict=True):
        exposure = rates[:, None] * time
        density = weight * rates[:, None] * np.exp(-exposure)
        others += density * phi / (1 - np.expm1(-exposure) * turn)
    others[:, 1:] *= 2  # for the mirror-image frequencies
    angles = 2 * np.pi * np.arange(panel.width) / panel.width
    turns = np.outer(np.arange(count), np.arange(window.shape[1])) % panel.width
    window += (
        others.real @ np.cos(angles)[turns] + others.imag @ np.sin(angles)[turns]
    ) / panel.width
