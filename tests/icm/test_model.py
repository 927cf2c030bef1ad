from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from icmkit import InputError, equity, finish_probabilities
from oracles import equity_by_permutations, error_over_allowance, finishes_by_permutations

PUBLISHED = [
    # blog.gtowizard.com/icm-basics
    ([50, 30, 20], [70, 30], [45.18, 32.25, 22.57], 0.005),
    # pokerkit's documentation, which cuts its figures off at two decimals
    ([25, 87, 88], [50, 30, 20], [25.69, 37.08, 37.21], 0.01),
    ([198, 1, 1], [50, 30, 20], [49.79, 25.1, 25.1], 0.01),
    # hold-em-k.com, "Edge-based final table deals"
    ([100000, 70000, 50000, 20000], [200, 120, 80, 50], [140.84, 123.8, 108.96, 76.4], 0.005),
    # the bubble of docs/icm.md, and a six-way table in whole dollars
    ([5000, 3000, 1500, 500], [45, 27, 18], [34, 28.16, 20.3, 7.54], 0.005),
    ([45, 32, 28, 19, 12, 8], [1000, 600, 400, 250, 0, 0], [582, 484, 446, 342, 234, 163], 0.5),
]

stacks_lists = st.one_of(
    st.lists(st.integers(0, 10**6), min_size=1, max_size=10),
    st.lists(st.integers(0, 10**6), min_size=11, max_size=70),
    st.lists(st.integers(1000, 1010), min_size=50, max_size=120),
).filter(any)
prize_lists = st.lists(st.integers(0, 10**4), min_size=1, max_size=40).filter(any)


@pytest.mark.parametrize(("stacks", "prizes", "expected", "tolerance"), PUBLISHED)
def test_published_figures(stacks, prizes, expected, tolerance):
    assert_allclose(equity(stacks, prizes=prizes), expected, atol=tolerance, rtol=0)


@pytest.mark.parametrize(
    ("players", "decades"), [(2, 12), (3, 1), (5, 12), (6, 4), (7, 12), (8, 2)]
)
def test_a_table_matches_every_permutation(players, decades):
    rng = np.random.default_rng(players)
    stacks = [1, 10**decades, *np.round(10 ** rng.uniform(0, decades, players - 2)).tolist()]
    exact = np.array(finishes_by_permutations(stacks), dtype=float)
    prizes = rng.integers(0, 100, players) + np.eye(players)[0]
    assert_allclose(finish_probabilities(stacks), exact, rtol=1e-12)
    assert error_over_allowance(equity(stacks, prizes=prizes), exact @ prizes, prizes.max()) < 0.01


@pytest.mark.parametrize(
    ("stacks", "prizes", "expected"),
    [
        ([60, 40, 0], [50, 30, 20], [42, 38, 20]),
        ([0, 7, 0], [50, 30, 20], [25, 50, 25]),
        ([5], [50, 30], [50]),
        ([1, 1], [50, 30, 20], [40, 40]),
        ([3, 1], [0, 100], [25, 75]),
        ([3, 1], [0, 0, 5], [0, 0]),
        ([1e308, 1e308], [1e308, 0], [5e307, 5e307]),
        ([3e-320, 1e-320], [4], [3, 1]),
        ([0] * 30 + [1] * 20, [20] * 21, [2 / 3] * 30 + [20] * 20),
    ],
)
def test_rules_of_the_model(stacks, prizes, expected, kernels):
    assert_allclose(equity(stacks, prizes=prizes), expected, rtol=1e-13)


@pytest.mark.parametrize(
    "kind",
    [tuple, np.array, pd.Series, lambda x: map_list(Decimal, x), lambda x: map_list(Fraction, x)],
)
def test_any_container_works(kind):
    result = equity(kind([5, 3, 2]), prizes=kind([7, 3]))
    assert (type(result), result.dtype) == (np.ndarray, np.float64)
    assert_allclose(result, np.array(equity_by_permutations([5, 3, 2], [7, 3]), dtype=float))


def map_list(kind, values):
    return [kind(value) for value in values]


@pytest.mark.parametrize("players", [1, 4, 9, 14])
def test_a_batch_is_its_rows(players, kernels):
    rng = np.random.default_rng(players)
    tables = rng.integers(0, 4, (40, players)) + np.eye(players)[rng.integers(players, size=40)]
    prizes = [9, 5, 0, 2]
    assert_allclose(
        equity(tables, prizes=prizes), [equity(t, prizes=prizes) for t in tables], 1e-12
    )
    assert_allclose(finish_probabilities(tables), [finish_probabilities(t) for t in tables])
    assert equity(tables[:0], prizes=prizes).shape == (0, players)


@pytest.mark.parametrize(
    ("stacks", "prizes", "field", "words"),
    [
        ([5, -3], [1], "stacks", 'stack 2 is "-3"'),
        ([5, np.nan], [1], "stacks", 'stack 2 is "nan"'),
        ([5, 3], [1, np.inf], "prizes", 'prize 2 is "inf"'),
        ([5, "3"], [1], "stacks", 'stack 2 is "3", a str'),
        ([5, None], [1], "stacks", "stack 2"),
        ([True, False], [1], "stacks", "a bool"),
        ([5, 10**400], [1], "stacks", "stack 2"),
        (np.ma.array([5, 3], mask=[0, 1]), [1], "stacks", "stack 2"),
        ([[5, 3], [1, -1]], [1], "stacks", "stack 2 of table 2"),
        ([[5, 3], [0, 0]], [1], "stacks", "every stack of table 2 is 0"),
        ([[5, 3], [1]], [1], "stacks", "different lengths"),
        ("5,3", [1], "stacks", "a list of numbers"),
        ({5, 3}, [1], "stacks", "a list of numbers"),
        ([], [1], "stacks", "empty"),
        ([0, 0], [1], "stacks", "every stack is 0"),
        ([5], [], "prizes", "empty"),
        ([5], [0, 0], "prizes", "every prize is 0"),
        ([1.1e12, 0, 1], [1], "stacks", "limit of 1,000,000,000,000 times stack 3"),
        (range(10**12), [1], "stacks", "limit of 2,000,000"),
    ],
)
def test_bad_input_is_named(stacks, prizes, field, words):
    with pytest.raises(InputError) as caught:
        equity(stacks, prizes=prizes)
    assert words in str(caught.value)
    assert caught.value.field == field


@pytest.mark.parametrize("size", [6, 30, 900])
def test_a_part_of_the_finishes(size, kernels):
    stacks = np.random.default_rng(size).integers(0, 50, size) + np.eye(size)[1]
    whole = finish_probabilities(stacks)
    for players in ([4, 0, 4], list(range(size - 1, 0, -2))):
        part = finish_probabilities(stacks, players=players, places=5)
        assert_allclose(part, whole[players, :5], atol=1e-14)


@pytest.mark.parametrize(
    "arguments",
    [{"players": [3]}, {"players": [-1]}, {"players": 1}, {"places": 0}, {"places": 1.5}],
)
def test_a_bad_part_is_refused(arguments):
    with pytest.raises(InputError, match=next(iter(arguments))):
        finish_probabilities([3, 2, 1], **arguments)


def test_too_many_finishes_are_refused():
    with pytest.raises(InputError, match="limit of 25,000,000"):
        finish_probabilities(np.ones(5001))


@pytest.mark.usefixtures("kernels")
@given(stacks_lists, prize_lists)
def test_money_is_conserved(stacks, prizes):
    assert equity(stacks, prizes=prizes).sum() == pytest.approx(sum(prizes[: len(stacks)]), 1e-12)


@pytest.mark.usefixtures("kernels")
@given(stacks_lists)
def test_finishes_sum_to_one_both_ways(stacks):
    chances = finish_probabilities(stacks)
    assert chances.min() >= 0
    assert_allclose([chances.sum(axis=0), chances.sum(axis=1)], 1, rtol=1e-12)


@given(stacks_lists, prize_lists, st.floats(1e-200, 1e200), st.integers(0, 99))
def test_unit_and_order_change_nothing(stacks, prizes, unit, seed):
    order = np.random.default_rng(seed).permutation(len(stacks))
    moved = equity(np.array(stacks)[order] * unit, prizes=prizes)
    assert error_over_allowance(moved, equity(stacks, prizes=prizes)[order], max(prizes)) < 1


@pytest.mark.usefixtures("kernels")
@given(stacks_lists, prize_lists)
def test_equal_stacks_get_the_same_and_more_chips_never_less(stacks, prizes):
    stacks = np.sort([*stacks, stacks[0]])
    steps = np.diff(equity(stacks, prizes=sorted(prizes, reverse=True)))
    assert steps.min() >= -1e-13 * max(prizes)
    assert np.abs(steps[np.diff(stacks) == 0]).max() <= 1e-15 * max(prizes)


def test_real_states_conserve_their_pool_and_match_the_published_error(real_states):
    assert len(real_states) == 2908
    errors = {}
    for stacks, prizes, places in real_states:
        pool = sum(prizes[: len(stacks)])
        result = equity(stacks, prizes=prizes)
        assert result.sum() == pytest.approx(pool, rel=1e-13)
        won = np.array([*prizes, *[0] * len(stacks)])[places]
        errors[repr((stacks, prizes, places))] = ((result - won) / pool) ** 2
    # Kim, "Empirical Validation of the Independent Chip Model", arXiv 2506.00180,
    # counts each distinct state once.
    assert len(errors) == 2500
    assert np.concatenate(list(errors.values())).mean() == pytest.approx(0.004298, abs=1e-6)
