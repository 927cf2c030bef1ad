"""`call` against many, beside those who cannot fold, and after the flop, held to real cards."""

import random

import numpy as np
import pytest
from pytest import approx

from dealer import DECK
from icmkit import InputError, Table, call_or_fold, equity
from slow_call import Pot, fold_and_call

PRIZES = (50, 30, 20)
SHORT_ALL_IN = Table([800, 3000, 10000, 10000], blinds=(500, 1000))
FLOP = {"prizes": PRIZES, "board": "Kd 7h 2h", "pot": 2400}


def stacks_after(result, label):
    return next(outcome.stacks for outcome in result.outcomes if outcome.label == label)


@pytest.mark.parametrize("seed", range(16))
def test_known_hands_on_a_turn_with_side_pots_ties_and_bounties(seed):
    rng = random.Random(seed)
    seats = 3 + seed % 8
    behind = [rng.choice([10, 25, rng.randint(5, 60)]) for _ in range(seats)]
    hero, *against = playing = rng.sample(range(seats), seats - seed % 2)
    # Few ranks make many ties.
    cards = rng.sample(DECK[-28:], 4 + 2 * len(playing))
    board = " ".join(cards[:4])
    hands = {seat: "".join(cards[4 + 2 * at : 6 + 2 * at]) for at, seat in enumerate(playing)}
    prizes = tuple(range(10 * seats, 0, -10))[: 3 + seed % 4]
    result = call_or_fold(
        Table(behind, bounties=7),
        prizes=prizes,
        hero=hero,
        against=against,
        hand=hands[hero],
        range=[hands[seat] for seat in against],
        board=board,
        pot=6 * len(playing),
    )
    bet, before = max(behind[seat] for seat in against), [6 * (s in playing) for s in range(seats)]

    def pot(able):
        paid = [before[seat] + min(bet, behind[seat]) * (seat in able) for seat in range(seats)]
        return Pot(tuple(np.add(behind, before).tolist()), tuple(paid), tuple(able), prizes, 7)

    fold, call, _ = fold_and_call(hero, pot(against), pot(playing), hands, board)
    assert (result.fold, result.call, result.standard_error) == approx((fold, call, 0))
    assert len({outcome.label for outcome in result.outcomes}) == len(result.outcomes)


@pytest.mark.slow
def test_ranges_that_want_the_same_cards_before_the_flop():
    stacks, ranges = (8, 14, 20, 30, 26), ["AKo AKs AQo KK", "AA KK QQ AKo", "AQs KQs JJ", "any"]
    spot = {"prizes": PRIZES, "hero": 4, "against": [0, 1, 2, 3], "range": ranges}
    table = Table(stacks, blinds=(1, 2), bounties=10)
    folded = Pot(stacks, (8, 14, 20, 30, 2), (0, 1, 2, 3), PRIZES, 10)
    called = Pot(stacks, stacks, (0, 1, 2, 3, 4), PRIZES, 10)
    every = call_or_fold(table, **spot)
    # The opponents nearly always hold an ace or a king, so those hands have deals of their own.
    for hand in ("87s", "KK"):
        hands = {4: hand, **dict(enumerate(ranges))}
        fold, call, error = fold_and_call(4, folded, called, hands, deals=5000)
        assert every.gain[hand] == approx(
            call - fold, abs=3 * np.hypot(error, every.standard_error)
        )
    one = call_or_fold(table, **spot, hand="KK")
    assert one.call - one.fold == approx(call - fold, abs=3 * error)
    assert max(error, every.standard_error) < 1  # or the lines above would allow anything


def test_a_calling_range_against_a_whole_table():
    table = Table([10] * 10)
    result = call_or_fold(table, prizes=[100], hero=9, against=range(9), range=["any"] * 9)
    # Any two cards win a tenth of the time, which is just what a call costs.
    sizes = [6 if len(hand) == 2 else 4 if hand[2] == "s" else 12 for hand in result.gain]
    assert np.average(list(result.gain.values()), weights=sizes) == approx(0, abs=0.1)
    assert max(result.gain, key=result.gain.get) == "AA"
    assert "72o" not in result.calling_range


def test_a_big_blind_that_covers_the_all_in_stays():
    spot = {"prizes": PRIZES, "hero": "BTN", "hand": "72o"}
    result = call_or_fold(SHORT_ALL_IN, **spot, against="CO", range="any")
    assert (result.verdict, result.warnings) == ("fold", ())
    assert (result.fold, result.call) == approx((22.06, 20.97), abs=0.03)
    assert "Player 4 has nothing more to pay, and stays in with any two cards." in str(result)
    # The call is of the big blind, and the small blind's 500 are dead.
    assert stacks_after(result, "Player 1 > Player 2 > Player 4") == (2900, 2400, 9500, 9000)
    assert call_or_fold(SHORT_ALL_IN, **spot, against=["CO", "BB"], range=["any"] * 2) == result


def test_a_named_caller_is_all_in_only_if_that_is_said():
    table, spot = Table([800, 5000, 3000, 900]), {"prizes": PRIZES, "hero": 2, "against": [0, 1]}
    spot |= {"hand": "AhAd", "range": ["KsKc", "QsQc"]}
    lost = "Player 2 > Player 1 > Player 3"
    called = call_or_fold(table, **spot, invested={1: 800})
    assert stacks_after(called, lost) == (0, 6600, 2200, 900)
    for invested in ({}, {1: 300}, {1: 5000}):
        assert stacks_after(call_or_fold(table, **spot, invested=invested), lost) == (
            0,
            8800,
            0,
            900,
        )


def test_seats_that_posting_put_all_in_stay():
    stacks = (1, 20, 30, 25, 4)
    table = Table(stacks, blinds=(3, 6), ante=1, bounties=5)
    result = call_or_fold(table, prizes=PRIZES, hero=2, against=1, hand="TT", range="AKo 99")
    folded = Pot(stacks, (1, 20, 1, 4, 4), (0, 1, 4), PRIZES, 5)
    called = Pot(stacks, (1, 20, 20, 4, 4), (0, 1, 2, 4), PRIZES, 5)
    hands = {2: "TT", 1: "AKo 99", 0: "any", 4: "any"}
    fold, call, error = fold_and_call(2, folded, called, hands, deals=6000)
    assert (result.fold, result.call) == approx((fold, call), abs=3 * error)
    assert error < 0.25


def test_a_short_big_blind_is_called_in_full():
    table = Table([300, 5000, 4000, 200], blinds=(500, 1000))
    result = call_or_fold(table, prizes=PRIZES, hero=1, against=0, hand="AA", range="KK")
    assert stacks_after(result, "fold: Player 3") == (0, 5000, 4500, 0)
    assert stacks_after(result, "Player 3") == (0, 4000, 5500, 0)


def test_an_all_in_big_blind_with_an_ante_is_not_said_to_fold(cli):
    spot = "--stacks 5000,5000,300 --names Ann,Bo,Cy --blinds 100/200 --bb-ante 200 --prizes 65,35"
    answer = cli.json("call", *spot.split(), "--hero", "Bo", "--against", "Cy", "--win", "50%")
    assert (answer["warnings"], answer["to_call"]) == ([], 100)
    assert answer["outcomes"][3]["stacks"] == [5000, 4800, 500]


def test_a_pot_is_counted_and_blinds_are_not_posted_again():
    spot = {**FLOP, "hero": 0, "against": 1, "invested": {0: 600}, "win": 0.4}
    result = call_or_fold(Table([5000, 3000, 1500], blinds=(100, 200), ante=20), **spot)
    assert result == call_or_fold(Table([5000, 3000, 1500]), **spot)
    assert stacks_after(result, "fold") == (4400, 6000, 1500)
    assert stacks_after(result, "win") == (10400, 0, 1500)
    assert result.chip_required_equity == approx(2400 / 8400)
    assert result.fold == approx(equity([4400, 6000, 1500], prizes=PRIZES)[0])
    assert "Total chips: 11,900" in str(result)


def test_the_chips_in_play_include_the_pot():
    table = Table([5000, 3000], players_left=3, chips_in_play=12_000, bounties=10)
    listed = Table([5000, 3000], field=[1600], bounties=10)
    spot = {**FLOP, "hero": 0, "against": 1, "win": 0.5}
    assert call_or_fold(table, **spot).call == approx(call_or_fold(listed, **spot).call)


def test_equal_stacks_behind_bust_level_whatever_the_pot():
    table = Table([900, 4000, 900], blinds=(50, 100))
    spot = {**FLOP, "pot": 1001, "hero": 0, "against": [1, 2], "range": ["KK", "77"]}
    result = call_or_fold(table, **spot, hand="22")
    (both_out,) = {end.equities for end in result.outcomes if end.stacks == (0, 6801, 0)}
    assert both_out == approx((25, 50, 25))


def test_a_player_with_nothing_behind_needs_the_earlier_bets():
    spot = {"prizes": PRIZES, "hero": 2, "against": [0, 1], "board": "Kd 7h 2h 9s"}
    hands = {2: "KsQs", 0: "AhTh 88", 1: "AKo 8h6h"}
    spot |= {"hand": hands[2], "range": [hands[0], hands[1]]}
    with pytest.raises(InputError, match=r"no chips behind.*earlier="):
        call_or_fold(Table([0, 36, 16]), **spot, pot=34)
    stacks = (6, 50, 30)
    table = Table(stacks, blinds=(1, 2))
    result = call_or_fold(table, **spot, earlier={0: 6, 1: 14, 2: 14}, invested={2: 5})
    folded, called = (
        Pot(stacks, (6, 50, 19), (0, 1), PRIZES),
        Pot(stacks, stacks, (0, 1, 2), PRIZES),
    )
    assert (result.fold, result.call) == approx(
        fold_and_call(2, folded, called, hands, spot["board"])[:2]
    )


@pytest.mark.slow
@pytest.mark.parametrize("ranges", [["AKo 77"], ["AKo 77", "KQs 99"]], ids=len)
def test_suits_decide_on_a_board(ranges):
    board, against = "Kd 7h 2h 3c", list(range(1, len(ranges) + 1))
    table, paid = Table([40, 8, 6, 30]), (20, 20, 18 * (len(ranges) - 1), 0)
    spot = {"prizes": PRIZES, "board": board, "pot": 12 * (1 + len(ranges))}
    result = call_or_fold(table, **spot, hero=0, against=against, range=ranges)
    stacks = (52, 20, paid[2] or 6, 30)
    folded = Pot(stacks, (12, *paid[1:]), tuple(against), PRIZES)
    called = Pot(stacks, paid, (0, *against), PRIZES)

    def gain(hand):
        fold, call, _ = fold_and_call(0, folded, called, dict(enumerate([hand, *ranges])), board)
        return approx(call - fold, abs=4 * result.standard_error + 1e-9)

    for hand in ("5h4h", "5s4s", "KsKh"):
        assert result.combo_gain[hand] == gain(hand)
    assert result.gain["54s"] == gain("54s")
    assert result.standard_error < 0.15
    assert (len(result.combo_gain), "Kd2c" in result.combo_gain) == (48 * 47 // 2, False)
    calls = {hand for hand, own in result.combo_gain.items() if own > 0}
    assert calls == {hand for hand in result.combo_gain if hand in result.calling_range}
    assert result.combo_gain["5h4h"] > result.combo_gain["5s4s"]
    assert "KK" in result.calling_range  # whole, though the board has one
    assert "Where suits decide" in str(result)


def test_a_look_ahead_after_the_flop_is_that_of_the_same_endings():
    spot = {"prizes": PRIZES, "hero": 3, "against": 2, "win": 0.5, "look_ahead": 1}
    before = call_or_fold(Table([9, 12, 10, 8], blinds=(1, 2)), **spot, invested={3: 3})
    after = call_or_fold(Table([9, 12, 7, 5], blinds=(1, 2)), **spot, board="Kd7h2h", pot=6)
    assert (after.fold, after.call) == approx((before.fold, before.call))
    assert after.fold != approx(after.by_icm.fold)


@pytest.mark.slow
@pytest.mark.parametrize("more", [["--hand", "JhTh"], []], ids=["hand", "range"])
def test_the_command_against_three_on_a_river(cli, more):
    args = "call --stacks 2,3,4,10,12 --prizes 50,30,20 --bounties 20 --hero 5 --against 1,2,3"
    args = [
        *args.split(),
        *["--range", "AQs", "--range", "88", "--range", "KQs"],
        "--board",
        "Kd 7h 2h 3c Js",
        "--pot",
        8,
        *more,
    ]
    text = cli.text(*args)
    assert "River: Kd 7h 2h 3c Js" in text
    assert ("Player 5 after a call" if more else "Calling range") in text
    if more:
        answer = cli.json(*args)
        assert (answer["board"], answer["pot"], answer["total_chips"]) == ("Kd7h2h3cJs", 8, 39)
        for chance, worth in (("probability", "call"), ("fold_probability", "fold")):
            each = [(end[chance] or 0) * end["equities"][4] for end in answer["outcomes"]]
            assert sum(each) == approx(answer[worth])


def test_typed_stacks_behind_are_not_checked_as_starting_stacks(cli):
    spot = "call --prizes 50,30 --hero 2 --against 1 --board Kd7h2h --pot 3000 --blinds 50/100"
    args = [*spot.split(), "--stacks"]
    totals = ["--players-left", 2, "--chips-in-play", 6800]
    assert cli.json(*args, "800,3000", *totals) == cli.json(*args, "800,3000")
    assert "--earlier" in cli.error(*args, "800,3000,0")
