"""How many hands to play ahead, and how many tables to solve at each.

`objective` makes the plan once, and `search` follows it. The number of tables that are solved at a
hand is called its *width*.

The plan depends on the table's size and on fixed estimates of cost. It never depends on a clock or
on what is installed, so every machine gives the same figures. For the same reason, a browser
refuses a plan that would be too slow there, and does not fall back on a smaller one.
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

# Work is measured in seconds of one core, with Numba. "auto" aims at `_AUTO_WORK`, and a fixed
# depth is refused if it would pass either of the other two limits.
_AUTO_WORK, _MOST_WORK, _MOST_BYTES = 5.0, 1000.0, 8e8
# Without Numba, as in a browser, each table takes `_PLAIN_SLOWNESS` times as long. There is also a
# fixed cost of `_PLAIN_TRIPLE` seconds for each set of three seats that can be all in together.
_PLAIN_SLOWNESS, _PLAIN_TRIPLE = 6, 0.01
_MOST_IN_BROWSER = 15.0  # in seconds of NumPy, each of which takes a browser about five
# At a fixed depth, the first hand may solve `_FIRST_TABLES` tables, and each later one at least
# `_FEWEST_TABLES`. There is no gain in telling apart more than `_STEPS` sizes of each stack. The
# last stack does not count, since the others determine it.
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
    """Plan the hands that the search will play.

    `first` is the number of its first hand, where the hand about to be dealt is 1. `counted_before`
    is how many of the hands that were asked for the caller solves by itself.
    """
    if not table.blinds[1]:
        raise InputError(
            "looking ahead needs blinds. Give them, like 100/200.", field="blinds", code="missing"
        )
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
        # The first hand's width is large enough for the raise solver's many endings. A brief search
        # takes its share of the smaller number that push/fold has.
        widths[0] = min(widths[0], numbering_of(plan.seats).ending_count)
    steps = tuple(
        step._replace(tables=max(int(width * _BRIEF_SHARE), _BRIEF_FEWEST_TABLES))
        for step, width in zip(plan.steps, widths, strict=True)
    )
    return plan._replace(steps=steps, is_brief=True)


def _posts(table: Table, asked: LookAhead) -> tuple[Posts, Posts]:
    """The blinds and antes of the later hands, before and after any rise.

    If this hand has no small blind, the later hands still do.
    """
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
    """The width of each hand at a fixed depth. Raises `LimitError` if that is too deep."""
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
    # The first hand gets extra width, for the many endings of the raise solver.
    return [_FIRST_TABLES, *usual[1:]][:later]


def _usual_widths(table: Table, counted_before: int) -> list[int]:
    """The widths for the greatest fixed depth, if the real hand is push/fold.

    The first hand can solve every ending of the real one. Each further hand is wider by a factor
    that allows for every steal of the blinds, and every pair of players all in.
    """
    seats = len(table.stacks)
    endings, growth = numbering_of(seats).ending_count, seats * (seats + 1) // 2
    enough = max(_STEPS ** (seats - 1), _FEWEST_TABLES)
    further = range(1, limits.HANDS_AHEAD - counted_before)
    return [endings, *(min(max(endings * growth**at, _FEWEST_TABLES), enough) for at in further)]


def _most_hands(table: Table, counted_before: int) -> int:
    """The greatest fixed depth that is allowed at this table. One later hand always is."""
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
    """The most hands that "auto" plays ahead.

    It plays fewer in two cases. If there are other tables, players would soon be moved here to fill
    the empty seats, which the search does not model. If the prizes are flat, the big stacks hardly
    care how they play, although the other seats depend on it. Each hand then multiplies small
    errors.
    """
    is_short = table.field.any() or is_flat(table, prizes)
    return max(len(table.stacks), _AUTO_SHORT_HANDS) if is_short else _AUTO_HANDS


def _auto_widths(table: Table, most_hands: int) -> list[int]:
    """Share the budget of work among as many hands as it allows.

    An extra hand improves the answer more than extra width does, until the last hand has too few
    tables to tell the endings apart.
    """
    seats = len(table.stacks)
    enough = _STEPS ** max(seats - 1, 2)
    for hands in range(most_hands, 0, -1):
        shares = _AUTO_SHRINK ** np.arange(hands)
        tables = _AUTO_WORK / _work(table, is_last=False)
        widths = tables * shares / shares.sum()
        if widths[-1] >= _AUTO_FEWEST_TABLES:
            break
    return [int(width) for width in widths.clip(_AUTO_FEWEST_TABLES, enough)]


def _fits(table: Table, widths: Sequence[int]) -> bool:
    """Whether a search of these widths keeps within the limits on time and memory."""
    seats, kept = len(table.stacks), sum(widths[:-1])
    # Every hand's payoffs stay in memory until the later hands are solved. On top of that, the
    # endings of one hand at a time are held while they are merged.
    merging = max(widths[:-1], default=0) * (3 * seats * (1 + bool(table.bounty_pool)) + 10)
    held = 8 * numbering_of(seats).ending_count * (kept * (seats + 2) + merging)
    is_affordable = _total_work(table, widths) <= _MOST_WORK and held <= _MOST_BYTES
    return is_affordable and not _is_too_slow_here(table, widths)


def _is_too_slow_here(table: Table, widths: Sequence[int]) -> bool:
    # NumPy makes as many calls for one table as for many. Busts leave tables of every smaller size,
    # and each size needs its own calls.
    each_hand = _PLAIN_TRIPLE * (math.comb(len(table.stacks) + 1, 4) + 2)
    seconds = _PLAIN_SLOWNESS * _total_work(table, widths) + len(widths) * each_hand
    return IN_BROWSER and seconds > _MOST_IN_BROWSER


def _total_work(table: Table, widths: Sequence[int]) -> float:
    before_last = sum(widths[:-1]) * _work(table, is_last=False)
    return before_last + widths[-1] * _work(table, is_last=True)


def _work(table: Table, *, is_last: bool) -> float:
    """The seconds that one table takes. Most of them go on the ICM of each ending.

    The constants were fitted to timings.
    """
    seats, elsewhere = len(table.stacks), np.count_nonzero(table.field)
    if seats + elsewhere > limits.SEATS:
        icm = (0.5 + seats / 5) * (1 + math.sqrt(elsewhere) / 30)
    else:
        icm = 2 ** (seats + elsewhere) / 1000
    each = icm + (0.7 if is_last else 1.3)
    return float(each * 1e-6 * numbering_of(seats).ending_count)
