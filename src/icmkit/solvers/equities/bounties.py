"""The bounties that are still in play, when the players listed are the whole field."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder, as_ladder, is_in_shares
from icmkit.core.money import PayoutRounding, to_decimal
from icmkit.core.option_names import if_offered, option
from icmkit.core.seats import Seats
from icmkit.core.standings import Standings
from icmkit.solvers.mystery import as_mystery
from icmkit.solvers.table import as_bounties, as_progressive, refuse_beside_mystery


@dataclass(frozen=True, eq=False)
class Bounties:
    """Either `heads`, one for each seat, or a pool of mystery `envelopes`."""

    heads: Floats
    envelopes: tuple[float, ...]

    @property
    def pool(self) -> float:
        return float(self.heads.sum()) + sum(self.envelopes)

    def dealt(self, stacks: Floats, rounding: PayoutRounding) -> tuple[Decimal, ...]:
        """In a deal, each player keeps their own head, and envelopes go by chips, to the coin."""
        if not self.envelopes:
            heads = self.heads.tolist()
            exact = {
                head: rounding.amount(head, field="bounties", what="a bounty")
                for head in dict.fromkeys(heads)
            }
            return tuple(exact[head] for head in heads)
        pool = rounding.amount(
            sum(map(to_decimal, self.envelopes)), field="mystery", what="the mystery pool"
        )
        return tuple(rounding.to_the_coin.share_out(pool, stacks, rank=stacks))


def bounties_in_play(
    standings: Standings, bounties: object, progressive: object, mystery: object, place: object
) -> Bounties:
    """Check the arguments, which are as for `Table`.

    A player with no chips has lost their head already, so it is not in play.
    """
    if isinstance(bounties, int) and not bounties and progressive is mystery is place is None:
        return Bounties(np.zeros(len(standings)), ())  # This spares a large field the checks.
    share = as_progressive(progressive)
    heads = as_bounties(bounties, Seats(standings.names), standings.given_names)
    if drawn := as_mystery(mystery, place, int(np.count_nonzero(standings.stacks))):
        refuse_beside_mystery(heads, share, None)
        amounts = drawn.amounts if isinstance(drawn.amounts, tuple) else (drawn.amounts,)
    elif share is not None and not any(heads):
        raise InputError(
            "progressive is for bounties. Give those too.", field="bounties", code="missing"
        )
    if any(isinstance(given, Ladder) and given.currency for given in (bounties, mystery)):
        refuse_shares(as_ladder(standings))
    live = np.where(standings.stacks > 0, heads, 0.0)
    return Bounties(live, amounts if drawn else ())


def refuse_shares(prizes: Ladder) -> None:
    """Bounties in money cannot be added to prizes that are shares of an unknown pool."""
    if is_in_shares(prizes):
        raise InputError(
            "the bounties are money, and the prizes look like shares. Give the prize pool"
            f"{if_offered(' as ' + option('pool'))}, or the prizes with their currency.",
            field="pool",
            code="missing",
        )
