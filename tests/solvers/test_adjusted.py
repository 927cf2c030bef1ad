"""Figures adjusted for a claimed edge, or for the coming blinds."""

from decimal import Decimal

import numpy as np
import pytest

import icmkit

STACKS, PRIZES = {"Ann": 5000, "Bo": 2000, "Cy": 3000}, [500, 300, 200]
BUBBLE = {"prizes": [50, 30, 20], "blinds": (0.5, 1), "bb_ante": 1, "look_ahead": 1}
TABLE = ["--stacks", "5000,2000,3000", "--prizes", "500,300,200", "--names", "Ann,Bo,Cy"]


def test_an_edge_is_a_larger_stack_and_leaves_icm_alone():
    result = icmkit.valuation(STACKS, prizes=PRIZES, skill={"Ann": 0.2, 2: "-10%"})
    assert result.adjusted == pytest.approx(icmkit.equity([6000, 2000, 2700], prizes=PRIZES))
    assert (result.equity == icmkit.equity(STACKS, prizes=PRIZES)).all()
    assert [one.code for one in result.notices] == ["skill_claimed"]


def test_finishing_chances_count_the_edge():
    result = icmkit.finish_chances(STACKS, prizes=PRIZES, skill={"Ann": 0.2})
    assert result.places[:, 0] == pytest.approx([6 / 11, 2 / 11, 3 / 11])
    assert result.by_icm.places[:, 0] == pytest.approx([0.5, 0.2, 0.3])


def test_the_adjusted_split_is_icm_on_the_claimed_stacks_under_any_terms():
    rng = np.random.default_rng(0)
    for _ in range(40):
        stacks, edge = (
            rng.integers(1, 9000, 5) * [1, 1, 1, 1, rng.integers(2)],
            rng.uniform(-0.9, 1),
        )
        terms = {"prizes": [500, 300, 200, 100], "reserve": 50, "unit": 5, "save": 60}
        deal = icmkit.deal(stacks, skill={1: edge}, **terms)
        assert deal.adjusted == icmkit.deal(stacks * [1, 1 + edge, 1, 1, 1], **terms).icm
        assert deal.icm == icmkit.deal(stacks, **terms).icm
        tipped = icmkit.deal(stacks, skill={1: edge}, tip="3%", **terms)
        assert sum(tipped.adjusted) + tipped.tip + tipped.reserve == tipped.prize_pool


def test_a_deal_looks_ahead_from_its_button_and_pays_the_busted_their_place():
    seated = icmkit.deal([20, 22, 6, 3], **BUBBLE)
    assert (seated.icm[3], seated.adjusted[3]) == (Decimal("10.18"), Decimal("7.22"))
    listed = icmkit.deal([3, 0, 20, 22, 6], button=3, **BUBBLE)
    assert [listed.adjusted[seat] for seat in (2, 3, 4, 0, 1)] == [*seated.adjusted, 0]
    assert listed.adjustment.posting == (4, 0)


def test_positions_follow_the_button(cli):
    ahead = ["--blinds", "200/400", "--fgs", "1", "--button", "Cy"]
    answer = cli.json("deal", *TABLE, *ahead, "--skill", "BB=20%", "--lock", "SB=400")
    assert (answer["skill"][0]["seat"], answer["players"][0]["negotiated"]) == (2, "400.00")
    deal = icmkit.deal([3, 0, 20, 22, 6], button=3, skill={"BB": 0.2}, lock={"SB": 20}, **BUBBLE)
    assert (deal.adjustment.skill, deal.locked) == (((0, 0.2),), (4,))


def test_prizes_that_are_all_alike_leave_nothing_to_adjust():
    deal = icmkit.deal([9, 2, 5], **BUBBLE | {"prizes": [40, 40, 40]}, skill={0: 0.5})
    assert deal.adjusted == (40, 40, 40)


def test_counts_in_rank_order_are_doubted_as_a_seating():
    def codes(stacks):
        return [one.code for one in icmkit.valuation(stacks, **BUBBLE).notices]

    assert (codes([19, 12, 6, 3]), codes([12, 19, 6, 3])) == (["stacks_in_rank_order"], [])


@pytest.mark.parametrize("command", ["equity", "finish", "deal"])
def test_each_command_says_whose_claim_it_is(cli, command):
    text = cli.text(command, *TABLE, "--skill", "Ann=+20%,3=-10%")
    assert "That edge is your own claim" in " ".join(text.split())
    answer = cli.json(command, *TABLE, "--skill", "Ann=+20%", "--skill", "Cy=-0.1")
    assert answer["skill"] == [{"seat": 1, "edge": 0.2}, {"seat": 3, "edge": -0.1}]


def test_only_the_adjusted_sheet_carries_the_claim(cli):
    command = ["deal", *TABLE, "--skill", "Ann=20%", "--format", "html"]
    assert "own claim" not in cli.text(*command)
    assert cli.text(*command, "--split", "adjusted").count("own claim") == 1


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("command", ["equity", "deal", "finish"])
def test_an_adjusted_answer_reads_back_in(cli, tmp_path, command, ending):
    path = tmp_path / f"answer.{ending}"
    ahead = ["--fgs", "1", "--blinds", "200/400", "--next-blinds", "300/600"] * (
        command != "finish"
    )
    cli.text(command, *TABLE, "--skill", "Ann=20%", *ahead, "--output", path)
    assert icmkit.read_stacks(path).stacks.tolist() == list(STACKS.values())
    assert ending == "csv" or list(icmkit.read_prizes(path)) == PRIZES


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--skill", "Ann=20"], "like +20%"),
        (["--skill", "Ann=1.2"], "like +20%"),
        (["--skill", "Ann=1"], "like +20%"),
        (["--skill", "Ann=-100%"], "above -100%"),
        (["--skill", "Ann=nan"], "like +20%"),
        (["--skill", "Ann"], "Write it like"),
        (["--skill", "Di=5%"], 'no seat "Di"'),
        (["--skill", "Ann=5%", "--skill", "1=5%"], "twice"),
        (["--split", "adjusted"], "needs skill or a look-ahead"),
        (["--blinds", "100/200"], "Add --look-ahead auto"),
        (["--button", "Ann"], "Add --look-ahead auto"),
        (["--look-ahead", "1"], "needs blinds"),
    ],
)
def test_bad_options(cli, options, words):
    assert words in cli.error("deal", *TABLE, *options)


def test_a_look_ahead_is_for_one_table():
    with pytest.raises(icmkit.InputError, match="one table of 2 to 10, and 11 have chips"):
        icmkit.deal(range(1, 12), **BUBBLE)
