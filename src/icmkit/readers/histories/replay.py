"""Replaying a hand's chips. A hand is read only if they add up to what the site states."""

import re
from itertools import groupby
from typing import cast

from icmkit.core import limits
from icmkit.core.errors import quoted
from icmkit.readers.histories.draft import (
    ALL_CHIPS,
    Chips,
    Draft,
    Move,
    damaged,
    other_game,
    unfinished,
)
from icmkit.readers.histories.hand import (
    BLINDS,
    POSTS,
    STREETS,
    Action,
    Hand,
    Player,
    Verb,
    is_table_ante,
)
from icmkit.readers.histories.winnings import Paid, winnings

_CARDS = re.compile(r"(?:[2-9TJQKA][cdhs])*")


def replay(draft: Draft, file: str, line: int) -> Hand:
    if not 2 <= len(draft.seats) <= limits.SEATS:
        raise damaged(f"it shows {len(draft.seats)} seats with chips, not 2 to {limits.SEATS}")
    if not (draft.collected or draft.by_cards):
        raise damaged("it ends before the pot is won")
    _check_cards(draft)
    names = draft.names
    betting = _Betting(draft, names)
    for street, moves in groupby(draft.moves, key=lambda move: move.street):
        betting.play(street, list(moves))
    paid = betting.paid()
    won, pot = winnings(draft, names, paid, betting.slack)
    on_seats = any(seat.bounty for seat in draft.seats.values())
    players = []
    for at, name in enumerate(names):
        seat = draft.seats[name]
        bounty = (seat.bounty or 0) if on_seats else draft.fixed_bounty
        players.append(
            Player(
                seat=seat.number,
                name=name,
                stack=_plain(seat.stack),
                ante=_plain(betting.antes[at]),
                net=_plain(won[at] - paid.live[at] - paid.dead[at]),
                cards=draft.cards.get(name),
                bounty=None if bounty is None else _plain(bounty),
                dealt_in=at in betting.dealt_in,
                place=draft.places.get(name),
                prize=draft.prizes.get(name),
            )
        )
    small, big = betting.blinds
    return Hand(
        id=draft.id,
        site=draft.site,
        tournament=draft.tournament,
        small_blind=_plain(small),
        big_blind=_plain(big),
        pot=_plain(pot),
        hero=draft.hero,
        board=draft.board,
        players=tuple(players),
        actions=tuple(betting.actions),
        dead_antes=any(paid.dead),
        progressive=on_seats,
        buy_in=draft.buy_in,
        table_size=draft.table_size,
        waiting=draft.waiting,
        file=file,
        line=line,
        bounty_share=draft.bounty_share,
        title=draft.title,
        run_twice=draft.run_twice,
        online=draft.online,
        notices=draft.notices,
        time=draft.time,
        table_number=draft.table_number,
    )


def _plain(amount: Chips) -> float:
    return int(amount) if amount == int(amount) else float(amount)


def _check_cards(draft: Draft) -> None:
    if any(len(cards) > 4 for cards in draft.cards.values()):
        raise other_game()
    every = draft.board + "".join(draft.cards.values())
    whole = len(draft.board) in (0, 6, 8, 10) and all(
        len(shown) == 4 for shown in draft.cards.values()
    )
    if not (whole and _CARDS.fullmatch(every)):
        raise damaged("its cards are incomplete")
    if len({every[at : at + 2] for at in range(0, len(every), 2)}) < len(every) // 2:
        raise damaged("a card is dealt twice")


class _Betting:
    def __init__(self, draft: Draft, names: list[str]) -> None:
        self.draft, self.names = draft, names
        self.index = {name: at for at, name in enumerate(names)}
        self.left: list[Chips] = [draft.seats[name].stack for name in names]
        self.slack = int(draft.noise * sum(self.left))
        self.antes: list[Chips] = [0] * len(names)
        self.dealt_in = {self.index[move.name] for move in draft.moves}
        self.playing, self.all_in = set(self.dealt_in), set[int]()
        self.actions: list[Action] = []
        self.blinds = self._blinds()

    def _blinds(self) -> tuple[Chips, Chips]:
        """The heading's blinds, unless the posts differ, as a heading can lag behind a level."""
        blinds = list(self.draft.blinds or (0, 0))
        for move in self.draft.moves:
            if move.verb in BLINDS and move.added:
                which = BLINDS.index(move.verb)
                put_in = sum(
                    move.added or 0
                    for move in self.draft.moves
                    if move.name == move.name and move.verb in POSTS
                )
                short = put_in >= self.draft.seats[move.name].stack
                blinds[which] = max(blinds[which], move.added) if short else move.added
        return min(blinds), blinds[1]

    def play(self, street: int, moves: list[Move]) -> None:
        if street and len(self.draft.board) < 2 * street + 4:
            raise damaged("its cards are incomplete")
        bets: list[Chips] = [0] * len(self.names)
        for move in moves:
            at, highest = self.index[move.name], max(bets)
            if at not in self.playing:
                raise damaged(f"{quoted(move.name)} acts after folding")
            # A big blind that is short still has to be called in full.
            price = highest if street else max(highest, self.blinds[1])
            added = self._added(move, at, bets[at], highest)
            self.left[at] -= added
            if self.left[at] < -self.slack or (move.all_in and self.left[at] > self.slack):
                raise damaged(f"the bets of {quoted(move.name)} do not fit the stack")
            if self.left[at] <= (self.slack if move.all_in else 0):
                self.all_in.add(at)
            if move.verb == "ante":
                self.antes[at] += added
            else:
                bets[at] += added
            verb = move.verb
            if verb == "fold":
                self.playing.remove(at)
            elif verb not in POSTS:
                raised = bets[at] > price
                verb = ("raise" if price else "bet") if raised else "call" if added else "check"
                fits = bets[at] >= highest - self.slack or at in self.all_in
                if not fits or (move.verb == "call" and bets[at] > price + self.slack):
                    raise damaged(f"the {move.verb} of {quoted(move.name)} does not fit the bet")
            self.actions.append(
                Action(street, at, cast(Verb, verb), _plain(added), at in self.all_in)
            )
        for at in self.playing - self.all_in:
            if bets[at] < max(bets) - self.slack:
                fault = f"{quoted(self.names[at])} does not answer the {STREETS[street]} bet"
                is_end = len(self.draft.board) <= (2 * street + 4 if street else 0)
                raise unfinished(self.draft, fault) if is_end else damaged(fault)

    def _added(self, move: Move, at: int, bet: Chips, highest: Chips) -> Chips:
        if move.total is not None:
            if move.total <= (bet if move.verb == "call" else highest):
                raise damaged(f"the {move.verb} of {quoted(move.name)} does not fit the bet")
            return move.total - bet
        if move.verb == ALL_CHIPS and move.added == bet + self.left[at]:
            return self.left[at]  # written as the street's total
        if move.added is None and move.verb == "call":
            return min(highest - bet, self.left[at])
        return move.added or 0

    def paid(self) -> Paid:
        are_dead = self.draft.dead_antes or is_table_ante(self.antes)
        dead: list[Chips] = self.antes if are_dead else [0] * len(self.names)
        stacks = [self.draft.seats[name].stack for name in self.names]
        live = [
            stack - left - gone for stack, left, gone in zip(stacks, self.left, dead, strict=True)
        ]
        if not self.playing:
            raise damaged("nobody is left in the pot")
        if len(self.playing) > 1 and len(self.draft.board) < 10:
            raise unfinished(self.draft, "it ends before the river with players still in the pot")
        return Paid(live, dead, sorted(self.playing))
