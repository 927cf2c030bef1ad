"""What any player knows, asked of both solvers at seeded, uneven tables."""

import pickle
from functools import cache

import numpy as np
import pytest
from pytest import approx

from all_opened import measure
from audit import Audit, all_in_only
from icmkit import Range, Table, call_or_fold, equity, preflop, push_fold
from icmkit.holdem.cards import CARD_MASKS, COMBO_MASKS
from icmkit.holdem.evaluator import strength
from icmkit.holdem.ranges import combo_weights

BLINDS, PRIZES = (0.5, 1), [50, 30, 20]
GAMES = {
    "chips": ({"bb_ante": 1}, None),
    "chips with antes": ({"ante": 0.125}, None),
    "bubble": ({"bb_ante": 1}, PRIZES),
    "bounties": ({"ante": 0.125, "bounties": 20, "progressive": True}, PRIZES),
    "satellite": ({"bb_ante": 1}, [10, 10, 10]),
}


@cache
def solved(game):
    rng = np.random.default_rng(list(GAMES).index(game))
    options, prizes = GAMES[game]
    table = Table(rng.integers(4, 32, 4), blinds=BLINDS, **options)
    return table, prizes, preflop(table, prizes=prizes, chip_ev=prizes is None)


def every_decision(result, line=""):
    yield (node := result.node(line))
    for action in node.actions:
        if not action.ends:
            yield from every_decision(result, action.line)


def as_arrays(node):
    """Frequencies and gains, as [action, hand]."""
    parts = (
        [list(getattr(one, name).values()) for one in node.actions]
        for name in ("frequency", "gain")
    )
    return map(np.array, parts)


def pot_at(table, node):
    bets = dict(enumerate(BLINDS, len(table.stacks) - 2))
    bets |= {seat: action.to for seat, action in node.before if action.kind != "fold"}
    return sum(bets.values()) + table.bb_ante + table.ante * len(table.stacks)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_decision_is_sound_however_rare(game):
    table, prizes, result = solved(game)
    assert result.converged
    big_blind, reaches = sum(result.equity_before) / sum(table.stacks), []
    for node in every_decision(result):
        played, gains = as_arrays(node)
        losses = gains.max(axis=0) - gains
        assert played.sum(axis=0) == approx(1)
        assert losses[played > 0].max() <= max(0.01 * pot_at(table, node), 0.03) * big_blind * 1.001
        assert {"call", "all_in"} & {action.kind for action in node.actions}
        if prizes is None and node.actions[0].kind == "fold":
            assert node.actions[0].frequency["AA"] == 0, node.line
        reaches.append(node.reach)
    assert min(reaches) < 1e-5


@pytest.mark.parametrize("game", ["bubble", "bounties", "satellite"])
def test_the_last_call_gains_what_the_shown_ranges_give(game):
    table, prizes, result = solved(game)
    big_blind = sum(result.equity_before) / sum(table.stacks)
    for line in ("F F A", "F A F", "A F F"):
        node = result.node(line)
        ((seat, push),) = [(seat, one) for seat, one in node.before if one.kind != "fold"]
        hands = dict(node.assumed).get(seat) or exact_range(push.frequency)
        again = call_or_fold(table, prizes=prizes, hero=3, against=seat, range=hands)
        assert node.actions[1].gain == approx(
            again.gain, abs=0.003 * pot_at(table, node) * big_blind
        )


@pytest.mark.slow
def test_the_target_holds_with_every_decision_opened():
    """Here the small blind never raises, and only the big blind's replies keep that from paying."""
    table = Table([6, 22, 14, 30], blinds=BLINDS, bb_ante=1, bounties=10)
    decisions, _, exploitability, _ = measure(table, [65, 35])
    assert decisions > 50
    assert 0 < exploitability <= 2e-4


def exact_range(frequency):
    return Range(" ".join(f"{hand}:{share:.3f}" for hand, share in frequency.items() if share))


@pytest.mark.slow
def test_a_call_of_four_all_ins_gains_what_real_cards_give():
    table = Table([9, 6, 14, 4, 11, 20], blinds=BLINDS, ante=0.125, bounties=10)
    result, ahead = push_fold(table, prizes=PRIZES), [0, 1, 2, 4]
    assert (5, tuple(ahead)) not in [(node.seat, node.facing) for node in result.nodes]
    ranges = [exact_range(result.node(seat, ahead[:at]).frequency) for at, seat in enumerate(ahead)]
    node = result.node(5, ahead)
    for hand in ("QQ", "87s", "K4o"):
        again = call_or_fold(table, prizes=PRIZES, hero=5, against=ahead, hand=hand, range=ranges)
        assert node.gain[hand] == approx(again.call - again.fold, abs=0.8)  # of a pot worth 120


def test_a_push_gains_what_the_shown_calls_give():
    table = Table([14, 9, 11], blinds=BLINDS, bb_ante=1)
    result = preflop(table, prizes=[65, 35])
    calls = exact_range(result.node("F A").actions[1].frequency)
    # The small blind's all-in is a steal, or else the same showdown that the big blind calls.
    for hand in ("A2o", "76s", "KK"):
        called = call_or_fold(table, prizes=[65, 35], hero=2, against=1, hand=calls, range=hand)
        steal, *ends = (outcome.equities[1] for outcome in called.outcomes)
        showdown = np.dot([outcome.probability for outcome in called.outcomes[1:]], ends)
        chance = chance_beside(calls, hand)
        folded = equity([14, 8.5, 11.5], prizes=[65, 35])[1]
        expected = chance * showdown + (1 - chance) * steal - folded
        assert result.node("F").actions[-1].gain[hand] == approx(expected, abs=0.15)


def chance_beside(hands, own):
    """That another player holds a hand of the range."""
    is_free = COMBO_MASKS & COMBO_MASKS[combo_weights(own, field="").argmax()] == 0
    return combo_weights(hands, field="")[is_free].mean()


def test_aces_call_an_all_in_with_players_behind():
    result = preflop(Table([17, 29, 29, 13, 28], blinds=BLINDS, bb_ante=1), chip_ev=True, line="A")
    call = result.node("A").actions[1]
    assert (call.frequency["AA"], call.share) == (1, approx(0.09, abs=0.02))
    assert result.node("A C C C").actions[1].frequency["AA"] == 1


def test_the_button_is_not_alone_against_two_short_all_ins():
    table = Table([2, 3, 4, 10, 12], blinds=BLINDS, ante=0.125, bounties=20)
    node = push_fold(table, prizes=PRIZES).node("BTN", [0, 1])
    assert node.share == approx(0.52, abs=0.06)
    assert node.gain["J4o"] < -3


def test_callers_behind_are_dealt_often_enough_where_bounties_are_large():
    # The figures are from a separate simulation with real cards.
    table = Table([4, 7, 10, 0.3, 6], blinds=BLINDS, ante=0.1, bounties=15)
    node = push_fold(table, prizes=PRIZES).node(1, [0, 3])
    assert node.share == approx(0.32, abs=0.03)
    assert (node.frequency["K6o"], node.frequency["96s"]) == (0, 0)
    table = Table([5, 6, 8, 4, 9, 7], blinds=BLINDS, ante=0.1, bounties=25)
    assert push_fold(table, prizes=PRIZES).node(3, [0, 1, 2]).gain["JJ"] == approx(1.37, abs=1)


def test_the_solvers_agree_behind_a_player_who_never_folds():
    table, prizes = Table([30, 14, 9, 22, 5, 18], blinds=BLINDS, bb_ante=1), [1000] * 5
    ours = preflop(table, prizes=prizes, all_in_only=True).node("F F F F")
    assert ours.actions[1].share == approx(
        push_fold(table, prizes=prizes).node("SB").share, abs=0.02
    )


@pytest.mark.slow
def test_real_cards_bear_out_the_raise_solvers_all_ins():
    table = Table([3, 4, 2.5, 5, 18], blinds=BLINDS, ante=0.125, bounties=20)
    result = preflop(table, prizes=PRIZES, all_in_only=True)
    audit = Audit(table, PRIZES, result, all_in_only(result))
    assert audit.decides.sum() == 30
    assert audit.best_response_gains(400_000, np.random.default_rng(0)).max() < 3e-4


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_in_chips_aces_call_any_number_of_all_ins(seed):
    rng = np.random.default_rng(seed)
    table = Table(rng.integers(1, 20, 7), blinds=BLINDS, bb_ante=seed % 2)
    result = push_fold(table, chip_ev=True)
    for seat in range(3, 7):
        if table.stacks[seat] > 2:
            assert result.node(seat, range(seat)).frequency["AA"] == 1
    assert all(node.frequency["AA"] == 1 for node in result.nodes)


def test_a_decision_is_the_same_whatever_was_opened_before_it():
    table = Table([12, 15, 8, 10, 9], blinds=BLINDS)
    first = preflop(table, chip_ev=True, all_in_only=True)
    second = pickle.loads(pickle.dumps(first))
    first.node("A A F A")
    assert first.node("A A A A") == second.node("A A A A")


def test_a_second_line_is_answered_from_the_cache(monkeypatch):
    table = Table([12, 15, 8, 10], blinds=BLINDS)
    first, pushes = (
        preflop(table, chip_ev=True, cache=True),
        push_fold(table, chip_ev=True, cache=True),
    )
    expected = first.node("F R")
    monkeypatch.setattr("icmkit.solvers.raises.opening.Subgame", None)
    monkeypatch.setattr("icmkit.solvers.pushfold.solution.table_solver", None)
    assert preflop(table, chip_ev=True, line="F R", cache=True).node("F R") == expected
    assert push_fold(table, chip_ev=True, cache=True) == pushes
    for changed in (table.replace(ante=0.1), table.replace(stacks=[12, 15, 8, 11])):
        with pytest.raises(TypeError, match="not callable"):
            preflop(changed, chip_ev=True, cache=True)


def pot_share_with_real_cards(ranges, folded, deals=400_000):
    """The first range's share of a showdown against the others. `folded` is dealt too."""
    rng = np.random.default_rng(0)
    weights = [combo_weights(one, field="range") for one in (*ranges, folded)]
    hands = np.array([rng.choice(COMBO_MASKS, deals, p=one / one.sum()) for one in weights])
    board = CARD_MASKS[rng.random((deals, 52), np.float32).argpartition(5)[:, :5]].sum(axis=1)
    is_possible = hands.sum(axis=0) + board == np.bitwise_or.reduce(hands) | board
    strengths = strength((hands[:-1] | board)[:, is_possible])
    wins = strengths == strengths.max(axis=0)
    return (wins[0] / wins.sum(axis=0)).mean()


@pytest.mark.parametrize("all_in", [["AKo"], ["AKo", "AQs,KQs,TT"]])
def test_the_cards_of_an_opener_who_folds_are_out_of_the_deck(all_in):
    lines, opener = ["R", "R A", "R A C"][: len(all_in) + 1], "AQo,AJo,KQo"
    fix = dict(zip(lines, [opener, *all_in], strict=True))
    fix |= {f"{lines[-1]} {answer} F": "any" for answer in "FC"}
    table = Table([30] * (len(all_in) + 2), blinds=BLINDS)
    call = preflop(table, chip_ev=True, fix=fix).node(lines[-1]).actions[1]
    pot = 30 * (len(all_in) + 1) + 2
    # Without the opener's cards, the jacks would gain about 3 big blinds less.
    assert call.gain["JJ"] == approx(
        pot * pot_share_with_real_cards(["JJ", *all_in], opener) - 29, abs=0.6
    )


def test_a_fixed_call_of_an_all_in_is_the_same_in_both_solvers():
    table, fix = Table([3, 20, 20, 20], blinds=BLINDS), {0: "40%", (1, 0): "25%"}
    result = preflop(table, chip_ev=True, fix=fix, all_in_only=True)
    expected = push_fold(table, chip_ev=True, fix=fix).node(3, [0, 1]).share
    assert result.node("A C F").actions[1].share == approx(expected, abs=0.015)
    assert not result.node("A A F").notices


@pytest.mark.slow
def test_a_small_raise_that_aces_need_is_kept():
    node = preflop(Table([30] * 5, blinds=BLINDS, ante=0.125), chip_ev=True).node("R2 C")
    assert not node.notices
    assert node.actions[2].kind == "raise" and node.actions[2].frequency["AA"] > 0.5
