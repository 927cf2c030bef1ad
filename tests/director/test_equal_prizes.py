"""A save keeps equal prizes equal, as far as its unit allows."""

import random
from collections import Counter
from decimal import Decimal
from itertools import combinations_with_replacement

import pytest

from icmkit import save


@pytest.mark.parametrize(
    ("prizes", "amount", "after"),
    [
        ([500, 250, 250, 250, 250], 10, [490, 250, 250, 250, 250, 10]),
        ([300, 300, 200, 200, 200], 15, [300, 300, 195, 195, 195, 15]),
        ([503, 250, 250, 250, 250], 10, [493, 250, 250, 250, 250, 10]),
        ([250, 250, 250, 250], 20, [245, 245, 245, 245, 20]),
        ([250, 250, 250, 250], 5, [250, 250, 250, 245, 5]),  # 995 is no multiple of 20
    ],
)
def test_saves_worked_by_hand(prizes, amount, after):
    assert list(save(prizes=prizes, amount=amount, unit=5).prizes) == after


def can_stay_equal(before, least):
    """Tries every falling ladder in steps of 5."""
    tiers = sorted(Counter(max(prize, least) for prize in before).items())
    ladders = combinations_with_replacement(range(least, max(before) + 1, 5), len(tiers))
    return any(
        sum(paid * size for paid, (_, size) in zip(ladder, tiers, strict=True)) == sum(before)
        and all(paid <= most for paid, (most, _) in zip(ladder, tiers, strict=True))
        for ladder in ladders
    )


def test_equal_prizes_part_only_where_no_ladder_keeps_them_equal():
    rng, outcomes = random.Random(1), Counter()
    for _ in range(400):
        tiers = sorted(rng.sample(range(20, 90, 5), rng.randint(1, 3)), reverse=True)
        prizes = [prize for prize in tiers for _ in range(rng.randint(1, 5))]
        least, before = rng.choice([5, 10]), [*prizes, 0]
        after = list(save(prizes=prizes, amount=least, unit=5).prizes)
        assert (sum(after), after[-1], after) == (sum(before), least, sorted(after, reverse=True))
        assert all(new <= old and new % 5 == 0 for new, old in zip(after, prizes, strict=False))
        stayed_equal = len(set(zip(before, after, strict=True))) == len(set(before))
        assert stayed_equal == can_stay_equal(before, least), (prizes, least, after)
        outcomes[stayed_equal] += 1
    assert min(outcomes[True], outcomes[False]) > 50


def test_a_long_ladder_keeps_its_tiers_and_stays_near_the_exact_shares():
    tiers = {9000: 1, 6000: 1, 4000: 1, 2000: 6, 900: 9, 500: 27, 300: 54, 200: 101}
    prizes = [prize for prize, size in tiers.items() for _ in range(size)]
    after = save(prizes=prizes, amount=100).prizes
    kept = 1 - Decimal(100) / (sum(prizes) - 100 * len(prizes))
    assert (len(set(after)), sum(after)) == (len(tiers) + 1, sum(prizes))
    for old, new in zip(prizes, after, strict=False):
        assert abs(new - (100 + (old - 100) * kept)) < Decimal("0.05")
