"""What the files and the options leave no doubt about: the prizes, and the other tables."""

import re
from collections.abc import Sequence
from typing import Any

from icmkit.core import limits
from icmkit.core.checks import as_prizes
from icmkit.core.errors import InputError, printable, quoted
from icmkit.core.ladder import Ladder, ladder_of, ladder_words, places_paid, rise_notices
from icmkit.core.money import known_code, show_chips, unit_of
from icmkit.core.notices import Notice
from icmkit.core.words import counted
from icmkit.player.tournaments.entry_costs import entry_cost
from icmkit.player.tournaments.final_table import final_table_source
from icmkit.player.tournaments.formats import fixed_format
from icmkit.player.tournaments.observed import ObservedFacts, is_same_total, players_in
from icmkit.player.tournaments.overrides import TournamentOverride
from icmkit.player.tournaments.prizes_from_files import Entry, prizes_from_files, rise_in
from icmkit.readers.histories.hand import Hand
from icmkit.readers.histories.merging import merged
from icmkit.readers.histories.summary import Summary
from icmkit.readers.histories.titles import is_satellite, is_spin


class KnownTournament:
    """A tournament's prizes and field, with what was assumed for each, and what is in doubt.

    `prizes` is the whole ladder. Where only its top is known, `prizes_for` a late hand gives that.
    `currency` is the prizes' own, or the site's word for its points.
    """

    def __init__(
        self, facts: ObservedFacts, given: TournamentOverride, summaries: Sequence[Summary]
    ) -> None:
        finished = next((summary for summary in summaries if summary.is_finished), None)
        self.summary = finished or (merged(summaries) if summaries else None)
        self.facts, self.given = facts, given
        self.title = facts.title or (self.summary.title if self.summary else "")
        self.format = fixed_format(facts.site, self.title)
        self.cost = entry_cost(facts, self.summary, self.title)
        self.prize_assumptions: list[str] = []
        self.field_assumptions: list[str] = []
        self.prize_notices: list[Notice] = []
        self.field_notices: list[Notice] = []
        typed = [
            (seen, left)
            for seen in facts.sightings()
            if (left := given.left_in_hand.get(seen.moment.id))
        ]
        for seen, left in typed:
            if left < seen.players:
                raise InputError(
                    f"hand {seen.moment.id} has {seen.players} players at its table, which is more "
                    f"than the {left} said to be left.",
                    field="players_left",
                )
        counts = [given.players_left or 0, *(left for _, left in typed)]
        if self.summary and not self.summary.is_provisional and max(counts) > self.summary.entrants:
            raise InputError(
                f"tournament {printable(self.summary.tournament)} had {self.summary.entrants:,} "
                f"entrants by its summary, fewer than the {max(counts):,} said to be left.",
                field="players_left",
            )
        # A count that is typed for a hand wins over any sign that its table was, or was not, all.
        self._typed_final = next((seen.chips for seen, left in typed if left == seen.players), None)
        self.has_typed_others = any(
            left > seen.players and is_same_total(seen.chips, facts.most_chips)
            for seen, left in typed
        )
        self.is_single_table = not self.has_typed_others and self._is_single_table()
        self.chips_in_play = None if self.is_single_table else self._find_chips_in_play()
        self._top_prizes, self.currency, is_whole = self._prizes()
        self.prizes = self._top_prizes if is_whole else None

    @property
    def may_be_a_deal(self) -> bool:
        """Whether the top prizes that were read are so alike that they may be a deal."""
        prizes, summary = self.prizes, self.summary
        if self.given.prizes or not prizes or len(prizes) < 2 or self.is_satellite:
            return False
        if any(notice.code == "prizes_after_a_deal" for notice in self.prize_notices):
            return True
        # Equal prizes for half the field are a double or nothing. For fewer, they may be a chop.
        is_listed = summary and summary.is_finished and 2 * len(prizes) != summary.entrants
        return bool(is_listed and prizes[0] == prizes[-1])

    @property
    def is_satellite(self) -> bool:
        in_summary = self.summary and self.summary.pays_tickets
        return bool(is_satellite(self.title) or self.facts.lines.tickets or in_summary)

    @property
    def is_free(self) -> bool:
        return not self.cost and bool(re.search(r"(?i)free", f"{self.facts.buy_in} {self.title}"))

    @property
    def fixes_every_field(self) -> bool:
        is_final = is_same_total(self.chips_in_play or 0, self.facts.least_chips)
        is_typed = self.given.field is not None or self.given.players_left is not None
        return self.is_single_table or is_final or is_typed

    def _prizes(self) -> tuple[Ladder | None, str | None, bool]:
        """The prizes that are known, their currency, and whether they are all that is paid."""
        given, facts, summary = self.given.prizes, self.facts, self.summary
        entry = Entry(
            facts.id, self.title, facts.buy_in, self._entrants_at_one_table(), facts.site, self.cost
        )
        stated = prizes_from_files(entry, facts.lines, summary)
        if given is not None:
            self.prize_assumptions.append(f"Prizes as given: {ladder_words(given)}.")
            self.prize_notices += rise_notices(as_prizes(given), unit_of(given.currency))
            if stated and stated.is_whole and stated.prizes != list(given[: places_paid(given)]):
                said = (
                    f"By its files, tournament {facts.id} pays {ladder_words(stated.prizes)}. "
                    "The prizes that were given are used instead."
                )
                self.prize_notices.append(Notice("summary_overruled", said, "prizes"))
            return given, given.currency, True
        if summary and (rise := rise_in(summary)):
            self.prize_assumptions.append(f"Its summary {rise}.")
            return None, None, False
        if not stated:
            if summary:
                self.prize_assumptions.append(f"Its summary {summary.why_no_ladder}.")
            if any(facts.lines.prizes().values()):
                self.prize_assumptions.append("Its finishing lines give only some of the prizes.")
            return None, None, False
        said = f"Prizes from {stated.source}: {ladder_words(stated.prizes)}."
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
        facts = self.facts
        chips = facts.most_chips if self.is_single_table else self.chips_in_play
        is_all = chips and is_same_total(chips, facts.starters * facts.level_stack)
        return (
            facts.starters
            if is_all and is_same_total(facts.least_chips, facts.most_chips)
            else None
        )

    def _is_single_table(self) -> bool:
        facts, summary = self.facts, self.summary
        larger = None
        if facts.place_elsewhere:
            larger = f"a player at its table finishes in place {facts.place_elsewhere:,}"
        elif summary and summary.entrants <= facts.seats:
            return self._one_table(f"the summary has {summary.entrants} entrants")
        elif summary and summary.entrants > (facts.table_size or limits.SEATS):
            larger = f"its summary has {summary.entrants:,} entrants"
        elif is_spin(self.title, facts.seats) and is_same_total(
            facts.least_chips, facts.most_chips
        ):
            return self._one_table(f"{quoted(self.title)} is played at one table")
        if not self.given.single_table:
            return False
        if larger:
            said = f"Tournament {facts.id} is not taken as a single table: {larger}."
            self.field_notices.append(Notice("not_a_single_table", said, "single_table"))
            return False
        self.field_assumptions.append("The table is the whole field, as given.")
        if not is_same_total(facts.least_chips, facts.most_chips):
            said = (
                f"Tournament {facts.id} is taken as a single table, but the chips at it go from "
                f"{show_chips(facts.least_chips)} to {show_chips(facts.most_chips)}. That is "
                "taken to be from rebuys."
            )
            self.field_notices.append(Notice("chips_at_table_change", said, "single_table"))
        return True

    def _one_table(self, why: str) -> bool:
        self.field_assumptions.append(f"The table is the whole field: {why}.")
        if self.given.field is not None or self.given.players_left is not None:
            self.field_assumptions.append("The other tables that were given are not used for it.")
        return True

    def _find_chips_in_play(self) -> float | None:
        """The chips in the whole tournament, if known. It also notes what is assumed of them."""
        given, facts, chips = self.given, self.facts, self.given.chips_in_play
        shown = None if self.has_typed_others else final_table_source(facts, self.summary)
        if self._typed_final:
            chips, shown = self._typed_final, None
        elif shown:
            chips = facts.most_chips
        elif self.format and chips is None:
            chips, shown = self.format.entrants * self.format.starting_stack, "by its format"
        if chips is not None and is_same_total(chips, facts.most_chips):
            self.field_assumptions.append(
                f"A table with all {show_chips(chips)} chips in play ({shown or 'as given'}) is "
                "the whole field."
            )
        if chips is None or not is_same_total(chips, facts.least_chips):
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
        self._check_chips_given(shown)
        return chips

    def _check_chips_given(self, shown: str | None) -> None:
        chips, most = self.given.chips_in_play, self.facts.most_chips
        if chips is not None and not is_same_total(chips, most) and (shown or chips < most):
            said = (
                f"{show_chips(chips)} chips in play were given for tournament {self.facts.id}, "
                f"but {f'{shown} its final' if shown else 'one'} table has {show_chips(most)}."
            )
            self.field_notices.append(Notice("chips_in_play_differ", said, "chips_in_play"))

    def prizes_for(self, hand: Hand) -> Ladder | None:
        """The prizes, if every place that this hand's players can still take is known."""
        others = self.field_options(hand)
        if others is None:  # an estimate could be too low
            return self.prizes
        seen = players_in(hand) + len(others.get("field", ()))
        return self.prizes_with(others.get("players_left") or seen)

    def prizes_with(self, players_left: int) -> Ladder | None:
        top = self._top_prizes
        return top if top and players_left <= len(top) else self.prizes

    def field_options(self, hand: Hand) -> dict[str, Any] | None:
        """The keywords of `Table` for the other tables, if the files or the user give them.

        They are empty if this table is the whole field.
        """
        given = self.given
        has_all = self.chips_in_play is not None and is_same_total(hand.chips, self.chips_in_play)
        if has_all or (self.is_single_table and not hand.waiting):
            return {}
        if given.field is not None:
            return {"field": given.field}
        if given.players_left is not None and given.chips_in_play is not None:
            return {"players_left": given.players_left, "chips_in_play": given.chips_in_play}
        return None
