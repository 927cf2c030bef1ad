"""`variance` beside one ICM call of pokerkit, and `entry_value` beside one call of `equity`."""

import icmkit
from spots import ladder, pokerkit_seconds, stacks
from timing import best, header, row

FIELD = 10_000


def main():
    peer = pokerkit_seconds()
    season = {"entries": FIELD, "roi": 0.2, "games": 10_000, "bankroll": 50_000}
    for words, more, target in (("", {}, "At most 2"), (", half sold", {"sell": 0.5}, "None")):
        ours = best(lambda _, more=more: icmkit.variance("100+9", **season, **more), runs=3)
        work = f"Variance of 10,000 games in a field of 10,000{words}, against pokerkit"
        row(work, ours, peer, f"{ours / peer:.2f} calls", target)

    prizes = ladder(FIELD)

    def entry(field):
        return icmkit.entry_value(
            field, prizes=prizes, chips=field.mean() / 2, cost=10, currency="USD"
        )

    def fresh():
        return stacks(FIELD)

    equity = best(lambda field: icmkit.equity(field, prizes=prizes), fresh, calls=10)
    for words, run, target in (
        ("", entry, "At most 5"),
        (", with its plot", lambda field: entry(field).curve, "None"),
    ):
        ours = best(run, fresh, calls=10)
        work = f"An entry among 10,000 players{words}, against equity"
        row(work, ours, equity, f"{ours / equity:.1f} calls", target)


if __name__ == "__main__":
    header()
    main()
