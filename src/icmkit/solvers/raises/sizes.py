"""The sizes and limpers of a tree, checked."""

from collections.abc import Iterable
from dataclasses import dataclass

from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, quoted
from icmkit.solvers.table import Table, seats_of

OPEN, SB_OPEN, THREE_BET, FOUR_BET = 2.0, 3.0, 3.0, 2.2
# A raise of more than this share of the stack becomes all in.
COMMITS = 0.4
SHORTEST, DEEPEST = 8, 40  # the stacks that these sizes are for, in big blinds


@dataclass(frozen=True)
class Sizes:
    """Opens are in big blinds, and re-raises are multiples of the bet that they face."""

    opens: tuple[float, ...]
    sb_opens: tuple[float, ...]
    three_bets: tuple[float, ...]
    four_bets: tuple[float, ...]
    limpers: frozenset[int]
    all_in_only: bool

    @property
    def key(self) -> tuple[object, ...]:
        """For the cache on disk."""
        raises = self.opens, self.sb_opens, self.three_bets, self.four_bets
        return raises, tuple(sorted(self.limpers)), self.all_in_only


def usual_sizes(table: Table) -> Sizes:
    return Sizes((OPEN,), (SB_OPEN,), (THREE_BET,), (FOUR_BET,), as_limpers(None, table), False)


def as_multiples(sizes: object, field: str, least: float = 2) -> tuple[float, ...]:
    given = sizes if isinstance(sizes, Iterable) and not isinstance(sizes, str) else [sizes]
    numbers = sorted({as_number(size, field=field) for size in given})
    if numbers and not least <= numbers[0] <= numbers[-1] <= 1000:
        wrong = numbers[0] if numbers[0] < least else numbers[-1]
        unit = "big blinds" if field.endswith("open") else "times the bet"
        raise InputError(
            f"{field.replace('_', ' ')} is {quoted(f'{wrong:g}')}. "
            f"Give from {least:g} to 1,000 {unit}.",
            field=field,
        )
    return tuple(numbers)


def as_opens(sizes: object, field: str, table: Table) -> tuple[float, ...]:
    opens = as_multiples(sizes, field)
    if opens and opens[-1] > SB_OPEN and opens[-1] * table.blinds[1] > max(table.stacks):
        raise InputError(
            f"{field.replace('_', ' ')} is {opens[-1]:g} big blinds, more than any stack. "
            "Give it in big blinds, not chips.",
            field=field,
        )
    return opens


def as_limpers(limpers: object, table: Table) -> frozenset[int]:
    """The seats that may be first to limp: by default, the small blind."""
    count = len(table.stacks)
    if limpers is None:
        return frozenset([count - 2] if table.blinds[0] else [])
    if isinstance(limpers, str) and limpers.lower() in ("all", "none"):
        return frozenset(range(count) if limpers.lower() == "all" else ())
    given = limpers if isinstance(limpers, Iterable) and not isinstance(limpers, str) else [limpers]
    return frozenset(seats_of(table).find(seat, "limpers") for seat in given)
