"""The clock method's kernels as compiled loops. `race_arrays` has the same ones in NumPy."""

import math

import numpy as np

from icmkit.arrays import Floats, Ints
from icmkit.icm.compiled import allow_in_kernels, instead_of, kernel
from icmkit.icm.compress import NODES, Clocks
from icmkit.icm.panels import LONG, SHARED, TIMES, Panel, panel_at, sums, times_of
from icmkit.icm.panels import plan as plain_plan
from icmkit.icm.spectra import LEAST_TERM, TERMS, Spectrum, frequencies, term_size

allow_in_kernels(*SHARED, frequencies, term_size)
plan = kernel(plain_plan)


@kernel
def chebyshev(mantissas: Floats) -> Floats:
    count = len(mantissas)
    basis = np.empty((NODES, count))
    x = basis[1]
    for player in range(count):
        basis[0, player] = 1.0
        x[player] = 4 * mantissas[player] - 3
    for degree in range(2, NODES):
        row, last, before = basis[degree], basis[degree - 1], basis[degree - 2]
        for player in range(count):
            row[player] = 2 * x[player] * last[player] - before[player]
    return basis


@kernel
def _rung(exposure: float) -> tuple[float, float]:
    """`panels.rung` for one clock."""
    if exposure < 0.7:  # about ln 2: whichever chance is under a half is computed directly
        p = -math.expm1(-exposure)
        return p, 1 - p
    q = math.exp(-exposure) if exposure < LONG else 0.0
    return 1 - q, q


@instead_of(sums)
def _sums(clocks: Clocks, time: float) -> tuple[float, float, float, float, float]:
    mean = silent = variance = information = sharpness = 0.0
    for clock in range(len(clocks.rates)):
        exposure = clocks.rates[clock] * time
        p, q = _rung(exposure)
        weight = clocks.weights[clock]
        mean += weight * p
        silent += weight * q
        variance += weight * p * q
        information += weight * exposure**2 * q / p
        sharpness += weight * exposure**8 * q
    return mean, silent, variance, information, sharpness


@kernel
def spectrum(clocks: Clocks, panel: Panel, count: int) -> Spectrum:
    """`phi` at the panel's times, for its first `count` frequencies."""
    size = len(clocks.rates)
    result = Spectrum(
        np.empty(count),
        np.empty(count),
        np.empty((TIMES, size)),
        np.empty((TIMES, size)),
        np.empty((TIMES, count)),
        np.empty((TIMES, count)),
    )
    versine, sine = result.versine, result.sine
    for f in range(count):
        versine[f] = 2 * math.sin(math.pi * f / panel.width) ** 2
        sine[f] = math.sin(2 * math.pi * f / panel.width)
    for node, time in enumerate(times_of(panel)[0]):
        p, q = result.p[node], result.q[node]
        real, imaginary = result.real[node], result.imaginary[node]
        for clock in range(size):
            p[clock], q[clock] = _rung(clocks.rates[clock] * time)
        if node == 0 or size > clocks.singles:
            _crowds(clocks, panel, result, node)
        if node == 0 and size == clocks.singles:  # only the window's shift, the same at any time
            for later in range(1, TIMES):
                for f in range(count):
                    result.real[later, f], result.imaginary[later, f] = real[f], imaginary[f]
        for clock in range(clocks.singles):
            chance = p[clock]
            for f in range(count):
                a, b = 1 - chance * versine[f], chance * sine[f]
                real[f], imaginary[f] = (
                    real[f] * a - imaginary[f] * b,
                    real[f] * b + imaginary[f] * a,
                )
    return result


@kernel
def _crowds(clocks: Clocks, panel: Panel, into: Spectrum, node: int) -> None:
    """The compressed octaves' part of `phi`, by a series in 4pq that needs no logarithm."""
    first = clocks.singles
    p, q, weights = into.p[node, first:], into.q[node, first:], clocks.weights[first:]
    # The mean as a whole number and a rest, so that a million rung clocks cost no digits.
    whole, rest = -panel.low, 0.0
    for start in range(0, len(p), NODES):
        late = p[start + NODES // 2] > 0.5
        players = 0.0
        for clock in range(start, start + NODES):
            players += weights[clock]
            rest += weights[clock] * (-q[clock] if late else p[clock])
        whole += round(players) if late else 0

    count = len(into.sine)
    size, phase = into.real[node], into.imaginary[node]
    power, integral, terms = np.empty(count), np.empty(count), np.empty(len(p))
    for f in range(count):
        integral[f] = 2 * math.pi * f / panel.width
        phase[f] = 2 * math.pi * (f * whole % panel.width) / panel.width + integral[f] * rest
        size[f], power[f] = 0.0, 1.0
    for clock in range(len(p)):
        terms[clock] = weights[clock]
    variance = 0.0
    for order in range(1, TERMS + 1):
        even = odd = 0.0
        for clock in range(len(p)):
            terms[clock] *= 4 * p[clock] * q[clock]
            even += terms[clock]
            odd += terms[clock] * (p[clock] - 0.5)
        for f in range(count):
            # The integral of sin^(2 order)(x / 2) from 0 to w, by the reduction formula.
            integral[f] = ((2 * order - 1) * integral[f] - power[f] * into.sine[f]) / (2 * order)
            power[f] *= into.versine[f] / 2
            size[f] -= even * power[f] / (2 * order)
            phase[f] += odd * integral[f]
        if order == 1:
            variance = even / 4
        if term_size(order, even, variance) < LEAST_TERM:
            break
    for f in range(count):
        modulus, angle = math.exp(size[f]), phase[f]
        size[f], phase[f] = modulus * math.cos(angle), modulus * math.sin(angle)


@kernel
def _prize_spectrum(ladder: Floats, panel: Panel) -> Floats:
    """Real and imaginary rows c, with expected prize = the sum of Re(c * phi).

    It is summed over the ladder's steps, which are few. A flat window needs one frequency alone.
    """
    width = panel.width
    steps = np.empty((4, width))
    turn_real, turn_imaginary, real, imaginary = steps[0], steps[1], steps[2], steps[3]
    window = ladder[panel.low : panel.low + width]
    first = window[0] if len(window) else 0.0
    previous = window[-1] if len(window) == width else 0.0
    used, total = 0, 0.0
    for place in range(width):
        prize = window[place] if place < len(window) else 0.0
        total += prize - first
        if prize != previous:
            angle = -2 * math.pi * place / width
            turn_real[used], turn_imaginary[used] = math.cos(angle), math.sin(angle)
            real[used], imaginary[used] = prize - previous, 0.0
            used += 1
        previous = prize
    result = np.empty((2, frequencies(panel) if used else 1))
    result[0, 0], result[1, 0] = first + total / width, 0.0
    for f in range(1, result.shape[1]):
        a = b = 0.0
        for step in range(used):
            x = real[step] * turn_real[step] - imaginary[step] * turn_imaginary[step]
            y = real[step] * turn_imaginary[step] + imaginary[step] * turn_real[step]
            real[step], imaginary[step] = x, y
            a += x
            b += y
        # Dividing by 1 - exp(-iw) turns the steps' transform into the prizes'.
        cotangent = 1 / math.tan(math.pi * f / width)
        result[0, f], result[1, f] = (a + b * cotangent) / width, (b - a * cotangent) / width
    return result


@kernel
def equities(clocks: Clocks, ladder: Floats, panels: Floats) -> Floats:
    """Each clock's expected prize."""
    size = len(clocks.rates)
    result, expected = np.zeros(size), np.empty(size)
    for index in range(len(panels)):
        panel = panel_at(panels, index)
        prizes = _prize_spectrum(ladder, panel)
        phi = spectrum(clocks, panel, prizes.shape[1])
        for node, weight in enumerate(times_of(panel)[1]):
            p = phi.p[node]
            for clock in range(size):
                expected[clock] = prizes[0, 0]
            for f in range(1, prizes.shape[1]):
                real, imaginary = phi.real[node, f], phi.imaginary[node, f]
                if abs(real) + abs(imaginary) < 1e-18:
                    continue
                x = prizes[0, f] * real - prizes[1, f] * imaginary
                y = prizes[0, f] * imaginary + prizes[1, f] * real
                versine, sine = phi.versine[f], phi.sine[f]
                for clock in range(size):  # dividing by a clock's factor leaves that player out
                    a, b = 1 - p[clock] * versine, p[clock] * sine
                    expected[clock] += (x * a + y * b) / (a * a + b * b)
            for clock in range(size):
                result[clock] += weight * clocks.rates[clock] * phi.q[node, clock] * expected[clock]
    return result


@kernel
def timeline(clocks: Clocks, ladder: Floats, seats: int, panels: Floats) -> Floats:
    """Row k: quadrature weight x expected prize with k rung at this table. The last row: times."""
    result = np.zeros((seats + 1, TIMES * len(panels)))
    for index in range(len(panels)):
        panel = panel_at(panels, index)
        phi = spectrum(clocks, panel, frequencies(panel))
        times, weights = times_of(panel)
        for ahead in range(seats):
            prizes = _prize_spectrum(ladder[ahead:], panel)
            for node in range(TIMES):
                expected = prizes[0, 0]
                for f in range(1, prizes.shape[1]):
                    expected += prizes[0, f] * phi.real[node, f]
                    expected -= prizes[1, f] * phi.imaginary[node, f]
                result[ahead, TIMES * index + node] = weights[node] * expected
                result[seats, TIMES * index + node] = times[node]
    return result


@kernel
def add_outcomes(
    result: Floats, which: Ints, rung: Floats, silent: Floats, timeline: Floats
) -> None:
    seats, times = which.shape[1], timeline.shape[1]
    # later[seat, k]: the prize with k rung before this seat, averaged over the seats after it.
    later, earlier = np.empty((seats, seats, times)), np.empty((2, seats + 1, times))
    for k in range(seats):
        for t in range(times):
            later[seats - 1, k, t] = timeline[k, t]
    for outcome in range(len(which)):
        for seat in range(seats - 1, 0, -1):
            p, q = rung[which[outcome, seat]], silent[which[outcome, seat]]
            for k in range(seat):
                new, same, more = later[seat - 1, k], later[seat, k], later[seat, k + 1]
                for t in range(times):
                    new[t] = q[t] * same[t] + p[t] * more[t]
        for t in range(times):
            earlier[0, 0, t] = 1.0
        for seat in range(seats):
            p, q = rung[which[outcome, seat]], silent[which[outcome, seat]]
            now, following = earlier[seat % 2], earlier[1 - seat % 2]
            for t in range(times):
                following[0, t] = 0.0
            total = 0.0
            for k in range(seat + 1):
                chance, prize, same, more = now[k], later[seat, k], following[k], following[k + 1]
                for t in range(times):
                    total += q[t] * chance[t] * prize[t]
                    same[t] += q[t] * chance[t]
                    more[t] = p[t] * chance[t]
            result[outcome, seat] += total
