"""A deal under a save and a tip, and its sheet."""

import random
import re
from decimal import Decimal
from fractions import Fraction

import pytest

from icmkit import InputError, deal, save
from icmkit.reports import report_of
from icmkit.reports.deal_sheet import agreed_notices, sheet_report
from oracles import equity_by_permutations

NINE = [6000, 4000, 3000, 2000, 1500, 1200, 1000, 700, 600]
THREE = ("--stacks", "5000,3000,2000", "--prizes", "500,300,200")


def left(count):
    return list(range(count, 0, -1))


@pytest.mark.parametrize(
    ("players", "terms", "places", "dealt"),
    [
        (9, {}, 10, 19_800),
        (10, {}, 10, 20_000),
        (12, {}, 12, 20_000),
        (9, {"save_places": 12}, 12, 19_400),
        (12, {"save_places": 10}, 12, 20_000),
        (2, {"save_from": "first"}, 10, 9_800),
    ],
)
def test_the_players_left_take_the_top_of_the_saved_ladder(players, terms, places, dealt):
    result = deal(left(players), prizes=NINE, save=200, **terms)
    agreed = save(left(places), prizes=NINE, amount=200, save_from=terms.get("save_from"))
    assert result.ladder == agreed.prizes
    assert {sum(amounts) for amounts in result.splits.values()} == {dealt}
    assert result.already_paid == 20_000 - dealt


def test_a_saved_deal_is_icm_on_the_saved_ladder():
    result = deal([5000, 3000, 1500], prizes=[45, 27, 18], save=10)
    exact = equity_by_permutations([5000, 3000, 1500], [39.17, 24.17, 16.66])
    assert list(map(float, result.icm)) == pytest.approx(list(map(float, exact)), abs=0.01)


def test_the_saved_ladder_can_keep_its_own_rounding():
    result = deal(left(4), prizes=NINE, save=200, unit=500, save_unit=0.01)
    assert result.ladder == deal(left(10), prizes=NINE, save=200).ladder


def test_a_save_off_first_prize(cli):
    answer = cli.json(
        "save", "--stacks", "4,3,2,1", "--prizes", "45,27,18", "--amount", "10", "--from", "first"
    )
    assert answer["prizes"] == ["35.00", "27.00", "18.00", "10.00"]


def test_a_tip_comes_from_locks_but_not_from_the_reserve_or_the_busted():
    result = deal([5, 3, 0], prizes=[700, 400, 200], reserve=100, lock={0: 600}, tip="3%")
    assert (result.negotiated, result.tip, result.reserve) == ((582, 388, 200), 30, 100)
    assert list(
        map(sum, zip(result.splits[result.split], result.tips[result.split], strict=True))
    ) == [600, 400, 200]


def test_everything_adds_up():
    rng = random.Random(16)
    for _ in range(300):
        prizes = [Decimal(rng.randint(20_000, 400_000)) / 100 for _ in range(rng.randint(1, 7))]
        prizes = [sum(prizes) + 3000, *sorted(prizes, reverse=True)]
        live = rng.randint(2, 9)
        stacks = [rng.randint(1, 50) for _ in range(live)] + [0] * rng.choice([0, 0, 1, 3])
        unit = rng.choice([Decimal("0.01"), 1, 5, 20])
        terms = {
            "prizes": prizes,
            "unit": unit,
            "save": rng.choice([0, 20, 100, 240]),
            "save_from": rng.choice(["all", "first"]),
            "reserve": rng.choice([0, 33, "5%"]),
            "lock": rng.choice([None, {1: 777}]),
        }
        tip = rng.choice([0, 60, 17, "3%", "2.5%"])
        result, plain = deal(stacks, tip=tip, **terms), deal(stacks, **terms)
        assert sum(result.ladder) == sum(prizes)
        assert min(result.ladder[: max(live, len(prizes) + 1)]) >= terms["save"]
        dealt = sum(plain.icm[:live])
        wanted = dealt * Decimal(tip[:-1]) / 100 if isinstance(tip, str) else tip
        assert abs(result.tip - wanted) <= Decimal(unit) / 2
        for name, amounts in result.splits.items():
            assert sum(amounts) + result.tip + result.reserve + result.already_paid == sum(prizes)
            assert amounts[live:] == plain.splits[name][live:]
            for after, before in zip(amounts[:live], plain.splits[name], strict=False):
                fair = Fraction(result.tip) * Fraction(before) / Fraction(dealt)
                assert after >= 0
                assert abs(Fraction(before - after) - fair) < 2 * Fraction(unit)
            odd, odd_before = (
                sum(bool(x % unit) for x in one[:live]) for one in (amounts, plain.splits[name])
            )
            assert odd <= odd_before + 1


@pytest.mark.parametrize(
    ("terms", "field", "words"),
    [
        ({"save": 300}, "save", "4 players needs 1,200.00"),
        ({"save": 210, "save_from": "first"}, "save", "below second"),
        ({"save": 12, "unit": 5}, "save", "units of 5"),
        ({"save": -1}, "save", "save"),
        ({"save": 10, "save_from": "last"}, "save_from", "first or all"),
        ({"save": 10, "save_places": 4.5}, "save_places", "whole number"),
        ({"save_from": "first"}, "save", "not its amount"),
        ({"tip": 1000}, "tip", "leaves nothing"),
        ({"tip": "101%"}, "tip", "percentage"),
        ({"split": "negotiated"}, "split", "needs a locked amount"),
        ({"split": "best"}, "split", "floor_chip"),
    ],
)
def test_refusals(terms, field, words):
    with pytest.raises(InputError, match=words) as caught:
        deal([5, 3, 2], prizes=[500, 300, 200], **terms)
    assert caught.value.field == field


def test_the_sheet_is_one_file(cli, tmp_path):
    path = tmp_path / "deal.html"
    terms = ("--names", "<script>,Bo,Cy", "--lock", "1=400", "--save", "50", "--tip", "10%")
    cli.text("deal", *THREE, *terms, "--output", path)
    html = path.read_text(encoding="utf-8")
    assert not re.search("<script|<link|src=|url\\(", html)
    for words in ("&lt;script&gt;", "Split: Negotiated", "360.00", "4th <b>50.00", "1,000.00"):
        assert words in html
    assert "no 'best' split" in cli.error(
        "deal", *THREE, "--split", "best", "--output", path
    ).replace('"', "'")
    assert (path.read_text(encoding="utf-8"), list(tmp_path.iterdir())) == (html, [path])
    assert "cannot tell" in cli.error("equity", *THREE, "--output", path)


@pytest.mark.parametrize("form", ["table", "html"])
def test_players_who_bust_together_are_told_so(cli, form):
    text = cli.text("deal", "--stacks", "5,0,3,0", "--prizes", "500,300,200", "--format", form)
    assert "busted together, and share the prizes for 3rd and 4th" in " ".join(text.split())


@pytest.mark.parametrize("seed", range(60))
def test_a_tip_keeps_the_order_and_raises_no_amount(seed):
    rng = random.Random(seed)
    stacks = sorted(rng.sample(range(3000, 3600), 4), reverse=True)
    terms = {"prizes": [503, 301, 196, 50], "unit": rng.choice([1, 5, 10, 20])}
    plain, tipped = deal(stacks, **terms), deal(stacks, **terms, tip=rng.randint(1, 90))
    for name, amounts in tipped.splits.items():
        assert list(amounts) == sorted(amounts, reverse=True)
        assert all(now <= was for now, was in zip(amounts, plain.splits[name], strict=True))
        assert sum(amounts) + tipped.tip == 1050


def test_a_save_raises_no_prize_that_pays_for_it():
    saved = save([5, 3, 2, 1], prizes=[525, 315, 210], amount=20, unit=20)
    assert saved.prizes == (520, 310, 200, 20)
    unchanged = deal([5, 3, 2], prizes=[500, 300, 200], save=50, save_places=3)
    assert "changes no prize" in unchanged.warnings[0]


def test_two_tickets_are_not_counted_as_one(cli):
    prizes = "2 x $109 tickets,$109 ticket,$50"
    assert "which places" in cli.error("deal", "--stacks", "5,3,2", "--prizes", prizes)


@pytest.mark.parametrize("players", [None, 3, 4, 6])
def test_a_save_from_the_prizes_alone_is_the_save_with_any_chips(players):
    terms = {"prizes": [45, 27, 13, 5][: 3 if players is None else 4], "amount": 14}
    alone = save(**terms, players_left=players)
    assert alone.prizes == save(left(players or 4), **terms).prizes
    assert (min(alone.prizes), alone.equity_after) == (14, ())


def test_a_save_takes_chip_counts_or_a_number_of_players_but_not_both():
    with pytest.raises(InputError, match="one or the other"):
        save([3, 2, 1], prizes=[60, 40], amount=10, players_left=4)


def test_the_save_command_needs_no_chip_counts(cli):
    found = cli.json("save", "--prizes", "60,40", "--amount", "10", "--from", "first")
    assert (found["prizes"], found["players"]) == (["50.00", "40.00", "10.00"], [])


@pytest.mark.parametrize("players", [3, 100])
def test_the_reserve_and_the_tip_are_rows_that_bring_the_total_to_the_pool(players):
    agreed = deal(left(players), prizes=[500, 300, 200], reserve=100, tip=20)
    for report in (report_of(agreed), sheet_report(agreed)):
        table = report.sections[0]
        amounts = table.columns[2]
        assert sum(amounts.values) == amounts.total == 1000
        last = [(table.columns[0].values[at], amounts.values[at]) for at in table.shown_rows()[-2:]]
        assert last == [("Reserve", 100), ("Tip", 20)]


def test_the_sheet_accounts_for_busts_and_does_not_warn_of_them():
    agreed = deal([50, 30, 0], prizes=[500, 300, 200, 100])
    account = sheet_report(agreed).sections[-1]
    assert [list(column.values) for column in account.columns] == [
        ["These players", "Already paid, 4th"],
        [1000, 100],
    ]
    assert agreed_notices(agreed) == []


@pytest.mark.parametrize(
    ("sign", "code"), [("£", "GBP"), (" € ", "EUR"), ("$", "USD"), ("R$", "BRL")]
)
def test_a_sign_names_a_currency(sign, code):
    assert deal([2, 1], prizes=[60, 40], currency=sign).inputs.currency == code


def test_a_sign_that_several_countries_share_alike_is_refused():
    with pytest.raises(InputError, match="three-letter"):
        deal([2, 1], prizes=[60, 40], currency="kr")


@pytest.mark.parametrize(
    ("stacks", "prizes", "tip", "paid"),
    [
        ([5, 3, 2], [500, 300, 200], 30, (370, 320, 280)),
        ([34, 33, 33], [125, 75, 50], 20, (80, 80, 70)),
        ([3] * 3, [500, 300, 210], 40, (330, 320, 320)),
    ],
)
def test_a_tip_comes_off_the_exact_amounts_before_they_are_rounded(stacks, prizes, tip, paid):
    result = deal(stacks, prizes=prizes, unit=20, tip=tip)
    assert result.icm == paid
    assert result.tips == deal(stacks, prizes=prizes, tip=tip).tips
