"""The board, the hero's hand and the opponents' ranges, checked against each other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError, blaming, quoted
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.words import listed
from icmkit.holdem.cards import COMBO_MASKS, COMBOS, check_distinct, mask_of, parse_cards
from icmkit.holdem.ranges import read_range
from icmkit.solvers.call.betting import CallBetting


class Cards(NamedTuple):
    """Weights for the 1,326 combinations, without those that hold a card of the board."""

    hand: Floats | None
    ranges: list[Floats]  # one for each of the betting's opponents, or none at all
    notices: list[Notice]


def as_board(board: object) -> list[int]:
    cards = [] if board is None else parse_cards(board, field="board")
    if len(cards) not in (0, 3, 4, 5):
        raise InputError(f"board is {quoted(board)}. Give 3, 4 or 5 cards.", field="board")
    return cards


def as_cards(
    betting: CallBetting,
    board: Sequence[int],
    hand: object,
    ranges: object,
    win: object,
    tie: object,
) -> Cards:
    """From the arguments of `call_or_fold`. Those who only stay in hold any two cards."""
    given = list(ranges) if isinstance(ranges, list | tuple) else [] if ranges is None else [ranges]
    if win is not None and (given or hand is not None):
        raise InputError(
            "there is both a chance of winning and cards. Give one or the other.", field="win"
        )
    if tie is not None and win is None:
        raise InputError(
            "a chance of a tie goes with a chance of winning. Give both.",
            field="tie",
            code="missing",
        )
    if not given and hand is None and len(betting.opponents) == 1:
        return Cards(None, [], [])
    _check_one_range_each(betting, len(given), has_chance=win is not None)

    notices: list[Notice] = []
    known = list(board)

    def read(hands: object, field: str) -> Floats:
        weights, range_notices = read_range(hands, field=field)
        notices.extend(range_notices)
        if not weights.any():
            raise InputError(
                f"{field} is empty. Give at least one hand.", field=field, code="missing"
            )
        if np.count_nonzero(weights) == 1:
            known.extend(COMBOS[weights.argmax()].tolist())
            check_distinct(known, field=field)
        possible: Floats = weights * (COMBO_MASKS & mask_of(board) == 0)
        if not possible.any():
            raise InputError(
                f"{field} is {quoted(hands)}, which the board's cards rule out. Change one.",
                field=field,
            )
        return possible

    own = None if hand is None else read(hand, "hand")
    theirs = []
    for at, hands in enumerate([*given, *["any"] * len(betting.staying)]):
        with blaming(at):
            theirs.append(read(hands, "range"))
    return Cards(own, theirs, notices)


def _check_one_range_each(betting: CallBetting, ranges: int, *, has_chance: bool) -> None:
    def names(seats: Sequence[int]) -> str:
        return listed([betting.table.names[seat] for seat in seats], most=len(seats))

    if betting.staying and not ranges:
        has, stays = ("have", "stay") if len(betting.staying) > 1 else ("has", "stays")
        raise InputError(
            f"{names(betting.staying)} {has} nothing more to pay, and so {stays} in the hand. One "
            "chance of winning cannot describe a pot of three or more. Give cards or a range "
            f"for {names(betting.against)}, as {option('range')}.",
            field="win" if has_chance else "range",
            code="missing",
        )
    if ranges != len(betting.against):
        raise InputError(
            "give the opponent's cards or range, once."
            if len(betting.against) == 1
            else f"against {names(betting.against)}, give cards or a range for each, in that order."
            + (" One chance of winning cannot describe such a pot." if has_chance else ""),
            field="win" if has_chance else "range",
            item=min(ranges, len(betting.against) - 1),
        )
