"""The luck of an all-in: what the hero got, less what the cards were worth."""

from typing import NamedTuple

import numpy as np

from icmkit.holdem.cards import parse_cards
from icmkit.holdem.orders import pot_shares
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.showdown import showdown
from icmkit.player.reviewing.findings import Luck
from icmkit.player.reviewing.spots import AllIn
from icmkit.readers.histories.hand import Hand
from icmkit.solvers.objective import Objective
from icmkit.solvers.pots import settle
from icmkit.solvers.table import Table


class Valued(NamedTuple):
    share: float  # of the main pot, on average
    expected: float
    actual: float


def value_all_in(table: Table, objective: Objective, spot: AllIn, board: str) -> Valued:
    """The hero's equity averaged over all the boards that could have come, and on the real one."""
    hands = [combo_weights(cards, field="cards") for cards in spot.cards.values()]
    could, did = (
        showdown(hands, board=parse_cards(cards, field="board")) for cards in (spot.board, board)
    )
    endings = [
        settle(table, spot.posted, dict(zip(spot.cards, order, strict=True)), all_in=False)
        for order in [*could.orders.tolist(), *did.orders.tolist()]
    ]
    *values, actual = objective.worth(table, endings)[:, spot.seat]
    shares = pot_shares(could.orders)[:, list(spot.cards).index(spot.seat)]
    return Valued(
        float(could.chances @ shares), float(np.dot(could.chances, values)), float(actual)
    )


def luck_of(hand: Hand, spot: AllIn, valued: Valued, currency: str | None) -> Luck:
    against = tuple(cards for seat, cards in spot.cards.items() if seat != spot.seat)
    luck = valued.actual - valued.expected
    return Luck(hand.id, spot.cards[spot.seat], against, spot.board, *valued, luck, currency)
