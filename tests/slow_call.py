"""A plain oracle for `call`: real cards, ranked by another library, and pots paid chip by chip."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np
from phevaluator import evaluate_cards

from dealer import DECK


def hands_of(text):
    """Each two cards of a list like "AKs 77 QhJh", or of "any"."""

    def names(high, low):
        kind = "" if high[0] == low[0] else "s" if high[1] == low[1] else "o"
        return {high + low, low + high, high[0] + low[0] + kind, "any"}

    return [pair for pair in combinations(DECK[::-1], 2) if names(*pair) & set(text.split())]


@cache
def icm(stacks, prizes):
    equities = np.zeros(len(stacks))
    for seat, chips in enumerate(stacks):
        if chips and prizes:
            rest = icm((*stacks[:seat], 0, *stacks[seat + 1 :]), prizes[1:]).copy()
            rest[seat] = prizes[0]
            equities += chips / sum(stacks) * rest
    return equities


@dataclass(frozen=True)
class Pot:
    """`stacks` are from before the hand, and `paid` is all that each seat has put in since."""

    stacks: tuple
    paid: tuple
    playing: tuple
    prizes: tuple
    bounty: float = 0

    def worth(self, ranks):
        return _worth(self, tuple(sorted(ranks.values()).index(ranks[s]) for s in self.playing))


@cache
def _worth(pot, places):
    place, seats = dict(zip(pot.playing, places, strict=True)), range(len(pot.stacks))
    after, last_winners = np.subtract(pot.stacks, pot.paid, dtype=float), {}
    for chip in range(1, max(pot.paid) + 1):
        able = [seat for seat in pot.playing if pot.paid[seat] >= chip]
        winners = [seat for seat in able if place[seat] == min(place[other] for other in able)]
        after[winners] += sum(paid >= chip for paid in pot.paid) / len(winners)
        last_winners |= dict.fromkeys(able, winners)
    worth, cash = icm(tuple(after.round(9)), pot.prizes).copy(), np.zeros(len(seats))
    ladder = [*pot.prizes, *[0] * len(seats)]
    out = sorted((seat for seat in seats if not after[seat]), key=lambda seat: -pot.stacks[seat])
    for seat in out:
        level = [at for at, other in enumerate(out) if pot.stacks[other] == pot.stacks[seat]]
        worth[seat] = np.mean([ladder[len(seats) - len(out) + at] for at in level])
        cash[last_winners[seat]] += pot.bounty / len(last_winners[seat])
    return worth + cash + after / after.sum() * (pot.bounty * len(seats) - cash.sum())


def every_deal(hands, board):
    for holes in product(*hands):
        dealt = [*board, *(card for hole in holes for card in hole)]
        if len(set(dealt)) == len(dealt):
            deck = [card for card in DECK if card not in dealt]
            for rest in combinations(deck, 5 - len(board)):
                yield holes, [*board, *rest]


def random_deals(hands, board, count):
    rng = random.Random(1)
    while count:
        holes = [rng.choice(own) for own in hands]
        dealt = {*board, *(card for hole in holes for card in hole)}
        if len(dealt) == len(board) + 2 * len(holes):
            deck = [card for card in DECK if card not in dealt]
            yield holes, [*board, *rng.sample(deck, 5 - len(board))]
            count -= 1


def fold_and_call(hero, folded, called, ranges, board="", deals=None):
    """The hero's mean worth in each pot, and the standard error of the gain.

    `ranges` are by seat. Without a number of `deals`, every one is counted.
    """
    hands, shown, rows = [hands_of(text) for text in ranges.values()], board.split(), []
    for holes, cards in random_deals(hands, shown, deals) if deals else every_deal(hands, shown):
        ranks = {s: evaluate_cards(*hole, *cards) for s, hole in zip(ranges, holes, strict=True)}
        rows.append((folded.worth(ranks)[hero], called.worth(ranks)[hero]))
    fold, call = np.transpose(rows)
    return fold.mean(), call.mean(), (call - fold).std() / len(rows) ** 0.5 if deals else 0.0
