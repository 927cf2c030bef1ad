"""Verdicts in chips, with raises, and against looser opponents."""

import numpy as np
import pytest
from pytest import approx

from dealer import play, scripted
from icmkit import Range, Table, call_or_fold, preflop, push_fold, read_hands, review
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES
from icmkit.player.reviewing import spots, turns
from icmkit.solvers.widen_range import added_hands
from scribe import pokerstars

PRIZES = [50, 30, 20]
DEEP = [4000, 5000, 4400, 4800]


def hand(*plays, cards="As Ah", hero=0, stacks=DEEP, **more):
    spare = [rank + suit for rank in "3J5" for suit in "cdhs" if rank + suit not in cards]
    dealt = " ".join([*spare[: 2 * hero], cards])
    return pokerstars(
        play(stacks, scripted(*plays), blinds=(100, 200), cards=dealt, hero=hero, **more)
    )


def in_chips(text, **options):
    return review(read_hands(text), workers=1, **options).chip_decisions


def test_a_hand_without_prizes_is_judged_in_big_blinds(cli):
    stacks = [1500, 2500, 800, 1200]
    text = hand("fold", stacks=stacks).replace("in chips)", "in chips, $4 bounty)")
    result = review(read_hands(text))
    (decision,) = result.chip_decisions
    gain = push_fold(Table(stacks, blinds=(100, 200)), chip_ev=True).node(0).gain["AA"]
    assert (result.decisions, result.by_stage, decision.currency) == ((), [], None)
    assert decision.loss == result.chip_loss == approx(gain / 200)
    said = cli.text("review", "-", stdin=text)
    assert f"Lost in chips: {gain / 200:.2f} BB" in said
    assert "pushing beats folding" in said and "Best" not in said
    header, row = cli.text("review", "-", "--format", "csv", stdin=text).splitlines()
    assert dict(zip(header.split(","), row.split(","), strict=True))["loss"] == ""


@pytest.mark.slow
def test_the_quick_review_counts_what_raises_would_add():
    text = hand(400, 1200, "fold", "fold", "fold") + hand("fold", stacks=[9000] * 4, id=2)
    quick, full = (review(read_hands(text), raises=one, workers=1) for one in (False, True))
    assert (quick.more_with_raises, len(full.chip_decisions), full.more_with_raises) == (2, 2, 0)
    assert [(one.code, one.reason) for one in full.not_reviewed] == [
        ("too_deep", "over 40 big blinds effective")
    ]
    assert in_chips(text, raises=True, max_big_blinds=15) == ()


@pytest.mark.parametrize(
    ("plays", "more", "line", "step", "played", "mistake"),
    [
        (["fold"], {}, "", "F", "fold", "missed raise"),
        ([440, "fold", "fold", "fold"], {}, "", "R2.2", "raise", None),
        ([500, "fold", "fold", "fold"], {"cards": "7c 2d"}, "", "R2.5", "raise", "loose raise"),
        (["call", "fold", "fold"], {"cards": "7c 2d"}, "", "C", "limp", "loose limp"),
        ([500, "call"], {"cards": "7c 2d", "hero": 1}, "R2.5", "C", "call", "loose call"),
        (["fold", "fold", "call"], {"cards": "7c 2d", "hero": 3}, "F F C", "C", "check", None),
        ([400, "fold", "fold", "push", "fold"], {}, "R2 F F A", "F", "fold", "missed call"),
    ],
)
def test_verdicts_with_raises(plays, more, line, step, played, mistake):
    found = in_chips(hand(*plays, **more), raises=True)
    (decision,) = (one for one in found if one.line == line)
    assert (decision.step, decision.played, decision.mistake) == (step, played, mistake)
    assert (decision.loss > 0) == (mistake is not None)
    assert decision.loss in [one.cost for one in decision.alternatives if one.play == played]


@pytest.mark.slow
@pytest.mark.parametrize("prizes", [None, PRIZES])
@pytest.mark.parametrize(
    ("plays", "hero", "cards", "name"),
    [(["fold"], 0, "Ks Kh", "KK"), (["fold", 400, "fold", "fold"], 3, "As Qs", "AQs")],
)
def test_a_cost_with_raises_is_the_whole_solvers(prizes, plays, hero, cards, name):
    text = hand(*plays, hero=hero, cards=cards, ante=25)
    result = review(read_hands(text), prizes=prizes, single_table=True, raises=True)
    (decision,) = result.decisions or result.chip_decisions
    # Several equilibria are nearly as good, so the solver is held to the range that was answered.
    fix = {one.line: one.range for one in decision.assumed if decision.line.startswith(one.line)}
    node = preflop(decision.table, prizes=prizes, chip_ev=not prizes, fix=fix).node(decision.line)
    best = max(action.gain[name] for action in node.actions) / (1 if prizes else 200)
    assert decision.loss == approx(best, rel=0.05)


def test_a_call_of_an_all_in_costs_what_call_says_against_the_range_shown():
    found = in_chips(hand(400, "fold", "fold", "push", "fold", cards="Ks Kh"), raises=True)
    (pushes,) = found[0].assumed
    call = call_or_fold(
        found[0].table,
        prizes=[sum(DEEP)],  # one prize makes money the same as chips
        hero=0,
        against=3,
        hand="KK",
        range=pushes.range,
        invested={0: 400},
    )
    assert (pushes.seat, pushes.action, pushes.line) == (3, "push", "R2 F F A")
    assert found[0].loss == approx((call.call - call.fold) / 200, rel=0.02)


def test_a_move_that_the_solver_shuns_gets_the_range_of_those_like_it():
    text = hand(800, "fold", "fold", "fold", hero=3, cards="7c 2d", stacks=[1400, 2000, 1500, 2400])
    (decision,) = in_chips(text, raises=True)
    pushes = push_fold(decision.table, chip_ev=True).node(0)
    assert decision.assumed[0].share == approx(pushes.share, abs=0.05)
    assert "AA" in Range(decision.assumed[0].range)


def test_a_play_in_the_solvers_mix_is_never_a_mistake():
    stacks = [1500, 2500, 800, 1200]
    solved = push_fold(Table(stacks, blinds=(100, 200)), prizes=PRIZES)
    mixed = [
        (node.seat, name)
        for node in solved.nodes
        for name, frequency in node.frequency.items()
        if not node.facing and 0.005 <= frequency <= 0.995
    ]
    assert mixed
    for seat, name in mixed[:3]:
        cards = f"{name[0]}s {name[1]}{'s' if name[2:] == 's' else 'h'}"
        for action in ("fold", "push"):
            text = hand(*["fold"] * seat, action, hero=seat, cards=cards, stacks=stacks)
            (one,) = review(read_hands(text), prizes=PRIZES, single_table=True).decisions
            assert (one.loss, "is as good as" in one.verdict, one.flips) == (0, True, False)


@pytest.mark.parametrize(("cards", "flips"), [("7c 2d", True), ("As Ah", False)])
def test_a_push_that_needs_tight_callers_is_marked(cards, flips):
    text = hand("fold", "fold", "fold", hero=2, cards=cards, stacks=[1500, 1500, 2000, 1900])
    (one,) = review(read_hands(text), prizes=[40, 40, 40], single_table=True).decisions
    (calls,) = one.assumed
    looser = {(3, 2): f"{max(150 * calls.share, 10):.1f}%"}
    gain = push_fold(one.table, prizes=[40] * 3, fix=looser).node(2).gain["72o" if flips else "AA"]
    assert (one.verdict, one.flips, gain < 0) == ("pushing beats folding", flips, flips)


@pytest.mark.parametrize(("share", "wider"), [("2%", 0.1), ("40%", None), ("90%", 1)])
def test_looser_ranges(share, wider):
    played = np.array(list(Range(share).frequency.values()))
    gain = np.array([-CLASS_NAMES.index(name) for name in CLASS_NAMES], float)
    looser = played + added_hands(played, 1 - played, gain)
    assert looser @ CLASS_SIZES / 1326 == approx(wider or 1.5 * Range(share).share)
    assert (looser >= played).all() and (looser <= 1).all()


def test_real_nights_are_covered(corpus):
    quick = within = covered = 0
    for one in read_hands(corpus / "nights"):
        hero = one.index_of(one.hero)
        for at, choice in () if hero is None else spots.decisions(one, hero, 15):
            quick += isinstance(choice, spots.Choice)
            if not one.actions[at].street:
                turn = turns.turn_at(one, at, 40)
                covered += isinstance(turn, turns.Turn)
                within += turn != spots.too_deep(40)
    assert quick >= 135
    assert covered >= 0.9 * within


def test_the_double_or_nothings_worst_mistake_is_marked(corpus):
    worst = review(read_hands([*(corpus / "hands").glob("*/*DONturbo*")])).decisions[0]
    assert (worst.cards, worst.currency, worst.flips) == ("9c6h", "USD", True)


@pytest.mark.parametrize("raise_to", [500, 700, 1200, 1600])
def test_no_size_makes_a_strong_hand_worse_than_folding(raise_to):
    stacks = [1860, 2400, 1500, 2100, 1700, 2600]
    text = hand(raise_to, *["fold"] * 5, cards="As Qd", stacks=stacks, ante=25)
    (one,) = in_chips(text, raises=True)
    assert one.loss < one.alternatives[0].cost / 4


def test_the_mark_stays_with_raises():
    text = hand("fold", "fold", "fold", hero=2, cards="7c 2d", stacks=[1500, 1500, 2000, 1900])
    (one,) = review(read_hands(text), prizes=[40] * 3, single_table=True, raises=True).decisions
    assert (one.mistake is not None, one.flips) == (True, True)
