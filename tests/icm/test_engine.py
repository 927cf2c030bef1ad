"""The compiled and NumPy paths against each other, and which of them a job takes."""

import json
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from icmkit import deal, equity, finish_probabilities
from icmkit.icm import engine, race, race_arrays, table_in_field
from oracles import error_over_allowance, hard_ladders, two_size_finishes


def on_both_paths(work, *args, **kwargs):
    compiled = work(*args, **kwargs)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "has_numba", lambda: False)
        return compiled, work(*args, **kwargs)


def in_a_new_process(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_two_paths_are_two():
    assert on_both_paths(engine.kernels, 0) == (race, race_arrays)


@pytest.mark.slow
@pytest.mark.parametrize("players", [11, 45, 49, 130, 700, 6000])
@pytest.mark.parametrize("decades", [0.2, 2, 12])
def test_the_paths_agree(players, decades):
    rng = np.random.default_rng(players)
    stacks = 10 ** rng.uniform(0, decades, players)
    some = [0, stacks.argmin(), stacks.argmax()]
    assert error_over_allowance(*on_both_paths(finish_probabilities, stacks, players=some), 1) < 1
    outcomes = rng.permuted(np.tile([0, *stacks[1:9]], (40, 1)), axis=1)
    for name, ladder in hard_ladders(players, rng):
        whole = on_both_paths(equity, stacks, prizes=ladder)
        table = on_both_paths(table_in_field.equities, outcomes, stacks[9:], ladder)
        assert error_over_allowance(*whole, ladder.max()) < 1, name
        assert error_over_allowance(*table, ladder.max()) < 1, name


@pytest.mark.parametrize("ratio", [1.9, 1e3, 1e12])
@pytest.mark.parametrize("counts", [(2, 9), (48, 48), (2, 700)])
def test_a_table_in_a_field_of_two_stack_sizes(counts, ratio, kernels):
    chances = two_size_finishes(ratio, counts[0], 1, counts[1])
    elsewhere = np.repeat([ratio, 1.0], np.subtract(counts, [1, 2]))
    for name, ladder in hard_ladders(sum(counts), np.random.default_rng(0)):
        got = table_in_field.equities(np.array([[1, 0, ratio, 1]]), elsewhere, ladder)[0]
        big, small = chances @ ladder
        assert error_over_allowance(got, [small, 0, big, small], ladder.max()) < 1, name


@pytest.mark.parametrize("players", [11, 16, 45, 80, 400])
@pytest.mark.parametrize("seed", range(4))
def test_the_paths_pay_the_same_cents(players, seed):
    # Few stack sizes and plain ladders leave many players with exactly the same remainder.
    rng = np.random.default_rng(seed)
    stacks = rng.integers(1, 2 + 3 * seed, players) * 1000
    for prizes in ([stacks.sum() / 8000], [101] * 7, range(players, 0, -1), [5000, 3000, 2000]):
        prizes = np.round(prizes, 2)
        compiled, plain = on_both_paths(deal, stacks, prizes=prizes)
        assert compiled.icm == plain.icm


@pytest.mark.parametrize("players", [11, 45, 131, 4097, 9001])
@pytest.mark.parametrize("sizes", [1, 8])
def test_equal_stacks_get_the_very_same_figures(players, sizes, kernels):
    rng = np.random.default_rng(players)
    stacks = rng.integers(1, sizes + 1, players) * 1500.0
    ladder = np.sort(rng.integers(0, 1000, players))[::-1] * 1.0
    for figures in (
        equity(stacks, prizes=ladder),
        finish_probabilities(stacks, places=30),
        table_in_field.equities(stacks[None, :9], stacks[9:], ladder)[0],
    ):
        _, firsts, which = np.unique(stacks[: len(figures)], return_index=True, return_inverse=True)
        assert np.array_equal(figures, figures[firsts[which]])


def test_everything_but_raises_works_where_numba_cannot_be_imported():
    figures = """[
        icmkit.equity(range(1, 200), prizes=[5, 3, 2]).tolist(),
        icmkit.equity([range(1, 7)] * 2000, prizes=[5, 3, 2])[-1].tolist(),
        icmkit.finish_probabilities(range(1, 46))[7].tolist(),
        icmkit.bubble_factors([9, 20], prizes=[5, 3, 2], field=range(1, 30)).bubble_factor[0, 1],
    ]"""
    program = f"""
import json, sys
sys.modules["numba"] = None
import icmkit
print(json.dumps({figures}))
try:
    icmkit.preflop(icmkit.Table([2000, 2000], blinds=(50, 100)), prizes=[5, 3])
except icmkit.InputError as error:
    print(error)
"""
    plain, refusal = in_a_new_process(program).splitlines()
    compiled = eval(figures, {"icmkit": sys.modules["icmkit"]})
    assert_allclose(np.hstack(json.loads(plain)), np.hstack(compiled), rtol=1e-12)
    assert "needs Numba" in refusal


def test_small_jobs_on_the_command_line_never_load_numba():
    field = ["--stacks", "20x1500,25x4000", "--prizes", "500,300,200"]
    table = ["--stacks", "9x1500", "--field", "500x2000", "--prizes", "500,300,200"]
    commands = [
        ["deal", *field],
        ["equity", *field],
        ["finish", *field],
        ["save", *field, "--amount", "10"],
        ["bubble", *table],
        ["call", *table, "--hero", "1", "--against", "2", "--hand", "AhKh", "--range", "QsQd"],
    ]
    in_a_new_process(f"""
import sys
from icmkit.cli import main
for args in {commands}:
    main(args, standalone_mode=False)
    assert "numba" not in sys.modules, args
""")


def test_a_long_job_and_the_library_take_the_compiled_path():
    for choice in ("with engine.one_off(): print(engine.kernels(60))", "print(engine.kernels(0))"):
        assert "'icmkit.icm.race'" in in_a_new_process(f"from icmkit.icm import engine\n{choice}")
