"""What is known of each tournament: its prizes, and when a table is its whole field."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from icmkit.core import limits
from icmkit.core.checks import as_prizes
from icmkit.core.errors import quoted
from icmkit.core.ladder import Ladder, ladder_of, rise_notices
from icmkit.core.money import known_code, show_chips, show_number, unit_of
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.words import counted
from icmkit.player.tournaments.bounties import Bounties
from icmkit.player.tournaments.finishing import FinishingLines
from icmkit.player.tournaments.overrides import TournamentOverride
from icmkit.player.tournaments.prizes_from_files import Entry, prizes_from_files, rise_in
from icmkit.readers.histories.hand import Hand
from icmkit.readers.histories.merging import merged
from icmkit.readers.histories.summary import Summary
from icmkit.readers.histories.titles import is_spin
from icmkit.solvers.seating import real_bounties_notice

# A mistyped number of chips must not make us invent millions of players.
_MOST_ESTIMATED = limits.REQUEST_PLAYERS


def _same(chips: float, other: float) -> bool:
    return math.isclose(chips, other, rel_tol=1e-6)  # partypoker's large stacks are a little out


def _players_in(hand: Hand) -> int:
    return sum(bool(player.stack) for player in hand.players)


def _average_stack(hand: Hand) -> float:
    return hand.chips / _players_in(hand) if hand.chips else math.inf


@dataclass
class ObservedFacts:
    """What a tournament's hands show, gathered as they stream by."""

    site: str
    id: str | None
    hands: int = 0
    seats: int = 0
    table_size: int | None = None
    starting_stack: float = 0
    # The most players who were seen at one table, all with the starting stack.
    starters: int = 0
    least_chips: float = math.inf
    most_chips: float = 0
    least_average: float = math.inf
    # These two come only from the hands with the most chips, which may be the final table's. They
    # are the names at the table, and each bust with the number of players in its hand.
    line_ups: set[frozenset[str]] = field(default_factory=set)
    busts: set[tuple[str | None, int]] = field(default_factory=set)  # who, among how many
    heroes: set[str | None] = field(default_factory=set)
    # A finishing place too low for this table alone, which shows that there were other tables.
    place_elsewhere: int | None = None
    bounties: str = ""
    bounty_share: float | None = None
    buy_in: str = ""
    title: str = ""
    lines: FinishingLines = field(default_factory=FinishingLines)

    def add(self, hand: Hand) -> None:
        players, chips = hand.players, hand.chips
        self.hands += 1
        self.buy_in, self.title = hand.buy_in, hand.title or self.title
        self.lines.add(hand)
        self.seats = max(self.seats, len(players), hand.table_size or 0)
        self.table_size = hand.table_size
        self.least_chips = min(self.least_chips, chips)
        self.least_average = min(self.least_average, _average_stack(hand))
        if len(players) > max(self.starters, 2) and len({player.stack for player in players}) == 1:
            self.starting_stack, self.starters = players[0].stack, len(players)
        if chips > self.most_chips and not _same(chips, self.most_chips):
            self.most_chips, self.line_ups, self.busts = chips, set(), set()
        if _same(chips, self.most_chips):
            self.line_ups.add(frozenset(player.name for player in players))
            self.busts |= {
                (player.name, len(players)) for player in players if player.net == -player.stack
            }
        self.heroes.add(hand.hero)
        self.bounty_share = self.bounty_share or hand.bounty_share
        for player in players:
            if player.place and player.place > len(players) + hand.waiting:
                self.place_elsewhere = player.place
        if any(player.bounty for player in players):
            self.bounties = "progressive" if hand.progressive else "fixed"
        elif players[0].bounty is None:
            self.bounties = self.bounties or "unknown"

    def final_table_source(self, summary: Summary | None) -> str | None:
        """The evidence that the table with the most chips was the final table, or None.

        It is in words, such as "by the summary", for the list of assumptions.
        """
        if _same(self.lines.chips_beside_others, self.most_chips):  # as in a shootout's rounds
            return None
        if summary and self._is_final_by(summary):
            return "by the summary"
        bought = summary.entrants * self.starting_stack if summary else 0
        if _same(self.lines.final_chips, self.most_chips) and self.most_chips >= bought:
            return "by the finishing places"
        return None

    def _is_final_by(self, summary: Summary) -> bool:
        """Whether the summary shows that the table with the most chips was the final table.

        It does if that table has exactly the chips that the entrants bought. Rebuys can add more.
        Then its players must be the top finishers, or the hero must bust there in its last place.
        """
        bought = summary.entrants * self.starting_stack
        if self.most_chips < bought or _same(self.most_chips, bought):
            return _same(self.most_chips, bought)
        names = [finisher.name for finisher in summary.finishers] if summary.is_finished else []
        if any(line_up == set(names[: len(line_up)]) for line_up in self.line_ups):
            return True
        if summary.extra_cost:  # the owner's bust may have been an earlier entry's
            return False
        return any(name in self.heroes and left == summary.place for name, left in self.busts)


class TournamentContext:
    """A tournament's prizes and field, with what was assumed for each, and what is in doubt.

    `prizes` is the whole ladder. Where only its top is known, `prizes_for` a late hand gives that.
    `currency` is the prizes' own, or the site's word for its points.
    """

    def __init__(
        self, facts: ObservedFacts, given: TournamentOverride, summaries: Sequence[Summary]
    ) -> None:
        finished = next((summary for summary in summaries if summary.is_finished), None)
        self._summary = finished or (merged(summaries) if summaries else None)
        self._facts, self._given = facts, given
        self._title = facts.title or (self._summary.title if self._summary else "")
        self.bounties = Bounties(facts.site, self._title, facts.bounties, facts.bounty_share, given)
        self.prize_assumptions: list[str] = []
        self.field_assumptions: list[str] = []
        self.prize_notices: list[Notice] = []
        self.field_notices: list[Notice] = []
        self._single_table = self._is_single_table()
        self._chips_in_play = None if self._single_table else self._find_chips_in_play()
        self._top_prizes, self.currency, is_whole = self._prizes()
        self.prizes = self._top_prizes if is_whole else None

    def _prizes(self) -> tuple[Ladder | None, str | None, bool]:
        """The prizes that are known, their currency, and whether they are all that is paid."""
        given, facts, summary = self._given.prizes, self._facts, self._summary
        entry = Entry(facts.id, self._title, facts.buy_in, self._entrants_at_one_table())
        stated = prizes_from_files(entry, facts.lines, summary)
        if given is not None:
            self.prize_assumptions.append(f"Prizes as given: {_ladder_words(given)}.")
            self.prize_notices += rise_notices(as_prizes(given), unit_of(given.currency))
            if not given.currency and self.bounties.are_counted:
                self.prize_notices.append(real_bounties_notice(facts.id))
            if stated and stated.is_whole and stated.prizes != list(given[: places_paid(given)]):
                said = (
                    f"By its files, tournament {facts.id} pays {_ladder_words(stated.prizes)}. "
                    "The prizes that were given are used instead."
                )
                self.prize_notices.append(Notice("summary_overruled", said, "prizes"))
            return given, given.currency, True
        if summary and (rise := rise_in(summary)):
            self.prize_assumptions.append(f"Its summary {rise}.")
            said = (
                f"The summary of {summary.tournament} {rise}. Give the prizes that were played "
                f"for as {option('prizes')}."
            )
            self.prize_notices.append(Notice("prizes_after_a_deal", said, "prizes"))
            return None, None, False
        if not stated:
            if summary:
                self.prize_assumptions.append(f"Its summary {summary.why_no_ladder}.")
            if any(facts.lines.prizes().values()):
                self.prize_assumptions.append("Its finishing lines give only some of the prizes.")
            return None, None, False
        said = f"Prizes from {stated.source}: {_ladder_words(stated.prizes)}."
        if not stated.is_whole:
            said += (
                f" Lower places are unknown, so these hold only with {len(stated.prizes):,} "
                "players or fewer left."
            )
        self.prize_assumptions.append(said)
        self.prize_notices += stated.notices
        self.prize_notices += rise_notices(as_prizes(stated.prizes), unit_of(stated.currency))
        ladder = ladder_of(stated.prizes, currency=known_code(stated.currency))
        return ladder, stated.currency, stated.is_whole

    def _entrants_at_one_table(self) -> int | None:
        """The number of entrants, if all were seen at one table with the starting stack."""
        facts = self._facts
        chips = facts.most_chips if self._single_table else self._chips_in_play
        is_all = chips and _same(chips, facts.starters * facts.starting_stack)
        return facts.starters if is_all and _same(facts.least_chips, facts.most_chips) else None

    def _is_single_table(self) -> bool:
        facts, summary = self._facts, self._summary
        larger = None
        if facts.place_elsewhere:
            larger = f"a player at its table finishes in place {facts.place_elsewhere:,}"
        elif summary and summary.entrants <= facts.seats:
            return self._one_table(f"the summary has {summary.entrants} entrants")
        elif summary and summary.entrants > (facts.table_size or limits.SEATS):
            larger = f"its summary has {summary.entrants:,} entrants"
        elif is_spin(self._title, facts.seats) and _same(facts.least_chips, facts.most_chips):
            return self._one_table(f"{quoted(self._title)} is played at one table")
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

    def _one_table(self, why: str) -> bool:
        self.field_assumptions.append(f"The table is the whole field: {why}.")
        if self._given.field is not None or self._given.players_left is not None:
            self.field_assumptions.append("The other tables that were given are not used for it.")
        return True

    def _find_chips_in_play(self) -> float | None:
        """The chips in the whole tournament, if known. It also notes what is assumed of them."""
        given, facts, chips = self._given, self._facts, self._given.chips_in_play
        if shown := facts.final_table_source(self._summary):
            chips = facts.most_chips
        if chips is not None and _same(chips, facts.most_chips):
            self.field_assumptions.append(
                f"A table with all {show_chips(chips)} chips in play ({shown or 'as given'}) is "
                "the whole field."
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
            elif given.chips_in_play is not None and chips and chips > facts.least_chips:
                self.field_assumptions.append(
                    f"At a table with fewer than {show_chips(chips)} chips, the players left are "
                    "estimated from its average stack. The other stacks are spread as in real "
                    "fields."
                )
                if chips / facts.least_average > _MOST_ESTIMATED:
                    said = (
                        f"{show_chips(chips)} chips would leave over {_MOST_ESTIMATED:,} players "
                        f"in tournament {facts.id}, which is too many to estimate."
                    )
                    self.field_notices.append(Notice("too_many_to_estimate", said, "chips_in_play"))
        self._check_chips_given(shown)
        return chips

    def _check_chips_given(self, shown: str | None) -> None:
        chips, most = self._given.chips_in_play, self._facts.most_chips
        if chips is not None and not _same(chips, most) and (shown or chips < most):
            said = (
                f"{show_chips(chips)} chips in play were given for tournament {self._facts.id}, "
                f"but {f'{shown} its final' if shown else 'one'} table has {show_chips(most)}."
            )
            self.field_notices.append(Notice("chips_in_play_differ", said, "chips_in_play"))

    def prizes_for(self, hand: Hand) -> Ladder | None:
        """The prizes, if every place that this hand's players can still take is known."""
        others = self._known_field(hand)
        if others is None:  # an estimate could be too low
            return self.prizes
        seen = _players_in(hand) + len(others.get("field", ()))
        return self.prizes_with(others.get("players_left") or seen)

    def prizes_with(self, players_left: int) -> Ladder | None:
        top = self._top_prizes
        return top if top and players_left <= len(top) else self.prizes

    def field_options(self, hand: Hand) -> dict[str, Any] | None:
        """The keywords of `Table` for the other tables; None if those are unknown."""
        known = self._known_field(hand)
        return self._estimated_field(hand) if known is None else known

    def _known_field(self, hand: Hand) -> dict[str, Any] | None:
        """The keywords of `Table` for the other tables, if the files or the user give them.

        They are empty if this table is the whole field.
        """
        given = self._given
        has_all = self._chips_in_play is not None and _same(hand.chips, self._chips_in_play)
        if has_all or (self._single_table and not hand.waiting):
            return {}
        if given.field is not None:
            return {"field": given.field}
        if given.players_left is not None:
            return {"players_left": given.players_left, "chips_in_play": given.chips_in_play}
        return None

    def _estimated_field(self, hand: Hand) -> dict[str, Any] | None:
        """Estimate the players left as the chips in play over this table's average stack.

        The estimate is kept within what the finishing lines and the summary allow.
        """
        chips, summary = self._chips_in_play, self._summary
        if self._given.chips_in_play is None or not chips or not 0 < hand.chips < chips:
            return None
        if (estimate := chips / _average_stack(hand)) > _MOST_ESTIMATED:
            return None
        fewest, most = self._facts.lines.players_left(hand)
        left = min(round(estimate), most or _MOST_ESTIMATED)
        if summary:
            left = min(left, summary.entrants)
            # The owner was still in, though perhaps on an earlier entry, in a smaller field.
            if hand.hero and not summary.extra_cost:
                fewest = max(fewest, summary.place or 0)
        return {"players_left": max(left, fewest, _players_in(hand) + 1), "chips_in_play": chips}

    def bounty_options(self, hand: Hand) -> dict[str, Any]:
        return self.bounties.options(hand)

    @property
    def bounty_assumptions(self) -> list[str]:
        return self.bounties.assumptions

    @property
    def bounty_notices(self) -> list[Notice]:
        return self.bounties.notices(option("no_bounties"))


def places_paid(prizes: Ladder) -> int:
    """The number of places down to the last one with a prize."""
    return int(as_prizes(prizes).nonzero()[0][-1]) + 1


def _ladder_words(prizes: Sequence[Decimal]) -> str:
    more = f" and {len(prizes) - 6:,} more" if len(prizes) > 6 else ""
    return " / ".join(show_number(prize, 2).removesuffix(".00") for prize in prizes[:6]) + more
