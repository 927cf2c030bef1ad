"""Each player's chance of each place, and of cashing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from icmkit.arrays import Floats, Numbers, Progress, Stacks
from icmkit.icm.model import finish_probabilities, value
from icmkit.result import Result, completed
from icmkit.seats import Seat, Seats
from icmkit.standings import Standings, as_standings, with_prizes


@dataclass(frozen=True, eq=False)
class FinishChances(Result[Standings]):
    """`places` is [player, place] for those in `seats`. `cash` is None without prizes."""

    seats: Sequence[int]
    places: Floats
    cash: Floats | None


def finish_chances(
    stacks: Stacks,
    *,
    prizes: Numbers | None = None,
    player: Seat | None = None,
    places: int | None = None,
    names: Iterable[str] | None = None,
    currency: str | None = None,
    progress: Progress | None = None,
) -> FinishChances:
    """The `finish` command's table: for everyone or one `player`, and the first `places` or all."""
    standings = as_standings(stacks, names)
    if prizes is not None:
        standings = with_prizes(standings, prizes, currency)
    chips = standings.stacks
    chosen = None if player is None else [Seats(standings.names).find(player, "player")]
    chances = finish_probabilities(chips, players=chosen, places=places, progress=progress)
    seats, cash = chosen or range(len(chips)), None
    if prizes is not None:
        cash = np.minimum(value(chips, np.sign(standings.payouts))[seats], 1)
    return completed(FinishChances(seats, chances, cash), standings, standings.notices)
