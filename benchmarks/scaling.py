"""Plot time against players into docs/scaling.png."""

from itertools import pairwise
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import icmkit
from spots import ladder, stacks
from timing import best

SIZES = [*range(2, 16), *np.geomspace(18, 1e6, 36).round().astype(int).tolist()]


def seconds(players, share):
    prizes, calls = ladder(players, share), max(1, min(2000 // players, 50))
    return best(
        lambda chips: icmkit.equity(chips, prizes=prizes), lambda: stacks(players), calls=calls
    )


def main():
    figure, axes = plt.subplots(figsize=(8, 4.2), layout="constrained")
    for share, label, colour in ((0.15, "15% paid", "#0d7050"), (1, "All paid", "#c77d0a")):
        times = [seconds(players, share) for players in SIZES]
        axes.loglog(SIZES, times, ".-", label=label, color=colour)
        step, size = max(
            (b / a, size) for (a, b), size in zip(pairwise(times), SIZES[1:], strict=True)
        )
        over = times[SIZES.index(11)] / times[SIZES.index(10)]
        print(
            f"{label}: 10 to 11 players is {over:.1f}x; the largest step is {step:.1f}x, at "
            f"{size:,}"
        )
    axes.axvline(10.5, color="grey", linestyle=":", label="Sets hand over to clocks")
    axes.set(xlabel="Players", ylabel="Seconds for one equity call")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(Path(__file__).parent.parent / "docs" / "scaling.png", dpi=100)


if __name__ == "__main__":
    main()
