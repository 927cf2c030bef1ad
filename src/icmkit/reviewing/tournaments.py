"""What is known of each tournament: its prizes, and when a table is its whole field."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from icmkit import limits
from icmkit.checks import as_prizes
from icmkit.history.hand import Hand
from icmkit.history.summary import Summary
from icmkit.ladder import Ladder, ladder_of, rise_notices
from icmkit.money import known_code, show_chips, show_number, show_percent, unit_of
from icmkit.notices import Notice
from icmkit.play.seating import real_bounties_notice
from icmkit.reviewing.overrides import TournamentOverride
from icmkit.words import counted


def _same(chips: float, other: float) -> bool:
    return math.isclose(chips, other, rel_tol=1e-6)  # partypoker's large stacks are a little out


@dataclass
class ObservedFacts:
    """What a tournament's hands show, gathered as they stream by."""

    site: str
    id: str | None
    hands: int = 0
    seats: int = 0
    table_size: int | None = None
    starting_stack: float = 0
    least_chips: float = math.inf
    most_chips: float = 0
    # From the hands with the most chips, since a final table has them all.
    line_ups: set[frozenset[str]] = field(default_factory=set)
    busts: set[tuple[str | None, int]] = field(default_factory=set)  # who, among how many
    heroes: set[str | None] = field(default_factory=set)
    place_elsewhere: int | None = None  # a finish that this table alone cannot explain
    bounties: str = ""
    bounty_share: float | None = None
    buy_in: str = ""
    title: str = ""

    def add(self, hand: Hand) -> None:
        players, chips = hand.players, hand.chips
        self.hands += 1
        self.buy_in, self.title = hand.buy_in, hand.title
        self.seats = max(self.seats, len(players), hand.table_size or 0)
        self.table_size = hand.table_size
        self.least_chips = min(self.least_chips, chips)
        if len(players) > 2 and len({player.stack for player in players}) == 1:
            self.starting_stack = players[0].stack
        if chips > self.most_chips and not _same(chips, self.most_chips):
            self.most_chips, self.line_ups, self.busts = chips, set(), set()
        if _same(chips, self.most_chips):
            self.line_ups.add(frozenset(player.name for player in players))
            self.busts |= {(one.name, len(players)) for one in players if one.net == -one.stack}
        self.heroes.add(hand.hero)
        self.bounty_share = self.bounty_share or hand.bounty_share
        for player in players:
            if player.place and player.place > len(players) + hand.waiting:
                self.place_elsewhere = player.place
        if any(player.bounty for player in players):
            self.bounties = "progressive" if hand.progressive else "fixed"
        elif players[0].bounty is None:
            self.bounties = self.bounties or "unknown"

    def shows_final_table(self, summary: Summary) -> bool:
        """Whether, by the summary, the hands with the most chips had all that were in play."""
        bought = summary.entrants * self.starting_stack
        if self.most_chips < bought or _same(self.most_chips, bought):
            return _same(self.most_chips, bought)
        names = [one.name for one in summary.finishers] if summary.is_finished else []
        if any(line_up == set(names[: len(line_up)]) for line_up in self.line_ups):
            return True
        if summary.extra_cost:  # the owner's bust may have been an earlier entry's
            return False
        return any(name in self.heroes and left == summary.place for name, left in self.busts)


class TournamentContext:
    """A tournament's prizes and field, with what was assumed for each, and what is in doubt.

    `currency` is the prizes' own, or the site's word for its points.
    """

    def __init__(
        self, facts: ObservedFacts, given: TournamentOverride, summaries: Sequence[Summary]
    ) -> None:
        self._summary = max(summaries, key=lambda one: one.is_finished, default=None)
        self._facts, self._given = facts, given
        self.prize_assumptions: list[str] = []
        self.field_assumptions: list[str] = []
        self.prize_notices: list[Notice] = []
        self.field_notices: list[Notice] = []
        self.prizes, self.currency = self._prizes()
        self._single_table = self._is_single_table()
        self._chips_in_play = None if self._single_table else self._find_chips_in_play()

    @property
    def _file(self) -> str:
        return PurePath(self._summary.file).name if self._summary else ""

    def _prizes(self) -> tuple[Ladder | None, str | None]:
        given, summary = self._given.prizes, self._summary
        stated = summary.ladder if summary else None
        if given is not None:
            self.prize_assumptions.append(f"Prizes as given: {_ladder_words(given)}.")
            self.prize_notices += rise_notices(as_prizes(given), unit_of(given.currency))
            if not given.currency and self._facts.bounties in ("fixed", "progressive"):
                self.prize_notices.append(real_bounties_notice(self._facts.id))
            if stated and stated != list(given[: places_paid(given)]):
                said = (
                    f"The summary of {self._facts.id} pays {_ladder_words(stated)}. "
                    "The prizes that were given are used instead."
                )
                self.prize_notices.append(Notice("summary_overruled", said, "prizes"))
            return given, given.currency
        if summary and stated:
            self.prize_assumptions.append(f"Prizes from {self._file}: {_ladder_words(stated)}.")
            self.prize_notices += summary.notices
            self.prize_notices += rise_notices(as_prizes(stated), unit_of(summary.currency))
            return ladder_of(stated, currency=known_code(summary.currency)), summary.currency
        if summary:
            self.prize_assumptions.append(f"Its summary {summary.why_no_ladder}.")
        return None, None

    def _is_single_table(self) -> bool:
        facts, summary = self._facts, self._summary
        larger = None
        if facts.place_elsewhere:
            larger = f"a player at its table finishes in place {facts.place_elsewhere:,}"
        elif summary and summary.entrants <= facts.seats:
            self.field_assumptions.append(
                f"The table is the whole field: the summary has {summary.entrants} entrants."
            )
            if self._given.field is not None or self._given.players_left is not None:
                self.field_assumptions.append(
                    "The other tables that were given are not used for it."
                )
            return True
        elif summary and summary.entrants > (facts.table_size or limits.SEATS):
            larger = f"its summary has {summary.entrants:,} entrants"
        if not self._given.single_table:
            return False
        if larger:
            said = f"Tournament {facts.id} is not taken as a single table: {larger}."
            self.field_notices.append(Notice("not_a_single_table", said, "single_table"))
            return False
        self.field_assumptions.append("The table is the whole field, as given.")
        if not _same(facts.least_chips, facts.most_chips):
            said = (
                f"Tournament {facts.id} is taken as a single table, but the chips at it go from "
                f"{show_chips(facts.least_chips)} to {show_chips(facts.most_chips)}. Unless "
                "that is from rebuys, it has other tables, and its figures are wrong."
            )
            self.field_notices.append(Notice("chips_at_table_change", said, "single_table"))
        return True

    def _find_chips_in_play(self) -> float | None:
        given, facts, chips = self._given, self._facts, self._given.chips_in_play
        if self._summary and facts.shows_final_table(self._summary):
            chips, source = facts.most_chips, "by the summary"
        else:
            source = "as given"
        if chips is not None and _same(chips, facts.most_chips):
            self.field_assumptions.append(
                f"A table with all {show_chips(chips)} chips in play ({source}) is the whole field."
            )
        if chips is None or not _same(chips, facts.least_chips):
            if given.field is not None:
                self.field_assumptions.append(
                    f"The other tables hold the {counted(len(given.field), 'stack')} given, "
                    "in every hand."
                )
            elif given.players_left is not None and given.chips_in_play is not None:
                self.field_assumptions.append(
                    f"{given.players_left:,} players are left, with "
                    f"{show_chips(given.chips_in_play)} chips, in every hand. The other stacks are "
                    "spread as in real fields."
                )
        return chips

    def prizes_for(self, hand: Hand) -> Ladder | None:
        """The prizes, if every place that this hand's players can still take is known."""
        return self.prizes

    def field_options(self, hand: Hand) -> dict[str, Any] | None:
        """The keywords of `Table` for the other tables; None if those are unknown."""
        given = self._given
        has_all = self._chips_in_play is not None and _same(hand.chips, self._chips_in_play)
        if has_all or (self._single_table and not hand.waiting):
            return {}
        if given.field is not None:
            return {"field": given.field}
        if given.players_left is not None:
            return {"players_left": given.players_left, "chips_in_play": given.chips_in_play}
        return None

    def bounty_options(self, hand: Hand) -> dict[str, Any]:
        """A share that one bust shows holds for the whole tournament."""
        given, share = self._given, self._facts.bounty_share
        if given.bounties is False:
            return {"bounties": 0, "progressive": None}
        if given.progressive is not None and any(one.bounty for one in hand.players):
            return {"progressive": given.progressive}
        return {"progressive": share} if share and hand.progressive else {}

    @property
    def bounty_assumptions(self) -> list[str]:
        same_money = "They count as money, in the same unit as the prizes."
        share = self._facts.bounty_share or 0.5
        paid = "half" if share == 0.5 else show_percent(share, 0)
        return {
            "unknown": [f"{self._facts.site} shows no bounties, so any are unknown and left out."],
            "fixed": [f"Fixed bounties come from the buy-in. {same_money}"],
            "progressive": [
                f"Bounties come from the seats, with {paid} paid at once. {same_money}"
            ],
        }.get(self._facts.bounties, [])


def places_paid(prizes: Ladder) -> int:
    """Down to the last place with a prize."""
    return int(as_prizes(prizes).nonzero()[0][-1]) + 1


def _ladder_words(prizes: Sequence[Decimal]) -> str:
    more = f" and {len(prizes) - 6:,} more" if len(prizes) > 6 else ""
    return " / ".join(show_number(one, 2).removesuffix(".00") for one in prizes[:6]) + more
