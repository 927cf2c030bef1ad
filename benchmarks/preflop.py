"""Whole solves with raises, beside one nine-player ICM call of pokerkit, and published ranges."""

import json
import os
import re
from itertools import groupby
from pathlib import Path
from statistics import mean

import numpy as np

import icmkit
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES, RANKS
from spots import NINE_PRIZES, pokerkit_seconds, rng
from timing import best, peak_megabytes, row


def speed():
    peer = pokerkit_seconds()
    for seats, target in ((2, "1x"), (6, "8x"), (9, "20x, 1 GB")):

        def fresh(seats=seats):
            return icmkit.Table(rng.integers(1900, 2100, seats), blinds=(50, 100), ante=12)

        def solve(table, seats=seats):
            assert icmkit.preflop(table, prizes=NINE_PRIZES[:seats]).converged

        ours = best(solve, fresh, runs=3)
        result = f"{ours / peer:.2f}x as long"
        if seats == 9:
            program = (
                "import icmkit; table = icmkit.Table([2012] * 9, blinds=(50, 100), ante=12); "
                "icmkit.preflop(table, prizes=range(9, 0, -1))"
            )
            result += f", {peak_megabytes(program):.0f} MB"
        row(f"Raises, {seats} seats at 20 big blinds, against pokerkit", ours, peer, result, target)


def distances(spots):
    """Each spot with half the sum of the differences in its four shares."""

    def table_of(spot):
        return spot["seats"], spot["big_blinds"], spot["ante"]

    for (seats, depth, ante), some in groupby(sorted(spots, key=table_of), table_of):
        table = icmkit.Table([depth + ante] * seats, blinds=(0.5, 1), ante=ante)
        solved = icmkit.preflop(table, chip_ev=True)
        for spot in some:
            gaps = dict(spot["shares"])
            for action in solved.node(re.sub(r"R[\d.]+", "R", spot["line"])).actions:
                gaps[action.kind] -= action.share
            yield spot, sum(map(abs, gaps.values())) / 2


def accuracy():
    path = Path(os.environ.get("ICMKIT_RANGES", "published-ranges.json"))
    if not path.exists():
        print("Set ICMKIT_RANGES to a file of published shares, to measure the distance from them.")
        return
    found = list(distances(json.loads(path.read_text())["spots"]))
    for first_in, kind, target in ((True, "first in", 0.06), (False, "in replies", 0.09)):
        gaps = [gap for spot, gap in found if spot["first_in"] == first_in]
        result = f"{mean(gaps):.3f} over {len(gaps)} spots, {max(gaps):.2f} at worst"
        print(f"| Distance {kind} | | | {result} | {target} |", flush=True)


def family_of(hand):
    high, low = (RANKS.index(rank) for rank in hand[:2])
    if high == low:
        return "small pairs" if high <= RANKS.index("7") else "large pairs"
    if low >= RANKS.index("T"):
        kind = "broadways"
    elif high == RANKS.index("A"):
        kind = "aces"
    elif high - low <= 2:
        kind = "connectors"
    else:
        kind = "high cards" if high >= RANKS.index("J") else "rags"
    return f"{'suited' if hand.endswith('s') else 'offsuit'} {kind}"


def family_errors(spot):
    """How far each family's mean gain is from the published one, in big blinds."""
    table = icmkit.Table([spot["big_blinds"]] * spot["seats"], blinds=(0.5, 1))
    actions = icmkit.preflop(table, chip_ev=True).node(spot["line"]).actions
    gain = next(action.gain for action in actions if action.kind == spot["action"])
    gains = [gain[hand] for hand in CLASS_NAMES]
    families = np.array([family_of(hand) for hand in CLASS_NAMES])
    for family, published in spot["gain"].items():
        yield abs(np.average(gains, weights=CLASS_SIZES * (families == family)) - published)


def hand_families():
    path = Path(os.environ.get("ICMKIT_FAMILIES", "published-families.json"))
    if not path.exists():
        print("Set ICMKIT_FAMILIES to a file of published gains, to measure the error from them.")
        return
    spots = json.loads(path.read_text())["spots"]
    errors = [error for spot in spots for error in family_errors(spot)]
    result = f"{mean(errors):.3f} over {len(spots)} spots, {max(errors):.2f} at worst"
    print(f"| Error in a hand family's gain, in big blinds | | | {result} | 0.05 |", flush=True)


def main():
    speed()
    accuracy()
    hand_families()
