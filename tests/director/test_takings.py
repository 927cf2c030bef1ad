"""The pool from the money taken, own percentages, and the chart."""

import csv
import io
import random
import shlex
from decimal import Decimal

import openpyxl
import pytest

from icmkit import InputError, payout_chart, payout_ladder
from icmkit.core.pools import usual_places

NIGHT = (
    "--buy-in 100+10 --entries 45 --bounty 25 --rebuys 20x100 --add-ons 30x50 --staff 3% "
    "--guarantee 10000"
)


def payouts(cli, line):
    return cli.json("payouts", *shlex.split(line))


def amounts(answer):
    return [Decimal(line["amount"]) for line in answer["account"]]


def test_the_worked_night(cli):
    answer = payouts(cli, f"{NIGHT} --min-prize 2x")
    assert amounts(answer) == [4950, 2000, 1500, -450, -1125, -206.25, 3331.25]
    assert (answer["overlay"], answer["prize_pool"]) == ("3331.25", "10000.00")
    assert answer["prizes"][-1] == "220.00"


def test_everything_adds_up():
    rng = random.Random(16)
    for _ in range(300):
        # In whole cents, apart from the library's decimals.
        entries, part, fee = rng.randint(1, 150), rng.randint(2000, 20000), rng.randint(0, 1500)
        bounty, tenths = rng.randint(0, part // 2), rng.randint(0, 100)
        rebuys, add_ons = ((rng.randint(0, 40), rng.randint(1, 9000)) for _ in range(2))
        promised, unit = rng.choice([0, rng.randint(1, 10**6)]), rng.choice([1, 100])
        left = entries * (part - bounty) + rebuys[0] * rebuys[1] + add_ons[0] * add_ons[1]
        left -= (left * tenths + 500) // 1000
        shares = rng.choice([None, [47.5, 32.5, 20]]) if entries > 2 else None
        ladder = payout_ladder(
            buy_in=f"{part / 100}+{fee / 100}",
            entries=entries,
            bounty=bounty / 100,
            rebuys=(rebuys[0], rebuys[1] / 100),
            add_ons=f"{add_ons[0]}x{add_ons[1] / 100}",
            staff=f"{tenths / 10}%",
            guarantee=promised / 100,
            shares=shares,
            unit=unit / 100,
        )
        pool = max(left, promised)
        assert sum(ladder) * 100 == sum(line.amount for line in ladder.account) * 100 == pool
        assert ladder.overlay * 100 == pool - left
        assert ladder.account[0].amount * 100 == entries * (part + fee)
        assert list(ladder) == sorted(ladder, reverse=True)
        assert not any(prize * 100 % unit for prize in ladder[1:])
        for prize, share in zip(ladder, shares or [], strict=False):
            assert abs(float(prize) * 100 - pool * share / 100) < 2 * unit


def test_the_usual_places():
    paid = {1: 1, 4: 1, 5: 2, 7: 2, 8: 3, 23: 3, 24: 4, 30: 5, 100: 15}
    assert {entries: usual_places(entries) for entries in paid} == paid
    assert {entries: len(payout_ladder(buy_in=10, entries=entries)) for entries in paid} == paid


@pytest.mark.parametrize(
    ("line", "account", "notices"),
    [
        ("--buy-in '£1,000 + £50' --entries 1", [1050, -50], []),
        ("--buy-in 100+10+25 --entries 4", [540, -40, -100], ["buy_in_read_as"]),
        ("--buy-in 100+25+10 --entries 4", [540, -40, -100], ["buy_in_read_as"]),
        ("--buy-in 100+25+10 --bounty 10 --entries 4", [540, -100, -40], []),
        ("--buy-in 10+100 --entries 4", [440, -400], ["buy_in_read_as"]),
        ("--buy-in 9,50+0,50 --locale de --entries 4", [40, -2], []),
        ("--buy-in 9.99 --fee 7% --entries 3", ["29.97", "-2.10"], []),
        ("--buy-in 100 --entries 4 --rebuys 100x20", [400, 2000], ["count_may_be_price"]),
        ("--buy-in 100 --entries 4 --rebuys $100x3 --add-ons 0", [400, 300], []),
        ("--buy-in 100 --entries 4 --guarantee 300", [400], []),
        ("--buy-in 0 --entries 4 --guarantee 300", [0, 300], []),
        ("--pool 1000 --places 2 --add-ons 2x1k --staff 50", [1000, 2000, -50], []),
        ("--buy-in 10 --entries 20 --prizes 50,30,20", [200], ["prizes_are_shares"]),
    ],
)
def test_as_a_host_types_it(cli, line, account, notices):
    answer = payouts(cli, line)
    assert amounts(answer) == list(map(Decimal, account))
    assert sum(amounts(answer)) == sum(map(Decimal, answer["prizes"]))
    assert [one["code"] for one in answer["notices"]] == notices


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--buy-in 100+10 --fee 10 --entries 9", "fee is given twice"),
        ("--buy-in 100+10+25 --bounty 30 --entries 9", "bounty is given twice"),
        ("--buy-in 100+10 --bounty 105 --entries 9", "more than the 100.00"),
        ("--buy-in 100+10 --bounty 100 --entries 9", "bounties leave nothing"),
        ("--buy-in $100+€10 --entries 9", "two currencies"),
        ("--buy-in £100 --rebuys 2x$50 --entries 9", "two currencies"),
        ("--buy-in 100 --rebuys 20 --entries 9", "like 20x100"),
        ("--buy-in 100 --rebuys 2.5x10 --entries 9", "like 20x100"),
        ("--buy-in 100 --staff 900 --entries 9", "leaves nothing"),
        ("--buy-in 100 --min-prize 2x --entries 1", "more than the pool"),
        ("--buy-in 100 --prizes 50%,30% --entries 9", "add up to 80%"),
        ("--buy-in 100 --prizes $50,$30,$20 --entries 9", "are amounts"),
        ("--buy-in 100 --prizes 50%,30%,20% --entries 2-9", "with 2 entries, there are too few"),
        ("--buy-in 100 --entries 1-999999999", "limit"),
        ("--pool 900 --bounty 5 --places 3", "part of a buy-in"),
        ("--pool 900 --min-prize 2x --places 3", "no buy-in"),
        ("--pool 20 --prizes 50%,30%,20% --unit 10", "too small"),
    ],
)
def test_a_refusal_names_its_cause(cli, line, words):
    assert words in " ".join(cli.error("payouts", *shlex.split(line)).split())


def test_own_percentages_in_notes(cli):
    answer = payouts(cli, "--pool 1230 --prizes 50%,30%,20% --unit 10")
    assert answer["prizes"] == ["610.00", "370.00", "250.00"]
    for shares in (["50%", "30%", "20%"], [50, 30, 20, 0], [0.5, 0.3, 0.2]):
        assert list(payout_ladder(1230, shares=shares, unit=10)) == [610, 370, 250]
    with pytest.raises(InputError, match="fixes every prize"):
        payout_ladder(1230, shares=[60, 40], first=700)


def test_a_workbook_with_an_account_reads_back_in(cli, tmp_path):
    path = tmp_path / "night.xlsx"
    cli.text("payouts", *NIGHT.split(), "--output", path)
    assert openpyxl.load_workbook(path)["Account"]["B8"].value == 3331.25
    assert cli.json("payouts", "--prizes", path)["prizes"] == payouts(cli, NIGHT)["prizes"]


def test_a_chart_is_each_ladder_on_one_page(cli, tmp_path):
    terms = {"buy_in": "100+10", "staff": "3%", "guarantee": 2000}
    chart = payout_chart(entries="10-50", **terms)
    assert chart.ladders == tuple(payout_ladder(entries=one, **terms) for one in range(10, 51))
    lines = str(chart).splitlines()
    assert len(lines) <= 60 and max(map(len, lines)) <= 80
    assert chart.to_frame().loc[50, "prize_pool"] == 4850
    args = shlex.split("payouts --buy-in 100+10 --staff 3% --guarantee 2000 --entries 10-50")
    _, *rows = csv.reader(io.StringIO(cli.text(*args, "--format", "csv")))
    assert [[Decimal(one) for one in row[3:] if one] for row in rows] == list(
        map(list, chart.ladders)
    )
    assert cli.json(*args)["ladders"][0]["overlay"] == "1030.00"
    cli.text(*args, "--output", tmp_path / "chart.xlsx")
    assert openpyxl.load_workbook(tmp_path / "chart.xlsx")["Chart"]["B42"].value == 4850


def test_a_chart_says_which_rows_a_warning_is_about():
    chart = payout_chart(buy_in=50, entries=range(3, 9), curve="50/30/20")
    assert chart.warnings[0].startswith("With 3-4 entries, the last prize is less")
