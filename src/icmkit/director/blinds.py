"""Design a blind structure that ends on time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from icmkit.core import limits
from icmkit.core.arrays import Number
from icmkit.core.checks import as_count, as_number
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.option_names import if_offered, option
from icmkit.core.structure import (
    LEVEL_MINUTES,
    Level,
    Structure,
    StructureInputs,
    as_minutes,
    minutes_in,
    show_time,
    tidy,
)
from icmkit.core.words import listed
from icmkit.director.chip_sets import ChipSet, as_chips, chip_set

END_BIG_BLINDS = 20  # in play when a tournament is about over
_SHALLOWEST, _DEEP, _DEEPEST = 20, 100, 500  # starting stacks, in big blinds
_SLOWEST, _STEADY, _BRISK, _FASTEST = 1.2, 1.33, 1.5, 2  # from one level to the next
# There is always a round amount within this factor of any target.
_NEAR = 1.34
_BREAKS = (10, 15, 20)
_LEAST_PLAY, _MOST_PLAY = 90, 120  # minutes between breaks
_SPARE_LEVELS = 3
_MOST_HOURS = 100


@dataclass(frozen=True)
class _Timetable:
    count: int  # of levels, to the planned end
    minutes: float
    last: float  # the minutes of the last of them, which takes up any slack
    between: int  # levels from one break to the next
    pause: int


def blind_structure(
    entries: int,
    *,
    stack: Number,
    hours: Number,
    level: Number = LEVEL_MINUTES,
    smallest_chip: Number | None = None,
    chips: Iterable[Number] | None = None,
    bb_ante: bool = False,
) -> Structure:
    """Levels of `level` minutes and breaks that last `hours` in all.

    By then the big blind is about a twentieth of the chips in play. `chips` are the values in the
    set; without them it is a usual set, from `smallest_chip` up. With `bb_ante`, the big blind
    posts an ante of one big blind.
    """
    entries = as_count(entries, field="entries", least=2)
    limits.check_count(entries, field="entries")
    stack = as_chips(stack, field="stack")
    minutes = as_minutes(level, field="level")
    total = _total_minutes(hours, minutes)
    box = chip_set(stack, smallest_chip, chips)
    plan = StructureInputs(entries, stack, box.values[0])
    _check_depth(plan)

    # From here on, an amount is a small blind.
    target = entries * stack / END_BIG_BLINDS / 2
    amounts = box.small_blinds(target * 100)
    end = min(amounts, key=lambda blind: abs(math.log(blind / target)) + amounts[blind])
    starts = _starts(amounts, stack)
    times = _slow_enough(total, minutes, [blind for blind in amounts if starts[-1] <= blind <= end])
    start = next(
        (blind for blind in starts if end / blind >= _STEADY ** (times.count - 1)), starts[-1]
    )
    if sum(start <= blind <= end for blind in amounts) < times.count:
        start = starts[-1]
    blinds = _rising(amounts, start, end, times.count)
    blinds += _further(amounts, blinds[-1], target)

    rows = list(_rows(blinds, times, box, bool(bb_ante)))
    playing = [at for at, row in enumerate(rows) if not row.is_break]
    cut = playing[times.count - 1] + 1
    levels, overtime = tuple(rows[:cut]), tuple(rows[cut:])
    notices = tuple(_notices(levels, overtime, plan, box, minutes, times))
    return Structure(levels, overtime, inputs=plan, notices=notices)


def _total_minutes(hours: object, level: float) -> int:
    number = as_number(hours, field="hours")
    if number > _MOST_HOURS:
        raise InputError(
            f"hours is {quoted(hours)}. Give hours, not minutes: {_MOST_HOURS} at most.",
            field="hours",
        )
    if (total := round(number * 60)) < 2 * level:
        raise InputError(
            f"hours is {quoted(hours)}, too short for two levels of {show_chips(level)} minutes. "
            "Give more hours or shorter levels.",
            field="hours",
        )
    return total


def _check_depth(plan: StructureInputs) -> None:
    least = 2 * plan.smallest_chip * _SHALLOWEST
    if plan.stack < least:
        raise InputError(
            f"a stack of {plan.stack:,} is under {_SHALLOWEST} big blinds when the smallest chip "
            f"is {plan.smallest_chip:,}. Give a stack of {least:,} or more"
            f"{', or a smaller chip' if plan.smallest_chip > 1 else ''}.",
            field="stack",
        )


def _starts(amounts: dict[int, float], stack: int) -> list[int]:
    """The small blinds that could open play, the highest first.

    Stacks should start deep, and a familiar amount is preferred to an odd one.
    """
    deep = [blind for blind in amounts if _DEEP <= stack / (2 * blind) <= _DEEPEST]
    familiar = [blind for blind in deep if amounts[blind] <= 0.01]
    return (familiar or deep)[::-1] or [min(amounts)]


def _slow_enough(total: int, minutes: float, amounts: Sequence[int]) -> _Timetable:
    """A timetable with no more levels than there are `amounts` of blinds to fill them.

    If levels of `minutes` would be too many, they are lengthened five minutes at a time.
    """
    most = min(len(amounts), 1 + int(math.log(amounts[-1] / amounts[0], _SLOWEST)))
    while (times := _timetable(total, minutes)).count > most:
        minutes = int(minutes // 5 + 1) * 5
        if minutes > _MOST_PLAY:
            raise InputError(
                f"these chips make only {most} different levels, too few for {show_time(total)} "
                "of play. Give fewer hours, a larger stack or a smaller chip.",
                field="hours",
            )
    return times


def _timetable(total: int, minutes: float) -> _Timetable:
    """The levels and breaks that come nearest to filling the time."""
    most = max(int(_MOST_PLAY // minutes), 1)
    slack, pause, count = min(
        (
            (total - count * minutes - (count - 1) // most * pause, pause, count)
            for pause in _BREAKS
            for count in range(2, int(total // minutes) + 3)
        ),
        # The last level takes up the slack, and should not lose more than half of its length.
        # After that, the least slack wins, and then the shortest break.
        key=lambda fit: (fit[0] < -minutes / 2, abs(fit[0]), fit[1]),
    )
    evenly = math.ceil(count / math.ceil(count / most))
    between = min(max(evenly, math.ceil(_LEAST_PLAY / minutes)), most)
    return _Timetable(count, minutes, tidy(minutes + slack), between, pause)


def _rising(amounts: dict[int, float], start: int, end: int, count: int) -> list[int]:
    """Choose `count` small blinds from `start` to `end`.

    Each step costs more the further it is from an even rate of growth, and the odder its amount
    looks. We find the cheapest sequence by dynamic programming. No step more than doubles, so the
    sequence may stop short of `end`.
    """
    step = math.log(min((end / start) ** (1 / (count - 1)), _FASTEST))
    above = {
        low: [blind for blind in amounts if low < blind <= min(low * _FASTEST, end)]
        for low in amounts
    }
    ways = {start: (0.0, [start])}
    for _ in range(count - 1):
        longer: dict[int, tuple[float, list[int]]] = {}
        for low, (cost, way) in ways.items():
            for high in above[low]:
                total = cost + (math.log(high / low) - step) ** 2 + amounts[high]
                if high not in longer or total < longer[high][0]:
                    longer[high] = (total, [*way, high])
        ways = longer
    return ways[max(ways)][1]


def _further(amounts: dict[int, float], last: int, target: float) -> list[int]:
    """The small blinds for overtime: enough to reach `target`, and then a few spare levels."""
    further, spare = [], _SPARE_LEVELS
    while spare:
        if last * _NEAR >= target:
            spare -= 1
        near = [blind for blind in amounts if last < blind <= last * _FASTEST]
        _, last = min(
            (math.log(blind / last / _BRISK) ** 2 + amounts[blind], blind) for blind in near
        )
        further.append(last)
    return further


def _rows(blinds: list[int], times: _Timetable, box: ChipSet, bb_ante: bool) -> Iterator[Level]:
    for at, small in enumerate(blinds):
        if at and at % times.between == 0:
            kept = box.needed_for(blinds[at:])
            gone = [f"{chip:,}s" for chip in box.values if chip not in kept.values]
            note = f"Colour up the {listed(gone, most=len(gone))}" if gone else ""
            yield Level(0, 0, 0, times.pause, True, note)
            box = kept
        minutes = times.last if at == times.count - 1 else times.minutes
        yield Level(small, 2 * small, 2 * small if bb_ante else 0, minutes)


def _notices(
    levels: Sequence[Level],
    overtime: Sequence[Level],
    plan: StructureInputs,
    box: ChipSet,
    asked: float,
    times: _Timetable,
) -> Iterator[Notice]:
    if plan.stack % math.gcd(*box.values):
        yield Notice(
            "stack_not_in_chips", f"These chips cannot make a stack of {plan.stack:,}.", "stack"
        )
    if (depth := plan.stack // int(levels[0].big_blind)) < _DEEP:
        said = f"Stacks start at only {depth} big blinds, as the chips make no smaller blinds."
        yield Notice("shallow_start", said, "stack")
    if times.minutes != asked:
        said = (
            f"Levels are {times.minutes} minutes, not {show_chips(asked)}: "
            "there are too few round amounts to fill the time with shorter ones."
        )
        yield Notice("levels_lengthened", said, "level")
    rows, end = [*levels, *overtime], plan.entries * plan.stack / END_BIG_BLINDS
    reached = next(at for at, row in enumerate(rows) if row.big_blind * _NEAR >= end)
    if reached >= len(levels):
        said = (
            f"Blinds cannot rise fast enough to end in {show_time(minutes_in(levels))} without "
            f"more than doubling. Expect about {show_time(minutes_in(rows[: reached + 1]))}."
            + if_offered(f" Give more {option('hours')} or a shorter {option('level')}.")
        )
        yield Notice("runs_over", said, "hours")
