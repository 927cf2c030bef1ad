"""Tournaments whose prizes are fixed by their kind, with the source of each.

What a file states always wins over these.
"""

import re
from decimal import Decimal
from typing import NamedTuple


class FixedFormat(NamedTuple):
    """A game that always has the same field and prizes. Amounts are in whole buy-ins."""

    name: str
    site: str
    entrants: int
    starting_stack: int
    prizes: tuple[int, ...]
    mean_envelope: float
    mystery_from: int  # the size of the final table, where the envelopes start


class Spin(NamedTuple):
    """A three-player game whose pool is drawn by lot.

    Each of `splits` is the largest pool that it applies to, in buy-ins, and the prizes in percent.
    """

    name: str
    site: str
    splits: tuple[tuple[float, tuple[int, ...]], ...]
    mean_pool: float | None = None  # in buy-ins


# The prizes are from Natural8's page on the game, and the mean envelope is from two public
# transcriptions of its table.
_BATTLE_ROYALE = FixedFormat("Mystery Battle Royale", "GGPoker", 18, 1000, (4, 3, 2), 0.945, 9)
_ANY = float("inf")
_SPINS = (
    # From two public transcriptions of Winamax's table.
    Spin("Expresso", "Winamax", ((20, (100,)), (_ANY, (80, 12, 8))), mean_pool=2.79),
    # From PokerStars' help pages, which are undated.
    Spin(
        "Spin & Go",
        "PokerStars",
        ((5, (100,)), (10, (80, 20)), (25, (80, 12, 8)), (_ANY, (80, 10, 10))),
    ),
)

# The usual prizes of a sit-and-go in percent, by its entrants. Nine and ten are from PokerStrategy,
# and 180 is from an old review of PokerStars. No file says that a tournament is one of these, so
# they are only ever estimates.
SIT_AND_GO_PRIZES: dict[int, tuple[float, ...]] = {
    **dict.fromkeys((2, 3), (100,)),
    **dict.fromkeys((4, 5, 6), (65, 35)),
    **dict.fromkeys((7, 8, 9, 10), (50, 30, 20)),
    18: (40, 30, 20, 10),
    180: (30, 20, 11.4, 7.4, 5.8, 4.3, 3, 2.2, 1.5, *[0.95] * 9, *[0.65] * 9),
}


def fixed_format(site: str, title: str) -> FixedFormat | None:
    is_it = site == _BATTLE_ROYALE.site and re.search(r"(?i)\bbattle royale\b", title)
    return _BATTLE_ROYALE if is_it else None


def spin_at(site: str) -> Spin | None:
    return next((spin for spin in _SPINS if spin.site == site), None)


def spin_prizes(spin: Spin, pool: Decimal, buy_in: Decimal) -> list[Decimal]:
    percents = next(percents for most, percents in spin.splits if pool / buy_in <= most)
    return [pool * percent / 100 for percent in percents]
