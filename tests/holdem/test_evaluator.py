from itertools import combinations
from math import comb

import numpy as np
import pytest
from phevaluator import evaluate_cards

from icmkit.holdem.cards import CARD_MASKS, card_names
from icmkit.holdem.evaluator import CATEGORY_SHIFT, strength


@pytest.mark.slow
def test_the_census_of_all_seven_card_hands():
    # In this order, the hands from the first n cards come first.
    every_five = CARD_MASKS
    for size in range(1, 5):
        parts = [every_five[: comb(top, size)] | CARD_MASKS[top] for top in range(52)]
        every_five = np.concatenate(parts)
    counts, seen = np.zeros(9, dtype=int), np.zeros(9 << CATEGORY_SHIFT, dtype=bool)
    for sixth, seventh in combinations(range(5, 52), 2):
        for start in range(0, comb(sixth, 5), 30_000):
            fives = every_five[start : min(start + 30_000, comb(sixth, 5))]
            strengths = strength(fives | CARD_MASKS[sixth] | CARD_MASKS[seventh])
            counts += np.bincount(strengths >> CATEGORY_SHIFT, minlength=9)
            seen[strengths] = True
    # From high card to straight flush: the standard frequencies of seven-card poker.
    assert counts.tolist() == [
        23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020,
        4_047_644, 3_473_184, 224_848, 41_584,
    ]  # fmt: skip
    assert counts.sum() == 133_784_560
    assert np.count_nonzero(seen) == 4824


def test_hands_rank_as_phevaluator_ranks_them():
    rng = np.random.default_rng(0)
    # Short decks bring out quads, full houses and straight flushes.
    decks = [range(52), range(32, 52), range(0, 52, 2), [*range(16), *range(48, 52)]]
    hands = np.vstack([rng.permuted(np.tile(deck, (15_000, 1)), axis=1)[:, :7] for deck in decks])
    theirs = [-evaluate_cards(*(card_names([card]) for card in hand)) for hand in hands.tolist()]
    ours = strength(CARD_MASKS[hands].sum(axis=1))
    assert (
        np.unique(ours, return_inverse=True)[1] == np.unique(theirs, return_inverse=True)[1]
    ).all()
