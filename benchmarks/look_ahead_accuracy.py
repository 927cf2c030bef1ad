"""The look-ahead against its slow twins. Errors are in a pool of 100. It takes about 15 minutes."""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import icmkit
from icmkit.holdem.orders import orders_of
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import as_objective, untouched, worth_now
from icmkit.solvers.pots import Settled, post, settle

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import real_card_hand
import slow_look_ahead as slow

_SWEEPS = 24
_TABLES = [
    (icmkit.Table([3, 20, 22, 6], blinds=(0.5, 1), bb_ante=1), [50, 30, 20]),
    (icmkit.Table([9, 4, 14, 2.5, 7], blinds=(0.5, 1), ante=0.125), [50, 30, 20]),
    (icmkit.Table([12, 6, 18, 4, 9, 15], blinds=(0.5, 1), bb_ante=1), [35, 24, 16, 11, 8, 6]),
]
# Posting puts from one to five seats all in.
_SHORT_TABLES = [
    icmkit.Table([4, 3, 5, 1.5], blinds=(0.5, 1), bb_ante=1),
    icmkit.Table([3, 0.7, 5, 0.4, 1.8], blinds=(0.5, 1), bb_ante=1),
    icmkit.Table([0.1, 0.2, 4, 6, 5], blinds=(0.5, 1), ante=0.2),
    icmkit.Table([0.1, 0.2, 0.15, 3, 5, 4], blinds=(0.5, 1), ante=0.2, bounties=10),
    icmkit.Table([0.1, 0.2, 0.15, 0.05, 0.12, 9, 12, 5], blinds=(0.5, 1), ante=0.2),
]


def endings_of(table):
    """The steals, then the pots of two players, and then those of three."""
    paths = [path for size in (1, 2, 3) for path in combinations(range(len(table.stacks)), size)]
    orders = [dict(zip(p, order, strict=True)) for p in paths for order in orders_of(len(p))]
    return [settle(table, post(table), order) for order in orders]


def row(work, errors, target, more=""):
    errors = np.abs(errors)
    result = f"{errors.mean():.3f} on average, {errors.max():.2f} at worst{more}"
    print(f"| {work} | | | {result} | {target} |", flush=True)


def _gap(job):
    state, hands = job
    ahead = icmkit.future_equity(slow.table_at(state), prizes=slow.PRIZES, look_ahead=hands)
    return ahead - icmkit.equity(state, prizes=slow.PRIZES)


def three_handed(pool, sweeps):
    states, limit = slow.states(), sweeps[-1]
    worst = " / ".join(f"{slow.STEP * steps:,}" for steps in states[np.abs(limit).max(1).argmax()])
    row(f"ICM against {_SWEEPS} sweeps, {len(states)} states", limit, "about 0.36", f" ({worst})")
    leak = 0.0
    for hands, target in (("auto", "0.05"), (1, "0.04"), (3, "0.05")):
        gaps = np.array(list(pool.map(_gap, [(state, hands) for state in states], chunksize=16)))
        twin = limit if hands == "auto" else sweeps[hands]
        row(f"`future_equity`, look-ahead {hands}, against the sweeps", gaps - twin, target)
        leak = max(leak, np.abs(gaps.sum(axis=1)).max())
    table, icm = slow.table_at(states[0]), as_objective(slow.PRIZES)
    every = [Settled(list(slow.table_at(state).stacks), [0.0] * 3) for state in states]
    for hands, target in ((1, "0.04"), (3, "0.05")):
        ahead = looking_ahead(icm, table, hands, start="this hand")
        gaps = ahead.worth(table, every) - icm.worth(table, every)
        row(f"The later hands' solver alone, {hands} ahead", gaps - sweeps[hands], target)
        leak = max(leak, np.abs(gaps.sum(axis=1)).max())
    print(f"| Money made or lost, in all of those | | | {leak:.0e} at worst | 0 |", flush=True)


def _on_every_ending(job):
    table, prizes = job
    icm, endings = as_objective(prizes), endings_of(table)
    twin = slow.one_hand_ahead(prizes).worth(table, endings)
    ours = looking_ahead(icm, table, 1).worth(table, endings)
    return ours - twin, np.abs(icm.worth(table, endings) - twin).mean()


def more_seats(pool):
    for (table, _), (errors, icm) in zip(_TABLES, pool.map(_on_every_ending, _TABLES), strict=True):
        work = f"One ahead at {len(table.stacks)} seats, against the full solver on every ending"
        row(work, errors, "", f"; ICM {icm:.2f}")


def _against_real_cards(table):
    icm = as_objective(slow.PRIZES)
    real = real_card_hand.worth_after(table, slow.PRIZES, deals=400_000, rounds=60)
    ours = looking_ahead(icm, table, 1, start="this hand").worth(table, [untouched(table)])[0]
    return np.array([ours - real, worth_now(icm, table) - real]) * 100 / real.sum()


def all_in_by_posting(pool):
    errors, icm = np.hstack(list(pool.map(_against_real_cards, _SHORT_TABLES)))
    work = "One later hand with seats all in by posting, against real cards"
    row(work, errors, "", f"; ICM {np.abs(icm).mean():.2f}")


def steadiness():
    """How far the endings of steals and two-way pots move when every stack gains a few chips."""
    stacks = np.array([10, 12, 8, 15, 6, 9, 20, 4, 11]) * 1000
    more = np.array([3, 17, 9, 31, 22, 5, 41, 13, 27])
    for seats, prizes in ((4, slow.PRIZES), (9, slow.PRIZES), (6, [20] * 5), (9, [12.5] * 8)):
        icm, gaps = as_objective(prizes), []
        for times in (1, 3):
            chips = (stacks + times * more)[:seats]
            table = icmkit.Table(chips, blinds=(500, 1000), bb_ante=1000)
            endings = endings_of(table)
            ahead = looking_ahead(icm, table, "auto").worth(table, endings)
            gaps.append((ahead - icm.worth(table, endings))[: seats + 3 * math.comb(seats, 2)])
        work = f"`auto` against itself with a few more chips, {seats} seats, {len(prizes)} paid"
        row(work, gaps[0] - gaps[1], "", f"; ICM {np.abs(gaps).mean():.2f}")


def main():
    steadiness()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        more_seats(pool)
        all_in_by_posting(pool)
        three_handed(pool, slow.value_iteration(_SWEEPS, map=pool.map))
