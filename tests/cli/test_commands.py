import csv
import io
import shlex
import subprocess
import sys

import openpyxl
import pytest
from rich.cells import cell_len

from icmkit.commands import COMMANDS, load

BUBBLE = ["--stacks", "5000,3000,1500,500", "--prizes", "45,27,18", "--names", "A,B,C,D"]
THREE = ["--stacks", "5000,3000,2000", "--prizes", "500,300,200"]


def test_equity_json(cli):
    answer = cli.json("equity", *BUBBLE)
    assert (answer["total_chips"], answer["prize_pool"], answer["warnings"]) == (10000, 90, [])
    assert [answer["players"][3].pop(key) for key in ("name", "adjusted")] == ["D", None]
    assert answer["players"][3] == pytest.approx(
        {
            "bounty": 0,
            "seat": 4,
            "stack": 500,
            "chip_share": 0.05,
            "chip_value": 4.5,
            "equity": 7.5355,
            "equity_share": 0.083728,
            "difference": 3.0355,
            "difference_share": 0.67456,
        },
        rel=1e-4,
    )


def test_what_is_undefined_is_null(cli):
    answer = cli.json("equity", "--stacks", "60,40,0", "--prizes", "50,30,20")
    assert answer["players"][2]["difference_share"] is None


def test_explain_shows_each_path(cli):
    assert "A 1st, B 2nd, D 3rd  0.5 x 0.6 x 0.25 = 0.075" in cli.text(
        "equity", *BUBBLE, "--explain", "D"
    )
    working = cli.json("equity", *BUBBLE, "--explain", "4")["explain"]
    assert sum(path["probability"] for path in working["paths"]) == pytest.approx(
        sum(working["places"][:3])
    )


def test_finish(cli):
    (player,) = cli.json("finish", *BUBBLE, "--player", "D", "--places", "2")["players"]
    assert player["places"] == pytest.approx([0.05, 0.05 + 0.3 / 14 + 0.15 / 17])
    assert player["cash"] == pytest.approx(0.303514, abs=1e-6)
    assert "█" in cli.text("finish", "--stacks", "3,2,1")
    assert "first 6 places" in cli.text("finish", "--stacks", "9000x5chips")


def test_deal_json_has_amounts_as_strings(cli):
    answer = cli.json("deal", *THREE, "--reserve", "10%", "--lock", "1=350", "--unit", "5")
    assert (answer["prize_pool"], answer["reserve"]) == ("1000.00", "100.00")
    assert [player["negotiated"] for player in answer["players"]] == ["350.00", "290.00", "260.00"]


def test_each_split_in_a_workbook_has_the_pool_as_its_total(cli, tmp_path):
    cli.text("deal", *THREE, "--output", tmp_path / "deal.xlsx")
    *_, last = openpyxl.load_workbook(tmp_path / "deal.xlsx").active.values
    assert last[:7] == ("Total", None, 10000, 1000, 1000, 1000, 1000)


def test_save_json(cli):
    assert cli.json("save", *BUBBLE, "--amount", "10")["prizes"] == [
        "39.17",
        "24.17",
        "16.66",
        "10.00",
    ]


def test_warnings_go_to_standard_error_and_into_json(cli):
    args = ["equity", "--stacks", "3,2", "--prizes", "30,50,20"]
    result = cli.run(*args)
    assert "already paid" in result.stderr
    assert "rises" in result.stderr
    assert "Warning" not in result.stdout
    assert len(cli.json(*args)["warnings"]) == 2


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("equity --stacks 5,3,1O0 --prizes 1", 'stack 3 is "1O0", which is not a number'),
        ("equity --stacks 5,-3 --prizes 1", "negative"),
        ("equity --stacks 5,,3 --prizes 1", "empty item"),
        ("equity --stacks 5,3", "prizes is missing"),
        ("equity --prizes 5,3", "stacks is missing"),
        ("equity --stacks nowhere.csv --prizes 1", "No such file"),
        ("equity --stacks 5,3 --prizes 1 --names A", "1 name for 2 stacks"),
        ("equity --stacks 5,3 --prizes 1 --names A,A --explain A", "seats 1 and 2"),
        ("equity --stacks 5,3 --prizes 1 --explain 3", 'no seat "3"'),
        ("equity --stacks 11x50 --prizes 1 --explain 1", "up to 10 players"),
        ("finish --stacks 9000x5chips --format json", "limit of 25,000,000"),
        ("deal --stacks 5,3 --prizes 9 --lock 1", "2=350"),
        ("deal --stacks 5,3 --prizes 9 --lock 1=2 --lock 1=3", "names Player 1 twice"),
        ("deal --stacks 5,3 --prizes $9 --reserve €1", "two currencies"),
        ("save --stacks 5,3 --prizes 9", "amount is missing"),
    ],
)
def test_bad_input_gets_one_plain_message(cli, args, words):
    assert words in cli.error(*args.split())


def test_files_and_standard_input(cli, tmp_path):
    (tmp_path / "prizes").write_text("500\n300\n\n200\n")
    read = cli.json(
        "deal", "--stacks", "-", "--prizes", tmp_path / "prizes", stdin="5000\n3000\n2000"
    )
    assert read == cli.json("deal", *THREE)


@pytest.mark.parametrize("command", ["equity", "finish", "deal"])
def test_wide_figures_fit_80_columns_uncut(cli, command):
    names = "Maximiliana Featherstonehaugh-Cholmondeley,田中 太郎 田中 太郎 田中,[bold]Cy"
    text = cli.text(
        command,
        "--stacks",
        "5e11,3e11,2e11",
        "--prizes",
        "5e10,3e10,2e10",
        "--names",
        names,
        "--currency",
        "CHF",
    )
    assert max(map(cell_len, text.splitlines())) <= 80
    assert "[bold]Cy" in text
    assert command == "finish" or "38,392,857,142.86" in text


def test_a_large_field_shows_its_top_and_bottom(cli):
    args = ["equity", "--stacks", " ".join(map(str, range(1001, 1301))), "--prizes", "9,5"]
    text = cli.text(*args)
    assert (
        text.index("1,300")
        < text.index("280 more rows")
        < text.index("1,001")
        < text.index("--all")
    )
    assert "1,150" in cli.text(*args, "--all")
    assert len(cli.text(*args, "--format", "csv").splitlines()) == 301


def test_names_stay_text(cli):
    args = ["deal", *THREE, "--names", "=1+1,\x1b[31mBo,@Cy"]
    assert "\\x1b[31mBo" in cli.text(*args)
    rows = list(csv.DictReader(io.StringIO(cli.text(*args, "--format", "csv"))))
    assert [row["name"] for row in rows] == ["'=1+1", "\\x1b[31mBo", "'@Cy"]
    assert rows[0]["icm"] == "383.93"


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_works(cli, name):
    example = load(name).example
    assert example in cli.text(name, "--help")
    assert cli.text(name, *shlex.split(example))


@pytest.mark.parametrize(
    "args",
    [
        ["equity"],
        ["deal"],
        ["call", "--hero", "1", "--against", "2", "--hand", "AhKh", "--range", "QsQd"],
    ],
)
def test_a_final_table_never_loads_the_slow_libraries(args):
    args = [*args, "--stacks", "10x1500", "--prizes", "5,3,2"]
    program = (
        f"import sys; from icmkit.cli import main; main({args}, standalone_mode=False); "
        "sys.exit(bool({'numba', 'fastapi', 'babel'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


def test_an_option_given_twice_is_refused(cli):
    fees = ["--fee", "10", "--fee", "3%"]
    assert "--fee is given twice" in cli.error("payouts", "--buy-in", 100, "--entries", 9, *fees)
    assert "--port is given twice" in cli.error("serve", "--port", "1", "--port=2")


def test_a_decimal_comma_in_one_amount_gets_a_notice(cli):
    answer = cli.json("deal", *THREE, "--reserve", "100,50")
    assert (answer["reserve"], answer["notices"][0]["field"]) == ("100.50", "reserve")
    assert "decimal" not in str(
        cli.json("deal", *THREE, "--reserve", "100,50", "--locale", "de")["notices"]
    )


@pytest.mark.parametrize("lock", ["1=4000,2=3000", "1=4,000, 2=3,000", "1=4,000,2=3k", "1=4k 2=3k"])
def test_several_locks_and_one_percent_sign(cli, lock):
    args = ["--stacks", "5,3,2", "--prizes", "50/30/20%", "--pool", "10000", "--lock", lock]
    paid = [player["negotiated"] for player in cli.json("deal", *args)["players"]]
    assert paid == ["4000.00", "3000.00", "3000.00"]
