"""Calling or folding to an all-in after the flop, weighed against a tight and a loose range."""

from functools import lru_cache
from typing import NamedTuple

from icmkit.core.errors import InputError
from icmkit.holdem.cards import COMBO_MASKS, mask_of, parse_cards
from icmkit.holdem.ranges import combo_weights
from icmkit.player.reviewing.all_in_faced import AllInFaced, faced_at
from icmkit.player.reviewing.findings import AssumedRange
from icmkit.player.reviewing.shoving_ranges import Shove, tight_and_loose
from icmkit.player.reviewing.spots import AFTER_FLOP, NO_BLINDS, NO_CARDS, Play, Reason
from icmkit.player.reviewing.weighing import TRIFLE, Solved, Weighed
from icmkit.readers.histories.hand import (
    POSTS,
    STREETS,
    Hand,
    chips_paid,
    posting_fault,
    preflop_order,
)
from icmkit.solvers.call.chances import Chances, hand_chances
from icmkit.solvers.call.endings import every_order
from icmkit.solvers.objective import Objective, worth_now
from icmkit.solvers.pots import settle
from icmkit.solvers.table import Table

_SEVERAL = Reason("several_opponents", "an all-in after the flop, with a third player in the hand")
_DEPENDS = Reason(
    "depends_on_range", "an all-in after the flop, where the play depends on the opponent's range"
)
_LATE_SEATS = 4  # the cutoff, the button and the blinds


class FlopCall(NamedTuple):
    """A decision against one player's all-in on the flop, the turn or the river.

    Seats are in preflop order. `invested` and `earlier` are as in `AllInFaced`, with an amount for
    every seat. `entry` is how the opponent came into the pot, as a key of `ENTRIES`, and `depth` is
    the stack-to-pot ratio on the flop.
    """

    seat: int
    against: int
    cards: str
    board: str
    played: Play
    invested: tuple[float, ...]
    earlier: tuple[float, ...]
    entry: str
    depth: float
    big_blinds: float

    @property
    def street(self) -> str:
        return STREETS[len(self.board) // 2 - 2]

    @property
    def faced(self) -> AllInFaced:
        invested, earlier = (
            {seat: chips for seat, chips in enumerate(bets) if chips}
            for bets in (self.invested, self.earlier)
        )
        return AllInFaced((self.against,), invested, self.board, earlier)


def flop_call_at(hand: Hand, at: int) -> FlopCall | Reason:
    """The hero's decision at action number `at`, after the flop, or why it is not judged."""
    own, order = hand.actions[at], preflop_order(hand)
    if (faced := faced_at(hand, at)) is None:
        return AFTER_FLOP
    folded = {action.player for action in hand.actions[:at] if action.verb == "fold"}
    if len(order) - len(folded) > 2:
        return _SEVERAL
    if not hand.big_blind:
        return NO_BLINDS
    if not (cards := hand.players[own.player].cards):
        return NO_CARDS
    if fault := posting_fault(hand):
        return Reason("unusual_posts", fault)
    assert faced.board and faced.earlier is not None
    (against,) = faced.against
    both = own.player, order[against]
    paid = chips_paid(hand, [action for action in hand.actions if not action.street])
    return FlopCall(
        seat=order.index(own.player),
        against=against,
        cards=cards,
        board=faced.board,
        played="fold" if own.verb == "fold" else "call",
        invested=tuple(faced.invested.get(seat, 0.0) for seat in range(len(order))),
        earlier=tuple(faced.earlier.get(seat, 0.0) for seat in range(len(order))),
        entry=_entry(hand, order[against]),
        depth=min(hand.players[player].stack - paid[player] for player in both) / sum(paid),
        big_blinds=min(hand.players[player].stack for player in both) / hand.big_blind,
    )


def _entry(hand: Hand, player: int) -> str:
    """The strongest thing that a player's actions before the flop say about their hand."""
    order, raises, entry = preflop_order(hand), 0, "check"
    for action in hand.actions:
        if action.street or action.verb in POSTS:
            continue
        is_raise = action.verb in ("bet", "raise")
        raises += is_raise
        if action.player != player or not action.chips or entry == "re-raise":
            continue
        if raises > 1:
            entry = "re-raise" if is_raise else "call of a re-raise"
        elif is_raise and len(order) == 2:
            entry = "heads-up raise"
        elif is_raise:
            entry = "late raise" if player in order[-_LATE_SEATS:] else "early raise"
        elif not raises:
            entry = "limp"
        elif entry != "limp":
            entry = "big blind's call" if player == order[-1] else "call"
    return entry


def weigh_flop_call(table: Table, objective: Objective, spot: FlopCall) -> Solved | Reason:
    """Value the call against both ranges. If they agree, the one that makes it closer counts.

    That range comes first among those assumed.
    """
    try:
        betting = spot.faced.betting(table, spot.seat)
    except InputError:
        return Reason("unusual_bets", "the bets do not add up to an all-in that can be called")
    board, hero = parse_cards(spot.board, field="board"), parse_cards(spot.cards, field="hand")
    both, called = (spot.seat, spot.against), betting.if_called
    matched = min(called.live[seat] for seat in both)
    pot = sum(min(bet, matched) for bet in called.live) + sum(called.dead)
    ranges = tight_and_loose(Shove(spot.entry, spot.depth, betting.to_call / pot), board, hero)
    chances = [_chances(spot.cards, hands, spot.board) for hands in ranges]
    fold = settle(table, betting.if_folded, {spot.against: 0}, all_in=False)
    calls = [every_order(table, called, both, chance.rankings) for chance in chances]
    worth = objective.worth(table, [fold, *calls[0].settled])[:, spot.seat]
    gains = [
        float(chance.weights @ worth[1 + endings.of_ranking] - worth[0])
        for chance, endings in zip(chances, calls, strict=True)
    ]
    margin = TRIFLE * float(worth_now(objective, table).sum())
    if len({(gain > margin, gain < -margin) for gain in gains}) > 1:
        return _DEPENDS
    assumed = [
        AssumedRange(spot.against, f"{kind} push", _share(hands, board), hands)
        for kind, hands in zip(("tight", "loose"), ranges, strict=True)
    ]
    if abs(gains[1]) < abs(gains[0]):
        assumed.reverse()
    gain = min(gains, key=abs)
    plays = (
        Weighed("fold", "Fold", 0.0, 0.0, float(gain <= 0), ""),
        Weighed("call", "Call", gain, gain, float(gain > 0), ""),
    )
    return Solved(plays, int(spot.played == "call"), margin, tuple(assumed), (spot.against,))


@lru_cache(maxsize=8)
def _chances(cards: str, hands: str, board: str) -> Chances:
    """Kept for a while, since a decision is often weighed again with other prizes."""
    weights = [combo_weights(each, field="range") for each in (cards, hands)]
    return hand_chances(weights, parse_cards(board, field="board"), 0, None)


def _share(hands: str, board: list[int]) -> float:
    """A range's share of all the hands that can be held on this board."""
    return float(combo_weights(hands, field="range")[COMBO_MASKS & mask_of(board) == 0].mean())
