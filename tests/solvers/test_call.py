import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from icmkit import InputError, Table, bubble_factors, call_or_fold, equity, hand_odds
from icmkit.holdem.orders import orders_of
from icmkit.icm import table_in_field
from icmkit.solvers.field import FIELD_SPREAD
from icmkit.solvers.objective import as_objective, untouched
from icmkit.solvers.pots import post, pots, settle
from oracles import error_over_allowance, hard_ladders

BUBBLE = {"table": Table([5000, 3000, 1500, 500]), "prizes": [45, 27, 18], "hero": 0, "against": 3}


def after(table, order):
    return settle(table, post(table), order)


def test_the_bubble_call():
    result = call_or_fold(**BUBBLE)
    assert (result.fold, result.win, result.lose) == approx((34, 35.84, 32.08), abs=0.005)
    assert (result.required_equity, result.risk_premium) == approx((0.5104, 0.0104), abs=5e-5)
    assert (result.call, result.verdict) == (None, None)
    _, win, _, lose = result.outcomes
    assert (*win.equities[1:3], lose.equities[3]) == approx((29.88, 24.28, 12.79), abs=0.005)
    for chance, value, verdict in [(0.5, 33.96, "fold"), (0.55, 34.15, "call")]:
        result = call_or_fold(**BUBBLE, win=chance)
        assert (result.call, result.verdict) == (approx(value, abs=0.005), verdict)


def test_a_published_call_with_blinds():
    # aidanf.net/posts/sample-icm-calculation-with-simpleicm
    table = Table([1600, 1400, 7500, 3000], blinds=(150, 300))
    result = call_or_fold(table, prizes=[0.5, 0.3, 0.2], hero=3, against=2)
    assert (result.fold, result.win) == approx((0.2563, 0.3566), abs=5e-5)
    assert result.chip_required_equity == approx(2700 / 6000)


def test_cards_give_the_chances_and_a_tie_is_its_own_outcome():
    odds = hand_odds(["AKo", "AK QQ"])
    result = call_or_fold(**BUBBLE, hand="AhKd", range="AK QQ")
    assert result.call == approx(
        odds.win[0] * result.win + odds.tie[0] * result.tie + odds.win[1] * result.lose
    )
    assert result.tie != approx((result.win + result.lose) / 2)
    every = call_or_fold(**BUBBLE, range="AK QQ")
    assert every.gain["AKo"] == approx(result.call - result.fold)
    assert {hand for hand, gain in every.gain.items() if gain > 0} == {
        hand for hand in every.gain if hand in every.calling_range
    }


def test_two_opponents_still_show_down_after_a_fold():
    table, hands = Table([100, 300, 500, 900]), ["AhAd", "KsKc", "7h6h"]
    result = call_or_fold(
        table, prizes=[50, 30, 20], hero=2, against=[0, 1], hand=hands[0], range=hands[1:]
    )
    assert (result.win, result.required_equity, result.verdict) == (None, None, "call")
    folds, calls = result.outcomes[:3], result.outcomes[3:]
    alone = hand_odds(hands[1:], dead=hands[0])
    assert [one.fold_probability for one in folds] == approx(
        [alone.win[0], alone.tie[0], alone.win[1]]
    )
    assert result.fold == approx(sum(one.fold_probability * one.equities[2] for one in folds))
    assert result.call == approx(sum(one.probability * one.equities[2] for one in calls))
    assert result.hand_equity == approx(hand_odds(hands).equity[0])


def test_a_calling_range_against_two():
    spot = {**BUBBLE, "against": [2, 3], "range": ["AhAd", "AsKs"]}
    every, one = call_or_fold(**spot), call_or_fold(**spot, hand="QQ")
    assert np.isnan(every.gain["AA"])
    assert every.gain["QQ"] == approx(one.call - one.fold, abs=4 * every.standard_error)
    assert 0 < every.standard_error < 0.05  # or the line above would allow anything


def test_side_pots():
    assert list(pots([100, 300, 500], 0, [0, 1, 2])) == [
        (300, [0, 1, 2]),
        (400, [1, 2]),
        (200, [2]),
    ]
    table = Table([100, 300, 500])
    assert after(table, {0: 0, 1: 1, 2: 2}).stacks == [300, 400, 200]
    assert after(table, {0: 0, 1: 0, 2: 2}).stacks == [150, 550, 200]
    # Both blinds fold to a stack that covers neither: the rest goes to the one who posted most.
    assert after(Table([10, 900, 900], blinds=(50, 100)), {0: 0}).stacks == [30, 850, 930]


def test_posting():
    assert sum(post(Table([900] * 3, blinds=(50, 100), ante=10)).live) == 180
    assert after(Table([900, 900], blinds=(50, 100)), {1: 0}).stacks == [850, 950]
    # A short ante wins only as much of each other ante.
    assert after(Table([4, 900, 900], blinds=(50, 100), ante=10), {0: 0, 2: 1}).stacks == [
        12,
        840,
        952,
    ]
    # The blind comes before a big-blind ante, which is dead and all in the main pot.
    short = post(Table([900, 900, 130], blinds=(50, 100), bb_ante=100))
    assert (short.live[2], short.dead[2], short.all_in) == (100, 30, [2])
    assert after(Table([20, 900, 900], blinds=(50, 100), bb_ante=100), {0: 0, 2: 1}).stacks == [
        160,
        850,
        810,
    ]


def test_chips_already_invested():
    table = Table([2000, 900, 900, 1000], blinds=(50, 100))
    result = call_or_fold(table, prizes=[1], hero=0, against=3, invested={0: 250, 1: 250})
    assert [one.stacks for one in result.outcomes[:2]] == [
        (1750, 650, 850, 1550),
        (3300, 650, 850, 0),
    ]
    assert result.chip_required_equity == approx(750 / 2300) == result.required_equity
    assert result.risk_premium == approx(0)


def test_an_ante_is_on_top_of_the_chips_invested():
    table = Table([2000, 900, 900, 1000], blinds=(50, 100), ante=10)
    result = call_or_fold(table, prizes=[1], hero=0, against=3, invested={0: 250, 1: 250})
    assert result.outcomes[0].stacks == (1740, 640, 840, 1580)


def test_a_call_that_gains_nothing_is_a_fold():
    assert call_or_fold(Table([9, 9]), prizes=[1], hero=0, against=1, win=0.5).verdict == "fold"


def test_a_bust_finishes_above_those_already_out_elsewhere():
    table = Table([100, 300], field=[0])
    worth = as_objective([50, 30, 20]).worth(table, [after(table, {0: 1, 1: 0})])
    assert worth[0] == approx([30, 50])


def test_the_larger_of_two_busts_finishes_higher():
    ladder = np.array([50.0, 30, 20])
    for stacks, expected in [([100, 300, 500], [20, 30, 50]), ([300, 300, 500], [25, 25, 50])]:
        table = Table(stacks)
        assert as_objective(ladder).worth(table, [after(table, {0: 1, 1: 2, 2: 0})])[0] == approx(
            expected
        )


def test_a_bounty_goes_to_the_winner_of_the_last_pot():
    table = Table([100, 300, 500], bounties=[10, 20, 40])
    assert after(table, {0: 0, 1: 2, 2: 1}).cash == [0, 0, 20]
    assert after(table, {0: 2, 1: 0, 2: 0}).cash == [0, 5, 5]
    assert after(Table([1, 2], bounties=10, progressive=0.25), {0: 1, 1: 0}).cash == [0, 2.5]


def test_a_published_progressive_bounty():
    # blog.gtowizard.com/bounty-models-explained-solving-knockout-tournaments: 50 now, 199 later
    table = Table([1, 1], field=[1] * 98, bounties=100, progressive=True)
    knockout = as_objective([0] * 100 + [1]).worth(table, [after(table, {0: 0, 1: 1})])
    assert knockout[0] == approx([50 + 199, 0])


def test_a_table_is_not_the_field():
    result = bubble_factors([1, 1, 1], prizes=[50, 30, 20], field=[1, 1, 1])
    assert result.equity == approx([100 / 6] * 3)
    assert result.inputs.standings.chips_in_play == 6
    made_up = Table([1, 1, 1], players_left=500, chips_in_play=900)
    assert (made_up.players_left, made_up.chips_in_play) == (500, approx(900))
    assert np.log(made_up.field).std() == approx(FIELD_SPREAD, rel=0.01)


def test_the_made_up_spread_is_that_of_real_fields(real_states):
    fields = {tuple(stacks) for stacks, _, _ in real_states if len(stacks) >= 20}
    assert np.median([np.log(one).std(ddof=1) for one in fields]) == approx(FIELD_SPREAD, abs=0.005)


@pytest.mark.parametrize(("seats", "others"), [(2, 9), (10, 1), (6, 60), (9, 3000)])
@pytest.mark.parametrize("decades", [1, 11])
def test_outcomes_in_a_field_match_valuing_each_whole_field(seats, others, decades):
    rng = np.random.default_rng(others)
    elsewhere = 10 ** rng.uniform(0, [decades, 1][others % 2], others)
    outcomes = 10 ** rng.uniform(0, decades, (4, seats))
    outcomes[1:, 0] = 0
    for name, ladder in hard_ladders(seats + others, rng):
        whole = equity(np.hstack([outcomes, np.tile(elsewhere, (4, 1))]), prizes=ladder)
        got = table_in_field.equities(outcomes, elsewhere, ladder)
        assert error_over_allowance(got, whole[:, :seats] * (outcomes > 0), ladder.max()) < 1, name


@given(
    st.lists(st.integers(1, 400), min_size=3, max_size=10),
    st.sampled_from([(0, 0, 0), (100, 0, 0), (100, 25, 0), (100, 0, 100), (60, 7, 45)]),
    st.sampled_from([1, 0.1, 1 / 3]),
    st.sampled_from([None, 0.5]),
    st.randoms(),
)
def test_chips_and_money_are_conserved(stacks, level, chip, progressive, random):
    blind, ante, bb_ante = np.multiply(level, chip)
    heads = [random.randint(0, 9) for _ in stacks]
    table = Table(
        np.multiply(stacks, chip),
        blinds=(blind / 2, blind),
        ante=ante,
        bb_ante=bb_ante,
        bounties=heads,
        progressive=progressive,
    )
    seats = list({*random.sample(range(len(stacks)), random.randint(1, 3)), *post(table).all_in})
    endings = [untouched(table)] + [
        after(table, {seat: random.randint(0, 2) for seat in seats}) for _ in range(5)
    ]
    ladder = np.arange(len(stacks), 0, -1.0) ** 2
    for ending, money in zip(endings, as_objective(ladder).worth(table, endings), strict=True):
        assert sum(ending.stacks) == approx(sum(table.stacks), rel=1e-12)
        assert all(stack == 0 or stack > 1e-6 for stack in ending.stacks)
        assert money.sum() == approx(ladder.sum() + sum(heads), rel=1e-12)


def test_there_are_thirteen_orders_of_three():
    assert (len(orders_of(3)), orders_of(2)) == (13, [(0, 1), (0, 0), (1, 0)])


def test_published_bubble_factors():
    # blog.gtowizard.com/what-is-the-bubble-factor-in-poker-tournaments
    result = bubble_factors([1000] * 10, prizes=[500, 300, 200])
    assert (result.gain[0, 1], result.bubble_factor[0, 1]) == approx((84.44, 1.18), abs=0.005)
    # forumserver.twoplustwo.com/198/mttsng/average-bubble-factors-1504943
    satellite = bubble_factors([1, 1, 1], prizes=[300, 300])
    assert (satellite.bubble_factor[0, 1], satellite.risk_premium[0, 1]) == approx((2, 1 / 6))
    assert bubble_factors([5, 3, 1], prizes=[9]).bubble_factor[2, :2] == approx(1)


def test_bubble_factors_leave_out_blinds_and_antes():
    table = Table([900] * 3, blinds=(50, 100), ante=10, bb_ante=100)
    result = bubble_factors(table, prizes=[300])  # so 900 chips are worth 100
    assert (result.gain[0, 1], result.loss[0, 1]) == approx((100, 100))


def test_a_safe_seat_is_explained_in_words(cli):
    args = ["bubble", "--stacks", "9000,8000,10", "--field", "30x10chips", "--prizes", "32x100"]
    text = cli.text(*args)
    assert "safe" in text
    assert not {"inf", "nan"} & set(text.lower().split())
    assert cli.json(*args)["bubble_factor"][0][:2] == [None, None]


def test_call_json(cli):
    table = ["--stacks", "5000,3000,1500,500", "--prizes", "45,27,18", "--names", "A,B,C,D"]
    answer = cli.json("call", *table, "--hero", "a", "--against", "4", "--win", "55%")
    assert (answer["verdict"], answer["call"]) == ("call", approx(34.15, abs=0.005))
    assert [one["label"] for one in answer["outcomes"]] == ["fold", "win", "tie", "lose"]
    ranges = cli.json(
        "call",
        *table,
        "--hero",
        "B",
        "--against",
        "A",
        "--range",
        "40%",
        "--bounties",
        "$1",
        "--progressive",
    )
    assert (ranges["calling_range"], ranges["currency"], len(ranges["gain"])) == ("KK+", "USD", 169)


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        ({}, {"against": 0}, "named twice"),
        ({}, {"hero": 4}, "from 0 to 3"),
        ({}, {"against": [1, 2]}, "a range for each"),
        ({}, {"hand": "AK"}, "opponent's cards or range"),
        ({}, {"win": 0.5, "range": "AK"}, "one or the other"),
        ({}, {"win": 0.7, "tie": 0.4}, "exceed 100%"),
        ({}, {"win": 55}, "from 0 to 1"),
        ({}, {"range": "none"}, "empty"),
        ({}, {"hand": "AhKh", "range": "AhAd"}, "dealt twice"),
        ({}, {"invested": {0: 5001}}, "cannot have bet"),
        ({}, {"invested": {0: 600}}, "nothing left to call"),
        ({"blinds": (300, 600)}, {"against": 1}, "Player 4 has nothing more to pay"),
        ({"blinds": (300, 600)}, {"against": 1, "win": 0.5}, "cannot describe a pot of three"),
        ({}, {"against": [1, 2], "win": 0.5}, "cannot describe such a pot"),
        ({}, {"against": []}, "no opponent"),
        ({}, {"against": [1, 2, 3], "range": ["AA"] * 3}, "never be dealt together"),
        ({}, {"board": "Kd7h2h"}, "Add pot="),
        ({}, {"pot": 900}, "Add board="),
        ({}, {"earlier": {0: 100}}, "Add board="),
        ({}, {"board": "Kd7h", "pot": 900}, "3, 4 or 5 cards"),
        ({}, {"board": "Kd7h2h", "pot": 0}, "pot is 0"),
        ({}, {"board": "Kd7h2h", "pot": 9, "earlier": {}}, "both give the pot"),
        ({}, {"board": "Kd7h2h", "pot": 9, "invested": {0: 5001}}, "5,000 behind"),
        ({}, {"board": "Kd7h2h", "earlier": {0: 100, 3: 200}}, "needed 200"),
        ({}, {"board": "Kd7h2h", "earlier": {}}, "no chips in the pot"),
        ({}, {"board": "Kd7h2h", "pot": 9, "hand": "KdKs", "range": "any"}, "Kd is dealt twice"),
        ({}, {"board": "KdKhKs", "pot": 9, "range": "KK"}, "the board's cards rule out"),
        ({"blinds": (200, 100)}, {}, "small blind, then the big"),
        ({"players_left": 9}, {}, "go together"),
        ({"players_left": 9, "chips_in_play": 9000}, {}, "include this table"),
        ({"bounties": [1, 2]}, {}, "2 bounties for 4 seats"),
    ],
)
def test_an_impossible_spot_is_refused(table, options, words):
    with pytest.raises(InputError, match=words):
        call_or_fold(**{**BUBBLE, "table": Table([5000, 3000, 1500, 500], **table), **options})
