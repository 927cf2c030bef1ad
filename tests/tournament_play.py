"""Plays out a seeded tournament at every table, so that the truth of each hand is known.

It shares nothing with the review's reconstruction, which is measured against it. Everyone plays by
the same habits, and the hero is picked afterwards, most often from those who lasted to the bubble.
"""

import math
import random
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count

from dealer import Dealt, play
from icmkit import payout_ladder
from tournament_habits import caution, human

HERO = "Hero"
BUY_IN, TO_THE_POOL = 10, 9.2
# The published shares of the pool, in percent, by the number of entrants.
_SIT_AND_GOS = {
    6: [65, 35],
    9: [50, 30, 20],
    18: [40, 30, 20, 10],
    45: [31, 21.5, 16.5, 12.5, 9, 6, 3.5],
    180: [30, 20, 11.4, 7.4, 5.8, 4.3, 3, 2.2, 1.5, *[0.95] * 9, *[0.65] * 9],
}
# The least and the most entrants of each kind.
KINDS = {
    **{f"{size} players": (size, size) for size in _SIT_AND_GOS},
    "small scheduled": (60, 200),
    "large scheduled": (200, 600),
}
# The big blinds from 100 up to 1,000, which then repeat ten times as large.
_GENTLE = (100, 120, 160, 200, 250, 300, 400, 500, 600, 800)
_STEEP = (100, 150, 200, 300, 400, 600, 800)
_LATE_LEVELS = 6


@dataclass(frozen=True)
class Rules:
    kind: str
    entrants: int
    late_entrants: int
    seats: int
    starting_stack: int
    levels: list  # each is a small blind, a big blind and an ante
    level_seconds: int
    prizes: list
    start: datetime

    @property
    def is_scheduled(self):
        return "scheduled" in self.kind

    def prize_for(self, place):
        return self.prizes[place - 1] if place <= len(self.prizes) else 0


@dataclass(frozen=True)
class Played:
    """A hand, and what no history shows: `field` is every stack at the other tables.

    The field includes those who will enter late. `out` has the names of those who busted.
    """

    dealt: Dealt
    table: int
    level: int
    time: datetime
    field: list
    out: list
    entries_open: bool

    @property
    def players_left(self):
        return len(self.dealt.names) + len(self.field)


@dataclass(frozen=True)
class Tournament:
    """`hands` are the hero's, and `order` has every name from first place down."""

    id: int
    rules: Rules
    hands: list
    order: list

    def place_of(self, name):
        return self.order.index(name) + 1


def rules_of(kind, rng):
    entrants, is_scheduled = rng.randint(*KINDS[kind]), "scheduled" in kind
    start = datetime(2026, 3, 1, 18) + timedelta(days=rng.randrange(60))
    if is_scheduled:
        stack, first = rng.choice([(3000, 30), (5000, 50), (10_000, 100), (20_000, 200)])
        seats, minutes = rng.choice([6, 8, 9, 9]), rng.choice([3, 5, 6, 8, 10])
        prizes = _scheduled_prizes(entrants, rng)
    else:
        stack, first = rng.choice([(1500, 20), (1500, 20), (1000, 20), (3000, 30), (5000, 50)])
        seats, minutes = min(entrants, 9), rng.choice([2, 3, 3, 5, 6])
        pool = entrants * TO_THE_POOL
        prizes = [round(share * pool / 100, 2) for share in _SIT_AND_GOS[entrants]]
        start += timedelta(seconds=rng.randrange(14_400))
    ante, first_ante = rng.choice([0.1, 0.125]), rng.choice([0, 0, 3])
    steps = rng.choice([_GENTLE, _STEEP]) if is_scheduled else _STEEP
    bigs = [20, 30, 50, *(step * 10**power for power in range(6) for step in steps)]
    levels = [
        (big // 2, big, round(ante * big) if level >= first_ante else 0)
        for level, big in enumerate(bigs[bigs.index(first) :])
    ]
    late = round(entrants * rng.uniform(0.1, 0.4)) if is_scheduled else 0
    return Rules(kind, entrants, late, seats, stack, levels, 60 * minutes, prizes, start)


def _scheduled_prizes(entrants, rng):
    """Half follow one of icmkit's curves, and half the shape that sites publish.

    In that, each place at the final table pays a fixed multiple of the next, and the rest are paid
    in widening tiers.
    """
    pool, paid = round(entrants * TO_THE_POOL, 2), round(entrants * rng.uniform(0.1, 0.2))
    if rng.random() < 0.5:
        curve = rng.choice(["top-heavy", "standard", "flat"])
        return list(map(float, payout_ladder(pool, places=paid, curve=curve, unit=0.01)))
    step, floor = rng.uniform(1.25, 1.5), BUY_IN * rng.uniform(0.9, 1.5)
    tier_ends = (12, 15, 18, 27, 36, 45, 54, 72, 90, 120)
    weights = [
        step ** (9 - place) if place <= 9 else 9 / next(end for end in tier_ends if end >= place)
        for place in range(1, paid + 1)
    ]
    each = (pool - paid * floor) / sum(weights)
    rest = [round(floor + each * weight, 2) for weight in weights[1:]]
    return [round(pool - sum(rest), 2), *rest]


class _Room:
    """The tables, each a mapping from seat to name, kept as even and as few as they can be."""

    def __init__(self, seats, rng):
        self.seats, self.rng, self.numbers = seats, rng, count(1)
        self.tables, self.big_blinds = {}, {}

    def arrange(self, newcomers):
        """Open or break tables, seat those who wait, and move players from the fullest tables."""
        waiting = list(newcomers)
        needed = math.ceil((len(waiting) + sum(map(len, self.tables.values()))) / self.seats)
        while len(self.tables) < needed:
            self.tables[next(self.numbers)] = {}
        while len(self.tables) > needed:
            waiting += self.tables.pop(self._shortest()).values()
        for name in waiting:
            self._seat(name)
        while len(fullest := max(self.tables.values(), key=len)) > 1 + min(
            map(len, self.tables.values())
        ):
            self._seat(fullest.pop(self.rng.choice(list(fullest))))

    def _shortest(self):
        return min(self.tables, key=lambda number: (len(self.tables[number]), self.rng.random()))

    def _seat(self, name):
        table = self.tables[self._shortest()]
        free = [seat for seat in range(1, self.seats + 1) if seat not in table]
        table[self.rng.choice(free)] = name

    def next_order(self, number):
        """Move the big blind on, and give the seats in preflop order."""
        seats, last = sorted(self.tables[number]), self.big_blinds.get(number, 0)
        big = self.big_blinds[number] = next((seat for seat in seats if seat > last), seats[0])
        return sorted(seats, key=lambda seat: (seat <= big, seat))


def _play_out(rules, rng, first_id):
    """Every hand, with everyone's chips before it, and the names from first place down.

    The tables deal in step, as they do hand for hand.
    """
    names = [f"{number:08x}" for number in rng.sample(range(16**8), rules.entrants)]
    looseness = {name: rng.lognormvariate(0, 0.25) for name in names}
    closes = _LATE_LEVELS * rules.level_seconds if rules.late_entrants else 0
    arrivals = dict.fromkeys(names, 0)
    arrivals |= {name: rng.uniform(0, closes) for name in names[: rules.late_entrants]}
    chips, room = dict.fromkeys(names, rules.starting_stack), _Room(rules.seats, rng)
    hands, gone, clock, hand_id = [], [], 0, first_id
    while len(chips) > 1:
        arrived = [name for name, time in arrivals.items() if time <= clock]
        arrivals = {name: time for name, time in arrivals.items() if time > clock}
        room.arrange(arrived)
        level, before = clock // rules.level_seconds, dict(chips)
        *blinds, ante = rules.levels[level]
        policy = human(rng, looseness, caution(len(chips), len(rules.prizes)))
        time = rules.start + timedelta(seconds=clock)
        for number, table in room.tables.items():
            seats = room.next_order(number)
            seated = [table[seat] for seat in seats]
            stacks = [chips[name] for name in seated]
            hand_id += rng.randint(1, 400)  # a site numbers all of its games' hands together
            dealt = play(
                stacks,
                policy,
                rng=rng,
                id=hand_id,
                names=seated,
                blinds=tuple(blinds),
                ante=ante,
                numbers=seats,
                size=rules.seats,
            )
            for name, net in zip(seated, dealt.nets, strict=True):
                chips[name] += net
            out = sorted((name for name in seated if not chips[name]), key=before.get)
            for name in out:
                del chips[name], table[seats[seated.index(name)]]
            gone += out
            hands.append((Played(dealt, number, level + 1, time, [], out, clock < closes), before))
        clock += round((10 + 4.5 * max(map(len, room.tables.values()))) * rng.uniform(0.5, 1.5))
    return hands, [*chips, *reversed(gone)]


def tournament(seed, kind=None):
    """Successive seeds take the kinds in turn. Three heroes in four last to about the bubble."""
    rng = random.Random(seed)
    rules = rules_of(kind or list(KINDS)[seed % len(KINDS)], rng)
    number = 3_900_000_000 + 1009 * seed
    every, order = _play_out(rules, rng, 250_000_000_000 + 10**7 * seed)
    near_the_money = math.ceil(1.2 * len(rules.prizes))
    hero = rng.choice(order[:near_the_money] if rng.random() < 0.75 else order)

    def renamed(names):
        return [HERO if name == hero else name for name in names]

    hands = []
    for hand, chips in every:
        if hero in (names := hand.dealt.names):
            dealt = replace(
                hand.dealt, names=renamed(names), hero=names.index(hero), tournament=number
            )
            field = [stack for name, stack in chips.items() if name not in names]
            hands.append(replace(hand, dealt=dealt, field=field, out=renamed(hand.out)))
    return Tournament(number, rules, hands, renamed(order))
