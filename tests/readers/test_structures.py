import dataclasses
import io
import random
import re
from contextlib import suppress
from dataclasses import astuple

import pytest
import xlsxwriter

from icmkit import InputError, blind_structure, read_structure
from icmkit.director.nights.settings import Settings
from icmkit.readers.structures import structure_from_text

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
        (f"Rebuys until 1k/2k\n{NIGHT}\nRebuy 10/20", ["line_skipped"]),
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
        ("25 50 0\n50 100 10", "25/50 25 min\n50/100 ante 10 25 min", "columns"),
        ("7:00 pm 25/50\n7:30 pm 50/100", "25/50 30 min\n50/100 25 min", "minutes"),
        ("50/100 5 min\n25/50 5 min", "50/100 5 min\n25/50 5 min", "blinds_fall"),
        ("Level 1 Omaha 25/50", "25/50 25 min: Omaha", "minutes"),
        ("25/500 5 min", "25/500 5 min", "odd_level"),
        ("1) 1/2 5 min\n3) 2/4 5 min", "1/2 5 min\n2/4 5 min", "level_missing"),
        ("SB,BB,Mins,Game\n1,2,5,PLO", "1/2 5 min", "column_skipped"),
    ],
)
def test_a_default_or_a_slip_has_a_notice(text, expected, notice):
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


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("25 50 5\n50 100 10", 'line 1 .* could be ".*ante" or ".*minutes"'),
        ("100/200 25\n150/300 25", 'line 1 .* could be ".*ante" or ".*minutes"'),
        ("25/50\nOmaha 50/100", "line 2 .* a remark to delete, or a level"),
        ("500/1k\n1/2k", "line 2 .* small blind of 1 or 1k"),
        ("500/1000\n1/2", "line 2 .* in chips or in thousands"),
        ("25/50\n10-60", "line 2 .* blinds or a range"),
        ("1-3 25/50\n4-6 50/100", "line 1 .* not the night's minutes"),
        ("25/50 10:00\n50/100 12:00", "line 1 .* its start or its length"),
        ("100/200 200 ante 25", "each side of the word ante"),
    ],
)
def test_a_line_with_two_readings_is_asked_about(text, words):
    with pytest.raises(InputError, match=f"{words}.* Write it like"):
        structure_from_text(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Level\tSmall Blind\tBig Blind\n1 (12 mins)\t25\t50\n2 (to finish)\t50\t100",
            [(25, 50, 0, 12), (50, 100, 0, 20)],
        ),
        (
            "Level,SB,BB,Ante,Dauer\n1,25,50,,15 Min\nBreak,10 Min\n2,50,100,12 Min",
            [(25, 50, 0, 15), (0, 0, 0, 10), (50, 100, 0, 12)],
        ),
        (
            "Blinds\n5 - 10 [bonus pot +20]\n15 - 30 [tables merge, no more rebuys]\netc...",
            [(5, 10, 0, 20), (15, 30, 0, 20)],
        ),
        (
            "0-30(mins) $25/$50\n30-60 $50/$100\n60-70 Break\n71-100 $500/$1,000",
            [(25, 50, 0, 30), (50, 100, 0, 30), (0, 0, 0, 10), (500, 1000, 0, 30)],
        ),
        (
            "Level Blinds Length Notes\n1 50 / 100 15 min Start with a 5,000 chip stack.\n"
            "2 150 / 300 15 min Take a 10 min break after this level.",
            [(50, 100, 0, 15), (150, 300, 0, 15)],
        ),
        ("25/50 20:00\n50/100 15:00", [(25, 50, 0, 20), (50, 100, 0, 15)]),
        ("25/12/2025\n5/10/10\n10/20/20", [(5, 10, 10, 20), (10, 20, 20, 20)]),
    ],
    ids=range(7),
)
def test_lengths_and_remarks_beside_the_blinds(text, expected):
    """The first five follow the blinds-*.txt files of the shared cases."""
    assert amounts_of(structure_from_text(text)) == expected


def amounts_of(structure):
    return [astuple(level)[:4] for level in structure.levels]


# A header, a level and a break, in each of the ways that people write them.
STYLES = [
    ("", "Level {n}: {small}/{big} ante {ante} {minutes} min", "Break {minutes} min"),
    ("", "{n}. {small}-{big} ({ante}) {minutes} mins", "{minutes}-minute break"),
    ("", "L{n} - {small} / {big} / {ante} - {minutes}:00", "Break - {minutes}:00"),
    ("", "SB {small} BB {big} Ante {ante} ({minutes} minutes)", "BREAK ({minutes} minutes)"),
    ("", "{start}-{end} min {small}/{big}/{ante}", "{start}-{end} Break"),
    ("", "{n} {small} {big} {ante} {minutes}", "Break {minutes}"),
    ("", "{n}\t{minutes}\t{small}\t{big}\t{ante}", "\t{minutes} min\tBreak"),
    ("", "{small}/{big} {minutes} {ante}", "Break {minutes}"),
    ("Level Ante Blinds Time", "{n} {ante} {small}/{big} {minutes}", "Break {minutes}"),
    ("Ante;Big;Small;Mins", "{ante};{big};{small};{minutes}", ";Break;;{minutes}"),
    ("Round,Blinds,Ante", '{n} ({minutes} min),"{small}/{big}","{ante}"', "Break,{minutes} min"),
]
SPELLINGS = [
    str,
    "{:,}".format,
    lambda chips: f"{chips:,}".replace(",", "."),
    lambda chips: f"{chips / 1000:g}k" if chips >= 1000 else str(chips),
    "${:,}".format,
]


def written_structure(chance):
    """Some text, and the blinds, ante and minutes of each level or break in it."""
    (header, level, pause), spell = chance.choice(STYLES), chance.choice(SPELLINGS)
    bigs = [20, 40, 60, 100, 200, 300, 400, 600, 1000, 1600, 2000, 3000, 5000, 8000, 12000, 20000]
    first, length = chance.randrange(9), chance.choice([10, 12, 15, 20, 30])
    ante_share, ante_from = chance.choice([1, 10]), chance.randrange(4)
    lines, truth, start = [header], [], 0
    for n, big in enumerate(bigs[first : first + chance.randint(2, 8)], 1):
        ante = big // ante_share if n > ante_from else 0
        steps = [(level, (big // 2, big, ante, length)), (pause, (0, 0, 0, 10))]
        for style, (*chips, minutes) in steps[: 2 if n % 4 == 0 else 1]:
            amounts = dict(zip(("small", "big", "ante"), map(spell, chips), strict=True))
            times = {"minutes": minutes, "start": start, "end": start + minutes}
            lines.append(style.format(n=n, **amounts, **times))
            truth.append((*chips, minutes))
            start += minutes
    return "\n".join(lines), truth


def test_a_structure_is_read_right_or_asked_about():
    chance, read = random.Random(1), 0
    for _ in range(500):
        text, truth = written_structure(chance)
        with suppress(InputError):
            assert amounts_of(structure_from_text(text)) == truth, text
            read += 1
    assert read >= 485


def test_a_digit_mistyped_as_a_letter_changes_no_amount():
    chance, clean = random.Random(2), 0
    for _ in range(500):
        text, truth = written_structure(chance)
        with suppress(InputError):
            clean += amounts_of(structure_from_text(text)) == truth
        at = chance.choice([found.start() for found in re.finditer(r"\d(?=\d)|(?<=\d)\d", text)])
        text = text[:at] + chance.choice("OoIS") + text[at + 1 :]
        with suppress(InputError):
            assert amounts_of(structure_from_text(text)) == truth, text
    assert clean >= 480


def test_an_empty_small_blind_is_not_zero():
    assert structure_from_text("SB,BB,Mins\n0,200,5").as_text() == "0/200 5 min"
    with pytest.raises(InputError, match="both blinds"):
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


def test_a_hidden_level_is_asked_about():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["SB", "BB"], [25, 50], [50, 100]]):
            sheet.write_row(at, 0, row)
        sheet.set_row(2, options={"hidden": True})
    with pytest.raises(InputError, match=r"row 3 .* is hidden"):
        read_structure(data.getvalue())


def test_any_text_is_refused_or_reads_back_exactly():
    words = '100 200 1,500 2.5k 0 7 100/200 1k-2k / - , ; \t | ( ) : " ante min m Level Break SB BB'
    pieces = [*words.split(" "), " ", " ", " ", "\n", "\n", "0:20", "²", "Overtime", "25/50\n"]
    chance, read = random.Random(3), 0
    for _ in range(3000):
        text, structure = "".join(chance.choices(pieces, k=chance.randint(1, 12))), None
        with suppress(InputError):
            structure = structure_from_text(text)
        if structure:
            assert structure_from_text(structure.as_text()) == structure, text
            read += 1
    assert read >= 100


@pytest.mark.parametrize("length", ["1h30", "1h 30m", "1 hour 30 min", "90 min"])
def test_hours_and_minutes(length):
    (level,) = read_structure(f"25/50 {length}\n").levels
    assert (level.minutes, level.ante) == (90, 0)


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("100/200 20\n150/300 20", [(100, 200, 0, 20), (150, 300, 0, 20)]),
        ("100/200 25\n200/400 50", [(100, 200, 25, 20), (200, 400, 50, 20)]),
        ("25 50 5 20\n50 100 10 20", [(25, 50, 5, 20), (50, 100, 10, 20)]),
        ("25/50\nOmaha 50/100\n100/200", [(25, 50, 0, 20), (100, 200, 0, 20)]),
        ("25/50 20:00\n50/100 21:00", [(25, 50, 0, 60), (50, 100, 0, 20)]),
        ("100/200 200 ante 20", [(100, 200, 200, 20)]),
        ("500/1,000\n1/2", [(500, 1000, 0, 20), (1, 2, 0, 20)]),
    ],
)
def test_a_saved_night_keeps_the_levels_that_it_was_played_with(text, levels):
    with pytest.raises(InputError, match=r"could|each side"):
        Settings({"structure": text}).structure()
    found = Settings({"structure": text}).structure(is_in_play=True)
    assert [dataclasses.astuple(level)[:4] for level in found.levels] == levels
