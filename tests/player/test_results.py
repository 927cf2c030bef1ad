import itertools
import math
from decimal import Decimal
from fractions import Fraction
from math import comb

import openpyxl
import pandas as pd
import pytest
from pytest import approx

from dealer import NAMES
from icmkit import Bubbles, finish_report
from icmkit.player.results.luck import at_least
from scribe import summary

PRIZES = {1: 45, 2: 27, 3: 18}
ROWS = [(place, 9, 10.5, PRIZES.get(place, 0)) for place in [1, 3, 4, 4, 4, 4, 7, 9]]


def test_one_size():
    (group,) = finish_report(ROWS).groups
    assert (group.entrants, group.tournaments, group.bubble_place) == (9, 8, 4)
    assert group.finishes == (1, 0, 1, 4, 0, 0, 1, 0, 1)
    assert (group.cash_rate, group.roi, group.bubble_is_tall) == (0.25, approx(63 / 84 - 1), True)
    ways = sum(comb(8, hits) * 8 ** (8 - hits) for hits in range(4, 9))
    assert group.bubble_chance == approx(ways / 9**8)
    assert finish_report(ROWS[:4]).groups[0].bubble_is_tall is False
    frame = pd.DataFrame(ROWS, columns=["Place", "entrants", "buy-in", "prize"])
    assert finish_report(frame) == finish_report(ROWS)


@pytest.mark.parametrize(
    ("count", "tries", "places"), [(0, 5, 9), (4, 8, 9), (70, 500, 9), (3, 3, 2)]
)
def test_the_tail_against_fractions(count, tries, places):
    ways = sum(
        comb(tries, hits) * (places - 1) ** (tries - hits) for hits in range(count, tries + 1)
    )
    assert at_least(count, [1 / places] * tries) == approx(
        float(Fraction(ways, places**tries)), rel=1e-9
    )


@pytest.mark.parametrize(
    ("rows", "paid", "bubble", "warning"),
    [
        ([(2, 9, 1, 5), (7, 9, 1, 0)], None, None, "paid of 9=PLACES"),
        ([(2, 9, 1, 5), (7, 9, 1, 0)], 5, 6, ""),
        ([(5, 10, 1, 2), (6, 10, 1, 0)], None, 6, ""),
        ([(5, 10, 1, 2), (4, 10, 1, 0)], None, None, "not all pay the same"),
        ([(2, 500, 1, 5), (70, 500, 1, 0)], None, None, "from 2 to 69"),
    ],
)
def test_where_the_bubble_is(rows, paid, bubble, warning):
    report = finish_report(rows, paid=paid)
    assert report.groups[0].bubble_place == bubble
    assert [warning in one for one in report.warnings] == [True] * bool(warning)


@pytest.mark.parametrize(
    "text",
    [
        "place,entrants,buy-in,prize\n1,1200,10.50,2045.25\n400,1200,10.50,0\n",
        'Day,Prize,Buy In,Players,Finish\nMon,"2,045.25",10+0.50,"1,200",1st\n,,10.5,1200,400\n',
        "My year\n\nPlace;Entrants;Buy-in;Fee;Prize\n1;1.200;10;0,50;2.045,25\n400;1200;10;0,5;-\n",
        "place\tentrants\tbuy_in\tprize\r\n1\t1200\t10.5\t2045.25\r\n400\t1200\t10.5\t\r\nTotal\t\t21\r\n",
    ],
)
def test_a_sheet_however_it_is_saved(text):
    expected = finish_report([(1, 1200, 10.5, 2045.25), (400, 1200, 10.5, 0)])
    assert finish_report(text).groups == expected.groups


def test_a_workbook(cli, tmp_path):
    book = openpyxl.Workbook()
    for row in [("Place", "Entrants", "Buy-in (€)", "Prize"), *ROWS]:
        book.active.append(row)
    book.save(tmp_path / "year.xlsx")
    answer = cli.json("results", tmp_path)
    assert (answer["groups"][0]["finishes"][3], answer["money"][0]["currency"]) == (4, "EUR")
    assert "taller than chance" in " ".join(cli.text("results", tmp_path).split())


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("10,9,5,0", "place 10 of 9"),
        ("x,9,5,0", 'the place is "x"'),
        ("1,9,,0", "buy-in on line 3"),
        ("1,9,5,-3", "prize on line 3"),
        ("1,9,5,1,200", "more cells than the header"),
        ("1,9,$5,€3", "two currencies"),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, words):
    text = f"place,entrants,buy-in,prize\n1,9,5,20\n{row}\n"
    report = finish_report(text)
    (question,) = report.questions
    assert (question.key, words in question.notice.message) == ("line 3 of text", True)
    assert (report.roi, report.cash_rate, report.money) == (None, None, ())
    assert finish_report(text, settle="line 3 of text=skip").roi == 3


def test_one_bubble_in_a_large_field_shows_nothing():
    (group,) = finish_report([(51, 500, 1, 0)], paid=50).groups
    assert (group.bubble_chance, group.bubble_is_tall) == (approx(5 / 500), False)


def test_a_bounty_is_a_return_but_no_cash():
    report = finish_report([{"place": 7, "entrants": 9, "buy_in": 10, "prize": 0, "bounties": 5}])
    assert (report.cash_rate, report.roi) == (0, -0.5)


def test_currencies_are_never_added():
    report = finish_report("place,entrants,buy-in,prize\n1,9,$5,$20\n4,9,€5,0\n")
    assert (report.roi, [one.roi for one in report.money]) == (None, [3, -1])


def test_summaries():
    prizes = list(PRIZES.values())
    early, late = summary(NAMES, prizes, place=3, playing=2), summary(NAMES, prizes, place=3)
    unowned = summary(NAMES, prizes, tournament=2)
    assert finish_report(early + late + unowned).roi is None
    report = finish_report(early + late + unowned, settle="tournament *=skip")
    assert (report.tournaments, report.groups[0].bubble_place, report.roi) == (1, 4, approx(0.8))
    assert "whose it is" in report.skipped[0].reason
    assert finish_report(unowned, hero="Di").groups[0].places == (4,)


def test_joined_summaries():
    one = (
        summary(NAMES, [45, 27, 18], place=4) + "You collected 2 bounties for a total of USD 8.00."
    )
    (money,) = finish_report(one + summary(NAMES, [45, 27, 18], tournament=555, place=1)).money
    assert (money.tournaments, money.prizes) == (2, 53)


def test_a_reentry_with_a_summary_for_each_entry():
    entry = (
        "Winamax Poker - Tournament summary : Soir(77)\nBuy-In : 9€ + 1€\n"
        "Registered players : {}\nYou finished in {}th place\n{}\n"
    ).format
    report = finish_report(entry(490, 480, "") * 2 + entry(500, 4, "You won 345.50€"))
    assert (report.groups[0].entrants, report.groups[0].places, report.roi) == (500, (4,), 16.275)


def test_points_are_not_set_against_dollars():
    text = summary(NAMES, [16], place=1).replace("$9.20/$0.80 USD", "500 FPP")
    report = finish_report(text)
    assert (report.cash_rate, report.roi) == (1, None)
    assert "another currency" in report.warnings[0]
    assert finish_report(text, settle={report.questions[0].key: 8}).roi == 1


def test_each_cost_counts_once(tmp_path):
    row = {"place": 1, "entrants": 9, "buy_in": 10, "fee": 1, "prize": 45, "bounties": 10}
    assert finish_report([row, row | {"place": 5, "prize": None, "bounties": 0}]).roi == 1.5
    (tmp_path / "a.csv").write_text(
        "Place,Entrants,Total buy-in,Rake,Rebuys,Prize\n1,9,11,1,2,44\n"
    )
    (tmp_path / "stacks.csv").write_text("name,chips\nAnn,500\n")
    report = finish_report([tmp_path, tmp_path / "a.csv"], settle="Rebuys=skip")
    assert (report.tournaments, report.roi, len(report.skipped)) == (1, 3, 1)


def test_a_finished_summary_is_a_ladder(cli):
    def equity(text):
        return ["equity", "--stacks", "5,3,2", "--prizes", f"Dear Ann,\n{text}"]

    answer = cli.json(*equity(summary(NAMES, [1500.5, 900, 600])))
    assert (answer["prizes"], answer["currency"]) == ([1500.5, 900, 600], "USD")
    assert "before the tournament ended" in cli.error(*equity(summary(NAMES, [5, 3], playing=4)))


def test_real_summaries(corpus, cli):
    assert len(finish_report(corpus / "summaries").questions) == 2
    report = finish_report(corpus / "summaries", settle="tournament *=skip")
    places = {group.entrants: group.places for group in report.groups}
    assert places == {3: (1, 2), 9: (5, 8), 10: (2,), 36: (29,), 79: (64,), 254: (7,), 1263: (72,)}
    knockout = report.groups[-1].money[0]
    assert (knockout.buy_ins, knockout.prizes) == (1060, Decimal("827.17") + 875)
    assert ["whose it is" in one.reason for one in report.skipped] == [True, True]
    for name, pool in (("*INR*", 11193), ("*reentry*", 315750), ("*Complete*", 33)):
        (path,) = (corpus / "summaries").glob(name)
        answer = cli.json("equity", "--stacks", ",".join(["5"] * 200), "--prizes", path)
        assert answer["prize_pool"] == approx(pool)
        assert ["a deal" in one for one in answer["warnings"]] == [True] * (name == "*reentry*")


def test_all_sizes_are_tested_together():
    sizes = [4, 5, 7, 7, 10]
    rows = [
        {"place": 3 + (size == 10), "entrants": size, "buy-in": 1, "prize": 0, "paid": 2}
        for size in sizes
    ]
    chance = sum(
        math.prod(1 / size if hit else 1 - 1 / size for size, hit in zip(sizes, hits, strict=True))
        for hits in itertools.product([0, 1], repeat=5)
        if sum(hits) >= 4
    )
    report = finish_report([*rows, *[(2, 2, 1, 0)] * 9])
    assert report.bubble == Bubbles(
        5, 4, approx(sum(1 / one for one in sizes)), approx(chance), True
    )
    assert report.groups[0].bubble_place is None
    assert "4 of 5 tournaments" in str(report)
    assert "Heads-up has no bubble" in str(finish_report([(2, 2, 1, 0)]))


def test_the_returns_interval():
    # Returns of 0, 0, 0, 4 and 6 buy-ins: a mean of 2, a standard error of 1.265, and t of 2.776.
    report = finish_report([(1 if won else 9, 9, 10, 10 * won) for won in (0, 0, 0, 4, 6)])
    assert report.roi_interval == approx((-1, 1 + 2.776 * 1.265), abs=0.005)
    assert finish_report([(9, 9, 10, 0)] * 5).roi_interval is None


@pytest.mark.parametrize(
    ("head", "buy_in", "cost", "is_asked"),
    [
        ("Buy-in (not incl. fee)", "20", 22, False),
        ("Buy-in (fee not included)", "20", 22, False),
        ("Total buy-in (excl. rake)", "20", 22, False),
        ("Buy-in (incl. rebuys)", "20", 22, False),
        ("Buy-in (incl. bounty but not fee)", "20", 22, False),
        ("Buy-in (incl. fee)", "22", 22, False),
        ("Buy-in (with fee)", "22", 22, False),
        ("Buy-in (incl.)", "22", 22, False),
        ("Buy-in (+ fee)", "20", 22, True),
        ("Buy-in", "20+2", 22, False),
        ("Buy-in", "10+10+2", 22, False),
        ("Buy-in", "10+10", 22, True),
    ],
)
def test_a_fee_counts_once(head, buy_in, cost, is_asked):
    text = f"place,entrants,{head},fee,prize\n1,9,{buy_in},2,90\n"
    assert (finish_report(text).roi is None) == is_asked
    settle = "fee=fee" if is_asked else None
    assert finish_report(text, settle=settle).money[0].buy_ins == cost


@pytest.mark.parametrize(("says", "won"), [("not incl. bounties", 95), ("incl. bounties", 90)])
def test_bounties_count_once(says, won):
    report = finish_report(f"place,entrants,buy-in,prize ({says}),bounties\n1,9,20,90,5\n")
    assert report.money[0].prizes == won


@pytest.mark.parametrize("paid", [None, 3])
@pytest.mark.parametrize(("odd", "words"), [((7, 9, 5, 1), "7th won 1"), ((1, 9, 5, 0), "nothing")])
def test_an_odd_result_is_named_and_leaves_the_bubble(odd, words, paid):
    report = finish_report([*[(4, 9, 5, 0)] * 5, *[(3, 9, 5, 9)] * 3, odd], paid=paid)
    assert (report.groups[0].bubble_place, report.bubble.finishes) == (4, 5)
    (notice,) = report.notices
    assert notice.code == "odd_result"
    assert "result 9" in notice.message and words in notice.message


def test_bubbles_that_differ_are_not_said_to_be_unmarked():
    rows = "4,9,5,0,3\n" * 5 + "2,9,5,9,5\n"
    report = finish_report(f"place,entrants,buy-in,prize,paid\n{rows}")
    assert (report.bubble.finishes, report.bubble.tournaments) == (5, 6)
    assert "takes the 6" in report.warnings[0] and "no bubble" not in str(report).lower()
