"""Write the table of showdowns against random hands, by dealing real cards to a full table."""

from itertools import permutations, product

import numpy as np

from icmkit.core import limits
from icmkit.holdem import random_hands
from icmkit.holdem.cards import CLASS_OF, COMBO_MASKS
from icmkit.holdem.evaluator import strength
from icmkit.holdem.sampling import draw
from icmkit.solvers.look_ahead.ranges import top_hands

# For each choice of bands, with one, two and three ranges.
DEALS = {1: 100_000, 2: 20_000, 3: 6_000}
RANDOM_DEALS = 50_000


def deal(ranges, count, rng):
    """[deal, seat]: the strengths of a hand from each range, and then of random hands."""
    used, hands = np.zeros(count, dtype=np.int64), []
    can_be_dealt = np.ones(count, dtype=bool)
    for weights in ranges:
        hands.append(rng.choice(COMBO_MASKS, count, p=weights / weights.sum()))
        can_be_dealt &= (used & hands[-1]) == 0
        used |= hands[-1]
    used, hands = used[can_be_dealt], [hand[can_be_dealt] for hand in hands]
    board = draw(used, 5, rng)
    used |= board
    while len(hands) < limits.SEATS:
        hands.append(draw(used, 2, rng))
        used |= hands[-1]
    return np.stack([strength(hand | board) for hand in hands], axis=1)


def count_results(players, rng):
    """[each player's band..., who of them is best, the random hands' result]."""
    bands = np.diff(top_hands(random_hands.BOUNDS[players]), axis=0)[:, CLASS_OF]
    results = len(random_hands.results_of(limits.SEATS - players))
    counts = np.zeros((len(bands),) * players + (2**players - 1, results), dtype=np.int32)
    for chosen in product(range(len(bands)), repeat=players):
        strengths = deal(bands[list(chosen)], DEALS[players], rng)
        best = strengths[:, :players].max(axis=1)
        is_best = strengths[:, :players] == best[:, None]
        result = random_hands.result_numbers(best, strengths[:, players:])
        # A deal serves for every order in which its players could have sat.
        for seats in map(list, permutations(range(players))):
            winners = is_best[:, seats] @ (1 << np.arange(players)) - 1
            np.add.at(counts[tuple(np.array(chosen)[seats])], (winners, result), 1)
    return counts


def main():
    rng = np.random.default_rng(0)
    counts = {f"counts_{players}": count_results(players, rng) for players in DEALS}
    strengths = deal([], RANDOM_DEALS, rng)
    # Only a hand's place within its deal matters, and small numbers compress well.
    beaten = (strengths[:, :, None] > strengths[:, None]).sum(axis=2).astype(np.int8)
    np.savez_compressed(random_hands.PATH, strengths=beaten, **counts)


if __name__ == "__main__":
    main()
