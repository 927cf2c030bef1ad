"""How many entered a tournament and how many chips were in play, where the files do not say."""

import math
import re
from statistics import fmean
from typing import NamedTuple

from icmkit.core import limits
from icmkit.core.ladder import is_in_shares, places_paid
from icmkit.core.money import show_chips
from icmkit.core.words import counted, ordinal
from icmkit.player.tournaments.entry_costs import guarantee_in
from icmkit.player.tournaments.known import KnownTournament
from icmkit.player.tournaments.observed import Sighting, is_same_total, is_usual_start
from icmkit.player.tournaments.players_left import TABLE_ERROR, FieldEvidence
from icmkit.player.tournaments.usual_ladders import SHARE_PAID, entrants_paying

_MOST_ENTRANTS = limits.REQUEST_PLAYERS  # A mistyped number must not invent millions of players.
_USUAL_ENTRANTS = 200  # when nothing shows the size of the field
_ENTRANTS_SPREAD = 3  # It could then be this many times more or fewer.
_NEARBY = 1.3
_ONE_TABLE = re.compile(r"(?i)\bSTT\b|sit.{1,5}go|\bSNG\b|heads.?up")
_LARGEST_SIT_AND_GO_STACK = 3000
# In a tournament with other tables, an empty seat is filled within about this many hands.
_HANDS_TO_REFILL = 6
# With no starting stack to go by, the depth of the average stack hints at the stage. It is about
# this many big blinds at the start, and falls with the square root of the share of the field left.
_DEPTH_AT_THE_START, _DEPTH_ERROR = 75, 0.8


class Size(NamedTuple):
    """`error` is the standard deviation of the logarithm of `chips`, and 0 if they are known."""

    entrants: int
    chips: float
    error: float


class Sizing:
    """Gathers the evidence about the field. `sizes` are those that fit it, the likeliest first."""

    def __init__(self, known: KnownTournament) -> None:
        self._known, self._facts = known, known.facts
        self._sightings = known.facts.sightings()
        self.evidence: list[str] = []
        self._places = self._places_seen()
        self._stack = self._starting_stack()
        self.sizes = self._sizes()

    def field_evidence(self, size: Size) -> FieldEvidence:
        """What a tournament of this size, together with the files, says of each hand."""
        sightings, anchors = self._sightings, dict(self._places)
        if sightings[0].is_level and sightings[0].average == self._stack:
            anchors.setdefault(0, size.entrants)
        summary, form = self._known.summary, self._known.format
        # The owner was still in, though with a re-entry perhaps in a smaller field.
        owners_place = summary.place or 0 if summary and not summary.extra_cost else 0
        # Until the final table, there are more players than it can seat.
        final_table = form.mystery_from if form else self._facts.table_size or 0
        at_least = []
        for at, sighting in enumerate(sightings):
            if is_same_total(sighting.chips, size.chips):
                anchors[at] = sighting.players
                at_least.append(sighting.players)
            else:
                # A count that is known for this hand or an earlier one outranks these rules.
                most = min((left for by, left in anchors.items() if by <= at), default=math.inf)
                by_rule = int(min(max(final_table + 1, owners_place), most))
                at_least.append(max(sighting.players + 1, by_rule))
        gone = [
            sum(self._facts.is_gone(name, sighting.moment) for name in sighting.busted)
            for sighting in sightings
        ]
        return FieldEvidence(sightings, anchors, gone, at_least)

    def _places_seen(self) -> dict[int, int]:
        """The players left in each hand where a bust shows it, or the user has said it."""
        places = {}
        for at, sighting in enumerate(self._sightings):
            if place := sighting.last_place or self._place_in_summary(at, sighting):
                places[at] = max(place, sighting.players)
        if len(places) > 1:
            first, *_, last = (ordinal(place) for place in places.values())
            self.evidence.append(f"{len(places)} hands show a place, from {first} to {last}.")
        elif places:
            self.evidence.append(f"One hand shows that {max(places.values()):,} players were left.")
        for at, sighting in enumerate(self._sightings):
            if typed := self._known.given.left_in_hand.get(sighting.moment.id):
                self.evidence.append(f"As given, hand {sighting.moment.id} had {typed:,} left.")
                places = {  # Those that contradict it go.
                    other: left
                    for other, left in places.items()
                    if (left >= typed if other < at else left <= typed)
                } | {at: typed}
        return dict(sorted(places.items()))

    def _place_in_summary(self, at: int, sighting: Sighting) -> int:
        summary, facts = self._known.summary, self._facts
        if not summary or not sighting.busted:
            return 0
        rows, found = summary.finishers or summary.standings, [0]
        for name in sighting.busted:
            listed = [row.place for row in rows if row.name == name]
            if name not in facts.owners:
                found += listed if len(listed) == 1 else []  # Two rows are two entries.
                continue
            # The summary gives the owner's last entry, so the history must hold them all.
            re_entries = summary.extra_cost / summary.buy_in if summary.buy_in else 0
            busts = sum(name in earlier.busted for earlier in self._sightings)
            if at == len(self._sightings) - 1 and busts >= max(len(listed), 1 + int(re_entries)):
                found.append(summary.place or min(listed, default=0))
        return max(found)

    def _starting_stack(self) -> float:
        form = self._known.format
        stack = form.starting_stack if form else self._facts.starting_stack
        chips = self._known.chips_in_play
        if stack and chips and chips % stack and not self._facts.level_stack:
            return 0  # A round stack in the middle of a game, by chance.
        if stack:
            self.evidence.append(f"The starting stack was {show_chips(stack)}.")
        return stack

    def _sizes(self) -> list[Size]:
        known, facts, stack = self._known, self._facts, self._stack
        entrants = self._entrants_stated()
        chips = facts.most_chips if known.is_single_table else known.chips_in_play
        if chips and chips >= facts.most_chips:
            self.evidence.append(f"There were {show_chips(chips)} chips in play.")
            return self._with_chips(chips, entrants)
        if entrants:
            return [self._with_entrants(entrants)]
        if self._is_too_short_for_other_tables():
            self.evidence.append("The last table was too short-handed to have others beside it.")
            return self._with_chips(facts.most_chips, None)
        if self._places and stack:
            chips, error = self._chips_by_places()
            likeliest = self._clipped(chips / stack)
            others = (self._clipped(likeliest * math.exp(side * error)) for side in (-1, 1))
            return [Size(count, count * stack, error) for count in (likeliest, *others)]
        return self._with_no_count()

    def _entrants_stated(self) -> int | None:
        summary, form, cost = self._known.summary, self._known.format, self._known.cost
        if not summary:
            return form.entrants if form else None
        entrants = summary.entrants
        self.evidence.append(f"Its summary has {counted(entrants, 'entrant')}.")
        # Winamax counts a player who re-entered once, but its pool shows every entry.
        entries = summary.pool / cost.to_prizes if summary.pool and cost and cost.to_prizes else 0
        is_plain = entries == int(entries) and entrants < entries <= 1.5 * entrants
        if is_plain and entrants > limits.SEATS and not form:
            self.evidence.append(f"Its pool is that of {int(entries):,} entries.")
            return int(entries)
        return entrants

    def _with_chips(self, chips: float, entrants: int | None) -> list[Size]:
        facts = self._facts
        if entrants:
            return [Size(entrants, chips, 0)]
        if self._stack and chips / self._stack > facts.seats + 0.5:
            return [Size(self._clipped(chips / self._stack), chips, 0)]
        is_steady = is_same_total(facts.least_chips, chips) and facts.highest_table <= 1
        is_small = self._stack or chips / facts.seats <= _LARGEST_SIT_AND_GO_STACK
        is_steady = is_steady and not self._entrants_by_guarantee()
        if self._known.is_single_table or facts.seats <= 3 or (is_steady and is_small):
            return [self._one_table()]
        guess = max(self._entrants_by_guess(), chips / self._sightings[0].average)
        # A count near the guess that gives a usual starting stack is likelier than the guess.
        nearby = range(self._clipped(guess / _NEARBY), self._clipped(guess * _NEARBY) + 1)
        usual = [count for count in nearby if is_usual_start(chips / count)]
        guess = min(usual, key=lambda count: abs(count - guess), default=guess)
        larger = self._larger_fields(guess, chips, 0)
        return [*larger, self._one_table()] if is_steady else larger

    def _one_table(self) -> Size:
        """Its entrants are those seen at the start, or else as many as it seats."""
        facts, first = self._facts, self._sightings[0]
        if first.is_level and self._stack in (0, first.average):
            return Size(first.players, facts.most_chips, 0)
        # Where the table's size is not shown, it is the first that gives a usual starting stack.
        counts = [facts.seats] if facts.table_size else range(facts.seats, limits.SEATS + 1)
        usual = (count for count in counts if is_usual_start(facts.most_chips / count))
        return Size(next(usual, facts.seats), facts.most_chips, 0)

    def _with_entrants(self, entrants: int) -> Size:
        bought = entrants * self._stack
        if self._places:
            chips, error = self._chips_by_places()
            # Rebuys and add-ons put more chips in play than the entrants started with.
            if not bought or (chips > bought * math.exp(3 * error) and not self._known.format):
                return Size(entrants, chips, error)
        if bought > self._facts.most_chips:
            return Size(entrants, bought, 0)
        return Size(entrants, entrants * self._stack_by_depth(), _DEPTH_ERROR)

    def _with_no_count(self) -> list[Size]:
        """Nothing counts the field, so it may even be this one table."""
        entrants = self._entrants_by_guess()
        if self._places:
            larger = self._larger_fields(entrants, *self._chips_by_places())
        else:
            stack, error = self._stack or self._stack_by_depth(), 0 if self._stack else _DEPTH_ERROR
            fewest = self._facts.most_chips / stack + self._facts.seats / 2
            larger = [
                Size(count, count * stack, max(error, TABLE_ERROR))
                for count in self._spread(max(entrants, 1.5 * fewest), fewest)
            ]
        if not self._could_be_one_table():
            return larger
        one_table, prizes = self._one_table(), self._known.prizes
        is_named = _ONE_TABLE.search(self._known.title) or self._facts.seats <= 3
        if is_named or self._is_never_refilled():
            self.evidence.append("No chips came to the table from another.")
            return [one_table]
        if prizes:
            is_likely = places_paid(prizes) <= one_table.entrants // 2
        else:
            is_likely = one_table.chips / one_table.entrants <= _LARGEST_SIT_AND_GO_STACK
        return [one_table, larger[0]] if is_likely else [*larger, one_table]

    def _larger_fields(self, entrants: float, chips: float, error: float) -> list[Size]:
        return [
            Size(count, chips, error) for count in self._spread(entrants, self._facts.seats + 1)
        ]

    def _spread(self, entrants: float, fewest: float) -> list[int]:
        """The likeliest number of entrants, then a smaller and a larger one."""
        counts = entrants, entrants / _ENTRANTS_SPREAD, entrants * _ENTRANTS_SPREAD
        return [self._clipped(max(count, fewest)) for count in counts]

    def _entrants_by_guess(self) -> float:
        """From the prizes, a table's number, or how far the stacks have grown."""
        facts, first = self._facts, self._sightings[0]
        prizes, cost = self._known.prizes, self._known.cost
        if prizes and cost and prizes.currency == cost.currency and not is_in_shares(prizes):
            return float(sum(prizes) / cost.to_prizes)
        if prizes:
            return places_paid(prizes) / SHARE_PAID
        seen = [(place, prize) for place, prize in facts.lines.prizes().items() if prize]
        # The least prize is about the same in a field of any size, so only a larger one tells.
        if seen and cost and min(seen)[1] > 3 * cost.to_prizes:
            place, prize = min(seen)
            return entrants_paying(place, float(prize / cost.to_prizes), _MOST_ENTRANTS)
        if promised := self._entrants_by_guarantee():
            return promised
        if self._places:
            at, left = next(iter(self._places.items()))
            return left * max(self._sightings[at].average / self._stack_by_depth(), 1)
        if facts.highest_table > 1:
            self.evidence.append(f"There were at least {facts.highest_table} tables.")
            return 1.5 * facts.highest_table * facts.seats
        if facts.highest_table == 1 and first.is_level:
            return 4 * facts.seats  # One in a large field seldom starts at its first table.
        return _USUAL_ENTRANTS

    def _entrants_by_guarantee(self) -> float:
        """Those that the title's guarantee needs, if they are more than one table. Otherwise 0."""
        guarantee, cost = guarantee_in(self._known.title), self._known.cost
        needed = (
            float(guarantee[0] / (cost.to_prizes + cost.to_bounties)) if guarantee and cost else 0
        )
        return needed if needed > self._facts.seats else 0

    def _stack_by_depth(self) -> float:
        first = self._sightings[0]
        depth = first.average / (first.moment.big_blind or 1)
        return first.average * min(max((depth / _DEPTH_AT_THE_START) ** 2, 0.05), 1)

    def _chips_by_places(self) -> tuple[float, float]:
        """All the chips in play by each place times the table's average then, and the error."""
        logs = [math.log(left * self._sightings[at].average) for at, left in self._places.items()]
        # Places that are seen close together share the same table's error.
        error = TABLE_ERROR / len(logs) ** 0.25
        return max(math.exp(fmean(logs)), 1.1 * self._facts.most_chips), error

    def _clipped(self, entrants: float) -> int:
        fewest = max(2, *self._places.values(), *(seen.players for seen in self._sightings))
        return max(fewest, min(round(entrants), _MOST_ENTRANTS))

    def _could_be_one_table(self) -> bool:
        facts = self._facts
        is_steady = is_same_total(facts.least_chips, facts.most_chips)
        fits = not self._stack or facts.most_chips / self._stack < facts.seats + 0.5
        counts_agree = all(left == self._sightings[at].players for at, left in self._places.items())
        # Some sites number the tables of their smallest games across all of them.
        is_first = facts.highest_table <= 1 or facts.seats <= 3
        return (
            is_steady and fits and counts_agree and is_first and not self._entrants_by_guarantee()
        )

    def _is_never_refilled(self) -> bool:
        """Whether the table played on for a while with two seats empty, or lost three players."""
        empty = [self._sightings[0].players - seen.players for seen in self._sightings]
        return empty[-1] >= 3 or sum(count >= 2 for count in empty) >= _HANDS_TO_REFILL

    def _is_too_short_for_other_tables(self) -> bool:
        """Tables are balanced, so with two or more left, none is under half full."""
        size, last = self._facts.table_size or self._facts.seats, self._sightings[-1]
        is_short = last.players < (size + 1) // 2 and not self._known.has_typed_others
        return is_short and is_same_total(last.chips, self._facts.most_chips)
