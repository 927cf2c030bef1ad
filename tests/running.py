"""A night that a test runs step by step, as a screen would."""

import json
from random import Random

from icmkit import read_night
from icmkit.director.nights.steps import director_view, new_night, public_view, take_step

MINUTE = 60_000
STRUCTURE = "100/200 20 min\n200/400 20 min\nBreak 10 min\n300/600 20 min\n500/1000 20 min"


class Running:
    def __init__(self, names="", seed=0, **settings):
        usual = {"buy_in": "30", "stack": "10,000", "structure": STRUCTURE}
        self.night, self.now, self.rng = new_night("n", usual | settings), 10**12, Random(seed)
        if names:
            self.do("enter", names=list(names))

    def do(self, kind, **fields):
        """Take a step, and return its id."""
        step = {"id": f"s{len(self.night['events'])}", "kind": kind, **fields}
        events = take_step(self.night, step, self.now, rng=self.rng)
        self.night["events"] += json.loads(json.dumps(events))
        return step["id"]

    def wait(self, minutes):
        self.now += minutes * MINUTE

    @property
    def view(self):
        return director_view(self.night, self.now)

    @property
    def public(self):
        return public_view(self.night, self.now)

    @property
    def result(self):
        return read_night(json.dumps(self.night).encode())

    def each(self, attribute):
        return {player.name: getattr(player, attribute) for player in self.result.players}

    def at_table(self, number):
        (table,) = (table for table in self.public["tables"] if table["table"] == number)
        return [seat["name"] for seat in table["seats"]]

    @property
    def sizes(self):
        return [table["players"] for table in self.public["tables"]]

    @property
    def clock(self):
        """The blinds, and the minutes that are left of them."""
        clock = self.public["clock"]
        return clock["levels"][clock["level"]]["blinds"], clock["left"] / MINUTE
