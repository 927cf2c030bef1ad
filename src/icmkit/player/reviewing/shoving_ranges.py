"""A tight and a loose range for a player who goes all in after the flop.

Nothing is solved here. The two are meant to lie on either side of what real players hold, so that
a play which loses to both is wrong whoever the opponent was.
"""

from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Bools, Floats
from icmkit.holdem.cards import CARD_MASKS, CLASS_OF, COMBO_MASKS, COMBOS, mask_of
from icmkit.holdem.evaluator import FULL_HOUSE, STRAIGHT, strength
from icmkit.holdem.notation import write_range
from icmkit.holdem.ranges import combo_weights

# Starting hands as people play them, by their rough share of all hands in percent.
_STARTING = {
    6: "99+ AJs+ KQs A5s AQo+",
    15: "44+ A2s+ K9s+ QTs+ JTs T9s 98s ATo+ KJo+",
    28: "22+ A2s+ K5s+ Q8s+ J8s+ T8s+ 97s+ 86s+ 76s 65s 54s A8o+ KTo+ QTo+ JTo",
    45: "22+ A2s+ K2s+ Q2s+ J5s+ T6s+ 96s+ 85s+ 75s+ 64s+ 54s A2o+ K8o+ Q9o+ J9o+ T9o 98o",
    70: "22+ A2s+ K2s+ Q2s+ J2s+ T2s+ 92s+ 82s+ 72s+ 62s+ 52s+ 42s+ 32s A2o+ K2o+ Q5o+ J7o+ T7o+ "
    "97o+ 86o+ 76o 65o",
    100: "any",
}
# For each way into the pot, the starting hands of a tight player and of a loose one.
ENTRIES = {
    "re-raise": (6, 15),
    "call of a re-raise": (15, 28),
    "early raise": (15, 28),
    "late raise": (28, 45),
    "heads-up raise": (45, 100),
    "call": (15, 45),
    "big blind's call": (45, 70),
    "limp": (28, 70),
    "check": (100, 100),
}
# A tight player would have re-raised with these, and so does not hold them after a call or a check.
_RERAISED, _CAPPED = "QQ+ AK", ("call", "big blind's call", "check")
# A tight player stacks off with this share of their hands when the pot dwarfs the stacks. The share
# falls with the stack-to-pot ratio and with each later street, but not below the two floors.
_MOST_VALUE, _BY_DEPTH, _BY_STREET = 0.55, 0.65, 0.8
_LEAST_VALUE, _FEWEST_COMBOS = 0.08, 24
_LOOSER = 2  # a loose player stacks off with this many times that share
# The share of a loose range that has no pair and no draw. On the river it is at least
# `_OVERBLUFFS` times the share that makes a bluff-catcher break even.
_BLUFFS, _OVERBLUFFS = 0.25, 1.2
_MOST_BLUFFED = 0.6  # how often any one such hand goes all in before the river, at most
_OUTS_OF_A_DRAW = 8
_TEN = 8  # as a rank
_KICKER_BITS = 13


class Shove(NamedTuple):
    """What is known of an all-in.

    `entry` is a key of `ENTRIES`. `depth` is the stack-to-pot ratio on the flop, and `price` is the
    caller's share of the pot after a call.
    """

    entry: str
    depth: float
    price: float


def tight_and_loose(shove: Shove, board: list[int], hero: list[int]) -> tuple[str, str]:
    """The tight range has only made hands. The loose one has more of them, draws and bluffs."""
    is_possible = COMBO_MASKS & mask_of(board) == 0
    tight, loose = (is_possible & _hands(_STARTING[width]) for width in ENTRIES[shove.entry])
    if shove.entry in _CAPPED:
        tight &= ~_hands(_RERAISED)
    share = _MOST_VALUE / (1 + shove.depth) ** _BY_DEPTH * _BY_STREET ** (len(board) - 3)
    share = max(share, _LEAST_VALUE)
    is_made = _is_made(board)

    value = _strongest(tight, share, board) & is_made
    if not (value & (COMBO_MASKS & mask_of(hero) == 0)).any():
        value = tight  # nothing that this player can hold improves on the board

    played = (_strongest(loose, _LOOSER * share, board) & is_made) | (loose & _is_draw(board))
    played |= value
    bluffs = _bluffs(played, loose & ~is_made & ~played, shove.price, board)
    return _written(value.astype(float), is_possible), _written(played + bluffs, is_possible)


def _bluffs(played: Bools, air: Bools, price: float, board: list[int]) -> Floats:
    """How often each hand of `air` goes all in, beside the hands that are `played` always."""
    is_river = len(board) == 5
    share = max(_BLUFFS, _OVERBLUFFS * price) if is_river else _BLUFFS
    wanted, most = played.sum() * share / (1 - share), 1 if is_river else _MOST_BLUFFED
    if _strength_of(board) >= STRAIGHT:  # a bluff that is called still splits the pot
        return np.where(air, _MOST_BLUFFED, 0.0)
    # A range is far shorter to write if its bluffs are whole classes, so those are used first.
    whole = air & ~np.isin(CLASS_OF, CLASS_OF[played])
    chosen = whole if whole.sum() * most >= wanted else air
    weight = np.clip(wanted / max(chosen.sum(), 1), 0.01, most)
    return np.where(chosen, round(float(weight), 2), 0.0)


def _hands(written: str) -> Bools:
    return combo_weights(written, field="range") > 0


def _strength_of(board: list[int]) -> int:
    return int(strength(np.array([mask_of(board)], np.int64))[0])


def _is_made(board: list[int]) -> Bools:
    """The hands that improve on the board by more than a kicker."""
    own, shared = strength(COMBO_MASKS | mask_of(board)), _strength_of(board)
    if shared >= STRAIGHT:
        return own > shared
    return own >> _KICKER_BITS > shared >> _KICKER_BITS


def _strongest(hands: Bools, share: float, board: list[int]) -> Bools:
    """That share of the hands, with all that tie with the last of them."""
    own = strength(COMBO_MASKS | mask_of(board))
    count = max(round(share * hands.sum()), _FEWEST_COMBOS)
    strongest: Bools = hands & (own >= np.sort(own[hands])[-count:][0])
    return strongest


def _is_draw(board: list[int]) -> Bools:
    """The draws with eight outs or more. A one-card flush draw needs a ten or better."""
    if len(board) == 5:
        return np.zeros(len(COMBOS), bool)
    held, cards = COMBO_MASKS | mask_of(board), np.delete(CARD_MASKS, board)
    alone = strength(cards | mask_of(board))
    after = strength(held[:, None] | cards)
    outs = ((after >= STRAIGHT) & (after < FULL_HOUSE) & (after > alone)).sum(axis=1)
    suited = np.bincount(np.array(board) % 4, minlength=4)[COMBOS % 4] >= 3
    is_weak = (suited.sum(axis=1) == 1) & ~(suited & (COMBOS // 4 >= _TEN)).any(axis=1)
    is_draw: Bools = (outs >= _OUTS_OF_A_DRAW) & (strength(held) < STRAIGHT) & ~is_weak
    return is_draw


def _written(weights: Floats, is_possible: Bools) -> str:
    """A class whose possible hands are all played alike is written whole: KK, not three of six."""
    highest, lowest = np.zeros(CLASS_OF.max() + 1), np.ones(CLASS_OF.max() + 1)
    np.maximum.at(highest, CLASS_OF[is_possible], weights[is_possible])
    np.minimum.at(lowest, CLASS_OF[is_possible], weights[is_possible])
    return write_range(np.where((highest == lowest)[CLASS_OF], highest[CLASS_OF], weights))
