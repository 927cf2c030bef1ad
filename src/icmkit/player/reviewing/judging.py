"""Solve or value one spot of a review. A job holds all it needs, so it can run anywhere."""

from typing import NamedTuple

import numpy as np

from icmkit.core.cores import one_thread
from icmkit.holdem.cards import parse_cards
from icmkit.holdem.orders import pot_shares
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.showdown import showdown
from icmkit.player.reviewing.push_or_fold import weigh_choice
from icmkit.player.reviewing.spots import AllIn, Choice, Reason
from icmkit.player.reviewing.turns import Turn
from icmkit.player.reviewing.weighing import Solved
from icmkit.solvers.objective import Objective
from icmkit.solvers.pots import settle
from icmkit.solvers.table import Table


class Job(NamedTuple):
    table: Table
    objective: Objective
    spot: Choice | Turn | AllIn
    board: str


class Valued(NamedTuple):
    share: float  # of the main pot, on average
    expected: float
    actual: float


@one_thread()
def judge(job: Job) -> Solved | Valued | Reason:
    if isinstance(job.spot, AllIn):
        return _luck(job, job.spot)
    solved = _weigh(job.table, job.objective, job.spot)
    if isinstance(solved, Solved) and job.objective.horizon:
        by_icm = _weigh(job.table, job.objective.at_once, job.spot)
        return solved._replace(by_icm=by_icm if isinstance(by_icm, Solved) else None)
    return solved


def _weigh(table: Table, objective: Objective, spot: Choice | Turn) -> Solved | Reason:
    if isinstance(spot, Choice):
        return weigh_choice(table, objective, spot)
    from icmkit.player.reviewing.raises import weigh_turn  # it loads Numba

    return weigh_turn(table, objective, spot)


def _luck(job: Job, spot: AllIn) -> Valued:
    """The hero's equity averaged over all the boards that could have come, and on the real one."""
    hands = [combo_weights(cards, field="cards") for cards in spot.cards.values()]
    could, did = (
        showdown(hands, board=parse_cards(board, field="board"))
        for board in (spot.board, job.board)
    )
    endings = [
        settle(job.table, spot.posted, dict(zip(spot.cards, order, strict=True)), all_in=False)
        for order in [*could.orders.tolist(), *did.orders.tolist()]
    ]
    *values, actual = job.objective.worth(job.table, endings)[:, spot.seat]
    shares = pot_shares(could.orders)[:, list(spot.cards).index(spot.seat)]
    return Valued(
        float(could.chances @ shares), float(np.dot(could.chances, values)), float(actual)
    )
