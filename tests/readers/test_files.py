import json
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt

from icmkit import InputError, read_prizes, read_stacks
from icmkit.commands.options import Context, Options
from icmkit.commands.standings import read_counts
from icmkit.core.errors import LimitError
from icmkit.core.limits import Budget
from icmkit.readers.sheets import Reading
from icmkit.readers.sources import Upload
from icmkit.readers.workbook import workbook_sheets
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


def test_unlabelled_sums_and_averages_are_no_players(tmp_path):
    path = workbook(tmp_path / "a.xlsx", One=[*COUNTS, [], [None, 95000], [None, 95000 / 3]])
    assert (read_stacks(path).names, len(read_stacks(path).notices)) == (["Ann", "Bo", "Cy"], 2)


@pytest.mark.parametrize("days", [-1e15, 5e9, 1e300])
def test_a_bad_duration_does_not_crash(tmp_path, capfd, days):
    def change(book, sheet):
        sheet.write(1, 3, days, book.add_format({"num_format": "[h]:mm:ss"}))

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


def xlsx(path, rows, hidden_row=None, hidden_column=None):
    def change(book, sheet):
        if hidden_row:
            sheet.set_row(hidden_row - 1, options={"hidden": 1})
        if hidden_column:
            sheet.set_column(hidden_column - 1, hidden_column - 1, options={"hidden": 1})

    return sheet_of(path / "a.xlsx", rows, change)


def xls(path, rows, hidden_row=None, hidden_column=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Night")
    for at, row in enumerate(rows):
        for column, value in enumerate(row):
            if value == "#REF!":
                sheet.row(at).set_cell_error(column, value)
            else:
                sheet.write(at, column, value)
    if hidden_row:
        sheet.row(hidden_row - 1).hidden = True
    if hidden_column:
        sheet.col(hidden_column - 1).hidden = True
    book.save(path / "a.xls")
    return path / "a.xls"


def ods(path, rows, hidden_row=None, hidden_column=None):
    """A cell may be given as its XML. Like LibreOffice, this pads the sheet with empty rows."""

    def cell(value):
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        if value.startswith("<"):
            return value
        error = ' office:string-value="" calcext:value-type="error"' if value == "#REF!" else ""
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string"{error}>{text}</table:table-cell>'

    hidden, xml = ' table:visibility="collapse"', ""
    for number in range(1, 5):
        xml += f"<table:table-column{hidden if number == hidden_column else ''}/>"
    for number, row in enumerate(rows, 1):
        xml += f"<table:table-row{hidden if number == hidden_row else ''}>"
        xml += f"{''.join(map(cell, row))}</table:table-row>"
    xml += '<table:table-row table:number-rows-repeated="1048000">'
    xml += '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    with zipfile.ZipFile(path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Night">{xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path / "a.ods"


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_hidden_column_is_not_read(tmp_path, write):
    rows = [["Name", "Chips", "Chips"], ["Ann", 10, 5000], ["Zoë", 20, 3000]]
    found = read_stacks(write(tmp_path, rows, hidden_column=2))
    assert (found.names, list(found.stacks), found.notices) == (["Ann", "Zoë"], [5000, 3000], ())


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_hidden_row_is_marked(tmp_path, write):
    path = write(tmp_path, COUNTS, hidden_row=3)
    (sheet,) = workbook_sheets(Upload("a", path.read_bytes()), Reading("stacks", []))
    assert (sheet.rows, sheet.hidden) == (COUNTS, {3})
    assert read_stacks(path, skip_lines=[3]).names == ["Ann", "Cy"]


@pytest.mark.parametrize("write", [xls, ods])
def test_an_error_cell_is_refused_in_any_workbook(tmp_path, write):
    with pytest.raises(InputError, match=r"row 3.*#REF!.*spreadsheet's error"):
        read_prizes(write(tmp_path, [["Prize"], [500], ["#REF!"], [200]]))


def test_a_last_formula_with_no_value_is_refused(tmp_path):
    unsaved = '<table:table-cell table:formula="of:=[.A2]/2"/>'
    for path in (
        ods(tmp_path, [["Prize"], [500], [unsaved]]),
        workbook(tmp_path / "a.xlsx", One=[["Prize"], [500], ["=A2/2"]]),
    ):
        with pytest.raises(InputError, match="row 3"):
            read_prizes(path)


def test_a_formula_with_a_value_is_read_beside_a_hidden_column(tmp_path):
    def change(book, sheet):
        sheet.write_formula("A3", "=A2/2", None, 250)
        sheet.set_column("F:XFD", options={"hidden": 1})

    path = sheet_of(tmp_path / "a.xlsx", [["Prize"], [500]], change)
    assert list(read_prizes(path)) == [500, 250]


def test_merged_and_repeated_cells_in_ods(tmp_path):
    amount = '<table:table-cell office:value-type="float" office:value="150" table:number-{}/>'
    merged = [[2, amount.format('rows-spanned="2"')], [3, "<table:covered-table-cell/>"]]
    assert list(read_prizes(ods(tmp_path, [["Place", "Prize"], [1, 500], *merged]))) == [
        500,
        150,
        150,
    ]
    with pytest.raises(InputError, match="limit of 20,000,000"):
        read_prizes(ods(tmp_path, [[amount.format('columns-repeated="90000000"')]]))


NAMES = {"cp1251": ["Иван", "Мария"], "cp932": ["田中", "鈴木"], "cp1250": ["Łukasz", "Ola"]}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_guessed_encoding_is_told_and_can_be_named(cli, tmp_path, encoding):
    first, second = NAMES[encoding]
    stacks, prizes = tmp_path / "stacks.csv", tmp_path / "prizes.csv"
    stacks.write_text(f"Name,Chips\n{first},5000\n{second},3000\n", encoding)
    prizes.write_text("€500\n€300\n", "utf-8")
    args = ["equity", "--stacks", stacks, "--prizes", prizes]
    said = cli.run(*args).stderr
    assert "--encoding" in said and "CSV UTF-8" in said
    answer = cli.json(*args, "--encoding", encoding)
    assert [player["name"] for player in answer["players"]] == NAMES[encoding]
    assert (answer["currency"], answer["warnings"]) == ("EUR", [])
    assert read_stacks(stacks, encoding=encoding).names == NAMES[encoding]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Имя;Фишки;Стол\nИван;5000;?\nМария;много;2\n", "cp1251"),
        ("田中、5000\n鈴木、3000", "cp932"),
    ],
)
def test_a_refusal_names_the_encoding_that_may_be_its_cause(cli, text, encoding, tmp_path):
    (tmp_path / "a.csv").write_text(text, encoding)
    assert "--encoding" in cli.error("finish", "--stacks", tmp_path / "a.csv")
    with pytest.raises(InputError, match=r"CSV UTF-8.*encoding="):
        read_stacks(tmp_path / "a.csv")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_pounds_need_no_notice(encoding):
    ladder = read_prizes("£500\r\n£300\r\n".encode(encoding))
    assert (list(ladder), ladder.currency, ladder.notices) == ([500, 300], "GBP", ())


@pytest.mark.parametrize("name", ["klingon", "base64", "punycode", ""])
def test_an_unknown_encoding_is_refused(cli, name):
    assert "no encoding called" in cli.error("finish", "--stacks", "5,3", "--encoding", name)


def test_a_typed_deal_loads_no_decoder():
    code = "import sys, icmkit.cli as c; c.main(sys.argv[1:], standalone_mode=False); "
    code += "sys.exit('chardet' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "deal", *DEAL], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("stacks", "words"),
    [
        ("Ann,15\n" * 1200, "more rows than the limit of 100"),
        (Upload("a.csv", "Ann,15\r".encode("utf-16") * 1200), "more rows than the limit of 100"),
        ([5] * 1200, "more rows than the limit of 100"),
        ("a,b\n1" + "," * 500, "on one line than the limit of 100"),
        ("1500\n" * 101, "101 players is past the limit of 100"),
        ("101x5000", "101 players is past the limit of 100"),
    ],
    ids=range(6),
)
def test_a_request_has_its_own_limit(stacks, words):
    context = Context(budget=Budget(100, 100))
    with pytest.raises(LimitError, match=words):
        read_counts(Options({"stacks": stacks}, context, ()))


def test_headers_and_empty_rows_do_not_count_towards_the_limit():
    rows = "".join(f"P{number},1500\n" for number in range(100))
    stacks = f"Name,Chips\n{rows}Total,150000\n" + ",\n" * 2000
    assert len(read_counts(Options({"stacks": stacks}, Context(budget=Budget(100)), ()))) == 100


def test_a_hidden_row_is_asked_about(tmp_path):
    path = sheet_of(tmp_path / "a.xlsx", COUNTS, lambda _, s: s.set_row(2, options={"hidden": 1}))
    with pytest.raises(InputError, match=r"row 3 .* hidden.*count_lines=3.*skip_lines=3"):
        read_stacks(path)
    assert read_stacks(path, skip_lines=[3]).names == ["Ann", "Cy"]
    assert read_stacks(path, count_lines=[3]).names == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("heading", ["Stack (BB)", "Chips in big blinds"])
def test_a_heading_puts_the_stacks_in_big_blinds(heading):
    sheet = f"Name,{heading}\nAnn,12\nBo,20.5\n"
    assert read_stacks(sheet, big_blind=200).stacks.tolist() == [2400, 4100]
    marked = sheet.replace(",12", ",12bb").replace(".5", ".5bb")
    assert read_stacks(marked, big_blind=200).stacks.tolist() == [2400, 4100]
