"""A review on two workers beside one, a review with raises, and reading many hands."""

import os
import sys
import tempfile
import time
from pathlib import Path

import icmkit
from spots import NINE_PRIZES, pokerkit_seconds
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


def raises():
    """Processor time, on the real nights if they are at hand: in chips, and as final tables."""
    if not (corpus := os.environ.get("ICMKIT_CORPUS")):
        return
    hands, peer = list(icmkit.read_hands(Path(corpus, "nights")))[::3], pokerkit_seconds()
    icmkit.review(hands[:20], raises=True, workers=1)
    for unit, options in (("chips", {}), ("money", {"prizes": NINE_PRIZES, "field": [3000]})):
        start = time.process_time()
        result = icmkit.review(hands, raises=True, workers=1, **options)
        count = len(result.decisions) + len(result.chip_decisions)
        each = (time.process_time() - start) / count
        work = f"A decision with raises, in {unit}, over {count} real ones"
        row(work, each, peer, f"{each / peer:.1f}x as long", "4x")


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
    raises()
    reading()
