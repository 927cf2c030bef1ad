import io
import random
from contextlib import suppress

import pytest
import xlsxwriter

from icmkit import InputError, blind_structure, read_structure
from icmkit.inputs.structures import structure_from_text

NIGHT = "500/1,000 15 min\nBreak 10 min\n1,000/2,000 ante 2,000 15 min"
GUESSED = ["columns_assumed"]


@pytest.mark.parametrize(
    ("text", "notices"),
    [
        ("Level 1: 500/1000 15 min\nBREAK 10 min\nLevel 2: 1000/2000 (2000 ante) 15 min", []),
        ("1. 500-1k, 15m\n10-minute break\n2. 1k-2k + 2k, 15m", []),
        ("500/1.000 15'\n--- Break (10 mins) ---\n1.000/2.000/2.000 15'", []),
        ("500/1 000 no ante 15 min\nBreak 10\n1 000/2 000 BB ante 15 min", []),
        ("15 minute levels\n500/1000\nBreak 10 min\n1000/2000 (2000)", []),
        ("L1 - 500/1000 - 15:00\nBreak - 10:00\nL2 - 1000/2000 - ante 2000 - 15:00", []),
        ("500/1000 15 min, break 10 min, 1000/2000/2000 15 min", []),
        ("SB 500 BB 1000 15 min\nBreak 10 min\nSB 1000 BB 2000 Ante 2000 15 min", []),
        ("Level\tSB\tBB\tAnte\tTime\n1\t500\t1,000\t-\t15\n\tBreak\t\t\t10\n2\t1k\t2k\t2k\t15", []),
        ('Mins,Small,Big,BB ante\n15,500,"1,000",\n10,Break\n15,"1,000","2,000","2,000"', []),
        ("Level Minutes Blinds Ante\n1 15 500/1000 0\nBreak 10\n2 15 1000/2000 2000", []),
        ("|Blinds|Ante|Length|\n|-|-|-|\n|500/1k||0:15|\n|Break||0:10|\n|1k/2k|2k|0:15|", []),
        ("1\t500\t1000\t\t15\n\tBreak\t\t\t10\n2\t1000\t2000\t2000\t15", GUESSED),
        ("1,500,1000,0,15\nBreak,,,,10\n2,1000,2000,2000,15", GUESSED),
        ("500;1 000;0;15\nBreak;;;10\n1 000;2 000;2 000;15", GUESSED),
        ("1 15 500 1,000\nBreak 10\n2 15 1,000 2,000 2,000", GUESSED),
        (
            "Level,SB,BB,Ante,Mins\n1,500,1k,,15\nBreak,,,,10\n2,1k,2k,2k,15\nTotal,1500,3k,2k,40",
            ["line_skipped"],
        ),
        (f"Friday 25/12\n{NIGHT}\nBreak every 4 levels", ["line_skipped"]),
    ],
)
def test_a_structure_as_people_write_it(text, notices):
    structure = structure_from_text(text)
    assert structure.as_text() == NIGHT
    assert [one.code for one in structure.notices] == notices


@pytest.mark.parametrize(
    ("text", "expected", "notice"),
    [
        (
            "1m/2m\nDinner break",
            "1,000,000/2,000,000 25 min\nBreak 25 min: Dinner break",
            "minutes",
        ),
        ("1 2 10\n2 4 10\n3 6 10", "1/2 10 min\n2/4 10 min\n3/6 10 min", "columns"),
        ("25 50 5\n50 100 10", "25/50 ante 5 25 min\n50/100 ante 10 25 min", "columns"),
        ("7:00 pm 25/50\n7:30 pm 50/100", "25/50 30 min\n50/100 25 min", "minutes"),
        ("50/100 5 min\n25/50 5 min", "50/100 5 min\n25/50 5 min", "blinds_fall"),
        ("Level 1 Omaha 25/50", "25/50 25 min: Omaha", "minutes"),
        ("25/500 5 min", "25/500 5 min", "odd_level"),
        ("1) 1/2 5 min\n3) 2/4 5 min", "1/2 5 min\n2/4 5 min", "level_missing"),
        ("SB,BB,Mins,Game\n1,2,5,PLO", "1/2 5 min", "column_skipped"),
    ],
)
def test_a_guess_or_a_doubt_has_a_notice(text, expected, notice):
    structure = structure_from_text(text, minutes=25)
    assert structure.as_text() == expected
    assert structure.notices[0].code.startswith(notice)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("200/100", "no smaller than"),
        ("100/2OO", "line 2"),
        ("Level 2: 100", "both blinds"),
        ("100/200 0 min", "lasts 0 minutes"),
        ("100/200 then a 10 min break", "a line of its own"),
        ("100/200 ante", "not its size"),
        ("100/200/200 20 min 7", "cannot be placed"),
        ("1/2\n" * 1000, "limit of 1,000"),
    ],
    ids=range(8),
)
def test_a_level_that_cannot_be_read_is_refused(line, words):
    with pytest.raises(InputError, match=words):
        structure_from_text(f"50/100\n{line}")


def test_an_empty_small_blind_is_not_zero():
    assert structure_from_text("SB,BB,Mins\n0,200,5").as_text() == "0/200 5 min"
    with pytest.raises(InputError, match="not both blinds"):
        structure_from_text("SB,BB,Mins\n,200,5")


def test_text_is_never_a_path(tmp_path):
    (path := tmp_path / "blinds.txt").write_text(NIGHT)
    assert read_structure(path) == read_structure(str(path)) == read_structure(io.StringIO(NIGHT))
    with pytest.raises(InputError, match="no levels"):
        structure_from_text(str(path))


@pytest.mark.parametrize("ending", ["txt", "csv", "json", "xlsx"])
@pytest.mark.parametrize(("stack", "hours"), [(20_000, 4), (10**6, 9)])
def test_the_commands_own_output_reads_back(cli, tmp_path, ending, stack, hours):
    path = tmp_path / f"blinds.{ending}"
    args = ["--entries", 90, "--stack", stack, "--hours", hours, "--smallest-chip", 5, "--bb-ante"]
    cli.text("blinds", *args, "--output", path)
    made = blind_structure(90, stack=stack, hours=hours, smallest_chip=5, bb_ante=True)
    assert read_structure(path) == made
    piped = cli.json("blinds", "--structure", "-", stdin=path.read_bytes())
    assert piped["levels"] == cli.json("blinds", *args)["levels"]


def test_a_workbook_with_two_structures_needs_a_sheet():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for name, minutes in (("Turbo", 5), ("Deep", 40)):
            sheet = book.add_worksheet(name)
            sheet.write_row(1, 1, ["Small blind", "Big blind", "Duration (min)"])
            sheet.write_row(2, 1, [25, 50, minutes])
    with pytest.raises(InputError, match='"Turbo" or "Deep"'):
        read_structure(data.getvalue())
    assert read_structure(data.getvalue(), sheet="deep").as_text() == "25/50 40 min"


def test_any_text_is_refused_or_reads_back_exactly():
    words = '100 200 1,500 2.5k 0 7 100/200 1k-2k / - , ; \t | ( ) : " ante min m Level Break SB BB'
    pieces = [*words.split(" "), " ", " ", " ", "\n", "\n", "0:20", "²", "Overtime", "25/50\n"]
    chance = random.Random(3)
    for _ in range(3000):
        text, structure = "".join(chance.choices(pieces, k=chance.randint(1, 12))), None
        with suppress(InputError):
            structure = structure_from_text(text)
        if structure:
            assert structure_from_text(structure.as_text()) == structure, text


@pytest.mark.parametrize("length", ["1h30", "1h 30m", "1 hour 30 min", "90 min"])
def test_hours_and_minutes(length):
    (level,) = read_structure(f"25/50 {length}\n").levels
    assert (level.minutes, level.ante) == (90, 0)
