import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from icmkit import equity, finish_probabilities
from icmkit.icm import field, subsets
from oracles import (
    error_over_allowance,
    finishes_by_counts,
    hard_ladders,
    linear_ladder_equity,
    two_size_finishes,
)

pytestmark = pytest.mark.usefixtures("kernels")


def check_against(sizes, counts, chances):
    stacks, one_of_each = np.repeat(sizes, counts), np.cumsum(counts) - 1
    assert error_over_allowance(finish_probabilities(stacks, players=one_of_each), chances, 1) < 1
    for name, ladder in hard_ladders(len(stacks), np.random.default_rng(len(stacks))):
        got = equity(stacks, prizes=ladder)[one_of_each]
        assert error_over_allowance(got, chances @ ladder, ladder.max()) < 1, name


@pytest.mark.parametrize("ratio", [1, 1.01, 1.9, 3, 17, 1e3, 1e8, 1e12])
@pytest.mark.parametrize(
    "counts", [(1, 10), (10, 1), (47, 1), (47, 47), (48, 48), (200, 300), (1000, 1), (2, 5000)]
)
def test_two_stack_sizes(counts, ratio):
    check_against([ratio, 1], counts, two_size_finishes(ratio, counts[0], 1, counts[1]))


@pytest.mark.parametrize("seed", range(12))
def test_a_few_stack_sizes(seed):
    rng = np.random.default_rng(seed)
    sizes = 10 ** rng.uniform(0, [1, 3, 12][seed % 3], 4)
    counts = rng.permutation([1, 2, 9, 50]).tolist()
    check_against(sizes, counts, finishes_by_counts(sizes, counts))


def test_the_bubble_of_ten_thousand():
    ladder = 1 + 100 / np.arange(1, 1501)
    exact = two_size_finishes(7, 2000, 1, 8000, places=1500) @ ladder
    got = equity(np.repeat([7, 1], [2000, 8000]), prizes=ladder)[[0, -1]]
    assert_allclose(got, exact.astype(float), rtol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("players", [11, 100, 3000, 1_000_000])
@pytest.mark.parametrize("spread", [0.8, 4])
def test_closed_forms(players, spread):
    rng = np.random.default_rng(players)
    stacks = np.clip(rng.lognormal(0, spread, players), 1e-6, 1e6)
    some = [0, 1, stacks.argmin(), stacks.argmax()]
    linear = equity(stacks, prizes=np.arange(players, 0, -1))[some]
    assert error_over_allowance(linear, linear_ladder_equity(stacks, some), players) < 1
    assert error_over_allowance(equity(stacks, prizes=[1]), stacks / stacks.sum(), 1) < 1


@pytest.mark.parametrize("players", [11, 47, 48, 5000, 200_000])
def test_equal_stacks_share_any_ladder(players):
    for name, ladder in hard_ladders(players, np.random.default_rng(players)):
        got = equity(np.full(players, 1500), prizes=ladder)
        assert error_over_allowance(got, ladder.mean(), ladder.max()) < 1, name


@pytest.mark.parametrize("players", range(2, 13))
@pytest.mark.parametrize("decades", [1, 12])
def test_both_methods_agree(players, decades, kernels, either_method):
    rng = np.random.default_rng(players)
    shares = 10 ** -rng.uniform(0, decades, players)
    chances = field.finishes(shares, np.arange(players), players, None, kernels)
    assert error_over_allowance(chances, subsets.finishes(shares), 1) < 1
    for name, ladder in hard_ladders(players, rng):
        ladder = ladder / ladder.max()
        assert (
            error_over_allowance(
                field.equity(shares, ladder, kernels), subsets.equity(shares, ladder), 1
            )
            < 1
        ), name


def test_published_linear_ladder():
    # blog.gtowizard.com/theoretical-breakthroughs-in-icm
    got = equity(range(1, 201), prizes=range(200, 0, -1))[[0, 99, 199]]
    assert_allclose(got, [5.383006072499554, 110.0286362659883, 138.8797486110125], rtol=1e-12)


def test_the_2025_main_event_with_522_left():
    case = json.loads((Path(__file__).parent / "main_event_2025.json").read_text())
    prizes = np.repeat(*zip(*case["prize_and_places"], strict=True))
    got = equity(case["stacks"], prizes=prizes)[case["players"]]
    assert_allclose(got, case["equities"], atol=0.01, rtol=0)
