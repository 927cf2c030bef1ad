"""The look-ahead's speed, beside one nine-player ICM call of pokerkit."""

import icmkit
from spots import NINE_PRIZES, pokerkit_seconds, rng
from timing import best, peak_megabytes, row


def table_of(seats):
    return icmkit.Table(250 + rng.lognormal(6.5, 0.8, seats).round(), blinds=(50, 100), ante=10)


def main():
    peer = pokerkit_seconds()
    for seats, hands, target in (
        (4, 3, "2x, 1 GB"),
        (6, 2, "5x, 1 GB"),
        (9, 1, "5x, 1 GB"),
        (4, "auto", ""),
        (9, "auto", ""),
    ):

        def solve(table, hands=hands):
            assert icmkit.push_fold(table, prizes=NINE_PRIZES, look_ahead=hands).converged

        ours = best(solve, lambda seats=seats: table_of(seats), calls=3, runs=3)
        memory = peak_megabytes(
            f"import icmkit; table = icmkit.Table({table_of(seats).stacks}, blinds=(50, 100)); "
            f"icmkit.push_fold(table, prizes={NINE_PRIZES}, look_ahead={hands!r})"
        )
        work = f"Push/fold, {seats} seats, look-ahead {hands}, against pokerkit"
        row(work, ours, peer, f"{ours / peer:.1f}x as long, {memory:.0f} MB", target)
