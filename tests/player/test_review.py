import subprocess
import sys

import numpy as np
import pytest
from phevaluator import evaluate_cards
from pytest import approx

import scribe
from dealer import DECK, NAMES, play, scripted, sit_and_go
from icmkit import (
    InputError,
    Table,
    call_or_fold,
    equity,
    push_fold,
    read_hands,
    read_prizes,
    review,
)
from icmkit.player.reviewing import push_or_fold
from icmkit.player.reviewing.findings import stage_of
from scribe import pokerstars, summary

PRIZES = [50, 30, 20]
STACKS = [1500, 2500, 800, 1200]
ACES_FIRST = "As Ah 7c 2d Ks Kh Qs Qh 3c 4d 9c 9d Jc"


def hand(*plays, stacks=STACKS, write=pokerstars, cards=ACES_FIRST, **more):
    return write(play(stacks, scripted(*plays), blinds=(100, 200), cards=cards, **more))


def reviewed(text, **options):
    return review(read_hands(text), **{"prizes": PRIZES, "single_table": True} | options)


@pytest.mark.parametrize("write", scribe.SITES, ids=lambda write: write.__name__)
def test_folding_aces_costs_what_the_solver_says(write):
    text = hand("fold", write=write, ante=20, numbers=[5, 8, 1, 3])
    (decision,) = reviewed(text, hero=None if write is scribe.ignition else "Ann").decisions
    solved = push_fold(Table(STACKS, blinds=(100, 200), ante=20), prizes=PRIZES)
    assert (decision.cards, decision.played, decision.best) == ("AsAh", "fold", "push")
    assert decision.loss == solved.node(0).gain["AA"] > 1
    assert (decision.stage, decision.mistake, decision.big_blinds) == ("bubble", "missed push", 7.5)


def test_a_loose_call_costs_what_call_says():
    text = hand("fold", "fold", "push", "call", hero=3, cards="2c 3d As Kd 4c 5d 7h 2h")
    (decision,) = reviewed(text).decisions
    assert (decision.played, decision.best, decision.mistake) == ("call", "fold", "loose call")
    pushes = str(push_fold(decision.table, prizes=PRIZES).node(2).range)
    call = call_or_fold(decision.table, prizes=PRIZES, hero=3, against=2, hand="72s", range=pushes)
    assert decision.loss == approx(call.fold - call.call, rel=2e-3)


@pytest.mark.parametrize(
    ("plays", "more", "expected"),
    [
        (["push"], {}, ("push", ())),
        ([1400, "fold", "fold", "fold"], {}, ("push", ())),
        (["push", "call", "fold"], {"hero": 2}, ("fold", (0, 1))),
        (["push", "call"], {"hero": 1}, ("call", (0,))),
        (["fold", 1200, "fold", "call"], {"hero": 3}, ("call", (1,))),
        (["push"], {"stacks": [1500, 2500, 800, 150]}, ("push", (3,))),
        (["fold", "fold", "push"], {"hero": 2, "stacks": [900, 900, 9000, 900]}, ("push", ())),
        (["push", "call"], {"hero": 1, "stacks": [230, 3000, 3000, 3000]}, "a small call"),
        (["push", "push"], {"hero": 1, "stacks": [150, 2000, 3000, 3000]}, ("push", (0,))),
        ([400], {}, "a raise that is not all in"),
        (["call"], {}, "a limp"),
        ([400, "fold", "push"], {"hero": 2}, "facing a limp or a raise"),
        (["fold"], {"stacks": [3200, 9000, 800, 800]}, "over 15 big blinds"),
        (["push"] * 3 + ["fold"], {"hero": 3}, ("fold", (0, 1, 2))),
    ],
)
def test_which_decisions_are_push_or_fold(plays, more, expected):
    result = reviewed(hand(*plays, **more))
    if isinstance(expected, str):
        assert (result.decisions, expected in result.not_reviewed[0].reason) == ((), True)
    else:
        assert [(one.played, one.facing) for one in result.decisions] == [expected]


def test_every_decision_of_the_hero_is_counted():
    result = reviewed(hand("call", "fold", "fold", "call", "call", "call", 200, "fold"))
    assert [one.street for one in result.not_reviewed] == ["preflop", "flop", "turn"]
    assert len(reviewed(hand("fold", stacks=[3200] * 4), max_big_blinds=16).decisions) == 1


def test_a_big_blind_ante_a_dead_small_blind_and_a_resting_player():
    text = hand("fold", "fold", "fold").replace(
        "Cy: posts small blind 100", "Di: posts the ante 200"
    )
    text = text.replace("bet (100)", "bet (200)").replace(
        "Di: posts the ante", "Seat 6: Eli (900 in chips) out of hand\nDi: posts the ante"
    )
    (decision,) = reviewed(text).decisions
    table = decision.table
    assert (table.blinds, table.ante, table.bb_ante, list(table.field)) == ((0, 200), 0, 200, [900])


def test_luck_against_every_river():
    text = hand(
        "fold",
        "call",
        "fold",
        "call",
        "call",
        "call",
        "push",
        "call",
        hero=3,
        cards="2c 3d Ah Kh 4c 5d Qs Qd 2h 7h 9c 9d 3h",
    )
    (luck,) = reviewed(text).all_ins
    board, known = ["2h", "7h", "9c", "9d"], ["Ah", "Kh", "Qs", "Qd"]
    rivers = [card for card in DECK if card not in board + known]
    wins = np.mean(
        [
            evaluate_cards(*board, card, "Qs", "Qd") < evaluate_cards(*board, card, "Ah", "Kh")
            for card in rivers
        ]
    )
    won = equity([1500, 1300, 700, 2500], prizes=PRIZES)[3]
    assert (luck.board, luck.pot_share, luck.actual) == ("2h7h9c9d", approx(wins), 0)
    assert (luck.expected, luck.luck) == (approx(wins * won), approx(-wins * won))


def test_an_all_in_on_the_river_has_no_luck():
    result = reviewed(hand("fold", "call", "fold", *["call"] * 5, "push", "call", hero=3))
    assert result.not_reviewed[-1].street == "river"
    assert (result.all_ins, result.all_ins_not_valued) == ((), ())


def test_luck_when_the_others_have_chips_left():
    plays = ["push", "call", "fold", "call"]
    cards = "As Ah 7c 7d Ks Kh Qs Qh 3c 4d 9c 7h Jc"
    (luck,) = reviewed(hand(*plays, stacks=[600, 2500, 800, 1200], cards=cards)).all_ins
    won = equity([1900, 1900, 700, 600], prizes=PRIZES)[0]
    assert (luck.actual, luck.expected) == (0, approx(luck.pot_share * won, rel=2e-3))
    bet_on = reviewed(hand(*plays, 200, "call", stacks=[600, 2500, 800, 1200], cards=cards))
    assert (bet_on.all_ins, bet_on.all_ins_not_valued[0].street) == ((), "preflop")


def test_a_stack_short_of_an_ante_that_is_dead_money():
    more = {"stacks": [30, 1000, 1000], "ante": 100, "cards": "As Ah Ks Kh Qs Qh 2c 3d 7c 8d Jc"}
    text = hand("push", "call", write=scribe.phh, **more)
    (luck,) = reviewed(text, hero="Ann").all_ins
    assert luck.actual == approx(equity([230, 1800], prizes=PRIZES[:2])[0])
    assert "unusual way" in reviewed(text, hero="Bo").not_reviewed[0].reason
    trimmed = text + "ante_trimming_status = true"
    (luck,) = reviewed(trimmed, hero="Ann").all_ins
    assert luck.actual == approx(equity([90, 1940], prizes=PRIZES[:2])[0])
    assert len(reviewed(trimmed, hero="Bo").decisions) == 1


@pytest.mark.parametrize(
    ("left", "paid", "stage"),
    [
        (2, 3, "heads-up"),
        (3, 3, "in the money"),
        (4, 3, "bubble"),
        (5, 3, "before the bubble"),
        (110, 100, "bubble"),
        (111, 100, "before the bubble"),
    ],
)
def test_stages(left, paid, stage):
    assert stage_of(left, paid) == stage


def test_a_solution_that_did_not_converge_judges_nobody(monkeypatch):
    monkeypatch.setattr(push_or_fold, "MAX_ITERATIONS", 2)
    result = reviewed(hand("fold"), workers=1)
    assert (result.decisions, [one.code for one in result.not_reviewed]) == ((), ["not_converged"])


def test_totals_keep_currencies_apart():
    prizes = {7001: read_prizes("$50,$30,$20"), 7002: read_prizes("€500,€300,€200")}
    result = reviewed(hand("fold") + hand("fold", id=2, tournament=7002), prizes=prizes)
    euros, dollars = result.decisions
    for totals in (result.by_stage, result.by_mistake):
        found = [(one.currency, one.decisions, one.loss) for one in totals]
        assert found == [("EUR", 1, euros.loss), ("USD", 1, dollars.loss)]


def test_totals_and_order(monkeypatch):
    hands, order = sit_and_go(5)
    text = "".join(map(pokerstars, hands)) + summary(order, [65, 35])
    result = review(read_hands(text), workers=1)
    losses = [one.loss for one in result.decisions]
    assert losses == sorted(losses, reverse=True)
    assert sum(one.loss for one in result.by_stage) == approx(sum(losses))
    assert sum(one.loss for one in result.by_mistake) == approx(sum(losses))
    assert all((one.loss > 0) == (one.played != one.best) for one in result.decisions)
    choices = sum(
        move[1] == one.hero and move[2] not in scribe.POSTS for one in hands for move in one.moves
    )
    assert len(result.decisions) + len(result.not_reviewed) == choices
    monkeypatch.delattr(push_or_fold, "table_solver")  # so only another process can do the work
    assert review(read_hands(text), workers=2) == result


FIELD = [f"Player {number}" for number in range(41)]
SCATTERED = [name for pair in zip(FIELD, NAMES[:4], strict=False) for name in pair] + FIELD[4:]


@pytest.mark.parametrize(
    ("beside", "options", "players_left", "estimated"),
    [
        ("", {"prizes": PRIZES}, 4, True),
        ("", {"single_table": True}, 4, True),
        ("", {"prizes": PRIZES, "chips_in_play": 6000}, 4, False),
        ("", {"prizes": PRIZES, "chips_in_play": 60_000}, 40, True),
        ("", {"prizes": PRIZES, "chips_in_play": 60_000, "players_left": {1: 31}}, 31, True),
        ("", {"prizes": PRIZES, "chips_in_play": 60_000, "players_left": 30}, 30, False),
        ("", {"prizes": PRIZES, "chips_in_play": 600, "players_left": 30}, None, False),
        ("", {"prizes": {7001: PRIZES}, "field": {"7001": [9, 9]}, "single_table": True}, 6, False),
        (summary(NAMES, PRIZES), {}, 4, False),
        (summary(NAMES, PRIZES, tournament=7002), {}, 4, True),
        (summary(NAMES, PRIZES, playing=2), {}, 4, True),
        (summary(NAMES, PRIZES, playing=2), {"prizes": PRIZES}, 4, False),
        (summary(NAMES[:4] + FIELD, PRIZES), {}, 4, False),
        (summary(SCATTERED, PRIZES), {}, 10, True),
        (summary(SCATTERED, PRIZES), {"single_table": True}, 10, True),
        (summary(SCATTERED, PRIZES), {"players_left": 9, "chips_in_play": 20_000}, 9, False),
    ],
)
def test_a_verdict_is_an_estimate_unless_something_fixes_it(
    tmp_path, beside, options, players_left, estimated
):
    (tmp_path / "hands.txt").write_text(hand("fold"))
    (tmp_path / "summary.txt").write_text(beside)
    for hands in (
        read_hands(tmp_path),
        read_hands(tmp_path / "hands.txt"),
        list(read_hands(tmp_path)),
    ):
        result = review(hands, **options)
        found = [(one.table.players_left, one.estimated) for one in result.decisions]
        assert found == ([(players_left, estimated)] if players_left else [])
        assert (len(result.chip_decisions), result.not_reviewed) == (players_left is None, ())


def test_only_the_final_table_of_a_larger_tournament_is_certain():
    def estimated(result):
        return {decision.hand_id: decision.estimated for decision in result.decisions}

    early, late = hand("fold", stacks=[500, 900, 800, 700], id=1), hand("fold", id=2)
    listed = summary(NAMES[:4] + FIELD, PRIZES)
    assert estimated(review(read_hands(early + late + listed))) == {"1": True, "2": False}
    first = hand("fold", stacks=[1000] * 4, id=0)
    assert estimated(review(read_hands(first + late + listed))) == {"0": True, "2": True}
    assert "rebuys" in reviewed(early + late).warnings[0]
    elsewhere = late.replace("*** SUMMARY", "Bo finished the tournament in 35th place\n*** SUMMARY")
    assert estimated(reviewed(elsewhere)) == {"2": True}


def test_bounties_count():
    text = hand("fold").replace("in chips)", "in chips, $4 bounty)")
    result = reviewed(text, currency="USD")
    table = Table(STACKS, blinds=(100, 200), bounties=4, progressive=True)
    assert result.decisions[0].loss == push_fold(table, prizes=PRIZES).node(0).gain["AA"]
    assert result.warnings == ()
    typed = reviewed(hand("fold", write=scribe.ggpoker), bounties=4, progressive=True)
    assert typed.decisions[0].loss == result.decisions[0].loss


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"prizes": {"9": PRIZES}}, "They are from 7001"),
        ({"prizes": [0]}, "every prize is 0"),
        ({"players_left": 9}, "needs the chips in play"),
        ({"field": [5]}, "only one of"),
        ({"hero": "Zed"}, "no hand has a player"),
        ({"workers": 0}, "1 or more"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(InputError, match=words):
        reviewed(hand("fold"), **options)


def test_the_command_keeps_currencies_apart(cli, tmp_path):
    (tmp_path / "hands.txt").write_text(hand("fold") + hand("fold", id=2, tournament=7002))
    (tmp_path / "ladder.csv").write_text("place,prize\n1,€500\n2,€300\n3,€200\n")
    args = [
        "review",
        tmp_path / "hands.txt",
        "--single-table",
        "--prizes",
        "50%,30%,20%",
        "--pool",
        "$100",
    ]
    args += ["--prizes", f"7002={tmp_path / 'ladder.csv'}", "--pool", "7002=1000"]
    first, second = cli.json(*args)["decisions"]
    assert (first["currency"], second["currency"], first["loss"]) == (
        "EUR",
        "USD",
        approx(10 * second["loss"], rel=1e-3),
    )
    assert "Lost (EUR): €" in cli.text(*args)


def test_call_and_pushfold_load_a_hand(cli, tmp_path):
    text = hand("fold", "push", "fold", "call", hero=3, ante=20)
    typed = "--stacks 1500,2500,800,1200 --names Ann,Bo,Cy,Di --blinds 100/200 --ante 20"
    typed += " --prizes 50,30,20"
    pasted = ["--from-hand", "-", "--prizes", "50,30,20"]

    def figures(*args):
        return cli.json(*args, stdin=text) | {"warnings": [], "notices": []}

    assert figures("pushfold", *pasted, "--single-table") == figures("pushfold", *typed.split())
    assert figures("call", *pasted, "--chips-in-play", 6000, "--range", "any") == figures(
        "call",
        *typed.split(),
        "--hero",
        "Di",
        "--against",
        "Bo",
        "--hand",
        "QsQh",
        "--range",
        "any",
    )
    assert "--single-table" in cli.error("pushfold", *pasted, stdin=text)
    assert "--prizes" in cli.error("call", "--from-hand", text, "--single-table")
    assert "Di, facing Bo" in cli.text("pushfold", "--from-hand", text, "--chip-ev")
    (tmp_path / "hands.txt").write_text(text + hand("fold", id=2))
    (tmp_path / "summary.txt").write_text(summary(NAMES, PRIZES))
    named = ["pushfold", "--from-hand", tmp_path / "hands.txt"]
    assert "--hand-id" in cli.error(*named)
    assert figures(*named, "--hand-id", 2)["prize_pool"] == 100


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "hands.txt").write_text(hand("fold") + hand("push", id=2))
    (tmp_path / "script.py").write_text(
        "import icmkit\n"
        "print(repr(icmkit.review('hands.txt', prizes=[5, 3], single_table=True, workers=2)))"
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout.count("Review(2 decisions"), done.stderr) == (1, "")


def test_real_files(corpus):
    result = review(read_hands([*(corpus / "hands").glob("*/*INR*"), corpus / "summaries"]))
    assert [(one.tournament, one.stage) for one in result.decisions] == [
        ("2475523986", "in the money")
    ]
    assert result.all_ins[0].actual == approx(1520.35)  # the third prize, as the hand says too


def test_call_loads_what_the_hero_has_bet(cli, corpus):
    (path,) = (
        one
        for one in (corpus / "hands").rglob("*")
        if one.is_file() and b"14663167952" in one.read_bytes()
    )
    args = ["call", "--from-hand", path, "--hand-id", 14663167952, "--single-table"]
    args += ["--prizes", "5x40", "--against", "Player7", "--range", "10%"]
    assert cli.json(*args) == cli.json(*args, "--invested", "Hero=750")
    assert cli.json(*args)["verdict"] == "call"
    assert cli.json(*args, "--invested", "Hero=0")["verdict"] == "fold"
