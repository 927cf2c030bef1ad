"""A referee: it plays push/fold ranges out with real cards, with anyone free to call.

It shares no table, sampler or pot code with the solvers.
"""

from contextlib import suppress
from functools import cache

import numpy as np

from icmkit import InputError, Table, equity
from icmkit.holdem.cards import CARD_MASKS, CLASS_NAMES, RANKS
from icmkit.holdem.evaluator import strength

CLASS_BY_CARDS = np.zeros((52, 52), dtype=int)
for a, b in np.ndindex(52, 52):
    ranks = RANKS[max(a, b) // 4] + RANKS[min(a, b) // 4]
    CLASS_BY_CARDS[a, b] = CLASS_NAMES.index(
        ranks + ("" if a // 4 == b // 4 else "so"[a % 4 != b % 4])
    )


def posts_of(table):
    """What each seat must post, and the big blind's ante."""
    blinds = [0] * (len(table.stacks) - 2) + list(table.blinds)
    posts = np.minimum(table.stacks, table.ante + np.array(blinds))
    return posts, min(table.bb_ante, table.stacks[-1] - posts[-1])


def plain_money(table, prizes, places):
    """Equities after a hand. `places` has each seat's rank at showdown, and None for a fold."""
    seats, (posts, dead) = range(len(places)), posts_of(table)
    stacks = [*table.stacks[:-1], table.stacks[-1] - dead]
    paid = [stacks[s] if places[s] is not None else posts[s] for s in seats]
    after, beaten_by = np.subtract(stacks, paid, dtype=float), {}
    while any(paid):
        payers = [s for s in seats if paid[s]]
        layer = min(paid[s] for s in payers)
        rank = [(0, places[s]) if places[s] is not None else (1, -paid[s]) for s in payers]
        winners = [s for s, one in zip(payers, rank, strict=True) if one == min(rank)]
        after[winners] += (layer * len(payers) + dead) / len(winners)
        beaten_by |= dict.fromkeys(payers, winners)
        paid, dead = [round(max(one - layer, 0), 9) for one in paid], 0
    if prizes is None:
        return after
    money = equity([*after, *table.field], prizes=prizes)[: len(stacks)]
    out = sorted((s for s in seats if not after[s]), key=lambda s: stacks[s])
    from_last = np.array([*prizes, *[0] * table.players_left][: table.players_left])[::-1]
    cash = np.zeros(len(stacks))
    for seat in out:
        alike = [at for at, other in enumerate(out) if stacks[other] == stacks[seat]]
        money[seat] = from_last[alike].mean()
        bounty = table.bounties[seat] * (table.progressive or 1)
        cash[beaten_by[seat]] += bounty / len(beaten_by[seat])
    return money + cash + after / table.chips_in_play * (table.bounty_pool - cash.sum())


def all_in_only(result):
    """The chance of going all in, from a raise solver's tree in which that is the only play."""

    def frequency(seat, facing):
        node = result.node()
        while node.seat != seat:
            action = node.actions[-1 if node.seat in facing else 0]
            if action.ends:
                raise InputError("no decision")
            node = result.node(action.line)
        return node.actions[-1].frequency

    return frequency


class Audit:
    """`frequency(seat, facing)` gives each hand's chance of going all in. `prizes` may be None."""

    def __init__(self, table, prizes, solution, frequency=None):
        self.seats, self.total = len(table.stacks), sum(solution.equity_before)
        frequency = frequency or (lambda seat, facing: solution.node(seat, facing).frequency)
        self.money = cache(
            lambda code: plain_money(
                table, prizes, [(code >> 4 * seat & 15) or None for seat in range(self.seats)]
            )
        )
        posts, dead = posts_of(table)
        self.stacks = np.subtract(table.stacks, [0] * (self.seats - 1) + [dead])
        self.forced = sum(1 << seat for seat in np.flatnonzero(posts >= self.stacks).tolist())
        # [seat, who is in already, class]. Whoever has no decision stays in.
        self.plays = np.ones((self.seats, 2**self.seats, 169))
        self.decides = np.zeros(self.plays.shape[:2], dtype=bool)
        for seat in range(self.seats):
            for inside in {ahead | self.forced for ahead in range(2**seat)}:
                facing = [other for other in range(self.seats) if inside >> other & 1]
                with suppress(InputError):
                    self.plays[seat, inside] = list(frequency(seat, facing).values())
                    self.decides[seat, inside] = True

    def deals(self, count, rng):
        for _ in range(count // 50_000):
            deck = rng.permuted(np.tile(np.arange(52, dtype=np.int8), (50_000, 1)), axis=1).T
            first, second = deck[5 : 5 + self.seats], deck[15 : 15 + self.seats]
            hands = CARD_MASKS[first] | CARD_MASKS[second] | CARD_MASKS[deck[:5]].sum(axis=0)
            yield CLASS_BY_CARDS[first, second], strength(hands), rng.random(first.shape)

    def play(self, deal, hero=None, goes_in=None):
        """Everyone's money on each deal, and what the hero faced."""
        classes, strengths, luck = deal
        inside, faced = np.full(classes.shape[1], self.forced), None
        for seat in range(self.seats):
            joins = luck[seat] < self.plays[seat, inside, classes[seat]]
            if seat == hero:
                faced, joins = inside, np.where(self.decides[seat, inside], goes_in, joins)
            inside = inside | joins << seat
        playing = (inside >> np.arange(self.seats)[:, None] & 1) == 1
        shown = np.where(playing, strengths, -1)
        # A hand that loses to one with as many chips wins nothing, whatever its rank.
        covers = self.stacks[:, None] >= self.stacks
        wins = np.array([shown[s] == shown[covers[:, s]].max(axis=0) for s in range(self.seats)])
        winning = np.where(wins, shown, -1)
        ranks = [
            np.where(wins[s], 1 + (winning > shown[s]).sum(axis=0), 15) for s in range(self.seats)
        ]
        codes = sum(playing[s] * ranks[s] << 4 * s for s in range(self.seats))
        found, which = np.unique(codes, return_inverse=True)
        return np.array([self.money(code) for code in found.tolist()])[which], faced

    def equities(self, count, rng):
        """Each player's mean money, and its standard error, as shares of the table's equity."""
        sums = sum(
            np.array([m.sum(0), (m**2).sum(0)]) for m, _ in map(self.play, self.deals(count, rng))
        )
        mean, square = sums / count
        return mean / self.total, np.sqrt((square - mean**2) / count) / self.total

    def _gains(self, count, rng):
        """[seat, who is in, class]: the summed gain of going all in over folding."""
        gains = np.zeros(self.plays.shape)
        for deal in self.deals(count, rng):
            for hero in range(self.seats):
                (pushed, faced), (folded, _) = (
                    self.play(deal, hero, True),
                    self.play(deal, hero, False),
                )
                np.add.at(gains[hero], (faced, deal[0][hero]), (pushed - folded)[:, hero])
        return gains / count / self.total

    def best_response_gains(self, count, rng):
        """For each player: a best response fitted on one set of deals, and scored on another."""
        fitted = self._gains(count, rng)
        response = np.where(fitted == 0, self.plays, fitted > 0)
        return ((response - self.plays) * self._gains(count, rng)).sum(axis=(1, 2))


def seeded_spot(seed):
    """Tables of every size, with bubbles, satellites, fields, bounties and tiny stacks."""
    rng = np.random.default_rng(seed)
    seats = 2 + seed % 9
    stacks = np.maximum(
        rng.lognormal(np.log(rng.choice([400, 800, 1400])), 0.6, seats).round(), 230
    )
    if seed % 4 == 0:
        stacks[rng.integers(seats)] = rng.choice([5, 40, 90, 150])
    options = [{}, {"ante": 12}, {"bb_ante": 100}][rng.integers(3)]
    left = seats + (int(rng.choice([9, 200])) if seed % 7 == 0 else 0)
    if left > seats:
        options |= {"players_left": left, "chips_in_play": stacks.sum() + 1000 * (left - seats)}
    if seed % 11 == 0:
        options |= {"bounties": 5, "progressive": bool(seed % 2)}
    prizes = [
        [50, 30, 20],
        100 / np.arange(1, left + 1),
        100 / np.arange(1, left) ** 0.7,
        [10] * (left - 1),
        [10] * max(left // 2, 1),
    ][seed % 5]
    return Table(stacks, blinds=(50, 100), **options), list(prizes)
