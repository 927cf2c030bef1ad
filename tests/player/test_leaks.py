"""Leaks, weeks, luck in chips and new hands, and how a report puts them."""

import json
from dataclasses import replace
from datetime import date, datetime

import pytest
from pytest import approx

from dealer import play, scripted
from icmkit import push_fold, read_hands, review
from icmkit.core.option_names import as_flag
from icmkit.holdem.cards import class_name
from icmkit.pages.drill import drill_of
from icmkit.pages.tournament_list import entries_in, rows_of, typed_options
from icmkit.player.reviewing.practice import new_hands
from icmkit.render.terminal import plain
from icmkit.reports.review import report
from scribe import pokerstars

PRIZES = [50, 30, 20]
STACKS = [1500, 2500, 800, 1200]


def hand(*plays, cards="As Ah", stacks=STACKS, **more):
    return pokerstars(play(stacks, scripted(*plays), blinds=(100, 200), cards=cards, **more))


@pytest.fixture(scope="module")
def folded_aces():
    return review(read_hands(hand("fold")), prizes=PRIZES, single_table=True, workers=1)


@pytest.fixture
def made_up(folded_aces):
    """A review whose decisions are the fold of aces, each with some changes."""

    def with_changes(*changes):
        (fold,) = folded_aces.decisions
        usual = {"loss": 2.0, "buy_in": 10.0, "currency": "USD", "time": None}
        decisions = [
            replace(fold, **usual | {"hand_id": f"H{number}"} | own)
            for number, own in enumerate(changes)
        ]
        return replace(folded_aces, decisions=tuple(decisions))

    return with_changes


RIGHT = {"loss": 0.0, "mistake": None}
BIG_BLIND = {"seat": 3, "facing": (1,), "big_blinds": 12.0}
UNSETTLED = RIGHT | {"estimated": True, "loss_range": (0.0, 3.5), "depends_on": ("players_left",)}


def shown(result):
    return plain(report(result).spelled(as_flag), everything=False)


def words(result):
    return " ".join(shown(result).split())


def test_stakes_and_currencies_add_up_in_buy_ins(made_up):
    euros = BIG_BLIND | {"loss": 30.0, "buy_in": 100.0, "currency": "EUR"}
    result = made_up(BIG_BLIND, euros, BIG_BLIND | RIGHT, RIGHT)
    (leak,) = json.loads(result.to_json())["leaks"]
    assert (leak["spot"], leak["position"], leak["depth"]) == ("facing an all-in", "BB", "10 to 20")
    assert (leak["decisions"], leak["mistakes"], leak["hand_ids"]) == (3, 2, ["H1", "H0"])
    assert leak["cost"] == approx(2 / 10 + 30 / 100)
    assert report(result).verdict == (
        "You fold the big blind too often at 10 to 20 big blinds, facing an all-in: 2 mistakes in "
        "3 decisions cost 0.50 buy-ins. In all, 2 mistakes in 4 decisions cost 0.50 buy-ins."
    )


@pytest.mark.parametrize("plays", [["fold"], ["fold", "push"], ["fold", "fold", "push", "push"]])
def test_one_hand_or_opposite_mistakes_are_no_habit(made_up, plays):
    result = made_up(*({"played": played} for played in plays))
    assert [leak.mistakes for leak in result.leaks] == [len(plays)]
    assert "too often" not in words(result)


def test_a_pattern_leads_though_one_hand_cost_more(made_up):
    result = made_up(BIG_BLIND | {"loss": 50.0}, {}, {})
    assert [leak.cost for leak in result.leaks] == approx([5, 0.4])
    assert report(result).verdict.startswith("You fold the cutoff too often at under 10 big blinds")
    assert drill_of(result)[1][0].leak == result.leaks[1].sentence


def test_a_habit_is_found_across_seats(made_up):
    result = made_up({"seat": 0}, {"seat": 1}, {"seat": 2}, {"seat": 2, "played": "push"})
    assert not any(leak.is_pattern for leak in result.leaks)
    assert report(result).verdict.startswith(
        "You fold too often at under 10 big blinds: 3 mistakes"
    )


def test_a_cost_with_no_buy_in_is_never_added_to_buy_ins(made_up):
    monday = {"time": datetime(2026, 3, 2)}
    result = made_up(monday | {"loss": 900.0, "buy_in": None}, monday)
    assert [leak.cost for leak in result.leaks] == [approx(0.2), None]
    assert [(week.decisions, week.cost) for week in result.by_week] == [(1, approx(0.2))]
    assert "buy-ins" not in report(result).verdict
    assert "leave out 1 decision with no known buy-in" in words(result)


@pytest.mark.parametrize(
    ("line", "spot"),
    [
        ("F F", "first in"),
        ("F C", "facing a limp"),
        ("C R3", "facing a raise"),
        ("R2 R6 F F", "facing a re-raise"),
        ("R2 A F F", "facing an all-in"),
    ],
)
def test_spots_with_raises(made_up, line, spot):
    assert made_up({"line": line}).leaks[0].spot == spot


def test_a_week_runs_from_monday_to_sunday(made_up):
    sunday, monday = datetime(2026, 3, 8, 23, 59), datetime(2026, 3, 9)
    result = made_up({"time": monday}, {"time": sunday}, *[RIGHT | {"time": sunday}] * 3, {})
    assert [(week.week, week.decisions, week.cost_per_100) for week in result.by_week] == [
        (date(2026, 3, 2), 4, approx(5)),
        (date(2026, 3, 9), 1, approx(20)),
    ]
    answer = json.loads(result.to_json())
    assert answer["by_week"][0]["week"] == "2026-03-02"
    assert answer["decisions"][1]["time"] == "2026-03-08T23:59:00"


def test_estimates_show_their_spread_and_open_verdicts_ask(made_up):
    result = made_up({"estimated": True, "loss_range": (1.25, 4.5)}, UNSETTLED)
    assert "cost about $2.00" in words(result)
    assert "$2.00 1.25-4.50" in words(result)
    assert "Give --players-left for that hand, as H1=N" in words(result)
    assert "Played right" not in plain(report(result, everything=True))
    (row,) = rows_of(entries_in(read_hands(hand("fold"))), result)
    assert row.standing == "Estimated. To settle 1 verdict, give the players left"


def test_a_tournaments_field_on_the_page_takes_a_count_for_one_hand():
    (entry,) = entries = entries_in(read_hands(hand("fold")))
    typed = typed_options({}, {entry.field("players_left"): "30\n123456=27"}, entries)
    assert typed["players_left"] == {entry.id: "30", "123456": "27"}


def test_the_report_stays_short_and_narrow(made_up):
    estimate = {"estimated": True, "loss_range": (1.25, 14.5)}
    changes = [
        estimate | {"seat": at % 4, "big_blinds": at % 30, "hand_id": f"{at:019}-42-1782826784"}
        for at in range(300)
    ]
    lines = shown(made_up(*changes, *[UNSETTLED] * 30)).splitlines()
    assert len(lines) < 110
    assert max(map(len, lines)) <= 80


def test_the_frame_has_the_players_left_and_a_boolean(made_up):
    frame = made_up({}, RIGHT).to_frame()
    assert frame["is_mistake"].dtype == bool
    assert (list(frame["is_mistake"]), list(frame["players_left"])) == ([True, False], [4, 4])


@pytest.mark.parametrize("options", [{"prizes": [30], "single_table": True}, {"chip_ev": True}])
def test_luck_in_chips_and_a_spins_chips_without_it(options):
    # Aces and kings are all in for 1,000 each, and a king comes.
    cards = "As Ah Kc Kd Kh 7d 2c 3s 9h"
    text = hand("push", "call", stacks=[1000, 2000], cards=cards)
    result = review(read_hands(text), workers=1, **options)
    (all_in,) = result.chip_all_ins if "chip_ev" in options else result.all_ins
    share = 0.8126  # the published equity of aces against kings of the other two suits
    assert all_in.chip_luck == approx(-2000 * share, abs=1)
    assert result.luck_in_big_blinds == approx(-10 * share, abs=0.01)
    (game,) = result.tournaments
    assert replace(result, tournaments=(replace(game, is_spin=False),)).spins == []
    played = replace(game, is_spin=True), replace(game, is_spin=True, id="2", chips_won=300)
    (spins,) = replace(result, tournaments=played).spins
    assert spins.chips_per_game == approx((2000 * share - 1000 + 300) / 2, abs=1)


def test_new_hands_are_near_the_edge_and_agree_with_the_solver(folded_aces):
    (leak,) = folded_aces.leaks
    gain = push_fold(leak.members[0].table, prizes=PRIZES).node(0).gain
    dealt = {class_name(new.cards): new.frequencies for new in new_hands(leak, 12)}
    assert len(dealt) == 12
    assert sum(folds for folds, _ in dealt.values()) == 6
    for name, (folds, _) in dealt.items():
        assert (gain[name] < 0) == bool(folds)
        assert abs(gain[name]) < gain["AA"] / 3


def test_a_leaks_drill_has_its_own_hands_and_new_ones(folded_aces):
    questions, (leak, everything) = drill_of(folded_aces)
    own, *new = (questions[number] for number in leak.order)
    assert (own.cards, len(new), everything.order) == ("AsAh", 6, leak.order[:1])
    for question in new:
        assert [play.is_right for play in question.plays].count(True) == 1
        assert "played." not in question.link


def test_a_question_after_the_flop_shows_the_board_and_the_bets():
    # The big blind folds a set of kings to an all-in on the flop.
    plays, cards = ("call", "call", "call", "push", "fold"), "7c 2d Ks Kh Kd 8s 3h"
    text = hand(*plays, stacks=[1000, 2000], cards=cards, hero=1)
    result = review(read_hands(text), chip_ev=True, workers=1)
    assert [leak.spot for leak in result.leaks] == ["facing an all-in after the flop"]
    (question,), _ = drill_of(result)
    assert (question.board, question.cards) == ("Kd8s3h", "KsKh")
    assert [seat.actions for seat in question.seats] == [
        "puts in 1, then all in for 4",
        "puts in 1",
    ]
