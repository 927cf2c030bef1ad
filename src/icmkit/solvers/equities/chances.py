"""Each player's chance of each place, and of cashing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from icmkit.core.arrays import Floats, Number, Numbers, Progress, Stacks
from icmkit.core.result import Result, distinct
from icmkit.core.seats import Seat, Seats
from icmkit.core.standings import Standings, as_standings, with_prizes
from icmkit.icm.model import finish_probabilities, value
from icmkit.solvers.equities.skill import Edges, as_edges, skill_notice, with_edges


@dataclass(frozen=True, eq=False)
class FinishChances(Result[Standings]):
    """`places` is [player, place] for those in `seats`. `cash` is None without prizes.

    They count any `skill`, which pairs seats with their edges. `by_icm` then has them without it.
    """

    seats: Sequence[int]
    places: Floats
    cash: Floats | None
    skill: Edges = field(default=(), repr=False)
    by_icm: "FinishChances | None" = field(default=None, repr=False)


def finish_chances(
    stacks: Stacks,
    *,
    prizes: Numbers | None = None,
    player: Seat | None = None,
    places: int | None = None,
    names: Iterable[str] | None = None,
    currency: str | None = None,
    skill: Mapping[Seat, Number | str] | None = None,
    progress: Progress | None = None,
) -> FinishChances:
    """The `finish` command's table: for everyone or one `player`, and the first `places` or all.

    `skill={"Ann": 0.2}` counts her stack as one 20% larger.
    """
    standings = as_standings(stacks, names)
    if prizes is not None:
        standings = with_prizes(standings, prizes, currency)
    chosen = None if player is None else [Seats(standings.names).find(player, "player")]
    edges = () if skill is None else as_edges(skill, Seats(standings.names))

    def chances_of(chips: Floats) -> FinishChances:
        chances = finish_probabilities(chips, players=chosen, places=places, progress=progress)
        seats, cash = chosen or range(len(chips)), None
        if prizes is not None:
            cash = np.minimum(value(chips, np.sign(standings.payouts))[seats], 1)
        return FinishChances(
            seats, chances, cash, inputs=standings, notices=distinct(standings.notices)
        )

    by_icm = chances_of(standings.stacks)
    if not edges:
        return by_icm
    notices = distinct([*standings.notices, skill_notice(edges, standings.names)])
    skilled = chances_of(with_edges(standings.stacks, edges))
    return replace(skilled, skill=edges, by_icm=by_icm, notices=notices)
