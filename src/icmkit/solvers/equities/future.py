"""What the stacks are worth as they sit, with the coming blinds counted."""

from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats, Numbers, Progress
from icmkit.core.cores import one_thread
from icmkit.core.notices import Notice
from icmkit.solvers.horizon import Asked, Horizon
from icmkit.solvers.look_ahead.holding import Bounds
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.look_ahead.search import plays_on
from icmkit.solvers.objective import as_objective, untouched, worth_now
from icmkit.solvers.pushfold.game import PushFoldGame
from icmkit.solvers.pushfold.solution import solve
from icmkit.solvers.table import Table, as_table


class Foreseen(NamedTuple):
    equity: Floats
    horizon: Horizon | None
    notices: list[Notice]


def future_equity(
    table: Table, *, prizes: Numbers, look_ahead: Asked = "auto", progress: Progress | None = None
) -> Floats:
    """Each seat's equity before posting, if the next `look_ahead` hands are played as push/fold.

    The first of them is the hand that the table is seated for. An array holds no notices:
    `valuation` gives the same figures with them, and says what "auto" did.
    """
    return foresee(as_table(table), prizes, look_ahead, progress).equity


@one_thread()
def foresee(
    table: Table, prizes: object, look_ahead: object, progress: Progress | None
) -> Foreseen:
    """Each seat's equity with a look-ahead, and what was done to find it.

    The first hand matters most, so it is played by the full push/fold solver.
    """
    icm = as_objective(prizes)
    ahead = looking_ahead(icm, table, look_ahead, start="this hand solved")
    if ahead is None:
        return Foreseen(worth_now(icm, table), None, [])
    notices = list(ahead.notices(table))
    if plays_on(len(table.stacks), table):
        solved = solve(PushFoldGame(table, ahead), progress=progress)
        # This hand is part of the look-ahead too, so like the later ones it must not move equity to
        # the other tables.
        now = worth_now(icm, table)
        gaps = np.array([solved.equity_after]) - now
        equity = (
            now + Bounds(table, ahead.prizes).held(np.array([table.stacks]), now[None], gaps)[0]
        )
        notices += [notice for notice in solved.notices if notice.code == "not_converged"]
    else:
        equity = ahead.worth(table, [untouched(table)], progress)[0]
    return Foreseen(equity, ahead.horizon, notices)
