"""Cards, the 1,326 two-card combinations, and their 169 classes.

A card is `4 * rank + suit`, with deuces at rank 0. A set of cards is a mask with 16 bits a suit.
"""

import re
from collections.abc import Iterable

import numpy as np

from icmkit.core.errors import InputError, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARD_MASKS = np.array([1 << (16 * (card % 4) + card // 4) for card in range(52)], dtype=np.int64)
COMBOS = np.array([(high, low) for high in range(52) for low in range(high)])
COMBO_MASKS = CARD_MASKS[COMBOS].sum(axis=1)
_CARD = re.compile(r"(10|[2-9TJQKA])([cdhs])", re.IGNORECASE)
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, " ,\ufe0f")


def class_index(high: int, low: int, suited: bool) -> int:
    """The place in the usual 13 x 13 grid: aces first, suited hands above the diagonal."""
    row, column = (12 - high, 12 - low) if suited else (12 - low, 12 - high)
    return 13 * row + column


CLASS_OF = np.array([class_index(a // 4, b // 4, a % 4 == b % 4) for a, b in COMBOS.tolist()])
CLASS_SIZES = np.bincount(CLASS_OF)
CLASS_NAMES = [
    RANKS[12 - min(row, column)]
    + RANKS[12 - max(row, column)]
    + ("" if row == column else "s" if row < column else "o")
    for row in range(13)
    for column in range(13)
]


def combo_index(first: int, second: int) -> int:
    high, low = max(first, second), min(first, second)
    return high * (high - 1) // 2 + low


def card_names(cards: Iterable[int]) -> str:
    return "".join(RANKS[card // 4] + SUITS[card % 4] for card in cards)


def parse_cards(text: object, *, field: str) -> list[int]:
    """Cards like "Ks7h2d", with or without spaces."""
    compact = text.translate(_SYMBOLS) if isinstance(text, str) else "?"
    if _CARD.sub("", compact) or not compact.isascii():
        raise InputError(f"{field} is {quoted(text)}. Write cards like Ks7h2d.", field=field)
    cards = [
        4 * RANKS.index(rank.upper().replace("10", "T")) + SUITS.index(suit.lower())
        for rank, suit in _CARD.findall(compact)
    ]
    check_distinct(cards, field=field)
    return cards


def check_distinct(cards: Iterable[int], *, field: str) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise InputError(f"{card_names([card])} is dealt twice. Change one.", field=field)
        seen.add(card)


def mask_of(cards: Iterable[int]) -> int:
    return sum(int(CARD_MASKS[card]) for card in cards)


def class_name(cards: str) -> str:
    return CLASS_NAMES[int(CLASS_OF[combo_index(*parse_cards(cards, field="cards"))])]
