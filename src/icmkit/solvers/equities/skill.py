"""A claimed edge: a player's stack counts as one that much larger, or smaller."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.checks import as_stacks, signed_share
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.seats import Seats, seat_pairs
from icmkit.core.words import listed

Edges: TypeAlias = tuple[tuple[int, float], ...]  # seats, each with its edge
SKILL_CLAIMED = "skill_claimed"
_MOST = 10


def as_edges(skill: object, seats: Seats) -> Edges:
    edges = []
    for seat, given in sorted(
        seats.keyed(seat_pairs(skill, "skill", '{"Ann": 0.2}'), "skill").items()
    ):
        if (edge := _as_edge(given)) is None:
            raise InputError(
                f"the edge for {seats.names[seat]} is {quoted(given)}. Write it like +20% or -10%, "
                f"above -100% and up to {_MOST:,.0%}.",
                field="skill",
                item=seat,
            )
        edges.append((seat, edge))
    return tuple(edges)


def _as_edge(given: object) -> float | None:
    """A plain number from 1 up is refused: 1.2 and 20 could both be meant for 20%."""
    edge, is_percent = signed_share(given.replace(",", ".") if isinstance(given, str) else given)
    return edge if -1 < edge <= _MOST and (edge < 1 or is_percent) else None


def with_edges(stacks: Floats, edges: Edges) -> Floats:
    factors = np.ones(len(stacks))
    for seat, edge in edges:
        factors[seat] += edge
    return as_stacks(stacks * factors, field="skill")


def skill_notice(edges: Edges, names: Sequence[str]) -> Notice:
    claims = [
        f"{names[seat]}'s stack counts as {show_chips(abs(edge) * 100)}% "
        f"{'smaller' if edge < 0 else 'larger'}"
        for seat, edge in edges
    ]
    return Notice(
        SKILL_CLAIMED,
        f"For skill, {listed(claims, most=10)}. That edge is your own claim: nothing here "
        "measures or checks it.",
        "skill",
    )
