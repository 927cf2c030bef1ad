"""The solver's evidence: convergence on 200 seeded spots, and the full audit with real cards."""

import sys
from pathlib import Path

import numpy as np

from icmkit import Table, preflop, push_fold

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from audit import Audit, all_in_only, seeded_spot

DEALS, RESPONSE_DEALS = 1_000_000, 1_500_000
NINE = [1400, 600, 2100, 900, 450, 1700, 1100, 800, 1300]
SHORT = [300, 400, 250, 500, 1800, 2200]
SPOTS = {
    "Heads-up": ([1000, 1400], [65, 35], {}),
    "4 seats, bubble": ([1500, 2500, 800, 1200], [50, 30, 20], {}),
    "5 seats, big blind all in": ([900, 500, 1300, 700, 80], [50, 30, 20], {}),
    "6 seats, satellite": (NINE[:6], [10] * 4, {}),
    "9 seats, all paid": (NINE, [30, 20, 14, 10, 8, 6, 5, 4, 3], {}),
    "5 seats, two short, bounties": ([200, 300, 400, 1000, 1200], [50, 30, 20], {"bounties": 20}),
    "6 seats, four short, bounties": (SHORT, [40, 25, 15, 10, 6, 4], {"bounties": 20}),
    "6 short seats, winner takes all": ([200, 250, 300, 200, 350, 400], [100], {}),
    "7 seats, three all in by posting": ([8, 900, 10, 300, 500, 40, 700], [50, 30, 20], {}),
    "8 short seats, large bounties": ([*SHORT[:4], 350, 200, 450, 600], [65, 35], {"bounties": 50}),
    "6 seats of 30, bubble": (
        NINE[3:],
        range(54, 0, -2),
        {"players_left": 30, "chips_in_play": 33_000},
    ),
}


def convergence():
    results = [push_fold(table, prizes=prizes) for table, prizes in map(seeded_spot, range(200))]
    steps = [result.iterations for result in results]
    print(
        f"{sum(result.converged for result in results)} of 200 converged; "
        f"iterations: median {np.median(steps):.0f}, most {max(steps)}\n"
    )


def audits():
    print("| Spot | Largest gap in equity | Its standard error | Best response gains |")
    print("|---|---|---|---|")
    rng = np.random.default_rng(0)
    for name, (stacks, prizes, options) in SPOTS.items():
        table = Table(stacks, blinds=(50, 100), ante=10, **options)
        result = push_fold(table, prizes=prizes)
        audit = Audit(table, list(prizes), result)
        mean, error = audit.equities(DEALS, rng)
        gaps = np.abs(mean - np.array(result.equity_after) / audit.total)
        gain = audit.best_response_gains(RESPONSE_DEALS, rng).max()
        print(
            f"| {name} | {gaps.max():.1e} | {error[gaps.argmax()]:.0e} | {gain:.1e} |", flush=True
        )
    table = Table(SHORT, blinds=(50, 100), ante=10, bounties=20)
    result = preflop(table, prizes=[50, 30, 20], all_in_only=True)
    audit = Audit(table, [50, 30, 20], result, all_in_only(result))
    gain = audit.best_response_gains(RESPONSE_DEALS, rng).max()
    print(f"| `preflop --all-in-only`, four short, bounties | | | {gain:.1e} |", flush=True)


def main():
    print()
    convergence()
    audits()
