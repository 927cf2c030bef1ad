"""The work of a review, one job at a time, for any process on any machine."""

from typing import NamedTuple

import numpy as np

from icmkit.arrays import Floats
from icmkit.checks import as_ladder
from icmkit.cores import one_thread
from icmkit.history.spots import AllIn, Choice
from icmkit.holdem.cards import CLASS_NAMES, CLASS_OF, combo_index, parse_cards
from icmkit.holdem.orders import pot_shares
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.showdown import showdown
from icmkit.play.pots import settle
from icmkit.play.pushfold import push_fold
from icmkit.play.table import Table
from icmkit.play.worth import worth


class Job(NamedTuple):
    table: Table
    prizes: Floats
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


def class_name(cards: str) -> str:
    return CLASS_NAMES[int(CLASS_OF[combo_index(*parse_cards(cards, field="cards"))])]


@one_thread()
def judge(job: Job) -> Solved | Valued:
    spot = job.spot
    if isinstance(spot, AllIn):
        return _luck(job, spot)
    result = push_fold(job.table, prizes=job.prizes)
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
    ladder = as_ladder(job.prizes, players=job.table.players_left)
    *values, actual = worth(job.table, ladder, endings)[:, spot.seat]
    shares = pot_shares(could.orders)[:, list(spot.cards).index(spot.seat)]
    return Valued(
        float(could.chances @ shares), float(np.dot(could.chances, values)), float(actual)
    )
