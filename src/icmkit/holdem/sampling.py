"""Random deals from ranges, for when there are too many to count."""

from collections.abc import Iterator, Sequence

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.holdem.boards import Boards
from icmkit.holdem.cards import CARD_MASKS, COMBO_MASKS, mask_of
from icmkit.holdem.evaluator import strength

_BLOCK = 50_000
_MOST_TRIES = 100  # for each deal wanted


def sample_deals(
    ranges: Sequence[Floats],
    board: Sequence[int],
    dead: Sequence[int],
    count: int,
    rng: np.random.Generator,
) -> Iterator[Boards]:
    """Up to `count` deals. One where ranges clash is thrown out whole, which keeps it fair."""
    gone = mask_of([*board, *dead])
    possible = COMBO_MASKS & gone == 0
    # Any two cards can come from whatever the others leave, and never clash.
    open_seats = [weights[possible].min() == weights.max() for weights in ranges]
    wanted, block = count, min(count, _BLOCK)
    for _ in range(_MOST_TRIES * count // block):
        used = np.full(block, gone, dtype=np.int64)
        holes = np.zeros((len(ranges), block), dtype=np.int64)
        for seat, weights in enumerate(ranges):
            if not open_seats[seat]:
                combos = np.flatnonzero(weights)
                chances = weights[combos] / weights.sum()
                holes[seat] = rng.choice(COMBO_MASKS[combos], len(used), p=chances)
                fits = holes[seat] & used == 0
                used, holes = (used | holes[seat])[fits], holes[:, fits]
        used, holes = used[:wanted], holes[:, :wanted]
        for seat in np.flatnonzero(open_seats).tolist():
            holes[seat] = draw(used, 2, rng)
        cards = draw(used, 5 - len(board), rng) | mask_of(board)
        yield Boards(strength(holes | cards), np.ones(len(used)))
        if not (wanted := wanted - len(used)):
            return


def draw(used: Ints, count: int, rng: np.random.Generator) -> Ints:
    """`count` more cards for each deal, which are also added to `used`."""
    before = used.copy()
    for _ in range(count):
        waiting = np.arange(len(used))
        while len(waiting):
            cards = CARD_MASKS[rng.integers(52, size=len(waiting))]
            taken = used[waiting] & cards != 0
            used[waiting] |= cards
            waiting = waiting[taken]
    return used ^ before
