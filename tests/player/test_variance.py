import json
import math
from collections import Counter
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest
from matplotlib.figure import Figure

import icmkit
from examples import ROOT
from icmkit import InputError, variance
from icmkit.player.swings import sampling
from icmkit.player.swings.outcomes import by_place

LADDER = [28, 17, 10.6, 8.6, 7.6, 5.3, 4.3, 3.3, 2.7, *[2.1] * 6]
RESULTS = ROOT / "examples/results.csv"


@pytest.fixture(autouse=True)
def fewer_samples(monkeypatch):
    monkeypatch.setattr(sampling, "_GAMES_IN_ALL", 4_000_000)


def exact_profits(*kinds):
    """The chance of each profit, one game at a time. A kind is (games, cost, prizes, roi)."""
    totals = {Fraction(0): 1.0}
    for games, cost, prizes, roi in kinds:
        cost, each = Fraction(str(cost)), cost * (1 + roi) / sum(prizes)
        one = Counter({-cost: 1 - each * len(prizes)})
        for prize in prizes:
            one[Fraction(str(prize)) - cost] += each
        for _ in range(games):
            after = Counter()
            for total, chance in totals.items():
                for profit, own in one.items():
                    after[total + profit] += chance * own
            totals = after
    return dict(sorted(totals.items()))


def check_against(result, totals, *, step=1e-6):
    profits, chances = np.array(list(totals), dtype=float), np.array(list(totals.values()))
    mean = profits @ chances
    assert result.mean == pytest.approx(mean, abs=1e-6)
    assert result.standard_deviation == pytest.approx(math.sqrt((profits - mean) ** 2 @ chances))
    assert result.chance_of_loss == pytest.approx(
        chances[profits < 0].sum(), abs=max(step / 50, 1e-8)
    )
    at_most = list(accumulate(chances))
    for percent, profit in result.percentiles.items():
        assert profit == pytest.approx(profits[np.searchsorted(at_most, percent / 100)], abs=step)


def test_the_worked_figure(cli):
    ladder = ",".join(f"{share}%" for share in LADDER)
    options = f"--buy-in 44.5+5.5 --entries 100 --roi 10% --games 1000 --prizes {ladder}"
    answer = cli.json("variance", *options.split())
    assert answer["mean"] == pytest.approx(5000)
    assert round(answer["standard_deviation"], 2) == 5607.42
    assert round(answer["chance_of_loss"], 3) == 0.188
    assert (answer["fair_markup"], answer["player"], answer["notices"]) == (1.1, None, [])
    from_python = variance("44.5+5.5", entries=100, roi=0.1, prizes=LADDER)
    assert json.loads(from_python.to_json())["percentiles"] == answer["percentiles"]


@pytest.mark.parametrize("games", [1, 2, 11, 1000, 20_000])
def test_heads_up_is_binomial(games):
    result = variance("10+1", entries=2, roi=0.04, games=games)
    win = 11 * 1.04 / 20
    ways = (
        math.lgamma(games + 1) - math.lgamma(k + 1) - math.lgamma(games - k + 1)
        for k in range(games + 1)
    )
    totals = {
        20 * k - 11 * games: math.exp(way + k * math.log(win) + (games - k) * math.log(1 - win))
        for k, way in enumerate(ways)
    }
    check_against(result, totals)


@pytest.mark.parametrize(
    ("games", "cost", "entries", "prizes", "roi"),
    [
        (25, 10, 9, [41.4, 24.84, 16.56], 0.07),
        (2, 5.5, 9000, [40_000.37, 3000, *[11] * 600], 0.3),
        (6, 3.3, 2000, [5000.01, *[6.6] * 200], -0.2),
        (1, 215, 50, [6000, 3000, 1000], 0.5),
    ],
)
def test_against_adding_one_game_at_a_time(games, cost, entries, prizes, roi):
    """In the second and third, one small prize makes a season break exactly even."""
    result = variance(cost, entries=entries, roi=roi, games=games, prizes=prizes)
    check_against(result, exact_profits((games, cost, prizes, roi)))
    middle = result.bands[len(result.bands) // 2]
    totals = exact_profits((middle.games, cost, prizes, roi))
    median = list(totals)[np.searchsorted(list(accumulate(totals.values())), 0.5)]
    assert middle.percentiles[50] == pytest.approx(median)


def test_a_mix_plays_each_kind_so_many_times(cli):
    options = (
        "--buy-in 10+1 --entries 6 --games 12 --roi 5% --buy-in 50+5 --entries 10 --games 3 "
        "--roi -10% --prizes 50%,30%,20% --prizes 1=65%,35%"
    )
    answer = cli.json("variance", *options.split())
    result = variance(
        ["10+1", "50+5"],
        entries=[6, 10],
        games=[12, 3],
        roi=["5%", -0.1],
        prizes=[[39, 21], [50, 30, 20]],
    )
    check_against(result, exact_profits((12, 11, [39, 21], 0.05), (3, 55, [250, 150, 100], -0.1)))
    assert answer["percentiles"]["50"] == result.percentiles[50]
    assert result.roi == pytest.approx((132 * 0.05 - 16.5) / 297)


def test_both_sides_of_a_sale():
    prizes = [41.4, 24.84, 16.56]
    result = variance(10, entries=9, roi=0.2, games=15, prizes=prizes, sell="40%", markup=1.15)
    whole = exact_profits((15, 10, prizes, 0.2))
    # The backer pays 40% of 150 at 1.15, which is 9 over its face value.
    check_against(result.backer, {total * Fraction(2, 5) - 9: own for total, own in whole.items()})
    check_against(result.player, {total * Fraction(3, 5) + 9: own for total, own in whole.items()})
    assert (result.backer.outlay, result.player.outlay) == pytest.approx((69, 81))
    fair = variance(10, entries=9, roi=0.2, games=15, sell=1, markup=result.fair_markup)
    assert (fair.backer.mean, fair.player.mean) == pytest.approx((0, 30), abs=1e-9)
    assert (fair.player.chance_of_loss, fair.player.bankroll_needed) == (0, 0)
    assert list(fair.player.percentiles.values()) == pytest.approx([30] * 7)


def test_ruin_is_the_gamblers():
    """A 60% coin for even money ruins a bankroll of n bets (2/3)^n of the time."""
    result = variance(10, entries=2, roi=0.2, games=400, bankroll=50)
    assert result.risk_of_ruin == pytest.approx((2 / 3) ** 5, abs=4 * result.risk_of_ruin_error)
    assert (2 / 3) ** 8 < 0.05 < (2 / 3) ** 7 and result.bankroll_needed == 80


@pytest.mark.parametrize(
    ("entries", "games"), [(45, 300), pytest.param(3000, 150, marks=pytest.mark.slow)]
)
def test_against_a_plain_simulation(entries, games):
    prizes = np.array(icmkit.payout_ladder(20 * entries, entries=entries), dtype=float)
    result = variance("20+2", entries=entries, roi=0.15, games=games, prizes=prizes, bankroll=1800)
    rng, seasons, each = np.random.default_rng(5), 4000, 22 * 1.15 / prizes.sum()
    chances = [*[each] * len(prizes), 1 - each * len(prizes)]
    ends, falls, needs = [], [], []
    for won in rng.choice([*prizes, 0], size=(seasons, games), p=chances).tolist():
        profit = peak = fall = low = 0
        for prize in won:
            profit += prize - 22
            peak, low = max(peak, profit), min(low, profit)
            fall = max(fall, peak - profit)
        ends.append(profit), falls.append(fall), needs.append(22 - low)
    ends, falls, needs = map(np.array, (ends, falls, needs))

    def near(chance):
        return pytest.approx(chance, abs=4.5 * math.sqrt(chance * (1 - chance) / seasons) + 1e-3)

    assert np.mean(ends < 0) == near(result.chance_of_loss)
    for percent, profit in result.percentiles.items():
        assert np.mean(ends <= profit) == near(percent / 100)
    assert np.mean(needs > 1800) == near(result.risk_of_ruin)
    assert np.mean(needs > result.bankroll_needed) == near(0.05)
    assert len(result.downswings) >= 3
    for downswing in result.downswings:
        assert np.mean(falls >= downswing.amount) == near(downswing.chance)


@pytest.mark.slow
def test_a_long_season_in_a_large_field_is_nearly_normal():
    result = variance("100+9", entries=200, roi=0.03, games=100_000)
    for percent, score in ((2.5, -1.96), (50, 0), (95, 1.645)):
        found = (result.percentiles[percent] - result.mean) / result.standard_deviation
        assert found == pytest.approx(score, abs=0.02)


@pytest.mark.parametrize("paid_share", [1, 0.5])
def test_bounties_by_place_against_played_knockouts(paid_share):
    rng, won = np.random.default_rng(2), np.zeros(6)
    for _ in range(4000):
        heads = [10.0] * 6  # by finishing place
        for out in range(5, 0, -1):
            winner = rng.integers(out)
            won[winner] += paid_share * heads[out]
            heads[winner] += (1 - paid_share) * heads[out]
        won[0] += heads[0]
    expected = by_place(np.empty(0), 6, 10, paid_share)
    assert expected.sum() == pytest.approx(60)
    assert won / 4000 == pytest.approx(expected, abs=0.5)
    result = variance("10+10+1", entries=6, roi=20 / 21 - 1, games=1, progressive=paid_share)
    assert result.standard_deviation == pytest.approx(
        np.std(np.add(expected, [39, 21, 0, 0, 0, 0])), rel=1e-4
    )


def test_a_return_that_the_prizes_cannot_give_is_refused_with_the_largest(cli):
    options = ["variance", "--buy-in", "10+1", "--entries", 6, "--prizes", "3x20", "--games", 10]
    assert "The largest is 81.81%" in cli.error(*options, "--roi", "82%")
    assert cli.json(*options, "--roi", "81.81%")["chance_of_loss"] == pytest.approx(0, abs=1e-9)
    assert "The least is -100%" in cli.error(*options, "--roi", "-101%")
    assert cli.json(*options, "--roi", "-100%")["percentiles"]["97.5"] == -110


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--roi 5", "like 10%"),
        ("--roi 5% --markup 1.1", "Add --sell"),
        ("--roi 5% --sell 50% --markup 10", "1.1 is 10% above"),
        ("--roi 5% --games 100001", "limit of 100,000"),
        ("--roi 5% --roi 6% --games 100", "give one for each"),
        ("--roi 5% --prizes 10x£9", "only 9 entries"),
        ("--roi 5% --from-results examples/results.csv", "results give the tournaments"),
    ],
)
def test_doubtful_input_is_refused(cli, options, words, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert words in cli.error("variance", "--buy-in", 10, "--entries", 9, *options.split())


def test_results_carry_the_doubt_about_their_return():
    """At even money, a beta distribution for the return makes the wins beta-binomial."""
    rows = [(1, 2, 10, 20)] * 60 + [(2, 2, 10, 0)] * 40
    result = variance(from_results=rows, games=1000, sell=0.5)
    error = 2 * math.sqrt(0.24 / 99)
    assert (result.roi, result.mean, result.roi_error) == pytest.approx((0.2, 2000, error))
    shape, other = 0.6 * 98, 0.4 * 98

    def log_beta(first, second):
        return math.lgamma(first) + math.lgamma(second) - math.lgamma(first + second)

    chances = [
        math.comb(1000, wins)
        * math.exp(log_beta(shape + wins, other + 1000 - wins) - log_beta(shape, other))
        for wins in range(1001)
    ]
    check_against(result, {20 * wins - 10_000: own for wins, own in enumerate(chances)})
    certain = variance(from_results=rows, games=1000, roi=0.2)
    assert certain.standard_deviation == pytest.approx(20 * math.sqrt(240))
    assert certain.bankroll_needed < result.bankroll_needed


def test_results_keep_the_shape_of_their_own_prizes():
    spins = [(1, 3, 5, 10)] * 30 + [(1, 3, 5, 100)] * 2 + [(2, 3, 5, 0), (3, 3, 5, 0)] * 32
    result = variance(from_results=spins, roi=500 / 480 - 1)
    assert result.standard_deviation == pytest.approx(np.std([row[3] for row in spins]) * 96**0.5)


def test_results_with_no_big_score_still_allow_for_one():
    rows = [(500, 1000, 11, 0)] * 340 + [(100, 1000, 11, 45 + at % 21) for at in range(60)]
    low, high = variance(from_results=rows).roi_interval
    assert icmkit.finish_report(rows).roi_interval[1] < 0 < 0.3 < high and low < -0.6
    with pytest.raises(InputError, match="too unsure"):
        variance(from_results=rows[330:345])
    assert variance(from_results=rows[330:345], roi="10%").mean == pytest.approx(16.5)


def test_re_entries_do_not_raise_the_prizes():
    sheet = b"place,entrants,buy-in,prize,bullets\n" + b"400,500,10,0,%d\n" * 2
    once, thrice = (variance(from_results=sheet % (n, n), roi=0) for n in (1, 3))
    assert thrice.outlay == 3 * once.outlay
    assert thrice.standard_deviation == pytest.approx(3**0.5 * once.standard_deviation, rel=0.05)


def test_results_in_doubt_give_no_forecast(cli, tmp_path):
    sheet = tmp_path / "results.csv"
    sheet.write_text(RESULTS.read_text() + "1,9,$10,a ticket\n")
    assert "1 question open" in cli.error("variance", "--from-results", sheet)
    sheet.write_text(RESULTS.read_text() + "4,9,€10,€0\n")
    assert "USD and EUR" in cli.error("variance", "--from-results", sheet)


def test_the_plot_draws_the_results_on_the_bands():
    result = variance(from_results=RESULTS)
    ax = result.plot(Figure().subplots())
    expected, own = ax.get_lines()
    assert (len(ax.collections), len(own.get_xdata())) == (2, 81)
    assert own.get_ydata()[1] == pytest.approx(24.84 - 10)
    assert own.get_ydata()[-1] == pytest.approx(expected.get_ydata()[-1])


def test_a_jackpot_does_not_come_as_often_as_it_came():
    spins = [(1, 3, 10, 20)] * 270 + [(1, 3, 10, 50)] * 100 + [(2, 3, 10, 0), (3, 3, 10, 0)] * 315
    plain = variance(from_results=spins, roi=0.03, games=500)
    lucky = variance(from_results=[*spins, (1, 3, 10, 100_000)], roi=0.03, games=500)
    assert lucky.percentiles == plain.percentiles
    assert [notice.code for notice in lucky.notices] == ["jackpot_left_out"]
    with pytest.raises(InputError, match="hold a jackpot"):
        variance(from_results=[*spins, (1, 3, 10, 10_000)])


@pytest.mark.parametrize(
    ("entrants", "cost", "prize", "seats"), [(200, 12, 109, 20), (10, 11, 20, 5)]
)
def test_equal_cashes_show_a_satellite_or_a_double_or_nothing(cli, entrants, cost, prize, seats):
    rows = [(1, entrants, cost, prize)] * 12 + [(entrants, entrants, cost, 0)] * 30
    found = variance(from_results=rows, roi=0.1, games=200)
    options = (
        f"--buy-in {cost} --entries {entrants} --prizes {seats}x${prize} --roi 10% --games 200"
    )
    typed = cli.json("variance", *options.split())
    assert list(found.percentiles.values()) == list(typed["percentiles"].values())
    assert found.chance_of_loss == pytest.approx(typed["chance_of_loss"])


def test_places_paid_and_prizes_apply_to_results(cli):
    rows = [(300, 400, 10, 0)] * 20

    def spread(**given):
        return variance(from_results=rows, roi=0, **given).standard_deviation

    winner_takes_all = math.sqrt(20 * (400 * 9.1 * 10 - 10**2))
    assert spread(paid=1) == spread(prizes=[100]) == pytest.approx(winner_takes_all)
    options = ["--from-results", RESULTS, "--roi", "0%", "--games", 1]
    answer = cli.json("variance", *options, "--prizes", "100%", "--settle", "paid of 9=3")
    assert answer["standard_deviation"] == pytest.approx(math.sqrt(9 * 9.1 * 10 - 10**2))
    assert "give --games once" in cli.error("variance", *options, "--games", 2)


def test_percentages_for_the_places_and_the_markup_and_one_knockout_in_a_mix(cli):
    options = (
        "--buy-in 50+50+9 --games 2 --buy-in 100+9 --games 2 --entries 40 --roi 20% --progressive "
        "--paid 25% --sell 50% --markup 120%"
    )
    answer = cli.json("variance", *options.split())
    same = {"entries": 40, "roi": 0.2, "games": 2, "paid": 10}
    parts = variance("50+50+9", progressive=True, **same), variance("100+9", **same)
    spread = math.hypot(*(part.standard_deviation for part in parts))
    assert (answer["standard_deviation"], answer["markup"]) == pytest.approx((spread, 1.2))


def test_any_place_in_a_field_of_any_size_gives_a_forecast():
    rows = [(size, size, 11, 0) for size in range(2, 130)]
    assert variance(from_results=rows, roi=0.1).mean == pytest.approx(1.1 * 128)


def test_a_large_field_does_not_take_the_shape_of_small_ones_at_its_price():
    def spread(price):
        small = [(1, 10, 11, 20), (10, 10, 11, 0)] * 50
        rows = small + [(500, 1000, price, 0)] * 10
        return variance(from_results=rows, roi=0).standard_deviation

    assert spread(11) == pytest.approx(spread(11.01), rel=0.01)
