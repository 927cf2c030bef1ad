"""Verdicts in chips, with raises, and against looser opponents."""

import numpy as np
import pytest
from pytest import approx

from dealer import play, scripted
from icmkit import InputError, Range, Table, call_or_fold, preflop, push_fold, read_hands, review
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES, class_name
from icmkit.player.reviewing import spots, turns
from icmkit.player.reviewing.judging import Job
from icmkit.player.reviewing.verdicts import decision_of
from icmkit.player.reviewing.weighing import Solved, Weighed
from icmkit.solvers.objective import Chips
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
    return review(read_hands(text), workers=1, chip_ev=True, **options).chip_decisions


def test_a_hand_without_prizes_is_judged_in_big_blinds(cli):
    stacks = [1500, 2500, 800, 1200]
    text = hand("fold", stacks=stacks).replace("in chips)", "in chips, $4 bounty)")
    text = text.replace("$9.20+$0.80 USD", "Freeroll")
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
    assert (quick.more_with_raises, len(full.decisions), full.more_with_raises) == (2, 2, 0)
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
    result = review(
        read_hands(text), prizes=prizes, chip_ev=not prizes, single_table=True, raises=True
    )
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


def named_plays(decision):
    """The two plays of the verdict's sentence."""
    by_word = {f"{each.play.removesuffix('e')}ing": each.play for each in decision.alternatives}
    words = decision.verdict.split()
    return by_word[words[0]], by_word[words[-1]]


def check_agrees_with_itself(decision):
    costs = {each.play: each.cost for each in decision.alternatives}
    first, second = named_plays(decision)
    assert all(cost == 0 or cost > decision.margin > 0 for cost in costs.values())
    assert (decision.loss, costs[decision.best], costs[first]) == (costs[decision.played], 0, 0)
    assert (costs[second] == 0) == ("as good as" in decision.verdict)
    assert (decision.loss > 0) == decision.is_mistake == (second == decision.played)


def gains_on_its_page(decision):
    """What each play gains in the solution that the verdict's link opens."""
    table, prizes, name = decision.table, decision.prizes, class_name(decision.cards)
    if faced := decision.faced:
        cards = {"hand": decision.cards, "range": decision.assumed[0].range}
        call = call_or_fold(table, prizes=prizes, hero=decision.seat, **cards, **vars(faced))
        return {"fold": 0, "call": call.call - call.fold}
    if decision.line is None:
        node = push_fold(table, prizes=prizes).node(decision.seat, decision.facing)
        return {"fold": 0, decision.alternatives[1].play: node.gain[name]}
    line = decision.line
    fix = {each.line: each.range for each in decision.assumed if line.startswith(each.line)}
    try:
        solved = preflop(table, prizes=prizes, fix=fix, line=f"{line} {decision.step}")
    except InputError:  # the hero's play ended the betting
        solved = preflop(table, prizes=prizes, fix=fix, line=line)
    gains = {action.label: action.gain[name] for action in solved.node(line).actions}
    return {each.play: gains[each.label] for each in decision.alternatives}


@pytest.mark.parametrize(
    ("made", "push", "verdict", "loss"),
    [
        (1, 700, "raising beats pushing", 0),
        (2, 700, "raising beats pushing", 2),
        (1, 1060, "raising is as good as pushing", 0),
        (2, 1060, "pushing is as good as raising", 0),
        (2, 1040, "raising beats pushing", 0.3),
    ],
)
def test_only_the_margin_makes_two_plays_equal(made, push, verdict, loss):
    (played,) = read_hands(hand("fold"))
    spot = turns.turn_at(played, 2, 40)
    # The solver still pushes now and then, which must excuse nothing.
    weighed = [("fold", 0, 0), ("raise", 1100, 0.8), ("push", push, 0.2)]
    plays = tuple(Weighed(play, play, gain, gain, often, "") for play, gain, often in weighed)
    job = Job(played.to_table(), Chips(), spot, "")
    decision = decision_of(played, spot, job, Solved(plays, made, 50, (), ()), None)
    assert (decision.verdict, decision.loss, decision.margin) == (verdict, approx(loss), 0.25)
    check_agrees_with_itself(decision)


@pytest.mark.slow
def test_queens_raise_and_do_not_push_33_big_blinds():
    stacks = [9000, 6600, 7400, 7800, 9000]
    for action, mistake in (500, None), ("push", "missed raise"):
        text = hand("fold", action, *["fold"] * 3, hero=1, cards="Qd Qs", stacks=stacks, ante=25)
        (decision,) = in_chips(text, raises=True)
        assert (decision.verdict, decision.mistake) == ("raising beats pushing", mistake)
        assert decision.alternatives[-1].cost > 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "options", "least"),
    [
        ("winamax/expresso_hands*", {"prizes": [10], "single_table": True, "raises": True}, 10),
        ("ggpoker/*-0312_*", {"prizes": [100, 75, 50], "chips_in_play": 18_000}, 8),
    ],
)
def test_every_verdict_of_a_real_night_agrees_with_its_page(corpus, files, options, least):
    found = review(read_hands([*(corpus / "nights").glob(files)]), workers=1, **options).decisions
    assert len(found) >= least
    for decision in found:
        check_agrees_with_itself(decision)
        gains, (first, second) = gains_on_its_page(decision), named_plays(decision)
        lead = gains[first] - gains[second]
        # The page is another solve, and so has an error of its own.
        assert abs(lead) <= 2 * decision.margin if "as good as" in decision.verdict else lead > 0
        lost = max(gains.values()) - gains[decision.played]
        assert lost == approx(decision.loss, abs=2 * decision.margin, rel=0.2)
