"""The worst error against each oracle. An error of 1 is the promise in docs/method.md."""

import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np

import icmkit
from icmkit.icm import engine

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import oracles

rng = np.random.default_rng(1)


def on_hard_ladders(stacks, players, chances):
    for _, ladder in oracles.hard_ladders(len(stacks), rng):
        yield icmkit.equity(stacks, prizes=ladder)[players], chances @ ladder, ladder.max()


def permutations():
    for size in (2, 4, 6, 7, 8):
        for decades in (1, 12):
            stacks = np.round(10 ** rng.uniform(0, decades, size)).tolist()
            chances = np.array(oracles.finishes_by_permutations(stacks), dtype=float)
            yield from on_hard_ladders(stacks, slice(None), chances)


def two_sizes():
    for counts in [(1, 10), (10, 1), (47, 1), (48, 48), (1000, 1), (1000, 2000), (2, 20000)]:
        for ratio in (1.01, 1.9, 3, 17, 1e3, 1e6, 1e12):
            chances = oracles.two_size_finishes(ratio, counts[0], 1, counts[1])
            yield from on_hard_ladders(np.repeat([ratio, 1], counts), [0, -1], chances)


def four_sizes():
    for counts in [(1, 2, 3, 5), (4, 4, 5, 5), (1, 2, 9, 50), (2, 3, 15, 80), (1, 1, 8, 290)]:
        for decades in (1, 3, 12):
            sizes = 10 ** rng.uniform(0, decades, 4)
            chances = oracles.finishes_by_counts(sizes, counts)
            yield from on_hard_ladders(np.repeat(sizes, counts), np.cumsum(counts) - 1, chances)


def equal_stacks():
    for size in (11, 48, 1000, 100_000, 1_000_000):
        yield from on_hard_ladders(np.ones(size), [0], np.full((1, size), 1 / size))


def closed_forms():
    for size in (11, 100, 10_000, 1_000_000):
        for spread in (0.8, 4):
            stacks = np.clip(rng.lognormal(0, spread, size), 1e-6, 1e6)
            some = [*range(10), stacks.argmin(), stacks.argmax()]
            linear = icmkit.equity(stacks, prizes=np.arange(size, 0, -1))[some]
            yield linear, oracles.linear_ladder_equity(stacks, some), size
            yield icmkit.equity(stacks, prizes=[1]), stacks / stacks.sum(), 1


def on_both_paths(source):
    yield from source()
    with patch.object(engine, "has_numba", lambda: False):
        yield from source()


def main():
    print("| Oracle | Cases | Worst share of the allowance | Worst relative error |")
    print("|---|---|---|---|")
    for name, source in [
        ("Every permutation in fractions, 2 to 8 players", permutations),
        ("Recursion on two stack sizes, 11 to 20,002 players", two_sizes),
        ("Recursion on four stack sizes, 11 to 300 players", four_sizes),
        ("Equal stacks, 11 to 1,000,000 players", equal_stacks),
        ("Linear ladder and winner-take-all, 11 to 1,000,000 players", closed_forms),
    ]:
        found = source() if source is permutations else on_both_paths(source)
        cases = [(got, np.asarray(wanted, dtype=float), top) for got, wanted, top in found]
        worst = max(oracles.error_over_allowance(*case) for case in cases)
        relative = max(
            (np.abs(got - wanted) / np.maximum(wanted, 1e-4 * top))[wanted > 1e-4 * top].max(
                initial=0
            )
            for got, wanted, top in cases
        )
        print(f"| {name} | {len(cases)} | {worst:.2g} | {relative:.0e} |")


if __name__ == "__main__":
    main()
