"""Push/fold charts, against single solves and published figures; antes as shares."""

import csv
import dataclasses
import io
import json
import pickle
import shlex

import openpyxl
import pytest
from matplotlib.figure import Figure

import icmkit
from examples import ROOT
from icmkit import InputError, Table

HAND = ["--from-hand", "examples/sit-and-go", "--hand-id", "700117"]
LONE_HAND = """\
PokerStars Hand #1: Tournament #7001, $9.20+$0.80 USD Hold'em No Limit - Level IV (100/200)
Table '7001 1' 9-max Seat #1 is the button
Seat 1: Ann (1500 in chips)
Seat 2: Bo (2500 in chips)
Ann: posts the ante 20
Bo: posts the ante 20
Ann: posts small blind 100
Bo: posts big blind 200
*** HOLE CARDS ***
Ann: folds
Uncalled bet (100) returned to Bo
Bo collected 240 from pot
"""


@pytest.fixture(scope="module")
def heads_up():
    return icmkit.push_fold_chart(2, depths="5-10,20", chip_ev=True)


def test_heads_up_is_the_published_chart(heads_up):
    # HoldemResources' shares of hands at 5, 10 and 20 big blinds.
    for node, published in zip(
        heads_up.nodes, [(0.715, 0.583, 0.402), (0.621, 0.374, 0.217)], strict=True
    ):
        assert [node.shares[at] for at in (0, 5, 6)] == pytest.approx(published, abs=0.005)
    push = heads_up.node("SB")
    assert (push.deepest["AA"], push.deepest["32o"], push.deepest["63s"]) == (20, None, 7)
    assert push.gaps["63s"] == (5, 6)
    assert heads_up.node("BB", facing="SB").gaps == {}


def test_each_depth_is_a_single_solve():
    depths, stakes = (4, 7.5, 12), {"prizes": [65, 35]}
    table = Table({"A": 1, "B": 9, "C": 5}, blinds=(100, 200), ante=25, bounties=[5, 0, 9])
    chart = icmkit.push_fold_chart(table, depths=[12, 4, 7.5, 4], **stakes)
    assert chart.depths == depths
    assert [notice.code for notice in chart.notices] == ["stacks_not_used"]
    assert len(chart.nodes) == 5
    for depth in depths:
        alone = Table([depth] * 3, blinds=(0.5, 1), ante=0.125, bounties=[5, 0, 9])
        solved = icmkit.push_fold(alone, **stakes)
        for node in chart.nodes:
            for hand, frequency in solved.node(node.seat, node.facing).frequency.items():
                plays = depth <= (node.deepest[hand] or 0) and depth not in node.gaps.get(hand, ())
                assert plays == (frequency >= 0.5), (depth, node, hand)


def test_it_shows_itself(heads_up):
    text = str(heads_up)
    assert max(map(len, text.splitlines())) <= 80
    assert " 7* " in text and "63s only at 7" in text and "seat=" not in text
    assert "63s: pushes at 7 big blinds" in heads_up._repr_html_()
    assert heads_up.to_frame().loc["K2o"].tolist() == [10, 8]
    assert "7*" in [one.get_text() for one in heads_up.plot(Figure().subplots()).texts]
    assert str(pickle.loads(pickle.dumps(heads_up))) == text
    assert dataclasses.replace(heads_up).node(1, 0) == heads_up.nodes[1]


def test_progress_runs_across_depths_and_can_stop_a_solve():
    steps = []
    icmkit.push_fold_chart(2, depths="8-9", chip_ev=True, progress=lambda *at: steps.append(at))
    assert list(dict.fromkeys(steps)) == [(0, 2), (1, 2), (2, 2)]
    with pytest.raises(ZeroDivisionError):
        icmkit.push_fold_chart(9, depths="5-20", chip_ev=True, progress=lambda done, _: 1 / done)


def test_a_notice_comes_once_with_its_depths():
    chart = icmkit.push_fold_chart(2, depths="20-23", prizes=[5, 3, 2])
    assert [one.code for one in chart.notices] == ["prizes_already_paid", "stacks_too_deep"]
    assert chart.warnings[1].startswith("At 21 big blinds, and likewise at 22-23:")


def test_the_command_answers_as_the_library_does(cli):
    chart = icmkit.push_fold_chart(3, depths=range(8, 10), chip_ev=True, bb_ante="100%")
    for posts in (["--bb-ante", "100%"], ["--bb-ante", "1", "--chip-ev"]):
        answer = cli.json("pushfold", "--depths", "8 – 9", "--seats", 3, *posts)
        assert answer == json.loads(chart.to_json())
    assert (answer["notices"], answer["bb_ante"], len(answer["nodes"])) == ([], 1, 5)


def test_stacks_and_hands_give_the_seats(cli):
    typed = cli.json("pushfold", "--depths", 8, "--stacks", "Al 5\nBo 9", "--ante", "10%")
    assert (typed["names"], typed["ante"], "prizes" in typed) == (["Al", "Bo"], 0.1, False)
    assert [one["code"] for one in typed["notices"]] == ["stacks_not_used"]
    assert cli.json("pushfold", "--depths", 8, *HAND)["prizes"] == [35.88, 19.32]
    assert "prizes" not in cli.json("pushfold", "--depths", 8, *HAND, "--chip-ev")
    lone = ["pushfold", "--depths", 8, "--from-hand", "-"]
    answer = cli.json(*lone, stdin=LONE_HAND)
    assert (answer["blinds"], answer["ante"], "prizes" in answer) == ([100, 200], 20, False)
    lone += ["--prizes", "65,35"]
    assert "whole field" in cli.error(*lone, stdin=LONE_HAND)
    assert cli.json(*lone, "--single-table", stdin=LONE_HAND)["prizes"] == [65, 35]


@pytest.mark.parametrize(
    ("choice", "titles"),
    [
        ("", ["BTN pushes", "SB pushes", "BB calls BTN", "BB calls SB"]),
        ("--seat SB", ["SB pushes", "SB calls BTN"]),
        ("--facing BTN", ["SB calls BTN", "BB calls BTN"]),
        ("--seat 3 --facing SB", ["BB calls SB"]),
    ],
)
def test_which_grids_are_shown(cli, choice, titles):
    text = cli.text("pushfold", "--depths", 8, "--seats", 3, *choice.split())
    assert [line.split(":")[0] for line in text.splitlines() if "% at 8" in line] == titles


def test_the_files_hold_every_decision(cli, tmp_path):
    args = ["pushfold", "--depths", "6,7,10", "--names", "=1+1,Bo", "--seat", "BB"]
    rows = list(csv.DictReader(io.StringIO(cli.text(*args, "--format", "csv"))))
    assert len(rows) == 2 * 169
    assert ["1", "'=1+1", "", "63s", "7", "6"] in [list(row.values()) for row in rows]
    cli.text(*args, "--output", tmp_path / "chart.xlsx")
    book = openpyxl.load_workbook(tmp_path / "chart.xlsx")
    assert book.sheetnames == ["Hands", "SB", "BB", "About"]
    assert (1, "=1+1", None, "63s", 7, "6") in list(book["Hands"].values)
    sheet = book["SB"]
    assert (sheet["A3"].data_type, sheet["A3"].value[:16]) == ("s", "=1+1 (SB) pushes")
    cells = [cell.value for row in sheet["B5:N17"] for cell in row]
    assert [text.strip("+*·") for text in cells] == [row["deepest"] for row in rows[:169]]
    assert (sheet["M13"].value, sheet["B5"].value) == ("7*", "10+")
    assert "63s only at 7" in sheet["A18"].value
    assert sheet["B5"].fill.fgColor.rgb != sheet["M17"].fill.fgColor.rgb
    assert sheet.sheet_properties.pageSetUpPr.fitToPage


@pytest.mark.parametrize(
    ("args", "said"),
    [
        *((f"--depths '{text}'", "like 5-20") for text in ["", "x", "20-5", "5.5-9", "5-", "1e1"]),
        ("--depths 2-999999999", "limit of 60"),
        ("--depths 2-40,41-80", "limit of 60"),
        ("--depths 0-5", "above 0"),
        ("--depths 5000", "up to 200"),
        ("--depths 2-5 --bb-ante 100%", "depths above 2"),
        ("--depths 5 --seats 11", "from 2 to 10"),
        ("--depths 5 --seats 3 --names A,B", "2 names"),
        ("--depths 5 --seats 2 --stacks 5,5", "--seats"),
        ("--depths 5 --fix BTN=40%", "no --fix"),
        ("--depths 5 --players-left 20", "no --players-left"),
        ("--depths 5 --field 5,5", "no --field"),
        ("--depths 5 --stacks 5,5 --pool 100", "--pool goes with --prizes"),
        ("--depths 5 --single-table", "goes with --from-hand"),
        ("--depths 5 --bounties 5", "Give prizes"),
        ("--depths 5 --prizes 5,3 --chip-ev", "either prizes or chip EV"),
        ("--depths 5 --blinds 0/0", "big blind above 0"),
        ("--depths 5 --seat CO --facing SB", "CO has no decision facing SB"),
        ("--depths 5 --seat BB --facing CO,SB", "one all-in"),
        ("--seats 3", "stacks is missing"),
        ("--stacks 5,5 --seats 2", "Add --depths"),
        ("--stacks 5,5 --chip-ev --ante 10%", "there are no blinds"),
        ("--stacks 5,5 --chip-ev --blinds 1/2 --ante 101%", "0% to 100%"),
    ],
)
def test_bad_input(cli, args, said):
    assert said in cli.error("pushfold", *shlex.split(args))


def test_other_tables_matter_only_for_prizes():
    table = Table([5, 5], blinds=(1, 2), players_left=20, chips_in_play=500)
    assert icmkit.push_fold_chart(table, depths=[8], chip_ev=True).converged
    with pytest.raises(InputError, match="whole field"):
        icmkit.push_fold_chart(table, depths=[8], prizes=[5, 3, 2])


def test_an_ante_as_a_share_follows_the_blinds():
    table = Table([900, 900], blinds=(100, 200), ante="12.5%", bb_ante="100%")
    assert table == Table([900, 900], blinds=(100, 200), ante=25, bb_ante=200)
    for one in (table, pickle.loads(pickle.dumps(table)), table.replace(stacks=[5, 5])):
        copy = one.replace(blinds=(200, 400))
        assert (copy.ante, copy.bb_ante) == (50, 400)
    with pytest.raises((TypeError, ValueError), match="init=False"):
        dataclasses.replace(table, blinds=(200, 400))
    assert table.replace(blinds=(200, 400), ante=25.0).ante == 25
    with pytest.raises(InputError, match="no blinds"):
        table.replace(blinds=(0, 0))


def test_a_share_of_a_hands_big_blind(cli):
    big = icmkit.read_spot(ROOT / HAND[1], hand_id=700117).table.blinds[1]
    assert cli.json("pushfold", *HAND, "--ante", "10%") == cli.json(
        "pushfold", *HAND, "--ante", big / 10
    )
