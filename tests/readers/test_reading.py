import json
import pickle
import random
from decimal import Decimal
from functools import partial

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from icmkit import InputError, read_prizes, read_stacks


def counts(source, **options):
    found = read_stacks(source, **options)
    said = [notice.message for notice in found.notices if notice.code != "encoding_assumed"]
    return found.given_names, found.stacks.tolist(), said


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("5000,3000,2000", [5000, 3000, 2000]),
        ("5000 3000  2000", [5000, 3000, 2000]),
        ("5000/3000/2000", [5000, 3000, 2000]),
        ("5000; 3000;2000;", [5000, 3000, 2000]),
        ("[5000, 3000]", [5000, 3000]),
        ("45,000 32,000", [45000, 32000]),
        ("45,000, 32,000", [45000, 32000]),
        ("500,300,200", [500, 300, 200]),
        ("500 300 200", [500, 300, 200]),
        ("60,40,0", [60, 40, 0]),
        ("0.5,0.3", [0.5, 0.3]),
        ("1,000", [1000]),
        ("1.500,50 900", [1500.5, 900]),
        ("12,5 7,25", [12.5, 7.25]),
        ("1'500 1,23,456 1\u00a0123\u202f698", [1500, 123456, 1123698]),
        ("12.5k,1.2M,1e3", [12500, 1200000, 1000]),
        ("12.5bb 30BB", [12.5, 30]),
        ("2x1500, 3 x 1k", [1500, 1500, 1000, 1000, 1000]),
        ("1 123 698\n45 000", [1123698, 45000]),
        ("1.500\n1.250.000", [1500, 1250000]),
        ("```csv\n１，５００\n900\n```", [1500, 900]),
        ("1.125\n2.5", [1.125, 2.5]),
        ("44,500\n900\n1,250,000", [44500, 900, 1250000]),
        ('Chips\n"44,500"\n900', [44500, 900]),
        ("5000,\n3000,\n2000", [5000, 3000, 2000]),
        ("1. 5000\n2. 3000", [5000, 3000]),
        ("1 5000\n2 3000", [5000, 3000]),
        ("1 5000\n2 300", [5000, 300]),
        ("500,300,200,\n100,800", [500, 300, 200, 100, 800]),
        ("1,5000\n2,3000", [5000, 3000]),
        ("Seat 3: 5,000\nSeat 1: 3,000", [5000, 3000]),
        ("\n5000\t3000\t2000\n", [5000, 3000, 2000]),
    ],
)
def test_lists(text, stacks):
    assert counts(text) == (None, stacks, [])


@pytest.mark.parametrize(
    "text",
    [
        "- Ann Lee: 44,500,000\n- Bo: 697,000",
        "1. Ann Lee – 44,500,000\n2. Bo – 697,000",
        "Seat 1: Ann Lee – 44,500,000 (61 bb)\nSeat 4: Bo - 697,000 (9.5 BB)",
        "Seat 1: Ann Lee (44500000 in chips)\nSeat 2: Bo (697000 in chips)",
        "Ann Lee 44.5m\nBo 697k",
        "Ann Lee 44 500 000\nBo 697 000",
        "44,500,000 Ann Lee\n697,000 Bo",
        "44,500,000 - Ann Lee\n697,000 - Bo",
        "1 Ann Lee 44,500,000 61bb\n2 Bo 697,000 9bb",
        "Ann Lee - 44,500,000 - Norway\nBo - 697,000 - Peru",
        "Ann Lee\n44,500,000\nBo\n697,000",
        "Ann Lee: 44,500,000, Bo: 697,000",
        "Ann Lee=44500000,Bo=697000",
        "Ann Lee, 44,500,000\nBo, 697,000",
        "Ann Lee,44500000\nBo,697000",
        "Ann Lee,Bo\n44500000,697000",
        "names,Ann Lee,Bo\nstacks,44500000,697000",
        "Chip counts:\nAnn Lee: 44,500,000\nBo: 697,000\nTotal: 45,197,000",
        "Seat | Player | Country | Chip Count | Big Blinds |\n"
        "1 | Ann Lee | Norway | 44,500,000 | 18,7 |\n2 | Bo | Peru | 697,000 | 3 |",
        "| Name | Stack |\n|---|--:|\n| Ann Lee | 44500000 |\n| Bo | 697000 |",
        "1\tAnn Lee\t44,500,000\n2\tBo\t697,000",
        "Player     Chips        BB\nAnn Lee    44,500,000   61\nBo         697,000      9",
        'Day 2, final table\n\nCHIPS;Name\n"44.500.000";Ann Lee\n;\n697.000;Bo\n45.197.000;Total',
        "sep=;\nfirst name;last name;chipCount;starting stack\nAnn;Lee;44500000;5\nBo;;697000;5",
        '{"Ann Lee": 44500000, "Bo": "697k"}',
        '[["Ann Lee", 44500000], ["Bo", 697000]]',
        '{"names": ["Ann Lee", "Bo"], "stacks": [44500000, 697000], "prizes": [5, 3, 1]}',
        '{"data": {"players": [{"id": 7, "name": "Ann Lee", "chips": 44500000}, {"name": "Bo", '
        '"chips": 697000}]}}',
    ],
)
def test_one_table_in_many_shapes(text):
    assert counts(text) == (["Ann Lee", "Bo"], [44500000, 697000], [])


@pytest.mark.parametrize(
    ("text", "names", "stacks"),
    [
        (
            "Seat 4: Ann “ann_15” Lee (Oslo, Norway) - 697,000\nSeat 5: Lee, Bo - 1,000",
            ["Ann “ann_15” Lee (Oslo, Norway)", "Lee, Bo"],
            [697000, 1000],
        ),
        ("Player 1 500\nPlayer 2 1500", ["Player 1", "Player 2"], [500, 1500]),
        ("Jean-Luc 2: 500\n50 Cent: 900", ["Jean-Luc 2", "50 Cent"], [500, 900]),
        ("Ann: 500\n777: 900\nBo: 0", ["Ann", "777", "Bo"], [500, 900, 0]),
        ('{"Al": 5, "Al": 3}', ["Al", "Al"], [5, 3]),
        ("name,stack\n007,5\n'=1+1,3\nChip,2", ["007", "=1+1", "Chip"], [5, 3, 2]),
        ('name\tstack\n"Big Al\t5\nBo\t3', ['"Big Al', "Bo"], [5, 3]),
        ("Player 100 - 500 (9 bb)\nAnn 1984: 300 (5 bb)", ["Player 100", "Ann 1984"], [500, 300]),
        ("Player 1,500\nPlayer 2,1500", ["Player 1", "Player 2"], [500, 1500]),
        ("Ann (50,000) - Seat 3\nBo 300 Table 2 Seat 5", ["Ann", "Bo"], [50000, 300]),
        ("50,000 player 1\n300 player 2", ["player 1", "player 2"], [50000, 300]),
        ("Seat 1: a99 (1500 in chips)\nSeat 2: 777 (300 in chips)", ["a99", "777"], [1500, 300]),
        ("Ann,Chip\n5000,3000", ["Ann", "Chip"], [5000, 3000]),
        ("name,chips\nA,5\nTable 1 Total,5\nB,3\nTOTAL (2 players),8", ["A", "B"], [5, 3]),
        ("Spieler;Chips;Preis\nA;12.500;1.500,50\nB;8.000;900", ["A", "B"], [12500, 8000]),
        ("P1,500\nP2,300", ["P1", "P2"], [500, 300]),
    ],
)
def test_awkward_names(text, names, stacks):
    assert counts(text) == (names, stacks, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Final table\nAnn: 500\nBo: 300", 'Line 1 ("Final table") is taken as a title'),
        ("Sunday Poker 2025\n\nAnn: 500\nBo: 300", "Line 1"),
        ("Blinds: 1,000/2,000\nAnn: 500\nBo: 300", "Line 1"),
        ("Poker night - 10/3/2025\nAnn: 500\nBo: 300", "Line 1"),
        ("Ann: 500\nBo: 300\nUpdated 21:45", "Line 3"),
        ("name,stack\nAnn,500\nBo,300\nMean,400", "Line 4"),
        ("Day 2\nAnn 500\nBo 300", "Line 1"),
        ("Main Event day 2\nAnn: 500\nBo: 300", "Line 1"),
        ("Ann: 500\nBo: 300\nAverage: 400", "Line 3"),
        ("Ann: 500\nBo: 300\nTotal: 900", "total as 900, but the rows add up to 800"),
        ("name,stack\nAnn,500\nBo,300\n,800", "sum of the others"),
        ("jugadora;puntos\nAnn;500\nBo;300", "Line 1"),
    ],
)
def test_no_row_is_dropped_silently(text, words):
    names, stacks, (warning,) = counts(text)
    assert (names, stacks) == (["Ann", "Bo"], [500, 300])
    assert words in warning


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("45,000,32,000", "neither one amount nor a list"),
        ("5000,3000 2000", "two amounts"),
        ("1.500\n2.250", r'line 1 .* 1\.5 \(locale="en"\) or 1500 \(locale="de"\)'),
        ("1.5\n2,5", "line 1 .* line 2"),
        ("1,500\n2,300\n3,200", "locale=.*column=2"),
        ("Ann 12 500\nBo 900", "line 1 .* could be"),
        ("Ann,5000,25\nBo,3000,15", r"line 1 .*column=2.*column=3"),
        ("name,chips,stack\nAnn,5,6", r'column="chips".*column="stack"'),
        ("Ann 5000 25\nBo 3000 15", "line 1"),
        ("5000 3000\n2000 1000", "line 1"),
        ("Ann 5000 - 25 (9 bb)\nBo 3000 - 15 (5 bb)", "line 1"),
        ("Ann 50,000 +5,000\nBo 30,000 +2,500", "line 1"),
        ("Ann 50,000\nBo 30, 000\nCy 20,000", "line 2"),
        ("1 500,000\n2 300,000\n3 200,000", "column=2"),
        ("name,starting stack,now\nAnn,200,50\nBo,200,350", "could be"),
        ("Ann: 1O0\nBo: 300", "line 1"),
        ("1O0\n300", "line 1"),
        ("Ann: 500\nBo\nCy: 300", "line 2"),
        ("Ann: -500\nBo: 300", "negative"),
        ("Ann -500\nBo 300", "negative"),
        ("name,stack\nAnn,500\nBo,300\nTotal,900", "total as 900, but the rows add up to 800"),
        ("12,500,8,250", '"12 500 8 250" or "12,500 8,250"'),
        ("Ann 125,000\nBo 87,5000\nCy 43,500", "line 2 .* broken group"),
        ("Ann 125,000\nBo 87,500\nCy 1,2M", "line 3 .* broken group"),
        ("Ann 45000\nBo 32,00\nCy 18000", "line 2 .* broken group"),
        ("Ann 45.000\nBo 32.00", "line 2 .* broken group"),
        ("Ann 45k\nBo 32k\nCy 900", "line 3 .* lost its k"),
        ("100, n/a, 30", "amount missing"),
        ("name,stack\nAnn,44,500\nBo,900", "line 2 .* 3 cells"),
        ("name,stack\nAnn,\nBo,900", "line 2 .* no stack"),
        ("name,stack\nAnn,NaN", "not a number"),
        ('name,stack\n"Ann,5\nBo",3', "opens a quote"),
        ("name,stack\n", "not a number"),
        ("12bb 3000", "big blinds"),
        ("[5, null]", "stack 2 is empty"),
        ("[true, 5]", "stack 1"),
        ('{"stacks": [5, 3', "not valid JSON"),
        ("999999999x100chips", "limit of 2,000,000"),
        (" \n", "empty"),
    ],
)
def test_what_is_unclear_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        counts(text)


def test_the_option_settles_it():
    assert counts("1.500\n2.250", locale="de")[1] == [1500, 2250]
    assert counts("1.500\n2.250", locale="en-GB")[1] == [1.5, 2.25]
    assert counts("1,500\n2,300\n3,200", column="2")[1] == [500, 300, 200]
    assert counts("1,500\n2,300\n3,200", locale="en")[1] == [1500, 2300, 3200]
    assert counts("Ann 12 500\nBo 900", locale="fr")[:2] == (["Ann", "Bo"], [12500, 900])
    assert counts("name,chips,stack\nAnn,5,6", column="Chips")[1] == [5]


@pytest.mark.parametrize(
    "text",
    [
        "1st place: $1,000\n2nd place: $550\n3rd-4th place   $150",
        "1st | $1,000\n2nd | $550\n3rd-4th | $150",
        "1. $1,000\n2. $550\n3 - 4: $150 each",
        "1 1000\n2 550\n3 150\n4 $150",
        "First: $1k\nRunner-up: $550\n3rd to 4th - $150\nTotal: $1,850",
        "1st Ann Lee $1,000 (54%)\n2nd Bo $550 (30%)\n3rd-4th $150",
        "1st 54% $1,000*\n2nd 30% $550\n3rd & 4th $150",
        "1st\n$1,000\n2nd\n$550\n3. bis 4.\n$150",
        "Name,Chips,,Place,Prize\nA,5,,1,$1000\nB,3,,2,$550\nTotal,8,,3-4,$150",
        "1st $1000, 2nd $550, 3rd-4th $150",
        "$1,000,$550,$150,$150",
        "1.000 $ 550 $ 2x150 $",
        "Payouts\n1.000 $\n550 $\n150 $\n150 $",
        "Place,Prize ($)\n3-4,150\n2.0,550\n1,1000",
        "From;To;Payout USD;Total\n1;1;1.000;1.000\n2;2;550;550\n3;4;150;300",
        "prize,count\n$1000,1\n$550,1\n$150,2",
        "name,stack,prize\nA,9,$1000\nB,8,$550\nC,7,$150\nD,6,$150\nE,5,",
        '{"1": "$1000", "2": 550, "3-4": 150}',
        '{"currency": "USD", "prizes": ["1000.00", "550.00", "150.00", "150.00"]}',
    ],
)
def test_one_ladder_in_many_shapes(text):
    found = read_prizes(text)
    assert (list(found), found.currency) == ([1000, 550, 150, 150], "USD")


def test_ladders_with_long_ranges_and_other_currencies():
    found = read_prizes("1st-693rd: CHF 2.860\n694th-1,000th place   CHF 15")
    assert (list(found), found.currency) == ([2860] * 693 + [15] * 307, "CHF")
    assert read_prizes("$5 $3", currency="CAD").currency == "CAD"
    assert list(read_prizes("$1,379")) == [1379]
    assert list(read_prizes("50% 33.333%", pool=1000)) == [500, Decimal("333.33")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1st: 50\n4th: 30", "gap: nothing pays 2nd to 3rd, before line 2"),
        ("2nd: 50\n3rd: 30", "nothing pays 1st"),
        ("1-3: 50\n3-4: 30", "line 1 and line 2 both pay 3rd"),
        ("1st: 50\n2nd-5000000000th: 30", "limit of 2,000,000"),
        ("1st: 50\n5th-2nd: 30", "line 2"),
        ("1st: $50 + $10\n2nd: $30", "line 1"),
        ("place\n1\n2", "only column"),
        ("1st: $500\n2nd-3rd: $100 (x3)", "line 2"),
        ("1st $500\n2nd + 3rd $100", "line 2"),
        ("₹1.5 peti\n₹90,000", "line 1"),
        ("$50 €30", "two currencies"),
        ("50% 30", "percentage"),
        ("place,prize\n1,50\n2,\n3,20", "line 3 .* no prize"),
    ],
)
def test_faulty_ladders_are_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_prizes(text)


def test_a_structure_file_fills_forward():
    one = {"name": "A", "chips": 9000, "prizes": {"1": 1182, "3": 896, "9": 896}}
    file = {"name": "/", "folders": [], "structures": [one]}
    assert list(read_prizes(json.dumps(file))) == [1182] * 2 + [896] * 7
    file["folders"] = [{"name": "x", "structures": [{"name": "B", "prizes": {"1": 5}}]}]
    assert list(read_prizes(json.dumps(file), sheet="b")) == [5]
    with pytest.raises(InputError, match='"A" or "B"'):
        read_prizes(json.dumps(file))


SHAPES = {
    "csv": ("name,stack", '"{name}","{stack}"'),
    "semicolons": ("Seat;CHIPS;Player", '{seat};{stack};"{name}"'),
    "tabs": ("Rank\tName\tChip Count\tBig Blinds", "{seat}\t{name}\t{stack}\t18,7"),
    "bars": ("| Player | Stack |", "| {name} | {stack} |"),
    "bullets": ("", "- {name}: {stack}"),
    "ranked": ("", "{seat}. {name} – {stack}"),
    "seats": ("", "Seat {seat}: {name} - {stack} (61 bb)"),
}
NAMES = [
    "Ann Lee",
    "José Núñez",
    "O'Neil",
    "ann_15",
    "Lee, Bo",
    "Mary-Jo",
    "Al (Oslo, Norway)",
    "R2D2",
]


def in_locale(number, locale):
    # Babel 2.19 misplaces the Swiss apostrophes from a million up.
    return (
        f"{number:,}".replace(",", "’")
        if locale == "de_CH"
        else format_decimal(number, locale=locale)
    )


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.integers(0, 10**10)), min_size=1, max_size=9),
    st.sampled_from([1, 100]),
    st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "sv_SE", "pt_BR"]),
    st.sampled_from(list(SHAPES)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
)
def test_a_table_survives_any_locale_and_shape(rows, divisor, locale, shape, encoding, ending):
    rows = [("Ann", 170_000), *dict(rows).items(), ("Zed", 5)]
    header, pattern = SHAPES[shape]
    lines = [
        pattern.format(seat=seat, name=name, stack=in_locale(Decimal(stack) / divisor, locale))
        for seat, (name, stack) in enumerate(rows, 1)
    ]
    text = ending.join([header, *lines]).replace(
        "\u202f", "\u00a0" if encoding == "cp1252" else "\u202f"
    )
    upload = text.encode(encoding)
    expected = ([name for name, _ in rows], [stack / divisor for _, stack in rows], [])
    assert counts(upload, locale=locale) == expected
    try:
        unaided = counts(upload)
    except InputError as error:
        assert error.code == "ambiguous"
    else:
        assert unaided == expected


PIECES = [
    *"0159,,.. \n\n\t;|:-–%$€kx\"'()[]{}#",
    "000",
    "Ann",
    "stack",
    "prize",
    "place",
    "Total",
    "1st",
    "bb",
    "²",
    "٣",
]


def test_any_text_gives_a_result_or_an_input_error():
    rng, read = random.Random(0), 0
    for turn in range(3000):
        text = "".join(rng.choices(PIECES, k=rng.randint(0, 20 if turn % 2 else 5)))
        source = rng.randbytes(rng.randint(0, 30)) if turn % 10 == 0 else text.encode()
        for reader in (read_stacks, partial(read_prizes, pool=100)):
            try:
                found = reader(source)
            except InputError as error:
                assert error.field in ("stacks", "prizes")
            else:
                assert min(getattr(found, "stacks", found)) >= 0
                read += 1
    assert read >= 300


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("5000,-3", "invalid"),
        ("12,500,8,250", "ambiguous"),
        ("1.500\n2.250", "ambiguous"),
        ("Ann,5000,25\nBo,3000,15", "ambiguous"),
        (" \n", "missing"),
        ("no-such-file.csv", "unreadable"),
        (b"PK\x03\x04 cut short", "unreadable"),
        ("9999999x9999999", "limit"),
    ],
)
def test_an_error_says_its_kind_in_a_code(source, code):
    with pytest.raises(InputError) as raised:
        read_stacks(source)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_stacks, "A 100\nB 200"),
        (read_stacks, "100,200"),
        (read_stacks, "name,chips\nA,100\nB,200"),
        (read_stacks, "Final table\nAnn 45k\nBo 32k\n\nPrizes\n1st $70\n2nd $30"),
        (read_prizes, "1st $500\n2nd-3rd $200"),
        (partial(read_prizes, pool=900), "50%,30%,20%"),
        (read_prizes, "place,prize\n1,70\n2,30"),
    ],
)
def test_what_was_read_can_be_pickled(read, text):
    found = read(text)
    copy = pickle.loads(pickle.dumps(found))
    assert copy.to_json() == found.to_json()
    assert list(copy.lines) == list(found.lines) != []
