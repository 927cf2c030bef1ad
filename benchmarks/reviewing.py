"""A review on two workers beside one, reviews of real nights, and reading many hands."""

import os
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import icmkit
from spots import pokerkit_seconds
from timing import best, peak_megabytes, row

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import scribe
from dealer import random_hand, sit_and_go


def workers():
    games = (sit_and_go(seed, 9, 7001 + seed)[0] for seed in range(24))
    hands = list(
        icmkit.read_hands("".join(scribe.pokerstars(hand) for game in games for hand in game))
    )
    options = {"prizes": [50, 30, 20], "single_table": True}
    solves = len(icmkit.review(hands, **options).decisions)
    on_one, on_two = (
        best(lambda _, count=count: icmkit.review(hands, **options, workers=count), runs=2)
        for count in (1, 2)
    )
    row(
        f"A review of {solves} spots, two workers against one",
        on_two,
        on_one,
        f"{on_one / on_two:.2f}x faster",
        "1.6x",
    )


def raises(nights):
    """Processor time with no options, so the other plausible tournaments are included."""
    hands, peer = list(icmkit.read_hands(nights))[::5], pokerkit_seconds()
    icmkit.review(hands[:20], raises=True, workers=1)
    start = time.process_time()
    count = len(icmkit.review(hands, raises=True, workers=1).decisions)
    each = (time.process_time() - start) / count
    work = f"A decision with raises, in money, over {count} real ones"
    row(work, each, peer, f"{each / peer:.1f}x as long", "4x")


def repeated(nights):
    """A second review from the cache on disk, and then the peak memory for ten times the hands."""
    seconds = []
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, ICMKIT_CACHE_DIR=folder):
        for _ in range(2):
            start = time.process_time()
            result = icmkit.review(nights, workers=1, cache=True)
            seconds.append(time.process_time() - start)
        first, second = seconds
        in_money = f"{len(result.decisions)} verdicts in money, {len(result.chip_decisions)} not"
        work = f"The same review again, with {in_money}"
        row(work, second, first, f"{second / first:.3f} of the first", "0.1")
        # Spaces after the buy-in make each copy a tournament of its own. The copies read the first
        # one's verdicts from the cache, which saves solving them all again.
        program = f"""
import dataclasses, icmkit
from icmkit.player.reviewing.stored_verdicts import StoredVerdicts
get = StoredVerdicts.get
StoredVerdicts.get = lambda self, key, job: get(self, (*key[:2], key[2].strip()), job)
hands = icmkit.read_hands({str(nights)!r})
copies = (
    dataclasses.replace(hand, buy_in=hand.buy_in + " " * copy)
    for copy in range(COPIES) for hand in hands
)
icmkit.review(copies, workers=1, cache=True).to_json()
"""
        low, high = (
            peak_megabytes(program.strip().replace("COPIES", count)) for count in ("1", "10")
        )
    print(f"| Memory at ten times the hands | | | {high:.0f} MB against {low:.0f} | flat |")


def reading():
    """The whole command, in a process of its own, on a mix of the sites."""
    dealt, measured = [random_hand(seed) for seed in range(500)], []
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            with Path(folder, "hands.txt").open("w") as file:
                for number in range(count):
                    hand = dealt[number % 500]
                    hand.id = number
                    file.write(scribe.SITES[number % 7](hand))
            arguments = ["hands", file.name, "--output", f"{folder}/hands.json"]
            start = time.perf_counter()
            peak = peak_megabytes(
                f"import icmkit.cli; icmkit.cli.main({arguments}, standalone_mode=False)"
            )
            measured.append((time.perf_counter() - start, peak))
    (few, low), (many, high) = measured
    result = f"{many / few:.1f}x as long, {high:.0f} MB against {low:.0f}"
    row("`icmkit hands`, 100,000 hands against 10,000", many, few, result, "linear, flat")


def main():
    workers()
    if corpus := os.environ.get("ICMKIT_CORPUS"):
        raises(Path(corpus, "nights"))
        repeated(Path(corpus, "nights"))
    reading()
