"""Whatever could cost money is counted or asked about, and each answer gives the right return."""

import random

import openpyxl
import pytest
from pytest import approx

import scribe
from dealer import play, scripted
from histories.test_summaries import ggpoker
from icmkit import InputError, finish_report, read_hands
from icmkit.player.reviewing.findings import stage_of

HEADER = "place,entrants,buy-in,prize"


@pytest.mark.parametrize(
    ("heads", "cells", "answer", "cost", "won"),
    [
        ("Entry fee", "10", None, 100, 270),
        ("Bounties won,Date,Tournament ID", "30,2024-01-02,7001", None, 90, 300),
        ("Bounty (won)", "30", None, 90, 300),
        ("bounty,bounties", "45,30", None, 135, 300),
        ("Fee,Bullets", "10,3", None, 300, 270),
        ("num_rebuys", "1", None, 180, 270),
        ("Re-entries", "2", None, 270, 270),
        ("Rebuys,Bounty,Prize pool,Hours", "0,,$900,3", None, 90, 270),
        ("Profit", "180", None, 90, 270),
        ("Bounty", "30", "won", 90, 300),
        ("Bounty", "30", "fee", 120, 270),
        ("Re-entries", "90", "cost", 180, 270),
        ("Rebuys", "2", "reentries", 270, 270),
        ("Tips ($)", "5", "cost", 95, 270),
        ("Tournament fee", "5", "cost", 95, 270),
        ("Side event", "$5", "skip", 90, 270),
        ("Profit", "90", "net", 180, 270),
    ],
)
def test_a_column_is_used_or_asked_about(heads, cells, answer, cost, won):
    text = f"{HEADER},{heads}\n2,9,90,270,{cells}\n"
    report = finish_report(text)
    if answer:
        (question,) = report.questions
        assert (report.roi, report.money, report.groups[0].roi) == (None, (), None)
        assert f"{question.key}={answer}" in report.warnings[0]
        report = finish_report(text, settle={question.key: answer})
    assert (report.money[0].buy_ins, report.money[0].prizes) == (cost, won)


def test_a_row_of_totals():
    text = f"name,{HEADER}\nMon,1,9,10,40\nTue,7,9,10,0\nTotal,"
    assert [finish_report(text + end).roi for end in (",,20,40", "8,18,20,40")] == [1, 1]
    assert finish_report(text + "5,9,20,0").roi is None
    assert finish_report(text + "5,9,20,0", settle="line 4 of text=count").roi == 0


def test_headings_can_be_named():
    text = "Plaats;Spelers;Inzet;Winst\n2;9;10;25\n"
    names = {"Plaats": "place", "Spelers": "entrants", "Inzet": "buy-in", "Winst": "prize"}
    assert finish_report(text, settle=names).roi == 1.5
    with pytest.raises(InputError, match="cannot be"):
        finish_report(text, settle={"Winst": "price"})


def test_the_command_takes_answers(cli, tmp_path):
    (path := tmp_path / "a.csv").write_text(f"{HEADER},Bounty\n2,9,10,20,5\n")
    answer = cli.json("results", path)
    assert (answer["roi"], answer["questions"][0]["answers"]) == (None, ["won", "fee", "skip"])
    assert cli.json("results", path, "--settle", "Bounty=won")["roi"] == 1.5


@pytest.mark.parametrize(
    ("name", "text", "is_asked"),
    [
        ("b.txt", ggpoker(id=2).partition("You received")[0], True),
        ("b.txt", "Tournoi n° 5512, Hold'em\nVous avez fini 12e\n", True),
        ("b $5.txt", "Sunday Special\nBuy in 20\nYou finished 40th\n", True),
        ("b.csv", "Plaats;Spelers;Inzet;Winst\n7;9;10;0\n", True),
        ("b.zip", "PK\x03\x04 cut short", True),
        ("TS2026 T7.ots", "", True),
        ("notes.txt", "Play fewer tournaments in 2027.\n", False),
        ("stacks.csv", "name,chips\nAnn,500\n", False),
        ("blinds.csv", "level,small blind,big blind\n1,100,200\n", False),
        ("result.png", "\x89PNG\0\0\0", False),
    ],
)
def test_another_file_in_the_folder(tmp_path, name, text, is_asked):
    (tmp_path / "a.txt").write_text(ggpoker())
    (tmp_path / name).write_text(text)
    report = finish_report(tmp_path)
    assert (report.roi, report.cash_rate) == ((None, None) if is_asked else (2, 1))
    assert (
        finish_report(tmp_path, settle={asked.key: "skip" for asked in report.questions}).roi == 2
    )


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json", "txt"])
def test_an_earlier_report_in_the_folder(cli, tmp_path, ending):
    (tmp_path / "a.txt").write_text(ggpoker())
    cli.text("results", tmp_path, "--output", tmp_path / f"results.{ending}")
    report = finish_report(tmp_path)
    assert (report.roi, len(report.skipped)) == (2, 1)


@pytest.mark.parametrize("game", ["Hold'em No Limit", "Omaha Pot Limit"])
def test_hands_need_their_result(game):
    hand = scribe.pokerstars(play([900, 700], scripted("fold")))
    number = next(iter(read_hands(hand))).tournament
    hand = hand.replace("Hold'em No Limit", game)
    assert finish_report([hand, ggpoker(id=number)]).roi == 2
    (question,) = finish_report([hand, ggpoker(id=99)]).questions
    assert question.key == f"tournament {number}"


def test_hidden_rows_and_columns_and_a_sheet_with_no_header(tmp_path):
    book = openpyxl.Workbook()
    for row in [(*HEADER.split(","), "fee"), (1, 9, 9, 40, 1), (7, 9, 9, 0, 1)]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.active.column_dimensions["E"].hidden = True
    book.create_sheet("May").append((8, 9, 10, 0))
    book.save(path := tmp_path / "year.xlsx")
    row, sheet = (question.key for question in finish_report(path).questions)
    assert finish_report(path, settle={row: "count"}).roi is None
    assert finish_report(path, settle={row: "count", sheet: "skip"}).roi == 1
    assert finish_report(path, settle={row: "skip", sheet: "skip"}).roi == 3


@pytest.mark.parametrize(("second", "once"), [("6789", 6), ("56", 4), ("2345", 6), ("79", None)])
def test_overlapping_sheets(tmp_path, second, once):
    for name, places in (("a", "4567"), ("b", second)):
        rows = "".join(f"{place},9,5,0\n" for place in places)
        (tmp_path / f"{name}.csv").write_text(f"{HEADER}\n{rows}")
    assert (finish_report(tmp_path).roi is None) == bool(once)
    assert finish_report(tmp_path, settle="overlap *=skip").tournaments == (once or 6)
    assert finish_report(tmp_path, settle="overlap *=count").tournaments == 4 + len(second)


def test_a_tournament_in_a_sheet_and_a_summary():
    sheet = f"{HEADER},Game ID\n77,1204,${{}},$9,70011\n".format
    assert finish_report([sheet(3), ggpoker(id=70011)]).tournaments == 1
    assert finish_report([sheet(6), ggpoker(id=70011)]).roi is None


def test_an_export_of_several_players():
    text = f"Player,{HEADER}\nAl,7,9,10,0\nBo,1,9,10,45\n"
    assert (finish_report(text).roi, finish_report(text, hero="Al").roi) == (None, -1)


@pytest.mark.parametrize(("entrants", "paid"), [(3, 1), (9, 3), (180, 27), (1000, 150), (21, 20)])
def test_the_bubble_is_the_reviews(entrants, paid):
    band = [left for left in range(2, entrants + 1) if stage_of(left, paid) == "bubble"]
    rows = [(place, entrants, 1, 2 if place <= paid else 0) for place in range(1, entrants + 1)]
    report = finish_report(rows)
    assert list(report.groups[0].bubble_places) == band
    if band:
        assert (report.bubble.finishes, report.bubble.expected) == (len(band), approx(len(band)))


def test_finishes_just_short_of_the_money():
    rows = [(place, 180, 11, 0) for place in [29, 30, 29, 89, 29, 30, 126, 74]]
    report = finish_report(rows, paid=27)
    assert (report.bubble.finishes, report.bubble.is_tall) == (3, True)
    assert "28th-29th, on the bubble" in " ".join(str(report).split())


@pytest.mark.parametrize(("sizes", "paid"), [([180] * 40, 27), (list(range(7, 15)) * 5, None)])
def test_false_alarms_are_rare(sizes, paid):
    chance, alarms = random.Random(5), 0
    for _ in range(150):
        places = [chance.randint(1, size) for size in sizes]
        rows = [
            (place, size, 1, int(place <= (paid or 3)))
            for place, size in zip(places, sizes, strict=True)
        ]
        bubble = finish_report(rows, paid=paid).bubble
        alarms += bool(bubble and bubble.is_tall)
    assert alarms <= 0.05 * 150
