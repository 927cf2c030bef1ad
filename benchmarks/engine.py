"""ICM itself, through the public functions, each beside its baseline."""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np

import icmkit
from icmkit.icm import engine
from spots import NINE_PRIZES, ladder, pokerkit_seconds, rng, stacks
from timing import best, peak_megabytes, row


def tables():
    peer = pokerkit_seconds()
    one = best(
        lambda chips: icmkit.equity(chips, prizes=NINE_PRIZES),
        lambda: stacks(9).tolist(),
        calls=1000,
    )
    row("One 9-player table, against pokerkit", one, peer, f"{peer / one:,.0f}x faster", "8,000x")
    each = (
        best(lambda chips: icmkit.equity(chips, prizes=NINE_PRIZES), lambda: stacks(100_000, 9))
        / 100_000
    )
    row("Each of 100,000 such tables", each, peer, f"{peer / each:,.0f}x faster", "750,000x")


def fields():
    for players, paid, target in (
        (18, 4, "16"),
        (100, 15, "33"),
        (1000, 150, "100"),
        (10_000, 1500, "25"),
        (1_000_000, 150_000, "4, 500 MB"),
    ):
        prizes, calls = ladder(players, paid / players), max(1, 20_000 // players)

        def fresh(players=players):
            return stacks(players)

        order = best(
            lambda chips: np.argsort(rng.exponential(size=len(chips)) / chips), fresh, calls=calls
        )
        ours = best(
            lambda chips, prizes=prizes: icmkit.equity(chips, prizes=prizes), fresh, calls=calls
        )
        result = f"{ours / order:.3g} orders"
        if players == 1_000_000:
            program = (
                "import icmkit, numpy; icmkit.equity(numpy.random.lognormal(10, 0.8, 10**6), "
                "prizes=icmkit.payout_ladder(10**9, places=150_000))"
            )
            result += f", {peak_megabytes(program):.0f} MB"
        work = f"{players:,} players, {paid:,} paid, against one sampled order"
        row(work, ours, order, result, target)


def bubble():
    prizes = ladder(1000)
    one = best(lambda chips: icmkit.equity(chips, prizes=prizes), lambda: stacks(1000), calls=20)
    ours = best(
        lambda chips: icmkit.bubble_factors(chips[:9], prizes=prizes, field=chips[9:]),
        lambda: stacks(1000),
        calls=20,
    )
    row(
        "Bubble factors, 9 seats of 1,000, against `equity`",
        ours,
        one,
        f"{ours / one:.1f} calls",
        "8",
    )


def start_up():
    compileall.compile_dir(Path(icmkit.__file__).parent, quiet=1)  # as pip does on install

    def run(command):
        subprocess.run(command, check=True, capture_output=True)

    def deal():
        chips, prizes = (" ".join(f"{x:.0f}" for x in row) for row in (stacks(9), NINE_PRIZES))
        return [
            Path(sys.executable).with_name("icmkit"),
            "deal",
            "--stacks",
            chips,
            "--prizes",
            prizes,
        ]

    numpy = best(run, lambda: [sys.executable, "-c", "import numpy"], runs=15)
    ours = best(run, deal, runs=15)
    row("`icmkit deal`, against `import numpy`", ours, numpy, f"{ours / numpy:.1f}x as long", "3x")


def first_deal():
    def run(players):
        chips, prizes = (
            " ".join(f"{x:.0f}" for x in row) for row in (stacks(players), NINE_PRIZES[:players])
        )
        command = [Path(sys.executable).with_name("icmkit"), "deal", "--stacks", chips]
        with tempfile.TemporaryDirectory() as empty:
            env = os.environ | {"NUMBA_CACHE_DIR": empty}
            subprocess.run([*command, "--prizes", prizes], check=True, capture_output=True, env=env)

    three, ours = (best(run, lambda players=players: players, runs=9) for players in (3, 45))
    work = "The first `icmkit deal` for 45 players, against three"
    row(work, ours, three, f"{ours / three:.1f}x as long", "3x")


def without_numba():
    for players in (45, 1000, 50_000):

        def timed(players=players):
            prizes = ladder(players)
            return best(
                lambda chips: icmkit.equity(chips, prizes=prizes), lambda: stacks(players), calls=5
            )

        compiled = timed()
        with patch.object(engine, "has_numba", lambda: False):
            ours = timed()
        work = f"{players:,} players without Numba, against with it"
        row(work, ours, compiled, f"{ours / compiled:.0f}x as long", "")


def main():
    tables()
    fields()
    bubble()
    start_up()
    first_deal()
    without_numba()
