"""What is known of each tournament: its prizes, and when a table is its whole field."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, TypeAlias

import numpy as np

from icmkit import limits
from icmkit.arrays import Floats
from icmkit.history.given import Given
from icmkit.history.hand import Hand
from icmkit.inputs.summaries import Summary
from icmkit.money import show_chips, show_number, unit_of
from icmkit.prizes.ladders import rise_warnings
from icmkit.words import counted

Key: TypeAlias = tuple[str, str | None, str]

NO_PRIZES = "the prizes are unknown"
NO_FIELD = "the rest of the field is unknown"


def _same(chips: float, other: float) -> bool:
    return math.isclose(chips, other, rel_tol=1e-6)  # partypoker's large stacks are a little out


@dataclass
class Evidence:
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

    def add(self, hand: Hand) -> None:
        players, chips = hand.players, hand.chips
        self.hands += 1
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


def key_of(hand: Hand) -> Key:
    """Anonymised files share one id, so the buy-in is part of what tells tournaments apart."""
    return hand.site, hand.tournament, hand.buy_in if hand.tournament else hand.file


class Setting:
    """A tournament's prizes and field, with each assumption in words."""

    def __init__(self, evidence: Evidence, given: Given, summaries: Sequence[Summary]) -> None:
        self._summary = max(summaries, key=lambda one: one.is_finished, default=None)
        self._evidence, self._given = evidence, given
        self.prize_words: list[str] = []
        self.field_words: list[str] = []
        self.warnings: list[str] = []
        self.prizes, self.currency = self._prizes()
        self._single_table = self._is_single_table()
        self._chips_in_play = None if self._single_table else self._find_chips_in_play()

    @property
    def _file(self) -> str:
        return PurePath(self._summary.file).name if self._summary else ""

    def _prizes(self) -> tuple[Floats | None, str | None]:
        given, summary = self._given, self._summary
        ladder = np.array(summary.ladder, dtype=float) if summary and summary.ladder else None
        if given.prizes is not None:
            self.prize_words.append(f"Prizes as given: {_ladder_words(given.prizes)}.")
            self.warnings += rise_warnings(given.prizes, unit_of(given.currency))
            self.warnings += self.bounty_warnings(given.currency)
            if ladder is not None and not np.array_equal(ladder, np.trim_zeros(given.prizes, "b")):
                self.warnings.append(
                    f"The summary of {self._evidence.id} pays {_ladder_words(ladder)}. "
                    "The prizes that were given are used instead."
                )
            return given.prizes, given.currency
        if summary and ladder is not None:
            self.prize_words.append(f"Prizes from {self._file}: {_ladder_words(ladder)}.")
            self.warnings += summary.doubts + rise_warnings(ladder, unit_of(summary.currency))
            return ladder, summary.currency
        if summary:
            self.prize_words.append(f"Its summary {summary.why_no_ladder}.")
        return None, None

    def _is_single_table(self) -> bool:
        evidence, summary = self._evidence, self._summary
        larger = None
        if evidence.place_elsewhere:
            larger = f"a player at its table finishes in place {evidence.place_elsewhere:,}"
        elif summary and summary.entrants <= evidence.seats:
            self.field_words.append(
                f"The table is the whole field: the summary has {summary.entrants} entrants."
            )
            if self._given.field is not None or self._given.players_left is not None:
                self.field_words.append("The other tables that were given are not used for it.")
            return True
        elif summary and summary.entrants > (evidence.table_size or limits.SEATS):
            larger = f"its summary has {summary.entrants:,} entrants"
        if not self._given.single_table:
            return False
        if larger:
            self.warnings.append(
                f"Tournament {evidence.id} is not taken as a single table: {larger}."
            )
            return False
        self.field_words.append("The table is the whole field, as given.")
        if not _same(evidence.least_chips, evidence.most_chips):
            self.warnings.append(
                f"Tournament {evidence.id} is taken as a single table, but the chips at it go from "
                f"{show_chips(evidence.least_chips)} to {show_chips(evidence.most_chips)}. Unless "
                "that is from rebuys, it has other tables, and its figures are wrong."
            )
        return True

    def _find_chips_in_play(self) -> float | None:
        given, evidence, chips = self._given, self._evidence, self._given.chips_in_play
        if self._summary and evidence.shows_final_table(self._summary):
            chips, source = evidence.most_chips, "by the summary"
        else:
            source = "as given"
        if chips is not None and _same(chips, evidence.most_chips):
            self.field_words.append(
                f"A table with all {show_chips(chips)} chips in play ({source}) is the whole field."
            )
        if chips is None or not _same(chips, evidence.least_chips):
            if given.field is not None:
                self.field_words.append(
                    f"The other tables hold the {counted(len(given.field), 'stack')} given, "
                    "in every hand."
                )
            elif given.players_left is not None and given.chips_in_play is not None:
                self.field_words.append(
                    f"{given.players_left:,} players are left, with "
                    f"{show_chips(given.chips_in_play)} chips, in every hand. The other stacks are "
                    "spread as in real fields."
                )
        return chips

    def field_options(self, hand: Hand) -> dict[str, Any] | None:
        """The keywords of `Table` for the players who are not in the hand; None if unknown."""
        given, resting = self._given, [one for one in hand.players if not one.dealt_in]
        stacks = [one.stack for one in resting if one.stack]
        has_all = self._chips_in_play is not None and _same(hand.chips, self._chips_in_play)
        if has_all or (self._single_table and not hand.waiting):
            heads = sum(one.bounty or 0 for one in hand.players if one.stack)
            return {"field": stacks} | ({"bounty_pool": heads} if stacks and heads else {})
        if given.field is not None:
            return {"field": np.concatenate([stacks, given.field])}
        if given.players_left is not None:
            return {"players_left": given.players_left, "chips_in_play": given.chips_in_play}
        return None

    def bounty_warnings(self, currency: str | None) -> list[str]:
        """For prizes that were given: without a currency, they may be shares of the pool."""
        if currency or self._evidence.bounties not in ("fixed", "progressive"):
            return []
        return [
            f"Tournament {self._evidence.id} has bounties in real money. Unless the prizes "
            "given are real amounts too, and not shares, its figures are wrong."
        ]

    @property
    def bounty_words(self) -> list[str]:
        same_money = "They count as money, in the same unit as the prizes."
        return {
            "unknown": [
                f"{self._evidence.site} shows no bounties, so any are unknown and left out."
            ],
            "fixed": [f"Fixed bounties come from the buy-in. {same_money}"],
            "progressive": [f"Bounties come from the seats, with half paid at once. {same_money}"],
        }.get(self._evidence.bounties, [])


def _ladder_words(prizes: Floats) -> str:
    more = f" and {len(prizes) - 6:,} more" if len(prizes) > 6 else ""
    return " / ".join(show_number(one, 2).removesuffix(".00") for one in prizes[:6].tolist()) + more
