"""Text as people really send it. The inputs are model-written and model-labelled."""

import json
import math
import re
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from icmkit import InputError, deal, read_prizes, read_stacks
from icmkit.inputs.counts import read_counts
from icmkit.inputs.reader import read_sheets
from icmkit.inputs.sheets import Reading
from icmkit.inputs.size import check_extent
from icmkit.limits import Budget

CASES = json.loads(Path(__file__).with_name("pastes.json").read_text(encoding="utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"][-40:]))
def test_known_misreads(case):
    read = read_stacks if case["option"] == "stacks" else read_prizes
    try:
        found = read(case["text"].encode(), locale=case.get("locale"))
    except InputError as error:
        assert case.get("may_refuse"), error
        assert "line " in str(error)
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
    *("Final 9", "Top 5", "EPT 2025", "PokerMania 2025", "9 left", "Only 3 left", "45 entries"),
    *("Kings Casino €50 Freezeout 10k GTD", "Level 12 - 500/1000/100", "Hi all", "21:14"),
    *("Friday night poker #12", "We are down to 3", "Final table 25/12/2026", "Buy-in $50"),
]
FOOTERS = [
    *("Next break in 20", "see you at 9", "avg 31.7k", "Big blind 1000", "Add-ons 6", "👍"),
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
    "last", [("Di", 95000), ("Di", 31667), ("Di", 9), ("Shorty", 500), ("Average Joe", 32000)]
)
def test_no_one_sign_drops_a_player(last):
    assert players(f"{TABLE}\n{last[0]} {last[1]}") == [*PLAYERS, last]


@pytest.mark.parametrize("line", ["Wobble 95000", "Wibble 7", "Day 12000", "Di is up to 9000"])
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
    (line, _) = read_stacks("[21:14] Dave: 3. Ann Lee 45k (9 bb) (was 30k)\n4. Bo 9k").lines
    assert (line.role, line.label, line.amount, line.is_doubtful) == (
        "player",
        "Ann Lee",
        45e3,
        True,
    )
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
ENDS = [*HEADINGS, *FOOTERS, "In play {sum}", "Wobble {sum}", "Zwölf {count}", "Middling {mean}"]
CHAT = ["good luck all", "[21:14] Dave: anyone want pizza?", "lol", "", "😀😀"]


@settings(max_examples=1500)
@given(
    st.lists(
        st.tuples(st.sampled_from(NAMES), st.integers(5, 9000).map(lambda n: n * 500)),
        min_size=3,
        max_size=9,
        unique_by=lambda row: row[0],
    ),
    st.sampled_from(LINES),
    st.sampled_from(SCALES),
    st.lists(st.sampled_from(ENDS + CHAT), max_size=2, unique=True),
    st.lists(st.sampled_from(ENDS + CHAT), max_size=2, unique=True),
    st.sampled_from(CHAT),
)
def test_a_table_among_other_lines_is_that_table_or_a_refusal(rows, line, scale, top, bottom, chat):
    total = sum(chips for _, chips in rows)
    facts = {"sum": total, "count": len(rows), "mean": round(total / len(rows))}
    # Under an unknown word, a sum or mean that could be a stack by chance cannot be told from one.
    chip = math.gcd(*(chips for _, chips in rows))
    assume(total >= 30 * chip and facts["mean"] % 25)
    body = [line.format(name, scale(chips)) for name, chips in rows]
    body.insert(2, chat)
    text = "\n".join(
        [*(one.format(**facts) for one in top), *body, *(one.format(**facts) for one in bottom)]
    )
    try:
        found = players(text)
    except InputError as error:
        assert "line " in str(error)
    else:
        assert found == rows


@pytest.mark.parametrize("field", ["stacks", "prizes"])
@pytest.mark.parametrize(
    "text", ["1500\n" * 101, "Ann,15\n" * 101, "a,b\n1" + "," * 300, "1500 " * 102]
)
def test_too_much_is_refused_before_it_is_parsed(text, field):
    with pytest.raises(InputError, match="limit of 100"):
        check_extent(text, Reading(field, [], budget=Budget(100, 100)))


def test_titles_and_totals_do_not_count_towards_the_limit():
    reading = Reading("stacks", [], budget=Budget(100))
    text = "Day 2 counts\n" + "Ann 1500\n" * 100 + "Total 150000"
    assert len(read_counts(read_sheets(text, reading), reading)[0]) == 100


@pytest.mark.parametrize("line", [*LINES, "{1}", "Seat 4: {} - {} (9 bb)"])
def test_the_middle_of_a_long_text_is_read_like_its_ends(line):
    rows = [(name, 1000 + 731 * at) for at, name in enumerate(NAMES[:8] * 60)]
    lines = [line.format(name, f"{chips:,}") for name, chips in rows]
    lines[240:240] = ["Table 2", "good luck all"]
    found = read_stacks("\n".join(lines))
    assert found.stacks.tolist() == [chips for _, chips in rows]
    assert found.given_names in (None, [name for name, _ in rows])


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


@pytest.mark.parametrize("heading", ["PokerMania 2025", "Zwölf 3"])
def test_a_sum_does_not_shield_the_heading_under_it(heading):
    with pytest.raises(InputError, match="line 1"):
        players(f"Wobble 15500\n{heading}\nAnn 2500\nBo 2500\nCy 10500")
