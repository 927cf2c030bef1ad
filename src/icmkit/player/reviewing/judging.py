"""Solve or value one spot of a review. A job holds all it needs, so it can run anywhere."""

from typing import NamedTuple, TypeAlias

from icmkit.core.cores import one_thread
from icmkit.player.reviewing.after_flop import FlopCall, weigh_flop_call
from icmkit.player.reviewing.hand_spots import DecisionSpot
from icmkit.player.reviewing.luck import Valued, value_all_in
from icmkit.player.reviewing.push_or_fold import weigh_choice
from icmkit.player.reviewing.spots import AllIn, Choice, Reason
from icmkit.player.reviewing.weighing import Solved
from icmkit.solvers.objective import Objective
from icmkit.solvers.table import Table

Outcome: TypeAlias = Solved | Valued | Reason


class Job(NamedTuple):
    table: Table
    objective: Objective
    spot: DecisionSpot | AllIn
    board: str


@one_thread()
def judge(job: Job) -> Outcome:
    if isinstance(job.spot, AllIn):
        return value_all_in(job.table, job.objective, job.spot, job.board)
    solved = _weigh(job.table, job.objective, job.spot)
    if isinstance(solved, Solved) and job.objective.horizon:
        by_icm = _weigh(job.table, job.objective.at_once, job.spot)
        return solved._replace(by_icm=by_icm if isinstance(by_icm, Solved) else None)
    return solved


def _weigh(table: Table, objective: Objective, spot: DecisionSpot) -> Solved | Reason:
    if isinstance(spot, Choice):
        return weigh_choice(table, objective, spot)
    if isinstance(spot, FlopCall):
        return weigh_flop_call(table, objective, spot)
    from icmkit.player.reviewing.raises import weigh_turn  # it loads Numba

    return weigh_turn(table, objective, spot)
