"""Text as people really send it. The inputs are model-written and model-labelled."""

import json
import random
import re
from decimal import Decimal
from pathlib import Path

import pytest

from icmkit import InputError, deal, read_prizes, read_stacks

CASES = json.loads(Path(__file__).with_name("pastes.json").read_text(encoding="utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"][-40:]))
def test_known_misreads(case):
    read = read_stacks if case["option"] == "stacks" else read_prizes
    try:
        found = read(case["text"].encode(), locale=case.get("locale"))
    except InputError as error:
        assert case.get("may_refuse"), error
        assert error.code == "ambiguous"
    else:
        assert list(getattr(found, "stacks", found)) == case["reads"]
        assert case.get("names") in (None, getattr(found, "names", None))
        assert found.currency == case.get("currency", found.currency)


TABLE = "Ann 45000\nBo 32000\nCy 18000"
PLAYERS = [("Ann", 45000), ("Bo", 32000), ("Cy", 18000)]


def players(text, **options):
    found = read_stacks(text, **options)
    return list(zip(found.names, found.stacks.tolist(), strict=True))


HEADINGS = [
    *("Final 9", "Top 5", "EPT 2025", "Day 2", "9 left", "Only 3 left", "45 entries"),
    *("€50 Freezeout 10k GTD", "Level 12 - 500/1000/100", "Hi all", "21:14"),
    *("Friday night poker #12", "We are down to 3", "Final table 25/12/2026", "Buy-in $50"),
]
FOOTERS = [
    *("Next break in 20", "2k/4k", "avg 31.7k", "Big blind 1000", "Add-ons 6", "👍"),
    *("back in 10 mins", "thanks Dave", "Prize pool $1000", "3 left, 2 paid"),
]


@pytest.mark.parametrize(
    ("text", "line"),
    [(f"{one}\n{TABLE}", one) for one in HEADINGS]
    + [(f"{TABLE}\n{one}", one) for one in [*FOOTERS, "95000", "Yhteensä 95000"]],
)
def test_what_is_plainly_no_player_is_left_out_with_a_notice(text, line):
    assert players(text) == PLAYERS
    (notice,) = read_stacks(text).notices
    assert notice.code == "line_skipped" and line in notice.message


@pytest.mark.parametrize(
    "last", [("Kitty", 4000), ("Di", 9), ("Dave", 2025), ("Soma", 500), ("Average Joe", 32000)]
)
def test_the_rest_are_counted(last):
    assert players(f"{TABLE}\n{last[0]} {last[1]}") == [*PLAYERS, last]


@pytest.mark.parametrize(
    "line",
    [
        "Wobble 95000",
        "Di 95000",
        "Zwölf 3",
        "Middling 31667",
        "Day 12000",
        "Ante 500",
        "Ann 9000",
        "Di is up to 9000",
        "see you at 9",
        "High hand 5000",
        "Стартовый стек 20000",
        "Kings League 12",
    ],
)
def test_what_could_be_either_is_refused_until_it_is_settled(line):
    text = f"{TABLE}\n{line}"
    with pytest.raises(InputError, match=r"line 4 .* could be .* or .*count_lines=4.*skip_lines=4"):
        read_stacks(text)
    assert players(text, skip_lines=[4]) == PLAYERS
    assert players(text, count_lines=[4])[3][1] == int(line.split()[-1])


@pytest.mark.parametrize(
    "line", ["Di forty k", "Di: 1O0", "Di 12000 x2", "Di 12 bananas", "Di 1 million 200k", "#REF!"]
)
def test_what_may_change_an_amount_is_refused(line):
    with pytest.raises(InputError, match="line 4"):
        read_stacks(f"{TABLE}\n{line}")


@pytest.mark.parametrize(
    "text",
    [
        "Ann 45k, Bo 32k and Cy 18k",
        "Ann 45k, Bo 32k\nCy 18k",
        "45000 Ann 32000 Bo 18000 Cy",
        "[21:14] Ann: 45k\n[21:15] Bo: 32k\n[21:15] Cy: lol\n[21:16] Cy: 18k",
        "🥇 Ann has 45 thousand\n🥈 Bo 32k (16 bb)\n🥉 Cy 18k ish",
        "Ann -45000\nBo -32000\nCy -18000",
        "Chips (in thousands)\nAnn 45\nBo 32\nCy 18",
    ],
)
def test_more_ways_to_write_one_table(text):
    assert players(text) == PLAYERS


@pytest.mark.parametrize(
    "prizes",
    ["1st $500\n2nd $300", "Prizes: $500/$300", "Payouts\n$500\n300", "1st Ann $500\n2nd Bo $300",
     "Prize pool: $800\n1st 62.5%\n2nd 37.5%"],
)  # fmt: skip
def test_a_block_of_prizes_is_read_unless_others_are_given(cli, prizes):
    for text in (f"{TABLE}\n{prizes}", f"{prizes}\n\n{TABLE}"):
        answer = cli.json("equity", "--stacks", text)
        assert (answer["prizes"], answer["currency"], answer["total_chips"]) == (
            [500, 300],
            "USD",
            95000,
        )
    answer = cli.json("equity", "--stacks", text, "--prizes", "9")
    assert (answer["prizes"], answer["notices"][0]["code"]) == ([9], "prizes_overruled")
    assert deal(read_stacks(text), prizes=[9]).notices[0].code == "prizes_overruled"


def test_every_word_has_a_role():
    (line, _) = read_stacks(
        "[21:14] Dave: 3. Ann Lee 45k (9 bb) (was 30k)\n4. Bo 9k", count_lines=[1]
    ).lines
    assert (line.role, line.label, line.amount) == ("player", "Ann Lee", 45e3)
    assert line.words == (
        ("[21:14] Dave:", "decoration"),
        ("3.", "place"),
        ("Ann Lee", "name"),
        ("45k", "amount"),
        ("(9 bb)", "decoration"),
        ("(was 30k)", "unknown"),
    )


def test_the_command_shows_its_reading_also_when_it_refuses(cli):
    args = ["deal", "--stacks", f"Final 3\n{TABLE}\nWobble 95000", "--prizes", "9", "--show-input"]
    refused = cli.run(*args)
    assert refused.stdout == "" and "--skip-lines 5" in refused.stderr
    assert re.search(r"5 +\? +Wobble 95000 +Unclear", refused.stderr)
    shown = cli.text(*args, "--skip-lines", "5")
    assert re.search(r"1 +Final 3 +Left out.*2 +Ann 45000 +Ann: 45,000.*Deal", shown, re.DOTALL)
    assert cli.json(*args, "--skip-lines", "5")["total_chips"] == 95000


NAMES = [
    *("Ann Lee", "Ron", "Big Ron", "José Núñez", "O'Neil", "ann_15", "Mary-Jo", "R2D2", "B", "K"),
    *("Chip", "Max", "Bill", "Grand Dave", "Mill", "Will Good", "Average Joe", "Day", "Oyelaran"),
    *("Lac", "Eur0star", "Total Eclipse", "Final Boss", "May", "田中", "de la Cruz", "Sum Lee"),
]
LINES = [
    "{} {}",
    "{}: {}",
    "{} - {}",
    "- {} {}",
    "{1} {0}",
    "{}\t{}",
    "{} ({})",
    "{} {} 🔥",
    "{}-{}",
]
SCALES = [
    "{}".format,
    "{:,}".format,
    lambda chips: f"{Decimal(chips) / 1000}k",
    lambda chips: f"{Decimal(chips) / 1000} thousand",
    lambda chips: f"{Decimal(chips) / 100_000} lakh",
    lambda chips: f"{Decimal(chips) / 10**6} mill",
]
ENDS = [*HEADINGS, *FOOTERS, "In play {sum}", "Tapis de départ 20000"]
CHAT = ["good luck all", "[21:14] Dave: anyone want pizza?", "lol", "", "😀😀"]


def random_table(rng, names=NAMES):
    return [(name, 500 * rng.randint(5, 9000)) for name in rng.sample(names, rng.randint(3, 9))]


def read_or_none(text):
    try:
        return players(text)
    except InputError as error:
        assert re.search(r"line \d", str(error))
        return None


def test_a_table_among_other_lines_is_that_table_or_a_question():
    rng, read = random.Random(0), 0
    for _ in range(600):
        rows, line, scale = random_table(rng), rng.choice(LINES), rng.choice(SCALES)
        body = [line.format(name, scale(chips)) for name, chips in rows]
        body.insert(2, rng.choice(CHAT))
        total = sum(chips for _, chips in rows)
        top, bottom = (rng.sample(ENDS + CHAT, rng.randint(0, 2)) for _ in range(2))
        text = "\n".join([*top, *body, *bottom]).replace("{sum}", str(total))
        found = read_or_none(text)
        assert found in (None, rows), text
        read += found is not None
    assert read >= 380


WORLD = [
    *("Kitty", "Kwame", "Dave", "Oluwaseun", "Siobhán", "Nguyễn Văn An", "Özgür", "Łukasz", "Soma"),
    *("Сергей", "Иван Петров", "Δημήτρης", "李明", "さくら", "김민준", "محمد", "דוד", "प्रिया"),
    *("Suma", "Tuan Bui", "Daley Blind", "April", "June", "Summer", "Friday", "Chip", "Max", "Ron"),
    *(
        "Bill",
        "Penny",
        "Buck",
        "Mark",
        "Frank",
        "Rich",
        "Tip",
        "Dia",
        "Tag",
        "Page",
        "Hope",
        "Will",
    ),
    *(
        "Mille",
        "Lac",
        "Grand",
        "Ng",
        "Jean-Luc",
        "O'Neil",
        "Cash",
        "Main",
        "Field",
        "Dealer",
        "Min",
    ),
]
FORMS = ["{} {}", "{}: {}", "- {} {}", "{},{}", "{}\t{}", "{} - {:,}", "{1} {0}"]


@pytest.mark.parametrize("header", ["", "name,chips\n"])
def test_another_capitalised_name_changes_no_amount(header):
    rng, read = random.Random(1), 0
    for name in WORLD * 8:
        rows = random_table(rng, ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"])
        at, form = rng.randrange(len(rows)), "{},{}" if header else rng.choice(FORMS)
        chips = rng.choice([rows[at][1], rows[at][1], 2025, 9, 4000])
        outcomes = []
        for own in (rows[at][0], name):
            rows[at] = (own, chips)
            top = rng.choice(["", "Final table\n"]) if not (header or outcomes) else ""
            found = read_or_none(top + header + "\n".join(form.format(*row) for row in rows))
            assert found in (None, rows)
            outcomes.append(found is None)
        assert outcomes[0] == outcomes[1], rows
        read += not outcomes[0]
    assert read >= 0.93 * 8 * len(WORLD)


@pytest.mark.parametrize("option", ["stacks", "prizes"])
def test_a_digit_mistyped_as_a_letter_is_never_read_as_another_number(option):
    rng, read = random.Random(2), read_stacks if option == "stacks" else read_prizes
    labels = ["Ann", "Bo", "Cy", "Di"] if option == "stacks" else ["1st", "2nd", "3rd", "4th"]
    forms = ["{} {}", "{}: {}", "{}\t{}", "{1}", "list", "run on", "csv"]
    for _ in range(500):
        amounts = sorted((25 + 50 * rng.randint(10, 2000) for _ in labels), reverse=True)
        cells, form = list(map(rng.choice(SCALES[:3]), amounts)), rng.choice(forms)

        def text_of(cells, form=form):
            if form == "list":
                return " ".join(cells)
            if form == "run on":
                return ", ".join(map("{} {}".format, labels, cells))
            lines = map({"csv": '{},"{}"'}.get(form, form).format, labels, cells)
            return "\n".join([f"label,{option}", *lines] if form == "csv" else lines)

        clean = read(text_of(cells).encode(), locale="en")
        assert list(getattr(clean, "stacks", clean)) == amounts
        cell = cells[at := rng.randrange(len(cells))]
        place = rng.choice([place for place, char in enumerate(cell) if char.isdigit()])
        cells[at] = cell[:place] + rng.choice("OoIlSsBbZzgGTqAa") + cell[place + 1 :]
        with pytest.raises(InputError):
            print(repr(text_of(cells)))
            read(text_of(cells).encode(), locale="en")


@pytest.mark.parametrize(
    "name", ["Kitty", "Ante", "Pool", "Blinds", "high hand", "Ann", "Big Stack"]
)
def test_a_row_under_a_header_is_counted_whatever_the_name(name):
    found = read_stacks(f"name,chips\n{name},2025\n{TABLE.replace(' ', ',')}")
    assert (found.names[0], found.stacks[0], found.notices) == (name, 2025, ())


@pytest.mark.parametrize("name", ["Dave", "Kwame"])
def test_a_year_at_the_top_is_asked_about_whatever_the_name(name):
    with pytest.raises(InputError, match=r"line 1 .* 2025 chips, or a title"):
        read_stacks(f"{name} 2025\n{TABLE}")


@pytest.mark.parametrize("remark", ["lucky", "(what a comeback)", "21:14", "🔥", "- nice one"])
def test_a_remark_with_no_number_or_unit_is_no_reason_to_ask(remark):
    found = read_stacks(f"{TABLE}\nDi 9000 {remark}")
    assert (found.stacks[3], found.notices) == (9000, ())


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        ("1,500", [1500]),
        ("$1000x2", [1000, 1000]),
        ("2000,1000x2", [2000, 1000, 1000]),
        ("3x$2", [2, 2, 2]),
        ("1k 550 150", [1000, 550, 150]),
        ("1 $900\n2 $500\n3 - 4 200", [900, 500, 200, 200]),
        ("1st: $900 or 60%\n2nd through 3rd $300 or 20%", [900, 300, 300]),
        ("$500 to the winner\n$100 for 2nd-3rd", [500, 100, 100]),
        ("1st,2nd,3rd-4th\n500,300,100", [500, 300, 100, 100]),
        ("1,2,3\n500,300,200", [500, 300, 200]),
        ("1st 2nd\n$1,500 $300", [1500, 300]),
        ("Payouts\n| Place | 1 | 2 | 3 |\n|--|--|--|--|\n| Prize | 5 | 3 | 2 |", [5, 3, 2]),
        ("Place;1st;2nd\nShare;60%;40%\nPrize;600;400", [600, 400]),
    ],
)
def test_ladders_that_can_be_read_only_one_way(text, prizes):
    assert list(read_prizes(text)) == prizes


@pytest.mark.parametrize(
    "text",
    [
        *("1000x5", "1,500,900,600", "$1,500,900,600", "1,000,500,250", "5,3,2k", "5k 3k 2"),
        *(f"1st $500\n2nd{rest} $150" for rest in (" onwards", "+", " and below", " y siguientes")),
    ],
)
def test_ladders_that_could_be_read_two_ways_are_asked_about(text):
    with pytest.raises(InputError, match=r"could|neither"):
        read_prizes(text)


def test_prizes_that_add_up_to_100_are_percentages_of_another_pool():
    assert list(read_prizes("50,30,20", pool=1000)) == [500, 300, 200]
    assert list(read_prizes("50,30,20", pool=100)) == [50, 30, 20]
    assert list(read_prizes("500,300", pool=1000)) == [500, 300]


def test_a_stray_space_in_a_number_is_asked_about():
    with pytest.raises(InputError, match=r"line 2 .* 14 or 320551"):
        read_stacks("Seat 1 - Ann, 61,250,400\nSeat 2 - Bo, 14, 320551\nSeat 3 - Cy, 22,104,630")


def test_long_free_text_is_refused_and_a_long_column_is_not():
    with pytest.raises(InputError, match=r"limit of 20,000 lines.*CSV"):
        read_stacks("".join(f"Player {seat}: 1500\n" for seat in range(20_001)))
    assert len(read_stacks("1,500\n" * 20_001)) == 20_001


@pytest.mark.parametrize(
    "text",
    [
        "Payouts\n500 300 200",
        "3 paid: 500 300 200",
        "1\n$500\n2\n$300\n3\n$200",
        "1 500 2 300 3 200",
        "1-500\n2-300\n3-200",
        "1 - 500, 2 - 300, 3 - 200",
        "1st £500 2nd £300 and 3rd £200",
    ],
)
def test_places_and_prizes_never_run_together(text):
    assert list(read_prizes(text)) == [500, 300, 200]


@pytest.mark.parametrize(
    "text",
    [
        f"{TABLE}\nPayouts\n1 500\n2 300\n3 200",
        f"{TABLE}\nWinner gets 500\nSecond gets 300\nThird gets 200",
        f"{TABLE}\n1st 500, 2nd 300, 3rd 200",
        f"{TABLE}\nPremios: 500, 300, 200",
        f"Name,Chips\n{TABLE.replace(' ', ',')}\n\nPlace,Prize\n1,500\n2,300\n3,200",
        "3 left: 45k 32k 18k\nprizes 500 300 200",
        "Ann 45k Bo 32k Cy 18k prizes 500 300 200",
    ],
)
def test_more_blocks_of_prizes(text):
    found = read_stacks(text)
    assert (found.stacks.tolist(), list(found.prizes)) == ([45000, 32000, 18000], [500, 300, 200])


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{TABLE}\n{one}"
            for one in ("Di 2000 (out)", "*Cy 19000", "Di & Ed both 20k", "Di #REF!")
        ),
        *(f"{one}\n{TABLE}" for one in ("Ante 50000", "Big Stack 50000", "Di half a million")),
        f"{TABLE}\nBounties\nAnn 500\nBo 1000",
        "Name,Chips,Status\nAnn,5000,\nBo,2000,eliminated",
    ],
)
def test_words_that_change_who_is_playing_are_refused(text):
    with pytest.raises(InputError, match="line "):
        read_stacks(text)


@pytest.mark.parametrize("text", ["500\nTBD\n200", "1st $500 + ticket to the $1M GTD\n2nd $300"])
def test_a_prize_is_never_guessed(text):
    with pytest.raises(InputError, match="line "):
        read_prizes(text)


@pytest.mark.parametrize("first", ["$500 + $100 ticket", "$500 plus a $100 ticket"])
def test_a_ticket_on_top_of_cash_is_one_prize(first):
    prizes = read_prizes(f"{first}, $300")
    assert list(prizes) == [600, 300]
    assert "cannot be split" in prizes.warnings[0]


def test_a_ticket_of_no_value_in_a_list_is_refused():
    with pytest.raises(InputError, match="between two prizes"):
        read_prizes("$500, seat, $100")


def test_a_tiny_stack_under_the_columns_headings_is_a_player():
    assert players("name,stack\nO'Neil,2\nAnn,45000\nBo,30000")[0] == ("O'Neil", 2)


def test_a_year_among_other_odd_lines_is_never_counted():
    with pytest.raises(InputError, match="line 1"):
        players("PokerMania 2025\nAnn 6000\nBo 7025\nCy 9000\nDi 6125\nEli 12000")


@pytest.mark.parametrize(
    "line",
    ["Poker777 9000", "level99 9000", "Seat 3: Level9 (9000 in chips)", "Di (9 BB) 9,000",
     "Di 9000 https://example.com/a1"],
)  # fmt: skip
def test_a_screen_name_or_a_link_drops_no_player(line):
    assert read_stacks(f"{TABLE}\n{line}").stacks.tolist() == [45000, 32000, 18000, 9000]


@pytest.mark.parametrize(
    "text",
    [
        *(f"{TABLE}\n{line}" for line in ("Di 12000 blinds 1k/2k", "Out: Di 9000", "1st gets 500")),
        f"{TABLE}\n© 2026 PokerNews",
        "[21:10] Ann: 45k\n[21:11] Bo: 32k\n[21:12] Cy: final count 18k",
        "Ali 45 bin\nCan 32 bin\nEfe 900",
        "Ann 4500\nBo 3250\nCy 98,00",
        "Name,Chips (000s)\nAnn,1.2M\nCy,9000",
    ],
)
def test_more_counts_that_are_asked_about(text):
    with pytest.raises(InputError, match=r"line \d .* could"):
        read_stacks(text)


def test_skipping_a_line_of_several_entries_takes_the_one_in_question():
    text = "Ann 45k, Bo 32k\nCy 18k, High hand 5k"
    assert players(text, skip_lines=[2]) == PLAYERS
    assert players(text, skip_lines=[1], count_lines=[2]) == [("Cy", 18000), ("High hand", 5000)]


@pytest.mark.parametrize(
    "last",
    ["Next 3 places $100 each", "Final table $100 each", "3rd 2 x $100 tickets",
     "3.-4. 200 zusammen", "3º 100 en adelante", "3rd $1,50\n4th $900"],
)  # fmt: skip
def test_more_prizes_that_are_asked_about(last):
    with pytest.raises(InputError, match="line 3"):
        read_prizes(f"1st $5000\n2nd $3000\n{last}")


def test_columns_for_the_first_and_the_last_place_need_no_known_headings():
    assert list(read_prizes("Desde,Hasta,Premio\n1,1,500\n2,4,100")) == [500, 100, 100, 100]
