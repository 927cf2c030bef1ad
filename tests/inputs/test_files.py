import json
import zipfile

import openpyxl
import pytest
import xlsxwriter

from icmkit import InputError, read_prizes, read_stacks
from icmkit.render import export

DEAL = ["--stacks", "5000,3000.125,2000", "--prizes", "£500,£300,£200", "--names", "=1+1,Zoë,007"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_stacks_and_prizes_from_one_sheet(cli, tmp_path):
    rows = [
        ["Friday game"],
        [],
        [None, "Player", "Chips", "Payout"],
        [None, "Ann", 60, 50],
        [None, 7, 40.5, 30],
        [None, None, None, 20],
    ]
    path = workbook(tmp_path / "game.xlsx", Notes=[["hello"]], Game=rows)
    answer = cli.json("equity", "--stacks", path)
    assert [(one["name"], one["stack"]) for one in answer["players"]] == [("Ann", 60), ("7", 40.5)]
    assert answer["prize_pool"] == 80
    assert answer == cli.json("equity", "--stacks", path, "--prizes", path)


def test_two_likely_sheets_need_a_choice(cli, tmp_path):
    path = workbook(tmp_path / "days.xlsx", One=[["stack"], [5]], Two=[["stack"], [7], [8]])
    assert '"One" or "Two"' in cli.error("finish", "--stacks", path)
    assert cli.json("finish", "--stacks", path, "--sheet", "two")["total_chips"] == 15


@pytest.mark.parametrize("command", ["equity", "deal"])
@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
def test_our_own_files_read_back_in(cli, tmp_path, command, ending):
    path = tmp_path / f"out.{ending}"
    assert "Pool: £1,000.00" in cli.run(command, *DEAL, "--output", path).stderr
    prizes = ["--prizes", DEAL[3] if ending == "csv" else path]
    assert cli.json("deal", "--stacks", path, *prizes) == cli.json("deal", *DEAL)


@pytest.mark.parametrize("form", ["csv", "xlsx", "json", "hrc"])
def test_our_own_ladders_read_back_in(cli, tmp_path, form):
    design = ["payouts", "--pool", "17325.55", "--places", "40"]
    path = tmp_path / f"ladder.{form.replace('hrc', 'json')}"
    cli.text(
        *design, "--output", path, *(["--format", "hrc", "--chips-in-play", "1M"] * (form == "hrc"))
    )
    assert cli.json("payouts", "--prizes", path) == cli.json(*design)


def test_our_json_reads_back_in_with_its_warnings(cli):
    answer = cli.text("deal", "--stacks", "8,1,1", "--prizes", "5,3,2", "--format", "json")
    assert cli.text("deal", "--stacks", "-", "--format", "json", stdin=answer) == answer


def test_a_structure_file_is_sparse(cli):
    args = ["--prizes", "9,5,5,5", "--chips-in-play", "9k", "--name", "A", "--progressive", "50%"]
    assert json.loads(cli.text("payouts", *args, "--format", "hrc"))["structures"] == [
        {
            "name": "A",
            "chips": 9000,
            "prizes": {"1": 9, "2": 5, "4": 5},
            "bountyType": "PKO",
            "progressiveFactor": 0.5,
        }
    ]


def test_a_workbook_keeps_names_as_text_and_money_as_numbers(cli, tmp_path):
    cli.text("deal", *DEAL, "--output", tmp_path / "deal.xlsx")
    name, _, paid = openpyxl.load_workbook(tmp_path / "deal.xlsx").active["B2:D2"][0]
    assert (name.value, name.data_type) == ("=1+1", "s")
    assert (paid.value, paid.number_format) == (383.93, '"£"#,##0.00')


def test_a_failure_leaves_the_old_file_alone(cli, tmp_path, monkeypatch):
    def fail(table, out):
        out.write("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(export, "write_csv", fail)
    (tmp_path / "deal.csv").write_text("old")
    assert "No space left" in cli.error("deal", *DEAL, "--output", tmp_path / "deal.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    assert "cannot write" in cli.error("deal", *DEAL, "--output", tmp_path / "no" / "deal.json")


def test_a_small_workbook_cannot_become_a_huge_one(cli, tmp_path):
    path = workbook(tmp_path / "bomb.xlsx", One=[[5]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", b" " * 101_000_000)
    assert "limit of 100 MB" in cli.error("finish", "--stacks", path)

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 5
    book.save(path)
    assert "limit of 20,000,000" in cli.error("finish", "--stacks", path)

    path.write_bytes(path.read_bytes()[:2000])
    assert "damaged" in cli.error("finish", "--stacks", path)


@pytest.mark.parametrize(
    "prizes",
    [
        ["--prizes", "50%,30%,20%"],
        ["--prizes", "0.5,0.3,0.2"],
        ["--curve", "50/30/20"],
        ["--curve", "standard"],
    ],
)
def test_a_pool_fills_in_the_ladder(cli, prizes):
    answer = cli.json("deal", "--stacks", "5,3,2", "--pool", "€1,000", *prizes)
    assert (answer["prizes"], answer["currency"]) == (["500.00", "300.00", "200.00"], "EUR")


def test_a_pool_checks_the_ladder(cli):
    args = ["equity", "--stacks", "5,3,2", "--prizes"]
    assert "not the pool of 1,000.00" in cli.json(*args, "500,300", "--pool", "1000")["warnings"][0]
    assert "Add --pool" in cli.error(*args, "60%,40%")
    assert "110%" in cli.error(*args, "60%,50%", "--pool", "9")


def sheet_of(path, rows, change):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Night & day")
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
        change(book, sheet)
    return path


COUNTS = [["Name", "Chips"], ["Ann", 45000], ["Bo", 32000], ["Cy", 18000]]


@pytest.mark.parametrize("rows", [[["Prize"], [500], [], [200]], [[1, 500], [2], [3, 200]]])
def test_an_error_cell_is_refused(tmp_path, rows):
    at = (2, 0) if rows[0] == ["Prize"] else (1, 1)
    path = sheet_of(
        tmp_path / "a.xlsx", rows, lambda _, s: s.write_formula(*at, "=X", None, "#REF!")
    )
    with pytest.raises(InputError, match=r"#REF!.*spreadsheet's error"):
        read_prizes(path)


def test_a_formula_that_was_never_worked_out_is_refused(tmp_path):
    with pytest.raises(InputError, match="row 3"):
        read_prizes(workbook(tmp_path / "a.xlsx", One=[["Prize"], [500], ["=A2*0.6"], [200]]))


def test_a_hidden_row_gets_a_notice(tmp_path):
    path = sheet_of(tmp_path / "a.xlsx", COUNTS, lambda _, s: s.set_row(2, options={"hidden": 1}))
    assert read_stacks(path).warnings == (
        'Row 3 ("Bo 32000") is hidden in the workbook, but is counted. Check it.',
    )
    assert read_stacks(path, skip_lines=[3]).names == ["Ann", "Cy"]


def test_unlabelled_sums_and_averages_are_no_players(tmp_path):
    path = workbook(tmp_path / "a.xlsx", One=[*COUNTS, [], [None, 95000], [None, 95000 / 3]])
    assert (read_stacks(path).names, len(read_stacks(path).notices)) == (["Ann", "Bo", "Cy"], 2)


def test_a_bad_duration_does_not_crash(tmp_path, capfd):
    def change(book, sheet):
        sheet.write(1, 3, -1e15, book.add_format({"num_format": "[h]:mm:ss"}))

    assert read_stacks(sheet_of(tmp_path / "a.xlsx", COUNTS, change)).stacks.sum() == 95000
    assert capfd.readouterr().err == ""


def test_a_merged_prize_is_paid_to_each_place(tmp_path):
    rows = [["Place", "Prize"], [1, 500], [2], [3]]
    ladder = read_prizes(
        sheet_of(tmp_path / "a.xlsx", rows, lambda _, s: s.merge_range("B3:B4", 150))
    )
    assert list(ladder) == [500, 150, 150] and "merged" in ladder.warnings[0]


def test_a_structure_with_no_bounty_type_is_no_knockout():
    structure = {"chips": 9, "prizes": {"1": 5}, "bountyType": "None"}
    assert read_prizes(json.dumps(structure)).notices == ()
    assert read_prizes(json.dumps(structure | {"bountyType": "PKO"})).notices
