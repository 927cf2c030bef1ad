"""Mystery bounties, against sums worked by hand."""

import numpy as np
import pytest
from pytest import approx

import icmkit
import slow_look_ahead as slow
from icmkit import InputError, Table
from icmkit.solvers.look_ahead import search
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import as_objective, untouched
from icmkit.solvers.pots import post, settle

# With one prize, ICM is the share of the chips, so every figure can be worked by hand.
STACKS, ONE_PRIZE = [40, 30, 20, 10], [100]
POSTS = {"blinds": (0.5, 1), "bb_ante": 1}
TYPED = ["--stacks", "40,30,20,10", "--prizes", "100"]


def worth_after(table, order):
    return as_objective(ONE_PRIZE).worth(table, [settle(table, post(table), order)])[0]


@pytest.mark.parametrize(
    ("given", "envelope", "pool"),
    [
        ({"mystery": 60}, 20, 60),
        ({"mystery": 60, "mystery_from": 4}, 20, 60),
        ({"mystery": 60, "mystery_from": 9}, 20, 60),
        ({"mystery": 60, "mystery_from": 3}, 0, 60),
        ({"mystery": 60, "bounties": 0, "progressive": None}, 20, 60),
        ({"mystery": [5, 5, 50]}, 20, 60),
        ({"mystery": [5, 5, 20, 50]}, 20, 80),
        ({"mystery": [10, 50], "mystery_from": 3}, 0, 60),
    ],
)
def test_a_knockout_pays_the_mean_envelope_and_the_rest_goes_by_chips(given, envelope, pool):
    shares = np.array([0.5, 0.3, 0.2, 0])
    expected = shares * (100 + pool - envelope) + [envelope, 0, 0, 0]
    assert worth_after(Table(STACKS, **given), {0: 0, 3: 1}) == approx(expected)


def test_the_other_tables_draw_from_the_same_pool_and_players_without_chips_do_not():
    assert Table(STACKS, field=[50, 50, 0], mystery=60).bounties == (12,) * 4
    assert Table(STACKS, players_left=7, chips_in_play=200, mystery=60).bounties == (10,) * 4
    assert Table(STACKS, field=[50], mystery=60, mystery_from=4).bounties == (0,) * 4
    assert Table([40, 30, 20, 0], mystery=60, mystery_from=3).bounties[0] == 30


def test_a_hand_that_crosses_the_starting_place_pays_no_envelope():
    table = Table(STACKS, mystery=60, mystery_from=3)
    assert worth_after(table, {0: 0, 2: 1, 3: 1}) == approx([0.7 * 160, 0.3 * 160, 0, 0])


@pytest.mark.parametrize("mystery", [60, [60], [10, 50]])
def test_the_last_knockout_leaves_the_winner_the_whole_pool(mystery):
    assert worth_after(Table([70, 30], mystery=mystery), {0: 0, 1: 1}) == approx([160, 0])


def test_calling_and_bubble_factors_count_the_envelope():
    # The first seat has 64. Against the last, it wins 20 + 50% of 140, or is left 30% of 160.
    table = Table(STACKS, mystery=60)
    called = icmkit.call_or_fold(table, prizes=ONE_PRIZE, hero=0, against=3, win=0.5)
    assert (called.fold, called.call) == approx((64, (90 + 48) / 2))
    factors = icmkit.bubble_factors(STACKS, prizes=ONE_PRIZE, mystery=60, mystery_from=4)
    assert factors.bubble_factor[0, 3] == approx(16 / 26)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"mystery": [10, 50]}, "2 envelopes for 3 knockouts"),
        ({"mystery": 60, "bounties": 5}, "mystery= or bounties="),
        ({"mystery": 60, "progressive": True}, "mystery= or progressive="),
        ({"mystery": 60, "bounty_pool": 60}, "mystery= or bounty_pool="),
        ({"mystery": 60, "mystery_from": 1}, "2 or more"),
        ({"mystery": -1}, "zero or more"),
        ({"mystery": [1e308] * 3}, "finite"),
        ({"mystery_from": 3}, "no pool"),
    ],
)
def test_a_mystery_that_makes_no_sense_is_refused(given, said):
    with pytest.raises(InputError, match=said):
        Table(STACKS, **given)


@pytest.mark.parametrize("place", [None, 2])
def test_chip_ev_refuses_a_mystery_whether_or_not_it_has_started(place):
    table = Table([5, 5, 5], **POSTS, mystery=60, mystery_from=place)
    with pytest.raises(InputError, match="chip EV") as refused:
        icmkit.push_fold(table, chip_ev=True)
    assert refused.value.field == "mystery"


def test_a_copy_works_the_envelope_out_again():
    table = Table(STACKS, names=list("ABCD"), bounties=[0] * 4, mystery=60, mystery_from=3)
    assert len({table, table.replace()}) == 1
    assert table not in (table.replace(mystery_from=2), table.replace(mystery=[30, 30]))
    assert table.replace(stacks={"B": 30, "A": 50, "C": 20}).bounties == (30, 30, 30)
    assert table.replace(mystery=None) == Table(STACKS, names=list("ABCD"))


@pytest.mark.slow
def test_the_cache_tells_apart_mysteries_that_differ_only_in_later_hands():
    def solved(place, cache):
        table = Table([4, 3, 5], **POSTS, field=[6], mystery=90, mystery_from=place)
        return icmkit.push_fold(table, prizes=[50, 30], look_ahead=1, cache=cache).node(0).gain

    assert solved(2, cache=True) != solved(3, cache=True) == solved(3, cache=False)


@pytest.mark.parametrize("mystery", [90, [10, 80], [10, 20, 60]])
def test_one_hand_ahead_is_the_full_solver_across_the_starting_place(mystery):
    table, prizes = Table([5, 12, 3, 8], **POSTS, mystery=mystery, mystery_from=3), [50, 30, 20]
    endings = [settle(table, post(table), {winner: 0, 2: 1}) for winner in (0, 1, 3)]
    icm = as_objective(prizes)
    ours = looking_ahead(icm, table, 1).worth(table, endings)
    twin = slow.one_hand_ahead(prizes).worth(table, endings)
    assert np.abs(ours - twin).mean() < 0.06 * np.abs(icm.worth(table, endings) - twin).mean()


@pytest.mark.slow
def test_each_later_hand_pays_by_its_own_players_and_pool(monkeypatch):
    seen, play = set(), search.play

    def watched(tables, posts):
        for *heads, pool in (
            np.column_stack([tables.bounties, tables.bounty_pool]).round(6).tolist()
        ):
            seen.add((len(heads), *set(heads), pool))
        return play(tables, posts)

    monkeypatch.setattr(search, "play", watched)
    table = Table([3, 4, 2, 5, 6], **POSTS, mystery=90, mystery_from=4)
    ahead = looking_ahead(as_objective([50, 30, 20]), table, 3)
    assert ahead.worth(table, [untouched(table)]).sum() == approx(190)
    # Three players have the whole pool if two bust at once, and otherwise one envelope is gone.
    assert seen == {(5, 0, 90), (4, 30, 90), (3, 45, 90), (3, 30, 60)}


def test_an_envelope_for_each_player_looks_ahead_like_fixed_bounties():
    mystery, fixed = (
        icmkit.future_equity(Table([5, 9, 3, 6], **POSTS, **given), prizes=[50, 30], look_ahead=2)
        for given in ({"mystery": [5, 5, 10, 60]}, {"bounties": 20})
    )
    assert mystery == approx(fixed)
    assert mystery.sum() == approx(160)


def test_the_command_reads_envelopes_and_says_what_it_made_of_them(cli):
    answer = cli.json("bubble", *TYPED, "--mystery", "$50 2x$5")
    mystery = {"pool": 60, "envelopes": [50, 5, 5], "from": None, "mean": 20, "knockout": 20}
    assert (answer["mystery"], answer["currency"]) == (mystery, "USD")
    assert answer["bubble_factor"][0][3] == approx(16 / 26)
    shown = cli.text("bubble", *TYPED, "--mystery", "50 2x5", "--mystery-from", "3")
    shown = " ".join(shown.split())
    assert "until 3 players are left, and then the mean envelope of 20.00" in shown
    assert "keeps 1 envelope" in shown


def test_a_chart_with_a_mystery_calls_wider(cli):
    def calls(*more):
        chart = ["--depths", "8", "--seats", "3", "--prizes", "50,30,20"]
        return cli.json("pushfold", *chart, *more)["nodes"][-1]["shares"][0]

    assert calls("--mystery", "100") > 1.2 * calls()


def test_a_mystery_replaces_the_bounties_of_a_hand():
    (hand,) = icmkit.read_hands(
        "PokerStars Hand #1: Tournament #2, $5+$4+$1 USD Hold'em No Limit - Level I (10/20) - "
        "2026/01/01 12:00:00 ET\nTable '2 1' 9-max Seat #1 is the button\n"
        "Seat 1: Ann (500 in chips, $4 bounty)\nSeat 2: Bo (500 in chips, $6 bounty)\n"
        "Ann: posts small blind 10\nBo: posts big blind 20\n*** HOLE CARDS ***\nAnn: folds\n"
        "Uncalled bet (10) returned to Bo\nBo collected 20 from pot\n*** SUMMARY ***\n"
        "Total pot 20 | Rake 0\n"
    )
    assert Table.from_hand(hand).bounties == (4, 6)
    table = Table.from_hand(hand, mystery=30)
    assert (table.bounties, table.progressive, table.notices) == ((30, 30), None, ())


def test_the_envelopes_reverse_a_real_call(corpus):
    hands = icmkit.read_hands(corpus / "nights/ggpoker")
    hand = next(hand for hand in hands if hand.id == "BR1064994395")

    def gain(**given):
        solved = icmkit.push_fold(Table.from_hand(hand, **given), prizes=[100, 75, 50])
        return solved.node("Hero", ["4b4890a7"]).gain["55"]

    assert gain() == approx(-5.58, abs=0.05)
    assert 4 < gain(mystery=5 * 0.945 * 25, mystery_from=9) < 5
