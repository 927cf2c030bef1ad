"""What a tournament's hands show of it, gathered as they stream by."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from icmkit.player.tournaments.finishing import FinishingLines
from icmkit.readers.histories.hand import Hand, Player

# The stacks that sites start players with. One of these in a player's first hand is no accident.
_STARTING_STACKS = frozenset(
    {300, 500}
    | {size * 100 for size in (10, 15, 20, 25, 30, 40, 50, 60, 75, 80)}
    | {size * 1000 for size in (10, 12, 15, 20, 25, 30, 40, 50, 60, 75, 100, 200, 250, 500)}
)
_SHORTEST_ENTRY = 10  # Entries close before a starting stack is fewer big blinds than this.


def is_same_total(chips: float, other: float) -> bool:
    return math.isclose(chips, other, rel_tol=1e-6)  # partypoker's large stacks are a little out


def is_usual_start(stack: float) -> bool:
    return stack in _STARTING_STACKS


def players_in(hand: Hand) -> int:
    return sum(bool(player.stack) for player in hand.players)


class Moment(NamedTuple):
    """Sorts hands in the order of play, whatever their order in the files.

    Where a site prints no time, the blinds and then the id do it. A shorter id is a smaller number.
    """

    time: datetime
    big_blind: float
    id_length: int
    id: str


def moment_of(hand: Hand) -> Moment:
    return Moment(hand.time or datetime.min, hand.big_blind, len(hand.id), hand.id)


class Sighting(NamedTuple):
    """The little that is kept of each hand, to follow how the field shrinks."""

    moment: Moment
    players: int
    chips: float
    is_level: bool  # everyone has the same stack, as in a tournament's first hand
    busted: tuple[str, ...]  # the names of those who lost all their chips
    last_place: int  # the lowest place that its finishing lines give for a bust, or 0

    @property
    def average(self) -> float:
        return self.chips / self.players


@dataclass
class ObservedFacts:
    """One tournament's hands, without the hands themselves."""

    site: str
    id: str | None
    buy_in: str = ""
    title: str = ""
    seats: int = 0  # the table's size, or where that is not shown, the most players seen at it
    table_size: int | None = None
    highest_table: int = 0  # by its number
    least_chips: float = math.inf
    most_chips: float = 0
    # The most players who were seen at one table with equal stacks, and that stack.
    starters: int = 0
    level_stack: float = 0
    # These two come only from the hands with the most chips, which may be the final table's. They
    # are the names at the table, and each bust with the number of players in its hand.
    line_ups: set[frozenset[str]] = field(default_factory=set)
    busts: set[tuple[str | None, int]] = field(default_factory=set)
    owners: set[str | None] = field(default_factory=set)  # whose history it is
    # A finishing place too low for this table alone, which shows that there were other tables.
    place_elsewhere: int | None = None
    bounties: str = ""  # "fixed" or "progressive", if the hands show any
    bounty_share: float | None = None
    least_bounty: float = math.inf
    lines: FinishingLines = field(default_factory=FinishingLines)
    _sightings: list[Sighting] = field(default_factory=list)
    _arrivals: dict[str, tuple[Moment, float]] = field(default_factory=dict)  # with the stack then
    _last_seen: dict[str, Moment] = field(default_factory=dict)

    def add(self, hand: Hand) -> None:
        players, chips = hand.players, hand.chips
        self.buy_in, self.title = hand.buy_in, hand.title or self.title
        self.seats = max(self.seats, len(players), hand.table_size or 0)
        self.table_size = hand.table_size
        self.highest_table = max(self.highest_table, hand.table_number or 0)
        self.owners.add(hand.hero)
        self.lines.add(hand)
        busted = [player for player in players if player.stack and player.net == -player.stack]
        is_level = len({player.stack for player in players}) == 1
        if is_level and len(players) > max(self.starters, 2):
            self.level_stack, self.starters = players[0].stack, len(players)
        self.least_chips = min(self.least_chips, chips)
        if chips > self.most_chips and not is_same_total(chips, self.most_chips):
            self.most_chips, self.line_ups, self.busts = chips, set(), set()
        if is_same_total(chips, self.most_chips):
            self.line_ups.add(frozenset(player.name for player in players))
            self.busts |= {(player.name, len(players)) for player in busted}
        for player in players:
            if player.place and player.place > len(players) + hand.waiting:
                self.place_elsewhere = player.place
        if heads := [player.bounty for player in players if player.bounty]:
            self.bounties = "progressive" if hand.progressive else "fixed"
            self.least_bounty = min(self.least_bounty, *heads)
        self.bounty_share = self.bounty_share or hand.bounty_share
        self._note_who_is_seen(hand, is_level, busted)

    def _note_who_is_seen(self, hand: Hand, is_level: bool, busted: list[Player]) -> None:
        now = moment_of(hand)
        for player in hand.players:
            arrival = now, player.stack
            self._arrivals[player.name] = min(self._arrivals.get(player.name, arrival), arrival)
            self._last_seen[player.name] = max(self._last_seen.get(player.name, now), now)
        # Players who tie are all given the best of the places that they share.
        places = Counter(player.place for player in busted if player.place)
        last_place = max((place + count - 1 for place, count in places.items()), default=0)
        names = tuple(player.name for player in busted)
        players = max(players_in(hand), 1)
        self._sightings.append(Sighting(now, players, hand.chips, is_level, names, last_place))

    @property
    def hands(self) -> int:
        return len(self._sightings)

    def sightings(self) -> list[Sighting]:
        """One for each hand, in the order of play."""
        return sorted(self._sightings)

    def is_gone(self, name: str, moment: Moment) -> bool:
        """Whether a player who busted then was not seen again, as after a rebuy or a re-entry."""
        return self._last_seen[name] <= moment

    @property
    def starting_stack(self) -> float:
        """What everyone had in the first hand, or what late entrants sat down with, or else 0.

        The owner's first stack is enough if it is a usual one. Of the others it takes two, since
        they may have come from another table.
        """
        if self.level_stack:
            return self.level_stack
        each = self.most_chips / (self.table_size or math.inf)
        is_steady = is_same_total(self.least_chips, self.most_chips) and self.highest_table <= 1
        if is_steady and is_usual_start(each):  # The table holds what its seats started with.
            return each
        votes = Counter[float]()
        for name, (moment, stack) in self._arrivals.items():
            if is_usual_start(stack) and stack >= _SHORTEST_ENTRY * moment.big_blind:
                votes[stack] += 2 if name in self.owners else 1
        # The average stack only grows, so a table is never far below the starting stack.
        most = 2 * min(self._sightings).average
        seen = (stack for stack, count in votes.most_common() if count >= 2 and stack <= most)
        return next(seen, 0)
