"""Whole push/fold solves, beside one nine-player ICM call of pokerkit."""

import icmkit
from spots import NINE_PRIZES, ladder, pokerkit_seconds, rng
from timing import best, peak_megabytes, row


def short_stacks(peer):
    """Nearly every one of the 510 decisions comes up."""

    def fresh():
        return icmkit.Table(rng.integers(200, 600, 9), blinds=(50, 100), ante=12, bounties=100)

    def solve(table):
        assert icmkit.push_fold(table, prizes=NINE_PRIZES).converged

    ours = best(solve, fresh, calls=2, runs=3)
    work = "Push/fold, 9 short stacks with bounties, against pokerkit"
    row(work, ours, peer, f"{ours / peer:.1f}x as long", "10x")


def main():
    peer = pokerkit_seconds()
    short_stacks(peer)
    for seats, players, target in ((6, 6, "0.5x"), (9, 9, "2x"), (9, 1000, "4x, 500 MB")):
        prizes = NINE_PRIZES if seats == players else ladder(players)

        def fresh(seats=seats, players=players):
            chips = 250 + rng.lognormal(6.5, 0.8, players).round()
            return icmkit.Table(chips[:seats], blinds=(50, 100), ante=10, field=chips[seats:])

        def solve(table, prizes=prizes):
            assert icmkit.push_fold(table, prizes=prizes).converged

        ours = best(solve, fresh, calls=4, runs=3)
        result = f"{ours / peer:.2f}x as long"
        if players > seats:
            program = (
                "import icmkit; table = icmkit.Table(range(600, 1500, 100), blinds=(50, 100), "
                "players_left=1000, chips_in_play=10**6); "
                "icmkit.push_fold(table, prizes=range(150, 0, -1))"
            )
            result += f", {peak_megabytes(program):.0f} MB"
        row(
            f"Push/fold, {seats} seats of {players:,}, against pokerkit", ours, peer, result, target
        )
