"""Future game simulation as what is played for: ICM, after some more hands of push/fold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from icmkit.arrays import Floats, Progress
from icmkit.cores import one_thread
from icmkit.errors import InputError
from icmkit.ladder import Ladder
from icmkit.notices import Notice
from icmkit.play.ahead.hands import Tables
from icmkit.play.ahead.plan import Plan, plan_for
from icmkit.play.ahead.reach import unsolved_reach
from icmkit.play.ahead.search import Search, plays_on
from icmkit.play.horizon import Horizon, as_look_ahead
from icmkit.play.objective import Icm, Objective
from icmkit.play.pots import Settled, paid_at_once
from icmkit.play.solving import DEEP_FOR_PUSH_FOLD, effective_depth
from icmkit.play.table import Table
from icmkit.words import counted

# The last search. A page asks for it again whenever a range, a seat or a split is changed.
_recent: dict[object, Floats] = {}

TOO_DEEP = Notice(
    "too_deep_to_look_ahead",
    f"Two stacks or more are over {DEEP_FOR_PUSH_FOLD} big blinds. That is too deep for push/fold "
    "to stand for the next hands, so what the look-ahead changes is a rough guide.",
    "look_ahead",
)
TABLES_HELD = Notice(
    "other_tables_held",
    "The look-ahead plays this table alone. The other tables are held still: nobody there posts a "
    "blind or busts, and nobody moves here.",
    "look_ahead",
)


@dataclass(frozen=True)
class FutureGame:
    """Unless the `button_moves`, outcomes are stacks as they sit, with their hand still to come."""

    at_once: Icm
    plan: Plan
    button_moves: bool

    @property
    def prizes(self) -> Ladder:
        return self.at_once.prizes

    @property
    def horizon(self) -> Horizon:
        return self.plan.horizon

    @one_thread()
    def worth(
        self, table: Table, outcomes: Sequence[Settled], progress: Progress | None = None
    ) -> Floats:
        now = self.at_once.worth(table, outcomes)
        if not self.plan.steps:
            return now
        stacks = np.array([outcome.stacks for outcome in outcomes])
        cash = np.array([outcome.cash for outcome in outcomes])
        key = (
            table,
            self.prizes.prizes,
            self.plan,
            self.button_moves,
            stacks.tobytes(),
            cash.tobytes(),
        )
        if (gaps := _recent.get(key)) is None:
            endings = Tables(stacks, _heads(table, cash), table.bounty_pool - cash.sum(axis=1))
            search = Search(table, self.at_once, self.plan.steps, progress)
            gaps = search.after_hand(
                endings, unsolved_reach(table, stacks), button_moves=self.button_moves
            )
            _recent.clear()
            _recent[key] = gaps
        worth: Floats = now + gaps
        return worth

    def notices(self, table: Table) -> Iterator[Notice]:
        horizon = self.horizon
        if not plays_on(len(table.stacks), table):
            said = "Two players left are valued by ICM, so looking ahead changes nothing."
            yield Notice("nothing_ahead", said, "look_ahead")
            return
        if effective_depth(table) > DEEP_FOR_PUSH_FOLD:
            yield TOO_DEEP
        if table.field.any():
            yield TABLES_HELD
        if horizon.next_blinds and all(
            step.posts[:2] != horizon.next_blinds for step in self.plan.steps
        ):
            yield Notice(
                "rise_not_reached",
                f"The blinds rise only after the {counted(horizon.hands, 'hand')} of this "
                "look-ahead, so the rise plays no part.",
                "rise_after",
            )


def looking_ahead(
    objective: Objective,
    table: Table,
    look_ahead: object,
    *,
    start: Literal["next hand", "this hand", "this hand solved"] = "next hand",
) -> FutureGame | None:
    """From a function's argument. `start` is the first hand that counts. A caller may solve it."""
    if (asked := as_look_ahead(look_ahead)) is None:
        return None
    if not isinstance(objective, Icm):
        raise InputError(
            "looking ahead corrects ICM, and chip EV has no prizes. Give prizes, or leave it out.",
            field="look_ahead",
        )
    moves, solved = start != "this hand", start == "this hand solved"
    return FutureGame(
        objective, plan_for(table, asked, first=1 + moves, counted_before=solved), moves
    )


def _heads(table: Table, cash: Floats) -> Floats:
    """What is not paid of a progressive bounty goes on the winner's head."""
    if not table.bounty_pool:
        return np.empty((len(cash), 0))
    paid_now = paid_at_once(table) or 1.0  # where none is ever paid, the heads do not matter
    heads: Floats = np.array(table.bounties) + cash * (1 - paid_now) / paid_now
    return heads
