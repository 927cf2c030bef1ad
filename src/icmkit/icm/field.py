"""A whole field, without sampling: compress it, plan the panels, integrate, expand."""

import numpy as np

from icmkit.arrays import Floats, Ints, Progress
from icmkit.icm import panels, race
from icmkit.icm.compress import Clocks, compress


def equity(shares: Floats, ladder: Floats) -> Floats:
    """Equities. Shares are above 0 and at most 1."""
    # What everyone is sure of needs no integral, which also makes a flat ladder exact.
    sure = ladder.min()
    excess = ladder - sure
    if not excess.any():
        return np.full(len(shares), sure)
    paid = len(excess) - int((excess[::-1] > 0).argmax())
    field = compress(shares)
    values = race.equities(field.clocks, excess[:paid], _plan(field.clocks, shares, paid))
    equities: Floats = np.clip(field.expand(values), 0, excess.max()) + sure
    return equities


def finishes(shares: Floats, players: Ints, places: int, progress: Progress | None) -> Floats:
    """The chances of the first `places` places, as [chosen player, place]."""
    field = compress(shares)
    clocks = field.clocks
    direct = len(players) <= len(clocks.rates)
    rates = shares[players] if direct else clocks.rates
    chances = np.zeros((len(rates), places))
    rows = _plan(clocks, shares, places)
    for index in range(len(rows)):
        _add_panel(chances, rates, clocks, panels.panel_at(rows, index))
        if progress:
            progress(index + 1, len(rows))
    if not direct:
        chances = field.expand(chances, players)
    return np.clip(chances, 0, 1, out=chances)


def _plan(clocks: Clocks, shares: Floats, places: int) -> Floats:
    return panels.plan(clocks, places, 0, shares.sum(), shares.min())


def _add_panel(chances: Floats, rates: Floats, clocks: Clocks, panel: panels.Panel) -> None:
    window = chances[:, panel.low : panel.low + panel.width]
    count = race.frequencies(panel)
    spectrum = race.spectrum(clocks, panel, count)
    turn = -spectrum.versine + 1j * spectrum.sine
    others = np.zeros((len(rates), count), dtype=np.complex128)
    for node, phi in enumerate(spectrum.real + 1j * spectrum.imaginary):
        time, weight = panels.time_at(panel, node)
        exposure = rates[:, None] * time
        density = weight * rates[:, None] * np.exp(-exposure)
        others += density * phi / (1 - np.expm1(-exposure) * turn)
    others[:, 1:] *= 2  # for the mirror-image frequencies
    angles = 2 * np.pi * np.arange(panel.width) / panel.width
    turns = np.outer(np.arange(count), np.arange(window.shape[1])) % panel.width
    window += (
        others.real @ np.cos(angles)[turns] + others.imag @ np.sin(angles)[turns]
    ) / panel.width
