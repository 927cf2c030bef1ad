"""The recursion of `subsets`, compiled, with many tables side by side so that it vectorises."""

from functools import cache

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.icm.compiled import kernel

_LANES = 64
_FAN = 5  # how many sets are summed in one pass over the tables


def equity(shares: Floats, ladder: Floats) -> Floats:
    """Rows of tables. Shares are above 0 and at most 1."""
    paid = np.trim_zeros(ladder, "b").copy()
    return _equity(np.ascontiguousarray(shares), paid, _steps(len(ladder), len(paid)), _LANES)


@cache
def _steps(players: int, paid: int) -> Ints:
    """The kernel's steps: a row for each set of placed players that leaves a paid place open.

    A row has the set as a bit mask, its size, and the sets with one player fewer. That list is
    padded with 2^n, which is a row of zeros in the kernel's table. The empty set lists 2^n + 1,
    which is a row of ones that starts the recursion.
    """
    rows = []
    for placed in range(2**players):
        smaller = [placed ^ 1 << player for player in range(players) if placed >> player & 1]
        if len(smaller) < paid:
            parts = [*(smaller or [2**players + 1]), *[2**players] * (2 * _FAN)]
            rows.append([placed, len(smaller), *parts[: 2 * _FAN]])
    return np.array(rows, dtype=np.int64).reshape(-1, 2 + 2 * _FAN)


@kernel
def _equity(shares: Floats, paid: Floats, steps: Ints, lanes: int) -> Floats:
    # `lanes` is an argument because LLVM would unroll a loop of known length, not vectorise it.
    tables, players = shares.shape
    result = np.empty((tables, players))
    # A set's sum and product of stacks come from those of its low and high half, which are few.
    split = players // 2
    lows, highs = 1 << split, 1 << players - split
    stacks, total = np.empty((players, lanes)), np.empty(lanes)
    sums, products = np.zeros((2 * highs, lanes)), np.ones((2 * highs, lanes))
    reach, worth = np.zeros(((1 << players) + 2, lanes)), np.empty((2 * highs, lanes))
    reach[-1].fill(1.0)
    for start in range(0, tables, lanes):
        for lane in range(lanes):
            for player in range(players):
                stacks[player, lane] = shares[min(start + lane, tables - 1), player]
        for player in range(players):
            half, bit = (0, 1 << player) if player < split else (highs, 1 << player - split)
            for part in range(half, half + bit):
                for lane in range(lanes):
                    sums[bit + part, lane] = sums[part, lane] + stacks[player, lane]
                for lane in range(lanes):
                    products[bit + part, lane] = products[part, lane] * stacks[player, lane]
        worth.fill(0.0)
        for step in range(len(steps)):
            placed, size, a, b, c, d, e = steps[step, :7]
            for lane in range(lanes):
                total[lane] = (
                    reach[a, lane]
                    + reach[b, lane]
                    + reach[c, lane]
                    + reach[d, lane]
                    + reach[e, lane]
                )
            if size > _FAN:
                a, b, c, d = steps[step, 7:11]
                for lane in range(lanes):
                    total[lane] += reach[a, lane] + reach[b, lane] + reach[c, lane] + reach[d, lane]
            low, high, prize = placed & lows - 1, highs + (placed >> split), paid[size]
            rest_low, rest_high = lows - 1 - low, 3 * highs - 1 - high
            for lane in range(lanes):
                reach[placed, lane] = total[lane] / (sums[rest_low, lane] + sums[rest_high, lane])
            for lane in range(lanes):
                worth[low, lane] += reach[placed, lane] * prize * products[high, lane]
            for lane in range(lanes):
                worth[high, lane] += reach[placed, lane] * prize * products[low, lane]
        for player in range(players):
            half, bit = (0, 1 << player) if player < split else (highs, 1 << player - split)
            total.fill(0.0)
            for part in range(half, half + highs):
                if not part & bit:
                    for lane in range(lanes):
                        total[lane] += worth[part, lane] * products[part, lane]
            for lane in range(min(lanes, tables - start)):
                result[start + lane, player] = total[lane] * stacks[player, lane]
    return result
