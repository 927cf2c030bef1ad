"""Equity that counts what ICM leaves out: a claimed edge, the coming blinds, or both."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats, Number, Numbers, Progress
from icmkit.core.errors import InputError
from icmkit.core.notices import Notice
from icmkit.core.seats import Seat, Seats, position_names
from icmkit.core.standings import Standings
from icmkit.icm.model import value
from icmkit.solvers.equities.skill import Edges, as_edges, skill_notice, with_edges
from icmkit.solvers.horizon import Horizon, as_look_ahead, only_ahead


class NextHand(NamedTuple):
    """What a look-ahead must know of the table. Without a `button`, the last two are the blinds."""

    blinds: Numbers | None
    ante: Number | str
    bb_ante: Number | str
    button: Seat | None


@dataclass(frozen=True)
class Adjustment:
    """What an adjusted figure counts. `skill` pairs seats with their edges.

    With a `look_ahead`, `posting` has the seats in the small and the big blind of its first hand.
    """

    skill: Edges
    look_ahead: Horizon | None = None
    posting: tuple[int, ...] = ()
    blinds: tuple[float, ...] = ()
    ante: float = 0.0
    bb_ante: float = 0.0


class Adjusted(NamedTuple):
    equity: Floats
    adjustment: Adjustment
    notices: list[Notice]


def seats_for(
    standings: Standings, look_ahead: object, button: Seat | None, first: int = 0
) -> Seats:
    """With a look-ahead, positions such as "BB" are those of its first hand."""
    if as_look_ahead(look_ahead) is None:
        return Seats(standings.names, first=first)
    order = _in_preflop_order(standings, button)
    positions = dict(zip(order, position_names(len(order)), strict=True))
    return Seats(
        standings.names, [positions.get(seat, "") for seat in range(len(standings))], first=first
    )


def adjust(
    standings: Standings,
    payouts: Floats,
    *,
    skill: object,
    look_ahead: object,
    next_hand: NextHand,
    progress: Progress | None,
) -> Adjusted | None:
    """None if neither is asked for. `payouts` has one prize for each player."""
    asked = as_look_ahead(look_ahead)
    edges = (
        as_edges(skill, seats_for(standings, asked, next_hand.button)) if skill is not None else ()
    )
    if look_ahead is None:
        for name, given in next_hand._asdict().items():
            if given is not None and (name in ("blinds", "button") or given):
                raise only_ahead(name)
    if not (edges or asked):
        return None
    stacks = with_edges(standings.stacks, edges)
    equity, notices = (
        value(stacks, payouts),
        [skill_notice(edges, standings.names)] if edges else [],
    )
    if asked is None:
        return Adjusted(equity, Adjustment(edges), notices)

    # These are imported here so that plain ICM does not wait for the solvers to load.
    from icmkit.solvers.equities.future import foresee
    from icmkit.solvers.table import Table

    seats = _in_preflop_order(standings, next_hand.button)
    blinds = (0, 0) if next_hand.blinds is None else next_hand.blinds
    table = Table(stacks[seats], blinds=blinds, ante=next_hand.ante, bb_ante=next_hand.bb_ante)
    # Adding the same to every prize changes no play, and a ladder may not be all zeros.
    lift = float(not payouts[: len(seats)].any())
    found = foresee(table, payouts[: len(seats)] + lift, asked, progress)
    equity[seats] = np.maximum(found.equity - lift, payouts[: len(seats)].min())
    notices += [*found.notices, *_order_notices(standings.stacks[standings.stacks > 0])]
    posts = table.blinds, table.ante, table.bb_ante
    return Adjusted(equity, Adjustment(edges, found.horizon, tuple(seats[-2:]), *posts), notices)


def _in_preflop_order(standings: Standings, button: Seat | None) -> list[int]:
    """The seats that have chips, in the order that they act before the flop."""
    if not 2 <= (live := np.count_nonzero(standings.stacks)) <= limits.SEATS:
        raise InputError(
            f"looking ahead plays one table of 2 to {limits.SEATS}, and {live:,} "
            f"{'has' if live == 1 else 'have'} chips. Leave it out.",
            field="look_ahead",
            code="limit" if live > limits.SEATS else "invalid",
        )
    seats: list[int] = np.flatnonzero(standings.stacks).tolist()
    if button is None:
        return seats
    at = Seats(standings.names).find(button, "button")
    from_left = [*(seat for seat in seats if seat > at), *(seat for seat in seats if seat <= at)]
    # Heads-up, the button posts the small blind.
    return from_left[2:] + from_left[:2] if from_left[2:] else from_left[::-1]


def _order_notices(stacks: Floats) -> list[Notice]:
    """Chip counts are often listed by size, which a look-ahead would take for the seating."""
    if len(set(stacks.tolist())) < 3 or (np.diff(stacks) > 0).any():
        return []
    message = (
        "The stacks are listed from the largest down. The look-ahead takes that to be how the "
        "players sit, clockwise. If it is not, list them as they sit."
    )
    return [Notice("stacks_in_rank_order", message, "stacks")]
