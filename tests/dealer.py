"""Plays made-up hands out with plain arithmetic, and writes them as each site would."""

import random
from dataclasses import dataclass, field

from phevaluator import evaluate_cards

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
NAMES = ["Ann", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal", "Ivy"]


@dataclass
class Dealt:
    """Seats are in preflop order. A move is (street, seat, verb, added, total, over, all_in)."""

    id: int
    names: list
    stacks: list
    blinds: tuple
    ante: int
    cards: list
    board: list
    numbers: list
    hero: int = 0
    tournament: int = 7001
    size: int = 9
    moves: list = field(default_factory=list)
    paid: list = field(default_factory=list)
    won: list = field(default_factory=list)
    playing: list = field(default_factory=list)
    uncalled: int = 0
    bettor: int = 0
    streets: int = 0

    @property
    def nets(self):
        back = [self.uncalled * (seat == self.bettor) for seat in range(len(self.names))]
        return [
            won + back - paid for won, back, paid in zip(self.won, back, self.paid, strict=True)
        ]

    @property
    def pot(self):
        return sum(self.won)


def wild(rng):
    def policy(hand, seat, street, to_call, left):
        roll = rng.random()
        if roll < 0.5 and to_call:
            return None
        return to_call if roll < 0.8 else to_call + rng.choice([hand.blinds[1], 555, left])

    return policy


def scripted(*plays):
    """One word for each turn: fold, call, push, or the chips to add."""
    turns = iter(plays)

    def policy(hand, seat, street, to_call, left):
        play = next(turns, "fold" if to_call else "call")
        return {"fold": None, "call": to_call, "push": left}.get(play, play)

    return policy


def play(stacks, policy, *, rng=None, id=1, names=None, blinds=(50, 100), ante=0, cards="", **more):
    """`cards` are the first seats' hands and then the board; the rest are dealt."""
    count, fixed = len(stacks), cards.split()
    deck = [card for card in DECK if card not in fixed]
    (rng or random.Random(id)).shuffle(deck)
    deck = fixed + deck
    hands, board = [deck[2 * s : 2 * s + 2] for s in range(count)], deck[2 * count :][:5]
    more.setdefault("numbers", list(range(1, count + 1)))
    hand = Dealt(id, names or NAMES[:count], list(stacks), blinds, ante, hands, board, **more)
    hand.paid, hand.playing = [0] * count, list(range(count))
    for street in range(4):
        if len(hand.playing) > 1:
            hand.streets = street
            _bet(hand, street, policy)
    _settle(hand)
    return hand


def _bet(hand, street, policy):
    count, bets = len(hand.names), [0] * len(hand.names)

    def left(seat):
        return hand.stacks[seat] - hand.paid[seat]

    def put(seat, verb, chips):
        chips, highest = min(chips, left(seat)), max(bets)
        hand.paid[seat] += chips
        bets[seat] += chips * (verb != "ante")
        hand.moves.append(
            (street, seat, verb, chips, bets[seat], bets[seat] - highest, not left(seat))
        )

    if not street:
        for seat in range(count if hand.ante else 0):
            put(seat, "ante", hand.ante)
        put(count - 2, "small blind", hand.blinds[0])
        put(count - 1, "big blind", hand.blinds[1])
    first = 0 if not street else count - 2 if count > 2 else 1
    waiting = [(first + step) % count for step in range(count)]
    while waiting and len(hand.playing) > 1:
        seat = waiting.pop(0)
        to_call = max(bets) - bets[seat]
        others = any(left(one) for one in hand.playing if one != seat)
        if seat not in hand.playing or not left(seat) or not (others or to_call):
            continue
        chips = policy(hand, seat, street, to_call, left(seat))
        if chips is None:
            put(seat, "folds", 0)
            hand.playing.remove(seat)
        elif min(chips, left(seat)) <= to_call or not others:
            put(seat, "calls" if to_call else "checks", to_call)
        else:
            put(seat, "raises" if max(bets) else "bets", chips)
            waiting = [(seat + step) % count for step in range(1, count)]


def _settle(hand):
    second, top = sorted(hand.paid)[-2:]
    hand.bettor, hand.uncalled, hand.won = hand.paid.index(top), top - second, [0] * len(hand.paid)
    rank = {seat: evaluate_cards(*hand.cards[seat], *hand.board) for seat in hand.playing}
    below = 0
    for level in sorted({min(hand.paid[seat], second) for seat in hand.playing}):
        size = sum(min(paid, level) - below for paid in hand.paid if paid > below)
        able = [seat for seat in hand.playing if hand.paid[seat] >= level]
        winners = [seat for seat in able if rank[seat] == min(rank[one] for one in able)]
        for seat in winners:
            hand.won[seat] += size // len(winners) + (seat == winners[0]) * (size % len(winners))
        below = level


def random_hand(seed, names=None):
    rng = random.Random(seed)
    count = len(names) if names else rng.randint(2, 9)
    stacks = [rng.choice([130, 1500, rng.randint(120, 40_000)]) for _ in range(count)]
    turn = rng.randrange(count)
    numbers = sorted(rng.sample(range(1, 10), count))
    return play(
        stacks,
        wild(rng),
        rng=rng,
        id=1000 + seed,
        names=names,
        ante=rng.choice([0, 10]),
        numbers=numbers[turn:] + numbers[:turn],
        hero=rng.randrange(count),
    )


def sit_and_go(seed, players=6, tournament=7001):
    """Every hand of a turbo of pushes and folds, and the names from first place down."""
    rng, chips, order, hands = random.Random(seed), dict.fromkeys(NAMES[:players], 1000), [], []

    def by_feel(hand, seat, street, to_call, left):
        high, low = sorted((RANKS.index(card[0]) for card in hand.cards[seat]), reverse=True)
        feel = 1.5 * high + low + 14 * (high == low) + rng.gauss(0, 3)
        return left if feel > (23 if to_call > hand.blinds[1] else 19) else None if to_call else 0

    names = list(chips)
    while len(names) > 1:
        level = 50 * (1 + len(hands) // 8)
        hand = play(
            [chips[name] for name in names],
            by_feel,
            rng=rng,
            id=100 * tournament + len(hands) + 1,
            names=names,
            blinds=(level, 2 * level),
            numbers=[NAMES.index(name) + 1 for name in names],
            hero=names.index("Ann") if "Ann" in names else None,
            tournament=tournament,
            size=players,
        )
        hands.append(hand)
        order += sorted(
            (n for n, s, net in zip(names, hand.stacks, hand.nets, strict=True) if s + net == 0),
            key=chips.get,
        )
        chips = {n: s + net for n, s, net in zip(names, hand.stacks, hand.nets, strict=True)}
        names = [name for name in names[1:] + names[:1] if chips[name]]
    return [hand for hand in hands if hand.hero is not None], [*names, *order[::-1]]
