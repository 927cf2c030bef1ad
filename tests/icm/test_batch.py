import os
import signal
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from icmkit import equity
from oracles import equity_by_permutations, error_over_allowance, hard_ladders


def tables(count, players, decades=1):
    rng = np.random.default_rng(players)
    stacks = 10 ** rng.uniform(0, decades, (count, players))
    stacks[:, 1:] *= rng.random((count, players - 1)) > 0.1
    return stacks


@pytest.mark.parametrize("players", range(1, 11))
@pytest.mark.parametrize("decades", [1, 12])
def test_a_large_batch_with_zeros_matches_its_rows(players, decades):
    stacks = tables(5003, players, decades)
    some = [*range(40), *range(-40, 0)]
    for name, ladder in hard_ladders(players + 1, np.random.default_rng(0)):
        rows = [equity(row, prizes=ladder) for row in stacks[some]]
        assert (
            error_over_allowance(equity(stacks, prizes=ladder)[some], rows, ladder.max()) < 0.01
        ), name


def test_a_large_batch_matches_every_permutation(kernels):
    stacks = np.random.default_rng(0).integers(1, 10**9, (2000, 6))
    exact = equity_by_permutations(stacks[-1].tolist(), [9, 0, 4, 1])
    assert error_over_allowance(equity(stacks, prizes=[9, 0, 4, 1])[-1], exact, 9) < 0.01


def test_a_batch_streams_through_bounded_memory():
    stacks = tables(400_000, 9)
    equity(stacks[:2000], prizes=[5, 3, 2])
    tracemalloc.start()
    result = equity(stacks, prizes=[5, 3, 2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < result.nbytes + 3_000_000 * (os.cpu_count() + 1)


def test_several_threads_get_the_same_answers():
    work = [tables(9000, 9), tables(50, 200), tables(3, 9)] * 3
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda stacks: equity(stacks, prizes=[5, 3, 2]), work))
    for stacks, result in zip(work, together, strict=True):
        assert np.array_equal(result, equity(stacks, prizes=[5, 3, 2]))


def test_ctrl_c_stops_a_batch():
    steps = []

    def press_ctrl_c(done, total):
        steps.append(done / total)
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            equity(tables(200_000, 9), prizes=[5, 3, 2], progress=press_ctrl_c)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert max(steps) < 0.1
