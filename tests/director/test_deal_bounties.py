"""Bounties in a deal, and in equity."""

import random
from decimal import Decimal

import pytest
from pytest import approx

from icmkit import deal, valuation

TABLE = ("--stacks", "5000,3000,2000", "--names", "Ann,Bo,Cy")
PRIZES = ("--prizes", "500,300,200")
HEADS = ("--bounties", "40,25,17.50", "--progressive")


def test_each_player_keeps_their_head_apart_from_the_splits(cli):
    terms = (*TABLE, *PRIZES, "--tip", "3%", "--unit", "5", "--reserve", "100")
    plain, players = (cli.json("deal", *terms, *more)["players"] for more in ((), HEADS))
    assert [player["bounty"] for player in players] == ["40.00", "25.00", "17.50"]
    assert [player | {"bounty": "0.00"} for player in players] == plain


def test_a_busted_player_has_no_head_left():
    stacks, prizes = [3, 1, 0], [500, 300, 200]
    assert deal(stacks, prizes=prizes, bounties=10).total == (460, 360, 200)
    assert valuation(stacks, prizes=prizes, bounties=10).bounty == approx([15, 5, 0])


def test_envelopes_go_by_chips_and_add_up_to_the_cent():
    rng = random.Random(1)
    for _ in range(50):
        stacks = [rng.randint(1, 9999) for _ in range(rng.randint(2, 6))]
        envelopes = [Decimal(rng.randint(1, 99999)) / 100 for _ in stacks]
        shares = deal(stacks, prizes=[500], mystery=envelopes, unit=5).bounty
        assert sum(shares) == sum(envelopes)
        for stack, share in zip(stacks, shares, strict=True):
            assert abs(share - sum(envelopes) * stack / sum(stacks)) < Decimal("0.01")


@pytest.mark.parametrize("given", [HEADS, ("--mystery", "82.50", "--mystery-from", "2")])
def test_equity_values_the_bounties_by_chip_share(cli, given):
    players = cli.json("equity", *TABLE, *PRIZES, *given)["players"]
    assert [player["bounty"] for player in players] == approx([41.25, 24.75, 16.5])
    assert sum(player["equity"] for player in players) == approx(1000)


@pytest.mark.parametrize("command", ["deal", "equity"])
@pytest.mark.parametrize("kind", ["--bounties", "--mystery"])
def test_money_is_never_added_to_shares(cli, command, kind):
    shares = (command, *TABLE, "--prizes", "50,30,20", kind, "$10")
    assert "--pool" in cli.error(*shares)
    assert cli.json(*shares, "--pool", "1000")["currency"] == "USD"
    assert cli.json(command, *TABLE, "--prizes", "$50,$30,$20", kind, "$10")["currency"] == "USD"
    assert cli.json(command, *TABLE, *PRIZES, kind, "$10")["currency"] == "USD"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (("--progressive",), "progressive is for bounties"),
        (("--bounties", "10,20"), "2 bounties for 3 seats"),
        (("--bounties", "10", "--mystery", "90"), "take the place"),
        (("--mystery-from", "3"), "no pool"),
        (("--bounties", "0.125"), "cannot be paid"),
    ],
)
def test_refusals(cli, given, words):
    assert words in cli.error("deal", *TABLE, *PRIZES, *given)


@pytest.mark.parametrize("command", ["deal", "equity"])
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_saved_table_reads_back_in(cli, tmp_path, command, suffix):
    path = tmp_path / f"table.{suffix}"
    cli.text(command, *TABLE, *PRIZES, *HEADS, "--output", path)
    again = cli.json(command, "--stacks", path, *(PRIZES if suffix == "csv" else ()))
    assert again["players"] == cli.json(command, *TABLE, *PRIZES)["players"]


@pytest.mark.parametrize("form", [(), ("--format", "csv"), ("--format", "html")])
def test_prize_bounty_and_total_are_shown(cli, form):
    shown = cli.text("deal", *TABLE, *PRIZES, *HEADS, *form)
    assert all(amount in shown for amount in ("288.57", "17.50", "306.07"))
