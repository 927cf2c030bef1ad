"""The clock method's kernels as compiled loops. `race_arrays` has the same ones in NumPy."""

import math
from typing import Any

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.icm.compiled import allow_in_kernels, instead_of, kernel
from icmkit.icm.compress import NODES, Clocks, count_clocks
from icmkit.icm.panels import LONG, SHARED, TIMES, Panel, panel_at, sums, times_of
from icmkit.icm.panels import plan as plain_plan
from icmkit.icm.simd import load, spread, store
from icmkit.icm.spectra import LEAST_TERM, TERMS, Spectrum, frequencies, term_size

allow_in_kernels(*SHARED, frequencies, term_size)
plan = kernel(plain_plan)

# The Taylor series of (2^x - 1) / x, highest power first. Its error is under 1e-17 for |x| <= 1/2.
_POWER_OF_TWO = tuple(math.log(2) ** n / math.factorial(n) for n in range(13, 0, -1))
# Added to each coefficient of a polynomial, so that none decays into a slow denormal.
_FLOOR = 1e-100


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
def _rung(p: Floats, q: Floats) -> None:
    """`panels.rung` in place, from the exposures in `p`. It calls no library, so it vectorises."""
    rung, silent = p.reshape(-1), q.reshape(-1)
    for cell in range(len(rung)):
        exposure = rung[cell]
        halvings = (exposure if exposure < LONG else LONG) * (1 / math.log(2))
        whole = np.int32(halvings + 0.5)
        rest = whole - halvings
        change = 0.0
        for coefficient in _POWER_OF_TWO:
            change = (change + coefficient) * rest
        scale = np.int64((1023 - int(whole)) << 52).view(np.float64)  # the bits of 2^-whole
        chance = scale + scale * change if exposure < LONG else 0.0
        rung[cell], silent[cell] = (1 - chance if whole else -change), chance


@instead_of(sums)
def _sums(clocks: Clocks, time: float) -> tuple[float, float, float, float, float]:
    size = len(clocks.rates)
    ps, qs = np.empty(size), np.empty(size)
    for clock in range(size):
        ps[clock] = clocks.rates[clock] * time
    _rung(ps, qs)
    mean = silent = variance = information = sharpness = 0.0
    for clock in range(size):
        exposure, weight = clocks.rates[clock] * time, clocks.weights[clock]
        p, q = ps[clock], qs[clock]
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
        for clock in range(size):
            result.p[node, clock] = clocks.rates[clock] * time
    _rung(result.p, result.q)
    for node in range(TIMES):
        p, real, imaginary = result.p[node], result.real[node], result.imaginary[node]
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
    # Keep the mean count as a whole number plus a remainder, so that no precision is lost when a
    # million clocks have rung.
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
    """The Fourier coefficients c of the prizes, as a real row and an imaginary row.

    The expected prize is the sum of Re(c * phi). We transform the steps between prizes, because
    there are few of those. If the panel's prizes are all equal, one frequency is enough.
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
    """The expected prize at each time, given that k clocks have rung at this table.

    The result is [panel, k, time], already multiplied by the quadrature weights. One more row after
    the last k holds the times themselves.
    """
    result = np.empty((len(panels), seats + 1, TIMES))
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
                result[index, ahead, node] = weights[node] * expected
                result[index, seats, node] = times[node]
    return result


@kernel
def outcomes(shares: Floats, timeline: Floats) -> Floats:
    """Equities as [outcome, seat]. Places past the timeline's last pay nothing."""
    seats, paid = shares.shape[1], timeline.shape[1] - 1
    result, slots = np.empty(shares.shape), np.empty(4 * seats + 1, np.int64)
    # later[seat, k]: the prize with k rung before this seat, averaged over the seats after it.
    # earlier[k]: the chance that k have rung before the seat at hand.
    later, earlier = np.empty((seats, paid + 1, TIMES)), np.empty((paid + 1, TIMES))
    rung, silent = np.empty((seats, TIMES)), np.empty((seats, TIMES))
    worth = np.empty((seats, TIMES))
    zero, floor = spread(0.0), spread(_FLOOR)
    for seat in range(seats):
        store(later, (seat, paid), zero)
    for outcome in range(len(shares)):
        for seat in range(seats):
            store(worth, seat, zero)
        for panel in range(len(timeline)):
            for seat in range(seats):
                store(rung, seat, spread(shares[outcome, seat]) * load(timeline, (panel, paid)))
            _rung(rung, silent)
            for k in range(paid):
                store(later, (seats - 1, k), load(timeline, (panel, k)))
            for seat in range(seats - 1, 0, -1):
                p, q, same = load(rung, seat), load(silent, seat), load(later, (seat, 0))
                for k in range(min(seat, paid)):
                    more = load(later, (seat, k + 1))
                    store(later, (seat - 1, k), q * same + (p * more + floor))
                    same = more
            store(earlier, 0, spread(1.0))
            for seat in range(seats):
                p, q, fewer, prize = load(rung, seat), load(silent, seat), zero, zero
                counts = min(seat + 1, paid)
                for k in range(counts):
                    same = load(earlier, k)
                    prize = prize + same * load(later, (seat, k))
                    store(earlier, k, q * same + (p * fewer + floor))
                    fewer = same
                store(earlier, counts, p * fewer + floor)
                store(worth, seat, load(worth, seat) + q * prize)
        for slot in range(len(slots)):
            slots[slot] = -1
        for seat in range(seats):
            # Equal stacks must get exactly equal equities. So a small hash table finds the first
            # seat with this stack, and its figure is used.
            share = shares[outcome, seat]
            slot = int(np.float64(share).view(np.int64)) % len(slots)
            while slots[slot] >= 0 and shares[outcome, slots[slot]] != share:
                slot = (slot + 1) % len(slots)
            if slots[slot] < 0:
                slots[slot] = seat
            total = 0.0
            for node in range(TIMES):
                total += worth[slots[slot], node]
            result[outcome, seat] = share * total
    return result


@kernel
def as_one_table(shares: Floats, ladder: Floats) -> Floats:
    """Each player's expected prize, as the one outcome at a table with nobody elsewhere."""
    players, paid = len(shares), len(ladder)
    ones, chips, slowest = np.empty(players), 0.0, math.inf
    for player in range(players):
        ones[player], chips, slowest = 1.0, chips + shares[player], min(slowest, shares[player])
    guests: Any = np.int64(0)  # for a plain 0, Numba would compile `plan` a second time
    panels = plan(Clocks(shares, ones, players, players), paid, guests, chips, slowest)
    prizes = np.empty((len(panels), paid + 1, TIMES))
    for index in range(len(panels)):
        times, weights = times_of(panel_at(panels, index))
        for node in range(TIMES):
            for place in range(paid):
                prizes[index, place, node] = weights[node] * ladder[place]
            prizes[index, paid, node] = times[node]
    result: Floats = outcomes(shares.reshape(1, players), prizes)[0]
    return result


def suits_one_table(shares: Floats, paid: int) -> bool:
    """Whether `as_one_table` is quicker than `equities`. The figures are fitted to timings."""
    # Coefficients in a panel. A player's own chances cost as much as six of them.
    work = len(shares) * (paid + 6) - paid**2 // 2
    # Past the upper bound, the coefficients no longer stay in the processor's cache.
    return work <= 10_000 or (work <= 35_000 and work <= 10_000 + 120 * count_clocks(shares))
