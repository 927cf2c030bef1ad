"""The moment in a hand at which a player had to answer an all-in, on any street."""

from collections.abc import Iterator
from dataclasses import dataclass

from icmkit.player.reviewing.spots import COMMITTED
from icmkit.readers.histories.hand import POSTS, Action, Hand, chips_paid, preflop_order
from icmkit.solvers.call.betting import CallBetting, betting_of
from icmkit.solvers.table import Table


@dataclass(frozen=True)
class AllInFaced:
    """The arguments of `call_or_fold` that describe the moment, for the hand's own table.

    `invested` has the bets of this street and `earlier` those of the streets before, both without
    antes. Before the flop, `board` and `earlier` are None.
    """

    against: tuple[int, ...]
    invested: dict[int, float]
    board: str | None
    earlier: dict[int, float] | None

    def betting(self, table: Table, hero: int) -> CallBetting:
        """The chips in the middle if the hero folds, and if the hero calls."""
        return betting_of(
            table,
            hero,
            self.against,
            has_board=bool(self.board),
            pot=None,
            earlier=self.earlier,
            invested=self.invested,
        )


class _Turn:
    """The betting just before one of the hero's actions. Players are the hand's indices."""

    def __init__(self, hand: Hand, at: int) -> None:
        self.hand, self.hero, self.street = hand, hand.actions[at].player, hand.actions[at].street
        before = hand.actions[:at]
        bets = [action for action in before if action.verb != "ante"]
        self.earlier = chips_paid(hand, [bet for bet in bets if bet.street < self.street])
        self.now = chips_paid(hand, [bet for bet in bets if bet.street == self.street])
        self.highest = max(self.now)
        self.folded = {action.player for action in before if action.verb == "fold"}
        self.all_in = {action.player for action in before if action.all_in}
        self.entered = {action.player for action in before if _is_voluntary(action)}
        self.others = [
            player
            for player in preflop_order(hand)
            if player != self.hero and player not in self.folded
        ]
        self.matched = [player for player in self.others if self.now[player] >= self.highest > 0]

    def behind(self, player: int) -> float:
        """The chips that a player had left when this street began."""
        own = self.hand.players[player]
        return own.stack - own.ante - self.earlier[player]

    @property
    def has_to_call(self) -> bool:
        """Whether the hero faces a bet and still has chips.

        Some sites give a turn even to a player who is all in from posting.
        """
        return self.hero not in self.all_in and self.now[self.hero] < self.highest

    @property
    def as_good_as_all_in(self) -> set[int]:
        """The only bettor, if the bet is nearly all that the hero could win. Else nobody."""
        if len(self.matched) != 1 or self.highest >= self.behind(self.hero):
            return set()
        at_risk = min(self.behind(self.matched[0]), self.behind(self.hero))
        return set(self.matched) if self.highest >= COMMITTED * at_risk else set()

    @property
    def shoving(self) -> set[int]:
        """The players who are all in on this street, or whose bet would put the hero all in."""
        covering = self.matched if self.highest >= self.behind(self.hero) else []
        own = [player for player in self.all_in if self.now[player] or not self.street]
        return {*own, *covering, *self.as_good_as_all_in}

    @property
    def showing_down(self) -> list[int]:
        """The opponents with nothing more to pay."""
        return [player for player in self.others if player in (*self.all_in, *self.matched)]

    @property
    def opponents(self) -> list[int]:
        """The opponents who need a range. One who has only posted a blind holds any two cards."""
        chose = [player for player in self.showing_down if player in self.entered]
        return chose or [player for player in self.showing_down if player in self.shoving]

    @property
    def is_plain(self) -> bool:
        """Whether the bet to match is itself an all-in that a player chose to make."""
        return bool(self.shoving & self.entered & set(self.matched))

    def bets_faced(self) -> list[float]:
        """This street's bets, with each all-in made exact. Some sites round what they print."""
        bets = list(self.now)
        shoved = [player for player in self.all_in if bets[player]]
        for player in (*shoved, *self.as_good_as_all_in):
            bets[player] = self.behind(player)
        highest = max(bets)
        for player in self.matched:
            bets[player] = min(highest, self.behind(player))
        return bets

    def faces(self, opponents: list[int]) -> bool:
        return set(opponents) <= set(self.showing_down) and bool(self.shoving & set(opponents))


def all_in_faced(
    hand: Hand, hero: int, opponents: list[int] | None, street: int | None
) -> AllInFaced | None:
    """The hero's first turn against an all-in, or None if there was none.

    `opponents` and `street` narrow the search, if they are given. The arguments name players by
    their index in the hand, and the result names them by seat in preflop order.
    """
    turns = [
        turn
        for turn in _turns(hand, hero)
        if turn.has_to_call and street in (None, turn.street)
        if turn.faces(opponents or turn.opponents)
    ]
    if not turns:
        return None
    return _faced(next(filter(lambda turn: turn.is_plain, turns), turns[0]), opponents)


def faced_at(hand: Hand, at: int) -> AllInFaced | None:
    """The all-in that action number `at` answers, or None if it answers none."""
    turn = _Turn(hand, at)
    return _faced(turn, None) if turn.has_to_call and turn.faces(turn.opponents) else None


def _faced(turn: _Turn, opponents: list[int] | None) -> AllInFaced:
    hand, order, invested = turn.hand, preflop_order(turn.hand), turn.bets_faced()

    def by_seat(chips: list[float]) -> dict[int, float]:
        return {seat: chips[player] for seat, player in enumerate(order) if chips[player]}

    against = tuple(map(order.index, opponents or turn.opponents))
    if turn.street:
        board = hand.board[: 2 * turn.street + 4]
        return AllInFaced(against, by_seat(invested), board, by_seat(turn.earlier))
    # Blinds are left out of the bets. `Table` posts them itself, so the user can change them.
    bets = [chips if player in turn.entered else 0 for player, chips in enumerate(invested)]
    return AllInFaced(against, by_seat(bets), None, None)


def _turns(hand: Hand, hero: int) -> Iterator[_Turn]:
    for at, action in enumerate(hand.actions):
        if action.player == hero and action.verb not in POSTS:
            yield _Turn(hand, at)


def _is_voluntary(action: Action) -> bool:
    return bool(action.chips) and action.verb not in POSTS
