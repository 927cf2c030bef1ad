"""Kernels of the exponential-clock method; docs/method.md derives them.

Each player's clock rings at a rate equal to the stack, and the order of ringing is the finishing
order. At each time, the count of rung clocks is held as its characteristic function, `phi`.
"""

import math
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats
from icmkit.icm.compiled import kernel
from icmkit.icm.compress import NODES, Clocks
from icmkit.icm.panels import NEGLIGIBLE, TIMES, Panel, panel_at, rung, time_at

_TERMS = 40


class Spectrum(NamedTuple):
    """One panel. With z = exp(iw), a clock's factor in `phi` is 1 - p * versine + i * p * sine."""

    versine: Floats  # [frequency]
    sine: Floats
    p: Floats  # [time, clock]
    q: Floats
    real: Floats  # [time, frequency]: phi, with the count taken from the window's first place
    imaginary: Floats


@kernel
def frequencies(panel: Panel) -> int:
    """How many frequencies matter, since |phi| <= exp(-2 variance sin^2(w / 2))."""
    others = panel.variance - 0.25  # one player is left out
    every = (panel.width + 1) // 2
    if 2 * others <= NEGLIGIBLE:
        return every
    return min(
        every, int(math.asin(math.sqrt(NEGLIGIBLE / (2 * others))) * panel.width / math.pi) + 2
    )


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
    for node in range(TIMES):
        time, _ = time_at(panel, node)
        p, q = result.p[node], result.q[node]
        real, imaginary = result.real[node], result.imaginary[node]
        for clock in range(size):
            p[clock], q[clock] = rung(clocks.rates[clock] * time)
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
    for order in range(1, _TERMS + 1):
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
            variance = max(even / 4, 1e-300)
        peak = min(1.0, order / (2 * variance))
        if abs(even) * peak**order * math.exp(-2 * variance * peak) < 1e-17:
            break
    for f in range(count):
        modulus, angle = math.exp(size[f]), phase[f]
        size[f], phase[f] = modulus * math.cos(angle), modulus * math.sin(angle)


@kernel
def prize_spectrum(ladder: Floats, panel: Panel) -> Floats:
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
        prizes = prize_spectrum(ladder, panel)
        phi = spectrum(clocks, panel, prizes.shape[1])
        for node in range(TIMES):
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
            _, weight = time_at(panel, node)
            for clock in range(size):
                result[clock] += weight * clocks.rates[clock] * phi.q[node, clock] * expected[clock]
    return result
