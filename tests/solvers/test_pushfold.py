import numpy as np
import pytest
from pytest import approx

from audit import Audit, seeded_spot
from icmkit import InputError, Table, call_or_fold, push_fold
from icmkit.holdem import three_way
from icmkit.holdem.notation import class_weights
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.showdown import showdown
from icmkit.solvers.call.chances import in_sequence
from icmkit.solvers.pushfold import regret

BLINDS = (50, 100)


def test_the_regret_solver_on_a_bluffing_game():
    """With 1 each in the pot, the first player has the best hand half the time, and may bet 2.

    The known solution: bluff half the bad hands, and call half the bets.
    """

    def evaluate(strategy):
        value_bet, bluff, call = strategy[:, 0]
        gains = [2 * call, 2 - 4 * call, (4 * bluff - 2 * value_bet) / (value_bet + bluff + 1e-12)]
        return regret.Evaluation(np.c_[gains], np.c_[[0.5, 0.5, (value_bet + bluff) / 2]])

    game = regret.YesNoGame(
        evaluate, np.array([0, 0, 1]), np.full((3, 1), 0.1), np.ones(3, dtype=bool)
    )
    assert regret.exploitability(game, game.start, evaluate(game.start)) == approx(0.81)
    found = regret.solve(regret.Learner(game), tolerance=1e-4, most_iterations=5000)
    assert found.strategy[:, 0] == approx([1, 0.5, 0.5], abs=2e-3)
    assert found.exploitability <= 1e-4


@pytest.mark.parametrize(
    ("depth", "push", "call", "slack"),
    [(5, 71.5, 62.1, 1), (10, 58.3, 37.4, 0.2), (20, 40.2, 21.7, 1)],
)
def test_the_published_heads_up_chart(depth, push, call, slack):
    # holdemresources.net/hune
    result = push_fold(Table([depth] * 2, blinds=(0.5, 1)), chip_ev=True)
    assert [100 * node.share for node in result.nodes] == approx([push, call], abs=slack)


@pytest.mark.parametrize(
    "hands",
    [("AA", "KK", "AKs"), ("76s", "AKo", "QQ"), ("AKo", "AKs", "22"), ("JTs", "A5s A4s", "99")],
)
def test_the_three_way_table_against_exact_counts(hands):
    weights = [combo_weights(one, field="") for one in hands]
    mine, *others = map(class_weights, weights)
    assert three_way.order_chances(*np.array(others)[:, None])[0, mine.argmax()] == approx(
        in_sequence(showdown(weights)), abs=0.02
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "prizes"),
    [
        (Table([900, 1500, 600, 1100], blinds=BLINDS, ante=10), [50, 30, 20]),
        (Table([500, 700, 400, 60], blinds=BLINDS), [10, 10]),
        (Table([45, 300, 800], blinds=BLINDS, field=[900, 400]), [5, 4, 3, 2]),
        (Table([200, 300, 400, 1000, 1200], blinds=BLINDS, ante=12.5, bounties=20), [50, 30, 20]),
        (Table([200, 250, 300, 200, 350], blinds=BLINDS, bb_ante=100), None),
        (Table([8, 300, 10, 250, 40, 400], blinds=BLINDS, ante=10, bounties=9), [50, 30, 20]),
        (Table([900, 20, 1200, 800, 40, 1000], blinds=BLINDS, ante=10), [50, 30, 20]),
    ],
)
def test_real_cards_bear_the_solution_out(table, prizes):
    result = push_fold(table, prizes=prizes, chip_ev=prizes is None)
    audit, rng = Audit(table, prizes, result), np.random.default_rng(0)
    mean, error = audit.equities(400_000, rng)
    assert (np.abs(mean - np.array(result.equity_after) / audit.total) < 1e-3 + 3 * error).all()
    assert audit.best_response_gains(400_000, rng).max() < 2e-4


def test_the_audit_catches_a_bad_strategy():
    table = Table([900, 1500, 600], blinds=BLINDS)
    audit = Audit(table, [65, 35], push_fold(table, prizes=[65, 35], fix={1: "AA"}))
    assert audit.best_response_gains(100_000, np.random.default_rng(0))[1] > 2e-3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(0, 200, 7))
def test_seeded_spots_converge_and_conserve_money(seed):
    table, prizes = seeded_spot(seed + seed // 7 % 3)
    result = push_fold(table, prizes=prizes)
    assert result.converged
    assert all(node.settled for node in result.nodes)
    assert 0 <= result.exploitability <= 1e-5
    if not len(table.field):
        assert sum(result.equity_after) == approx(sum(result.equity_before), rel=1e-12)


def test_the_last_decision_is_the_same_sum_as_call():
    table = Table([900, 1500, 600, 1100], blinds=BLINDS, bb_ante=100, bounties=4, progressive=True)
    result = push_fold(table, prizes=[50, 30, 20], fix={0: "20%", (2, 0): "10%"})
    spot = {"prizes": [50, 30, 20], "hero": 3}
    calls = push_fold(table, prizes=[50, 30, 20], fix={2: "35%"}).node(3, [2])
    assert calls.gain == approx(call_or_fold(table, **spot, against=2, range="35%").gain)
    both = call_or_fold(table, **spot, against=[0, 2], hand="TT", range=["20%", "10%"])
    assert result.node(3, [2, 0]).gain["TT"] == approx(both.call - both.fold, abs=0.15)


def test_others_are_solved_against_a_fixed_range():
    result = push_fold(Table([1000, 1000], blinds=BLINDS), chip_ev=True, fix={(1, 0): "10%"})
    assert (result.node(0).share, result.node(1, [0]).fixed, result.converged) == (
        approx(1),
        True,
        True,
    )


def test_a_decision_that_never_comes_up_has_sound_gains():
    table = Table([900] * 4, blinds=BLINDS)
    never, rarely = (
        push_fold(table, chip_ev=True, fix={0: "20%", (1, 0): calls}).node(2, [0])
        for calls in ("any", "any:0.999")
    )
    assert never.reach == approx(0, abs=1e-9)
    assert never.gain == approx(rarely.gain, abs=5)


def test_decisions_behind_a_player_who_always_pushes_are_solved_too():
    table = Table([3800, 1000, 1600, 1800], blinds=(100, 200), ante=25)
    quick, slow = (push_fold(table, prizes=[50, 30, 20], tolerance=t) for t in (1e-5, 1e-8))
    assert quick.node(0).share == approx(1)
    assert quick.node(2, [1]).gain == approx(slow.node(2, [1]).gain, abs=0.5)
    for node in quick.nodes:
        assert (
            max(max(gain, 0) - node.frequency[hand] * gain for hand, gain in node.gain.items())
            < 0.05
        )


def test_who_has_no_decision():
    forced = push_fold(Table([900, 900, 30, 900], blinds=BLINDS), prizes=[5, 3])
    assert [(node.seat, node.facing) for node in forced.nodes] == [
        (0, (2,)), (1, (2,)), (1, (0, 2)), (3, (0, 2)), (3, (1, 2))
    ]  # fmt: skip
    assert forced.node(3, [0, 1, 2]).frequency["AA"] == 1
    assert push_fold(Table([900, 40], blinds=BLINDS), chip_ev=True).nodes == ()


@pytest.mark.slow
def test_warnings():
    def warnings(stacks, **options):
        return " ".join(push_fold(Table(stacks, blinds=BLINDS), prizes=[5], **options).warnings)

    assert warnings([900] * 3) == ""
    assert "40 big blinds" in warnings([4000, 9000, 500])
    assert warnings([150] * 6) == ""
    assert "did not converge" in warnings([900] * 3, max_iterations=2)


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (Table([900, 900]), {"chip_ev": True}, "needs blinds"),
        (Table([900, 900], blinds=BLINDS), {}, "either prizes or chip EV"),
        (
            Table([900, 900], blinds=BLINDS),
            {"chip_ev": True, "fix": {1: "AA"}},
            "no decision first in",
        ),
        (Table([900, 900], blinds=BLINDS), {"chip_ev": True, "fix": {0: "AhKh"}}, "whole classes"),
    ],
)
def test_an_impossible_game_is_refused(table, options, words):
    with pytest.raises(InputError, match=words):
        push_fold(table, **options)


def test_the_command(cli):
    spot = ["pushfold", "--stacks", "1500,2500,800,1200", "--chip-ev", "--blinds", "100/200"]
    nodes = cli.json(*spot, "--fix", "BB:any=QQ+")["nodes"]
    held = [(node["seat"], node["facing"], node["range"]) for node in nodes if node["fixed"]]
    assert held == [(4, [1], "QQ+"), (4, [2], "QQ+"), (4, [3], "QQ+")]
    assert (nodes[0]["frequency"]["AA"], len(nodes[0]["gain"]), len(nodes)) == (1, 169, 14)
    assert "BB, facing CO and SB" in cli.text(*spot, "--seat", "bb", "--facing", "1,SB")
    six = [*spot[:2], "3000,3100,2900,3200,2800,3000", *spot[3:]]
    rare = [1, 2, 3, 4, 5]
    assert rare not in [node["facing"] for node in cli.json(*six)["nodes"]]
    assert cli.json(*six, "--seat", "BB", "--facing", "1,2,3,4,5")["nodes"][-1]["facing"] == rare


def test_ranges_are_fit_to_study():
    result = push_fold(Table([15, 25, 8, 12], blinds=(0.5, 1)), prizes=[50, 30, 20])
    assert result.node("CO").frequency["K2s"] == 0
    assert len(str(result.node("CO").range).split()) < 20
    for node in result.nodes:
        astray = [
            abs(gain) for hand, gain in node.gain.items() if node.frequency[hand] != (gain > 0)
        ]
        assert max(astray, default=0) <= max(0.015, 0.002 * max(map(abs, node.gain.values())))


def test_both_blinds_all_in():
    table = Table([1000, 30, 60], blinds=BLINDS)
    (node,) = push_fold(table, prizes=[70, 30]).nodes
    exact = call_or_fold(table, prizes=[70, 30], hero=0, against=[1, 2], range=["100%", "100%"])
    assert (node.seat, node.facing) == (0, (1, 2))
    assert node.gain == approx(exact.gain, abs=0.1)  # both sample three-way showdowns


def test_a_fixed_range_is_not_called_unbeatable(cli):
    typed = ["pushfold", "--stacks", "10,10", "--blinds", "0.5/1", "--chip-ev"]
    assert "Accuracy: within 0.0001 big blinds a hand\n" in cli.text(*typed)
    assert "a hand, apart from the fixed ranges" in cli.text(*typed, "--fix", "SB=AA")
