"""Play a push/fold solution out with real cards, sharing no table or pot code with the solver."""

from functools import cache

import numpy as np

from icmkit import Table, equity
from icmkit.holdem.cards import CARD_MASKS, CLASS_NAMES, RANKS
from icmkit.holdem.evaluator import strength

CLASS_BY_CARDS = np.zeros((52, 52), dtype=int)
for a, b in np.ndindex(52, 52):
    ranks = RANKS[max(a, b) // 4] + RANKS[min(a, b) // 4]
    CLASS_BY_CARDS[a, b] = CLASS_NAMES.index(
        ranks + ("" if a // 4 == b // 4 else "so"[a % 4 != b % 4])
    )


def plain_money(table, prizes, places):
    """Equities after a hand. `places` has each seat's rank at showdown, and None for a fold."""
    stacks, seats = list(table.stacks), range(len(places))
    blinds = [0] * (len(stacks) - 2) + list(table.blinds)
    paid = [
        stacks[s] if places[s] is not None else min(stacks[s], table.ante + blinds[s])
        for s in seats
    ]
    after = np.subtract(stacks, paid, dtype=float)
    while any(paid):
        payers = [s for s in seats if paid[s]]
        layer = min(paid[s] for s in payers)
        rank = [(0, places[s]) if places[s] is not None else (1, -paid[s]) for s in payers]
        winners = [s for s, one in zip(payers, rank, strict=True) if one == min(rank)]
        after[winners] += layer * len(payers) / len(winners)
        paid = [max(one - layer, 0) for one in paid]
    money = equity([*after, *table.field], prizes=prizes)[: len(stacks)]
    out = sorted((s for s in seats if not after[s]), key=lambda s: stacks[s])
    from_last = np.array([*prizes, *[0] * table.players_left][: table.players_left])[::-1]
    for seat in out:
        money[seat] = np.mean(
            [from_last[at] for at, s in enumerate(out) if stacks[s] == stacks[seat]]
        )
    return money


class Audit:
    def __init__(self, table, prizes, solution):
        self.seats, self.total = len(table.stacks), sum(solution.equity_before)
        self.money = cache(
            lambda code: plain_money(
                table,
                prizes,
                [None if (d := code // 4**s % 4) == 3 else d for s in range(self.seats)],
            )
        )
        # [seat, who is in already, class]. Whoever has no decision stays in, if there is room.
        room = np.bitwise_count(np.arange(2**self.seats)) < 3
        self.plays = np.tile(room[:, None] * 1.0, (self.seats, 1, 169))
        self.decides = np.zeros(self.plays.shape[:2], dtype=bool)
        for node in solution.nodes:
            facing = sum(1 << seat for seat in node.facing)
            self.plays[node.seat, facing] = list(node.frequency.values())
            self.decides[node.seat, facing] = True
        posts = table.ante + np.array([0] * (self.seats - 2) + list(table.blinds))
        self.forced = sum(1 << seat for seat in np.flatnonzero(posts >= table.stacks).tolist())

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
        codes = sum(
            np.where(playing[s], (shown > shown[s]).sum(axis=0), 3) * 4**s
            for s in range(self.seats)
        )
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
