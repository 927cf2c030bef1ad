"""A very long night, against one a tenth as long: the time should grow in line with the events."""

import json

from icmkit import read_night
from icmkit.director.nights.steps import director_view, migrated, public_view, take_step
from timing import best, header, row

BUST = {"id": "last", "kind": "bust", "player": "P1", "by": ["P2"]}


def saved(entries):
    """Everyone enters, and then each rebuys."""
    settings = {"buy_in": "20", "bounty": "5", "stack": "10,000", "structure": "100/200 20 min"}
    events = [
        {"kind": kind, "player": f"P{number}"}
        for kind in ("entry", "rebuy")
        for number in range(entries)
    ]
    clock = {"level": 0, "left": None, "since": None}
    own = {"id": "long", "settings": settings, "events": events, "clock": clock}
    return {"format": "icmkit night", "version": 1, **own}


def times(entries):
    text, night = json.dumps(saved(entries)).encode(), migrated(saved(entries))
    night["events"] += take_step(night, {"id": "draw", "kind": "draw"}, 0)
    work = {
        "Read a night": lambda _: read_night(text),
        "One step in a night": lambda _: take_step(night, BUST, 0),
        "The public view of a night": lambda _: public_view(night),
        "The director's view of a night": lambda _: director_view(night),
    }
    return {name: best(run, runs=3) for name, run in work.items()}


def main():
    short = times(500)
    for name, seconds in times(5000).items():
        result = f"{seconds / short[name]:.1f} times a tenth of it"
        row(f"{name} of 5,000 entries and 5,000 rebuys", seconds, short[name], result, "About 10")


if __name__ == "__main__":
    header()
    main()
