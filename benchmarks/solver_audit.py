"""The solver's evidence: convergence on 200 seeded spots, and the full audit with real cards."""

import sys
from pathlib import Path

import numpy as np

from icmkit import Table, push_fold

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from audit import Audit, seeded_spot

DEALS, RESPONSE_DEALS = 6_000_000, 3_000_000
NINE = [1400, 600, 2100, 900, 450, 1700, 1100, 800, 1300]
SPOTS = {
    "Heads-up": ([1000, 1400], [65, 35], {}),
    "4 seats, bubble": ([1500, 2500, 800, 1200], [50, 30, 20], {}),
    "5 seats, big blind all in": ([900, 500, 1300, 700, 80], [50, 30, 20], {}),
    "6 seats, satellite": (NINE[:6], [10] * 4, {}),
    "9 seats, all paid": (NINE, [30, 20, 14, 10, 8, 6, 5, 4, 3], {}),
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


if __name__ == "__main__":
    convergence()
    audits()
