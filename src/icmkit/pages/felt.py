"""A table as Study draws it: who sits where, what they have bet, and who is to act."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from icmkit.core.errors import InputError
from icmkit.core.money import show_chips
from icmkit.holdem.cards import card_names, parse_cards
from icmkit.solvers.pots import Posted, post
from icmkit.solvers.table import Table, is_named

if TYPE_CHECKING:
    from icmkit.solvers.call.decision import CallInputs
    from icmkit.solvers.raises.node import PreflopNode


@dataclass(frozen=True)
class DrawnSeat:
    name: str
    position: str
    chips: str
    big_blinds: str
    bet: str
    state: str  # "To act", "All in", "Folded", or nothing
    has_button: bool


@dataclass(frozen=True)
class DrawnTable:
    """`seats` are in preflop order. `hand` is the hero's as typed, and `cards` it with suits."""

    seats: Sequence[DrawnSeat]
    hero: int
    pot: str
    board: str
    hand: str
    cards: str

    @property
    def sides(self) -> dict[str, list[DrawnSeat]]:
        """The seats on each side, from left to right. Play goes clockwise, with the hero below."""
        count = len(self.seats)
        end = 1 if count >= 4 else 0
        below = (count - 2 * end) // 2
        first = self.hero - below // 2
        ring = [self.seats[(first + step) % count] for step in range(count)]
        return {
            "left": ring[below : below + end],
            "top": ring[below + end : count - end],
            "right": ring[count - end :],
            "bottom": ring[:below][::-1],
        }


def exact_cards(text: str) -> str:
    """The cards that the text names, like "AhKh", or nothing if it is a range."""
    try:
        return card_names(parse_cards(text, field="hand"))
    except InputError:
        return ""


def between_hands(table: Table, big_blind: float) -> DrawnTable:
    nothing = [0.0] * len(table.stacks)
    return _drawn(table, table.stacks, nothing, 0.0, big_blind)


def facing_all_in(inputs: "CallInputs", hand: str, big_blind: float) -> DrawnTable:
    betting, posted = inputs.betting, inputs.betting.if_folded
    if inputs.board:
        left = [most - live for most, live in zip(posted.max_commitment, posted.live, strict=True)]
        bets = [had - has for had, has in zip(betting.behind, left, strict=True)]
    else:
        bets = _bets(posted)
    return _drawn(
        betting.table,
        betting.behind,
        bets,
        sum(posted.live) + sum(posted.dead),
        big_blind,
        hero=betting.hero,
        all_in=posted.all_in,
        folded=set(range(len(bets))).difference(betting.opponents),
        board=inputs.board,
        hand=hand,
    )


def push_or_fold(table: Table, seat: int, facing: Collection[int], hand: str) -> DrawnTable:
    posted = post(table)
    for other in facing:
        posted.live[other] = posted.max_commitment[other]
    return _before_the_flop(table, posted, seat, range(seat), hand)


def after_line(node: "PreflopNode", hand: str) -> DrawnTable:
    table = node.inputs.table
    posted, folded = post(table), []
    for seat, action in node.before:
        most = posted.max_commitment[seat]
        if action.kind == "fold":
            folded.append(seat)
        elif action.kind == "all_in":
            posted.live[seat] = most
        else:
            posted.live[seat] = min(posted.antes[seat] + action.to * table.blinds[1], most)
    return _before_the_flop(table, posted, node.seat, folded, hand)


def _bets(posted: Posted) -> list[float]:
    """What each seat has in front of it. Antes are in the pot."""
    return [live - ante for live, ante in zip(posted.live, posted.antes, strict=True)]


def _before_the_flop(
    table: Table, posted: Posted, hero: int, folded: Collection[int], hand: str
) -> DrawnTable:
    pot = sum(posted.live) + sum(posted.dead)
    return _drawn(
        table,
        table.stacks,
        _bets(posted),
        pot,
        table.blinds[1],
        hero=hero,
        all_in=posted.all_in,
        folded=folded,
        hand=hand,
    )


def _drawn(
    table: Table,
    stacks: Sequence[float],
    bets: Sequence[float],
    pot: float,
    big_blind: float,
    *,
    hero: int | None = None,
    all_in: Collection[int] = (),
    folded: Collection[int] = (),
    board: str = "",
    hand: str = "",
) -> DrawnTable:
    def in_blinds(chips: float) -> str:
        return f"{show_chips(round(chips / big_blind, 2 if chips < big_blind else 1))} bb"

    def amount(chips: float) -> str:
        if chips < 1e-9:
            return ""
        return in_blinds(chips) if big_blind else f"{show_chips(round(chips, 2))} chips"

    # Without blinds, the order of the players says nothing about where they sit.
    has_positions = bool(table.blinds[1])
    positions = table.positions if has_positions else [""] * len(stacks)
    button = positions.index("BTN") if "BTN" in positions else 0
    states = dict.fromkeys(folded, "Folded") | dict.fromkeys(all_in, "All in")
    seats = [
        DrawnSeat(
            name="" if name == position or (position and not is_named(table)) else name,
            position=position,
            chips=show_chips(stacks[seat]),
            big_blinds=in_blinds(stacks[seat]) if big_blind else "",
            bet=amount(bets[seat]),
            state="To act" if seat == hero else states.get(seat, ""),
            has_button=has_positions and seat == button,
        )
        for seat, (name, position) in enumerate(zip(table.names, positions, strict=True))
    ]
    cards = exact_cards(hand)
    return DrawnTable(seats, hero or 0, amount(pot), board, hand, cards if len(cards) == 4 else "")
