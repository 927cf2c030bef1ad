"""How the players of a made-up tournament play: by rough rules, and with a human's errors.

Nothing here comes from a solver, so a review finds real mistakes of both kinds in it.
"""

import math
from itertools import combinations

from phevaluator import evaluate_cards

from dealer import DECK, RANKS

_PUSH_FOLD_DEPTH, _RESHOVE_DEPTH = 15, 22  # in big blinds
_WORST_TRIPS = 2467  # as phevaluator ranks hands
# How far a short stack's range strays from the rule in one hand, as the deviation of its logarithm.
_ERROR = 0.9


def _shape(cards):
    low, high = sorted(RANKS.index(card[0]) for card in cards)
    return high, low, cards[0][1] == cards[1][1]


def _score(shape):
    high, low, suited = shape
    if high == low:
        return 33 + 2.2 * high
    return 2 * high + low + 4 * (high == 12) + 4.5 * suited + max(3 - (high - low), 0)


_BEST_FIRST = sorted(map(_shape, combinations(DECK, 2)), key=lambda shape: (-_score(shape), shape))
# The share of all hands that are as good or better.
_TOP = {shape: (at + 1) / len(_BEST_FIRST) for at, shape in enumerate(_BEST_FIRST)}


def caution(players_left, places_paid):
    """The share of their calls for chips that players still make at this stage."""
    if players_left == 2 or players_left > 1.5 * places_paid + 2:
        return 1.0
    return 0.45 if places_paid < players_left <= 1.1 * places_paid + 1 else 0.7


def human(rng, looseness, care):
    """A policy for `dealer.play`. `looseness` is by name, and `care` comes from `caution`."""

    def policy(hand, seat, street, to_call, left):
        if street:
            return _after_the_flop(rng, hand, seat, street, to_call, left)
        top = _TOP[_shape(hand.cards[seat])] / looseness[hand.names[seat]]
        chips = _before_the_flop(rng, hand, seat, to_call, left, top, care)
        return 0 if chips is None and not to_call else chips

    return policy


def _pushes(big_blinds, behind):
    return 0.62 * (10 / big_blinds) ** 0.55 / max(behind, 1) ** 0.72


def _before_the_flop(rng, hand, seat, to_call, left, top, care):
    big, last = hand.blinds[1], len(hand.names) - 1
    most = max(hand.stacks[rival] for rival in hand.playing if rival != seat)
    depth, behind = min(hand.stacks[seat], most) / big, last - seat
    raisers = [move[1] for move in hand.moves if move[2] == "raises"]
    felt = top * rng.lognormvariate(0, _ERROR if depth <= _RESHOVE_DEPTH else 0.3)
    if not raisers:
        if depth <= _PUSH_FOLD_DEPTH:
            fear = 1 if hand.stacks[seat] > most else math.sqrt(care)
            return left if felt < _pushes(depth, behind) * fear else None
        opens = 0.45 / max(behind, 1) ** 0.6
        if felt < opens:
            return to_call + round(big * rng.choice([1, 1.2, 1.5, 2]))
        return to_call if felt < 1.2 * opens and to_call else None
    raiser = raisers[-1]
    theirs = _pushes(min(hand.stacks[raiser], hand.stacks[seat]) / big, last - raiser)
    theirs = min(theirs, 1) / len(raisers) ** 1.3
    if hand.paid[raiser] == hand.stacks[raiser] or to_call > left / 3:
        price = min(to_call, left)
        pot = sum(min(paid, hand.paid[seat] + price) for paid in hand.paid)
        calls = 0.62 * theirs * math.exp(9 * (0.45 - price / (pot + price))) / (1 + 0.2 * behind)
        if felt >= calls * (care if price > left / 2 else math.sqrt(care)):
            return None
        return left if price > left / 3 else to_call
    if depth <= _RESHOVE_DEPTH and felt < 0.35 * theirs * care:
        return left
    if felt < 0.04 / len(raisers):
        return left if len(raisers) > 1 else 3 * to_call + big
    calls = (0.1 if behind else 0.3) / len(raisers)
    return to_call if depth > _PUSH_FOLD_DEPTH and felt < calls else None


def _strength(cards, board):
    """0 for nothing, 1 for a weak pair, 2 for top pair or an overpair, and 3 for more."""
    own, shared = ([RANKS.index(card[0]) for card in some] for some in (cards, board))
    hits = [rank for rank in own if rank in shared]
    if len(hits) == 2 or evaluate_cards(*cards, *board) <= _WORST_TRIPS:
        return 3
    pair = own[0] if own[0] == own[1] else max(hits, default=None)
    return 0 if pair is None else 1 + (pair >= max(shared))


def _after_the_flop(rng, hand, seat, street, to_call, left):
    strength, pot = _strength(hand.cards[seat], hand.board[: street + 2]), sum(hand.paid)
    roll = rng.random()
    if not to_call:
        bets = roll < (0.2, 0.2, 0.65, 0.85)[strength]
        bet = max(round(0.5 * pot), hand.blinds[1]) if bets else 0
    elif strength == 3 and roll < 0.3:
        bet = 3 * to_call
    elif roll < (0.12 * (to_call < left / 4), 0.4, 0.8, 1)[strength]:
        return to_call
    else:
        return None
    return left if bet > left / 2 else bet
