"""Mystery bounties: what a knockout pays when its bounty is drawn from a pool of envelopes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.core.checks import as_amounts, as_count, as_number
from icmkit.core.errors import InputError
from icmkit.core.option_names import if_offered, option
from icmkit.core.words import counted


class Mystery(NamedTuple):
    """`amounts` is the pool that is left, or the envelopes in it.

    Knockouts pay in hands that start with `place` players or fewer, and in all hands if it is None.
    """

    amounts: float | tuple[float, ...]
    place: int | None

    @property
    def pool(self) -> float:
        return sum(self.amounts) if isinstance(self.amounts, tuple) else self.amounts

    def knockouts_to_come(self, players: int) -> int:
        """How many of the knockouts that are still to come will draw an envelope."""
        return min(players, self.place or players) - 1

    def spare_envelopes(self, players: int) -> int:
        """How many envelopes no knockout will draw. It is below zero if a list has too few."""
        if not isinstance(self.amounts, tuple):
            return 0
        return len(self.amounts) - self.knockouts_to_come(players)

    def mean_envelope(self, players: int) -> float:
        """What a knockout is worth once they pay, which may not be yet."""
        return float(self.paid(self.knockouts_to_come(players) + 1, self.pool))

    def paid(self, players: Ints | int, pool: Floats | float) -> Floats:
        """What a knockout pays in a hand that starts with so many players, and this pool left."""
        mean: Floats | float
        if isinstance(self.amounts, tuple):
            # A draw leaves the mean of the other envelopes as it was, on average.
            mean = self.pool / len(self.amounts)
        else:
            mean = pool / np.maximum(players - 1, 1)
        return np.where(players <= (self.place or np.inf), mean, 0.0)


def as_mystery(amounts: object, place: object, players: int) -> Mystery | None:
    """Check the two arguments of `Table`, for a tournament in which `players` have chips."""
    if amounts is None:
        if place is not None:
            raise InputError(
                "there is a place where mystery bounties start, but no pool. Give the pool or its "
                f"envelopes{if_offered(' as ' + option('mystery'))}.",
                field="mystery",
                code="missing",
            )
        return None
    listed = amounts if isinstance(amounts, Iterable) else [amounts]
    given = as_amounts(listed, field="mystery", item="mystery bounty").tolist()
    pool = as_number(sum(given), field="mystery")
    mystery = Mystery(
        pool if len(given) == 1 else tuple(given),
        None if place is None else as_count(place, field="mystery_from", least=2),
    )
    if mystery.spare_envelopes(players) < 0:
        needed = mystery.knockouts_to_come(players)
        raise InputError(
            f"got {counted(len(given), 'envelope')} for {counted(needed, 'knockout')} still to "
            "come. List them all, give their total as one amount, or say at which place they "
            f"start{if_offered(' with ' + option('mystery_from'))}.",
            field="mystery",
        )
    return mystery
