"""The look-ahead's slow twins. They use the full push/fold solver, and none of its own code."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

import icmkit
from icmkit.core.cores import one_thread
from icmkit.solvers.objective import as_objective, worth_now
from icmkit.solvers.pushfold.game import PushFoldGame
from icmkit.solvers.pushfold.solution import solve

# Ganzfried and Sandholm (AAMAS 2008): 13,500 chips in steps of 300, button first.
STEP, STEPS, BLINDS, PRIZES = 300, 45, (300, 600), [50, 30, 20]


def states(steps=STEPS):
    return [(a, b, steps - a - b) for a in range(1, steps) for b in range(1, steps - a)]


def table_at(state):
    return icmkit.Table([STEP * one for one in state], blinds=BLINDS)


@one_thread()
def after_one_hand(table, objective):
    return np.array(solve(PushFoldGame(table, objective)).equity_after)


@dataclass(frozen=True)
class _Corrected:
    """ICM, plus what `gap(table, ending)` adds to it."""

    icm: object
    gap: object
    horizon = None

    @property
    def prizes(self):
        return self.icm.prizes

    @property
    def at_once(self):
        return self.icm

    @property
    def briefly(self):
        return self

    def worth(self, table, outcomes, progress=None):
        return self.icm.worth(table, outcomes) + [self.gap(table, one) for one in outcomes]


def sweep(job):
    """The gaps from ICM at these states, given those of one hand less at every state."""
    some, gaps = job

    def gap(_, ending):
        if not all(ending.stacks):
            return np.zeros(3)
        # A split pot can leave half a step. Such an ending is the mean of the states beside it.
        moved = np.roll(ending.stacks, -1) / STEP
        around = product(*({math.floor(one), math.ceil(one)} for one in moved))
        return np.roll(np.mean([gaps[one] for one in around if one in gaps], axis=0), 1)

    objective = _Corrected(as_objective(PRIZES), gap)
    return {
        state: after_one_hand(table_at(state), objective) - icmkit.equity(state, prizes=PRIZES)
        for state in some
    }


def value_iteration(sweeps, steps=STEPS, map=map):
    """[sweep, state, seat]: the gap from ICM. Sweep n looks n hands ahead."""
    every = states(steps)
    found = [dict.fromkeys(every, np.zeros(3))]
    for _ in range(sweeps):
        parts = map(sweep, [(every[start::4], found[-1]) for start in range(4)])
        found.append({state: gap for part in parts for state, gap in part.items()})
    return np.array([[gaps[state] for state in every] for gaps in found])


def one_hand_ahead(prizes, blinds=None):
    """An objective that runs the full solver on every ending."""
    icm = as_objective(prizes)

    def gap(table, ending):
        alive = [seat for seat, stack in enumerate(ending.stacks) if stack]
        seats, found = alive[1:] + alive[:1], np.zeros(len(ending.stacks))
        if len(alive) < 2 or len(alive) + len(table.field) < 3:
            return found
        share, rise = table.progressive or 1, (blinds or table.blinds)[1] / table.blinds[1]
        heads = [table.bounties[one] + ending.cash[one] * (1 - share) / share for one in seats]
        pool = table.bounty_pool - sum(ending.cash)
        bounties = {"bounties": heads, "progressive": table.progressive, "bounty_pool": pool}
        if isinstance(table.mystery, tuple):
            mean = np.mean(table.mystery)
            bounties = {"mystery": [mean] * round(pool / mean), "mystery_from": table.mystery_from}
        elif table.mystery:
            bounties = {"mystery": pool, "mystery_from": table.mystery_from}
        later = icmkit.Table(
            [ending.stacks[seat] for seat in seats],
            blinds=blinds or table.blinds,
            ante=table.ante * rise,
            bb_ante=table.bb_ante * rise,
            field=table.field,
            online=table.online,
            **bounties,
        )
        now, after = worth_now(icm, later), after_one_hand(later, icm)
        # The table keeps its total. Each seat's part goes by its room to fall and to rise.
        sure = [*prizes, *[0] * later.players_left][later.players_left - 1]
        room = (after - sure) * (max(prizes) + table.bounty_pool - after)
        found[seats] = after - now + (now - after).sum() * room / room.sum()
        return found

    return _Corrected(icm, gap)
