"""The clock method's kernels in NumPy, a panel at a time. `race` has the same ones compiled."""

from typing import Any, TypeAlias

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.icm.compress import NODES, Clocks
from icmkit.icm.panels import TIMES, Panel, panel_at, rung, times_of
from icmkit.icm.panels import plan as plan
from icmkit.icm.spectra import LEAST_TERM, TERMS, Spectrum, frequencies, term_size

Complexes: TypeAlias = np.ndarray[Any, np.dtype[np.complex128]]

_OUTCOMES_AT_ONCE = 32  # few enough to stay in the processor's cache
# Chances are held for only this many stacks and times at once, which bounds the memory.
_STACKS_AT_ONCE, _TIMES_AT_ONCE = 4096, 256


def chebyshev(mantissas: Floats) -> Floats:
    return np.asarray(np.polynomial.chebyshev.chebvander(4 * mantissas - 3, NODES - 1).T, float)


def spectrum(clocks: Clocks, panel: Panel, count: int) -> Spectrum:
    """`phi` at the panel's times, for its first `count` frequencies."""
    angles = 2 * np.pi * np.arange(count) / panel.width
    versine, sine = 2 * np.sin(angles / 2) ** 2, np.sin(angles)
    p, q = rung(times_of(panel)[0][:, None] * clocks.rates)
    first = clocks.singles
    phi = _factors(p[:, :first], versine, sine).prod(axis=1)
    whole = np.full((TIMES, 1), -panel.low, dtype=np.int64)
    if first < len(clocks.rates):
        crowds = p[:, first:], q[:, first:], clocks.weights[first:]
        players, rest = _mean(*crowds)
        whole += players
        phi *= np.exp(1j * rest * angles + _series(*crowds, angles, versine, sine))
    phi *= np.exp(2j * np.pi * (np.arange(count) * whole % panel.width) / panel.width)
    return Spectrum(versine, sine, p, q, phi.real, phi.imag)


def _factors(p: Floats, versine: Floats, sine: Floats) -> Complexes:
    """Each clock's factor in `phi`, as [time, clock, frequency]."""
    turn: Complexes = np.subtract(1j * sine, versine)
    factors: Complexes = turn * p[:, :, None]
    factors += 1
    return factors


def _mean(p: Floats, q: Floats, weights: Floats) -> tuple[Ints, Floats]:
    """The mean count of rung clocks in the octaves, as a whole number and a remainder.

    Keeping the two apart loses no precision when a million clocks have rung.
    """
    late = p[:, NODES // 2 :: NODES] > 0.5
    players = np.rint(weights.reshape(-1, NODES).sum(axis=1)).astype(np.int64)
    rest = np.where(late.repeat(NODES, axis=1), -q, p) * weights
    return (late * players).sum(axis=1, keepdims=True), rest.sum(axis=1, keepdims=True)


def _series(
    p: Floats, q: Floats, weights: Floats, angles: Floats, versine: Floats, sine: Floats
) -> Complexes:
    """The octaves' part of log `phi` about their mean, by a series in 4pq."""
    spread, lean = 4 * p * q, p - 0.5
    variance = (weights * spread).sum(axis=1) / 4
    size, phase = np.zeros((2, TIMES, len(angles)))
    terms, power, integral = weights, np.ones(len(angles)), angles
    for order in range(1, TERMS + 1):
        terms = terms * spread
        even, odd = terms.sum(axis=1), (terms * lean).sum(axis=1)
        # The integral of sin^(2 order)(x / 2) from 0 to w, by the reduction formula.
        integral = ((2 * order - 1) * integral - power * sine) / (2 * order)
        power = power * versine / 2
        size -= even[:, None] * power / (2 * order)
        phase += odd[:, None] * integral
        if term_size(order, even, variance).max() < LEAST_TERM:
            break
    logarithm: Complexes = size + 1j * phase
    return logarithm


def _prize_spectrum(ladder: Floats, panel: Panel) -> Complexes:
    """The Fourier coefficients c of the prizes. The expected prize is the sum of Re(c * phi)."""
    window, paid = np.zeros(panel.width), ladder[panel.low : panel.low + panel.width]
    window[: len(paid)] = paid
    steps = window - window[0]
    if not steps.any():
        return window[:1].astype(np.complex128)
    result: Complexes = np.fft.rfft(steps)[: frequencies(panel)] / panel.width
    result[0] += window[0]
    result[1:] *= 2  # for the mirror-image frequencies
    return result


def equities(clocks: Clocks, ladder: Floats, panels: Floats) -> Floats:
    """Each clock's expected prize."""
    result = np.zeros(len(clocks.rates))
    for index in range(len(panels)):
        panel = panel_at(panels, index)
        prizes = _prize_spectrum(ladder, panel)
        phi = spectrum(clocks, panel, len(prizes))
        everyone = prizes * (phi.real + 1j * phi.imaginary)
        # Dividing by a clock's factor leaves that player out.
        expected = (everyone[:, None] / _factors(phi.p, phi.versine, phi.sine)).real.sum(axis=2)
        result += (times_of(panel)[1][:, None] * phi.q * expected).sum(axis=0)
    return result * clocks.rates


def timeline(clocks: Clocks, ladder: Floats, seats: int, panels: Floats) -> Floats:
    """The expected prize at each time, given k clocks rung at this table. See `race.timeline`."""
    result = np.empty((len(panels), seats + 1, TIMES))
    for index in range(len(panels)):
        panel = panel_at(panels, index)
        found = spectrum(clocks, panel, frequencies(panel))
        phi = found.real + 1j * found.imaginary
        result[index, seats], weights = times_of(panel)
        for ahead in range(seats):
            prizes = _prize_spectrum(ladder[ahead:], panel)
            result[index, ahead] = weights * (prizes * phi[:, : len(prizes)]).real.sum(axis=1)
    return result


def outcomes(shares: Floats, timeline: Floats) -> Floats:
    """Equities as [outcome, seat]. Places past the timeline's last pay nothing."""
    seats = shares.shape[1]
    rows = np.concatenate(list(timeline), axis=1)
    prizes, times = np.zeros((seats, rows.shape[1])), rows[-1]
    prizes[: len(rows) - 1] = rows[:-1]
    result = np.zeros(shares.shape)
    size = max(_STACKS_AT_ONCE // seats, 1)
    for start in range(0, len(shares), size):
        block, sums = shares[start : start + size], result[start : start + size]
        stacks, which = np.unique(block, return_inverse=True)
        for first in range(0, len(times), _TIMES_AT_ONCE):
            part = slice(first, first + _TIMES_AT_ONCE)
            exposure = np.outer(stacks, -times[part])
            chances = -np.expm1(exposure), np.exp(exposure)
            _add_outcomes(sums, which.reshape(block.shape), *chances, prizes[:, part])
        # Equal stacks must get exactly equal equities, but the order of the seats can change the
        # last digit.
        first_equal = (block[:, :, None] == block[:, None, :]).argmax(axis=2)
        sums[:] = np.take_along_axis(sums, first_equal, axis=1) * block
    return result


def _add_outcomes(
    result: Floats, which: Ints, rung: Floats, silent: Floats, prizes: Floats
) -> None:
    seats = which.shape[1]
    for start in range(0, len(which), _OUTCOMES_AT_ONCE):
        block = slice(start, start + _OUTCOMES_AT_ONCE)
        p, q = rung[which[block].T], silent[which[block].T]  # [seat, outcome, time]
        # later[seat][k]: the prize with k rung before this seat, averaged over the seats after it.
        later = [prizes[:, None]]
        for seat in range(seats - 1, 0, -1):
            later.insert(0, q[seat] * later[0][:-1] + p[seat] * later[0][1:])
        earlier = np.zeros((seats + 1, *p.shape[1:]))
        earlier[0] = 1
        for seat in range(seats):
            chances = earlier[: seat + 1]
            more = chances * p[seat]
            chances *= q[seat]
            result[block, seat] += (chances * later[seat]).sum(axis=0).sum(axis=1)
            earlier[1 : seat + 2] += more


def as_one_table(shares: Floats, ladder: Floats) -> Floats:
    """Each player's expected prize, as the one outcome at a table with nobody elsewhere."""
    clocks = Clocks(shares, np.ones(len(shares)), len(shares), len(shares))
    panels = plan(clocks, len(ladder), 0, shares.sum(), shares.min())
    nodes = [times_of(panel_at(panels, index)) for index in range(len(panels))]
    prizes = np.array([[*np.outer(ladder, weights), times] for times, weights in nodes])
    return outcomes(shares[None], prizes).ravel()


def suits_one_table(shares: Floats, paid: int) -> bool:
    """Whether `as_one_table` is quicker than `equities`. It takes several steps for each player."""
    return len(shares) <= 20
