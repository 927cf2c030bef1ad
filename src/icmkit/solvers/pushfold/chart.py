"""The chart that players print: for each seat and hand, the deepest stack that goes all in."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from icmkit.core import limits
from icmkit.core.arrays import Numbers, Progress
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.result import distinct
from icmkit.core.seats import Seat, Seats
from icmkit.solvers.horizon import Asked
from icmkit.solvers.look_ahead.compared import Compared
from icmkit.solvers.pots import post
from icmkit.solvers.pushfold.depths import as_depths, show_runs
from icmkit.solvers.pushfold.node import Node
from icmkit.solvers.pushfold.solution import PushFold, push_fold
from icmkit.solvers.pushfold.solving import TOLERANCE
from icmkit.solvers.seating import Seating
from icmkit.solvers.table import Table, seats_of

UNIT_BLINDS = (0.5, 1)  # where none are given, so that chips are big blinds
_PLAYED = 0.5  # a mixed hand counts as played from this frequency up
_STACKS_UNUSED = Notice(
    "stacks_not_used",
    "The stacks give only the seats and names. In a chart, everyone has the same stack.",
    "stacks",
)


@dataclass(frozen=True)
class ChartNode:
    """One decision at every depth: `seat` is first in, or is `facing` one all-in.

    `deepest` is the largest depth at which each class of hand goes all in at least half the time,
    or None. `gaps` has the hands that fold at some shallower depths, with those depths. `shares`
    is how many of the 1,326 hands go all in at each depth.
    """

    seat: int
    facing: tuple[int, ...]
    shares: tuple[float, ...] = dataclasses.field(repr=False)
    deepest: dict[str, float | None] = dataclasses.field(repr=False)
    gaps: dict[str, tuple[float, ...]] = dataclasses.field(repr=False)


@dataclass(frozen=True)
class PushFoldChart(Compared[Seating]):
    """`depths` are in big blinds. `exploitability` is that of the worst of their solutions."""

    depths: tuple[float, ...]
    exploitability: float
    converged: bool
    nodes: tuple[ChartNode, ...] = dataclasses.field(repr=False)

    def node(self, seat: Seat, facing: Seat | None = None) -> ChartNode:
        """The decision of `seat`: first in, or with `facing` all in ahead of it."""
        seats = seats_of(self.inputs.table)
        player = seats.find(seat, "seat")
        ahead = () if facing is None else (seats.find(facing, "facing"),)
        check_decision(seats, player, ahead)
        return next(node for node in self.nodes if (node.seat, node.facing) == (player, ahead))


def push_fold_chart(
    table: Table | int,
    *,
    depths: Numbers | str,
    prizes: Numbers | None = None,
    chip_ev: bool = False,
    look_ahead: Asked = None,
    tolerance: float = TOLERANCE,
    cache: bool = False,
    progress: Progress | None = None,
    **changes: Any,
) -> PushFoldChart:
    """`push_fold` at each of `depths`, with everyone on that many big blinds before posting.

    `table` is a number of seats, or a `Table`, of which all but the stacks is used. `depths` is
    numbers, or a text like "5-20". Give `prizes`, or `chip_ev=True` to play for chips. Other
    keywords are `Table`'s, such as `ante="12.5%"`. Without blinds, they are 0.5 and 1.
    """
    stacks, seated = as_depths(depths), _seated(table, changes)
    _check_posting(seated, stacks[0])
    if len(seated.field) and prizes is not None:
        raise InputError(
            "a chart for prizes is of one table as the whole field, and there are other tables. "
            "Give a number of seats instead, or play for chips.",
            field="field",
        )
    solutions: list[PushFold] = []

    def tell(*_: int) -> None:
        # Also within a solve, so that the work can be stopped there.
        if progress:
            progress(len(solutions), len(stacks))

    for depth in stacks:
        solved = push_fold(
            _at_depth(seated, depth),
            prizes=prizes,
            chip_ev=chip_ev,
            look_ahead=look_ahead,
            tolerance=tolerance,
            cache=cache,
            progress=tell,
        )
        solutions.append(solved)
        tell()
    unused = [_STACKS_UNUSED] if isinstance(table, Table) else []
    return _chart(solutions, stacks, unused)


def _chart(
    solutions: Sequence[PushFold], stacks: tuple[float, ...], notices: list[Notice]
) -> PushFoldChart:
    by_icm = [solved.by_icm for solved in solutions if solved.by_icm]
    charted = ([node for node in solved.nodes if len(node.facing) < 2] for solved in solutions)
    by_decision = zip(*charted, strict=True)
    return PushFoldChart(
        depths=stacks,
        exploitability=max(solved.exploitability for solved in solutions),
        converged=all(solved.converged for solved in solutions),
        nodes=tuple(_charted(nodes, stacks) for nodes in by_decision),
        look_ahead=solutions[0].look_ahead,
        by_icm=_chart(by_icm, stacks, notices) if by_icm else None,
        inputs=solutions[-1].inputs,
        notices=distinct([*notices, *_gathered(solutions, stacks)]),
    )


def as_seat_count(seats: object, field: str) -> int:
    if not isinstance(seats, Integral) or not 2 <= int(seats) <= limits.SEATS:
        raise InputError(
            f"{field} is {quoted(seats)}. Give a number of seats from 2 to {limits.SEATS}.",
            field=field,
        )
    return int(seats)


def check_decision(seats: Seats, seat: int, facing: Sequence[int]) -> None:
    """Refuse what no chart holds. That needs no solve, so a command can ask first."""
    name = seats.names[seat]
    if facing[1:]:
        raise InputError("a chart has calls against one all-in. Name one seat.", field="facing")
    if facing and facing[0] >= seat:
        raise InputError(
            f"{name} has no decision facing {seats.names[facing[0]]}. Pick a seat that acts first.",
            field="facing",
        )
    if not facing and seat == len(seats.names) - 1:
        raise InputError(
            f"{name} is never first in. Add {option('facing')}.", field="facing", code="missing"
        )


def _seated(table: object, changes: dict[str, Any]) -> Table:
    if "stacks" in changes:
        raise InputError("a chart's stacks are its depths. Leave them out.", field="stacks")
    given = table if isinstance(table, Table) else Table([1] * as_seat_count(table, "table"))
    seated = given.replace(**({} if given.blinds[1] else {"blinds": UNIT_BLINDS}) | changes)
    if not seated.blinds[1]:
        raise InputError("a chart needs a big blind above 0. Give one, or none.", field="blinds")
    return seated


def _at_depth(table: Table, depth: float) -> Table:
    """The table with every stack at this depth. Other tables are dropped, as chips ignore them."""
    return table.replace(stacks=[depth * table.blinds[1]] * len(table.stacks), field=[])


def _check_posting(table: Table, depth: float) -> None:
    """Refuse a depth at which posting puts a blind all in.

    Its decisions would differ from those of the other depths, and so could not share their chart.
    """
    if post(_at_depth(table, depth)).all_in:
        posted = 1 + (table.ante + table.bb_ante) / table.blinds[1]
        raise InputError(
            f"at a depth of {show_chips(depth)}, posting alone puts the big blind all in. "
            f"Give depths above {show_chips(posted)}, or a smaller ante.",
            field="depths",
        )


def _charted(nodes: Sequence[Node], depths: Sequence[float]) -> ChartNode:
    """One decision of the chart, from its node at each depth."""
    deepest: dict[str, float | None] = {}
    gaps = {}
    for hand in nodes[0].frequency:
        pairs = zip(depths, nodes, strict=True)
        played = [depth for depth, node in pairs if node.frequency[hand] >= _PLAYED]
        deepest[hand] = max(played, default=None)
        if played and (
            folded := [depth for depth in depths if depth < played[-1] and depth not in played]
        ):
            gaps[hand] = tuple(folded)
    shares = tuple(node.share for node in nodes)
    return ChartNode(nodes[0].seat, nodes[0].facing, shares, deepest, gaps)


def _gathered(solutions: Sequence[PushFold], depths: Sequence[float]) -> Iterator[Notice]:
    """A notice that every depth gives is kept as it is. The other notices become one of each kind,
    which names the depths that gave it.
    """
    common = [
        notice
        for notice in solutions[0].notices
        if all(notice in solved.notices for solved in solutions)
    ]
    yield from common
    by_code: dict[str, dict[float, Notice]] = {}
    for depth, solution in zip(depths, solutions, strict=True):
        for notice in solution.notices:
            if notice not in common:
                by_code.setdefault(notice.code, {})[depth] = notice
    for code, found in by_code.items():
        first, *others = found
        also = f", and likewise at {show_runs(others, depths)}" if others else ""
        message = f"At {show_chips(first)} big blinds{also}: {found[first].template}"
        field = found[first].field
        yield Notice(code, message, "depths" if field == "stacks" else field)
