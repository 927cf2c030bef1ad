"""The work of a review, one job at a time, for any process on any machine."""

from typing import NamedTuple

import numpy as np

from icmkit.cores import one_thread
from icmkit.holdem.cards import class_name, parse_cards
from icmkit.holdem.orders import pot_shares
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.showdown import showdown
from icmkit.play.objective import Objective
from icmkit.play.pots import settle
from icmkit.play.pushfold.solution import solve
from icmkit.play.table import Table
from icmkit.reviewing.spots import AllIn, Choice


class Job(NamedTuple):
    table: Table
    objective: Objective
    spot: Choice | AllIn
    board: str


class Solved(NamedTuple):
    """Going all in with the hero's hand: its gain over folding, and how often the solver does."""

    gain: float
    frequency: float
    range: str
    converged: bool
    table_equity: float


class Valued(NamedTuple):
    share: float  # of the main pot, on average
    expected: float
    actual: float


@one_thread()
def judge(job: Job) -> Solved | Valued:
    spot = job.spot
    if isinstance(spot, AllIn):
        return _luck(job, spot)
    result = solve(job.table, job.objective)
    node, hand = result.node(spot.seat, spot.facing), class_name(spot.cards)
    return Solved(
        node.gain[hand],
        node.frequency[hand],
        str(node.range),
        result.converged and node.settled,
        sum(result.equity_before),
    )


def _luck(job: Job, spot: AllIn) -> Valued:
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
