import json
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from matplotlib.figure import Figure

import icmkit
from icmkit import InputError, entry_value
from icmkit.core.limits import FULL
from icmkit.pages import jobs
from running import Running


def plain_equity(stacks, prizes, seat):
    """Every finishing order, one by one. A player with no chips comes last."""
    live = [at for at, stack in enumerate(stacks) if stack]
    prizes = [*prizes, *[0] * len(stacks)]
    if seat not in live:
        return prizes[len(live)]
    total = 0
    for order in permutations(live):
        chance, left = 1, sum(stacks)
        for at in order:
            chance, left = chance * stacks[at] / left, left - stacks[at]
        total += chance * prizes[order.index(seat)]
    return total


def test_the_worked_figure(cli):
    answer = cli.json(
        "entry", "--stacks", "5x1800", "--prizes", "45,27,18", "--chips", 1000, "--cost", 10
    )
    exact = plain_equity([Fraction(1800)] * 5 + [1000], [50, 30, 20], 5)
    assert round(answer["value"], 2) == 10.76
    assert [answer[key] for key in ("value", "cost", "gain", "roi")] == pytest.approx(
        [exact, 10, exact - 10, exact / 10 - 1]
    )


@pytest.mark.parametrize("seed", range(24))
def test_against_every_finishing_order(seed):
    rng = np.random.default_rng(seed)
    stacks = rng.integers(500, 9000, rng.integers(3, 6)).tolist()
    prizes = sorted(rng.integers(50, 900, rng.integers(1, 4)).tolist(), reverse=True)
    chips, edge, overlay = int(rng.integers(500, 4000)), [0, 0.25][seed % 2], [0, 30, 500][seed % 3]
    player = [None, 0, 0, None][seed // 6]
    if seed // 6 == 2:
        stacks[0] = 0
    heads = rng.integers(10, 40, len(stacks)).tolist()
    whole = icmkit.read_prizes(prizes, pool=sum(prizes))
    given = {"prizes": whole, "chips": chips, "player": player, "overlay": overlay, "fee": 8}
    given |= {"bounties": heads, "bounty": 10, "skill": edge or None, "currency": "KWD"}
    result = entry_value(stacks, cost=100, **given)

    before, seat = ([*stacks, 0], len(stacks)) if player is None else (stacks, player)
    before = [stack * (1 + edge * (at == seat)) for at, stack in enumerate(before)]
    after = [stack + chips * (1 + edge) * (at == seat) for at, stack in enumerate(before)]
    grown = [prize * (1 + max(82 - overlay, 0) / sum(prizes)) for prize in prizes]
    forgone = 0 if player is None else plain_equity(before, prizes, seat)
    left = sum(head for head, stack in zip(heads, stacks, strict=True) if stack)
    bounties = after[seat] / sum(after) * (left + 10) - before[seat] / sum(before) * left
    assert result.prize_value == pytest.approx(plain_equity(after, grown, seat) - forgone)
    assert result.bounty_value == pytest.approx(bounties)
    if result.break_even_cost > 18:
        assert entry_value(stacks, cost=result.break_even_cost, **given).gain == pytest.approx(
            0, abs=1e-9
        )


def test_a_large_field_against_a_simulation():
    rng = np.random.default_rng(1)
    stacks, prizes = rng.lognormal(10, 0.7, 60), np.linspace(900, 100, 20)
    result = entry_value(stacks, prizes=prizes, chips=15_000, cost="100+10")
    clocks = rng.exponential(size=(100_000, 61)) / np.append(stacks, 15_000)
    places = (clocks[:, :-1] < clocks[:, -1:]).sum(axis=1)
    won = np.pad(prizes * 1.01, (0, 41))[places]
    assert result.value == pytest.approx(won.mean(), abs=4 * won.std() / 100_000**0.5)


def test_before_anyone_is_out_an_entry_loses_just_its_fee():
    prizes = icmkit.payout_ladder(1_000_000, entries=10_000)
    result = entry_value(
        players_left=10_000, chips_in_play=2e8, prizes=prizes, chips=20_000, cost="100+50+9"
    )
    assert (result.prize_value, result.bounty_value, result.gain) == pytest.approx((100, 50, -9))


def test_when_the_winner_takes_all_only_the_bounties_that_are_gone_matter():
    """Of 100 entries at 20 with a bounty of 10, 40 are left. A new entry has 1 chip in 101."""
    offer = {"players_left": 40, "chips_in_play": 1e5, "prizes": [2000], "chips": 1000, "cost": 30}
    fixed = entry_value(**offer, bounty=10)
    assert [point.value for point in fixed.curve] == pytest.approx(
        [(2020 + 10 * point.players_left + 10) / 101 for point in fixed.curve]
    )
    assert [notice.code for notice in fixed.notices] == ["bounties_taken_as_fixed"]
    assert entry_value(**offer, bounties=10).value == fixed.value
    mystery = entry_value(**offer, bounty=10, mystery=1000, mystery_from=11)
    assert [point.value for point in mystery.curve] == pytest.approx(
        [(2030 + 100 * min(point.players_left - 1, 10)) / 101 for point in mystery.curve]
    )
    pool, by_players = 640, {}
    for players in range(40, 0, -1):
        by_players[players] = (2030 + pool) / 101
        pool -= pool / players / 2
    progressive = entry_value(**offer, bounty=10, bounty_pool=640, progressive=True)
    assert [point.value for point in progressive.curve] == pytest.approx(
        [by_players[point.players_left] for point in progressive.curve]
    )


def test_an_add_on_is_worth_less_to_a_larger_stack():
    offer = {"prizes": [50, 30, 20], "chips": 1000, "cost": 10, "player": 0}
    curve = entry_value([500, 3000, 3000, 3500], **offer).curve
    assert [point.value for point in curve] == sorted((p.value for p in curve), reverse=True)
    (halfway,) = (point for point in curve if point.stack == 5000)
    others = [stack * 5000 / 9500 for stack in (3000, 3000, 3500)]
    assert halfway.value == pytest.approx(entry_value([5000, *others], **offer).value)


def test_the_plot_holds_the_figures():
    result = entry_value([1800] * 5, prizes=[45, 27, 18], chips=1000, cost=10)
    ax = result.plot(Figure().subplots())
    worth, cost = ax.get_lines()
    assert list(worth.get_xdata()) == [5, 4, 3] and ax.xaxis_inverted()
    assert (worth.get_ydata()[0], cost.get_ydata()[0]) == (result.value, 10)


@pytest.mark.parametrize("claim", ["+20%", "20%", "3=20%"])
def test_the_command_takes_an_edge_for_the_new_entry(cli, claim):
    offer = ["--stacks", "60,40", "--prizes", "£10", "--chips", 10, "--cost", 1, "--skill", claim]
    answer = cli.json("entry", *offer)
    assert (answer["value"], answer["skill_value"]) == pytest.approx(
        (11 * 12 / 112, 11 * 12 / 112 - 1)
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--prizes 50,30,20 --cost 110", "look like shares"),
        ("--pool 900 --curve standard --cost 10", "how many places"),
        ("--prizes 45,27,18 --cost 5+4+1 --progressive", "what is left to win"),
        ("--prizes 45,27,18 --cost 10 --mystery 40", "how much of the cost"),
        ("--prizes 45,27,18 --cost 10 --player 9", "no seat"),
        ("--prizes 45,27,18 --cost 10 --players-left 9", "go together"),
    ],
)
def test_what_is_not_known_is_asked_for(cli, options, words):
    assert words in cli.error("entry", "--stacks", "5x1800", "--chips", 1000, *options.split())


def test_prizes_that_do_not_fit_the_chips_are_noticed():
    result = entry_value([1800] * 5, prizes=[25], chips=1000, cost=10)
    assert [notice.code for notice in result.notices] == ["pool_does_not_fit_chips"]
    with pytest.raises(InputError, match="needs the player's stack"):
        entry_value(players_left=5, chips_in_play=9000, prizes=[90], chips=1, cost=1, player=0)


def late_entry(night):
    job = jobs.Job("view", "late_entry", json.dumps({"text": json.dumps(night.night)}).encode())
    return json.loads(jobs.do(job, FULL, lambda *_: None).content)["summary"]


def test_a_night_values_a_late_entry_with_its_own_prizes_and_bounties():
    night = Running("ABCD", buy_in="33", fee="3", bounty="10", shares="100")
    assert late_entry(night) == "A late entry is worth about 30.00 now: -9% on its cost"
    night.do("bust", player="D", by=["A"])
    # A fifth of the chips wins a fifth of the pool, and of the four bounties that are left.
    assert "about 28.00" in late_entry(night)
    night.do("settings", settings={"guarantee": "200"})
    assert "about 48.00" in late_entry(night)
    night.do("save", prizes=["150", "50"])
    assert late_entry(night) == ""


@pytest.mark.parametrize("left", [400, 990])
def test_a_rebuy_after_a_bust_in_a_large_field_is_a_new_entry(cli, left):
    offer = f"--players-left {left} --chips-in-play 10m --chips 1e4 --pool 1e5 --curve standard "
    offer += "--paid 150 --cost 100"
    rebuy = cli.json("entry", *offer.split(), "--stacks", "Ann:0", "--player", "Ann")
    assert rebuy["value"] == pytest.approx(cli.json("entry", *offer.split())["value"])
    assert {point["players_left"] for point in rebuy["curve"]} == {left}
    assert "every stack is 0" in cli.error(
        "entry", "--stacks", "0,0", "--prizes", 9, "--chips", 1, "--cost", 1
    )


def test_one_more_chip_in_play_hardly_moves_the_answer():
    offer = {"players_left": 9, "prizes": [450, 270, 180], "chips": 10_000, "cost": 100}
    assert entry_value(chips_in_play=90_001, **offer).value == pytest.approx(100, abs=0.01)


def test_the_top_of_a_ladder_alone_is_asked_about(cli):
    top = [20_000, 14_000, 10_000, 7000, 5000, 4000, 3000, 2000, 1500]
    with pytest.raises(InputError, match="only the top of the ladder"):
        entry_value(players_left=400, chips_in_play=1e7, prizes=top, chips=1e4, cost="100+9")
    offer = ["entry", "--players-left", 400, "--chips-in-play", "10m", "--chips", "10k"]
    offer += ["--cost", "100+9", "--prizes"]
    for prizes in (" ".join(map(str, top)), " ".join(f"{prize / 1000}%" for prize in top)):
        assert "only the top of the ladder" in cli.error(*offer, prizes, "--pool", 100_000)
    whole = cli.json(*offer, " ".join(map(str, top)), "--pool", sum(top))
    assert whole["roi"] == pytest.approx(-0.386, abs=0.001)
