"""Fit tiers of round amounts to a smooth curve, keeping the total exact.

Amounts here are whole numbers of the unit.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate

import numpy as np

from icmkit.core.arrays import Floats

MOST_TIERS = 60
# Places paid one by one, and then each tier's width as a share of the places above it.
_LAYOUTS = [
    (9, 0.25),
    (18, 0.25),
    (9, 0.35),
    (9, 0.5),
    (9, 1),
    (6, 1),
    (4, 1),
    (3, 2),
    (2, 2),
    (2, 6),
    (2, 40),
]
_ROUNDING = 0.03  # how far an amount may move to become round
_STRAYING = 0.25  # how far a tier may end up from the curve


def fit_tiers(
    ideal: Floats, total: int, *, unit: Decimal, first: int | None, last: int | None
) -> list[tuple[int, int]]:
    """(places, amount) for each tier from the top. `first` and `last` are met exactly."""
    steps = _round_steps(unit, total)
    strays = []
    for singles, growth in _LAYOUTS:
        widths = _widths(ideal, singles, growth)
        if len(widths) > MOST_TIERS:
            continue
        means = np.add.reduceat(ideal, [0, *accumulate(widths[:-1])]) / widths
        amounts = _climb(widths, means.tolist(), total, steps, first, last)
        if amounts:
            tiers = list(zip(widths, amounts, strict=True))
            if (np.abs(amounts - means) <= _STRAYING * means + 1).all():
                return tiers
            strays.append((np.abs(np.repeat(amounts, widths) - ideal).sum(), tiers))
    return min(strays)[1] if strays else list(_plain_tiers(ideal, total, first))


def _round_steps(unit: Decimal, total: int) -> list[int]:
    """1, 5, 10, 25, 50, 100, 250, ... of the currency, coarsest first, where the unit allows."""
    sizes = [Decimal(lead).scaleb(power) for power in range(-8, 16) for lead in (10, 25, 50)]
    steps = {int(size / unit) for size in sizes if size % unit == 0 and size != Decimal("2.5")}
    return sorted({1, *(step for step in steps if step <= total)}, reverse=True)


def _widths(ideal: Floats, singles: int, growth: float) -> list[int]:
    """How many places each tier has. Tiers grow by threes, and later by whole tables.

    The last tier takes all the places where the curve has become flat.
    """
    places, widths = len(ideal), [1]
    taken = 1
    while taken < places:
        width = 1
        if taken >= singles:
            table = 9 if taken >= 18 else 3
            width = max(round(taken * growth / table) * table, table, widths[-1])
        flat = ideal[taken : taken + width].mean() < max(ideal[-1] * 1.02, ideal[-1] + 1)
        if places - taken < 2 * width or (flat and taken > 1):
            width = places - taken
        widths.append(width)
        taken += width
    return widths


def _climb(
    widths: list[int],
    means: list[float],
    total: int,
    steps: list[int],
    first: int | None,
    last: int | None,
) -> list[int] | None:
    """Choose each tier's amount, from the lowest tier up. None if the targets cannot be met.

    The lowest tiers are the widest, so rounding them moves the most money. The narrower tiers above
    can then make up the difference.
    """
    # The highest tier whose amount was not given takes exactly what is left.
    top = 0 if first is None else 1
    left, below = total - (first or 0), 0
    amounts: list[int] = []
    for tier in range(len(widths) - 1, top - 1, -1):
        free, width = range(top, tier + 1), widths[tier]
        # Tiers above must each pay at least a unit more, and stay under first prize.
        places = sum(widths[upper] for upper in free)
        high = (left - sum(widths[upper] * (tier - upper) for upper in free)) // places
        low = below + 1
        if first is not None:
            high = min(high, first - tier)
            low = max(
                low,
                -((sum(widths[upper] * (first - upper) for upper in free[:-1]) - left) // width),
            )
        if not amounts and last is not None:
            low, high = max(low, last), min(high, last)
        if tier == top:
            low = max(low, -(-left // width))
        if low > high:
            return None
        excess = sum(widths[upper] * max(means[upper] - below, 1e-9) for upper in free)
        target = below + max(means[tier] - below, 1e-9) * (left - below * places) / excess
        room = min(target - below, means[tier - 1] - means[tier] if tier else target)
        below = _roundest(target, min(_ROUNDING * target, room / 2), low, high, steps)
        amounts.append(below)
        left -= below * width
    return [*([] if first is None else [first]), *reversed(amounts)] if left == 0 else None


def _roundest(target: float, slack: float, low: int, high: int, steps: list[int]) -> int:
    target = min(max(target, low), high)
    for step in steps:
        amount = round(target / step) * step
        # A card room never pays a prize with more than three significant digits, so we round that
        # far even if it moves the amount by more than the slack.
        if low <= amount <= high and (abs(amount - target) <= slack or step * 100 <= target):
            return amount
    return round(target)


def _plain_tiers(ideal: Floats, total: int, first: int | None) -> Iterator[tuple[int, int]]:
    """A fallback for targets that leave no room for a curve.

    It pays first prize, and shares the rest as evenly as it can.
    """
    places = len(ideal)
    if first is None:
        first = max(int(ideal[0]), -(-total // places))
        first += (total - first) % (places - 1)
    even, extra = divmod(total - first, places - 1)
    tiers = [(1, first), (extra, even + 1), (places - 1 - extra, even)]
    return ((width, amount) for width, amount in tiers if width)
