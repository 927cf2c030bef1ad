"""The leave-one-out polynomial: for a small field, and for many outcomes at one table."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose

from icmkit import equity
from icmkit.icm import panels, race, table_in_field
from icmkit.icm.compress import compress, count_clocks
from oracles import (
    error_over_allowance,
    finishes_by_counts,
    hard_ladders,
    linear_ladder_equity,
    two_size_finishes,
)


@pytest.mark.parametrize("counts", [(1, 2, 3, 5), (4, 4, 5, 5), (1, 2, 9, 50)])
@pytest.mark.parametrize("decades", [1, 12])
def test_a_few_stack_sizes_in_any_order(counts, decades, either_method):
    rng = np.random.default_rng(sum(counts))
    sizes = 10 ** (decades * np.array([0, rng.random(), 1, rng.random()]))
    kinds = rng.permutation(np.repeat(range(4), counts))
    chances = finishes_by_counts(sizes, counts)[kinds]
    for name, ladder in hard_ladders(len(kinds), rng):
        got = equity(sizes[kinds], prizes=ladder)
        assert error_over_allowance(got, chances @ ladder, ladder.max()) < 1, name
        assert len(set(zip(kinds, got, strict=True))) == 4, name
        assert np.array_equal(got, equity(sizes[kinds], prizes=ladder)), name


@pytest.mark.parametrize("players", [18, 100])
@pytest.mark.parametrize("decades", [1, 12])
def test_every_stack_different(players, decades, either_method):
    stacks = 10 ** np.random.default_rng(players).uniform(0, decades, players)
    got = equity(stacks, prizes=range(players, 0, -1))
    assert error_over_allowance(got, linear_ladder_equity(stacks, range(players)), players) < 1
    assert error_over_allowance(equity(stacks, prizes=[1]), stacks / stacks.sum(), 1) < 1


@pytest.mark.parametrize("share_paid", [0.01, 0.15, 0.99])
@pytest.mark.parametrize("ratio", [1.9, 1e12])
def test_both_sides_of_the_hand_over(share_paid, ratio, kernels):
    def field(players):
        return np.repeat([ratio, 1], [5, players - 5]), max(int(players * share_paid), 2)

    def suits(players):
        stacks, paid = field(players)
        return kernels.suits_one_table(stacks / ratio, paid)

    first = next(players for players in range(11, 5000) if not suits(players))
    assert first > 11
    for players in (first - 1, first):
        stacks, paid = field(players)
        ladder = 1 + 100 / np.arange(1, paid + 1)
        wanted = two_size_finishes(ratio, 5, 1, players - 5, places=paid) @ ladder
        assert error_over_allowance(equity(stacks, prizes=ladder)[[0, -1]], wanted, 101) < 1


def test_a_batch_in_any_layout_gives_each_row_its_own_digits(kernels):
    rows = np.asfortranarray(np.random.default_rng(0).lognormal(10, 0.8, (3, 18)))
    singly = [equity(row, prizes=[5, 3, 2]) for row in rows]
    assert np.array_equal(equity(rows, prizes=[5, 3, 2]), singly)


def test_clocks_are_counted_as_compression_leaves_them():
    shares = np.repeat([1, 0.3, 0.1, 1e-9], [1, 47, 48, 500])
    assert count_clocks(shares) == len(compress(shares, race.chebyshev).clocks.rates)


def test_the_compiled_chances_keep_their_relative_precision():
    exposures = np.hstack([0, np.geomspace(1e-20, 1e15, 500), np.linspace(0.3, 201, 500)])
    p, q = exposures.copy(), np.empty(len(exposures))
    race._rung(p, q)
    plain_p, plain_q = panels.rung(exposures)
    assert_allclose(p, plain_p, rtol=1e-15)
    # The exposure's own rounding moves q by as much.
    assert (abs(q - plain_q) <= 5e-16 * np.maximum(exposures, 1) * plain_q).all()


@pytest.mark.parametrize("paid", [1, 3, 4, 5, 16])
def test_a_table_with_fewer_or_more_seats_than_prizes(paid, kernels):
    ladder = np.where(np.arange(16) < paid, 100 / np.arange(1, 17), 0)
    big, small = two_size_finishes(7, 4, 1, 12) @ ladder
    # Enough outcomes for the NumPy path to take them in two blocks.
    outcomes = np.random.default_rng(paid).permuted(np.tile([7.0, 7, 1, 0], (1100, 1)), axis=1)
    got = table_in_field.equities(outcomes, np.repeat([7.0, 1], [2, 11]), ladder)
    wanted = np.select([outcomes == 7, outcomes == 1], [big, small])
    assert error_over_allowance(got, wanted, 100) < 1


def test_many_outcomes_take_little_memory_and_may_share_threads():
    rng = np.random.default_rng(0)
    outcomes, elsewhere = rng.lognormal(10, 0.8, (5000, 9)), rng.lognormal(10, 0.8, 30)

    def work(_=None):
        return table_in_field.equities(outcomes, elsewhere, np.array([5.0, 3, 2]))

    first = work()
    with ThreadPoolExecutor(3) as pool:
        assert all(np.array_equal(first, again) for again in pool.map(work, range(3)))
    tracemalloc.start()
    try:
        work()
        assert tracemalloc.get_traced_memory()[1] < 4 * outcomes.nbytes
    finally:
        tracemalloc.stop()
