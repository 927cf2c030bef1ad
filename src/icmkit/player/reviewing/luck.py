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
    chip_luck: float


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
    *stacks, stack = (ending.stacks[spot.seat] for ending in endings)
    return Valued(
        share=float(could.chances @ shares),
        expected=float(np.dot(could.chances, values)),
        actual=float(actual),
        chip_luck=float(stack - np.dot(could.chances, stacks)),
    )


def luck_of(hand: Hand, spot: AllIn, valued: Valued, currency: str | None) -> Luck:
    return Luck(
        hand_id=hand.id,
        cards=spot.cards[spot.seat],
        against=tuple(cards for seat, cards in spot.cards.items() if seat != spot.seat),
        board=spot.board,
        pot_share=valued.share,
        expected=valued.expected,
        actual=valued.actual,
        luck=valued.actual - valued.expected,
        currency=currency,
        chip_luck=valued.chip_luck,
        big_blind=hand.big_blind,
        site=hand.site,
        tournament=hand.tournament,
    )
