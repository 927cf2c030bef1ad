import dataclasses
import json

import numpy as np
import pytest
from pytest import approx

from icmkit import InputError, Range, Table, call_or_fold, preflop, push_fold
from icmkit.solvers.raises.betting import Betting
from icmkit.solvers.raises.sizes import Sizes
from icmkit.solvers.raises.tree import Tree

BLINDS, PRIZES = (0.5, 1), [50, 30, 20]
KINDS = ("fold", "call", "raise", "all_in")
BUBBLE = Table([30, 25, 18, 40], blinds=BLINDS)
TYPED = ["preflop", "--stacks", "20,25,18", "--blinds", "0.5/1", "--prizes", "65,35"]


@pytest.fixture(scope="module")
def solved():
    return preflop(BUBBLE, prizes=PRIZES)


def shares(node):
    return {kind: sum(one.share for one in node.actions if one.kind == kind) for kind in KINDS}


def choices(result, line):
    return " ".join(one.line.split()[-1] for one in result.node(line).actions)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", "F R2 A"),
        ("F F", "F C R3 A"),
        ("F F C", "C R3 A"),
        ("R", "F C R6 A"),
        ("R C F", "F C R9 A"),  # an overcall, or a squeeze
        ("R F F", "F C R7 A"),
        ("R F F R", "F C A"),  # a 4-bet would be over 40% of the stack
        ("R C C", "F A"),  # a fourth player can still come in
        ("R C A", "F C"),
        ("A", "F C"),
    ],
)
def test_the_default_tree(solved, line, expected):
    assert choices(solved, line) == expected


def test_sizes_and_limpers():
    table = Table([40] * 3, blinds=BLINDS)
    sizes = {"open": [2.5, 3], "sb_open": 4, "three_bet": 2, "four_bet": 2, "limpers": "all"}
    result = preflop(table, chip_ev=True, line="R2.2", max_iterations=2, **sizes)
    found = [choices(result, line) for line in ("", "F", "R3 F", "R3 F R")]
    assert found == ["F C R2.2 R2.5 R3 A", "F C R4 A", "F C R7.5 A", "F C R15 A"]
    assert "not_converged" in [notice.code for notice in result.notices]


def seeded_table(seed):
    rng = np.random.default_rng(seed)
    stacks = rng.choice([0.7, 1.5, 2.5, 3.3, 6, 12, 30], rng.integers(2, 6)) + 0.2
    stacks[rng.integers(len(stacks))] = 35
    extra = [{}, {"ante": 0.1}, {"bb_ante": 1}, {"bounties": [5] * len(stacks)}, {"field": [9, 20]}]
    return Table(stacks, blinds=(0.5 * (seed % 7 > 0), 1), **extra[seed % 5])


@pytest.mark.parametrize("seed", range(40))
def test_every_bet_is_legal(seed):
    table = seeded_table(seed)
    betting = Betting(table, Sizes((2, 3), (3,), (1.5, 3), (2.2,), frozenset(range(9)), False))
    stacks = betting.stacks

    def walk(point, level, least):
        bets, live = point.state.bets, point.state.live
        if not point.moves:
            assert live
            behind = [seat for seat in live if bets[seat] < stacks[seat]]
            assert len(behind) <= 3 or len(behind) < len(live)
            matched = sorted(bets[seat] for seat in live)[-2:][0]
            assert all(bets[seat] >= min(matched, stacks[seat]) for seat in live)
        else:
            # Nobody is ever shut out, and one who is in can always call.
            kinds = [move.kind for move in point.moves]
            assert "call" in kinds or ("all_in" in kinds and point.seat not in point.state.entered)
        for number, move in enumerate(point.moves):
            assert bets[point.seat] <= move.to <= stacks[point.seat]
            if move.kind == "call":
                assert move.to == min(level, stacks[point.seat])
            if move.kind == "raise":
                assert move.to >= level + least - 1e-9
            walk(point.child(number), max(level, move.to), max(least, move.to - level))

    walk(Tree(table, betting).root, 1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(14))
def test_money_is_conserved(seed):
    table = seeded_table(seed)
    whole = dataclasses.asdict(preflop(table, prizes=[70, 30]))
    assert whole["converged"]
    if len(table.field):  # the other tables gain from a clash at this one
        whole = dataclasses.asdict(preflop(table, chip_ev=True, max_iterations=10))
    assert sum(whole["equity_after"]) == approx(sum(whole["equity_before"]), rel=1e-9)


@pytest.mark.parametrize(
    ("stacks", "extra"),
    [([10, 10], {}), ([12, 15, 8, 10], {"ante": 0.1}), ([9, 14, 6], {"bounties": [10, 5, 20]})],
)
def test_with_only_all_ins_it_is_push_fold(stacks, extra):
    table = Table(stacks, blinds=BLINDS, **extra)
    ours = preflop(table, prizes=[65, 35], all_in_only=True, tolerance=3e-6)
    exact = push_fold(table, prizes=[65, 35], tolerance=1e-6)
    assert ours.equity_after == approx(exact.equity_after, abs=0.02)
    for node in exact.nodes:
        if len(node.facing) < 2:
            line = " ".join("A" if seat in node.facing else "F" for seat in range(node.seat))
            assert 1 - shares(ours.node(line))["fold"] == approx(node.share, abs=0.025)


def test_a_call_gains_what_the_exact_count_says():
    table = Table([20, 25, 18], blinds=BLINDS, ante=0.1)
    result = preflop(table, prizes=[65, 35], fix={"F A": "22+ A2s+ KQo"})
    exact = call_or_fold(table, prizes=[65, 35], hero=2, against=1, range="22+ A2s+ KQo")
    assert result.node("F A").actions[1].gain == approx(exact.gain, abs=1e-3)


@pytest.mark.slow
def test_on_a_bubble_the_big_stack_opens_wider_and_a_middle_stack_defends_less():
    table = Table([8, 40, 20, 20], blinds=BLINDS)
    money, chips = preflop(table, prizes=PRIZES), preflop(table, chip_ev=True)
    assert shares(money.node("F"))["fold"] < shares(chips.node("F"))["fold"] - 0.1
    fix = {"BTN": "40%"}
    money, chips = preflop(table, prizes=PRIZES, fix=fix), preflop(table, chip_ev=True, fix=fix)
    assert shares(money.node("F R F"))["fold"] > shares(chips.node("F R F"))["fold"] + 0.05


def test_published_shares():
    # GTO Wizard's overall figures, as recorded in frederictamagnan/spinranges.
    heads_up = preflop(Table([20, 20], blinds=BLINDS), chip_ev=True)
    assert list(shares(heads_up.node()).values()) == approx([0.05, 0.64, 0.31, 0.01], abs=0.1)
    three = preflop(Table([15] * 3, blinds=BLINDS), chip_ev=True)
    assert list(shares(three.node()).values()) == approx([0.68, 0, 0.25, 0.07], abs=0.08)
    assert list(shares(three.node("R")).values()) == approx([0.8, 0, 0.01, 0.19], abs=0.08)


def test_a_second_decision_holds_only_the_hands_that_get_there(solved):
    opened, again = solved.node().actions[1], solved.node("R F F A")
    assert (again.seat, again.range) == (0, opened.range)
    assert all(one.range.frequency["72o"] == 0 for one in again.actions)
    assert again.reach == approx(np.prod([one.share for _, one in again.before]), rel=0.2)


def test_fixed_ranges():
    table = Table([20, 25, 18], blinds=BLINDS)
    fix = {"BTN": "TT+ AKs:0.5", "A": "AKs:0.5 AKo", ("BB", "SB"): "QQ+"}
    result = preflop(table, chip_ev=True, fix=fix)
    first = result.node()
    assert [one.range for one in first.actions[1:]] == [Range(fix["BTN"]), Range(fix["A"])]
    assert (first.fixed, result.node("F").fixed, result.fixed) == (
        True,
        False,
        ("R2", "A", "F A C"),
    )
    assert result.node("F A").actions[1].range.listed() == "AA,KK,QQ"
    assert shares(result.node("F"))["all_in"] > 0.4
    assert "apart from the fixed ranges" in " ".join(str(result).split())
    assert "no player can gain" not in " ".join(str(result).split())


@pytest.mark.parametrize(
    ("depth", "codes"), [(6, ["stacks_too_short"]), (40, []), (60, ["stacks_too_deep"])]
)
def test_depths_that_it_is_not_built_for(depth, codes):
    result = preflop(Table([depth, 100], blinds=BLINDS), chip_ev=True)
    assert [notice.code for notice in result.notices if notice.field == "stacks"] == codes


def test_a_line_says_what_it_assumes(solved):
    assert "cannot_call" in [notice.code for notice in solved.node("R C C").notices]
    never = preflop(Table([20, 20], blinds=BLINDS), chip_ev=True, fix={"C": "50%"}, line="R")
    assert ([notice.code for notice in never.notices], never.node("R").reach) == (["rare_line"], 0)
    assert never.node("R").assumed == ((0, Range("100%")),)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("--line Z", "Write the actions"),
        ("--line FF", "betting is over"),
        ("--line R1.5", "at least 2 big blinds"),
        ("--line R3R4", "at least 5 big blinds"),
        ("--line FCF", "can check"),
        ("--open 1.5", "from 2 to"),
        ("--open big", "Write it like 2.5"),
        ("--open nan", "finite"),
        ("--limpers UTG", "no seat"),
        ("--fix F=72o --fix R=AA --fix A=KK", "has none left"),
        ("--fix R=10% --fix A=AA", "AA is fixed to another action"),
        ("--fix R=AhKh", "names suits"),
        ("--fix BB=10%", "no such decision"),
        ("--line R2400", "sizes are in big blinds"),
        ("--open 250", "not chips"),
        ("--fix BTN:BB=10%", "no such decision"),
    ],
)
def test_bad_input(cli, more, words):
    assert words in cli.error(*TYPED, *more.split())


def test_a_size_must_be_solved_before_it_is_shown(solved):
    with pytest.raises(InputError, match="Solve again with that line"):
        solved.node("R2.5")


@pytest.mark.slow
def test_the_command(cli):
    answer = cli.json(*TYPED, "--line", "R2.5 F")
    result = preflop(Table([20, 25, 18], blinds=BLINDS), prizes=[65, 35], line="R2.5 F")
    assert answer["node"] == json.loads(result.to_json())["node"]
    assert (answer["node"]["seat"], answer["node"]["line"]) == (3, "R2.5 F")
    assert [one["to"] for one in answer["node"]["actions"]] == [0, 2.5, 18]
    text = cli.text(*TYPED, "--line", "R F", "--gains")
    assert "BB, after BTN raises to 2 bb:" in text
    assert text.count("gain over folding") == 3
    assert cli.text(*TYPED, "--format", "csv").count("\n") == 1 + 3 * 169


def test_nobody_may_have_a_decision(cli):
    typed = ["preflop", "--stacks", "30,60", "--blinds", "50/100", "--chip-ev"]
    assert cli.json(*typed)["node"] is None
    assert "Nobody has a decision" in cli.text(*typed)


def test_a_fold_or_a_check_can_be_fixed():
    table, folds = Table([20, 20], blinds=BLINDS), Range("QQ 72o 32s:0.5")
    result = preflop(table, chip_ev=True, fix={"F": folds, "C C": "AA"})
    fold, *others = result.node().actions
    assert fold.range == folds
    assert all(
        sum(action.frequency[hand] for action in others) == approx(1) for hand in ("AA", "42o")
    )
    assert result.node("C").actions[0].range == Range("AA")


def test_a_tree_that_is_too_large_is_refused():
    with pytest.raises(InputError, match="2 GB"):
        preflop(Table([60] * 10, blinds=BLINDS), chip_ev=True, limpers="all", open=[2, 2.5, 3])


def test_with_equal_prizes_nothing_is_at_stake():
    result = preflop(Table([20] * 3, blinds=BLINDS), prizes=[10] * 3)
    assert "nothing_at_stake" in [notice.code for notice in result.notices]


def test_a_seat_is_fixed_at_the_size_that_the_line_gives_it():
    result = preflop(Table([20] * 3, blinds=BLINDS), chip_ev=True, fix={"BTN": "40%"}, line="R2.5")
    assert (result.fixed, result.node("R2.5").reach) == (("R2.5",), approx(0.4, abs=0.01))


def test_a_node_shows_itself(solved):
    node = solved.node("R")
    assert node.to_frame().loc["AA", "frequency"].sum() == approx(1)
    assert [text.get_text() for text in node.plot().get_legend().get_texts()][:2] == [
        "Fold",
        "Call 2",
    ]
    assert node._repr_html_().count("<svg") == 169
