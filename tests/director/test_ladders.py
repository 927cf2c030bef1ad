from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icmkit import InputError, equity, payout_ladder
from icmkit.director import ladders


def check_sound(ladder, pool, places):
    assert (sum(ladder), len(ladder)) == (pool, places)
    assert all(above[2] > below[2] > 0 for above, below in pairwise(ladder.tiers))
    assert len(ladder.tiers) <= 60


@pytest.mark.parametrize("curve", ["top-heavy", "standard", "flat"])
@pytest.mark.parametrize("places", [3, 4, 6, 9, 10, 11, 14, 27, 45, 153, 1461, 20000, 125000])
@pytest.mark.parametrize("buy_in", [1, 55, 10000])
def test_ladders_look_like_a_card_rooms(curve, places, buy_in):
    pool = buy_in * (places * 7 + 3)
    ladder = payout_ladder(pool, places=places, curve=curve)
    check_sound(ladder, pool, places)
    widths = [last - first + 1 for first, last, _ in ladder.tiers]
    assert widths == sorted(widths)
    assert widths[: min(places, 8)] == [1] * min(places, 8)
    assert all(len(prize.normalize().as_tuple().digits) <= 3 for _, _, prize in ladder.tiers[1:])


def test_wishes_are_met():
    ladder = payout_ladder(90_535_500, places=1461, first=10**7, min_prize=15000)
    check_sound(ladder, 90_535_500, 1461)
    assert (ladder[0], ladder[-1], ladder.warnings) == (10**7, 15000, ())
    small = payout_ladder(2250, entries=45, first="30%", min_prize=100, unit=5)
    assert (len(small), small[0], small[-1], {prize % 5 for prize in small}) == (7, 675, 100, {0})


@pytest.mark.parametrize("first", ["20%", "25%", "30%"])
def test_everyday_wishes_never_flatten_the_ladder(first):
    for entries in range(60, 200, 3):
        ladder = payout_ladder(100 * entries, entries=entries, first=first, min_prize=150)
        assert len(ladder.tiers) >= 8
        assert ladder[-1] == 150


def test_a_minimum_too_low_to_reach_is_said():
    ladder = payout_ladder(1000, places=4, first=300, min_prize=10)
    assert ladder[-1] == 200
    assert "above the minimum" in ladder.warnings[0]


@settings(max_examples=600)
@given(
    st.one_of(st.integers(1, 40), st.integers(1, 3000)),
    st.integers(1, 10**6),
    st.integers(0, 999),
    st.one_of(st.none(), st.floats(0, 1)),
    st.one_of(st.none(), st.floats(0, 1)),
    st.sampled_from([Decimal("0.01"), 1, 5, 20]),
)
def test_any_possible_request_is_met(places, mean, odd, low, high, unit):
    pool = (places * mean + odd) * unit + Decimal(odd % 7) / 100
    least = None if low is None else max(int(low * mean), 1) * unit
    lowest, highest = (
        -int(-pool // (places * unit)) + 1,
        int((pool - (least or unit) * (places - 1)) // unit),
    )
    first = (
        None
        if high is None or highest < lowest
        else (lowest + int(high**3 * (highest - lowest))) * unit
    )
    ladder = payout_ladder(pool, places=places, first=first, min_prize=least, unit=unit)
    check_sound(ladder, pool, places)
    assert first in (None, ladder[0])
    assert ladder[-1] >= (least or unit)
    assert sum(prize % unit for prize in ladder) == pool % unit


def test_named_curves():
    assert payout_ladder(100, curve="winner-take-all").prizes == (100,)
    assert payout_ladder(1000, curve="65/35").prizes == (650, 350)
    assert payout_ladder(1001, curve="50/30/20", unit=1).prizes == (501, 300, 200)
    assert payout_ladder(1000, curve="satellite", seat_value=215).prizes == (215,) * 4 + (140,)
    firsts = [
        payout_ladder(9000, places=9, curve=name)[0] for name in ("flat", "standard", "top-heavy")
    ]
    assert firsts == sorted(set(firsts))
    assert equity([1, 1], prizes=payout_ladder(1000, curve="65/35")).tolist() == [500, 500]


@pytest.mark.parametrize(
    ("wishes", "field", "words"),
    [
        ({"places": 11, "min_prize": 100}, "min_prize", "at most 10 places, or lower the minimum"),
        ({"places": 5, "first": 900, "min_prize": 50}, "first", "Lower it to 800.00"),
        ({"places": 3, "first": "30%"}, "first", "Raise it to 333.34"),
        ({"places": 9, "entries": 8}, "places", "Pay fewer places"),
        ({"places": "15%"}, "places", "entries"),
        ({"places": 3, "first": 502, "unit": 5}, "first", "units of 5.00"),
        ({"places": 10**10}, "places", "limit"),
        ({"curve": "steep"}, "curve", "top-heavy"),
        ({"curve": "65/35", "places": 3}, "places", "pays 2 places"),
        ({"curve": "satellite"}, "seat_value", "Give both"),
    ],
)
def test_an_impossible_request_says_what_to_relax(wishes, field, words):
    with pytest.raises(InputError, match=words) as caught:
        payout_ladder(1000, **wishes)
    assert caught.value.field == field


def test_a_pool_from_the_buy_in(cli):
    for fee in ("5", "10%"):
        answer = cli.json("payouts", "--buy-in", "50", "--fee", fee, "--entries", "45")
        assert (answer["prize_pool"], len(answer["prizes"])) == ("2025.00", 7)
    assert "whole buy-in" in cli.error("payouts", "--buy-in", 50, "--fee", 50, "--entries", 45)


def test_a_last_prize_below_the_buy_in_is_said(cli):
    def codes(entries):
        answer = cli.json("payouts", "--buy-in", 50, "--curve", "50/30/20", "--entries", entries)
        return [one["code"] for one in answer["notices"]]

    # A fifth of 200, and of 250
    assert (codes(4), codes(5)) == (["last_prize_below_buy_in"], [])


def test_standard_is_nearer_real_ladders_than_the_plain_power_law(real_states, monkeypatch):
    real = [np.array(prizes) for _, prizes, _ in real_states[::5] if len(prizes) >= 9]

    def errors():
        ours = [np.array(payout_ladder(int(one.sum()), places=len(one)), float) for one in real]
        return [np.abs(mine - one) / one.sum() for mine, one in zip(ours, real, strict=True)]

    shifted = errors()
    monkeypatch.setattr(ladders, "_SHIFT", 1)
    assert sum(map(np.sum, shifted)) < sum(map(np.sum, errors()))
    assert np.median([error[0] for error in shifted]) < 0.02
