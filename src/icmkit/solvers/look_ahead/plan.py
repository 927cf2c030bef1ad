"""How many hands to play ahead, and how many tables to solve at each.

It rests on the table's size and on fixed costs, never on a clock or on what is installed, so every
machine does the same. A browser refuses what would be too slow there, and never does less.
"""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from icmkit.core import limits
from icmkit.core.checks import as_payouts
from icmkit.core.cores import IN_BROWSER
from icmkit.core.errors import InputError, LimitError
from icmkit.core.ladder import Ladder
from icmkit.core.money import show_chips
from icmkit.core.option_names import option
from icmkit.core.words import counted
from icmkit.solvers.horizon import Horizon, LookAhead
from icmkit.solvers.look_ahead.hands import Posts
from icmkit.solvers.look_ahead.numbering import numbering_of
from icmkit.solvers.look_ahead.search import LaterHand
from icmkit.solvers.table import Table

# Work is in seconds of one core, with Numba.
_AUTO_WORK, _MOST_WORK, _MOST_BYTES = 5.0, 1000.0, 8e8
# Without Numba, as in a browser: times as slow for each table, and the least for each three seats.
_PLAIN_SLOWNESS, _PLAIN_TRIPLE = 6, 0.01
_MOST_IN_BROWSER = 15.0  # in seconds of NumPy, each of which takes a browser about five
# A fixed depth has room for this many tables a hand at least. More than so many steps of each
# stack but the last add nothing.
_FEWEST_TABLES, _FIRST_TABLES, _STEPS = 1500, 4000, 20
# Auto gives each hand this share of the tables of the one before, as later ones matter less.
_AUTO_SHRINK, _AUTO_FEWEST_TABLES = 0.9, 12
_AUTO_HANDS, _AUTO_SHORT_HANDS = 24, 6
# A brief search solves this share of the tables at each hand, but never fewer than this many.
_BRIEF_SHARE, _BRIEF_FEWEST_TABLES = 0.1, 8


class Plan(NamedTuple):
    steps: tuple[LaterHand, ...]
    horizon: Horizon
    seats: int
    is_brief: bool = False


def plan_for(
    table: Table, prizes: Ladder, asked: LookAhead, *, first: int, counted_before: int = 0
) -> Plan:
    """`first` numbers the first later hand: the one about to be dealt is 1.

    `counted_before` is how many of the hands that were asked for are played elsewhere.
    """
    if not table.blinds[1]:
        raise InputError("looking ahead needs blinds. Give them, like 100/200.", field="blinds")
    if asked.hands == "auto":
        widths = _auto_widths(table, _auto_hands(table, prizes))
        if _is_too_slow_here(table, widths):
            raise _too_slow_here(table, "Auto", counted_before)
        averaged = min(len(table.stacks), len(widths))
    else:
        widths, averaged = _widths(table, asked.hands, counted_before), 1
    now, later = _posts(table, asked)
    by_hand = {1: Posts(*table.blinds, table.ante, table.bb_ante)}
    steps = tuple(
        LaterHand(
            by_hand.get(first + at, later if first + at > asked.rise_after else now),
            width,
            1.0 if len(widths) - at >= averaged else (len(widths) - at) / (len(widths) - at + 1),
        )
        for at, width in enumerate(widths)
    )
    hands, rises = len(steps) + counted_before, asked.next_blinds is not None
    blinds, after = (later[:2], asked.rise_after) if rises else (None, None)
    horizon = Horizon(hands, hands - averaged + 1, asked.hands == "auto", blinds, after)
    return Plan(steps, horizon, len(table.stacks))


def brief_plan(plan: Plan) -> Plan:
    """The same hands, with far fewer tables solved at each."""
    if plan.is_brief:
        return plan
    widths = [step.tables for step in plan.steps]
    if widths and not plan.horizon.auto:
        # The first hand has spare room for the raise solver, which push/fold does not pay for.
        widths[0] = min(widths[0], numbering_of(plan.seats).endings)
    steps = tuple(
        step._replace(tables=max(int(width * _BRIEF_SHARE), _BRIEF_FEWEST_TABLES))
        for step, width in zip(plan.steps, widths, strict=True)
    )
    return plan._replace(steps=steps, is_brief=True)


def _posts(table: Table, asked: LookAhead) -> tuple[Posts, Posts]:
    """Before any rise, and after it. A dead small blind is dead for one hand only."""
    small, big = table.blinds
    now = Posts(small or big / 2, big, table.ante, table.bb_ante)
    if asked.next_blinds is None:
        return now, now
    next_small, next_big = np.asarray(asked.next_blinds).tolist()
    if next_big < big:
        raise InputError(
            f"the next big blind, {show_chips(next_big)}, is below today's {show_chips(big)}. "
            "Give both in the unit of the stacks.",
            field="next_blinds",
        )
    return now, Posts(next_small, next_big, *(ante * next_big / big for ante in now[2:]))


def _widths(table: Table, hands: int, counted_before: int) -> list[int]:
    """For a fixed depth."""
    later, usual = hands - counted_before, _usual_widths(table, counted_before)
    if later > 1 and _is_too_slow_here(table, usual[:later]):
        raise _too_slow_here(table, counted(hands, "hand"), counted_before)
    if hands > (most := _most_hands(table, counted_before)):
        raise LimitError(
            f"looking {hands:,} hands ahead is past the limit for this table, as each hand "
            f"multiplies the time and the memory. The most is {counted(most, 'hand')}. "
            f"{option('look_ahead', 'auto')} keeps to a few seconds by merging like endings.",
            field="look_ahead",
        )
    # Only the raise solver has more endings than is usual, and so needs the first hand's room.
    return [_FIRST_TABLES, *usual[1:]][:later]


def _usual_widths(table: Table, counted_before: int) -> list[int]:
    """The first hand has the endings of push/fold. Each further one has room for every steal and
    every pair all in, at each table of the one before.
    """
    seats = len(table.stacks)
    endings, growth = numbering_of(seats).endings, seats * (seats + 1) // 2
    enough = max(_STEPS ** (seats - 1), _FEWEST_TABLES)
    further = range(1, limits.HANDS_AHEAD - counted_before)
    return [endings, *(min(max(endings * growth**at, _FEWEST_TABLES), enough) for at in further)]


def _most_hands(table: Table, counted_before: int) -> int:
    """The greatest fixed depth that is taken. One later hand always is."""
    usual = _usual_widths(table, counted_before)
    further = takewhile(lambda depth: _fits(table, usual[:depth]), range(2, len(usual) + 1))
    return 1 + len(list(further)) + counted_before


def _too_slow_here(table: Table, depth: str, counted_before: int) -> LimitError:
    return LimitError(
        f"looking ahead ({depth}) is too slow for a browser at this table. The most here is "
        f"{counted(_most_hands(table, counted_before), 'hand')}. For more, use icmkit serve, or "
        "the command, on a computer that has it.",
        field="look_ahead",
    )


def is_flat(table: Table, prizes: Ladder) -> bool:
    """Whether the step up to first prize is clearly less than another, as in a satellite."""
    steps = -np.diff(as_payouts(prizes, players=table.players_left))
    return bool(steps[0] < 0.8 * steps.max())


def _auto_hands(table: Table, prizes: Ladder) -> int:
    """Beside other tables, players would soon be moved to fill this one's empty seats. With flat
    prizes, big stacks hardly care how they play while the rest hang on it, so each hand multiplies
    small errors.
    """
    is_short = table.field.any() or is_flat(table, prizes)
    return max(len(table.stacks), _AUTO_SHORT_HANDS) if is_short else _AUTO_HANDS


def _auto_widths(table: Table, most_hands: int) -> list[int]:
    """Depth pays more than width, until too few tables are left to tell the endings apart."""
    seats = len(table.stacks)
    enough = _STEPS ** max(seats - 1, 2)
    for hands in range(most_hands, 0, -1):
        shares = _AUTO_SHRINK ** np.arange(hands)
        tables = _AUTO_WORK / _work(table, is_last=False)
        widths = tables * shares / shares.sum()
        if widths[-1] >= _AUTO_FEWEST_TABLES:
            break
    return [int(one) for one in widths.clip(_AUTO_FEWEST_TABLES, enough)]


def _fits(table: Table, widths: Sequence[int]) -> bool:
    seats, kept = len(table.stacks), sum(widths[:-1])
    # Payoffs are held until the later hands are solved, and one hand's endings while they merge.
    merging = max(widths[:-1], default=0) * (3 * seats * (1 + bool(table.bounty_pool)) + 10)
    held = 8 * numbering_of(seats).endings * (kept * (seats + 2) + merging)
    is_affordable = _total_work(table, widths) <= _MOST_WORK and held <= _MOST_BYTES
    return is_affordable and not _is_too_slow_here(table, widths)


def _is_too_slow_here(table: Table, widths: Sequence[int]) -> bool:
    # NumPy takes as many steps for one table as for many, and busts leave tables of every size.
    each_hand = _PLAIN_TRIPLE * (math.comb(len(table.stacks) + 1, 4) + 2)
    seconds = _PLAIN_SLOWNESS * _total_work(table, widths) + len(widths) * each_hand
    return IN_BROWSER and seconds > _MOST_IN_BROWSER


def _total_work(table: Table, widths: Sequence[int]) -> float:
    before_last = sum(widths[:-1]) * _work(table, is_last=False)
    return before_last + widths[-1] * _work(table, is_last=True)


def _work(table: Table, *, is_last: bool) -> float:
    """For one table. Fitted by timing: most of it is the ICM of each ending."""
    seats, elsewhere = len(table.stacks), np.count_nonzero(table.field)
    if seats + elsewhere > limits.SEATS:
        icm = (0.5 + seats / 5) * (1 + math.sqrt(elsewhere) / 30)
    else:
        icm = 2 ** (seats + elsewhere) / 1000
    each = icm + (0.7 if is_last else 1.3)
    return float(each * 1e-6 * numbering_of(seats).endings)
