"""Showdowns of four or more: their outcomes, and the deals that value them."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

from icmkit import Table
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES
from icmkit.holdem.notation import class_weights
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.showdown import showdown
from icmkit.solvers.multiway.estimates import Estimates, Pot
from icmkit.solvers.multiway.outcomes import by_bet, outcome_numbers, settle_outcomes
from icmkit.solvers.pots import post, settle
from icmkit.solvers.pushfold.tree import tree_of


@pytest.mark.parametrize("seed", range(12))
def test_outcomes_settle_as_finishing_orders_do(seed):
    rng = np.random.default_rng(seed)
    table = Table(
        rng.choice([30, 70, 200, 200, 450, 900], 6),
        blinds=(50, 100),
        bb_ante=100 * (seed % 2),
        bounties=rng.integers(1, 9, 6),
        progressive=seed % 3 == 0,
    )
    path = tuple({*rng.choice(6, 4, replace=False).tolist(), *post(table).all_in})
    posted = tree_of(table).all_in(path)
    seats = by_bet(posted.live, path)
    outcomes = settle_outcomes(table, posted, seats)
    for strengths in product(range(3), repeat=len(seats)):
        plain = settle(table, post(table), dict(zip(seats, np.negative(strengths), strict=True)))
        ours = outcomes[outcome_numbers(np.array(strengths)[:, None])[0]]
        assert (list(ours.stacks), list(ours.cash)) == (approx(plain.stacks), approx(plain.cash))


def estimated(ranges, deals):
    """Each player's share of one pot, by class."""
    table = Table([1] * len(ranges))
    seats = tuple(range(len(ranges)))
    posted = post(table)._replace(live=[1.0] * len(ranges))
    payoffs = np.array([end.stacks for end in settle_outcomes(table, posted, seats)]) / len(ranges)
    estimates = Estimates(len(ranges))
    estimates.add([Pot(seats, payoffs)])
    chances = np.array([class_weights(combo_weights(hands, field="")) for hands in ranges])
    chances *= CLASS_SIZES
    estimates.deal(chances, np.array(seats), np.full(len(seats), deals), np.array([deals]), keep=0)
    return estimates


@pytest.mark.parametrize(
    "ranges", [["TT+ AQ+", "15%", "any", "40%"], ["AK", "AK", "QQ+ AK", "22-66", "76s 65s"]]
)
def test_each_class_gets_the_share_that_whole_deals_give_it(ranges):
    estimates = estimated(ranges, 60_000)
    assert estimates.means.sum() == approx(1)
    for seat, hand in product([0, len(ranges) - 1], ["KK", "A5s", "T9s", "72o", "22"]):
        held = [*ranges[:seat], hand, *ranges[seat + 1 :]]
        dealt = showdown(
            [combo_weights(one, field="") for one in held], samples=40_000, most_matchups=0
        )
        share = dealt.chances @ ((dealt.orders[:, seat] == 0) / (dealt.orders == 0).sum(axis=1))
        assert estimates.values[seat, CLASS_NAMES.index(hand)] == approx(share, abs=0.014)


def test_ranges_that_cannot_be_dealt_together_still_rank_the_hands():
    values = dict(zip(CLASS_NAMES, estimated(["AA"] * 5, 2000).values[4], strict=True))
    assert 1 > values["AA"] > values["72o"] > 0
