"""Sheets that would show too good a return if a column, a row or a file were passed over."""

import openpyxl
import pytest

from icmkit import InputError, finish_report

H = "place,entrants,buy-in,prize"
TWO = f"event,{H}/Fri,1,9,10,45/Sat,5,9,10,0"
NET = "place,entrants,buy-in,profit/1,9,10,35"


def totals(source, **options):
    (money,) = finish_report(source, **options).money
    return money.buy_ins, money.prizes


def with_column(head, cell):
    return f"{H},{head}/1,9,10,45,/5,9,10,0,{cell}"


@pytest.mark.parametrize(
    ("text", "answers", "cost", "won"),
    [
        (with_column("Number of entries", 3), ["entries"], 40, 45),
        (with_column("# Entries", 3), ["entries"], 40, 45),
        (with_column("No. recompras", 2), ["reentries"], 40, 45),
        (with_column("Event spend", 30), ["spent"], 40, 45),
        (with_column("Top-up chips", 5), ["cost"], 25, 45),
        (with_column("Sold %", 50), ["skip"], 20, 45),
        (with_column("Re-entered", "yes"), ["reentries"], 30, 45),
        (with_column("Notes", "$20 rebuy"), ["skip"], 20, 45),
        (with_column("Paid", 30), ["spent"], 40, 45),
        (with_column("bounties (#)", 2), ["skip"], 20, 45),
        (with_column("bounties (paid)", 5), ["fee"], 25, 45),
        (with_column("Bullets,Rebuys", "1,2"), ["reentries"], 40, 45),
        (with_column("Bullets,Re-entries", "3,2"), ["skip"], 40, 45),
        (with_column("Rebuys,Add-ons", "2,1"), ["reentries", "reentries"], 50, 45),
        (f"{H} (net)/1,9,10,35", ["net"], 10, 45),
        (f"5,9,10,0/{H}/1,9,10,45", ["count"], 20, 45),
        (f"{TWO}/busted $10", ["skip"], 20, 45),
        (f"{TWO}/Average,3,9,10,22.5", ["skip"], 20, 45),
        (f"{TWO}/,6,18,20,45", ["skip"], 20, 45),
        (f"{TWO}/Total,,,120,45", ["skip"], 20, 45),
        (f"event,{H}/Fri,1,9,10,45/Grand Total,5,9,10,0", ["count"], 20, 45),
        (f"{NET}/5,9,10,0/6,9,10,10", ["loss", "loss"], 30, 45),
        (f"{NET}/3,9,10,0", ["net"], 20, 55),
        (f"date,{H},notes/3 Jan,1,9,10,45,/4 Jan,50,90,1,100,0", ["skip"], 10, 45),
        (f"{H.replace('in', 'in (k)')} ($000)/1,9,1,4.5/5,9,2k,0", [], 3000, 4500),
        (f"{H} (cents)/1,9,10,4500", [], 10, 45),
        (f"Results 2026/{TWO}/Total,,,20,45/Week 2/Mon,7,9,5,0/Total,,,5,0", [], 25, 45),
        (
            f"Date,Site,Tournament name,Tournament ID,{H},Notes,ITM,Players Per Table"
            "/2026-01-02,GG,$10 Rebuy,700123,1,90,10,450,AA held 3 times,yes,9",
            [],
            10,
            450,
        ),
    ],
)
def test_what_is_asked_and_what_the_answers_give(text, answers, cost, won):
    text = text.replace("/", "\n")
    settle = {}
    for question, answer in zip(finish_report(text).questions, answers, strict=True):
        assert answer in question.answers
        settle[question.key] = answer
    assert totals(text, settle=settle) == (cost, won)


@pytest.mark.parametrize(
    "text",
    [
        "date,cost,won\n2026-01-02,10,0",
        "Puesto,Jugadores,Entrada,Premio\n5º,9,10,",
        "Deepstack series\nLugar,Jugadores,Entrada,Premio\n5,9,10,0",
        "Lugar,Jugadores,Entrada,Premio,Stack\n5,9,10,0,5000",
    ],
)
def test_a_file_of_losses(tmp_path, text):
    (tmp_path / "a.csv").write_text(f"{H}\n1,9,10,45")
    (tmp_path / "b.csv").write_text(text, encoding="utf-8")
    (question,) = finish_report(tmp_path).questions
    assert question.key.endswith("b.csv")


def test_a_tab_of_losses(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(H.split(","))
    book.active.append((1, 9, 10, 45))
    book.create_sheet("Busts").append(("Jan 3", 10))
    book.create_sheet("Ideas").append(("Fold more",))
    book.save(path := tmp_path / "year.xlsx")
    report = finish_report(path)
    assert [question.key.split()[0] for question in report.questions] == ["Busts"]
    assert len(report.skipped) == 2


@pytest.mark.parametrize("head", ["player", "name"])
def test_the_heros_rows(head):
    text = f"{head},{H}\nAnn,1,9,10,45\nANN,5,9,10,0\nBo,2,9,10,27"
    assert totals(text, hero="Ann") == (20, 45)
    assert finish_report(f"{head},{H}\nBo,1,9,10,45", hero="Ann").roi is None


def test_a_stated_fee_is_added():
    text = f"{H},fee\n1,9,10+5,45,5"
    assert (totals(text), totals(text, settle="fee=fee")) == ((15, 45), (20, 45))


def test_tables_side_by_side():
    with pytest.raises(InputError, match="one below the other"):
        finish_report(f"{H},,{H}\n1,9,10,45,,5,9,10,0")
