"""New hands to practise a leak with: other cards at its tables, near the edge of the range."""

import random
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import NamedTuple

from icmkit.holdem.cards import RANKS, SUITS, class_name
from icmkit.holdem.ranges import Range
from icmkit.player.reviewing.findings import Decision
from icmkit.player.reviewing.leaks import Leak

# A hand is near the edge if one within this many kickers is played the other way. The last
# hand before the edge is not asked, since the two plays are often worth the same with it.
_NEAR = 3
_STRONGEST = ("AA", "KK", "QQ", "JJ", "AKs", "AKo")
_WEAKEST = ("93o", "83o", "73o", "92o", "82o", "72o", "62o")
# Each run of hands from the strongest down: the pairs, and then the kickers of each high card.
_RUNS = [
    [rank * 2 for rank in reversed(RANKS)],
    *(
        [high + low + suited for low in reversed(RANKS[:at])]
        for at, high in enumerate(RANKS)
        for suited in "so"
    ),
]


class NewHand(NamedTuple):
    """Other `cards` for a decision, and how often the solver makes each of its alternatives."""

    decision: Decision
    cards: str
    frequencies: tuple[float, ...]


def new_hands(leak: Leak, count: int) -> list[NewHand]:
    """Up to `count` hands, from the leak's tables in turn. The same leak gives the same hands."""
    tables = [member for member in leak.members if member.settled and member.street == "preflop"]
    rounds = zip_longest(*(_dealt(member, at % 2 == 0) for at, member in enumerate(tables[:count])))
    return list(islice((hand for dealt in rounds for hand in dealt if hand), count))


def _dealt(decision: Decision, fold_first: bool) -> Iterator[NewHand]:
    """Hands that fold and hands that play on by turns, so that neither answer is a safe guess."""
    chance, frequencies = random.Random(decision.hand_id), _frequencies(decision)
    # A hand that the solver folds only some of the time has no wrong answer, so it is not asked.
    folds = {hand: bool(plays[0]) for hand, plays in frequencies.items() if plays[0] in (0, 1)}
    edge = [hand for hand in _edge(folds) if hand != class_name(decision.cards)]
    chance.shuffle(edge)
    sides = (
        [hand for hand in edge if folds[hand] == side] for side in (fold_first, not fold_first)
    )
    for pair in zip_longest(*sides):
        for hand in filter(None, pair):
            first, second = chance.sample(SUITS, 2)
            cards = hand[0] + first + hand[1] + (first if hand.endswith("s") else second)
            yield NewHand(decision, cards, frequencies[hand])


def _frequencies(decision: Decision) -> dict[str, tuple[float, ...]]:
    """How often the solver makes each play, for each hand that usually comes to this decision."""
    ranges = [Range(play.range or "none").frequency for play in decision.alternatives]
    found = {}
    for hand in (hand for run in _RUNS for hand in run):
        weights = [frequency[hand] for frequency in ranges]
        if (held := sum(weights)) >= 0.5:
            found[hand] = tuple(weight / held for weight in weights)
    return found


def _edge(folds: Mapping[str, bool]) -> list[str]:
    edge = []
    for whole_run in _RUNS:
        run = [hand for hand in whole_run if hand in folds]
        for at, hand in enumerate(run):
            gaps = [abs(to - at) for to, other in enumerate(run) if folds[other] != folds[hand]]
            if 1 < min(gaps, default=0) <= _NEAR:
                edge.append(hand)
    # A range of nearly all hands, or nearly none, has its edge at one end.
    ends = _STRONGEST if 2 * sum(folds.values()) > len(folds) else _WEAKEST
    return edge or [hand for hand in ends if hand in folds]
