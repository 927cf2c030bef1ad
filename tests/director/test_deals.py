import decimal
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icmkit import InputError, deal, save
from oracles import equity_by_permutations


def amounts(text):
    return tuple(map(Decimal, text.split()))


def three_way(**options):
    return deal([5000, 3000, 2000], prizes=[500, 300, 200], **options)


def test_the_four_splits():
    result = deal([8000, 1000, 1000], prizes=[500, 300, 200])
    assert result.splits == {
        "icm": amounts("457.78 271.11 271.11"),
        "chip": amounts("800 100 100"),
        "floor_chip": amounts("520 240 240"),
        "equal": amounts("333.34 333.33 333.33"),
    }
    assert result.warnings == (
        "Chip chop pays Player 1 more than first prize (500.00).",
        "Chip chop pays Player 2 and Player 3 less than the 200.00 that they are already sure of.",
        "Floor + chips pays Player 1 more than first prize (500.00).",
    )


def test_published_deals():
    assert three_way(currency="GBP").icm == amounts("383.93 327.50 288.57")
    # PokerNews, "The 4 Big Questions of Final Table Deal-Making"
    news = deal([50, 30, 20], prizes=[900, 400, 200], unit=1)
    assert (news.icm, news.chip, news.equal) == ((618, 485, 397), (750, 450, 300), (500,) * 3)
    # Chen and Ankenman, The Mathematics of Poker, chapter 27
    assert deal([48000, 4000, 4000, 4000], prizes=[2000, 1400, 900, 700]).floor_chip[0] == 2460
    six = deal([45, 32, 28, 19, 12, 8], prizes=[1000, 600, 400, 250], unit=1)
    assert six.icm == (582, 484, 446, 342, 234, 162)
    assert six.floor_chip == six.chip


@pytest.mark.parametrize("reserve", [100, "10%"])
def test_a_reserve_comes_off_first_prize(reserve):
    result = three_way(reserve=reserve)
    assert (result.reserve, result.icm) == (100, amounts("333.93 297.50 268.57"))
    assert result.reserve_share == pytest.approx([50, 30, 20])


def test_a_large_reserve_comes_off_the_top_prizes_alike():
    assert three_way(reserve=300).splits == deal([5, 3, 2], prizes=[250, 250, 200]).splits
    assert three_way(reserve=700).icm == (100, 100, 100)
    # Half of the 900 that is split
    assert "Player 1 more than first prize (400.00 after" in three_way(reserve=100).warnings[0]


def test_a_lock_is_borne_by_equity_above_the_sure_prize():
    # 16.07 more, borne 127.50 : 88.57
    assert three_way(lock={0: 400}).negotiated == amounts("400 318.02 281.98")
    assert deal([5, 3, 2], prizes=[100] * 3, lock={0: 120}).negotiated == (120, 90, 90)
    assert three_way(lock={0: 500, 1: 250, 2: 250}).negotiated == (500, 250, 250)
    assert three_way(lock={0: 402}, unit=5).negotiated == (402, 318, 280)
    odd_cent = deal([1, 2, 3], prizes=[100] * 3, lock={0: 99.99})
    assert odd_cent.negotiated == amounts("99.99 100 100.01")


def test_a_lock_that_leaves_less_than_the_sure_prize_shares_the_rest_equally():
    result = deal([4200, 2600, 1900], prizes=[400, 250, 150], lock={0: 600})
    assert result.negotiated == (600, 100, 100)
    assert "Negotiated pays Player 2 and Player 3 less than the 150.00" in result.warnings[-1]
    assert deal([5, 4, 1], prizes=[500, 300, 200], lock={0: 700}).negotiated == (700, 150, 150)
    assert three_way(lock={0: 990}).negotiated == (990, 5, 5)
    assert three_way(lock={0: 1000}).negotiated == (1000, 0, 0)


def test_more_chips_never_pay_an_unlocked_player_less():
    rng, short_deals = random.Random(7), 0
    for _ in range(400):
        players = rng.randint(3, 7)
        stacks = sorted(rng.sample(range(1, 9000), players), reverse=True)
        prizes = sorted(rng.choices(range(100, 900, 50), k=rng.randint(2, players)), reverse=True)
        unit, reserve = rng.choice([Decimal("0.01"), 1, 5, 20]), rng.choice([0, 0, 33])
        seats = rng.sample(range(players), rng.randint(1, players - 2))
        lock = {seat: rng.randint(0, (sum(prizes) - reserve) // len(seats)) for seat in seats}
        tip = rng.choice([0, 0, 17, "3%"])
        result = deal(stacks, prizes=prizes, lock=lock, unit=unit, reserve=reserve, tip=tip)
        for name, paid in result.splits.items():
            free = [paid[at] for at in range(players) if name != "negotiated" or at not in lock]
            assert free == sorted(free, reverse=True)
            assert min(paid) >= 0
            assert sum(paid) + result.tip + reserve == sum(prizes)
        others = [paid for at, paid in enumerate(result.negotiated) if at not in lock]
        sure = prizes[-1] if len(prizes) == players else 0
        if not (tip or reserve) and sum(others) < sure * len(others):
            short_deals += 1
            # Rounding moves one unit, and the largest stack also takes the odd money.
            assert others[0] - others[-1] < 2 * unit
    assert short_deals > 10


def test_units_and_currencies():
    assert deal([1, 3, 2], prizes=[503, 300, 200], unit=5).equal == (330, 338, 335)
    assert deal([1, 1, 1], prizes=[1000], currency="JPY").equal == (334, 333, 333)
    assert deal([1, 1, 1], prizes=[1], currency="KWD").equal == amounts("0.334 0.333 0.333")
    assert deal([1, 1, 1], prizes=[0.1 + 0.2], unit=0.0001).icm == amounts("0.1 0.1 0.1")


def test_a_busted_player_is_paid_the_place_and_no_more():
    result = deal([60, 0, 40], prizes=[50, 30, 21], unit=5)
    assert {split[1] for split in result.splits.values()} == {21}
    assert result.equal == (40, 21, 40)


def test_a_busted_player_is_in_the_pool_but_not_in_the_deal():
    table = {"stacks": [0, 60, 40], "prizes": [50, 30, 20]}
    assert deal(**table, reserve="10%").reserve == 10
    assert deal(**table, lock={1: 45}).negotiated == (20, 45, 35)
    with pytest.raises(InputError, match="Player 1 has no chips"):
        deal(**table, lock={0: 20})


def test_the_floor_is_the_last_prize_if_all_can_be_paid_it():
    assert deal([5, 3, 2], prizes=[600, 100, 200]).floor_chip == (350, 290, 260)
    assert deal([5, 3, 2], prizes=[100, 200, 600]).floor_chip == (400, 280, 220)


def test_chips_in_play_are_checked():
    assert three_way(chips_in_play=10000).warnings == ()
    assert "500 fewer" in three_way(chips_in_play=10500).warnings[0]


def test_the_callers_decimal_settings_do_not_matter():
    with decimal.localcontext(prec=2, traps=[decimal.Inexact]):
        result = three_way(reserve="10%")
    assert result.icm == amounts("333.93 297.50 268.57")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"reserve": 1001}, "more than the 1,000.00"),
        ({"reserve": "110%"}, "0% to 100%"),
        ({"reserve": "NaN%"}, "0% to 100%"),
        ({"reserve": -1}, "zero or more"),
        ({"unit": 0}, "unit is 0"),
        ({"unit": 0.5, "currency": "JPY"}, "steps of 1"),
        ({"currency": "XYZ"}, "three-letter"),
        ({"lock": {3: 1}}, "from 0 to 2"),
        ({"lock": {0: 1001}}, "come to 1,001.00"),
        ({"lock": {0: 1, 1: 1, 2: 1}}, "leave a player unlocked"),
        ({"lock": {0: 400.001}}, "cannot be paid"),
        ({"names": ["A"]}, "1 name for 3 stacks"),
    ],
)
def test_impossible_deals_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        three_way(**options)


def largest_remainders(exact, stacks, unit):
    units = [share / unit for share in exact]
    paid = [int(share) for share in units]
    order = sorted(range(len(paid)), key=lambda at: (paid[at] - units[at], -stacks[at], at))
    for at in order[: int(sum(units)) - sum(paid)]:
        paid[at] += 1
    paid = [number * unit for number in paid]
    paid[stacks.index(max(stacks))] += sum(exact) - sum(paid)
    return paid


@given(
    st.lists(st.integers(1, 6), min_size=1, max_size=5),
    st.lists(st.integers(1, 400), min_size=1, max_size=5),
    st.sampled_from(["0.01", "1", "5"]),
    st.sampled_from([1, 0.1, 1 / 3]),
)
def test_every_cent_goes_where_exact_fractions_send_it(stacks, prizes, unit, chip):
    prizes = sorted(prizes, reverse=True)[: len(stacks)]
    pool, size = sum(prizes), len(stacks)
    last = prizes[-1] if len(prizes) == size else 0
    exact = {
        "icm": equity_by_permutations(stacks, prizes),
        "chip": [Fraction(pool * stack, sum(stacks)) for stack in stacks],
        "floor_chip": [last + Fraction((pool - last * size) * s, sum(stacks)) for s in stacks],
        "equal": [Fraction(pool, size)] * size,
    }
    result = deal([stack * chip for stack in stacks], prizes=prizes, unit=Decimal(unit))
    for name, shares in exact.items():
        assert list(result.splits[name]) == largest_remainders(shares, stacks, Fraction(unit))


@given(
    st.lists(st.integers(0, 10**9), min_size=1, max_size=30).filter(any),
    st.lists(st.integers(1, 10**11), min_size=1, max_size=30),
    st.sampled_from([None, 1, 25]),
    st.integers(0, 100),
)
def test_every_split_adds_up(stacks, cents, unit, percent):
    prizes = [Decimal(cent) / 100 for cent in cents]
    reserve = cents[0] * percent // 100 / Decimal(100)
    result = deal(stacks, prizes=prizes, unit=unit, reserve=reserve)
    for split in result.splits.values():
        assert sum(split) + reserve == result.prize_pool == sum(prizes[: len(stacks)])
        assert min(split) >= 0


def test_a_save():
    result = save([5000, 3000, 1500, 500], prizes=[45, 27, 18], amount=10)
    assert result.prizes == amounts("39.17 24.17 16.66 10")
    exact = equity_by_permutations([5000, 3000, 1500, 500], result.prizes)
    assert result.equity_after == pytest.approx(list(map(float, exact)))
    assert result.equity_before == pytest.approx([34, 28.16, 20.3, 7.54], abs=0.005)


def test_saves_at_the_edges():
    assert save([3, 2, 1, 0], prizes=[60, 30], amount=10).prizes == amounts("52.86 27.14 10 0")
    assert save([3, 2, 1], prizes=[60, 30], amount=30).prizes == (30, 30, 30)
    assert "nothing changes" in save([3, 2], prizes=[60, 30], amount=30).warnings[0]
    with pytest.raises(InputError, match=r"The most is 30\.00"):
        save([3, 2, 1], prizes=[60, 30], amount=31)
    with pytest.raises(InputError, match=r"units of 5\.00"):
        save([3, 2, 1], prizes=[60, 30], amount=12, unit=5)


def test_a_busted_players_prize_funds_no_save():
    # 96 is left to play for: 10 each, and 66 shared 50 : 20
    result = save([3, 2, 1, 0], prizes=[60, 30, 6, 4], amount=10)
    assert result.prizes == amounts("57.14 28.86 10 4")


def test_real_deals_add_up(real_states):
    for stacks, prizes, _ in real_states:
        result = deal(stacks, prizes=prizes)
        assert {sum(split) for split in result.splits.values()} == {sum(prizes[: len(stacks)])}
