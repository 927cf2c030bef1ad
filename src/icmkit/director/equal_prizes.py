"""Rounding a reduced ladder so that prizes that were equal stay equal."""

import heapq
import math
from bisect import bisect, insort
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate

# The search gives up after this many dead ends, so that no ladder can make it hang.
_MOST_DEAD_ENDS = 20_000


def keeping_equal(
    before: Sequence[Decimal],
    wanted: Sequence[Decimal],
    total: Decimal,
    least: Decimal,
    unit: Decimal,
) -> list[Decimal] | None:
    """Prizes near those `wanted` that add up to `total`, or None if the `unit` allows none.

    Places that paid the same `before` pay the same. No prize rises, falls below `least`, or passes
    one that was higher.
    """
    sizes, targets = Counter(before), dict(zip(before, wanted, strict=True))
    paid = _Search(sizes, targets, least, unit).run(total)
    return None if paid is None else [paid[prize] for prize in before]


class _Search:
    """A depth-first search over the tiers, each of which is known by its old prize.

    The largest tiers are rounded first, since the smaller ones can make up the difference in finer
    steps. Each tries the amounts nearest to its own fair share of what is left.
    """

    def __init__(
        self,
        sizes: Mapping[Decimal, int],
        targets: Mapping[Decimal, Decimal],
        least: Decimal,
        unit: Decimal,
    ) -> None:
        self.sizes, self.targets, self.least, self.unit = sizes, targets, least, unit
        self.tiers = sorted(sizes, key=lambda prize: (prize > least, -sizes[prize], prize))
        self.is_in_units = not any(prize % unit for prize in sizes)
        self.paid: dict[Decimal, Decimal] = {}
        self.settled: list[Decimal] = []  # the keys of `paid`, in order
        # Each of these is for the last tier, then the last two, and so on.
        backwards = [(prize, sizes[prize]) for prize in reversed(self.tiers)]
        self.places = [0, *accumulate(size for _, size in backwards)]
        self.step = [0, *accumulate((size for _, size in backwards), math.gcd)]
        self.most = [Decimal(0), *accumulate(prize * size for prize, size in backwards)]
        self.fair = [Decimal(0), *accumulate(targets[prize] * size for prize, size in backwards)]

    def run(self, total: Decimal) -> dict[Decimal, Decimal] | None:
        stack, dead_ends = [(total, self._amounts(0, total))], 0
        while stack and dead_ends < _MOST_DEAD_ENDS:
            (left, amounts), tier = stack[-1], self.tiers[len(stack) - 1]
            if self.paid.pop(tier, None) is not None:
                del self.settled[bisect(self.settled, tier) - 1]
            if (amount := next(amounts, None)) is None:
                stack.pop()
                dead_ends += 1
                continue
            self.paid[tier] = amount
            insort(self.settled, tier)
            if len(stack) == len(self.tiers):
                return self.paid
            left -= amount * self.sizes[tier]
            stack.append((left, self._amounts(len(stack), left)))
        return None

    def _amounts(self, at: int, left: Decimal) -> Iterator[Decimal]:
        """What a tier might pay, best first, when it and the later tiers must share `left`."""
        tier, later, unit = self.tiers[at], len(self.tiers) - at - 1, self.unit
        size, position = self.sizes[tier], bisect(self.settled, tier)
        if self.is_in_units and left % (unit * self.step[later + 1]):
            return
        below = [self.paid[other] for other in self.settled[max(position - 1, 0) : position]]
        above = [self.paid[other] for other in self.settled[position : position + 1]]
        low = max(self.least, (left - self.most[later]) / size, *below)
        high = min(tier, (left - self.least * self.places[later]) / size, *above)
        if low > high:
            return
        if not later and size == 1:  # A single prize can take a rest that is under one unit.
            yield left
            return
        aim = self.targets[tier] + (left - self.fair[later + 1]) / self.places[later + 1]
        first, last = math.ceil(low / unit), math.floor(high / unit)
        middle = min(max(math.floor(aim / unit), first - 1), last)
        yield from heapq.merge(
            (unit * count for count in range(middle + 1, last + 1)),
            (unit * count for count in range(middle, first - 1, -1)),
            [tier] if tier % unit and high == tier else [],
            key=lambda amount: abs(amount - aim),
        )
