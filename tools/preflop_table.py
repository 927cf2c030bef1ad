"""Write the exact heads-up table: boards won and tied, over every pair of combinations."""

from collections import Counter

import numpy as np

from icmkit.holdem import preflop
from icmkit.holdem.boards import every_board, up_to_suits
from icmkit.holdem.cards import CLASS_OF, COMBO_MASKS, COMBOS


def count(one, other):
    """Boards that class `one` wins, ties and loses against class `other`."""
    repeats, examples = Counter(), {}
    for a in np.flatnonzero(one == CLASS_OF):
        for b in np.flatnonzero((other == CLASS_OF) & (COMBO_MASKS & COMBO_MASKS[a] == 0)):
            key = up_to_suits(int(COMBO_MASKS[a]), int(COMBO_MASKS[b]))
            repeats[key] += 1
            examples[key] = COMBOS[[a, b]].tolist()
    totals = np.zeros(3)
    for key, hands in examples.items():
        (mine, theirs), weights = every_board(hands, [], [])
        totals += repeats[key] * np.bincount(1 - np.sign(mine - theirs), weights, 3)
    return totals.astype(np.uint32)


def main():
    wins, ties = table = np.zeros((2, 169, 169), dtype=np.uint32)
    for one in range(169):
        for other in range(one + 1):
            wins[one, other], ties[one, other], wins[other, one] = count(one, other)
            ties[other, one] = ties[one, other]
    np.save(preflop.PATH, table)


if __name__ == "__main__":
    main()
