"""The way into the look-ahead: an `Objective` that plays more hands before it applies ICM.

A solver asks its objective what the outcomes of the real hand are worth. `FutureGame` answers with
their ICM equity, plus the gaps that `search` finds by following the `plan`.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import Literal, Self

import numpy as np
from cachetools import LRUCache

from icmkit.core.arrays import Floats, Progress
from icmkit.core.cores import one_thread
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.notices import Notice
from icmkit.solvers.horizon import Horizon, as_look_ahead
from icmkit.solvers.look_ahead.hands import Tables
from icmkit.solvers.look_ahead.notices import look_ahead_notices
from icmkit.solvers.look_ahead.plan import Plan, brief_plan, plan_for
from icmkit.solvers.look_ahead.reach import crowded_reach, unsolved_reach
from icmkit.solvers.look_ahead.search import Search
from icmkit.solvers.objective import Icm, Objective, in_bounties
from icmkit.solvers.pots import Settled, paid_at_once
from icmkit.solvers.table import Table

# The gaps that the last few searches found. A page asks for them again whenever a range, a seat or
# a split is changed, and one solve may value its endings in several batches.
_recent: LRUCache[object, Floats] = LRUCache(maxsize=16)
_recent_lock = Lock()


@dataclass(frozen=True)
class FutureGame:
    """Values stacks by future game simulation.

    Usually the outcomes are the stacks after a hand, so the `button_moves` before the next one. If
    it does not, they are the stacks as they sit now, with their own hand still to be dealt.
    """

    at_once: Icm
    plan: Plan
    button_moves: bool

    @property
    def prizes(self) -> Ladder:
        return self.at_once.prizes

    @property
    def horizon(self) -> Horizon:
        return self.plan.horizon

    @property
    def briefly(self) -> Self:
        return replace(self, plan=brief_plan(self.plan))

    @one_thread()
    def worth(
        self, table: Table, outcomes: Sequence[Settled], progress: Progress | None = None
    ) -> Floats:
        now = self.at_once.worth(table, outcomes)
        if not self.plan.steps:
            return now
        stacks = np.array([outcome.stacks for outcome in outcomes], dtype=float)
        cash = np.array([outcome.cash for outcome in outcomes], dtype=float)
        digest = hashlib.sha256(stacks.tobytes() + cash.tobytes()).digest()
        key = table, self.prizes.prizes, self.plan, self.button_moves, digest
        with _recent_lock:
            gaps = _recent.get(key)
        if gaps is None:
            endings = Tables(stacks, _heads(table, cash), table.bounty_pool - cash.sum(axis=1))
            reach = (crowded_reach if self.plan.is_brief else unsolved_reach)(table, stacks)
            equity = now - in_bounties(table, stacks, cash, table.bounty_pool)
            search = Search(table, self.at_once, self.plan.steps, progress)
            gaps = search.after_hand(endings, reach, equity, button_moves=self.button_moves)
            with _recent_lock:
                _recent[key] = gaps
        worth: Floats = now + gaps
        return worth

    def notices(self, table: Table) -> list[Notice]:
        return list(look_ahead_notices(table, self.prizes, self.plan))


def looking_ahead(
    objective: Objective,
    table: Table,
    look_ahead: object,
    *,
    start: Literal["next hand", "this hand", "this hand solved"] = "next hand",
) -> FutureGame | None:
    """The objective for a public function's `look_ahead` argument, or None if it is off.

    `start` names the first hand that counts towards the depth. With "this hand solved", the hand
    about to be dealt counts, but the caller solves it, so the search plays one hand fewer.
    """
    if (asked := as_look_ahead(look_ahead)) is None:
        return None
    if not isinstance(objective, Icm):
        raise InputError(
            "looking ahead corrects ICM, so it is not for chips. Play for money, or turn it off.",
            field="look_ahead",
        )
    moves, solved = start != "this hand", start == "this hand solved"
    return FutureGame(
        objective,
        plan_for(table, objective.prizes, asked, first=1 + moves, counted_before=solved),
        moves,
    )


def _heads(table: Table, cash: Floats) -> Floats:
    """The bounty on each player after each outcome, given the `cash` that each has won.

    The part of a progressive bounty that is not paid in cash goes on the winner's head.
    """
    if not table.bounty_pool:
        return np.empty((len(cash), 0))
    paid_now = paid_at_once(table) or 1.0  # If no part is ever paid, the heads do not matter.
    heads: Floats = np.array(table.bounties) + cash * (1 - paid_now) / paid_now
    return heads
