"""The raise solver's exploitability with every decision opened, by `tests/all_opened.py`."""

import sys
from pathlib import Path

from icmkit import Table

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from all_opened import measure

BLINDS = (0.5, 1)
SPOTS = {
    "3 seats, chips": (Table([25, 25, 25], blinds=BLINDS), None),
    "4 seats, bubble": (Table([30, 25, 18, 40], blinds=BLINDS), [50, 30, 20]),
    "4 seats, bounties": (Table([6, 22, 14, 30], blinds=BLINDS, bb_ante=1, bounties=10), [65, 35]),
    "5 seats, chips": (Table([17, 29, 29, 13, 28], blinds=BLINDS, bb_ante=1), None),
    "5 seats, satellite": (Table([30, 14, 9, 22, 5], blinds=BLINDS, bb_ante=1), [10] * 3),
    "6 seats, all paid": (Table([25, 12, 33, 8, 18, 22], blinds=BLINDS, ante=0.1), range(6, 0, -1)),
}


def main():
    print("\n| Spot | Decisions | Reported | All opened | Plays that lose over three margins |")
    print("|---|---|---|---|---|")
    for name, spot in SPOTS.items():
        count, reported, gain, losing = measure(*spot)
        print(f"| {name} | {count} | {reported:.1e} | {gain:.1e} | {losing:.2%} |", flush=True)
