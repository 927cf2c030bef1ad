"""The standard curve beside real ladders, from the folder that ICMKIT_CORPUS names."""

import json
import os
from pathlib import Path

import numpy as np

import icmkit


def main():
    files = (Path(os.environ["ICMKIT_CORPUS"]) / "tournaments").glob("*.json")
    ladders = {
        tuple(prizes) for file in files for prizes in json.loads(file.read_text())["payouts"]
    }
    print("| Places | Ladders | 1st, real / ours | 2nd | Last | Pool paid to another place |")
    print("|---|---|---|---|---|---|")
    for low, high in [(3, 5), (6, 9), (10, 18), (19, 45), (46, 191)]:
        rows = []
        for ladder in (prizes for prizes in ladders if low <= len(prizes) <= high):
            ours = icmkit.payout_ladder(sum(ladder), places=len(ladder))
            both = np.array([ladder, ours], dtype=float) / sum(ladder)
            rows.append([*both[:, [0, 1, -1]].T.ravel(), np.abs(both[0] - both[1]).sum() / 2])
        shares = [f"{share:.1%}" for share in np.median(rows, axis=0)]
        pairs = " | ".join(f"{shares[at]} / {shares[at + 1]}" for at in (0, 2, 4))
        print(f"| {low} to {high} | {len(rows):,} | {pairs} | {shares[6]} |")


if __name__ == "__main__":
    main()
